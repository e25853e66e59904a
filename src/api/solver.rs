//! Solving one network or phrase.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use uncross_base::budget::{Budget, Effort};
use uncross_base::clock::Instant;
use uncross_base::error::{Error, Result, guarded};
use uncross_formats::input::Source;
use uncross_formats::results::Run;
use uncross_model::{self as model, Flow, Layout, Routing};
use uncross_picture::render::Look;

use super::look::look;
use super::{Drawing, Network, Options, Phrase, Reader, Walk, Warning, WarningKind};
use crate::PictureOptions;
use crate::output::Spared;
use crate::pipeline::{self, Arrangement};

/// Solves both puzzles, as its [`Options`] say.
///
/// Without a time limit, a result depends only on the input and the options. Unless they give a
/// number of threads, it works on those of the current [rayon](https://docs.rs/rayon) pool.
///
/// ```
/// use uncross::{Effort, Phrase, Solver};
///
/// let walk = Solver::new().effort(Effort::Fast).seed(7).fold(&Phrase::new("Noon!")?)?;
/// assert_eq!(walk.cells().count(), 4);
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    pub(super) options: Options,
    earlier: Option<Arc<model::Drawing>>,
    stop: Option<Arc<AtomicBool>>,
    command: String,
}

impl Solver {
    /// Has the command's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fails if an option is not valid, or if the file of `like` cannot be read.
    pub fn with(mut options: Options) -> Result<Self> {
        options.validate()?;
        let PictureOptions { color_links_by, panels, .. } = &options.pictures;
        options.input.drawn = color_links_by.iter().chain(panels).cloned().collect();
        let earlier = options.layout.like.as_ref().map(|path| Reader::new().read_drawing(path));
        let earlier = earlier.transpose()?.map(|drawing| Arc::new(drawing.drawn));
        Ok(Self { options, earlier, ..Self::default() })
    }

    /// What it was given.
    pub fn options(&self) -> &Options {
        &self.options
    }

    uncross_base::setters! {
        effort(effort: Effort) => options.search.effort = Some(effort);
        seed(seed: u64) => options.search.seed = seed;
        time_limit(limit: Duration) => options.search.time_limit = Some(limit.as_secs_f64());
        layout(layout: Layout) => options.layout.layout = layout;
        flow(flow: Flow) => options.layout.flow = Some(flow);
        routing(routing: Routing) => options.layout.routing = Some(routing);
        balance(share: f64) => options.layout.balance = Some(share);
        group_by(attribute: &str) => options.layout.group_by = Some(attribute.into());
        rotate(degrees: f64) => options.layout.rotate = Some(degrees);
        flip() => options.layout.flip = true;
        no_link_labels() => options.layout.no_link_labels = true;
        for_pictures(pictures: PictureOptions) => options.pictures = pictures;
    }

    /// Whether to work on the lower bounds of networks, as `--prove` and `--no-prove` say. By
    /// default only reports and comparisons do.
    pub fn prove(mut self, proves: bool) -> Self {
        (self.options.search.prove, self.options.search.no_prove) = (proves, !proves);
        self
    }

    /// Keeps the layout and arrangement of an earlier drawing, and fits in what is new.
    pub fn like(self, earlier: &Drawing) -> Self {
        Self { earlier: Some(Arc::new(earlier.drawn.clone())), ..self }
    }

    /// Gives up with an error soon after another thread sets the flag.
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Sets the command line that results documents and reports name as their origin.
    pub fn command_line(self, command: String) -> Self {
        Self { command, ..self }
    }

    /// Draws a network with as few crossings as it can find, leaving room for every name.
    ///
    /// Fails if an option is not valid, or if the network is past a limit.
    pub fn draw(&self, network: &Network) -> Result<Drawing> {
        self.run(|| {
            let Look { style, fonts } = look(&self.options.pictures)?;
            let page = style.page_in_file(&network.0);
            let mut asked = self.arrangement();
            asked.options.page = page;
            let searched =
                pipeline::begin_drawing(network.0.clone(), &asked, Some(&fonts), &self.budget())?;
            let mut warnings = Vec::new();
            let drawn = searched.finish(None, &mut warnings)?;
            Ok(Drawing { drawn, warnings: WarningKind::Layout.of(warnings), page })
        })
    }

