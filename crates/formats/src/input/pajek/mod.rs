//! Pajek networks and project files: numbered vertices, then sections of links.

mod looks;

use std::collections::HashMap;

use super::cursor::Cursor;
use super::draft::{Draft, Drafts};
use super::values::{count_in, forward_if, number};
use super::vocabulary::{self, GivenLink, set_node_style};
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::{counted, quoted};
use uncross_model::{Direction, End, Link, LinkStyle};

pub(super) fn read(text: &str, link_label: Option<&str>) -> Result<Vec<Draft>> {
    let mut reader = PajekReader { link_label, ..PajekReader::default() };
    for (line, content) in (1..).zip(text.lines().map(str::trim)) {
        reader.line = line;
        reader.read_line(content).map_err(|error| error.on_line(line))?;
    }
    reader.end_network().map_err(|error| error.on_line(reader.line))?;
    reader.drafts.finish()
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Preamble,
    /// With the number of them that are listed.
    Vertices(usize),
    Pairs(Direction),
    Lists(Direction),
    /// With the number of cells read.
    Matrix(usize),
    /// A partition or a vector, with the number of its values that are read.
    Values(usize),
    /// Permutations and the like. As with the last, a `*Vertices` line of their own follows.
    Other,
}

#[derive(Default)]
struct PajekReader<'a> {
    link_label: Option<&'a str>,
    line: usize,
    drafts: Drafts,
    draft: Draft,
    section: Section,
    /// In a two-mode network, how many vertices are the rows of its matrix.
    first_mode: Option<usize>,
    /// Some programs name vertices in links by their labels.
    labels: HashMap<String, usize>,
    /// The name that the section gives its links, as in `*Arcs :1 "likes"`.
    relation: Option<String>,
    /// The attribute of the nodes that a partition or a vector gives.
    attribute: String,
}

