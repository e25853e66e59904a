//! The cases of `data/`, built into the binary for `report --demo`.

use crate::output::write_file;
use crate::pipeline::{Task, gather};
use uncross_base::error::{Error, Result};
use uncross_formats::input::{self, ReadOptions};

macro_rules! bundle {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!("../../data/", $path)))),*]
    };
}

const FILES: &[(&str, &[u8])] = bundle![
    "classics/dodecahedron.csv",
    "classics/k5.csv",
    "classics/k8.csv",
    "classics/petersen.csv",
    "classics/tesseract.csv",
    "classics/three-utilities.dot",
    "contest/SexChart.in",
    "contest/hookups01.in",
    "contest/hookups02.in",
    "contest/hookups03.in",
    "contest/hookups04.in",
    "contest/names01.in",
    "contest/names02.in",
    "contest/names03.in",
    "contest/names04.in",
    "diagrams/peer-review.mmd",
    "diagrams/picture-crates.dot",
    "networks/florentine-families.csv",
    "networks/karate-club.graphml",
    "networks/les-miserables.tsv",
    "networks/meadow-food-web.dot",
    "networks/southern-women.json",
    "phrases.txt",
];

/// Unpacks the files for a moment, so that they are read exactly as a user's would be.
pub(super) fn tasks() -> Result<Vec<Task>> {
    let scratch = tempfile::tempdir().map_err(|error| {
        Error::new(format!("cannot unpack the bundled cases to a temporary folder: {error}"))
    })?;
    let folder = scratch.path().join("demo");
    for (name, bytes) in FILES {
        write_file(&folder.join(name), bytes)?;
    }
    let options = ReadOptions::default();
    let mut tasks =
        gather(&input::discover(std::slice::from_ref(&folder), None, &options), &options);
    let folder = folder.display().to_string();
    for task in &mut tasks {
        task.about.source = task.about.source.replace(&folder, "demo");
    }
    Ok(tasks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bundles_every_case_of_the_data_folder() {
        let options = ReadOptions::default();
        let data = [concat!(env!("CARGO_MANIFEST_DIR"), "/data").into()];
        let on_disk = gather(&input::discover(&data, None, &options), &options);
        let ids = |tasks: Vec<Task>| Vec::from_iter(tasks.into_iter().map(|task| task.about.id));
        assert_eq!(ids(tasks().unwrap()), ids(on_disk));
    }
}
