//! Shapes, styles, texts and frames.

use std::sync::Arc;

use super::*;
use uncross_layout::{ClusterBoxes, End};
use uncross_model::{
    Align, Arrow, Cell, Cluster, Dash, Label, LinkStyle, Naming, NodeShape, NodeStyle, Paint, hex,
};

#[rustfmt::skip]
const SHAPES_WITH_TEXT: [NodeShape; 25] = {
    use NodeShape::*;
    [
        Box, Square, Rounded, Stadium, Subroutine, Ellipse, Circle, DoubleCircle, Diamond, Triangle,
        InvertedTriangle, House, InvertedHouse, Pentagon, Hexagon, Octagon, Parallelogram,
        ReversedParallelogram, Trapezium, InvertedTrapezium, Cylinder, Note, Folder, Flag, Text,
    ]
};

/// An arrow from left to right, into a node with this name and style.
fn arrow_into(name: &str, style: NodeStyle) -> Drawing {
    let mut drawing = drawing(&[("from", [0, 0]), (name, [800, 0])], &[[0, 1]]);
    drawing.network.links[0].direction = Direction::Forward;
    drawing.network.nodes[1].style = Some(Arc::new(style));
    drawing
}

fn shaped(shape: NodeShape) -> NodeStyle {
    NodeStyle { shape: Some(shape), ..NodeStyle::default() }
}

fn link_style(drawing: &mut Drawing, link: usize) -> &mut LinkStyle {
    Arc::make_mut(drawing.network.links[link].style.get_or_insert_default())
}

fn plain(drawing: &Drawing) -> Scene {
    scene(drawing, &Style { clean: true, ..Style::default() })
}

fn thing(scene: &Scene, id: Part) -> Vec<&Item> {
    scene.items().filter(|item| item.id == Some(id) || item.group == Some(id)).collect()
}

/// By the outline as it is drawn.
fn holds(item: &Item, point: Vector) -> bool {
    let outline = match &item.graphic {
        Graphic::Box(area, radius) => Path::rounded(*area, *radius).flattened(),
        Graphic::Path(path) => path.flattened(),
        Graphic::Text(_) | Graphic::Image(..) => return false,
    };
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides.map(|(&from, &to)| (from - point).angle_to(to - point)).sum::<f64>().abs() > 3.0
}

#[test]
fn every_shape_is_as_large_as_measured_holds_its_text_and_stops_its_arrow() {
    for (shape, name) in SHAPES_WITH_TEXT.into_iter().flat_map(|shape| {
        ["x", "A longer name", "one\ntwo lines\nthree more"].map(|name| (shape, name))
    }) {
        let drawing = arrow_into(name, shaped(shape));
        let (scene, sizes) =
            (plain(&drawing), measure(&drawing.network, &Naming::default(), &Fonts::default()));
        assert!((scene.guide.nodes[1].area.width() - sizes.nodes[1].size.x * EM).abs() < 1e-9);
        let (outline, text) = (
            thing(&scene, Part::Node(1))[0],
            area(thing(&scene, Part::Name(1))[0]).grown(-0.1 * EM),
        );
        let [low, high] = text.corners();
        let corners = [low, high, xy(low.x, high.y), xy(high.x, low.y)];
        assert!(corners.iter().all(|&corner| holds(outline, corner)), "{shape:?} {name:?}");
        let tip = points(&layer(&scene, "arrows")[0])[0];
        assert!(
            holds(outline, tip + xy(0.3, 0.01)) && !holds(outline, tip - xy(0.3, 0.0)),
            "{shape:?}"
        );
    }
}

#[test]
fn points_have_no_text_and_invisible_nodes_nothing() {
    let point = plain(&arrow_into("secret", shaped(NodeShape::Point)));
    assert!(!says(&point, "secret") && point.guide.nodes[1].area.width() < EM);
    let hidden =
        plain(&arrow_into("secret", NodeStyle { invisible: true, ..NodeStyle::default() }));
    assert!(!says(&hidden, "secret") && layer(&hidden, "nodes").len() == 1);
}

