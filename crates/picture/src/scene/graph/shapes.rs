//! The geometry of node shapes: how large each must be to hold a text, and its outline.

use crate::scene::{EM, Item, Path, PathStep};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::NodeShape::{self, *};

/// Lengths here are in font sizes. This is the margin of a text in a box, across and down.
pub(super) const MARGIN: [f64; 2] = [0.6, 0.35];
/// The radius of rounded corners.
const CORNER: f64 = 0.45;
/// Half the height of a cylinder's lid.
const LID: f64 = 0.32;
/// The height of a house's roof.
const ROOF: f64 = 0.8;
/// The side of a note's fold, the height of a folder's tab, and the width of a subroutine's bars.
const TRIM: f64 = 0.4;
/// From one sheet of a stack to the next.
const SHEET_GAP: f64 = 0.25;
/// Half the height of the wave at the foot of a document.
const WAVE: f64 = 0.22;
const WAVE_POINTS: u8 = 24;

/// How far a slanted side leans, in the unit of `height`, of which a font size is `em`.
fn slant(height: f64, em: f64) -> f64 {
    (0.3 * height).min(0.9 * em)
}

pub(super) fn has_text(shape: NodeShape) -> bool {
    !matches!(shape, Point | FinalPoint | Bar)
}

/// Whether it is about as tall as it is wide, so that a long line would make it huge.
pub(super) fn is_compact(shape: NodeShape) -> bool {
    matches!(shape, Square | Circle | DoubleCircle | Diamond | Triangle | InvertedTriangle)
}

/// The least size of a shape around a text.
pub(super) fn size_around(shape: NodeShape, text: Vector) -> Vector {
    let (width, height) = (text.x, text.y);
    let (wide, tall) = ((width + 2.0 * MARGIN[0]).max(1.9), height + 2.0 * MARGIN[1]);
    let (width, height) = match shape {
        Box | Rounded => (wide, tall),
        Square => (wide.max(tall), wide.max(tall)),
        Stadium => ((width + 0.75 * tall).max(tall), tall),
        Subroutine => (wide + 2.0 * TRIM, tall),
        Ellipse => {
            let tall = (1.42 * height).max(height + 0.85 + 0.03 * width);
            let share = (height - 0.15) / tall;
            (((width + 0.5) / (1.0 - share * share).sqrt()).max(1.3 * tall), tall)
        }
        Circle | DoubleCircle => {
            let diameter = (xy(width, height).length() + 0.45).max(2.0);
            (diameter, diameter)
        }
        Diamond => {
            let tall = 2.0 * height + 0.3 + 0.18 * width;
            (((width + 0.5) * tall / (tall - height)).max(tall), tall)
        }
        Triangle | InvertedTriangle => {
            let tall = 2.0 * height + 0.2 + 0.15 * width;
            (((width + 0.3) * tall / (tall - height)).max(1.15 * tall), tall)
        }
        House | InvertedHouse => (wide, tall + ROOF - 0.2),
        Pentagon => (1.15 * wide + 0.3, 1.3 * tall + 0.08 * width),
        Octagon | Flag => (wide + slant(tall, 1.0), tall),
        Hexagon | Parallelogram | ReversedParallelogram | Trapezium | InvertedTrapezium => {
            (wide + 1.5 * slant(tall, 1.0), tall)
        }
        Cylinder => (wide.max(2.4), tall + 2.6 * LID),
        Note | Card | Component => (wide + TRIM, tall),
        Box3d => (wide + TRIM, tall + TRIM),
        Stack => (wide + 2.0 * SHEET_GAP, tall + 2.0 * SHEET_GAP),
        Document | TaggedDocument => (wide, tall + 2.0 * WAVE),
        LinedDocument => (wide + TRIM, tall + 2.0 * WAVE),
        DocumentStack => (wide + 2.0 * SHEET_GAP, tall + 2.0 * (WAVE + SHEET_GAP)),
        Folder => (wide, tall + TRIM),
        Point => (0.6, 0.6),
        FinalPoint => (1.1, 1.1),
        Bar => (4.5, 0.45),
        Text => (width + 0.5, height + 0.2),
    };
    xy(width, height)
}

