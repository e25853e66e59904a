//! Finishes a geometry that was made earlier, or by another program.

use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_base::geometry::{Bounds, Point, Vector};

use super::page::{fit_to_page, laid_out_again, mapped};
use super::ports;
use super::round::centred;
use crate::method::Placement;
use crate::parts::Part;
use crate::problem::Problem;
use crate::{End, Geometry, Graph, Layout, Note, Options};

/// Loops and labels are rounded to at least this many units in a font size.
const LEAST_FONT_SIZE: f64 = 100.0;

/// Applies the flip, the rotation and the page's shape of `asked`, with no search for fewer
/// crossings. A drawing of ours whose edges miss their ports or clusters is first mended.
pub fn refit(
    graph: &Graph,
    mut geometry: Geometry,
    asked: &Options,
    notes: &mut Vec<Note>,
) -> Result<Geometry> {
    if geometry.layout.is_some() && geometry.font_size.is_some() && !reaches_ends(graph, &geometry)
    {
        geometry = laid_out_again(graph, geometry, &Options::default(), notes)?;
    }
    fit_to_page(graph, geometry, asked, notes)
}

/// For a graph whose boxes or dots have changed their sizes since it was laid out. If one has
/// grown, the nodes move aside and keep their arrangement. The drawing is not turned again.
pub fn make_room(
    graph: &Graph,
    mut geometry: Geometry,
    asked: &Options,
    notes: &mut Vec<Note>,
) -> Result<Geometry> {
    // The other layouts space their nodes evenly, or may not move them.
    let mut has_grown = geometry.layout == Some(Layout::Straight)
        && graph.nodes.iter().any(|node| node.dot_area > 0.0);
    let (nodes, font_size) =
        (geometry.places.iter().zip(&graph.nodes), geometry.font_size.unwrap_or(0.0));
    for (area, (&place, node)) in geometry.node_boxes.iter_mut().zip(nodes) {
        let [.., width, height] = std::mem::replace(area, centred(place, node.size * font_size));
        has_grown |= area[2] > width || area[3] > height;
    }
    if !has_grown {
        return Ok(geometry);
    }
    let asked = Options { rotation: 0.0, flip: false, ..asked.clone() };
    fit_to_page(graph, laid_out_again(graph, geometry, &asked, notes)?, &asked, notes)
}

/// Whether it is sound, has boxes of the graph's sizes if it has any, and leads each edge to its
/// ends.
pub(crate) fn suits(graph: &Graph, geometry: &Geometry) -> bool {
    let font_size = geometry.font_size.unwrap_or(1.0);
    let nodes = geometry.node_boxes.iter().zip(graph.nodes.iter().map(|node| node.size));
    let labels = geometry.label_boxes.iter().zip(graph.labels.iter().map(|label| label.size));
    let fits =
        |(&area, size)| (Bounds::from(area).size() * font_size.recip() - size).length() < 0.05;
    geometry.flaws.is_sound() && nodes.chain(labels).all(fits) && reaches_ends(graph, geometry)
}

fn reaches_ends(graph: &Graph, geometry: &Geometry) -> bool {
    let edges = graph.edges.iter().zip(&geometry.routes);
    edges.filter(|(edge, _)| edge.is_visible).all(|(edge, route)| {
        (0..2).all(|side| match (edge.ends[side], edge.ports[side], geometry.font_size) {
            (End::Node(node), Some(port), Some(font_size))
                if !edge.is_loop() && edge.sides[side].is_none() =>
            {
                let centre = Vector::from(geometry.places[node]);
                let points =
                    route.iter().map(|&at| (Vector::from(at) - centre) * font_size.recip());
                let points: Vec<_> =
                    if side == 0 { points.collect() } else { points.rev().collect() };
                ports::reaches(&points, graph.nodes[node].size, port)
            }
            (end, ..) => geometry.centre(end).is_some(),
        })
    })
}

/// Adds the loops, label boxes and titles that a geometry lacks, for a picture in which a font size
/// is so many of its units. The result has its own `font_size`, as it may need finer units. No node
/// or other edge moves, so the crossings stay. `None` if nothing is lacking.
pub fn complete(graph: &Graph, geometry: &Geometry, font_size: f64) -> Option<Geometry> {
    let mut edges = graph.edges.iter().zip(&geometry.routes);
    let lacks_loop =
        edges.any(|(edge, route)| edge.is_visible && edge.is_loop() && route.len() < 3);
    let mut clusters = graph.clusters.iter().zip(&geometry.clusters);
    let lacks_title = clusters.any(|(cluster, boxes)| {
        cluster.title.x > 0.0 && boxes.frame.is_some() && boxes.title.is_none()
    });
    if !lacks_loop && !lacks_title && geometry.label_boxes.len() >= graph.labels.len() {
        return None;
    }

    let zoom = (LEAST_FONT_SIZE / font_size).ceil().max(1.0);
    let (mut geometry, font_size) = (mapped(geometry, |at| at, zoom), font_size * zoom);
    let options = Options { layout: Layout::Curved, ..Options::default() };
    let problem = Problem::new(graph.clone(), &options, &Budget::default());
    let part = Part::whole(&problem);
    let mut placement = placement_of(&problem, &part, &geometry);
    placement.transform(|at| at * font_size.recip());
    super::annotate(&problem, &part, &mut placement, true);
    placement.transform(|at| at * font_size);

    for index in part.loops() {
        geometry.routes[part.edges[index]] =
            Vec::from_iter(placement.routes[index].iter().map(|&at| Point::from(at)));
    }
    geometry.label_boxes.resize(graph.labels.len(), [0; 4]);
    for (&(index, label), centre) in part.labels.iter().zip(placement.labels) {
        geometry.label_boxes[index] = centred(centre?.into(), label.size * font_size);
    }
    for (cluster, centre) in placement.titles {
        let size = graph.clusters[cluster].title * font_size;
        geometry.clusters[cluster].title = Some(centred(centre.into(), size));
    }
    Some(Geometry { font_size: Some(font_size), ..geometry })
}

/// In the geometry's units.
fn placement_of(problem: &Problem, part: &Part, geometry: &Geometry) -> Placement {
    let marks = problem.added.iter().map(|added| End::Cluster(added.stands_for));
    let ends = (0..geometry.places.len()).map(End::Node).chain(marks);
    let route = |&edge: &usize| geometry.routes[edge].iter().map(|&at| at.into()).collect();
    let label =
        |&(index, _): &(usize, _)| Some(Bounds::from(*geometry.label_boxes.get(index)?).centre());
    let frames = geometry.clusters.iter().enumerate();
    Placement {
        places: ends.map(|end| geometry.centre(end).unwrap_or_default()).collect(),
        routes: part.edges.iter().map(route).collect(),
        labels: part.labels.iter().map(label).collect(),
        frames: frames.filter_map(|(index, it)| Some((index, it.frame?.into()))).collect(),
        titles: Vec::new(),
    }
}
