//! Crossings and broken rules from coordinates alone. Shares no code with the search.
//!
//! One exact sweep finds everything, in O((n + k) log n) for n segments and k findings.

mod findings;
mod line;
mod segment;
mod stress;
mod sweep;
#[cfg(test)]
mod tests;

use findings::{Fault, Findings};
pub use stress::stress;
use uncross_base::error::{Error, Result};
use uncross_base::geometry::Point;
use uncross_base::limits::{self, Limit};
use uncross_base::wording::quoted;
use uncross_model::{Drawing, Flaws, Layout};

/// The sweep multiplies three differences of coordinates, which must fit in 127 bits.
pub const MAX_COORDINATE: i64 = 1 << 40;

/// A drawing can break one rule a million times; the first few explain it.
const MAX_EXPLAINED: usize = 50;

/// Every point that two routes share, other than an end of both or a part of their overlap.
#[cfg(test)]
pub fn crossings(routes: &[Vec<Point>]) -> Vec<uncross_model::Crossing> {
    let routes: Vec<&[Point]> = routes.iter().map(Vec::as_slice).collect();
    inspect(&[], &routes, limits::MEETINGS).unwrap().crossings
}

/// Sets a drawing's `crossings` and `flaws` from its places and routes.
pub fn recount(drawing: &mut Drawing) -> Result<()> {
    let routes: Vec<&[Point]> = drawing.routes.iter().map(Vec::as_slice).collect();
    let is_straight = drawing.layout == Some(Layout::Straight);
    let limit = if is_straight { limits::STRAIGHT_CROSSINGS } else { limits::MEETINGS };
    let mut found = inspect(&drawing.places, &routes, limit)?;
    for (route, (link, points)) in drawing.network.links.iter().zip(&routes).enumerate() {
        let ends = [link.from, link.to].map(|node| Some(&drawing.places[node]));
        if [points.first(), points.last()] != ends {
            found.faults.push(Fault::LooseEnd { route });
        }
    }

    let all_crossings = found.crossings.len();
    let pairs = drawing.network.pairs().len();
    found.crossings.retain(|crossing| crossing.links[1] < pairs);
    let (firsts, repeats) = found.unlisted.split_at(pairs.min(found.unlisted.len()));
    drawing.unlisted_crossings = firsts.iter().sum();
    drawing.flaws = Flaws {
        repeat_crossings: (all_crossings - found.crossings.len()) as u64
            + repeats.iter().sum::<u64>(),
        overlap: found.overlap / drawing.scale.unwrap_or(1.0),
        broken_rules: explain_all(found.faults, drawing),
    };
    drawing.crossings = found.crossings;
    Ok(())
}

fn inspect(places: &[Point], routes: &[&[Point]], limit: Limit) -> Result<Findings> {
    let range = -MAX_COORDINATE..=MAX_COORDINATE;
    let mut points = places.iter().chain(routes.iter().copied().flatten());
    if let Some(far) = points.find(|point| !range.contains(&point.x) || !range.contains(&point.y)) {
        return Err(Error::new(format!(
            "the point {far} is past the limit of {MAX_COORDINATE} for a coordinate; \
             scale the drawing down"
        )));
    }
    let mut found = sweep::run(places, routes, limit)?;
    if !found.unlisted.is_empty() {
        found.unlist();
        found.crossings.shrink_to_fit();
    }
    found.crossings.sort_unstable_by(|a, b| {
        a.links.cmp(&b.links).then(a.x.total_cmp(&b.x)).then(a.y.total_cmp(&b.y))
    });
    Ok(found)
}

fn explain_all(mut faults: Vec<Fault>, drawing: &Drawing) -> Vec<String> {
    faults.sort_unstable();
    faults.dedup();
    let first_few = faults.iter().take(MAX_EXPLAINED);
    let mut lines: Vec<String> = first_few.map(|fault| explain(*fault, drawing)).collect();
    if faults.len() > lines.len() {
        lines.push(format!("and {} more", faults.len() - lines.len()));
    }
    lines
}

fn explain(fault: Fault, drawing: &Drawing) -> String {
    let name = |node: usize| quoted(&drawing.network.nodes[node].id);
    let link = |route: usize| &drawing.network.links[route];
    let the_link =
        |route| format!("the link {} - {}", name(link(route).from), name(link(route).to));
    let place = |node: usize| drawing.places[node];
    match fault {
        Fault::SharedPlace { nodes: [a, b] } => {
            format!("{} and {} share the place {}", name(a), name(b), place(a))
        }
        Fault::LooseEnd { route } => format!(
            "{} does not end at its nodes, which are at {} and {}",
            the_link(route),
            place(link(route).from),
            place(link(route).to)
        ),
        Fault::ThroughNode { route, node } => {
            format!("{} runs through {} at {}", the_link(route), name(node), place(node))
        }
        Fault::SelfCrossing { route, near } => {
            format!("{} crosses itself near {near}", the_link(route))
        }
        Fault::RepeatedPoint { route, at } => format!("{} repeats the point {at}", the_link(route)),
    }
}
