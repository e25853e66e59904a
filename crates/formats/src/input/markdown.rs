//! The code blocks of a Markdown document, and the emphasis in a Markdown text.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::draft::{Draft, Drafts};
use super::format::Format;
use super::markup::{HtmlToken, html_tokens, unescaped};
use super::other_languages::{language_named, refusal};
use super::{dot, mermaid};
use uncross_base::error::Result;
use uncross_base::limits;

const FENCES: [&str; 2] = ["```", "~~~"];
/// How Azure DevOps, MyST, Hugo and Jekyll fence a diagram: what stands before its language, and
/// what starts its last line.
const OTHER_FENCES: [(&str, &str); 4] =
    [(":::", ":::"), ("{{<", "{{<"), ("{{%", "{{%"), ("{%", "{%")];

/// What is to be read of a text.
#[derive(Default)]
pub(super) struct Unfenced<'a> {
    /// Its lines have the numbers that they have in the document.
    pub text: Cow<'a, str>,
    /// Where each diagram lies in `text`. Empty if that is no document with diagrams.
    pub diagrams: Vec<(Range<usize>, Format)>,
    /// That of the first diagram.
    pub format: Option<Format>,
    pub warning: Option<String>,
}

impl Unfenced<'_> {
    /// The graphs among the diagrams, which share the limits of one file.
    pub fn read_diagrams(&self, link_label: Option<&str>) -> Result<Vec<Draft>> {
        let (mut drafts, mut cost, mut mentions) = (Drafts::default(), dot::Cost::default(), 0);
        let mut others = Vec::new();
        for (Range { start, end }, format) in self.diagrams.iter().cloned() {
            let text = &self.text[..end];
            match format {
                Format::Dot => dot::read_from(text, start, link_label, &mut cost, &mut drafts)?,
                _ if mermaid::is_graph(&text[start..]) => {
                    mermaid::read_from(text, start, &mut mentions, &mut drafts)?;
                }
                _ => others.push((text, start)),
            }
        }
        if let Some(&(text, start)) = others.first().filter(|_| drafts.is_empty()) {
            mermaid::read_from(text, start, &mut mentions, &mut drafts)?;
        }
        let mut drafts = drafts.finish()?;
        for (text, start) in others {
            drafts[0].warn_once("other diagram", || mermaid::left_out(text, start));
        }
        Ok(drafts)
    }
}

struct CodeBlock {
    language: String,
    /// How many lines of the document end before its code starts.
    line: usize,
    code: String,
}

impl CodeBlock {
    /// A block that names no language is known by its opening.
    fn format(&self) -> Option<Format> {
        match &*self.language {
            "" | "text" | "txt" if mermaid::opens_diagram(&self.code) => Some(Format::Mermaid),
            "" | "text" | "txt" if dot::opens_graph(&self.code) => Some(Format::Dot),
            language => format_named(language),
        }
    }
}

