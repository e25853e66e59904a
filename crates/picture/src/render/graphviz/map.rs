//! The client-side image map that makes a PNG's links work in a web page.

use super::svg::escaped;
use super::{Role, Shape, Sheet, Thing, bounds, shapes};
use crate::render::png_size::capped_width;
use crate::scene::{Graphic, Item, Scene};
use uncross_base::geometry::{Bounds, Vector};
use uncross_model::Hypertext;

/// In points: how far beside a line a click still hits it.
const REACH: f64 = 3.0;

enum Region {
    Rectangle(Bounds),
    Polygon(Vec<Vector>),
}

impl Sheet<'_> {
    /// In the pixels of [`png`](Self::png). A browser takes the first area that holds a click.
    pub fn cmapx(&self, name: &str) -> String {
        let whole = self.whole();
        let page = Scene { size: whole.size(), ..Scene::default() };
        let scale = capped_width(&page, &self.png_style()) / whole.width();
        let mut text = format!("<map id=\"{0}\" name=\"{0}\">\n", escaped(name));
        let things = self.things.keys().copied().rev().filter(|&thing| thing != Thing::Graph);
        for thing in things.chain([Thing::Graph]) {
            let regions = self.regions(thing).into_iter();
            let regions = regions.filter(|(it, _)| it.href.is_some() || it.tooltip.is_some());
            for (turn, (hypertext, region)) in
                Vec::from_iter(regions).into_iter().rev().enumerate().rev()
            {
                let (shape, points) = match region {
                    Region::Rectangle(area) => ("rect", area.corners().into()),
                    Region::Polygon(points) => ("poly", points),
                };
                let pixels = points.into_iter().map(|at| (at - whole.low) * scale);
                let mut pixels = Vec::from_iter(
                    pixels.map(|at| format!("{},{}", at.x.round() as i64, at.y.round() as i64)),
                );
                pixels.dedup();
                let id =
                    self.id(thing) + &if turn > 0 { format!("_{turn}") } else { String::new() };
                let attributes = [
                    ("id", Some(&*id)),
                    ("href", hypertext.href.as_ref().map(|href| href.as_str())),
                    ("target", hypertext.target.as_deref()),
                    ("title", Some(self.tooltip(thing, &hypertext)).filter(|it| !it.is_empty())),
                ];
                text += &format!("<area shape=\"{shape}\"");
                for (name, value) in attributes {
                    text.extend(value.map(|value| format!(" {name}=\"{}\"", escaped(value))));
                }
                text += &format!(" alt=\"\" coords=\"{}\"/>\n", pixels.join(","));
            }
        }
        text + "</map>\n"
    }

    /// From the top down, and so with the thing as a whole last.
    fn regions(&self, thing: Thing) -> Vec<(Hypertext, Region)> {
        let (own, mut regions) = (self.hypertext(thing), Vec::new());
        for (role, item) in self.items(thing).rev() {
            if let Graphic::Text(text) = &item.graphic {
                regions.extend(text.links().filter_map(|(area, href)| {
                    let href = Some(href?.clone());
                    Some((Hypertext { href, ..Hypertext::default() }, Region::Rectangle(area)))
                }));
            }
            let is_cell =
                item.hypertext.as_deref() != own && item.fill.is_some() && role == Role::Body;
            if is_cell || matches!(role, Role::SideText(_)) {
                let hypertext = item.hypertext.as_deref().cloned();
                regions.extend(hypertext.map(|it| (it, Region::Rectangle(bounds(item)))));
            }
        }
        regions.extend(own.and_then(|own| Some((own.clone(), self.region(thing)?))));
        regions
    }

    fn region(&self, thing: Thing) -> Option<Region> {
        Some(match thing {
            Thing::Graph => Region::Rectangle(self.whole()),
            Thing::Cluster(cluster) => Region::Rectangle(self.frame(cluster)?),
            Thing::Link(link) => {
                let spot = self.link(link)?;
                let line = spot.tips[0].iter().chain(&spot.line).chain(&spot.tips[1]);
                Region::Polygon(strip(&Vec::from_iter(line.copied())))
            }
            Thing::Node(node) => {
                let area = self.node(node);
                let is_whole = |it: &&Item| (bounds(it).size() - area.size()).length() < 0.5;
                let free =
                    self.items(thing).filter(|it| it.0 == Role::Body).map(|it| it.1).find(is_whole);
                let shape = free
                    .and_then(|item| Some((shapes(thing, Role::Body, item).pop()?, &item.graphic)));
                match shape {
                    Some((shape @ Shape::Ellipse(_), _) | (shape, Graphic::Path(_))) => {
                        Region::Polygon(shape.outline())
                    }
                    _ => Region::Rectangle(area),
                }
            }
        })
    }
}

/// The polygon around a line.
fn strip(line: &[Vector]) -> Vec<Vector> {
    let side = |at: usize, reach: f64| {
        let heading = line[(at + 1).min(line.len() - 1)] - line[at.saturating_sub(1)];
        line[at] + heading.unit().left() * reach
    };
    let there = (0..line.len()).map(|at| side(at, REACH));
    there.chain((0..line.len()).rev().map(|at| side(at, -REACH))).collect()
}
