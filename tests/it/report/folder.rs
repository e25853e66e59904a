//! The output folder is safe.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::write_cases;
use crate::support::{Run, Scratch};

const REPORT_ON_PATH: [&str; 4] = ["report", "in/path.csv", "-o", "out"];

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let of = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => BTreeMap::from([(path, bytes)]),
        Err(_) => files(&path),
    };
    paths.flat_map(of).collect()
}

fn with_report() -> Scratch {
    let scratch = Scratch::new();
    write_cases(&scratch);
    scratch.succeed(&REPORT_ON_PATH);
    scratch
}

#[test]
fn a_rerun_removes_its_own_stale_files_and_nothing_else() {
    let scratch = with_report();
    scratch.write("out/images/mine.svg", "mine");
    scratch.succeed(&["report", "in/k6.tsv", "-o", "out"]);
    let left = files(&scratch.path("out"));
    assert!(left.keys().all(|path| path.file_stem().unwrap() != "path"), "{:?}", left.keys());
    assert_eq!(scratch.read("out/images/mine.svg"), "mine");
    assert!(scratch.path("out/images/k6.png").is_file());
}

#[test]
fn files_of_others_are_never_overwritten() {
    // The second is someone's page in the place of ours, which the list of our files still names.
    for theirs in ["fresh/index.html", "out/index.html", "fresh/images/path.png"] {
        let scratch = with_report();
        scratch.write(theirs, "<h1>Mine</h1>");
        let folder = theirs.split('/').next().unwrap();
        let before = files(&scratch.path(folder));
        let run = scratch.run(&["report", "in/path.csv", "-o", folder]);
        assert_eq!(run.status, Some(1));
        assert!(run.stderr.contains("would be overwritten"), "{}", run.stderr);
        assert!(files(&scratch.path(folder)) == before);
    }
}

#[test]
fn a_report_inside_its_input_folder_is_not_read_as_input() {
    let scratch = Scratch::new();
    scratch.write("path.csv", "from,to\na,b\n");
    for _ in 0..2 {
        scratch.succeed(&["report", ".", "-o", "out"]);
        assert_eq!(scratch.read("out/timings.csv").lines().count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_or_killed_run_leaves_the_previous_report_whole() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let scratch = with_report();
    scratch.write("long.piper", "Sphinx of black quartz, judge my vow, and pack my box with jugs.");
    let before = files(&scratch.path("out"));
    let stage = scratch.path("out/.uncross-unfinished");
    for signal in ["-INT", "-KILL"] {
        let mut command =
            scratch.command(&["report", "long.piper", "--time-limit", "60", "-o", "out"]);
        let mut run = command.stderr(Stdio::null()).spawn().unwrap();
        while !stage.join("new/assets").exists() {
            assert_eq!(run.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", &format!("kill {signal} {}", run.id())]).status().unwrap();
        assert!(!run.wait().unwrap().success());

        assert_eq!(stage.exists(), signal == "-KILL");
        let mut after = files(&scratch.path("out"));
        after.retain(|path, _| !path.starts_with(&stage));
        assert!(after == before);
    }
    scratch.succeed(&REPORT_ON_PATH);
    assert!(!stage.exists());
}

#[cfg(unix)]
#[test]
fn a_run_that_cannot_write_says_so_and_leaves_the_previous_report_whole() {
    let scratch = with_report();
    let before = files(&scratch.path("out"));
    // A limit on the size of files stands in for a full disk.
    let limited = r#"trap '' XFSZ; ulimit -f 8; exec "$0" report in/k6.tsv -o out"#;
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(scratch.path("")).args(["-c", limited, env!("CARGO_BIN_EXE_uncross")]);
    let run = Run::of(&mut shell);
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("out/") && run.stderr.contains("cannot write"), "{}", run.stderr);
    assert!(files(&scratch.path("out")) == before);
}

#[test]
fn a_run_in_which_every_case_fails_leaves_the_previous_report_whole() {
    let scratch = with_report();
    let before = files(&scratch.path("out"));
    scratch.write("broken.dot", "graph { a -- ");
    let run = scratch.run(&["report", "broken.dot", "-o", "out"]);
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("broken.dot:1") && run.stdout.contains("Kept the earlier"));
    assert!(files(&scratch.path("out")) == before);
}

#[test]
fn a_case_that_fails_keeps_its_stored_result() {
    let scratch = with_report();
    let before = scratch.read("out/results/path.json");
    scratch.write("in/path.csv", "a,\"b");
    for _ in 0..2 {
        let run = scratch.run(&["report", "in/path.csv", "in/k6.tsv", "-o", "out"]);
        assert!(run.stderr.contains("results/path.json"), "{}", run.stderr);
        assert_eq!(scratch.read("out/results/path.json"), before);
    }
}

#[test]
fn restyling_one_stored_case_in_its_own_report_keeps_the_others() {
    let scratch = Scratch::new();
    write_cases(&scratch);
    let before = scratch.succeed(&["report", "in/k6.tsv", "in/path.csv", "-o", "out", "--json"]);
    let again = ["report", "out/results/path.json", "-o", "out", "--layout=straight", "--json"];
    let (before, after) = (before.cases(), scratch.succeed(&again).cases());
    assert_eq!(
        (&after[0]["links"], &after[1]["layout"]),
        (&before[0]["links"], &"straight".into())
    );
    assert!(scratch.path("out/results/k6.json").is_file());
}

#[test]
fn a_table_of_times_in_the_comparisons_folder_is_not_overwritten() {
    let scratch = with_report();
    let compare = ["compare", "ours=out", "-o", "versus", "--times", "versus/comparison.csv"];
    scratch.succeed(&compare[..4]);
    let edited = "id,program,seconds,note\npath,ours,2,on the laptop\n";
    scratch.write("versus/comparison.csv", edited);
    let run = scratch.run(&compare);
    assert!(run.status == Some(1) && run.stderr.contains("reads this file"), "{}", run.stderr);
    assert_eq!(scratch.read("versus/comparison.csv"), edited);
}
