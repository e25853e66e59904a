//! Every picture that a report keeps of one case.

use uncross_base::error::Result;
use uncross_base::geometry::Bounds;
use uncross_model::Solution;
use uncross_picture::render::{self, Look};
use uncross_picture::scene::{self, Scene, Style};

pub(super) struct Pictures {
    /// What the page shows. Without a printed size it has every layer, whatever the options say.
    /// With one, an atlas or a key would take room from the drawing, so it is the picture asked
    /// for.
    pub viewed: Version,
    /// Whether that has an atlas, and whether its hotspots are to show at first.
    pub has_atlas: bool,
    pub shows_hotspots: bool,
    pub clean: Version,
    /// What the options ask for, with its PNG, unless that is the clean picture.
    pub annotated: Option<(Version, Vec<u8>)>,
    pub warnings: Vec<String>,
    clean_png: Vec<u8>,
    /// `None` if it cannot be made, as with a font that may not be embedded.
    clean_pdf: Option<Vec<u8>>,
    thumbnail: Vec<u8>,
}

#[derive(Clone)]
pub(super) struct Version {
    pub scene: Scene,
    pub svg: String,
}

impl Pictures {
    pub fn draw(solution: &Solution, title: &str, look: &Look) -> Result<Self> {
        let Look { style, fonts } = look;
        let version = |style: &Style| -> Result<_> {
            let scene = scene::build(solution, title, style, fonts);
            Ok(Version { svg: render::svg(&scene, fonts, style)?, scene })
        };
        let asked = version(style)?;
        let variant =
            |other: Style| if other == *style { Ok(asked.clone()) } else { version(&other) };
        let usual = Style { atlas: None, hotspots: None, index: false, ..style.clone() };
        let shown = match style.size {
            Some(_) if style.panels.is_none() => Style { is_viewed: true, ..style.settled() },
            _ => Style { clean: false, size: None, panels: None, ..usual.clone() },
        };
        let (has_atlas, shows_hotspots) = (shown.has_atlas(), shown.has_hotspots());
        let viewed = variant(Style { puzzle: false, ..shown })?;
        let viewed = match viewed.scene.without_hyperlinks() {
            Some(scene) => Version { svg: render::svg(&scene, fonts, style)?, scene },
            None => viewed,
        };
        let clean = variant(Style { clean: true, ..usual })?;

        let pdf = render::pdf(&clean.scene, fonts, style);
        let mut warnings = asked.scene.warnings.clone();
        warnings.extend(render::png_warning(&asked.scene, style));
        warnings.extend(render::type_warning(&asked.scene, style));
        warnings.extend(pdf.as_ref().err().map(|error| format!("there is no PDF: {error}")));
        let png = |version: &Version| render::png(&version.scene, fonts, style);
        let asked_png = (asked.svg != clean.svg).then(|| png(&asked)).transpose()?;
        Ok(Self {
            clean_png: png(&clean)?,
            clean_pdf: pdf.ok(),
            thumbnail: render::thumbnail(&asked.scene, fonts)?,
            annotated: asked_png.map(|png| (asked, png)),
            warnings,
            viewed,
            has_atlas,
            shows_hotspots,
            clean,
        })
    }

    /// By their roles in the site map.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &[u8])> {
        let (asked, png) = match &self.annotated {
            Some((version, png)) => (version, png),
            None => (&self.clean, &self.clean_png),
        };
        let files = [
            ("svg", asked.svg.as_bytes()),
            ("png", png),
            ("clean_svg", self.clean.svg.as_bytes()),
            ("clean_png", &self.clean_png),
            ("thumbnail", &self.thumbnail),
        ];
        files.into_iter().chain(self.clean_pdf.as_deref().map(|pdf| ("clean_pdf", pdf)))
    }
}

/// A box as the scripts take it, without digits that no screen shows.
pub(super) fn short_box(area: Bounds) -> [f64; 4] {
    [area.low.x, area.low.y, area.width(), area.height()]
        .map(|length| (length * 10.0).round() / 10.0)
}
