//! The picture of one connected component, from its embedding to its curves.

use super::index::{Dart, Key, Link, Table, Vertex};
use super::plane::{Embedding, Nesting};
use super::relax::relax;
use super::skeleton::Skeleton;
use super::smooth::smooth;
use super::start::first_sheet;
use super::tune as t;
use super::vector::Vector;

/// Coordinates in font sizes.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// The box of each node.
    pub sizes: Table<Vertex, Vector>,
    pub places: Table<Vertex, Vector>,
    pub routes: Table<Link, Vec<Vector>>,
}

impl Piece {
    pub fn draw(skeleton: &Skeleton, sizes: Table<Vertex, Vector>, widest: f64) -> Self {
        if skeleton.vertex_count < 3 {
            return Self::in_a_column(skeleton, sizes);
        }
        let (skeleton, nesting) = nest(skeleton.clone());
        let choices = nesting.outer_choices();
        let outer = choices[(t(23, 0.0) as usize).min(choices.len() - 1)];
        let mut areas: Table<Vertex, f64> =
            sizes.iter().map(|size| t(26, 1.5) * (size.x + 3.0) * (size.y + 3.0)).collect();
        areas.resize(skeleton.vertex_count, t(26, 1.5) * t(27, 6.0));
        let mut sheet = first_sheet(&skeleton, nesting.assemble(outer), outer, &areas, 1.3);
        relax(&mut sheet, &sizes, t(24, 70.0) as usize, widest);
        smooth(&mut sheet);
        let route = |path: &Vec<Vertex>| path.iter().map(|&vertex| sheet.places[vertex]).collect();
        let routes = sheet.paths().iter().map(route).collect();
        sheet.places.truncate(sizes.len());
        Self { sizes, places: sheet.places, routes }
    }

    /// One node, or two and their link.
    fn in_a_column(skeleton: &Skeleton, sizes: Table<Vertex, Vector>) -> Self {
        let pitch = sizes.iter().map(|size| size.y / 2.0).sum::<f64>() + 2.5;
        let places: Table<Vertex, Vector> =
            sizes.keys().map(|node| Vector::new(0.0, pitch * node.index() as f64)).collect();
        let routes = skeleton
            .paths
            .iter()
            .map(|path| path.iter().map(|&node| places[node]).collect())
            .collect();
        Self { sizes, places, routes }
    }
}

/// Embeds the skeleton. Where two links turn out to touch without crossing, they are parted.
fn nest(mut skeleton: Skeleton) -> (Skeleton, Nesting) {
    loop {
        let nesting = Nesting::new(Embedding::new(&skeleton));
        let embedding = nesting.assemble(nesting.outer_choices()[0]);
        let links: Vec<Link> = skeleton.edges().map(|(_, link)| link).collect();
        let is_touch = |&dart: &Dart| {
            let (vertex, next) = (embedding.origin[dart], embedding.after[dart]);
            !skeleton.is_node(vertex)
                && embedding.after[next] != dart
                && links[next.edge()] == links[dart.edge()]
        };
        let mut touches: Vec<_> = embedding
            .origin
            .keys()
            .filter(is_touch)
            .map(|dart| (embedding.origin[dart], links[dart.edge()]))
            .collect();
        if touches.is_empty() {
            return (skeleton, nesting);
        }
        touches.sort_unstable();
        touches.dedup_by_key(|touch| touch.0);
        touches.into_iter().for_each(|(vertex, link)| skeleton.part_at(vertex, link));
    }
}
