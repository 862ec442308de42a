//! Outlines of what cannot otherwise be seen.

use super::Scene;
use crate::assets::Color;
use crate::frame::{Effects, Shot};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

const CIRCLE_SIDES: u32 = 20;

/// Which outlines are drawn. They show through everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DebugView {
    /// Each body's shape: fixed in blue, moving in yellow, dynamic in green, and sensors in pink.
    pub colliders: bool,
    /// The sphere by which each mesh in view is culled, in white.
    pub bounds: bool,
}

impl Scene {
    pub(super) fn draw_debug_view(&self, shot: &Shot, effects: &mut Effects) {
        let (view, forward) = (&shot.view, shot.view.forward());
        // Slid along its line of sight to just beyond the near plane, a point is in front of everything.
        let in_front = |point: Vec3| {
            let (depth, eye) = (forward.dot(point - view.eye), view.viewpoint());
            let sight = point * eye.w - eye.truncate();
            let wanted = view.nearest_depth();
            if depth > wanted {
                point + sight * (wanted - depth) / forward.dot(sight)
            } else {
                point
            }
        };
        let mut line = |[from, to]: [Vec3; 2], color| {
            effects.line(in_front(from), in_front(to), Color::hex(color))
        };
        if self.debug.bounds {
            for draw in shot.draws() {
                for bounds in draw
                    .instances
                    .iter()
                    .map(|instance| draw.mesh.bounds().transformed(&instance.matrix))
                {
                    let rim = |side: u32| {
                        Vec2::from_angle(TAU * side as f32 / CIRCLE_SIDES as f32) * bounds.radius
                    };
                    let point = |side: u32| bounds.centre + view.rotation * rim(side).extend(0.0);
                    (0..CIRCLE_SIDES)
                        .for_each(|side| line([point(side), point(side + 1)], 0xffffff));
                }
            }
        }
        #[cfg(feature = "physics")]
        if self.debug.colliders {
            use crate::physics::BodyKind;
            self.physics.outline(
                |bounds| view.frustum.touches(bounds),
                |ends, kind, sensor| match kind {
                    _ if sensor => line(ends, 0xff50d0),
                    BodyKind::Fixed => line(ends, 0x30a0ff),
                    BodyKind::Moving => line(ends, 0xffe020),
                    BodyKind::Dynamic => line(ends, 0x20ff40),
                },
            );
        }
    }
}
