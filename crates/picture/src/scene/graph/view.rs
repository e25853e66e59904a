//! Scales a geometry into the picture, by the same factor along both axes.

use uncross_base::geometry::{Area, Bounds, Point, Vector, xy};
use uncross_model::Geometry;

/// From a geometry's coordinates to the picture's.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub scale: f64,
    /// A point of the drawing, so that far-off coordinates lose no precision.
    origin: Vector,
}

impl View {
    pub fn new(geometry: &Geometry, scale: f64) -> Self {
        Self { scale, origin: geometry.places.first().copied().unwrap_or_default().into() }
    }

    pub fn at(self, x: f64, y: f64) -> Vector {
        (xy(x, y) - self.origin) * self.scale
    }

    pub fn point(self, point: Point) -> Vector {
        self.at(point.x as f64, point.y as f64)
    }

    pub fn area(self, area: Area) -> Bounds {
        let Bounds { low, high } = area.into();
        Bounds::around([self.at(low.x, low.y), self.at(high.x, high.y)])
    }

    pub fn route(self, route: &[Point]) -> impl DoubleEndedIterator<Item = Vector> {
        route.iter().map(move |&point| self.point(point))
    }

    /// The box around every place, route, frame and mark, and the middle of every label.
    pub fn bounds(self, geometry: &Geometry) -> Bounds {
        let routes = geometry.routes.iter().chain([&geometry.places]);
        let frames = geometry.clusters.iter().filter_map(|boxes| boxes.frame.or(boxes.mark));
        let frames = frames.flat_map(|frame| self.area(frame).corners());
        let texts = geometry.label_boxes.iter().map(|&area| self.area(area).centre());
        Bounds::around(routes.flat_map(|route| self.route(route)).chain(frames).chain(texts))
            .or_origin()
    }
}
