//! Chooses between boxes and dots, and the one scale at which the drawing fits its page.

use super::measure::Measured;
use super::placing::{self, Placing};
use super::view::View;
use super::{dots, regions};
use crate::scene::{EM, NodeDisplay, PrintArea, Styling};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::{Geometry, Link};

/// How far a network's boxes may be pushed together, and the font sizes that must stay between
/// them.
const MOST_SQUEEZE: f64 = 0.6;
const SQUEEZED_GAP: f64 = 0.1;
/// A spread is estimated, and then eased this often at most until the drawing fits.
const SPREAD_TRIES: usize = 8;
/// Names are at most this share of a page's longer side, unless that is under `ROOMY_TYPE`.
const LARGEST_TYPE: f64 = 1.0 / 55.0;
/// Where the least type has 1.
const ROOMY_TYPE: f64 = 1.2;
/// From one size of type that is tried beside dots to the next.
const TYPE_STEP: f64 = 0.87;
/// Names cannot all stand beside their dots if they cover more of the page.
const NAMES_SHARE: f64 = 0.25;
/// A dot's radius is at most this share of the mean distance between nodes.
const DOT_SHARE: f64 = 0.11;
/// The least and the greatest height of a drawing of dots that is given only its width.
const HEIGHTS: (f64, f64) = (0.2, 1.4);
/// Above and below such a drawing, for names.
const NAME_ROOM: f64 = 1.6 * EM;

/// With the points per unit of the picture, if there is a page.
type Fitted = (Placing, Option<f64>);

pub(super) fn place(geometry: &Geometry, measured: &mut Measured, styling: &Styling) -> Fitted {
    let needs_boxes = match styling.style.node_style {
        NodeDisplay::Auto => measured.needs_boxes(geometry),
        display => display == NodeDisplay::Boxes,
    };
    let limit = styling.style.names;
    let names_all = limit.is_none_or(|limit| limit >= measured.bodies.len());
    let is_plain = measured.emphases.scale.is_none() && names_all;
    let may_have_boxes = needs_boxes || styling.style.node_style == NodeDisplay::Auto && is_plain;
    let boxes = may_have_boxes.then(|| placing::in_boxes(geometry, measured)).flatten();
    let boxes =
        boxes.or_else(|| needs_boxes.then(|| placing::enlarged_for_boxes(geometry, measured))?);
    let mut fitted = match (boxes, styling.print) {
        (Some(boxes), Some(print)) => boxes_on_page(geometry, measured, boxes, print, needs_boxes),
        (boxes, _) => boxes.map(|boxes| (boxes, None)),
    };
    if let (Some((boxes, _)), Some(limit)) = (&mut fitted, limit) {
        boxes.limit_names(measured, limit);
    }
    fitted.unwrap_or_else(|| {
        measured.rename_for_dots(styling);
        match styling.print {
            Some(print) => dots_on_page(geometry, measured, print, limit),
            None => (dots::spread(geometry, measured, limit), None),
        }
    })
}

/// The room within the padding, in points. Its height may be infinite.
fn room(print: PrintArea) -> Vector {
    let inset = 2.0 * print.padding;
    xy(print.width() - inset, print.height().map_or(f64::INFINITY, |height| height - inset))
        .highest(xy(1.0, 1.0))
}

/// The least and the greatest points per unit that suit the type.
fn scales(measured: &Measured, print: PrintArea) -> (f64, f64) {
    let smallest = measured.texts().map(|text| text.size).fold(1.0, f64::min);
    let least = print.min_font / smallest / EM;
    let largest = (LARGEST_TYPE * print.page.longest()).max(ROOMY_TYPE * print.min_font);
    (least, largest.max(least * EM) / EM)
}

