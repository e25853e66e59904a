//! What the searches of all methods share.

pub(crate) mod quota;
