//! What subgraphs and invisible nodes ask of the layout.

use std::collections::HashSet;
use std::sync::Arc;

use super::attributes::DotAttributes;
use super::links::LONGEST_LINK;
use super::nodes::USUAL_FILL;
use super::resolver::{Resolver, fill_pattern, flow};
use crate::input::values::cleaned;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Align, Cluster, ClusterStyle, Link, Network, Paint, Rank, RankSet};

impl Resolver<'_, '_> {
    pub fn subgraphs(&mut self) -> Result<()> {
        let graph = self.graph;
        // For each subgraph, the innermost cluster that it is or lies in.
        let mut clusters = vec![None];
        let (mut ids, mut ranked) = (HashSet::new(), 0);
        for (index, subgraph) in graph.subgraphs.iter().enumerate().skip(1) {
            let own = subgraph.attributes.only_own();
            let name = subgraph.name.map(|name| name.text()).unwrap_or_default();
            let parent = clusters[subgraph.parent];
            if name.to_ascii_lowercase().starts_with("cluster") || own.flag("cluster") == Some(true)
            {
                let mut id = cleaned(&own.text("uncross_id").unwrap_or(name)).into_owned();
                while id.is_empty() || !ids.insert(id.clone()) {
                    id = format!("{id}#{index}");
                }
                clusters.push(Some(self.cluster(index, id, parent)?));
            } else {
                clusters.push(parent);
            }
            if let Some(rank) = own.text("rank").and_then(|name| rank(&name)) {
                let nodes = graph.distinct_members(index);
                ranked += nodes.len();
                limits::FILE_ITEMS.check(ranked)?;
                let constraints = &mut self.draft.network().constraints;
                constraints.wants_layers = true;
                constraints.ranks.extend((!nodes.is_empty()).then_some(RankSet { rank, nodes }));
            }
            if own.text("rankdir").is_some() {
                self.draft.not_drawn("rankdir in a subgraph");
            }
        }
        self.name_clusters_of_nodes()
    }

    /// A node that two clusters side by side have stays in the first.
    fn cluster(&mut self, index: usize, id: String, parent: Option<usize>) -> Result<usize> {
        let subgraph = &self.graph.subgraphs[index];
        let attributes = &subgraph.attributes;
        limits::NAME_BYTES.check(id.len())?;
        self.note_undrawn(&attributes.only_own());
        let title =
            self.label_of(attributes, "label", &[('G', subgraph.name)])?.unwrap_or_default();
        let mut style = ClusterStyle { text: title.style, ..self.cluster_style(attributes) };
        let side = match attributes.text("labeljust").as_deref() {
            Some("l" | "left") => Some(Align::Left),
            Some("r" | "right") => Some(Align::Right),
            _ => None,
        };
        if let Some(side) = side.filter(|_| style.text.align.is_empty()) {
            style.text.align = vec![side; title.text.lines().count()];
        }
        let network = self.draft.network();
        network.constraints.wants_layers = true;
        network.clusters.push(Cluster { id, label: title.text, parent, style });
        let cluster = network.clusters.len() - 1;
        limits::CLUSTERS.check(cluster + 1)?;
        let mut is_shared = false;
        for node in self.graph.members(index) {
            let home = &mut network.nodes[node].cluster;
            if *home == parent {
                *home = Some(cluster);
            }
            is_shared |= *home != Some(cluster);
        }
        if is_shared {
            self.draft.not_drawn("a node in two clusters side by side");
        }
        Ok(cluster)
    }

