//! What is done to fit a page before type is shrunk.

use super::{Drawn, draw_file};

fn on_page(source: &str, size: &str) -> Drawn {
    draw_file("a.mmd", source, &["--size", size]).checked()
}

/// In font sizes.
fn width(drawn: &Drawn) -> f64 {
    drawn.size()[0] / drawn.0["label_size"].as_f64().unwrap()
}

#[test]
fn a_long_chain_is_folded_into_rows() {
    let steps = Vec::from_iter((0..30).map(|step| format!("step{step}")));
    let source = format!("flowchart LR\n {}\n step3 --> step20\n", steps.join(" --> "));
    for size in ["A4", "120mm"] {
        let drawn = on_page(&source, size);
        assert!(width(&drawn) < 70.0 && drawn.y("step0") < drawn.y("step29"), "{size}");
        assert_eq!(drawn.crossings(), 0);
    }
    assert!(width(&draw_file("a.mmd", &source, &[])) > 150.0);
}

#[test]
fn a_wide_fan_is_staggered() {
    let links: String =
        (0..36).map(|leaf| format!(" hub --> leaf{leaf}[Some leaf {leaf}]\n")).collect();
    let drawn = on_page(&format!("flowchart TD\n{links}"), "A4-landscape");
    assert!(width(&drawn) < 110.0 && drawn.y("leaf0") < drawn.y("leaf1"));
    assert_eq!(drawn.crossings(), 0);
}
