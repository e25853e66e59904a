//! Turns an ELK graph into the engine's, and remembers where each answer belongs.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Vector, xy};
use uncross_base::limits;
use uncross_base::wording::{listed, quoted};
use uncross_layout::{Cluster, Edge, End, Flow, Graph, Heading, Label, Layout, Node, NodeForm};
use uncross_layout::{Outline, Owner, Position, Routing, Spacing};

use crate::EM;
use crate::options::{Settings, length};
use crate::ports::{Constraint, Port};

const DIRECTIONS: [(&str, Option<Flow>); 5] = [
    ("UNDEFINED", None),
    ("DOWN", Some(Flow::Down)),
    ("RIGHT", Some(Flow::Right)),
    ("UP", Some(Flow::Up)),
    ("LEFT", Some(Flow::Left)),
];
/// ELK's algorithms for distances are nearest to the straight layout.
const ALGORITHMS: [(&str, Layout); 5] = [
    ("layered", Layout::Layered),
    ("curved", Layout::Curved),
    ("straight", Layout::Straight),
    ("stress", Layout::Straight),
    ("force", Layout::Straight),
];
const OUTLINES: [(&str, Outline); 5] = [
    ("BOX", Outline::Box),
    ("ROUND", Outline::Round),
    ("DIAMOND", Outline::Diamond),
    ("TRIANGLE", Outline::Triangle),
    ("BAR", Outline::Bar),
];
/// ELK's own default, in pixels.
const PADDING: [f64; 4] = [12.0; 4];
/// Between an edge and a label that is not on it, and between a node's edge and a label inside.
pub(crate) const LABEL_GAP: f64 = 3.0;

#[derive(Default)]
pub(crate) struct Document {
    pub graph: Graph,
    /// The root, and then every node, each before its children.
    pub shapes: Vec<Shape>,
    /// One for each of the graph's.
    pub edges: Vec<EdgeEntry>,
    pub ports: Vec<Port>,
    pub padding: [f64; 4],
    pub warnings: Vec<String>,
    /// The shape, and the port, that each id names.
    ids: HashMap<String, (usize, Option<usize>)>,
    unheeded: BTreeSet<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Shape {
    /// Where it is in the document, as a JSON pointer.
    pub pointer: String,
    pub id: String,
    pub parent: Option<usize>,
    /// `None` for the root.
    pub end: Option<End>,
    pub labels: Vec<NodeLabel>,
    pub output: Output,
}

/// How positions are written within a node. Its children inherit this.
#[derive(Clone, Copy, Default)]
pub(crate) struct Output {
    pub shapes_from_root: bool,
    pub edge_origin: EdgeOrigin,
    pub has_splines: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum EdgeOrigin {
    /// The innermost node that holds both ends.
    #[default]
    Container,
    /// The node in whose list the edge stands.
    Parent,
    Root,
}

#[derive(Clone, Copy)]
pub(crate) enum NodeLabel {
    /// It asks for no place, and is left where it is.
    Unplaced,
    /// With its size, and where it stands from 0 to 1 across and down.
    Inside(Vector, Vector),
    /// The title of a frame, with its size, and where it would best stand from -1 to 1 across.
    Title(Vector, f64),
    /// With its index among the graph's labels.
    Outside(usize),
}

pub(crate) struct EdgeEntry {
    pub pointer: String,
    pub parent: usize,
    /// The shape at each end, and the port there.
    pub ends: [(usize, Option<usize>); 2],
    /// For each of its labels: the graph's label that holds it, and its corner within that box.
    pub labels: Vec<(usize, Vector)>,
}

impl Document {
    pub fn read(root: &Value) -> Result<Self> {
        if !root.is_object() || root["children"].is_null() && root["id"].is_null() {
            return Err(Error::new("expected an ELK graph: an object with `id` and `children`"));
        }
        let mut document = Self::default();
        (document.graph.form, document.graph.layout) = (NodeForm::Shapes, Layout::Layered);
        document.add_shape(root, String::new(), None)?;
        for parent in 0..document.shapes.len() {
            let pointer = document.shapes[parent].pointer.clone();
            for (index, edge) in
                list(root.pointer(&pointer).unwrap_or(root), "edges")?.iter().enumerate()
            {
                document.add_edge(edge, format!("{pointer}/edges/{index}"), parent)?;
            }
        }
        if !document.unheeded.is_empty() {
            document
                .warnings
                .push(format!("these options have no effect: {}", listed(&document.unheeded)));
        }
        Ok(document)
    }

