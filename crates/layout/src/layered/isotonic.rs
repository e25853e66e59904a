//! Places things along an axis, in a given order, as near as can be to where each wants to be.
//!
//! This is isotonic regression by pooling adjacent violators (Ayer, Brunk, Ewing, Reid and
//! Silverman, 1955). The things are taken from left to right. One that would come too near its left
//! neighbour joins that in a pool, which moves as one block to the weighted mean of its members'
//! wishes.

#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub at: f64,
    pub weight: f64,
    /// The least distance from the one before.
    pub distance: f64,
    /// The lowest and the highest place. They must leave room for all.
    pub limits: [f64; 2],
}

impl Target {
    pub fn new(at: f64, weight: f64, distance: f64) -> Self {
        Self { at, weight, distance, limits: [f64::NEG_INFINITY, f64::INFINITY] }
    }

    fn clamped(&self) -> f64 {
        self.at.max(self.limits[0]).min(self.limits[1])
    }
}

/// The places with the least weighted sum of squared errors.
pub(crate) fn fit(targets: impl IntoIterator<Item = Target>) -> Vec<f64> {
    let mut offsets: Vec<f64> = Vec::new();
    // Each pool comes with the index of its first member. Subtracting the sum of the least
    // distances so far, the offset, leaves only the rule that places must not decrease.
    let mut pools: Vec<(usize, Target)> = Vec::new();
    for target in targets {
        let offset = offsets.last().map_or(0.0, |last| last + target.distance);
        let limits = target.limits.map(|limit| limit - offset);
        let mut first = offsets.len();
        let mut pool = Target { at: target.at - offset, limits, ..target };
        while let Some((start, other)) = pools.pop_if(|(_, last)| last.clamped() > pool.clamped()) {
            let weight = pool.weight + other.weight;
            pool.at += (other.at - pool.at) * other.weight / weight;
            pool.weight = weight;
            pool.limits =
                [pool.limits[0].max(other.limits[0]), pool.limits[1].min(other.limits[1])];
            first = start;
        }
        pools.push((first, pool));
        offsets.push(offset);
    }
    let mut end = offsets.len();
    for &(first, pool) in pools.iter().rev() {
        offsets[first..end].iter_mut().for_each(|offset| *offset += pool.clamped());
        end = first;
    }
    offsets
}

#[cfg(test)]
mod tests {
    use super::*;
    use uncross_base::random::Random;

    fn cost(targets: &[Target], places: &[f64]) -> f64 {
        let is_apart = |at: usize| places[at] - places[at - 1] > targets[at].distance - 1e-9;
        let term = |(target, &x): (&Target, &f64)| {
            let is_within = target.limits[0] - 1e-9 < x && x < target.limits[1] + 1e-9;
            if is_within { target.weight * (x - target.at).powi(2) } else { f64::INFINITY }
        };
        let sum = targets.iter().zip(places).map(term).sum();
        if (1..places.len()).all(is_apart) { sum } else { f64::INFINITY }
    }

    #[test]
    fn no_places_on_a_grid_are_better() {
        for seed in 0..60 {
            let mut random = Random::new(seed, 0);
            let mut target = |index: usize| {
                let [at, weight, distance, below, above] =
                    [9, 3, 3, 6, 6].map(|n| random.below(n) as f64);
                let limits = [2.0 * index as f64 - below, 2.0 * index as f64 + above];
                Target { at, weight: weight + 1.0, distance, limits }
            };
            let targets = [0, 1, 2, 3].map(&mut target);
            let places = |code: usize| [0, 4, 8, 12].map(|shift| (code >> shift & 15) as f64 / 2.0);
            let best =
                (0..1 << 16).map(|code| cost(&targets, &places(code))).fold(f64::MAX, f64::min);
            assert!(cost(&targets, &fit(targets)) <= best + 1e-9, "seed {seed}");
        }
    }
}
