//! Crossings against CPU time, one panel for each folder.

use svg::Document;
use svg::node::element::{Circle, Group, Line, Polyline, Rectangle, Text};

use crate::Options;
use crate::measure::{Graph, Set};

const PANEL: [f64; 2] = [420.0, 300.0];
const LEFT: f64 = 62.0;
const RIGHT: f64 = 395.0;
const TOP: f64 = 36.0;
const BOTTOM: f64 = 255.0;
/// Blue and vermilion, which colour-blind readers can tell apart.
const OUR_COLOUR: &str = "#0072b2";
const PEER_COLOUR: &str = "#d55e00";

/// CPU seconds and crossings, each summed over a set.
type Point = [f64; 2];

pub fn draw(sets: &[Set], options: &Options) -> Document {
    let size = [PANEL[0] * sets.len().min(2) as f64, PANEL[1] * sets.len().div_ceil(2) as f64];
    let paper = Rectangle::new().set("width", size[0]).set("height", size[1]).set("fill", "white");
    let document = Document::new().set("viewBox", (0, 0, size[0], size[1])).set("width", size[0]);
    let document =
        document.set("font-family", "DejaVu Sans, sans-serif").set("font-size", 11).add(paper);
    (0u32..).zip(sets).fold(document, |document, (index, set)| {
        let (x, y) = (PANEL[0] * f64::from(index % 2), PANEL[1] * f64::from(index / 2));
        document.add(panel(set, options).set("transform", format!("translate({x} {y})")))
    })
}

fn panel(set: &Set, options: &Options) -> Group {
    let ours = |effort: usize| {
        total(set, |graph| (graph.ours[effort].cpu_seconds, graph.ours[effort].crossings))
    };
    let ours: Vec<Point> = (0..options.efforts.len()).map(ours).collect();
    let theirs = if options.peer.is_some() { peer_curve(set) } else { Vec::new() };
    let axes = Axes::around(&[&ours[..], &theirs].concat());
    let title = format!("{}: crossings in {} graphs", set.name, set.graphs.len());
    let mut panel =
        axes.grid().add(label(&title, [LEFT, TOP - 14.0], "start").set("font-weight", "bold"));
    for (row, (name, colour, points)) in
        [("uncross", OUR_COLOUR, &ours), ("peer", PEER_COLOUR, &theirs)].into_iter().enumerate()
    {
        if !points.is_empty() {
            let places: Vec<_> = points
                .iter()
                .map(|&point| axes.place(point))
                .map(|[x, y]| format!("{x:.1},{y:.1}"))
                .collect();
            let curve = Polyline::new().set("points", places.join(" ")).set("fill", "none");
            let key = label(name, [RIGHT - 4.0, TOP + 14.0 + 15.0 * row as f64], "end")
                .set("fill", colour);
            panel = panel
                .add(curve.set("stroke", colour).set("stroke-width", 2))
                .add(key.set("font-weight", "bold"));
        }
    }
    ours.iter().zip(&options.efforts).fold(panel, |panel, (&point, effort)| {
        let [x, y] = axes.place(point);
        let dot = Circle::new().set("cx", x).set("cy", y).set("r", 3.5).set("fill", OUR_COLOUR);
        panel.add(dot).add(label(effort, [x, y + 16.0], "middle").set("fill", OUR_COLOUR))
    })
}

fn total(set: &Set, of: impl Fn(&Graph) -> (f64, u64)) -> Point {
    let add = |sum: Point, (seconds, crossings): (f64, u64)| {
        [sum[0] + seconds, sum[1] + crossings as f64]
    };
    set.graphs.iter().map(of).fold([0.0; 2], add)
}

/// The peer's totals if each graph may take a millisecond, and so on up to an hour.
fn peer_curve(set: &Set) -> Vec<Point> {
    let after = |step: i32| {
        total(set, |graph| {
            let reached = graph.peer_after(1e-3 * 1.5_f64.powi(step));
            (reached.seconds, reached.crossings)
        })
    };
    let mut curve: Vec<_> = (0..38).map(after).collect();
    curve.dedup();
    curve
}

fn label(text: &str, [x, y]: [f64; 2], anchor: &str) -> Text {
    Text::new(text).set("x", x).set("y", y).set("text-anchor", anchor)
}

/// Time runs in whole powers of ten, and crossings in whole steps.
struct Axes {
    powers: [i32; 2],
    step: f64,
    steps: [i64; 2],
}

impl Axes {
    fn around(points: &[Point]) -> Self {
        let range = |axis: usize| {
            let values = || points.iter().map(move |point| point[axis].max(1e-6));
            [values().fold(f64::INFINITY, f64::min), values().fold(0.0, f64::max)]
        };
        let ([first, last], [fewest, most]) = (range(0), range(1));
        let round_steps =
            (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
        let step = round_steps.into_iter().find(|step| 6.0 * step >= most - fewest).unwrap_or(1.0);
        Self {
            powers: [first.log10().floor() as i32, last.log10().floor() as i32 + 1],
            step,
            steps: [(fewest / step - 0.7).floor() as i64, (most / step).floor() as i64 + 1],
        }
    }

    fn place(&self, [seconds, crossings]: Point) -> [f64; 2] {
        let across = (seconds.max(1e-6).log10() - f64::from(self.powers[0]))
            / f64::from(self.powers[1] - self.powers[0]);
        let up =
            (crossings / self.step - self.steps[0] as f64) / (self.steps[1] - self.steps[0]) as f64;
        [LEFT + across * (RIGHT - LEFT), BOTTOM - up * (BOTTOM - TOP)]
    }

    fn grid(&self) -> Group {
        let rule = |[x1, y1, x2, y2]: [f64; 4]| {
            Line::new()
                .set("x1", x1)
                .set("y1", y1)
                .set("x2", x2)
                .set("y2", y2)
                .set("stroke", "#ddd")
        };
        let mut grid =
            Group::new().add(label("CPU seconds", [(LEFT + RIGHT) / 2.0, BOTTOM + 32.0], "middle"));
        for power in self.powers[0]..=self.powers[1] {
            let seconds = 10_f64.powi(power);
            let [x, _] = self.place([seconds, 0.0]);
            let text = format!("{seconds:.*}", (-power).max(0) as usize);
            grid =
                grid.add(rule([x, TOP, x, BOTTOM])).add(label(&text, [x, BOTTOM + 15.0], "middle"));
        }
        for crossings in
            (self.steps[0].max(0)..=self.steps[1]).map(|steps| steps as f64 * self.step)
        {
            let [_, y] = self.place([1.0, crossings]);
            grid = grid.add(rule([LEFT, y, RIGHT, y])).add(label(
                &crossings.to_string(),
                [LEFT - 6.0, y + 4.0],
                "end",
            ));
        }
        grid
    }
}
