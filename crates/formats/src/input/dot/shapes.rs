//! The names of Graphviz's shapes: <https://graphviz.org/doc/info/shapes.html>.

use super::graph::DotAttributes;
use super::resolver::{Resolver, variant};
use uncross_model::{NodeShape, NodeStyle};

impl Resolver<'_, '_> {
    pub fn set_shape(&mut self, name: &str, attributes: &DotAttributes, style: &mut NodeStyle) {
        // The rest, with those that only our exports have, are named as in a results document.
        let shape = match name {
            "polygon" => Some(self.polygon(attributes)),
            _ => aliased_shape(name).or_else(|| variant(name)),
        };
        let shape = shape.unwrap_or_else(|| {
            self.draft.not_drawn(&format!("shape={name}"));
            nearest_shape(name)
        });
        let is_regular = attributes.flag("regular") == Some(true);
        let is_rounded = attributes.has_style("rounded");
        let shape = match shape {
            NodeShape::Box if is_regular => NodeShape::Square,
            NodeShape::Box if is_rounded => NodeShape::Rounded,
            NodeShape::Ellipse if is_regular => NodeShape::Circle,
            shape => shape,
        };
        style.shape = Some(shape);
        style.rounded = is_rounded && shape != NodeShape::Rounded;
        let rings = [("doubleoctagon", 2), ("tripleoctagon", 3)];
        style.peripheries = rings.iter().find(|(known, _)| *known == name).map(|&(_, count)| count);
    }

    fn polygon(&mut self, attributes: &DotAttributes) -> NodeShape {
        let value = |key| attributes.number(key).unwrap_or(0.0);
        let sides = attributes.number("sides").unwrap_or(4.0) as u32;
        if matches!(sides, 7 | 9..) {
            self.draft.not_drawn("polygons with 7 or over 8 sides");
        }
        match sides {
            3 => NodeShape::Triangle,
            4 if value("distortion") > value("skew").abs() => NodeShape::InvertedTrapezium,
            4 if -value("distortion") > value("skew").abs() => NodeShape::Trapezium,
            4 if value("skew") > 0.0 => NodeShape::Parallelogram,
            4 if value("skew") < 0.0 => NodeShape::ReversedParallelogram,
            4 if value("orientation") % 90.0 == 45.0 => NodeShape::Diamond,
            4 => NodeShape::Box,
            5 => NodeShape::Pentagon,
            6 => NodeShape::Hexagon,
            7..=10 => NodeShape::Octagon,
            _ => NodeShape::Ellipse,
        }
    }
}

fn aliased_shape(name: &str) -> Option<NodeShape> {
    Some(match name {
        "box" | "rect" | "rectangle" | "record" => NodeShape::Box,
        "mrecord" => NodeShape::Rounded,
        "square" | "msquare" => NodeShape::Square,
        "ellipse" | "oval" => NodeShape::Ellipse,
        "circle" | "mcircle" => NodeShape::Circle,
        "doublecircle" => NodeShape::DoubleCircle,
        "diamond" | "mdiamond" => NodeShape::Diamond,
        "invtriangle" => NodeShape::InvertedTriangle,
        "invhouse" => NodeShape::InvertedHouse,
        "octagon" | "doubleoctagon" | "tripleoctagon" => NodeShape::Octagon,
        "invtrapezium" => NodeShape::InvertedTrapezium,
        "folder" | "tab" => NodeShape::Folder,
        "plaintext" | "plain" | "none" => NodeShape::Text,
        _ => return None,
    })
}

fn nearest_shape(name: &str) -> NodeShape {
    match name {
        "egg" => NodeShape::Ellipse,
        "septagon" => NodeShape::Octagon,
        "star" => NodeShape::Pentagon,

        "cds" | "rarrow" | "larrow" | "rpromoter" | "lpromoter" => NodeShape::Flag,
        "underline" => NodeShape::Text,
        _ => NodeShape::Box,
    }
}
