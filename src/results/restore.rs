//! Turns the cases of a document back into outcomes. Every count is made again from the geometry.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};

use super::record::{Arrows, LinkRecord, NodeRecord};
use super::{Record, Status, parse};
use crate::case::{About, Kind, Outcome};
use crate::error::{Error, Result};
use crate::geometry::Point;
use crate::graph::audit;
use crate::natural_order::natural_key;
use crate::network::{Direction, Link, Node};
use crate::solution::{Drawing, Milestone, Solution, Walk};
use crate::wording::quoted;
use crate::{limits, piper};

/// The cases of the document `text`, which came from `file`.
pub(crate) fn restore(text: &str, file: &str) -> Result<Vec<Outcome>> {
    let records = parse::records(text).map_err(|error| error.in_file(file))?;
    Ok((1..).zip(records).map(|(number, record)| outcome(record, number, file)).collect())
}

fn outcome(mut record: Record, number: usize, file: &str) -> Outcome {
    record.warnings.truncate(record.warnings.len().saturating_sub(record.picture_warnings));
    let about = About {
        id: if record.id.is_empty() { format!("case-{number}") } else { record.id.clone() },
        kind: record.kind,
        source: if record.source.is_empty() { file.to_owned() } else { record.source.clone() },
        warnings: std::mem::take(&mut record.warnings),
        timing: record.timing_ms.of_solving(),
    };
    if record.status == Status::Error && record.nodes.is_none() && record.points.is_none() {
        let cause = record.error.unwrap_or_else(|| "the case was not solved".to_owned());
        return Outcome::new(about, Err(Error::new(cause)));
    }
    let mut false_claims = Vec::new();
    let solution = match record.kind {
        Kind::Graph => drawing(record, &mut false_claims).map(Solution::Drawing),
        Kind::Piper => walk(record, &mut false_claims).map(Solution::Walk),
    };
    Outcome { about, solution: solution.map_err(|error| error.in_file(file)), false_claims }
}

fn walk(mut record: Record, false_claims: &mut Vec<String>) -> Result<Walk> {
    let mut walk = Walk {
        text: required(record.text.take(), "text")?,
        points: required(record.points.take(), "points")?,
        rows: required(record.rows.take(), "rows")?,
        lower_bound: 1,
        ruled_out: Vec::new(),
    };
    if let Some(bound) = compare_claims(&record, piper::replay(&walk)?, false_claims) {
        (walk.lower_bound, walk.ruled_out) = (bound, record.ruled_out);
    }
    Ok(walk)
}

fn drawing(mut record: Record, false_claims: &mut Vec<String>) -> Result<Drawing> {
    let is_positive = |value: &f64| value.is_normal() && *value > 0.0;
    let milestone = |&[work, crossings]: &[u64; 2]| Milestone { work, crossings };
    let mut drawing = Drawing {
        label_size: record.label_size.filter(is_positive),
        scale: record.scale.filter(is_positive),
        history: record.history.iter().map(milestone).collect(),
        ..Drawing::default()
    };
    add_nodes(&mut drawing, required(record.nodes.take(), "nodes")?)?;
    add_links(&mut drawing, record.links.take().unwrap_or_default())?;
    audit::recount(&mut drawing)?;
    let crossings = drawing.crossings.len() as u64;
    drawing.lower_bound = compare_claims(&record, crossings, false_claims).unwrap_or(0);
    Ok(drawing)
}

/// Notes what the recount denies, and gives the claimed lower bound unless that is among it.
fn compare_claims(record: &Record, found: u64, false_claims: &mut Vec<String>) -> Option<u64> {
    let (name, claimed) = match record.kind {
        Kind::Graph => ("crossings", record.crossings),
        Kind::Piper => ("area", record.area),
    };
    if let Some(claimed) = claimed.filter(|&claimed| claimed != found) {
        false_claims.push(format!("the document claims {name} {claimed}; the recount is {found}"));
    }
    let bound = record.lower_bound.unwrap_or(0);
    if bound > found {
        false_claims.push(format!("the lower bound {bound} is above the result {found}"));
    } else if bound < found && record.optimal == Some(true) {
        false_claims.push(format!("{found} is called optimal, but the lower bound is {bound}"));
    }
    record.lower_bound.filter(|&bound| bound <= found)
}

fn add_nodes(drawing: &mut Drawing, mut nodes: Vec<NodeRecord>) -> Result<()> {
    limits::NODES.check(nodes.len())?;
    nodes.sort_by_cached_key(|node| natural_key(&node.id));
    if let Some(pair) = nodes.windows(2).find(|pair| pair[0].id == pair[1].id) {
        return Err(Error::new(format!("two nodes have the id {}", quoted(&pair[0].id))));
    }
    for NodeRecord { id, label, x, y, loops, attributes } in nodes {
        let label = label.unwrap_or_else(|| id.clone());
        drawing.network.nodes.push(Node { id, label, loops, attributes });
        drawing.places.push(Point { x, y });
    }
    Ok(())
}

/// A document should list each pair once and no loops; one that does not is read all the same.
fn add_links(drawing: &mut Drawing, records: Vec<LinkRecord>) -> Result<()> {
    limits::LINKS.check(records.len())?;
    let mut by_pair: BTreeMap<[usize; 2], (Link, Vec<Vec<Point>>)> = BTreeMap::new();
    let node_named = drawing.network.nodes.iter().map(|node| node.id.clone()).zip(0..).collect();
    for record in records {
        let link = link(&record, &node_named)?;
        if link.from == link.to {
            let loops = &mut drawing.network.nodes[link.from].loops;
            *loops = loops.saturating_add(1);
            continue;
        }
        let routes = std::iter::once(record.points).chain(record.repeats);
        match by_pair.entry(link.pair()) {
            Entry::Vacant(entry) => _ = entry.insert((link, routes.collect())),
            Entry::Occupied(entry) => {
                let (first, known) = entry.into_mut();
                first.count = first.count.saturating_add(link.count);
                let is_reversed = first.from != link.from;
                let turn = |route: Vec<Point>| route.into_iter().rev().collect();
                known.extend(routes.map(|route| if is_reversed { turn(route) } else { route }));
            }
        }
    }
    for (index, (link, routes)) in by_pair.into_values().enumerate() {
        let mut routes = routes.into_iter();
        drawing.network.links.push(link);
        drawing.routes.extend(routes.next());
        drawing.repeat_routes.extend(routes.map(|route| (index, route)));
    }
    Ok(())
}

fn link(record: &LinkRecord, node_named: &HashMap<String, usize>) -> Result<Link> {
    let fault = |cause: String| {
        Error::new(format!("the link {} - {} {cause}", quoted(&record.from), quoted(&record.to)))
    };
    let find = |id: &String| {
        let found = node_named.get(id).copied();
        found.ok_or_else(|| fault(format!("names {}, which is not among the nodes", quoted(id))))
    };
    if record.points.is_empty() || record.repeats.iter().any(Vec::is_empty) {
        return Err(fault("has no points".to_owned()));
    }
    Ok(Link {
        from: find(&record.from)?,
        to: find(&record.to)?,
        direction: match record.direction {
            None => Direction::None,
            Some(Arrows::Forward) => Direction::Forward,
            Some(Arrows::Both) => Direction::Both,
        },
        count: record.count.unwrap_or(1).max(1),
        weight: record.weight,
    })
}

fn required<T>(field: Option<T>, name: &str) -> Result<T> {
    field.ok_or_else(|| Error::new(format!("the case has no `{name}`")))
}
