//! Turning a scene into a draw list.

use super::update::guarded;
use super::{DecalsComponent, Entity, MeshComponent, Painter, STEP, Scene};
use crate::Result;
use crate::assets::Color;
use crate::frame::{Effects, Frame};
use crate::math::smoothstep;
use glam::Affine3;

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

    /// Calls `visit` with every mesh in the scene, seen or not, and with those that are to come.
    pub(crate) fn for_each_mesh(&self, visit: impl FnMut(&MeshComponent)) {
        let mut present = self.registry.world.query::<&MeshComponent>();
        present.iter().chain(&*self.luggage.looks_to_come).for_each(visit);
    }

    pub(super) fn draw_blended(&self, frame: &mut Frame, blend: f32) -> Result {
        self.registry.poses.matrices(blend, &mut frame.matrices);
        self.show_corrections(blend, &mut frame.matrices);
        frame.environment.clone_from(&self.environment);
        self.begin_main_shot(frame)?;
        self.gather_lights(frame);
        self.gather_shots(frame)?;

        let Frame { canvas, effects, main, others, matrices, size, .. } = frame;
        canvas.begin(size.as_vec2());
        effects.begin([&*main].into_iter().chain(others.iter()).map(|shot| shot.view.frustum));
        let time = self.time() - (1.0 - blend) * STEP;
        self.gather_decals(effects, time);
        self.pools.draw(effects, (1.0 - blend) * STEP);
        self.draw_debug_view(main, effects);
        let mut painter = Painter {
            scene: self,
            entity: Entity::DANGLING,
            canvas,
            effects,
            view: &main.view,
            time,
            matrices,
            others,
        };
        self.drawing.set(true);
        let drawn = self.schedule.slots[..self.schedule.created].iter().try_for_each(|slot| {
            let (Some(script), false) = (slot.script.as_deref(), slot.ended) else { return Ok(()) };
            painter.entity = slot.entity;
            let began = self.observers.now();
            let drawn = guarded(|| script.on_draw(&mut painter));
            self.observers.charge(script, began, true);
            drawn.map_err(|error| self.blame_script(script, slot.entity, error))
        });
        self.drawing.set(false);
        drawn
    }

    fn gather_decals(&self, effects: &mut Effects, time: f32) {
        for DecalsComponent { texture, seconds, marks } in
            &mut self.registry.world.query::<&DecalsComponent>()
        {
            for (corners, born) in marks.iter().filter(|mark| time - mark.1 < *seconds) {
                let left = Color::WHITE.alpha(smoothstep(*seconds, seconds / 2.0, time - born));
                effects.quad(texture.as_ref(), corners.map(|(place, color)| (place, color * left)));
            }
        }
    }
}
