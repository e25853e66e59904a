//! The formats that are trees of named values: GraphML and GEXF in XML, GML, and node-link JSON.
//!
//! Each syntax is parsed into the same compact `SyntaxTree`, which knows the line of every value,
//! and is bounded in size and depth.

mod fields;
pub(super) mod gexf;
pub(super) mod gml;
pub(super) mod graphml;
mod groups;
mod json;
mod json_looks;
pub(super) mod node_link;
mod ours;
mod records;
mod xml;
mod yed;

use std::fmt::Display;
use std::ops::Range;

use super::cursor::line_at;
use super::values::number;
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_model::ValueType;

struct SyntaxTree<'a> {
    source: &'a str,
    /// The names and texts of all entries.
    pool: String,
    /// In document order, so that an entry's descendants follow it. The first is the root.
    entries: Vec<TreeEntry>,
    /// The entries that are not closed yet, from the root on.
    open: Vec<usize>,
}

/// The limit on a file's size keeps every number within `u32`.
struct TreeEntry {
    form: Form,
    name: Range<u32>,
    text: Range<u32>,
    /// In the source.
    offset: u32,
    /// The index after its last descendant.
    end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// An XML element, a JSON object or a GML list.
    Record,
    /// A JSON array.
    List,
    Value(ValueType),
    /// XML that is parsed when it is needed. Its `text` is a range of the source.
    Deferred,
}

impl<'a> SyntaxTree<'a> {
    fn new(source: &'a str) -> Self {
        let root =
            TreeEntry { form: Form::Record, name: 0..0, text: 0..0, offset: 0, end: u32::MAX };
        Self { source, pool: String::new(), entries: vec![root], open: vec![0] }
    }

    /// Adds a child to the innermost open entry.
    fn add(&mut self, form: Form, name: &str, text: &str, offset: usize) -> Result<()> {
        let (name, text) = (self.pooled(name), self.pooled(text));
        let end = self.entries.len() as u32 + 1;
        self.entries.push(TreeEntry { form, name, text, offset: offset as u32, end });
        limits::FILE_ITEMS.check(self.entries.len())
    }

    fn open(&mut self, form: Form, name: &str, offset: usize) -> Result<()> {
        limits::NESTING.check(self.open.len())?;
        self.add(form, name, "", offset)?;
        self.open.push(self.entries.len() - 1);
        Ok(())
    }

    /// Whether an entry was open.
    fn close(&mut self) -> bool {
        let innermost = if self.open.len() > 1 { self.open.pop() } else { None };
        innermost.map(|index| self.entries[index].end = self.entries.len() as u32).is_some()
    }

    fn innermost_open(&self) -> Option<Element<'_>> {
        self.open[1..].last().map(|&index| Element { tree: self, index })
    }

    /// An element's text is the first run of it, up to the next child.
    fn append_text(&mut self, piece: &str) {
        let index = self.open[self.open.len() - 1];
        let text = self.entries[index].text.clone();
        if text.is_empty() && !piece.trim().is_empty() {
            self.entries[index].text = self.pooled(piece);
        } else if !text.is_empty() && text.end as usize == self.pool.len() {
            self.entries[index].text.end = self.pooled(piece).end;
        }
    }

    /// Joins the XML in this range to what was deferred just before it.
    fn defer(&mut self, Range { start, end }: Range<usize>) -> Result<()> {
        let last = self.entries.len() - 1;
        let follows_another = self.entries[last].form == Form::Deferred
            && self.source[self.entries[last].text.end as usize..start].trim_ascii().is_empty();
        if !follows_another {
            self.add(Form::Deferred, "", "", start)?;
        }
        let entry = self.entries.last_mut().expect("there is a root");
        entry.text = entry.offset..end as u32;
        Ok(())
    }

    fn pooled(&mut self, text: &str) -> Range<u32> {
        let start = self.pool.len() as u32;
        self.pool.push_str(text);
        start..self.pool.len() as u32
    }

    fn root(&self) -> Element<'_> {
        Element { tree: self, index: 0 }
    }
}

/// An entry of a tree. XML's attributes are children like any other.
#[derive(Clone, Copy)]
struct Element<'a> {
    tree: &'a SyntaxTree<'a>,
    index: usize,
}

impl<'a> Element<'a> {
    fn entry(self) -> &'a TreeEntry {
        &self.tree.entries[self.index]
    }

    fn form(self) -> Form {
        self.entry().form
    }

    fn is_value(self) -> bool {
        matches!(self.form(), Form::Value(_))
    }

    fn name(self) -> &'a str {
        let Range { start, end } = self.entry().name;
        &self.tree.pool[start as usize..end as usize]
    }

    fn is(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    fn text(self) -> &'a str {
        let Range { start, end } = self.entry().text;
        let store = if self.form() == Form::Deferred { self.tree.source } else { &self.tree.pool };
        store[start as usize..end as usize].trim()
    }

    fn end(self) -> usize {
        self.tree.entries.len().min(self.entry().end as usize)
    }

    fn children(self) -> impl Iterator<Item = Self> + Clone {
        let at = move |index| (index < self.end()).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.end()))
    }

    fn descendants(self) -> impl Iterator<Item = Self> + Clone {
        (self.index + 1..self.end()).map(move |index| Self { index, ..self })
    }

    fn all(self, name: &'a str) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.is(name))
    }

    /// The records of this name, at any depth.
    fn records(self, name: &'a str) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |element| element.form() == Form::Record && element.is(name))
    }

    /// The children that are records, but have none of these names.
    fn other_records(self, names: &'a [&str]) -> impl Iterator<Item = Self> {
        let records = self.children().filter(|child| child.form() == Form::Record);
        records.filter(move |record| !names.iter().any(|name| record.is(name)))
    }

    fn child(self, name: &str) -> Option<Self> {
        self.any(&[name])
    }

    /// The child of the first of these names that has one. Another letter case will do only if
    /// none is spelt exactly so, because an attribute `ID` may stand beside the `id`.
    fn any(self, names: &[&str]) -> Option<Self> {
        let alike = |name: &&str| self.children().find(|child| child.is(name));
        self.exactly(names).or_else(|| names.iter().find_map(alike))
    }

    fn exactly(self, names: &[&str]) -> Option<Self> {
        names.iter().find_map(|name| self.children().find(|child| child.name() == *name))
    }

    fn get(self, name: &str) -> Option<&'a str> {
        self.child(name).map(Self::text)
    }

    fn gets<const N: usize>(self, names: [&str; N]) -> [Option<&'a str>; N] {
        names.map(|name| self.get(name))
    }

    fn number(self, name: &str) -> Option<f64> {
        number(self.get(name)?)
    }

    fn spot(self) -> Option<[f64; 2]> {
        Some([self.number("x")?, self.number("y")?])
    }

    fn need(self, name: &str) -> Result<&'a str> {
        let missing = || self.error(format!("this {} has no {name}", self.name()));
        self.child(name).filter(|child| child.is_value()).map(Self::text).ok_or_else(missing)
    }

    fn line(self) -> usize {
        line_at(self.tree.source, self.entry().offset as usize)
    }

    fn error(self, cause: impl Display) -> Error {
        Error::at_line(self.line(), cause)
    }

    fn located<T>(self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        read().map_err(|error| error.on_line(self.line()))
    }
}
