//! The search for a graph whose nodes have groups. Each group gets a disc that its nodes stay in.
//!
//! Springs tie the members of each group to a node of its own, which settles where the groups lie
//! and which members face which other group. Each group is then spread evenly over its disc, the
//! discs are packed, and annealing saves crossings within them.

use std::collections::BTreeMap;

use super::anneal::Cooling;
use super::goal::Goal;
use super::rooms::Rooms;
use super::stress::Stress;
use super::subgraph::{Place, Region, Subgraph, align_principal_axis, mean, place, vector};
use super::{Job, PartPlaces, count, springs};
use crate::problem::Problem;
use uncross_base::error::Result;
use uncross_base::geometry::Vector;
use uncross_base::limits;
use uncross_base::random::Random;
use uncross_base::sort::CompactSort;

/// In hops: the spring from a member to its group's node, and from that to the middle of all.
const TIES: [f32; 2] = [1.2, 4.0];
/// An edge between two groups is this many times as long as it would be within one.
const BETWEEN_GROUPS: f32 = 2.5;
/// The radius of a disc over the root of its members, which gives each about a square hop.
const RADIUS: f64 = 0.55;
/// Between two discs, in hops: room for the boxes that stick out, and for two outlines.
const GAP: f64 = 1.0;
/// How far members move from where springs put them towards an even spread.
const EVENNESS: f64 = 0.7;
/// The rounds in which discs are drawn together and pushed apart.
const ROUNDS: usize = 120;
/// The first temperatures and the shares of the work, without room for the nodes and with it.
const COOLINGS: [(f64, f64); 2] = [(0.8, 0.45), (0.4, 0.45)];

/// The nodes of each group. Those without one count as a group.
pub(super) fn members(problem: &Problem) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    (0..problem.sizes.len())
        .for_each(|it| groups.entry(&problem.node(it).group).or_default().push(it));
    groups.into_values().collect()
}

pub(super) fn solve(job: &Job, groups: &[Vec<usize>]) -> Result<PartPlaces> {
    limits::GROUPS.check(groups.len())?;
    let (tied, mut random) = (tied(job.graph, groups), job.random(0));
    let stress = Stress::new(&tied, &mut random);
    let start = |run: usize| {
        let mut places = stress.minimum(&mut job.random(1 + run), job.quota.timer);
        springs::spread(&tied, &mut places, job.spring_steps, job.quota.part(0.1).timer);
        places.truncate(job.graph.node_count);
        align_principal_axis(&mut places);
        let regions = into_discs(groups, &mut places);
        (count::crossings(job.graph, &places), places, regions)
    };
    let runs = if job.graph.node_count < 1000 { 2 * job.runs } else { 1 };
    let best = (0..runs).map(start).min_by(|a, b| a.0.total_cmp(&b.0));
    let (crossings, places, regions) = best.expect("there is a start");
    limits::STRAIGHT_CROSSINGS.check(crossings as usize)?;

    let mut graph = job.graph.clone();
    graph.regions = regions;
    // The discs leave no say to the hops, so the distances to keep are those of the start.
    let distances = Stress::new(&graph, &mut random).blended(&places, 1.0);
    let goal = Goal::new(&graph, &distances, f64::INFINITY, job.balance);
    let mut anneal = |goal: Goal, draft, (start_temperature, share)| {
        let progress = &|step: f64| (job.progress)(step / 2.0);
        let cooling = Cooling { start_temperature, quota: job.quota.part(share), progress };
        goal.anneal(draft, cooling, &mut random)
    };
    let draft = anneal(goal, goal.draft(places), COOLINGS[0]);
    let rooms = Rooms::fitting(job, &draft.places);
    let places = anneal(Goal { rooms: Some(&rooms), ..goal }, draft, COOLINGS[1]).places;
    Ok(PartPlaces { places, font: rooms.font })
}

/// Puts each node that an earlier drawing lacks among the known members of its group.
pub(super) fn place_newcomers(groups: &[Vec<usize>], places: &mut [Option<Vector>]) {
    let mut random = Random::new(0, 0);
    for members in groups {
        let known = Vec::from_iter(members.iter().filter_map(|&node| places[node]));
        if known.is_empty() {
            continue;
        }
        for &node in members {
            let [a, b, c] = [0; 3].map(|_| known[random.below(known.len())]);
            places[node].get_or_insert(a.towards(b, 0.4).towards(c, 0.3));
        }
    }
}

