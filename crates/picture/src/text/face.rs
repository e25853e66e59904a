//! One font file: its shaping, its outlines and its subsets.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
#[cfg(not(target_os = "unknown"))]
use resvg::usvg;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use tiny_skia::{Path, PathBuilder, Transform};

use super::FontStyle;
use crate::image::Image;

/// How far the image of an emoji reaches to each side of it, above its baseline and below.
pub const EMOJI_MARGINS: [f64; 3] = [0.1, 1.1, 0.35];
/// The font size at which it is drawn. Fonts of bitmaps have them about that large.
const EMOJI_PIXELS: f64 = 100.0;

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;
type Plans = HashMap<(Option<Script>, Direction), Arc<ShapePlan>>;

/// A glyph's shape in font sizes, with y growing downwards; `None` for a blank.
pub type Outline = Option<Arc<Path>>;

pub struct Face {
    pub bytes: Bytes,
    /// Which font of a collection it is.
    pub index: u32,
    pub has_color: bool,
    /// Safe to quote in CSS.
    pub family: String,
    /// `None` for a further font that serves every style.
    pub font_style: Option<FontStyle>,
    font: harfrust::Font,
    plans: Mutex<Plans>,
    outlines: Mutex<HashMap<u32, Outline>>,
    emoji: Mutex<HashMap<String, Option<Arc<Image>>>>,
}

impl Face {
    pub(super) fn new(bytes: Bytes, index: u32, font_style: Option<FontStyle>) -> Option<Self> {
        let tables = FontRef::from_index((*bytes).as_ref(), index).ok()?;
        let has_color = has_color(&tables);
        if !has_color && tables.outline_glyphs().format().is_none() {
            return None;
        }
        let name = tables.localized_strings(StringId::FAMILY_NAME).english_or_first()?;
        let family = name.chars().filter(|c| c.is_alphanumeric() || " -_.".contains(*c)).collect();
        let font =
            harfrust::Font::new(bytes.clone(), index).filter(|font| font.units_per_em() > 0)?;
        let (plans, outlines, emoji) = Default::default();
        Some(Self { bytes, index, has_color, family, font_style, font, plans, outlines, emoji })
    }

    pub fn covers(&self, character: char) -> bool {
        self.font.charmap().map_unicode(character).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// The length of one of the font's own units.
    pub(super) fn unit(&self) -> f32 {
        1.0 / f32::from(self.font.units_per_em())
    }

    /// The glyphs of a run in one direction, from left to right.
    pub(super) fn shape(&self, text: &str, direction: Direction) -> Buffer {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        // Planning costs many times more than shaping a name.
        let plan = remembered(&self.plans, (buffer.script(), direction), || {
            Arc::new(ShapePlan::new(&self.font, direction, buffer.script(), None, &[]))
        });
        let options = ShapeOptions::new().plan(Some(&plan));
        match harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, options) {
            Ok(()) => buffer,
            Err(_) => Buffer::new(),
        }
    }

    pub fn outline(&self, glyph: u32) -> Outline {
        remembered(&self.outlines, glyph, || {
            let tables = FontRef::from_index((*self.bytes).as_ref(), self.index).ok()?;
            let mut pen = GlyphPen(PathBuilder::new());
            let outline = tables.outline_glyphs().get(GlyphId::new(glyph))?;
            outline.draw((Size::unscaled(), LocationRef::default()), &mut pen).ok()?;
            let upright = Transform::from_scale(self.unit(), -self.unit());
            pen.0.finish()?.transform(upright).map(Arc::new)
        })
    }

    #[cfg(target_os = "unknown")]
    pub fn emoji(&self, _text: &str, _width: f64) -> Option<Arc<Image>> {
        None
    }

    /// An emoji of this width with its margins, in whichever way the font stores its colours.
    #[cfg(not(target_os = "unknown"))]
    pub fn emoji(&self, text: &str, width: f64) -> Option<Arc<Image>> {
        remembered(&self.emoji, text.to_owned(), || {
            let mut fonts = fontdb::Database::new();
            let faces = fonts.load_font_source(fontdb::Source::Binary(self.bytes.clone()));
            let own = *faces
                .iter()
                .find(|&&id| fonts.face(id).is_some_and(|it| it.index == self.index))?;
            let font_resolver = usvg::FontResolver {
                select_font: Box::new(move |_, _| Some(own)),
                select_fallback: Box::new(|_, _, _| None),
            };
            let options =
                usvg::Options { fontdb: fonts.into(), font_resolver, ..Default::default() };
            let [side, above, below] = EMOJI_MARGINS.map(|margin| margin * EMOJI_PIXELS);
            let text = svg::node::element::Text::new(text).set("font-size", EMOJI_PIXELS);
            let document = svg::Document::new()
                .set("width", width * EMOJI_PIXELS + 2.0 * side)
                .set("height", above + below)
                .add(text.set("x", side).set("y", above));
            let tree = usvg::Tree::from_str(&document.to_string(), &options).ok()?;
            Image::of_tree(&tree, 1.0).ok().map(Arc::new)
        })
    }

    /// A font file that shapes these characters as the whole font does. `None` for CFF outlines,
    /// and colours, which skera would drop, and for a variable font, which a browser would vary as
    /// we do not.
    pub fn subset(&self, characters: &BTreeSet<char>) -> Option<Vec<u8>> {
        use skera::SubsetFlags as Flags;
        let tables = FontRef::from_index((*self.bytes).as_ref(), self.index).ok()?;
        if tables.table_data(Tag::new(b"glyf")).is_none()
            || !tables.axes().is_empty()
            || self.has_color
        {
            return None;
        }
        let mut drop_tables = skera::parse_tag_list("MATH,FFTM,kern").ok()?;
        drop_tables.extend(skera::DEFAULT_DROP_TABLES.iter().copied());
        let plan = skera::Plan::new(
            &Default::default(),
            &characters.iter().map(|&character| u32::from(character)).collect(),
            &tables,
            // Without the outline of the box, an uncovered character would be invisible.
            Flags::SUBSET_FLAGS_NO_HINTING | Flags::SUBSET_FLAGS_NOTDEF_OUTLINE,
            &drop_tables,
            &skera::parse_tag_list("*").ok()?,
            &skera::DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
            &skera::parse_name_ids("0,1,2,4,6").ok()?,
            &skera::parse_name_languages("1033").ok()?,
        );
        skera::subset_font(&tables, &plan).ok()
    }
}

pub(super) fn has_color(font: &FontRef) -> bool {
    [b"CBDT", b"sbix", b"COLR", b"SVG "]
        .into_iter()
        .any(|tag| font.table_data(Tag::new(tag)).is_some())
}

pub(super) fn remembered<K: std::hash::Hash + Eq, V: Clone>(
    memory: &Mutex<HashMap<K, V>>,
    key: K,
    make: impl FnOnce() -> V,
) -> V {
    memory.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(make).clone()
}

struct GlyphPen(PathBuilder);

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
