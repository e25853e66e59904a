use super::{case, cases};
use uncross_model::NodeShape::{self, *};
use uncross_model::{Arrow, Dash, Flow, Layout, hex};

#[test]
fn flowcharts_are_read() {
    for (text, outline) in [
        ("graph TD;a-->b;b---c;", "a>b b-c"),
        (
            "flowchart LR\n a & b -- yes --> c -.->|no| d == x ==> e -. y .- f",
            "a>c b>c c>d d>e e-f",
        ),
        (
            "flowchart\n a([A]) <--> b{\"B [1] #quot;\"} --x c>C<br>D]:::k",
            "A=B [1] \" B [1] \">C\nD",
        ),
        ("graph LR\n my-app e1@--> x.y:::k@{ shape: rect, label: 'X, ''Y''' }", "my-app>X, 'Y'"),
        ("graph LR\n Q&A --> 9% %% note\n 9% .-> a.b..->c & d", "9%>a.b Q&A>9% a.b>c a.b>d"),
        (
            "graph LR\n a[in --> out] --> b[6\" x Vec<T>] --> c[/usr/bin]",
            "in --> out>6\" x Vec<T> 6\" x Vec<T>>/usr/bin",
        ),
        ("graph LR\n accTitle: x; y\n accDescr {\n z }\n a\n %% c\n --> b", "a>b"),
        (
            "graph LR\n class --> style --> graph\n end_ --> click",
            "class>style end_>click style>graph",
        ),
        ("graph LR\n a[\"`**1. a\\_b**`\"] --- b[\"#9829; &#65; #1\"]", "1. a_b-♥ A #1"),
        ("  ---\n  title: t\n  ---\n  %% c\n  graph BT\n a ~~~ b", "a b"),
    ] {
        case("t", text).expect(outline, "");
    }
    assert_eq!(cases("t.mmd", "graph TD\na\n---\ntitle: x\n---\ngraph LR\nb").len(), 2);
}

#[test]
fn brackets_and_names_give_shapes() {
    let shapes: [(&str, NodeShape); 15] = [
        ("", Box),
        ("(x)", Rounded),
        ("([x])", Stadium),
        ("[[x]]", Subroutine),
        ("[(x)]", Cylinder),
        ("((x))", Circle),
        ("(((x)))", DoubleCircle),
        (">x]", Flag),
        ("{x}", Diamond),
        ("{{x}}", Hexagon),
        ("[/x/]", Parallelogram),
        ("[\\x\\]", ReversedParallelogram),
        ("[/x\\]", Trapezium),
        ("[\\x/]", InvertedTrapezium),
        ("@{\n shape: database\n}", Cylinder),
    ];
    for (brackets, shape) in shapes {
        let case = case("t.mmd", format!("flowchart\nx{brackets}"));
        case.expect("x", "");
        assert_eq!(case.node("x").style().shape, Some(shape));
    }
}

#[test]
fn links_have_texts_strokes_and_lengths() {
    let text = "---\ntitle: \"Ins: outs\"\n---\nflowchart RL
        a -- one ---> b -. two ..-> c ==>|\"a|b\"| d o--o e --x f ---- g
        linkStyle default stroke:blue\nlinkStyle 0,2 stroke:red,color:teal";
    let case = case("t.mmd", text);
    assert_eq!(case.link_texts(), ["one", "two", "a|b"]);
    let styles = case.link_styles();
    let lengths = Vec::from_iter(styles.iter().map(|style| style.min_length.unwrap_or(1)));
    assert_eq!(lengths, [2, 2, 1, 1, 1, 2]);
    assert_eq!((styles[1].pen.dash, styles[2].pen.width), (Dash::Dashed, Some(2.5)));
    assert_eq!([styles[3].tail.arrow, styles[4].head.arrow], [Arrow::Dot, Arrow::Cross]);
    assert_eq!([1, 2].map(|at| styles[at].pen.color), [0xff, 0xff0000].map(|rgb| Some(hex(rgb))));
    assert_eq!(styles[0].label.as_ref().unwrap().style.color, Some(hex(0x8080)));
    let network = case.read_network();
    assert_eq!(
        (network.title.as_deref(), network.constraints.flow),
        (Some("Ins: outs"), Some(Flow::Left))
    );
    assert_eq!(network.constraints.layout, Layout::Layered);
}

