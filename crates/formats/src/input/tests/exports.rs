//! Seeded random networks with odd names, texts and styles, through the XML exports and back.

use std::sync::Arc;

use super::round_trips::PIECES;
use super::{case, drawn};
use crate::export;
use uncross_base::geometry::Point;
use uncross_base::random::Random;
use uncross_model::{
    Align, Arrow, Cell, Cluster, Color, Dash, Direction, Drawing, End, Flow, Label, Link, LinkEnd,
    LinkStyle, Network, NetworkBuilder, NodeShape, NodeStyle, Paint, Pen, Rank, RankSet, TextStyle,
    ValueType,
};

const SEEDS: u64 = 100;
/// What reading would trim, drop or compose, and what XML cannot hold.
const ODD_PIECES: [&str; 11] =
    ["", " ", "\n", "\r", "\t", "\u{200b}", "\u{a0}", "e\u{301}", "\u{1}", "\u{ffff}", "]]>"];
const ATTRIBUTES: [&str; 12] =
    ["team", "name", "Label", "x", "id", "pid", "color", "colour", "shape", "r", " odd", "size"];

struct Maker(Random);

impl Maker {
    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.below(choices.len())]
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.0.below(3) == 0).then(|| make(self))
    }

    fn flag(&mut self) -> bool {
        self.0.below(4) == 0
    }

    fn text(&mut self) -> String {
        let piece = |_| if self.flag() { self.one_of(&ODD_PIECES) } else { self.one_of(&PIECES) };
        let pieces: Vec<_> = (0..3).map(piece).collect();
        pieces[self.0.below(4)..].concat()
    }

    fn color(&mut self) -> Color {
        Color { rgb: [0; 3].map(|_| self.one_of(&[0, 77, 255])), alpha: self.one_of(&[255, 128]) }
    }

    fn pen(&mut self) -> Pen {
        let (color, width) =
            (self.maybe(Self::color), self.maybe(|maker| maker.one_of(&[0.0, 1.0, 2.5])));
        Pen { color, width, dash: self.one_of(&[Dash::Solid, Dash::Dashed, Dash::Dotted]) }
    }

    fn paint(&mut self) -> Paint {
        let fill = (0..self.0.below(3)).map(|_| self.color()).collect();
        Paint { fill, outline: self.pen(), ..Paint::default() }
    }

    fn label(&mut self) -> Label {
        let style = self.maybe(|maker| TextStyle {
            monospace: false,
            spans: Vec::new(),
            color: maker.maybe(Self::color),
            bold: maker.flag(),
            align: vec![Align::Left],
            ..TextStyle::default()
        });
        Label { text: self.text(), style: style.unwrap_or_default() }
    }

    fn node_style(&mut self) -> NodeStyle {
        let cell = |maker: &mut Self| Cell { label: maker.label(), ..Cell::default() };
        NodeStyle {
            shape: self.maybe(|maker| maker.one_of(&[NodeShape::DoubleCircle, NodeShape::Text])),
            paint: self.paint(),
            cells: self.maybe(|maker| Cell {
                rows: vec![vec![cell(maker), cell(maker)]],
                ..Cell::default()
            }),
            outside_label: self.maybe(Self::label),
            invisible: self.flag(),
            ..NodeStyle::default()
        }
    }

    fn link_style(&mut self) -> LinkStyle {
        let [tail, head] = [0; 2].map(|_| {
            let (label, arrow) =
                (self.maybe(Self::label), self.one_of(&[Arrow::Crow, Arrow::Normal]));
            self.maybe(|_| LinkEnd { label, arrow, ..LinkEnd::default() }).unwrap_or_default()
        });
        let (label, pen) = (Some(self.label()), self.maybe(Self::pen).unwrap_or_default());
        LinkStyle { label, pen, tail, head, invisible: self.flag(), ..LinkStyle::default() }
    }

    fn add_nodes(&mut self, builder: &mut NetworkBuilder) {
        for index in 0..self.0.below(4) {
            let parent = Some(self.0.below(index + 1)).filter(|&parent| parent < index);
            let (id, label) = (format!("{}#{index}", self.text()), self.text());
            let mut cluster = Cluster { id, label, parent, ..Cluster::default() };
            cluster.style.paint = self.paint();
            builder.unsorted.clusters.push(cluster);
        }
        let clusters = builder.unsorted.clusters.len();
        for order in 0..8 {
            let index = builder.add_node(&self.text());
            let node = &mut builder.unsorted.nodes[index];
            node.label = self.maybe(Self::text).unwrap_or(node.id.clone());
            node.style = self.maybe(Self::node_style).map(Arc::new);
            node.cluster = Some(self.0.below(5)).filter(|&cluster| cluster < clusters);
            node.attributes.insert(self.one_of(&ATTRIBUTES).into(), self.text());
            node.attributes.insert("age".into(), self.0.below(99).to_string());
            node.order = if builder.unsorted.is_diagram { order + 1 } else { 0 };
        }
    }

    fn network(&mut self) -> Network {
        let mut builder = NetworkBuilder::default();
        let is_diagram = self.flag();
        builder.unsorted.is_diagram = is_diagram;
        self.add_nodes(&mut builder);
        let (nodes, kinds) = (builder.unsorted.nodes.len(), 1 + self.0.below(3));
        let styles = [None, None, Some(self.link_style()), Some(self.link_style())];
        let clusters = builder.unsorted.clusters.len();
        for order in 1..=20 {
            let ends = [0; 2].map(|_| match self.0.below(nodes + clusters) {
                node if node < nodes => End::Node(node),
                cluster => End::Cluster(cluster - nodes),
            });
            let direction =
                self.one_of(&[Direction::None, Direction::Forward, Direction::Both][..kinds]);
            let weight = self.maybe(|maker| maker.one_of(&[-0.5, 1.0, 12.25]));
            let style = styles[self.0.below(styles.len())].clone().map(Arc::new);
            let names = ["kind", "Weight", "value", "id", "dir", "bends", "color", "type", " odd"];
            let attributes = self.maybe(|maker| (maker.one_of(&names).to_owned(), maker.text()));
            let (attributes, order) =
                (attributes.into_iter().collect(), order * u32::from(is_diagram));
            builder.unsorted.links.push(Link {
                style,
                attributes,
                order,
                ..Link::between(ends, direction, weight)
            });
        }
        let network = &mut builder.unsorted;
        network
            .attribute_types
            .insert("age".into(), self.one_of(&[ValueType::Integer, ValueType::Real]));
        network.title = self.maybe(Self::text);
        network.constraints.flow = self.maybe(|_| Flow::Right);
        network
            .constraints
            .ranks
            .extend(self.maybe(|_| RankSet { rank: Rank::Min, nodes: vec![0] }));
        builder.finish().0
    }

    fn drawing(&mut self) -> Drawing {
        let network = self.network();
        let mut column = 0;
        let mut point = |maker: &mut Self| {
            column += 7;
            Point { x: column, y: maker.0.below(9000) as i64 - 20 }
        };
        let places: Vec<_> = network.nodes.iter().map(|_| point(self)).collect();
        drawn(network, places, || (0..1 + self.0.below(3)).map(|_| point(self)).collect())
    }
}

