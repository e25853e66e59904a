//! The answer to a network.

use uncross_base::error::Result;
use uncross_layout::{Geometry, audit};

use super::Network;

/// A network with the geometry of its [`Network::graph`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub network: Network,
    pub geometry: Geometry,
}

impl Drawing {
    /// Sets the crossings and flaws from the coordinates.
    pub fn recount(&mut self) -> Result<()> {
        audit::recount(&self.network.graph(), &mut self.geometry)
    }

    /// How far its distances are from those along its links.
    pub fn stress(&self) -> f64 {
        audit::stress(&self.network.graph(), &self.geometry)
    }
}
