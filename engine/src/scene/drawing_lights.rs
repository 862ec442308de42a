//! The lights in a frame.

use super::{Entity, LightComponent, LightKind, Scene};
use crate::frame::{Fittings, Flare, Frame, Lamp, Quality, Sun, View};
use crate::math::{Sphere, cos};
use glam::{Affine3, Vec3};

/// A spot light is at full strength within this share of its angle.
const SPOT_CORE: f32 = 0.7;

impl Scene {
    pub(super) fn gather_lights(&self, frame: &mut Frame) {
        let Frame { sun, lamps, fittings, matrices, quality, .. } = frame;
        (*sun, *fittings) = (None, Fittings::None);
        lamps.clear();
        let casts_shadows = *quality > Quality::Low && self.environment.shadow_distance > 0.0;
        for (entity, source) in &mut self.registry.world.query::<(Entity, &LightComponent)>() {
            *fittings = (*fittings).max(match source.kind {
                LightKind::Sun => Fittings::None,
                LightKind::Point { .. } => Fittings::Points,
                LightKind::Spot { .. } => Fittings::Spots,
            });
            let matrix = &matrices[entity.id() as usize];
            let Some((direction, light)) = shining(source, matrix) else { continue };
            let reach = |radius: f32| Sphere { centre: matrix.translation, radius };
            match source.kind {
                LightKind::Sun => {
                    if sun.is_none_or(|sun| sun.light.element_sum() < light.element_sum()) {
                        *sun = Some(Sun { direction, light, casts_shadows });
                    }
                }
                LightKind::Point { range } => {
                    lamps.push(Lamp { reach: reach(range), light, axis: Vec3::ZERO, bias: 1.0 })
                }
                LightKind::Spot { range, angle } => {
                    let steepness = (cos(angle * SPOT_CORE) - cos(angle)).max(1e-5).recip();
                    lamps.push(Lamp {
                        reach: reach(range),
                        light,
                        axis: direction * steepness,
                        bias: -cos(angle) * steepness,
                    });
                }
            }
        }
        lamps.retain(|lamp| lamp.reach.radius > 0.0);
    }

    /// The strongest light that has a flare and is in `view`.
    pub(super) fn flare_in(&self, view: &View, matrices: &[Affine3]) -> Option<Flare> {
        let (mut dazzle, mut flare) = (0.0, None);
        for (entity, source) in &mut self.registry.world.query::<(Entity, &LightComponent)>() {
            if !source.flare || source.intensity <= dazzle {
                continue;
            }
            let matrix = &matrices[entity.id() as usize];
            let Some((direction, _)) = shining(source, matrix) else { continue };
            let position = match source.kind {
                LightKind::Sun => view.eye - direction * 0.97 * view.depth[1],
                _ => matrix.translation,
            };
            if view.frustum.touches(Sphere { centre: position, radius: 0.0 }) {
                (dazzle, flare) = (source.intensity, Some(Flare { position, color: source.color }));
            }
        }
        flare
    }
}

/// The way that a light points, and its light, if it is on.
fn shining(source: &LightComponent, matrix: &Affine3) -> Option<(Vec3, Vec3)> {
    let light = source.color.linear() * source.intensity;
    (light.is_finite() && light.max_element() > 0.0)
        .then(|| ((-matrix.matrix3.z_axis).normalize_or(Vec3::NEG_Y), light))
}
