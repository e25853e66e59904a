//! Refuses styles whose numbers no picture could follow. Stored styles may be anyone's.

use super::{Cell, Network, Pen, TextStyle};
use uncross_base::error::{Error, Result};

/// In font sizes, or in widths of an ordinary line.
const LARGEST: f64 = 10_000.0;

impl Network {
    pub fn check_styles(&self) -> Result<()> {
        check(self.style.node_spacing, "spacing").and(check(self.style.rank_spacing, "spacing"))?;
        self.style.title.iter().try_for_each(check_text)?;
        for style in self.nodes.iter().filter_map(|node| node.style.as_deref()) {
            style.least_size.iter().try_for_each(|&side| check(Some(side), "node size"))?;
            check_pen(&style.paint.outline)?;
            check_text(&style.text)?;
            style.outside_label.iter().try_for_each(|label| check_text(&label.style))?;
            style.cells.iter().try_for_each(check_cell)?;
        }
        for style in self.links.iter().filter_map(|link| link.style.as_deref()) {
            check_pen(&style.pen).and(check(style.arrow_size, "arrow size"))?;
            style.labels().try_for_each(|(_, label)| check_text(&label.style))?;
        }
        self.clusters.iter().try_for_each(|cluster| {
            check_pen(&cluster.style.paint.outline).and(check_text(&cluster.style.text))
        })
    }
}

fn check_cell(cell: &Cell) -> Result<()> {
    check_text(&cell.label.style)?;
    check_pen(&cell.paint.outline)?;
    let mut sides = cell.image.iter().flat_map(|image| image.size);
    sides.try_for_each(|side| check(Some(side), "image size"))?;
    cell.rows.iter().flatten().try_for_each(check_cell)
}

fn check_text(style: &TextStyle) -> Result<()> {
    let sizes = style.spans.iter().map(|span| span.size);
    sizes.chain([style.size]).try_for_each(|size| check(size, "text size"))
}

fn check_pen(pen: &Pen) -> Result<()> {
    check(pen.width, "line width")
}

fn check(number: Option<f64>, name: &str) -> Result<()> {
    match number.filter(|number| !(0.0..=LARGEST).contains(number)) {
        Some(number) => Err(Error::new(format!("the {name} {number} is not from 0 to {LARGEST}"))),
        None => Ok(()),
    }
}
