//! The brackets and the names of Mermaid's shapes.

use uncross_model::NodeShape::{self, *};

/// What opens a node's text, longest first, and what may close it.
#[rustfmt::skip]
pub(super) const BRACKETS: [(&str, &[(&str, NodeShape)]); 13] = [
    ("(((", &[(")))", DoubleCircle)]),
    ("((", &[("))", Circle)]),
    ("([", &[("])", Stadium)]),
    ("(-", &[("-)", Ellipse), (")", Rounded)]),
    ("[[", &[("]]", Subroutine)]),
    ("[(", &[(")]", Cylinder), ("]", Box)]),
    ("{{", &[("}}", Hexagon)]),
    ("[/", &[("/]", Parallelogram), ("\\]", Trapezium), ("]", Box)]),
    ("[\\", &[("\\]", ReversedParallelogram), ("/]", InvertedTrapezium), ("]", Box)]),
    ("[", &[("]", Box)]),
    ("(", &[(")", Rounded)]),
    ("{", &[("}", Diamond)]),
    (">", &[("]", Flag)]),
];

#[rustfmt::skip]
const EXACT: [(NodeShape, &str); 26] = [
    (Box, "rect squareRect proc process rectangle"),
    (Rounded, "rounded event"),
    (Stadium, "stadium pill terminal"),
    (Subroutine, "fr-rect subproc subprocess subroutine framed-rectangle"),
    (Cylinder, "cyl cylinder db database"),
    (Circle, "circle circ"),
    (DoubleCircle, "dbl-circ double-circle"),
    (Diamond, "diam diamond decision question"),
    (Hexagon, "hex hexagon prepare"),
    (Parallelogram, "lean-r lean-right in-out"),
    (ReversedParallelogram, "lean-l lean-left out-in"),
    (Trapezium, "trap-b trapezoid trapezoid-bottom priority"),
    (InvertedTrapezium, "trap-t trapezoid-top inv-trapezoid manual"),
    (Triangle, "tri triangle extract"),
    (InvertedTriangle, "flip-tri flipped-triangle manual-file"),
    (Point, "sm-circ small-circle start f-circ filled-circle junction"),
    (FinalPoint, "fr-circ framed-circle stop"),
    (Flag, "odd"),
    (Bar, "fork join"),
    (Text, "text"),
    (Stack, "st-rect procs processes stacked-rectangle"),
    (Card, "notch-rect card notched-rectangle"),
    (Document, "doc document"),
    (DocumentStack, "docs documents st-doc stacked-document"),
    (LinedDocument, "lin-doc lined-document"),
    (TaggedDocument, "tag-doc tagged-document"),
];

#[rustfmt::skip]
const NEAREST: [(NodeShape, &str); 7] = [
    (Note, "tag-rect tag-proc tagged-rectangle tagged-process"),
    (Cylinder, "h-cyl das horizontal-cylinder lin-cyl disk lined-cylinder bow-rect stored-data \
                bow-tie-rectangle"),
    (Stadium, "delay half-rounded-rectangle curv-trap curved-trapezoid display"),
    (Subroutine, "lin-rect lin-proc lined-rectangle lined-process shaded-process"),
    (Text, "brace brace-l brace-r braces comment"),
    (Circle, "cross-circ crossed-circle summary"),
    (Ellipse, "cloud bang"),
];

/// The shape of a name in `@{ }`, and whether it is that very shape.
pub(super) fn shape_named(name: &str) -> (NodeShape, bool) {
    let find = |table: &[(NodeShape, &str)]| {
        let row = table.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
        row.map(|&(shape, _)| shape)
    };
    find(&EXACT).map_or_else(|| (find(&NEAREST).unwrap_or(Box), false), |shape| (shape, true))
}
