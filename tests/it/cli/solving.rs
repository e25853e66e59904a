//! `graph`, `piper` and `report` on good input.

use std::fs;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::judge::judge;
use super::{WOODCHUCK, complete, list};
use crate::support::Scratch;

/// Gives numbers below a bound.
fn dice(seed: u64) -> impl FnMut(u64) -> u64 {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    move |bound| random.next_u64() % bound
}

/// From a few scattered links to a dense tangle, with loops and repeats.
fn random_links(seed: u64) -> String {
    let mut roll = dice(seed);
    let nodes = 2 + roll(20);
    let links: String =
        (0..1 + roll(3 * nodes)).map(|_| format!("n{},n{}\n", roll(nodes), roll(nodes))).collect();
    format!("source,target\n{links}")
}

#[test]
fn random_networks_survive_an_independent_recount() {
    let scratch = Scratch::new();
    for seed in 0..24 {
        scratch.write("links.csv", random_links(seed));
        let effort = if seed % 6 == 0 { "normal" } else { "fast" };
        let args =
            ["graph", "links.csv", "--json", "--effort", effort, "--seed", &seed.to_string()];
        judge(&scratch.succeed(&args).cases()[0]);
    }
}

#[test]
fn random_phrases_survive_an_independent_replay() {
    let characters: Vec<char> = "aAbeé ,tTЖoxn7sr".chars().collect();
    let mut roll = dice(1);
    let phrase = |_| {
        let (length, alphabet) = (roll(40), 2 + roll(characters.len() as u64 - 1));
        let rest: String = (0..length).map(|_| characters[roll(alphabet) as usize]).collect();
        format!("a{rest}\n")
    };
    let scratch = Scratch::new();
    scratch.write("lines", (0..24).map(phrase).collect::<String>());
    let cases =
        scratch.succeed(&["piper", "--file", "lines", "--json", "--effort", "fast"]).cases();
    assert_eq!(cases.len(), 24);
    cases.iter().for_each(judge);
}

#[test]
fn classic_puzzles_reach_their_known_optimum() {
    let scratch = Scratch::new();
    for (name, crossings) in
        [("dodecahedron.csv", 0), ("k5.csv", 1), ("three-utilities.dot", 1), ("petersen.csv", 2)]
    {
        let file = format!("{}/data/classics/{name}", env!("CARGO_MANIFEST_DIR"));
        let case = &scratch.succeed(&["graph", &file, "--json"]).cases()[0];
        judge(case);
        assert_eq!(case["crossings"], crossings, "{name}");
    }
    let case = &scratch.succeed(&["piper", WOODCHUCK, "--json"]).cases()[0];
    judge(case);
    assert_eq!((&case["area"], &case["optimal"]), (&16.into(), &true.into()));
}

#[test]
fn images_are_the_same_on_one_thread_and_on_two() {
    let scratch = Scratch::new();
    scratch.write("in/tangle.csv", complete(6) + &random_links(5).replace("source,target\n", ""));
    scratch.write("in/words.piper", "She sells sea shells by the sea shore\n");
    let images = |threads: &str| {
        let run = scratch.succeed(&["report", "in", "-o", threads, "--threads", threads, "--json"]);
        let files = |case: &serde_json::Value| {
            let path =
                |role: &str| scratch.path(threads).join(case["files"][role].as_str().unwrap());
            ["svg", "png"].map(|role| fs::read(path(role)).unwrap())
        };
        run.cases().iter().map(files).collect::<Vec<_>>()
    };
    let first = images("1");
    assert_eq!(first.len(), 2);
    assert!(first == images("2"));
}

#[test]
fn geometry_does_not_depend_on_the_outputs() {
    let scratch = Scratch::new();
    scratch.write("k5.csv", complete(5));
    let bare = &scratch.succeed(&["graph", "k5.csv", "--json"]).cases()[0];
    assert!(bare["files"].is_null() && bare["timing_ms"]["render"].is_null());

    let mut args = vec!["graph", "k5.csv", "--json", "--clean", "--theme", "dark"];
    let openings = [
        ("a.svg", "<svg"),
        ("a.PNG", "PNG"),
        ("new/a.pdf", "%PDF"),
        ("a.dot", "graph"),
        ("a.graphml", "<graphml"),
        ("a.gexf", "<gexf"),
    ];
    args.extend(openings.iter().flat_map(|(name, _)| ["-o", name]));
    let drawn = &scratch.succeed(&args).cases()[0];
    assert_eq!((&drawn["nodes"], &drawn["links"]), (&bare["nodes"], &bare["links"]));
    assert!(drawn["timing_ms"]["render"].is_number());
    for (name, opening) in openings {
        let bytes = fs::read(scratch.path(name)).unwrap();
        assert!(String::from_utf8_lossy(&bytes[..200]).contains(opening), "{name}");
    }
}

#[test]
fn piper_prints_its_grid_with_atlas_margins_and_steps() {
    let scratch = Scratch::new();
    let printed = scratch.succeed(&["piper", WOODCHUCK, "--steps"]).stdout;
    let lines: Vec<Vec<&str>> =
        printed.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(lines[0], ["A", "B", "C", "D"]);
    assert!(printed.contains("4 × 4, area 16 (proven optimal)"), "{printed}");
    let spelled = printed.lines().last().unwrap().split(", ").map(|step| {
        let &[letter, _, column, row] = step.as_bytes() else { panic!("{step}") };
        let row = &lines[usize::from(row - b'0')];
        assert_eq!(row[1 + usize::from(column - b'A')].as_bytes(), [letter]);
        char::from(letter)
    });
    assert!(spelled.eq(WOODCHUCK.to_uppercase().chars().filter(char::is_ascii_alphabetic)));
}

#[test]
fn several_phrases_get_numbered_images() {
    let scratch = Scratch::new();
    scratch.write("lines", "first\tNoon\nLevel\n");
    let cases = scratch.succeed(&["piper", "--file", "lines", "-o", "grid.svg", "--json"]).cases();
    assert_eq!(cases[0]["id"], "first");
    assert_eq!(cases[1]["files"]["svg"], "grid-2.svg");
    assert!(scratch.read("grid-1.svg").contains("first"));
}

#[test]
fn a_network_comes_from_standard_input() {
    let scratch = Scratch::new();
    scratch.write("links", complete(4));
    let run = scratch.run_with_input(&["graph", "-", "--as", "edges", "--json"], "links");
    assert_eq!(list(&run.cases()[0]["links"]).len(), 6);
}

#[test]
fn a_phrase_comes_unquoted_or_from_standard_input() {
    let scratch = Scratch::new();
    scratch.write("words", "To be\n");
    let piped = scratch.run_with_input(&["piper", "-", "--as", "piper", "--json"], "words");
    assert_eq!(piped.cases()[0]["text"], "To be");
    assert_eq!(scratch.succeed(&["piper", "To", "be", "--json"]).cases()[0]["text"], "To be");
    assert!(scratch.succeed(&["piper", "words"]).stderr.contains("use --file"));
}

#[test]
fn the_demo_works_in_an_empty_folder() {
    let scratch = Scratch::new();
    let run = scratch.succeed(&["report", "--demo", "--effort", "fast", "--json"]);
    assert!(run.cases().iter().any(|case| case["text"] == WOODCHUCK));
    assert!(run.cases().iter().all(|case| case["source"].as_str().unwrap().starts_with("demo")));
    assert_eq!(run.stderr, "");
}
