//! Joins the readers, which only name the images in nodes, to the code that can open them.

use uncross_formats::input::Source;
use uncross_model::{Case, Puzzle};
use uncross_picture::image::ImageReader;

/// The cases of a source, with the images that their nodes name.
pub fn with_images(mut cases: Vec<Case>, source: &Source) -> Vec<Case> {
    let mut reader = ImageReader::beside(source.file_on_disk());
    for Case { about, puzzle } in &mut cases {
        if let Ok(Puzzle::Network(network, _)) = puzzle {
            about.warnings.extend(reader.embed(network));
        }
    }
    cases
}
