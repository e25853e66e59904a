//! Seeded random diagrams with odd names, texts and looks, through the DOT export and back.

use super::round_trips::PIECES;
use super::{case, drawn};
use crate::export;
use uncross_base::geometry::Point;
use uncross_base::random::Random;
use uncross_layout::ClusterBoxes;
use uncross_model::{Drawing, Layout, Network};

const SEEDS: u64 = 150;
const NODES: usize = 7;
/// `@` stands for a random text.
#[rustfmt::skip]
const NODE_LOOKS: [&str; 28] = [
    "label=<a <b>b</b><sub>c</sub>>", "fontname=Courier", "image=\"i.png\"", "URL=\"a\\\\b\" tooltip=\"@\" id=x",
    "label=\"@\"", "label=\"@\\l @\\r@\"", "label=\"\"", "xlabel=\"@\"", "shape=doublecircle",
    "shape=box", "shape=plaintext", "shape=point", "shape=tripleoctagon", "shape=box3d",
    "shape=invhouse", "shape=polygon skew=-1", "style=\"rounded,dashed\"", "style=invis",
    "style=filled color=tan2", "style=striped fillcolor=\"red:blue\"", "penwidth=2.5 width=1.3",
    "fontsize=21 fontcolor=red", "fontname=\"Times-BoldItalic\"", "team=\"@\" color=blue",
    "shape=record label=\"<p>a\\ \\ b\\l|{\\{|{c|}}|d\"", "shape=Mrecord label=\"{x|<p>y}\"",
    "label=<<b>a &amp; b<br align='left'/>c</b>>",
    "label=<<table border='0' cellborder='2' color='red'><tr><td port='p' colspan='2' bgcolor='tan'>\
     <i>a&nbsp; \\</i></td></tr><tr><td></td><td><table style='dashed'><tr><td align='right'>\
     <font point-size='14'>b</font></td></tr></table></td></tr></table>>",
];
#[rustfmt::skip]
const LINK_LOOKS: [&str; 21] = [
    "arrowhead=veecrow", "arrowtail=ldiamond arrowsize=2 fillcolor=red", "href=\"x\"", "label=<a<u>b</u>>",
    "label=\"@\"", "headlabel=\"@\" labelfontcolor=blue", "taillabel=\"@\\l\"", "dir=back",
    "dir=both", "dir=none", "arrowhead=odot", "arrowtail=inv", "color=\"red:invis:tan\"",
    "style=\"dotted,bold\"", "style=invis", "weight=0.5", "minlen=0 constraint=false",
    "fontsize=10 fontcolor=red", "headport=p lhead=cluster_b", "ltail=cluster_a",
    "kind=\"@\" uncross_data_style=x",
];
const CLUSTER_LOOKS: [&str; 6] = [
    "label=<a<i>b</i>> class=c",
    "label=\"@\"",
    "style=\"filled,rounded\"",
    "color=red penwidth=3",
    "style=invis",
    "fontsize=20 labeljust=l",
];
const GRAPH_LOOKS: [&str; 6] =
    ["bgcolor=tan", "labelloc=t URL=u", "layout=fdp", "rankdir=LR", "label=\"@\"", "compound=true"];
#[rustfmt::skip]
const MERMAID_LINES: [&str; 15] = [
    "a([A]) --> b[[B]]", "b x--x c>C]", "c -.->|\"`**go**`\"| a", "a ==> a", "d[\\D\\] ---> s",
    "subgraph s [S]\ndirection LR\ne@{shape: stop}\nf@{shape: fork}\nend", "subgraph t\ns\ng\nend",
    "b --> a", "a ~~~ d", "classDef default fill:tan,font-size:20px", "style s fill:red,rx:5px",
    "a --> b", "s --> s", "t --> g", "e --> t",
];

