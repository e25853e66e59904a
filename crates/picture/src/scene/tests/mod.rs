mod diagrams;
mod figures;
mod names;
mod scales;

use super::*;
use uncross_base::geometry::{Point, Vector, xy};
use uncross_base::random::Random;
use uncross_layout::Crossing;
use uncross_model::{Direction, Drawing, Link, Node, Walk};

/// Straight links, with room for names if the places are some hundreds apart.
pub fn drawing(nodes: &[(&str, [i64; 2])], links: &[[usize; 2]]) -> Drawing {
    let mut drawing = at_font_size(Drawing::default(), Some(20.0));
    for &(name, place) in nodes {
        drawing.network.nodes.push(Node { id: name.into(), label: name.into(), ..Node::default() });
        drawing.geometry.places.push(place.into());
    }
    for &[from, to] in links {
        let direction = Direction::None;
        drawing.network.links.push(Link::new([from, to], direction, None));
        drawing
            .geometry
            .routes
            .push(vec![drawing.geometry.places[from], drawing.geometry.places[to]]);
    }
    drawing.recount().unwrap();
    drawing
}

fn at_font_size(mut drawing: Drawing, font_size: Option<f64>) -> Drawing {
    drawing.geometry.font_size = font_size;
    drawing
}

/// It has no route, as in the drawing of another program.
fn add_loop(drawing: &mut Drawing, link: Link) {
    drawing.network.links.push(link);
    drawing.geometry.routes.push(Vec::new());
}

pub fn scene(drawing: &Drawing, style: &Style) -> Scene {
    build(&Solution::Drawing(drawing.clone()), "Title", style, &Fonts::default())
}

/// A square with both diagonals.
pub fn crossed(names: [&str; 4]) -> Drawing {
    let nodes: Vec<_> = names.into_iter().zip([[0, 0], [300, 0], [300, 300], [0, 300]]).collect();
    drawing(&nodes, &[[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]])
}

/// As another program might draw it: crowded, and with no room left for names.
fn scattered(seed: u64, count: usize, spread: usize) -> Drawing {
    let mut random = Random::new(seed, 0);
    let names: Vec<_> = (0..count).map(|_| "name ".repeat(1 + random.below(4))).collect();
    let mut place = || [0; 2].map(|_| random.below(spread) as i64);
    let nodes: Vec<_> = names.iter().map(|name| (name.as_str(), place())).collect();
    let links: Vec<_> = (1..count).map(|to| [random.below(to), to]).collect();
    at_font_size(drawing(&nodes, &links), None)
}

fn layer<'a>(scene: &'a Scene, name: &str) -> &'a [Item] {
    scene.layers.iter().find(|layer| layer.name == name).map_or(&[], |layer| &layer.items)
}

fn points(item: &Item) -> Vec<Vector> {
    match &item.graphic {
        Graphic::Box(area, _) | Graphic::Image(area, _) => area.corners().into(),
        Graphic::Path(path) => (path.0.iter())
            .filter_map(|segment| match *segment {
                PathStep::Move(to) | PathStep::Line(to) => Some(to),
                PathStep::Quad(_, to) | PathStep::Cubic(_, _, to) => Some(to),
                PathStep::Close => None,
            })
            .collect(),
        Graphic::Text(text) => (text.placed_lines())
            .flat_map(|(line, at)| {
                [xy(0.0, -0.93), xy(line.width, 0.23)].map(|c| at + c * text.size)
            })
            .collect(),
    }
}

fn area(item: &Item) -> Bounds {
    Bounds::around(points(item)).or_origin()
}

fn says(scene: &Scene, words: &str) -> bool {
    scene.lines().any(|line| line.text.contains(words))
}

fn assert_on_the_page(scene: &Scene) {
    let page = Bounds::at(Vector::ZERO, scene.size);
    for point in scene.items().flat_map(points) {
        assert_eq!(page.nearest(point), point, "off a page of {:?}", scene.size);
    }
}

