//! Subgraphs, which a file may open again or refer to by name.

use std::ops::Range;
use std::rc::Rc;

use super::{Parser, Scope, Subject};
use crate::input::dot::attributes::DotAttributes;
use crate::input::dot::graph::DotSubgraph;
use crate::input::dot::lexer::DotId;
use uncross_base::error::Result;
use uncross_base::limits;

impl<'a> Parser<'a, '_> {
    pub(super) fn subgraph(&mut self, outer: &Scope<'a>) -> Result<usize> {
        let name = self.name()?;
        let has_body = self.lexer.is_at("{");
        let subgraph = self.find_subgraph(name, has_body.then_some(outer.subgraph), outer)?;
        if !has_body {
            // A reference puts the subgraph's nodes in the enclosing one.
            let nodes = self.members(subgraph)?;
            self.graph.mentions.extend(nodes);
            return Ok(subgraph);
        }
        let mut scope = Scope { subgraph, depth: outer.depth + 1, ..outer.clone() };
        limits::NESTING.check(scope.depth)?;
        let earlier = &self.graph.subgraphs[subgraph].defaults;
        for (in_force, own) in
            scope.defaults.iter_mut().zip(earlier).filter(|(_, own)| !own.is_empty())
        {
            self.cost.set_defaults(Rc::make_mut(in_force), own)?;
        }
        let start = self.graph.mentions.len();
        self.body(&mut scope)?;
        let members = start..self.graph.mentions.len();
        self.cost.add_steps(members.len())?;
        self.graph.subgraphs[subgraph].members.extend(Some(members).filter(|new| !new.is_empty()));
        Ok(subgraph)
    }

    /// The subgraph of this name in `parent`, or anywhere if there is none. A new one if need be.
    fn find_subgraph(
        &mut self,
        name: Option<DotId<'a>>,
        parent: Option<usize>,
        outer: &Scope<'a>,
    ) -> Result<usize> {
        self.cost.add_subgraph()?;
        let new = self.graph.subgraphs.len();
        if let Some(name) = name.map(DotId::text) {
            self.cost.add_lookup()?;
            let known = *self.named_subgraphs.entry((parent, name.to_string())).or_insert(new);
            if known != new {
                return Ok(known);
            }
            for parent in [None, Some(outer.subgraph)] {
                self.named_subgraphs.entry((parent, name.to_string())).or_insert(new);
            }
        }
        let inherited = outer.defaults[Subject::Graph as usize].clone();
        self.cost.apply(&inherited)?;
        let attributes = DotAttributes { inherited, ..DotAttributes::default() };
        self.graph.subgraphs.push(DotSubgraph {
            name,
            parent: outer.subgraph,
            attributes,
            ..DotSubgraph::default()
        });
        Ok(new)
    }

    pub(super) fn members(&mut self, subgraph: usize) -> Result<Vec<usize>> {
        self.cost.add(self.graph.subgraphs[subgraph].members.iter().map(Range::len).sum())?;
        Ok(self.graph.distinct_members(subgraph))
    }
}
