//! Builds a caller against the header and each library, as C and as C++.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Run, Scratch, has_program};

const WOODCHUCK: &str = "How much wood would a woodchuck chuck if a woodchuck could chuck wood?";

enum Linking {
    Shared,
    Static,
}

#[test]
fn c_calls_the_shared_library() {
    check_caller("cc", "c", Linking::Shared);
}

#[test]
fn c_calls_the_static_library() {
    check_caller("cc", "c", Linking::Static);
}

#[test]
fn cpp_calls_the_shared_library() {
    check_caller("c++", "c++", Linking::Shared);
}

#[test]
fn cpp_calls_the_static_library() {
    check_caller("c++", "c++", Linking::Static);
}

fn check_caller(compiler: &str, language: &str, linking: Linking) {
    if !has_program(compiler) {
        return;
    }
    let scratch = Scratch::new();
    let caller = scratch.path("caller");
    build(Command::new(compiler).args(["-x", language]), linking, &caller);
    assert_eq!(area(WOODCHUCK, &call(&caller, WOODCHUCK)), 16);
    assert!(call(&caller, "").is_empty());
    assert_eq!(call(&caller, "1, 2?"), [[0, 0]; 5]);
    let accented = "¡Née, noon!";
    assert_eq!(area(accented, &call(&caller, accented)), 4);
}

fn build(compiler: &mut Command, linking: Linking, caller: &Path) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    compiler.args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-I"]).arg(root.join("include"));
    compiler.arg(root.join("tests/it/piper/caller.c")).args(["-x", "none", "-o"]).arg(caller);
    let folder = library_folder();
    match linking {
        Linking::Shared => {
            let run_path = format!("-Wl,-rpath,{}", folder.display());
            compiler.arg("-L").arg(&folder).args(["-luncross", &run_path])
        }
        Linking::Static => {
            compiler.arg(folder.join("libuncross.a")).args(["-lpthread", "-ldl", "-lm"])
        }
    };
    let run = Run::of(compiler);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
}

/// Builds the libraries, which `cargo test` does not do because no Rust program can link them.
fn library_folder() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--package", "uncross-c", "--message-format", "json"]);
    let run = Run::of(cargo.current_dir(env!("CARGO_MANIFEST_DIR")));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    let mut messages = run.stdout.lines().rev().flat_map(serde_json::from_str::<serde_json::Value>);
    let library = messages.find(|message| message["target"]["name"] == "uncross").unwrap();
    Path::new(library["filenames"][0].as_str().unwrap()).parent().unwrap().to_owned()
}

fn call(caller: &Path, text: &str) -> Vec<[i64; 2]> {
    // Cargo's search path would prefer a library left by an earlier `cargo build`.
    let run = Run::of(Command::new(caller).arg(text).env_remove("LD_LIBRARY_PATH"));
    assert_eq!(run.status, Some(0), "{text:?} wrote past its end, or crashed: {}", run.stderr);
    let point = |line: &str| {
        let (x, y) = line.split_once(' ').unwrap();
        [x.parse().unwrap(), y.parse().unwrap()]
    };
    run.stdout.lines().map(point).collect()
}

/// Checks the challenge's rules, byte by byte.
fn area(text: &str, points: &[[i64; 2]]) -> i64 {
    assert_eq!(points.len(), text.len());
    let mut grid = HashMap::new();
    let mut here = [0, 0];
    for (byte, &point) in text.to_ascii_uppercase().bytes().zip(points) {
        let distance = (point[0] - here[0]).abs().max((point[1] - here[1]).abs());
        assert_eq!(distance, i64::from(byte.is_ascii_alphabetic() && !grid.is_empty()));
        if byte.is_ascii_alphabetic() {
            assert_eq!(*grid.entry(point).or_insert(byte), byte);
        }
        here = point;
    }
    let side = |axis: usize| {
        let values = grid.keys().map(|cell| cell[axis]);
        values.clone().max().unwrap() - values.min().unwrap() + 1
    };
    side(0) * side(1)
}
