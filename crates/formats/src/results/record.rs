//! One case of the results document.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::network::{self, ClusterRecord, LabelRecord, LinkRecord, NodeRecord, RankRecord};
use super::proof::{self, SubdivisionRecord};
use uncross_base::error::Error;
use uncross_base::geometry::Point;
use uncross_base::is_default;
use uncross_model::{
    ContestEntry, Drawing, Flow, Kind, Layout, NetworkStyle, Outcome, Routing, Solution, Timing,
    ValueType, Walk, sparse,
};

sparse! {
    /// The fields of both puzzles; those that do not apply are left out of the file.
    #[serde(default)]
    pub struct Record {
        {
            pub id: String,
            pub kind: Kind,
            pub source: String,
            pub status: Status,
            pub warnings: Vec<String>,
            /// What was found to be untrue while it was read, or before a migration changed it.
            #[serde(skip)]
            pub false_claims: Vec<String>,
            pub timing_ms: TimingMs,
        }
        pub error: Option<String>,
        /// How many of the last warnings are about the pictures, and so lapse when they are
        /// redrawn.
        pub picture_warnings: usize,
        pub broken_rules: Vec<String>,

        pub crossings: Option<u64>,
        pub overlap: Option<f64>,
        pub stress: Option<f64>,
        pub area: Option<u64>,
        pub lower_bound: Option<u64>,
        pub optimal: Option<bool>,
        pub score: Option<f64>,

        pub label_size: Option<f64>,
        pub scale: Option<f64>,
        pub mirrored: bool,
        /// Pairs of counted work and the fewest crossings found within it.
        pub history: Vec<[u64; 2]>,
        pub nodes: Option<Vec<NodeRecord>>,
        pub links: Option<Vec<LinkRecord>>,
        pub layout: Option<Layout>,
        pub flow: Option<Flow>,
pub routing: Option<Routing>,
        pub diagram: bool,
        /// The layout that the file asks for.
        pub file_layout: Layout,
        pub title: Option<String>,
        pub style: NetworkStyle,
        pub loops: Vec<LinkRecord>,
        pub invisible_links: Vec<LinkRecord>,
        pub link_labels: Vec<LabelRecord>,
        pub clusters: Vec<ClusterRecord>,
        pub ranks: Vec<RankRecord>,
        pub attribute_types: BTreeMap<String, ValueType>,
        pub link_attribute_types: BTreeMap<String, ValueType>,
        pub contest: Option<ContestEntry>,

        pub text: Option<String>,
        pub rows: Option<Vec<String>>,
        pub points: Option<Vec<Option<Point>>>,
        pub ruled_out: Vec<[u32; 2]>,

        pub proof: Vec<SubdivisionRecord>,
        pub partial_proof: Vec<SubdivisionRecord>,
        pub files: Files,
    }
}

/// Paths by role: `page`, `svg`, `png` and so on.
pub type Files = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Ok,
    /// The case has no solution, or one that breaks a rule.
    #[serde(other)]
    Error,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TimingMs {
    pub read: f64,
    pub solve: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub layout: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub render: Option<f64>,
    /// Of the stages above.
    pub total: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub prove: Option<f64>,
}

impl Record {
    pub fn new(outcome: &Outcome) -> Self {
        let about = &outcome.about;
        let seconds = about.timing.scored().as_secs_f64();
        let mut answer = match &outcome.solution {
            Ok(Solution::Drawing(drawing)) => Self::of_drawing(drawing, seconds),
            Ok(Solution::Walk(walk)) => Self::of_walk(walk, seconds),
            Err(error) => Self { error: Some(error.to_string()), ..Self::default() },
        };
        if !about.source.is_empty() {
            for rule in &mut answer.broken_rules {
                *rule = format!("{}: {rule}", about.source);
            }
        }
        answer.broken_rules.extend_from_slice(&outcome.false_claims);
        if answer.error.is_none() && !answer.broken_rules.is_empty() {
            answer.error = Some(answer.broken_rules.join("; "));
        }
        Self {
            id: about.id.clone(),
            kind: about.kind,
            source: about.source.clone(),
            status: if answer.error.is_some() { Status::Error } else { Status::Ok },
            warnings: about.warnings.clone(),
            timing_ms: TimingMs::new(&about.timing),
            contest: about.contest.clone(),
            ..answer
        }
    }

    /// The crossings or the area.
    pub fn result(&self) -> Option<u64> {
        self.crossings.or(self.area)
    }

    pub fn fail(&mut self, error: &Error) {
        (self.status, self.error) = (Status::Error, Some(error.to_string()));
    }

    /// Adds the warnings of the case's pictures.
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        let before = self.warnings.len();
        self.warnings.extend(warnings);
        self.picture_warnings += self.warnings.len() - before;
    }

    pub fn note_render_time(&mut self, time: Duration) {
        let timing = &mut self.timing_ms;
        timing.total = rounded(timing.total - timing.render.unwrap_or(0.0) + milliseconds(time));
        timing.render = Some(milliseconds(time));
    }

    fn of_drawing(drawing: &Drawing, seconds: f64) -> Self {
        let geometry = &drawing.geometry;
        let mut record = Self {
            broken_rules: geometry.flaws.broken_rules.clone(),
            crossings: Some(geometry.crossing_count()),
            overlap: Some(rounded(geometry.flaws.overlap)),
            stress: Some(rounded(drawing.stress())),
            lower_bound: Some(geometry.lower_bound),
            optimal: Some(geometry.is_optimal()),
            score: Some(rounded(geometry.penalty() + seconds * 10.0)),
            ..network::record(drawing)
        };
        proof::write(drawing, &mut record);
        record
    }

    fn of_walk(walk: &Walk, seconds: f64) -> Self {
        Self {
            area: Some(walk.area()),
            lower_bound: Some(walk.lower_bound),
            optimal: Some(walk.is_optimal()),
            score: Some(rounded(walk.area() as f64 * (1.0 + 0.01 * seconds))),
            text: Some(walk.text.clone()),
            rows: Some(walk.rows.clone()),
            points: Some(walk.points.clone()),
            ruled_out: walk.ruled_out.clone(),
            ..Self::default()
        }
    }
}

impl TimingMs {
    fn new(timing: &Timing) -> Self {
        let (read, solve) = (milliseconds(timing.read), milliseconds(timing.solve));
        let (layout, render) = (timing.layout.map(milliseconds), timing.render.map(milliseconds));
        let total = rounded(read + solve + layout.unwrap_or(0.0) + render.unwrap_or(0.0));
        Self { read, solve, layout, render, total, prove: timing.prove.map(milliseconds) }
    }

    /// Not for a solution that was only recounted, whose times are all 0.
    pub fn is_known(&self) -> bool {
        !self.of_solving().scored().is_zero()
    }

    /// The times that made the solution. Its pictures' time is not among them.
    pub(super) fn of_solving(&self) -> Timing {
        let (read, solve) = (duration(self.read), duration(self.solve));
        let (layout, prove) = (self.layout.map(duration), self.prove.map(duration));
        Timing { read, solve, layout, render: None, prove }
    }
}

fn milliseconds(time: Duration) -> f64 {
    rounded(time.as_secs_f64() * 1000.0)
}

/// A time that someone's file gives. It is held within a range in which sums cannot overflow.
pub(super) fn duration(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0).round() as u64)
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
