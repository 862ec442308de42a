//! The particle lab: motion one step at a time, slowly enough to watch.

mod picture;
mod settings;

pub use settings::{PARAMETERS, Settings};

use mm3d_engine::particles::{Particle, Particles};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// Two opposite corners of the box. Particles start on its floor.
pub const BOX: [Vec3; 2] = [vec3(-2.0, -1.0, -2.0), vec3(2.0, 2.0, 2.0)];
/// What each step adds to every particle's height. The oldest there can be just reaches the top.
pub const RISE: f32 = 0.05;
/// How many of the scene's ticks there are to one of the lab's steps.
pub const TICKS_PER_STEP: u32 = 10;
/// How far one press turns the view, in degrees.
const TURN: f32 = 30.0;
/// How quickly, each second, the view swings to where it has been turned.
const SWING: f32 = 8.0;
/// No particle has a longer life, in steps.
const LONGEST: f32 = 64.0;

/// One of the lab's particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub start: Vec3,
    /// What each step adds to its place.
    pub step: Vec3,
    pub age: u32,
    pub maximum_age: u32,
    pub stopped: bool,
}

impl Square {
    /// In the lab's pool a second stands for a step.
    fn of(Particle { position, velocity, age, lifetime }: Particle) -> Self {
        let start = position - velocity * age;
        Self {
            start,
            step: velocity,
            age: age.round() as u32,
            maximum_age: lifetime as u32,
            stopped: false,
        }
    }

    /// Where it was at an age. It slides along any wall that it meets.
    pub fn at(&self, age: u32) -> Vec3 {
        (self.start + self.step * age as f32).clamp(BOX[0], BOX[1])
    }
}

/// Goes on the camera.
#[derive(Clone)]
pub struct Lab {
    pub settings: Settings,
    /// While it is held, only a key makes a step.
    pub held: bool,
    pub steps: u32,
    pool: Particles,
    stopped: Vec<Square>,
    ticks: u32,
    /// Degrees: where the view is, and where it is going.
    view: [f32; 2],
}

impl Lab {
    pub const TAG: &str = "lab";

    pub fn new() -> Result<Self> {
        let effect = Arc::new(Effect { lifetime_ms: 1e3 * LONGEST, ..Effect::default() });
        Ok(Self {
            settings: Settings::default(),
            held: false,
            steps: 0,
            pool: Particles::new(&effect, 0)?,
            stopped: Vec::new(),
            ticks: 0,
            view: [20.0; 2],
        })
    }

    /// How many are still moving.
    pub fn alive(&self) -> usize {
        self.pool.len()
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.stopped.iter().copied().chain(self.pool.iter().map(Square::of))
    }

    /// The ages at which a particle's squares are shown, oldest last.
    pub fn shown_ages(&self, square: &Square) -> std::ops::RangeInclusive<u32> {
        (if self.settings.path() { 0 } else { square.age })..=square.age
    }

    fn restart(&mut self, scene: &mut Scene) {
        self.pool.clear();
        (self.steps, self.ticks) = (0, 0);
        self.refill(scene);
    }

    fn refill(&mut self, scene: &mut Scene) {
        let (settings, random) = (self.settings, scene.random());
        self.stopped.clear();
        for _ in self.pool.len()..settings.particles() {
            let mut within = |reach: f32| random.random_range(-reach..=reach);
            let start = vec3(within(BOX[1].x), BOX[0].y, within(BOX[1].z));
            let step = vec3(within(settings.offset()), RISE, within(settings.offset()));
            let maximum =
                settings.age() + random.random_range(-settings.variation()..=settings.variation());
            // It is there at its maximum age, and gone by the next step.
            self.pool.launch(start, step, maximum as f32 + 0.5);
        }
    }

    fn step(&mut self, scene: &mut Scene) {
        let ending =
            self.pool.iter().map(Square::of).filter(|square| square.age == square.maximum_age);
        self.stopped.extend(ending.map(|square| Square { stopped: true, ..square }));
        self.steps += u32::from(!self.pool.is_empty());
        self.pool.wait(1.0);
        if self.settings.repeating() {
            self.refill(scene);
        }
    }

    fn aim(&self, ctx: &Context) -> Result {
        let turn = euler_degrees(-17.0, self.view[0], 0.0);
        // The box stands clear of the list of keys: to its right or, in an upright picture, under it.
        let UVec2 { x: width, y: height } = ctx.input.picture_size();
        let back = if width < height { vec3(0.0, 2.6, 7.5) } else { vec3(-1.35, 0.0, 10.5) };
        let eye = Vec3::Y * 0.3 + turn * back;
        ctx.transform()?.rotate_to(turn).translate_to(eye);
        Ok(())
    }
}

impl Script for Lab {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.restart(ctx.scene);
        self.aim(ctx)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (clicked, value) = picture::clicked(ctx.input).unzip();
        let pressed = |key| ctx.input.pressed(key) || clicked == Some(key);
        let (restart, by_hand) = (
            self.settings.answer(pressed, value.flatten()) | pressed(Key::KeyR),
            pressed(Key::ArrowRight),
        );
        self.held = (self.held ^ pressed(Key::Space)) || by_hand;
        self.view[1] += TURN * f32::from(pressed(Key::Digit1) || pressed(Key::Numpad1));
        self.view[0] = self.view[0].lerp(self.view[1], SWING * ctx.dt);
        if pressed(Key::Escape) {
            ctx.quit();
        }
        self.ticks += u32::from(!self.held);
        if restart {
            self.restart(ctx.scene);
        } else if by_hand || self.ticks >= TICKS_PER_STEP {
            self.ticks = 0;
            self.step(ctx.scene);
        }
        self.aim(ctx)
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        picture::squares(self, painter);
        picture::keys(self, painter.canvas);
        Ok(())
    }
}
