//! The meshes in one view: culling, batching, and the shadows that they cast.

use super::{Billboard, BlobShadowComponent, Entity, MeshComponent, Scene};
use crate::assets::{Blending, Material, Mesh};
use crate::frame::{Lamp, MAX_LAMPS, Role, Shot, Sun, View};
use crate::math::{Sphere, facing};
use glam::{Affine3, Vec2, Vec3, Vec3Swizzles, vec3};
use std::sync::LazyLock;

/// How dark a blob is where real shadows are drawn too.
const BLOB_BESIDE_SHADOWS: f32 = 0.55;

/// What every shot of a frame is filled from.
pub(super) struct Stage<'a> {
    pub scene: &'a Scene,
    pub matrices: &'a [Affine3],
    pub lamps: &'a [Lamp],
    pub sun: Option<&'a Sun>,
}

impl Stage<'_> {
    /// Gives a shot the lamps and the meshes that it can see and that `shows` allows.
    pub fn fill(&self, shot: &mut Shot, shows: impl Fn(Entity, &Material) -> bool) {
        let Shot { role, view, lamps, solid, transparent, .. } = shot;
        lamps.extend(self.lamps.iter().filter(|lamp| view.frustum.touches(lamp.reach)));
        if lamps.len() > MAX_LAMPS {
            let gap = |lamp: &Lamp| lamp.reach.centre.distance(view.eye) - lamp.reach.radius;
            lamps.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
            lamps.truncate(MAX_LAMPS);
        }

        let forward = view.forward();
        // A cube's faces are small, and are seen only in reflections.
        let eye = if matches!(role, Role::Capture(texture, _) if texture.is_cube()) {
            Vec3::INFINITY
        } else {
            view.eye
        };
        self.each_mesh(
            view,
            eye,
            |entity, MeshComponent { material, .. }, mesh, matrix, centre| {
                if !shows(entity, material) {
                } else if !material.is_transparent() {
                    solid.push(mesh, material, matrix);
                } else if material.color.a > 0 {
                    transparent.push(mesh, material, matrix, forward.dot(centre), entity.id());
                }
            },
        );
        self.add_blobs(shot);
        shot.solid.sort();
        shot.transparent.sort();
    }

    /// Visits each mesh in `view`, with its detail as seen from `eye`, its matrix and its middle.
    #[inline(always)]
    fn each_mesh(
        &self,
        view: &View,
        eye: Vec3,
        mut visit: impl FnMut(Entity, &MeshComponent, &Mesh, &Affine3, Vec3),
    ) {
        for (entity, component) in
            &mut self.scene.registry.world.query::<(Entity, &MeshComponent)>()
        {
            let turned;
            let mut matrix = &self.matrices[entity.id() as usize];
            if let Some(billboard) = component.billboard {
                turned = towards(view, matrix, billboard);
                matrix = &turned;
            }
            let bounds = component.mesh.bounds().transformed(matrix);
            if view.frustum.touches(bounds) {
                let mesh = match &component.distant {
                    Some((beyond, simpler))
                        if bounds.centre.distance_squared(eye) > beyond * beyond =>
                    {
                        simpler
                    }
                    _ => &component.mesh,
                };
                visit(entity, component, mesh, matrix, bounds.centre);
            }
        }
    }

    fn add_blobs(&self, Shot { view, transparent, .. }: &mut Shot) {
        static SQUARE: LazyLock<Mesh> = LazyLock::new(|| Mesh::plane(Vec2::ONE));
        let (slant, strength) = match self.sun {
            Some(Sun { casts_shadows: true, .. }) => (Vec2::ZERO, BLOB_BESIDE_SHADOWS),
            Some(Sun { direction, .. }) => (direction.xz() / (-direction.y).max(0.7), 1.0),
            None => (Vec2::ZERO, 1.0),
        };
        let forward = view.forward();
        for (entity, blob) in
            &mut self.scene.registry.world.query::<(Entity, &BlobShadowComponent)>()
        {
            let Affine3 { matrix3: axes, translation } = &self.matrices[entity.id() as usize];
            let (height, span) =
                (translation.y + blob.height - blob.ground, blob.size.max_element());
            // Carries a level step onto the ground's slope.
            let sloped = |step: Vec2| {
                vec3(step.x, -step.dot(blob.normal.xz()) / blob.normal.y.max(0.1), step.y)
            };
            let centre = translation.with_y(blob.ground) + sloped(slant * height);
            let size = blob.size * Vec2::new(axes.x_axis.length(), axes.z_axis.length());
            if height < 0.0 || !view.frustum.touches(Sphere { centre, radius: size.max_element() })
            {
                continue;
            }
            let back = axes.z_axis.xz().normalize_or(Vec2::Y);
            let matrix = Affine3::from_cols(
                sloped(-back.perp() * size.x),
                Vec3::Y,
                sloped(back * size.y),
                centre,
            );
            let mut material = blob.material.clone();
            material.color.a = (f32::from(material.color.a) * strength
                / (1.0 + (height / (2.0 * span)).powi(2))) as u8;
            transparent.push(&SQUARE, &material, &matrix, forward.dot(centre), entity.id());
        }
    }
}

/// A billboard's matrix: its own place and size, turned so that its +Z faces the view.
#[cold]
pub(super) fn towards(view: &View, matrix: &Affine3, billboard: Billboard) -> Affine3 {
    let upright = || {
        facing(
            view.forward().with_y(0.0) + (view.rotation * Vec3::Y).with_y(0.0) * -view.forward().y,
            Vec3::Y,
        )
    };
    let rotation =
        if billboard == Billboard::Upright { upright().unwrap_or_default() } else { view.rotation };
    let size =
        [matrix.matrix3.x_axis, matrix.matrix3.y_axis, matrix.matrix3.z_axis].map(Vec3::length);
    Affine3::from_scale_rotation_translation(size.into(), rotation, matrix.translation)
}

impl Stage<'_> {
    /// Gives the shot of a camera on the screen, which has `share` of the picture, its own flare and shadows.
    pub fn light(&self, Shot { view, shadows, casters, flare, .. }: &mut Shot, share: f32) {
        *flare = self.scene.flare_in(view, self.matrices);
        let Some(sun) = self.sun.filter(|sun| sun.casts_shadows) else { return };
        let map =
            shadows.insert(sun.shadow_map(view, share, self.scene.environment.shadow_distance));
        let plain = Material { two_sided: true, ..Material::default() };
        self.each_mesh(
            &map.view,
            view.eye,
            |_, MeshComponent { material, casts_shadow, .. }, mesh, matrix, _| match material
                .blending
            {
                _ if !casts_shadow || material.is_transparent() => {}
                blending @ Blending::CutOut(_) => {
                    let Material { color, ref texture, .. } = *material;
                    casters.push(
                        mesh,
                        &Material { color, texture: texture.clone(), blending, ..plain.clone() },
                        matrix,
                    );
                }
                _ => _ = casters.push(mesh, &plain, matrix),
            },
        );
    }
}
