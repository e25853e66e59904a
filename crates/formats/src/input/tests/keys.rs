//! Keys that differ only in letter case are different keys.

use super::{case, given_links};

#[test]
fn an_attribute_like_a_key_of_the_format_stays_an_attribute() {
    let json = r#"{"nodes": [{"ID": "q", "id": "p"}, {"ID": "p", "id": "q"}],
        "links": [{"Source": "q", "Target": "atlas", "source": "p", "target": "q"}]}"#;
    let gml = r#"graph [ node [ ID "q" id "p" ] node [ ID "p" id "q" ]
        edge [ Source "q" Target "atlas" source "p" target "q" ] ]"#;
    for case in [case("t.json", json), case("t.gml", gml)] {
        assert_eq!(given_links(case.read_network()), ["p-q Source=q Target=atlas"]);
        assert_eq!(case.attribute(0, "ID"), "q");
    }
}

#[test]
fn another_letter_case_will_do_where_it_is_the_only_one() {
    let json = r#"{"Nodes": [{"ID": 1, "Label": "Elm"}, {"ID": 2}], "Edges": [{"Source": 1, "Target": 2}]}"#;
    case("t.json", json).expect("Elm-2", "");
    case("t.json", r#"{"nodes": [{"id": 1, "label": "Elm", "Label": "tree"}], "links": []}"#)
        .expect("Elm", "");
}

#[test]
fn igraph_keeps_names_under_id() {
    let text = r#"<graphml><key id="v_id" for="node" attr.name="id"/><graph>
        <node id="n0"><data key="v_id">Oak</data></node></graph></graphml>"#;
    case("t.graphml", text).expect("Oak", "");
}

#[test]
fn gml_has_directions_by_edge_and_labels_in_html() {
    let text = r#"graph [ node [ id 1 label "<html><b>Oak</b></html>" ] node [ id 2 ] node [ id 3 ]
        edge [ source 1 target 2 directed 1 ] edge [ source 2 target 3 directed 0 ] ]"#;
    case("t.gml", text).expect("Oak>2 2-3", "");
}

#[test]
fn the_partitions_and_vectors_of_pajek_are_attributes() {
    let text = "*Description a pair\n*Vertices 2\n1 a ic ProcessBlue\n*Edges\n1 2\n*Partition team\n*Vertices 2\n4\n5";
    assert_eq!(case("t.paj", text).attribute(1, "team"), "5");
    assert_eq!(case("t.paj", text).attribute(0, "color"), "#0affff");
}