#[test]
fn boxes_are_those_that_the_layout_was_given_and_hold_their_names() {
    let drawing = crossed(["A", "Ada Lovelace", "The Analytical Engine of Babbage", "עברית"]);
    let scene = scene(&drawing, &Style::default());
    let sizes = measure(&drawing.network, &Default::default(), &Fonts::default()).nodes;
    for ((spot, size), label) in scene.guide.nodes.iter().zip(sizes).zip(layer(&scene, "labels")) {
        assert!((spot.area.width() - size.size.x * EM).abs() < 1e-9);
        assert!(points(label).iter().all(|&corner| spot.area.nearest(corner) == corner));
    }
}

#[test]
fn links_are_the_routes_scaled_and_moved() {
    let mut drawing = crossed(["a", "b", "c", "d"]);
    drawing.geometry.routes[1] =
        [[0, 0], [-90, 350], [123, 557], [300, 300]].map(Point::from).into();
    let drawn = points(&layer(&scene(&drawing, &Style::default()), "links")[1]);
    assert_eq!(drawn.len(), 4);
    for (at, point) in drawn.iter().zip(&drawing.geometry.routes[1]) {
        assert!(
            (*at - drawn[0] - xy(point.x as f64, point.y as f64) * (EM / 20.0)).length() < 1e-9
        );
    }
}

#[test]
fn names_never_overlap_in_drawings_that_left_no_room() {
    for (seed, spread) in [3, 40, 1_000, 1 << 39].into_iter().enumerate() {
        let mut drawing = scattered(seed as u64, 70, spread);
        // A layout's promise of room is checked, not trusted.
        drawing.geometry.font_size = (seed % 2 == 0).then_some(spread as f64);
        let scene = scene(&drawing, &Style::default());
        let labels: Vec<_> =
            layer(&scene, "labels").iter().filter(|item| item.id.is_some()).collect();
        for (index, label) in labels.iter().enumerate() {
            let others = labels[..index]
                .iter()
                .copied()
                .chain(layer(&scene, "nodes").iter().filter(|item| item.id.is_some()));
            assert!(others.map(area).all(|other| !other.overlaps(area(label))), "seed {seed}");
        }
        assert_eq!(labels.len() < 70, !scene.warnings.is_empty());
        assert!(labels.len() == 70 || spread == 3);
        assert_on_the_page(&scene);
    }
}

#[test]
fn hotspots_are_ranked_and_hold_every_crossing_once() {
    let drawing = scattered(7, 60, 1_000);
    let scene = scene(&drawing, &Style::default());
    let hotspots = &scene.guide.hotspots;
    assert!(hotspots.len() > 1 && hotspots.is_sorted_by(|a, b| a.crossings >= b.crossings));
    assert_eq!(
        hotspots.iter().map(|spot| spot.crossings).sum::<usize>(),
        drawing.geometry.crossings.len()
    );
    let marks = layer(&scene, "hotspots").iter().flat_map(points).count() / 2;
    assert_eq!(marks, drawing.geometry.crossings.len());
    assert!(hotspots.iter().all(|spot| spot.marks.len() == spot.crossings));
    assert!(says(&scene, &format!("{}: {} crossings", hotspots[0].cell, hotspots[0].crossings)));
}

#[test]
fn a_hotspot_names_its_cell_and_links() {
    let mut nodes = vec![("a", [0, 0]), ("b", [120, 120]), ("c", [120, 0]), ("d", [0, 120])];
    nodes.push(("far", [1400, 1400]));
    let scene = scene(&drawing(&nodes, &[[0, 1], [1, 4], [2, 3]]), &Style::default());
    let [hotspot] = &scene.guide.hotspots[..] else { panic!("{:?}", scene.guide.hotspots) };
    assert_eq!((hotspot.cell.as_str(), &hotspot.links[..]), ("A1", &[0, 2][..]));
    assert_eq!(scene.guide.nodes[4].cell, "J10");
}

