//! A network while it is being read. Every reader fills one, so that all of them clean names, keep
//! to the limits and say what was merged in the same way.

use std::collections::{BTreeSet, HashMap};

use super::sketch::{GivenPoint, Sketch};
use super::values::{cleaned, is_among, loose_spelling};
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::{counted, quoted, shortened};
use uncross_model::{Attributes, Cell, Direction, Link, Network, NetworkBuilder, Positions};

/// What an attribute takes in memory besides its text.
const ATTRIBUTE_OVERHEAD: usize = 40;
/// A longer list of names comes from a program, which makes no slips.
const MOST_TYPED_NAMES: usize = 50_000;
/// How many things that are not drawn the warning names, and in how many characters each.
const MOST_UNDRAWN: usize = 40;
const UNDRAWN_CHARS: usize = 60;

#[derive(Default)]
pub(super) struct Draft {
    builder: NetworkBuilder,
    pub sketch: Sketch,
    /// Tells this network from the others in its file.
    pub title: Option<String>,
    /// Whether its reader has found the weights that `--weight` names.
    pub has_asked_weights: bool,
    notes: Vec<Note>,
    undrawn: BTreeSet<String>,
    /// Bytes kept. Defaults that apply to every node can multiply those of the file.
    kept_bytes: usize,
    link_attribute_bytes: usize,
    cells: usize,
}

/// A warning, and how many more lines deserve the same one.
struct Note {
    text: String,
    topic: Option<&'static str>,
    repeats: usize,
}

#[derive(Debug)]
pub(super) struct Reading {
    pub network: Network,
    pub positions: Option<Positions>,
    pub warnings: Vec<String>,
    /// The index in `network` of each node of the draft.
    pub indices_in_network: Vec<usize>,
}

