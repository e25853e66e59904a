//! Recounts the crossings of a picture from its own paths, sharing no code with the product.

use std::collections::BTreeMap;

use kurbo::{BezPath, Line, PathEl, Point};

/// The line of each link and loop, from tip to tip. A gap for the link's own text is bridged.
pub fn lines(svg: &str) -> BTreeMap<usize, Vec<Point>> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let things = |letter: char| {
        document.descendants().filter_map(move |element| {
            let index: usize = element.attribute("id")?.strip_prefix(letter)?.parse().ok()?;
            let path = element.descendants().find_map(|part| part.attribute("d"))?;
            Some((index, BezPath::from_svg(path).unwrap()))
        })
    };
    let points = |path: BezPath| path.iter().filter_map(|step| step.end_point()).collect();
    let mut lines: BTreeMap<usize, Vec<Point>> =
        things('l').map(|(id, path)| (id, points(path))).collect();
    // An arrowhead starts at its tip, and a line stops short of that.
    for (id, path) in things('a') {
        for step in path {
            let (PathEl::MoveTo(tip), line) = (step, lines.get_mut(&id).unwrap()) else { continue };
            let is_at_start = tip.distance(line[0]) < tip.distance(line[line.len() - 1]);
            line.insert(if is_at_start { 0 } else { line.len() }, tip);
        }
    }
    lines
}

pub fn crossings(svg: &str) -> usize {
    let segments =
        |points: Vec<Point>| Vec::from_iter(points.windows(2).map(|it| Line::new(it[0], it[1])));
    let lines: Vec<_> = lines(svg).into_values().map(segments).collect();
    // A point on a line counts as lying to its left, so that a crossing at a bend is found once.
    let parts = |a: &Line, b: &Line| {
        let is_left = |point: Point| (a.p1 - a.p0).cross(point - a.p0) >= 0.0;
        is_left(b.p0) != is_left(b.p1)
    };
    let pairs = lines
        .iter()
        .enumerate()
        .flat_map(|(at, one)| lines[..at].iter().map(move |other| (one, other)));
    let count = |(one, other): (&Vec<Line>, &Vec<Line>)| {
        one.iter()
            .map(|a| other.iter().filter(|b| parts(a, b) && parts(b, a)).count())
            .sum::<usize>()
    };
    pairs.map(count).sum()
}
