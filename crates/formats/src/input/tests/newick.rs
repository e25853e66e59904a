//! Newick's trees.

use super::{case, cases, given_links};

#[test]
fn a_tree_has_names_and_lengths_whatever_its_file_is_called() {
    for name in ["t.nwk", "t.tre", "t.txt"] {
        let case = case(name, "[dated] (('Wren''s kin':1.5,Blue_tit:2)birds:1,\n Newt)root;\n");
        let links = [
            "birds>Blue tit length=2",
            "birds>Wren's kin length=1.5",
            "root>Newt",
            "root>birds length=1",
        ];
        assert_eq!(given_links(case.read_network()), links);
    }
}

#[test]
fn nodes_of_one_name_or_none_stay_apart_and_a_hybrid_is_one() {
    let sizes = |text| {
        let case = case("t.nwk", text);
        (case.read_network().nodes.len(), case.read_network().links.len())
    };
    assert_eq!(sizes("((a,b)95,(c,)95);"), (7, 6));
    assert_eq!(sizes("((a,(b)x#H1),(x#H1,c));"), (7, 7));
    assert_eq!(cases("t.nwk", "(a,b);\n(c,d);").len(), 2);
}

#[test]
fn a_damaged_tree_is_refused_with_its_line() {
    case("t.nwk", "((a,b),\nc;").expect_error("t.nwk:2");
    case("t.nwk", "(a:far,b);").expect_error("a length");
}
