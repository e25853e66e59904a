//! Which dots are named, and where their names stand.

use std::cmp::Reverse;

use super::figures::sized;
use super::*;
use uncross_model::Layout;

fn item(scene: &Scene, id: Part) -> Option<&Item> {
    scene.items().find(|item| item.id == Some(id))
}

fn named(scene: &Scene) -> Vec<usize> {
    let node = |item: &Item| if let Part::Name(node) = item.id? { Some(node) } else { None };
    layer(scene, "labels").iter().filter_map(node).collect()
}

/// The two ends of each. They are the last path among the nodes.
fn pointers(scene: &Scene) -> Vec<[Vector; 2]> {
    let last = layer(scene, "nodes").last().filter(|item| item.id.or(item.group).is_none());
    let Some(Graphic::Path(path)) = last.map(|item| &item.graphic) else { return Vec::new() };
    let ends = path.0.windows(2).filter_map(|steps| match *steps {
        [PathStep::Move(from), PathStep::Line(to)] => Some([from, to]),
        _ => None,
    });
    ends.collect()
}

#[test]
fn a_name_without_a_pointer_is_nearer_to_its_own_dot_than_to_any_other() {
    let (mut plain, mut pointed) = (0, 0);
    for seed in 0..24 {
        let count = [15, 50, 140][seed % 3];
        let mut drawing = scattered(seed as u64, count, 1_000);
        drawing.geometry.layout = [None, Some(Layout::Straight), Some(Layout::Fixed)][seed / 8];
        let style = Style {
            size_by: (seed % 2 == 0).then(|| "degree".into()),
            node_style: NodeDisplay::Dots,
            ..[sized("2.2in"), sized("3.5in"), sized("7x4in"), Style::default()][seed % 4].clone()
        };
        let scene = scene(&drawing, &style);
        let dots =
            Vec::from_iter((0..count).map(|node| area(item(&scene, Part::Node(node)).unwrap())));
        for node in named(&scene) {
            let name = area(item(&scene, Part::Name(node)).unwrap());
            let joins = |[from, to]: &[Vector; 2]| {
                dots[node].grown(0.1).contains(*from) && name.grown(0.2 * EM).contains(*to)
            };
            if pointers(&scene).iter().any(joins) {
                pointed += 1;
                continue;
            }
            plain += 1;
            let gap = |dot: Bounds| {
                (name.nearest(dot.centre()) - dot.centre()).length() - dot.width() / 2.0
            };
            let nearest = (0..count).min_by(|&a, &b| gap(dots[a]).total_cmp(&gap(dots[b])));
            assert_eq!(nearest, Some(node), "seed {seed}");
        }
    }
    assert!(plain > 200 && pointed > 30, "{plain} and {pointed}");
}

#[test]
fn the_best_linked_are_named_however_crowded_their_places() {
    for seed in 0..6 {
        let mut drawing = scattered(seed, 200, 1_000);
        drawing.network.nodes.iter_mut().for_each(|node| node.label.truncate(9));
        let degrees = drawing.network.degrees();
        let mut order = Vec::from_iter(0..200);
        order.sort_by_key(|&node| Reverse(degrees[node]));
        let names = named(&scene(&drawing, &sized("3.5in")));
        assert!(order[..10].iter().all(|node| names.contains(node)), "seed {seed}");
        assert!(names.iter().all(|&node| degrees[node] > 1), "seed {seed}");
    }
}

#[test]
fn names_are_limited_and_chosen() {
    let mut drawing = scattered(3, 40, 1_000);
    (0..40).for_each(|node| {
        drawing.geometry.places[node] = [node as i64 % 7 * 900, node as i64 / 7 * 900].into()
    });
    drawing.network.nodes[39].label = "Last".into();
    let degrees = drawing.network.degrees();
    for node_style in [NodeDisplay::Auto, NodeDisplay::Boxes] {
        let scene = scene(&drawing, &Style { node_style, ..Style::new().names(3).name("last") });
        let names = named(&scene);
        let least = names.iter().filter(|&&node| node != 39).map(|&node| degrees[node]).min();
        assert!(names.len() == 3 && names.contains(&39), "{names:?}");
        assert_eq!(scene.warnings, [""; 0]);
        assert!((0..40).all(|node| names.contains(&node) || Some(degrees[node]) <= least));
        // It has no ring.
        assert!(item(&scene, Part::Node(39)).is_some());
    }
}
