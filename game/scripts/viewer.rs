//! The cameras and the caption of the `view` command.

use super::hud::style::{CREAM, INK, Pen};
use super::orbit::{Orbit, dragged, zoomed};
use crate::controls::{Command, RACE_KEYS};
use mm3d_engine::math::tan;
use mm3d_engine::prelude::*;

const FIELD_OF_VIEW: f32 = 36.0;
/// A model starts at these angles, filling this much of a picture of this shape.
const START: Vec2 = vec2(24.0, 18.0);
const FILL: f32 = 0.8;
const ASPECT: f32 = 4.0 / 3.0;
const KEY_DEGREES_PER_SECOND: f32 = 100.0;
const LIMITS: [Orbit; 2] = [
    Orbit { angles: vec2(0.0, -89.0), distance: 0.1 },
    Orbit { angles: vec2(0.0, 89.0), distance: 30.0 },
];
/// A drag is measured against a picture this many pixels high.
const NOMINAL_HEIGHT: f32 = 720.0;

/// Orbits a model that is one unit in radius, at the origin.
#[derive(Clone)]
pub struct Turntable(Orbit);

impl Turntable {
    pub fn lens() -> CameraComponent {
        CameraComponent {
            near: 0.03,
            far: 40.0,
            least_aspect: ASPECT,
            ..CameraComponent::perspective(FIELD_OF_VIEW)
        }
    }

    /// Gives how far away the camera must start for a point to be well inside the picture.
    pub fn distance_for() -> impl Fn(Vec3) -> f32 {
        let (unturn, spread) = (
            euler_degrees(-START.y, START.x, 0.0).inverse(),
            FILL * tan(FIELD_OF_VIEW.to_radians() / 2.0),
        );
        move |point| {
            let seen = unturn * point;
            seen.z + (seen.x.abs() / ASPECT).max(seen.y.abs()) / spread
        }
    }

    pub fn new(distance: f32) -> Self {
        Self(Orbit { angles: START, distance })
    }
}

impl Script for Turntable {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.on_update(ctx)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let keys = Command::from_keys(ctx.input, RACE_KEYS);
        self.0.angles += vec2(keys.steer(), keys.throttle()) * KEY_DEGREES_PER_SECOND * ctx.dt;
        self.0.steer(ctx.input, LIMITS);
        self.0.place(&mut ctx.transform()?, Vec3::ZERO, Quat::IDENTITY);
        Ok(())
    }
}

/// Pans and zooms over an image.
#[derive(Clone)]
pub struct ImageFrame {
    whole: f32,
    height: f32,
}

impl ImageFrame {
    /// It starts by showing this many of the image's pixels from top to bottom.
    pub fn new(height: f32) -> Self {
        Self { whole: height, height }
    }
}

impl Script for ImageFrame {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        self.height =
            (self.height * zoomed(ctx.input)).clamp(self.whole.min(4.0), 4.0 * self.whole);
        let slide = dragged(ctx.input).unwrap_or_default() * -self.height / NOMINAL_HEIGHT;
        ctx.transform()?.translate(vec3(slide.x, 0.0, slide.y));
        ctx.get_mut::<CameraComponent>()?.projection =
            Projection::Orthographic { height: self.height };
        Ok(())
    }
}

/// Says what is shown and how to look at it, and quits on Escape.
#[derive(Clone)]
pub struct Caption {
    pub text: String,
    pub keys: &'static [(&'static str, &'static str)],
}

impl Script for Caption {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        ctx.scene.touch.switches.push(("Back", Key::Escape));
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        Pen::at(painter.canvas, vec2(0.5, 0.0)).banner(
            &self.text,
            vec2(0.0, 36.0),
            20.0,
            [CREAM, INK.alpha(0.8)],
        );
        Pen::at(painter.canvas, vec2(0.5, 1.0)).keys(self.keys);
        Ok(())
    }
}
