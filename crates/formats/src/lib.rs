//! Networks, phrases and their solutions as files: readers, exports and stored results.

pub mod check;
pub mod export;
pub mod input;
pub mod results;
