//! Oranges, pool balls and props that move.

use super::particles;
use crate::rules::{Footprint, Gait, Mover, Thing, above};
use crate::scripts::Fades;
use crate::scripts::hazards::Moving;
use crate::scripts::sounds::{Cue, Hum};
use crate::world::looks::Look;
use crate::world::modelling::Modelling;
use crate::world::props::{self, fruit};
use crate::world::{daylight, layer, placed_props};
use mm3d_engine::prelude::*;
use std::sync::LazyLock;

/// Whatever spins this many degrees a second has a motor, and strikes sparks.
const POWERED: f32 = 180.0;

/// Adds it at the start of its patrol, and gives the script that would move it.
pub fn add(scene: &mut Scene, mover: Mover, look: &Look) -> Result<(Entity, Moving)> {
    static ORANGE: LazyLock<MeshComponent> = LazyLock::new(fruit::orange);
    let radius = mover.thing.radius();
    // Upright sides push a car away. A ball's underside would press it into the table.
    let round = |look| {
        let ends = [Vec3::NEG_Y * radius, Vec3::Y * 0.2];
        (
            vec![look],
            Some(Shape::Capsule { ends, radius: 0.84 * radius }),
            daylight::round_blob(2.9 * radius),
            radius,
        )
    };
    let (model, shape, shadow, axle) = match mover.thing {
        Thing::Orange => round(ORANGE.clone()),
        Thing::Ball(number) => round(props::pool::ball(number as usize)),
        Thing::Scripted(_, kind) | Thing::Prop { kind, .. } => {
            let axle = match (mover.thing, kind.footprint()) {
                (Thing::Prop { gait: Gait::Roll, .. }, Footprint::Block(size)) => {
                    size.z.min(size.y) / 2.0
                }
                (Thing::Prop { gait: Gait::Roll, .. }, _) => radius,
                _ => 0.0,
            };
            let lowered = |piece: MeshComponent| MeshComponent {
                mesh: piece.mesh.at(0.0, -axle, 0.0),
                distant: None,
                ..piece
            };
            let model = props::model(kind, look).into_iter().map(lowered).collect();
            (model, placed_props::shape(kind), placed_props::blob(kind), axle)
        }
    };
    let entity = scene.create_entity("")?;
    scene.transform(entity)?.translate_to(above(mover.patrol.from, mover.ground + axle));
    let add_part = |piece| {
        let part = scene.add_new_entity(entity, "")?;
        scene.insert(part, piece).map(|()| part)
    };
    let parts = model.into_iter().map(add_part).collect::<Result<_>>()?;
    scene.insert(entity, BlobShadowComponent { ground: mover.ground + layer::SHADOW, ..shadow })?;
    scene.insert(entity, Fades::hazard())?;
    if let Some(shape) = shape {
        scene.add_body(entity, Body { bounce: 1.0, ..Body::moving(shape) })?;
    }
    Ok((entity, Moving { mover, axle, parts }))
}

/// Gives it its dust, bubbles or sparks, and any motor's sound.
pub fn dress(scene: &mut Scene, entity: Entity, mover: Mover) -> Result {
    let radius = mover.thing.radius();
    let emitter = match mover.thing {
        Thing::Prop { spin, .. } if spin.abs() >= POWERED => {
            scene.insert(entity, Hum(Cue::Motor, 1.0))?;
            particles::spread(particles::SPARKS, 0.8 * radius)?
        }
        Thing::Prop { gait: Gait::Float, .. } => particles::spread(particles::BUBBLES, radius)?,
        _ if mover.is_rooted() => EmitterComponent::off(particles::read(particles::TRAIL)?),
        _ => particles::spread(particles::TRAIL, 0.6 * radius)?,
    };
    scene.insert(entity, emitter)
}
