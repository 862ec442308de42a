//! The lights in a frame.

use super::{Entity, LightComponent, LightKind, Scene};
use crate::frame::{Flare, Frame, Lamp, Quality, Sun};
use crate::math::{Sphere, cos};
use glam::Vec3;

/// A spot light is at full strength within this share of its angle.
const SPOT_CORE: f32 = 0.7;

impl Scene {
    pub(super) fn gather_lights(&self, frame: &mut Frame) {
        let Frame { sun, flare, lamps, main, matrices, quality, .. } = frame;
        (*sun, *flare) = (None, None);
        lamps.clear();
        let (view, distance, mut dazzle) = (&main.view, self.environment.shadow_distance, 0.0);
        for (entity, source) in &mut self.registry.world.query::<(Entity, &LightComponent)>() {
            let matrix = &matrices[entity.id() as usize];
            let (mut position, direction) =
                (matrix.translation, (-matrix.matrix3.z_axis).normalize_or(Vec3::NEG_Y));
            let light = source.color.linear() * source.intensity;
            if !(light.is_finite() && light.max_element() > 0.0) {
                continue;
            }
            let reach = |radius: f32| Sphere { centre: matrix.translation, radius };
            match source.kind {
                LightKind::Sun => {
                    position = view.eye - direction * 0.97 * view.depth[1];
                    if sun.is_none_or(|sun| sun.light.element_sum() < light.element_sum()) {
                        let wanted = *quality > Quality::Low && distance > 0.0;
                        *sun = Some(Sun {
                            direction,
                            light,
                            shadows: wanted.then(|| Sun::shadow_view(direction, view, distance)),
                        });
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
            if source.flare
                && source.intensity > dazzle
                && view.frustum.touches(Sphere { centre: position, radius: 0.0 })
            {
                (dazzle, *flare) =
                    (source.intensity, Some(Flare { position, color: source.color }));
            }
        }
        lamps.retain(|lamp| lamp.reach.radius > 0.0);
    }
}
