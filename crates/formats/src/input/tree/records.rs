//! What the nodes and links of the tree formats have in common.

use std::collections::BTreeMap;

use super::Element;
use super::fields::{Field, any_field, field, named_field, rgb};
use super::groups::Groups;
use super::ours::{Ours, exact};
use crate::input::draft::Draft;
use crate::input::exact::ExactNode;
use crate::input::sketch::GivenPoint;
use crate::input::values::number;
use crate::input::vocabulary::{self, GivenLink, set_node_style, shape_named};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::wording::quoted;
use uncross_model::{Color, Direction, End, NodeStyle, Pen, ValueType};

/// Gephi's GraphML has the second.
const LINK_LABELS: [&str; 2] = ["label", "Edge Label"];

/// Fills a draft with the nodes and links of one network.
#[derive(Default)]
pub(super) struct Records<'a> {
    pub draft: Draft,
    pub groups: Groups,
    /// If we wrote the file. Its graphics are then for other programs.
    pub ours: Option<Ours>,
    /// What `--link-label` says, unless that is the usual name.
    link_label: Option<&'a str>,
}

/// A node as its format gives it. Its fields may say more.
#[derive(Default)]
pub(super) struct GivenNode<'a> {
    pub id: &'a str,
    /// The id of its group.
    pub parent: Option<&'a str>,
    pub fields: Vec<Field<'a>>,
    /// Its fill is the field `color`.
    pub style: NodeStyle,
    pub place: Option<GivenPoint>,
}

impl GivenNode<'_> {
    pub fn centre(&self) -> Option<GivenPoint> {
        let coordinate = |name| number(field(&self.fields, name)?);
        self.place.or_else(|| Some([coordinate("x")?, coordinate("y")?]))
    }
}

impl<'a> Records<'a> {
    pub fn new(link_label: Option<&'a str>, groups: Groups) -> Self {
        let link_label = link_label.filter(|name| !name.eq_ignore_ascii_case("label"));
        Self { link_label, groups, ..Self::default() }
    }

    /// Refuses too many links before any is read. Each is charged for the defaults that it takes.
    pub fn expect_links(count: usize, defaults: &[Field]) -> Result<()> {
        limits::LINKS.check(count)?;
        let bytes: usize = defaults.iter().map(|(_, value, _)| value.len()).sum();
        limits::FILE_BYTES.check(count.saturating_mul(bytes))
    }

    pub fn set_title(&mut self, fields: &[Field]) -> Result<()> {
        let title = any_field(fields, &["label", "title", "name"]).unwrap_or_default();
        let title = vocabulary::label(title, &mut self.draft)?;
        self.draft.network().title = title.map(|title| title.text);
        Ok(())
    }

    pub fn add_node(&mut self, element: Element, given: GivenNode) -> Result<()> {
        element.located(|| {
            let exact = self.ours.as_ref().map(|ours| ours.exact_node(element)).transpose()?;
            if let Some(ExactNode { is_cluster: true, cluster: Some(cluster), .. }) = exact {
                self.groups.name(given.id, cluster);
                return Ok(());
            } else if self.groups.has(given.id) {
                return self.add_group(given);
            }
            let known = self.draft.node_count();
            let node = self.draft.node(given.id)?;
            if node < known {
                self.draft.warn_once("node declared twice", || {
                    let (line, id) = (element.line(), quoted(given.id));
                    format!("line {line}: node {id} is declared again; merged")
                });
            }
            self.groups.members.extend(given.parent.map(|group| (node, group.to_owned())));
            self.describe(node, given)?;
            if let Some((ours, exact)) = self.ours.as_mut().zip(exact) {
                ours.restore_node(exact, node, &mut self.draft);
            }
            Ok(())
        })
    }

    fn add_group(&mut self, mut given: GivenNode) -> Result<()> {
        let label = any_field(&given.fields, &["label", "name"]).unwrap_or_default();
        limits::NAME_BYTES.check(label.len().max(given.id.len()))?;
        self.draft.count_bytes(label.len())?;
        given.style.paint.fill.splice(..0, field(&given.fields, "color").and_then(Color::from_css));
        self.groups.declare(given, label);
        Ok(())
    }

    fn describe(&mut self, node: usize, given: GivenNode) -> Result<()> {
        if let Some(centre) = given.centre() {
            self.draft.sketch.place(End::Node(node), centre);
        }
        let GivenNode { id, fields, mut style, .. } = given;
        let label = ["label", "name"].into_iter().find_map(|key| named_field(&fields, key));
        if let Some((_, label, _)) = label.filter(|&(_, label, _)| label != id) {
            self.draft.set_label(node, label)?;
        }
        let place =
            ["x", "y"].map(|key| named_field(&fields, key).filter(|it| number(it.1).is_some()));
        let place = if place.contains(&None) { [None; 2] } else { place };
        let is_foreign = self.ours.is_none();
        if is_foreign && let Some(color) = rgb(|name| field(&fields, name)) {
            self.draft.set_attribute(node, "color", &color)?;
        }
        for &(key, value, kind) in &fields {
            let is_id = key.eq_ignore_ascii_case("id") && value.trim() == id;
            let is_used = is_id || place.iter().chain([&label]).flatten().any(|used| used.0 == key);
            if !value.is_empty() && !is_used {
                self.draft.set_attribute(node, key, value)?;
                note_type(&mut self.draft.network().attribute_types, key, kind);
            }
        }
        if is_foreign {
            style.shape = style.shape.or_else(|| shape_named(field(&fields, "shape")?));
            set_node_style(&mut self.draft, node, style);
        }
        Ok(())
    }

