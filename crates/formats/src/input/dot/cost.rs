//! The work that a file asks for. A short text can apply many attributes to many nodes.

use std::rc::Rc;

use super::graph::{AttributeList, DotAttribute, Endpoint};
use super::lexer::DotId;
use uncross_base::error::Result;
use uncross_base::limits;

/// A subgraph takes as much memory as this many values.
pub(super) const SUBGRAPH_ITEMS: usize = 8;
/// Finding a subgraph or an edge by its name takes as long as reading this many values.
pub(super) const LOOKUP_ITEMS: usize = 12;
/// Looking through this many things in a list takes as long as reading one value.
const STEPS_PER_ITEM: usize = 8;

#[derive(Default)]
pub struct Cost {
    items: usize,
    bytes: usize,
    edges: usize,
}

impl Cost {
    pub fn add(&mut self, items: usize) -> Result<()> {
        self.items += items;
        limits::FILE_ITEMS.check(self.items)
    }

    pub fn add_steps(&mut self, steps: usize) -> Result<()> {
        self.add(steps / STEPS_PER_ITEM)
    }

    pub(super) fn add_edge(&mut self, ends: [Endpoint; 2]) -> Result<()> {
        self.bytes += ends
            .iter()
            .flat_map(|end| [end.port, end.compass])
            .flatten()
            .map(DotId::bytes)
            .sum::<usize>();
        self.edges += 1;
        limits::FILE_NODES_AND_LINKS.check(self.edges)
    }

    /// For attributes that one more node, edge or subgraph has.
    pub(super) fn apply(&mut self, attributes: &[DotAttribute]) -> Result<()> {
        self.bytes += attributes.iter().map(|attribute| attribute.value.bytes()).sum::<usize>();
        limits::FILE_BYTES.check(self.bytes)?;
        self.add(attributes.len())
    }

    pub(super) fn extend<'a>(
        &mut self,
        list: &mut AttributeList<'a>,
        more: &[DotAttribute<'a>],
    ) -> Result<()> {
        if more.is_empty() {
            return Ok(());
        }
        if Rc::strong_count(list) > 1 {
            self.add(list.len())?;
        }
        self.apply(more).map(|()| Rc::make_mut(list).extend_from_slice(more))
    }

    pub(super) fn set_defaults<'a>(
        &mut self,
        defaults: &mut Vec<DotAttribute<'a>>,
        new: &[DotAttribute<'a>],
    ) -> Result<()> {
        self.add(defaults.len() + new.len())?;
        for attribute in new {
            defaults.retain(|old| old.key != attribute.key);
            defaults.push(attribute.clone());
            limits::DEFAULTS.check(defaults.len())?;
            self.add_steps(defaults.len())?;
        }
        Ok(())
    }
}