#[test]
fn a_style_outranks_a_class_and_that_the_default() {
    let text = "graph TD\n style a fill:rgb(1, 2, 3),stroke-dasharray: 5 5;\n a:::hot --> b --> c[\"`*c*`\"]
        class b, c hot\n classDef hot,warm fill:#f00,stroke-width:4px,font-weight:bold
        classDef default fill:#0f0,color:#fff\n d";
    let case = case("t.mmd", text);
    let fills = ["a", "b", "c", "d"].map(|id| case.node(id).style().paint.fill[0]);
    assert_eq!(fills, [0x010203, 0xff0000, 0xff0000, 0x00ff00].map(hex));
    let style = case.node("a").style();
    assert_eq!((style.paint.outline.width, style.paint.outline.dash), (Some(4.0), Dash::Dashed));
    assert!(
        style.text.bold
            && style.text.color == Some(hex(0xffffff))
            && case.node("c").style().text.italic
    );
}

#[test]
fn subgraphs_nest_and_links_end_at_them() {
    let text = "graph TD\n x --> inner\n subgraph inner [Inner]\n direction LR\n a --> b\n end
        subgraph Two words\n inner\n c --> a\n end\n subgraph bare [Bare]\n end\n inner --> bare";
    let case = case("t.mmd", text);
    case.expect("a>b c>a [inner]>Bare x>[inner]", "");
    assert_eq!(case.clusters(), ["subGraph1(Two words): c", "inner(Inner) in subGraph1: a b"]);

    let mutual = "graph TD\nsubgraph p\nx --> q\nend\nsubgraph q\ny --> p\nend";
    assert_eq!(super::case("t.mmd", mutual).clusters(), ["p(p): x", "q(q) in p: y"]);
}

#[test]
fn state_diagrams_are_read() {
    let text = "stateDiagram-v2\n direction LR\n state \"At rest\" as idle\n [*] --> idle
        idle --> pick:::k : key: down\n state pick <<choice>>\n pick-->busy
        state busy {\n [*] --> a\n --\n [*] --> b\n b : one\n b : two\n }\n busy --> [*]
        note right of idle\n first\n second\n end note\n classDef k fill:red";
    let case = case("t", text);
    assert_eq!(case.about.warnings, [""; 0]);
    assert_eq!(case.link_texts(), ["key: down"]);
    let shapes =
        ["[start]", "idle", "pick", "[end]"].map(|id| case.node(id).style().shape.unwrap());
    assert_eq!(shapes, [Point, Rounded, Diamond, FinalPoint]);
    assert_eq!(case.node("pick").style().paint.fill, [hex(0xff0000)]);
    let members = Vec::from_iter(
        case.clusters().iter().map(|text| text.split_once(':').unwrap().1.to_owned()),
    );
    assert_eq!(members, ["", " start a", " start one\ntwo"]);
    assert!(case.outline().contains("At rest-first\nsecond"), "{}", case.outline());
    assert_eq!(case.read_network().constraints.flow, Some(Flow::Right));
}