    fn cluster_style(&mut self, attributes: &DotAttributes) -> ClusterStyle {
        let line_color = self.colors(attributes, &["pencolor", "color"]).first().copied();
        let mut outline = self.pen(attributes, line_color);
        if attributes.number("peripheries") == Some(0.0) {
            outline.width = Some(0.0);
        }
        let pattern = fill_pattern(attributes);
        let mut fill =
            pattern.map(|_| self.colors(attributes, &["fillcolor", "color"])).unwrap_or_default();
        // The graph's own background, which clusters inherit, is not drawn.
        if fill.is_empty()
            && attributes.text("bgcolor") != self.graph.subgraphs[0].attributes.text("bgcolor")
        {
            fill = self.colors(attributes, &["bgcolor"]);
        }
        if fill.is_empty() && pattern.is_some() {
            fill.push(USUAL_FILL);
        }
        ClusterStyle {
            paint: Paint {
                pattern: pattern.filter(|_| fill.len() > 1).unwrap_or_default(),
                fill,
                outline,
            },
            rounded: attributes.has_style("rounded"),
            invisible: attributes.is_invisible(),
            flow: attributes.only_own().text("uncross_rankdir").and_then(|name| flow(&name)),
            ..ClusterStyle::default()
        }
    }

    /// Gives each node the attribute `cluster`, by which a picture can colour it.
    fn name_clusters_of_nodes(&mut self) -> Result<()> {
        for node in (0..self.draft.node_count()).filter(|_| !self.graph.is_export) {
            let network = self.draft.network();
            if let Some(cluster) = network.nodes[node].cluster {
                let Cluster { id, label, .. } = &network.clusters[cluster];
                let name = if label.is_empty() { id } else { label }.clone();
                self.draft.set_attribute(node, "cluster", &name)?;
            }
        }
        Ok(())
    }

    /// Removes the invisible nodes at which no visible link ends. What their links ask for passes
    /// to a node on the same level, or else to the next node along those links.
    pub fn remove_spacers(&mut self) {
        let network = self.draft.network();
        let mut is_spacer: Vec<bool> =
            network.nodes.iter().map(|node| node.style().invisible).collect();
        if !is_spacer.contains(&true) {
            return;
        }
        let visible = network.links.iter().filter(|link| !link.style().invisible);
        visible.flat_map(Link::pair).for_each(|end| is_spacer[end] = false);
        move_links_along_levels(network, &is_spacer);
        bridge_spacers(&mut network.links, &is_spacer);
        self.draft.remove_nodes(&is_spacer);
    }
}

fn rank(name: &str) -> Option<Rank> {
    serde_json::from_value(name.into()).ok()
}

fn move_links_along_levels(network: &mut Network, is_spacer: &[bool]) {
    let mut stand_ins: Vec<usize> = (0..is_spacer.len()).collect();
    for RankSet { nodes, .. } in &network.constraints.ranks {
        if let Some(&visible) = nodes.iter().find(|&&node| !is_spacer[node]) {
            nodes
                .iter()
                .filter(|&&node| is_spacer[node])
                .for_each(|&node| stand_ins[node] = visible);
        }
    }
    for link in &mut network.links {
        (link.from, link.to) = (stand_ins[link.from], stand_ins[link.to]);
    }
    network.links.retain(|link| link.from != link.to || !link.style().invisible);
}

/// Extends each link that ends at a spacer along the first link that leaves it.
fn bridge_spacers(links: &mut [Link], is_spacer: &[bool]) {
    let length = |link: &Link| link.style().min_length.unwrap_or(1);
    let mut onward = vec![None; is_spacer.len()];
    for link in links.iter().filter(|link| is_spacer[link.from]) {
        onward[link.from].get_or_insert((link.to, length(link)));
    }
    for link in links.iter_mut().filter(|link| !is_spacer[link.from] && is_spacer[link.to]) {
        let steps = std::iter::successors(onward[link.to], |&(node, _)| onward[node]);
        let start = (link.to, length(link));
        let (end, levels) =
            steps.take(LONGEST_LINK as usize).fold(start, |(_, sum), (to, more)| (to, sum + more));
        if end != link.from {
            link.to = end;
            Arc::make_mut(link.style.get_or_insert_default()).min_length =
                Some(levels.min(LONGEST_LINK)).filter(|&levels| levels != 1);
        }
    }
}
