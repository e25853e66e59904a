//! Texts, records and tables as DOT writes them.

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::list::{DotScale, color_list, has_font, name_of};
use uncross_model::{Align, Cell, Dash, Paint, Script, Span, TextStyle};

/// Graphviz's limits on the points of a border or a margin, and of a table's side.
const WIDEST_BORDER: f64 = 255.0;
const WIDEST_TABLE: i64 = 65_535;
/// Around the text of a cell, in font sizes.
const CELL_MARGIN: f64 = 0.2;

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// In quotes.
pub(super) fn escaped(text: &str, style: &TextStyle) -> String {
    format!("\"{}\"", lines(text, style, |line| with_backslashes(line, "\\\"")))
}

fn with_backslashes(text: &str, marks: &str) -> String {
    let escape = |letter| marks.contains(letter).then_some('\\').into_iter().chain([letter]);
    text.chars().flat_map(escape).collect()
}

type Escape<'a> = dyn Fn(&str) -> String + 'a;

fn lines(text: &str, style: &TextStyle, escape: impl Fn(&str) -> String) -> String {
    let escape = |line: &str| escape(line).replace('&', "&amp;");
    with_breaks(text, style, &escape, ["\\n", "\\l", "\\r"])
}

/// `breaks` end a line that is centred, flush left and flush right.
fn with_breaks(text: &str, style: &TextStyle, escape: &Escape, breaks: [&str; 3]) -> String {
    let (mut written, last) = (String::new(), text.matches('\n').count());
    for (index, line) in text.split('\n').enumerate() {
        written += &escape(line);
        written += match style.align.get(index) {
            Some(Align::Left) => breaks[1],
            Some(Align::Right) => breaks[2],
            _ if index < last => breaks[0],
            _ => "",
        };
    }
    written
}

/// `outer` is the size of the text around it.
pub(super) fn html(text: &str, style: &TextStyle, outer: Option<f64>, scale: DotScale) -> String {
    let escape = |line: &str| {
        let line = encode_text(line).replace('\\', "&#92;").replace('\t', "&#9;");
        let has_run = line.starts_with(' ') || line.ends_with(' ') || line.contains("  ");
        if has_run { line.replace(' ', "&#160;") } else { line }
    };
    let breaks = ["<br/>", "<br align=\"left\"/>", "<br align=\"right\"/>"];
    let html = match &style.spans[..] {
        [] => with_breaks(text, style, &escape, breaks),
        spans => {
            let mut tagged = String::new();
            for span in spans {
                let lines = span.text.split('\n').map(|line| with_tags(escape(line), span, scale));
                tagged += &Vec::from_iter(lines).join("\n");
            }
            with_breaks(&tagged, style, &str::to_owned, breaks)
        }
    };
    let TextStyle { color, bold, italic, monospace, .. } = *style;
    let size = (style.size != outer).then(|| style.size.unwrap_or(1.0));
    let whole = Span { color, size, bold, italic, monospace, ..Span::default() };
    if text.is_empty() { html } else { with_tags(html, &whole, scale) }
}

/// Graphviz refuses tags with nothing between them.
fn with_tags(mut html: String, span: &Span, scale: DotScale) -> String {
    let mut font = String::from_iter(color_list(span.color).map(|color| format!(" color={color}")));
    font.extend(span.size.map(|size| format!(" point-size=\"{:.3}\"", size * scale.font_size)));
    font.extend(span.monospace.then_some(" face=\"Courier\""));
    let tags = [
        (span.bold, "b", ""),
        (span.italic, "i", ""),
        (span.underline, "u", ""),
        (span.overline, "o", ""),
        (span.strike, "s", ""),
        (span.script == Some(Script::Subscript), "sub", ""),
        (span.script == Some(Script::Superscript), "sup", ""),
        (!font.is_empty(), "font", &font),
    ];
    for (applies, tag, attributes) in tags {
        if applies && !html.is_empty() {
            html = format!("<{tag}{attributes}>{html}</{tag}>");
        }
    }
    html
}