#[test]
fn text_is_legible_on_any_fill_in_every_theme() {
    let mut random = Random::new(3, 0);
    for theme in [Theme::Light, Theme::Dark, Theme::Print].repeat(25) {
        let mut color = || Color {
            alpha: [255, 255, 90][random.below(3)],
            ..hex(random.below(1 << 24) as u32)
        };
        let mut style = NodeStyle {
            paint: Paint { fill: vec![color()], ..Paint::default() },
            ..NodeStyle::default()
        };
        style.text.color = Some(color()).filter(|color| color.rgb[0] > 80);
        let under = style.paint.fill[0].over(theme.colors().paper);
        // The light theme keeps the author's colour unless that would vanish.
        let kept = style
            .text
            .color
            .filter(|own| theme == Theme::Light && own.over(under).contrast(under) >= 1.5);
        let scene = scene(&arrow_into("name", style), &Style { theme, ..Style::default() });
        let ink = thing(&scene, Part::Name(1))[0].fill.unwrap();
        match kept {
            Some(own) => assert_eq!(ink, own),
            None => assert!(ink.over(under).contrast(under) >= 3.0, "{ink} on {under}"),
        }
    }
}

#[test]
fn a_file_that_styles_a_node_gets_no_hubs() {
    let rim = (0..8).map(|at| ("rim", [at * 300, 300]));
    let links: Vec<_> = (1..9).map(|rim| [0, rim]).collect();
    let mut star = drawing(&[("hub", [0, 0])].into_iter().chain(rim).collect::<Vec<_>>(), &links);
    let has_bold =
        |drawing: &Drawing| plain(drawing).lines().any(|line| line.font_style().is_bold());
    assert!(has_bold(&star));
    star.network.nodes[3].style_mut().shape = Some(NodeShape::Box);
    assert!(!has_bold(&star));
}

#[test]
fn lines_keep_their_breaks_and_their_alignment() {
    let mut style = shaped(NodeShape::Box);
    style.text.align = vec![Align::Centre, Align::Left, Align::Right];
    let scene = plain(&arrow_into(
        &format!("the longest line of all\nleft\nright{}", "\nmore".repeat(9)),
        style,
    ));
    let Graphic::Text(text) = &thing(&scene, Part::Name(1))[0].graphic else { panic!() };
    let spans: Vec<_> =
        text.placed_lines().map(|(line, at)| [at.x, at.x + line.width * text.size]).collect();
    assert_eq!(spans.len(), 12);
    assert!((spans[1][0] - spans[0][0]).abs() < 1e-6 && (spans[2][1] - spans[0][1]).abs() < 1e-6);
}

#[test]
fn a_very_long_name_is_cut_with_a_warning() {
    let scene = plain(&arrow_into(&format!("{}::find", "part::".repeat(60)), NodeStyle::default()));
    assert!(
        says(&scene, "find") && says(&scene, "…") && scene.warnings[0].contains("1 very long text")
    );
}

#[test]
fn a_port_is_measured_as_its_cell() {
    let cell =
        |text: &str| Cell { label: Label::new(text), port: Some(text.into()), ..Cell::default() };
    let rows = ["top", "middle", "bottom"].map(|text| vec![cell(text)]).into();
    let mut drawing = arrow_into(
        "",
        NodeStyle { cells: Some(Cell { rows, ..Cell::default() }), ..shaped(NodeShape::Box) },
    );
    link_style(&mut drawing, 0).head.port = Some("bottom".into());
    let (scene, sizes) =
        (plain(&drawing), measure(&drawing.network, &Naming::default(), &Fonts::default()));
    let (port, size) = (sizes.edges[0].ports[1].unwrap(), sizes.nodes[1].size);
    assert!((port.low.y - size.y / 6.0).abs() < 1e-9 && (port.size().x - size.x).abs() < 1e-9);
    assert!(says(&scene, "middle"));
}

#[test]
fn a_line_gives_way_to_its_text_and_a_text_without_room_stands_beside_it() {
    let mut drawing = arrow_into("to", NodeStyle::default());
    link_style(&mut drawing, 0).label = Some(Label::new("maybe"));
    for (boxes, pieces) in [(vec![], 1), (vec![[370, -10, 60, 20]], 2)] {
        drawing.geometry.label_boxes = boxes;
        let scene = plain(&drawing);
        let (text, line) =
            (area(thing(&scene, Part::SideText(0))[0]), points(thing(&scene, Part::Line(0))[0]));
        let Graphic::Path(path) = &thing(&scene, Part::Line(0))[0].graphic else { panic!() };
        assert_eq!(path.0.iter().filter(|step| matches!(step, PathStep::Move(_))).count(), pieces);
        assert!(text.grown(0.5 * EM).is_entered_by(&line));
        assert!(
            line.chunks(2).all(|piece| !text.is_entered_by(piece))
                || pieces == 1 && !text.is_entered_by(&line)
        );
    }
}

