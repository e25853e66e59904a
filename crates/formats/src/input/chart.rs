//! One case of a contest: the text of `namesNN.in` and of `hookupsNN.in`.

use super::draft::Draft;
use super::values::{cleaned, count_in};
use uncross_base::error::{Error, Result};
use uncross_base::limits::{self, Limit};
use uncross_base::wording::{counted, quoted};
use uncross_model::{Chart, Direction};

/// A line with more commas than this is not tried at each of them.
const MOST_SEPARATORS: usize = 64;
/// How much of a name is compared when looking for the nearest one.
const COMPARED_CHARS: usize = 40;

pub(super) struct Listing<'a> {
    /// The file, as messages name it.
    pub file: &'a str,
    pub text: &'a str,
}

/// A line, with its number.
type Entry<'a> = (usize, &'a str);

/// The case of this number, and its warnings.
pub(super) fn read(number: usize, [names, hookups]: [&Listing; 2]) -> Result<(Chart, Vec<String>)> {
    let mut draft = Draft::default();
    let name_lines = names.entries("name", limits::NODES, &mut draft)?;
    let nodes = names.each(&name_lines, |line| add_name(&mut draft, names.file, line))?;
    let hookup_lines = hookups.entries("link", limits::LINKS, &mut draft)?;
    let pairs = hookups.each(&hookup_lines, |line| {
        let ends = resolve(&mut draft, hookups.file, line, &name_lines)?;
        draft.link(ends, Direction::None, None).map(|()| ends)
    })?;
    let reading = draft.finish().map_err(|error| error.in_file(names.file))?;
    let index = |node: usize| reading.indices_in_network[node];
    let names = nodes.into_iter().map(index).collect();
    let hookups = pairs.into_iter().map(|ends| ends.map(index)).collect();
    Ok((Chart { number, network: reading.network, names, hookups }, reading.warnings))
}

impl<'a> Listing<'a> {
    fn each<T>(&self, lines: &[Entry], mut read: impl FnMut(Entry) -> Result<T>) -> Result<Vec<T>> {
        let located = |line: Entry, error: Error| error.on_line(line.0).in_file(self.file);
        lines.iter().map(|&line| read(line).map_err(|error| located(line, error))).collect()
    }

    /// The lines after the count, without blank ones.
    fn entries(&self, noun: &str, limit: Limit, draft: &mut Draft) -> Result<Vec<Entry<'a>>> {
        let file = self.file;
        let lines = (1..).zip(self.text.lines().map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
        let count = lines.peek().and_then(|&(line, text)| Some((line, count_in(text)?)));
        let entries: Vec<Entry> = lines.skip(count.iter().len()).take(limit.most + 1).collect();
        limit.check(entries.len()).map_err(|error| error.in_file(file))?;
        let present = counted(entries.len(), noun);
        match count {
            Some((_, count)) if count == entries.len() => {}
            Some((line, count)) => {
                limit.check(count).map_err(|error| error.on_line(line).in_file(file))?;
                draft.warn(format!(
                    "{file}: line {line} says {count}, but the file lists {present}"
                ));
            }
            None => draft.warn(format!("{file}: there is no count line; the file lists {present}")),
        }
        Ok(entries)
    }
}

/// A name that is listed again is another node, as its line of output needs a place of its own.
fn add_name(draft: &mut Draft, file: &str, (line, name): Entry) -> Result<usize> {
    if draft.find(name).is_none() {
        return draft.node(name);
    }
    draft.warn_once("name listed twice", || {
        format!("{file}: line {line} lists {} again; its links go to the first", quoted(name))
    });
    let mut id = format!("{name} (line {line})");
    while draft.find(&id).is_some() {
        id.push('+');
    }
    let node = draft.node(&id)?;
    draft.set_label(node, name).map(|()| node)
}

fn resolve(draft: &mut Draft, file: &str, entry: Entry, names: &[Entry]) -> Result<[usize; 2]> {
    let (line, text) = entry;
    let cuts = text.match_indices([',', '\t']).take(MOST_SEPARATORS);
    let splits = cuts.map(|(cut, _)| [text[..cut].trim(), text[cut + 1..].trim()]);
    let find = |name: &str| {
        draft.find(name).or_else(|| draft.find(name.strip_prefix('"')?.strip_suffix('"')?))
    };
    let mut readings = splits.clone().filter_map(|[from, to]| Some([find(from)?, find(to)?]));
    if let Some(ends) = readings.next() {
        if readings.any(|other| other != ends) {
            let doubt = "splits into two names in more than one way; took the first";
            draft.warn_once("ambiguous link", || format!("{file}: line {line} {doubt}"));
        }
        return Ok(ends);
    }
    let is_unknown = |name| find(name).is_none();
    let likeliest = splits.min_by_key(|pair| pair.iter().filter(|&&name| is_unknown(name)).count());
    let Some(unknown) = likeliest.into_iter().flatten().find(|&name| is_unknown(name)) else {
        let cause = "is not two names with a comma or a tab between them";
        return Err(Error::new(format!("{} {cause}", quoted(text))));
    };
    let hint =
        nearest(unknown, names).map(|name| format!("; the nearest known name is {}", quoted(name)));
    Err(Error::new(format!("unknown name {}{}", quoted(unknown), hint.unwrap_or_default())))
}

fn nearest<'a>(unknown: &str, names: &[Entry<'a>]) -> Option<&'a str> {
    let key = |name: &str| -> String {
        cleaned(name).chars().take(COMPARED_CHARS).flat_map(char::to_lowercase).collect()
    };
    let unknown = key(unknown);
    names.iter().map(|(_, name)| *name).min_by_key(|name| strsim::levenshtein(&unknown, &key(name)))
}
