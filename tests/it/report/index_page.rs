use super::{all_pairs, open_moved, open_sample};
use crate::support::Scratch;

const NETWORKS: &str = "#graph tbody th";

#[test]
fn tables_sort_and_everything_filters() {
    let Some((_scratch, mut page)) = open_sample("index.html") else { return };
    assert!(page.text("#failures li").contains("broken.graphml"));
    assert_eq!(page.texts(".totals b")[..2], ["5", "3"]);

    let crossings = "#graph thead th:nth-child(4) button";
    assert_eq!(page.text(crossings), "Crossings");
    for expected in [["path", "k6", "broken"], ["k6", "path", "broken"]] {
        page.click(crossings);
        assert_eq!(page.texts(NETWORKS), expected);
    }
    page.click("#graph thead th:nth-child(3) button");
    assert_eq!(page.texts("#graph tbody td:nth-child(3)"), ["2", "16", "–"]);
    page.click("#graph thead th:first-child button");
    assert_eq!(page.texts(NETWORKS), ["broken", "k6", "path"]);

    page.fill("#filter", "OO phrases");
    assert_eq!(page.texts(".gallery b"), ["noon", "woodchuck"]);
    assert_eq!(page.texts("tbody th"), ["noon", "woodchuck"]);
    page.fill("#filter", "nothing");
    assert_eq!(page.text("#no-match"), "No case matches the filter.");
    page.fill("#filter", " ");
    page.pick("#state", "failed");
    assert_eq!(page.texts(".gallery b"), ["broken"]);
    assert_eq!(page.text("#matches"), "1 of 5");
}

#[test]
fn a_long_list_starts_short_and_still_sorts_and_filters_whole() {
    let scratch = Scratch::new();
    // Phrases without letters fail, so they cost no pictures.
    let phrases: String = (1..=250).map(|number| format!("case{number}\t{number}\n")).collect();
    scratch.write("phrases.txt", phrases);
    assert_eq!(scratch.run(&["report", "phrases.txt", "-o", "out"]).status, Some(1));
    assert!(!scratch.read("out/cases/case1.html").contains("case125"), "pages share one menu");

    let Some(mut page) = open_moved(&scratch, "index.html") else { return };
    assert_eq!([page.texts(".gallery b").len(), page.texts("tbody th").len()], [60, 200]);
    page.click("thead button");
    page.click("thead button");
    assert_eq!(page.text("tbody th"), "case250");
    page.fill("#filter", "case249");
    assert_eq!(page.texts(".gallery b"), ["case249"]);
    page.fill("#filter", "case");
    page.click("#cases .more");
    assert_eq!(page.texts(".gallery b").len(), 250);
}

#[test]
fn a_baseline_shows_what_got_better_or_worse() {
    let scratch = Scratch::new();
    let complete = |size| all_pairs(&["a", "b", "c", "d", "e", "f"][..size]);
    for (name, size) in [("falls", 6), ("rises", 4), ("stays", 5), ("gone", 3)] {
        scratch.write(&format!("old/{name}.tsv"), complete(size));
    }
    for (name, size) in [("falls", 5), ("rises", 6), ("stays", 5), ("new", 3)] {
        scratch.write(&format!("new/{name}.tsv"), complete(size));
    }
    scratch.succeed(&["report", "old", "--effort", "fast", "-o", "before"]);
    let baseline = ["--baseline", "before/results.json"];
    scratch.succeed(&[&["report", "new", "--effort", "fast", "-o", "out"], &baseline[..]].concat());

    let Some(mut page) = open_moved(&scratch, "index.html") else { return };
    assert_eq!(page.text("#comparison dd"), "1 better, 1 worse1 the same, 1 new, 1 gone");
    assert_eq!(page.texts(NETWORKS), ["falls", "new", "rises", "stays"]);
    assert_eq!(page.texts("#graph tr > :nth-child(6)"), ["Before", "3", "–", "0", "1", "4"]);
    assert_eq!(page.texts("#graph tr > :nth-child(7)"), ["Change", "-2", "", "+3", "0", "+1"]);
    page.pick("#state", "worse");
    assert_eq!(page.texts(NETWORKS), ["rises"]);
}
