//! Gives a diagram's nodes, subgraphs and links their looks, once all its statements are read.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::compartments::with_angle_brackets;
use super::css::Css;
use super::diagram::{DiagramKind, LinkStroke, MermaidDiagram, MermaidLink};
use super::hierarchy::free_cycles;
use super::text::{as_html, html_label};
use crate::input::diagram::{captioned, finish_diagram, shown_text};
use crate::input::draft::Draft;
use crate::input::rich_text::{Surroundings, read_html};
use crate::input::vocabulary::GivenLink;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::sort::CompactSort;
use uncross_base::wording::quoted;
use uncross_model::{
    Align, Cluster, ClusterStyle, Dash, Direction, End, Flow, Hypertext, Label, Layout, LinkEnd,
    LinkStyle, NodeShape, NodeStyle, Pen, Routing, TextStyle,
};

/// Of `==>`, where `-->` has 1.
const THICK_WIDTH: f64 = 2.5;
/// Mermaid's own limit on the levels that a link descends.
const LONGEST_LINK: usize = 10;

impl<'a> MermaidDiagram<'a> {
    pub fn finish(mut self) -> Result<Draft> {
        self.node_css = self.css_by_id()?;
        let clusters = self.clusters()?;
        self.style_nodes(&clusters)?;
        let usual = self.theme[2].then(self.link_css.remove("default").unwrap_or_default());
        let runs_up = self.runs_up();
        free_cycles(&mut self.edges, self.vertices.len(), runs_up);
        for (number, edge) in std::mem::take(&mut self.edges).iter().enumerate() {
            let of_class =
                edge.id.and_then(|id| self.node_css.get(id).copied()).unwrap_or_default();
            let own = self.link_css.remove(&*number.to_string()).unwrap_or_default();
            self.add_link(edge, usual.then(of_class).then(own), &clusters)?;
        }
        if let Some(number) = self.link_css.keys().min() {
            let number = quoted(number);
            self.draft.warn(format!("linkStyle names {number}, which is no link's number"));
        }
        self.settle_flows();
        let mut draft = self.draft;
        draft.network().style.routing = Routing::Orthogonal;
        let title = self.title.map(|title| shown_text(&mut draft, &title)).transpose()?;
        draft.network().title = title.filter(|title| !title.is_empty());
        draft.network().constraints.layout = Layout::Layered;
        let is_no_node = clusters
            .iter()
            .zip(&self.vertices)
            .map(|(it, vertex)| it.is_some() || vertex.is_replaced);
        draft.remove_nodes(&Vec::from_iter(is_no_node));
        finish_diagram(&mut draft);
        Ok(draft)
    }

