//! Drawing one shot: a camera's or a mirror's view, inside its viewport and its mask.

use super::surfaces::Pass;
use super::targets::Target;
use super::{Renderer, lens, switch, textures};
use crate::Result;
use crate::assets::{Color, Material};
use crate::frame::{Draw, Frame, Instance, Role, Shot, View};
use glam::Affine3;
use glow::HasContext;

impl Renderer {
    /// What full brightness is stored as, where a shot with this role is drawn.
    pub(super) fn white(&self, role: &Role) -> f32 {
        if self.film.is_some() && matches!(role, Role::Main | Role::Reflection) {
            lens::WHITE
        } else {
            1.0
        }
    }

    /// Draws a shot other than the main one, to whatever is bound.
    pub(super) fn draw_shot(&mut self, frame: &Frame, shot: &Shot) -> Result {
        self.enter(shot, true)?;
        self.lights.upload(&self.gl, frame, shot, self.white(&shot.role));
        self.draw_meshes(frame, shot)?;
        self.objects.draw_effects(&self.gl, &Pass::shaded(frame), shot, &frame.effects)
    }

    /// Draws the shots that go to textures. One may show another, and the later are wanted by the earlier.
    pub(super) fn draw_captures(&mut self, frame: &Frame) -> Result {
        for shot in frame.others.iter().rev() {
            let Role::Capture(texture, face) = &shot.role else { continue };
            let size = shot.viewport.size;
            match self.easel.take() {
                Some(easel) if easel.size.cmpge(size).all() => self.easel.insert(easel),
                small => {
                    let size = small.as_ref().map_or(size, |small| small.size.max(size));
                    small.into_iter().for_each(|small| small.delete(&self.gl));
                    self.easel.insert(Target::new(&self.gl, size, textures::COLORS[0], 0)?)
                }
            }
            .bind(&self.gl);
            self.draw_shot(frame, shot)?;
            self.objects.surfaces.textures.capture(&self.gl, texture, *face, size)?;
        }
        Ok(())
    }

    /// Keeps drawing inside the shot's viewport and mask. With `clear`, its depth starts afresh.
    pub(super) fn enter(&mut self, shot: &Shot, clear: bool) -> Result {
        let gl = &self.gl;
        let [[x, y], [width, height]] =
            [shot.viewport.corner, shot.viewport.size].map(|pair| pair.as_ivec2().to_array());
        unsafe { gl.viewport(x, y, width, height) };
        let [[x, y], [width, height]] =
            [shot.scissor.corner, shot.scissor.size].map(|pair| pair.as_ivec2().to_array());
        switch(gl, glow::SCISSOR_TEST, shot.role != Role::Main || shot.scissor.size != self.size);
        switch(gl, glow::STENCIL_TEST, shot.mask.is_some());
        unsafe {
            gl.scissor(x, y, width, height);
            gl.depth_mask(true);
            if clear {
                gl.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
            }
        }
        let Some((mesh, matrix)) = &shot.mask else { return Ok(()) };

        // A see-through material leaves the depth alone.
        let material = &Material { two_sided: true, ..Material::unlit(Color::WHITE.alpha(0.5)) };
        let instances = &[Instance { matrix: Affine3::IDENTITY, color: Color::WHITE }];
        self.lights.upload_outline(gl, matrix);
        unsafe {
            gl.color_mask(false, false, false, false);
            gl.stencil_func(glow::ALWAYS, 1, 1);
            gl.stencil_op(glow::KEEP, glow::KEEP, glow::REPLACE);
        }
        let drawn = self.objects.draw(
            gl,
            &Pass::default(),
            &View::default(),
            &[],
            [Draw { mesh, material, mirrored: false, instances }].into_iter(),
        );
        unsafe {
            gl.color_mask(true, true, true, true);
            gl.stencil_func(glow::EQUAL, 1, 1);
            gl.stencil_op(glow::KEEP, glow::KEEP, glow::KEEP);
        }
        drawn
    }

    pub(super) fn draw_meshes(&mut self, frame: &Frame, shot: &Shot) -> Result {
        self.draw_solid(frame, shot)?;
        self.draw_transparent(frame, shot)
    }

    pub(super) fn draw_solid(&mut self, frame: &Frame, shot: &Shot) -> Result {
        let (gl, pass, white) = (&self.gl, Pass::shaded(frame), self.white(&shot.role));
        let Shot { view, lamps, .. } = shot;
        // A mirror's face goes over its reflection, and then hides whatever is behind it.
        let mut over_reflections = pass;
        over_reflections.always_writes_depth = true;
        self.objects.draw(gl, &over_reflections, view, lamps, shot.panes.draws())?;
        self.objects.draw(gl, &pass, view, lamps, shot.solid.draws())?;
        // The main shot starts on a picture that is already the background's colour.
        if frame.environment.skybox.is_some() || shot.role != Role::Main {
            self.screen.draw_sky(
                gl,
                &mut self.objects.surfaces.textures,
                &frame.environment,
                view,
                white,
            )?;
            self.objects.draw_calls += 1;
        }
        Ok(())
    }

    pub(super) fn draw_transparent(&mut self, frame: &Frame, shot: &Shot) -> Result {
        let Shot { view, lamps, transparent, .. } = shot;
        self.objects.draw(&self.gl, &Pass::shaded(frame), view, lamps, transparent.draws())
    }
}
