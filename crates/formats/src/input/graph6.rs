//! Brendan McKay's graph6, sparse6 and digraph6: one graph per line, six bits per character.

use super::draft::{Draft, Drafts};
use uncross_base::error::{Error, Result};
use uncross_base::wording::counted;
use uncross_model::Direction;

pub(super) fn read(text: &str) -> Result<Vec<Draft>> {
    let mut drafts = Drafts::default();
    for (line, code) in (1..).zip(text.lines()) {
        let headers = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
        let code = headers.iter().fold(code.trim(), |code, header| code.trim_start_matches(header));
        if !code.is_empty() && !code.starts_with('#') {
            let added = read_graph(code).and_then(|draft| drafts.push(draft));
            added.map_err(|error| error.on_line(line))?;
        }
    }
    drafts.finish()
}

fn read_graph(code: &str) -> Result<Draft> {
    if code.starts_with(';') {
        return Err(Error::new("incremental sparse6 is not read; convert it with copyg -s"));
    }
    let digits = code.strip_prefix([':', '&']).unwrap_or(code);
    if let Some(stray) = digits.chars().find(|digit| !('?'..='~').contains(digit)) {
        return Err(Error::new(format!("{stray:?} is not a character of graph6")));
    }
    let mut bits = Bits { digits: digits.as_bytes(), position: 0 };
    let nodes = bits.node_count().ok_or_else(|| Error::new("the number of nodes is cut short"))?;
    let mut draft = Draft::default();
    draft.number_nodes(0, nodes)?;
    if code.starts_with(':') {
        read_sparse(bits, nodes, &mut draft)?;
    } else if code.starts_with('&') {
        let cells = (0..nodes).flat_map(|from| (0..nodes).map(move |to| [from, to]));
        bits.expect(nodes.saturating_mul(nodes), nodes)?;
        let mut links = cells.filter(|_| bits.take(1) == Some(1));
        links.try_for_each(|ends| draft.link(ends, Direction::Forward, None))?;
    } else {
        let cells = (0..nodes).flat_map(|high| (0..high).map(move |low| [low, high]));
        bits.expect(nodes.saturating_mul(nodes.saturating_sub(1)) / 2, nodes)?;
        let mut links = cells.filter(|_| bits.take(1) == Some(1));
        links.try_for_each(|ends| draft.link(ends, Direction::None, None))?;
    }
    Ok(draft)
}

/// Each step may move on to the next node, and then jumps ahead or links back.
fn read_sparse(mut bits: Bits, nodes: usize, draft: &mut Draft) -> Result<()> {
    let width = (usize::BITS - nodes.saturating_sub(1).leading_zeros()).max(1) as usize;
    let mut current = 0;
    while let (Some(step), Some(other)) = (bits.take(1), bits.take(width)) {
        current += step;
        if current >= nodes || other >= nodes {
            break;
        } else if other > current {
            current = other;
        } else {
            draft.link([other, current], Direction::None, None)?;
        }
    }
    Ok(())
}

struct Bits<'a> {
    digits: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    fn take(&mut self, count: usize) -> Option<usize> {
        (0..count).try_fold(0usize, |value, _| {
            let digit = self.digits.get(self.position / 6)? - b'?';
            let bit = digit >> (5 - self.position % 6) & 1;
            self.position += 1;
            Some(value.saturating_mul(2) | usize::from(bit))
        })
    }

    fn node_count(&mut self) -> Option<usize> {
        let (marks, width) = match self.digits {
            [b'~', b'~', ..] => (2, 36),
            [b'~', ..] => (1, 18),
            _ => (0, 6),
        };
        self.position = 6 * marks;
        self.take(width)
    }

    fn expect(&self, bits: usize, nodes: usize) -> Result<()> {
        let (needed, present) = (bits.div_ceil(6), self.digits.len() - self.position / 6);
        if needed == present {
            return Ok(());
        }
        let (nodes, needed) = (counted(nodes, "node"), counted(needed, "more character"));
        Err(Error::new(format!("a graph of {nodes} needs {needed}, but the line has {present}")))
    }
}
