//! Writes each case to the files that the user names.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::{Pipeline, Task};
use crate::output::write_file;
use uncross_base::error::{Error, Result};
use uncross_formats::export;
use uncross_formats::results::Record;
use uncross_model::{Outcome, Solution};
use uncross_picture::render;
use uncross_picture::render::Look;
use uncross_picture::scene::{self, Scene, Style};
use uncross_picture::text::Fonts;

/// A file to write, in the format that its extension names.
#[derive(Clone, Debug)]
pub struct Destination {
    /// With several cases, a number is added to its stem.
    pub path: PathBuf,
    format: FileKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FileKind {
    Svg,
    Png,
    Pdf,
    Gif,
    Dot,
    Graphml,
    Gexf,
}

impl Destination {
    /// `None` for an unknown extension.
    pub fn new(path: PathBuf) -> Option<Self> {
        let format = match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => FileKind::Svg,
            "png" => FileKind::Png,
            "pdf" => FileKind::Pdf,
            "gif" => FileKind::Gif,
            "dot" | "gv" => FileKind::Dot,
            "graphml" => FileKind::Graphml,
            "gexf" => FileKind::Gexf,
            _ => return None,
        };
        Some(Self { path, format })
    }

    /// Whether it is a picture, and not a graph file.
    pub fn is_image(&self) -> bool {
        matches!(self.format, FileKind::Svg | FileKind::Png | FileKind::Pdf | FileKind::Gif)
    }

    /// Whether it is an SVG file.
    pub fn is_svg(&self) -> bool {
        self.format == FileKind::Svg
    }

    /// The bytes for this file, and the warnings of its picture.
    pub(crate) fn encode(
        &self,
        solution: &Solution,
        title: &str,
        look: &Look,
    ) -> Result<(Vec<u8>, Vec<String>)> {
        let mut writer = Encoder::new(solution, title, look);
        Ok((writer.encode(self.format)?, writer.warnings(self.format == FileKind::Png)))
    }

    /// With several cases, `grid.svg` becomes `grid-1.svg`, `grid-2.svg` and so on.
    fn path_for(&self, index: usize, cases: usize) -> PathBuf {
        if cases == 1 {
            return self.path.clone();
        }
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{:01$}.", index + 1, cases.to_string().len()));
        name.push(self.path.extension().unwrap_or_default());
        self.path.with_file_name(name)
    }
}

impl Pipeline<'_> {
    /// Solves the tasks and writes each to every destination.
    pub fn write_files(
        &self,
        tasks: Vec<Task>,
        destinations: &[Destination],
    ) -> Result<Vec<Record>> {
        let cases = tasks.len();
        let write = |index, outcome: &Outcome| {
            let files = destinations.iter().map(|file| (file.path_for(index, cases), file.format));
            Ok(write_case(outcome, &Vec::from_iter(files), self.look))
        };
        self.run(tasks, write, |_, record| record)
    }
}

fn write_case(outcome: &Outcome, files: &[(PathBuf, FileKind)], look: &Look) -> Record {
    let mut record = Record::new(outcome);
    let Ok(solution) = &outcome.solution else { return record };
    let start = Instant::now();
    let mut writer = Encoder::new(solution, &outcome.about.id, look);
    for (path, format) in files {
        match writer.write(path, *format) {
            Ok(()) => {
                let role = format!("{format:?}").to_lowercase();
                record.files.insert(role, path.display().to_string());
            }
            Err(error) => record.fail(&error),
        }
    }
    if writer.scene.is_some() {
        record.note_render_time(start.elapsed());
        record.warn(writer.warnings(record.files.contains_key("png")));
    }
    record
}

struct Encoder<'a> {
    solution: &'a Solution,
    title: &'a str,
    style: Style,
    fonts: &'a Fonts,
    /// Built for the first image.
    scene: Option<Scene>,
}

impl<'a> Encoder<'a> {
    fn new(solution: &'a Solution, title: &'a str, look: &'a Look) -> Self {
        let style = match solution {
            Solution::Drawing(drawing) => look.style.for_file(&drawing.network),
            Solution::Walk(_) => look.style.clone(),
        };
        Self { solution, title, style, fonts: &look.fonts, scene: None }
    }

    fn write(&mut self, path: &Path, format: FileKind) -> Result<()> {
        let bytes = self.encode(format).map_err(|error| error.in_file(path.display()))?;
        write_file(path, bytes)
    }

    fn encode(&mut self, format: FileKind) -> Result<Vec<u8>> {
        let (fonts, options) = (self.fonts, &self.style.clone());
        match (format, self.solution) {
            (FileKind::Gif, _) => render::gif(&self.animated()?, fonts, options),
            (FileKind::Svg, Solution::Walk(_)) if options.animate => {
                render::svg(&self.animated()?, fonts, options).map(String::into_bytes)
            }
            (FileKind::Svg, _) => render::svg(self.scene(), fonts, options).map(String::into_bytes),
            (FileKind::Png, _) => render::png(self.scene(), fonts, options),
            (FileKind::Pdf, _) => render::pdf(self.scene(), fonts, options),
            (FileKind::Dot, Solution::Drawing(drawing)) => export::readable(export::dot(drawing)),
            (FileKind::Graphml, Solution::Drawing(drawing)) => {
                export::readable(export::graphml(drawing))
            }
            (FileKind::Gexf, Solution::Drawing(drawing)) => export::readable(export::gexf(drawing)),
            (_, Solution::Walk(_)) => {
                Err(Error::new("a letter grid needs .svg, .png, .pdf or .gif"))
            }
        }
    }

    fn warnings(self, has_png: bool) -> Vec<String> {
        let Some(scene) = self.scene else { return Vec::new() };
        let png_warning = render::png_warning(&scene, &self.style).filter(|_| has_png);
        let too_small = render::type_warning(&scene, &self.style);
        scene.warnings.into_iter().chain(png_warning).chain(too_small).collect()
    }

    fn animated(&mut self) -> Result<Scene> {
        let scene = scene::animated(self.solution, self.title, &self.style, self.fonts)?;
        // The still picture has the same warnings, and is the one that is asked for them.
        self.scene();
        Ok(scene)
    }

    fn scene(&mut self) -> &Scene {
        let (style, fonts) = (&self.style, self.fonts);
        self.scene.get_or_insert_with(|| scene::build(self.solution, self.title, style, fonts))
    }
}