    /// The node or the cluster at an end of a link. A node that was not declared is added.
    pub fn end(&mut self, link: Element, id: &str) -> Result<End> {
        if let Some(cluster) = self.groups.cluster(id, &mut self.draft)? {
            return Ok(End::Cluster(cluster));
        }
        if let Some(node) = self.draft.find(id) {
            return Ok(End::Node(node));
        }
        self.draft.warn_once("undeclared node", || {
            let (line, id) = (link.line(), quoted(id));
            format!("line {line}: added {id}, which a link names but no node declares")
        });
        link.located(|| self.draft.node(id).map(End::Node))
    }

    /// A link from the element's `source` to its `target`.
    pub fn start_link(&mut self, link: Element, direction: Direction) -> Result<GivenLink> {
        let ends = [self.end(link, link.need("source")?)?, self.end(link, link.need("target")?)?];
        Ok(GivenLink::new(ends, direction))
    }

    /// Adds it with what its fields say. Our exports add DOT's `dir` to them. `syntax` names the
    /// element's own values that are part of the format, and so no attributes of the link.
    pub fn add_link(
        &mut self,
        element: Element,
        mut given: GivenLink,
        fields: &[Field],
        syntax: &[&str],
    ) -> Result<()> {
        let direction = match field(fields, "dir") {
            Some("none") => Some(Direction::None),
            Some("both") => Some(Direction::Both),
            _ => None,
        };
        given.link.direction = direction.unwrap_or(given.link.direction);
        let first_of = |keys: &[&str]| keys.iter().find_map(|key| named_field(fields, key));
        let weight = first_of(if self.ours.is_some() { &["weight"] } else { &["weight", "value"] });
        given.link.weight = weight.and_then(|(_, text, _)| number(text));
        if let (Some((_, text, _)), None) = (weight, given.link.weight) {
            self.draft.warn_of_weight(|| element.line(), text);
        }
        element.located(|| {
            // A text in its graphics outranks a field, unless the user names one.
            if self.link_label.is_some() || given.style.label.is_none() {
                let names = self.link_label.as_ref().map_or(&LINK_LABELS[..], std::slice::from_ref);
                let text = any_field(fields, names).unwrap_or_default();
                given.style.label = vocabulary::label(text, &mut self.draft)?;
            }
            let label = first_of(&LINK_LABELS).filter(|_| self.link_label.is_none());
            let weight = weight.filter(|_| given.link.weight.is_some());
            let used = [weight, label, direction.and(first_of(&["dir"]))];
            let others = fields.iter().filter(|&&(key, value, _)| {
                let is_it = |own: Element| own.name() == key && own.text() == value;
                let is_syntax = syntax.iter().any(|name| element.child(name).is_some_and(is_it));
                !is_syntax && !used.iter().flatten().any(|used| used.0 == key)
            });
            for &(key, _, kind) in others.clone() {
                note_type(&mut self.draft.network().link_attribute_types, key, kind);
            }
            given.link.attributes =
                self.draft.link_attributes(others.map(|&(key, value, _)| (key, value)))?;
            if let Some(ours) = &mut self.ours {
                return ours.add_link(given, exact(element)?, &self.draft);
            }
            if given.style.pen == Pen::default() {
                let mixed = rgb(|name| field(fields, name));
                let color = any_field(fields, &["color", "colour"]).or(mixed.as_deref());
                let words = [color, field(fields, "penwidth"), field(fields, "style")];
                given.style.pen = vocabulary::pen(words, &mut self.draft);
            }
            given.add_to(&mut self.draft)
        })
    }

    /// Warns of what stands among the nodes and links but is neither, as after a slip of the hand.
    pub fn warn_of_stray(&mut self, element: Element) {
        self.draft.warn_once("stray element", || {
            let (line, name) = (element.line(), quoted(element.name()));
            format!("line {line}: left out {name}, which is not a node or an edge of the graph")
        });
    }

    pub fn finish(mut self) -> Result<Draft> {
        self.groups.finish(&mut self.draft)?;
        let network = self.draft.network();
        for types in [&mut network.attribute_types, &mut network.link_attribute_types] {
            types.retain(|_, kind| *kind != ValueType::Text);
        }
        self.ours.map(|ours| ours.finish(&mut self.draft)).transpose()?;
        Ok(self.draft)
    }
}

fn note_type(types: &mut BTreeMap<String, ValueType>, name: &str, kind: ValueType) {
    use ValueType::{Integer, Real, Text};
    match types.get_mut(name) {
        Some(known) if *known == kind => {}
        Some(known @ (Integer | Real)) if matches!(kind, Integer | Real) => *known = Real,
        Some(known) => *known = Text,
        None => drop(types.insert(name.to_owned(), kind)),
    }
}
