//! What the readers of DOT and Mermaid do alike with texts and clusters.

use std::borrow::Cow;

use super::draft::Draft;
use super::values::cleaned;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::wording::{grouped, quoted};
use uncross_model::{Address, Align, Cell, CellImage, End, Label, TextStyle};

/// The least and the most that a text's size may be, so that all of a picture's texts can be read.
const TEXT_SIZES: [f64; 2] = [0.6, 3.0];
/// A wider pen would hide what lies beside its line.
const WIDEST_PEN: f64 = 20.0;
/// In font sizes.
const WIDEST_SPACING: f64 = 50.0;

/// A text as it is drawn: cleaned, counted, and cut with a warning if it is past the limit.
pub(super) fn shown_text(draft: &mut Draft, text: &str) -> Result<String> {
    let short = cut_to_limit(text);
    if let Cow::Owned(_) = short {
        draft.warn_once("long text", || {
            let most = grouped(limits::NAME_BYTES.most as u64);
            format!("cut the text {} to the limit of {most} bytes", quoted(text))
        });
    }
    draft.count_bytes(short.len())?;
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
    while align.pop_if(|line| *line == Align::Centre).is_some() {}
    let style = if text.is_empty() { TextStyle::default() } else { TextStyle { align, ..style } };
    Ok(Label { text, style })
}

/// `None`, and a warning, for an address that may not become a link.
pub(super) fn address(draft: &mut Draft, text: &str) -> Option<Address> {
    let address = Address::new(text).filter(|_| text.len() <= limits::NAME_BYTES.most);
    if address.is_none() && !text.trim().is_empty() {
        draft.not_drawn("links to other than web, mail and relative addresses");
    }
    address
}

/// Whether a font's name, or a list of names, asks for letters of one width.
pub(super) fn is_monospace(font: &str) -> bool {
    let font = font.to_ascii_lowercase().replace("monotype", "");
    let names = ["mono", "courier", "consol", "menlo", "monaco", "code", "fixed", "typewriter"];
    names.iter().any(|name| font.contains(name))
}

/// An image with a text under it.
pub(super) fn captioned(image: CellImage, label: Label) -> Cell {
    let caption = (!label.text.is_empty()).then(|| Cell { label, ..Cell::default() });
    let cells = [Cell { image: Some(image), ..Cell::default() }].into_iter().chain(caption);
    let rows = cells.map(|cell| vec![cell.without_outline()]).collect();
    Cell { rows, ..Cell::default() }.without_outline()
}

/// `None` for the ordinary size.
pub(super) fn text_size(ratio: f64) -> Option<f64> {
    unless_ordinary(ratio.clamp(TEXT_SIZES[0], TEXT_SIZES[1]))
}

/// `None` for the ordinary width.
pub(super) fn pen_width(ratio: f64) -> Option<f64> {
    unless_ordinary(ratio.clamp(0.0, WIDEST_PEN))
}

/// A space between nodes or levels, in font sizes.
pub(super) fn spacing(font_sizes: f64) -> f64 {
    hundredths(font_sizes.clamp(0.0, WIDEST_SPACING))
}

fn unless_ordinary(ratio: f64) -> Option<f64> {
    Some(hundredths(ratio)).filter(|&ratio| ratio != 1.0 && ratio.is_finite())
}

pub(super) fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// Makes the network a diagram, numbers its nodes in their order, and removes the clusters that
/// have no node and no link.
pub(super) fn finish_diagram(draft: &mut Draft) {
    let network = draft.network();
    network.is_diagram = true;
    let mut is_used = vec![false; network.clusters.len()];
    let linked = network.links.iter().flat_map(|link| link.ends).filter_map(End::cluster);
    let homes = network.nodes.iter().filter_map(|node| node.cluster);
    homes.chain(linked).for_each(|at| is_used[at] = true);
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
    for end in network.links.iter_mut().flat_map(|link| &mut link.ends) {
        *end = end.cluster().map_or(*end, |cluster| End::Cluster(numbers[cluster]));
    }
    if loses_title {
        draft.not_drawn("clusters without nodes");
    }
}