#[test]
fn every_arrowhead_differs_and_touches_its_node() {
    use Arrow::*;
    let mut seen = Vec::new();
    for (arrow, hollow) in [Normal, Vee, Inverted, Dot, Diamond, Box, Tee, Crow, Cross]
        .map(|arrow| (arrow, false))
        .into_iter()
        .chain([(Normal, true)])
    {
        let mut drawing = arrow_into("to", NodeStyle::default());
        let head = &mut link_style(&mut drawing, 0).head;
        (head.arrow, head.hollow) = (arrow, hollow);
        let scene = plain(&drawing);
        let item = layer(&scene, "arrows")[0].clone();
        assert!(
            (0.0..0.15 * EM)
                .contains(&(scene.guide.nodes[1].area.low.x - area(&item).high.x + 0.01)),
            "{arrow:?}"
        );
        assert!(!seen.contains(&item));
        seen.push(item);
    }
}

#[test]
fn negative_links_are_as_wide_as_their_size_and_dashed() {
    let mut drawing = crossed(["a", "b", "c", "d"]);
    for (link, weight) in drawing.network.links.iter_mut().zip([0.9, -0.9, 0.1]) {
        link.weight = Some(weight);
    }
    link_style(&mut drawing, 3).pen.dash = Dash::Dotted;
    let scene = plain(&drawing);
    let [strong, negative, weak, dotted] = [0, 1, 2, 3].map(|link| {
        scene.items().find(|it| it.id == Some(Part::Line(link))).unwrap().stroke.unwrap()
    });
    assert!(strong.width == negative.width && weak.width < strong.width);
    assert!(strong.dashes.is_none() && negative.dashes.is_some() && dotted.dashes.is_some());
    assert!(says(&scene, "negative"));
}

#[test]
fn a_cluster_is_a_titled_frame_that_stops_links_or_else_a_tint_with_a_key() {
    let mut drawing = arrow_into("oven", NodeStyle::default());
    drawing.network.clusters.push(Cluster {
        id: "back".into(),
        label: "Back room".into(),
        ..Cluster::default()
    });
    (drawing.network.nodes[1].cluster, drawing.network.title) = (Some(0), Some("Bakery".into()));
    let tinted = plain(&drawing);
    assert_ne!(thing(&tinted, Part::Node(0))[0].fill, thing(&tinted, Part::Node(1))[0].fill);
    assert!(
        says(&tinted, "Back room")
            && says(&tinted, "Bakery")
            && layer(&tinted, "titles").is_empty()
    );

    drawing.geometry.clusters =
        vec![ClusterBoxes { frame: Some([650, -80, 300, 130]), ..Default::default() }];
    (drawing.network.links[0].ends[1], drawing.geometry.routes[0][1]) =
        (End::Cluster(0), [650, 0].into());
    let framed = plain(&drawing);
    let (frame, title) = (area(&layer(&framed, "frames")[0]), area(&layer(&framed, "titles")[0]));
    assert!(
        title.corners().iter().all(|&corner| frame.contains(corner))
            && layer(&framed, "legend").is_empty()
    );
    assert!((area(&layer(&framed, "arrows")[0]).high.x - frame.low.x).abs() < 0.01);
    assert_on_the_page(&framed);
}

#[test]
fn another_programs_diagram_keeps_its_shapes_and_each_loop() {
    let mut drawing = at_font_size(arrow_into("state", shaped(NodeShape::Diamond)), None);
    for text in ["again", "once more"] {
        let style =
            Some(Arc::new(LinkStyle { label: Some(Label::new(text)), ..LinkStyle::default() }));
        add_loop(&mut drawing, Link { style, ..Link::new([1, 1], Direction::Forward, None) });
    }
    let scene = plain(&drawing);
    assert!(matches!(thing(&scene, Part::Node(1))[0].graphic, Graphic::Path(_)));
    let [one, other] = [0, 1].map(|text| area(thing(&scene, Part::SideText(text))[0]));
    assert!(!one.overlaps(other) && thing(&scene, Part::Loops(1)).len() == 4);
    assert_on_the_page(&scene);
}
