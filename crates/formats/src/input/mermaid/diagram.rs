//! A diagram while it is being read, and the statements that all its kinds have.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::compartments::Compartments;
use super::css::Css;
use crate::input::cursor::Cursor;
use crate::input::draft::Draft;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{ArrowPart, CellImage, Dash, Flow, Hypertext, NodeShape, Side};

#[derive(Default)]
pub(super) struct MermaidDiagram<'a> {
    pub cursor: Cursor<'a>,
    pub draft: Draft,
    pub title: Option<String>,
    /// One for each node of the draft.
    pub vertices: Vec<MermaidNode<'a>>,
    pub edges: Vec<MermaidLink<'a>>,
    pub link_ids: HashSet<&'a str>,
    pub kind: DiagramKind,
    /// A subgraph that names no direction has the diagram's, not that of the subgraph around it.
    pub inherits_flow: bool,
    /// `a.b` is one namespace, not one within another.
    pub has_flat_namespaces: bool,
    /// What the theme's variables say of all nodes, clusters and links.
    pub theme: [Css; 3],
    /// From `click`, by id.
    pub hypertexts: HashMap<&'a str, Hypertext>,
    /// How many subgraphs have ended. Mermaid numbers those without an id by that.
    pub closed: usize,
    /// In the order in which they are first opened, with repeats.
    pub subgraphs: Vec<usize>,
    /// The open subgraphs, each with what it has named.
    pub open: Vec<(usize, Vec<usize>)>,
    pub classes: HashMap<&'a str, Css>,
    /// From `class`, by the id of a node, a subgraph or a link, which may come later.
    pub class_uses: Vec<(&'a str, &'a str)>,
    /// From `style`, by id. `finish` adds that of the classes.
    pub node_css: HashMap<&'a str, Css>,
    /// From `linkStyle`, by number or `default`.
    pub link_css: HashMap<&'a str, Css>,
    /// Of names, in the whole file.
    pub mentions: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum DiagramKind {
    #[default]
    Flowchart,
    State,
    Class,
    Entity,
}

impl DiagramKind {
    /// The part of Mermaid's configuration that is about it.
    pub fn section(self) -> &'static str {
        match self {
            Self::Flowchart => "flowchart",
            Self::State => "state",
            Self::Class => "class",
            Self::Entity => "er",
        }
    }
}

/// A node or a subgraph. Links and other subgraphs can name one before it says which it is.
#[derive(Default)]
pub(super) struct MermaidNode<'a> {
    /// As it is written. `None` shows the id.
    pub text: Option<Cow<'a, str>>,
    pub is_markdown: bool,
    pub shape: Option<NodeShape>,
    pub image: Option<CellImage>,
    /// Of a class or an entity.
    pub compartments: Option<Box<Compartments<'a>>>,
    /// Of a namespace, which may have the name of a class.
    pub cluster_id: Option<String>,
    /// It stood for a subgraph until that got its number.
    pub is_replaced: bool,
    pub parent: Option<usize>,

    pub flow: Option<Flow>,
    /// Of its outline.
    pub dash: Dash,
}

