//! The choices about pictures, from Rust.

use uncross_base::error::Result;
use uncross_picture::render::{self, Look};
use uncross_picture::scene::{Style, Theme, check_min_font};
use uncross_picture::text::Fonts;

/// How pictures look. Each option means what the command line's of the same name does.
///
/// ```
/// use uncross::{NetworkBuilder, PictureOptions, Solver, Theme};
///
/// let network = NetworkBuilder::new().link("a", "b").attribute("a", "team", "Owls").build()?;
/// let options = PictureOptions::new().theme(Theme::Print).color_by("team").clean();
/// let svg = Solver::new().draw(&network)?.picture().options(options).svg()?;
/// assert!(svg.contains("Owls"));
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PictureOptions {
    style: Style,
    encoding: render::Options,
    fonts: Vec<(String, Vec<u8>)>,
}

impl PictureOptions {
    /// The command line's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the heading.
    pub fn title(mut self, title: &str) -> Self {
        self.style.title = Some(title.to_owned());
        self
    }

    /// Sets the colours.
    pub fn theme(mut self, theme: Theme) -> Self {
        self.style.theme = theme;
        self
    }

    /// Leaves out the hotspots, atlas and caption.
    pub fn clean(mut self) -> Self {
        self.style.clean = true;
        self
    }

    /// Colours the nodes by this attribute.
    pub fn color_by(mut self, attribute: &str) -> Self {
        self.style.color_by = Some(attribute.to_owned());
        self
    }

    /// Sets the colours of groups: `safe`, `muted`, `tableau`, `grey`, or a list like `teal,#e69f00`.
    pub fn palette(mut self, colors: &str) -> Result<Self> {
        self.style.groups = Some(colors.parse()?);
        Ok(self)
    }

    /// Sets where the names stand, by the words of `--node-style`, such as `boxes` or `dots`.
    pub fn node_style(mut self, style: &str) -> Result<Self> {
        self.style.nodes = style.parse()?;
        Ok(self)
    }

    /// Sizes the nodes by this attribute. `degree` is always known.
    pub fn size_by(mut self, attribute: &str) -> Self {
        self.style.naming.size_by = Some(attribute.to_owned());
        self
    }

    /// Names the nodes by this attribute. `id` is always known.
    pub fn name_by(mut self, attribute: &str) -> Self {
        self.style.naming.name_by = Some(attribute.to_owned());
        self
    }

    /// Emphasises and always names one more node.
    pub fn highlight(mut self, name: &str) -> Self {
        self.style.naming.highlight.push(name.to_owned());
        self
    }

    /// Sets the printed size, such as `3.5in`, `89mm`, `7x4in` or `A0-landscape`.
    pub fn size(mut self, size: &str) -> Result<Self> {
        self.style.size = Some(size.parse()?);
        Ok(self)
    }

    /// Sets the smallest type in print.
    pub fn min_font(mut self, points: f64) -> Result<Self> {
        self.style.min_font = Some(check_min_font(points)?);
        Ok(self)
    }

    /// Draws the atlas of lettered and numbered cells or leaves it out, whether clean or not.
    pub fn atlas(mut self, is_drawn: bool) -> Self {
        self.style.atlas = Some(is_drawn);
        self
    }

    /// Marks the crossings or leaves the marks out, whether clean or not.
    pub fn hotspots(mut self, are_drawn: bool) -> Self {
        self.style.hotspots = Some(are_drawn);
        self
    }

    /// Lists the names with their atlas cells under the picture.
    pub fn index(mut self) -> Self {
        self.style.index = true;
        self
    }

    /// Shows a walk's letters alone, without the walk or the phrase.
    pub fn puzzle(mut self) -> Self {
        self.style.puzzle = true;
        self
    }

    /// Makes the SVG of a walk play it, letter by letter, as a GIF always does.
    pub fn animate(mut self) -> Self {
        self.encoding.animate = true;
        self
    }

    /// Leaves out the background.
    pub fn transparent(mut self) -> Self {
        self.style.transparent = true;
        self
    }

    /// Sets the width in pixels.
    pub fn width(mut self, pixels: u32) -> Self {
        self.encoding.width = Some(pixels);
        self
    }

    /// Sets the pixels per inch.
    pub fn dpi(mut self, dpi: u32) -> Self {
        self.encoding.dpi = Some(dpi);
        self
    }

    /// Draws text as shapes, which look the same everywhere but cannot be searched.
    pub fn outline_text(mut self) -> Self {
        self.encoding.outline_text = true;
        self
    }

    /// Adds the content of a font file, for characters that the built-in font lacks.
    pub fn font(mut self, file: Vec<u8>) -> Self {
        self.fonts.push((format!("font {}", self.fonts.len() + 1), file));
        self
    }

    /// Fails if a font cannot be read.
    pub(super) fn look(&self) -> Result<Look> {
        let Self { style, encoding, fonts } = self.clone();
        Ok(Look { style, fonts: Fonts::new(fonts)?, options: encoding })
    }
}
