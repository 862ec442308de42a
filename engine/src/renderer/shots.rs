//! Drawing one shot: a camera's or a mirror's view, inside its viewport and its mask.

use super::filming::is_filmed;
use super::surfaces::Pass;
use super::targets::Target;
use super::{Renderer, switch, textures};
use crate::Result;
use crate::assets::{Color, Material};
use crate::frame::{Draw, Frame, Instance, Role, Shot, View};
use glam::{Affine3, Vec4};
use glow::HasContext;

impl Renderer {
    /// Clears all of what is bound to the background.
    pub(super) fn clear(&self, frame: &Frame) {
        let background = Vec4::from(frame.environment.backdrop()) * self.white();
        unsafe {
            self.gl.depth_mask(true);
            self.gl.clear_color(background.x, background.y, background.z, 1.0);
            self.gl
                .clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
    }

    /// Draws a shot's own shadow map, if it has one, and leaves that bound.
    pub(super) fn draw_shadows(&mut self, shot: &Shot) -> Result {
        let Some(map) = &shot.shadows else { return Ok(()) };
        self.lights.begin_shadows(&self.gl, map)?;
        self.objects.draw(&self.gl, &Pass::default(), &map.view, &[], shot.casters.draws())
    }

    /// Draws an inset as the main shot is drawn, but for mirrors.
    pub(super) fn draw_inset(&mut self, frame: &Frame, shot: &Shot) -> Result {
        if shot.viewport.size.min_element() == 0 {
            return Ok(());
        }
        self.draw_shadows(shot)?;
        if is_filmed(frame, shot) {
            self.begin_film(frame, shot)?;
            self.draw_shot(frame, shot, false)?;
            return self.print_film(frame, shot);
        }
        self.bind_output();
        self.draw_shot(frame, shot, shot.covers)
    }

    /// Draws a shot other than the main one, to whatever is bound.
    ///
    /// Unless that is `used`, it is still clear, which saves a software renderer two passes over the viewport.
    pub(super) fn draw_shot(&mut self, frame: &Frame, shot: &Shot, used: bool) -> Result {
        self.enter(shot, used)?;
        self.light(frame, shot);
        self.draw_solid(frame, shot, used)?;
        self.draw_transparent(frame, shot)?;
        self.draw_effects(frame, shot)
    }

    pub(super) fn light(&mut self, frame: &Frame, shot: &Shot) {
        self.lights.upload(&self.gl, frame, shot, self.placed(shot.viewport), self.white());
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
            self.draw_shot(frame, shot, true)?;
            self.objects.surfaces.textures.capture(&self.gl, texture, *face, size)?;
        }
        Ok(())
    }

    /// Keeps drawing inside the shot's viewport and mask. With `clear`, its depth starts afresh.
    pub(super) fn enter(&mut self, shot: &Shot, clear: bool) -> Result {
        let (gl, [viewport, scissor]) =
            (&self.gl, [shot.viewport, shot.scissor].map(|it| self.placed(it)));
        // A camera's film is masked when it is printed.
        let mask =
            shot.mask.as_ref().filter(|_| self.filming.is_none() || shot.role == Role::Reflection);
        let [[x, y], [width, height]] =
            [viewport.corner, viewport.size].map(|pair| pair.as_ivec2().to_array());
        unsafe { gl.viewport(x, y, width, height) };
        let [[x, y], [width, height]] =
            [scissor.corner, scissor.size].map(|pair| pair.as_ivec2().to_array());
        switch(gl, glow::SCISSOR_TEST, shot.role != Role::Main || shot.scissor.size != self.size);
        switch(gl, glow::STENCIL_TEST, mask.is_some());
        unsafe {
            gl.scissor(x, y, width, height);
            gl.depth_mask(true);
            if clear {
                gl.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
            }
        }
        let Some((mesh, matrix)) = mask else { return Ok(()) };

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

    /// With `used`, the background is drawn even if it is plain.
    pub(super) fn draw_solid(&mut self, frame: &Frame, shot: &Shot, used: bool) -> Result {
        let (gl, pass, white) = (&self.gl, Pass::shaded(frame, shot), self.white());
        let Shot { view, lamps, .. } = shot;
        // A mirror's face goes over its reflection, and then hides whatever is behind it.
        let mut over_reflections = pass;
        over_reflections.always_writes_depth = true;
        self.objects.draw(gl, &over_reflections, view, lamps, shot.panes.draws())?;
        self.objects.draw(gl, &pass, view, lamps, shot.solid.draws())?;
        if frame.environment.skybox.is_some() || used {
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
        self.objects.draw(&self.gl, &Pass::shaded(frame, shot), view, lamps, transparent.draws())
    }

    pub(super) fn draw_effects(&mut self, frame: &Frame, shot: &Shot) -> Result {
        let (gl, pass) = (&self.gl, Pass::shaded(frame, shot));
        let effects = frame.effects.seen_in(shot.view.frustum, &mut self.sifted);
        self.objects.draw_effects(gl, &pass, shot, effects)?;
        let Some(flare) = &shot.flare else { return Ok(()) };
        self.flares.draw(gl, &mut self.objects, &pass, shot, flare)
    }
}
