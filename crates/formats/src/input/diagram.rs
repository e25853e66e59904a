//! What the readers of DOT and Mermaid do alike with texts, links and clusters.

use std::borrow::Cow;
use std::sync::Arc;

use super::draft::Draft;
use super::values::{cleaned, forward_if};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::wording::{grouped, quoted};
use uncross_model::{Align, Direction, Label, Link, LinkStyle, Network, TextStyle};

/// The least and the most that a text's size may be, so that all of a picture's texts can be read.
const TEXT_SIZES: [f64; 2] = [0.6, 3.0];
/// A wider pen would hide what lies beside its line.
const WIDEST_PEN: f64 = 20.0;

/// A text as it is drawn: cleaned, counted, and cut with a warning if it is past the limit.
pub(super) fn shown_text(draft: &mut Draft, text: &str) -> Result<String> {
    let short = cut_to_limit(text);
    if let Cow::Owned(_) = short {
        draft.warn_once("long text", || {
            let most = grouped(limits::NAME_BYTES.most as u64);
            format!("cut the text {} to the limit of {most} bytes", quoted(text))
        });
    }
    draft.keep(short.len())?;
    Ok(cleaned(&short).trim_end().to_owned())
}

pub(super) fn cut_to_limit(text: &str) -> Cow<'_, str> {
    let most = limits::NAME_BYTES.most;
    if text.len() <= most {
        return text.into();
    }
    format!("{}…", &text[..text.floor_char_boundary(most - '…'.len_utf8())]).into()
}

/// `align` has an entry for each line of `text`.
pub(super) fn shown_label(
    draft: &mut Draft,
    text: &str,
    align: impl IntoIterator<Item = Align>,
    style: TextStyle,
) -> Result<Label> {
    let text = shown_text(draft, text)?;
    let mut align: Vec<Align> = align.into_iter().take(text.lines().count()).collect();
    align
        .truncate(align.iter().rposition(|&line| line != Align::Centre).map_or(0, |last| last + 1));
    let style = if text.is_empty() { TextStyle::default() } else { TextStyle { align, ..style } };
    Ok(Label { text, style })
}

/// `None` for the ordinary size.
pub(super) fn text_size(ratio: f64) -> Option<f64> {
    unless_ordinary(ratio.clamp(TEXT_SIZES[0], TEXT_SIZES[1]))
}

/// `None` for the ordinary width.
pub(super) fn pen_width(ratio: f64) -> Option<f64> {
    unless_ordinary(ratio.clamp(0.0, WIDEST_PEN))
}

fn unless_ordinary(ratio: f64) -> Option<f64> {
    Some(hundredths(ratio)).filter(|&ratio| ratio != 1.0 && ratio.is_finite())
}

pub(super) fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// A link that runs towards its arrowhead. `heads` says which of the ends as written have one.
pub(super) fn directed_link(mut ends: [usize; 2], heads: [bool; 2], mut style: LinkStyle) -> Link {
    if heads == [true, false] {
        ends.reverse();
        std::mem::swap(&mut style.tail, &mut style.head);
    }
    let direction =
        if heads == [true; 2] { Direction::Both } else { forward_if(heads != [false; 2]) };
    let style = (style != *LinkStyle::plain()).then(|| Arc::new(style));
    Link { style, ..Link::new(ends, direction, None) }
}

/// Adds a link in its turn. It shares the style of the one before, if they are alike.
pub(super) fn add_in_order(draft: &mut Draft, mut link: Link) -> Result<()> {
    if let Some(last) = draft.network().links.last().filter(|last| last.style == link.style) {
        link.style.clone_from(&last.style);
    }
    link.order = draft.link_count() as u32 + 1;
    draft.add_link(link)
}

/// The clusters around a node, the innermost first.
pub(super) fn clusters_around(network: &Network, node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(network.nodes[node].cluster, |&cluster| network.clusters[cluster].parent)
}

/// Removes the clusters that hold no node, and numbers the nodes in their order.
pub(super) fn finish_diagram(draft: &mut Draft) {
    let network = draft.network();
    let mut is_used = vec![false; network.clusters.len()];
    network.nodes.iter().filter_map(|node| node.cluster).for_each(|at| is_used[at] = true);
    for (at, cluster) in network.clusters.iter().enumerate().rev() {
        if let Some(parent) = cluster.parent {
            is_used[parent] |= is_used[at];
        }
    }
    let (mut numbers, mut loses_title) = (Vec::new(), false);
    for (mut cluster, is_used) in std::mem::take(&mut network.clusters).into_iter().zip(is_used) {
        numbers.push(network.clusters.len());
        cluster.parent = cluster.parent.map(|parent| numbers[parent]);
        loses_title |= !is_used && !cluster.label.is_empty();
        network.clusters.extend(is_used.then_some(cluster));
    }
    for (order, node) in (1..).zip(&mut network.nodes) {
        (node.order, node.cluster) = (order, node.cluster.map(|cluster| numbers[cluster]));
    }
    if loses_title {
        draft.not_drawn("clusters without nodes");
    }
}
