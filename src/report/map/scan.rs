//! An uploaded picture of a map, made fit to serve.

use std::io::Cursor;

use image::{
    DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult,
    codecs::jpeg::JpegEncoder, metadata::Orientation,
};

const MOST_PIXELS: u64 = 50_000_000;

pub struct Scan {
    pub width: u32,
    pub height: u32,
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

fn damaged(why: ImageError) -> String {
    format!("That picture cannot be read ({why}). Save it again as a PNG")
}

impl Scan {
    /// The kind is told by the first bytes. Only the pixels are kept, turned upright, so that nothing
    /// active and none of a camera's notes reach the players.
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let (picture, format) = Self::upright(file)?;
        let is_photograph = matches!(format, ImageFormat::Jpeg | ImageFormat::WebP);
        if is_photograph && !picture.color().has_alpha() { Self::jpeg(picture) } else { Self::png(picture) }
            .map_err(damaged)
    }

    /// A light copy, with no side longer than so many pixels.
    pub fn within(file: &[u8], pixels: u32) -> Result<Self, String> {
        let (mut picture, _) = Self::upright(file)?;
        if picture.width().max(picture.height()) > pixels {
            picture = picture.thumbnail(pixels, pixels);
        }
        let is_opaque =
            !picture.color().has_alpha() || picture.pixels().all(|(_, _, pixel)| pixel[3] == u8::MAX);
        if is_opaque { Self::jpeg(picture) } else { Self::png(picture) }.map_err(damaged)
    }

    fn upright(file: &[u8]) -> Result<(DynamicImage, ImageFormat), String> {
        let format = image::guess_format(file).ok().filter(ImageFormat::reading_enabled);
        let format = format.ok_or("That file is not a PNG, JPEG, GIF, WebP or BMP picture")?;
        let mut decoder =
            ImageReader::with_format(Cursor::new(file), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
            return Err(format!(
                "That picture is {width} by {height} pixels, and the most is 50 million in all. Scale it down"
            ));
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        picture.apply_orientation(orientation);
        Ok((picture, format))
    }

    pub(super) fn jpeg(picture: DynamicImage) -> ImageResult<Self> {
        let (picture, mut bytes) = (picture.into_rgb8(), Vec::new());
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 85))?;
        Ok(Self { width: picture.width(), height: picture.height(), media_type: "image/jpeg", bytes })
    }

    fn png(picture: DynamicImage) -> ImageResult<Self> {
        let mut bytes = Vec::new();
        picture.write_to(Cursor::new(&mut bytes), ImageFormat::Png)?;
        Ok(Self { width: picture.width(), height: picture.height(), media_type: "image/png", bytes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved_as(format: ImageFormat) -> Vec<u8> {
        let mut bytes = Vec::new();
        DynamicImage::new_rgb8(9, 5).write_to(Cursor::new(&mut bytes), format).unwrap();
        bytes
    }

    #[test]
    fn each_kind_of_picture_is_read_and_nothing_but_its_pixels_is_kept() {
        use ImageFormat::*;
        for format in [Png, Jpeg, Gif, WebP, Bmp] {
            let scan = Scan::read(&[saved_as(format), b"<script>".to_vec()].concat()).unwrap();
            assert_eq!((scan.width, scan.height), (9, 5), "{format:?}");
            assert!(!scan.bytes.ends_with(b"<script>"));
        }
    }

    #[test]
    fn what_is_no_picture_or_is_cut_short_or_is_huge_is_refused() {
        let mut huge = saved_as(ImageFormat::Bmp);
        huge[18..26].copy_from_slice(&[30_000u32.to_le_bytes(); 2].concat());
        for (file, cause) in [
            (b"<svg onload='x()'/>".to_vec(), "not a PNG"),
            (saved_as(ImageFormat::Png)[..45].to_vec(), "cannot be read"),
            (huge, "30000 by 30000"),
        ] {
            let why = Scan::read(&file).err().unwrap();
            assert!(why.contains(cause), "{why}");
        }
    }
}
