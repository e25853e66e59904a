//! Makes a drawing of a record, which may be anyone's.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use super::{ClusterRecord, LinkRecord, NodeRecord};
use crate::results::Record;
use crate::results::restore::required;
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Area, Point};
use uncross_base::limits;
use uncross_base::natural_order::natural_key;
use uncross_base::sort::CompactSort;
use uncross_base::wording::quoted;
use uncross_layout::audit::MAX_COORDINATE;
use uncross_layout::{ClusterBoxes, Milestone};
use uncross_model::{
    Cluster, Constraints, Direction, Drawing, End, Geometry, Link, Network, Node, Owner, RankSet,
};

/// A line with its route and the boxes of its texts.
type Line = (Link, (Vec<Point>, Vec<Option<Area>>));

/// Takes the network and its geometry out of the record. Nothing is counted yet.
pub fn restore(record: &mut Record) -> Result<Drawing> {
    let is_positive = |value: &f64| value.is_normal() && *value > 0.0;
    let milestone = |&[work, crossings]: &[u64; 2]| Milestone { work, crossings };
    let constraints =
        Constraints { layout: record.file_layout, flow: record.flow, ..Constraints::default() };
    let network = Network {
        is_diagram: record.diagram,
        title: record.title.take(),
        style: take(&mut record.style),
        constraints,
        attribute_types: take(&mut record.attribute_types),
        link_attribute_types: take(&mut record.link_attribute_types),
        ..Network::default()
    };
    let geometry = Geometry {
        layout: record.layout,
        flow: record.flow,
        routing: record.routing.unwrap_or_default(),
        font_size: record.label_size.filter(is_positive),
        scale: record.scale.filter(is_positive),
        is_mirrored: record.mirrored,
        history: record.history.iter().map(milestone).collect(),
        ..Geometry::default()
    };
    let mut restorer = Restorer { network, geometry, ends: HashMap::new() };
    let mut nodes = required(record.nodes.take(), "nodes")?;
    restorer.add_nodes(&mut nodes)?;
    take(&mut record.clusters).into_iter().try_for_each(|cluster| restorer.add_cluster(cluster))?;
    restorer.add_lines(record, &nodes)?;
    for set in take(&mut record.ranks) {
        let nodes =
            set.nodes.iter().map(|id| restorer.node(id, "a rank")).collect::<Result<_>>()?;
        restorer.network.constraints.ranks.push(RankSet { rank: set.rank, nodes });
    }
    let Restorer { network, geometry, .. } = restorer;
    network.check_styles()?;
    check_range(&geometry).map(|()| Drawing { network, geometry })
}

struct Restorer {
    network: Network,
    geometry: Geometry,
    /// Each node and each cluster, by its id.
    ends: HashMap<String, End>,
}

impl Restorer {
    /// Leaves the records in the order of the network.
    fn add_nodes(&mut self, records: &mut [NodeRecord]) -> Result<()> {
        limits::NODES.check(records.len())?;
        records.compact_sort_by_cached_key(|node| natural_key(&node.id));
        self.geometry.node_boxes =
            records.iter().map(|node| node.area).collect::<Option<_>>().unwrap_or_default();
        for (index, record) in records.iter_mut().enumerate() {
            let id = take(&mut record.id);
            if self.ends.insert(id.clone(), End::Node(index)).is_some() {
                return Err(Error::new(format!("two nodes have the id {}", quoted(&id))));
            }
            let mut node = Node {
                label: record.label.take().unwrap_or_else(|| id.clone()),
                id,
                attributes: take(&mut record.attributes),
                style: record.style.take().map(Arc::new),
                cluster: None,
                order: record.order,
            };
            if record.shape.is_some() {
                node.style_mut().shape = record.shape;
            }
            self.network.nodes.push(node);
            self.geometry.places.push(Point { x: record.x, y: record.y });
        }
        Ok(())
    }

    fn add_cluster(&mut self, record: ClusterRecord) -> Result<()> {
        let ClusterRecord { id, label, parent, nodes, area, title_box, mark, style } = record;
        let (index, what) = (self.network.clusters.len(), format!("the cluster {}", quoted(&id)));
        let parent = parent.map(|parent| {
            self.ends.get(&parent).and_then(|end| end.cluster()).ok_or_else(|| {
                Error::new(format!("{what} must come after its parent {}", quoted(&parent)))
            })
        });
        let parent = parent.transpose()?;
        if self.ends.insert(id.clone(), End::Cluster(index)).is_some() {
            return Err(Error::new(format!("{what} shares its id with a node or another cluster")));
        }
        for node in &nodes {
            let node = self.node(node, &what)?;
            self.network.nodes[node].cluster = Some(index);
        }
        self.network.clusters.push(Cluster { id, label, parent, style });
        self.geometry.clusters.push(ClusterBoxes { frame: area, title: title_box, mark });
        limits::NESTING.check(self.network.clusters_around(End::Cluster(index)).count())
    }

