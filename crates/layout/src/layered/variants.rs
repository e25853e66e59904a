//! Chooses among the ways to rank a part. Each is searched briefly and drawn, and the drawings are
//! compared as a reader would: by crossings, bends, edges that run back, length and size.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;

use uncross_base::budget::Timer;
use uncross_base::error::Result;
use uncross_base::geometry::polyline;

use super::diagram::PartDiagram;
use super::earlier::EarlierPart;
use super::frames::Stacking;
use super::ranking::{self, Reversal, Variant};
use super::{Ranked, order, place};

/// A larger part, or any part of a much larger graph, is not worth the time.
const MOST_EDGES: usize = 150;
pub(super) const MOST_EDGES_IN_ALL: f64 = 1500.0;
/// In crossings: an edge against the flow, and a right angle.
const BACK_COST: f64 = 0.8;
const BEND_COST: f64 = 0.12;
/// How much length and size count, as exponents.
const LENGTH_WEIGHT: f64 = 0.2;
const SIZE_WEIGHT: f64 = 0.5;
/// A drawing counts this much better if each frame that can lie below its predecessors does.
const STACKED: f64 = 0.85;

/// Only the first variant is tried unless `tries_all`.
pub(super) fn best(
    diagram: PartDiagram,
    earlier: Option<&EarlierPart>,
    tries_all: bool,
    seed: u64,
    timer: Timer,
) -> Result<Ranked> {
    let stackings = [Stacking::None, Stacking::Frames, Stacking::All];
    let stackings = &stackings[..if diagram.frames.len() > 1 && earlier.is_none() { 3 } else { 1 }];
    let tries_all = tries_all && diagram.edges.len() <= MOST_EDGES;
    let mut candidates: Vec<(Ranked, Variant)> = Vec::new();
    let reversals = [Reversal::AsWritten, Reversal::Fewer, Reversal::Fewest];
    let levels = &[false, true][..1 + usize::from(diagram.has_lanes)];
    let variants = stackings.iter().flat_map(|&stacking| {
        levels.iter().flat_map(move |&is_level_between_lanes| {
            reversals.map(|reversal| Variant { stacking, reversal, is_level_between_lanes })
        })
    });
    // The ranks as written, with the same other choices, and the fewest edges that have run back
    // since.
    let (mut usual, mut fewest) = (Vec::new(), 0);
    for variant in variants.take(if tries_all { usize::MAX } else { 1 }) {
        let is_usual = variant.reversal == Reversal::AsWritten;
        if !is_usual && fewest == 0 {
            continue;
        }
        let mut diagram = diagram.clone();
        let (hierarchy, notes) = ranking::hierarchy(&mut diagram, earlier, variant);
        let ranked = Ranked { diagram, earlier: None, hierarchy, notes };
        if is_usual {
            usual = ranked.ranks();
        } else if ranked.backward_edges() >= fewest
            || !ranked.diagram.prefers_forward && ranked.buries_entry(&usual)
        {
            continue;
        }
        fewest = ranked.backward_edges();
        // Of two with the same ranks the later has more bounds, which keep its frames stacked.
        match candidates.iter().position(|other| other.0.ranks() == ranked.ranks()) {
            Some(same) => candidates[same] = (ranked, variant),
            None => candidates.push((ranked, variant)),
        }
    }
    let cost = |(ranked, variant): &(Ranked, Variant)| match earlier {
        _ if candidates.len() == 1 => Ok(0.0),
        Some(earlier) => Ok(earlier.disagreements(&ranked.diagram, &ranked.ranks()) as f64),
        None => cost(ranked, *variant, seed, timer),
    };
    let costs: Vec<f64> = candidates.iter().map(cost).collect::<Result<_>>()?;
    let best = (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b]));
    Ok(candidates.swap_remove(best.unwrap_or(0)).0)
}

impl Ranked {
    fn ranks(&self) -> Vec<usize> {
        self.hierarchy.nodes.iter().map(|node| node.rank).collect()
    }

    /// Whether a node at which a reader would start has left the first rank of its frame.
    fn buries_entry(&self, usual: &[usize]) -> bool {
        let (nodes, ranks) = (&self.diagram.nodes, self.ranks());
        let entries = |ranks: &[usize]| {
            let mut firsts = BTreeMap::new();
            for (index, node) in nodes.iter().enumerate().filter(|(_, node)| !node.is_proxy) {
                let first = firsts.entry(node.cluster).or_insert((usize::MAX, 0, 0));
                *first = (ranks[index], node.order, index).min(*first);
            }
            firsts
        };
        let (before, edges) = (entries(usual), &self.diagram.edges);
        let is_entry =
            |node: usize| before.get(&nodes[node].cluster).is_some_and(|first| first.2 == node);
        // Nor may a way back to the step after an entry become a second way into it.
        let is_second =
            |node: usize| edges.iter().any(|edge| edge.ends[1] == node && is_entry(edge.ends[0]));
        let is_turned =
            |[tail, head]: [usize; 2]| usual[tail] > usual[head] && ranks[tail] < ranks[head];
        before
            .values()
            .zip(entries(&ranks).into_values())
            .any(|(usual, now)| ranks[usual.2] > now.0)
            || edges.iter().any(|edge| is_turned(edge.ends) && is_second(edge.ends[1]))
    }

    fn backward_edges(&self) -> usize {
        let rank = |node: usize| self.hierarchy.nodes[node].rank;
        self.diagram
            .edges
            .iter()
            .filter(|edge| !edge.is_two_way && rank(edge.ends[0]) > rank(edge.ends[1]))
            .count()
    }
}

fn cost(ranked: &Ranked, variant: Variant, seed: u64, timer: Timer) -> Result<f64> {
    order::check_size([&ranked.hierarchy])?;
    let (ranks, faults) = order::sample(&ranked.hierarchy, seed, timer)?;
    let placement = place::place(ranked, &ranks, None);
    let routes = placement.routes.iter();
    let turns = routes
        .clone()
        .filter_map(|route| route.get(1..route.len().checked_sub(1)?))
        .flat_map(|route| route.array_windows());
    let bends: f64 = turns.map(|&[a, b, c]| (b - a).angle_to(c - b).abs() / FRAC_PI_2).sum();
    let length: f64 = routes.map(|route| polyline::length(route)).sum();
    let size = place::size(&ranked.diagram, &placement);
    let flaws = faults + BACK_COST * ranked.backward_edges() as f64 + BEND_COST * bends;
    // The same crossing is noticed less among more edges.
    let look = 1.0 + flaws / (3.0 + ranked.diagram.edges.len() as f64 / 4.0);
    let stacked = if variant.stacking == Stacking::None { 1.0 } else { STACKED };
    Ok(look * stacked * libm::pow(length, LENGTH_WEIGHT) * libm::pow(size.x + size.y, SIZE_WEIGHT))
}
