//! The operations of xdot, which say how a thing is drawn:
//! <https://graphviz.org/docs/outputs/canon/#xdot>.

use serde_json::{Value, json};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_formats::input::graphviz::Edge;
use uncross_model::{Color, Position};
use uncross_picture::render::graphviz::{Role, Shape, Thing, shapes};
use uncross_picture::scene::{Graphic, Item, Text};

use super::placed::{Placer, rounded};

pub(super) const VERSION: &str = "1.7";

pub(super) enum Operation {
    /// `c` for the pen and `C` for the fill.
    Color(char, Color),
    Style(String),
    /// Its letter, and its centre and radii.
    Ellipse(char, [f64; 4]),
    Points(char, Vec<[f64; 2]>),
    Font(f64, &'static str),
    /// The bits for bold, italic and underlined.
    FontStyle(u8),
    /// The middle of its baseline, and its width.
    Text([f64; 2], f64, String),
}

/// By the names of their attributes. None is empty.
pub(super) type Operations = Vec<(&'static str, Vec<Operation>)>;

impl Placer<'_> {
    /// For the graph, a cluster or a node.
    pub fn operations(&self, thing: Thing) -> Operations {
        let mut body = Vec::new();
        if let Some(paper) = self.sheet.background().filter(|_| thing == Thing::Graph) {
            let Bounds { low, high } = Bounds::at(xy(0.0, -self.sheet.size.y), self.sheet.size);
            let corners = [low, xy(high.x, low.y), high, xy(low.x, high.y)];
            body.extend([
                Operation::Color('c', paper),
                Operation::Color('C', paper),
                Operation::Points('P', self.points(&corners)),
            ]);
        }
        body.extend(self.of_role(thing, |role| role == Role::Body));
        not_empty(vec![
            ("_draw_", body),
            ("_ldraw_", self.of_role(thing, |role| role != Role::Body)),
        ])
    }

    pub fn edge_operations(&self, edge: &Edge) -> Operations {
        let (thing, tips) = (Thing::Link(edge.link), self.spline(edge).tips);
        let mut heads = [Vec::new(), Vec::new()];
        for (role, item) in self.sheet.items(thing).filter(|it| it.0 == Role::Arrowhead) {
            for shape in shapes(thing, role, item) {
                let centre = Bounds::around(shape.outline()).centre();
                let [tail, head] =
                    tips.map(|tip| tip.map_or(f64::INFINITY, |it| (it - centre).length()));
                self.shape(&shape, item, &mut heads[usize::from(head < tail)]);
            }
        }
        let label = |position| self.of_role(thing, |role| role == self.label_role(edge, position));
        let [tail, head] = heads;
        not_empty(vec![
            ("_draw_", self.of_role(thing, |role| role == Role::Body)),
            ("_tdraw_", tail),
            ("_hdraw_", head),
            ("_ldraw_", label(Position::Middle)),
            ("_tldraw_", label(Position::Tail)),
            ("_hldraw_", label(Position::Head)),
        ])
    }

    fn of_role(&self, thing: Thing, is_wanted: impl Fn(Role) -> bool) -> Vec<Operation> {
        let mut all = Vec::new();
        for (role, item) in self.sheet.items(thing).filter(|it| is_wanted(it.0)) {
            if let (Graphic::Text(text), Some(ink)) = (&item.graphic, item.fill) {
                self.text(text, ink, &mut all);
            }
            shapes(thing, role, item).iter().for_each(|shape| self.shape(shape, item, &mut all));
        }
        all
    }

    fn points(&self, points: &[Vector]) -> Vec<[f64; 2]> {
        points.iter().map(|&point| self.coordinates(point)).collect()
    }

    fn shape(&self, shape: &Shape, item: &Item, all: &mut Vec<Operation>) {
        // A filled shape is always outlined too.
        let Some(pen) = item.stroke.map(|it| it.color).or(item.fill) else { return };
        let style = match item.stroke.and_then(|it| it.dashes) {
            Some([dash, gap]) if dash < gap / 3.0 => "dotted",
            Some(_) => "dashed",
            None => "solid",
        };
        let width = rounded(item.stroke.map_or(0.0, |it| it.width), 2);
        all.extend([style.into(), format!("setlinewidth({width})")].map(Operation::Style));
        all.push(Operation::Color('c', pen));
        all.extend(item.fill.map(|fill| Operation::Color('C', fill)));
        let letter = |[open, filled]: [char; 2]| if item.fill.is_some() { filled } else { open };
        all.push(match shape {
            Shape::Ellipse(area) => {
                let [x, y] = self.coordinates(area.centre());
                let [rx, ry] = [area.width(), area.height()].map(|side| rounded(side / 2.0, 2));
                Operation::Ellipse(letter(['e', 'E']), [x, y, rx, ry])
            }
            Shape::Polygon(points) => Operation::Points(letter(['p', 'P']), self.points(points)),
            Shape::Polyline(points) => Operation::Points('L', self.points(points)),
            Shape::Spline(points) => Operation::Points(letter(['B', 'b']), self.points(points)),
        });
    }

    fn text(&self, text: &Text, ink: Color, all: &mut Vec<Operation>) {
        for (line, start) in text.placed_lines() {
            let runs = line.glyphs.chunk_by(|one, next| one.run == next.run);
            for (glyphs, (style, [left, right])) in runs.zip(line.extents()) {
                let sources = glyphs.iter().map(|glyph| glyph.source.clone());
                let bytes = sources.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
                let face =
                    if style.monospace { "DejaVu Sans Mono" } else { "DejaVu Sans Condensed" };
                let bits =
                    [style.font_style.is_bold(), style.font_style.is_italic(), style.rules[0]];
                let middle = start + xy(left.midpoint(right), -style.rise) * text.size;
                all.extend([
                    Operation::Font(rounded(text.size * style.size, 2), face),
                    Operation::FontStyle(
                        bits.into_iter().rfold(0, |sum, bit| 2 * sum + u8::from(bit)),
                    ),
                    Operation::Color('c', style.color.unwrap_or(ink)),
                    Operation::Text(
                        self.coordinates(middle),
                        rounded((right - left) * text.size, 2),
                        line.text[bytes.unwrap_or_default()].to_owned(),
                    ),
                ]);
            }
        }
    }
}

fn not_empty(mut operations: Operations) -> Operations {
    operations.retain(|(_, list)| !list.is_empty());
    operations
}

impl Operation {
    pub fn to_xdot(&self) -> String {
        let counted = |text: &str| format!("{} -{text} ", text.len());
        match self {
            Self::Color(letter, color) => format!("{letter} {}", counted(&color.to_string())),
            Self::Style(style) => format!("S {}", counted(style)),
            Self::Ellipse(letter, [x, y, rx, ry]) => format!("{letter} {x} {y} {rx} {ry} "),
            Self::Points(letter, points) => {
                let pairs: String = points.iter().map(|[x, y]| format!("{x} {y} ")).collect();
                format!("{letter} {} {pairs}", points.len())
            }
            Self::Font(size, face) => format!("F {size} {}", counted(face)),
            Self::FontStyle(bits) => format!("t {bits} "),
            // DOT cannot have a lone backslash before a quote, so a sign like it stands in.
            Self::Text([x, y], width, text) => {
                format!("T {x} {y} 0 {width} {}", counted(&text.replace("\\\"", "\u{29f5}\"")))
            }
        }
    }

    pub fn to_json(&self) -> Value {
        match self {
            Self::Color(op, color) => {
                json!({ "op": op, "grad": "none", "color": color.to_string() })
            }
            Self::Style(style) => json!({ "op": "S", "style": style }),
            Self::Ellipse(op, rect) => json!({ "op": op, "rect": rect }),
            // Graphviz's JSON has the letters for an open and a filled spline the other way round.
            Self::Points('B', points) => json!({ "op": "b", "points": points }),
            Self::Points('b', points) => json!({ "op": "B", "points": points }),
            Self::Points(op, points) => json!({ "op": op, "points": points }),
            Self::Font(size, face) => json!({ "op": "F", "size": size, "face": face }),
            Self::FontStyle(bits) => json!({ "op": "t", "fontchar": bits }),
            Self::Text(at, width, text) => {
                json!({ "op": "T", "pt": at, "align": "c", "width": width, "text": text })
            }
        }
    }
}
