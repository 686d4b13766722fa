//! Fits a picture to what every provider takes.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgb, RgbImage};

const MOST_PIXELS: u64 = 64_000_000;
const LONGEST_SIDE: u32 = 2000;
/// Ten of these fit into one request, at any provider.
const LARGEST: usize = 1_300_000;
const THUMBNAIL_SIDE: u32 = 240;

pub struct Picture {
    /// A PNG or a JPEG, upright and without its metadata. Of an animation, the first frame.
    pub fitted: Vec<u8>,
    /// A JPEG.
    pub thumbnail: Vec<u8>,
}

pub(crate) fn is_one(bytes: &[u8]) -> bool {
    matches!(
        image::guess_format(bytes),
        Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP | ImageFormat::Gif)
    )
}

pub fn fitted(bytes: &[u8]) -> Result<Picture> {
    const DAMAGED: &str = "the picture cannot be read";
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let is_a_photo = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder().context(DAMAGED)?;
    let (width, height) = decoder.dimensions();
    ensure!(
        u64::from(width) * u64::from(height) <= MOST_PIXELS,
        "it has {width} × {height} pixels, and the limit is {} million",
        MOST_PIXELS / 1_000_000
    );
    let orientation = decoder.orientation().context(DAMAGED)?;
    let mut picture = within(in_columns(DynamicImage::from_decoder(decoder).context(DAMAGED)?), LONGEST_SIDE);
    picture.apply_orientation(orientation);
    let mut picture = DynamicImage::from(on_white(&picture));
    let thumbnail = jpeg(&within(picture.clone(), THUMBNAIL_SIDE))?;

    // A screenshot's small text is kept sharp if it can be.
    let mut fitted = Vec::new();
    if !is_a_photo {
        picture.write_to(Cursor::new(&mut fitted), ImageFormat::Png)?;
    }
    while fitted.is_empty() || fitted.len() > LARGEST {
        fitted = jpeg(&picture)?;
        let smaller = picture.width().max(picture.height()) * 3 / 4;
        picture = if fitted.len() > LARGEST { within(picture, smaller) } else { picture };
    }
    Ok(Picture { fitted, thumbnail })
}

/// A screenshot of a whole page would shrink to a strip that nobody can read, so its parts are set side by side.
fn in_columns(picture: DynamicImage) -> DynamicImage {
    let (width, height) = (picture.width(), picture.height());
    let columns = (f64::from(height) / f64::from(width.max(1))).sqrt().round() as u32;
    if height <= LONGEST_SIDE * 2 || columns < 2 {
        return picture;
    }
    let part = height.div_ceil(columns);
    let mut sheet = DynamicImage::new(width * columns, part, picture.color());
    for column in 0..columns {
        image::imageops::replace(&mut sheet, &picture, i64::from(column * width), -i64::from(column * part));
    }
    sheet
}

fn within(picture: DynamicImage, side: u32) -> DynamicImage {
    if picture.width().max(picture.height()) > side { picture.thumbnail(side, side) } else { picture }
}

fn on_white(picture: &DynamicImage) -> RgbImage {
    if !picture.has_alpha() {
        return picture.to_rgb8();
    }
    let source = picture.to_rgba8();
    RgbImage::from_fn(source.width(), source.height(), |x, y| {
        let [red, green, blue, alpha] = source[(x, y)].0;
        Rgb([red, green, blue].map(|level| 255 - (u16::from(255 - level) * u16::from(alpha) / 255) as u8))
    })
}

fn jpeg(picture: &DynamicImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 82))?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
        let mut bytes = Vec::new();
        picture.into().write_to(Cursor::new(&mut bytes), format).unwrap();
        bytes
    }

    #[test]
    fn every_format_is_fitted_and_what_is_clear_becomes_white() {
        for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif] {
            let fitted = fitted(&encoded(image::RgbaImage::new(2500, 10), format)).unwrap().fitted;
            let fitted = image::load_from_memory(&fitted).unwrap().into_rgb8();
            assert_eq!((fitted.dimensions(), fitted[(5, 5)]), ((2000, 8), Rgb([255; 3])), "{format:?}");
        }
    }

    #[test]
    fn a_whole_page_is_set_in_columns() {
        let page =
            DynamicImage::from(image::GrayImage::from_fn(100, 4900, |_, down| image::Luma([(down / 700) as u8])));
        let sheet = in_columns(page).into_luma8();
        assert_eq!((sheet.dimensions(), sheet[(350, 10)].0), ((700, 700), [3]));
    }

    #[test]
    fn a_bomb_is_refused_by_its_header() {
        let mut gif = encoded(image::RgbaImage::new(1, 1), ImageFormat::Gif);
        gif[6..10].copy_from_slice(&[0x30, 0x75, 0x30, 0x75]);
        assert_eq!(fitted(&gif).err().unwrap().to_string(), "it has 30000 × 30000 pixels, and the limit is 64 million");
    }
}
