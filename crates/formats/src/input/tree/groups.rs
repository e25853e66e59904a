//! Nodes that hold other nodes, which become clusters.

use std::collections::{HashMap, HashSet};

use crate::input::draft::Draft;
use crate::input::values::cleaned;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::wording::quoted;
use uncross_model::{Cluster, ClusterStyle, NodeShape, NodeStyle};

#[derive(Default)]
pub(super) struct Groups {
    /// By id.
    groups: HashMap<String, Group>,
    /// The ids of those that are declared, in the file's order.
    declared: Vec<String>,
    /// Each node that is in a group, and that group's id.
    members: Vec<(usize, String)>,
}

#[derive(Default)]
struct Group {
    is_linked: bool,
    /// Its cluster and its parent's id, from when it is declared until it is in the network.
    pending: Option<(Cluster, Option<String>)>,
    /// The index of its cluster, and how many are around that.
    placed: Option<(usize, usize)>,
}

impl Groups {
    /// From the ids of the nodes that hold others, and those at the ends of links.
    pub fn new<'a>(
        parents: impl Iterator<Item = &'a str>,
        linked: impl Iterator<Item = &'a str>,
    ) -> Result<Self> {
        let parents: HashSet<&str> = parents.collect();
        limits::CLUSTERS.check(parents.len())?;
        let mut groups: HashMap<_, _> =
            parents.into_iter().map(|id| (id.to_owned(), Group::default())).collect();
        if !groups.is_empty() {
            for id in linked {
                groups.get_mut(id).into_iter().for_each(|group| group.is_linked = true);
            }
        }
        Ok(Self { groups, ..Self::default() })
    }

    pub fn has(&self, id: &str) -> bool {
        self.groups.contains_key(id)
    }

    /// Whether it is a node too, which it is where a link ends at it.
    pub fn declare(
        &mut self,
        id: &str,
        label: &str,
        parent: Option<&str>,
        style: &NodeStyle,
    ) -> bool {
        let style = ClusterStyle {
            paint: style.paint.clone(),
            text: style.text.clone(),
            rounded: style.shape == Some(NodeShape::Rounded),
            ..ClusterStyle::default()
        };
        let label = cleaned(label).trim().to_owned();
        let cluster = Cluster { id: id.to_owned(), label, parent: None, style };
        let group = self.groups.entry(id.to_owned()).or_default();
        group.pending = Some((cluster, parent.map(str::to_owned)));
        self.declared.push(id.to_owned());
        group.is_linked
    }

    pub fn add_member(&mut self, node: usize, group: &str) {
        self.members.push((node, group.to_owned()));
    }

    /// Members also get their cluster's title as the attribute `group`.
    pub fn finish(mut self, draft: &mut Draft) -> Result<()> {
        for id in std::mem::take(&mut self.declared) {
            self.place(&id, 0, draft)?;
        }
        for (node, id) in std::mem::take(&mut self.members) {
            let Some((cluster, _)) = self.place(&id, 0, draft)? else { continue };
            let network = draft.network();
            network.nodes[node].cluster = Some(cluster);
            if !network.nodes[node].attributes.contains_key("group") {
                let title = network.clusters[cluster].label.clone();
                draft.set_attribute(node, "group", if title.is_empty() { &id } else { &title })?;
            }
        }
        Ok(())
    }

    /// Adds a group's cluster after its parent's, unless it is there.
    fn place(
        &mut self,
        id: &str,
        inner: usize,
        draft: &mut Draft,
    ) -> Result<Option<(usize, usize)>> {
        limits::NESTING.check(inner)?;
        let group = self.groups.entry(id.to_owned()).or_default();
        let Some((cluster, parent)) = group.pending.take() else {
            if group.placed.is_none() {
                draft.warn_once("missing group", || {
                    format!("the group {} is not declared, or is inside itself", quoted(id))
                });
            }
            return Ok(group.placed);
        };
        let parent =
            parent.map(|parent| self.place(&parent, inner + 1, draft)).transpose()?.flatten();
        let depth = parent.map_or(0, |(_, depth)| depth + 1);
        limits::NESTING.check(depth)?;
        let clusters = &mut draft.network().clusters;
        let placed = Some((clusters.len(), depth));
        clusters.push(Cluster { parent: parent.map(|(parent, _)| parent), ..cluster });
        self.groups.entry(id.to_owned()).or_default().placed = placed;
        Ok(placed)
    }
}
