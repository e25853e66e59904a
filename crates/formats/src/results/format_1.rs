//! Turns a case of format 1 into one of format 2.
//!
//! Format 1 had one record for each linked pair. The pair's further routes were its `repeats`,
//! which `crossings` left out, and its `lines` told what each route stood for. A link to a cluster
//! ran on to one of the members, and its style named the cluster at whose frame a picture cut it
//! off.

use std::collections::HashMap;
use std::mem::take;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Record;
use super::network::{self, LinkRecord};
use super::restore::compare_claims;
use crate::input::sketch::start_on_frame;
use uncross_base::error::{Error, Result, guarded};
use uncross_base::geometry::{Area, Point};
use uncross_base::is_default;
use uncross_base::wording::quoted;
use uncross_model::{Layout, LinkStyle, separate_ids};

#[derive(Deserialize)]
pub(super) struct OldCase {
    links: Option<Vec<OldLink>>,
    #[serde(default)]
    loops: Vec<OldLink>,
    #[serde(default)]
    invisible_links: Vec<OldLink>,
    #[serde(flatten)]
    rest: Record,
}

/// A pair, or one of its lines.
#[derive(Clone, Deserialize)]
struct OldLink {
    #[serde(default)]
    points: Vec<Point>,
    #[serde(default)]
    repeats: Vec<Vec<Point>>,
    #[serde(default)]
    lines: Vec<OldLink>,
    style: Option<Box<StoredStyle>>,
    #[serde(flatten)]
    rest: LinkRecord,
}

/// A link's style, with the ids of the clusters that format 1 and the exports of its time name at
/// its tail and its head.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct StoredStyle {
    #[serde(flatten)]
    pub style: LinkStyle,
    #[serde(skip)]
    pub clusters: [Option<String>; 2],
}

impl TryFrom<Value> for StoredStyle {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> serde_json::Result<Self> {
        let clusters = ["tail", "head"].map(|end| value[end]["cluster"].as_str().map(String::from));
        Ok(Self { style: LinkStyle::deserialize(value)?, clusters })
    }
}

impl From<OldCase> for Record {
    fn from(mut case: OldCase) -> Self {
        if let Err(error) = guarded(|| case.migrate()).flatten() {
            case.rest.fail(&error);
            case.rest.nodes = None;
        }
        case.rest
    }
}

impl OldCase {
    fn migrate(&mut self) -> Result<()> {
        let record = &mut self.rest;
        record.diagram = record.nodes.iter().flatten().any(|node| node.order > 0);
        record.file_layout = if record.flow.is_some() { Layout::Layered } else { Layout::Auto };
        let clusters = rename_clusters(record);
        // The repeats come last, as their texts do in `link_labels`.
        let (mut lines, mut repeats) = (Vec::new(), Vec::new());
        for pair in self.links.take().into_iter().flatten() {
            let mut own = pair.into_lines()?;
            repeats.extend(own.drain(1..));
            lines.extend(own);
        }
        let mut styles = lines.iter().chain(&repeats).filter_map(|line| line.style.as_ref());
        let is_cut = styles.any(|style| !is_default(&style.clusters));
        if is_cut || !repeats.is_empty() {
            settle_claims(record, &lines)?;
        }
        // The bound was proven for links to members, and need not hold for links to frames.
        record.lower_bound = record.lower_bound.filter(|_| !is_cut);
        lines.extend(repeats);
        let migrated = |lines: Vec<OldLink>| {
            lines.into_iter().map(|line| line.into_record(&clusters)).collect()
        };
        record.links = Some(migrated(lines));
        record.loops = migrated(take(&mut self.loops));
        record.invisible_links = migrated(take(&mut self.invisible_links));
        Ok(())
    }
}

/// The new id and the frame of each cluster, by its old id.
type Clusters = HashMap<String, (String, Option<Area>)>;

/// Format 1 let a cluster have the id of a node.
fn rename_clusters(record: &mut Record) -> Clusters {
    let old_ids: Vec<String> = record.clusters.iter().map(|cluster| cluster.id.clone()).collect();
    let nodes = record.nodes.iter().flatten().map(|node| node.id.as_str());
    separate_ids(nodes, record.clusters.iter_mut().map(|cluster| &mut cluster.id).collect());
    let renamed = record.clusters.iter().map(|cluster| (cluster.id.clone(), cluster.area));
    let clusters: Clusters = old_ids.into_iter().zip(renamed).collect();
    for parent in record.clusters.iter_mut().flat_map(|cluster| &mut cluster.parent) {
        if let Some((id, _)) = clusters.get(parent) {
            parent.clone_from(id);
        }
    }
    clusters
}

/// Judges the claims by the count that format 1 meant, among the whole first lines of the pairs,
/// and then takes out those that format 2 would read otherwise.
fn settle_claims(record: &mut Record, first_lines: &[OldLink]) -> Result<()> {
    let links = first_lines.iter().map(|line| line.clone().into_record(&Clusters::new()));
    let (nodes, layout) = (record.nodes.clone(), record.layout);
    let mut counted = Record { nodes, layout, links: Some(links.collect()), ..Record::default() };
    let mut drawing = network::restore(&mut counted)?;
    drawing.recount()?;
    let mut false_claims = Vec::new();
    record.lower_bound =
        compare_claims(record, drawing.geometry.crossing_count(), &mut false_claims);
    (record.crossings, record.optimal, record.false_claims) = (None, None, false_claims);
    Ok(())
}

impl OldLink {
    /// The lines of a pair, each with its route from its own tail to its own head.
    fn into_lines(mut self) -> Result<Vec<Self>> {
        let (first, repeats, mut lines) =
            (take(&mut self.points), take(&mut self.repeats), take(&mut self.lines));
        let LinkRecord { from, to, count, .. } = self.rest.clone();
        if lines.is_empty() {
            // Each repeat is then one plain link, and the first line is all the others.
            lines = vec![self; 1 + repeats.len()];
            lines[0].rest.count = count.map(|count| count.saturating_sub(repeats.len() as u32));
            lines[1..].iter_mut().for_each(|it| (it.rest.count, it.rest.weight) = (None, None));
        }
        let is_of_pair = |Self { rest: line, .. }: &Self| {
            [[&from, &to], [&to, &from]].contains(&[&line.from, &line.to])
        };
        if lines.len() != 1 + repeats.len() || !lines.iter().all(is_of_pair) {
            let [from, to] = [&from, &to].map(|id| quoted(id));
            let cause = format!("the link {from} - {to} has lines that do not match its routes");
            return Err(Error::new(cause));
        }
        for (line, route) in lines.iter_mut().zip([first].into_iter().chain(repeats)) {
            line.points = route;
            if line.rest.from != from {
                line.points.reverse();
            }
        }
        Ok(lines)
    }

    fn into_record(self, clusters: &Clusters) -> LinkRecord {
        let mut record = LinkRecord { points: self.points, ..self.rest };
        let Some(stored) = self.style else { return record };
        for (end, cluster) in [&mut record.from, &mut record.to].into_iter().zip(&stored.clusters) {
            if let Some((id, frame)) = cluster.as_ref().and_then(|id| clusters.get(id)) {
                end.clone_from(id);
                if let Some(frame) = *frame {
                    start_on_frame(&mut record.points, frame);
                }
            }
            record.points.reverse();
        }
        record.style = (!is_default(&stored.style)).then(|| Box::new(stored.style));
        record
    }
}
