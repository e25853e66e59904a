use super::{case, cases};
use uncross_base::geometry::Point;

fn points(coordinates: &[[i64; 2]]) -> Vec<Point> {
    coordinates.iter().copied().map(Point::from).collect()
}

#[test]
fn graphml_has_yed_groups_labels_and_bends() {
    let text = r##"<graphml><key id="k" for="node" attr.name="kind"><default>plain</default></key>
        <graph edgedefault="directed"><edge source="b" target="a"><data key="g">
          <y:Path><y:Point x="5" y="9"/></y:Path><y:Arrows source="standard" target="none"/>
        </data></edge>
        <node id="g"><data key="label">Team</data><graph><node id="a"><data key="g">
          <y:Geometry x="0" y="0" width="30" height="10"/><y:Fill color="#FFCC00"/>
          <y:NodeLabel>R &amp; <![CDATA[<D>]]><y:LabelModel/></y:NodeLabel>
        </data></node></graph></node>
        <node id="b"><data key="x">1</data><data key="y">2</data></node></graph></graphml>"##;
    let case = case("t.xml", text);
    case.expect("R & <D>>b", "");
    assert_eq!(case.read_positions().routes, [points(&[[15, 5], [5, 9], [1, 2]])]);
    let attributes = ["color", "group", "kind"].map(|name| case.attribute(0, name));
    assert_eq!(attributes, ["#FFCC00", "Team", "plain"]);
}

#[test]
fn gexf_has_attributes_colours_and_places() {
    let text = r#"<gexf><graph><attributes class="node"><attribute id="0" title="kind"/></attributes>
        <nodes><node id="1" label="A"><attvalues><attvalue for="0" value="x"/></attvalues>
        <viz:color r="255" g="0" b="16"/><viz:position x="0.5" y="1"/></node>
        <node id="2"><viz:position x="0" y="0"/></node></nodes>
        <edges><edge source="1" target="2" type="directed" weight="2"/></edges></graph></gexf>"#;
    let case = case("t.gexf", text);
    case.expect("A>2:2", "");
    assert_eq!([case.attribute(0, "kind"), case.attribute(0, "color")], ["x", "#ff0010"]);
    assert_eq!(case.read_positions().places[0], Point { x: 5_000_000, y: -10_000_000 });
}