#[test]
fn odd_networks_read_back_exactly_from_a_results_document() {
    use crate::results::{Record, restore};
    use uncross_layout::ClusterBoxes;
    use uncross_model::{About, Kind, Outcome, Solution};

    for seed in 0..SEEDS {
        let mut drawing = Maker(Random::new(seed, 4)).drawing();
        // A document has the flow that was drawn.
        drawing.geometry.flow = drawing.network.constraints.flow;
        let area = |at: usize| [at as i64, 7, 30, 20];
        drawing.geometry.label_boxes = (0..drawing.network.labels().count()).map(area).collect();
        let boxes = |at| ClusterBoxes {
            frame: Some(area(at)),
            title: Some(area(at + 1)),
            mark: Some(area(9)),
        };
        drawing.geometry.clusters = (0..drawing.network.clusters.len()).map(boxes).collect();
        let about = About::new("t", Kind::Graph, String::new());
        let outcome = Outcome::new(about, Ok(Solution::Drawing(drawing.clone())));
        let text = Record::new(&outcome).to_document_json();
        let Ok(Solution::Drawing(read)) = restore(&text, "t").unwrap().remove(0).solution else {
            panic!("{text}");
        };
        assert_eq!(read.network, drawing.network, "{text}");
        assert_eq!(read.geometry.label_boxes, drawing.geometry.label_boxes, "{text}");
        assert_eq!(read.geometry.clusters, drawing.geometry.clusters, "{text}");
        assert_eq!(
            (read.geometry.places, read.geometry.routes),
            (drawing.geometry.places, drawing.geometry.routes),
            "{text}"
        );
    }
}

