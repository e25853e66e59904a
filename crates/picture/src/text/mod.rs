//! Text, measured with the fonts that will draw it. All lengths are in font sizes.

mod abridge;
mod face;
mod installed;
mod shaping;
mod styled;
#[cfg(test)]
mod tests;
mod wrap;

use std::sync::{Arc, LazyLock};

use unicode_width::UnicodeWidthChar;

pub use abridge::{abridged, abridged_apart};
pub use face::{EMOJI_MARGINS, Face, Outline};
pub use shaping::{Glyph, Line, is_right_to_left, printable};
pub use styled::{Run, RunStyle, StyledText};

use installed::InstalledFonts;
use uncross_base::error::{Error, Result};

/// How far capitals and digits rise above the baseline in the built-in font.
pub const CAP_HEIGHT: f64 = 0.73;

/// The built-in faces come first: one for each style, and then the same in monospace. The user's
/// fonts follow, and then the installed ones.
const BUILT_IN: usize = 8;
pub const FIRST_MONOSPACE: usize = 4;
/// WebAssembly saves a tenth of its download by letting the browser thicken and slant the regular
/// monospace face, whose letters are as wide as those of the others.
const HAS_MONOSPACE_STYLES: bool = cfg!(not(target_os = "unknown"));

/// They are looked for only when a character needs one.
static INSTALLED: LazyLock<InstalledFonts> = LazyLock::new(InstalledFonts::of_this_machine);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FontStyle {
    Regular,
    Bold,
    Italic,
    BoldItalic,
}

impl FontStyle {
    pub fn new(bold: bool, italic: bool) -> Self {
        [[Self::Regular, Self::Italic], [Self::Bold, Self::BoldItalic]][usize::from(bold)]
            [usize::from(italic)]
    }

    pub fn is_bold(self) -> bool {
        matches!(self, Self::Bold | Self::BoldItalic)
    }

    pub fn is_italic(self) -> bool {
        matches!(self, Self::Italic | Self::BoldItalic)
    }
}

/// The built-in font, and the user's and the installed fonts for the characters that it lacks.
pub struct Fonts {
    faces: Vec<Face>,
    installed: &'static LazyLock<InstalledFonts>,
}

impl Default for Fonts {
    fn default() -> Self {
        use dejavu::{sans_condensed as sans, sans_mono as mono};
        let files =
            [sans::regular(), sans::bold(), sans::oblique(), sans::bold_oblique()].into_iter();
        let files = files.chain(if HAS_MONOSPACE_STYLES {
            [mono::regular(), mono::bold(), mono::oblique(), mono::bold_oblique()]
        } else {
            [mono::regular(); 4]
        });
        let styles =
            [FontStyle::Regular, FontStyle::Bold, FontStyle::Italic, FontStyle::BoldItalic];
        let faces =
            files.zip(styles.repeat(2)).map(|(bytes, it)| Face::new(Arc::new(bytes), 0, Some(it)));
        Self {
            faces: faces.collect::<Option<_>>().expect("the built-in font is sound"),
            installed: &INSTALLED,
        }
    }
}

impl Fonts {
    /// Takes the name and the content of each further font file, in order of preference.
    pub fn new(files: Vec<(String, Vec<u8>)>) -> Result<Self> {
        let mut fonts = Self::default();
        for (name, bytes) in files {
            let face = Face::new(Arc::new(bytes), 0, None).ok_or_else(|| {
                Error::new("not a font with outlines; give a .ttf, .otf or .ttc file").in_file(name)
            })?;
            fonts.faces.push(face);
        }
        Ok(fonts)
    }

    /// The face of a [`Glyph`].
    pub fn face(&self, index: usize) -> &Face {
        let installed = || self.installed.face(index - self.faces.len());
        self.faces.get(index).or_else(installed).expect("a glyph's face has been read")
    }

    pub fn is_built_in(face: usize) -> bool {
        face < BUILT_IN
    }

    pub fn outline(&self, glyph: &Glyph) -> Outline {
        self.face(glyph.face).outline(glyph.id)
    }

    /// The first face that has the character, or else the style's own. `next` follows it.
    fn face_for(&self, character: char, next: Option<char>, style: &RunStyle) -> usize {
        let (sans, is_bold) = (style.font_style as usize, style.font_style.is_bold());
        let mono = FIRST_MONOSPACE + if HAS_MONOSPACE_STYLES { sans } else { 0 };
        let own = if style.monospace { mono } else { sans };
        let find = |is_emoji: bool| {
            let mut faces = [own, sans].into_iter().chain(BUILT_IN..self.faces.len());
            let has = |face: &Face| (face.has_color || !is_emoji) && face.covers(character);
            faces.find(|&face| has(&self.faces[face])).or_else(|| {
                // What a private character shows differs from font to font.
                let is_private = matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
                let installed =
                    (!is_private).then(|| self.installed.find(character, is_bold, is_emoji));
                Some(self.faces.len() + installed??)
            })
        };
        is_emoji(character, next)
            .then(|| find(true))
            .flatten()
            .or_else(|| find(false))
            .unwrap_or(own)
    }
}

/// Whether it asks to be drawn in colour. The symbols that do so unasked are the wide ones and
/// flags.
fn is_emoji(character: char, next: Option<char>) -> bool {
    match (character, next) {
        (_, Some('\u{fe0f}')) | ('\u{1f1e6}'..='\u{1f1ff}', _) => true,
        (_, Some('\u{fe0e}')) | ('\u{2630}'..='\u{2637}' | '\u{268a}'..='\u{268f}', _) => false,
        ('\u{231a}'..='\u{2b55}' | '\u{1f000}'..='\u{1faff}', _) => character.width() == Some(2),
        _ => false,
    }
}