    /// A `style` outranks the classes, and a later class an earlier.
    fn css_by_id(&mut self) -> Result<HashMap<&'a str, Css>> {
        let is_unknown = |id: &&str| self.draft.find(id).is_none() && !self.link_ids.contains(id);
        let mut unknown = Vec::from_iter(self.node_css.keys().copied().filter(is_unknown));
        unknown.compact_sort();
        if let Some(id) = unknown.first() {
            self.draft.warn(format!("style names {}, which no other statement does", quoted(id)));
        }
        // As in Mermaid, that makes it a node.
        if self.kind == DiagramKind::Flowchart {
            unknown.into_iter().try_for_each(|id| self.vertex(id).map(drop))?;
        }
        let mut by_id = HashMap::<_, Css>::new();
        for &(id, class) in &self.class_uses {
            let node = self.draft.find(id);
            node.into_iter().try_for_each(|node| self.draft.set_attribute(node, "class", class))?;
            let is_known = |_: &&Css| node.is_some() || self.link_ids.contains(id);
            if let Some(&css) = self.classes.get(class).filter(is_known) {
                by_id.entry(id).and_modify(|old| *old = old.then(css)).or_insert(css);
            }
        }
        for (&id, &css) in &self.node_css {
            by_id.entry(id).and_modify(|old| *old = old.then(css)).or_insert(css);
        }
        Ok(by_id)
    }

    /// For each node of the draft, its cluster if it is a subgraph. One without members is a node.
    fn clusters(&mut self) -> Result<Vec<Option<usize>>> {
        let mut turns = vec![0; self.vertices.len()];
        self.subgraphs
            .iter()
            .enumerate()
            .rev()
            .for_each(|(turn, &subgraph)| turns[subgraph] = turn);
        // Sorted by the turns of the subgraphs that lead to it, each follows its parent and its
        // earlier siblings.
        let mut paths = Vec::new();
        for subgraph in BTreeSet::from_iter(self.vertices.iter().filter_map(|vertex| vertex.parent))
        {
            let around =
                std::iter::successors(Some(subgraph), |&inner| self.vertices[inner].parent);
            let mut path =
                Vec::from_iter(around.take(limits::NESTING.most + 1).map(|at| turns[at]));
            limits::NESTING.check(path.len())?;
            path.reverse();
            paths.push((path, subgraph));
            limits::CLUSTERS.check(paths.len())?;
        }
        paths.compact_sort();
        let mut clusters = vec![None; turns.len()];
        for (_, subgraph) in paths {
            let parent = self.vertices[subgraph].parent.and_then(|parent| clusters[parent]);
            clusters[subgraph] = Some(self.add_cluster(subgraph, parent)?);
        }
        for (node, vertex) in self.draft.network().nodes.iter_mut().zip(&self.vertices) {
            node.cluster = vertex.parent.and_then(|parent| clusters[parent]);
        }
        Ok(clusters)
    }

    /// As in Mermaid, a cluster has a direction of its own only if no link passes its frame. A
    /// composite state that names none runs downwards.
    fn settle_flows(&mut self) {
        let network = self.draft.network();
        if network.clusters.is_empty() {
            return;
        }
        let mut is_crossed = vec![false; network.clusters.len()];
        for link in &network.links {
            let [mut tail, mut head] =
                link.ends.map(|end| Vec::from_iter(network.clusters_around(end)));
            while tail.pop_if(|outermost| Some(&*outermost) == head.last()).is_some() {
                head.pop();
            }
            tail.iter().chain(&head).for_each(|&cluster| is_crossed[cluster] = true);
        }
        let whole = network.constraints.flow.unwrap_or_default();
        let usual = (self.kind == DiagramKind::State).then_some(Flow::Down);
        let usual = usual.or(self.inherits_flow.then_some(whole));
        let mut flows: Vec<Flow> = Vec::new();
        for (cluster, is_crossed) in network.clusters.iter_mut().zip(is_crossed) {
            let outer = cluster.parent.map_or(whole, |parent| flows[parent]);
            let own = cluster.style.flow.or(usual.filter(|&usual| usual != outer));
            cluster.style.flow = own.filter(|_| !is_crossed && !network.style.has_lanes);
            flows.push(cluster.style.flow.unwrap_or(outer));
        }
    }

    fn add_cluster(&mut self, subgraph: usize, parent: Option<usize>) -> Result<usize> {
        let id = self.draft.network().nodes[subgraph].id.clone();
        let id = self.vertices[subgraph].cluster_id.take().unwrap_or(id);
        let own = self
            .node_css
            .get(&*id)
            .filter(|_| self.kind != DiagramKind::Class || self.draft.find(&id).is_none());
        let css = self.theme[1].then(own.copied().unwrap_or_default());
        let html = self.html(subgraph)?;
        let Label { text, style } = html_label(&mut self.draft, &html, &css.text(), Align::Centre)?;
        let style = ClusterStyle {
            paint: css.paint(&Pen { dash: self.vertices[subgraph].dash, ..Pen::default() }),
            text: style,
            rounded: css.rounded.unwrap_or(self.kind == DiagramKind::State),
            flow: self.vertices[subgraph].flow,
            invisible: false,
            hypertext: self.hypertext(subgraph),
        };
        let clusters = &mut self.draft.network().clusters;
        clusters.push(Cluster { id, label: text, parent, style });
        Ok(clusters.len() - 1)
    }

    fn runs_up(&mut self) -> bool {
        self.draft.network().constraints.flow == Some(Flow::Up)
    }

    fn hypertext(&mut self, node: usize) -> Option<Box<Hypertext>> {
        let hypertext = self.hypertexts.remove(&*self.draft.network().nodes[node].id);
        hypertext.filter(|it| *it != Hypertext::default()).map(Box::new)
    }

    /// Of a node's text or a subgraph's title.
    fn html(&mut self, node: usize) -> Result<String> {
        let vertex = &self.vertices[node];
        match &vertex.text {
            Some(text) => as_html(
                &mut self.draft,
                text,
                vertex.is_markdown || self.kind == DiagramKind::State,
            ),
            None => Ok(html_escape::encode_text(&self.draft.network().nodes[node].id).into_owned()),
        }
    }

    /// Its name for lists and tooltips, and its style.
    fn node_looks(&mut self, node: usize, css: Css) -> Result<(String, NodeStyle)> {
        let (mut html, usual, mut cells) = (self.html(node)?, css.text(), None);
        if let Some(compartments) = self.vertices[node].compartments.take() {
            html = with_angle_brackets(&format!(
                "<b>{html}{}</b>",
                html_escape::encode_text(compartments.generic)
            ));
            cells = self.cells(&html, &compartments, &usual)?;
        }
        let mut words = read_html(&html, usual.monospace);
        let image = self.vertices[node].image.take().or_else(|| words.take_image());
        let label =
            words.label(&Surroundings::in_browser(&usual, Align::Centre), &mut self.draft)?;
        let mut name = label.text.clone();
        if let Some(image) = image {
            self.draft.count_cells(3)?;
            cells = Some(captioned(image, label.clone()));
            if name.is_empty() {
                name.clone_from(&self.draft.network().nodes[node].id);
            }
        }
        let is_rounded = self.kind == DiagramKind::State || css.rounded == Some(true);
        let shape = match self.vertices[node].shape.unwrap_or(NodeShape::Box) {
            NodeShape::Box if is_rounded => NodeShape::Rounded,
            shape => shape,
        };
        let style = NodeStyle {
            shape: Some(shape),
            paint: css.paint(&Pen::default()),
            text: if cells.is_some() { usual } else { label.style },
            rounded: css.rounded == Some(true) && shape != NodeShape::Rounded,
            cells,
            hypertext: self.hypertext(node),
            ..NodeStyle::default()
        };
        Ok((name, style))
    }

    fn style_nodes(&mut self, clusters: &[Option<usize>]) -> Result<()> {
        let of_all = ["default", "node"].into_iter().filter_map(|class| self.classes.get(class));
        let usual = of_all.fold(Css::default(), |usual, &css| usual.then(css));
        let mut last_style = None::<Arc<NodeStyle>>;
        for node in (0..clusters.len()).filter(|&node| clusters[node].is_none()) {
            use NodeShape::{Bar, FinalPoint, Note, Point, Text};
            let has_own_colors =
                matches!(self.vertices[node].shape, Some(Bar | FinalPoint | Note | Point | Text));
            let usual = if has_own_colors { usual } else { self.theme[0].then(usual) };
            let own = self.node_css.get(&*self.draft.network().nodes[node].id);
            let (text, style) =
                self.node_looks(node, usual.then(own.copied().unwrap_or_default()))?;
            if let Some(fill) = style.paint.fill.first().filter(|fill| fill.alpha > 0) {
                self.draft.set_attribute(node, "color", &fill.to_string())?;
            }
            let network = self.draft.network();
            if let Some(cluster) = network.nodes[node].cluster {
                let title = network.clusters[cluster].label.clone();
                self.draft.set_attribute(node, "subgraph", &title)?;
            }
            if last_style.as_deref() != Some(&style) {
                last_style = Some(Arc::new(style));
            }
            let node = &mut self.draft.network().nodes[node];
            (node.label, node.style) = (text, last_style.clone());
        }
        Ok(())
    }

    fn add_link(&mut self, edge: &MermaidLink, css: Css, clusters: &[Option<usize>]) -> Result<()> {
        let ends = edge.ends.map(|end| clusters[end].map_or(End::Node(end), End::Cluster));
        let [mut tail, mut head] = [LinkEnd::default(), LinkEnd::default()];
        for (side, end) in [&mut tail, &mut head].into_iter().enumerate() {
            end.set_arrow_parts(edge.arrows[side]);
            end.label = self.link_text(edge.end_texts[side], &css.text())?;
        }
        let heads = edge.arrows.map(|arrow| !arrow.is_empty());
        // A base class stands above its heirs. Otherwise the class that is named first comes first.
        let against_flow = match edge.base() {
            Some(_) => !self.runs_up(),
            None => self.kind == DiagramKind::Class && heads == [true, false],
        };
        let usual = Pen {
            color: None,
            width: (edge.stroke == LinkStroke::Thick).then_some(THICK_WIDTH),
            dash: if edge.stroke == LinkStroke::Dotted { Dash::Dashed } else { Dash::Solid },
        };
        let text = self.link_text(edge.text, &css.text())?;
        let mut pen = css.pen(&usual);
        // Mermaid still shows the text of an invisible link.
        if edge.stroke == LinkStroke::Invisible && text.is_some() {
            pen.width = Some(0.0);
        }
        let style = LinkStyle {
            invisible: edge.stroke == LinkStroke::Invisible && text.is_none(),
            label: text,
            pen,
            tail,
            head,
            min_length: Some((edge.extra_length + 1).min(LONGEST_LINK) as u32)
                .filter(|&levels| levels > 1),
            head_beside: edge.head_beside,
            against_flow,
            unconstrained: edge.closes_cycle,
            ..LinkStyle::default()
        };
        let mut given = GivenLink { style, ..GivenLink::new(ends, Direction::None) };
        given.direct(heads);
        given.add_to(&mut self.draft)
    }

    fn link_text(&mut self, written: &str, style: &TextStyle) -> Result<Option<Label>> {
        if written.is_empty() {
            return Ok(None);
        }
        let html = as_html(&mut self.draft, written, self.kind == DiagramKind::State)?;
        let label = html_label(&mut self.draft, &html, style, Align::Centre)?;
        Ok(Some(label).filter(|label| !label.text.is_empty()))
    }
}
