//! A chart as a PNG, since mail programs do not show SVG.

use std::sync::{Arc, LazyLock};

use adjutant_rules::model::map::Map;
use anyhow::Context;
use askama::Template;
use image::{
    RgbImage, Rgba,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use resvg::{
    tiny_skia::{Color, ColorU8, FilterQuality, Pixmap, PixmapPaint, PixmapRef, Transform},
    usvg::{self, FontdbResolver, Resolvers, Tree, fontdb},
};

use super::{Chart, Drawing, Scan, Underlay};

/// A map over a photograph or scan makes a huge PNG, and goes as a JPEG instead.
const MOST_PNG_BYTES: usize = 1_500_000;

/// The font is compiled in, so that a picture is the same on every machine.
static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans_condensed::regular())));
    let family = fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name.clone()).next();
    fonts.set_serif_family(family.unwrap_or_default());
    Arc::new(fonts)
});

impl Chart {
    /// `under` is the map's own picture, if it has one, with its file.
    pub fn picture(&self, map: &Map, under: Option<(Underlay, Vec<u8>)>) -> anyhow::Result<Scan> {
        let fonts = FontdbResolver::new(|| FONTS.clone());
        let drawing = Drawing::part(map, self).over(under.as_ref().map(|(underlay, _)| underlay.clone()));
        let tree = Tree::from_str(
            &drawing.render()?,
            &usvg::Options::default(),
            &Resolvers { font: &fonts, ..Resolvers::default() },
        )?;
        let (width, height) = tree.size().to_int_size().dimensions();
        let mut pixels = Pixmap::new(width, height).context("the map is too large to draw")?;
        pixels.fill(Color::from_rgba8(0xf7, 0xf2, 0xe0, 0xff));
        if let Some((underlay, file)) = &under {
            lay(&mut pixels, drawing.bounds(), underlay, file)?;
        }
        resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
        let opaque = RgbImage::from_raw(width, height, without_alpha(pixels.take()))
            .context("the map has no pixels")?;
        let mut bytes = Vec::new();
        opaque.write_with_encoder(PngEncoder::new_with_quality(
            &mut bytes,
            CompressionType::Default,
            FilterType::Adaptive,
        ))?;
        if bytes.len() <= MOST_PNG_BYTES {
            return Ok(Scan { width, height, media_type: "image/png", bytes });
        }
        Ok(Scan::jpeg(opaque.into())?)
    }
}

/// In place, since a copy would take as much memory again.
fn without_alpha(mut pixels: Vec<u8>) -> Vec<u8> {
    let count = pixels.len() / 4;
    let bytes = &mut pixels[..];
    let (mut from, mut to) = (0, 0);
    // With no call in the loop, this is quick in test builds too.
    while to < count * 3 {
        (bytes[to], bytes[to + 1], bytes[to + 2]) = (bytes[from], bytes[from + 1], bytes[from + 2]);
        (from, to) = (from + 4, to + 3);
    }
    pixels.truncate(count * 3);
    pixels
}

fn lay(
    pixels: &mut Pixmap,
    [left, top, ..]: [i64; 4],
    underlay: &Underlay,
    file: &[u8],
) -> anyhow::Result<()> {
    let mut scan = image::load_from_memory(file)?.into_rgba8();
    for Rgba([red, green, blue, alpha]) in scan.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let faded = ColorU8::from_rgba(*red, *green, *blue, *alpha).premultiply();
        (*red, *green, *blue) = (faded.red(), faded.green(), faded.blue());
    }
    let (width, height) = scan.dimensions();
    let place =
        Transform::from_scale(underlay.width as f32 / width as f32, underlay.height as f32 / height as f32)
            .post_translate((underlay.left - left as f64) as f32, (underlay.top - top as f64) as f32);
    let source = PixmapRef::from_bytes(&scan, width, height).context("the map's picture is too large")?;
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    pixels.draw_pixmap(0, 0, source, &paint, place, None);
    Ok(())
}
