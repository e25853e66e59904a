//! The progress bar, which shows only on a terminal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console::harmless;
use crate::{Listener, Progress};

/// The bar's positions for the search or the drawing of one case.
const STEP: u64 = 1000;

/// Clears itself when dropped.
pub(super) struct Bar {
    bar: ProgressBar,
    steps_done: AtomicU64,
}

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30.cyan/blue} {elapsed:>3} {wide_msg}");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), steps_done: AtomicU64::new(0) }
    }

    /// Moves the bar through the next step. Layouts run side by side, and the furthest one leads.
    fn step(&self, verb: &str, id: &str) -> Option<Listener> {
        if self.bar.is_hidden() {
            return None;
        }
        self.bar.set_message(format!("{verb} {}", harmless(id)));
        let (bar, start) = (self.bar.clone(), self.steps_done.load(Ordering::Relaxed) * STEP);
        Some(Arc::new(move |share| advance(&bar, start + (share * STEP as f64) as u64)))
    }
}

fn advance(bar: &ProgressBar, position: u64) {
    bar.set_position(position.max(bar.position()));
}

impl Progress for Bar {
    fn begin(&self, cases: usize) {
        self.bar.set_length(2 * cases as u64 * STEP);
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(100));
        }
    }

    fn searching(&self, id: &str) -> Option<Listener> {
        self.step("solving", id)
    }

    fn drawing(&self, id: &str) -> Option<Listener> {
        self.step("drawing", id)
    }

    fn step_done(&self) {
        advance(&self.bar, (self.steps_done.fetch_add(1, Ordering::Relaxed) + 1) * STEP);
    }
}
