//! What files ask of the layout.

use super::{Flow, Layout, RankSet};

/// What a file asks of the layout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraints {
    /// `Auto` where the file leaves the choice to us.
    pub layout: Layout,
    pub flow: Option<Flow>,
    pub ranks: Vec<RankSet>,
}