#[test]
fn no_dot_of_a_node_hides_the_mark_of_a_crossing() {
    let foreign = at_font_size(crossed(["a", "b", "c", "d"]), None);
    let layers = scene(&foreign, &Style::default()).layers;
    let height = |name| layers.iter().position(|layer| layer.name == name).unwrap();
    assert!(height("hotspots") > height("nodes"));
}

#[test]
fn a_shallow_dip_does_not_split_a_hotspot() {
    let mut drawing = crossed(["a", "b", "c", "d"]);
    drawing.geometry.places[2] = [1400, 300].into();
    let mut count_with_gap = |gap: f64| {
        let xs = (0..80).map(|at| f64::from(at) * 8.0 + if at < 40 { 0.0 } else { gap });
        drawing.geometry.crossings = xs.map(|x| Crossing { x, y: 100.0, edges: [1, 4] }).collect();
        scene(&drawing, &Style::default()).guide.hotspots.len()
    };
    assert_eq!([count_with_gap(5.0), count_with_gap(60.0)], [1, 2]);
}

#[test]
fn a_miniature_keeps_the_drawing_and_its_hotspots() {
    let full = scene(&crossed(["a", "b", "c", "d"]), &Style::default());
    let (miniature, width) = full.miniature(xy(200.0, 100.0));
    let names: Vec<_> = miniature.layers.iter().map(|layer| layer.name).collect();
    assert_eq!(
        (names, width.round()),
        (vec!["heat", "links", "hotspots", "nodes", "labels"], 100.0)
    );
    assert_on_the_page(&miniature);
}

#[test]
fn a_flood_of_crossings_takes_few_marks() {
    let mut drawing = crossed(["a", "b", "c", "d"]);
    let mut random = Random::new(1, 0);
    let mut crossing =
        || Crossing { x: 300.0 * random.share(), y: 300.0 * random.share(), edges: [1, 4] };
    drawing.geometry.crossings = (0..100_000).map(|_| crossing()).collect();
    let scene = scene(&drawing, &Style::default());
    assert!(layer(&scene, "hotspots").iter().flat_map(points).count() < 40_000);
    assert!(says(&scene, "100,000 crossings"));
}

#[test]
fn the_least_networks_make_a_page() {
    let line = [("a", [0, 0]), ("", [0, 90_000])];
    for drawing in [drawing(&[], &[]), drawing(&line[..1], &[]), drawing(&line, &[[0, 1]])] {
        for label_size in [None, Some(20.0), Some(0.0), Some(f64::NAN), Some(1e-300), Some(1e300)] {
            let scene = scene(&at_font_size(drawing.clone(), label_size), &Style::default());
            assert!(says(&scene, "no crossings") && scene.size.y < 1e6);
            assert_on_the_page(&scene);
        }
    }
}

#[test]
fn a_clean_picture_has_only_the_network_and_a_title_that_was_asked_for() {
    let layers = |title: Option<&str>| -> Vec<_> {
        let style = Style { clean: true, title: title.map(Into::into), ..Style::default() };
        scene(&crossed(["a", "b", "c", "d"]), &style)
            .layers
            .iter()
            .map(|layer| layer.name)
            .collect()
    };
    assert_eq!(layers(None), ["links", "nodes", "labels"]);
    assert_eq!(layers(Some("Mine")), ["links", "nodes", "labels", "caption"]);
}

#[test]
fn arrowheads_touch_the_box_and_loops_take_the_free_side() {
    let mut drawing = drawing(&[("left", [0, 0]), ("right", [300, 0])], &[[0, 1]]);
    drawing.network.links[0].direction = Direction::Forward;
    add_loop(&mut drawing, Link::new([0, 0], Direction::None, None));
    let scene = scene(&drawing, &Style::default());
    let [left, right] = [0, 1].map(|node| scene.guide.nodes[node].area);
    assert!((area(&layer(&scene, "arrows")[0]).high.x - right.low.x).abs() < 0.01);
    let ring = area(&layer(&scene, "loops")[0]);
    assert!(ring.low.y < left.low.y - EM && ring.high.y < left.centre().y + 0.01);
    assert_on_the_page(&scene);
}

