//! Invisible nodes, with which authors steer Graphviz's layout.

use std::sync::Arc;

use super::links::LONGEST_LINK;
use crate::input::draft::Draft;
use uncross_model::{End, Link, Network, RankSet};

/// Removes the invisible nodes at which no visible link ends. What their links ask for passes to a
/// node on the same level, or else to the next node along those links.
pub(super) fn remove(draft: &mut Draft) {
    let network = draft.network();
    let mut is_spacer: Vec<bool> =
        network.nodes.iter().map(|node| node.style().invisible).collect();
    if !is_spacer.contains(&true) {
        return;
    }
    let visible = network.links.iter().filter(|link| !link.style().invisible);
    visible.flat_map(|link| link.ends).filter_map(End::node).for_each(|end| is_spacer[end] = false);
    fill_linked_clusters(network, &mut is_spacer);
    move_links_along_levels(network, &is_spacer);
    bridge_spacers(&mut network.links, &is_spacer);
    draft.remove_nodes(&is_spacer);
}

/// Keeps one invisible node in each cluster that a link ends at and that would be left empty.
fn fill_linked_clusters(network: &Network, is_spacer: &mut [bool]) {
    let mut needs_member = vec![false; network.clusters.len()];
    let linked = network.links.iter().flat_map(|link| link.ends).filter_map(End::cluster);
    linked.for_each(|cluster| needs_member[cluster] = true);
    let (spacers, others): (Vec<_>, Vec<_>) =
        (0..is_spacer.len()).partition(|&node| is_spacer[node]);
    for node in others.into_iter().chain(spacers) {
        let around = || network.clusters_around(End::Node(node));
        if around().any(|cluster| needs_member[cluster]) {
            is_spacer[node] = false;
            around().for_each(|cluster| needs_member[cluster] = false);
        }
    }
}

fn move_links_along_levels(network: &mut Network, is_spacer: &[bool]) {
    let mut stand_ins: Vec<usize> = (0..is_spacer.len()).collect();
    for RankSet { nodes, .. } in &network.constraints.ranks {
        if let Some(&visible) = nodes.iter().find(|&&node| !is_spacer[node]) {
            let spacers = nodes.iter().filter(|&&node| is_spacer[node]);
            spacers.for_each(|&node| stand_ins[node] = visible);
        }
    }
    for end in network.links.iter_mut().flat_map(|link| &mut link.ends) {
        *end = end.node().map_or(*end, |node| End::Node(stand_ins[node]));
    }
    network.links.retain(|link| !link.is_loop() || !link.style().invisible);
}

/// Extends each link that ends at a spacer along the first link that leaves it.
fn bridge_spacers(links: &mut [Link], is_spacer: &[bool]) {
    let spacer = |end: End| end.node().filter(|&node| is_spacer[node]);
    let step = |link: &Link| (link.ends[1], link.style().min_length.unwrap_or(1));
    let mut onward = vec![None; is_spacer.len()];
    for (tail, link) in links.iter().filter_map(|link| Some((spacer(link.ends[0])?, link))) {
        onward[tail].get_or_insert(step(link));
    }
    for link in links.iter_mut().filter(|link| matches!(link.ends.map(spacer), [None, Some(_)])) {
        let steps = std::iter::successors(Some(step(link)), |&(end, _)| onward[spacer(end)?]);
        let steps = steps.take(LONGEST_LINK as usize + 1);
        let (end, levels) = steps.fold((link.ends[1], 0), |(_, sum), (to, more)| (to, sum + more));
        if end != link.ends[0] {
            link.ends[1] = end;
            Arc::make_mut(link.style.get_or_insert_default()).min_length =
                Some(levels.min(LONGEST_LINK)).filter(|&levels| levels != 1);
        }
    }
}
