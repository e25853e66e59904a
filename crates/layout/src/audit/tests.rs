use std::collections::BTreeSet;

use super::*;
use crate::Crossing;
use uncross_base::random::Random;

fn crossings(routes: &[Vec<Point>]) -> Vec<Crossing> {
    let routes: Vec<&[Point]> = routes.iter().map(Vec::as_slice).collect();
    inspect(&[], &routes, limits::MEETINGS).unwrap().crossings
}

fn route(points: &[[i64; 2]]) -> Vec<Point> {
    points.iter().map(|&point| point.into()).collect()
}

fn findings(places: &[Point], routes: &[Vec<Point>]) -> Findings {
    inspect(places, &routes.iter().map(Vec::as_slice).collect::<Vec<_>>(), limits::MEETINGS)
        .unwrap()
}

/// What two routes share, by trying every pair of segments. Points are in 1/`SCALE` units, which
/// is exact for coordinates from 0 to 4, as every determinant then divides `SCALE`.
fn shared_by(first: &[Point], second: &[Point]) -> (usize, f64) {
    const SCALE: i64 = 144_403_552_893_600; // The least common multiple of 1 to 32.
    let turn = |a: Point, b: Point, c: Point| (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    let scaled = |point: Point| (point.x * SCALE, point.y * SCALE);
    let (mut points, mut excused, mut overlap) = (BTreeSet::new(), BTreeSet::new(), 0.0);
    for (s, t) in first.windows(2).flat_map(|s| second.windows(2).map(move |t| (s, t))) {
        let (a, b, c, d) = (s[0], s[1], t[0], t[1]);
        let (ta, tb, tc, td) = (turn(c, d, a), turn(c, d, b), turn(a, b, c), turn(a, b, d));
        if ta == 0 && tb == 0 {
            let (low, high) = (a.min(b).max(c.min(d)), a.max(b).min(c.max(d)));
            if low == high {
                points.insert(scaled(low));
            } else if low < high {
                excused.extend([scaled(low), scaled(high)]);
                overlap += ((high.x - low.x) as f64).hypot((high.y - low.y) as f64);
            }
        } else if ta * tb <= 0 && tc * td <= 0 {
            let share = SCALE / (ta - tb) * ta;
            points.insert((a.x * SCALE + share * (b.x - a.x), a.y * SCALE + share * (b.y - a.y)));
        }
    }
    let ends = |route: &[Point]| [route[0], route[route.len() - 1]];
    excused.extend(ends(first).into_iter().filter(|end| ends(second).contains(end)).map(scaled));
    (points.difference(&excused).count(), overlap)
}

/// Routes on a 5 × 5 grid, where nearly everything touches, overlaps or is vertical.
fn crowded_routes(random: &mut Random, count: usize) -> Vec<Vec<Point>> {
    let mut routes = Vec::new();
    while routes.len() < count {
        let points: Vec<Point> = (0..2 + random.below(3))
            .map(|_| Point { x: random.below(5) as i64, y: random.below(5) as i64 })
            .collect();
        if findings(&[], std::slice::from_ref(&points)).faults.is_empty() {
            routes.push(points);
        }
    }
    routes
}

#[test]
fn agrees_with_trying_every_pair_at_any_scale() {
    for seed in 0..400 {
        let mut random = Random::new(seed, 0);
        let count = if seed % 100 == 0 { 600 } else { 2 + random.below(20) };
        let routes = crowded_routes(&mut random, count);
        let (count, overlap) = (0..routes.len())
            .flat_map(|b| (0..b).map(move |a| (a, b)))
            .map(|(a, b)| shared_by(&routes[a], &routes[b]))
            .fold((0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let found = findings(&[], &routes);
        assert_eq!(found.crossings.len(), count, "seed {seed}");
        assert!((found.overlap - overlap).abs() < 1e-5, "seed {seed}");

        let stretch = |value: i64| (value - 2) * (MAX_COORDINATE / 2);
        let huge: Vec<Vec<Point>> = routes
            .iter()
            .map(|route| route.iter().map(|p| [stretch(p.y), stretch(p.x)].into()).collect())
            .collect();
        assert_eq!(crossings(&huge).len(), count, "seed {seed}");
    }
}

#[test]
fn finds_each_broken_rule() {
    let faults = |places: &[[i64; 2]], points: &[[i64; 2]]| {
        findings(&route(places), &[route(points)]).faults
    };
    let straight = [[0, 0], [4, 2]];
    assert_eq!(faults(&straight, &straight), []);
    assert_eq!(faults(&[[7, 7], [7, 7]], &straight), [Fault::SharedPlace { nodes: [0, 1] }]);
    assert_eq!(faults(&[[2, 1]], &straight), [Fault::ThroughNode { route: 0, node: 0 }]);
    let at = Point { x: 1, y: 1 };
    assert_eq!(faults(&[], &[[0, 0], [1, 1], [1, 1]]), [Fault::RepeatedPoint { route: 0, at }]);
    let crosses_itself = Fault::SelfCrossing { route: 0, near: at };
    assert_eq!(faults(&[], &[[0, 0], [2, 2], [2, 0], [0, 2]]), [crosses_itself]);
    assert_eq!(faults(&[], &[[0, 0], [2, 2], [2, 0], [1, 1]]), [crosses_itself]);
    assert!(faults(&[], &[[0, 0], [2, 2], [1, 1]]).contains(&crosses_itself));
}

#[test]
fn a_hub_and_long_thin_segments_take_no_more_than_their_crossings() {
    let spokes = 50_000;
    let mut routes: Vec<_> = (0..spokes).map(|y| route(&[[0, 0], [1 << 30, y]])).collect();
    routes.extend((1..=spokes).map(|y| route(&[[0, -y], [1 << 30, -y - 1]])));
    routes.push(route(&[[1000, -3 * spokes], [1001, 3 * spokes]]));
    let routes: Vec<_> = routes.iter().map(Vec::as_slice).collect();
    let mut limit = limits::MEETINGS;
    limit.most = 2 * spokes as usize;
    assert_eq!(sweep::run(&[], &routes, limit).unwrap().crossings.len(), limit.most);
    limit.most -= 1;
    assert!(sweep::run(&[], &routes, limit).is_err());
}

#[test]
fn refuses_coordinates_that_would_overflow() {
    assert!(inspect(&route(&[[0, i64::MIN]]), &[], limits::MEETINGS).is_err());
}

#[test]
fn crossings_that_are_too_many_to_list_are_still_counted() {
    let side = limits::MEETINGS.most.isqrt() as i64 + 1;
    let mut routes: Vec<_> = (0..side).map(|y| route(&[[-1, y], [side, y]])).collect();
    routes.extend((0..side).map(|x| route(&[[x, -1], [x, side]])));
    let routes: Vec<_> = routes.iter().map(Vec::as_slice).collect();
    let found = inspect(&[], &routes, limits::STRAIGHT_CROSSINGS).unwrap();
    assert!(found.crossings.is_empty());
    assert_eq!(found.unlisted, (side * side) as u64);
}
