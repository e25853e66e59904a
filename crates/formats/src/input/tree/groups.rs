//! Nodes that hold other nodes, which become clusters.

use std::collections::HashMap;

use super::records::GivenNode;
use crate::input::draft::Draft;
use crate::input::sketch::GivenPoint;
use crate::input::values::cleaned;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::wording::quoted;
use uncross_model::{Cluster, ClusterStyle, End, NodeShape};

#[derive(Default)]
pub(super) struct Groups {
    /// By id.
    groups: HashMap<String, Group>,
    /// The ids of those that are declared, in the file's order.
    declared: Vec<String>,
    /// Each node that is in a group, and that group's id.
    pub members: Vec<(usize, String)>,
}

#[derive(Default)]
struct Group {
    centre: Option<GivenPoint>,
    /// Its cluster and its parent's id, from when it is declared until it is in the network.
    pending: Option<(Cluster, Option<String>)>,
    /// The index of its cluster, and how many are around that.
    placed: Option<[usize; 2]>,
}

impl Groups {
    /// From the ids of the nodes that hold others.
    pub fn new<'a>(parents: impl Iterator<Item = &'a str>) -> Result<Self> {
        let groups: HashMap<_, _> = parents.map(|id| (id.to_owned(), Group::default())).collect();
        limits::CLUSTERS.check(groups.len()).map(|()| Self { groups, ..Self::default() })
    }

    pub fn has(&self, id: &str) -> bool {
        self.groups.contains_key(id)
    }

    pub fn declare(&mut self, node: GivenNode, label: &str) {
        let (centre, GivenNode { id, parent, style, .. }) = (node.centre(), node);
        let style = ClusterStyle {
            paint: style.paint,
            text: style.text,
            rounded: style.shape == Some(NodeShape::Rounded),
            ..ClusterStyle::default()
        };
        let label = cleaned(label).trim().to_owned();
        let cluster = Cluster { id: id.to_owned(), label, parent: None, style };
        let group = self.groups.entry(id.to_owned()).or_default();
        group.pending = Some((cluster, parent.map(str::to_owned)));
        group.centre = centre;
        self.declared.push(id.to_owned());
    }

    /// Gives an id to a cluster that is in the network by other means.
    pub fn name(&mut self, id: &str, cluster: usize) {
        self.groups.entry(id.to_owned()).or_default().placed = Some([cluster, 0]);
    }

    /// The cluster with this id, if there is one.
    pub fn cluster(&mut self, id: &str, draft: &mut Draft) -> Result<Option<usize>> {
        self.place_declared(draft)?;
        Ok(self.groups.get(id).and_then(|group| group.placed).map(|[cluster, _]| cluster))
    }

    fn place_declared(&mut self, draft: &mut Draft) -> Result<()> {
        let declared = std::mem::take(&mut self.declared);
        declared.iter().try_for_each(|id| self.place(id, 0, draft).map(drop))
    }

    /// Members also get their cluster's title as the attribute `group`.
    pub fn finish(mut self, draft: &mut Draft) -> Result<()> {
        self.place_declared(draft)?;
        for (node, id) in std::mem::take(&mut self.members) {
            let Some([cluster, _]) = self.place(&id, 0, draft)? else { continue };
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
    fn place(&mut self, id: &str, inner: usize, draft: &mut Draft) -> Result<Option<[usize; 2]>> {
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
        let depth = parent.map_or(0, |[_, depth]| depth + 1);
        limits::NESTING.check(depth)?;
        let index = draft.network().clusters.len();
        let parent = parent.map(|[parent, _]| parent);
        draft.network().clusters.push(Cluster { parent, ..cluster });
        let group = self.groups.entry(id.to_owned()).or_default();
        if let Some(centre) = group.centre {
            draft.sketch.place(End::Cluster(index), centre);
        }
        group.placed = Some([index, depth]);
        Ok(group.placed)
    }
}
