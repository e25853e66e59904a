use super::{ReadOptions, case, cases, cases_at};
use uncross_base::geometry::Point;
use uncross_model::{Align, Arrow, Cell, Dash, Flow, Layout, NodeShape, Pattern, Rank, hex};

/// A row in brackets, and a cell as `<port>text`.
fn drawn(cell: &Cell) -> String {
    let rows = cell
        .rows
        .iter()
        .map(|row| format!("[{}]", Vec::from_iter(row.iter().map(drawn)).join("|")));
    let port = cell.port.as_ref().map(|port| format!("<{port}>"));
    port.into_iter().chain(rows).collect::<String>() + &cell.label.text
}

#[test]
fn the_whole_grammar_is_read() {
    for (text, outline) in [
        ("graph{Zoë--Ελένη--東京}", "Zoë-Ελένη Ελένη-東京"),
        ("STRICT DiGraph \"g\" {a:c->b[color=red][weight=2;x=y,]; k=v}", "a>b:2"),
        ("graph{{a b}--subgraph s{c}--d,e}", "a-c b-c c-d c-e"),
        ("graph{subgraph s{a} subgraph s{b} c--subgraph s{}}", "c-a c-b"),
        ("#line\ngraph{/*x*/\"a\"+\"b\"--\"c\\\nd\\\"\"//y\n}", "ab-cd\""),
        ("graph{-1.5--.5--2}", "-1.5-.5 .5-2"),
        ("graph{nodes--edgeé--graph1}", "edgeé-graph1 nodes-edgeé"),
        ("strict graph{a--b[weight=2] b--a[weight=5]}", "a-b:5"),
        ("digraph{a->b[key=0 weight=2] a->b[key=0 weight=3]}", "a>b:3"),
        ("digraph{subgraph s{edge[dir=none]} a->b subgraph s{b->c}}", "a>b b-c"),
        ("graph{0[name=Ada] 1[name=Bo label=B] 0--1}", "Ada-B"),
    ] {
        case("t.gv", text).expect(outline, "");
    }
    case("t.gv", "graph{a->b}").expect("a-b", "took -> for --");
    assert_eq!(cases("t.gv", "graph one{a} digraph{b}")[0].about.id, "t-one");
}

#[test]
fn a_log_before_the_graph_is_passed_over() {
    for name in ["t", "t.txt", "t.dot"] {
        let text = "Building the graph of jobs\ndigraph is next\n digraph jobs {\n a -> b\n}\n";
        case(name, text).expect("a>b", "passed over 2 lines before the graph");
    }
    case("t.gv", "log\ndigraph {\na ->\n}").expect_error("t.gv:4: expected a name");
}

#[test]
fn arrowheads_give_the_direction() {
    let text = "digraph{a->b[dir=back] b->c[dir=both] c->d[dir=none] d->e[arrowhead=none]
        e->f[dir=both arrowhead=none] f->g[dir=both arrowtail=none] g->h[arrowtail=dot]}";
    let case = case("t.gv", text);
    case.expect("b>a b=c c-d d-e f>e f>g g>h", "");
    assert!(case.link_styles().iter().all(|style| style.head == style.tail));
}

