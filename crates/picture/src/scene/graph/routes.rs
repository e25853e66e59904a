//! Each visible link's route in the picture, less what its two ends cover.

use uncross_base::geometry::Vector;
use uncross_model::{Direction, End, Geometry, Link, Network};

use super::placing::Placing;
use super::shapes::Silhouette;

/// From tail to head. Empty if nothing of it shows.
pub(super) type Route = Vec<Vector>;

/// Whether the tail and the head have an arrowhead.
pub(super) fn arrowheads(link: &Link) -> [bool; 2] {
    [link.direction == Direction::Both, link.direction != Direction::None]
}

pub(super) fn routes(network: &Network, geometry: &Geometry, placing: &Placing) -> Vec<Route> {
    let shown = |(link, route): (&Link, &Vec<_>)| {
        let mut points: Route = placing.view.route(route).collect();
        for (end, has_arrowhead) in link.ends.into_iter().zip(arrowheads(link)) {
            match end {
                // A plain node hides the end of a plain line.
                End::Node(node) => {
                    let is_styled = link.style.is_some() || network.nodes[node].style.is_some();
                    if has_arrowhead || is_styled {
                        points = placing.nodes[node].shape.beyond(&points);
                    }
                }
                End::Cluster(cluster) => {
                    if let Some(mark) = geometry.cluster(cluster).mark {
                        points = Silhouette::rounded(placing.view.area(mark), 0.0).beyond(&points);
                    }
                }
            }
            points.reverse();
        }
        points
    };
    network.visible_links().iter().zip(&geometry.routes).map(shown).collect()
}
