//! Encodings, phrases, contests and folders.

use encoding_rs::{MACINTOSH, WINDOWS_1251, WINDOWS_1252};

use super::Case;
use super::{case, cases, cases_at};
use crate::input::{ReadOptions, encoding_named};
use uncross_model::Puzzle;

fn folder(files: &[(&str, &[u8])]) -> Vec<Case> {
    cases_at("d", files, &ReadOptions::default())
}

fn ids(cases: &[Case]) -> Vec<&str> {
    cases.iter().map(|case| case.about.id.as_str()).collect()
}

#[test]
fn utf16_is_read_if_it_has_a_mark() {
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "\u{feff}a,東京\r\n".encode_utf16().flat_map(bytes_of).collect();
        case("t.csv", &bytes).expect("a-東京", "");
        case("t.csv", &bytes[2..]).expect_error("--encoding utf-16");
    }
}

#[test]
fn no_encoding_is_guessed_but_the_likely_one_is_suggested() {
    case("t.csv", WINDOWS_1252.encode("1,Café").0).expect_error("--encoding windows-1252");
    let xml = "<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='é'/></graph></graphml>";
    case("t.graphml", WINDOWS_1252.encode(xml).0).expect("é", "");
    case("t.graphml", xml.replace("ISO-8859-1", "UTF-16")).expect("é", "");
    let [names, hookups] = ["2\rAl\rZoë\r", "1\rAl,Zoë\r"].map(|text| MACINTOSH.encode(text).0);
    let files: [(&str, &[u8]); 3] =
        [("d/SexChart.in", b"1"), ("d/names01.in", &names), ("d/hookups01.in", &hookups)];
    folder(&files)[0].expect_error("--encoding macintosh");
    let options =
        ReadOptions { encoding: encoding_named("macintosh").ok(), ..ReadOptions::default() };
    cases_at("d", &files, &options)[0].expect("Al-Zoë", "");
}

#[test]
fn a_stated_encoding_is_no_guess() {
    let bytes = WINDOWS_1251.encode("a,Омск").0;
    let read = |name| {
        let options =
            ReadOptions { encoding: Some(encoding_named(name).unwrap()), ..ReadOptions::default() };
        cases_at("t.csv", &[("t.csv", &bytes)], &options).remove(0)
    };
    read("cp1251").expect("a-Омск", "");
    read("UTF8").expect_error("t.csv:1: this is not valid UTF-8");
    case("t.csv", b"\x1f\x8b\x08\0").expect_error("compressed");
}

#[test]
fn phrases_keep_their_ids_and_fail_alone() {
    let cases = cases("my-phrases.txt", "id\tphrase\n# old\n\nn\tNoon!\n42\nn\tAgain\nLast");
    assert_eq!(ids(&cases), ["n", "my-phrases-2", "n-2", "my-phrases-4"]);
    assert!(matches!(&cases[0].puzzle, Ok(Puzzle::Phrase(phrase)) if phrase.text == "Noon!"));
    cases[1].expect_error("my-phrases.txt:5: ");
}

#[test]
fn a_contest_is_read_as_found() {
    let cases = folder(&[
        ("d/SEXCHART.IN", b"5\r"),
        ("d/Names01.in", b"4\rOwl\rFox, Jr.\rFox\r"),
        ("d/hookups01.txt", b"2\rFox, Jr.,Fox\rOwl\tFox\r"),
        ("d/names02.in", b"2\nBadger\nOwl\n"),
        ("d/hookups02.in", b"1\n\nOwl,Bodger\n"),
        ("d/names03.in", b"99999999999\nOwl\n"),
        ("d/hookups03.in", b"0\n"),
        ("d/names04.in", b"1\nOwl\n"),
    ]);
    assert_eq!(ids(&cases), ["d-01", "d-02", "d-03", "d-04"]);
    cases[0].expect("Fox, Jr.-Fox Owl-Fox", "line 1 says 4, but the file lists 3 names");
    assert!(cases[0].about.warnings[0].contains("says 5, but the folder holds 4 cases"));
    let Ok(Puzzle::Chart(chart)) = &cases[0].puzzle else { panic!() };
    assert_eq!((&chart.names[..], &chart.hookups[..]), (&[2, 1, 0][..], &[[1, 0], [2, 0]][..]));
    cases[1].expect_error(
        "hookups02.in:3: unknown name \"Bodger\"; the nearest known name is \"Badger\"",
    );
    cases[2].expect_error("names03.in:1: past the limit");
    cases[3].expect_error("hookups04.in: no such file");
}

#[test]
fn a_folder_gives_its_inputs_in_natural_order_with_distinct_ids() {
    let names = [
        "d/n10.csv",
        "d/n2.csv",
        "d/n2.tsv",
        "d/x/t.csv",
        "d/y/t.csv",
        "d/piper/verse.txt",
        "d/README.txt",
        "d/LICENSE",
        "d/notes.md",
        "d/.hidden.csv",
        "d/~$lock.xlsx",
        "d/package.json",
        "d/old/index.html",
        "d/old/results.json",
        "d/old/timings.csv",
    ];
    let cases = folder(&names.map(|name| (name, &b"a,b"[..])));
    assert_eq!(ids(&cases), ["n2-csv", "n2-tsv", "n10", "verse-1", "x-t", "y-t"]);
    assert!(cases.iter().all(|case| case.puzzle.is_ok()));
    folder(&[("d/README.md", b"")])[0].expect_error("holds no networks");
}
