//! Searches that keep an arrangement: that of an earlier drawing, or one that was stretched to a
//! page.
//!
//! Each known node gets an *anchor* at its old place, and annealing charges for its distance from
//! there. The charge starts high, and is lowered until the crossings are about as few as before or
//! the nodes move too far.

use super::anneal::Cooling;
use super::goal::Goal;
use super::rooms::Rooms;
use super::stress::Stress;
use super::subgraph::{Place, mean, place, transform, vector};
use super::{Job, PartPlaces};
use uncross_base::geometry::Vector;
use uncross_base::random::Random;

/// What it costs to move a node by the drawing's radius, in crossings. Each is tried in turn, until
/// the crossings are as few as before.
const DRIFT_PRICES: [f64; 6] = [30.0, 10.0, 5.0, 2.5, 1.2, 0.6];
/// The mean distance that the nodes may move, as a share of that radius.
const MOST_DRIFT: f64 = 0.08;
const START_TEMPERATURE: f64 = 0.35;

/// What an earlier drawing says of a part.
pub(super) struct Earlier {
    /// In its own units. `None` for a new node.
    pub places: Vec<Option<Vector>>,
    /// Its font size, if it had boxes and straight edges.
    pub font: Option<f64>,
    pub crossings: f64,
}

pub(super) fn solve(job: &Job, earlier: &Earlier) -> PartPlaces {
    let (graph, mut random) = (job.graph, job.random(0));
    let stress = Stress::new(graph, &mut random);
    let (places, factor) = start(job, &stress, earlier, &mut random);
    let anchor = |(&at, earlier): (&Place, &Option<Vector>)| earlier.map(|_| at);
    let anchors: Vec<_> = places.iter().zip(&earlier.places).map(anchor).collect();
    let rooms = match earlier.font {
        Some(font) => Rooms { sizes: job.sizes, font: Some(font * factor) },
        None => Rooms::fitting(job, &places),
    };
    let radius = radius(&anchors);
    let free = Goal::new(graph, &stress, f64::INFINITY, job.balance);
    let goal = Goal { anchors: &anchors, rooms: Some(&rooms), ..free };
    let first = goal.draft(places);
    let is_settled = anchors.iter().all(Option::is_some) && first.crossings <= earlier.crossings;

    let mut best = None;
    for (attempt, price) in DRIFT_PRICES.into_iter().enumerate() {
        let start_temperature = if is_settled { 0.0 } else { START_TEMPERATURE };
        let progress = &|step: f64| (job.progress)(step / DRIFT_PRICES.len() as f64);
        let cooling = Cooling { start_temperature, quota: job.quota.part(0.3), progress };
        // The anchors already keep the distances, so each attempt gives stress less weight.
        let stress_exponent = goal.stress_exponent / (1 + attempt * attempt) as f64;
        let drift = price * goal.price_scale(first.crossings) / radius;
        let goal = Goal { drift, stress_exponent, ..goal };
        let draft = goal.anneal(first.clone(), cooling, &mut random);
        let is_near = mean_drift(&draft.places, &anchors) <= MOST_DRIFT * radius;
        let fewest = best.as_ref().map_or(f64::INFINITY, |(crossings, _)| *crossings);
        let is_enough = draft.crossings <= 1.04 * earlier.crossings + 1.0;
        if best.is_none() || is_near && draft.crossings < fewest {
            best = Some((draft.crossings, draft.places));
        }
        if is_settled || is_enough || !is_near || !goal.seeks_fewer_crossings() {
            break;
        }
    }
    PartPlaces { places: best.expect("the first attempt is kept").1, font: rooms.font }
}

/// Moves nodes a little to give them these rooms. No move adds a crossing.
pub(super) fn make_room(job: &Job, places: Vec<Place>, rooms: &Rooms) -> Vec<Place> {
    let (graph, mut random) = (job.graph, job.random(0));
    let stress = Stress::new(graph, &mut random);
    let anchors: Vec<_> = places.iter().copied().map(Some).collect();
    let free = Goal::new(graph, &stress, f64::INFINITY, job.balance);
    let drift = DRIFT_PRICES[2] / radius(&anchors);
    let goal = Goal { anchors: &anchors, rooms: Some(rooms), drift, stress_exponent: 0.01, ..free };
    let cooling = Cooling { start_temperature: 0.0, quota: job.quota, progress: &|_| () };
    goal.anneal(goal.draft(places), cooling, &mut random).places
}

/// The earlier places in hops, with the new nodes where stress is least; and the hops per unit.
fn start(job: &Job, stress: &Stress, earlier: &Earlier, random: &mut Random) -> (Vec<Place>, f64) {
    let mut known = earlier.places.clone();
    let mut queue: Vec<usize> = (0..known.len()).filter(|&node| known[node].is_some()).collect();
    let (old_count, origin) = (queue.len(), known[queue[0]].unwrap_or_default());
    for next in 0..known.len() {
        let Some(&node) = queue.get(next) else { break };
        for &other in job.graph.neighbours(node) {
            if known[other as usize].is_none() {
                known[other as usize] = known[node];
                queue.push(other as usize);
            }
        }
    }
    let mut places = Vec::from_iter(known.iter().map(|at| place(at.unwrap_or(origin) - origin)));
    let factor = stress.measure(&places).1;
    // Another program may have put nodes on one spot, or exactly on an edge.
    let mut nudge = || (random.share() - 0.5) * 2e-4;
    transform(&mut places, |at| at * factor + Vector::new(nudge(), nudge()));
    stress.descend(&mut places, &queue[old_count..], random, job.quota.timer);
    (places, factor)
}

/// The root-mean-square distance of the anchors from their centre; at least half a hop.
fn radius(anchors: &[Option<Place>]) -> f64 {
    let points = || anchors.iter().flatten().copied().map(vector);
    let (count, centre) = (points().count() as f64, mean(points()));
    (points().map(|at| (at - centre).square()).sum::<f64>() / count).sqrt().max(0.5)
}

fn mean_drift(places: &[Place], anchors: &[Option<Place>]) -> f64 {
    let known = places.iter().zip(anchors).filter_map(|(&at, &anchor)| Some([at, anchor?]));
    let drifts = known.map(|[at, anchor]| (vector(at) - vector(anchor)).length());
    drifts.sum::<f64>() / anchors.iter().flatten().count() as f64
}
