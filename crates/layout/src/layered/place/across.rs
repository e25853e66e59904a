//! Coordinates across the flow.
//!
//! They minimise how far edges run sideways (Gansner, Koutsofios, North and Vo, 1993), twice: once
//! with each node drawn to its left median neighbour, and once to its right one. The mean of the
//! two centres a parent over its children and keeps paths straight (after Brandes and Köpf, 2001).

use uncross_base::parallel;
use uncross_base::sort::CompactSort;

use super::super::diagram::is_sideways;
use super::super::earlier::EarlierPart;
use super::super::hierarchy::{DOWN, UP};
use super::super::simplex::PositionProgram;
use super::grid::{Chain, Fans, RowGrid, RowItem, RowItemKind};
use super::{borders, titles};
use crate::Routing;

/// The solver's units in a font size.
pub(super) const UNITS: f64 = 100.0;

/// Spaces between neighbours in a row, in font sizes.
const NODE_SPACE: f64 = 1.7;
const EDGE_CLEARANCE: f64 = 1.1;
const EDGE_SPACE: f64 = 0.9;
const FRAME_SPACE: f64 = 1.0;
/// Whatever is asked, the ends of edges need this much to fan out.
const LEAST_SPACE: f64 = 0.4;
/// The least length of an edge within a row.
const FLAT_LENGTH: f64 = 2.2;

/// The cost of running sideways: for any edge; in addition for the median edge of a fan, which must
/// outweigh the pull of another edge; and for the inside of a long edge.
const EDGE: i64 = 8;
const MEDIAN: i64 = 12;
const INSIDE: i64 = 32;
/// With right angles, this is added at one end of a long edge, so that all its bends lie at the
/// other.
const FAVOURED: i64 = 2;
/// The cost of a frame's width, and of leaving an earlier place.
const FRAME: i64 = 9;
const EARLIER: i64 = 60;

/// With fewer variables than this, a second thread is not worth waking.
const LEAST_SHARED: usize = 1500;

pub(super) fn units(length: f64) -> i64 {
    (length * UNITS).round() as i64
}

/// `looseness` scales the spaces.
pub(super) fn assign(grid: &mut RowGrid, earlier: Option<&EarlierPart>, looseness: f64) {
    let variables = Variables::new(grid);
    let mut program = PositionProgram::new(variables.wished.len());
    variables.separate(&mut program, looseness);
    let gaps = titles::gaps(grid, &variables.fans, looseness);
    for gap in &gaps {
        let ends = gap.ends.map(|(index, _)| variables.rows[gap.row][index]);
        program.separate(
            ends,
            units(gap.ends[0].1 + grid.diagram.frames[gap.cluster].title.x + gap.ends[1].1),
            0,
        );
    }
    variables.attract(&mut program);
    let mut held = program.clone();
    if let Some(earlier) = earlier {
        let origin = held.add_variable();
        for (node, place) in earlier.places.iter().enumerate() {
            if let Some(at) = place {
                held.attract([origin, variables.node(node)], units(at.x), EARLIER);
            }
        }
    }
    let leaning = |lean: usize| {
        let mut program = held.clone();
        variables.lean(&mut program, lean);
        program.solve()
    };
    let is_shared = variables.wished.len() > LEAST_SHARED;
    let solutions = if is_shared {
        parallel::join(|| leaning(0), || leaning(1))
    } else {
        (leaning(0), leaning(1))
    };
    let xs = match solutions {
        (Some(left), Some(right)) => left.iter().zip(right).map(|(a, b)| (a + b) >> 1).collect(),
        _ => program.separated(&variables.wished),
    };
    let xs = Vec::from_iter(xs.into_iter().map(|x| x as f64 / UNITS));
    let Variables { rows, fans, .. } = variables;
    for (row, variables) in grid.rows.iter_mut().zip(&rows) {
        row.items.iter_mut().zip(variables).for_each(|(item, &variable)| item.x = xs[variable]);
    }
    grid.borders.as_flattened_mut().iter_mut().zip(xs).for_each(|(border, x)| *border = x);
    if earlier.is_none() && grid.flats.is_empty() && gaps.is_empty() {
        centre_parents(grid, &fans, looseness);
    }
    borders::square_up(grid, looseness);
    titles::reserve(grid, &gaps);
}

