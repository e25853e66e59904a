//! A line of a drawing, and the links of the file that it stands for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::LinkStyle;

/// One line. Links of one pair that look alike share it.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub direction: Direction,
    /// How many of the file's links it stands for; at least 1.
    pub count: u32,
    /// The sum of their weights.
    pub weight: Option<f64>,
    /// Those links, if there are several and they are known.
    pub merged: Vec<MergedLink>,
    /// Its texts and looks. `None` where the file gives none.
    pub style: Option<Arc<LinkStyle>>,
    /// Whether an earlier line joins the same pair.
    pub is_repeat: bool,
    /// Its turn in a diagram's file, from 1. It is 0 in formats whose order means nothing.
    pub order: u32,
}

/// How one of the file's links differs from the line that it shares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MergedLink {
    pub reversed: bool,
    pub direction: Direction,
    pub weight: Option<f64>,
}

/// Where a link has arrowheads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    #[default]
    None,
    Forward,
    Both,
}

impl Link {
    pub fn new([from, to]: [usize; 2], direction: Direction, weight: Option<f64>) -> Self {
        let (merged, style, is_repeat, order) = Default::default();
        Self { from, to, direction, count: 1, weight, merged, style, is_repeat, order }
    }

    /// One line for links between two nodes. It runs the way they all do, else from the lower node.
    pub fn merging(links: &[Self]) -> Self {
        let [first, rest @ ..] = links else { unreachable!("a line stands for some link") };
        if rest.is_empty() {
            return first.clone();
        }
        let [low, high] = first.pair();
        let has_arrow_at = |end| {
            links.iter().any(|link| match link.direction {
                Direction::None => false,
                Direction::Forward => link.to == end,
                Direction::Both => true,
            })
        };
        let all_descend = links.iter().all(|link| link.from == high);
        let (direction, descends) = match (has_arrow_at(low), has_arrow_at(high)) {
            (false, false) => (Direction::None, all_descend),
            (true, true) if low == high => (Direction::Forward, false),
            (true, true) => (Direction::Both, all_descend),
            (at_low, _) => (Direction::Forward, at_low),
        };
        let [from, to] = if descends { [high, low] } else { [low, high] };
        let weight = links.iter().filter_map(|link| link.weight).reduce(|sum, next| sum + next);
        let part = |link: &Self| MergedLink {
            reversed: link.from != from,
            direction: link.direction,
            weight: link.weight,
        };
        Self {
            count: links.iter().fold(0, |count, link| link.count.saturating_add(count)),
            merged: links.iter().map(part).collect(),
            style: first.style.clone(),
            order: links.iter().map(|link| link.order).fold(u32::MAX, u32::min),
            ..Self::new([from, to], direction, weight.filter(|sum| sum.is_finite()))
        }
    }

    /// The links of the file that it stands for.
    pub fn as_given(&self) -> impl Iterator<Item = Self> {
        let parts = self.merged.iter().map(|part| {
            let ends = if part.reversed { [self.to, self.from] } else { [self.from, self.to] };
            let link = Self::new(ends, part.direction, part.weight);
            Self { style: self.style.clone(), order: self.order, ..link }
        });
        parts.chain(self.merged.is_empty().then(|| self.clone()))
    }

    /// Its two nodes, the lower first.
    pub fn pair(&self) -> [usize; 2] {
        [self.from.min(self.to), self.from.max(self.to)]
    }

    /// Whether it would mean something else if it ran the other way.
    pub fn has_sense(&self) -> bool {
        let style = self.style();
        let has_directed_text =
            self.direction != Direction::None && style.labels().next().is_some();
        style.tail != style.head || style.against_flow || has_directed_text
    }

    pub fn style(&self) -> &LinkStyle {
        self.style.as_deref().unwrap_or(LinkStyle::plain())
    }
}
