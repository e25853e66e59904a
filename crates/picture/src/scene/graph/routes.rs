//! The course of each link and loop in the picture, cut where it meets its nodes, cells or frames.

use super::loops;
use super::measure::Measured;
use super::placing::Placing;
use super::ports;
use super::shapes::Silhouette;
use crate::scene::EM;
use crate::scene::rect::Rect;
use uncross_base::geometry::Vector;
use uncross_model::{Direction, Drawing, Link};

/// Counts along `Network::links_and_loops`.
pub(super) struct Route {
    /// From tail to head. Empty if nothing of it shows.
    pub points: Vec<Vector>,
    /// Whether its tail and its head pass over a node to reach a cell.
    pub raised: [bool; 2],
}

/// Whether the tail and the head have an arrowhead.
pub(super) fn arrowheads(link: &Link) -> [bool; 2] {
    [link.direction == Direction::Both, link.direction != Direction::None]
}

pub(super) fn routes(drawing: &Drawing, measured: &Measured, placing: &Placing) -> Vec<Route> {
    let given = drawing.routes.iter().chain(&drawing.loop_routes);
    let mut courses: Vec<Vec<Vector>> =
        given.map(|route| placing.view.route(route).collect()).collect();
    if drawing.loop_routes.is_empty() {
        courses.extend(loops::courses(drawing, placing));
    }
    let frame = |id: &str| {
        let cluster = drawing.network.clusters.iter().position(|cluster| cluster.id == id)?;
        Some(Silhouette::rounded(placing.view.area((*drawing.frames.get(cluster)?)?), 0.0))
    };
    let mut ends_at_cells = Vec::new();
    let mut routes = Vec::new();
    for (index, (link, mut points)) in drawing.network.links_and_loops().zip(courses).enumerate() {
        let ends = [(link.from, &link.style().tail), (link.to, &link.style().head)];
        for (side, ((node, end), has_arrowhead)) in
            ends.into_iter().zip(arrowheads(link)).enumerate()
        {
            let (shape, body) = (&placing.nodes[node].shape, &measured.bodies[node]);
            let outside = end.cluster.as_deref().and_then(frame).map(|frame| frame.beyond(&points));
            if let Some(outside) = outside.filter(|outside| !outside.is_empty()) {
                points = outside;
            // A plain node hides the end of a plain line.
            } else if has_arrowhead
                || link.style.is_some()
                || drawing.network.nodes[node].style.is_some()
            {
                points = shape.beyond(&points);
                let cell = end
                    .port
                    .as_deref()
                    .filter(|_| placing.has_boxes)
                    .and_then(|port| body.ports.get(port))
                    .map(|cell| {
                        Rect::centred(shape.area.centre() + cell.centre() * EM, cell.size() * EM)
                    });
                ends_at_cells.extend(cell.map(|cell| ports::End {
                    route: index,
                    is_head: side == 1,
                    node,
                    cell,
                }));
            }
            points.reverse();
        }
        routes.push(Route { points, raised: [false; 2] });
    }
    ports::lead_to_cells(&mut routes, ends_at_cells, &drawing.network, placing);
    routes
}

pub(super) fn length(points: &[Vector]) -> f64 {
    points.windows(2).map(|step| (step[1] - step[0]).length()).sum()
}

/// The point at some distance along a line, and how many of its points come before that.
pub(super) fn along(points: &[Vector], mut distance: f64) -> (Vector, usize) {
    for (index, step) in points.windows(2).enumerate() {
        let length = (step[1] - step[0]).length();
        if distance < length {
            return (step[0].towards(step[1], distance / length), index + 1);
        }
        distance -= length;
    }
    (points.last().copied().unwrap_or_default(), points.len())
}
