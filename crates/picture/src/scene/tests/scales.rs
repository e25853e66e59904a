//! What widths, areas and colours stand for: alone, in panels, and after an earlier drawing.

use super::figures::{points_per_unit, sized, two_cliques};
use super::*;
use uncross_model::{Naming, hex};

fn weighted(weights: &[f64]) -> Drawing {
    let mut drawing = crossed(["a", "b", "c", "d"]);
    drawing
        .network
        .links
        .iter_mut()
        .zip(weights.iter().cycle())
        .for_each(|(it, &w)| it.weight = Some(w));
    drawing
}

fn with_values(mut drawing: Drawing, name: &str, values: &[&str]) -> Drawing {
    for (node, value) in drawing.network.nodes.iter_mut().zip(values.iter().cycle()) {
        node.attributes.insert(name.into(), value.to_string());
    }
    drawing
}

fn with_link_values(mut drawing: Drawing, name: &str, values: &[&str]) -> Drawing {
    for (link, &value) in drawing.network.links.iter_mut().zip(values.iter().cycle()) {
        link.attributes = [(name, value)].into_iter().collect();
    }
    drawing
}

fn part(scene: &Scene, id: Part) -> &Item {
    scene.items().find(|item| item.id.or(item.group) == Some(id)).unwrap()
}

fn pen(scene: &Scene, link: usize) -> Stroke {
    part(scene, Part::Line(link)).stroke.unwrap()
}

fn fill(scene: &Scene, node: usize) -> Color {
    part(scene, Part::Node(node)).fill.unwrap()
}

#[test]
fn widths_start_from_zero() {
    for style in [Style::new(), sized("3.5in")] {
        let near = scene(&weighted(&[0.50, 0.51, 0.52]), &style);
        assert!((pen(&near, 2).width / pen(&near, 0).width - 1.04).abs() < 0.01);
        let far = scene(&weighted(&[100.0, 400.0, 0.001]), &style);
        assert!((pen(&far, 1).width / pen(&far, 0).width - 4.0).abs() < 0.05);
        assert!(pen(&far, 2).width > 0.3 && says(&far, "≤ "));
    }
}

#[test]
fn boxes_grow_from_zero_and_no_size_is_negative() {
    let drawing = with_values(crossed(["a", "b", "c", "d"]), "mass", &["50", "52", "100"]);
    let naming = Naming { size_by: Some("mass".into()), ..Naming::default() };
    let areas = measure(&drawing.network, &naming, &Fonts::default()).nodes;
    let ratio = |node: usize| areas[node].size.square() / areas[0].size.square();
    assert!((ratio(1) - 1.04).abs() < 1e-6 && (ratio(2) - 2.0).abs() < 1e-6);
    let error = check(&with_values(drawing, "mass", &["1", "-2"]).network, &naming).unwrap_err();
    assert!(error.to_string().contains("\"b\" has -2"));
}

#[test]
fn a_palette_names_its_groups_or_is_a_ramp() {
    let teams = with_values(two_cliques(), "team", &["Owls", "Bees", "Ants"]);
    let style = Style::new().color_by("team").palette("owls=black,Bees=gold,Cats=red").unwrap();
    let named = scene(&teams, &style);
    assert_eq!([fill(&named, 0), fill(&named, 1)], [hex(0), hex(0xffd700)]);
    assert!(![hex(0), hex(0xffd700), hex(0xff0000)].contains(&fill(&named, 2)));
    assert!(named.warnings[0].contains("Cats"));

    let changes = with_values(two_cliques(), "change", &["-1", "0", "4"]);
    let fills = |palette: &str| {
        let scene = scene(&changes, &Style::new().color_by("change").palette(palette).unwrap());
        [0, 1, 2].map(|node| fill(&scene, node))
    };
    assert_eq!([fills("viridis")[0], fills("Viridis_r")[2]], [hex(0x440154); 2]);
    assert_eq!(fills("coolwarm")[1..], [hex(0xdddddd), hex(0xb40426)]);
}

#[test]
fn links_take_colours_from_an_attribute_or_their_weights() {
    let mut lines = with_link_values(crossed(["a", "b", "c", "d"]), "line", &["1", "2"]);
    let mut second = lines.network.links[0].clone();
    second.attributes = lines.network.links[1].attributes.clone();
    lines.network.links[0] = Link::merging(&[lines.network.links[0].clone(), second]);
    let scene_of_lines =
        scene(&lines, &Style::new().color_links_by("Line").palette("1=red,2=black").unwrap());
    let strands =
        layer(&scene_of_lines, "links").iter().filter(|it| it.group == Some(Part::Line(0)));
    assert_eq!(Vec::from_iter(strands.map(|it| it.stroke.unwrap().color)), [hex(0xff0000), hex(0)]);
    assert_eq!(pen(&scene_of_lines, 1).color, hex(0));

    let signs = scene(&weighted(&[-0.8, 0.8, 0.1]), &Style::new().color_links_by("weight"));
    let [negative, positive] = [0, 1].map(|link| pen(&signs, link));
    assert!(negative.color.rgb[0] > 150 && positive.color.rgb[0] < 50 && negative.dashes.is_none());
    assert!(says(&signs, "−0.8"));
}

#[test]
fn keys_are_reworded_or_left_out() {
    let drawing = with_values(weighted(&[1.0, 3.0]), "team", &["Owls", "Bees"]);
    let style = Style { color_by: Some("team".into()), ..sized("3.5in") };
    let changed = style.clone().key("team", "Side").key("owls", "Night").key("weight", "none");
    let changed = scene(&drawing, &changed.key("size", "x"));
    assert!(says(&changed, "Side") && says(&changed, "Night") && !says(&changed, "Weight"));
    assert_eq!(changed.warnings, ["no key has the word \"size\", which --key names"]);
    assert!(
        layer(&scene(&drawing, &Style { key: vec!["none".into()], ..style }), "legend").is_empty()
    );
}

