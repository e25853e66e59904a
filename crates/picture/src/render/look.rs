//! The user's choices about the pictures.

use super::Options;
use crate::scene::Style;
use crate::text::Fonts;
use uncross_model::Arrangement;

pub struct Look {
    pub style: Style,
    pub fonts: Fonts,
    pub options: Options,
}

impl Look {
    /// The width over the height of the room for the drawing, if the page has both sides.
    pub fn page_shape(&self) -> Option<f64> {
        self.style.page_shape()
    }

    /// Tells a layout what it must know of the pictures.
    pub fn inform(&self, arrangement: &mut Arrangement) {
        arrangement.page_shape = self.page_shape();
        arrangement.naming = self.style.naming.clone();
    }
}
