//! Results as files: the results document, the timing table and the contest's output.

pub mod contest;
mod document;
mod format_1;
mod merge;
mod network;
mod parse;
mod proof;
mod record;
mod restore;
mod timings;

pub use document::{Document, Run};
pub(crate) use format_1::StoredStyle;
pub use merge::{is_same_case, keep_better};
pub use record::{Files, Record, Status, TimingMs};
pub use restore::restore;
pub use timings::{as_text, csv_text, timings_csv};
