//! Text, measured with the fonts that will draw it. All lengths are in font sizes.

mod abridge;
mod face;
mod shaping;
#[cfg(test)]
mod tests;
mod wrap;

use std::sync::Arc;

pub use abridge::{abridged, abridged_apart};
pub use face::{Face, Outline};
pub use shaping::{Glyph, Line, is_right_to_left, printable};
use uncross_base::error::{Error, Result};

/// How far capitals and digits rise above the baseline in the built-in font.
pub const CAP_HEIGHT: f64 = 0.73;

/// The built-in faces come first, one for each style; the user's fonts follow.
const BUILT_IN: usize = 4;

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

/// The built-in font, and the user's fonts for the characters that it lacks.
pub struct Fonts {
    faces: Vec<Face>,
}

impl Default for Fonts {
    fn default() -> Self {
        use dejavu::sans_condensed::{bold, bold_oblique, oblique, regular};
        let files = [regular(), bold(), oblique(), bold_oblique()].into_iter();
        let styles =
            [FontStyle::Regular, FontStyle::Bold, FontStyle::Italic, FontStyle::BoldItalic];
        let faces = files.zip(styles).map(|(bytes, it)| Face::new(Arc::new(bytes), Some(it)));
        Self { faces: faces.collect::<Option<_>>().expect("the built-in font is sound") }
    }
}

impl Fonts {
    /// Takes the name and the content of each further font file, in order of preference.
    pub fn new(files: Vec<(String, Vec<u8>)>) -> Result<Self> {
        let mut fonts = Self::default();
        for (name, bytes) in files {
            let face = Face::new(Arc::new(bytes), None).ok_or_else(|| {
                Error::new("not a font with outlines; give a .ttf, .otf or .ttc file").in_file(name)
            })?;
            fonts.faces.push(face);
        }
        Ok(fonts)
    }

    /// In the order that [`Glyph::face`] counts.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    pub fn outline(&self, glyph: &Glyph) -> Outline {
        self.faces[glyph.face].outline(glyph.id)
    }

    /// The first face that has the character.
    fn face_for(&self, character: char, font_style: FontStyle) -> Option<usize> {
        let mut faces = std::iter::once(font_style as usize).chain(BUILT_IN..self.faces.len());
        faces.find(|&face| self.faces[face].covers(character))
    }
}
