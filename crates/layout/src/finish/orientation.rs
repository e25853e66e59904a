//! Turns and mirrors a finished drawing. Its texts stay upright.

use std::sync::Arc;

use crate::audit;
use uncross_base::budget::{Budget, Effort};
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Area, Bounds, Point, Vector, xy};
use uncross_model::{Arrangement, Drawing, Flow, Layout, Sizes};

/// A drawing that is turned off its axes spans this many units, so that rounding moves little.
const FINE_SPAN: f64 = 1e6;

/// Applies the flip and the rotation of `asked`. Upright boxes that then no longer fit between the
/// links get room from a new layout, which starts from the turned one.
pub fn orient(
    drawing: Drawing,
    sizes: Sizes,
    asked: &Arrangement,
    warnings: &mut Vec<String>,
) -> Result<Drawing> {
    let turn = Turn { degrees: asked.rotation.rem_euclid(360.0), flip: asked.flip };
    if turn.degrees == 0.0 && !turn.flip {
        return Ok(drawing);
    }
    if drawing.flow.is_some() && turn.degrees % 90.0 != 0.0 {
        return Err(Error::new("a layered drawing turns by 90, 180 or 270 degrees only"));
    }
    let mut turned = turn.drawing(&drawing);
    audit::recount(&mut turned)?;
    let is_same = turned.penalty() == drawing.penalty()
        && turned.flaws.is_sound() == drawing.flaws.is_sound();
    if is_same && turn.keeps_room(&drawing, &sizes) {
        return Ok(turned);
    }
    let again = Arrangement {
        layout: drawing.layout.unwrap_or(Layout::Curved),
        flow: turned.flow,
        like: Some(Arc::new(turned)),
        rotation: 0.0,
        flip: false,
        ..asked.clone()
    };
    let budget = Budget { effort: Effort::Fast, ..Budget::default() };
    // This layout would only repeat what the first has warned of.
    let mut repeated = Vec::new();
    let refitted = crate::search(drawing.network, sizes, &again, &budget)?.finish(&mut repeated)?;
    repeated.retain(|warning| !warnings.contains(warning));
    warnings.append(&mut repeated);
    let lower_bound = refitted.lower_bound.max(drawing.lower_bound);
    Ok(Drawing { lower_bound, history: drawing.history, ..refitted })
}

/// A mirroring from left to right, or none, and then a clockwise rotation.
#[derive(Clone, Copy)]
struct Turn {
    degrees: f64,
    flip: bool,
}

impl Turn {
    /// Whether every box still fits. Cells of records and titles of frames do not turn.
    fn keeps_room(self, drawing: &Drawing, sizes: &Sizes) -> bool {
        let has_frames = drawing.frames.iter().any(Option::is_some);
        let keeps_axes = self.degrees == 0.0 || self.degrees == 180.0 && !has_frames;
        let has_boxes = drawing.label_size.is_some() || !drawing.label_boxes.is_empty();
        !has_boxes || keeps_axes && sizes.ports.is_empty()
    }

    fn vector(self, vector: Vector) -> Vector {
        let mirrored = if self.flip { xy(-vector.x, vector.y) } else { vector };
        mirrored.turned(Vector::at_angle(self.degrees.to_radians()))
    }

    fn flow(self, flow: Flow) -> Flow {
        let clockwise = [Flow::Down, Flow::Left, Flow::Up, Flow::Right];
        let quarters = clockwise.iter().position(|&other| other == flow).unwrap_or(0);
        let mirrored = if self.flip { 4 - quarters } else { quarters };
        clockwise[(mirrored + (self.degrees / 90.0) as usize) % 4]
    }

    /// Nothing in it is counted yet.
    fn drawing(self, drawing: &Drawing) -> Drawing {
        let routes = drawing.routes.iter().chain(&drawing.loop_routes).flatten();
        let points = routes.chain(&drawing.places).map(|&point| self.vector(point.into()));
        let bounds = Bounds::around(points);
        let finer = (FINE_SPAN / bounds.size().length().max(1.0)).floor().max(1.0);
        let zoom = if self.degrees % 90.0 == 0.0 { 1.0 } else { finer };
        let point = |at: Vector| Point::from((self.vector(at) - bounds.low) * zoom);
        let line = |line: &Vec<Point>| line.iter().map(|&at| point(at.into())).collect();
        let area = |&[left, top, width, height]: &Area| -> Area {
            let size = xy(width as f64, height as f64);
            let centre = point(xy(left as f64, top as f64) + size * 0.5);
            let Point { x: width, y: height } = (size * zoom).into();
            [centre.x - width / 2, centre.y - height / 2, width, height]
        };
        Drawing {
            places: line(&drawing.places),
            routes: drawing.routes.iter().map(line).collect(),
            loop_routes: drawing.loop_routes.iter().map(line).collect(),
            node_boxes: drawing.node_boxes.iter().map(area).collect(),
            label_boxes: drawing.label_boxes.iter().map(area).collect(),
            frames: drawing.frames.iter().map(|frame| frame.as_ref().map(area)).collect(),
            flow: drawing.flow.map(|flow| self.flow(flow)),
            label_size: drawing.label_size.map(|size| size * zoom),
            scale: drawing.scale.map(|scale| scale * zoom),
            ..drawing.clone()
        }
    }
}
