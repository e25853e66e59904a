//! Places things along a line, in a given order, as near as can be to where each wants to be:
//! isotonic regression by pooling adjacent violators (Ayer, Brunk, Ewing, Reid and Silverman, 1955).

#[derive(Clone, Copy)]
pub(super) struct Target {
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
pub(super) fn fit(targets: impl IntoIterator<Item = Target>) -> Vec<f64> {
    let mut offsets: Vec<f64> = Vec::new();
    // Each pool has the index of its first member, and is measured without the offsets.
    let mut pools: Vec<(usize, Target)> = Vec::new();
    for target in targets {
        let offset = offsets.last().map_or(0.0, |last| last + target.distance);
        let limits = target.limits.map(|limit| limit - offset);
        let (mut first, mut pool) =
            (offsets.len(), Target { at: target.at - offset, limits, ..target });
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
