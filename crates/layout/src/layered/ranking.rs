//! Turns a diagram into a hierarchy: directs its lines, and finds the levels on which they are
//! shortest (Gansner, Koutsofios, North and Vo, 1993).

use std::collections::BTreeMap;

use super::cycles;
use super::diagram::PartDiagram;
use super::earlier::EarlierPart;
use super::frames::Members;
use super::hierarchy::{Arc, DOWN, Flat, Hierarchy, MIDDLE_PORT, UP, Vertex};
use super::ranks::Ranks;
use super::simplex::PositionProgram;
use crate::Note;

/// In crossings, an invisible line weighs this against a visible one's 1.
const INVISIBLE_WEIGHT: f32 = 0.125;
/// What it costs if a flat line runs from right to left: less than a crossing, unless its direction
/// is all that it is there for.
const MILD_INSISTENCE: f32 = 0.5;
const FIRM_INSISTENCE: f32 = 4.0;
/// The work for keeping whole clusters beyond the links that end at their frames. Past it, such a
/// link only orders the two nodes that it names.
const MOST_FRAME_WORK: usize = 2_000_000;

/// The second leader lies at least so many levels below the first.
type Descent = ([usize; 2], usize);

pub(super) fn hierarchy(
    diagram: &mut PartDiagram,
    earlier: Option<&EarlierPart>,
) -> (Hierarchy, Vec<Note>) {
    let turns = diagram.lines_in_turn();
    let ranks = Ranks::new(diagram, &turns);
    let links = directed_links(diagram, &ranks, &turns);
    let members = Members::new(diagram);
    let bounds = bounds(diagram, &ranks, &members, &links);
    let levels = levels(diagram, &ranks, [&links, &bounds], earlier);

    let held = members.move_ends_to_rims(diagram, &levels);
    let mut sharing = vec![0; levels.len()];
    ranks.leaders.iter().for_each(|&leader| sharing[leader] += 1);
    let vertices = diagram.nodes.iter().enumerate().map(|(node, data)| Vertex {
        cluster: data.cluster,
        width: data.size.x as f32,
        level: levels[node],
        is_pinned: sharing[ranks.leaders[node]] > 1 || held.contains(&node),
        ..Vertex::default()
    });
    let mut hierarchy = Hierarchy {
        vertices: vertices.collect(),
        parents: diagram.parents.clone(),
        ..Hierarchy::default()
    };
    for ([upper, lower], length) in bounds {
        hierarchy.vertices[upper].bounds[DOWN].push((lower, length));
        hierarchy.vertices[lower].bounds[UP].push((upper, length));
    }
    add_lines(&mut hierarchy, diagram, &turns);
    (hierarchy, ranks.notes)
}

/// The lines that have a say in the levels, between their leaders and with no cycle.
fn directed_links(diagram: &PartDiagram, ranks: &Ranks, turns: &[usize]) -> Vec<Descent> {
    let is_extreme =
        |side: usize, leader| ranks.extremes[side].is_some_and(|extreme| extreme.0 == leader);
    let (mut links, mut edges) = (Vec::new(), Vec::new());
    for line in turns.iter().map(|&line| &diagram.lines[line]).filter(|line| line.is_constraint) {
        let mut ends = line.ends.map(|end| ranks.leaders[end]);
        if diagram.heading(line).y < 0.0 {
            ends.reverse();
        }
        if ends[0] != ends[1] {
            links.push((ends, line.min_length));
            if !ends.iter().any(|&end| is_extreme(UP, end) || is_extreme(DOWN, end)) {
                edges.extend(
                    [ends].into_iter().chain(line.is_two_way.then_some([ends[1], ends[0]])),
                );
            }
        }
    }
    let in_turn = diagram.lines.iter().any(|line| line.order > 0);
    let places = cycles::sequence(ranks.leaders.len(), &edges, in_turn);
    for (ends, _) in &mut links {
        ends.sort_by_key(|&end| (!is_extreme(UP, end), is_extreme(DOWN, end), places[end]));
    }
    links
}

/// What else orders the levels: the first and last, clusters at which links end, and stacks.
fn bounds(
    diagram: &PartDiagram,
    ranks: &Ranks,
    members: &Members,
    links: &[Descent],
) -> Vec<Descent> {
    let mut bounds = Vec::new();
    let leaders = (0..ranks.leaders.len()).filter(|&node| ranks.leaders[node] == node);
    for side in [UP, DOWN] {
        let Some((extreme, length)) = ranks.extremes[side] else { continue };
        let pair = |other| if side == UP { [extreme, other] } else { [other, extreme] };
        bounds.extend(
            leaders.clone().filter(|&other| other != extreme).map(|other| (pair(other), length)),
        );
    }
    let mut below = vec![Vec::new(); ranks.leaders.len()];
    links.iter().chain(&bounds).for_each(|&([upper, lower], _)| below[upper].push(lower));
    let mut work = 0;
    let stacked = ranks.stacked.iter().map(|pair| (pair.map(|node| vec![node]), 1, false));
    for (sides, length, may_turn) in members.orders(diagram).chain(stacked) {
        let [uppers, lowers] =
            sides.map(|nodes| Vec::from_iter(nodes.into_iter().map(|node| ranks.leaders[node])));
        work += below.len() + links.len() + bounds.len() + 20 * uppers.len() * lowers.len();
        if work > MOST_FRAME_WORK {
            break;
        }
        let ways =
            [[&uppers, &lowers], [&lowers, &uppers]].into_iter().take(1 + usize::from(may_turn));
        if let Some([uppers, lowers]) =
            { ways }.find(|[uppers, lowers]| !reaches(&below, lowers, uppers))
        {
            for &upper in uppers {
                below[upper].extend(lowers);
                bounds.extend(lowers.iter().map(|&lower| ([upper, lower], length)));
            }
        }
    }
    bounds
}

