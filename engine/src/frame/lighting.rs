//! The lights of one picture.

use super::{Projection, View};
use crate::assets::Color;
use crate::math::{Sphere, facing};
use glam::Vec3;

/// The most point and spot lights in one picture. Beyond it, the ones nearest the camera shine.
pub(crate) const MAX_LAMPS: usize = 64;
const SHADOW_MAP_SIDE: u32 = 2048;
/// A view with less than this share of the picture has a shadow map of half that side.
const SMALL_VIEW: f32 = 0.3;

/// A light that dazzles a camera, unless something stands before it.
#[derive(Clone, Copy)]
pub(crate) struct Flare {
    /// Where the light is; a sun is just inside the far plane.
    pub position: Vec3,
    pub color: Color,
}

#[derive(Clone, Copy)]
pub(crate) struct Sun {
    /// The way that its light travels.
    pub direction: Vec3,
    pub light: Vec3,
    /// Whether each camera on the screen has a shadow map.
    pub casts_shadows: bool,
}

/// How one camera's shadows are drawn.
#[derive(Clone, Copy)]
pub(crate) struct ShadowMap {
    /// From the sun.
    pub view: View,
    /// In texels.
    pub side: u32,
}

impl Sun {
    /// A map that covers what `camera`, which has `share` of the picture, sees out to `distance`.
    ///
    /// Its size does not change as the camera turns and it moves in whole texels, so shadows hold still.
    pub fn shadow_map(&self, camera: &View, share: f32, distance: f32) -> ShadowMap {
        let side = if share < SMALL_VIEW { SHADOW_MAP_SIDE / 2 } else { SHADOW_MAP_SIDE };
        let [near, far] = camera.depth;
        let far = far.min(near.max(0.0) + distance);
        let [near_spread, far_spread] =
            [near, far].map(|z| camera.half_size_at(z).length_squared());
        let middle =
            ((near + far) / 2.0 + (far_spread - near_spread) / (2.0 * (far - near))).min(far);
        let radius = ((far - middle).powi(2) + far_spread).sqrt();

        let rotation = facing(self.direction, Vec3::Y).unwrap_or_default();
        let texel = 2.0 * radius / side as f32;
        let centre = rotation.conjugate() * (camera.eye + camera.forward() * middle);
        let centre = rotation * ((centre / texel).round() * texel);
        let projection = Projection::Orthographic { height: 2.0 * radius };
        ShadowMap {
            view: View::new(centre, rotation, projection, 1.0, [-4.0 * radius, radius]),
            side,
        }
    }
}

/// The dearest kind of lamp that a scene has, on or off. Shaders go by this, so a switch changes few of them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fittings {
    #[default]
    None,
    Points,
    Spots,
}

/// A point or spot light.
#[derive(Clone, Copy)]
pub(crate) struct Lamp {
    pub reach: Sphere,
    pub light: Vec3,
    /// A pixel's share of the light is `clamp(axis . direction to it + bias, 0, 1)`.
    pub axis: Vec3,
    pub bias: f32,
}
