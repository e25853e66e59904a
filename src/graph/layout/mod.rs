//! Finds coordinates for a network whose crossings are decided, and never adds a crossing.

mod grid;
mod index;
mod mesh;
mod overlap;
mod pack;
mod page;
mod piece;
mod plane;
mod relax;
mod reroute;
mod sheet;
mod skeleton;
mod smooth;
mod spread;
mod start;
mod stiffness;

use rayon::prelude::*;

use crate::geometry::{Bounds, Point, Size, Vector};
use index::Vertex;
use page::Page;
use piece::Piece;
use skeleton::Skeleton;

/// Integer coordinates, none of them negative.
pub(super) struct Geometry {
    pub places: Vec<Point>,
    pub routes: Vec<Vec<Point>>,
    pub label_size: Option<f64>,
}

/// Straight lines between grid points, with the components side by side.
///
/// `paths` gives the vertices along each link: below `node_count` nodes, and above it crossings
/// (which two paths share) and bends.
pub(super) fn plain(node_count: usize, paths: &[Vec<u32>]) -> Geometry {
    let mut places = vec![Point::default(); node_count];
    let mut routes = vec![Vec::new(); paths.len()];
    let mut left = 0;
    for skeleton in Skeleton::components(node_count, paths) {
        let mut grid = grid::place_on_grid(&skeleton);
        grid.iter_mut().for_each(|place| place.x += left);
        left += skeleton.vertex_count as i64;
        scatter(&mut places, &skeleton.nodes, grid.iter().copied());
        let route = |path: &Vec<Vertex>| path.iter().map(|&vertex| grid[vertex]).collect();
        scatter(&mut routes, &skeleton.links, skeleton.paths.iter().map(route));
    }
    Geometry { places, routes, label_size: None }
}

/// A pleasant drawing that is not yet rounded. Lengths are in font sizes.
pub(super) struct Picture {
    places: Vec<Vector>,
    routes: Vec<Vec<Vector>>,
}

impl Picture {
    /// Leaves room for a box on each node. `paths` is as for [`plain`].
    pub fn new(boxes: &[Size], paths: &[Vec<u32>]) -> Self {
        let sizes: Vec<Vector> =
            boxes.iter().map(|size| Vector::new(size.width, size.height)).collect();
        let skeletons = Skeleton::components(boxes.len(), paths);
        let page = Page::new(&sizes, &skeletons);
        let draw = |skeleton: &Skeleton| {
            Piece::draw(skeleton, skeleton.nodes.iter().map(|&node| sizes[node]).collect(), page)
        };
        let pieces: Vec<Piece> = skeletons.par_iter().map(draw).collect();

        let mut places = vec![Vector::ZERO; boxes.len()];
        let mut routes = vec![Vec::new(); paths.len()];
        for ((skeleton, piece), shift) in
            skeletons.iter().zip(&pieces).zip(pack::pack(&pieces, page.widest))
        {
            let shifted = |points: &Vec<Vector>| {
                points.iter().map(|&point| point + shift).collect::<Vec<_>>()
            };
            scatter(&mut places, &skeleton.nodes, shifted(&piece.places));
            scatter(&mut routes, &skeleton.links, piece.routes.iter().map(shifted));
        }
        Self { places, routes }
    }

    /// Rounds to `scale` units per font size. Points that lie within `tolerance` font sizes of a
    /// straight run are left out. Either may add crossings, so the result must be recounted.
    pub fn rounded(&self, scale: f64, tolerance: f64) -> Geometry {
        let low =
            Bounds::around(self.places.iter().chain(self.routes.iter().flatten()).copied()).low;
        let round = |&point: &Vector| Point {
            x: ((point.x - low.x) * scale).round() as i64,
            y: ((point.y - low.y) * scale).round() as i64,
        };
        let route = |route: &Vec<Vector>| {
            let mut points: Vec<Point> = simplified(route, tolerance).iter().map(round).collect();
            points.dedup();
            points
        };
        Geometry {
            places: self.places.iter().map(round).collect(),
            routes: self.routes.iter().map(route).collect(),
            label_size: Some(scale),
        }
    }
}

/// Puts a component's values where they belong in the whole network.
fn scatter<T>(whole: &mut [T], indices: &[usize], values: impl IntoIterator<Item = T>) {
    indices.iter().zip(values).for_each(|(&index, value)| whole[index] = value);
}

/// Just the ends of a route that is nearly straight.
fn simplified(route: &[Vector], tolerance: f64) -> Vec<Vector> {
    let (first, last) = (route[0], route[route.len() - 1]);
    let is_near =
        |&point: &Vector| Vector::nearest_on(first - point, last - point).0.length() <= tolerance;
    if route.iter().all(is_near) { vec![first, last] } else { route.to_vec() }
}
