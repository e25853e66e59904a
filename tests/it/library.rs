//! The Rust API, and that it agrees with the command.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::json;
use uncross::{
    Batch, Flow, Layout, Network, Options, Phrase, PictureOptions, Progress, Reader, ReportBuilder,
    Solver, Warning, WarningKind,
};

use crate::support::Scratch;

fn kinds(warnings: &[Warning]) -> Vec<WarningKind> {
    warnings.iter().map(Warning::kind).collect()
}

#[test]
fn the_defaults_give_the_picture_that_the_command_gives() {
    let scratch = Scratch::new();
    scratch.write("Network.mmd", "flowchart LR\n a & b & c --> x & y & z");
    scratch.write("Network.csv", "a,b\nb,c\nc,a\nc,d\n");
    for (file, layout) in [("Network.mmd", Layout::Layered), ("Network.csv", Layout::Curved)] {
        scratch.succeed(&["graph", file, "--size", "9x4in", "-o", "a.svg"]);
        let pictures = PictureOptions::new().size("9x4in").unwrap();
        let network = Network::read(scratch.path(file)).unwrap().0;
        let drawing = Solver::new().for_pictures(pictures.clone()).draw(&network).unwrap();
        assert_eq!(drawing.layout(), Some(layout));
        assert!(drawing.picture().options(pictures).svg().unwrap() == scratch.read("a.svg"));
    }
}

#[test]
fn every_entry_refuses_an_option_out_of_range() {
    let (network, phrase) = (Network::default(), Phrase::new("Noon").unwrap());
    let walk = Solver::new().fold(&phrase).unwrap();
    let options: Options = serde_json::from_value(json!({ "dpi": 0, "seed": 1 })).unwrap();
    for (error, name) in [
        (Solver::new().balance(f64::NAN).draw(&network).err(), "balance"),
        (Solver::new().time_limit(Duration::MAX).fold(&phrase).err(), "time_limit"),
        (Batch::phrase("Noon").write_files(&[], &Solver::new().rotate(f64::NAN)).err(), "rotate"),
        (walk.picture().width(0).png().err(), "width"),
        (Solver::with(options).err(), "dpi"),
    ] {
        assert!(error.unwrap().to_string().starts_with(name), "{name}");
    }
    assert!(serde_json::from_value::<Options>(json!({ "colour": "red" })).is_err());
}

#[test]
fn each_stage_gives_its_warnings_its_kind() {
    let (scratch, table) = (Scratch::new(), "source,target\na,漢\na,漢\n");
    let (network, warnings) = Reader::new().parse("links.csv", table.as_bytes()).unwrap();
    assert_eq!(kinds(&warnings), [WarningKind::Input]);
    let solver = Solver::new().layout(Layout::Curved).flow(Flow::Up);
    let drawing = solver.draw(&network).unwrap();
    assert_eq!(kinds(drawing.warnings()), [WarningKind::Layout]);
    assert_eq!(kinds(&drawing.picture().encode("svg").unwrap().1), [WarningKind::Picture]);

    scratch.write("links.csv", table);
    let mut report = ReportBuilder::new();
    report.inputs(&[scratch.path("links.csv"), scratch.path("lost.csv")], &Reader::new());
    let warnings = report.write(scratch.path("site"), &solver, &PictureOptions::new()).unwrap();
    let stages = [WarningKind::Input, WarningKind::Layout, WarningKind::Picture];
    assert_eq!(kinds(&warnings), [&stages[..], &[WarningKind::Failure]].concat());
}

#[test]
fn a_stopped_batch_leaves_the_earlier_report() {
    struct StopsAtSearch(Arc<AtomicBool>);
    impl Progress for StopsAtSearch {
        fn searching(&self, _id: &str) -> Option<uncross::Listener> {
            self.0.store(true, Ordering::Relaxed);
            None
        }
    }
    let (scratch, flag) = (Scratch::new(), Arc::new(AtomicBool::new(false)));
    let (folder, solver) = (scratch.path("site"), Solver::new().stop_on(flag.clone()));
    Batch::phrase("Noon").write_report(&folder, None, &solver).unwrap();
    let earlier = scratch.read("site/results.json");
    let batch = Batch::phrase("Level").progress(StopsAtSearch(flag));
    let error = batch.write_report(&folder, None, &solver).unwrap_err();
    assert!(error.to_string().contains("stopped"), "{error}");
    assert_eq!(scratch.read("site/results.json"), earlier);
}

#[test]
fn a_solver_works_on_the_threads_that_its_options_ask_for() {
    let mut options = Options::default();
    options.search.threads = Some(rayon::current_num_threads() + 1);
    let results = Batch::phrase("Noon").write_files(&[], &Solver::with(options).unwrap()).unwrap();
    let document: serde_json::Value = serde_json::from_str(&results.to_json()).unwrap();
    assert_eq!(document["run"]["threads"], rayon::current_num_threads() + 1);
}
