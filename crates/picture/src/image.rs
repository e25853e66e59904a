//! The images in nodes. Only PNG and JPEG files are ever embedded: an SVG file is drawn into a PNG
//! when it is read, so none of its scripts or references can reach an output.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use imagesize::ImageType;
#[cfg(not(target_os = "unknown"))]
use resvg::usvg;
use tiny_skia::{Pixmap, Transform};

use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Vector, xy};
use uncross_base::limits;
use uncross_base::wording::quoted;
use uncross_model::{Cell, CellImage, Network};

/// In font sizes: the longest side of an image whose size the file leaves open.
const LONGEST_SIDE: f64 = 20.0;
/// Of ordinary text.
const FONT_PIXELS: f64 = 14.0;
/// An SVG file is drawn with this many pixels for each of its own, which is sharp in print.
const SVG_DENSITY: f64 = 4.0;

/// A PNG or JPEG file.
#[derive(Debug, PartialEq)]
pub struct Image {
    pub file: Arc<Vec<u8>>,
    pub is_jpeg: bool,
    pub pixels: [usize; 2],
}

impl Image {
    pub fn new(file: Vec<u8>) -> Result<Self> {
        limits::IMAGE_BYTES.check(file.len())?;
        let kind = imagesize::image_type(&file).ok();
        let size =
            imagesize::blob_size(&file).ok().filter(|size| size.width > 0 && size.height > 0);
        let (Some(ImageType::Png | ImageType::Jpeg), Some(size)) = (kind, size) else {
            return Err(Error::new("it is no PNG, JPEG or SVG file"));
        };
        limits::IMAGE_PIXELS.check(size.width.saturating_mul(size.height))?;
        let is_jpeg = kind == Some(ImageType::Jpeg);
        Ok(Self { file: file.into(), is_jpeg, pixels: [size.width, size.height] })
    }

    /// An SVG document, drawn at a scale.
    #[cfg(not(target_os = "unknown"))]
    pub(crate) fn of_tree(tree: &usvg::Tree, scale: f64) -> Result<Self> {
        let sides = [tree.size().width(), tree.size().height()];
        let [width, height] = sides.map(|side| (f64::from(side) * scale).round().max(1.0) as u32);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| Error::new("it is too large"))?;
        let transform = Transform::from_scale(width as f32 / sides[0], height as f32 / sides[1]);
        resvg::render(tree, transform, &mut pixmap.as_mut());
        Self::new(pixmap.encode_png().map_err(Error::new)?)
    }

    pub fn data_url(&self) -> String {
        let kind = if self.is_jpeg { "jpeg" } else { "png" };
        format!("data:image/{kind};base64,{}", STANDARD.encode(&*self.file))
    }

    fn size(&self) -> Vector {
        xy(self.pixels[0] as f64, self.pixels[1] as f64)
    }
}

fn is_svg(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
}

/// Each time that a cell names one.
fn uses(network: &Network) -> impl Iterator<Item = &CellImage> {
    let tables = network.nodes.iter().filter_map(|node| node.style().cells.as_ref());
    tables.flat_map(Cell::with_inner).filter_map(|cell| cell.image.as_ref())
}

/// Puts the images that the networks of one input name into those networks.
pub struct ImageReader<'a> {
    reach: Reach<'a>,
    bytes: usize,
}