    fn add_shape(&mut self, element: &Value, pointer: String, parent: Option<usize>) -> Result<()> {
        limits::NODES.check(self.shapes.len())?;
        let id = id_of(&element["id"]).or(parent.is_none().then(|| "root".to_owned()));
        let id = id.ok_or_else(|| Error::new(format!("the node at {pointer} has no id")))?;
        let (index, mut settings) = (self.shapes.len(), Settings::of(element, &id));
        self.claim(&id, (index, None))?;
        let around = parent.map(|parent| self.shapes[parent].clone()).unwrap_or_default();
        let (cluster, children) = (around.end.and_then(End::cluster), list(element, "children")?);

        if parent.is_none() {
            self.choose_layout(settings.choice("algorithm", &ALGORITHMS), children);
        } else {
            settings.choice("algorithm", &ALGORITHMS[..1]);
        }
        // Nested nodes are always laid out with the rest, which satisfies either choice.
        settings.words("hierarchyHandling");
        let flow = settings.choice("direction", &DIRECTIONS).flatten();
        let spacing = Spacing {
            nodes: settings.length("spacing.nodeNode")?.map(|length| length / EM),
            ranks: settings.length("spacing.nodeNodeBetweenLayers")?.map(|length| length / EM),
        };
        let padding = settings.padding()?.unwrap_or(PADDING);
        let constraints = settings.words("nodeSize.constraints");
        let asks = |word: &str| constraints.iter().any(|it| it == word);
        let minimum = settings.size("nodeSize.minimum")?.filter(|_| asks("MINIMUM_SIZE"));
        let mut size = minimum.unwrap_or_default();

        let end = match (parent, children) {
            (None, _) => None,
            (_, []) => Some(End::Node(self.graph.nodes.len())),
            _ => Some(End::Cluster(self.graph.clusters.len())),
        };
        let labels =
            self.node_labels(element, &id, end, &settings.words("nodeLabels.placement"))?;
        if asks("NODE_LABELS") {
            for label in &labels {
                if let NodeLabel::Inside(label, _) = *label {
                    size = size.highest(label + xy(LABEL_GAP, LABEL_GAP) * 2.0);
                }
            }
        }
        match end {
            None => {
                (self.graph.flow, self.graph.spacing) = (flow.or(Some(Flow::Right)), spacing);
                self.padding = padding;
                let strategies = [
                    ("GREEDY", true),
                    ("GREEDY_MODEL_ORDER", true),
                    ("DEPTH_FIRST", false),
                    ("MODEL_ORDER", false),
                ];
                self.graph.prefers_forward =
                    settings.choice("cycleBreaking.strategy", &strategies).unwrap_or(true);
            }
            Some(End::Node(node)) => self.graph.nodes.push(Node {
                id: id.clone(),
                size: size.highest(size_of(element, &id)?) * EM.recip(),
                outline: settings.choice("uncross.outline", &OUTLINES).unwrap_or_default(),
                cluster,
                order: node as u32 + 1,
                ..Node::default()
            }),
            Some(End::Cluster(_)) => {
                let title = labels.iter().find_map(|it| {
                    if let NodeLabel::Title(size, side) = *it { Some((size, side)) } else { None }
                });
                let (title, title_side) = title.unzip();
                self.graph.clusters.push(Cluster {
                    id: id.clone(),
                    parent: cluster,
                    title: title.map_or(Vector::ZERO, |size| size + xy(LABEL_GAP, LABEL_GAP) * 2.0)
                        * EM.recip(),
                    title_side: title_side.unwrap_or(0.0),
                    flow,
                    padding: Some(padding.map(|side| side / EM)),
                    // Each side of a frame is rounded, by up to half of a hundredth of a font size.
                    least_size: size * EM.recip() + xy(0.02, 0.02),
                    spacing,
                    ..Cluster::default()
                });
            }
        }
        self.add_ports(element, index, &pointer, Constraint::read(&mut settings))?;
        if parent.is_none() && !settings.is_any("edgeRouting", &["POLYLINE", "SPLINES"]) {
            self.graph.routing = Routing::Orthogonal;
        }
        let output = around.output.within(&mut settings);
        settings.finish(&mut self.unheeded);
        self.shapes.push(Shape { pointer: pointer.clone(), id, parent, end, labels, output });
        let mut children = children.iter().enumerate();
        children.try_for_each(|(at, child)| {
            self.add_shape(child, format!("{pointer}/children/{at}"), Some(index))
        })
    }

