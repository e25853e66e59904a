//! The code blocks of a Markdown document, and the emphasis in a Markdown text.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::format::Format;
use super::other_languages::{language_named, refusal};
use uncross_base::error::Result;
use uncross_base::limits;

const FENCES: [&str; 2] = ["```", "~~~"];

/// What is to be read of a text.
#[derive(Default)]
pub(super) struct Unfenced<'a> {
    /// Its lines have the numbers that they have in the document.
    pub text: Cow<'a, str>,
    /// Where each code block lies in `text`. Empty if that is not Markdown.
    pub blocks: Vec<Range<usize>>,
    /// What the fences say.
    pub format: Option<Format>,
    pub warning: Option<String>,
}

struct CodeBlock {
    language: String,
    /// Of its opening fence.
    line: usize,
    code: String,
}

/// The Mermaid blocks of a document, or else its DOT blocks, or else the blocks of a text that
/// opens with one. Any other text stays as it is.
pub(super) fn inside_fences(text: &str) -> Result<Unfenced<'_>> {
    let opens_with_fence = is_fence(text);
    let opens_diagram = |line: &str| {
        let info = FENCES.iter().find_map(|fence| line.split_once(fence));
        info.is_some_and(|(_, it)| is_diagram(&language(it.trim_start_matches(['`', '~', ' ']))))
    };
    let has_fence = FENCES.iter().any(|fence| text.contains(fence));
    let has_diagram = has_fence && text.lines().any(opens_diagram);
    let whole = Unfenced { text: text.into(), ..Unfenced::default() };
    if !opens_with_fence && (!has_diagram || is_data(text)) {
        return Ok(whole);
    }
    limits::MARKDOWN_BYTES.check(text.len())?;
    let blocks = code_blocks(text);
    let has =
        |format: &Format| blocks.iter().any(|block| format_named(&block.language) == Some(*format));
    let format = [Format::Mermaid, Format::Dot].into_iter().find(has);
    let (wanted, others): (Vec<_>, Vec<_>) = blocks.into_iter().partition(|block| match format {
        Some(_) => format_named(&block.language) == format,
        None => opens_with_fence && !is_diagram(&block.language),
    });
    let mut others = others.iter().filter(|block| is_diagram(&block.language));
    let other = others.next();
    if wanted.is_empty() {
        let refused = other
            .and_then(|block| Some(refusal(language_named(&block.language)?).on_line(block.line)));
        return refused.map_or(Ok(whole), Err);
    }
    let warning = other.map(|CodeBlock { language, line, .. }| match others.count() {
        0 => format!("line {line}: left out a {language} block"),
        more => format!("line {line}: left out a {language} block (and {more} more like it)"),
    });
    Ok(Unfenced { format, warning, ..in_place(&wanted) })
}

/// Whether it is a graph file, in which a fence can only be part of a label.
fn is_data(text: &str) -> bool {
    match Format::of_content(text) {
        Some(Format::Graphml | Format::Gexf | Format::Json | Format::Gml) => true,
        Some(Format::Dot) => text.starts_with("//"),
        _ => false,
    }
}

fn in_place(blocks: &[CodeBlock]) -> Unfenced<'static> {
    let (mut text, mut ranges, mut lines) = (String::new(), Vec::new(), 0);
    for block in blocks {
        text.extend((lines..block.line).map(|_| '\n'));
        ranges.push(text.len()..text.len() + block.code.len());
        text.push_str(&block.code);
        lines = lines.max(block.line) + block.code.matches('\n').count();
    }
    Unfenced { text: text.into(), blocks: ranges, ..Unfenced::default() }
}

fn code_blocks(text: &str) -> Vec<CodeBlock> {
    // MkDocs and pasted text indent fences further than CommonMark allows.
    let lines = text.split_inclusive('\n');
    let text: String =
        lines.map(|line| if is_fence(line) { line.trim_start() } else { line }).collect();
    let (mut blocks, mut open) = (Vec::new(), None);
    let (mut line, mut counted) = (1, 0);
    for (event, range) in Parser::new(&text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                line += text[counted..range.start].matches('\n').count();
                counted = range.start;
                open = Some(CodeBlock { language: language(&info), line, code: String::new() });
            }
            (Event::Text(code), Some(block)) => block.code.push_str(&code),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

fn is_fence(line: &str) -> bool {
    FENCES.iter().any(|fence| line.trim_start().starts_with(fence))
}

/// Quarto and R Markdown put it in braces.
fn language(info: &str) -> String {
    let name = info.trim_start_matches(['{', '.']).chars().take_while(char::is_ascii_alphanumeric);
    name.map(|letter| letter.to_ascii_lowercase()).collect()
}

fn format_named(language: &str) -> Option<Format> {
    match language {
        "mermaid" => Some(Format::Mermaid),
        "dot" | "graphviz" | "gv" => Some(Format::Dot),
        _ => None,
    }
}

fn is_diagram(language: &str) -> bool {
    format_named(language).is_some() || language_named(language).is_some()
}

/// With `<b>` and `<i>` for its marks of emphasis. Other marks, such as a list's, stay text.
pub(super) fn emphasis_as_html(text: &str) -> String {
    let (mut html, mut copied) = (String::new(), 0);
    let is_escaped = |at: usize| text[..at].ends_with('\\') && !text[at..].starts_with('\\');
    for (event, Range { start, end }) in Parser::new(text).into_offset_iter() {
        let (mark, tag) = match event {
            Event::Start(Tag::Emphasis) => (start..start + 1, "<i>"),
            Event::Start(Tag::Strong) => (start..start + 2, "<b>"),
            Event::End(TagEnd::Emphasis) => (end - 1..end, "</i>"),
            Event::End(TagEnd::Strong) => (end - 2..end, "</b>"),
            // The backslash of an escape lies just before the text that it starts.
            Event::Text(_) if start > copied && is_escaped(start) => (start - 1..start, ""),
            _ => continue,
        };
        html.extend([text.get(copied..mark.start).unwrap_or_default(), tag]);
        copied = mark.end;
    }
    html + text.get(copied..).unwrap_or_default()
}
