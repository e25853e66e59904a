//! Pictures and other files of a solution, from Rust.

use std::path::Path;

use super::look::look;
use super::{Options, Warning, WarningKind};
use crate::PictureOptions;
use crate::output::write_file;
use crate::pipeline::{Arrangement, DISPLAY_LIST, Destination, Encoder, adapt};
use uncross_base::error::{Error, Result, guarded};
use uncross_base::geometry::Vector;
use uncross_base::wording::quoted;
use uncross_formats::results::Record;
use uncross_model::{About, Kind, Outcome, Solution};
use uncross_picture::render::Look;
use uncross_picture::scene::Theme;

/// A picture of a [`Drawing`](crate::Drawing) or a [`Walk`](crate::Walk), to be styled and then
/// encoded.
///
/// ```
/// use uncross::{Phrase, Solver, Theme};
///
/// let walk = Solver::new().fold(&Phrase::new("Level")?)?;
/// let png = walk.picture().theme(Theme::Dark).width(400).png()?;
/// assert!(png.starts_with(b"\x89PNG"));
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    solution: Solution,
    usual_title: &'static str,
    /// The shape of the page that the solution was laid out for.
    page: Option<Vector>,
    options: PictureOptions,
}

impl Picture {
    pub(super) fn new(solution: Solution, usual_title: &'static str, page: Option<Vector>) -> Self {
        Self { solution, usual_title, page, options: PictureOptions::new() }
    }

    uncross_base::setters! {
        options(options: PictureOptions) => options = options;
        title(title: &str) => options.title = Some(title.into());
        theme(theme: Theme) => options.theme = theme;
        clean() => options.clean = true;
        width(pixels: u32) => options.width = Some(pixels);
    }

    /// SVG 1.1, with the font embedded.
    pub fn svg(&self) -> Result<String> {
        String::from_utf8(self.encode("svg")?.0).map_err(Error::new)
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        Ok(self.encode("png")?.0)
    }

    /// The bytes of a PDF file with searchable text.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        Ok(self.encode("pdf")?.0)
    }

    /// The bytes of a file with this extension, and warnings of what it cannot show.
    ///
    /// It is `svg`, `png`, `pdf` or `json`, a results document; `dot`, `graphml` or `gexf` for a
    /// drawing; or `gif` for a walk.
    pub fn encode(&self, extension: &str) -> Result<(Vec<u8>, Vec<Warning>)> {
        if extension.eq_ignore_ascii_case("json") {
            return Ok((self.record().to_document_json().into(), Vec::new()));
        }
        let Some(file) = Destination::new(format!("picture.{extension}").into()) else {
            let known = "svg, png, pdf, gif, dot, graphml, gexf or json";
            return Err(Error::new(format!("unknown format {}; use {known}", quoted(extension))));
        };
        self.encoded(file.format())
    }

    /// The picture as paths and images in JSON, which Python's `plot` hands to matplotlib.
    #[doc(hidden)]
    pub fn display_list(&self) -> Result<(Vec<u8>, Vec<Warning>)> {
        self.encoded(DISPLAY_LIST)
    }

    fn encoded(&self, format: &str) -> Result<(Vec<u8>, Vec<Warning>)> {
        Options { pictures: self.options.clone(), ..Options::default() }.validate()?;
        let look = look(&self.options)?;
        let solution = guarded(|| self.fitted(&look))??;
        let encoder = Encoder::new(&solution, self.usual_title, &look);
        let bytes = guarded(|| encoder.check(format).and_then(|()| encoder.encode(format)))??;
        Ok((bytes, WarningKind::Picture.of(encoder.warnings(format == "png"))))
    }

    /// Writes the format that the extension names, in one step, and gives the warnings.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        let path = path.as_ref();
        let encoded = self.encode(&path.extension().unwrap_or_default().to_string_lossy());
        let (bytes, warnings) = encoded.map_err(|error| error.in_file(path.display()))?;
        write_file(path, bytes).map(|()| warnings)
    }

    /// A drawing is stretched to a page that it was not laid out for, as a stored one is.
    fn fitted(&self, Look { style, fonts }: &Look) -> Result<Solution> {
        let Solution::Drawing(drawing) = &self.solution else { return Ok(self.solution.clone()) };
        let mut asked = Arrangement { naming: style.naming(), ..Arrangement::default() };
        let page = style.page_in_file(&drawing.network);
        asked.options.page = page.filter(|_| page != self.page);
        adapt(drawing.clone(), &asked, Some(fonts), &mut Vec::new()).map(Solution::Drawing)
    }

    pub(super) fn record(&self) -> Record {
        let kind =
            if matches!(self.solution, Solution::Walk(_)) { Kind::Piper } else { Kind::Graph };
        let about = About::new(self.usual_title, kind, String::new());
        Record::new(&Outcome::new(about, Ok(self.solution.clone())))
    }
}