#[test]
fn json_of_many_libraries_is_read() {
    for (text, outline) in [
        (r#"{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":1,"target":0}]}"#, "b-a"),
        (r#"{"nodes":[{"id":"a"},{"id":"b"}],"links":[{"source":1,"target":0}]}"#, "b-a"),
        (
            r#"{"directed":true,"nodes":[{"id":1,"w":NaN},{"id":0}],"edges":[{"source":1,"target":0}]}"#,
            "1>0",
        ),
        (
            r#"{"nodes":[{"id":1.10},{"id":[0,1]}],"links":[{"source":1.10,"target":[0,1]}]}"#,
            "1.1-(0, 1)",
        ),
        (r#"{"elements":{"nodes":[{"data":{"id":"1","name":"\u00e9"}}],"edges":[]}}"#, "é"),
        (
            r#"[{"data":{"id":"a"}},{"data":{"id":"b"}},{"data":{"source":"a","target":"b"}}]"#,
            "a-b",
        ),
        (
            r#"{"graph":{"nodes":{"a":{"label":"A"},"b":{}},"edges":[{"from":"a","to":"b"}]}}"#,
            "A-b",
        ),
        (
            r#"{nodes:["a","b",], /* D3 */ links:[{source:{id:"a"},target:{id:"b"},value:3}]}"#,
            "a-b:3",
        ),
        (r#"[["a","b",2]]"#, "a-b:2"),
        (r#"{"nodes":[{"id":1},{"id":20}],"links":[{"source":1.0,"target":2e1}]}"#, "1-20"),
        ("{\"from\":\"a\",\"to\":\"b\"}\n{\"from\":\"b\",\"to\":\"c\"}\n", "a-b b-c"),
    ] {
        case("t.json", text).expect(outline, "");
    }
    let stray = r#"{"nodes":[{"id":"a"}],"links":[{"source":"a","target":"z"}]}"#;
    case("t.json", stray).expect("a-z", "no node declares");
}

#[test]
fn gml_pajek_and_graph6_are_read() {
    let gml = "Creator \"x\" graph [ directed 1 node [ id 1 label \"&ouml;\" ] node [ id 2 ]
        edge [ source 1 target 2 value 2.5 ] ] # end";
    case("t", gml).expect("ö>2:2.5", "");
    let pajek = "*Vertices 4\n1 \"a b\" 0.1 0.2 ic Red\n*Arcs\n1 2 3\n*Edgeslist\n3 1 2\n*Vector v\n*Vertices 4\n9";
    case("t.net", pajek).expect("a b>2:3 3-a b 3-2 4", "\"v\" has 1 value for 4 vertices");
    case("t.net", "*Description x\n*Vertices 2\n*Edges\n1 2").expect("1-2", "");
    case("t.net", "*vertices 3 1\n*matrix\n0 2").expect("1-3:2 2", "");
    // The examples of the formats' description.
    let outlines: Vec<_> =
        cases("t", "DQc\n:Fa@x^\n&DI?AO?").iter().map(|case| case.outline()).collect();
    assert_eq!(outlines, ["0-2 0-4 1-3 3-4", "0-1 0-2 1-2 5-6 3 4", "0>2 0>4 3>1 3>4"]);
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    for (name, text, words) in [
        ("t.gv", "graph {\na -- \"b\nc -- \"d\"\n}", "t.gv:2: the quote opened here"),
        ("t.gv", "graph {\na --\n}", "t.gv:3: expected a name"),
        ("t.gv", "graph {\na -- b\n", "t.gv:1: the brace"),
        (
            "t.gml",
            "graph [\nnode [ id 1 ]\nedge [ source 1 ]\n]",
            "t.gml:3: this edge has no target",
        ),
        ("t.gml", "graph [\nnode [ id 1\n", "t.gml:2: the bracket"),
        ("t.graphml", "<graphml>\n<graph>\n</graphml>", "t.graphml:3: malformed XML"),
        ("t.gexf", "<gexf>\n<graph>", "t.gexf:2: the element \"graph\" is never closed"),
        ("t.gexf", "<!DOCTYPE g [<!ENTITY a 'b'>]><gexf/>", "entity declarations"),
        ("t.json", "{\"nodes\":[{}],\n\"links\":[[0,1]]}", "t.json:2: link 1 has target index 1"),
        ("t.json", "{\"nodes\":\n[1 2]}", "t.json:2: expected comma"),
        ("t.json", "{\"name\":\"x\"}", "no list of"),
        ("t.net", "*Vertices 2\n*Edges\n1 3", "t.net:3: \"3\" is not a vertex"),
        // On 32 bits, the number of cells of this matrix wraps to 0.
        ("t.net", "*Vertices 65536\n*Matrix\n0", "1 cell, short of 65536 by 65536"),
        ("t.json", "{\"nodes\":\n[1,", "t.json:2: the file ends inside this"),
        ("t.g6", "DQc\nDQ", "t.g6:2: a graph of 5 nodes needs 2"),
        ("t.mmd", "sequenceDiagram\na->>b: hi", "t.mmd:1: expected flowchart"),
        ("t.mmd", "graph TD\na[A --> b[B]", "t.mmd:2: the bracket"),
    ] {
        case(name, text).expect_error(words);
    }
}

#[test]
fn damage_is_noticed() {
    let nodes = r#"<node id="1"/><node id="2"/>"#;
    let slip = r#"<edg source="1" target="2"/>"#;
    for (name, text, words) in [
        (
            "t.gml",
            "graph [ node [ id 1 ] node [ id 2 ]\ndge [ source 1 target 2 ] ]".into(),
            "line 2: left out \"dge\"",
        ),
        (
            "t.gml",
            "graph [ node [ id 1 ] node [ id 2 ] ] edge [ source 1 target 2 ]".into(),
            "left out \"edge\"",
        ),
        (
            "t.gexf",
            format!("<gexf><graph><nodes>{nodes}</nodes><edges>{slip}</edges></graph></gexf>"),
            "\"edg\"",
        ),
        ("t.graphml", format!("<graphml><graph>{nodes}{slip}</graph></graphml>"), "\"edg\""),
        ("t.net", "*Vertices 2\n1\n2".into(), "may be cut off"),
        ("t.net", "*Vertices 2\n*Edgs\n1 2".into(), "line 2: left out the section \"*edgs\""),
    ] {
        case(name, text).expect("1 2", words);
    }
    case("t.net", "*Vertices 3\n1 a\n2 b")
        .expect_error("t.net:3: the network is cut off after 2 of its 3");
    case("t.gml", "graph [ edge [ source 1 target 2\nsource 2 target 3 ] ]")
        .expect_error("t.gml:2: a second edge");
}

#[test]
fn xml_is_read_whatever_its_prefixes_and_ampersands() {
    let text = r#"<g:graphml><g:graph><g:node id="R&D"/><g:node id=""/>
        <g:edge source="R&amp;D" target=""/></g:graph></g:graphml>"#;
    case("t.xml", text).expect("R&D-", "");
}

#[test]
fn a_few_bytes_cannot_ask_for_much() {
    let set = |prefix: &str| (0..710).map(|n| format!("{prefix}{n} ")).collect::<String>();
    for (name, text, words) in [
        ("t.gv", format!("graph{}", "{".repeat(100_000)), "levels of nesting"),
        ("t.json", "[".repeat(100_000), "levels of nesting"),
        ("t.gml", "graph [ ".repeat(100_000), "levels of nesting"),
        ("t.graphml", "<graphml>".repeat(100_000), "levels of nesting"),
        ("t.gv", format!("graph{{ {{{}}}--{{{}}} }}", set("a"), set("b")), "500,000 links"),
        ("t.net", "*Vertices 99999999999999999999999".into(), "200,000 nodes"),
        ("t.piper", "a".repeat(1_000_001), "letters in one phrase"),
        ("t.s6", ":~~~~~~~~".into(), "200,000 nodes"),
        ("t.g6", "@\n".repeat(20_001), "20,000 cases"),
        ("t.csv", format!("a,{}", "b".repeat(10_001)), "bytes in one name"),
    ] {
        case(name, text).expect_error(words);
    }
}
