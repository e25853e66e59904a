//! Typed indices into flat arrays, so that mixing two kinds fails to compile.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use uncross_base::geometry::Vector;

pub(super) trait Id: Copy {
    const NONE: Self;
    fn at(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(super) struct $name(pub u32);

        impl Id for $name {
            const NONE: Self = Self(u32::MAX);

            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A node, a crossing or a bend.
    Vertex,
    /// An edge of a core.
    Edge,
    /// One direction of an edge. Edge `e` has the darts `2e`, from its first vertex, and `2e + 1`.
    Dart,
    Face,
    /// One of the three directed sides of a triangle in a mesh.
    Side,
    /// A link of one part of the network.
    LinkId,
}

impl Dart {
    pub fn of(edge: usize, is_backward: bool) -> Self {
        Self(2 * edge as u32 + u32::from(is_backward))
    }

    pub fn twin(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn edge(self) -> usize {
        self.index() / 2
    }

    pub fn is_backward(self) -> bool {
        self.0 % 2 == 1
    }
}

/// `first` and what follows it, until that comes round again.
pub(super) fn ring<T: Id + Eq>(first: T, next: impl Fn(T) -> T) -> impl Iterator<Item = T> {
    std::iter::successors(Some(first), move |&item| Some(next(item)).filter(|&next| next != first))
}

/// A place, a step or a force for each vertex.
pub(super) type Vectors = IndexVec<Vertex, Vector>;

/// One value per key.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct IndexVec<K, V>(Vec<V>, PhantomData<K>);

impl<K: Id, V> IndexVec<K, V> {
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = K> + Clone + use<K, V> {
        (0..self.0.len()).map(K::at)
    }

    pub fn entries(&self) -> impl Iterator<Item = (K, &V)> {
        self.keys().zip(&self.0)
    }

    pub fn add(&mut self, value: V) -> K {
        self.0.push(value);
        K::at(self.0.len() - 1)
    }
}

impl<K, V: Clone> IndexVec<K, V> {
    pub fn filled(count: usize, value: V) -> Self {
        Self(vec![value; count], PhantomData)
    }
}

impl<K, V> Default for IndexVec<K, V> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<K, V> FromIterator<V> for IndexVec<K, V> {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        Self(values.into_iter().collect(), PhantomData)
    }
}

impl<K, V> Deref for IndexVec<K, V> {
    type Target = Vec<V>;
    fn deref(&self) -> &Vec<V> {
        &self.0
    }
}

impl<K, V> DerefMut for IndexVec<K, V> {
    fn deref_mut(&mut self) -> &mut Vec<V> {
        &mut self.0
    }
}

impl<K: Id, V> Index<K> for IndexVec<K, V> {
    type Output = V;
    fn index(&self, key: K) -> &V {
        &self.0[key.index()]
    }
}

impl<K: Id, V> IndexMut<K> for IndexVec<K, V> {
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.0[key.index()]
    }
}