fn reaches(below: &[Vec<usize>], starts: &[usize], goals: &[usize]) -> bool {
    let (mut is_reached, mut stack) = (vec![false; below.len()], starts.to_vec());
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut is_reached[node], true) {
            stack.extend(&below[node]);
        }
    }
    goals.iter().any(|&goal| is_reached[goal])
}

fn levels(
    diagram: &PartDiagram,
    ranks: &Ranks,
    [links, bounds]: [&[Descent]; 2],
    earlier: Option<&EarlierPart>,
) -> Vec<usize> {
    /// A link's length weighs this against the height of a cluster, and against the length of a
    /// link that has no say, which only breaks ties.
    const LINK: i64 = 64;
    const FRAME: i64 = 64;
    const NO_SAY: i64 = 1;
    let mut program = PositionProgram::new(ranks.leaders.len());
    links.iter().for_each(|&(ends, length)| program.separate(ends, length as i64, LINK));
    bounds.iter().for_each(|&(ends, length)| program.separate(ends, length as i64, 0));
    for line in diagram.lines.iter().filter(|line| !line.is_constraint) {
        let ends = line.ends.map(|end| ranks.leaders[end]);
        if ends[0] != ends[1] {
            program.attract(ends, 0, NO_SAY);
        }
    }
    let edges: Vec<[usize; 2]> =
        diagram.parents.iter().map(|_| [UP, DOWN].map(|_| program.add_variable())).collect();
    let nodes =
        diagram.nodes.iter().zip(&ranks.leaders).map(|(node, &leader)| (node.cluster, [leader; 2]));
    for (cluster, [top, bottom]) in
        nodes.chain(diagram.parents.iter().copied().zip(edges.iter().copied()))
    {
        if cluster != super::hierarchy::ROOT {
            program.separate([edges[cluster][UP], top], 0, 0);
            program.separate([bottom, edges[cluster][DOWN]], 0, 0);
        }
    }
    edges[1..].iter().for_each(|&ends| program.separate(ends, 0, FRAME));
    if let Some(earlier) = earlier {
        earlier.hold_levels(&mut program, &ranks.leaders, 16 * LINK);
    }
    let found = program.solve().unwrap_or_else(|| program.compacted());
    let first = ranks.leaders.iter().map(|&leader| found[leader]).min().unwrap_or(0);
    ranks.leaders.iter().map(|&leader| (found[leader] - first) as usize).collect()
}

/// Lines with the same ends and ports share an arc.
fn add_lines(hierarchy: &mut Hierarchy, diagram: &PartDiagram, turns: &[usize]) {
    let mut known: BTreeMap<_, usize> = BTreeMap::new();
    for &index in turns {
        let line = &diagram.lines[index];
        let weight = if line.is_visible { 1.0 } else { INVISIBLE_WEIGHT };
        let [first, second] = line.ends.map(|end| hierarchy.vertices[end].level);
        if first == second {
            let heading = diagram.heading(line).x;
            let insistence =
                if heading != 0.0 || !line.is_visible { FIRM_INSISTENCE } else { MILD_INSISTENCE };
            let ends = if heading < 0.0 { [line.ends[1], line.ends[0]] } else { line.ends };
            ends.iter().for_each(|&end| hierarchy.vertices[end].is_pinned = true);
            hierarchy.add_flat(Flat { ends, weight, insistence, line: index });
            continue;
        }
        let downwards = if first < second { [0, 1] } else { [1, 0] };
        let ends = downwards.map(|end| line.ends[end]);
        let ports =
            downwards.map(|end| port(line.ports[end], diagram.nodes[line.ends[end]].size.x));
        let min_length = if line.is_constraint { line.min_length.max(1) } else { 1 };
        let arc = *known.entry((ends, ports)).or_insert(hierarchy.arcs.len());
        if let Some(arc) = hierarchy.arcs.get_mut(arc) {
            // An invisible line adds nothing to a visible one.
            arc.weight = if line.is_visible { arc.weight.floor() + 1.0 } else { arc.weight };
            arc.min_length = arc.min_length.max(min_length);
            arc.lines.push(index);
        } else {
            hierarchy.add_arc(Arc {
                ends,
                ports,
                weight,
                min_length,
                is_back: first > second,
                lines: vec![index],
                earlier: Vec::new(),
            });
        }
    }
}

fn port(offset: Option<f64>, width: f64) -> u8 {
    offset.map_or(MIDDLE_PORT, |offset| {
        (f64::from(MIDDLE_PORT) + 254.0 * offset / width).round().max(1.0) as u8
    })
}