/// The files that may be opened.
enum Reach<'a> {
    /// Those under the folder of the input, if that is a file, so that a stranger's diagram cannot
    /// put private pictures into a published report.
    Beside(Option<&'a Path>),
    /// Any. A relative name is looked for in each of these folders.
    Anywhere(&'a [PathBuf]),
}

impl<'a> ImageReader<'a> {
    pub fn beside(input: Option<&'a Path>) -> Self {
        Self { reach: Reach::Beside(input), bytes: 0 }
    }

    /// With no folders, it opens nothing.
    pub fn anywhere(folders: &'a [PathBuf]) -> Self {
        Self { reach: Reach::Anywhere(folders), bytes: 0 }
    }

    /// Gives a warning if it leaves any out.
    pub fn embed(&mut self, network: &mut Network) -> Option<String> {
        let names = uses(network).map(|image| &image.name);
        let names: BTreeSet<_> =
            names.filter(|&it| !network.style.images.contains_key(it)).cloned().collect();
        let mut failures = Vec::new();
        for name in names {
            match self.read(&name) {
                Ok(image) => _ = network.style.images.insert(name, STANDARD.encode(&*image.file)),
                Err(cause) => {
                    failures.push(format!("left out the image {}: {cause}", quoted(&name)))
                }
            }
        }
        let first = failures.first()?;
        Some(match failures.len() - 1 {
            0 => first.clone(),
            more => format!("{first} (and {more} more)"),
        })
    }

    fn find(&self, name: &str) -> Result<PathBuf> {
        let input = match self.reach {
            Reach::Beside(input) => input,
            Reach::Anywhere(folders) => {
                let found = folders.iter().map(|folder| folder.join(name)).find(|it| it.is_file());
                return found.ok_or_else(|| Error::new("there is no such file"));
            }
        };
        let input =
            input.ok_or_else(|| Error::new("the input is no file, and so has no folder"))?;
        let folder = std::path::absolute(input).map_err(Error::new)?.with_file_name("");
        // Windows would call another machine to resolve `//host/share`.
        let path = Some(folder.join(name)).filter(|path| path.starts_with(&folder));
        let folder = folder.canonicalize().map_err(Error::new)?;
        // One message for all three, so that a report does not tell which files exist elsewhere.
        let path = path.and_then(|path| path.canonicalize().ok());
        let path = path.filter(|path| path.starts_with(&folder) && path.is_file());
        path.ok_or_else(|| Error::new("there is no such file under the input's folder"))
    }

    #[cfg(target_os = "unknown")]
    fn read(&mut self, _name: &str) -> Result<Image> {
        Err(Error::new("WebAssembly cannot open files"))
    }

    #[cfg(not(target_os = "unknown"))]
    fn read(&mut self, name: &str) -> Result<Image> {
        let path = self.find(name)?;
        let length =
            usize::try_from(path.metadata().map_err(Error::new)?.len()).unwrap_or(usize::MAX);
        limits::IMAGE_BYTES.check(length)?;
        self.bytes += length;
        limits::ALL_IMAGE_BYTES.check(self.bytes)?;
        let file = std::fs::read(path).map_err(Error::new)?;
        let image = if is_svg(name) { drawn(&file) } else { Image::new(file) }?;
        if !image.is_jpeg {
            // A PNG that is cut short would otherwise fail a whole PDF.
            Pixmap::decode_png(&image.file).map_err(Error::new)?;
        }
        self.bytes += image.file.len().saturating_sub(length);
        Ok(image)
    }
}

#[cfg(not(target_os = "unknown"))]
fn drawn(svg: &[u8]) -> Result<Image> {
    let mut fonts = fontdb::Database::new();
    for file in [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(file)));
    }
    // A family that is not there falls back on this one.
    fonts.set_serif_family("DejaVu Sans");
    let image_href_resolver = usvg::ImageHrefResolver {
        resolve_string: Box::new(|_, _| None),
        resolve_data: Box::new(|_, file, _| {
            let Image { file, is_jpeg, .. } = Image::new(file.to_vec()).ok()?;
            Some(if is_jpeg { usvg::ImageKind::JPEG(file) } else { usvg::ImageKind::PNG(file) })
        }),
    };
    let options = usvg::Options { fontdb: fonts.into(), image_href_resolver, ..Default::default() };
    let tree = usvg::Tree::from_data(svg, &options).map_err(Error::new)?;
    let longest = f64::from(tree.size().width().max(tree.size().height()));
    Image::of_tree(&tree, SVG_DENSITY * (LONGEST_SIDE * FONT_PIXELS / longest).min(1.0))
}

/// The images of a network that can be drawn. A stored network may be anyone's.
#[derive(Default)]
pub(crate) struct Images<'a> {
    by_name: HashMap<&'a str, Arc<Image>>,
    pub warning: Option<String>,
}

impl<'a> Images<'a> {
    pub fn new(network: &'a Network) -> Self {
        let mut counts = HashMap::<&str, usize>::new();
        uses(network).for_each(|image| *counts.entry(&image.name).or_default() += 1);
        let (mut images, mut all_pixels) = (Self::default(), 0_usize);
        for (name, text) in &network.style.images {
            let Some(&count) = counts.get(&**name) else { continue };
            let image = STANDARD.decode(&**text).map_err(Error::new).and_then(Image::new).and_then(
                |image| {
                    // An image is unpacked anew wherever it is drawn.
                    let pixels = (image.pixels[0] * image.pixels[1])
                        .saturating_mul(count)
                        .saturating_add(all_pixels);
                    limits::ALL_IMAGE_PIXELS.check(pixels)?;
                    all_pixels = pixels;
                    Ok(image)
                },
            );
            match image {
                Ok(image) => _ = images.by_name.insert(name, image.into()),
                Err(cause) => {
                    images.warning = Some(format!("left out the image {}: {cause}", quoted(name)))
                }
            }
        }
        images
    }

    /// With its size in font sizes.
    pub fn get(&self, CellImage { name, size }: &CellImage) -> Option<(Arc<Image>, Vector)> {
        let image = self.by_name.get(&**name)?;
        let own = image.size() * (1.0 / FONT_PIXELS / if is_svg(name) { SVG_DENSITY } else { 1.0 });
        let fits = [size[0] / own.x, size[1] / own.y].into_iter().filter(|&scale| scale > 0.0);
        let scale = fits.reduce(f64::min).unwrap_or((LONGEST_SIDE / own.x.max(own.y)).min(1.0));
        Some((image.clone(), own * scale.min(5.0 * LONGEST_SIDE / own.x.max(own.y))))
    }
}