fn text(random: &mut Random) -> String {
    let text: String = (0..random.below(4)).map(|_| PIECES[random.below(PIECES.len())]).collect();
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

fn looks(random: &mut Random, choices: &[&str]) -> String {
    let chosen: Vec<_> =
        (0..random.below(4)).map(|_| choices[random.below(choices.len())]).collect();
    chosen
        .join(" ")
        .chars()
        .map(|letter| if letter == '@' { text(random) } else { letter.into() })
        .collect()
}

fn dot_source(random: &mut Random) -> String {
    let ids: Vec<_> = (0..NODES).map(|node| format!("\"{}{node}\"", text(random))).collect();
    let mut source =
        format!("digraph {{ {} {} -> {}\n", looks(random, &GRAPH_LOOKS), ids[0], ids[1]);
    for id in &ids {
        source += &format!("{id} [{}]\n", looks(random, &NODE_LOOKS));
    }
    for _ in 0..12 {
        let [from, to] = [0; 2].map(|_| &ids[random.below(NODES)]);
        source += &format!("{from} -> {to} [{}]\n", looks(random, &LINK_LOOKS));
    }
    if random.below(2) == 0 {
        let [outer, inner] = [0; 2].map(|_| looks(random, &CLUSTER_LOOKS));
        source += &format!(
            "subgraph cluster_a {{ {outer} {} subgraph cluster_b {{ {inner} {} }} }}",
            ids[0], ids[1]
        );
        source += &format!("{{ rank=sink {} {} }}", ids[1], ids[2]);
    }
    source + "}"
}

const MODELS: [&str; 2] = [
    "classDiagram\nclass A~T~ {\n<<x>>\n+f()$\n}\nA <|-- B\nB \"1\" o.. \"2\" C\nnamespace n {\nclass C\n}",
    "erDiagram\nA {\nint a PK\n}\nA ||--o{ B : has",
];

fn mermaid_source(random: &mut Random) -> String {
    if let Some(model) = MODELS.get(random.below(10)) {
        return model.to_string();
    }
    let mut lines = MERMAID_LINES;
    random.shuffle(&mut lines);
    format!("flowchart TD\nz\n{}", lines[..1 + random.below(lines.len())].join("\n"))
}

fn drawing(network: Network, random: &mut Random) -> Drawing {
    let mut column = 0;
    let mut point = || {
        column += 70;
        Point { x: column, y: random.below(9000) as i64 - 20 }
    };
    let places: Vec<_> = network.nodes.iter().map(|_| point()).collect();
    let mut drawing = drawn(network, places, || vec![point()]);
    drawing.geometry.label_boxes = drawing.network.labels().map(|_| [0, 0, 50, 20]).collect();
    let marked = ClusterBoxes { mark: Some([0, 0, 50, 20]), ..ClusterBoxes::default() };
    drawing.geometry.clusters = vec![marked; drawing.network.clusters.len()];
    drawing.geometry.font_size = Some(40.0);
    drawing
}

/// Without what an export need not keep: the looks as attributes, and the gaps in the order.
fn comparable(mut network: Network) -> Network {
    network
        .nodes
        .iter_mut()
        .for_each(|node| node.attributes.retain(|name, _| name == "team" || name == "color"));
    let mut lines: Vec<_> = network.links.iter_mut().collect();
    lines.sort_by_key(|line| line.order);
    (0..).zip(lines).for_each(|(order, line)| line.order = order);
    let constraints = &mut network.constraints;
    if constraints.layout == Layout::Layered {
        constraints.flow.get_or_insert_default();
    }
    network
}

#[test]
fn diagrams_read_back_the_same() {
    for seed in 0..SEEDS {
        let random = &mut Random::new(seed, 4);
        let source = if seed % 5 == 0 { mermaid_source(random) } else { dot_source(random) };
        let drawing = drawing(case("t", &source).read_network().clone(), random);
        let text = export::dot(&drawing);
        let read = case("t.dot", &text);
        let [before, after] =
            [&drawing.network, read.read_network()].map(|network| comparable(network.clone()));
        let context = format!("{source}\n{text}");
        before
            .nodes
            .iter()
            .zip(&after.nodes)
            .for_each(|(old, new)| assert_eq!(new, old, "{context}"));
        before
            .links
            .iter()
            .zip(&after.links)
            .for_each(|(old, new)| assert_eq!(new, old, "{context}"));
        assert_eq!(after, before, "{context}");
        assert_eq!(read.read_positions().places, drawing.geometry.places, "{context}");
        assert_eq!(read.read_positions().routes, drawing.geometry.routes, "{context}");
        assert!(
            !read.about.warnings.concat().contains("not drawn"),
            "{:?} {context}",
            read.about.warnings
        );
    }
}

#[test]
fn the_scale_of_an_export_is_no_style() {
    let text = "// Draw with: neato -n2 -Tsvg\ngraph {
        node [shape=box, style=\"rounded,filled\", fillcolor=white, fontsize=40, penwidth=3.33];
        edge [penwidth=3.33, arrowsize=1.80];
        \"a\" [label=\"A\", pos=\"0,0\", width=1.2, height=0.8, \"color\"=\"red\", \"group\"=\"x\"];
        \"a\" -- \"b\" []; }";
    let case = case("t.dot", text);
    case.expect("A-b", "");
    assert!(case.node("a").style.is_none() && case.read_network().links[0].style.is_none());
    assert_eq!([case.attribute(0, "color"), case.attribute(0, "group")], ["red", "x"]);
}
