//! Scales a drawing into the picture.

use crate::scene::rect::Rect;
use uncross_base::geometry::{Area, Point, Vector, xy};
use uncross_model::Drawing;

/// From a drawing's coordinates to the picture's.
#[derive(Clone, Copy)]
pub(super) struct View {
    scale: Vector,
    /// A point of the drawing, so that far-off coordinates lose no precision.
    origin: Vector,
}

impl View {
    pub fn new(drawing: &Drawing, scale: f64) -> Self {
        let first = drawing.places.first().copied().unwrap_or_default();
        Self { scale: xy(scale, scale), origin: xy(first.x as f64, first.y as f64) }
    }

    pub fn stretched(self, by: Vector) -> Self {
        Self { scale: self.scale.stretched(by), ..self }
    }

    pub fn at(self, x: f64, y: f64) -> Vector {
        (xy(x, y) - self.origin).stretched(self.scale)
    }

    pub fn point(self, point: Point) -> Vector {
        self.at(point.x as f64, point.y as f64)
    }

    pub fn area(self, area: Area) -> Rect {
        let [x, y, width, height] = area.map(|length| length as f64);
        Rect::around([self.at(x, y), self.at(x + width, y + height)])
    }

    pub fn route(self, route: &[Point]) -> impl DoubleEndedIterator<Item = Vector> {
        route.iter().map(move |&point| self.point(point))
    }

    /// The box around every place, route and frame, and the middle of every link's text.
    pub fn bounds(self, drawing: &Drawing) -> Rect {
        let routes = drawing.routes.iter().chain(&drawing.loop_routes).chain([&drawing.places]);
        let frames = drawing.frames.iter().flatten().flat_map(|&frame| self.area(frame).corners());
        let texts = drawing.label_boxes.iter().map(|&area| self.area(area).centre());
        Rect::around(routes.flat_map(|route| self.route(route)).chain(frames).chain(texts))
    }
}
