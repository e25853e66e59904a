use super::*;

fn block(name: &str) -> Vec<String> {
    Fonts::default()
        .balanced(&StyledText::plain(name, FontStyle::Regular), 7.0)
        .into_iter()
        .map(|line| line.text)
        .collect()
}

/// Has mathematical italics such as `𝐴`, which the built-in font lacks.
fn with_serif() -> Fonts {
    Fonts::new(vec![("serif.ttf".into(), dejavu::serif::regular().to_vec())]).unwrap()
}

fn with_none_installed() -> Fonts {
    static NONE: LazyLock<InstalledFonts> =
        LazyLock::new(|| InstalledFonts::new(fontdb::Database::new()));
    Fonts { installed: &NONE, ..Fonts::default() }
}

#[test]
fn long_names_wrap_into_even_lines() {
    assert_eq!(block("Baker Street"), ["Baker Street"]);
    assert_eq!(block("King's Cross St. Pancras"), ["King's Cross", "St. Pancras"]);
    assert_eq!(block("MlleGillenormand"), ["MlleGillenormand"]);
}

#[test]
fn a_long_word_breaks_at_its_punctuation() {
    let lines = block("provider[\"registry.example.org/acme/demo\"]");
    assert!(lines.len() > 1);
    assert!(
        lines[..lines.len() - 1].iter().all(|line| line.ends_with(['.', '/', '['])),
        "{lines:?}"
    );
}

#[test]
fn any_line_makes_a_small_block() {
    for name in ["W".repeat(9_000), "ab ".repeat(9_000), "東".repeat(99)] {
        let lines =
            Fonts::default().balanced(&StyledText::plain(&abridged(&name), FontStyle::Bold), 7.0);
        assert!((2..=8).contains(&lines.len()), "{} lines", lines.len());
        assert!(lines.iter().all(|line| line.width < 36.0));
    }
}

#[test]
fn names_that_are_cut_stay_different() {
    let padding = "x".repeat(300);
    let names = ["aa", "ab", "ba", "bb", "bb"]
        .map(|marks| format!("{padding}{}{padding}{}{padding}", &marks[..1], &marks[1..]));
    let cut = abridged_apart(&names.each_ref().map(String::as_str));
    assert_eq!(cut.iter().collect::<std::collections::HashSet<_>>().len(), 4);
    assert!(cut[3] == cut[4] && cut.iter().all(|name| name.chars().count() <= 240));
}

#[test]
fn a_missing_wide_character_takes_its_full_width() {
    assert_eq!(with_none_installed().line("東京", FontStyle::Regular).width, 2.0);
}

#[test]
fn arabic_is_joined_and_runs_from_the_right() {
    let fonts = Fonts::default();
    let word = fonts.line("سمسم", FontStyle::Regular);
    let apart =
        2.0 * ["س", "م"].map(|c| fonts.line(c, FontStyle::Regular).width).iter().sum::<f64>();
    assert_eq!(word.missing().count(), 0);
    assert!(word.width < 0.9 * apart);
    assert_eq!(word.glyphs.last().unwrap().source.start, 0);
}

#[test]
fn a_further_font_fills_gaps_even_beside_a_ligature() {
    let text = "office 𝐴";
    assert_eq!(
        with_none_installed().line(text, FontStyle::Regular).missing().collect::<String>(),
        "𝐴"
    );
    let line = with_serif().line(text, FontStyle::Regular);
    assert_eq!(line.missing().count(), 0);
    assert_eq!([line.glyphs[0].face, line.glyphs.last().unwrap().face], [0, BUILT_IN]);
}

#[test]
fn a_subset_shapes_like_its_font() {
    let (fonts, text) = (Fonts::default(), "AVTo office é\u{323} سمسم");
    let subset = fonts.faces[0].subset(&text.chars().collect()).unwrap();
    assert!(subset.len() < 20_000);
    let face =
        || Face::new(std::sync::Arc::new(subset.clone()), 0, Some(FontStyle::Regular)).unwrap();
    let places = |fonts: &Fonts| -> Vec<_> {
        fonts.line(text, FontStyle::Regular).glyphs.iter().map(|glyph| (glyph.x, glyph.y)).collect()
    };
    assert_eq!(
        places(&Fonts { faces: vec![face(), face(), face(), face()], ..Fonts::default() }),
        places(&fonts)
    );
}

