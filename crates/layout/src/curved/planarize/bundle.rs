//! What an edge of a core stands for, and how that is embedded.

use crate::curved::index::{Dart, Id, IndexVec};

/// Consecutive darts of the network's links around one node: the first and the last.
pub(super) type Fan = [Dart; 2];

/// A planar piece of the network that hangs on two nodes, seen from the first towards the second.
#[derive(Clone, Debug, Default)]
pub(super) struct Bundle {
    /// The links of its smallest cut, in the order of the first fan, each pointing onwards.
    pub cut: Vec<Dart>,
    /// Its links at each of the two nodes.
    pub fans: [Fan; 2],
}

/// The rotation system of the network's links, as far as it is decided: the dart that comes after
/// each around its node.
pub(super) struct Rotations(pub IndexVec<Dart, Dart>);

impl Bundle {
    pub fn of(dart: Dart) -> Self {
        Self { cut: vec![dart], fans: [[dart; 2], [dart.twin(); 2]] }
    }

    /// The same, seen from the second node if `is_backward`.
    pub fn turned(mut self, is_backward: bool) -> Self {
        if is_backward {
            self.cut.iter_mut().for_each(|dart| *dart = dart.twin());
            self.cut.reverse();
            self.fans.reverse();
        }
        self
    }

    /// Takes in another between the same nodes, side by side.
    pub fn widen(&mut self, other: Self, rotations: &mut Rotations) {
        self.cut.extend(other.cut);
        self.fans[0] = rotations.join([self.fans[0], other.fans[0]]);
        self.fans[1] = rotations.join([other.fans[1], self.fans[1]]);
    }
}

impl Rotations {
    pub fn new(link_count: usize) -> Self {
        Self((0..2 * link_count).map(Dart::at).collect())
    }

    /// Puts fans in a row. It is closed to a ring, until it is itself joined to more.
    pub fn join(&mut self, fans: impl IntoIterator<Item = Fan>) -> Fan {
        let row = fans.into_iter().reduce(|[first, last], [next, end]| {
            self.0[last] = next;
            [first, end]
        });
        let [first, last] = row.expect("a vertex of a block has an edge");
        self.0[last] = first;
        [first, last]
    }
}
