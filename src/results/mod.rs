//! Results as files: the results document, the timing table and the contest's output.

pub(crate) mod contest;
mod document;
mod record;
mod timings;

#[allow(unused_imports)] // SCAFFOLD
pub(crate) use document::{Document, Run};
#[allow(unused_imports)] // SCAFFOLD
pub(crate) use record::{Files, Record, Status, TimingMs};
#[allow(unused_imports)] // SCAFFOLD
pub(crate) use timings::timings_csv;
