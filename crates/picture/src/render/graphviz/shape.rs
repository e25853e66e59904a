//! The few kinds of shape that Graphviz draws with, which style sheets and viewers tell apart.

use super::fit::{point_on, spline, straight};
use super::{Role, Thing};
use crate::scene::{Graphic, Item, Path, PathStep};
use uncross_base::geometry::{Bounds, Vector, xy};

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Ellipse(Bounds),
    Polygon(Vec<Vector>),
    Polyline(Vec<Vector>),
    /// A start, and three control points for each cubic curve.
    Spline(Vec<Vector>),
}

/// None for a text or an image.
pub fn shapes(thing: Thing, role: Role, item: &Item) -> Vec<Shape> {
    match &item.graphic {
        Graphic::Box(area, radius) if *radius == 0.0 => {
            let [low, high] = area.corners();
            vec![Shape::Polygon(vec![xy(high.x, low.y), low, xy(low.x, high.y), high])]
        }
        Graphic::Box(area, radius) => vec![shape(&Path::rounded(*area, *radius).0)],
        Graphic::Path(path) => {
            let pieces = path.0.chunk_by(|_, next| !matches!(next, PathStep::Move(_)));
            let is_link = matches!((thing, role), (Thing::Link(_), Role::Body));
            let usual = |shape| match shape {
                Shape::Polyline(route) if is_link => Shape::Spline(spline(&route)),
                // Graphviz has an arrowhead's tip second, and goes round it the other way.
                Shape::Polygon(mut corners) if role == Role::Arrowhead => {
                    corners.reverse();
                    corners.rotate_right(2);
                    Shape::Polygon(corners)
                }
                other => other,
            };
            pieces.filter(|steps| steps.len() > 1).map(shape).map(usual).collect()
        }
        Graphic::Image(..) | Graphic::Text(_) => Vec::new(),
    }
}

/// `steps` start with their only move.
fn shape(steps: &[PathStep]) -> Shape {
    let (mut corners, mut controls) = (Vec::new(), Vec::<Vector>::new());
    let (mut curves, is_closed) = (0, steps.last() == Some(&PathStep::Close));
    for &step in steps {
        let from = controls.last().copied().unwrap_or_default();
        let line = |to: Vector| {
            straight(from, to).into_iter().skip(1).filter(move |_| (to - from).length() > 1e-6)
        };
        match step {
            PathStep::Move(to) => controls.push(to),
            PathStep::Line(to) => controls.extend(line(to)),
            PathStep::Close => controls.extend(line(controls[0])),
            PathStep::Quad(pull, to) => {
                controls.extend([from.towards(pull, 2.0 / 3.0), to.towards(pull, 2.0 / 3.0), to]);
            }
            PathStep::Cubic(first, second, to) => controls.extend([first, second, to]),
        }
        match step {
            PathStep::Move(to) | PathStep::Line(to) => corners.push(to),
            PathStep::Quad(..) | PathStep::Cubic(..) => curves += 1,
            PathStep::Close => {}
        }
    }
    let has_quarters = steps.iter().all(|step| !matches!(step, PathStep::Quad(..)));
    match (curves, is_closed) {
        (0, true) => Shape::Polygon(corners),
        (0, false) => Shape::Polyline(corners),
        // Four quarter arcs with no line between them.
        (4, true) if has_quarters && controls.len() == 13 => {
            Shape::Ellipse(Bounds::around(controls))
        }
        _ => Shape::Spline(controls),
    }
}

impl Shape {
    /// Points along it.
    pub fn outline(&self) -> Vec<Vector> {
        match self {
            Self::Ellipse(area) => {
                let rays = (0..20)
                    .map(|at| Vector::at_angle(f64::from(at) * std::f64::consts::TAU / 20.0));
                rays.map(|ray| area.centre() + ray.stretched(area.size() * 0.5)).collect()
            }
            Self::Polygon(points) | Self::Polyline(points) => points.clone(),
            Self::Spline(controls) => {
                let curves = controls.array_windows().step_by(3);
                let points = curves.flat_map(|&it| [0.25, 0.5, 0.75, 1.0].map(|t| point_on(it, t)));
                controls.first().copied().into_iter().chain(points).collect()
            }
        }
    }
}
