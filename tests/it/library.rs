//! The Rust API, and that it agrees with the command.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::{Value, json};
use uncross::{
    Batch, Flow, Layout, Network, Options, Owner, Phrase, PictureOptions, Progress, Reader,
    ReportBuilder, Solver, Warning, WarningKind,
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
    let document: Value = serde_json::from_str(&results.to_json()).unwrap();
    assert_eq!(document["run"]["threads"], rayon::current_num_threads() + 1);
}

#[test]
fn a_drawing_gives_the_geometry_of_its_results_document() {
    let text = "flowchart TD\n subgraph Cloud\n api --> db\n end\n user -->|asks| Cloud\n \
                db -->|syncs| db\n api --> db";
    let network = Reader::new().parse("a.mmd", text.as_bytes()).unwrap().0;
    for layout in [Layout::Layered, Layout::Curved, Layout::Straight] {
        let drawing = Solver::new().layout(layout).draw(&network).unwrap();
        let document = drawing.picture().encode("json").unwrap().0;
        let case = &serde_json::from_slice::<Value>(&document).unwrap()["cases"][0];
        let fields = |lists: &[&str], names: &[&str]| -> Value {
            let records = lists.iter().flat_map(|&list| case[list].as_array().unwrap());
            records.map(|it| Value::from_iter(names.iter().map(|&name| it[name].clone()))).collect()
        };
        let routes = drawing.routes().map(|([from, to], points)| json!([from, to, points]));
        assert_eq!(
            Value::from_iter(routes),
            fields(&["links", "loops"], &["from", "to", "points"])
        );
        assert_eq!((drawing.links().count(), drawing.routes().count()), (3, 4));
        let boxes = drawing.boxes().iter().map(|area| json!([area]));
        assert_eq!(Value::from_iter(boxes), fields(&["nodes"], &["box"]));
        let labels = drawing.labels().map(|(_, text, area)| json!([text, area]));
        assert_eq!(Value::from_iter(labels), fields(&["link_labels"], &["text", "box"]));
        let frames = drawing.frames().map(|(id, boxes)| json!([id, boxes.frame, boxes.mark]));
        assert_eq!(Value::from_iter(frames), fields(&["clusters"], &["id", "box", "mark"]));
        let Some((Owner::Edge(link, _), "asks", _)) = drawing.labels().next() else { panic!() };
        assert_eq!(drawing.routes().nth(link).unwrap().0, ["user", "Cloud"]);
    }
}

#[test]
fn a_drawing_is_stretched_to_a_later_page_as_a_stored_one_is() {
    let scratch = Scratch::new();
    let network = Reader::new().parse("a.csv", b"a,b\nb,c\nc,a\nc,d\nd,a\n").unwrap().0;
    let picture = Solver::new().draw(&network).unwrap().picture();
    picture.save(scratch.path("a.json")).unwrap();
    scratch.succeed(&["graph", "a.json", "--size", "7x2in", "-o", "a.svg"]);
    let on_page = picture.options(PictureOptions::new().size("7x2in").unwrap());
    assert!(on_page.svg().unwrap() == scratch.read("a.svg"));
}
