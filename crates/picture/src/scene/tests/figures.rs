//! Pictures of a given size, and the author's emphasis.

use super::*;
use uncross_model::{Layout, NodeShape};

pub(super) fn sized(size: &str) -> Style {
    Style { size: Some(size.parse().unwrap()), ..Style::default() }
}

pub(super) fn points_per_unit(scene: &Scene) -> f64 {
    scene.inches.unwrap() * 72.0 / scene.size.x
}

fn names(scene: &Scene) -> Vec<&Item> {
    layer(scene, "labels").iter().collect()
}

/// Two cliques of six, joined by one link, with room for their names.
pub(super) fn two_cliques() -> Drawing {
    let ring = [[0, 200], [150, 0], [400, 0], [550, 200], [400, 400], [150, 400]];
    let labels: Vec<_> = (0..12).map(|node| format!("Node {node}")).collect();
    let place = |node: usize| [ring[node % 6][0] + 800 * (node / 6) as i64, ring[node % 6][1]];
    let nodes: Vec<_> = (0..12).map(|node| (labels[node].as_str(), place(node))).collect();
    let pairs = (0..12).flat_map(|to| (0..to).map(move |from| [from, to]));
    drawing(
        &nodes,
        &pairs.filter(|&[from, to]| from / 6 == to / 6 || [from, to] == [3, 6]).collect::<Vec<_>>(),
    )
}