impl PajekReader<'_> {
    fn read_line(&mut self, content: &str) -> Result<()> {
        if content.is_empty() || content.starts_with(['%', '#']) {
            return Ok(());
        }
        let words = words(content)?;
        if let Some(keyword) = words[0].strip_prefix('*') {
            return self.start_section(&keyword.to_ascii_lowercase(), &words[1..]);
        }
        match self.section {
            Section::Preamble => {
                Err(Error::new(format!("expected *Vertices, found {}", quoted(content))))
            }
            Section::Vertices(listed) => {
                self.section = Section::Vertices(listed + 1);
                self.read_vertex(&words)
            }
            Section::Pairs(direction) => {
                let to = words.get(1).ok_or_else(|| Error::new("a link needs two vertices"))?;
                let weight = words.get(2).and_then(|weight| number(weight));
                let options = words[2 + weight.iter().len()..].as_chunks().0;
                let ends = [self.vertex(words[0])?, self.vertex(to)?];
                self.add_link(Link::new(ends, direction, weight), options)
            }
            Section::Lists(direction) => {
                let from = self.vertex(words[0])?;
                let mut others = words[1..].iter().map(|to| to.trim_start_matches('-'));
                others.try_for_each(|to| {
                    self.add_link(Link::new([from, self.vertex(to)?], direction, None), &[])
                })
            }
            Section::Matrix(read) => {
                self.section = Section::Matrix(read + words.len());
                (read..).zip(words).try_for_each(|(cell, word)| self.read_cell(cell, word))
            }
            Section::Values(read) => {
                self.section = Section::Values(read + words.len());
                let mut values = (read..self.draft.node_count()).zip(words);
                values
                    .try_for_each(|(node, it)| self.draft.set_attribute(node, &self.attribute, it))
            }
            Section::Other => Ok(()),
        }
    }

    fn start_section(&mut self, keyword: &str, words: &[&str]) -> Result<()> {
        self.end_section()?;
        self.relation =
            words.get(1).filter(|_| words[0].starts_with(':')).map(|name| looks::text(name));
        self.section = match keyword {
            "network" => {
                self.end_network()?;
                let title = vocabulary::label(&words.join(" "), &mut self.draft)?;
                self.draft.title = title.map(|title| title.text);
                self.draft.network().title = self.draft.title.clone();
                Section::Preamble
            }
            "description" => self.section,
            "partition" | "vector" if self.draft.node_count() > 0 => {
                self.attribute =
                    if words.is_empty() { keyword.to_owned() } else { words.join(" ") };
                Section::Values(0)
            }
            "vertices" if self.section == Section::Values(0) => {
                if words.first().and_then(|word| count_in(word)) == Some(self.draft.node_count()) {
                    self.section
                } else {
                    self.leave_out(&self.attribute.clone())
                }
            }
            "vertices" if self.section == Section::Other && self.draft.node_count() > 0 => {
                Section::Other
            }
            "vertices" => self.add_vertices(words).map(|()| Section::Vertices(0))?,
            "edges" | "arcs" => Section::Pairs(forward_if(keyword == "arcs")),
            "edgeslist" | "arcslist" => Section::Lists(forward_if(keyword == "arcslist")),
            "matrix" => Section::Matrix(0),
            _ => self.leave_out(&format!("*{keyword}")),
        };
        Ok(())
    }

    fn leave_out(&mut self, section: &str) -> Section {
        let line = self.line;
        self.draft.warn_once("section", || {
            format!("line {line}: left out the section {}", quoted(section))
        });
        Section::Other
    }

    fn add_link(&mut self, link: Link, options: looks::KeyValues) -> Result<()> {
        if options.is_empty() && self.relation.is_none() {
            return self.draft.add_link(link, Vec::new());
        }
        let mut given = GivenLink { link, style: LinkStyle::default(), bends: Vec::new() };
        let relation = self.relation.as_deref().map(|name| ("relation", name));
        given.link.attributes = self.draft.link_attributes(relation)?;
        looks::style_link(&mut given, options, self.link_label, &mut self.draft)?;
        if let Some(name) = self.relation.as_ref().filter(|_| self.link_label == Some("relation")) {
            given.style.label = vocabulary::label(name, &mut self.draft)?;
        } else if self.relation.is_some() {
            self.draft.not_drawn("the kinds of link, which --link-label relation shows");
        }
        given.add_to(&mut self.draft)
    }

    fn add_vertices(&mut self, counts: &[&str]) -> Result<()> {
        if self.draft.node_count() > 0 {
            self.end_network()?;
        }
        let count = |index: usize| counts.get(index).and_then(|word| count_in(word));
        let vertices = count(0).ok_or_else(|| Error::new("*Vertices needs their number"))?;
        self.first_mode = count(1).filter(|rows| (1..vertices).contains(rows));
        self.draft.number_nodes(1, vertices)
    }

    fn end_section(&mut self) -> Result<()> {
        if let Section::Values(read @ 1..) = self.section
            && read != self.draft.node_count()
        {
            let (name, values) = (quoted(&self.attribute), counted(read, "value"));
            self.draft
                .warn(format!("{name} has {values} for {} vertices", self.draft.node_count()));
        }
        let [rows, columns] = self.matrix_size();
        let Section::Matrix(read) = self.section else { return Ok(()) };
        let cells = counted(read, "cell");
        let cause = format!("the matrix ends after {cells}, short of {rows} by {columns}");
        if read < rows.saturating_mul(columns) { Err(Error::new(cause)) } else { Ok(()) }
    }

    fn end_network(&mut self) -> Result<()> {
        self.end_section()?;
        let count = self.draft.node_count();
        match self.section {
            Section::Vertices(listed) if (1..count).contains(&listed) => {
                let cause =
                    format!("the network is cut off after {listed} of its {count} vertices");
                return Err(Error::new(cause));
            }
            Section::Vertices(_) => {
                self.draft.warn("no *Edges or *Arcs follow the vertices; the file may be cut off")
            }
            _ => {}
        }
        self.section = Section::Preamble;
        self.labels.clear();
        let draft = std::mem::take(&mut self.draft);
        if draft.node_count() > 0 { self.drafts.push(draft) } else { Ok(()) }
    }

    fn vertex(&self, word: &str) -> Result<usize> {
        let count = self.draft.node_count();
        let numbered = word.parse().ok().filter(|vertex| (1..=count).contains(vertex));
        let node =
            numbered.map(|vertex: usize| vertex - 1).or_else(|| self.labels.get(word).copied());
        node.ok_or_else(|| {
            Error::new(format!("{} is not a vertex; they are numbered 1 to {count}", quoted(word)))
        })
    }

    /// `number label x y z shape key value ...`, of which all but the number may be missing.
    fn read_vertex(&mut self, words: &[&str]) -> Result<()> {
        let node = self.vertex(words[0])?;
        let Some((label, rest)) = words[1..].split_first() else { return Ok(()) };
        self.draft.set_label(node, &looks::text(label))?;
        if number(label).is_none() {
            self.labels.insert((*label).to_owned(), node);
        }
        let coordinates: Vec<f64> = rest.iter().map_while(|word| number(word)).collect();
        if let [x, y, ..] = coordinates[..] {
            self.draft.sketch.place(End::Node(node), [x, y]);
        }
        if let Some(rows) = self.first_mode {
            self.draft.set_attribute(node, "mode", if node < rows { "1" } else { "2" })?;
        }
        let rest = &rest[coordinates.len()..];
        let (shape, options) = rest.split_at(rest.len() % 2);
        let options = options.as_chunks().0;
        for &[key, value] in options {
            match key {
                "ic" => self.draft.set_attribute(node, "color", &looks::css_color(value))?,
                _ => self.draft.set_attribute(node, key, value)?,
            }
        }
        // A word such as `[1-5]` says when the vertex exists.
        let shape = shape.first().copied().filter(|word| word.starts_with(char::is_alphabetic));
        let style = looks::node_style(shape, options, &mut self.draft);
        set_node_style(&mut self.draft, node, style);
        Ok(())
    }

    fn matrix_size(&self) -> [usize; 2] {
        let count = self.draft.node_count();
        self.first_mode.filter(|&rows| rows < count).map_or([count; 2], |rows| [rows, count - rows])
    }

    fn read_cell(&mut self, cell: usize, word: &str) -> Result<()> {
        let [rows, columns] = self.matrix_size();
        if cell >= rows.saturating_mul(columns) {
            return Err(Error::new(format!("the matrix has more than {rows} by {columns} cells")));
        }
        let weight =
            number(word).ok_or_else(|| Error::new(format!("{} is not a number", quoted(word))))?;
        let first_column = self.draft.node_count() - columns;
        let ends = [cell / columns, first_column + cell % columns];
        let link = Link::new(ends, forward_if(first_column == 0), Some(weight));
        if weight == 0.0 { Ok(()) } else { self.add_link(link, &[]) }
    }
}

/// At least one, from a line that is not blank.
fn words(line: &str) -> Result<Vec<&str>> {
    let mut cursor = Cursor::new(line);
    let mut words = Vec::new();
    while !cursor.rest.is_empty() {
        words.push(if cursor.eat("\"") {
            // A quote within a label is not escaped, so the label ends at one before a blank.
            let mut quotes = cursor.rest.match_indices('"').map(|(end, _)| end);
            let after = |end: usize| cursor.rest[end + 1..].chars().next();
            let end = quotes.find(|&end| after(end).is_none_or(char::is_whitespace));
            let end = end.ok_or_else(|| Error::new("the quote opened here is never closed"))?;
            &cursor.take(end + 1)[..end]
        } else {
            cursor.take_while(|letter| !letter.is_whitespace())
        });
        cursor.take_while(char::is_whitespace);
        limits::FILE_ITEMS.check(words.len())?;
    }
    Ok(words)
}
