//! Restores what our own exports say in `uncross:exact`.

use std::collections::HashSet;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::Element;
use crate::input::draft::Draft;
use crate::input::exact::{EXACT, ExactLink, ExactNetwork, ExactNode};
use crate::input::vocabulary::GivenLink;
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::quoted;
use uncross_model::{Cluster, Link, LinkStyle, RankSet};

pub(super) struct Ours {
    network: ExactNetwork,
    /// The nodes whose ids in the XML are not their own.
    renamed: Vec<(usize, String)>,
}

impl Ours {
    pub fn new(graph: Element) -> Result<Self> {
        Ok(Self { network: exact(graph)?, renamed: Vec::new() })
    }

    pub fn restore_node(&mut self, element: Element, node: usize, draft: &mut Draft) -> Result<()> {
        let ExactNode { id, label, attributes, style, cluster, order } = exact(element)?;
        if cluster.is_some_and(|cluster| cluster >= self.network.clusters.len()) {
            return Err(damaged("this node is in a cluster that the graph lacks"));
        }
        self.renamed.extend(id.map(|id| (node, id)));
        let node = &mut draft.network().nodes[node];
        if let Some(label) = label {
            node.label = label;
        }
        node.attributes.extend(attributes);
        (node.style, node.cluster, node.order) = (style.map(Arc::new), cluster, order);
        Ok(())
    }

    pub fn restore_link(element: Element, given: GivenLink, draft: &mut Draft) -> Result<()> {
        add_link(given, exact(element)?, draft)
    }

    pub fn finish(self, draft: &mut Draft) -> Result<()> {
        let ExactNetwork { title, clusters, invisible_links, wants_layers, flow, ranks } =
            self.network;
        let find = |draft: &Draft, id: &str| {
            draft.find(id).ok_or_else(|| damaged(format!("there is no node {}", quoted(id))))
        };
        for link in invisible_links {
            let ends = [find(draft, &link.ends[0])?, find(draft, &link.ends[1])?];
            let mut given = GivenLink::new(ends, link.direction);
            given.link.weight = link.weight;
            add_link(given, link.exact, draft)?;
        }
        for (rank, ids) in ranks {
            let nodes = ids.iter().map(|id| find(draft, id)).collect::<Result<_>>()?;
            draft.network().constraints.ranks.push(RankSet { rank, nodes });
        }
        let network = draft.network();
        network.title = title.or(network.title.take());
        (network.constraints.wants_layers, network.constraints.flow) = (wants_layers, flow);
        let clusters = clusters.into_iter().map(|exact| Cluster {
            id: exact.id,
            label: exact.label,
            parent: exact.parent,
            style: exact.style,
        });
        if !network.clusters.is_empty() && clusters.len() > 0 {
            return Err(damaged("the file has groups besides its clusters"));
        }
        network.clusters.extend(clusters);
        check_clusters(&network.clusters)?;
        if !self.renamed.is_empty() {
            self.renamed.into_iter().for_each(|(node, id)| network.nodes[node].id = id);
            check_distinct(network.nodes.iter().map(|node| node.id.as_str()))?;
        }
        network.check_styles()
    }
}

fn add_link(mut given: GivenLink, exact: ExactLink, draft: &mut Draft) -> Result<()> {
    let ExactLink { mut style, repeats, merged, order } = exact;
    if let Some(label) = given.style.label {
        let text = &mut style.label.get_or_insert_default().text;
        if text.is_empty() {
            *text = label.text;
        }
    }
    given.link = Link { count: repeats.saturating_add(1), merged, order, ..given.link };
    given.link.style = (style != *LinkStyle::plain()).then(|| Arc::new(style));
    for link in given.link.as_given() {
        let mut bends = std::mem::take(&mut given.bends);
        if link.from != given.link.from {
            bends.reverse();
        }
        GivenLink { link, style: LinkStyle::default(), bends }.add_to(draft)?;
    }
    Ok(())
}

fn check_clusters(clusters: &[Cluster]) -> Result<()> {
    limits::CLUSTERS.check(clusters.len())?;
    let mut depths = Vec::new();
    for cluster in clusters {
        let depth = cluster.parent.map_or(Some(0), |parent| Some(depths.get(parent)? + 1));
        let depth = depth.ok_or_else(|| damaged("a cluster comes before its parent"))?;
        limits::NESTING.check(depth)?;
        depths.push(depth);
    }
    check_distinct(clusters.iter().map(|cluster| cluster.id.as_str()))
}

fn check_distinct<'a>(mut ids: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut seen = HashSet::new();
    let twice = ids.find(|&id| !seen.insert(id));
    twice.map_or(Ok(()), |id| Err(damaged(format!("the id {} is used twice", quoted(id)))))
}

fn exact<T: DeserializeOwned + Default>(element: Element) -> Result<T> {
    let Some(json) = element.get(EXACT) else { return Ok(T::default()) };
    element.located(|| {
        limits::FILE_ITEMS.check(json.matches([',', '[', '{']).count())?;
        serde_json::from_str(json).map_err(damaged)
    })
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("{EXACT} is damaged: {cause}"))
}