#[test]
fn sizes_are_read_as_people_write_them() {
    let read = |text: &str| {
        text.parse::<PageSize>().map(|size| (size.width.round(), size.height.map(f64::round)))
    };
    for (text, expected) in [
        ("3.5in", (252.0, None)),
        ("89 mm", (252.0, None)),
        ("7x4in", (504.0, Some(288.0))),
        ("7in × 10cm", (504.0, Some(283.0))),
        ("a4", (595.0, Some(842.0))),
        ("Letter-landscape", (792.0, Some(612.0))),
    ] {
        assert_eq!(read(text), Ok(expected), "{text}");
    }
    for text in ["", "3.5", "800px", "7x4x2in", "-3in", "NaNin", "900in", "A11"] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn a_page_has_its_size_is_filled_and_has_no_small_type() {
    for (count, size, min_font) in [
        (12, "3.5in", 7.0),
        (90, "3.5in", 7.0),
        (90, "7x4in", 9.0),
        (40, "3x5in", 7.0),
        (60, "A4", 8.0),
    ] {
        let style =
            Style { min_font: Some(min_font), color_by: Some("community".into()), ..sized(size) };
        let (page, scene) = (style.size.unwrap(), scene(&scattered(1, count, 1_000), &style));
        let scale = points_per_unit(&scene);
        assert!(
            page.height.is_none_or(|height| (scene.size.y * scale - height).abs() < 0.02),
            "{size}"
        );
        assert!(scene.smallest_type().unwrap() * scale >= min_font, "{size}");
        assert!(
            scene.subject.width() > 0.85 * scene.size.x
                || scene.subject.height() > 0.75 * scene.size.y,
            "{size}"
        );
        assert_on_the_page(&scene);
        let named = names(&scene);
        for (index, name) in named.iter().enumerate() {
            assert!(named[..index].iter().all(|other| !area(other).overlaps(area(name))));
        }
        let left_out = format!("leaves out {} name", count - named.len());
        assert_eq!(
            scene.warnings.iter().any(|warning| warning.contains(&left_out)),
            named.len() < count
        );
    }
}

#[test]
fn names_stay_in_boxes_while_they_fit() {
    let is_boxed = |size| {
        let scene = scene(&two_cliques(), &sized(size));
        layer(&scene, "nodes")
            .iter()
            .any(|node| area(node).contains(area(names(&scene)[0]).centre()))
    };
    assert!(is_boxed("7.9in") && !is_boxed("3in"));
}

#[test]
fn a_diagram_that_cannot_fit_names_the_size_that_it_needs() {
    let mut drawing = two_cliques();
    drawing.network.nodes[0].style_mut().shape = Some(NodeShape::Box);
    for size in ["2in", "3x1in"] {
        let warnings = scene(&drawing, &sized(size)).warnings;
        let needed = warnings[0].split("--size ").nth(1).unwrap();
        assert_eq!(scene(&drawing, &sized(needed)).warnings, [""; 0], "{needed}");
    }
}

#[test]
fn a_highlighted_node_is_always_named() {
    let mut drawing = scattered(2, 300, 1_000);
    drawing.network.nodes[299].label = "The very last one".into();
    let style =
        Style { highlight: vec!["the very LAST one".into(), "Nobody".into()], ..sized("2in") };
    let scene = scene(&drawing, &style);
    assert!(names(&scene).iter().any(|name| name.id == Some(Part::Name(299))));
    assert!(scene.warnings.iter().any(|warning| warning.contains("\"Nobody\"")));
}

#[test]
fn an_attribute_sizes_and_another_names_the_nodes() {
    let mut drawing = crossed(["a", "b", "c", "d"]);
    for (node, (mass, town)) in drawing.network.nodes.iter_mut().zip([
        ("10", "Oslo"),
        ("40", "Bern"),
        ("20", ""),
        ("?", "Rome"),
    ]) {
        node.attributes = [("mass".into(), mass.into()), ("town".into(), town.into())].into();
    }
    let style =
        Style { size_by: Some("mass".into()), name_by: Some("Town".into()), ..Style::default() };
    let scene = scene(&drawing, &style);
    let width =
        |node| area(scene.items().find(|item| item.id == Some(Part::Node(node))).unwrap()).width();
    assert!((width(1) / width(0) - 2.0).abs() < 1e-9);
    assert!(
        ["Oslo", "c", "mass", "40"].iter().all(|text| scene.lines().any(|line| line.text == *text))
    );
    assert!(scene.warnings[0].contains("not a number for 1 node"));
}

#[test]
fn numbers_and_cells_are_listed_by_name() {
    let style = Style { node_style: NodeDisplay::Numbers, index: true, ..sized("A5") };
    let scene = scene(&crossed(["pear", "Apple", "fig 10", "fig 9"]), &style);
    let text = |item: &Item| match &item.graphic {
        Graphic::Text(text) => text.lines[0].text.clone(),
        _ => String::new(),
    };
    assert_eq!(names(&scene).into_iter().map(text).collect::<Vec<_>>(), ["4", "1", "3", "2"]);
    let index: Vec<_> = layer(&scene, "index").iter().map(text).collect();
    assert_eq!(index[..5], ["1", "Apple", &scene.guide.nodes[1].cell, "2", "fig 9"]);
    assert!(!layer(&scene, "atlas").is_empty());
    assert_on_the_page(&scene);
}

#[test]
fn the_atlas_and_the_hotspots_are_switched_apart() {
    for (clean, atlas, hotspots) in [
        (false, Some(false), None),
        (false, None, Some(false)),
        (true, Some(true), None),
        (true, None, Some(true)),
    ] {
        let scene = scene(
            &crossed(["a", "b", "c", "d"]),
            &Style { clean, atlas, hotspots, ..Style::default() },
        );
        assert_eq!(layer(&scene, "atlas").is_empty(), !atlas.unwrap_or(!clean));
        assert_eq!(layer(&scene, "hotspots").is_empty(), !hotspots.unwrap_or(!clean));
        assert_on_the_page(&scene);
    }
}

#[test]
fn communities_are_found_and_print_as_greys_with_shapes() {
    let scene = scene(
        &two_cliques(),
        &Style { color_by: Some("community".into()), theme: Theme::Print, ..Style::default() },
    );
    let look = |node: &Item| (node.fill.unwrap(), matches!(node.graphic, Graphic::Box(_, 0.0)));
    let looks: Vec<_> = layer(&scene, "nodes").iter().map(look).collect();
    assert!(looks.chunks(6).all(|clique| clique.iter().all(|look| *look == clique[0])));
    assert!(looks[0].0 != looks[6].0 && looks[0].1 != looks[6].1);
    assert!(
        scene.items().filter_map(|item| item.fill).all(
            |Color { rgb: [red, green, blue], .. }| red.abs_diff(blue).max(red.abs_diff(green))
                < 16
        )
    );
}

/// CIELAB, as seen through a matrix on linear RGB.
fn lab(color: Color, sight: [[f64; 3]; 3]) -> [f64; 3] {
    let apply = |matrix: [[f64; 3]; 3], rgb: [f64; 3]| {
        matrix.map(|row| (0..3).map(|at| row[at] * rgb[at]).sum::<f64>())
    };
    let linear = color.rgb.map(|channel| Color { rgb: [channel; 3], ..color }.luminance());
    let to_xyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];
    let [x, y, z] =
        apply(to_xyz, apply(sight, linear).map(|channel| channel.clamp(0.0, 1.0))).map(libm::cbrt);
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

#[test]
fn eight_groups_stay_distinct_as_drawn_even_with_deuteranopia() {
    let normal = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    // Machado, Oliveira and Fernandes (2009), at full severity.
    let deuteranopia =
        [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]];
    let mut drawing = two_cliques();
    for (index, node) in drawing.network.nodes.iter_mut().enumerate() {
        node.attributes.insert("group".into(), (index % 8).to_string());
    }
    for (nodes, theme) in [(NodeDisplay::Boxes, Theme::Light), (NodeDisplay::Dots, Theme::Dark)] {
        let scene = scene(&drawing, &Style { node_style: nodes, theme, ..Style::default() });
        for sight in [normal, deuteranopia] {
            let colors: Vec<_> = layer(&scene, "nodes")
                .iter()
                .filter_map(|node| Some(lab(node.fill?, sight)))
                .collect();
            for (one, other) in (0..8).flat_map(|one| (0..one).map(move |other| (one, other))) {
                let [l, a, b] = [0, 1, 2].map(|at| colors[one][at] - colors[other][at]);
                assert!((l * l + a * a + b * b).sqrt() > 25.0, "{one} and {other}");
            }
        }
    }
}