#[test]
fn what_is_not_drawn_is_named() {
    let text =
        "%%{init: {}}%%\ngraph TD\n a[fa:fa-car Car] e@--> b@{ shape: cloud }\n e@{ animate: true }
        click a call pick(\"x\")\n style b opacity:0.5";
    case("t.mmd", text)
        .expect("Car>b", "asks: animate, click with a callback, icons, opacity:0.5, shape: cloud");
    case("t.mmd", "graph TD\na\nlinkStyle 3 stroke:red").expect("a", "\"3\", which is no link's");
    case("t.mmd", "graph TD\na\nstyle b fill:red")
        .expect("a b", "\"b\", which no other statement does");
}

#[test]
fn other_languages_are_refused_by_name() {
    for (name, text, words) in [
        ("t.d2", "a -> b", "D2"),
        ("t.txt", "shop -> bank: pays\nbank -> shop", "D2"),
        ("t", "direction: right\nshop -> bank", "D2"),
        ("t", "' a comment\n@startuml\nA --> B\n@enduml", "PlantUML"),
        ("t.md", "Text\n```plantuml\nA --> B\n```", "t.md:2: this looks like PlantUML"),
        ("t", "sequenceDiagram\nA ->> B: hello", "found \"sequenceDiagram\""),
    ] {
        case(name, text).expect_error(words);
    }
    assert!(
        case("t.txt", "Part 1: Up -> Part 2: Down\nPart 2: Down -> Part 3: Out").puzzle.is_ok()
    );
}

#[test]
fn faults_and_excess_are_refused() {
    let set = |prefix: &str| Vec::from_iter((0..710).map(|n| format!("{prefix}{n}"))).join(" & ");
    let nested: String = (0..200).map(|n| format!("subgraph s{}\ns{n}\nend\n", n + 1)).collect();
    for (text, words) in [
        ("graph TD\na\nend".into(), "t.mmd:3: this end closes no subgraph"),
        ("graph TD\nsubgraph s\na".into(), "the end of a subgraph"),
        ("graph TD\na -- b\nc".into(), "t.mmd:2: the link text"),
        ("stateDiagram\na -> b".into(), "t.mmd:2: expected -->"),
        ("stateDiagram\nnote left of a\ntext".into(), "t.mmd:2: the note"),
        (format!("graph TD\n{} --> {}", set("a"), set("b")), "500,000 links"),
        (format!("graph TD\n{}", "subgraph s\n".repeat(200)), "levels of nesting"),
        (format!("graph TD\n{nested}"), "levels of nesting"),
    ] {
        case("t.mmd", text).expect_error(words);
    }
}

#[test]
fn a_flowchart_is_read_by_mermaids_grammar() {
    for (text, outline) in [
        ("Flowchart\n Graph\n Graph --> Flowchart", "Graph>Flowchart"),
        ("a --> b\n style a fill:#123; stroke-width:3px;color:red; b --> c", "a>b b>c"),
        ("a -- over\n two lines --> b", "a>b"),
        (
            "a@{\n shape: rect\n label: Salt, pepper\n} --> b@{ label: \"C:\\dir }\" }",
            "Salt, pepper>C:\\dir }",
        ),
        ("subgraph s[Fish &amp; chips; peas]\n a\n end\n subgraph Tea #amp; cake\n b\n end", "a b"),
    ] {
        case("t.mmd", format!("flowchart TD\n {text}")).expect(outline, "");
    }
    let sideways = case("t.mmd", "flowchart TD\n direction LR\n a\n classDef node fill:red");
    assert_eq!(sideways.read_network().constraints.flow, Some(Flow::Down));
    assert_eq!(sideways.node("a").style().paint.fill, [hex(0xff0000)]);
    case("t.mmd", "graph TD\n a[\"$$x^2$$\"]").expect("$$x^2$$", "formulas");
    case("t.mmd", "graph TD\n mermaid inner {\n pie\n }").expect_error("t.mmd:2: a diagram within");
}

#[test]
fn subgraphs_without_ids_are_numbered_as_they_end() {
    let text = "graph TD\n subgraph East wing\n subgraph Top floor\n a\n end\n end
        subgraph Top floor\n b\n end\n style subGraph1 fill:red\n c --> subGraph2";
    let case = case("t.mmd", text);
    case.expect("c>[subGraph2] a b", "");
    let clusters = [
        "subGraph1(East wing):",
        "subGraph0(Top floor) in subGraph1: a",
        "subGraph2(Top floor): b",
    ];
    assert_eq!(case.clusters(), clusters);
    assert_eq!(case.read_network().clusters[0].style.paint.fill, [hex(0xff0000)]);
}

#[test]
fn a_state_diagram_is_read_by_mermaids_grammar() {
    let text = "stateDiagram\n # a remark\n STATE Early {\n a --> b # another\n }\n State Late {\n b --> graph[0]\n }
        a : *asleep*\n NOTE LEFT OF a\n the end note\n END NOTE\n Direction LR";
    let case = case("t.mmd", text);
    case.expect("asleep-the end note asleep>b b>graph[0]", "");
    assert_eq!(case.clusters(), ["Early(Early): the end note asleep", "Late(Late): b graph[0]"]);
    assert!(case.node("a").style().text.italic);
}