#[test]
fn attributes_colour_the_nodes() {
    let mut drawing = crossed(["a", "b", "c", "d"]);
    let rows = [["red", "x", "0.5"], ["#00f", "y", "1"], ["?", "x", "2"], ["", "y", "9.5"]];
    for (node, row) in drawing.network.nodes.iter_mut().zip(rows) {
        let names = ["color", "team", "age"].map(String::from);
        node.attributes = names.into_iter().zip(row.map(String::from)).collect();
    }
    let colored = |by: Option<&str>| {
        let scene = scene(&drawing, &Style { color_by: by.map(Into::into), ..Style::default() });
        (layer(&scene, "nodes").iter().map(|node| node.fill.unwrap()).collect::<Vec<_>>(), scene)
    };
    let (given, _) = colored(None);
    assert_eq!([given[0].rgb, given[1].rgb], [[255, 0, 0], [0, 0, 255]]);
    let (teams, scene) = colored(Some("Team"));
    assert!(teams[0] == teams[2] && teams[0] != teams[1] && says(&scene, "team"));
    let (ages, scene) = colored(Some("age"));
    assert!(ages.is_sorted_by(|a, b| a.luminance() > b.luminance()) && says(&scene, "9.5"));
    assert!(colored(Some("size")).1.warnings[0].ends_with("they have age, color, team"));
}

#[test]
fn every_scale_keeps_its_order_in_greyscale() {
    for theme in [Theme::Light, Theme::Dark, Theme::Print] {
        let palette = theme.colors();
        let contrast = |color: Color| (color.luminance() - palette.paper.luminance()).abs();
        for ramp in [palette.heat, palette.visits, palette.amounts, palette.progress] {
            let steps: Vec<_> =
                (0..7).map(|step| contrast(ramp.at(f64::from(step) / 6.0))).collect();
            assert!(
                steps.is_sorted_by(|a, b| a < b) || steps.is_sorted_by(|a, b| a > b),
                "{theme:?}"
            );
        }
    }
}

#[test]
fn a_missing_character_is_named_with_the_remedy() {
    let warnings = scene(&crossed(["\u{f7ff}", "b", "Ελένη", "Яна"]), &Style::default()).warnings;
    assert!(
        matches!(&warnings[..], [only] if only.contains("(U+F7FF),") && only.contains("--font"))
    );
}

#[test]
fn a_walk_merges_its_steps_and_marks_where_it_crosses_itself() {
    let cells = [[0, 0], [1, 1], [0, 0], [1, 1], [1, 0], [0, 1]];
    let mut places: Vec<_> = cells.map(|cell| Some(Point::from(cell))).into();
    places.insert(4, None);
    let rows = vec!["AC".into(), "DB".into()];
    let walk = Walk {
        text: "abab cd".into(),
        points: places,
        rows,
        lower_bound: 4,
        ruled_out: Vec::new(),
    };
    let scene = build(&Solution::Walk(walk), "", &Style::default(), &Fonts::default());
    let shafts = layer(&scene, "walk").iter().filter_map(|item| Some(item.stroke?.width));
    let widths: Vec<_> = shafts.collect();
    assert!(widths.len() == 4 && widths[0] > widths[1], "{widths:?}");
    assert!(says(&scene, "1 self-crossing") && says(&scene, "area 4, proven smallest"));
    let corner = scene.guide.cells[1][1].low;
    assert!((points(&layer(&scene, "hotspots")[0])[0] - corner).length() < 0.01);
    assert!(says(&scene, "B1"), "the second word starts at B1");
    assert_on_the_page(&scene);
}
