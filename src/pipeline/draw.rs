//! The one entry to drawing a network, for the commands and the library alike: it is measured into
//! the engine's graph, and the engine's notes are put into words.

use std::sync::Arc;
use std::time::Duration;

use super::prove::{Proving, timed_bound};
use uncross_base::budget::{Budget, Effort, Listener};
use uncross_base::error::{Error, Result};
use uncross_base::wording::counted;
use uncross_layout::proof::Bound;
use uncross_layout::{self as layout, Graph, Note, Options};
use uncross_model::{Drawing, Layout, Naming, Network, Owner};
use uncross_picture::scene;
use uncross_picture::text::Fonts;

/// A drawing that spans less than this share of a side of its page is worth laying out again.
const LEAST_SPAN: f64 = 0.75;

/// What the user asks of the layout.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrangement {
    /// Its `like` is set for each network, from the next field.
    pub options: Options,
    pub like: Option<Arc<Drawing>>,
    pub hide_link_labels: bool,
    pub group_by: Option<String>,
    pub naming: Naming,
    pub proving: Proving,
}

/// A network whose search is done.
pub(crate) struct Searched {
    pub network: Network,
    searched: layout::Searched,
    /// With the sizes that its pictures give the nodes, if those are not the ones that were
    /// searched.
    restyled: Option<(Graph, Options)>,
    warnings: Vec<String>,
    /// With the time that it took.
    bound: Option<(Bound, Duration)>,
}

/// Without fonts, the drawing has no room for names.
pub(crate) fn begin_drawing(
    mut network: Network,
    asked: &Arrangement,
    fonts: Option<&Fonts>,
    budget: &Budget,
) -> Result<Searched> {
    if asked.hide_link_labels {
        network.drop_link_labels();
    }
    scene::check(&network, &asked.naming)?;
    let mut warnings = Vec::from_iter(asked.apply_to(&mut network));
    let plain = asked.naming.plain();
    let measured = |Drawing { network, geometry }: &Drawing| {
        let (graph, geometry) = (measure(network, &plain, fonts), geometry.clone());
        Arc::new(layout::Drawing { graph, geometry })
    };
    // A long search stops on meeting the bound, so the bound comes first. A short one soon ends by
    // itself. It gives the same drawing with or without a proof, and refuses a network sooner.
    let is_long = budget.effort == Effort::Thorough || budget.time_limit.is_some();
    let prove = |now: bool| {
        (now && asked.proving != Proving::Off).then(|| timed_bound(&network, budget)).transpose()
    };
    let early = prove(is_long)?;
    let proven = early.as_ref().map(|(bound, _)| Arc::new(bound.clone()));
    let like = asked.like.as_deref().map(measured);
    let options = Options { like, proven, ..asked.options.clone() };
    let mut graph = measure(&network, &plain, fonts);
    asked.fix_places(&network, &mut graph)?;
    let restyled = fonts.and_then(|fonts| asked.restyled(&network, &graph, fonts));
    let restyled = restyled.map(|graph| (graph, asked.options.clone()));
    let timer = budget.start_timer();
    let searched = layout::search(graph, &options, budget)?;
    warnings.extend(timer.overrun());
    let bound = early.or(prove(!is_long)?);
    network.constraints.places.clear();
    Ok(Searched { network, searched, restyled, warnings, bound })
}

impl Searched {
    /// The part of the time of [`begin_drawing`] that went into the lower bound.
    pub fn proving_time(&self) -> Option<Duration> {
        self.bound.as_ref().map(|&(_, time)| time)
    }

    /// Finds the coordinates, and tells the listener how that gets on.
    pub fn finish(
        mut self,
        listener: Option<Listener>,
        warnings: &mut Vec<String>,
    ) -> Result<Drawing> {
        let mut notes = Vec::new();
        self.searched.listen(listener);
        let geometry = self.searched.finish(&mut notes).and_then(|geometry| match &self.restyled {
            Some((graph, options)) => layout::make_room(graph, geometry, options, &mut notes),
            None => Ok(geometry),
        });
        warnings.extend(notes.into_iter().map(worded).chain(self.warnings));
        let mut geometry = geometry?;
        if let Some((bound, _)) = self.bound {
            geometry.raise_bound(bound.crossings, &bound.proof);
        }
        Ok(Drawing { network: self.network, geometry })
    }
}

/// How to lay a stored drawing out again, if what is asked, or its new names, call for that.
pub(super) fn new_layout(
    stored: &Drawing,
    is_renamed: bool,
    asked: &Arrangement,
) -> Option<Arrangement> {
    let (Options { layout, flow, routing, balance, .. }, geometry) =
        (&asked.options, &stored.geometry);
    let differs = *layout != Layout::Auto
        && (Some(*layout) != geometry.layout || asked.options.page_shape().is_some())
        || flow.is_some() && *flow != geometry.flow
        || routing.is_some_and(|routing| routing != geometry.routing)
        || balance.is_some()
        || asked.group_by.is_some() && asked.group_by != stored.network.style.group_by;
    if differs {
        return Some(asked.clone());
    }
    let lacks_room = is_renamed && geometry.font_size.is_some();
    let like = asked.like.clone().or_else(|| lacks_room.then(|| Arc::new(stored.clone())))?;
    let options = Options { layout: geometry.layout.unwrap_or(*layout), ..asked.options.clone() };
    Some(Arrangement { options, like: Some(like), ..asked.clone() })
}