/// Where the centre of a text of some height lies in a shape, in picture coordinates.
pub(super) fn text_centre(shape: NodeShape, area: Bounds, height: f64) -> Vector {
    let base = (area.height() - height) / 2.0 - 0.05 * EM;
    let down = match shape {
        Triangle => base,
        InvertedTriangle => -base,
        House => 0.4 * ROOF * EM,
        InvertedHouse => -0.4 * ROOF * EM,
        Pentagon => 0.07 * area.height(),
        Cylinder => 0.6 * LID * EM,
        Folder | Box3d => 0.5 * TRIM * EM,
        Stack => SHEET_GAP * EM,
        Document | LinedDocument | TaggedDocument => -0.7 * WAVE * EM,
        DocumentStack => (SHEET_GAP - 0.7 * WAVE) * EM,
        _ => 0.0,
    };
    let right = match shape {
        Flag => 0.5 * slant(area.height(), EM),
        Component | LinedDocument => 0.5 * TRIM * EM,
        Box3d => -0.5 * TRIM * EM,
        Stack | DocumentStack => -SHEET_GAP * EM,
        _ => 0.0,
    };
    area.centre() + xy(right, down)
}

/// The outer edge of a shape, in picture coordinates.
#[derive(Clone)]
pub(super) struct Silhouette {
    pub area: Bounds,
    edge: Border,
}

#[derive(Clone)]
enum Border {
    /// With the radius of its corners.
    Rounded(f64),
    /// With its points.
    Free(Path, Vec<Vector>),
}

impl Silhouette {
    pub fn rounded(area: Bounds, radius: f64) -> Self {
        Self { area, edge: Border::Rounded(radius.min(area.width().min(area.height()) / 2.0)) }
    }

    pub fn new(shape: NodeShape, area: Bounds, is_rounded: bool) -> Self {
        let radius = if is_rounded { CORNER * EM } else { 0.0 };
        let path = match shape {
            Stadium | Circle | DoubleCircle | Point | FinalPoint => {
                return Self::rounded(area, f64::INFINITY);
            }
            Rounded | Bar | Text => return Self::rounded(area, CORNER * EM),
            Box | Square | Subroutine => return Self::rounded(area, radius),
            Ellipse => capped(area, area.height() / 2.0),
            Cylinder => capped(area, LID * EM),
            Stack | DocumentStack | Document | LinedDocument | TaggedDocument => {
                sheets(shape, area)
            }
            _ => polygon(&corners(shape, area), radius),
        };
        let points = path.flattened();
        Self { area, edge: Border::Free(path, points) }
    }

    pub fn item(&self) -> Item {
        match &self.edge {
            Border::Rounded(radius) => Item::rounded(self.area, *radius),
            Border::Free(path, _) => Item::path(path.clone()),
        }
    }

    pub fn points(&self) -> Vec<Vector> {
        match &self.edge {
            Border::Rounded(radius) => Path::rounded(self.area, *radius).flattened(),
            Border::Free(_, points) => points.clone(),
        }
    }

    pub fn covers(&self, point: Vector) -> bool {
        match &self.edge {
            Border::Rounded(radius) => {
                (self.area.grown(-radius).nearest(point) - point).length() <= *radius
            }
            Border::Free(_, points) => {
                let sides = points.iter().zip(points.iter().cycle().skip(1));
                let is_passed = |(a, b): &(&Vector, &Vector)| {
                    (a.y > point.y) != (b.y > point.y)
                        && point.x < a.towards(**b, (point.y - a.y) / (b.y - a.y)).x
                };
                self.area.contains(point) && sides.filter(is_passed).count() % 2 == 1
            }
        }
    }

    /// The part of a route, which starts in the shape, from where it leaves it.
    pub fn beyond(&self, route: &[Vector]) -> Vec<Vector> {
        let Some(out) = route.iter().position(|&point| !self.covers(point)) else {
            return Vec::new();
        };
        let edge = out.checked_sub(1).map(|last| self.edge_between(route[last], route[out]));
        edge.into_iter().chain(route[out..].iter().copied()).collect()
    }

    /// Where the straight line from a covered point to an uncovered one leaves the shape.
    pub fn edge_between(&self, mut inside: Vector, mut outside: Vector) -> Vector {
        for _ in 0..20 {
            let middle = inside.towards(outside, 0.5);
            *(if self.covers(middle) { &mut inside } else { &mut outside }) = middle;
        }
        outside
    }
}

