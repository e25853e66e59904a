//! Reads anyone's answers to the network contest. Errors name the line but not the file.

use std::collections::HashMap;
use std::time::Duration;

use super::UnusedLines;
use crate::results::record::duration;
use uncross_base::error::{Error, Result};
use uncross_base::geometry::Point;
use uncross_base::wording::quoted;
use uncross_model::{Chart, Drawing, End, Geometry};

/// Each with its number.
type Lines<'a> = dyn Iterator<Item = (usize, &'a str)> + 'a;

/// One place per node. A line is for the name that it gives, or else for the name in its position.
pub fn read_locations(text: &str, chart: &Chart) -> Result<Vec<Point>> {
    let nodes = &chart.network.nodes;
    let node_named: HashMap<&str, usize> = nodes.iter().map(|node| &*node.id).zip(0..).collect();
    let (found, expected) = (filled_lines(text).count(), chart.names.len());
    if found != expected {
        return Err(Error::new(format!("has {found} lines, but there are {expected} names")));
    }
    let mut places = vec![None; nodes.len()];
    for ((number, line), &in_position) in filled_lines(text).zip(&chart.names) {
        let (place, name) = parse_point(number, line)?;
        let named = node_named.get(name).filter(|_| nodes[in_position].label != name);
        places[named.copied().unwrap_or(in_position)] = Some(place);
    }
    let placed = places.into_iter().zip(nodes).map(|(place, node)| {
        place.ok_or_else(|| Error::new(format!("has no place for {}", quoted(&node.id))))
    });
    placed.collect()
}

/// Adds the routes to `places`. Also gives the faults that the drawing itself does not show.
pub fn read_segments(
    text: &str,
    mut chart: Chart,
    places: Vec<Point>,
) -> Result<(Drawing, Vec<Error>)> {
    chart.network.part_repeats();
    let mut links = UnusedLines::new(&chart.network);
    let mut routes = vec![Vec::new(); chart.network.links.len()];
    let mut faults = Vec::new();
    let mut lines = filled_lines(text);
    for (done, &[from, to]) in chart.hookups.iter().enumerate() {
        let (number, count) = lines.next().ok_or_else(|| {
            Error::new(format!("has {done} routes, but there are {} hookups", chart.hookups.len()))
        })?;
        let mut route = parse_route(number, count, &mut lines)?;
        let ends = [places[from], places[to]];
        let Some(link) = links.next(from, to) else {
            if route.iter().any(|&point| point != ends[0]) {
                let rule = "a name's hookup with itself must be the one point of its place";
                faults.push(Error::at_line(number, rule));
            }
            continue;
        };
        let is_backwards = ends[0] != ends[1] && [route[route.len() - 1], route[0]] == ends;
        if is_backwards {
            faults.push(Error::at_line(number, "the route runs from the second name to the first"));
        }
        if is_backwards == (chart.network.links[link].ends[0] == End::Node(from)) {
            route.reverse();
        }
        routes[link] = route;
    }
    if let Some((number, _)) = lines.next() {
        return Err(Error::at_line(number, "there are more routes than hookups"));
    }
    let geometry = Geometry { places, routes, ..Geometry::default() };
    Ok((Drawing { network: chart.network, geometry }, faults))
}

/// The time of each case.
pub fn read_logfile(text: &str) -> Result<Vec<Duration>> {
    let times = filled_lines(text).map(|(number, line)| match line.parse::<f64>() {
        Ok(milliseconds) if milliseconds >= 0.0 => Ok(duration(milliseconds)),
        _ => Err(Error::at_line(number, "expected a number of milliseconds")),
    });
    times.collect()
}

/// The route, which is not empty, that the line with this number promises.
fn parse_route(number: usize, line: &str, lines: &mut Lines) -> Result<Vec<Point>> {
    let count = line.parse::<usize>().ok().filter(|&count| count > 0);
    let count = count.ok_or_else(|| Error::at_line(number, "expected a number of points"))?;
    let points = lines.take(count).map(|(number, line)| Ok(parse_point(number, line)?.0));
    let route: Vec<Point> = points.collect::<Result<_>>()?;
    if route.len() < count {
        let cause = format!("promises {count} points, but the file ends after {}", route.len());
        return Err(Error::at_line(number, cause));
    }
    Ok(route)
}

/// The point that starts a line, and the rest of the line.
fn parse_point(number: usize, line: &str) -> Result<(Point, &str)> {
    let mut rest = line;
    let mut coordinate = || {
        let (digits, after) = rest.split_at(rest.find([',', ' ', '\t']).unwrap_or(rest.len()));
        rest = after.trim_start().strip_prefix(',').unwrap_or(after).trim_start();
        digits.parse().map_err(|_| Error::at_line(number, "expected two integers, as in 12,34"))
    };
    let point = Point { x: coordinate()?, y: coordinate()? };
    Ok((point, rest))
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}