/// Does to a stored drawing what is asked and needs no search.
pub(crate) fn adapt(
    Drawing { mut network, mut geometry }: Drawing,
    asked: &Arrangement,
    fonts: Option<&Fonts>,
    warnings: &mut Vec<String>,
) -> Result<Drawing> {
    if asked.hide_link_labels {
        let on_links =
            network.labels().filter(|(owner, _)| matches!(owner, Owner::Edge(..))).count();
        geometry.label_boxes.drain(..on_links.min(geometry.label_boxes.len()));
        network.drop_link_labels();
    }
    scene::check(&network, &asked.naming)?;
    let (graph, mut notes) = (measure(&network, &asked.naming, fonts), Vec::new());
    let geometry = layout::refit(&graph, geometry, &asked.options, &mut notes)?;
    warnings.extend(notes.into_iter().map(worded));
    let size = geometry.bounds().size();
    let ratio = asked.options.page_shape().map_or(1.0, |shape| size.x / size.y / shape);
    if ratio.min(1.0 / ratio) < LEAST_SPAN && geometry.layout != Some(Layout::Fixed) {
        let layout = geometry.layout.unwrap_or(Layout::Curved);
        warnings.push(format!(
            "the stored drawing has another shape than the page; to lay it out for this page, \
             add --layout {layout}"
        ));
    }
    Ok(Drawing { network, geometry })
}

impl Arrangement {
    /// Gives the nodes their places, if the layout is fixed. An earlier drawing's may stand in.
    fn fix_places(&self, network: &Network, graph: &mut Graph) -> Result<()> {
        let earlier = self.like.as_ref().and_then(|earlier| earlier.geometry.layout);
        let layouts = (self.options.layout, earlier);
        if !matches!(layouts, (Layout::Fixed, _) | (Layout::Auto, Some(Layout::Fixed))) {
            return Ok(());
        }
        let places = network.given_places()?;
        if places.is_empty() && self.like.is_none() && !network.nodes.is_empty() {
            return Err(Error::new(
                "--layout fixed needs a place for every node: positions in the file, or x and y, \
                 or longitude and latitude, in the table of --nodes",
            ));
        }
        graph.nodes.iter_mut().zip(places).for_each(|(node, place)| node.place = Some(place));
        Ok(())
    }

    /// Notes in the network what its pictures must know: its groups, and the scales of the earlier
    /// drawing. Warns if the nodes lack the attribute of the groups.
    fn apply_to(&self, network: &mut Network) -> Option<String> {
        let earlier = self.like.as_ref().map(|earlier| &earlier.network);
        if let Some(earlier) = earlier {
            network.style.scales = scene::scales_after(earlier, network);
        }
        let kept =
            earlier.and_then(|it| it.style.group_by.clone()).or(network.style.group_by.take());
        let attribute = self.group_by.clone().or(kept)?;
        let warning = scene::has_attribute(network, &attribute, "--group-by").err();
        network.style.group_by = warning.is_none().then_some(attribute);
        warning.filter(|_| self.group_by.is_some())
    }

    /// The `plain` graph with the boxes or the dots that `--size-by` or `--highlight` gives it.
    fn restyled(&self, network: &Network, plain: &Graph, fonts: &Fonts) -> Option<Graph> {
        let Naming { size_by, highlight, has_boxes, .. } = &self.naming;
        let is_layered = self.options.layout == Layout::Layered
            || self.options.flow.or(network.constraints.flow).is_some()
            || self.options.layout == Layout::Auto && network.constraints.layout == Layout::Layered;
        let has_boxes =
            has_boxes.unwrap_or(size_by.is_none() || is_layered || network.needs_boxes());
        if size_by.is_none() && (!has_boxes || highlight.is_empty()) {
            return None;
        }
        let mut graph = scene::measure(network, &self.naming, fonts);
        for (node, plain) in graph.nodes.iter_mut().zip(&plain.nodes) {
            (node.size, node.dot_area) =
                if has_boxes { (node.size, 0.0) } else { (plain.size, node.dot_area) };
        }
        Some(graph)
    }
}

fn measure(network: &Network, naming: &Naming, fonts: Option<&Fonts>) -> Graph {
    fonts.map_or_else(|| network.graph(), |fonts| scene::measure(network, naming, fonts))
}

fn worded(note: Note) -> String {
    match note {
        Note::FlowUnused(layout) => return format!("--flow has no effect on the {layout} layout"),
        Note::RoutingUnused(layout) => return format!("--routing has no effect on the {layout} layout"),
        Note::BalanceUnused(layout) => return format!("--balance has no effect on the {layout} layout"),
        Note::SharedPlaces(count) => return format!("moved {} slightly, off the place of another", counted(count, "node")),
        Note::EarlierUngrouped => "--like cannot keep the arrangement, as its drawing has other groups",
        Note::EarlierUnrelated => "--like has no effect, as none of these nodes is in its drawing",
        Note::EarlierSetAside => "the drawing is made afresh, as that of --like is too different or too large to start from",
        Note::FirstAndLastRank => "a node is asked onto both the first level and the last; it is on the first",
        Note::ExtremeRankShared => "rank=same puts further nodes on the level of rank=source or rank=sink",
        Note::PlainGrid => "the picture is a plain grid, because the layout broke the drawing; this is a fault in uncross",
    }
    .to_owned()
}
