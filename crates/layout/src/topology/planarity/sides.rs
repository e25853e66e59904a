//! Decides on which side of the tree each back edge runs.

use super::{Forest, NONE, Rows, Step};

/// Each edge's side, relative to another edge's.
pub(super) struct Sides {
    reference: Vec<u32>,
    is_opposite: Vec<bool>,
}

impl Sides {
    /// Says for each edge whether it is on the left.
    pub fn resolve(mut self) -> Vec<bool> {
        let mut chain = Vec::new();
        for mut edge in 0..self.reference.len() {
            while self.reference[edge] != NONE {
                chain.push(edge);
                edge = self.reference[edge] as usize;
            }
            while let Some(dependent) = chain.pop() {
                self.is_opposite[dependent] ^= self.is_opposite[edge];
                self.reference[dependent] = NONE;
                edge = dependent;
            }
        }
        self.is_opposite
    }

    /// Extends `interval` downwards.
    fn append(&mut self, interval: &mut Interval, lower: Interval) {
        if interval.is_empty() {
            *interval = lower;
        } else if !lower.is_empty() {
            self.reference[interval.low as usize] = lower.high;
            interval.low = lower.low;
        }
    }
}

/// Back edges that must share a side, linked by `reference` from the highest return to the lowest.
#[derive(Clone, Copy)]
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const EMPTY: Self = Self { low: NONE, high: NONE };

    fn is_empty(self) -> bool {
        self.high == NONE
    }
}

/// Two intervals that must lie on opposite sides.
type Conflict = [Interval; 2];

/// `None` if the constraints contradict each other: the graph is not planar.
pub(super) fn constrain(forest: &Forest) -> Option<Sides> {
    let edge_count = forest.low.len();
    let (outgoing, conflicts) = (&forest.outgoing(|_| false), Vec::new());
    let sides = Sides { reference: vec![NONE; edge_count], is_opposite: vec![false; edge_count] };
    let (stack_bottom, lowest_return) = (vec![0; edge_count], vec![NONE; edge_count]);
    let mut test = Test { forest, outgoing, sides, conflicts, stack_bottom, lowest_return };
    forest.walk(outgoing, |step| test.take(step))?;
    Some(test.sides)
}

struct Test<'a> {
    forest: &'a Forest,
    outgoing: &'a Rows,
    sides: Sides,
    conflicts: Vec<Conflict>,
    /// How many conflicts there were when the walk reached each edge.
    stack_bottom: Vec<u32>,
    lowest_return: Vec<u32>,
}

impl Test<'_> {
    fn take(&mut self, step: Step) -> Option<()> {
        match step {
            Step::Down(edge) => {
                self.stack_bottom[edge] = self.conflicts.len() as u32;
                Some(())
            }
            Step::Back(edge) => {
                self.stack_bottom[edge] = self.conflicts.len() as u32;
                self.lowest_return[edge] = edge as u32;
                let alone = Interval { low: edge as u32, high: edge as u32 };
                self.conflicts.push([Interval::EMPTY, alone]);
                self.join_siblings(edge)
            }
            Step::Up(edge) => {
                self.drop_returns_to(self.forest.source[edge]);
                self.follow_highest_return(edge);
                self.join_siblings(edge)
            }
        }
    }

    fn low(&self, edge: u32) -> u32 {
        self.forest.low.get(edge as usize).copied().unwrap_or(NONE)
    }

    fn returns_above(&self, interval: Interval, height: u32) -> bool {
        !interval.is_empty() && self.low(interval.high) > height
    }

    /// Adds the constraints between an edge's returns and those of the edges before it.
    fn join_siblings(&mut self, edge: usize) -> Option<()> {
        if self.forest.low[edge] >= self.forest.source_height(edge) {
            return Some(());
        }
        let source = self.forest.source[edge] as usize;
        let parent = self.forest.parent_edge[source];
        if self.outgoing.row(source)[0] == edge as u32 {
            self.lowest_return[parent as usize] = self.lowest_return[edge];
            return Some(());
        }
        let own = self.merge_own_returns(edge, parent)?;
        let merged = self.merge_conflicting_returns(own, self.forest.low[edge])?;
        if !merged.iter().all(|side| side.is_empty()) {
            self.conflicts.push(merged);
        }
        Some(())
    }

    fn merge_own_returns(&mut self, edge: usize, parent: u32) -> Option<Interval> {
        let mut merged = Interval::EMPTY;
        while self.conflicts.len() > self.stack_bottom[edge] as usize {
            let interval = match self.conflicts.pop()? {
                [empty, interval] | [interval, empty] if empty.is_empty() => interval,
                _ => return None,
            };
            if self.low(interval.low) > self.low(parent) {
                self.sides.append(&mut merged, interval);
            } else {
                self.sides.reference[interval.low as usize] = self.lowest_return[parent as usize];
            }
        }
        Some(merged)
    }

    fn merge_conflicting_returns(&mut self, mut right: Interval, low: u32) -> Option<Conflict> {
        let mut left = Interval::EMPTY;
        while let Some(&top) = self.conflicts.last() {
            let (opposite, same) = match top.map(|side| self.returns_above(side, low)) {
                [true, true] => return None,
                [true, false] => (top[0], top[1]),
                [false, true] => (top[1], top[0]),
                [false, false] => break,
            };
            self.conflicts.pop();
            self.sides.append(&mut right, same);
            self.sides.append(&mut left, opposite);
        }
        Some([left, right])
    }

    fn drop_returns_to(&mut self, vertex: u32) {
        let height = self.forest.height[vertex as usize];
        while let Some(mut top) = self.conflicts.pop() {
            if self.low(top[0].low).min(self.low(top[1].low)) == height {
                if !top[0].is_empty() {
                    self.sides.is_opposite[top[0].low as usize] = true;
                }
                continue;
            }
            for side in 0..2 {
                let other_low = top[1 - side].low;
                let interval = &mut top[side];
                while self.forest.target.get(interval.high as usize) == Some(&vertex) {
                    interval.high = self.sides.reference[interval.high as usize];
                }
                if interval.is_empty() && interval.low != NONE {
                    self.sides.reference[interval.low as usize] = other_low;
                    self.sides.is_opposite[interval.low as usize] = true;
                    interval.low = NONE;
                }
            }
            self.conflicts.push(top);
            break;
        }
    }

    /// A tree edge lies on the side of its highest return.
    fn follow_highest_return(&mut self, edge: usize) {
        if self.forest.low[edge] < self.forest.source_height(edge)
            && let Some(&[left, right]) = self.conflicts.last()
        {
            let is_left = right.is_empty() || self.returns_above(left, self.low(right.high));
            self.sides.reference[edge] = if is_left { left.high } else { right.high };
        }
    }
}
