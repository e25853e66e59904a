//! Mirrors, turns and stretches an audited geometry, and audits it again. Boxes stay upright.

use std::sync::Arc;

use uncross_base::budget::{Budget, Effort};
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Area, Bounds, Point, Vector, xy};

use super::round::{between, centred};
use crate::problem::Problem;
use crate::{ClusterBoxes, Crossing, Drawing, Flow, Geometry, Graph, Layout};
use crate::{NodeForm, Note, Options, Routing, audit};

/// A drawing that is moved off its grid spans this many units, so that rounding changes little.
const FINE_SPAN: f64 = 1e6;
/// The most that one axis is stretched to fill a page. Beyond the first, labels drift from their
/// edges and loops look squashed. Beyond the second, crossings become too narrow to follow.
const MOST_STRETCH_OF_SHAPES: f64 = 1.25;
const MOST_STRETCH: f64 = 2.0;

/// Applies the flip, the rotation and the page's shape.
pub(crate) fn fit_to_page(
    graph: &Graph,
    mut geometry: Geometry,
    asked: &Options,
    notes: &mut Vec<Note>,
) -> Result<Geometry> {
    let turn = Turn { degrees: asked.rotation.rem_euclid(360.0), flip: asked.flip };
    if turn.degrees != 0.0 || turn.flip {
        geometry = turn.apply(graph, geometry, asked, notes)?;
    }
    // Stretching would move the ends of edges off their ports, and distort rounded corners.
    let may_stretch = !graph.has_ports()
        && geometry.routing == Routing::Spline
        && geometry.layout != Some(Layout::Fixed);
    match asked.page_shape().filter(|_| may_stretch) {
        Some(shape) => stretched(graph, geometry, shape),
        None => Ok(geometry),
    }
}

/// A new layout that starts from a geometry of the same graph, and has no more crossings if it can.
pub(super) fn laid_out_again(
    graph: &Graph,
    geometry: Geometry,
    asked: &Options,
    notes: &mut Vec<Note>,
) -> Result<Geometry> {
    let (lower_bound, history) = (geometry.lower_bound, geometry.history.clone());
    let proof = geometry.proof.clone();
    let options = Options {
        layout: geometry.layout.unwrap_or(Layout::Curved),
        flow: geometry.flow,
        routing: None,
        like: Some(Arc::new(Drawing { graph: graph.clone(), geometry })),
        rotation: 0.0,
        flip: false,
        ..asked.clone()
    };
    let budget = Budget { effort: Effort::Fast, ..Budget::default() };
    let mut problem = Problem::new(graph.clone(), &options, &budget);
    problem.earlier.iter_mut().for_each(|earlier| earlier.keeps_count = true);
    let mut further = Vec::new();
    let mut again = super::audited(&problem, crate::run_method(&problem)?, &mut further)?;
    again.clusters.truncate(graph.clusters.len());
    further.retain(|note| !notes.contains(note));
    notes.append(&mut further);
    Ok(Geometry { lower_bound: again.lower_bound.max(lower_bound), proof, history, ..again })
}

fn stretched(graph: &Graph, geometry: Geometry, shape: f64) -> Result<Geometry> {
    let span = geometry.bounds();
    let frames = geometry.clusters.iter().filter_map(|boxes| boxes.frame);
    let boxes = geometry.node_boxes.iter().chain(&geometry.label_boxes).copied().chain(frames);
    let corners = boxes.map(Bounds::from).chain([span]).flat_map(|it| [it.low, it.high]);
    // What sticks out beyond the places and routes keeps its size.
    let (whole, span) = (Bounds::around(corners).size(), span.size());
    let lack = xy(whole.y * shape, whole.x / shape) - whole;
    let most = if graph.form == NodeForm::Shapes || geometry.flow.is_some() {
        MOST_STRETCH_OF_SHAPES
    } else {
        MOST_STRETCH
    };
    let factor =
        |lack: f64, span: f64| if span > 0.0 { (1.0 + lack / span).clamp(1.0, most) } else { 1.0 };
    let by = xy(factor(lack.x, span.x), factor(lack.y, span.y));
    if by.x * by.y > 1.01 {
        for zoom in [1.0, fine_zoom(&geometry)] {
            let mut changed = mapped(&geometry, |at| at.stretched(by), zoom);
            if keeps_count(graph, &mut changed, &geometry)? {
                return Ok(changed);
            }
        }
    }
    Ok(geometry)
}

