//! What the searches of all methods share.
//!
//! A search counts its work instead of reading a clock, so that a seed gives the same drawing on
//! every machine. [`schedule`] shares the work among the parts of a graph, [`halving`] shares a
//! part's among competing trials, and a [`quota::Quota`] tells each loop how far it has come. Under
//! a time limit, the same three share out time instead.
//!
//! ```text
//! budget --schedule--> a quota per part --halving--> a quota per trial and round
//! ```

pub(crate) mod halving;
pub(crate) mod quota;
pub(crate) mod schedule;
#[cfg(test)]
mod tests;
