//! Image files.

use mm3d_engine::assets::load_image;
use mm3d_engine::image::{DynamicImage, ImageFormat};
use mm3d_engine::prelude::*;

/// Loads bytes as a file with this name.
pub fn load(name: &str, bytes: &[u8]) -> Result<Image> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    load_image(folder.path().join(name))
}

pub fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn greys() -> Image {
    Image::from_fn(7, 3, |x, y| Color::rgb(1, 1, 1).shaded((40 + 10 * x + 30 * y) as f32).into())
}

#[test]
fn every_format_and_depth_gives_the_same_pixels_at_an_odd_width_whatever_the_name_says() -> Result {
    let image = DynamicImage::from(greys());
    for (name, kind, format) in [
        ("a.png", image.to_luma8().into(), ImageFormat::Png),
        ("a.PNG", image.to_rgba16().into(), ImageFormat::Png),
        ("really a png.jpg", image.to_luma_alpha16().into(), ImageFormat::Png),
        ("palette.bmp", image.to_luma8().into(), ImageFormat::Bmp),
        ("a.bmp", image.to_rgb8().into(), ImageFormat::Bmp),
        ("a.TGA", image.clone(), ImageFormat::Tga),
    ] {
        assert_eq!(load(name, &encoded(&kind, format))?, greys(), "{name}");
    }
    assert_eq!(
        crate::pictures::difference(
            &load("a.jpeg", &encoded(&image.to_rgb8().into(), ImageFormat::Jpeg))?,
            &greys()
        ),
        0.0
    );
    Ok(())
}

#[test]
fn a_bmp_with_a_negative_height_runs_from_the_top() -> Result {
    let mut bytes =
        encoded(&DynamicImage::from(greys()).flipv().to_rgb8().into(), ImageFormat::Bmp);
    bytes[22..26].copy_from_slice(&(-3i32).to_le_bytes());
    assert_eq!(load("a.bmp", &bytes)?, greys());
    Ok(())
}

#[test]
fn a_damaged_or_oversized_image_is_one_line_that_names_it() {
    let png = encoded(&greys().into(), ImageFormat::Png);
    let jpeg = encoded(&DynamicImage::from(greys()).to_rgb8().into(), ImageFormat::Jpeg);
    let mut huge = encoded(&greys().into(), ImageFormat::Bmp);
    huge[18..26].copy_from_slice(bytemuck::bytes_of(&[30_000u32.to_le(); 2]));
    for (bytes, expected) in [
        (&png[..0], "is empty"),
        (&png[..60], "damaged"),
        (&jpeg[..jpeg.len() - 5], "cut short"),
        (b"GIF89a", "not a PNG, JPEG, BMP or TGA"),
        (&huge, "30000x30000"),
    ] {
        let error = load("bad.png", bytes).unwrap_err().to_string();
        assert!(
            error.contains("bad.png: ") && error.contains(expected) && !error.contains('\n'),
            "{error}"
        );
    }
}
