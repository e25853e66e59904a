//! No row of a table is lost, and nothing else becomes a link.

use super::{case, case_with, given_links};
use crate::input::ReadOptions;
use uncross_base::random::Random;

#[test]
fn a_row_among_links_is_data_whatever_it_starts_with() {
    for (text, outline) in [
        ("from,to\n% clay,pH\npH,yield", "% clay-pH pH-yield"),
        ("from,to\n# of hives,honey\nhoney,wax", "# of hives-honey honey-wax"),
        ("from,to\n#knit,Una\n#sew,Una", "#knit-Una #sew-Una"),
        ("from\tto\n//lib:a\t//lib:b\n//lib:b\t//app", "//lib:b-//app //lib:a-//lib:b"),
        ("from,to\na,b\n# the rest came later\nb,c", "a-b b-c"),
        ("# Made on Monday, by Una\nfrom,to\na,b", "a-b"),
        ("#gene1\tgene2\nabc\tdef\ndef\tghi", "abc-def def-ghi"),
        ("# source,target\na,b", "a-b"),
        ("a,b\n#knit,Una", "#knit-Una a-b"),
    ] {
        assert_eq!(case("t.csv", text).outline(), outline);
    }
}

#[test]
fn files_that_were_joined_are_one_table() {
    for text in [
        "from,to\na,b\nfrom,to\nb,c",
        "\u{feff}from,to\na,b\n\u{feff}from,to\nb,c",
        "\u{feff}\"from\",\"to\"\na,b\n\u{feff}\"from\",\"to\"\nb,c",
        "from,to\na,b\nTo,From\nc,b",
        "Trips\nfrom,to\na,b\nTrips\nfrom,to\nb,c",
        "Person,Friend\na,b\nPerson,Friend\nb,c",
        "Hive,Flower\na,b\nHive,Flower\nb,c",
        "Hive,Flower,Visits\na,b,1\nHive,Flower,Visits\nb,c,2",
    ] {
        assert_eq!(case("t.csv", text).outline(), "a-b b-c", "{text}");
    }
}

#[test]
fn a_header_with_a_marker_has_columns_to_choose() {
    let [from, to, weight] = ["left", "right", "score"].map(|title| Some(title.into()));
    let options = ReadOptions { from, to, weight, ..ReadOptions::default() };
    case_with("t.tsv", "#left\tright\tscore\na\tb\t0.5", options).expect("a-b:0.5", "");
}

#[test]
fn the_dictionaries_of_networkx_are_attributes() {
    let case = case("t.edgelist", "a b {'weight': np.float64(2.5), 'by': 'bus, then tram'}");
    assert_eq!(given_links(case.read_network()), ["a-b:2.5 by=bus, then tram"]);
}

#[test]
fn other_formats_of_networks_are_refused_by_name() {
    for (name, text, format) in [
        ("t.txt", "DL n=2\nformat = fullmatrix\ndata:\n0 1\n1 0", "UCINET"),
        ("t.txt", "c two nodes\np edge 2 1\ne 1 2", "DIMACS"),
        ("t.tgf", "1 Elm\n2 Fir\n#\n1 2", "Trivial Graph Format"),
        ("t.txt", "[('a', 'b'), ('b', 'c')]", "tuples"),
        ("t.txt", "(1, 2),\n(2, 3)", "tuples"),
        ("t.txt", "nodedef>name VARCHAR\na", "GDF"),
    ] {
        case(name, text).expect_error(format);
    }
}

#[test]
fn text_in_another_encoding_is_refused_with_its_line_and_both_remedies() {
    let case = case("t.csv", b"from,to\nOslo,Bergen\nOslo,Troms\xf8\n");
    for words in ["t.csv:3", "--encoding windows-1252", "\"CSV UTF-8\""] {
        case.expect_error(words);
    }
}

#[test]
fn a_name_before_a_colon_has_a_list_of_neighbours() {
    case("t.txt", "a: b, c\nb: c\nc: d, e").expect("a-b a-c b-c c-d c-e", "its neighbours");
    case("t.txt", "a: b c d\nb: c").expect("a-b a-c a-d b-c", "its neighbours");
    case("t.csv", "Dune: Part Two,Ann\nDune: Part One,Ann")
        .expect("Dune: Part One-Ann Dune: Part Two-Ann", "");
    case("t.txt", "(0, 1);(1, 1)").expect("(0, 1)-(1, 1)", "");
}

#[test]
fn a_short_list_of_numbered_pairs_is_never_a_matrix() {
    for seed in 0..300 {
        let random = &mut Random::new(seed, 2);
        let mut pairs = vec![[0, 1], [0, 2], [1, 2], [2, 3], [1, 3]];
        random.shuffle(&mut pairs);
        pairs.truncate(2 + random.below(3));
        pairs.iter_mut().for_each(|pair| random.shuffle(pair));
        let text: String = pairs.iter().map(|[from, to]| format!("{from} {to}\n")).collect();
        let mut links: Vec<_> = pairs.iter().map(|[from, to]| format!("{from}-{to}")).collect();
        links.sort();
        assert_eq!(given_links(case("t.txt", &text).read_network()), links, "{text}");
    }
}

#[test]
fn measurements_are_not_taken_for_names() {
    let rows: String = (0..12).map(|row| format!("{row}.5,{row}.25,3,4\n")).collect();
    case("t.csv", format!("wing,beak,eggs,nests\n{rows}"))
        .expect_error("t.csv:1: the first columns");
    case("t.txt", "0.3333333333333333 2\n1 0.6666666666666666").expect_error("measurements");
    case("t.txt", "1704.00123 1.10\n10.0.0.1 1.10").expect("10.0.0.1-1.10 1704.00123-1.10", "");
}
