//! The effects in a race.

use super::paddock::Field;
use super::paddock::{Heat, KIDNEY, breakfast, setup, vehicle};
use micro_machines::formats::{Catalogue, read_track};
use micro_machines::rules::{CarState, Location, Progress, Surface, above};
use micro_machines::scripts::place_car;
use mm3d_engine::prelude::*;
use std::sync::Arc;

fn alive(scene: &Scene, effect: &Arc<Effect>) -> usize {
    scene
        .particle_pools()
        .filter(|pool| Arc::ptr_eq(pool.effect(), effect))
        .map(|pool| pool.len())
        .sum()
}

#[test]
fn a_race_has_exhaust_and_smoke_and_confetti_only_once_a_car_finishes() -> Result {
    let mut setup = setup(breakfast(), 2);
    setup.track.laps = 1;
    let (effects, mut heat, mut most) = (setup.effects.clone(), Heat::new(setup), [0; 2]);
    while heat.race().standings[0].finish.is_none() {
        assert_eq!(alive(&heat.runner.scene, &effects.confetti), 0);
        heat.runner.step()?;
        for (most, effect) in most.iter_mut().zip([&effects.exhaust, &effects.tyre_smoke]) {
            *most = alive(&heat.runner.scene, effect).max(*most);
        }
    }
    heat.runner.step()?;
    assert!(
        most.iter().all(|&most| most >= 10) && alive(&heat.runner.scene, &effects.confetti) >= 120,
        "{most:?}"
    );
    Ok(())
}

#[test]
fn each_surface_throws_up_its_own_effect() -> Result {
    let setup = Field { cars: 1, player: true, ..setup(breakfast(), 0) };
    let (effects, road) = (setup.effects.clone(), setup.track.road.clone());
    let mut heat = Heat::new(setup);
    heat.runner.steps(200)?;
    let kinds = [
        (Surface::Crumbs, &effects.dust),
        (Surface::Milk, &effects.milk_splash),
        (Surface::Jam, &effects.goo),
    ];
    for (surface, effect) in kinds {
        let places = (0..road.length as u32).flat_map(|along| {
            [0.0, 2.0, -2.0, road.half_width + 2.0].map(|offset| (along as f32, offset))
        });
        let mut found = false;
        for (along, offset) in places {
            let (scene, place) = (&mut heat.runner.scene, road.place(along, offset));
            let location = Location { along, offset };
            scene.insert(heat.car, Progress::new(location))?;
            place_car(scene, heat.car, place, road.direction(along), 0.0)?;
            scene.motion(heat.car)?.set_velocity(above(road.direction(along) * 8.0, 0.0))?;
            scene.clear_particles();
            if (0..5).all(|_| {
                heat.runner.step().is_ok()
                    && heat
                        .runner
                        .scene
                        .get::<CarState>(heat.car)
                        .is_ok_and(|car| car.surface == Some(surface))
            }) {
                found = true;
                break;
            }
        }
        let showing = kinds.map(|(_, kind)| alive(&heat.runner.scene, kind) > 0);
        assert!(
            found && showing == kinds.map(|(_, kind)| Arc::ptr_eq(kind, effect)),
            "{surface:?} {found} {showing:?}"
        );
    }
    Ok(())
}

#[test]
fn a_car_leaves_a_wake_on_the_road_of_a_bath() -> Result {
    let track = read_track(&KIDNEY.replace("breakfast", "bath"))?;
    let setup = Field { cars: 1, ..setup(track, 0) };
    let (effects, mut heat) = (setup.effects.clone(), Heat::new(setup));
    heat.runner.steps(300)?;
    assert_eq!(heat.state().surface, Some(Surface::Shallows));
    assert!(alive(&heat.runner.scene, &effects.wake) > 10);
    Ok(())
}

#[test]
fn a_knock_strikes_sparks_and_a_head_on_crash_explodes() -> Result {
    for (speed, expected) in
        [(2.0, [false, false]), (6.0, [true, false]), (vehicle().top_speed, [true, true])]
    {
        let setup = Field { cars: 1, player: true, ..setup(breakfast(), 0) };
        let (effects, mut heat) = (setup.effects.clone(), Heat::new(setup));
        heat.runner.steps(200)?;
        let (car, scene) = (heat.state(), &mut heat.runner.scene);
        let wall = scene.create_entity("")?;
        scene.transform(wall)?.translate_to(above(car.place + car.heading * 1.65, 0.26));
        scene.add_body(wall, Body::fixed(Shape::Ball(1.0)))?;
        scene.motion(heat.car)?.set_velocity(above(car.heading * speed, 0.0))?;
        heat.runner.steps(10)?;
        assert_eq!(
            [&effects.sparks, &effects.explosion].map(|it| alive(&heat.runner.scene, it) > 0),
            expected
        );
    }
    Ok(())
}

#[test]
fn a_rescue_puffs_at_both_ends_and_a_fall_explodes() -> Result {
    for (falls, expected) in [(false, [44, 0]), (true, [22, 1])] {
        let setup = Field { cars: 1, player: true, ..setup(breakfast(), 0) };
        let (effects, mut heat) = (setup.effects.clone(), Heat::new(setup));
        heat.runner.steps(200)?;
        if falls {
            heat.runner.scene.transform(heat.car)?.translate(Vec3::NEG_Y * 9.0).teleport();
        } else {
            heat.runner.input.press(Key::Space);
        }
        heat.runner.steps(45)?;
        let scene = &heat.runner.scene;
        assert_eq!(
            [alive(scene, &effects.respawn), alive(scene, &effects.explosion).min(1)],
            expected
        );
    }
    Ok(())
}

#[test]
fn the_game_plays_a_saved_effect_in_place_of_its_own() -> Result {
    let folder = tempfile::tempdir()?;
    let catalogue = Catalogue { data_dir: Some(folder.path().to_owned()), assets_dir: None };
    let mine = Effect { color: vec![Color::hex(0xff00ff)], ..catalogue.effect("exhaust")? };
    std::fs::create_dir(folder.path().join("effects"))?;
    mine.save(folder.path().join("effects/exhaust.toml"))?;
    assert_eq!(Effect { origin: None, ..Effect::clone(&catalogue.game_effects()?.exhaust) }, mine);
    Ok(())
}
