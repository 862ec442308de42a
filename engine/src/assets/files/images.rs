//! PNG, JPEG, BMP and TGA.

use super::Budget;
use crate::assets::Image;
use crate::{Error, Result};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use std::io::Cursor;
use std::path::Path;

const LONGEST_SIDE: u32 = 16_384;
const TGA_DESCRIPTOR: usize = 17;

/// Reads a PNG, JPEG, BMP or TGA file of up to 16,384 pixels a side. A photograph is turned upright.
pub fn load_image(path: impl AsRef<Path>) -> Result<Image> {
    let (path, mut budget) = (path.as_ref(), Budget::default());
    budget
        .read(path)
        .and_then(|bytes| decode(&bytes, path, true, &mut budget))
        .map_err(|cause| Error::file(path, cause))
}

/// The format goes by the contents; only a TGA, which has no signature, needs its `name`.
pub(super) fn decode(
    bytes: &[u8],
    name: &Path,
    upright: bool,
    budget: &mut Budget,
) -> Result<Image> {
    let by_name = ImageFormat::from_path(name).ok().filter(|&format| format == ImageFormat::Tga);
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled).or(by_name);
    let mut reader = ImageReader::with_format(
        Cursor::new(bytes),
        format.ok_or("this is not a PNG, JPEG, BMP or TGA image")?,
    );
    if format == Some(ImageFormat::Jpeg) && !jpeg_is_whole(bytes) {
        return Err("the image is damaged: it is cut short".into());
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(1 << 30);
    reader.limits(limits);

    let damaged = |cause: image::ImageError| {
        format!(
            "the image is damaged, or of a kind that is not supported: {}",
            cause.to_string().trim().replace('\n', " ")
        )
    };
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.min(height) == 0 || width.max(height) > LONGEST_SIDE {
        return Err(format!(
            "the image is {width}x{height}, and each side must be from 1 to {LONGEST_SIDE}"
        )
        .into());
    }
    budget.pixels.spend(width * height)?;
    let orientation = decoder.orientation().ok().filter(|_| upright);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    orientation.into_iter().for_each(|orientation| image.apply_orientation(orientation));
    let mut image = image.into_rgba8();
    // A TGA whose header counts no alpha bits may still have a fourth byte, which is padding.
    if format == Some(ImageFormat::Tga)
        && bytes[TGA_DESCRIPTOR] & 0xf == 0
        && image.pixels().all(|pixel| pixel[3] == 0)
    {
        image.pixels_mut().for_each(|pixel| pixel[3] = 255);
    }
    Ok(image)
}

/// Whether the picture's data reaches its end marker. The decoder would fill the rest with grey, and say nothing.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // Segments are stepped over by their lengths, because one may hold a whole thumbnail.
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length =
            if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xff, 0xd9])
}