/// The graph with a node for each group, and a last one that holds those together.
fn tied(graph: &Subgraph, groups: &[Vec<usize>]) -> Subgraph {
    let (mut homes, mut springs) = (vec![0; graph.node_count], Vec::new());
    let middle = graph.node_count + groups.len();
    for (home, members) in (graph.node_count..).zip(groups) {
        members.iter().for_each(|&node| homes[node] = home);
        springs.extend(members.iter().map(|&node| ([node as u32, home as u32], TIES[0])));
        springs.push(([home as u32, middle as u32], TIES[1]));
    }
    for (&[a, b], edge) in graph.edges.iter().zip(0..) {
        let factor = if homes[a as usize] == homes[b as usize] { 1.0 } else { BETWEEN_GROUPS };
        springs.push(([a, b], factor * graph.length(edge)));
    }
    let (edges, lengths) = springs.into_iter().unzip();
    let mut tied = Subgraph::new(middle + 1, edges);
    tied.lengths = lengths;
    tied
}

/// Moves each group into a disc that lies about where the group did. Gives each node's.
fn into_discs(groups: &[Vec<usize>], places: &mut [Place]) -> Vec<Region> {
    let middle = |members: &Vec<usize>| mean(members.iter().map(|&node| vector(places[node])));
    let middles = Vec::from_iter(groups.iter().map(middle));
    let radii = Vec::from_iter(groups.iter().map(|it| RADIUS * (it.len() as f64 - 0.5).sqrt()));
    let centres = packed(middles.clone(), &radii);
    let mut regions = vec![Region { centre: [0.0; 2], radius: 0.0 }; places.len()];
    for (group, members) in groups.iter().enumerate() {
        let offset = |&node: &usize| (vector(places[node]) - middles[group], node);
        let mut offsets = Vec::from_iter(members.iter().map(offset));
        offsets.compact_sort_by(|a, b| a.0.square().total_cmp(&b.0.square()));
        let farthest = offsets[offsets.len() - 1].0.length().max(1e-9);
        for (rank, (offset, node)) in offsets.into_iter().enumerate() {
            let even = ((rank as f64 + 0.5) / members.len() as f64).sqrt();
            let share = EVENNESS * even + (1.0 - EVENNESS) * offset.length() / farthest;
            let outward = Vector::at_angle(offset.angle());
            places[node] = place(centres[group] + outward * (share * radii[group]));
            regions[node] = Region { centre: place(centres[group]), radius: radii[group] as f32 };
        }
    }
    regions
}

/// Centres at which the discs are close together and a gap apart, in about the given arrangement.
fn packed(mut centres: Vec<Vector>, radii: &[f64]) -> Vec<Vector> {
    let pairs = || (0..radii.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let spread = centres.iter().map(|it| it.square()).sum::<f64>() / radii.len() as f64;
    let needed: f64 = radii.iter().map(|radius| (radius + GAP) * (radius + GAP)).sum();
    for (turn, centre) in centres.iter_mut().enumerate() {
        // Two groups may have one middle, and then no direction in which to part.
        let nudge = Vector::at_angle(turn as f64) * 1e-3;
        *centre = *centre * (needed / spread.max(1e-9)).sqrt() + nudge;
    }
    for round in 0..ROUNDS {
        let pull = 0.05 * (1.0 - 1.2 * round as f64 / ROUNDS as f64).max(0.0);
        centres.iter_mut().for_each(|centre| *centre = *centre * (1.0 - pull));
        for (a, b) in pairs() {
            let (between, least) = (centres[b] - centres[a], radii[a] + radii[b] + GAP);
            if between.square() < least * least {
                let push = between.unit() * ((least - between.length()) / (radii[a] + radii[b]));
                centres[a] += push * -radii[b];
                centres[b] += push * radii[a];
            }
        }
    }
    let lack = |(a, b): (usize, usize)| {
        (radii[a] + radii[b] + GAP) / (centres[b] - centres[a]).length().max(1e-3)
    };
    let growth = pairs().map(lack).fold(1.0, f64::max);
    centres.into_iter().map(|centre| centre * growth).collect()
}