/// A group's shape in place of a plain box, or of a dot, whose area it then about keeps.
pub(super) fn marker(shape: NodeShape, area: Bounds, is_box: bool) -> Silhouette {
    let growth = match shape {
        _ if is_box => 0.0,
        Triangle | InvertedTriangle | Diamond => 0.13,
        Square => -0.05,
        _ => 0.0,
    };
    Silhouette::new(shape, area.grown(growth * area.width()), false)
}

/// The lines within a shape.
pub(super) fn rules(shape: NodeShape, area: Bounds) -> Path {
    let (mut path, trim) = (Path::default(), TRIM * EM);
    let ([low, high], middle) = (area.corners(), area.centre().x);
    let (left, right) = (low.x + trim, high.x - trim);
    match shape {
        Subroutine => {
            for x in [left, right] {
                path.line([xy(x, low.y), xy(x, high.y)]);
            }
        }
        Note => path.line([xy(right, low.y), xy(right, low.y + trim), xy(high.x, low.y + trim)]),
        Box3d => {
            let corner = xy(right, low.y + trim);
            path.line([xy(low.x, corner.y), corner, xy(right, high.y)]);
            path.line([corner, xy(high.x, low.y)]);
        }
        Component => {
            let tab = area.height() / 7.0;
            for top in [low.y + 1.5 * tab, low.y + 4.5 * tab] {
                let [inner, outer] = [low.x + 0.6 * trim, low.x + 1.3 * trim];
                path.line([
                    xy(inner, top),
                    xy(outer, top),
                    xy(outer, top + tab),
                    xy(inner, top + tab),
                ]);
            }
        }
        Stack | DocumentStack => {
            let (gap, foot) = (SHEET_GAP * EM, high.y - wave_height(shape));
            for sheet in [1.0, 2.0] {
                let corner = xy(high.x - sheet * gap, low.y + sheet * gap);
                let behind = (3.0 - sheet) * gap;
                path.line([xy(low.x + behind, corner.y), corner, xy(corner.x, foot - behind)]);
            }
        }
        LinedDocument => path.line([xy(left, low.y), on_wave(shape, area, trim / area.width())]),
        TaggedDocument => {
            let foot = on_wave(shape, area, 1.0 - 1.5 * trim / area.width());
            path.line([foot, xy(high.x, foot.y - 1.5 * trim)]);
        }
        Cylinder => {
            let (rim, front) = (low.y + LID * EM, low.y + 2.0 * LID * EM);
            path.line([xy(low.x, rim)]);
            path.arc(xy(low.x, rim), xy(low.x, front), xy(middle, front));
            path.arc(xy(middle, front), xy(high.x, front), xy(high.x, rim));
        }
        _ => {}
    }
    path
}

fn wave_height(shape: NodeShape) -> f64 {
    if shape == Stack { 0.0 } else { WAVE * EM }
}

/// The point at a share of the lower edge of a sheet.
fn on_wave(shape: NodeShape, sheet: Bounds, share: f64) -> Vector {
    let rise = wave_height(shape) * (1.0 - libm::sin(std::f64::consts::TAU * share));
    xy(sheet.low.x + share * sheet.width(), sheet.high.y - rise)
}

/// The edge of a document, or of three sheets of which each stands behind the last to the upper
/// right.
fn sheets(shape: NodeShape, area: Bounds) -> Path {
    let gap = if matches!(shape, Stack | DocumentStack) { SHEET_GAP * EM } else { 0.0 };
    let ([low, high], foot) = (area.corners(), area.high.y - wave_height(shape));
    let front = Bounds::around([low + xy(0.0, 2.0 * gap), high - xy(2.0 * gap, 0.0)]);
    let steps =
        [(0.0, 2.0), (1.0, 2.0), (1.0, 1.0), (2.0, 1.0), (2.0, 0.0)].map(|(x, y)| xy(x, y) * gap);
    let shares = (0..=WAVE_POINTS).rev().map(|point| f64::from(point) / f64::from(WAVE_POINTS));
    let mut points = Vec::from_iter(steps.map(|step| low + step));
    points.push(xy(high.x, low.y));
    points.extend(steps.map(|step| xy(high.x, foot) - step));
    points.extend(shares.map(|share| on_wave(shape, front, share)));
    points.dedup();
    Path::polygon(points)
}

