//! The one entry to drawing a network, for the commands and the library alike.

use std::sync::Arc;

use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_base::geometry::Bounds;
use uncross_layout::Searched;
use uncross_model::{Arrangement, Drawing, Layout, Network, Sizes};
use uncross_picture::scene;
use uncross_picture::text::Fonts;

/// A drawing that spans less than this share of a side of its page is worth laying out again.
const LEAST_SPAN: f64 = 0.75;

/// Measures a network and searches for its drawing, which [`Searched::finish`] completes. Without
/// fonts, the drawing has no room for names.
pub(crate) fn begin_drawing(
    mut network: Network,
    arrangement: &Arrangement,
    fonts: Option<&Fonts>,
    budget: &Budget,
) -> Result<Searched> {
    if arrangement.hide_link_labels {
        network.drop_link_labels();
    }
    let sizes = measure(&network, arrangement, fonts);
    uncross_layout::search(network, sizes, arrangement, budget)
}

/// How to lay a stored drawing out again, if what is asked, or its new names, call for that.
pub(super) fn new_layout(
    stored: &Drawing,
    is_renamed: bool,
    asked: &Arrangement,
) -> Option<Arrangement> {
    let names_layout = asked.layout != Layout::Auto;
    let differs = names_layout
        && (Some(asked.layout) != stored.layout || asked.page_shape.is_some())
        || asked.flow.is_some() && asked.flow != stored.flow
        || asked.balance.is_some();
    if differs {
        return Some(asked.clone());
    }
    let lacks_room = is_renamed && stored.label_size.is_some();
    let like = asked.like.clone().or_else(|| lacks_room.then(|| Arc::new(stored.clone())))?;
    let layout = stored.layout.unwrap_or(asked.layout);
    Some(Arrangement { layout, like: Some(like), ..asked.clone() })
}

/// Does to a stored drawing what is asked and needs no search.
pub(crate) fn adapt(
    mut stored: Drawing,
    asked: &Arrangement,
    fonts: Option<&Fonts>,
    warnings: &mut Vec<String>,
) -> Result<Drawing> {
    if asked.hide_link_labels {
        stored.network.drop_link_labels();
        stored.label_boxes.clear();
    }
    if asked.flip || asked.rotation != 0.0 {
        let sizes = measure(&stored.network, asked, fonts);
        stored = uncross_layout::orient(stored, sizes, asked, warnings)?;
    }
    if asked.page_shape.is_some_and(|shape| span(&stored, shape) < LEAST_SPAN) {
        let layout = stored.layout.unwrap_or(Layout::Curved);
        warnings.push(format!(
            "the stored drawing has another shape than the page; to lay it out for this page, \
             add --layout {layout}"
        ));
    }
    Ok(stored)
}

/// The share that a drawing spans of the side of a page that it fills less.
fn span(drawing: &Drawing, page_shape: f64) -> f64 {
    let points = drawing.routes.iter().flatten().chain(&drawing.places);
    let size = Bounds::around(points.map(|&point| point.into())).size();
    let ratio = size.x / size.y / page_shape;
    ratio.min(1.0 / ratio)
}

fn measure(network: &Network, asked: &Arrangement, fonts: Option<&Fonts>) -> Sizes {
    fonts.map_or_else(Sizes::default, |fonts| scene::measure(network, &asked.naming, fonts))
}
