//! Tests of the real binary and the public API. One test program, because each costs a link.

mod architecture;
mod browser;
mod cli;
mod crossings;
mod inputs;
mod pictures;
mod piper;
mod report;
mod support;
