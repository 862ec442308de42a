//! The views in a frame: the active camera's, each mirror's, and other cameras'.

use super::drawing_meshes::Stage;
use super::{CameraComponent, Entity, MeshComponent, MirrorComponent, Output, Scene, Target};
use crate::Result;
use crate::assets::{Blending, CUBE_FACES, Material, Texture};
use crate::frame::{Frame, Projection, Quality, Region, Role, Shot, View};
use crate::math::facing;
use glam::{Affine3, Mat4, UVec2, Vec2, Vec3, Vec4, vec2, vec3};
use smallvec::SmallVec;
use std::f32::consts::FRAC_PI_2;

/// The most mirrors that reflect in one picture. Beyond it, the farthest show only their own material.
const MAX_MIRRORS: usize = 8;
/// Puts a mask's x and z in clip space.
const MASK_TO_CLIP: Mat4 = Mat4::from_cols(Vec4::X, Vec4::ZERO, Vec4::NEG_Y, Vec4::W);

/// Gives a living entity's world matrix.
type Matrices<'a> = &'a dyn Fn(Entity) -> Affine3;

fn drawn(matrices: &[Affine3]) -> impl Fn(Entity) -> Affine3 {
    |entity| matrices[entity.id() as usize]
}

impl Scene {
    pub(super) fn begin_main_shot(&self, frame: &mut Frame) -> Result {
        let (view, viewport) = self.main_view(frame.size, &drawn(&frame.matrices))?;
        let camera =
            self.active_camera().map(|camera| self.get::<CameraComponent>(camera)).transpose()?;
        let (mask, resolution) = camera.map_or((None, None), |it| (it.mask.clone(), it.resolution));
        frame.main.begin(Role::Main, view, resolution.map_or(viewport, Region::whole));
        frame.magnified = resolution.map(|_| viewport);
        frame.main.mask = mask.map(|mask| (mask, MASK_TO_CLIP));
        Ok(())
    }

    /// What the active camera sees in a picture of `size` pixels, and its part of that picture.
    pub(super) fn main_view(&self, size: UVec2, matrix_of: Matrices) -> Result<(View, Region)> {
        let screen = Region::whole(size);
        let Some(entity) = self.active_camera() else {
            let (eye, camera) = (vec3(0.0, 3.0, 8.0), CameraComponent::default());
            let view = View::new(
                eye,
                facing(-eye, Vec3::Y).unwrap_or_default(),
                camera.projection,
                screen.aspect(),
                [camera.near, camera.far],
            );
            return Ok((view, screen));
        };
        let camera = self.get::<CameraComponent>(entity)?;
        let viewport = screen.part(camera.viewport);
        let (drawn, shown) = match camera.resolution {
            Some(size) if size.min_element() == 0 => {
                return Err(
                    self.blame(entity, format!("a camera's resolution cannot be {size}").into())
                );
            }
            Some(size) => (Region::whole(size), viewport.fit(size)),
            None => (viewport, viewport),
        };
        Ok((self.view_of(entity, &camera, matrix_of, drawn)?, shown))
    }

    fn view_of(
        &self,
        entity: Entity,
        camera: &CameraComponent,
        matrix_of: Matrices,
        viewport: Region,
    ) -> Result<View> {
        let Affine3 { matrix3: axes, translation: eye } = matrix_of(entity);
        let aimed = match camera.target {
            Target::Point(point) => facing(point - eye, Vec3::Y),
            Target::Entity(target) if self.contains(target) => {
                facing(matrix_of(target).translation - eye, Vec3::Y)
            }
            Target::Entity(_) | Target::Forward => None,
        };
        let rotation = aimed.or_else(|| facing(-axes.z_axis, axes.y_axis)).unwrap_or_default();
        let (aspect, CameraComponent { projection, near, far, .. }) = (viewport.aspect(), camera);
        let view = View::new(
            eye,
            rotation,
            projection.widened((camera.least_aspect / aspect).max(1.0)),
            aspect,
            [*near, *far],
        );
        if !view.matrix.is_finite() {
            return Err(self.blame(
                entity,
                format!("the camera's view has no volume: {projection:?} from {near} to {far}")
                    .into(),
            ));
        }
        Ok(if camera.reversed { view.flipped(vec2(-1.0, 1.0)) } else { view })
    }

