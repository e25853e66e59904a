//! Small things that every stage uses.

pub mod budget;
pub mod cell;
pub mod error;
pub mod geometry;
pub mod limits;
pub mod natural_order;
pub mod random;
pub mod wording;

/// Tells serde which fields to leave out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
