//! Playing a scene from a test.

use crate::Result;
use crate::input::{Button, InputEvent, InputHandler, Key, MouseButton};
use crate::scene::{EntityOrTag, Event, MeshComponent, Runner, STEPS_PER_SECOND, Scene};
use glam::{Vec2, Vec3};
use std::any::Any;

/// What a test can press: a [`Key`], a [`MouseButton`], any [`Button`], or the name of an action, which is its first button.
pub trait Control: Copy {
    /// The button that it stands for.
    fn button(self, scene: &Scene) -> Result<Button>;
}

impl Control for Key {
    fn button(self, _: &Scene) -> Result<Button> {
        Ok(self.into())
    }
}

impl Control for MouseButton {
    fn button(self, _: &Scene) -> Result<Button> {
        Ok(self.into())
    }
}

impl Control for Button {
    fn button(self, _: &Scene) -> Result<Button> {
        Ok(self)
    }
}

impl Control for &str {
    fn button(self, scene: &Scene) -> Result<Button> {
        let first = scene.actions.buttons(self)?.first().copied();
        first.ok_or_else(|| format!("the action \"{self}\" has no button").into())
    }
}

/// Runs a scene as an `App` would, and keeps what happens in it. Every method of [`Scene`] works on it.
///
/// ```
/// # use mm3d_engine::prelude::*;
/// let mut scene = Scene::new();
/// scene.create_entity("lift")?;
/// scene.add_script("lift", |ctx: &mut Context| {
///     if ctx.input.held(Key::ArrowUp) {
///         ctx.transform()?.translate(Vec3::Y * ctx.dt);
///     }
///     Ok(())
/// })?;
///
/// let mut test = Harness::new(scene)?;
/// test.press(Key::ArrowUp)?.step(120)?;
/// test.assert_pose("lift").position(vec3(0.0, 2.0, 0.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Harness {
    runner: Runner,
}

impl Harness {
    /// Starts a scene: its scripts have their `on_create`.
    pub fn new(mut scene: Scene) -> Result<Self> {
        scene.observers.journal = Some(Default::default());
        scene.set_heard(true);
        Ok(Self { runner: Runner::new(scene)? })
    }

    /// Runs `ticks` steps, of which there are 60 in a second, or fewer if a script quits.
    pub fn step(&mut self, ticks: u64) -> Result<&mut Self> {
        for _ in 0..ticks {
            let tick = self.tick();
            self.runner.steps(1).map_err(|error| format!("in tick {tick}: {error}"))?;
        }
        Ok(self)
    }

    /// Runs as many steps as are nearest to `seconds`.
    pub fn wait(&mut self, seconds: f32) -> Result<&mut Self> {
        self.step((seconds * STEPS_PER_SECOND as f32).round() as u64)
    }

    /// Steps until `done`, and says how many steps that took. It fails if `most` are not enough.
    pub fn step_until(
        &mut self,
        most: u64,
        mut done: impl FnMut(&Self) -> Result<bool>,
    ) -> Result<u64> {
        for taken in 0..=most {
            if done(self).map_err(|error| self.explained(error))? {
                return Ok(taken);
            }
            self.step(u64::from(taken < most))?;
        }
        Err(format!("what the test waited for had not happened after {most} steps").into())
    }

    /// Puts a key, a button or an action down, until it is released.
    pub fn press(&mut self, control: impl Control) -> Result<&mut Self> {
        let button = control.button(self)?;
        self.input().press(button);
        Ok(self)
    }

    /// Lets a key, a button or an action up.
    pub fn release(&mut self, control: impl Control) -> Result<&mut Self> {
        let button = control.button(self)?;
        self.input().release(button);
        Ok(self)
    }

    /// Presses and releases, and runs the one step that sees both.
    pub fn tap(&mut self, control: impl Control) -> Result<&mut Self> {
        self.press(control)?.release(control)?.step(1)
    }

    /// Holds a key, a button or an action down for `ticks` steps.
    pub fn hold(&mut self, control: impl Control, ticks: u64) -> Result<&mut Self> {
        self.press(control)?.step(ticks)?.release(control)
    }

    /// Puts the pointer on a pixel. The picture is 1280x720, unless [`input`](Self::input) is told otherwise.
    pub fn move_pointer(&mut self, pixel: Vec2) -> &mut Self {
        self.input().push(InputEvent::CursorMoved(pixel));
        self
    }

    /// Puts the pointer where the active camera shows a point. It fails if that is out of the picture.
    pub fn point_at(&mut self, point: Vec3) -> Result<&mut Self> {
        let size = self.runner.input.picture_size();
        let seen = self.pixel_of(point, size).filter(|&at| self.ray_through(at, size).is_some());
        Ok(self.move_pointer(seen.ok_or_else(|| format!("the camera does not see {point}"))?))
    }

    /// Taps the left button on the middle of an entity's mesh, or on its position if it has none.
    pub fn click(&mut self, entity: impl EntityOrTag) -> Result<&mut Self> {
        let entity = entity.find(self).map_err(|error| self.explained(error))?;
        let middle = self.get::<MeshComponent>(entity).map(|look| look.mesh.bounds().centre);
        let point = self.pose(entity)?.matrix().transform_point3(middle.unwrap_or_default());
        self.point_at(point)?.tap(MouseButton::Left)
    }

    /// The buffer that the next step reads, for the wheel, the pads, the focus or the picture's size.
    pub fn input(&mut self) -> &mut InputHandler {
        &mut self.runner.input
    }

    /// What runs the scene, which knows of visits, rumble and the display.
    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    /// All that has happened since the scene started or [`forget`](Self::forget) was called, oldest first.
    pub fn events(&self) -> &[Event] {
        self.observers.journal.as_ref().map_or(&[], |journal| &journal.events)
    }

    /// Every message of this type that has been delivered in that time, oldest first.
    pub fn messages<T: Any>(&self) -> Vec<&T> {
        let all = self.observers.journal.iter().flat_map(|journal| &journal.messages);
        all.filter_map(|message| message.get()).collect()
    }

    /// Empties the events, the messages and the sounds.
    pub fn forget(&mut self) -> &mut Self {
        self.observers.journal = Some(Default::default());
        self.take_sounds();
        self
    }
}

impl std::ops::Deref for Harness {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.runner.scene
    }
}

impl std::ops::DerefMut for Harness {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.runner.scene
    }
}
