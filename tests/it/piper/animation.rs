//! A walk as a GIF, and as an SVG that plays.

use resvg::usvg;
use tiny_skia::{Pixmap, Transform};
use uncross::{Phrase, PictureOptions, Solver};

use crate::support::Scratch;

const LETTERS: usize = 57;

fn woodchuck(options: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("walk.json", include_str!("../pictures/walk.json"));
    assert_eq!(scratch.succeed(&[&["graph", "walk.json"], options].concat()).stderr, "");
    scratch
}

/// What the screen shows after each frame, as RGBA.
fn play(file: &[u8]) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; 4 * width * usize::from(decoder.height())];
    let mut shown = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.delay >= 10, "browsers slow down quicker frames");
        let [left, top, columns] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let place = (top + index / columns) * width + left + index % columns;
            screen[4 * place..][..4].copy_from_slice(pixel);
        }
        shown.push(screen.clone());
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    shown
}

fn rendered(svg: &str) -> Vec<u8> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default()).unwrap();
    let size = tree.size();
    let mut pixmap = Pixmap::new(size.width() as u32, size.height() as u32).unwrap();
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    pixmap.take()
}

fn mean_difference(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / one.len() as f64
}

#[test]
fn a_gif_opens_with_the_whole_walk_and_then_spells_it() {
    let scratch = woodchuck(&["--width=600", "--outline-text", "-o", "a.gif", "-o", "a.svg"]);
    let file = std::fs::read(scratch.path("a.gif")).unwrap();
    assert!(file.len() < 1_000_000, "{} bytes", file.len());
    let (frames, still) = (play(&file), rendered(&scratch.read("a.svg")));
    assert_eq!(frames.len(), 1 + LETTERS + 1);
    assert_eq!(frames[0][..4], [255; 4], "the paper is tinted");
    assert!(frames[0] == frames[LETTERS + 1]);
    assert!(frames.array_windows().all(|[one, next]| one != next));
    let gaps = [0, 50, 25, 1].map(|frame| mean_difference(&frames[frame], &still));
    assert!(gaps[0] < 0.5 && gaps.is_sorted(), "{gaps:?}");
}

#[test]
fn an_animated_svg_is_the_whole_walk_where_nothing_plays() {
    let still = woodchuck(&["--outline-text", "-o", "a.svg"]).read("a.svg");
    let animated = woodchuck(&["--outline-text", "--animate", "-o", "a.svg"]).read("a.svg");
    assert!(!still.contains("<animate") && !animated.contains("<script"));
    assert!(animated.matches("<animate ").count() > LETTERS);
    assert!(mean_difference(&rendered(&still), &rendered(&animated)) < 0.02);
}

#[test]
fn a_long_phrase_moves_on_by_several_letters() {
    let walk = Solver::new().fold(&Phrase::new(&"no ".repeat(201)).unwrap()).unwrap();
    assert_eq!(
        play(&walk.picture().clean().width(40).encode("gif").unwrap().0).len(),
        1 + 402 / 3 + 1
    );
}

#[test]
fn the_library_animates_and_says_what_it_cannot() {
    let picture = |text: &str| Solver::new().fold(&Phrase::new(text).unwrap()).unwrap().picture();
    assert_eq!(play(&picture("I").width(100).encode("gif").unwrap().0).len(), 3);
    assert!(
        picture("Noon")
            .options(PictureOptions::new().animate())
            .svg()
            .unwrap()
            .contains("<animate ")
    );
    assert_eq!(
        picture("Noon").options(PictureOptions::new().animate()).png().unwrap(),
        picture("Noon").png().unwrap()
    );
    for (refused, cause) in [
        (picture("Noon").options(PictureOptions::new().puzzle()), "hides its walk"),
        (picture("Noon").width(50_000), "pixels wide"),
        (picture(&"no".repeat(2_501)), "5,000 letters"),
    ] {
        assert!(refused.encode("gif").unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn an_animation_that_cannot_be_made_is_never_dropped_in_silence() {
    let scratch = Scratch::new();
    scratch.write("pair.csv", "a,b\nb,c\n");
    for (args, status, message) in [
        (&["piper", "no", "--animate", "-o", "a.png"][..], 0, "--animate has no effect"),
        (&["graph", "pair.csv", "--animate", "-o", "a.svg"], 0, "--animate has no effect"),
        (&["graph", "pair.csv", "-o", "a.gif"], 1, "not a network"),
        (&["piper", "no", "--transparent", "-o", "a.gif"], 1, "cannot be transparent"),
    ] {
        let run = scratch.run(args);
        assert!(run.status == Some(status) && run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn an_animation_that_cannot_be_made_is_refused_before_the_search() {
    let scratch = Scratch::new();
    let long = "no".repeat(2_501);
    for (args, cause) in [
        (["Noon at last", "--width=50000", "-o", "a.gif"], "pixels wide"),
        (["Noon at last", "--puzzle", "-o", "a.gif"], "hides its walk"),
        ([&long, "--clean", "-o", "a.gif"], "5,000 letters"),
        ([&long, "--animate", "-o", "a.svg"], "5,000 letters"),
    ] {
        let run = scratch.run(&[&["piper", "--json"], &args[..]].concat());
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{}", run.stderr);
        assert!(run.cases()[0]["area"].is_null(), "{cause}");
    }
}
