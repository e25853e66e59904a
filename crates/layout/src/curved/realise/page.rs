//! What all parts of a picture share: the page, and the size of the type on it.

pub(super) use crate::finish::pack::PAGE_SHAPE;
use crate::problem::Problem;
use crate::{Geometry, Label, NodeForm};
use uncross_base::geometry::Vector;

/// Up to 80 nodes, a picture with its margins is at most 80 font sizes wide, so that it reads at
/// the width of a printed page.
const READABLE_NODES: usize = 80;
const READABLE_WIDTH: f64 = 74.0;
/// With more nodes, the type still grows where crossings would spread them further apart than this.
const WIDEST_PITCH: f64 = 23.0;

/// Beyond this font size, in the drawing's units, lines are so close that they merge.
const LARGEST_FONT: f64 = 4.0;
/// A diagram is read by its texts, so even a small one is set tightly. Past the second size, its
/// links would have no room for their arrowheads.
const DIAGRAM_FONTS: (f64, f64) = (1.0, 1.25);
/// A diagram may be as wide as gives it this many times the area of its boxes and their margins.
const DIAGRAM_ROOM: f64 = 3.0;
const DIAGRAM_MARGIN: f64 = 2.0;
/// No drawing is made more slender than this, whatever its page.
const MOST_SLENDER: f64 = 8.0;

// In the drawing's units: the room around a name, and the area that a crossing takes.
const PADDING: f64 = 3.0;
const CROSSING_AREA: f64 = 5.0;
/// The page of a settled drawing is about this many times the sum of its vertices' areas.
const SLACK: f64 = 1.8;
/// The type is chosen so that a square page would have this much to spare, as arcs take more room
/// than their vertices and a landscape page is wanted.
const SPARE: f64 = 1.9;

#[derive(Clone, Copy, Debug, Default)]
pub struct PageScale {
    /// The most font sizes that the drawing should be wide.
    pub widest: f64,
    /// The least font size, in the drawing's units. The smaller it is, the airier the picture.
    pub font: f64,
    /// About how far apart the nodes would be if spread evenly, in the drawing's units.
    pub pitch: f64,
    pub largest_font: f64,
    /// The width over the height that the drawing must have, if any.
    pub shape: Option<f64>,
    /// Whether boxes must be kept apart at any cost in size.
    pub is_diagram: bool,
}

impl PageScale {
    /// `labels` are those that are to have room.
    pub(in crate::curved) fn new(problem: &Problem, vertex_count: usize, labels: &[Label]) -> Self {
        let Problem { graph, sizes, options, .. } = problem;
        let is_diagram = graph.form == NodeForm::Shapes;
        let count = sizes.len() as f64;
        let plain_fonts = ((0.55 + 0.03 * count.sqrt()).min(0.9), LARGEST_FONT);
        let (font, largest_font) = if is_diagram { DIAGRAM_FONTS } else { plain_fonts };
        let shape = options.page_shape().map(|shape| shape.clamp(1.0 / MOST_SLENDER, MOST_SLENDER));
        let mut widest = match sizes.len() {
            ..=READABLE_NODES => READABLE_WIDTH,
            _ => WIDEST_PITCH * count.sqrt(),
        };
        if is_diagram {
            let padded = |size: &Vector| (size.x + DIAGRAM_MARGIN) * (size.y + DIAGRAM_MARGIN);
            let area: f64 = sizes.iter().chain(labels.iter().map(|it| &it.size)).map(padded).sum();
            widest = widest.max((DIAGRAM_ROOM * area * PAGE_SHAPE).sqrt());
        }
        Self {
            widest: widest * shape.map_or(1.0, |shape| (shape / PAGE_SHAPE).sqrt()),
            font,
            pitch: (SLACK * areas(sizes, vertex_count, font).sum::<f64>() / count).sqrt(),
            largest_font,
            shape,
            is_diagram,
        }
    }

    /// For an earlier drawing: the font size at which it is about as full as one of ours, and what
    /// its coordinates must be multiplied by.
    pub(super) fn adopt(&self, sizes: &[Vector], earlier: &Geometry) -> (f64, f64) {
        let (vertex_count, size) = (sizes.len() + earlier.crossings.len(), earlier.bounds().size());
        let needed = |font: f64| SLACK * areas(sizes, vertex_count, font).sum::<f64>();
        let area = (size.x * size.y).max(0.1 * size.square()).max(1.0);
        let Some(label_size) = earlier.font_size else {
            return (self.font, (SPARE * needed(self.font) / area).sqrt());
        };
        let fits = |font: f64| needed(font) * label_size * label_size < area * font * font;
        let font = self.least_font(fits);
        (font, font / label_size)
    }

    fn least_font(&self, fits: impl Fn(f64) -> bool) -> f64 {
        let mut fonts = std::iter::successors(Some(self.font), |font| Some(font * 1.05));
        fonts.find(|&font| fits(font) || font >= self.largest_font).expect("the sizes never end")
    }

    /// The page's font size, or a larger one if a part would clearly be too wide with that.
    pub fn font_for(&self, sizes: &[Vector], vertex_count: usize) -> f64 {
        self.least_font(|font| {
            let area: f64 = areas(sizes, vertex_count, font).sum();
            let names: f64 = sizes.iter().map(|size| size.x * size.y * font * font).sum();
            // Once the names take a fifth of the room, larger type crowds the links and gains
            // little.
            let square = self.widest * self.widest * font * font;
            let page = square * self.shape.map_or(1.0, |shape| PAGE_SHAPE / shape);
            SPARE * SLACK * area < page || 5.0 * names > area
        })
    }
}

/// About the room that each vertex takes once the drawing has settled, in the drawing's units.
pub(super) fn areas(sizes: &[Vector], vertex_count: usize, font: f64) -> impl Iterator<Item = f64> {
    let nodes = sizes.iter().map(move |size| (size.x * font + PADDING) * (size.y * font + PADDING));
    nodes.chain(std::iter::repeat_n(CROSSING_AREA, vertex_count - sizes.len()))
}