#[test]
fn odd_networks_read_back_exactly() {
    for seed in 0..SEEDS {
        let drawing = Maker(Random::new(seed, 3)).drawing();
        for (file, text) in
            [("t.graphml", export::graphml(&drawing)), ("t.gexf", export::gexf(&drawing))]
        {
            assert_eq!(roxmltree::Document::parse(&text).err(), None, "{text}");
            let case = case(file, &text);
            let network = case.read_network();
            assert_eq!(network.nodes, drawing.network.nodes, "{text}");
            assert_eq!(*network, drawing.network, "{text}");
            assert_eq!(case.read_positions().places, drawing.geometry.places, "{text}");
            assert_eq!(case.read_positions().routes, drawing.geometry.routes, "{text}");
        }
    }
}

#[test]
fn other_programs_find_every_link_the_texts_and_the_types() {
    let source = r#"{directed: true, nodes: [{id: "a", age: 3}, {id: "b"}, {id: "c"}],
        links: [["a", "b"], ["b", "a"], ["a", "b"], ["b", "c", {label: "yes"}]]}"#;
    let network = case("t.json", source).read_network().clone();
    let drawing = drawn(network, vec![Point::default(); 3], Vec::new);
    for (text, label, kind) in [
        (export::graphml(&drawing), ">yes</data>", r#"attr.name="age" attr.type="long""#),
        (export::gexf(&drawing), r#"label="yes""#, r#"title="age" type="long""#),
    ] {
        let document = roxmltree::Document::parse(&text).unwrap();
        let edges = document.descendants().filter(|element| element.tag_name().name() == "edge");
        let arcs = edges.map(|edge| ["source", "target"].map(|end| edge.attribute(end).unwrap()));
        assert_eq!(arcs.collect::<Vec<_>>(), [["a", "b"], ["a", "b"], ["b", "a"], ["b", "c"]]);
        assert!(text.contains(label) && text.contains(kind), "{text}");
    }
}

#[test]
fn a_damaged_exact_attribute_is_refused() {
    for (graph, node, words) in [
        ("{", "{}", "uncross:exact is damaged"),
        ("{}", r#"{"cluster":0}"#, "a cluster that the graph lacks"),
        ("{}", r#"{"id":"b"}"#, "the id \"b\" is used twice"),
        (
            r#"{"clusters":[{"id":"c","label":"","parent":0,"style":{}}]}"#,
            "{}",
            "before its parent",
        ),
    ] {
        let nodes = format!("<node id='a' uncross:exact='{node}'/><node id='b'/>");
        let text = format!("<graphml><graph uncross:exact='{graph}'>{nodes}</graph></graphml>");
        case("t.graphml", text).expect_error(words);
    }
}

#[test]
fn a_fence_in_a_label_does_not_make_an_export_markdown() {
    let mut builder = NetworkBuilder::default();
    let node = builder.add_node("a");
    builder.unsorted.nodes[node].label = "See\n```d2\nx -> y\n```".into();
    let network = builder.finish().0;
    let drawing = drawn(network, vec![Point::default()], Vec::new);
    let exports = [export::graphml(&drawing), export::gexf(&drawing), export::dot(&drawing)];
    for (file, text) in ["t.graphml", "t.gexf", "t.dot"].into_iter().zip(exports) {
        assert_eq!(case(file, &text).read_network().nodes[0].label, drawing.network.nodes[0].label);
    }
}
