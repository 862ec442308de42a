//! Turning a scene into a draw list: the camera, the lights, culling and batching.

use super::{
    BlobShadowComponent, CameraComponent, Entity, LightComponent, LightKind, MeshComponent,
    Painter, STEP, Scene, Target,
};
use crate::Result;
use crate::assets::{Material, Mesh};
use crate::frame::{Frame, Lamp, MAX_LAMPS, Quality, Sun, View};
use crate::math::{Sphere, cos, facing};
use glam::{Affine3, Vec2, Vec3, Vec3Swizzles, vec3};
use std::sync::LazyLock;

/// A spot light is at full strength within this share of its angle.
const SPOT_CORE: f32 = 0.7;
/// How dark a blob is where real shadows are drawn too.
const BLOB_BESIDE_SHADOWS: f32 = 0.55;

impl Scene {
    /// Fills `frame` with the scene as it is now, at the frame's size and quality.
    ///
    /// With no camera, the view is from (0, 3, 8) towards the origin.
    pub fn draw(&self, frame: &mut Frame) -> Result {
        self.draw_blended(frame, 1.0)
    }

    /// Every entity's world matrix, at the index of its `Entity::id`, in one pass over the groups.
    pub fn world_matrices(&self, matrices: &mut Vec<Affine3>) {
        self.registry.poses.matrices(1.0, matrices);
    }

    /// Calls `visit` with every mesh in the scene, seen or not.
    pub(crate) fn for_each_mesh(&self, visit: impl FnMut(&MeshComponent)) {
        self.registry.world.query::<&MeshComponent>().iter().for_each(visit);
    }

    pub(super) fn draw_blended(&self, frame: &mut Frame, blend: f32) -> Result {
        self.registry.poses.matrices(blend, &mut frame.matrices);
        frame.environment = self.environment;
        frame.view = self.view(frame)?;
        self.gather_lights(frame);
        self.gather_meshes(frame);
        self.gather_blobs(frame);
        frame.solid.sort();
        frame.transparent.sort();

        let Frame { canvas, effects, view, matrices, size, .. } = frame;
        canvas.begin(size.as_vec2());
        effects.begin(view);
        let time = self.time() - (1.0 - blend) * STEP;
        let mut painter = Painter {
            scene: self,
            entity: Entity::DANGLING,
            canvas,
            effects,
            view,
            time,
            matrices,
        };
        for slot in self.schedule.slots[..self.schedule.created].iter().filter(|slot| !slot.ended) {
            let Some(script) = &slot.script else { continue };
            painter.entity = slot.entity;
            script
                .on_draw(&mut painter)
                .map_err(|error| self.blame_script(&**script, slot.entity, error))?;
        }
        Ok(())
    }

    fn view(&self, frame: &Frame) -> Result<View> {
        let matrix_of = |entity: Entity| frame.matrices[entity.id() as usize];
        let (camera, matrix) = match self.active_camera() {
            Some(entity) => (*self.get::<CameraComponent>(entity)?, matrix_of(entity)),
            None => {
                let camera = CameraComponent::default().looking_at(Vec3::ZERO);
                (camera, Affine3::from_translation(vec3(0.0, 3.0, 8.0)))
            }
        };
        let eye = matrix.translation;
        let aimed = match camera.target {
            Target::Point(point) => facing(point - eye, Vec3::Y),
            Target::Entity(entity) if self.contains(entity) => {
                facing(matrix_of(entity).translation - eye, Vec3::Y)
            }
            Target::Entity(_) | Target::Forward => None,
        };
        let rotation = aimed.or_else(|| facing(-matrix.matrix3.z_axis, matrix.matrix3.y_axis));
        let size = frame.size.as_vec2().max(Vec2::ONE);
        let depth = [camera.near, camera.far];
        let aspect = size.x / size.y;
        let projection = camera.projection.widened((camera.least_aspect / aspect).max(1.0));
        let view = View::new(eye, rotation.unwrap_or_default(), projection, aspect, depth);
        match self.active_camera() {
            Some(entity) if !view.matrix.is_finite() => {
                Err(self
                    .blame(entity, format!("the camera's view has no volume: {camera:?}").into()))
            }
            _ => Ok(view),
        }
    }