/// Centres each parent over its two middle children. The mean of the two solutions misses that by a
/// little where the children's distance differs between them.
fn centre_parents(grid: &mut RowGrid, fans: &[Fans], looseness: f64) {
    let mut nodes: Vec<usize> = (0..fans.len()).collect();
    nodes.compact_sort_by_key(|&node| std::cmp::Reverse(grid.homes[node]));
    for node in nodes {
        let ([row, index], [above, below]) = (grid.homes[node], &fans[node]);
        let (item, chains) = (*grid.item(node), &grid.chains);
        let end = |chain: usize, side: usize| grid.item(chains[chain].nodes[side]).x;
        let is_plain = |&it: &usize| chains[it].length == 1 && grid.port(&chains[it], 0).is_none();
        let is_loose = above.len() < 2 && above.iter().all(|&chain| end(chain, UP) != item.x);
        if !is_loose || below.is_empty() || below.len() % 2 == 1 || !below.iter().all(is_plain) {
            continue;
        }
        let items = &grid.rows[row].items;
        let distance = |a: &RowItem, b: &RowItem| distance(grid, a, b, looseness);
        let low = items[..index].last().map_or(f64::MIN, |left| left.x + distance(left, &item));
        let high = items.get(index + 1).map_or(f64::MAX, |right| right.x - distance(&item, right));
        let [left, right] = [1, 0].map(|back| end(below[below.len() / 2 - back], DOWN));
        grid.rows[row].items[index].x =
            left.midpoint(right).clamp(low.min(item.x), high.max(item.x));
    }
}

/// The solver's variable for each item. A border has one for all its rows. Those come first, so
/// each has its border's number.
struct Variables<'a> {
    grid: &'a RowGrid<'a>,
    fans: Vec<Fans>,
    rows: Vec<Vec<usize>>,
    /// The search's estimates, for a drawing too large to solve.
    wished: Vec<i64>,
}

impl<'a> Variables<'a> {
    fn new(grid: &'a RowGrid<'a>) -> Self {
        let mut wished = vec![0; 2 * grid.borders.len()];
        let mut variable = |item: &RowItem| {
            if let RowItemKind::Border(border) = item.kind {
                wished[border.index()] = units(item.x);
                return border.index();
            }
            wished.push(units(item.x));
            wished.len() - 1
        };
        let rows = grid.rows.iter().map(|it| it.items.iter().map(&mut variable).collect());
        Self { grid, fans: grid.fans(), rows: rows.collect(), wished }
    }

    fn node(&self, node: usize) -> usize {
        let [row, index] = self.grid.homes[node];
        self.rows[row][index]
    }

    fn separate(&self, program: &mut PositionProgram, looseness: f64) {
        let grid = self.grid;
        for (row, variables) in grid.rows.iter().zip(&self.rows) {
            for (pair, ends) in row.items.windows(2).zip(variables.windows(2)) {
                let distance = distance(grid, &pair[0], &pair[1], looseness);
                program.separate([ends[0], ends[1]], units(distance), 0);
            }
        }
        for (cluster, frame) in grid.diagram.frames.iter().enumerate().skip(1) {
            program.separate([2 * cluster, 2 * cluster + 1], units(frame.least_size.x), FRAME);
        }
        let lanes = Vec::from_iter((0..grid.borders.len()).filter(|&it| grid.diagram.is_lane(it)));
        lanes
            .array_windows()
            .for_each(|[left, right]| program.attract([2 * left + 1, 2 * right], 0, EARLIER));
        for flat in &grid.flats {
            let edge = &grid.diagram.edges[flat.edge];
            let [left, right] = flat.ends.map(|node| grid.item(node).reach);
            let length =
                if edge.is_visible { FLAT_LENGTH * edge.min_length.max(1) as f64 } else { 0.0 };
            let distance = (left[1] + length + right[0]).max(flat.labels.x + 2.0);
            program.separate(flat.ends.map(|node| self.node(node)), units(distance), EDGE);
        }
    }

    fn attract(&self, program: &mut PositionProgram) {
        let grid = self.grid;
        for chain in &grid.chains {
            let last = chain.items.len() - 2;
            for step in 0..=last {
                let is_inside = chain.length > 1 && step > 0 && step < last;
                let is_favoured = grid.diagram.routing == Routing::Orthogonal
                    && last > 0
                    && step == [0, last][chain.straight_end];
                let weight = if is_inside || grid.is_beside_end(chain, step) {
                    INSIDE
                } else {
                    EDGE + FAVOURED * i64::from(is_favoured)
                };
                self.straighten(program, chain, step, weight);
            }
            self.keep_outside_tracks(program, chain);
        }
    }

    /// An edge that leaves by a side would have to turn back if its next item were nearer than its
    /// track.
    fn keep_outside_tracks(&self, program: &mut PositionProgram, chain: &Chain) {
        for end in [UP, DOWN] {
            let exit = self.grid.exits[chain.edge][chain.ends[end]];
            let Some(x) = exit.x.filter(|_| exit.turn.is_some()) else { continue };
            let [own, next] = [0, 1].map(|steps| chain.step_from(end, steps));
            let distance = x - self.grid.port(chain, next).unwrap_or(0.0);
            let [own, next] =
                [own, next].map(|step| self.rows[chain.top + step][chain.items[step]]);
            let (ends, distance) =
                if x > 0.0 { ([own, next], distance) } else { ([next, own], -distance) };
            program.repel(ends, units(distance), INSIDE);
        }
    }