/// A box with half an ellipse of the given height at its top and at its bottom.
fn capped(area: Bounds, cap: f64) -> Path {
    let ([low, high], middle) = (area.corners(), area.centre().x);
    let mut path = Path::through([xy(low.x, low.y + cap)]);
    for (from, to, edge, rim) in
        [(low.x, high.x, low.y, low.y + cap), (high.x, low.x, high.y, high.y - cap)]
    {
        path.0.push(PathStep::Line(xy(from, rim)));
        path.arc(xy(from, rim), xy(from, edge), xy(middle, edge));
        path.arc(xy(middle, edge), xy(to, edge), xy(to, rim));
    }
    path.0.push(PathStep::Close);
    path
}

#[rustfmt::skip]
fn corners(shape: NodeShape, area: Bounds) -> Vec<Vector> {
    let (w, h) = (area.width(), area.height());
    let (x, y, s, t) = (w / 2.0, h / 2.0, slant(h, EM).min(w / 3.0), TRIM * EM);
    let (roof, side, tab) = ((ROOF * EM).min(y), 0.6 * t, h / 7.0);
    let corners: &[(f64, f64)] = match shape {
        Diamond => &[(x, 0.0), (w, y), (x, h), (0.0, y)],
        Triangle | InvertedTriangle => &[(x, 0.0), (w, h), (0.0, h)],
        House | InvertedHouse => &[(x, 0.0), (w, roof), (w, h), (0.0, h), (0.0, roof)],
        Pentagon => &[(x, 0.0), (w, 0.38 * h), (0.81 * w, h), (0.19 * w, h), (0.0, 0.38 * h)],
        Hexagon => &[(s, 0.0), (w - s, 0.0), (w, y), (w - s, h), (s, h), (0.0, y)],
        Octagon => &[(s, 0.0), (w - s, 0.0), (w, s), (w, h - s), (w - s, h), (s, h), (0.0, h - s), (0.0, s)],
        Parallelogram | ReversedParallelogram => &[(s, 0.0), (w, 0.0), (w - s, h), (0.0, h)],
        Trapezium | InvertedTrapezium => &[(s, 0.0), (w - s, 0.0), (w, h), (0.0, h)],
        Note => &[(0.0, 0.0), (w - t, 0.0), (w, t), (w, h), (0.0, h)],
        Folder => &[(0.0, 0.0), (0.4 * w, 0.0), (0.4 * w + t, t), (w, t), (w, h), (0.0, h)],
        Card => &[(1.5 * t, 0.0), (w, 0.0), (w, h), (0.0, h), (0.0, 1.5 * t)],
        Box3d => &[(t, 0.0), (w, 0.0), (w, h - t), (w - t, h), (0.0, h), (0.0, t)],
        Component => &[
            (side, 0.0), (w, 0.0), (w, h), (side, h), (side, 5.5 * tab), (0.0, 5.5 * tab), (0.0, 4.5 * tab),
            (side, 4.5 * tab), (side, 2.5 * tab), (0.0, 2.5 * tab), (0.0, 1.5 * tab), (side, 1.5 * tab),
        ],
        Flag => &[(0.0, 0.0), (w, 0.0), (w, h), (0.0, h), (s, y)],
        _ => &[(0.0, 0.0), (w, 0.0), (w, h), (0.0, h)],
    };
    let is_upside_down =
        matches!(shape, InvertedTriangle | InvertedHouse | ReversedParallelogram | InvertedTrapezium);
    let place = |&(x, y): &(f64, f64)| area.low + xy(x, if is_upside_down { h - y } else { y });
    corners.iter().map(place).collect()
}

fn polygon(corners: &[Vector], radius: f64) -> Path {
    if radius == 0.0 {
        return Path::polygon(corners.iter().copied());
    }
    let mut path = Path::default();
    for (index, &corner) in corners.iter().enumerate() {
        let [from, to] = [corners.len() - 1, 1].map(|step| {
            let side = corners[(index + step) % corners.len()] - corner;
            corner + side.unit() * radius.min(side.length() / 2.0)
        });
        let start = if index == 0 { PathStep::Move(from) } else { PathStep::Line(from) };
        path.0.extend([start, PathStep::Quad(corner, to)]);
    }
    path.0.push(PathStep::Close);
    path
}
