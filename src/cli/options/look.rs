//! How pictures look.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use uncross_base::error::{Error, Result};
use uncross_model::Naming;
use uncross_picture::render::{self, Look};
use uncross_picture::scene::{NodeDisplay, PageSize, Palette, Style, Theme, check_min_font};
use uncross_picture::text::Fonts;

#[derive(Debug, Args)]
#[command(next_help_heading = "Pictures")]
pub(crate) struct LookOptions {
    /// The colours
    #[arg(long, value_enum, default_value_t)]
    theme: Theme,
    /// Leave out the hotspots, atlas and caption
    #[arg(long)]
    clean: bool,
    /// Draw the atlas of lettered and numbered cells, even on a clean picture
    #[arg(long, overrides_with = "no_atlas")]
    atlas: bool,
    /// Leave out the atlas
    #[arg(long)]
    no_atlas: bool,
    /// Mark the crossings, even on a clean picture
    #[arg(long, overrides_with = "no_hotspots")]
    hotspots: bool,
    /// Leave out the marks and the glow at crossings
    #[arg(long)]
    no_hotspots: bool,
    /// List the names with their atlas cells under the picture
    #[arg(long, conflicts_with = "no_atlas")]
    index: bool,
    /// The heading, in place of the case's id
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Colour the nodes by this attribute. `community` and `degree` are always known
    #[arg(long, value_name = "ATTRIBUTE", alias = "colour-by")]
    color_by: Option<String>,
    /// The colours of groups: safe, muted, tableau, grey (with shapes), or a list like teal,#e69f00
    #[arg(long, value_name = "COLOURS")]
    palette: Option<Palette>,
    /// Where the names stand
    #[arg(long, value_enum, value_name = "STYLE", default_value_t, ignore_case = true)]
    node_style: NodeDisplay,
    /// Size the nodes by this attribute. `degree` is always known
    #[arg(long, value_name = "ATTRIBUTE")]
    size_by: Option<String>,
    /// Name the nodes by this attribute. `id` is always known
    #[arg(long, value_name = "ATTRIBUTE")]
    name_by: Option<String>,
    /// Emphasise and always name this node. May be repeated
    #[arg(long, value_name = "NAME")]
    highlight: Vec<String>,
    /// The printed size: 3.5in, 89mm, 7x4in, A4, A0-landscape. Under 8in wide, the picture is clean
    #[arg(long, value_name = "SIZE")]
    size: Option<PageSize>,
    /// The smallest type in print [default: 7]
    #[arg(long, value_name = "POINTS", value_parser = points)]
    min_font: Option<f64>,
    /// The width in pixels [default: as wide as its names need]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..))]
    width: Option<u32>,
    /// Pixels per inch [default: 192, or 300 with --size]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    dpi: Option<u32>,
    /// Leave out the background
    #[arg(long)]
    transparent: bool,
    /// A .ttf, .otf or .ttc font for characters that the built-in one lacks. May be repeated
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    /// Draw text as shapes, which look the same everywhere but cannot be searched
    #[arg(long)]
    outline_text: bool,
    /// Play a phrase's walk in the SVG file, as a .gif always does
    #[arg(long)]
    animate: bool,
    /// Show a phrase's letters alone, without the walk or the words
    #[arg(long, conflicts_with = "animate")]
    puzzle: bool,
}

impl LookOptions {
    /// Reads the fonts.
    pub fn look(self) -> Result<Look> {
        let switch = |on: bool, off: bool| (on || off).then_some(on);
        let fonts = self.font.iter().map(|path| read_font(path)).collect::<Result<_>>()?;
        let style = Style {
            theme: self.theme,
            clean: self.clean,
            title: self.title,
            color_by: self.color_by,
            groups: self.palette,
            naming: Naming {
                name_by: self.name_by,
                size_by: self.size_by,
                highlight: self.highlight,
            },
            nodes: self.node_style,
            size: self.size,
            min_font: self.min_font,
            atlas: switch(self.atlas, self.no_atlas),
            hotspots: switch(self.hotspots, self.no_hotspots),
            index: self.index,
            transparent: self.transparent,
            puzzle: self.puzzle,
            ..Style::default()
        };
        let options = render::Options {
            width: self.width,
            dpi: self.dpi,
            outline_text: self.outline_text,
            animate: self.animate,
        };
        Ok(Look { style, fonts: Fonts::new(fonts)?, options })
    }
}

fn points(text: &str) -> Result<f64> {
    check_min_font(text.trim_end_matches("pt").trim().parse().unwrap_or(f64::NAN))
}

fn read_font(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = path.display().to_string();
    if !path.is_file() {
        return Err(Error::new("no such font file").in_file(name));
    }
    let bytes = std::fs::read(path).map_err(|error| Error::new(error).in_file(&name))?;
    Ok((name, bytes))
}
