//! What a network's page says beside the picture, and what its script needs to know.

use minijinja::Value;
use minijinja::value::Serde;
use serde::Serialize;

use super::filters::abbreviated;
use super::pictures::short_box;
use super::plot::{Plot, Scale};
use uncross_base::natural_order::natural_key;
use uncross_base::wording::decimal;
use uncross_model::{Direction, Drawing, Node};
use uncross_picture::scene::{self, Guide};

#[derive(Serialize)]
struct Details<'a> {
    /// In alphabetical order.
    names: Vec<Name<'a>>,
    hotspots: Vec<HotspotRow<'a>>,
    history: Option<Plot>,
    guide: ScriptGuide<'a>,
}

#[derive(Serialize)]
struct Name<'a> {
    node: usize,
    id: &'a str,
    label: String,
    cell: &'a str,
    links: usize,
}

#[derive(Serialize)]
struct HotspotRow<'a> {
    cell: &'a str,
    count: usize,
    links: usize,
}

/// Described for the script in `graph.js`.
#[derive(Serialize)]
struct ScriptGuide<'a> {
    nodes: Vec<[f64; 4]>,
    links: Vec<(usize, usize, Direction)>,
    texts: Vec<(usize, String)>,
    hotspots: Vec<ScriptHotspot<'a>>,
}

/// Its box, its count, its links, and the place and the two links of each marked crossing.
type ScriptHotspot<'a> = ([f64; 4], usize, &'a [usize], Vec<(f64, f64, usize, usize)>);

pub(super) fn of(drawing: &Drawing, guide: &Guide) -> Value {
    let spots = || guide.hotspots.iter();
    let hotspots = spots()
        .map(|spot| HotspotRow { cell: &spot.cell, count: spot.crossings, links: spot.links.len() })
        .collect();
    let network = &drawing.network;
    let script_guide = ScriptGuide {
        nodes: guide.nodes.iter().map(|node| short_box(node.area)).collect(),
        links: network.links_and_loops().map(|it| (it.from, it.to, it.direction)).collect(),
        texts: network.link_labels().map(|it| (it.link, on_one_line(&it.label.text))).collect(),
        hotspots: spots().map(script_hotspot).collect(),
    };
    let (names, history) = (names(drawing, guide), history(drawing));
    Serde(Details { names, hotspots, history, guide: script_guide }).into()
}

fn script_hotspot(spot: &scene::Hotspot) -> ScriptHotspot<'_> {
    let mut crossings: Vec<_> =
        spot.marks.iter().zip(&spot.pairs).map(|(&[x, y], &[a, b])| (x, y, a, b)).collect();
    crossings.sort_by_key(|&(.., a, b)| (a, b));
    (short_box(spot.area), spot.crossings, &spot.links, crossings)
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn names<'a>(drawing: &'a Drawing, guide: &'a Guide) -> Vec<Name<'a>> {
    let network = &drawing.network;
    let degrees = network.degrees();
    let name = |(index, node): (usize, &'a Node)| {
        let label = on_one_line(if node.label.trim().is_empty() { &node.id } else { &node.label });
        Name {
            node: index,
            id: &node.id,
            label,
            cell: &guide.nodes[index].cell,
            links: degrees[index],
        }
    };
    let mut names: Vec<_> = network.nodes.iter().enumerate().map(name).collect();
    names.sort_by_cached_key(|name| natural_key(&name.label.to_lowercase()));
    names
}

fn history(drawing: &Drawing) -> Option<Plot> {
    let steps = drawing.history.iter().filter(|step| step.work > 0).enumerate();
    let points: Vec<_> =
        steps.map(|(index, step)| (index, step.work as f64, step.crossings as f64)).collect();
    let plot =
        Plot::new(&points, (Scale::Logarithmic, abbreviated), (Scale::Whole, |at| decimal(at, 0)));
    plot.filter(|_| points.len() > 1)
}
