//! The workloads, as plain entities with scripts.

use mm3d_engine::math::{sin, sin_cos};
use mm3d_engine::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

const PALETTE: [Color; 8] = [
    Color::rgb(230, 60, 50),
    Color::rgb(245, 150, 40),
    Color::rgb(240, 220, 70),
    Color::rgb(70, 200, 90),
    Color::rgb(60, 140, 240),
    Color::rgb(180, 90, 220),
    Color::rgb(220, 220, 220),
    Color::rgb(90, 90, 100),
];

/// Makes a workload's scene from its N and the time that its first frame shows.
pub type Builder = fn(usize, f32) -> Result<Scene>;

pub fn builder(workload: &str) -> Option<Builder> {
    Some(match workload {
        "empty" => |_, start| cubes(1, start),
        "cubes" => cubes,
        "groups" | "propagate" => groups,
        "particles" => particles,
        "lights" => lights,
        _ => return None,
    })
}

/// Three evenly spread sequences from 0 to 1.
fn sequences(i: usize) -> Vec3 {
    let term = |m: u32| ((i as u32).wrapping_mul(m) >> 8) as f32 / 16_777_216.0;
    vec3(term(0xd1b5_4a33), term(0xabc9_8389), term(0x8cb9_2ba7))
}

/// A scene with its camera and sun, and the centre and phase of each place on its grid.
fn stage(count: usize, spacing: f32) -> Result<(Scene, impl Iterator<Item = (Vec3, f32)>)> {
    let side = (count as f64).sqrt().ceil() as usize;
    let extent = (side as f32 * spacing).max(16.0);
    let mut scene = Scene::new();
    // A display value of 0.3 is this grey, and the sun brings a face that looks at it up to 1.
    let shade = Color::rgb(77, 77, 77);
    scene.environment = Environment {
        background: Color::rgb(20, 26, 36),
        sky: shade,
        ground: shade,
        ..scene.environment
    };

    let camera = scene.create_entity("camera")?;
    let lens = CameraComponent {
        near: 0.5 * extent,
        far: 4.0 * extent,
        ..CameraComponent::perspective(45.0)
    };
    scene.insert(camera, lens.looking_at(Vec3::ZERO))?;
    scene.transform(camera)?.translate_to(extent * vec3(0.0, 1.2, 0.8));
    let sun = scene.create_entity("sun")?;
    scene.insert(sun, LightComponent::sun(Color::WHITE, 1.0 - shade.linear().x))?;
    scene.transform(sun)?.look_at(-vec3(0.36, 0.8, 0.48));

    let along = move |index: usize| (index as f32 - (side as f32 - 1.0) / 2.0) * spacing;
    Ok((
        scene,
        (0..count)
            .map(move |i| (vec3(along(i % side), 0.0, along(i / side)), TAU * sequences(i).x)),
    ))
}

#[derive(Clone)]
struct Bob {
    centre: Vec3,
    phase: f32,
    start: f32,
}

impl Script for Bob {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let t = self.start + ctx.scene.time();
        let lift = Vec3::Y * 0.5 * sin(2.0 * t + self.phase);
        ctx.transform()?
            .translate_to(self.centre + lift)
            .rotate_to(Quat::from_rotation_y(t + self.phase));
        Ok(())
    }
}

fn cubes(count: usize, start: f32) -> Result<Scene> {
    let ((mut scene, grid), cube) = (stage(count, 1.5)?, Mesh::cuboid(Vec3::ONE));
    for (i, (centre, phase)) in grid.enumerate() {
        let entity = scene.create_entity("")?;
        scene.insert(entity, MeshComponent::new(&cube, PALETTE[i % 8]))?;
        scene.add_script(entity, Bob { centre, phase, start })?;
    }
    Ok(scene)
}

#[derive(Clone)]
struct Drive {
    centre: Vec3,
    phase: f32,
    start: f32,
    axles: [Entity; 2],
}

impl Script for Drive {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let t = self.start + ctx.scene.time();
        let (sin, cos) = sin_cos(t + self.phase);
        let heading = Quat::from_rotation_y(-t - self.phase - FRAC_PI_2);
        ctx.transform()?.translate_to(self.centre + 1.5 * vec3(cos, 0.0, sin)).rotate_to(heading);
        let spin = Quat::from_rotation_z(-6.0 * t - self.phase);
        for axle in self.axles {
            ctx.scene.transform(axle)?.turn_in_group(spin);
        }
        Ok(())
    }
}