#[test]
fn labels_have_graphviz_escapes() {
    for (label, text) in [
        (r#""\N of \G""#, "a of g"),
        (r#""x\ny\\n\-\<z\>""#, "x\ny\\n-<z>"),
        (r#""&OElig;&radic;&#65;&x""#, "Œ√A&x"),
        (r#""\n\n one\n\ntwo\n""#, "one\n\ntwo"),
        ("<<b>\\N</b>  &amp;<br/><!-- <i> -->b>", "a &\nb"),
        (r#""""#, ""),
    ] {
        assert_eq!(case("t.gv", format!("graph g{{a[label={label}]}}")).node("a").label, text);
    }
    let aligned = case("t.gv", r#"graph{a[label="\n  x\ly\nz\rend"]}"#);
    assert_eq!(aligned.node("a").label, "  x\ny\nz\nend");
    assert_eq!(aligned.node("a").style().text.align, [Align::Left, Align::Centre, Align::Right]);
    let long = case("t.gv", format!("graph{{a[label=\"{}\"]}}", "é".repeat(6000)));
    assert!(
        long.node("a").label.ends_with("é…") && long.about.warnings[0].contains("cut the text")
    );
}

#[test]
fn links_have_texts_pens_and_arrowheads() {
    let text = r#"digraph{label="A title" rankdir=LR
        a->b[label="\E" xlabel=x taillabel="\T" headlabel=h]
        a->b[color="red:blue" style="dashed,bold" arrowhead=odiamond minlen=3 constraint=false]
        b->c[dir=back arrowtail=empty taillabel=t] c->c[label=again]}"#;
    let case = case("t.gv", text);
    assert_eq!(case.link_texts(), ["a", "a->b\nx", "h", "t", "again"]);
    let [_, styled, back, _] = case.link_styles()[..] else { panic!("{case:?}") };
    assert_eq!((styled.pen.color, &styled.strands[..]), (Some(hex(0xff0000)), &[hex(0xff)][..]));
    assert_eq!((styled.pen.dash, styled.pen.width), (Dash::Dashed, Some(2.0)));
    assert_eq!((styled.head.arrow, styled.head.hollow), (Arrow::Diamond, true));
    assert_eq!((styled.min_length, styled.unconstrained), (Some(3), true));
    assert!(back.against_flow && back.head.hollow && back.head.label.is_some());
    assert_eq!(case.read_network().title.as_deref(), Some("A title"));
    assert_eq!(case.read_network().constraints.flow, Some(Flow::Right));

    let options = ReadOptions { link_label: Some("kind".into()), ..ReadOptions::default() };
    assert_eq!(
        cases_at("t.gv", &[("t.gv", b"graph{a--b[kind=kin]}")], &options)[0].link_texts(),
        ["kin"]
    );
}

#[test]
fn colours_have_graphviz_meanings() {
    for (attributes, fill) in [
        ("style=filled fillcolor=green", Some("#00ff00")),
        ("style=filled color=Goldenrod2", Some("#eeb422")),
        ("style=filled color=grey90", Some("#e5e5e5")),
        ("style=filled color=green colorscheme=svg", Some("#008000")),
        ("style=filled", Some("#d3d3d3")),
        ("style=filled fillcolor=\".75 1 .4\"", Some("#330066")),
        ("style=filled fillcolor=2 colorscheme=reds3", Some("#fc9272")),
        ("style=filled fillcolor=\"/set312/12\"", Some("#ffed6f")),
        ("style=filled fillcolor=\"#10203040:red\"", Some("#10203040")),
        ("fillcolor=red color=blue", None),
    ] {
        let case = case("t.gv", format!("graph{{a[{attributes}]}}"));
        case.expect("a", "");
        let node = case.node("a");
        assert_eq!(node.style().paint.fill.first().map(ToString::to_string).as_deref(), fill);
        assert_eq!(node.attributes.get("color").map(String::as_str), fill);
    }
    let wedged = case("t.gv", "graph{a[style=wedged fillcolor=\"red:blue\"]}");
    assert_eq!(wedged.node("a").style().paint.pattern, Pattern::Wedges);
}

#[test]
fn shapes_and_sizes_are_kept_and_plain_nodes_stay_plain() {
    let plain = case("t.gv", "graph{node[fontname=Arial fontsize=10] a--b}");
    assert!(
        plain.node("a").style.is_none() && plain.read_network().constraints.layout == Layout::Auto
    );
    let text = "graph{node[fontsize=10] z[shape=box style=rounded width=1] a[fontsize=20]
        p[shape=point label=\"\"] s[shape=polygon sides=6 peripheries=2 xlabel=note]}";
    let case = case("t.gv", text);
    let shapes = ["z", "a", "p", "s"].map(|id| case.node(id).style().shape.unwrap());
    assert_eq!(
        shapes,
        [NodeShape::Rounded, NodeShape::Ellipse, NodeShape::Point, NodeShape::Hexagon]
    );
    assert_eq!(["z", "a", "p", "s"].map(|id| case.node(id).order), [1, 2, 3, 4]);
    assert_eq!(case.node("z").style().least_size, [7.2, 0.0]);
    assert_eq!(case.node("a").style().text.size, Some(2.0));
    assert_eq!(case.node("p").label, "p");
    assert_eq!(case.node("s").style().outside_label.as_ref().unwrap().text, "note");
}

#[test]
fn records_and_tables_have_cells_and_ports() {
    for (attributes, cells) in [
        (r#"label="<p> x |{ y\|z | }| w""#, "[<p>x|[y|z][]|w]"),
        (r#"label="{{a|b}|<p>c}""#, "[[a|b]][<p>c]"),
        (r#"label="<p>only""#, "<p>only"),
        (r#"label="<p>x{a|b}y""#, "[<p>x|[a][b]|y]"),
        (
            "label=<<table><tr><td port='p'><b>x</b></td><TD>&lt;</TD></tr><tr><td>
            <table><tr><td>in</td></tr></table></td></tr></table>>",
            "[<p>x|<][[in]]",
        ),
    ] {
        let case = case("t.gv", format!("graph{{b--a:p a[shape=record {attributes}]}}"));
        assert_eq!(drawn(case.node("a").style().cells.as_ref().unwrap()), cells);
        assert_eq!(case.link_styles()[0].head.port.as_deref(), Some("p"));
        assert_eq!(case.about.warnings, [""; 0]);
    }
    let turned = case("t.gv", "graph{a[shape=record label=\"x|y\"] rankdir=LR}");
    assert_eq!(drawn(turned.node("a").style().cells.as_ref().unwrap()), "[x][y]");
    case("t.gv", "graph{a[shape=record label=\"{x\"]}").expect("{x", "do not match");

    let text = "graph{a[label=<<table border='0' cellborder='2'><tr>
        <td colspan='2' bgcolor='red' align='left'><font color='blue'>x</font></td></tr></table>>]}";
    let case = case("t.gv", text);
    let table = case.node("a").style().cells.as_ref().unwrap();
    let cell = &table.rows[0][0];
    assert_eq!([table, cell].map(|cell| cell.paint.outline.width), [Some(0.0), Some(2.0)]);
    assert_eq!((cell.extra_span, &cell.paint.fill[..]), ([1, 0], &[hex(0xff0000)][..]));
    assert_eq!(
        (cell.label.style.color, &cell.label.style.align[..]),
        (Some(hex(0xff)), &[Align::Left][..])
    );
}

#[test]
fn subgraphs_give_clusters_and_ranks() {
    let text = "digraph{compound=true
        subgraph cluster_a{x y subgraph cluster_b{label=Inner} label=Outer style=filled color=red}
        subgraph cluster_a{subgraph cluster_b{y}} subgraph cluster_empty{} subgraph c{cluster=true w}
        {rank=min z w} z->y[lhead=cluster_a]}";
    let case = case("t.gv", text);
    case.expect("z>[cluster_a] w x y", "");
    assert_eq!(
        case.clusters(),
        ["cluster_a(Outer): x", "cluster_b(Inner) in cluster_a: y", "c(): w"]
    );
    let network = case.read_network();
    assert_eq!(network.clusters[0].style.paint.fill, [hex(0xff0000)]);
    assert_eq!(case.node("x").attributes["cluster"], "Outer");

    let set = &network.constraints.ranks[0];
    assert!(set.rank == Rank::Min && set.nodes == [0, 3]);
}

#[test]
fn what_is_invisible_is_only_a_hint() {
    let text = "digraph{s,t,u,j[style=invis] a->j edge[style=invis] a->s->b {rank=same t c} {rank=same u d} t->u}";
    let case = case("t.gv", text);
    case.expect("a>j b c d", "");
    let network = case.read_network();
    let hints = network.links[1..]
        .iter()
        .map(|link| (network.id(link.ends[0]), network.id(link.ends[1]), link.style().min_length));
    assert_eq!(Vec::from_iter(hints), [("a", "b", Some(2)), ("c", "d", None)]);
}

#[test]
fn one_warning_names_all_that_is_not_drawn() {
    let text = r#"graph{concentrate=true a[shape=star group=g color=nope]
        a:q:n--b:s[style=tapered dir=forward arrowhead=crowbar]}"#;
    let case = case("t.gv", text);
    let names = "arrowhead=crowbar, concentrate, group, \
        ports that name no cell, shape=star, style=tapered, the unknown colour nope";
    assert_eq!(case.about.warnings, [format!("not drawn as the file asks: {names}")]);
    assert!(!case.node("a").attributes.contains_key("group"));
}

#[test]
fn splines_are_flattened_and_reach_the_centres() {
    let text = r#"graph{b--a[pos="512,0 512,512 0,512 0,0"] a[pos="0,-5!"] b[pos="512,-5"]}"#;
    let case = case("t.gv", text);
    let route = &case.read_positions().routes[0];
    assert_eq!([route[0], route[5], route[10]], [[512, 5], [256, -384], [0, 5]].map(Point::from));
}

#[test]
fn labels_and_defaults_cannot_ask_for_much() {
    let nodes: String = (0..20_000).map(|node| format!("n{node} ")).collect();
    let labelled = |label: String| format!("graph{{a[shape=record label={label}]}}");
    for (text, words) in [
        (labelled(format!("\"{}{}\"", "{".repeat(99), "}".repeat(99))), "nesting in a record"),
        (labelled(format!("<{}>", "<table><tr><td>".repeat(99))), "nesting in a record"),
        (
            labelled("<<table><td colspan='999' rowspan='999'></td></table>>".into()),
            "200,000 cells",
        ),
        (format!("graph{{node[label=\"{}\"] {nodes}}}", "x".repeat(9000)), "100,000,000 bytes"),
        (
            format!("graph{{{}[label=\"{}\"]}}", "x".repeat(9000), "\\N".repeat(20_000)),
            "100,000,000 bytes",
        ),
    ] {
        case("t.gv", text).expect_error(words);
    }
}