    /// The same drawing, after working on its lower bound as [`prove`](Self::prove) would have.
    ///
    /// ```
    /// use uncross::{NetworkBuilder, Solver};
    ///
    /// let mut network = NetworkBuilder::new();
    /// for link in ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"] {
    ///     network.link(&link[..1], &link[1..]);
    /// }
    /// let drawing = Solver::new().draw(&network.build()?)?;
    /// let drawing = Solver::new().raise_bound(&drawing)?;
    /// assert_eq!(drawing.proof().map(|(_weight, paths)| paths.len()).collect::<Vec<_>>(), [9]);
    /// # Ok::<(), uncross::Error>(())
    /// ```
    pub fn raise_bound(&self, drawing: &Drawing) -> Result<Drawing> {
        let mut drawing = drawing.clone();
        self.run(|| pipeline::prove_drawing(&mut drawing.drawn, &self.budget()))?;
        Ok(drawing)
    }

    /// Lays out a graph in the JSON of the Eclipse Layout Kernel, as `uncross layout` does. Gives
    /// it back with positions and routes, and warns of the options in it that have no effect.
    pub fn place_boxes(&self, json: &str) -> Result<(String, Vec<Warning>)> {
        let (json, warnings) = self.run(|| uncross_elk::layout(json, &self.budget()))?;
        Ok((json, WarningKind::Layout.of(warnings)))
    }

    /// The same for a file, or for standard input if the path is `-`.
    pub fn place_boxes_in(&self, path: impl AsRef<Path>) -> Result<(String, Vec<Warning>)> {
        let source = Source::network(path.as_ref(), &self.options.input);
        let placed = self.place_boxes(&source.text(&self.options.input)?);
        placed.map_err(|error| error.in_file(source.name()))
    }

    /// Folds a phrase into the smallest grid that it can find.
    pub fn fold(&self, phrase: &Phrase) -> Result<Walk> {
        self.run(|| uncross_piper::solve(&phrase.0, &self.budget()).map(Walk))
    }

    /// Checks the options, and works on the threads that they ask for until the work is stopped.
    pub(super) fn run<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        self.options.validate()?;
        let (search, work) = (&self.options.search, || guarded(work).flatten());
        let result = if search.threads.is_none_or(|count| count == rayon::current_num_threads()) {
            work()
        } else {
            search.thread_pool().build().map_err(Error::new)?.install(work)
        };
        self.budget().check_stop().and(result)
    }

    pub(super) fn arrangement(&self) -> Arrangement {
        Arrangement { like: self.earlier.clone(), ..self.options.arrangement() }
    }

    pub(super) fn budget(&self) -> Budget {
        Budget { stop: self.stop.clone().unwrap_or_default(), ..self.options.search.budget() }
    }

    /// The files that its options name. An earlier drawing that we wrote may give way to the next.
    pub(super) fn spared(&self) -> Spared {
        let Options { layout, input, pictures, .. } = &self.options;
        let is_foreign = |file: &&PathBuf| {
            file.is_file() && !Source::network(file, &Default::default()).is_our_output()
        };
        let mut spared = Spared::default();
        spared.add(layout.like.iter().filter(is_foreign).chain(&input.nodes).chain(&pictures.font));
        spared.add(pictures.palette.as_ref().and_then(|it| it.table().map(PathBuf::from)));
        spared
    }

    /// What a results document says of a run that began at `start` and ends now.
    pub(super) fn facts(&self, start: Instant) -> Run {
        Run::new(self.command.clone(), &self.budget(), start.elapsed())
    }
}
