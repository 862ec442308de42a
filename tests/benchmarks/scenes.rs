//! Entities, groups, scripts, snapshots and physics.

use super::{Table, work};
use mm3d_engine::frame::Frame;
use mm3d_engine::math::Transform;
use mm3d_engine::prelude::*;
use std::hint::black_box;

type Operation = fn(&mut Transform);

const OPERATIONS: [(&str, Operation); 10] = [
    ("translate", |it| _ = it.translate(Vec3::X)),
    ("translate_to", |it| _ = it.translate_to(Vec3::X)),
    ("place_in_group", |it| _ = it.place_in_group(Vec3::X)),
    ("rotate", |it| _ = it.rotate(Quat::from_rotation_y(0.1))),
    ("rotate_to", |it| _ = it.rotate_to(Quat::from_rotation_y(0.1))),
    ("turn_in_group", |it| _ = it.turn_in_group(Quat::from_rotation_y(0.1))),
    ("look_at", |it| _ = it.look_at(Vec3::ONE)),
    ("scale", |it| _ = it.scale(Vec3::splat(1.00001))),
    ("scale_to", |it| _ = it.scale_to(Vec3::splat(2.0))),
    ("translate, alone", |it| _ = it.apply_to_group(false).translate(Vec3::X)),
];

/// Gives back the group, and then its parts: side by side, or each inside the one before.
fn group(scene: &mut Scene, count: usize, deep: bool) -> Result<Vec<Entity>> {
    let mut all = vec![scene.create_entity("")?];
    for index in 1..count {
        all.push(scene.add_new_entity(all[if deep { index - 1 } else { 0 }], "")?);
    }
    Ok(all)
}

fn drift(ctx: &mut Context) -> Result {
    ctx.transform()?.translate(Vec3::X * ctx.dt).check()
}

/// Adds boxes that each have a tag and a script.
fn populate(scene: &mut Scene, count: usize) -> Result {
    let cube = Mesh::cuboid(Vec3::ONE);
    (0..count).try_for_each(|index| {
        let entity = scene.create_entity(format!("box {index}"))?;
        scene.insert(entity, MeshComponent::new(&cube, Color::WHITE))?;
        scene.add_script(entity, drift)
    })?;
    scene.start()
}

fn crowd(count: usize) -> Result<Scene> {
    let mut scene = Scene::new();
    populate(&mut scene, count).map(|()| scene)
}

/// Balls that are about to land on a floor.
fn hail(count: usize) -> Result<Scene> {
    let (mut scene, side) = (Scene::new(), count.isqrt() + 1);
    let floor = scene.create_entity("")?;
    scene.add_body(
        floor,
        Body::fixed(Shape::Cuboid(vec3(4.0 * side as f32, 1.0, 4.0 * side as f32))),
    )?;
    for index in 0..count {
        let (ball, [x, z]) = (scene.create_entity("")?, [index % side, index / side]);
        scene.transform(ball)?.translate_to(vec3(1.5 * x as f32, 1.1, 1.5 * z as f32));
        scene.add_body(ball, Body::dynamic(Shape::Ball(0.5)))?;
        scene.add_script(ball, |_: &mut Context| Ok(()))?;
    }
    Ok(scene)
}

fn step(scene: &mut Scene) -> Result {
    scene.on_update(&InputHandler::default())
}

pub fn run(table: &Table) -> Result {
    table.job("Spawn N entities with a tag, a mesh and a script", 10_000, |count| {
        let mut scene = Scene::new();
        work(move || populate(&mut scene, count))
    })?;
    table.job("Despawn N of those", 10_000, |count| {
        let mut scene = crowd(count)?;
        let all: Vec<Entity> = scene.entities().collect();
        work(move || all.iter().try_for_each(|entity| scene.despawn(entity)).and(step(&mut scene)))
    })?;
    table.job("Find N tags", 10_000, |count| {
        let scene = crowd(count)?;
        let tags: Vec<_> =
            (0..count).map(|index| format!("box {}", index * 7919 % count)).collect();
        work(move || {
            tags.iter().try_for_each(|tag| black_box(scene.get_entity_by_tag(tag)).map(drop))
        })
    })?;
    table.job("Step N scripts", 10_000, |count| {
        let mut scene = crowd(count)?;
        work(move || step(&mut scene))
    })?;
    table.job("Send a message to each of N scripts", 10_000, |count| {
        let mut scene = crowd(count)?;
        let all: Vec<Entity> = scene.entities().collect();
        work(move || all.iter().try_for_each(|entity| scene.send(entity, 7)).and(scene.start()))
    })?;
    table.job("Snapshot and restore N entities", 10_000, |count| {
        let mut scene = crowd(count)?;
        work(move || scene.snapshot().and_then(|snapshot| scene.restore(&snapshot)))
    })?;
    table.job("List N meshes for drawing", 10_000, |count| {
        let (scene, mut frame) = (crowd(count)?, Frame::new(uvec2(1280, 720), Quality::Low));
        scene.draw(&mut frame)?;
        work(move || scene.draw(&mut frame))
    })?;
    for (shape, deep) in [("wide", false), ("deep", true)] {
        for (name, operation) in OPERATIONS {
            table.job(&format!("Transform: {name}, N {shape}"), 10_000, |count| {
                let mut scene = Scene::new();
                let all = group(&mut scene, count, deep)?;
                work(move || {
                    all.iter()
                        .try_for_each(|it| scene.transform(it).map(|mut it| operation(&mut it)))?;
                    all.iter().try_for_each(|it| black_box(scene.pose(it)).map(drop))
                })
            })?;
        }
        table.job(&format!("Build and despawn a group N {shape}"), 10_000, |count| {
            let mut scene = Scene::new();
            work(move || group(&mut scene, count, deep).and_then(|all| scene.despawn(all[0])))
        })?;
    }
    table.job("Add N bodies", 1000, |count| work(move || hail(count).map(drop)))?;
    table.job("Contacts: 30 steps in which N balls land", 1000, |count| {
        let mut scene = hail(count)?;
        work(move || (0..30).try_for_each(|_| step(&mut scene)))
    })
}