    fn choose_layout(&mut self, asked: Option<Layout>, children: &[Value]) {
        let Some(layout) = asked.filter(|&layout| layout != Layout::Layered) else { return };
        if children.iter().all(|child| child["children"][0].is_null()) {
            self.graph.layout = layout;
        } else {
            self.warnings.push(format!(
                "the layout is layered, because the {layout} one has no nodes with children"
            ));
        }
    }

    fn claim(&mut self, id: &str, target: (usize, Option<usize>)) -> Result<()> {
        let taken = || Err(Error::new(format!("two nodes or ports have the id {}", quoted(id))));
        self.ids.insert(id.to_owned(), target).map_or(Ok(()), |_| taken())
    }

    /// `usual` is the placement that the node gives all its labels.
    fn node_labels(
        &mut self,
        element: &Value,
        id: &str,
        end: Option<End>,
        usual: &[String],
    ) -> Result<Vec<NodeLabel>> {
        let mut labels = Vec::new();
        for (index, label) in list(element, "labels")?.iter().enumerate() {
            let (mut settings, size) = (Settings::of(label, id), size_of(label, id)?);
            let own = settings.words("nodeLabels.placement");
            settings.finish(&mut self.unheeded);
            let words = if own.is_empty() { usual } else { &own };
            let has = |word: &str| words.iter().any(|it| it == word);
            let share = |low, high| 0.5 + 0.5 * (f64::from(has(high)) - f64::from(has(low)));
            labels.push(match end {
                Some(End::Cluster(_)) if index == 0 && (words.is_empty() || has("V_TOP")) => {
                    NodeLabel::Title(size, 2.0 * share("H_LEFT", "H_RIGHT") - 1.0)
                }
                _ if words.is_empty() => NodeLabel::Unplaced,
                Some(End::Node(node)) if has("OUTSIDE") => {
                    self.graph
                        .labels
                        .push(Label { owner: Owner::Node(node), size: size * EM.recip() });
                    NodeLabel::Outside(self.graph.labels.len() - 1)
                }
                _ => NodeLabel::Inside(
                    size,
                    xy(share("H_LEFT", "H_RIGHT"), share("V_TOP", "V_BOTTOM")),
                ),
            });
        }
        Ok(labels)
    }

    fn add_ports(
        &mut self,
        element: &Value,
        shape: usize,
        pointer: &str,
        constraint: Constraint,
    ) -> Result<()> {
        for (index, port) in list(element, "ports")?.iter().enumerate() {
            let pointer = format!("{pointer}/ports/{index}");
            let id = id_of(&port["id"])
                .ok_or_else(|| Error::new(format!("the port at {pointer} has no id")))?;
            self.claim(&id, (shape, Some(self.ports.len())))?;
            let mut settings = Settings::of(port, &id);
            self.ports.push(Port::read(
                port,
                pointer,
                shape,
                size_of(port, &id)?,
                constraint,
                &mut settings,
            )?);
            settings.finish(&mut self.unheeded);
        }
        Ok(())
    }

    fn add_edge(&mut self, element: &Value, pointer: String, parent: usize) -> Result<()> {
        limits::LINKS.check(self.edges.len() + 1)?;
        let id = id_of(&element["id"]).unwrap_or_else(|| pointer.clone());
        let fault = |cause: String| Error::new(format!("the edge {} {cause}", quoted(&id)));
        let end = |side: &str| {
            let name = match list(element, &format!("{side}s"))? {
                [] => id_of(&element[format!("{side}Port")]).or(id_of(&element[side])),
                [one] => id_of(one),
                _ => {
                    return Err(fault(format!(
                        "has several {side}s; give each an edge of its own"
                    )));
                }
            };
            let name = name.ok_or_else(|| fault(format!("has no {side}")))?;
            let target =
                self.ids.get(&name).and_then(|&target| Some((target, self.shapes[target.0].end?)));
            target.ok_or_else(|| {
                fault(format!("names {}, which is no node or port in the graph", quoted(&name)))
            })
        };
        let (ends, index) = ([end("source")?, end("target")?], self.edges.len());
        let edge = Edge::new(ends.map(|end| end.1), Heading::Forward);
        let mut settings = Settings::of(element, &id);
        let min_length = settings.layers("uncross.minLength")?.unwrap_or(1);
        self.graph.edges.push(Edge { order: index as u32 + 1, min_length, ..edge });
        settings.finish(&mut self.unheeded);
        let labels = self.edge_labels(element, &id, index)?;
        self.edges.push(EdgeEntry { pointer, parent, ends: ends.map(|end| end.0), labels });
        Ok(())
    }

