//! The challenge's C function, declared in `include/piper.h`.

use std::ffi::{CStr, c_char, c_long};
use std::panic;

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use super::shape::GridCell;
use super::spelling::Spelling;
use super::{search, start};
use uncross_base::budget::{Budget, Effort};

#[repr(C)]
#[derive(Clone, Copy)]
struct GridPoint {
    x: c_long,
    y: c_long,
}

/// # Safety
///
/// Unless one of them is null, `s` must be a C string and `pt` must have room for `strlen(s)`
/// points.
#[unsafe(no_mangle)]
unsafe extern "C" fn Piper(s: *mut c_char, pt: *mut GridPoint) {
    if s.is_null() || pt.is_null() {
        return;
    }
    // SAFETY: the caller promises a C string.
    let points = points(unsafe { CStr::from_ptr(s) }.to_bytes());
    // SAFETY: there is one point per byte, for which the caller promises room.
    unsafe { pt.copy_from_nonoverlapping(points.as_ptr(), points.len()) };
}

/// One point per byte. A byte that is no ASCII letter repeats the point before it.
fn points(text: &[u8]) -> Vec<GridPoint> {
    let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic());
    let walk = fold(&Spelling::new(letters.map(u8::to_ascii_uppercase)));
    let mut cells = walk.iter().map(|cell| {
        let offset = |axis: usize| cell[axis] as c_long - walk[0][axis] as c_long;
        GridPoint { x: offset(0), y: offset(1) }
    });
    let mut here = GridPoint { x: 0, y: 0 };
    let place = |byte: &u8| {
        if byte.is_ascii_alphabetic() {
            here = cells.next().unwrap_or(here);
        }
        here
    };
    text.iter().map(place).collect()
}

/// C has no way to hear of a panic, so then it gets a valid grid that took no search.
fn fold(spelling: &Spelling) -> Vec<GridCell> {
    if spelling.letters.is_empty() {
        return Vec::new();
    }
    let searched = panic::catch_unwind(|| {
        let budget = Budget { effort: Effort::Fast, ..Budget::default() };
        // Unlike the global pool, these threads end with the call, so the caller may fork.
        let search = |pool: &ThreadPool| pool.install(|| search::fold(spelling, &budget).walk);
        ThreadPoolBuilder::new().build_scoped(ThreadBuilder::run, search).ok()
    });
    searched.ok().flatten().unwrap_or_else(|| start::one_cell_each(spelling.letters.len()))
}