#[derive(Clone, Copy, Default)]
pub(super) struct MermaidLink<'a> {
    pub ends: [usize; 2],
    /// Empty at an end without an arrowhead.
    pub arrows: [&'static [ArrowPart]; 2],
    pub stroke: LinkStroke,
    /// How many levels it descends beyond the first.
    pub extra_length: usize,
    /// As it is written.
    pub text: &'a str,
    pub end_texts: [&'a str; 2],
    pub id: Option<&'a str>,
    pub head_beside: Option<Side>,
    pub closes_cycle: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum LinkStroke {
    #[default]
    Normal,
    Thick,
    Dotted,
    Invisible,
}

impl<'a> MermaidDiagram<'a> {
    /// The node or subgraph with this id, added if it is new.
    pub fn mention(&mut self, id: &str) -> Result<usize> {
        let node = self.vertex(id)?;
        if let Some((scope, named)) = self.open.last_mut() {
            named.push(node);
            let scope = *scope;
            // A state belongs to the last composite state that names it.
            if self.kind == DiagramKind::State {
                self.adopt(node, scope)?;
            }
        }
        Ok(node)
    }

    /// The same, where naming it does not put it in the open subgraph.
    pub fn vertex(&mut self, id: &str) -> Result<usize> {
        let node = self.draft.node(id)?;
        self.vertices.resize_with(self.draft.node_count(), MermaidNode::default);
        self.count_mention().map(|()| node)
    }

    /// A node to which the file gives no id.
    pub fn unnamed(&mut self, id: &str, text: &'a str, shape: NodeShape) -> Result<usize> {
        let node = self.mention(id)?;
        (self.vertices[node].text, self.vertices[node].shape) = (Some(text.into()), Some(shape));
        Ok(node)
    }

    /// Puts a node in a subgraph, unless that is the node itself or lies within it.
    pub fn adopt(&mut self, node: usize, parent: usize) -> Result<()> {
        let around = std::iter::successors(Some(parent), |&inner| self.vertices[inner].parent);
        for (depth, outer) in around.enumerate() {
            limits::NESTING.check(depth)?;
            if outer == node {
                return Ok(());
            }
        }
        self.vertices[node].parent = Some(parent);
        Ok(())
    }

    pub fn count_mention(&mut self) -> Result<()> {
        self.mentions += 1;
        limits::FILE_ITEMS.check(self.mentions)
    }

    pub fn add_edge(&mut self, edge: MermaidLink<'a>) -> Result<()> {
        self.edges.push(edge);
        self.draft.count_bytes(edge.text.len())?;
        limits::LINKS.check(self.edges.len())
    }

    pub fn open_subgraph(&mut self, subgraph: usize) -> Result<()> {
        self.subgraphs.push(subgraph);
        self.open.push((subgraph, Vec::new()));
        limits::NESTING.check(self.open.len())
    }

    /// What several subgraphs name belongs to the first that ends.
    pub fn close_subgraph(&mut self) -> Result<()> {
        let Some((subgraph, named)) = self.open.pop() else { return Ok(()) };
        for node in named {
            let is_open = || self.open.iter().any(|&(open, _)| open == node);
            if self.vertices[node].parent.is_none() && !is_open() {
                self.adopt(node, subgraph)?;
            }
        }
        Ok(())
    }

    /// Reads the rest of a statement that starts with `keyword`, if all diagrams have one.
    pub fn shared_statement(&mut self, keyword: &str) -> Result<bool> {
        let start = self.cursor;
        let keywords = [
            "style",
            "classDef",
            "linkStyle",
            "class",
            "direction",
            "click",
            "accDescr",
            "accTitle",
        ];
        let has_any_case = matches!(self.kind, DiagramKind::State | DiagramKind::Entity);
        let known =
            keywords.into_iter().find(|it| has_any_case && it.eq_ignore_ascii_case(keyword));
        let keyword = known.unwrap_or(keyword);
        match keyword {
            "style" | "classDef" | "linkStyle" => self.css_statement(keyword)?,
            "class" => {
                let names = self.take_statement().rsplit_once([' ', '\t']);
                let (ids, classes) = names.unwrap_or_default();
                let uses = |id: &'a str| classes.split(',').map(move |class| (id, class));
                for (id, class) in ids.split(',').flat_map(uses) {
                    self.class_uses.push((id.trim(), class));
                    self.count_mention()?;
                }
            }
            "direction" => {
                let flow = flow(self.take_statement())
                    .ok_or_else(|| start.expected("TB, BT, LR or RL"))?;
                match self.open.last().filter(|_| self.kind != DiagramKind::Class) {
                    Some(&(subgraph, _)) => self.vertices[subgraph].flow = Some(flow),
                    // A flowchart takes its direction from its first line alone.
                    None if self.kind == DiagramKind::Flowchart => {}
                    None => self.draft.network().constraints.flow = Some(flow),
                }
            }
            "click" => self.click()?,
            "mermaid" if self.take_line().ends_with('{') => {
                return Err(start.error("a diagram within a diagram is not read"));
            }
            // Mermaid draws neither: they are for screen readers.
            "accDescr" if self.cursor.eat("{") => {
                self.cursor.take_until("}").ok_or_else(|| start.never_closed("brace"))?;
            }
            "accTitle" | "accDescr" => _ = self.take_line(),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn css_statement(&mut self, keyword: &str) -> Result<()> {
        let start = self.cursor;
        self.take_statement();
        // Authors also part properties with semicolons, as in CSS.
        while self.cursor.rest.strip_prefix(';').is_some_and(starts_property) {
            self.cursor.eat(";");
            self.take_statement();
        }
        let statement = self.cursor.since(start).trim();
        limits::NAME_BYTES.check(statement.len() - statement.find(':').unwrap_or(0))?;
        let names = statement.split(':').next().unwrap_or_default().trim_end();
        let (names, properties) =
            statement.split_at(names.rfind([' ', '\t']).unwrap_or(names.len()));
        let css = Css::parse(properties, &mut self.draft);
        for name in names.split([',', ' ', '\t']).filter(|name| !name.is_empty()) {
            if name == "interpolate" {
                // The layout chooses the curves.
                break;
            }
            let table = match keyword {
                "style" => &mut self.node_css,
                "classDef" => &mut self.classes,
                _ => &mut self.link_css,
            };
            table.entry(name).and_modify(|old| *old = old.then(css)).or_insert(css);
            limits::LINKS.check(table.len())?;
            self.count_mention()?;
        }
        Ok(())
    }

    /// Up to the end of the line, a comment, or a semicolon that is not within quotes.
    pub fn take_statement(&mut self) -> &'a str {
        let (rest, mut is_quoted) = (self.cursor.rest, false);
        let end = rest.bytes().enumerate().position(|(at, byte)| {
            is_quoted ^= byte == b'"';
            byte == b'\n'
                || !is_quoted && (byte == b';' || byte == b'%' && rest[at..].starts_with("%%"))
        });
        self.cursor.take(end.unwrap_or(rest.len())).trim()
    }

    pub fn take_line(&mut self) -> &'a str {
        self.cursor.take_while(|letter| letter != '\n').trim()
    }

    pub fn skip_blanks(&mut self) {
        self.cursor.take_while(|letter| letter.is_whitespace() && letter != '\n');
    }

    pub fn is_at_end_of_statement(&self) -> bool {
        let rest = self.cursor.rest;
        rest.is_empty() || rest.starts_with(['\n', ';']) || rest.starts_with("%%")
    }
}

fn starts_property(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t']);
    let after =
        text.trim_start_matches(|letter: char| letter.is_ascii_lowercase() || letter == '-');
    let key = &text[..text.len() - after.len()];
    !key.is_empty() && !key.contains("--") && after.starts_with(':') && !after.starts_with("::")
}

pub(super) fn flow(direction: &str) -> Option<Flow> {
    match direction.to_ascii_uppercase().as_str() {
        "TB" | "TD" | "V" => Some(Flow::Down),
        "LR" | ">" => Some(Flow::Right),
        "BT" | "^" => Some(Flow::Up),
        "RL" | "<" => Some(Flow::Left),
        _ => None,
    }
}
