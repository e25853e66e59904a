use serde_json::json;

use super::{open_moved, open_sample};
use crate::browser::Browser;
use crate::support::Scratch;

const PICTURE_WIDTH: &str = "$('#sheet > svg').getBoundingClientRect().width";
const SCROLLS: &str = "$('#viewport').scrollHeight > $('#viewport').clientHeight";
const IS_SETTLED: &str = "$('#sheet').style.transform.endsWith('scale(1)')";
const LIT_LINKS: &str = "document.querySelectorAll('.lit-links path').length";
/// Nodes are numbered in the order of their names.
const BO: &str = "#n2";

fn assert_near(one: [f64; 2], other: [f64; 2]) {
    assert!((one[0] - other[0]).hypot(one[1] - other[1]) < 3.0, "{one:?} is not at {other:?}");
}

/// Waits until an element is as near to the middle of the viewer as scrolling can bring it.
fn wait_until_centred(page: &mut Browser, selector: &str) {
    let ([x, y], target) = (page.place("#viewport"), format!("middle($('{selector}'))"));
    for (axis, middle, start, side) in [(0, x, "Left", "Width"), (1, y, "Top", "Height")] {
        let scroll = format!("$('#viewport').scroll{start}");
        let most = format!("$('#viewport').scroll{side} - $('#viewport').offset{side}");
        let best = format!("Math.max(0, Math.min({scroll} + {target}[{axis}] - {middle}, {most}))");
        page.wait_until(&format!("{IS_SETTLED} && Math.abs({best} - {scroll}) < 3"));
    }
}

#[test]
fn the_viewer_zooms_pans_and_follows_the_window() {
    let Some((_scratch, mut page)) = open_sample("cases/k6.html") else { return };
    let fitted = page.number(PICTURE_WIDTH);
    assert_eq!(page.value(SCROLLS), false);
    page.click("#zoom-in");
    page.press("+");
    assert!((page.number(PICTURE_WIDTH) / fitted - 2.25).abs() < 0.01);
    page.wait_until(SCROLLS);

    let [x, y] = page.place("#viewport");
    let before = page.place(BO);
    page.drag([x, y], [x + 40.0, y - 30.0]);
    let dragged = page.place(BO);
    assert_near(dragged, [before[0] + 40.0, before[1] - 30.0]);

    // The wheel zooms about the pointer.
    let (pointer, width) = ([x + 50.0, y + 20.0], page.number(PICTURE_WIDTH));
    page.mouse("mouseWheel", pointer, json!({"deltaX": 0, "deltaY": -60}));
    page.wait_until(&format!("{PICTURE_WIDTH} > {width} + 1"));
    let factor = page.number(PICTURE_WIDTH) / width;
    let expected = [0, 1].map(|axis| pointer[axis] + (dragged[axis] - pointer[axis]) * factor);
    assert_near(page.place(BO), expected);

    page.wait_until(IS_SETTLED);
    assert_near(page.place(BO), expected);

    let width = page.number(PICTURE_WIDTH);
    for (event, reach) in [("touchStart", 40.0), ("touchMove", 60.0)] {
        let fingers = json!([{"id": 0, "x": x - reach, "y": y}, {"id": 1, "x": x + reach, "y": y}]);
        page.call("Input.dispatchTouchEvent", json!({"type": event, "touchPoints": fingers}));
    }
    page.call("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []}));
    page.wait_until(&format!("{PICTURE_WIDTH} > {width} * 1.1"));

    page.click("#fit");
    assert!((page.number(PICTURE_WIDTH) - fitted).abs() < 1.0);
    page.resize(900, 520);
    page.wait_until(&format!("{PICTURE_WIDTH} < {fitted} * 0.8 && !({SCROLLS})"));
}

#[test]
fn names_and_hotspots_light_up_their_links() {
    let Some((_scratch, mut page)) = open_sample("cases/k6.html") else { return };
    let bo = page.place(BO);
    page.mouse("mouseMoved", bo, json!({}));
    page.wait_until(&format!("{LIT_LINKS} == 6"));
    assert!(page.text("#status").ends_with("has 6 links: Ada, Adam, Cy, Di, Tail, Zoë"));
    page.mouse("mouseMoved", [5.0, 5.0], json!({}));
    page.wait_until(&format!("{LIT_LINKS} == 0"));
    page.drag(bo, bo);
    page.mouse("mouseMoved", [5.0, 5.0], json!({}));
    assert_eq!(page.text("#names [aria-current] th"), "Bo");
    assert_eq!(page.number(LIT_LINKS), 6.0);

    let fitted = page.number(PICTURE_WIDTH);
    page.click("#hotspots button");
    page.wait_until(&format!("{PICTURE_WIDTH} > {fitted} * 1.1"));
    wait_until_centred(&mut page, ".zone");
    let involved: usize = page.text("#hotspots tbody td:last-child").parse().unwrap();
    assert!(involved >= 2);
    assert_eq!(page.texts("#involved li").len(), involved);
    assert_eq!(page.number(LIT_LINKS), involved as f64);
    let crossings = page.text("#hotspots .share");
    assert_eq!(page.texts(".overlay .crossing").len().to_string(), crossings);
    page.press("Escape");
    assert_eq!(page.number(LIT_LINKS), 0.0);

    for layer in ["labels", "hotspots", "atlas"] {
        let display = format!("getComputedStyle($('#sheet > svg > .{layer}')).display");
        assert_eq!(page.value(&display), "inline", "{layer}");
        page.click(&format!("[data-layer={layer}]"));
        assert_eq!(page.value(&display), "none", "{layer}");
    }
}

#[test]
fn a_search_flies_to_the_name() {
    let Some((_scratch, mut page)) = open_sample("cases/k6.html") else { return };
    for _ in 0..3 {
        page.press("+");
    }
    page.press("/");
    assert_eq!(page.value("document.activeElement.id"), "search");
    page.fill("#search", "ZOE");
    assert_eq!(page.texts("#names tbody th"), ["Zoë"]);
    wait_until_centred(&mut page, "#n6");

    page.fill("#search", "ada");
    assert_eq!(page.text("#names [aria-current] th"), "Ada");
    page.press("Enter");
    assert_eq!(page.text("#names [aria-current] th"), "Adam");
    wait_until_centred(&mut page, "#n1");
    page.fill("#search", "nobody");
    assert_eq!(page.text("#status"), "No name contains “nobody”.");
}

#[test]
fn a_hotspot_too_thick_to_mark_in_full_still_gives_its_whole_count() {
    // Two bundles of 150 links cross in a spot.
    let link = |index: i32| {
        let lane = index % 150;
        let [from, to] =
            [-9000, 9000].map(|far| if index < 150 { [far, lane] } else { [lane, far] });
        let node = |name, [x, y]: [i32; 2]| format!("{name}{index} [pos=\"{x},{y}\"]");
        format!("{}; {}; a{index} -- b{index}\n", node('a', from), node('b', to))
    };
    let scratch = Scratch::new();
    scratch.write("knot.dot", format!("graph {{\n{}}}", (0..300).map(link).collect::<String>()));
    scratch.succeed(&["check", "knot.dot", "--width", "300", "-o", "out"]);
    let Some(mut page) = open_moved(&scratch, "cases/knot.html") else { return };
    page.click("#hotspots button");
    assert!(page.text("#status").ends_with(": 22,500 crossings among 300 links"));
}
