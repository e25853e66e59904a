use super::numbers::{number, path_data};
use super::*;
use crate::scene::tests::{crossed, drawing, scene};
use crate::scene::{Path, Style};
use crate::text::Fonts;
use uncross_base::geometry::xy;
use uncross_model::Solution;

fn sample(style: &Style) -> Scene {
    scene(&crossed(["</text><b>&\"", "a\0\u{ffff}b", "]]>", "plain"]), style)
}

/// The description of a PNG, and its first pixel.
fn decoded(file: &[u8]) -> (::png::Info<'static>, Vec<u8>) {
    let mut reader = ::png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let samples = reader.info().color_type.samples();
    let pixel = reader.next_row().unwrap().unwrap().data()[..samples].to_vec();
    (reader.info().clone(), pixel)
}

#[test]
fn numbers_are_short_and_steps_do_not_drift() {
    assert_eq!([0.0, -0.054, 12.5, 1e8 + 0.01].map(number), ["0", "-0.05", "12.5", "100000000.01"]);
    let path = Path::through([xy(1.0, 2.0), xy(1.004, 1.0), xy(1.008, 3.0)]);
    assert_eq!(path_data(&path), "m1 2l0-1 0.01 2");
}

#[test]
fn names_stay_text_in_a_self_contained_svg() {
    let file = svg(&sample(&Style::default()), &Fonts::default(), &Style::default()).unwrap();
    let document = roxmltree::Document::parse(&file).unwrap();
    let root = document.root_element();
    let text_of = |id| root.descendants().find(|node| node.attribute("id") == Some(id))?.text();
    assert_eq!(
        ["t0", "t1", "t2"].map(|id| text_of(id).unwrap()),
        ["</text><b>&\"", "a\u{fffd}\u{fffd}b", "]]>"]
    );
    let first: Vec<_> = root.children().filter(|node| node.is_element()).take(2).collect();
    assert!(first[0].has_tag_name("title") && first[1].has_tag_name("desc"));
    assert!(root.has_attribute("viewBox") && file.contains("class=\"background\""));
    assert_eq!(file.matches("src:url(data:font/ttf;base64,").count(), 2);
    assert!(file.len() < 40_000);
}

#[test]
fn outlined_text_needs_no_font() {
    let options = Style { outline_text: true, ..Style::default() };
    let file = svg(&sample(&Style::default()), &Fonts::default(), &options).unwrap();
    assert!(file.contains("<use ") && !file.contains("<text") && !file.contains("@font-face"));
}

/// The smallest font with CFF outlines: DejaVu Serif's tables, but one empty charstring.
fn cff_font() -> Vec<u8> {
    let header_and_name = [1, 0, 4, 1, 0, 1, 1, 1, 2, b'A'];
    let top_dict_to_charstrings = [0, 1, 1, 1, 3, 139 + 21, 17, 0, 0, 0, 0];
    let table = [&header_and_name[..], &top_dict_to_charstrings, &[0, 1, 1, 1, 2, 14]].concat();
    let mut font = dejavu::serif::regular().to_vec();
    let record = |tag: &[u8]| font.windows(4).position(|word| word == tag).unwrap();
    let (first, outlines, end) = (record(b"FFTM"), record(b"glyf"), font.len() as u32);
    font[outlines + 3] = b'g';
    let entry = [*b"CFF ", [0; 4], end.to_be_bytes(), (table.len() as u32).to_be_bytes()];
    font[first..first + 16].copy_from_slice(entry.as_flattened());
    [font, table].concat()
}

#[test]
fn only_text_in_a_font_that_cannot_be_embedded_is_outlined() {
    let fonts = Fonts::new(vec![("cff.otf".into(), cff_font())]).unwrap();
    let solution = Solution::Drawing(crossed(["x𝐴", "plain", "c", "d"]));
    let scene = crate::scene::build(&solution, "", &Style::default(), &fonts);
    let file = svg(&scene, &fonts, &Style::default()).unwrap();
    assert!(
        file.contains("<g id=\"t0\"") && file.contains("<use ") && file.contains(">plain</text>")
    );
    assert!(!file.contains("@font-face{font-family:'DejaVu Serif'"));
}

#[test]
fn a_png_has_the_width_and_density_that_were_asked_for() {
    let (scene, fonts) = (sample(&Style::default()), Fonts::default());
    let options = Style { width: Some(500), dpi: Some(300), ..Style::default() };
    let (info, pixel) = decoded(&png(&scene, &fonts, &options).unwrap());
    assert_eq!((info.width, info.pixel_dims.unwrap().xppu, pixel), (500, 11_811, vec![255; 3]));
    assert_eq!(png_warning(&scene, &options), None);
    let (info, _) =
        decoded(&png(&scene, &fonts, &Style { width: None, dpi: Some(48), ..options }).unwrap());
    assert_eq!(f64::from(info.width), (scene.size.x / 2.0).round());
}

#[test]
fn a_transparent_picture_has_no_background() {
    let (scene, fonts) =
        (sample(&Style { transparent: true, ..Style::default() }), Fonts::default());
    assert_eq!(decoded(&thumbnail(&scene, &fonts).unwrap()).1, [0; 4]);
    assert!(!svg(&scene, &fonts, &Style::default()).unwrap().contains("background"));
}

#[test]
fn a_png_is_capped_in_pixels_and_in_length() {
    let options = Style { width: Some(u32::MAX), ..Style::default() };
    let warning = png_warning(&sample(&Style::default()), &options).unwrap();
    assert!(warning.contains("100 million pixels"), "{warning}");
    let thread = drawing(&[("a", [0, 0]), ("b", [90_000, 0])], &[[0, 1]]);
    let scene = scene(&thread, &Style { clean: true, ..Style::default() });
    assert_eq!(decoded(&png(&scene, &Fonts::default(), &options).unwrap()).0.width, 32_000);
}

#[test]
fn a_pdf_is_the_same_each_time_and_embeds_fonts_unless_outlined() {
    let (scene, fonts) = (sample(&Style::default()), Fonts::default());
    let write =
        |outline_text| pdf(&scene, &fonts, &Style { outline_text, ..Style::default() }).unwrap();
    let has_text = |file: &[u8]| file.windows(10).any(|word| word == b"/ToUnicode");
    assert!(write(false) == write(false));
    assert!(has_text(&write(false)) && !has_text(&write(true)));
}

#[test]
fn every_format_carries_the_printed_size() {
    let scene = sample(&Style { size: Some("3.5x2in".parse().unwrap()), ..Style::default() });
    let (fonts, options) = (Fonts::default(), Style::default());
    let file = svg(&scene, &fonts, &options).unwrap();
    assert!(file.contains("width=\"3.5in\"") && file.contains("height=\"2in\""));
    let (info, _) = decoded(&png(&scene, &fonts, &options).unwrap());
    assert_eq!((info.width, info.height, info.pixel_dims.unwrap().xppu), (1050, 600, 11_811));
    let file = pdf(&scene, &fonts, &options).unwrap();
    assert!(String::from_utf8_lossy(&file).contains("0 0 252 144"));
}

#[test]
fn a_width_that_makes_type_illegible_warns() {
    let scene = sample(&Style::default());
    let warning = |width, dpi| type_warning(&scene, &Style { width, dpi, ..Style::default() });
    assert!(warning(Some(600), Some(300)).unwrap().contains("points"));
    assert!(warning(Some(100), None).unwrap().contains("pixels"));
    assert_eq!(
        [warning(Some(600), None), warning(Some(1500), Some(300)), warning(None, None)],
        [None, None, None]
    );
}
