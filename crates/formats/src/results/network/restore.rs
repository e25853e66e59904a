//! Makes a drawing of a record, which may be anyone's.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use super::{ClusterRecord, LineRecord, LinkRecord, NodeRecord};
use crate::results::Record;
use crate::results::restore::required;
use uncross_base::error::{Error, Result};
use uncross_base::geometry::Point;
use uncross_base::limits;
use uncross_base::natural_order::natural_key;
use uncross_base::wording::quoted;
use uncross_model::{Cluster, Direction, Drawing, Link, Node, RankSet};

type Line = (Link, Vec<Point>);

/// Takes the network and its geometry out of the record. Nothing is counted yet.
pub fn restore(record: &mut Record) -> Result<Drawing> {
    let mut drawing = Drawing { layout: record.layout, flow: record.flow, ..Drawing::default() };
    let bare_loops = add_nodes(&mut drawing, required(record.nodes.take(), "nodes")?)?;
    let ids = Ids(drawing.network.nodes.iter().map(|node| node.id.clone()).zip(0..).collect());
    let links = record.links.take().unwrap_or_default();
    limits::LINKS.check(links.len() + record.loops.len() + record.invisible_links.len())?;
    let mut lines = if record.loops.is_empty() { bare_loops } else { Vec::new() };
    for line in take(&mut record.loops) {
        lines.push(ids.line(line)?);
    }
    for link in links {
        lines.extend(ids.lines(link)?);
    }
    add_lines(&mut drawing, lines);
    add_clusters(&mut drawing, take(&mut record.clusters), &ids)?;

    let network = &mut drawing.network;
    for line in take(&mut record.invisible_links) {
        network.invisible_links.push(ids.line(line)?.0);
    }
    for set in take(&mut record.ranks) {
        let nodes = set.nodes.iter().map(|id| ids.find(id, || "a rank".to_owned()));
        network
            .constraints
            .ranks
            .push(RankSet { rank: set.rank, nodes: nodes.collect::<Result<_>>()? });
    }
    (network.constraints.wants_layers, network.constraints.flow) =
        (record.flow.is_some(), record.flow);
    (network.title, network.attribute_types) =
        (record.title.take(), take(&mut record.attribute_types));
    network.check_styles()?;
    let boxes: Vec<_> = record.link_labels.iter().filter_map(|label| label.area).collect();
    if boxes.len() == network.link_labels().count() {
        drawing.label_boxes = boxes;
    }
    Ok(drawing)
}

/// Gives the loops that the nodes' own counts tell of.
fn add_nodes(drawing: &mut Drawing, mut nodes: Vec<NodeRecord>) -> Result<Vec<Line>> {
    limits::NODES.check(nodes.len())?;
    nodes.sort_by_cached_key(|node| natural_key(&node.id));
    if let Some(pair) = nodes.windows(2).find(|pair| pair[0].id == pair[1].id) {
        return Err(Error::new(format!("two nodes have the id {}", quoted(&pair[0].id))));
    }
    drawing.node_boxes =
        nodes.iter().map(|node| node.area).collect::<Option<_>>().unwrap_or_default();
    let mut loops = Vec::new();
    for (index, record) in nodes.into_iter().enumerate() {
        let NodeRecord { id, label, x, y, attributes, style, order, .. } = record;
        let (label, style) = (label.unwrap_or_else(|| id.clone()), style.map(Arc::new));
        let mut node = Node { id, label, attributes, style, cluster: None, order };
        if record.shape.is_some() {
            node.style_mut().shape = record.shape;
        }
        drawing.network.nodes.push(node);
        drawing.places.push(Point { x, y });
        if record.loops > 0 {
            let link = Link::new([index; 2], Direction::None, None);
            loops.push((Link { count: record.loops, ..link }, Vec::new()));
        }
    }
    Ok(loops)
}

/// A document should list each pair once and no loop as a link; others are read all the same.
fn add_lines(drawing: &mut Drawing, lines: Vec<Line>) {
    (drawing.routes, drawing.loop_routes) = drawing.network.set_lines_with(lines);
    if drawing.loop_routes.iter().any(|route| route.len() < 3) {
        drawing.loop_routes.clear();
    }
}

fn add_clusters(drawing: &mut Drawing, records: Vec<ClusterRecord>, ids: &Ids) -> Result<()> {
    let mut earlier = HashMap::new();
    for ClusterRecord { id, label, parent, nodes, area, style } in records {
        let what = || format!("the cluster {}", quoted(&id));
        let parent = parent.map(|parent| earlier.get(&parent).copied().ok_or(parent)).transpose();
        let parent = parent.map_err(|parent| {
            Error::new(format!("{} must come after its parent {}", what(), quoted(&parent)))
        })?;
        let clusters = &drawing.network.clusters;
        limits::NESTING
            .check(std::iter::successors(parent, |&at: &usize| clusters[at].parent).count())?;
        for node in &nodes {
            drawing.network.nodes[ids.find(node, what)?].cluster = Some(clusters.len());
        }
        earlier.insert(id.clone(), clusters.len());
        drawing.network.clusters.push(Cluster { id, label, parent, style });
        drawing.frames.push(area);
    }
    Ok(())
}

/// The index of each node, by its id.
struct Ids(HashMap<String, usize>);

impl Ids {
    fn find(&self, id: &str, what: impl Fn() -> String) -> Result<usize> {
        self.0.get(id).copied().ok_or_else(|| {
            Error::new(format!("{} names {}, which is not among the nodes", what(), quoted(id)))
        })
    }

    fn ends(&self, from: &str, to: &str) -> Result<[usize; 2]> {
        let what = || the_link(from, to);
        Ok([self.find(from, what)?, self.find(to, what)?])
    }

    fn line(&self, record: LineRecord) -> Result<Line> {
        let link = Link {
            count: record.count.unwrap_or(1).max(1),
            merged: record.merged,
            style: record.style.map(Arc::new),
            order: record.order,
            ..Link::new(self.ends(&record.from, &record.to)?, record.direction, record.weight)
        };
        Ok((link, record.points))
    }

    fn lines(&self, record: LinkRecord) -> Result<Vec<Line>> {
        let LinkRecord { from, to, points, direction, count, weight, repeats, lines } = record;
        let fault = |cause| Err(Error::new(format!("{} {cause}", the_link(&from, &to))));
        if points.is_empty() || repeats.iter().any(Vec::is_empty) {
            return fault("has no points");
        }
        let plain = Link::new(self.ends(&from, &to)?, direction, None);
        let links = if lines.is_empty() {
            let count = count.unwrap_or(1).saturating_sub(repeats.len() as u32).max(1);
            [vec![Link { count, weight, ..plain.clone() }], vec![plain.clone(); repeats.len()]]
                .concat()
        } else {
            lines.into_iter().map(|line| Ok(self.line(line)?.0)).collect::<Result<_>>()?
        };
        if links.len() != 1 + repeats.len() || links.iter().any(|link| link.pair() != plain.pair())
        {
            return fault("has lines that do not match its routes");
        }
        let mut lines: Vec<Line> =
            links.into_iter().zip([points].into_iter().chain(repeats)).collect();
        lines.iter_mut().filter(|line| line.0.from != plain.from).for_each(|line| line.1.reverse());
        Ok(lines)
    }
}

fn the_link(from: &str, to: &str) -> String {
    format!("the link {} - {}", quoted(from), quoted(to))
}