impl Draft {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.builder.find(&cleaned(id))
    }

    /// The node with this id, added if it is new.
    pub fn node(&mut self, id: &str) -> Result<usize> {
        limits::NAME_BYTES.check(id.len())?;
        let known = self.node_count();
        let node = self.builder.add_node(&cleaned(id));
        if node == known {
            limits::NODES.check(known + 1)?;
            self.count_bytes(id.len())?;
        }
        Ok(node)
    }

    /// Adds so many nodes, whose ids count up from `first`.
    pub fn number_nodes(&mut self, first: usize, count: usize) -> Result<()> {
        limits::NODES.check(count)?;
        self.builder.reserve_nodes(count);
        (first..first + count).try_for_each(|id| self.node(&id.to_string()).map(drop))
    }

    /// A blank label leaves the node with the one it has.
    pub fn set_label(&mut self, node: usize, label: &str) -> Result<()> {
        limits::NAME_BYTES.check(label.len())?;
        let label = cleaned(label);
        if !label.trim().is_empty() {
            label.trim().clone_into(&mut self.network().nodes[node].label);
        }
        self.count_bytes(label.len())
    }

    pub fn set_attribute(&mut self, node: usize, key: &str, value: &str) -> Result<()> {
        let (key, value) = (key.trim(), value.trim());
        let key = if is_among(key, &["color", "colour"]) { "color" } else { key };
        if !key.is_empty() && !value.is_empty() {
            let attributes = &mut self.network().nodes[node].attributes;
            attributes.insert(cleaned(key).into_owned(), cleaned(value).into_owned());
        }
        self.count_bytes(key.len() + value.len() + ATTRIBUTE_OVERHEAD)
    }

    pub fn link(&mut self, ends: [usize; 2], arrows: Direction, weight: Option<f64>) -> Result<()> {
        self.add_link(Link::new(ends, arrows, weight), Vec::new())
    }

    /// Adds a link in its turn, with the points that the file gives from its tail to its head.
    pub fn add_link(&mut self, mut link: Link, bends: Vec<GivenPoint>) -> Result<()> {
        let links = &mut self.builder.unsorted.links;
        // Links that look alike mostly follow each other, and can share one style.
        if let Some(last) = links.last().filter(|last| last.style == link.style) {
            link.style.clone_from(&last.style);
        }
        link.order = links.len() as u32 + 1;
        self.sketch.bends.extend((!bends.is_empty()).then_some((link.order, bends)));
        links.push(link);
        limits::LINKS.check(links.len())
    }

    /// Cleaned and counted, and without those that lack a name or a value.
    pub fn link_attributes<'a>(
        &mut self,
        pairs: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Attributes> {
        let pairs =
            pairs.into_iter().map(|(name, value)| (cleaned(name.trim()), cleaned(value.trim())));
        let pairs = pairs.filter(|(name, value)| !name.is_empty() && !value.is_empty());
        let attributes = pairs
            .inspect(|(name, value)| self.link_attribute_bytes += name.len() + value.len())
            .collect();
        limits::LINK_ATTRIBUTE_BYTES.check(self.link_attribute_bytes).map(|()| attributes)
    }

    /// For what has no method here: styles, clusters, constraints and the title. Its nodes are
    /// numbered as in the draft. Texts that go in must be cleaned, and counted with `count_bytes`.
    pub fn network(&mut self) -> &mut Network {
        &mut self.builder.unsorted
    }

    /// Removes nodes, and their links. The others are numbered anew.
    pub fn remove_nodes(&mut self, is_removed: &[bool]) {
        if is_removed.contains(&true) {
            self.sketch.renumber(&self.builder.remove_nodes(is_removed));
        }
    }

    pub fn node_count(&self) -> usize {
        self.builder.unsorted.nodes.len()
    }

    pub fn link_count(&self) -> usize {
        self.builder.unsorted.links.len()
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notes.push(Note { text: text.into(), topic: None, repeats: 0 });
    }

    /// Words only the first warning on a topic, and counts the others.
    pub fn warn_once(&mut self, topic: &'static str, text: impl FnOnce() -> String) {
        match self.notes.iter_mut().find(|note| note.topic == Some(topic)) {
            Some(note) => note.repeats += 1,
            None => self.notes.push(Note { text: text(), topic: Some(topic), repeats: 0 }),
        }
    }

    /// Names something that the file asks for and no picture shows. One warning lists them all.
    pub fn not_drawn(&mut self, what: &str) {
        if self.undrawn.len() < MOST_UNDRAWN && !self.undrawn.contains(what) {
            self.undrawn.insert(cleaned(&shortened(what, UNDRAWN_CHARS)).replace('\n', " "));
        }
    }

    pub fn warn_of_weight(&mut self, line: impl FnOnce() -> usize, weight: &str) {
        self.warn_once("weight", || {
            let (line, weight) = (line(), quoted(weight));
            format!("line {line}: left out the weight {weight}, which is not a number")
        });
    }

    /// Where names are typed again in each row, a slip makes two nodes of one.
    pub fn warn_of_lookalikes(&mut self) {
        if self.node_count() > MOST_TYPED_NAMES {
            return;
        }
        let mut first_spellings = HashMap::new();
        let names = self.builder.unsorted.nodes.iter().map(|node| &*node.id);
        let mut pairs = names.filter(|name| name.chars().nth(1).is_some()).filter_map(|name| {
            let first = *first_spellings.entry(loose_spelling(name)).or_insert(name);
            (first != name).then_some([first, name])
        });
        if let Some([first, other]) = pairs.next().map(|pair| pair.map(quoted)) {
            let advice = "to join them, spell them alike";
            let text = format!("{first} and {other} are drawn as two nodes; {advice}");
            self.notes.push(Note { text, topic: None, repeats: pairs.count() });
        }
    }

    pub fn finish(self) -> Result<Reading> {
        if self.node_count() == 0 {
            return Err(Error::new("there are no nodes and no links"));
        }
        Ok(self.finish_even_if_empty())
    }

    pub fn finish_even_if_empty(mut self) -> Reading {
        if !self.undrawn.is_empty() {
            let more = if self.undrawn.len() < MOST_UNDRAWN { "" } else { ", ..." };
            let names = Vec::from_iter(self.undrawn.iter().map(String::as_str)).join(", ");
            self.warn(format!("not drawn as the file asks: {names}{more}"));
        }
        let given = (!self.sketch.places.is_empty()).then(|| self.network().clone());
        let (mut network, indices_in_network) = self.builder.finish();
        let positions = given.and_then(|given| self.sketch.positions(given, &indices_in_network));
        if !network.is_diagram {
            network.links.iter_mut().for_each(|link| link.order = 0);
        }
        let warnings = self.notes.into_iter().map(|Note { text, repeats, .. }| match repeats {
            0 => text,
            _ => format!("{text} (and {repeats} more like it)"),
        });
        Reading { network, positions, warnings: warnings.collect(), indices_in_network }
    }

    /// Counts the cells of records and tables against their limit, and their memory too.
    pub fn count_cells(&mut self, count: usize) -> Result<()> {
        self.cells += count;
        limits::CELLS.check(self.cells)?;
        self.count_bytes(count * size_of::<Cell>())
    }

    /// Counts what the network keeps in memory against the limit on a file's size.
    pub fn count_bytes(&mut self, bytes: usize) -> Result<()> {
        self.kept_bytes += bytes;
        limits::FILE_BYTES.check(self.kept_bytes)
    }
}

/// Tells of the repeats and loops in a network, which are often slips. A diagram's are meant.
pub(super) fn merge_warnings(network: &Network) -> Vec<String> {
    let merged: usize = network.lines().iter().map(|link| link.count as usize - 1).sum();
    let is_plain_loop = |link: &&Link| link.is_loop() && link.style.is_none();
    let loops = network.links.iter().filter(is_plain_loop).count();
    let mut warnings = Vec::new();
    if merged > 0 {
        warnings.push(format!("{} merged", counted(merged, "repeated or reversed link")));
    }
    if loops > 0 && !network.is_diagram {
        warnings.push(counted(loops, "self-loop"));
    }
    warnings
}

/// The networks of one file, which share its limits.
#[derive(Default)]
pub(super) struct Drafts {
    list: Vec<Draft>,
    nodes_and_links: usize,
    kept_bytes: usize,
    link_attribute_bytes: usize,
}

impl Drafts {
    pub fn push(&mut self, draft: Draft) -> Result<()> {
        self.nodes_and_links += draft.node_count() + draft.link_count();
        self.kept_bytes += draft.kept_bytes;
        self.link_attribute_bytes += draft.link_attribute_bytes;
        self.list.push(draft);
        limits::LINK_ATTRIBUTE_BYTES.check(self.link_attribute_bytes)?;
        limits::CASES.check(self.list.len())?;
        limits::FILE_BYTES.check(self.kept_bytes)?;
        limits::FILE_NODES_AND_LINKS.check(self.nodes_and_links)
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// At least one.
    pub fn finish(self) -> Result<Vec<Draft>> {
        if self.is_empty() { Err(Error::new("there is no network in it")) } else { Ok(self.list) }
    }
}