fn groups(count: usize, start: f32) -> Result<Scene> {
    let ((mut scene, grid), cube) = (stage(count, 6.0)?, Mesh::cuboid(Vec3::ONE));
    for (i, (centre, phase)) in grid.enumerate() {
        let car = scene.create_entity("")?;
        let mut part = |group: Entity, offset: Vec3, size: Vec3, color: usize| -> Result<Entity> {
            let part = scene.add_new_entity(group, "")?;
            scene.insert(part, MeshComponent::new(&cube, PALETTE[color]))?;
            scene.transform(part)?.translate(offset).apply_to_group(false).scale_to(size);
            Ok(part)
        };
        part(car, vec3(0.0, 0.5, 0.0), vec3(2.0, 0.4, 1.0), i % 6)?;
        part(car, vec3(-0.1, 0.9, 0.0), vec3(0.9, 0.4, 0.8), 6)?;
        part(car, vec3(-0.95, 0.95, 0.0), vec3(0.3, 0.1, 1.1), i % 6)?;
        let mut axles = [car; 2];
        for (axle, side) in axles.iter_mut().zip([-1.0, 1.0]) {
            part(car, vec3(1.05, 0.55, 0.3 * side), vec3(0.1, 0.2, 0.2), 2)?;
            *axle = part(car, vec3(0.6 * side, 0.25, 0.0), vec3(0.1, 0.1, 1.25), 6)?;
            for end in [-0.625, 0.625] {
                part(*axle, Vec3::Z * end, vec3(0.5, 0.5, 0.2), 7)?;
            }
        }
        scene.add_script(car, Drive { centre, phase, start, axles })?;
    }
    Ok(scene)
}

#[derive(Clone)]
struct Fountain {
    /// Each particle's velocity at birth, how much of its life it has used at time 0, and its colour.
    particles: Vec<(Vec3, f32, Color)>,
    start: f32,
    now: f32,
}

impl Script for Fountain {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        self.now = self.start + ctx.scene.time();
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        let sprites = self.particles.iter().map(|&(velocity, used, color)| {
            let lives = used + self.now / 2.0;
            let used = lives - (lives as u32) as f32;
            let age = 2.0 * used;
            let centre = velocity * age - Vec3::Y * (2.0 + 4.9 * age * age);
            Sprite::new(centre, 0.08, color.alpha(1.0 - used))
        });
        painter.effects.particles(SpriteStyle::default(), sprites);
        Ok(())
    }
}

fn particles(count: usize, start: f32) -> Result<Scene> {
    let (mut scene, _) = stage(0, 0.0)?;
    let particle = |i: usize| {
        let Vec3 { x: a, y: b, z: c } = sequences(i);
        let outward = Vec2::from_angle(TAU * b) * (0.5 + 3.0 * c);
        (vec3(outward.x, 10.0 - 2.0 * c, outward.y), a, PALETTE[i % 6])
    };
    let fountain = scene.create_entity("fountain")?;
    let particles = (0..count).map(particle).collect();
    scene.add_script(fountain, Fountain { particles, start, now: start })?;
    Ok(scene)
}

#[derive(Clone)]
struct Circle {
    centre: Vec3,
    phase: f32,
}

impl Script for Circle {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (sin, cos) = sin_cos(ctx.scene.time() + self.phase);
        ctx.transform()?.translate_to(self.centre + 3.0 * vec3(cos, 0.0, sin));
        Ok(())
    }
}

fn lights(count: usize, start: f32) -> Result<Scene> {
    let mut scene = cubes(500, start)?;
    let ground = scene.create_entity("ground")?;
    scene.insert(ground, MeshComponent::new(&Mesh::cuboid(vec3(110.0, 1.0, 80.0)), PALETTE[7]))?;
    scene.transform(ground)?.translate_to(vec3(0.0, -1.5, 0.0));
    for i in 0..count {
        let (light, Vec3 { x: a, y: b, z: c }) = (scene.create_entity("")?, sequences(i + 1));
        scene.insert(light, LightComponent::point(PALETTE[i % 6], 2.0, 6.2))?;
        let centre = vec3(48.0 * b - 24.0, 1.5, 38.0 * c - 24.0);
        scene.add_script(light, Circle { centre, phase: start + TAU * a })?;
    }
    Ok(scene)
}
