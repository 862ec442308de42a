//! High quality: a multisampled picture with room above white, and the passes that develop it.

use super::programs::{Shader, Unit};
use super::screen::Screen;
use super::targets::Target;
use super::textures;
use crate::Result;
use crate::frame::{Lens, Projection, View};
use glam::{UVec2, Vec2, Vec4, vec2, vec4};
use glow::{Context, HasContext};

/// What full brightness is stored as, which leaves room for light over four times as strong.
pub const WHITE: f32 = 0.5;
const SAMPLES: i32 = 4;
/// Ten bits a channel, which unlike floats every WebGL2 can draw to.
const DEEP: [u32; 3] = [glow::RGB10_A2, glow::RGBA, glow::UNSIGNED_INT_2_10_10_10_REV];
/// From one tap to the next of the blur and of the bloom, as shares of the picture's height.
const BLUR_STEP: f32 = 1.0 / 400.0;
const BLOOM_STEP: f32 = 1.0 / 90.0;

/// The shader's variants.
const SHRINK: u32 = 1;
const BLUR: u32 = 2;
const BRIGHT: u32 = 4;
const DEVELOP: u32 = 8;

/// One camera's picture, at the size of its viewport.
pub struct Film {
    /// Where the scene is drawn.
    pub scene: Target,
    resolved: Target,
    /// Each pair is blurred from the first to the second and back.
    half: [Target; 2],
    sixth: [Target; 2],
}

impl Film {
    pub fn new(gl: &Context, size: UVec2) -> Result<Self> {
        let samples = SAMPLES.min(unsafe { gl.get_parameter_i32(glow::MAX_SAMPLES) });
        let smaller = |by: u32, formats| Target::readable(gl, (size + by - 1) / by, formats, false);
        Ok(Self {
            scene: Target::new(gl, size, DEEP[0], samples)?,
            resolved: Target::readable(gl, size, DEEP, true)?,
            half: [smaller(2, textures::COLORS)?, smaller(2, textures::COLORS)?],
            sixth: [smaller(6, DEEP)?, smaller(6, DEEP)?],
        })
    }

    pub fn delete(self, gl: &Context) {
        [self.scene, self.resolved]
            .into_iter()
            .chain(self.half)
            .chain(self.sixth)
            .for_each(|target| target.delete(gl));
    }

    /// Makes the blurred copies that [`print`](Self::print) needs, and says how many draw calls that took.
    pub fn develop(&self, gl: &Context, darkroom: &mut Darkroom) -> Result<u32> {
        self.scene.copy_to(gl, &self.resolved);
        let (mut calls, size) = (0, self.scene.size.as_vec2());
        for (first, from, [a, b], step) in [
            (SHRINK, &self.resolved, &self.half, BLUR_STEP),
            (BRIGHT, &self.half[0], &self.sixth, BLOOM_STEP),
        ] {
            let step = step.max((a.size.y as f32).recip());
            for (variant, step, from, to) in [
                (first, Vec2::ZERO, from, a),
                (BLUR, vec2(size.y / size.x, 0.0) * step, a, b),
                (BLUR, Vec2::Y * step, b, a),
            ] {
                to.bind(gl);
                darkroom.pass(gl, variant, step, &from.textures)?;
                calls += 1;
            }
        }
        Ok(calls)
    }

    /// Draws the finished picture over the current viewport, in one call.
    pub fn print(&self, gl: &Context, darkroom: &mut Darkroom) -> Result {
        let sources =
            [&self.resolved, &self.half[0], &self.sixth[0]].map(|target| target.textures[0]);
        darkroom.pass(gl, DEVELOP, Vec2::ZERO, &sources)
    }
}

/// What every pass over one film needs.
pub struct Darkroom<'a> {
    pub shader: &'a mut Shader,
    pub screen: &'a Screen,
    pub view: &'a View,
    pub lens: Lens,
}

impl Darkroom<'_> {
    fn pass(
        &mut self,
        gl: &Context,
        variant: u32,
        step: Vec2,
        sources: &[glow::Texture],
    ) -> Result {
        let Self { view, lens, .. } = self;
        let [near, far] = view.depth;
        let depth_terms = match view.projection {
            Projection::Perspective { .. } => vec4(0.0, near * far, near - far, far),
            Projection::Orthographic { .. } => vec4(far - near, near, 0.0, 1.0),
        };
        let start = view.half_size_at(0.0);
        let growth = view.half_size_at(1.0) - start;
        let spread = vec4(start.x, start.y, growth.x, growth.y);
        let settings = vec4(lens.contact_shading, lens.bloom, lens.tilt_shift, 1.0 - lens.focus);
        for (unit, &source) in
            [Unit::Picture, Unit::SecondMap, Unit::EmissiveMap].into_iter().zip(sources)
        {
            textures::bind(gl, unit, source);
        }
        let numbers = [vec4(step.x, step.y, WHITE, 0.0), depth_terms, spread, settings, Vec4::ZERO];
        self.shader.select(gl, variant, &numbers)?;
        self.screen.cover(gl);
        Ok(())
    }
}
