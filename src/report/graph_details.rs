//! What a network's page says beside the picture, and what its script needs to know.

use std::collections::{BTreeMap, BTreeSet};

use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::filters::abbreviated;
use super::pictures::short_box;
use super::plot::{Plot, Scale};
use super::witnesses::{self, Witness, Witnesses};
use uncross_base::natural_order::natural_key;
use uncross_base::wording::decimal;
use uncross_model::{Direction, Drawing, End, Network, Owner};
use uncross_picture::scene::{Guide, Hotspot, NodeSpot};

#[derive(Serialize)]
struct Name<'a> {
    node: usize,
    id: &'a str,
    label: String,
    cell: &'a str,
    links: usize,
    is_frame: bool,
}

/// Described for the script in `graph.js`.
#[derive(Serialize)]
struct ScriptGuide<'a> {
    nodes: Vec<[f64; 4]>,
    members: BTreeMap<usize, Vec<usize>>,
    clusters: BTreeMap<usize, usize>,
    links: Vec<(usize, usize, Direction)>,
    texts: Vec<(usize, String)>,
    hotspots: Vec<ScriptHotspot<'a>>,
    witnesses: Vec<Witness>,
}

/// Its box, its count, its links, and the place, the two links and the witness of each marked
/// crossing.
type ScriptHotspot<'a> =
    ([f64; 4], usize, &'a [usize], Vec<(f64, f64, usize, usize, Option<usize>)>);

pub(super) fn of(drawing: &Drawing, guide: &Guide) -> Value {
    let spots = || guide.hotspots.iter();
    let row = |spot: &Hotspot| context! { cell => spot.cell.as_str(), count => spot.crossings, links => spot.links.len() };
    let hotspots: Value = spots().map(row).collect();
    let network = &drawing.network;
    let ends = ends(network, guide);
    let index = |end: End| ends.binary_search_by_key(&end, |it| it.0).unwrap_or_default();
    let links = network.visible_links().iter();
    let texts = network.labels().filter_map(|(owner, label)| match owner {
        Owner::Edge(link, _) => Some((link, on_one_line(&label.text))),
        Owner::Node(_) => None,
    });
    let crossings = Vec::from_iter(spots().flat_map(|spot| spot.pairs.iter().copied()));
    let Witnesses { all: witnesses, of_crossings } = witnesses::find(drawing, &crossings);
    let mut of_crossings = of_crossings.into_iter();
    let frames = ends.iter().enumerate().filter_map(|(at, (end, _))| Some((at, end.cluster()?)));
    let clusters = BTreeMap::from_iter(frames);
    let mut members = BTreeMap::from_iter(clusters.keys().map(|&frame| (frame, Vec::new())));
    for (member, &(end, _)) in ends.iter().enumerate() {
        let position = |it| ends.binary_search_by_key(&End::Cluster(it), |end| end.0).ok();
        let around = network.clusters_around(end).find_map(position);
        if let Some(frame) = around {
            members.entry(frame).or_default().push(member);
        }
    }
    let script_guide = ScriptGuide {
        members,
        clusters,
        nodes: ends.iter().map(|(_, spot)| short_box(spot.area)).collect(),
        links: links.map(|it| (index(it.ends[0]), index(it.ends[1]), it.direction)).collect(),
        texts: texts.collect(),
        hotspots: spots().map(|spot| script_hotspot(spot, &mut of_crossings)).collect(),
        witnesses,
    };
    let (names, history) = (Serde(names(network, &ends)), Serde(history(drawing)));
    let proof = &drawing.geometry.proof;
    let proof = context! { count => proof.subdivisions().len(), bound => proof.bound() };
    context! { names, hotspots, history, proof, guide => Serde(script_guide) }
}

fn script_hotspot<'a>(
    spot: &'a Hotspot,
    witnesses: impl Iterator<Item = Option<usize>>,
) -> ScriptHotspot<'a> {
    let mut crossings: Vec<_> = spot
        .marks
        .iter()
        .zip(&spot.pairs)
        .zip(witnesses)
        .map(|((&[x, y], &[a, b]), it)| (x, y, a, b, it))
        .collect();
    crossings.sort_by_key(|&(_, _, a, b, _)| (a, b));
    (short_box(spot.area), spot.crossings, &spot.links, crossings)
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The nodes, and then the clusters that have a title or at which links end.
fn ends<'a>(network: &Network, guide: &'a Guide) -> Vec<(End, &'a NodeSpot)> {
    let ends = network.visible_links().iter().flat_map(|link| link.ends);
    let has_title = |&at: &usize| {
        !network.clusters[at].style.invisible && !network.clusters[at].label.trim().is_empty()
    };
    let titled = (0..network.clusters.len()).filter(has_title);
    let clusters = BTreeSet::from_iter(ends.filter_map(End::cluster).chain(titled)).into_iter();
    let clusters = clusters.filter_map(|it| Some((End::Cluster(it), guide.clusters[it].as_ref()?)));
    (0..).map(End::Node).zip(&guide.nodes).chain(clusters).collect()
}

/// In alphabetical order.
fn names<'a>(network: &'a Network, ends: &[(End, &'a NodeSpot)]) -> Vec<Name<'a>> {
    let mut neighbours = BTreeMap::<End, usize>::new();
    for lines in network.lines().chunk_by(|a, b| a.pair() == b.pair()) {
        lines[0].ends.into_iter().for_each(|end| *neighbours.entry(end).or_default() += 1);
    }
    let name = |(node, &(end, spot)): (usize, &(End, &'a NodeSpot))| {
        let (id, label) = (network.id(end), network.label(end));
        let label = on_one_line(if label.trim().is_empty() { id } else { label });
        let links = neighbours.get(&end).copied().unwrap_or(0);
        Name { node, id, label, cell: &spot.cell, links, is_frame: end.cluster().is_some() }
    };
    let mut names: Vec<_> = ends.iter().enumerate().map(name).collect();
    names.sort_by_cached_key(|name| natural_key(&name.label.to_lowercase()));
    names
}

fn history(drawing: &Drawing) -> Option<Plot> {
    let steps = drawing.geometry.history.iter().filter(|step| step.work > 0).enumerate();
    let points: Vec<_> =
        steps.map(|(index, step)| (index, step.work as f64, step.crossings as f64)).collect();
    let plot =
        Plot::new(&points, (Scale::Logarithmic, abbreviated), (Scale::Whole, |at| decimal(at, 0)));
    plot.filter(|_| points.len() > 1)
}
