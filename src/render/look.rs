//! The user's choices about the pictures.

use super::Options;
use crate::scene::Style;
use crate::text::Fonts;

pub(crate) struct Look {
    pub style: Style,
    pub fonts: Fonts,
    pub options: Options,
}
