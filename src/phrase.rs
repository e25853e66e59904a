//! The phrase to fold.

use crate::error::{Error, Result};

/// A text with at least one letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub(crate) text: String,
}

impl Phrase {
    /// Fails if the text has no letter.
    pub fn new(text: &str) -> Result<Self> {
        if !text.chars().any(char::is_alphabetic) {
            return Err(Error::new("the phrase has no letters"));
        }
        Ok(Self { text: text.to_owned() })
    }
}
