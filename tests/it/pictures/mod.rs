//! The look of the pictures. They are drawn from fixed geometry, so no solver can disturb them.

mod notation;
mod renderers;

use std::path::Path;
use std::process::Command;

use tiny_skia::Pixmap;

use crate::support::{Run, Scratch, has_program};

/// The switch that replaces the reference pictures with what is drawn today.
const UPDATE: &str = "UNCROSS_UPDATE_PICTURES";

/// A folder with `network.json`, the same without room for names in `foreign.json`, `walk.json`
/// and `diagram.json`.
fn samples() -> Scratch {
    let (scratch, network) = (Scratch::new(), include_str!("network.json"));
    scratch.write("network.json", network);
    scratch.write("foreign.json", network.replace("\"label_size\": 100,", ""));
    scratch.write("walk.json", include_str!("walk.json"));
    scratch.write("diagram.json", include_str!("diagram.json"));
    scratch
}

/// Draws a sample, and gives what the command printed on standard error.
fn draw(scratch: &Scratch, sample: &str, options: &[&str]) -> String {
    scratch.succeed(&[&["graph", &format!("{sample}.json")], options].concat()).stderr
}

fn load(path: impl AsRef<Path>) -> Pixmap {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut pixmap = Pixmap::new(reader.info().width, reader.info().height).unwrap();
    reader.next_frame(pixmap.data_mut()).unwrap();
    pixmap
}

/// The most by which any square of pixels differs in its mean colour, from 0 to 255. Squares
/// forgive smoothing, but not a missing dot or a shifted word.
fn worst_difference(one: &Pixmap, other: &Pixmap, square: u32) -> u32 {
    let sum = |picture: &Pixmap, column: u32, row: u32, channel: usize| -> u32 {
        let offsets = (0..square).flat_map(|down| (0..square).map(move |right| (right, down)));
        let index =
            |(right, down)| (row * square + down) * picture.width() + column * square + right;
        offsets.map(|at| u32::from(picture.data()[index(at) as usize * 4 + channel])).sum()
    };
    let mut worst = 0;
    for row in 0..one.height().min(other.height()) / square {
        for (column, channel) in (0..one.width() / square * 3).map(|at| (at / 3, at as usize % 3)) {
            worst = worst
                .max(sum(one, column, row, channel).abs_diff(sum(other, column, row, channel)));
        }
    }
    worst / (square * square)
}

#[test]
fn pictures_match_their_references() {
    let scratch = samples();
    for (name, sample, options) in [
        ("network-light", "network", &[][..]),
        ("network-clean", "network", &["--clean", "--title", "Without hotspots"]),
        ("foreign-dark", "foreign", &["--theme", "dark"]),
        ("foreign-print", "foreign", &["--theme", "print", "--color-by", "nothing"]),
        (
            "network-figure",
            "network",
            &["--size", "2.5in", "--size-by", "degree", "--palette", "grey"],
        ),
        ("diagram-light", "diagram", &["--clean"]),
        ("diagram-dark", "diagram", &["--clean", "--theme", "dark"]),
        ("walk-light", "walk", &[]),
        ("walk-dark", "walk", &["--theme", "dark"]),
    ] {
        draw(&scratch, sample, &[&["-o", "new.png", "--width", "400"], options].concat());
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/pictures/reference");
        let reference = folder.join(name).with_extension("png");
        if std::env::var_os(UPDATE).is_some() {
            std::fs::copy(scratch.path("new.png"), &reference).unwrap();
        }
        let (new, old) = (load(scratch.path("new.png")), load(reference));
        assert!(
            new.height() == old.height() && worst_difference(&new, &old, 2) <= 4,
            "{name} looks different; run the tests with {UPDATE}=1 and look at the new picture"
        );
    }
}

#[test]
fn a_pdf_can_be_searched() {
    if !has_program("pdftotext") {
        return;
    }
    let scratch = samples();
    let text_of = |sample, options: &[&str]| {
        draw(&scratch, sample, &[&["-o", "x.pdf"], options].concat());
        Run::of(Command::new("pdftotext").arg("-raw").arg(scratch.path("x.pdf")).arg("-")).stdout
    };
    for sample in ["network", "foreign"] {
        let text = text_of(sample, &[]);
        for name in ["Ελένη", "Яна", "R&D <lab>", "Zoë", "office", "21 links"] {
            assert_eq!(text.matches(name).count(), 1, "{name} in {text}");
        }
    }
    assert!(text_of("walk", &[]).contains("How much wood would a woodchuck"));
    assert_eq!(text_of("network", &["--outline-text"]).trim(), "");
}

#[test]
fn a_further_font_is_embedded_and_a_missing_character_is_named() {
    let scratch = samples();
    scratch.write("serif.ttf", dejavu::serif::regular());
    let options = ["--title", "Matrix 𝐴", "-o", "x.svg", "-o", "x.pdf"];
    let private = ["--title", "\u{f7ff}", "-o", "x.svg"];
    assert!(draw(&scratch, "network", &private).contains("(U+F7FF)"));
    let warnings = draw(&scratch, "network", &[&options[..], &["--font", "serif.ttf"]].concat());
    assert!(!warnings.contains("no font"), "{warnings}");
    assert!(scratch.read("x.svg").contains("@font-face{font-family:'DejaVu Serif'"));
}

#[test]
fn poppler_finds_the_size_and_the_least_type_that_were_asked_for() {
    if !has_program("pdftohtml") {
        return;
    }
    let scratch = samples();
    draw(
        &scratch,
        "network",
        &["--size", "3x2in", "--min-font", "8", "--highlight", "office", "-o", "x.pdf"],
    );
    let options = ["-xml", "-stdout", "-i", "-zoom", "3"];
    let page = Run::of(Command::new("pdftohtml").args(options).arg(scratch.path("x.pdf"))).stdout;
    assert!(page.contains("height=\"432\" width=\"648\"") && page.contains("office"), "{page}");
    let sizes = page
        .split(" size=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap().parse::<u32>().unwrap());
    assert_eq!(sizes.min(), Some(3 * 8));
}
