//! What is heard. None of it affects a race: it makes no entity, moves nothing and draws no random number.

mod car;
mod cue;
pub mod engines;
mod gearbox;
pub mod library;
mod usher;

pub use cue::{Cue, Hum};
pub use gearbox::Gearbox;

use crate::rules::Course;
use car::CarSounds;
use library::Library;
use mm3d_engine::prelude::*;
use std::sync::Arc;
use usher::Usher;

/// The music's level in a race, where it sits behind the engines, and in the menus.
const RACE_MUSIC: f32 = 0.85;
const MENU_MUSIC: f32 = 1.0;
/// A cue that has a place is up to this share out of tune, so that one that repeats does not grate.
const VARIETY: f32 = 0.04;

/// Marks a car of a race that nobody listens to.
#[derive(Clone)]
struct Unheeded;

/// Sounds a cue at a place in the world, or with none in both ears alike.
///
/// In a race that nobody listens to, only the menus' cues sound.
pub fn cue(scene: &mut Scene, cue: Cue, place: Option<Vec3>) -> Result {
    let unheeded = || scene.query::<&Unheeded>().next().is_some();
    if !scene.is_heard() || (!cue.is_of_the_menus() && unheeded()) {
        return Ok(());
    }
    let pitch = if place.is_some() { varied(scene, cue as u32) } else { 1.0 };
    scene.play_sound(&Library::get()?.cues[cue as usize].with(1.0, pitch), place)
}

/// Has an entity play these loops and no others, in the memory of those that it had.
fn play_loops(scene: &mut Scene, entity: Entity, loops: impl IntoIterator<Item = Sound>) -> Result {
    if !scene.has::<SoundComponent>(entity) {
        scene.insert(entity, SoundComponent::default())?;
    }
    let playing = &mut scene.get_mut::<SoundComponent>(entity)?.loops;
    playing.clear();
    playing.extend(loops);
    Ok(())
}

/// A pitch near 1 that differs from one step to the next.
fn varied(scene: &Scene, seed: u32) -> f32 {
    let chance = mm3d_engine::assets::Noise(seed).cell(scene.tick() as i32, 0);
    1.0 + VARIETY * (2.0 * chance - 1.0)
}

/// Gives a race its engines, tyres, knocks and music, as heard from the cars in `listeners`. With none it is silent.
pub fn add_race(
    scene: &mut Scene,
    course: &Arc<Course>,
    cars: &[Entity],
    listeners: &[Entity],
) -> Result {
    let Some(&host) = cars.first() else { return Ok(()) };
    if listeners.is_empty() {
        return scene.insert(host, Unheeded);
    }
    let setting = course.track.setting;
    scene.audio.music = Some(library::music(Some(setting))?.with(RACE_MUSIC, 1.0));
    scene.audio.ambience = Some(library::ambience(setting)?);
    scene.add_script(host, Usher { cars: cars.into(), audience: listeners.into() })?;
    let mut numbered = cars.iter().zip(0..);
    numbered.try_for_each(|(&car, number)| scene.add_script(car, CarSounds::new(setting, number)))
}

/// Gives a scene the menus' music.
pub fn add_menu(scene: &mut Scene) -> Result {
    scene.audio.music = Some(library::music(None)?.with(MENU_MUSIC, 1.0));
    Ok(())
}

/// Each from 0 to 1, in steps that sound about even.
pub fn set_volumes(scene: &mut Scene, effects: f32, music: f32) {
    let gain = |setting: f32| setting.clamp(0.0, 1.0) * setting.clamp(0.0, 1.0).sqrt();
    (scene.audio.effects_volume, scene.audio.music_volume) = (gain(effects), gain(music));
}
