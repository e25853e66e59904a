//! `libuncross`, for C and C++. It exports the function that `include/piper.h` declares.
//!
//! This is a crate of its own so that the libraries hold the puzzle alone, and so that no other
//! change has to link them again.

use uncross_piper as _;
