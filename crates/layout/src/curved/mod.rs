//! The curved layout: `planarize` decides which links cross, and `realise` finds coordinates that
//! keep those crossings. Given an earlier drawing, it revises that instead.

mod index;
mod planarize;
mod plane;
mod realise;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use super::method::{Method, Placement, Plan, Problem};
use crate::finish::pack::scatter;
use crate::parts::Part;
use index::Vertex;
#[allow(unused_imports)]
pub(crate) use planarize::is_tangled;
pub(super) use planarize::lower_bound;
use planarize::{Planarization, planarize};
use realise::{Contents, Pace, PageScale, Revision, place_on_grid, realise, revise};
use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_base::geometry::Point;
use uncross_model::{Drawing, Milestone};

pub(super) const METHOD: Method = Method { ties: |_, _| Vec::new(), search };

fn search(problem: &Problem, budget: &Budget) -> Result<Box<dyn Plan>> {
    let Problem { network, sizes, parts, arrangement, .. } = problem;
    let earlier = arrangement.like.as_deref().filter(|_| !sizes.nodes.is_empty());
    let page = || PageScale::new(problem, network.nodes.len(), &sizes.link_labels);
    if let Some(revision) =
        earlier.and_then(|old| Revision::new(network, &sizes.nodes, old, page()))
    {
        return Ok(Box::new(revision));
    }
    let mut found = planarize(network, parts, budget)?;
    if earlier
        .is_some_and(|old| network.nodes.iter().any(|node| old.network.find(&node.id).is_some()))
    {
        found.warnings.push(TOO_UNLIKE.to_owned());
    }
    Ok(Box::new(found))
}

const TOO_UNLIKE: &str =
    "the drawing is made afresh, as that of --like is too different or too large to start from";

impl Planarization {
    fn vertex_count(&self) -> usize {
        self.graphs.iter().map(|graph| graph.embedding.vertex_count).sum()
    }
}

impl Plan for Planarization {
    fn place(&self, problem: &Problem) -> Vec<Placement> {
        let (count, labels) = (self.vertex_count(), Vec::from_iter(problem.network.link_labels()));
        let pages = [&[][..], &problem.sizes.link_labels]
            .map(|texts| PageScale::new(problem, count, texts));
        let pace = Pace::new(&problem.budget, count);
        let place = |(graph, part): (&plane::PlaneGraph, &Part)| {
            // The main part spans the page's short side, and the others are packed beside it.
            let share = graph.embedding.vertex_count as f64 / count as f64;
            let cut = |shape: f64| if shape > 1.0 { shape * share } else { shape / share };
            let pages = pages.map(|page| PageScale {
                shape: page.shape.filter(|_| share > 0.5).map(cut),
                ..page
            });
            realise(graph, &Contents::of(problem, part, &labels), pages, &pace)
        };
        self.graphs.par_iter().zip(&problem.parts).map(place).collect()
    }

    fn may_stretch(&self) -> bool {
        true
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn most_crossings(&self) -> Option<u64> {
        Some(self.crossing_count as u64)
    }

    fn lower_bound(&self) -> Option<u64> {
        Some(self.lower_bound)
    }

    fn history(&self) -> Vec<Milestone> {
        self.history.clone()
    }

    fn widest(&self, problem: &Problem) -> f64 {
        PageScale::new(problem, self.vertex_count(), &problem.sizes.link_labels).widest
    }

    /// Straight lines between grid points, with the parts side by side.
    fn draw_plainly(
        &self,
        Problem { network, parts, .. }: &Problem,
        drawing: &mut Drawing,
    ) -> bool {
        drawing.places = vec![Point::default(); network.nodes.len()];
        drawing.routes = vec![Vec::new(); network.links.len()];
        let mut left = 0;
        for (graph, part) in self.graphs.iter().zip(parts) {
            let mut grid = place_on_grid(graph);
            grid.iter_mut().for_each(|place| place.x += left);
            left += grid.len() as i64;
            scatter(&mut drawing.places, &part.nodes, grid.iter().copied());
            let route = |path: &Vec<Vertex>| path.iter().map(|&vertex| grid[vertex]).collect();
            scatter(&mut drawing.routes, &part.links, graph.paths.iter().map(route));
        }
        true
    }
}

impl Plan for Revision {
    fn place(&self, problem: &Problem) -> Vec<Placement> {
        let Problem { network, sizes, parts, budget, .. } = problem;
        let counts = [
            network.nodes.len(),
            network.links.len(),
            network.loops.len(),
            sizes.link_labels.len(),
        ];
        let [nodes, links, loops, labels] = counts.map(|count| Vec::from_iter(0..count));
        let contents = Contents::of(
            problem,
            &Part { nodes, links, loops, labels },
            &Vec::from_iter(network.link_labels()),
        );
        let page = PageScale::new(problem, counts[0] + self.crossing_count(), &sizes.link_labels);
        let whole = revise(self, &contents, page, &Pace::new(budget, counts[0]));
        let of_part = |part: &Part| Placement {
            places: gather(&whole.places, &part.nodes),
            routes: gather(&whole.routes, &part.links),
            loops: gather(&whole.loops, &part.loops),
            labels: gather(&whole.labels, &part.labels),
            frames: Vec::new(),
        };
        parts.iter().map(of_part).collect()
    }

    fn most_crossings(&self) -> Option<u64> {
        Some(self.crossing_count() as u64)
    }

    fn keeps_frame(&self) -> bool {
        true
    }
}

fn gather<T: Clone>(whole: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| whole[index].clone()).collect()
}
