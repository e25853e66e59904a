//! Matrix Market and SIF.

use super::case;

fn matrix(kind: &str, body: &str) -> super::Case {
    case("t.txt", format!("%%MatrixMarket matrix {kind}\n% a comment\n{body}"))
}

#[test]
fn matrix_market_has_sizes_symmetry_and_arrays() {
    for (kind, body, outline) in [
        ("coordinate pattern symmetric", "4 4 1\n3 1", "3-1 2 4"),
        ("coordinate real general", "2 2 1\n\n2 1 1.5D+1", "2>1:15"),
        ("coordinate integer skew-symmetric", "2 2 1\n2 1 -3", "2>1:-3"),
        ("coordinate pattern general", "1 2 1\n1 1", "r1-c1 c2"),
        ("array real general", "2 2\n0\n0\n5\n0", "1>2:5"),
        ("array real symmetric", "3 3\n0\n7\n0\n0\n8\n0", "2-1:7 3-2:8"),
        ("ARRAY real skew-symmetric", "3 3\n0\n7\n0", "3>1:7 2"),
    ] {
        matrix(kind, body).expect(outline, "");
    }
    matrix("coordinate complex hermitian", "2 2 1\n2 1 3 4").expect("2-1:5", "magnitudes");
    case("t.mtx", "% a plain list\n1 2\n2 3").expect("1-2 2-3", "");
}

#[test]
fn a_damaged_matrix_is_refused() {
    for (kind, body, words) in [
        ("coordinate pattern general", "3 3 2\n1 2", "t.txt:4: the file ends after 1 of its 2"),
        ("coordinate pattern general", "3 3 1\n1 2\n2 3", "t.txt:5: the matrix was to end"),
        ("coordinate pattern general", "3 3 1\n0 2", "t.txt:4: \"0\" is not a row"),
        ("coordinate real general", "3 3 1\n1 2", "t.txt:4: expected an entry with one"),
        ("coordinate real symmetric", "3 4 0", "as many rows as columns"),
        ("coordinate real general", "9 9 99999999999999999999", "500,000 links"),
        ("array real general", "65536 65536", "6,000,000 cells"),
        ("array real general", "1 99999999999999999999", "200,000 nodes"),
        ("tensor real general", "", "t.txt:1: expected %%MatrixMarket"),
    ] {
        matrix(kind, body).expect_error(words);
    }
}

#[test]
fn sif_has_any_number_of_targets() {
    case("t.sif", "a pp b  c\nd").expect("a-b a-c d", "");
    case("t.sif", "a 1\tbinds to\tb\nb\tblocks\tc").expect("a 1-b b-c", "--link-label interaction");
    case("t.sif", "a pp b\nb c").expect_error("t.sif:2: no target follows");
}
