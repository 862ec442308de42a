//! What surrounds a scene, and the lens that it is seen through.

use crate::assets::{Color, Texture};

/// What surrounds a scene: its background, its air, and the light that comes from everywhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Environment {
    /// Shows where nothing is drawn, if there is no skybox.
    pub background: Color,
    /// A cube texture that shows where nothing is drawn, and that shiny things mirror.
    pub skybox: Option<Texture>,
    /// Hides what is far away.
    pub fog: Option<Fog>,
    /// The light on surfaces that face up.
    pub sky: Color,
    /// The light on surfaces that face down.
    pub ground: Color,
    /// How far from the camera the sun casts shadows. A shorter distance makes them sharper.
    pub shadow_distance: f32,
    /// The effects of high quality.
    pub lens: Lens,
}

impl Environment {
    /// The colour of the far distance.
    pub(crate) fn backdrop(&self) -> Color {
        self.fog.map_or(self.background, |fog| fog.color)
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            background: Color::hex(0x141a24),
            skybox: None,
            fog: None,
            sky: Color::hex(0x8c96a6),
            ground: Color::hex(0x625c56),
            shadow_distance: 40.0,
            lens: Lens::default(),
        }
    }
}

/// Air that things fade into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// What they fade to.
    pub color: Color,
    /// How far in front of the camera a thing is half hidden. At twice that it is all but gone.
    pub distance: f32,
}

/// What high quality does to the active camera's picture. Zero turns each effect off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// How near each other two surfaces must be to darken where they meet.
    pub contact_shading: f32,
    /// How much the brightest things glow.
    pub bloom: f32,
    /// From 0 to 1, how blurred the top and bottom of the picture are, which makes things look small.
    pub tilt_shift: f32,
    /// The middle of the band that stays sharp, from 0 at the top of the picture to 1.
    pub focus: f32,
}

impl Default for Lens {
    fn default() -> Self {
        Self { contact_shading: 0.5, bloom: 0.25, tilt_shift: 0.0, focus: 0.5 }
    }
}
