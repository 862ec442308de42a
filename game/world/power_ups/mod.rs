//! The power-ups, as entities.

mod models;

use super::daylight;
use crate::rules::power_ups::{Kit, gifts};
use crate::rules::{Course, Difficulty, Entrant, Gift, Vehicle};
use crate::scripts::power_ups::{
    Arena, Gunner, HOVER, Item, PARKED, Parcel, Shot, Shots, Taken, Trap, Trappings, Traps, Weapons,
};
use crate::scripts::sounds::{Cue, Hum};
use crate::scripts::{CAR_HALF_LENGTH, GameEffects};
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// Of each kind, how many can be out at once.
const STOCK: usize = 10;
/// A parcel's shadow lies this far above the road, clear of its markings.
const SHADOW_LIFT: f32 = 0.06;

/// Lays out the power-ups and arms the cars. It comes after every driver's script, and before each `Car`.
pub fn add(
    scene: &mut Scene,
    course: &Arc<Course>,
    entrants: &[Entrant],
    effects: &GameEffects,
    difficulty: Difficulty,
) -> Result {
    let group = scene.create_entity("power-ups")?;
    let trail = Some(&effects.missile_trail);
    let arena = Arc::new(Arena {
        course: course.clone(),
        cars: entrants.iter().map(|entrant| entrant.car).collect(),
        effects: effects.clone(),
        oil_splash: Arc::new(Effect {
            palette: vec![Color::hex(0x201830)],
            ..(*effects.respawn).clone()
        }),
        missiles: add_pool(scene, group, "missiles", models::missile(), trail)?,
        shells: add_pool(scene, group, "shells", models::shell(), trail)?,
        mines: add_pool(scene, group, "mines", models::mine(), None)?,
        slicks: add_pool(scene, group, "oil slicks", models::slick(), None)?,
    });
    let missiles: Vec<Entity> = scene.parts(arena.missiles)?.collect();
    for missile in missiles {
        scene.insert(missile, Hum(Cue::Missile, 0.0))?;
    }
    scene.prepare(&effects.pickup)?;
    scene.prepare(&arena.oil_splash)?;

    let looks = [models::bubble(), models::mallet(), models::stars()];
    for &Entrant { car, .. } in entrants {
        let kit = Kit::new(scene.get::<Vehicle>(car)?.reload_seconds);
        scene.insert(car, kit)?;
        scene.add_script(car, Gunner::new(&arena, difficulty))?;
        scene.add_script(car, Weapons::new(&arena))?;
        add_trappings(scene, car, effects, &looks)?;
    }
    scene.add_script(arena.missiles, Shots(arena.clone(), Shot::MISSILE))?;
    scene.add_script(arena.shells, Shots(arena.clone(), Shot::SHELL))?;
    scene.add_script(arena.mines, Traps(arena.clone(), Trap::MINE))?;
    scene.add_script(arena.slicks, Traps(arena.clone(), Trap::OIL))?;

    let (look, shadow) = (models::parcel(), daylight::round_blob(0.9));
    for Gift { spot, holds } in gifts(course) {
        let parcel = add_parked(scene, group, &look)?;
        scene.insert(parcel, Taken::default())?;
        scene.insert(
            parcel,
            BlobShadowComponent { ground: spot.y + SHADOW_LIFT, ..shadow.clone() },
        )?;
        scene.add_script(parcel, Parcel { arena: arena.clone(), spot, holds })?;
    }
    Ok(())
}

/// Shows where the parcels will be, with no race.
pub fn show_parcels(scene: &mut Scene, course: &Course) -> Result {
    let look = models::parcel();
    gifts(course).try_for_each(|gift| {
        let parcel = scene.create_entity("")?;
        scene.transform(parcel)?.translate_to(gift.spot + Vec3::Y * HOVER);
        scene.insert(parcel, look.clone())
    })
}

fn add_parked(scene: &mut Scene, group: Entity, look: &MeshComponent) -> Result<Entity> {
    let part = scene.add_new_entity(group, "")?;
    scene.transform(part)?.place_in_group(PARKED);
    scene.insert(part, look.clone()).map(|()| part)
}

fn add_pool(
    scene: &mut Scene,
    group: Entity,
    name: &str,
    look: MeshComponent,
    trail: Option<&Arc<Effect>>,
) -> Result<Entity> {
    let pool = scene.add_new_entity(group, name)?;
    let mut items = Vec::new();
    for _ in 0..STOCK {
        let item = add_parked(scene, pool, &look)?;
        if let Some(trail) = trail {
            scene.insert(item, EmitterComponent::off(trail.clone()))?;
        }
        items.push(Item::spare(item));
    }
    scene.insert(pool, Pool::new(items)).map(|()| pool)
}

fn add_trappings(
    scene: &mut Scene,
    car: Entity,
    effects: &GameEffects,
    [bubble, mallet, stars]: &[MeshComponent; 3],
) -> Result {
    let flame = scene.add_new_entity(car, "")?;
    // An effect throws along its emitter's +Y.
    scene
        .transform(flame)?
        .place_in_group(Vec3::Z * CAR_HALF_LENGTH)
        .turn_in_group(euler_degrees(86.0, 0.0, 0.0));
    scene.insert(flame, EmitterComponent::off(effects.turbo.clone()))?;
    let mut part = |look| add_parked(scene, car, look);
    let trappings =
        Trappings { flame, bubble: part(bubble)?, mallet: part(mallet)?, stars: part(stars)? };
    scene.add_script(car, trappings)
}
