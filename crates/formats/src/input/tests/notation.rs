//! Rich text, arrowheads and hyperlinks.

use super::case;
use uncross_model::{Address, Arrow, Half, Hypertext, Script, TextStyle, hex};

/// Each span as its text, and then a letter for each thing that it has.
fn spans(style: &TextStyle) -> String {
    let spans = style.spans.iter().map(|span| {
        let marks = [
            (span.bold, 'b'),
            (span.italic, 'i'),
            (span.underline, 'u'),
            (span.strike, 's'),
            (span.monospace, 'm'),
            (span.script == Some(Script::Subscript), '_'),
            (span.script == Some(Script::Superscript), '^'),
            (span.color.is_some(), 'c'),
            (span.size.is_some(), 'z'),
            (span.href.is_some(), '@'),
            (span.rule, '-'),
        ];
        let marks: String =
            marks.into_iter().filter_map(|(has, mark)| has.then_some(mark)).collect();
        if marks.is_empty() { span.text.clone() } else { format!("[{}|{marks}]", span.text) }
    });
    spans.collect()
}

#[test]
fn any_part_of_a_label_has_its_own_font() {
    let dot = |label| ("t.gv", format!("digraph {{ a [label=<{label}>] }}"));
    let mermaid = |label| ("t.mmd", format!("graph TD\n a[\"{label}\"]"));
    let yed = "<graphml xmlns:y='y'><key id='g' for='node' yfiles.type='nodegraphics'/><graph><node id='a'>\
        <data key='g'><y:ShapeNode><y:NodeLabel>&lt;html>a &lt;i>b&lt;/i></y:NodeLabel></y:ShapeNode></data>\
        </node></graph></graphml>";
    for ((name, text), expected) in [
        (dot("<b>a <i>b</i></b><br/>c<sub>2</sub>"), "[a |b][b|bi]\nc[2|_]"),
        (dot("<u>a</u> <s>b</s><sup>c</sup>"), "[a|u] [b|s][c|^]"),
        (dot("a<font color='red' point-size='20' face='Courier'>b  c</font>"), "a[b  c|mcz]"),
        (dot("<b>all <i>of it</i></b>"), "all [of it|i]"),
        (dot("<b>all of it</b>"), ""),
        (mermaid("`**a** *b*`"), "[a|b] [b|i]"),
        (mermaid("a<hr><code>b</code> <a href='c.html'>c</a>"), "a[\n|-][b|m] [c|u@]"),
        (
            mermaid("a <span style='color: red; font-weight: 700'>b</span> <small>c</small>"),
            "a [b|bc] [c|z]",
        ),
        (("t.graphml", yed.into()), "a [b|i]"),
    ] {
        let case = case(name, &text);
        assert_eq!(
            (&*spans(&case.node("a").style().text), &*case.about.warnings),
            (expected, &[][..]),
            "{text}"
        );
    }
}

#[test]
fn bars_and_braces_part_the_fields_of_an_html_record() {
    let case =
        case("t.gv", "digraph { a [shape=record label=<{<i>Pump</i>|rate<br align='left'/>|}>] }");
    case.expect("Pump\nrate", "");
    let rows = &case.node("a").style().cells.as_ref().unwrap().rows;
    assert!(rows.len() == 3 && rows[0][0].label.style.italic);
}

#[test]
fn what_graphviz_refuses_or_cuts_in_two_is_refused() {
    for (statement, words) in [
        ("main.rs -> b", "\"main.rs\" needs quotes"),
        ("a -> v1.2", "\"v1.2\" needs quotes"),
        ("host-1 -> b", "\"host-1\" needs quotes"),
        ("a [label=two words]", "the attribute \"words\" has no ="),
        ("a -> .", "expected a name"),
    ] {
        case("t.gv", format!("digraph {{\n{statement}\n}}"))
            .expect_error(&format!("t.gv:2: {words}"));
    }
    case("t.gv", "digraph { -1.5->.5 }").expect("-1.5>.5", "");
}

#[test]
fn an_arrowhead_has_up_to_four_shapes() {
    let case =
        case("t.gv", "digraph { a -> b [arrowhead=olboxnonercrow label=x headlabel=\"\\L\\T\"] }");
    let parts =
        case.link_styles()[0].head.arrow_parts().map(|part| (part.arrow, part.hollow, part.half));
    let expected = [
        (Arrow::Box, true, Some(Half::Left)),
        (Arrow::Gap, false, None),
        (Arrow::Crow, false, Some(Half::Right)),
    ];
    assert_eq!(Vec::from_iter(parts), expected);
    assert_eq!(case.link_texts(), ["x", "xa"]);
}

#[test]
fn only_web_mail_and_relative_addresses_are_links() {
    for address in [
        "https://a.example/?q=b:c",
        "HTTP://a",
        "mailto:a@b.example",
        "../a.html#b:c",
        "/a",
        "#top",
    ] {
        assert!(Address::new(address).is_some(), "{address}");
    }
    let hidden = [" JavaScript:f()", "java\tscript:f()", "\u{1}javascript:f()", "/\t/host"];
    for address in hidden.into_iter().chain([
        "data:text/html,a",
        "file:///a",
        "C:\\a",
        "//host/a",
        "\\\\host",
        "",
    ]) {
        assert!(Address::new(address).is_none(), "{address}");
    }
    assert!(serde_json::from_str::<Hypertext>(r#"{"href": "javascript:f()"}"#).is_err());
}

#[test]
fn links_and_tooltips_come_from_dot_and_from_click() {
    let expected = Hypertext {
        href: Address::new("a.html"),
        target: Some("_top".into()),
        tooltip: Some("On a".into()),
        ..Hypertext::default()
    };
    for text in [
        "digraph { node [URL=\"\\N.html\" target=_top tooltip=\"On \\L\"] a [label=a] }",
        "graph TD\n a\n click a href \"a.html\" \"On a\" _top",
        "graph TD\n click a \"a.html\" \"On a\" _top\n a",
        "classDiagram\n class a\n link a \"a.html\" \"On a\" _top",
        "stateDiagram\n a\n click a \"a.html\" \"On a\" _top",
    ] {
        let case = case("t", text);
        case.expect("a", "");
        assert_eq!(case.node("a").style().hypertext.as_deref(), Some(&expected), "{text}");
    }
}

#[test]
fn the_background_and_the_place_of_the_label_are_kept() {
    let style = |text| case("t", text).read_network().style.clone();
    let footed = style("digraph { bgcolor=navy label=x fontcolor=red a }");
    assert_eq!((footed.background, footed.title_at_foot), (Some(hex(0x80)), true));
    assert_eq!(footed.title.unwrap().color, Some(hex(0xff0000)));
    assert!(!style("digraph { label=x labelloc=t a }").title_at_foot);
    let themed = "%%{init: {'themeVariables': {'background': 'navy', 'primaryColor': 'red'}}}%%\ngraph TD\na";
    assert_eq!(style(themed).background, Some(hex(0x80)));
    assert_eq!(case("t", themed).node("a").style().paint.fill, [hex(0xff0000)]);
}
