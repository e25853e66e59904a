//! The user's choices about the pictures, with the fonts that they name.

use std::path::Path;

use uncross_base::error::{Error, Result};

use crate::scene::Style;
use crate::text::Fonts;

#[derive(Default)]
pub struct Look {
    pub style: Style,
    pub fonts: Fonts,
}

impl Look {
    /// Fails if a font cannot be read.
    pub fn new(style: &Style) -> Result<Self> {
        let given = (1..).zip(&style.font_contents);
        let given = given.map(|(number, bytes)| Ok((format!("font {number}"), bytes.to_vec())));
        let files = style.font.iter().map(|path| read_font(path)).chain(given);
        Ok(Self { style: style.clone(), fonts: Fonts::new(files.collect::<Result<_>>()?)? })
    }
}

fn read_font(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = path.display().to_string();
    if !path.is_file() {
        return Err(Error::new("no such font file").in_file(name));
    }
    let bytes = std::fs::read(path).map_err(|error| Error::new(error).in_file(&name))?;
    Ok((name, bytes))
}
