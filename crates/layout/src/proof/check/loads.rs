//! Adds up the weight on each pair of links, without a table of all pairs.
//!
//! Links that lie on the very same paths of a proof, such as those of a chain, bear the same loads.
//! So they form one class, and the loads are summed for one class at a time.

use std::collections::{BTreeMap, BTreeSet};

use uncross_base::error::Result;
use uncross_base::limits;

use super::{WeightedSubdivision, unordered};

/// The index of a subdivision, and that of a path among those of all subdivisions.
type Place = [u32; 2];

pub(super) struct Loads<'a> {
    subdivisions: &'a [WeightedSubdivision],
    /// The paths on which each class lies.
    places: Vec<Vec<Place>>,
    /// For each path, the classes on the paths that are apart from it.
    partners: Vec<Vec<u32>>,
}

impl<'a> Loads<'a> {
    /// From subdivisions that have passed their own check.
    pub fn new(subdivisions: &'a [WeightedSubdivision]) -> Result<Self> {
        let paths = (0..)
            .zip(subdivisions)
            .flat_map(|(index, it)| it.paths.iter().map(move |path| (index, path)));
        let mut of_links = BTreeMap::<_, Vec<Place>>::new();
        for (path, (index, nodes)) in (0..).zip(paths.clone()) {
            for &[from, to] in nodes.array_windows() {
                of_links.entry(unordered(from, to)).or_default().push([index, path]);
            }
        }
        let places = Vec::from_iter(BTreeSet::from_iter(of_links.into_values()));
        let mut classes = vec![Vec::new(); paths.count()];
        for (class, places) in (0..).zip(&places) {
            places.iter().for_each(|&[_, path]| classes[path as usize].push(class));
        }
        let (mut partners, mut pairs) = (Vec::new(), 0usize);
        for subdivision in subdivisions {
            let own = &classes[partners.len()..][..subdivision.paths.len()];
            for path in 0..own.len() {
                let apart = (0..own.len()).filter(|&other| subdivision.are_apart(path, other));
                let mut list =
                    Vec::with_capacity(apart.clone().map(|other| own[other].len()).sum());
                apart.for_each(|other| list.extend_from_slice(&own[other]));
                pairs = pairs.saturating_add(list.len().saturating_mul(own[path].len()) / 2);
                partners.push(list);
            }
        }
        limits::PROOF_PAIRS.check(pairs)?;
        Ok(Self { subdivisions, places, partners })
    }

    /// Visits each class that a subdivision keeps apart from this one, with that subdivision.
    fn for_each_partner(&self, class: usize, mut visit: impl FnMut(usize, usize)) {
        for &[index, path] in &self.places[class] {
            self.partners[path as usize].iter().for_each(|&it| visit(it as usize, index as usize));
        }
    }

    pub fn greatest(&self) -> u128 {
        // Each sum is kept with the class that it belongs to, which spares clearing them.
        let (mut loads, mut greatest) = (vec![(0, 0); self.places.len()], 0);
        for class in 0..self.places.len() {
            self.for_each_partner(class, |partner, index| {
                let (owner, load) = loads[partner];
                let load =
                    u128::from(self.subdivisions[index].weight) + load * u128::from(owner == class);
                (loads[partner], greatest) = ((class, load), greatest.max(load));
            });
        }
        greatest
    }

    /// For each pair of links, the subdivisions that load it. Equal lists come once.
    pub fn owners(&self) -> Vec<Vec<u32>> {
        let mut all = BTreeSet::new();
        for class in 0..self.places.len() {
            let mut owners = vec![Vec::new(); class];
            self.for_each_partner(class, |partner, index| {
                if let Some(list) = owners.get_mut(partner) {
                    list.push(index as u32);
                }
            });
            all.extend(owners.into_iter().filter(|list| !list.is_empty()));
        }
        all.into_iter().collect()
    }
}