    /// The texts in `link_labels` follow the order of `links` and then of `loops`.
    fn add_lines(&mut self, record: &mut Record, nodes: &[NodeRecord]) -> Result<()> {
        let mut lines: Vec<Line> = Vec::new();
        // A document without `loops` may still give each node its number of them.
        for (index, node) in nodes.iter().enumerate() {
            if node.loops > 0 && record.loops.is_empty() {
                let link = Link::new([index; 2], Direction::None, None);
                lines.push((Link { count: node.loops, ..link }, Default::default()));
            }
        }
        let visible = record.links.take().into_iter().flatten().chain(take(&mut record.loops));
        let invisible = take(&mut record.invisible_links).into_iter().map(|line| (line, true));
        let mut boxes = record.link_labels.iter().map(|label| label.area);
        for (line, is_invisible) in visible.map(|line| (line, false)).chain(invisible) {
            let (link, route) = self.line(line, is_invisible)?;
            let boxes = link.style().labels().map(|_| boxes.next().flatten()).collect();
            lines.push((link, (route, boxes)));
            limits::LINKS.check(lines.len())?;
        }
        let (routes, boxes): (_, Vec<_>) = self.network.set_lines_with(lines).into_iter().unzip();
        let mut on_links = boxes.into_iter().flatten();
        let boxes = self.network.labels().map(|(owner, _)| match owner {
            Owner::Edge(..) => on_links.next().flatten(),
            Owner::Node(node) => nodes[node].label_box,
        });
        self.geometry.label_boxes = boxes.map_while(|area| area).collect();
        self.geometry.routes = routes;
        Ok(())
    }

    /// The list that a line is in says whether it is seen, so that no style can hide it from a
    /// count.
    fn line(&self, record: LinkRecord, is_invisible: bool) -> Result<(Link, Vec<Point>)> {
        let what = || format!("the link {} - {}", quoted(&record.from), quoted(&record.to));
        let [tail, head] = [&record.from, &record.to]
            .map(|id| self.ends.get(id).copied().ok_or_else(|| unknown(id, &what())));
        let mut link = Link {
            count: record.count.unwrap_or(1).max(1),
            attributes: record.attributes,
            merged: record.merged,
            style: record.style.map(Arc::from),
            order: record.order,
            ..Link::between([tail?, head?], record.direction, record.weight)
        };
        if link.style().invisible != is_invisible {
            Arc::make_mut(link.style.get_or_insert_default()).invisible = is_invisible;
        }
        match record.points.len() {
            length if is_invisible || link.is_loop() && length < 3 => Ok((link, Vec::new())),
            0 => Err(Error::new(format!("{} has no points", what()))),
            _ => Ok((link, record.points)),
        }
    }

    fn node(&self, id: &str, what: &str) -> Result<usize> {
        self.ends.get(id).and_then(|end| end.node()).ok_or_else(|| unknown(id, what))
    }
}

fn unknown(id: &str, what: &str) -> Error {
    Error::new(format!("{what} names {}, which is not among the nodes", quoted(id)))
}

/// The audit looks at neither boxes nor loops.
fn check_range(geometry: &Geometry) -> Result<()> {
    let of_clusters =
        geometry.clusters.iter().flat_map(|boxes| [boxes.frame, boxes.title, boxes.mark]);
    let boxes = geometry.node_boxes.iter().chain(&geometry.label_boxes).copied();
    let boxes = boxes.chain(of_clusters.flatten());
    if boxes.clone().any(|[_, _, width, height]| width < 0 || height < 0) {
        return Err(Error::new("a box has a negative width or height"));
    }
    let points = geometry.routes.iter().flatten().flat_map(|point| [point.x, point.y]);
    let mut numbers = boxes.flatten().chain(points);
    let far = numbers.find(|number| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(number));
    let cause = |far| format!("{far} is past the limit of {MAX_COORDINATE} for a coordinate");
    far.map_or(Ok(()), |far| Err(Error::new(cause(far))))
}
