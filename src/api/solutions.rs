//! What a program can ask of a drawing or a walk.

use super::Picture;
use uncross_layout::audit;
use uncross_model::{Drawing, Layout, Solution, Walk};
use uncross_picture::scene::{self, Style};
use uncross_picture::text::Fonts;

/// One of the clusters of crossings that a picture colours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HotspotSummary {
    /// The cell of the picture's atlas where it lies, such as `C2`.
    pub cell: String,
    /// How many crossings it has.
    pub crossings: u64,
    /// The ids of the ends of its links, those with the most crossings here first.
    pub links: Vec<[String; 2]>,
}

impl Drawing {
    /// The number of places where two links meet, counted from the coordinates.
    pub fn crossings(&self) -> u64 {
        self.crossing_count()
    }

    /// No drawing of this network has fewer crossings.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// How far its distances are from those along its links, as a results document has it.
    pub fn stress(&self) -> f64 {
        audit::stress(self)
    }

    /// How it was drawn. `None` for the drawing of another program.
    pub fn layout(&self) -> Option<Layout> {
        self.layout
    }

    /// What the layout could not do as it was asked.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Those of its usual picture, the one with the most crossings first.
    pub fn hotspots(&self) -> Vec<HotspotSummary> {
        let solution = Solution::Drawing(self.clone());
        let scene = scene::build(&solution, "", &Style::default(), &Fonts::default());
        let ends = |&link: &usize| {
            let link = &self.network.links[link];
            [link.from, link.to].map(|node| self.network.nodes[node].id.clone())
        };
        let summary = |hotspot: scene::Hotspot| HotspotSummary {
            cell: hotspot.cell,
            crossings: hotspot.crossings as u64,
            links: hotspot.links.iter().map(ends).collect(),
        };
        scene.guide.hotspots.into_iter().map(summary).collect()
    }

    /// Each node's id and its place as `[x, y]`, with y growing downwards.
    pub fn nodes(&self) -> impl Iterator<Item = (&str, [i64; 2])> {
        let nodes = self.network.nodes.iter().zip(&self.places);
        nodes.map(|(node, &place)| (node.id.as_str(), place.into()))
    }

    /// The ids of each linked pair, and the points from the first one's place to the second's.
    pub fn links(&self) -> impl Iterator<Item = ([&str; 2], Vec<[i64; 2]>)> {
        self.network.pairs().iter().zip(&self.routes).map(|(link, route)| {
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
