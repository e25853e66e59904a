//! The network contest's files.

use super::judge::{Point, crossings};
use super::{complete, list, write_contest};
use crate::support::Scratch;

const NAMES: [&str; 6] = ["n4", "n0", "Smith, Jo", "n3", "n2", "n1"];

fn point(line: &str) -> Point {
    let mut fields = line.split(',').map(|field| field.parse().unwrap());
    [fields.next().unwrap(), fields.next().unwrap()]
}

fn routes(segments: &str) -> Vec<Vec<Point>> {
    let mut lines = segments.lines();
    std::iter::from_fn(|| {
        let count = lines.next()?.parse().unwrap();
        Some(lines.by_ref().take(count).map(point).collect())
    })
    .collect()
}

/// K5, then a repeat the other way round, a name with a comma, and a name with itself.
fn write_awkward_contest(scratch: &Scratch) -> Vec<String> {
    let hookups = complete(5) + "n1,n0\nn2,Smith, Jo\nn3,n3";
    write_contest(scratch, &[(&NAMES, &Vec::from_iter(hookups.lines()))]);
    hookups.lines().map(str::to_owned).collect()
}

#[test]
fn answers_follow_the_order_of_the_input_lines() {
    let scratch = Scratch::new();
    let hookups = write_awkward_contest(&scratch);
    for effort in ["fast", "normal"] {
        let case =
            &scratch.succeed(&["contest", "contest", "--json", "--effort", effort]).cases()[0];
        let locations = scratch.read("contest/locations01.out");
        assert!(locations.lines().map(|line| line.splitn(3, ',').nth(2).unwrap()).eq(NAMES));
        let places: Vec<Point> = locations.lines().map(point).collect();
        let place = |name| places[NAMES.iter().position(|known| *known == name).unwrap()];

        let routes = routes(&scratch.read("contest/segments01.out"));
        assert_eq!(routes.len(), hookups.len());
        for (hookup, route) in hookups.iter().zip(&routes) {
            let (from, to) = hookup.split_once(',').unwrap();
            assert_eq!([route[0], route[route.len() - 1]], [place(from), place(to)]);
        }
        assert_eq!(routes[12].len(), 1);
        assert_eq!(crossings(&places, &routes), 1);
        assert_eq!(list(&case["links"]).len(), 12);
        scratch.read("contest/logfile.txt").trim().parse::<u64>().unwrap();
        assert_eq!(
            scratch.succeed(&["check", "contest", "--json"]).cases()[0]["links"],
            case["links"]
        );
    }
}

#[test]
fn a_failed_case_keeps_its_log_line_and_loses_its_old_answer() {
    let scratch = Scratch::new();
    write_contest(&scratch, &[(&["a", "b"], &["a,nobody"]), (&["a", "b"], &["a,b"])]);
    scratch.write("out/locations01.out", "0,0,a\n1,1,b\n");
    let run = scratch.run(&["contest", "contest", "-o", "out"]);
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("hookups01.in:2"), "{}", run.stderr);
    assert_eq!(scratch.read("out/logfile.txt").lines().count(), 2);
    assert!(!scratch.path("out/locations01.out").exists());
    assert!(scratch.path("out/segments02.out").exists());
    assert!(!scratch.path("contest/segments02.out").exists());
}

#[test]
fn a_report_includes_answers_that_check_accepts() {
    let scratch = Scratch::new();
    write_awkward_contest(&scratch);
    let solved = scratch.succeed(&["report", "contest", "--json"]).cases();
    let checked = scratch.succeed(&["check", "contest", "--answers", "output/contest", "--json"]);
    assert_eq!(checked.cases()[0]["links"], solved[0]["links"]);
    assert!(!checked.stderr.contains("logfile"), "{}", checked.stderr);
}

#[test]
fn a_report_redrawn_from_results_has_the_same_answers() {
    let scratch = Scratch::new();
    write_awkward_contest(&scratch);
    scratch.succeed(&["report", "contest"]);
    scratch.succeed(&["report", "output/results.json", "-o", "again"]);
    for name in ["locations01.out", "segments01.out"] {
        let [first, again] =
            ["output", "again"].map(|it| scratch.read(&format!("{it}/contest/{name}")));
        assert_eq!(first, again);
    }
    assert_eq!(scratch.read("again/contest/logfile.txt").lines().count(), 1);
}

#[test]
fn a_name_that_is_listed_twice_is_written_as_it_is() {
    let scratch = Scratch::new();
    write_contest(&scratch, &[(&["Ada", "Bo", "Ada"], &["Ada,Bo"])]);
    scratch.succeed(&["contest", "contest"]);
    let locations = scratch.read("contest/locations01.out");
    assert!(
        locations.lines().map(|line| line.rsplit(',').next().unwrap()).eq(["Ada", "Bo", "Ada"])
    );
    scratch.succeed(&["check", "contest"]);
}
