//! The lines of links and loops, with their arrowheads.

use std::borrow::Cow;

use super::arrows::arrowhead;
use super::coloring::Coloring;
use super::ink::LinkInk;
use super::routes::{Route, arrowheads};
use super::side_texts::SideText;
use crate::scene::{
    EM, Graphic, Item, LinkSpot, Part, Path, PathStep, Stroke, identify, link_up, shared,
};
use uncross_base::geometry::{Bounds, Vector};
use uncross_base::sort::CompactSort;
use uncross_model::Network;

#[derive(Default)]
pub(super) struct LinkItems {
    pub links: Vec<Item>,
    pub arrows: Vec<Item>,
    pub loops: Vec<Item>,
    pub spots: Vec<LinkSpot>,
}

impl LinkItems {
    pub fn new(
        network: &Network,
        routes: &[Route],
        texts: &[SideText],
        ink: &LinkInk,
        coloring: &Coloring,
    ) -> Self {
        let mut all = Self::default();
        let mut order = Vec::from_iter(network.links.iter().zip(routes).enumerate());
        if ink.weights.is_some() {
            // The heavy links must not be lost under the light ones.
            order.compact_sort_by_key(|(_, (link, _))| link.weight.map(|it| it.abs().to_bits()));
        }
        for (index, (link, route)) in order {
            let strokes = ink.strokes(link, route, coloring);
            let Some(&stroke) = strokes.first() else { continue };
            let (style, mut points, mut heads) = (link.style(), route.clone(), Vec::new());
            for (end, has_head) in [&style.tail, &style.head].into_iter().zip(arrowheads(link)) {
                if has_head {
                    let length = (0.48 * EM + 2.0 * stroke.width) * style.arrow_size.unwrap_or(1.0);
                    let fill = style.arrow_fill.unwrap_or(stroke.color);
                    heads.extend(
                        arrowhead(&mut points, end, length, stroke, fill).into_iter().flatten(),
                    );
                }
                points.reverse();
            }
            if network.is_diagram {
                let ends = [route.first().copied(), route.last().copied()];
                let tips = [0, 1].map(|side| ends[side].filter(|_| arrowheads(link)[side]));
                all.spots.push(LinkSpot { link: index, line: points.clone(), tips });
            }
            // Texts come in the order of their links.
            let first = texts.partition_point(|text| text.link.is_some_and(|link| link < index));
            let own = texts[first..].iter().take_while(|text| text.link == Some(index));
            let gaps: Vec<_> = own.map(|text| text.area.grown(stroke.width / 2.0)).collect();
            let strand = |(turn, &stroke): (usize, &Stroke)| {
                let offset = (turn as f64 - (strokes.len() - 1) as f64 / 2.0) * 1.15 * stroke.width;
                Item::path(interrupted(&shifted(&points, offset), &gaps)).with_stroke(Some(stroke))
            };
            let mut lines: Vec<_> = strokes.iter().enumerate().map(strand).collect();
            let mut heads = joined(heads);
            identify(&mut lines, Part::Line(index));
            identify(&mut heads, Part::Arrowheads(index));
            link_up(&mut lines, &shared(&style.hypertext));
            link_up(&mut heads, &shared(&style.hypertext));
            if link.is_loop() {
                let group = link.ends[0].node().map(Part::Loops);
                all.loops.extend(lines.into_iter().chain(heads).map(|item| Item { group, ..item }));
            } else {
                all.links.extend(lines);
                all.arrows.extend(heads);
            }
        }
        all
    }
}

/// One item for neighbours that are painted alike.
fn joined(mut heads: Vec<Item>) -> Vec<Item> {
    heads.dedup_by(|next, last| match (&mut last.graphic, &mut next.graphic) {
        (Graphic::Path(path), Graphic::Path(more))
            if (last.fill, last.stroke) == (next.fill, next.stroke) =>
        {
            path.0.append(&mut more.0);
            true
        }
        _ => false,
    });
    heads
}

/// The line, moved to its side.
fn shifted(points: &[Vector], offset: f64) -> Cow<'_, [Vector]> {
    if offset == 0.0 {
        return points.into();
    }
    let aside = |at: usize| {
        (points[(at + 1).min(points.len() - 1)] - points[at.saturating_sub(1)]).unit().left()
    };
    points.iter().enumerate().map(|(at, &point)| point + aside(at) * offset).collect()
}

/// The line, left out where it runs through one of its own texts. One that grazes a margin is
/// whole.
fn interrupted(points: &[Vector], texts: &[Bounds]) -> Path {
    let gaps: Vec<_> =
        texts.iter().filter(|text| text.grown(-0.22 * EM).is_entered_by(points)).collect();
    if gaps.is_empty() {
        return Path::through(points.iter().copied());
    }
    let (mut path, mut pen) = (Path::default(), None);
    for step in points.windows(2) {
        let mut hidden: Vec<_> =
            gaps.iter().filter_map(|gap| gap.passage(step[0], step[1])).collect();
        hidden.compact_sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut start = 0.0_f64;
        for [enters, leaves] in hidden.into_iter().chain([[1.0, 1.0]]) {
            if enters > start {
                if pen != Some(step[0]) || start > 0.0 {
                    path.0.push(PathStep::Move(step[0].towards(step[1], start)));
                }
                path.0.push(PathStep::Line(step[0].towards(step[1], enters)));
                pen = (enters == 1.0).then_some(step[1]);
            }
            start = start.max(leaves);
        }
    }
    path
}
