//! How closely the links lie together.

use super::routes::Route;
use crate::scene::EM;
use uncross_base::geometry::polyline::{along, length};
use uncross_base::geometry::{Bounds, Vector};

/// It is measured in squares, this many along the drawing's longer side.
const SQUARES: usize = 48;
/// The points along all links at which it is measured, at most.
const SAMPLES: f64 = 400_000.0;
/// And along one link.
const SAMPLES_OF_LINK: u8 = 6;

/// The length of line per area, square by square.
pub(super) struct Crowding {
    corner: Vector,
    side: f64,
    squares: Vec<f64>,
    pub peak: f64,
}

impl Crowding {
    pub fn new(routes: &[Route], area: Bounds) -> Self {
        let side = (area.longer_side() / SQUARES as f64).max(3.0 * EM);
        let total: f64 = routes.iter().map(|route| length(route)).sum();
        let pace = (side / 4.0).max(total / SAMPLES);
        let mut crowding =
            Self { corner: area.low, side, squares: vec![0.0; SQUARES * SQUARES], peak: 0.0 };
        let mut ahead = 0.0;
        for step in routes.iter().flat_map(|route| route.windows(2)) {
            let length = (step[1] - step[0]).length();
            while ahead < length {
                let square = crowding.square(step[0].towards(step[1], ahead / length));
                crowding.squares[square] += pace / (side * side);
                ahead += pace;
            }
            ahead -= length;
        }
        crowding.peak = crowding.squares.iter().copied().fold(0.0, f64::max);
        crowding
    }

    /// Around a typical point of a link.
    pub fn usual(&self) -> f64 {
        let sum: f64 = self.squares.iter().sum();
        let squares: f64 = self.squares.iter().map(|square| square * square).sum();
        if sum > 0.0 { squares / sum } else { f64::MIN_POSITIVE }
    }

    /// Its geometric mean along one link, in which the sparse stretches count for much.
    pub fn along(&self, points: &[Vector]) -> f64 {
        let (whole, count) = (length(points), f64::from(SAMPLES_OF_LINK));
        let at = |sample: u8| along(points, whole * (f64::from(sample) + 0.5) / count).0;
        let values = (0..SAMPLES_OF_LINK)
            .map(|sample| self.squares[self.square(at(sample))].max(0.5 / self.side));
        libm::pow(values.product(), 1.0 / count)
    }

    fn square(&self, point: Vector) -> usize {
        let at = (point - self.corner) * (1.0 / self.side);
        (at.y as usize).min(SQUARES - 1) * SQUARES + (at.x as usize).min(SQUARES - 1)
    }
}
