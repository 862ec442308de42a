//! High quality: a multisampled picture with room above white, and the passes that develop it.

use super::programs::{Shader, Unit};
use super::screen::Screen;
use super::targets::{self, Target};
use super::textures;
use crate::Result;
use crate::frame::{Frame, Projection};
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

    /// Draws the finished picture to `output`, and says how many draw calls that took.
    pub fn develop(
        &self,
        gl: &Context,
        shader: &mut Shader,
        screen: &Screen,
        frame: &Frame,
        output: Option<glow::Framebuffer>,
    ) -> Result<u32> {
        let (view, lens, size) = (frame.view(), frame.environment.lens, self.scene.size);
        let [near, far] = view.depth;
        let depth_terms = match view.projection {
            Projection::Perspective { .. } => vec4(0.0, near * far, near - far, far),
            Projection::Orthographic { .. } => vec4(far - near, near, 0.0, 1.0),
        };
        let share = size.as_vec2() / frame.main.viewport.size.as_vec2().max(Vec2::ONE);
        let (start, growth) = (
            view.half_size_at(0.0) * share,
            (view.half_size_at(1.0) - view.half_size_at(0.0)) * share,
        );
        let settings = vec4(lens.contact_shading, lens.bloom, lens.tilt_shift, 1.0 - lens.focus);
        let mut calls = 0;
        let mut pass =
            |variant: u32, step: Vec2, sources: &[glow::Texture], to: Option<&Target>| -> Result {
                to.map_or_else(|| targets::bind(gl, output, size), |target| target.bind(gl));
                for (unit, &source) in
                    [Unit::Picture, Unit::SecondMap, Unit::EmissiveMap].into_iter().zip(sources)
                {
                    textures::bind(gl, unit, source);
                }
                let spread = vec4(start.x, start.y, growth.x, growth.y);
                shader.select(
                    gl,
                    variant,
                    &[vec4(step.x, step.y, WHITE, 0.0), depth_terms, spread, settings, Vec4::ZERO],
                )?;
                screen.cover(gl);
                calls += 1;
                Ok(())
            };

        self.scene.copy_to(gl, &self.resolved);
        let across = vec2(size.y as f32 / size.x as f32, 0.0);
        for (first, from, [a, b], step) in [
            (SHRINK, &self.resolved, &self.half, BLUR_STEP),
            (BRIGHT, &self.half[0], &self.sixth, BLOOM_STEP),
        ] {
            let step = step.max((a.size.y as f32).recip());
            pass(first, Vec2::ZERO, &from.textures, Some(a))?;
            pass(BLUR, across * step, &a.textures, Some(b))?;
            pass(BLUR, Vec2::Y * step, &b.textures, Some(a))?;
        }
        pass(
            DEVELOP,
            Vec2::ZERO,
            &[&self.resolved, &self.half[0], &self.sixth[0]].map(|target| target.textures[0]),
            None,
        )?;
        Ok(calls)
    }
}
