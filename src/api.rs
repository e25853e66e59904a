//! The library's public face. Everything here is promised to stay.

use std::path::Path;
use std::time::Duration;

use crate::budget::{Budget, Effort};
use crate::case::{Case, Puzzle};
use crate::error::{Error, Result};
use crate::graph::{self, Repeats};
use crate::input::{self, ReadOptions, Source};
use crate::network::Network;
use crate::phrase::Phrase;
use crate::scene::{self, Scene, Style, Theme};
use crate::solution::{Drawing, Solution, Walk};
use crate::text::Fonts;
use crate::{pipeline, piper, render};

/// Solves both puzzles, on the threads of the current [rayon](https://docs.rs/rayon) pool.
///
/// Without a time limit, a result depends only on the input, the effort and the seed.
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
    effort: Effort,
    seed: u64,
    time_limit: Option<Duration>,
}

impl Solver {
    /// Normal effort, seed 0 and no time limit, as on the command line.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how hard to search.
    pub fn effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Sets the seed. Another seed gives another solution.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Searches for this long, or until a proof, whatever the effort. Two such runs may differ.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Draws a network with as few crossings as it can find, leaving room for every name.
    ///
    /// Fails if the network is past a limit.
    pub fn draw(&self, network: &Network) -> Result<Drawing> {
        let plan = graph::search(network, Repeats::Merged, &self.budget())?;
        pipeline::place(network.clone(), &plan, Some(&Fonts::default()))
    }

    /// Folds a phrase into the smallest grid that it can find.
    pub fn fold(&self, phrase: &Phrase) -> Result<Walk> {
        piper::solve(phrase, &self.budget())
    }

    fn budget(&self) -> Budget {
        let Self { effort, seed, time_limit } = *self;
        Budget { effort, seed, time_limit, ..Budget::default() }
    }
}

impl Network {
    /// Reads a file that holds one network, in any format that `uncross graph` takes.
    ///
    /// Also gives the warnings, which say what was merged or guessed.
    pub fn read(path: impl AsRef<Path>) -> Result<(Self, Vec<String>)> {
        let options = ReadOptions::default();
        let source = Source::network(path.as_ref(), &options);
        match <[Case; 1]>::try_from(input::read(&source, &options)) {
            Ok([Case { about, puzzle: Ok(Puzzle::Network(network, _)) }]) => {
                Ok((network, about.warnings))
            }
            Ok([Case { puzzle: Err(error), .. }]) => Err(error),
            _ => Err(Error::new("expected exactly one network").in_file(source.name())),
        }
    }
}

impl Drawing {
    /// The number of places where two links meet, counted from the coordinates.
    pub fn crossings(&self) -> u64 {
        self.crossings.len() as u64
    }

    /// No drawing of this network has fewer crossings.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Each node's id and its place as `[x, y]`, with y growing downwards.
    pub fn nodes(&self) -> impl Iterator<Item = (&str, [i64; 2])> {
        let nodes = self.network.nodes.iter().zip(&self.places);
        nodes.map(|(node, &place)| (node.id.as_str(), place.into()))
    }

    /// The ids of each linked pair, and the points from the first one's place to the second's.
    pub fn links(&self) -> impl Iterator<Item = ([&str; 2], Vec<[i64; 2]>)> {
        self.network.links.iter().zip(&self.routes).map(|(link, route)| {
            let ends = [link.from, link.to].map(|node| self.network.nodes[node].id.as_str());
            (ends, route.iter().map(|&point| point.into()).collect())
        })
    }

    /// Starts a picture of the drawing.
    pub fn picture(&self) -> Picture {
        Picture::new(Solution::Drawing(self.clone()), "Network")
    }
}

impl Walk {
    /// No grid for this phrase has a smaller area.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The grid from the top down, in upper case, with `.` for an empty cell.
    pub fn rows(&self) -> &[String] {
        &self.rows
    }

    /// The cell of each letter in turn as `[x, y]`, starting at `[0, 0]`, with y growing downwards.
    pub fn cells(&self) -> impl Iterator<Item = [i64; 2]> {
        self.points.iter().flatten().map(|&cell| cell.into())
    }

    /// Starts a picture of the walk.
    pub fn picture(&self) -> Picture {
        Picture::new(Solution::Walk(self.clone()), "Piper")
    }
}

/// A picture of a [`Drawing`] or a [`Walk`], to be styled and then encoded.
///
/// ```
/// use uncross::{Phrase, Solver, Theme};
///
/// let walk = Solver::new().fold(&Phrase::new("Level")?)?;
/// let png = walk.picture().theme(Theme::Dark).width(400).png()?;
/// assert!(png.starts_with(b"\x89PNG"));
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    solution: Solution,
    usual_title: &'static str,
    style: Style,
    options: render::Options,
    fonts: Vec<(String, Vec<u8>)>,
}

impl Picture {
    fn new(solution: Solution, usual_title: &'static str) -> Self {
        let (style, options) = Default::default();
        Self { solution, usual_title, style, options, fonts: Vec::new() }
    }

    /// Sets the heading.
    pub fn title(mut self, title: &str) -> Self {
        self.style.title = Some(title.to_owned());
        self
    }

    /// Sets the colours.
    pub fn theme(mut self, theme: Theme) -> Self {
        self.style.theme = theme;
        self
    }

    /// Leaves out the hotspots, atlas and caption.
    pub fn clean(mut self) -> Self {
        self.style.clean = true;
        self
    }

    /// Sets the width in pixels.
    pub fn width(mut self, pixels: u32) -> Self {
        self.options.width = Some(pixels);
        self
    }

    /// Adds the content of a font file, for characters that the built-in font lacks.
    pub fn font(mut self, file: Vec<u8>) -> Self {
        self.fonts.push((format!("font {}", self.fonts.len() + 1), file));
        self
    }

    /// SVG 1.1, with the font embedded.
    pub fn svg(&self) -> Result<String> {
        self.encode(render::svg)
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.encode(render::png)
    }

    /// The bytes of a PDF file with searchable text.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        self.encode(render::pdf)
    }

    fn encode<T>(&self, format: fn(&Scene, &Fonts, &render::Options) -> Result<T>) -> Result<T> {
        let fonts = Fonts::new(self.fonts.clone())?;
        let scene = scene::build(&self.solution, self.usual_title, &self.style, &fonts);
        format(&scene, &fonts, &self.options)
    }
}
