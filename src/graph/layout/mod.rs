//! Finds coordinates for a network whose crossings are decided, and never adds a crossing.

mod grid;
mod index;
mod mesh;
mod overlap;
mod pack;
mod piece;
mod plane;
mod relax;
mod reroute;
mod sheet;
mod skeleton;
mod smooth;
mod spread;
mod start;
mod vector;

use rayon::prelude::*;

use crate::geometry::{Point, Size};
use piece::Piece;
use skeleton::Skeleton;
use vector::{Bounds, Vector};

// SCAFFOLD
pub(crate) fn tune(index: usize, default: f64) -> f64 {
    static VALUES: std::sync::LazyLock<Vec<Option<f64>>> = std::sync::LazyLock::new(|| {
        (0..100).map(|i| std::env::var(format!("T{i}")).ok().map(|v| v.parse().unwrap())).collect()
    });
    VALUES[index].unwrap_or(default)
}

/// Width over height of the page that is aimed for.
const PAGE_SHAPE: f64 = 1.35;

/// What all components of a picture share.
#[derive(Clone, Copy, Debug)]
struct Page {
    /// The most font sizes that the drawing should be wide.
    widest: f64,
    /// The least font size, in the units of the forces. The smaller it is, the airier the picture.
    font: f64,
}

impl Page {
    /// Up to 80 nodes, a picture with its margins is at most 80 font sizes wide, so that it reads at
    /// the width of a printed page.
    fn for_nodes(count: usize) -> Self {
        let font = (tune(48, 0.55) + 0.03 * (count as f64).sqrt()).min(tune(49, 0.9));
        Self { widest: if count <= 80 { 74.0 } else { f64::INFINITY }, font }
    }
}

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
        skeleton.nodes.iter().zip(grid.iter()).for_each(|(&node, &place)| places[node] = place);
        for (&link, path) in skeleton.links.iter().zip(skeleton.paths.iter()) {
            routes[link] = path.iter().map(|&vertex| grid[vertex]).collect();
        }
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
        let page = Page::for_nodes(boxes.len());
        let draw = |skeleton: &Skeleton| {
            Piece::draw(skeleton, skeleton.nodes.iter().map(|&node| sizes[node]).collect(), page)
        };
        let pieces: Vec<Piece> = skeletons.par_iter().map(draw).collect();

        let mut places = vec![Vector::ZERO; boxes.len()];
        let mut routes = vec![Vec::new(); paths.len()];
        for ((skeleton, piece), shift) in
            skeletons.iter().zip(&pieces).zip(pack::pack(&pieces, page.widest))
        {
            skeleton
                .nodes
                .iter()
                .zip(piece.places.iter())
                .for_each(|(&node, &place)| places[node] = place + shift);
            for (&link, route) in skeleton.links.iter().zip(piece.routes.iter()) {
                routes[link] = route.iter().map(|&point| point + shift).collect();
            }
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

/// Just the ends of a route that is nearly straight.
fn simplified(route: &[Vector], tolerance: f64) -> Vec<Vector> {
    let (first, last) = (route[0], route[route.len() - 1]);
    let is_near =
        |&point: &Vector| Vector::nearest_on(first - point, last - point).0.length() <= tolerance;
    if route.iter().all(is_near) { vec![first, last] } else { route.to_vec() }
}
