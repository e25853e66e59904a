//! Graph algorithms that need no coordinates.

pub(crate) mod blocks;
pub(crate) mod kuratowski;
pub(crate) mod planarity;
pub(crate) mod rows;
