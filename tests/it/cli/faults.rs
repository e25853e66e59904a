//! Bad usage, bad input and a world that does not cooperate.

use super::complete;
use crate::support::{Run, Scratch};

#[test]
fn bad_usage_exits_with_2_and_says_what_to_do() {
    let scratch = Scratch::new();
    scratch.write("a.dot", "graph { a -- b }");
    for (args, advice) in [
        ("report", "--demo"),
        ("report --demo a.dot", "cannot be used with"),
        ("graph a.dot -o a.jpg", ".svg, .png, .pdf"),
        ("graph a.dot -o ./a.dot", "is the input"),
        ("graph .", "uncross report"),
        ("graph a.dot --time-limit -1", "seconds above 0"),
        ("graph a.dot --time-limit inf", "seconds above 0"),
        ("graph a.dot --threads 0", "--threads"),
        ("graph a.dot --as spaghetti", "edges"),
        ("piper", "PHRASE"),
        ("piper Noon -o a.gexf", ".svg, .png, .pdf or .gif"),
    ] {
        let run = scratch.run(&Vec::from_iter(args.split(' ')));
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{args}");
        assert!(run.stderr.contains(advice), "{args}: {}", run.stderr);
    }
}

#[test]
fn a_bad_case_spares_the_others() {
    let scratch = Scratch::new();
    scratch.write("words.piper", "Noon\n1234\nLevel\n");
    let run = scratch.run(&["report", "words.piper", "missing.csv", "--json"]);
    assert_eq!(run.status, Some(1));
    assert!(run.cases().iter().map(|case| &case["status"]).eq(["ok", "error", "ok", "error"]));
    assert!(run.stderr.contains("words.piper:2: "), "{}", run.stderr);
    assert!(scratch.path("output/index.html").exists());
}

#[test]
fn a_mistyped_input_leaves_the_report_alone() {
    let scratch = Scratch::new();
    scratch.write("k4.csv", complete(4));
    scratch.succeed(&["report", "k4.csv"]);
    let before = scratch.read("output/results.json");
    assert_eq!(scratch.run(&["report", "k4.cvs"]).status, Some(1));
    assert_eq!(scratch.read("output/results.json"), before);
}

#[test]
fn an_image_that_cannot_be_written_fails_its_case() {
    let scratch = Scratch::new();
    scratch.write("taken", "");
    let run = scratch.run(&["piper", "Noon", "-o", "taken/a.svg", "-o", "b.svg", "--json"]);
    assert_eq!((run.status, &run.cases()[0]["status"]), (Some(1), &"error".into()));
    assert!(run.stderr.contains("taken/a.svg: cannot write"), "{}", run.stderr);
    assert!(scratch.path("b.svg").exists());
}

#[test]
fn names_cannot_command_the_terminal() {
    let scratch = Scratch::new();
    scratch.write(
        "a.json",
        r#"{"format": 1, "cases": [{"id": "\u001b[2J", "nodes": [], "crossings": 1}]}"#,
    );
    let run = scratch.run(&["check", "a.json"]);
    assert!(
        [run.stdout, run.stderr].iter().all(|text| text.contains("[2J") && !text.contains('\x1b'))
    );
}

#[test]
fn a_closed_pipe_ends_with_a_message() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let scratch = Scratch::new();
    let run = Run::of(scratch.command(&["piper", "Noon", "--json"]).stdout(writer));
    assert_eq!(run.status, Some(1));
    assert_eq!(run.stderr, "error: standard output was closed before all was written\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_ends_with_a_message() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let scratch = Scratch::new();
    let run = Run::of(scratch.command(&["piper", "Noon"]).stdout(full));
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("the disk is full"), "{}", run.stderr);
}

#[test]
fn no_output_replaces_a_file_that_was_read_unless_it_is_our_earlier_drawing() {
    let scratch = Scratch::new();
    let theirs = "graph { a [pos=\"0,0\"]; b [pos=\"90,0\"]; a -- b }";
    scratch.write("pair.csv", "a,b\n");
    scratch.write("two.g6", "A_\nBw\n");
    scratch.write("theirs-2.dot", theirs);
    for line in [
        "graph pair.csv --like theirs-2.dot -o ./theirs-2.dot",
        "graph two.g6 --like theirs-2.dot -o theirs.dot",
    ] {
        let run = scratch.run(&Vec::from_iter(line.split(' ')));
        assert!(run.status == Some(2) && run.stderr.contains("this run reads"), "{}", run.stderr);
        assert_eq!(scratch.read("theirs-2.dot"), theirs);
    }
    for ours in ["ours.dot", "ours.graphml", "ours.gexf"] {
        scratch.succeed(&["graph", "pair.csv", "-o", ours]);
        scratch.succeed(&["graph", "pair.csv", "--like", ours, "-o", ours]);
    }
}
