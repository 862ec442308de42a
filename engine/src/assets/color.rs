//! Colours, as a paint program shows them.

use crate::math::pow;
use glam::{Vec3, Vec4};

/// The exponent between display values and light. The shaders use the same one.
const GAMMA: f32 = 2.2;

/// A display (sRGB) colour with an opacity, each from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible.
    pub a: u8,
}

impl Color {
    /// Leaves whatever it tints unchanged.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// No light.
    pub const BLACK: Self = Self::hex(0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// This colour with an opacity from 0 to 1.
    #[inline(always)]
    pub const fn alpha(self, opacity: f32) -> Self {
        Self { a: (opacity * 255.0 + 0.5) as u8, ..self }
    }

    /// This colour with its red, green and blue multiplied by `factor`.
    #[inline(always)]
    pub fn shaded(self, factor: f32) -> Self {
        (Vec4::from(self) * Vec3::splat(factor).extend(1.0)).into()
    }

    /// The colour `amount` of the way from this one to `other`.
    #[inline(always)]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Vec4::from(self).lerp(other.into(), amount.clamp(0.0, 1.0)).into()
    }

    /// The colour that these amounts of red, green and blue light look like.
    pub fn from_linear(light: Vec3) -> Self {
        light.map(|amount| pow(amount.max(0.0), GAMMA.recip())).extend(1.0).into()
    }

    /// The amounts of red, green and blue light that look like this colour.
    pub fn linear(self) -> Vec3 {
        Vec4::from(self).truncate().map(|value| pow(value, GAMMA))
    }
}

/// One colour seen through the other.
impl std::ops::Mul for Color {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let times = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
        let [r, g, b, a] =
            [(self.r, other.r), (self.g, other.g), (self.b, other.b), (self.a, other.a)]
                .map(|(a, b)| times(a, b));
        Self { r, g, b, a }
    }
}

impl From<Color> for Vec4 {
    #[inline(always)]
    fn from(Color { r, g, b, a }: Color) -> Self {
        Self::new(r.into(), g.into(), b.into(), a.into()) * (1.0 / 255.0)
    }
}

impl From<Vec4> for Color {
    #[inline(always)]
    fn from(values: Vec4) -> Self {
        // Painting spends most of its time here. Unlike `as u8`, this takes all four channels at once.
        bytemuck::cast(values.to_array().map(|value| {
            let value = if value > 0.0 { value } else { 0.0 };
            let value = if value < 1.0 { value } else { 1.0 };
            // Between 32768 and twice that, a float's second byte is its whole part.
            ((value * 255.0 + 32_768.5).to_bits() >> 8) as u8
        }))
    }
}

impl From<Color> for image::Rgba<u8> {
    #[inline(always)]
    fn from(color: Color) -> Self {
        Self(bytemuck::cast(color))
    }
}

impl From<image::Rgba<u8>> for Color {
    #[inline(always)]
    fn from(pixel: image::Rgba<u8>) -> Self {
        bytemuck::cast(pixel.0)
    }
}