    /// Fills the main shot, and adds and fills every other.
    pub(super) fn gather_shots(&self, frame: &mut Frame) -> Result {
        let Frame { main, others, matrices, lamps, sun, size, quality, magnified, .. } = frame;
        let stage = Stage { scene: self, matrices, lamps, sun: sun.as_ref() };
        let share = |part: Region| (part.size.as_vec2() / size.as_vec2()).element_product();
        let main_part = magnified.unwrap_or(main.viewport);
        stage.light(main, share(main_part));
        others.clear();
        let mirrors = self.mirrors_in(main, matrices);
        for (entity, view, scissor) in &mirrors {
            let (face, matrix) =
                (self.get::<MeshComponent>(*entity)?, &matrices[entity.id() as usize]);
            let shot = others.add(Role::Reflection, *view, main.viewport);
            (shot.scissor, shot.mask) =
                (*scissor, Some((face.mesh.clone(), main.view.matrix * Mat4::from(*matrix))));
            stage.fill(shot, |other, _| other != *entity);

            let color =
                face.material.color.alpha(1.0 - self.get::<MirrorComponent>(*entity)?.strength);
            let glass =
                Material { color, blending: Blending::Alpha, layer: 0, ..face.material.clone() };
            main.panes.push(
                &face.mesh,
                &glass,
                matrix,
                -matrix.translation.distance(main.view.eye),
                entity.id(),
            );
        }
        main.panes.sort();
        stage.fill(main, |entity, _| mirrors.iter().all(|mirror| mirror.0 != entity));

        let mut query = self.registry.world.query::<(Entity, &CameraComponent)>();
        let extra = |(entity, camera): &(Entity, &CameraComponent)| {
            camera.output != Output::Screen && Some(*entity) != self.active_camera
        };
        let mut cameras: SmallVec<_, 16> = query.iter().filter(extra).collect();
        // Insets come first, because what they show decides which textures are wanted.
        cameras.sort_by_key(|(entity, camera)| (camera.output != Output::Inset, entity.id()));
        let mut captured = std::mem::take(&mut others.cubes);
        let before = captured.len();
        for (entity, camera) in cameras {
            let Output::Texture(texture) = &camera.output else {
                let viewport = Region::whole(*size).part(camera.viewport);
                let covers = main_part.overlaps(&viewport)
                    || others.iter().any(|shot| shot.viewport.overlaps(&viewport));
                let shot = others.add(
                    Role::Inset,
                    self.view_of(entity, camera, &drawn(matrices), viewport)?,
                    viewport,
                );
                (shot.camera, shot.covers) = (Some(entity.to_bits()), covers);
                stage.light(shot, share(viewport));
                shot.mask = camera.mask.clone().map(|mask| (mask, MASK_TO_CLIP));
                stage.fill(shot, |_, _| true);
                continue;
            };
            let Some(viewport) = texture.target_size().map(Region::whole) else {
                return Err(self.blame(
                    entity,
                    "a camera draws only to a Texture::target or Texture::cube_target".into(),
                ));
            };
            if ![&*main]
                .into_iter()
                .chain(others.iter())
                .flat_map(Shot::draws)
                .any(|draw| uses(draw.material, texture))
            {
                continue;
            }
            let view = self.view_of(entity, camera, &drawn(matrices), viewport)?;
            let faces = match captured[..before].iter().find(|cube| cube.0 == *texture) {
                _ if !texture.is_cube() => 0..1,
                Some((_, last)) if *quality == Quality::Low => (last + 1) % 6..(last + 1) % 6 + 1,
                _ => 0..6,
            };
            captured.push((texture.clone(), faces.end - 1));
            for face in faces {
                // A texture's first row is the top of its picture, and OpenGL draws the bottom first.
                let view = if texture.is_cube() {
                    cube_face(&view, face)
                } else {
                    view.flipped(vec2(1.0, -1.0))
                };
                let shot = others.add(Role::Capture(texture.clone(), face), view, viewport);
                stage.fill(shot, |_, material| !uses(material, texture));
            }
        }
        captured.drain(..before);
        others.cubes = captured;
        Ok(())
    }

    /// The mirrors that face the shot, from far to near: each one's view, and the pixels that it may cover.
    fn mirrors_in(
        &self,
        shot: &Shot,
        matrices: &[Affine3],
    ) -> SmallVec<(Entity, View, Region), MAX_MIRRORS> {
        let mut mirrors = SmallVec::<(Entity, View, Region), MAX_MIRRORS>::new();
        for (entity, _, face) in
            &mut self.registry.world.query::<(Entity, &MirrorComponent, &MeshComponent)>()
        {
            let (view, matrix) = (&shot.view, &matrices[entity.id() as usize]);
            let (point, normal) = (matrix.translation, matrix.matrix3.y_axis.normalize_or_zero());
            let bounds = face.mesh.bounds().transformed(matrix);
            if normal.extend(-normal.dot(point)).dot(view.viewpoint()) <= 1e-4
                || !view.frustum.touches(bounds)
            {
                continue;
            }
            let mut corners = face
                .mesh
                .vertices()
                .iter()
                .map(|vertex| view.project(matrix.transform_point3(vertex.position)));
            let outline = corners.try_fold([Vec2::ONE, Vec2::ZERO], |[low, high], at| {
                Some([low.min(at?), high.max(at?)])
            });
            let pixel = shot.viewport.size.as_vec2().recip();
            let [low, high] = outline.unwrap_or([Vec2::ZERO, Vec2::ONE]);
            let outline = [(low - pixel).max(Vec2::ZERO), (high + pixel).min(Vec2::ONE)];
            let mut reflected = view.reflected(point, normal);
            reflected.crop(outline);
            mirrors.push((entity, reflected, shot.viewport.part(outline)));
        }
        let distance =
            |entity: Entity| matrices[entity.id() as usize].translation.distance(shot.view.eye);
        mirrors.sort_by(|a, b| distance(b.0).total_cmp(&distance(a.0)));
        mirrors.drain(..mirrors.len().saturating_sub(MAX_MIRRORS));
        mirrors
    }
}

fn uses(material: &Material, texture: &Texture) -> bool {
    material.textures().any(|used| used == texture)
}

fn cube_face(view: &View, face: usize) -> View {
    let (ahead, down) = CUBE_FACES[face];
    View::new(
        view.eye,
        facing(ahead, down).unwrap_or_default(),
        Projection::Perspective { fov_y: FRAC_PI_2 },
        1.0,
        view.depth,
    )
}