/// `None` if the type would be too small, unless boxes are needed all the same.
fn boxes_on_page(
    geometry: &Geometry,
    measured: &Measured,
    boxes: Placing,
    print: PrintArea,
    is_needed: bool,
) -> Option<Fitted> {
    let extent = |boxes: &Placing| {
        let mut boxes = boxes.clone();
        let geometry = boxes.completed(geometry, measured);
        let texts = super::side_texts::placed(&geometry, measured, boxes.view);
        super::painter::extent(&geometry, measured, &boxes, &texts).size().highest(xy(1.0, 1.0))
    };
    let (room, (least, most), first) = (room(print), scales(measured, print), extent(&boxes));
    let fitting = |size: Vector| (room.x / size.x).min(room.y / size.y);
    let unaided = fitting(first).min(most);
    if unaided < least && is_needed || measured.needs_boxes(geometry) {
        return Some((boxes, Some(unaided)));
    }
    // A network's type may be set larger or smaller among its links than the layout planned.
    let (scale, is_squeezed) = (unaided.max(least), unaided < least);
    let (view, span) = (boxes.view, boxes.view.bounds(geometry).size());
    // What sticks out beyond the places and routes keeps its size.
    let spread = |room: f64, whole: f64, span: f64| 1.0 + (room / scale - whole) / span.max(EM);
    let mut by = spread(room.x, first.x, span.x).min(spread(room.y, first.y, span.y));
    let (floor, gap) =
        if is_squeezed { (MOST_SQUEEZE, SQUEEZED_GAP) } else { (1.0, placing::TOUCHING) };
    for _ in 0..SPREAD_TRIES {
        by = by.max(floor);
        let view = View::new(geometry, view.scale * by);
        let Some(spread) = placing::apart(geometry, measured, view, gap) else { break };
        if fitting(extent(&spread)) >= scale * (1.0 - 1e-9) {
            let is_clear = !is_squeezed || spread.has_clear_links(measured.network, geometry);
            return is_clear.then_some((spread, Some(scale)));
        }
        by *= 0.98;
    }
    (!is_squeezed).then_some((boxes, Some(scale)))
}

/// In the largest type at which every name fits, or else in the least.
fn dots_on_page(
    geometry: &Geometry,
    measured: &Measured,
    print: PrintArea,
    limit: Option<usize>,
) -> Fitted {
    let bounds = View::new(geometry, 1.0).bounds(geometry);
    let span = bounds.size().highest(xy(1e-3, 1e-3) * bounds.longer_side().max(1.0));
    let mut room = room(print);
    let has_free_height = room.y.is_infinite();
    // Sized dots depend on the page alone, so that they mean the same in a series of figures.
    let usual_area = room.x * if has_free_height { 0.8 * room.x } else { room.y };
    if has_free_height {
        room.y = room.x * (span.y / span.x).clamp(HEIGHTS.0, HEIGHTS.1);
    }
    let count = measured.bodies.len();
    let wanted = super::names::wanted(measured, limit, geometry.layout);
    let names = wanted.iter().map(|&node| measured.bodies[node].name.extent() * EM);
    let names: f64 = names.map(|size| size.x * size.y).sum();
    let (least, most) = scales(measured, print);
    let sized = dots::most_for_sized(measured, usual_area).map(|it| it.min(dots::RADIUS * most));
    let areas = measured.bodies.iter().filter_map(|body| body.emphasis.area);
    let largest_dot = areas.reduce(f64::max).map_or(2.0, |area| dots::sized_radius(area, 1.0));
    let outline = if measured.network.style.group_by.is_some() { regions::PADDING } else { 0.0 };
    let mut scale = most.min((NAMES_SHARE * room.x * room.y / names).sqrt()).max(least);
    loop {
        let mut page = room * (1.0 / scale);
        let usual = dots::RADIUS.min(DOT_SHARE * (page.x * page.y / count.max(1) as f64).sqrt());
        let radius = sized.map_or(usual, |points| points / scale);
        // Names at the rim stand inwards or along it; loops need room outside.
        let has_loops = measured.network.visible_links().iter().any(Link::is_loop);
        let rim = if has_loops { 2.6 * EM } else { (0.5 * EM).max(largest_dot * radius) };
        let rim = rim + outline;
        if has_free_height {
            let height = (page.x - 2.0 * rim) * span.y / span.x + 2.0 * rim;
            page.y = height.clamp(HEIGHTS.0 * page.x, HEIGHTS.1 * page.x);
        }
        let inner = (page - xy(rim, rim) * 2.0).highest(page * 0.2);
        let view = View::new(geometry, (inner.x / span.x).min(inner.y / span.y));
        // The figure grows by what its names take of this.
        page.y += if has_free_height { 2.0 * NAME_ROOM } else { 0.0 };
        let page = Bounds::centred(view.bounds(geometry).centre(), page);
        let radius = dots::for_crowded_places(geometry, view, radius);
        let (placing, cramped) =
            dots::named(geometry, measured, Placing::of_dots(view, radius, Some(page)), limit);
        if scale <= least || placing.unnamed() == 0 && dots::is_roomy(cramped, count) {
            return (placing, Some(scale));
        }
        scale = (scale * TYPE_STEP).max(least);
    }
}
