//! The components that name an entity and make it seen.

use super::Entity;
use crate::assets::{Color, Material, Mesh, Texture, paint};
use crate::frame::Projection;
use crate::math::smoothstep;
use glam::{Vec2, Vec3};
use std::sync::{Arc, LazyLock};

/// An entity's name, unique in its scene; `Entity$<id>` when none was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TagComponent(pub(super) Arc<str>);

impl TagComponent {
    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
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
}

impl MeshComponent {
    /// A mesh with a material, or with just a [`Color`].
    pub fn new(mesh: &Mesh, material: impl Into<Material>) -> Self {
        Self { mesh: mesh.clone(), material: material.into(), casts_shadow: true, distant: None }
    }
}

/// What a camera keeps in the middle of its view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Whatever is along its entity's forward axis.
    Forward,
    /// A place in the world.
    Point(Vec3),
    /// An entity, where it is drawn: the view never trails it.
    Entity(Entity),
}

/// Sees the scene from its entity's position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraComponent {
    /// Perspective or orthographic.
    pub projection: Projection,
    /// Nothing nearer than this is drawn.
    pub near: f32,
    /// Nothing farther than this is drawn.
    pub far: f32,
    /// A picture narrower than this many times its height sees more above and below, and no less to the sides.
    pub least_aspect: f32,
    /// What it looks at.
    pub target: Target,
}

impl CameraComponent {
    /// A camera that sees `degrees` from the bottom of the picture to the top.
    pub fn perspective(degrees: f32) -> Self {
        let projection = Projection::Perspective { fov_y: degrees.to_radians() };
        Self { projection, near: 0.1, far: 1000.0, least_aspect: 0.0, target: Target::Forward }
    }

    /// A camera that sees `height` units from the bottom of the picture to the top, at any distance.
    pub fn orthographic(height: f32) -> Self {
        Self { projection: Projection::Orthographic { height }, near: 0.0, ..Self::default() }
    }

    /// This camera, looking at a place in the world.
    pub fn looking_at(self, point: Vec3) -> Self {
        Self { target: Target::Point(point), ..self }
    }
}

impl Default for CameraComponent {
    fn default() -> Self {
        Self::perspective(50.0)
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
}

impl LightComponent {
    /// Daylight.
    pub fn sun(color: Color, intensity: f32) -> Self {
        Self { kind: LightKind::Sun, color, intensity }
    }

    /// A bulb.
    pub fn point(color: Color, intensity: f32, range: f32) -> Self {
        Self { kind: LightKind::Point { range }, color, intensity }
    }

    /// A torch whose beam spreads `degrees` to each side.
    pub fn spot(color: Color, intensity: f32, range: f32, degrees: f32) -> Self {
        Self { kind: LightKind::Spot { range, angle: degrees.to_radians() }, color, intensity }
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
