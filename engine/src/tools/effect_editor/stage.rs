//! The scene that an effect plays in while it is edited.

use crate::Result;
use crate::assets::{Color, Material, Mesh, Vertex};
use crate::frame::Lens;
use crate::input::Key;
use crate::math::{euler_degrees, sin_cos};
use crate::particles::{Effect, EmitterComponent};
use crate::scene::{CameraComponent, Context, MeshComponent, Scene, Script};
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use std::sync::Arc;

const SIZE: Vec2 = vec2(800.0, 600.0);
/// Pixels of the stage in one unit of its scene.
pub const PIXELS: f32 = 100.0;
pub const EMITTER: &str = "emitter";
pub const BACKDROPS: [(&str, Color); 3] = [
    ("Night", Color::hex(0x161b28)),
    ("Table", Color::hex(0xa8703e)),
    ("Paper", Color::hex(0xd8d4cc)),
];
/// An effect that has ended plays again after this many seconds.
const ENCORE: f32 = 0.4;

/// How the stage is looked at. It is the camera's script.
#[derive(Clone)]
pub struct Stage {
    pub in_3d: bool,
    /// Whether the emitter goes round and round, to show what a moving one leaves.
    pub circling: bool,
    pub backdrop: usize,
    /// Degrees round, and degrees above the level.
    pub orbit: Vec2,
    pub zoom: f32,
    /// The part of the picture that the panels leave.
    pub viewport: [Vec2; 2],
    /// Whether Esc may end a visit at once, because the editor has no other use for it and nothing to lose.
    pub may_leave: bool,
    silent_for: f32,
}

pub fn to_world(position: Vec2) -> Vec3 {
    ((position - SIZE / 2.0) * vec2(1.0, -1.0) / PIXELS).extend(0.0)
}

pub fn to_stage(point: Vec3) -> Vec2 {
    (point.truncate() * vec2(1.0, -1.0) * PIXELS + SIZE / 2.0).round().clamp(Vec2::ZERO, SIZE)
}

impl Stage {
    pub fn scene(effect: &Arc<Effect>, seed: u64) -> Result<Scene> {
        let mut scene = Scene::with_seed(seed);
        scene.environment.lens = Lens { bloom: 0.0, contact_shading: 0.0, ..Lens::default() };
        let (sheet, lines) =
            (scene.create_entity("sheet")?, scene.add_new_entity("sheet", "grid")?);
        let size = SIZE / PIXELS;
        scene
            .insert(sheet, MeshComponent::new(&Mesh::plane(size), Material::unlit(Color::WHITE)))?;
        let end = |at: Vec2| Vertex::new(vec3(at.x, 0.01, at.y), Vec3::Y, Vec2::ZERO);
        let across = (0..=6).map(|row| [0.0, size.x].map(|x| vec2(x, row as f32)));
        let down = (0..=8).map(|column| [0.0, size.y].map(|y| vec2(column as f32, y)));
        let grid = Mesh::lines(
            across.chain(down).map(|ends| ends.map(|at| end(at - size / 2.0))).collect(),
        );
        scene.insert(lines, MeshComponent::new(&grid, Material::unlit(Color::WHITE)))?;
        let emitter = scene.create_entity(EMITTER)?;
        scene.insert(emitter, EmitterComponent::new(effect.clone()))?;
        let camera = scene.create_entity("camera")?;
        let stage = Self {
            in_3d: false,
            circling: false,
            backdrop: 0,
            orbit: vec2(25.0, 18.0),
            zoom: 1.0,
            viewport: [Vec2::ZERO, Vec2::ONE],
            may_leave: false,
            silent_for: 0.0,
        };
        scene.add_script(camera, stage).map(|()| scene)
    }

    pub fn of(scene: &mut Scene) -> Result<&mut Self> {
        scene.script_mut("camera")
    }

    pub fn restart(scene: &mut Scene) -> Result {
        scene.clear_particles();
        scene.set_paused(false);
        scene.get_mut::<EmitterComponent>(EMITTER).map(EmitterComponent::restart)
    }

    /// Plays `effect` from now on.
    pub fn show(scene: &mut Scene, effect: &Arc<Effect>) -> Result {
        scene.get_mut::<EmitterComponent>(EMITTER)?.effect = effect.clone();
        Self::of(scene)?.clone().look(scene)
    }

    /// Places the camera and the backdrop.
    fn look(&self, scene: &mut Scene) -> Result {
        let effect = scene.get::<EmitterComponent>(EMITTER)?.effect.clone();
        let (lens, turn, distance) = match self.in_3d {
            true => (
                CameraComponent::perspective(40.0),
                euler_degrees(-self.orbit.y, self.orbit.x, 0.0),
                10.0 / self.zoom,
            ),
            false => (CameraComponent::orthographic(6.3 / self.zoom), Quat::IDENTITY, 200.0),
        };
        scene.insert(
            "camera",
            CameraComponent { viewport: self.viewport, least_aspect: SIZE.x / SIZE.y, ..lens },
        )?;
        scene
            .transform("camera")?
            .rotate_to(turn)
            .translate_to(turn * Vec3::Z * distance)
            .teleport();

        // It is a wall behind the stage, or the floor under it.
        let floor = to_world(effect.position).y - effect.ground / PIXELS;
        let (turn, place) = match self.in_3d {
            true => (Quat::IDENTITY, Vec3::Y * floor),
            false => (euler_degrees(90.0, 0.0, 0.0), Vec3::NEG_Z * 50.0),
        };
        scene.transform("sheet")?.rotate_to(turn).translate_to(place).teleport();
        let color = BACKDROPS[self.backdrop].1;
        scene.environment.background = color.shaded(0.6);
        // A see-through floor hides nothing that falls past it.
        scene.get_mut::<MeshComponent>("sheet")?.material.color =
            color.alpha(if self.in_3d { 0.99 } else { 1.0 });
        let grid = &mut scene.get_mut::<MeshComponent>("grid")?.material;
        (grid.color, grid.layer) = (Color::hex(0x8090a8).alpha(0.22), 1);
        Ok(())
    }
}

impl Script for Stage {
    fn while_paused(&self) -> bool {
        true
    }

    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.on_update(ctx)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if self.may_leave && ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
        let Context { scene, input, dt, .. } = ctx;
        self.in_3d = (self.in_3d || input.pressed(Key::Digit3)) && !input.pressed(Key::Digit2);
        self.circling ^= input.pressed(Key::KeyM);
        scene.set_paused(scene.is_paused() ^ input.pressed(Key::Space));
        let emitter = scene.get::<EmitterComponent>(EMITTER)?.clone();
        let silent = !emitter.is_emitting() && scene.particle_count() == 0 && !scene.is_paused();
        self.silent_for = if silent { self.silent_for + *dt } else { 0.0 };
        if input.pressed(Key::KeyR) || self.silent_for > ENCORE {
            Self::restart(scene)?;
        }
        let (sin, cos) = sin_cos(2.5 * scene.time());
        let round = if self.in_3d { vec3(cos, 0.0, sin) } else { vec3(cos, 0.5 * sin, 0.0) };
        scene
            .transform(EMITTER)?
            .translate_to(
                to_world(emitter.effect.position) + round * 2.0 * f32::from(self.circling),
            )
            .scale_to(Vec3::splat(emitter.effect.pixels_per_unit / PIXELS));
        self.look(scene)
    }
}