    fn gather_lights(&self, frame: &mut Frame) {
        frame.sun = None;
        frame.lamps.clear();
        for (entity, source) in &mut self.registry.world.query::<(Entity, &LightComponent)>() {
            let matrix = &frame.matrices[entity.id() as usize];
            let direction = (-matrix.matrix3.z_axis).normalize_or(Vec3::NEG_Y);
            let light = source.color.linear() * source.intensity;
            if !(light.is_finite() && light.max_element() > 0.0) {
                continue;
            }
            let (range, axis, bias) = match source.kind {
                LightKind::Sun => {
                    if frame.sun.is_none_or(|sun| sun.light.element_sum() < light.element_sum()) {
                        let view = || {
                            Sun::shadow_view(
                                direction,
                                &frame.view,
                                self.environment.shadow_distance,
                            )
                        };
                        let wanted =
                            frame.quality > Quality::Low && self.environment.shadow_distance > 0.0;
                        frame.sun = Some(Sun { direction, light, shadows: wanted.then(view) });
                    }
                    continue;
                }
                LightKind::Point { range } => (range, Vec3::ZERO, 1.0),
                LightKind::Spot { range, angle } => {
                    let steepness = (cos(angle * SPOT_CORE) - cos(angle)).max(1e-5).recip();
                    (range, direction * steepness, -cos(angle) * steepness)
                }
            };
            let reach = Sphere { centre: matrix.translation, radius: range };
            if range > 0.0 && frame.view.frustum.touches(reach) {
                frame.lamps.push(Lamp { reach, light, axis, bias });
            }
        }
        if frame.lamps.len() > MAX_LAMPS {
            let gap = |lamp: &Lamp| lamp.reach.centre.distance(frame.view.eye) - lamp.reach.radius;
            frame.lamps.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
            frame.lamps.truncate(MAX_LAMPS);
        }
    }

    fn gather_meshes(&self, frame: &mut Frame) {
        let Frame { view, sun, casters, solid, transparent, matrices, .. } = frame;
        casters.clear();
        solid.clear();
        transparent.clear();
        let (forward, sunlit) = (view.forward(), sun.and_then(|sun| sun.shadows));
        let caster = Material { two_sided: true, ..Material::default() };
        for (entity, component) in &mut self.registry.world.query::<(Entity, &MeshComponent)>() {
            let MeshComponent { mesh, material, casts_shadow, distant } = component;
            let matrix = &matrices[entity.id() as usize];
            let bounds = mesh.bounds().transformed(matrix);
            let mesh = match distant {
                Some((beyond, simpler))
                    if bounds.centre.distance_squared(view.eye) > beyond * beyond =>
                {
                    simpler
                }
                _ => mesh,
            };
            if material.is_transparent() {
                if material.color.a > 0 && view.frustum.touches(bounds) {
                    transparent.push(
                        mesh,
                        material,
                        matrix,
                        forward.dot(bounds.centre),
                        entity.id(),
                    );
                }
                continue;
            }
            if view.frustum.touches(bounds) {
                solid.push(mesh, material, matrix);
            }
            if *casts_shadow && sunlit.as_ref().is_some_and(|view| view.frustum.touches(bounds)) {
                casters.push(mesh, &caster, matrix);
            }
        }
    }

    fn gather_blobs(&self, frame: &mut Frame) {
        static SQUARE: LazyLock<Mesh> = LazyLock::new(|| Mesh::plane(Vec2::ONE));
        let (slant, strength) = match frame.sun {
            Some(Sun { shadows: Some(_), .. }) => (Vec2::ZERO, BLOB_BESIDE_SHADOWS),
            Some(Sun { direction, .. }) => (direction.xz() / (-direction.y).max(0.5), 1.0),
            None => (Vec2::ZERO, 1.0),
        };
        let forward = frame.view.forward();
        for (entity, blob) in &mut self.registry.world.query::<(Entity, &BlobShadowComponent)>() {
            let Affine3 { matrix3: axes, translation } = &frame.matrices[entity.id() as usize];
            let (height, span) =
                (translation.y + blob.height - blob.ground, blob.size.max_element());
            // Carries a level step onto the ground's slope.
            let sloped = |step: Vec2| {
                vec3(step.x, -step.dot(blob.normal.xz()) / blob.normal.y.max(0.1), step.y)
            };
            let centre = translation.with_y(blob.ground) + sloped(slant * height);
            let size = blob.size * Vec2::new(axes.x_axis.length(), axes.z_axis.length());
            if height < 0.0
                || !frame.view.frustum.touches(Sphere { centre, radius: size.max_element() })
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
            frame.transparent.push(&SQUARE, &material, &matrix, forward.dot(centre), entity.id());
        }
    }
}