#[test]
fn a_palette_is_a_name_or_a_list() {
    let palette: Palette = "teal, rgb(1, 2, 3),#fff".parse().unwrap();
    assert_eq!(
        palette.colors.iter().map(|color| color.rgb).collect::<Vec<_>>(),
        [[0, 128, 128], [1, 2, 3], [255; 3]]
    );
    assert_eq!("Grey".parse(), Ok(Palette::grey()));
    assert!("teal,blurple".parse::<Palette>().unwrap_err().to_string().contains("\"blurple\""));
}

#[test]
fn a_bundle_is_translucent_while_a_stray_link_stays_solid() {
    let mut random = Random::new(5, 0);
    let mut nodes: Vec<_> =
        (0..30).map(|_| ("", [0; 2].map(|_| random.below(1_000) as i64))).collect();
    nodes.extend([("", [3_000, 0]), ("", [3_000, 3_000])]);
    let links: Vec<_> =
        (0..30).flat_map(|to| (0..to).map(move |from| [from, to])).chain([[30, 31]]).collect();
    let mut drawing = at_font_size(drawing(&nodes, &links), None);
    drawing.geometry.layout = Some(Layout::Straight);
    let scene = scene(&drawing, &Style::default());
    let opacity = |link: usize| layer(&scene, "links")[link].stroke.unwrap().color.alpha;
    assert!(opacity(0) < 160 && opacity(links.len() - 1) == 255);
    assert!(layer(&scene, "hotspots").is_empty() && !scene.guide.hotspots.is_empty());
}

#[test]
fn a_walk_fits_a_page_too() {
    let points = [[0, 0], [1, 1], [1, 0], [0, 1]].map(|cell| Some(Point::from(cell))).into();
    let walk = Walk {
        text: "abcd".into(),
        points,
        rows: vec!["AC".into(), "DB".into()],
        lower_bound: 4,
        ruled_out: Vec::new(),
    };
    for size in ["3.5in", "7x3in", "A4"] {
        let scene = build(&Solution::Walk(walk.clone()), "Walk", &sized(size), &Fonts::default());
        assert!(
            scene.smallest_type().unwrap() * points_per_unit(&scene) >= 7.0
                && scene.warnings.is_empty(),
            "{size}"
        );
        assert_on_the_page(&scene);
    }
}

#[test]
fn the_least_networks_fit_the_least_and_the_greatest_pages() {
    let line = [("a", [0, 0]), ("", [0, 900]), ("c", [0, 0])];
    let drawings = [
        drawing(&[], &[]),
        drawing(&line[..1], &[]),
        drawing(&line[..2], &[[0, 1]]),
        drawing(&line, &[[0, 1]]),
    ];
    let displays = [NodeDisplay::Auto, NodeDisplay::Boxes, NodeDisplay::Dots, NodeDisplay::Numbers];
    for (drawing, nodes) in
        drawings.iter().flat_map(|drawing| displays.map(|nodes| (drawing, nodes)))
    {
        for (size, min_font) in
            [("0.5in", 7.0), ("0.5x200in", 1.0), ("200x0.5in", 7.0), ("A6", 100.0), ("A0", 7.0)]
        {
            let style = Style {
                size_by: Some("degree".into()).filter(|_| min_font > 7.0),
                node_style: nodes,
                min_font: Some(min_font),
                ..sized(size)
            };
            let scene = scene(drawing, &style);
            assert!(scene.size.x.is_normal() && scene.size.y.is_normal(), "{size} {nodes:?}");
            assert!(
                scene.items().flat_map(points).all(|point| point.length().is_finite()),
                "{size} {nodes:?}"
            );
        }
    }
}