/// The fields of a record, if the cells can be one. `is_row` is how Graphviz sets them at this
/// depth.
pub(super) fn record(cell: &Cell, is_row: bool, font: &TextStyle) -> Option<String> {
    let Cell { label, rows, extra_span, paint, port, .. } = cell;
    let is_plain = label.text.is_empty() || has_font(&label.style, font);
    if !is_plain || *extra_span != [0; 2] || *paint != Paint::default() {
        return None;
    }
    let escape = |text: &str| with_backslashes(text, "\\\"{}|<> \t");
    if rows.is_empty() {
        let port = port.as_ref().map(|port| format!("<{}>", escape(port))).unwrap_or_default();
        return Some(port + &lines(&label.text, &label.style, escape));
    }
    let (is_one_row, is_one_column) = (rows.len() == 1, rows.iter().all(|row| row.len() == 1));
    if is_one_row == is_one_column || port.is_some() {
        return None;
    }
    let fields = rows.iter().flatten().map(|field| {
        let written = record(field, !is_one_row, font)?;
        Some(if field.rows.is_empty() { written } else { format!("{{{written}}}") })
    });
    let fields = fields.collect::<Option<Vec<_>>>()?.join("|");
    Some(if is_one_row == is_row { fields } else { format!("{{{fields}}}") })
}

/// An HTML table that is at least as large as `size`.
pub(super) fn table(cell: &Cell, size: [i64; 2], font: &TextStyle, scale: DotScale) -> String {
    let [width, height] = size.map(|side| side.min(WIDEST_TABLE));
    let attributes = format!("{} width=\"{width}\" height=\"{height}\"", port(cell));
    rows(cell, &attributes, font, scale)
}

fn rows(table: &Cell, attributes: &str, font: &TextStyle, scale: DotScale) -> String {
    let margin = (CELL_MARGIN * scale.font_size).min(WIDEST_BORDER).round();
    let mut text = format!("<table cellspacing=\"0\"{attributes}{}>", looks(&table.paint, scale));
    for row in &table.rows {
        text += "<tr>";
        for cell in row {
            text += &format!("<td{}", port(cell));
            if let Some(href) = cell.hypertext.as_ref().and_then(|it| it.href.as_ref()) {
                text += &format!(" href=\"{}\"", encode_double_quoted_attribute(href.as_str()));
            }
            let spans = ["colspan", "rowspan"].into_iter().zip(cell.extra_span);
            for (key, extra) in spans.filter(|&(_, extra)| extra > 0) {
                text += &format!(" {key}=\"{}\"", u32::from(extra) + 1);
            }
            text += &if cell.rows.is_empty() {
                let words = html(&cell.label.text, &cell.label.style, font.size, scale);
                format!(" cellpadding=\"{margin}\"{}>{words}</td>", looks(&cell.paint, scale))
            } else {
                format!(" cellpadding=\"0\" border=\"0\">{}</td>", rows(cell, "", font, scale))
            };
        }
        text += "</tr>";
    }
    text + "</table>"
}

fn port(cell: &Cell) -> String {
    let name = |port| encode_double_quoted_attribute(port).replace('\\', "&#92;");
    cell.port.as_ref().map(|port| format!(" port=\"{}\"", name(port))).unwrap_or_default()
}

fn looks(Paint { fill, outline, .. }: &Paint, scale: DotScale) -> String {
    let border = outline.width.unwrap_or(1.0) * scale.line_width.round().max(1.0);
    let mut text = format!(" border=\"{}\"", border.min(WIDEST_BORDER).ceil());
    text.extend(color_list(fill.iter().copied()).map(|colors| format!(" bgcolor={colors}")));
    text.extend(color_list(outline.color).map(|color| format!(" color={color}")));
    let dash = (outline.dash != Dash::Solid).then(|| name_of(outline.dash));
    text + &dash.map(|dash| format!(" style=\"{dash}\"")).unwrap_or_default()
}
