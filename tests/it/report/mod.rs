//! The report, in a browser and on disk.

mod every_page;
mod folder;
mod graph_page;
mod index_page;
mod names;
mod piper_page;

use std::fs;

use crate::browser::Browser;
use crate::support::Scratch;

/// An edge list that links every pair of these names.
fn all_pairs(names: &[&str]) -> String {
    let pairs = (0..names.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let lines: String =
        pairs.map(|(one, other)| format!("{}\t{}\n", names[one], names[other])).collect();
    format!("from\tto\n{lines}")
}

/// Five cases in `in/`, of which the last fails: `k6`, `path`, `noon`, `woodchuck` and `broken`.
fn write_cases(scratch: &Scratch) -> [&'static str; 4] {
    let k6 = all_pairs(&["Ada", "Adam", "Bo", "Cy", "Di", "Zoë"]);
    scratch.write("in/k6.tsv", k6 + "Bo\tTail\n");
    scratch.write("in/path.csv", "from,to\na,b\nb,c\n");
    scratch.write(
        "in/phrases.txt",
        "noon\tNoon, no!\nwoodchuck\tHow much wood would a woodchuck chuck?\n",
    );
    scratch.write("in/broken.graphml", "<graphml><graph>");
    ["in/k6.tsv", "in/path.csv", "in/phrases.txt", "in/broken.graphml"]
}

/// Reports on the five cases, and opens a page.
fn open_sample(page: &str) -> Option<(Scratch, Browser)> {
    let scratch = Scratch::new();
    let inputs = write_cases(&scratch);
    let run = scratch.run(&[&["report", "--effort", "fast", "-o", "out"], &inputs[..]].concat());
    assert_eq!(run.status, Some(1), "{}", run.stderr);
    let browser = open_moved(&scratch, page)?;
    Some((scratch, browser))
}

/// Every browser test works on a report that has been moved, under an awkward name.
fn open_moved(scratch: &Scratch, page: &str) -> Option<Browser> {
    let moved = scratch.path("moved #2 100%");
    fs::rename(scratch.path("out"), &moved).unwrap();
    let mut browser = Browser::start(&moved)?;
    browser.open(page);
    Some(browser)
}