/// The diagrams of a document, or else the blocks of a text that opens with one. Any other text
/// stays as it is.
pub(super) fn inside_fences(text: &str) -> Result<Unfenced<'_>> {
    let whole = Unfenced { text: text.into(), ..Unfenced::default() };
    let opens_with_fence = is_fence(text);
    if !opens_with_fence && (!may_have_diagram(text) || is_data(text)) {
        return Ok(whole);
    }
    limits::MARKDOWN_BYTES.check(text.len())?;
    let blocks = code_blocks(text);
    let format = blocks.iter().find_map(CodeBlock::format);
    let (wanted, others): (Vec<_>, Vec<_>) = blocks.into_iter().partition(|block| match format {
        Some(_) => block.format().is_some(),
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

/// A quick look, which spares a large table the Markdown parser and its limit.
fn may_have_diagram(text: &str) -> bool {
    let has_mark = ["```", "~~~", "mermaid", ":::"].iter().any(|mark| text.contains(mark));
    let opens_diagram = |(line, next): (&str, &str)| {
        let info = FENCES.iter().find_map(|fence| line.split_once(fence));
        let info = info.map(|(_, info)| language(info.trim_start_matches(['`', '~', ' '])));
        let opens_code = || mermaid::opens_diagram(next) || dot::opens_graph(next);
        info.is_some_and(|language| is_diagram(&language) || is_fence(line) && opens_code())
            || other_opening(line).is_some()
    };
    has_mark && text.lines().zip(text.lines().skip(1).chain([""])).any(opens_diagram)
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
    let (mut text, mut diagrams, mut lines) = (String::new(), Vec::new(), 0);
    for block in blocks {
        text.extend((lines..block.line).map(|_| '\n'));
        diagrams.extend(block.format().map(|it| (text.len()..text.len() + block.code.len(), it)));
        text.push_str(&block.code);
        lines = lines.max(block.line) + block.code.matches('\n').count();
    }
    Unfenced { text: text.into(), diagrams, ..Unfenced::default() }
}

fn code_blocks(text: &str) -> Vec<CodeBlock> {
    // MkDocs and pasted text indent fences further than CommonMark allows.
    let lines = text.split_inclusive('\n');
    let text: String =
        lines.map(|line| if is_fence(line) { line.trim_start() } else { line }).collect();
    let (mut blocks, mut open) = (Vec::new(), None);
    let (mut line, mut counted, mut prose) = (0, 0, 0);
    let mut lines_before = |at: usize| {
        line += text[counted..at].matches('\n').count();
        counted = at;
        line
    };
    for (event, range) in Parser::new(&text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                blocks.extend(other_blocks(&text[prose..range.start], lines_before(prose)));
                prose = range.end;
                let line = lines_before(range.start) + 1;
                open = Some(CodeBlock { language: language(&info), line, code: String::new() });
            }
            (Event::Text(code), Some(block)) => block.code.push_str(&code),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks.extend(other_blocks(&text[prose..], lines_before(prose)));
    blocks
}

/// The diagrams that CommonMark takes for prose. `line` lines of the document come before it.
fn other_blocks(mut prose: &str, mut line: usize) -> Vec<CodeBlock> {
    let mut blocks = Vec::new();
    while let Some(first) = prose.split_inclusive('\n').next() {
        let mut length = first.len();
        if let Some((language, start, closer)) = other_opening(first) {
            let rest = &prose[start..];
            let is_html = closer.starts_with('<');
            let is_end =
                |&at: &usize| is_html || rest[..at].trim_end_matches([' ', '\t']).ends_with('\n');
            let end = rest.match_indices(closer).map(|(at, _)| at).find(is_end);
            let code = &rest[..end.unwrap_or(rest.len())];
            length = start + code.len();
            let code = if is_html { unescaped(code) } else { code.into() }.into_owned();
            blocks.push(CodeBlock {
                language,
                line: line + usize::from(first[..start].ends_with('\n')),
                code,
            });
        }
        line += prose[..length].matches('\n').count();
        prose = &prose[length..];
    }
    blocks
}

/// The language of the diagram that a line opens, where in the line its code starts, and what ends
/// it.
fn other_opening(line: &str) -> Option<(String, usize, &'static str)> {
    let text = line.trim_start();
    if let Some((opener, closer)) = OTHER_FENCES.into_iter().find(|it| text.starts_with(it.0)) {
        let language = language(text[opener.len()..].trim_start_matches([':', ' ']));
        return is_diagram(&language).then_some((language, line.len(), closer));
    }
    let HtmlToken::Open(tag) = html_tokens(text.strip_prefix('<').and(Some(text))?).next()? else {
        return None;
    };
    let closer = [("div", "</div"), ("pre", "</pre")].into_iter().find(|it| it.0 == tag.name)?.1;
    let language = tag.get("class")?.split(' ').find(|&class| class == "mermaid")?;
    Some((language.into(), line.find('>')? + 1, closer))
}

fn is_fence(line: &str) -> bool {
    FENCES.iter().any(|fence| line.trim_start().starts_with(fence))
}

/// Quarto and R Markdown put it in braces.
fn language(info: &str) -> String {
    let name =
        info.trim_start_matches(['{', '.', ' ']).chars().take_while(char::is_ascii_alphanumeric);
    name.map(|letter| letter.to_ascii_lowercase()).collect()
}

fn format_named(language: &str) -> Option<Format> {
    match language {
        "mermaid" | "mermaidjs" | "mmd" => Some(Format::Mermaid),
        "dot" | "graphviz" | "gv" | "viz" => Some(Format::Dot),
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