#[test]
fn the_two_modes_differ_in_shape_and_colour() {
    let nodes = [("a", [0, 0]), ("b", [300, 0]), ("c", [600, 0]), ("club", [300, 300])];
    let drawing =
        with_values(drawing(&nodes, &[[0, 3], [1, 3], [2, 3]]), "bipartite", &["0", "0", "0", "1"]);
    for style in [Style::new(), Style::new().color_by("id").node_style("dots").unwrap()] {
        let scene = scene(&drawing, &style);
        let is_square =
            |node| matches!(part(&scene, Part::Node(node)).graphic, Graphic::Box(_, 0.0));
        assert!(is_square(3) && !is_square(0) && fill(&scene, 3) != fill(&scene, 0));
        assert!(says(&scene, "bipartite"));
    }
}

#[test]
fn each_group_lies_in_an_outline_of_its_own() {
    let mut drawing = two_cliques();
    drawing.network.style.group_by = Some("community".into());
    for style in [Style::new(), sized("2.5in")] {
        let scene = scene(&drawing, &style);
        let regions = Vec::from_iter(layer(&scene, "frames").iter().map(area));
        let home = |node| regions.iter().position(|it| it.contains(scene.guide.centres[node]));
        assert!(regions.len() == 2 && !regions[0].overlaps(regions[1]));
        assert!((0..12).all(|node| home(node) == Some(node / 6)));
        assert_on_the_page(&scene);
    }
}

#[test]
fn panels_share_their_arrangement_scales_and_key() {
    // The second year has just the first clique's star, with half the weight.
    let mut drawing = with_link_values(two_cliques(), "year", &["2019"]);
    drawing.network.links.iter_mut().for_each(|link| link.weight = Some(2.0));
    for link in drawing.network.links.iter_mut().filter(|link| link.pair()[0].node() == Some(0)) {
        let later = Link {
            attributes: [("year", "2020")].into_iter().collect(),
            weight: Some(1.0),
            ..link.clone()
        };
        *link = Link::merging(&[link.clone(), later]);
    }
    for style in [sized("7in"), sized("3x5in"), Style::new()] {
        let scene = scene(&drawing, &style.panels("year").color_by("community").size_by("degree"));
        let dots = Vec::from_iter(layer(&scene, "nodes").iter().filter(|it| it.tooltip.is_some()));
        let both = |name: &str| {
            Vec::from_iter(dots.iter().filter(|it| it.tooltip.as_deref() == Some(name)))
        };
        let ([hub, hub_later], [leaf, leaf_later]) = (&both("Node 0")[..], &both("Node 1")[..])
        else {
            panic!("two panels");
        };
        let apart = |a: &Item, b: &Item| area(a).centre() - area(b).centre();
        assert!((apart(hub, leaf) - apart(hub_later, leaf_later)).length() < 1e-6);
        assert!((area(hub).width() - area(hub_later).width()).abs() < 1e-6);
        assert!((area(leaf).width() / area(leaf_later).width() - 5.0_f64.sqrt()).abs() < 1e-6);
        assert!(leaf.fill == leaf_later.fill && both("Node 9").len() == 1);
        let width = |turn: usize| layer(&scene, "links")[turn].stroke.unwrap().width;
        assert!((width(0) / width(31) - 2.0).abs() < 0.02);
        assert_eq!(scene.lines().filter(|line| line.text == "community").count(), 1);
        assert!(says(&scene, "year 2020") && scene.caption.contains("; 5 links, no crossings"));
        assert_on_the_page(&scene);
    }
}

#[test]
fn a_series_keeps_the_colours_and_scales_of_its_first_drawing() {
    let make = |teams: &[&str], masses: &[&str], weights: &[f64], earlier: Option<&Drawing>| {
        let mut drawing =
            with_values(with_values(weighted(weights), "team", teams), "mass", masses);
        drawing.network.style.scales =
            earlier.and_then(|it| scales_after(&it.network, &drawing.network));
        drawing
    };
    let first = make(&["Owls", "Bees"], &["30", "89"], &[4.0, 9.0], None);
    let second = make(&["Owls", "Ants"], &["30", "51"], &[4.0, 2.0], Some(&first));
    let third = make(&["Owls", "Ants", "Aardvarks"], &["30", "33"], &[4.0], Some(&second));
    let style = sized("3.5in").color_by("team").size_by("mass");
    let scenes = [&first, &second, &third].map(|drawing| scene(drawing, &style));
    let looks = scenes.each_ref().map(|it| {
        let points = |length: f64| (length * points_per_unit(it) * 20.0).round();
        (fill(it, 0), points(area(part(it, Part::Node(0))).width()), points(pen(it, 0).width))
    });
    assert_eq!(looks, [looks[0]; 3]);
    assert!(
        fill(&scenes[1], 1) == fill(&scenes[2], 1) && fill(&scenes[1], 1) != fill(&scenes[0], 1)
    );
    let beyond = make(&["Owls"], &["900"], &[4.0], Some(&first));
    assert!(scene(&beyond, &style).warnings[0].contains("beyond the scale"));
}

#[test]
fn a_community_keeps_its_number_when_another_outgrows_it() {
    let first = two_cliques();
    let mut later = first.clone();
    later.network.links.retain(|link| link.pair()[0].node() != Some(0));
    later.network.style.scales = scales_after(&first.network, &later.network);
    let [first, later] = [first, later].map(|it| scene(&it, &Style::new().color_by("community")));
    assert_eq!([fill(&first, 1), fill(&first, 7)], [fill(&later, 1), fill(&later, 7)]);
}