#[test]
fn a_file_that_is_no_font_is_named() {
    for bytes in [&b""[..], b"plain text", &dejavu::serif::regular()[..500]] {
        let error = Fonts::new(vec![("x.ttf".into(), bytes.to_vec())]).err().unwrap();
        assert!(error.to_string().starts_with("x.ttf: not a font"), "{error}");
    }
}

#[test]
fn what_xml_cannot_hold_is_replaced() {
    assert_eq!(printable(" a\0b\u{85}c\u{2029}\td\u{ffff} "), "a\u{fffd}b c d\u{fffd}");
}

#[test]
fn final_punctuation_follows_the_direction_of_its_line() {
    for (text, is_leftmost) in [("שלום!", true), ("مرحبا Bob!", true), ("Bob שלום!", false)]
    {
        let line = Fonts::default().line(text, FontStyle::Regular);
        let glyph = if is_leftmost { line.glyphs.first() } else { line.glyphs.last() };
        assert_eq!(&text[glyph.unwrap().source.clone()], "!");
    }
}

#[test]
fn identifiers_and_korean_words_stay_whole() {
    for name in
        ["WarehouseInventoryReconciliationService", "LONGEST_ALLOWED_RETRY_INTERVAL_IN_SECONDS"]
    {
        assert_eq!(block(name), [name]);
    }
    let sentence = "도서관에서 빌린 책을 오늘까지 반납해야 합니다";
    assert!(block(sentence).len() > 1);
    assert_eq!(block(sentence).join(" "), sentence);
}

#[test]
fn a_hyphen_parts_no_words_that_fit() {
    let words =
        |widest| Fonts::default().words("a well-known either/or", FontStyle::Regular, widest);
    assert_eq!(words(20.0), ["a ", "well-known ", "either/or"]);
    assert_eq!(words(4.0)[1..3], ["well-", "known "]);
}

#[test]
fn monospace_keeps_its_columns() {
    let code = RunStyle { monospace: true, ..FontStyle::Regular.into() };
    let last_x = |text| {
        let line = Fonts::default().set(StyledText::new([(text, code.clone())]));
        (line.glyphs.last().unwrap().x * 100.0).round()
    };
    assert_eq!(["i  l    ;", "  WWW M ;", "ab\t;"].map(last_x), [last_x("12345678;"); 3]);
}

#[test]
fn wrapped_lines_keep_the_styles_of_their_words() {
    let parts = [
        ("one two ", FontStyle::Regular),
        ("three four five six", FontStyle::Bold),
        (" seven", FontStyle::Regular),
    ];
    let lines =
        Fonts::default().balanced(&StyledText::new(parts.map(|(text, it)| (text, it.into()))), 7.0);
    let runs = lines.iter().flat_map(|line| line.runs.iter().map(move |run| (line, run)));
    let bold = runs
        .filter(|(_, run)| run.style.font_style.is_bold())
        .map(|(line, run)| &line.text[run.bytes.clone()]);
    assert!(lines.len() > 1);
    assert_eq!(Vec::from_iter(bold).join(" "), "three four five six");
}

#[test]
fn installed_fonts_are_looked_for_only_when_a_character_needs_one() {
    static SERIF: LazyLock<InstalledFonts> = LazyLock::new(|| {
        let mut database = fontdb::Database::new();
        database.load_font_data(dejavu::sans_mono::regular().to_vec());
        database.load_font_data(dejavu::serif::regular().to_vec());
        InstalledFonts::new(database)
    });
    let fonts = Fonts { installed: &SERIF, ..Fonts::default() };
    fonts.line("Zoë \u{200e}Яна سمسم → ✓ \u{e000}", FontStyle::BoldItalic);
    assert!(LazyLock::get(&SERIF).is_none());
    let line = fonts.line("office 𝐴", FontStyle::Regular);
    assert_eq!(line.missing().count(), 0);
    assert_eq!(fonts.face(line.glyphs.last().unwrap().face).family, "DejaVu Serif");
}
