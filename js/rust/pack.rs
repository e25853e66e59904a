//! Compresses a module when the package is built. This saves a quarter to a half of what gzip
//! leaves.
//!
//! LZMA is given the streams of `outlines`, each after its length, and then the module without
//! them.

mod host;
mod outlines;

use std::io::{self, Write};
use std::process::ExitCode;

use lzma_rust2::{LzmaOptions, LzmaWriter};
use uncross_base::error::Error;

fn main() -> ExitCode {
    host::serve(|arguments| compress(&rearranged(arguments[0].clone())).map_err(Error::new))
}

fn rearranged(mut module: Vec<u8>) -> Vec<u8> {
    let mut streams = [const { Vec::new() }; outlines::STREAMS];
    for range in outlines::glyphs(&module) {
        let glyph = &mut module[range];
        let bounds = outlines::each_field(glyph, |_, _| {});
        outlines::toggle_box(glyph, bounds);
        outlines::each_field(glyph, |stream, field| streams[stream].extend_from_slice(field));
        glyph.fill(0);
    }
    let framed =
        streams.into_iter().flat_map(|it| (it.len() as u32).to_le_bytes().into_iter().chain(it));
    framed.chain(module).collect()
}

fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    // Instructions are not aligned, so a byte's position tells nothing of it.
    let options = LzmaOptions { lc: 5, pb: 0, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    writer.finish()
}