/// Audits `changed`.
fn keeps_count(graph: &Graph, changed: &mut Geometry, before: &Geometry) -> Result<bool> {
    audit::recount(graph, changed)?;
    let verdict = |it: &Geometry| (it.crossing_count(), it.flaws.is_sound());
    Ok(verdict(changed) == verdict(before))
}

fn fine_zoom(geometry: &Geometry) -> f64 {
    (FINE_SPAN / geometry.bounds().size().length().max(1.0)).floor().max(1.0)
}

/// Under a linear map, with `zoom` times as many units. Only frames change their shapes.
pub(super) fn mapped(geometry: &Geometry, map: impl Fn(Vector) -> Vector, zoom: f64) -> Geometry {
    let points = geometry.routes.iter().flatten().chain(&geometry.places);
    let low = Bounds::around(points.map(|&at| map(at.into()))).low;
    let moved = |at: Vector| (map(at) - low) * zoom;
    let point = |at: Vector| Point::from(moved(at));
    let line = |line: &Vec<Point>| line.iter().map(|&at| point(at.into())).collect();
    let area = |area: Area| {
        let area = Bounds::from(area);
        centred(point(area.centre()), area.size() * zoom)
    };
    let cluster = |boxes: &ClusterBoxes| ClusterBoxes {
        frame: boxes.frame.map(Bounds::from).map(|it| between(point(it.low), point(it.high))),
        title: boxes.title.map(area),
        mark: boxes.mark.map(area),
    };
    let crossing = |crossing: &Crossing| {
        let Vector { x, y } = moved(xy(crossing.x, crossing.y));
        Crossing { x, y, ..*crossing }
    };
    Geometry {
        places: line(&geometry.places),
        routes: geometry.routes.iter().map(line).collect(),
        node_boxes: geometry.node_boxes.iter().copied().map(area).collect(),
        label_boxes: geometry.label_boxes.iter().copied().map(area).collect(),
        clusters: geometry.clusters.iter().map(cluster).collect(),
        font_size: geometry.font_size.map(|size| size * zoom),
        scale: geometry.scale.map(|scale| scale * zoom),
        crossings: geometry.crossings.iter().map(crossing).collect(),
        flaws: geometry.flaws.clone(),
        proof: geometry.proof.clone(),
        history: geometry.history.clone(),
        ..*geometry
    }
}

/// A mirroring from left to right, or none, and then a clockwise rotation.
#[derive(Clone, Copy)]
struct Turn {
    degrees: f64,
    flip: bool,
}

impl Turn {
    /// Upright boxes that no longer fit between the edges get room from a new layout.
    fn apply(
        self,
        graph: &Graph,
        geometry: Geometry,
        asked: &Options,
        notes: &mut Vec<Note>,
    ) -> Result<Geometry> {
        let is_square = self.degrees % 90.0 == 0.0;
        if geometry.flow.is_some() && !is_square {
            return Err(Error::new("a layered drawing turns by 90, 180 or 270 degrees only"));
        }
        let by = Vector::at_angle(self.degrees.to_radians());
        let map = |at: Vector| if self.flip { xy(-at.x, at.y) } else { at }.turned(by);
        let mut turned = mapped(&geometry, map, if is_square { 1.0 } else { fine_zoom(&geometry) });
        turned.flow = geometry.flow.map(|flow| self.flow(flow));
        if keeps_count(graph, &mut turned, &geometry)? && self.keeps_room(graph, &geometry) {
            return Ok(turned);
        }
        laid_out_again(graph, turned, asked, notes)
    }

    /// Whether every box still fits. Ports and the titles of frames do not turn.
    fn keeps_room(self, graph: &Graph, geometry: &Geometry) -> bool {
        let keeps_axes = self.degrees == 0.0 || self.degrees == 180.0 && !geometry.has_frames();
        let has_boxes = geometry.font_size.is_some() || !geometry.label_boxes.is_empty();
        !has_boxes || keeps_axes && !graph.has_ports()
    }

    fn flow(self, flow: Flow) -> Flow {
        let clockwise = [Flow::Down, Flow::Left, Flow::Up, Flow::Right];
        let quarters = clockwise.iter().position(|&other| other == flow).unwrap_or(0);
        let mirrored = if self.flip { 4 - quarters } else { quarters };
        clockwise[(mirrored + (self.degrees / 90.0) as usize) % 4]
    }
}