    /// The labels at one position stand one below the other in one box. The engine centres the box
    /// at the middle on its edge, so a label that is not to be inline takes one half of a double
    /// box.
    fn edge_labels(
        &mut self,
        element: &Value,
        id: &str,
        edge: usize,
    ) -> Result<Vec<(usize, Vector)>> {
        let positions =
            [("CENTER", Position::Middle), ("TAIL", Position::Tail), ("HEAD", Position::Head)];
        let (first, mut labels, mut beside) = (self.graph.labels.len(), Vec::new(), None);
        for label in list(element, "labels")? {
            let (mut settings, size) = (Settings::of(label, id), size_of(label, id)?);
            let position =
                settings.choice("edgeLabels.placement", &positions).unwrap_or(Position::Middle);
            let is_inline =
                settings.choice("edgeLabels.inline", &[("true", true), ("false", false)]);
            settings.finish(&mut self.unheeded);
            let (owner, all) = (Owner::Edge(edge, position), &mut self.graph.labels);
            let index =
                (first..all.len()).find(|&index| all[index].owner == owner).unwrap_or(all.len());
            all.extend((index == all.len()).then_some(Label { owner, size: Vector::ZERO }));
            let stack = &mut all[index].size;
            labels.push((index, xy(0.0, stack.y * EM)));
            *stack = xy(stack.x.max(size.x / EM), stack.y + size.y / EM);
            beside = beside
                .or((position == Position::Middle && is_inline != Some(true)).then_some(index));
        }
        if let Some(size) = beside.map(|index| &mut self.graph.labels[index].size) {
            let is_upright = matches!(self.graph.flow, Some(Flow::Down | Flow::Up));
            let side = if is_upright { &mut size.x } else { &mut size.y };
            *side = 2.0 * (*side + LABEL_GAP / EM);
        }
        Ok(labels)
    }
}

impl Output {
    fn within(self, settings: &mut Settings) -> Self {
        let shapes = [("INHERIT", self.shapes_from_root), ("PARENT", false), ("ROOT", true)];
        let edges = [
            ("INHERIT", self.edge_origin),
            ("CONTAINER", EdgeOrigin::Container),
            ("PARENT", EdgeOrigin::Parent),
            ("ROOT", EdgeOrigin::Root),
        ];
        let routings = [
            ("UNDEFINED", self.has_splines),
            ("ORTHOGONAL", false),
            ("POLYLINE", false),
            ("SPLINES", true),
        ];
        Self {
            shapes_from_root: settings
                .choice("json.shapeCoords", &shapes)
                .unwrap_or(self.shapes_from_root),
            edge_origin: settings.choice("json.edgeCoords", &edges).unwrap_or(self.edge_origin),
            has_splines: settings.choice("edgeRouting", &routings).unwrap_or(self.has_splines),
        }
    }
}

pub(crate) fn id_of(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or(value.as_number().map(ToString::to_string))
}

/// A list of elements, which may be left out.
fn list<'a>(element: &'a Value, key: &str) -> Result<&'a [Value]> {
    let is_element = |item: &Value| item.is_object() || matches!(key, "sources" | "targets");
    match &element[key] {
        Value::Null => Ok(&[]),
        Value::Array(items) if items.iter().all(is_element) => Ok(items),
        _ => {
            let id = id_of(&element["id"]).unwrap_or_default();
            Err(Error::new(format!("`{key}` of {} must be a list of elements", quoted(&id))))
        }
    }
}

/// In pixels. A side that is not given is 0.
fn size_of(element: &Value, id: &str) -> Result<Vector> {
    let side = |key: &str| {
        let given =
            if element[key].is_null() { Some(0.0) } else { element[key].as_f64().and_then(length) };
        given.ok_or_else(|| {
            Error::new(format!("a {key} in {} is not a number from 0 to 1,000,000", quoted(id)))
        })
    };
    Ok(xy(side("width")?, side("height")?))
}
