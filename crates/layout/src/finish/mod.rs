//! From the placements of the parts to the geometry that is seen.

pub(crate) mod orientation;
pub(crate) mod pack;
pub(crate) mod round;
