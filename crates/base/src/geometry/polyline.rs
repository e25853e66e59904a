//! Measuring along a line of points.

use super::Vector;

pub fn length(points: &[Vector]) -> f64 {
    points.windows(2).map(|step| (step[1] - step[0]).length()).sum()
}

/// The point at some distance along a line, and how many of its points come before that.
pub fn along(points: &[Vector], mut distance: f64) -> (Vector, usize) {
    for (index, step) in points.windows(2).enumerate() {
        let length = (step[1] - step[0]).length();
        if distance < length {
            return (step[0].towards(step[1], distance / length), index + 1);
        }
        distance -= length;
    }
    (points.last().copied().unwrap_or_default(), points.len())
}
