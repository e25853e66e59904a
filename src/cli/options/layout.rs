//! How networks are laid out.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use uncross_base::error::{Error, Result};
use uncross_formats::check::only_drawing;
use uncross_formats::input::ReadOptions;
use uncross_model::{Arrangement, Flow, Layout};

#[derive(Debug, Args)]
#[command(next_help_heading = "Layout")]
pub(crate) struct LayoutOptions {
    /// How to draw a network
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    layout: Layout,
    /// The way that arrows run in the layered layout [default: the file's, or else down]
    #[arg(long, value_enum, ignore_case = true)]
    flow: Option<Flow>,
    /// For the straight layout: from 0, for true distances, to 1, for the fewest crossings
    #[arg(long, value_name = "SHARE", value_parser = share)]
    balance: Option<f64>,
    /// Keep the arrangement of this results document, or graph file with positions
    #[arg(long, value_name = "FILE")]
    like: Option<PathBuf>,
    /// Turn the drawing clockwise. Text stays upright
    #[arg(long, value_name = "DEGREES", value_parser = degrees, allow_negative_numbers = true)]
    rotate: Option<f64>,
    /// Mirror the drawing from left to right, before it is turned
    #[arg(long)]
    flip: bool,
    /// Leave out the texts on links
    #[arg(long)]
    no_link_labels: bool,
}

impl LayoutOptions {
    /// Reads the file of `--like`.
    pub fn arrangement(&self) -> Result<Arrangement> {
        let earlier = |path| only_drawing(path, &ReadOptions::default());
        Ok(Arrangement {
            layout: self.layout,
            flow: self.flow,
            balance: self.balance,
            like: self.like.as_deref().map(earlier).transpose()?.map(Arc::new),
            rotation: self.rotate.unwrap_or(0.0),
            flip: self.flip,
            hide_link_labels: self.no_link_labels,
            ..Arrangement::default()
        })
    }
}

fn share(text: &str) -> Result<f64> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| Error::new("expected a number from 0 to 1, like 0.7"))
}

fn degrees(text: &str) -> Result<f64> {
    let angle = text.parse().ok().filter(|angle: &f64| angle.is_finite());
    angle.ok_or_else(|| Error::new("expected a number of degrees, like 90"))
}
