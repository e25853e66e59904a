//! A place in a text, for the parsers that read it piece by piece.

use std::fmt::Display;

use uncross_base::error::Error;
use uncross_base::wording::quoted;

#[derive(Clone, Copy, Default)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// What was read since `start`.
    pub fn since(&self, start: Self) -> &'a str {
        &self.text[start.offset()..self.offset()]
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    pub fn take_while(&mut self, accepts: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|letter| !accepts(letter)).unwrap_or(self.rest.len()))
    }

    /// The text up to `end`, which is passed over too. Stays put if there is none.
    pub fn take_until(&mut self, end: &str) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(taken)
    }

    /// Passes over `token` if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// Passes over white space, `/* */`, and lines from `#` or `//` on.
    pub fn skip_space_and_comments(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            if self.eat("#") || self.eat("//") {
                self.take_while(|letter| letter != '\n');
            } else if !self.rest.starts_with("/*") || self.take_until("*/").is_none() {
                return;
            }
        }
    }

    /// A text in double quotes, with them. A backslash escapes the next character.
    pub fn take_quoted(&mut self) -> Result<&'a str, Error> {
        let bytes = self.rest.as_bytes();
        let mut at = 1;
        while let Some(&byte) = bytes.get(at) {
            at += if byte == b'\\' { 2 } else { 1 };
            if byte == b'"' {
                return Ok(self.take(at));
            }
        }
        Err(self.never_closed("quote"))
    }

    /// Counted only when needed, as that takes a pass over the text.
    pub fn line(&self) -> usize {
        line_at(self.text, self.offset())
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::at_line(self.line(), cause)
    }

    pub fn locate(&self, error: Error) -> Error {
        error.on_line(self.line())
    }

    pub fn never_closed(&self, what: &str) -> Error {
        self.error(format!("the {what} opened here is never closed"))
    }

    /// `what` is expected here unless it `is_met`.
    pub fn require(&self, is_met: bool, what: &str) -> Result<(), Error> {
        if is_met { Ok(()) } else { Err(self.expected(what)) }
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = match self.rest.lines().next() {
            None => "the end of the file".to_owned(),
            Some("") => "the end of the line".to_owned(),
            Some(line) => quoted(line),
        };
        self.error(format!("expected {what}, found {found}"))
    }
}

/// The end of a text is on its last line.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    let before = &text.as_bytes()[..offset.min(text.len().saturating_sub(1))];
    before.iter().filter(|&&byte| byte == b'\n').count() + 1
}
