//! A drawing's network and geometry, as the results document has them.

mod restore;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Record;
pub(super) use restore::restore;
use uncross_base::geometry::{Area, Point};
use uncross_base::is_default;
use uncross_model::{
    Cluster, ClusterStyle, Direction, Drawing, Link, LinkStyle, MergedLink, NodeShape, NodeStyle,
    Rank,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeRecord {
    pub id: String,
    pub label: Option<String>,
    pub x: i64,
    pub y: i64,
    #[serde(rename = "box", default, skip_serializing_if = "is_default")]
    pub area: Option<Area>,
    /// That of its style, for other programs to read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: Option<NodeShape>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub loops: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attributes: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<NodeStyle>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: u32,
}

/// All the links of one pair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkRecord {
    pub from: String,
    pub to: String,
    pub points: Vec<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub direction: Direction,
    /// Only if above 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: Option<f64>,
    /// The routes of the pair's further lines, which also run from `from` to `to`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: Vec<Vec<Point>>,
    /// One for `points` and one for each repeat. Left out where the fields above say it all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lines: Vec<LineRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineRecord {
    pub from: String,
    pub to: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub direction: Direction,
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weight: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub merged: Vec<MergedLink>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<LinkStyle>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: u32,
    /// Of a loop for which the layout left room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelRecord {
    pub from: String,
    pub to: String,
    pub text: String,
    #[serde(rename = "box", default, skip_serializing_if = "is_default")]
    pub area: Option<Area>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClusterRecord {
    pub id: String,
    #[serde(default)]
    pub label: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<String>,
    /// Its direct members.
    #[serde(default)]
    pub nodes: Vec<String>,
    #[serde(rename = "box", default, skip_serializing_if = "is_default")]
    pub area: Option<Area>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: ClusterStyle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankRecord {
    pub rank: Rank,
    pub nodes: Vec<String>,
}

/// A record with these fields alone.
pub(super) fn record(drawing: &Drawing) -> Record {
    let network = &drawing.network;
    let id = |node: usize| network.nodes[node].id.clone();
    let loops = network.loops.iter().enumerate().map(|(index, link)| LineRecord {
        points: drawing.loop_routes.get(index).cloned().unwrap_or_default(),
        ..line(drawing, link)
    });
    let labels = network.link_labels().enumerate().map(|(index, found)| LabelRecord {
        from: id(found.ends[0]),
        to: id(found.ends[1]),
        text: found.label.text.clone(),
        area: drawing.label_boxes.get(index).copied(),
    });
    let ranks = network.constraints.ranks.iter().map(|set| RankRecord {
        rank: set.rank,
        nodes: set.nodes.iter().copied().map(id).collect(),
    });
    Record {
        nodes: Some(nodes(drawing)),
        links: Some((0..network.pairs().len()).map(|first| pair(drawing, first)).collect()),
        layout: drawing.layout,
        flow: drawing.flow,
        title: network.title.clone(),
        loops: loops.collect(),
        invisible_links: network.invisible_links.iter().map(|link| line(drawing, link)).collect(),
        link_labels: labels.collect(),
        clusters: clusters(drawing),
        ranks: ranks.collect(),
        attribute_types: network.attribute_types.clone(),
        ..Record::default()
    }
}

fn nodes(drawing: &Drawing) -> Vec<NodeRecord> {
    let nodes = drawing.network.nodes.iter().zip(&drawing.places).enumerate();
    let mut records: Vec<_> = nodes
        .map(|(index, (node, place))| NodeRecord {
            id: node.id.clone(),
            label: Some(node.label.clone()),
            x: place.x,
            y: place.y,
            area: drawing.node_boxes.get(index).copied(),
            shape: node.style().shape,
            loops: 0,
            attributes: node.attributes.clone(),
            style: node.style.clone().map(Arc::unwrap_or_clone),
            order: node.order,
        })
        .collect();
    for link in &drawing.network.loops {
        records[link.from].loops = records[link.from].loops.saturating_add(link.count);
    }
    records
}

fn pair(drawing: &Drawing, first: usize) -> LinkRecord {
    let network = &drawing.network;
    let repeats = network.repeats_of(network.links[first].pair());
    let lines = [&network.links[first..=first], &network.links[repeats.clone()]].concat();
    let whole = Link::merging(&lines);
    let route = |link: usize| {
        let mut route = drawing.routes[link].clone();
        if network.links[link].from != whole.from {
            route.reverse();
        }
        route
    };
    // A reader takes a repeat to be one plain link, and the first line to be all the others.
    let is_implied = |line: &Link| {
        let (count, weight) = if line.is_repeat { (1, None) } else { (line.count, line.weight) };
        let plain = Link::new([whole.from, whole.to], whole.direction, weight);
        *line == Link { count, is_repeat: line.is_repeat, ..plain }
    };
    let says_more = !lines.iter().all(is_implied);
    LinkRecord {
        from: network.nodes[whole.from].id.clone(),
        to: network.nodes[whole.to].id.clone(),
        points: route(first),
        direction: whole.direction,
        count: (whole.count > 1).then_some(whole.count),
        weight: whole.weight,
        repeats: repeats.map(route).collect(),
        lines: lines.iter().filter(|_| says_more).map(|link| line(drawing, link)).collect(),
    }
}

fn line(drawing: &Drawing, link: &Link) -> LineRecord {
    let [from, to] = [link.from, link.to].map(|node| drawing.network.nodes[node].id.clone());
    LineRecord {
        from,
        to,
        direction: link.direction,
        count: (link.count > 1).then_some(link.count),
        weight: link.weight,
        merged: link.merged.clone(),
        style: link.style.clone().map(Arc::unwrap_or_clone),
        order: link.order,
        points: Vec::new(),
    }
}

fn clusters(drawing: &Drawing) -> Vec<ClusterRecord> {
    let network = &drawing.network;
    let record = |(index, cluster): (usize, &Cluster)| ClusterRecord {
        id: cluster.id.clone(),
        label: cluster.label.clone(),
        parent: cluster.parent.map(|parent| network.clusters[parent].id.clone()),
        nodes: Vec::new(),
        area: drawing.frames.get(index).copied().flatten(),
        style: cluster.style.clone(),
    };
    let mut records: Vec<_> = network.clusters.iter().enumerate().map(record).collect();
    for node in &network.nodes {
        if let Some(cluster) = node.cluster {
            records[cluster].nodes.push(node.id.clone());
        }
    }
    records
}
