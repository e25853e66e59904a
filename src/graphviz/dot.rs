//! `-Tdot` and `-Txdot`. Each node and edge is written once, at the top level and with every
//! attribute that holds for it, since that is where pydot looks.

use uncross_formats::input::graphviz::{Attributes, Word};
use uncross_picture::render::graphviz::Thing;

use super::operations::{Operation, Operations, VERSION};
use super::placed::{Placer, thing_of};

struct Writer<'a> {
    placer: &'a Placer<'a>,
    has_operations: bool,
    /// For each subgraph, those that lie directly in it.
    children: Vec<Vec<usize>>,
    text: String,
}

pub(super) fn dot(placer: &Placer, has_operations: bool) -> String {
    let written = placer.written;
    let mut children = vec![Vec::new(); written.subgraphs.len()];
    for (index, subgraph) in written.subgraphs.iter().enumerate().skip(1) {
        children[subgraph.parent].push(index);
    }
    let strict = if written.is_strict { "strict " } else { "" };
    let keyword = if written.is_directed { "digraph" } else { "graph" };
    let text = format!("{strict}{keyword} {}{{\n", name(&written.subgraphs[0].name));
    let mut writer = Writer { placer, has_operations, children, text };

    let mut own = writer.subgraph_attributes(0);
    own.extend(has_operations.then(|| ("xdotversion".into(), VERSION.into())));
    writer.statement(1, "graph", &own);
    writer.text += "\tnode [label=\"\\N\"];\n";
    for node in &written.nodes {
        let all = writer.drawn(placer.node(node), || placer.operations(Thing::Node(node.node)));
        writer.statement(1, &node.name.to_string(), &all);
    }
    writer.subgraphs_in(0, &own, 1);
    for edge in &written.edges {
        let [tail, head] = [0, 1].map(|side| {
            let words = written.end_words(edge, side);
            Vec::from_iter(words.map(Word::to_string)).join(":")
        });
        let all = writer.drawn(placer.edge(edge), || placer.edge_operations(edge));
        writer.statement(1, &format!("{tail} {} {head}", written.edge_mark()), &all);
    }
    writer.text + "}\n"
}

fn name(name: &Option<Word>) -> String {
    name.as_ref().map(|name| format!("{name} ")).unwrap_or_default()
}

impl Writer<'_> {
    fn drawn(&self, mut all: Attributes, operations: impl FnOnce() -> Operations) -> Attributes {
        for (key, list) in self.has_operations.then(operations).unwrap_or_default() {
            all.insert(key.into(), String::from_iter(list.iter().map(Operation::to_xdot)).into());
        }
        all
    }

    fn subgraph_attributes(&self, subgraph: usize) -> Attributes {
        let thing = thing_of(self.placer.written, subgraph);
        let operations = || thing.map(|it| self.placer.operations(it)).unwrap_or_default();
        self.drawn(self.placer.subgraph(subgraph), operations)
    }

    /// `outer` is what they inherit.
    fn subgraphs_in(&mut self, parent: usize, outer: &Attributes, depth: usize) {
        let (written, indent) = (self.placer.written, "\t".repeat(depth));
        for index in std::mem::take(&mut self.children[parent]) {
            let (subgraph, all) = (&written.subgraphs[index], self.subgraph_attributes(index));
            let mut own = all.clone();
            own.retain(|key, value| outer.get(key) != Some(value));
            let unset = outer.keys().filter(|&key| !all.contains_key(key) && key != "xdotversion");
            own.extend(unset.map(|key| (key.clone(), Word::default())));
            self.text += &format!("{indent}subgraph {}{{\n", name(&subgraph.name));
            self.statement(depth + 1, "graph", &own);
            self.subgraphs_in(index, &all, depth + 1);
            for &node in &subgraph.nodes {
                self.text += &format!("{indent}\t{};\n", written.nodes[node].name);
            }
            self.text += &format!("{indent}}}\n");
        }
    }

    fn statement(&mut self, depth: usize, subject: &str, attributes: &Attributes) {
        let pairs = attributes.iter().map(|(key, value)| format!("{}={value}", Word::from(key)));
        let (indent, list) = ("\t".repeat(depth), Vec::from_iter(pairs).join(", "));
        if !list.is_empty() {
            self.text += &format!("{indent}{subject} [{list}];\n");
        }
    }
}
