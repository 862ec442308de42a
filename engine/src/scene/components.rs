//! The components that name an entity and make it seen.

use crate::assets::{Color, Material, Mesh, Sampling, Texture, paint};
use crate::math::smoothstep;
use glam::{Vec2, Vec3};
use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

/// An entity's name, unique in its scene; `Entity$<id>` when none was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TagComponent(pub(super) Arc<str>);

impl TagComponent {
    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name that it was made with, which is empty if it was given none.
    pub(crate) fn given(&self) -> &str {
        if self.0.starts_with(super::registry::UNNAMED) { "" } else { &self.0 }
    }
}

impl std::fmt::Display for TagComponent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// Shared triangles and their material. Every entity that has one is drawn.
#[derive(Clone, Debug)]
pub struct MeshComponent {
    /// The triangles.
    pub mesh: Mesh,
    /// Their surface.
    pub material: Material,
    /// Whether it shuts out the sun, where the quality has real shadows. A transparent mesh never does.
    pub casts_shadow: bool,
    /// Fewer triangles to draw instead, beyond this distance from the camera.
    pub distant: Option<(f32, Mesh)>,
    /// Turns it to face the camera, in place of its entity's rotation.
    pub billboard: Option<Billboard>,
}

impl MeshComponent {
    /// A mesh with a material, or with just a [`Color`].
    pub fn new(mesh: &Mesh, material: impl Into<Material>) -> Self {
        Self {
            mesh: mesh.clone(),
            material: material.into(),
            casts_shadow: true,
            distant: None,
            billboard: None,
        }
    }
}

/// How a mesh turns to face each camera. Its front is its own +Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Billboard {
    /// Every way, as a badge does.
    Facing,
    /// Only about the vertical, as a tree does.
    Upright,
}

/// Makes its entity's mesh a flat mirror, in the active camera's picture. The mesh must lie at y = 0, facing up.
///
/// Each mirror in view draws the scene again, within its own outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MirrorComponent {
    /// How much of the reflection shows through the mesh's own material, from 0 to 1.
    pub strength: f32,
}

/// Marks on surfaces that fade with age, such as skid marks. They stay where they were put when the entity moves.
#[derive(Clone, Debug)]
pub struct DecalsComponent {
    /// The picture of each mark.
    pub texture: Option<Texture>,
    /// How long a mark lasts. It fades through the second half of this.
    pub seconds: f32,
    pub(super) marks: VecDeque<([(Vec3, Color); 4], f32)>,
}

impl DecalsComponent {
    /// The most marks that are kept. Beyond it, the oldest go early.
    pub const MOST: usize = 4096;

    /// No marks yet.
    pub fn new(seconds: f32) -> Self {
        Self { texture: None, seconds, marks: VecDeque::new() }
    }

    /// Adds a mark at the scene's `time`. Put its corners, which are in the world, just above the surface.
    pub fn stamp(&mut self, corners: [(Vec3, Color); 4], time: f32) {
        while self.marks.len() >= Self::MOST
            || self.marks.front().is_some_and(|mark| time - mark.1 > self.seconds)
        {
            self.marks.pop_front();
        }
        self.marks.push_back((corners, time));
    }
}

/// How a light spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// Everywhere alike, along the entity's forward axis, with shadows. Of several, the brightest shines.
    Sun,
    /// Every way from the entity's position.
    Point {
        /// Where it has faded to nothing.
        range: f32,
    },
    /// In a cone along the entity's forward axis.
    Spot {
        /// Where it has faded to nothing.
        range: f32,
        /// From the cone's axis to its edge, in radians.
        angle: f32,
    },
}

/// Lights the scene from its entity's pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightComponent {
    /// How it spreads.
    pub kind: LightKind,
    /// Its colour.
    pub color: Color,
    /// At 1, a surface that faces it shows its own colour in full. At 0 it is off, and costs nothing.
    pub intensity: f32,
    /// Whether it puts a lens flare in the picture while nothing stands before it.
    pub flare: bool,
}

impl LightComponent {
    /// Daylight.
    pub fn sun(color: Color, intensity: f32) -> Self {
        Self { kind: LightKind::Sun, color, intensity, flare: false }
    }

    /// A bulb.
    pub fn point(color: Color, intensity: f32, range: f32) -> Self {
        Self { kind: LightKind::Point { range }, color, intensity, flare: false }
    }

    /// A torch whose beam spreads `degrees` to each side.
    pub fn spot(color: Color, intensity: f32, range: f32, degrees: f32) -> Self {
        Self {
            kind: LightKind::Spot { range, angle: degrees.to_radians() },
            color,
            intensity,
            flare: false,
        }
    }
}

/// A soft patch on the ground under a moving entity.
///
/// At low quality it stands in for the sun's shadow. Above that it is a faint shade where things touch.
#[derive(Clone, Debug)]
pub struct BlobShadowComponent {
    /// The patch's width and length, along the entity's X and Z.
    pub size: Vec2,
    /// The height of the ground under the entity. The patch fades as the entity rises, and goes if it sinks.
    pub ground: f32,
    /// The way that the ground faces there.
    pub normal: Vec3,
    /// How far above the entity's origin the middle of what casts the shadow is.
    pub height: f32,
    /// The patch's picture and tint.
    pub material: Material,
}

impl BlobShadowComponent {
    /// A rounded patch on ground at height 0.
    pub fn new(size: Vec2) -> Self {
        static BLOB: LazyLock<Texture> = LazyLock::new(|| {
            let darkness = |uv: Vec2| {
                smoothstep(0.95, 0.5, (uv * 2.0 - 1.0).powf(4.0).element_sum().sqrt().sqrt())
            };
            Texture::new(move || paint(32, 32, |uv| Color::WHITE.alpha(darkness(uv))))
                .sampled(Sampling::SOFT)
        });
        Self {
            size,
            ground: 0.0,
            normal: Vec3::Y,
            height: 0.0,
            material: Material::decal(Color::BLACK.alpha(0.5), &BLOB),
        }
    }
}
