//! Judges a case of a results document by brute force, sharing no code with the product.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::list;

pub type Point = [i128; 2];

/// Panics if the case breaks a rule or misreports its result.
pub fn judge(case: &Value) {
    assert_eq!(case["status"], "ok", "{}", case["error"]);
    let (claim, found) = match case["kind"].as_str() {
        Some("graph") => (&case["crossings"], judge_drawing(case)),
        _ => (&case["area"], judge_walk(case)),
    };
    assert_eq!(claim, found, "{}", case["id"]);
    let bound = case["lower_bound"].as_u64().unwrap() as usize;
    assert!(bound <= found);
    assert_eq!(case["optimal"], bound == found);
}

fn judge_drawing(case: &Value) -> usize {
    let place = |node: &Value| [&node["x"], &node["y"]].map(integer);
    let places: HashMap<_, _> =
        list(&case["nodes"]).iter().map(|node| (&node["id"], place(node))).collect();
    let routes = list(&case["links"]).iter().map(|link| {
        let route: Vec<Point> = list(&link["points"]).iter().map(point).collect();
        assert_eq!(ends(&route), [places[&link["from"]], places[&link["to"]]]);
        route
    });
    crossings(&Vec::from_iter(places.values().copied()), &routes.collect::<Vec<_>>())
}

/// Panics at an overlap, a link that meets itself, a link through a name or two names in a place.
pub fn crossings(places: &[Point], routes: &[Vec<Point>]) -> usize {
    assert_eq!(places.iter().collect::<HashSet<_>>().len(), places.len(), "a shared place");
    let segments: Vec<(usize, [Point; 2])> = (routes.iter().enumerate())
        .flat_map(|(link, route)| route.windows(2).map(move |pair| (link, [pair[0], pair[1]])))
        .collect();
    let mut found = HashSet::new();
    for (index, &(link, [a, b])) in segments.iter().enumerate() {
        assert_ne!(a, b);
        let is_on = |p: Point| turn(a, b, p) == 0 && (a.min(b)..=a.max(b)).contains(&p);
        assert!(places.iter().all(|&p| !is_on(p) || ends(&routes[link]).contains(&p)));
        for (before, &(other, segment)) in segments[..index].iter().enumerate() {
            let Some(at) = meeting([a, b], segment) else { continue };
            let ends_there =
                |link: usize| at[2] == 1 && ends(&routes[link]).contains(&[at[0], at[1]]);
            if other == link {
                assert_eq!(before + 1, index, "a link meets itself");
            } else if !(ends_there(link) && ends_there(other)) {
                found.insert((link, other, at));
            }
        }
    }
    found.len()
}

/// The shared point as x, y and their common denominator, in lowest terms.
fn meeting([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<[i128; 3]> {
    let (before, after) = (turn(c, d, a), turn(c, d, b));
    if before == 0 && after == 0 {
        let (low, high) = (a.min(b).max(c.min(d)), a.max(b).min(c.max(d)));
        assert!(low >= high, "links overlap");
        return (low == high).then_some([low[0], low[1], 1]);
    }
    let same_side = |p: i128, q: i128| p.signum() * q.signum() > 0;
    if same_side(before, after) || same_side(turn(a, b, c), turn(a, b, d)) {
        return None;
    }
    let at = [b[0] * before - a[0] * after, b[1] * before - a[1] * after, before - after];
    let divisor = at.into_iter().fold(0, gcd) * at[2].signum();
    Some(at.map(|value| value / divisor))
}

fn judge_walk(case: &Value) -> usize {
    let (text, points) = (case["text"].as_str().unwrap(), list(&case["points"]));
    assert_eq!(text.chars().count(), points.len());
    let mut steps = Vec::new();
    for (character, cell) in text.chars().zip(points) {
        assert_eq!(character.is_alphabetic(), !cell.is_null());
        if !cell.is_null() {
            steps.push((character.to_uppercase().next().unwrap(), point(cell)));
        }
    }
    assert_eq!(steps[0].1, [0, 0]);
    let stride = |a: Point, b: Point| (a[0] - b[0]).abs().max((a[1] - b[1]).abs());
    assert!(steps.windows(2).all(|pair| stride(pair[0].1, pair[1].1) == 1));

    let [xs, ys] = [0, 1].map(|axis| {
        let values = || steps.iter().map(|(_, cell)| cell[axis]);
        values().min().unwrap()..=values().max().unwrap()
    });
    let grid: HashMap<Point, char> = steps.iter().map(|&(letter, cell)| (cell, letter)).collect();
    assert!(steps.iter().all(|(letter, cell)| grid[cell] == *letter), "two letters in a cell");
    let row = |y| xs.clone().map(|x| grid.get(&[x, y]).unwrap_or(&'.')).collect();
    let rows: Vec<String> = ys.map(row).collect();
    assert_eq!(case["rows"], serde_json::json!(rows));
    rows.len() * xs.count()
}

fn ends(route: &[Point]) -> [Point; 2] {
    [route[0], route[route.len() - 1]]
}

fn turn(a: Point, b: Point, c: Point) -> i128 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

fn point(pair: &Value) -> Point {
    [&pair[0], &pair[1]].map(integer)
}

fn integer(value: &Value) -> i128 {
    value.as_i64().unwrap().into()
}