    fn straighten(&self, program: &mut PositionProgram, chain: &Chain, step: usize, weight: i64) {
        let ends = [step, step + 1].map(|step| self.rows[chain.top + step][chain.items[step]]);
        let [upper, lower] = [step, step + 1].map(|it| self.grid.port(chain, it).unwrap_or(0.0));
        program.attract(ends, units(upper - lower), weight);
    }

    /// Adds the terms that differ between the two solutions. `lean` is 0 for the left.
    fn lean(&self, program: &mut PositionProgram, lean: usize) {
        let Self { grid, fans, .. } = self;
        for (side, fan) in fans.iter().flat_map(|fans| fans.iter().enumerate()) {
            // Long edges count only where there is no short one, so that they do not bend a
            // straight path.
            let chains = fan.iter().map(|&chain| &grid.chains[chain]);
            let turns =
                |chain: &&Chain| grid.exits[chain.edge][chain.ends[1 - side]].turn.is_some();
            let all_turn = chains.clone().all(|chain| turns(&chain));
            let chains = chains.filter(|chain| all_turn || !turns(chain));
            let has_short = chains.clone().any(|chain| chain.length == 1);
            let fan: Vec<&Chain> = chains.filter(|chain| chain.length == 1 || !has_short).collect();
            let Some(&median) = fan.get((fan.len() + lean).saturating_sub(1) / 2) else { continue };
            let last = median.items.len() - 2;
            let nearest = if side == DOWN { 0 } else { last };
            let steps = if has_short { 0..=last } else { nearest..=nearest };
            // A node with one parent is not pulled under it if it has siblings, as they cannot all
            // stand there.
            let siblings = fans[median.nodes[UP]][DOWN].iter();
            let mut short = siblings.filter(|&&chain| grid.chains[chain].length == 1);
            if side == DOWN || fan.len() > 1 || short.nth(1).is_none() {
                steps.for_each(|step| self.straighten(program, median, step, MEDIAN));
            }
        }
        // This centres the contents of a frame that its title makes wide.
        let mut is_done = vec![false; grid.borders.len()];
        for (node, data) in grid.diagram.nodes.iter().enumerate() {
            for cluster in grid.diagram.lineage(data.cluster) {
                if !std::mem::replace(&mut is_done[cluster], true) {
                    program.attract([2 * cluster + lean, self.node(node)], 0, 1);
                }
            }
        }
    }
}

/// The least distance between two neighbours in a row.
pub(super) fn distance(grid: &RowGrid, left: &RowItem, right: &RowItem, looseness: f64) -> f64 {
    left.reach[1] + space(grid, [left.kind, right.kind], looseness) + right.reach[0]
}

fn space(grid: &RowGrid, kinds: [RowItemKind; 2], looseness: f64) -> f64 {
    use RowItemKind::{Border, Dummy, Labels, Node};
    let diagram = grid.diagram;
    // A box keeps half the spacing of the cluster around it free on each side.
    let asked = |kind: RowItemKind| match kind {
        Node(node) => diagram.around(node).spacing.nodes,
        Border(border) => diagram.frames[diagram.parents[border.cluster()]].spacing.nodes,
        _ => None,
    };
    let usual = match kinds {
        [Border(border), _] if border.is_left() => {
            return diagram.frames[border.cluster()].padding[0][0];
        }
        [_, Border(border)] if !border.is_left() => {
            return diagram.frames[border.cluster()].padding[0][1];
        }
        [Border(left), Border(right)]
            if diagram.is_lane(left.cluster()) && diagram.is_lane(right.cluster()) =>
        {
            return if diagram.has_parted_lanes { FLAT_LENGTH } else { 0.0 };
        }
        [Labels, _] | [_, Labels] => return FLAT_LENGTH / 2.0,
        [Border(_), _] | [_, Border(_)] => FRAME_SPACE,
        [Dummy(_), Dummy(_)] => EDGE_SPACE,
        [Node(_), Node(_)] if is_sideways(diagram.flow) => 0.8 * NODE_SPACE,
        [Node(_), Node(_)] => NODE_SPACE,
        _ => EDGE_CLEARANCE,
    };
    match kinds.map(asked) {
        [Some(left), Some(right)] => left.midpoint(right).max(LEAST_SPACE),
        [Some(one), None] | [None, Some(one)] => usual.max(one / 2.0),
        [None, None] => usual * looseness,
    }
}
