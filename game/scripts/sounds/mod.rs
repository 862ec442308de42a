//! What is heard. None of it affects a race.

use crate::rules::Course;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// Something that makes a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    MenuMove,
    MenuAccept,
    MenuBack,
    Join,
    Count,
    Go,
    Lap,
    FinalLap,
    Finish,
    Record,
    KnockedOut,
    RoundWon,
    Pickup,
    Turbo,
    Mallet,
    MineLaid,
    Missile,
    Gun,
    Oil,
    Shield,
    Explosion,
    Toaster,
    Pocket,
    BallClick,
    Hammer,
    Splash,
    Sprinkler,
    Whirl,
    Motor,
}

/// Makes its entity sound without a break, at a strength from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Hum(pub Cue, pub f32);

/// Sounds a cue at a place in the world, or with none in both ears alike.
pub fn cue(_scene: &mut Scene, _cue: Cue, _place: Option<Vec3>) -> Result {
    Ok(())
}

/// Gives a race its engines, tyres, knocks and music, as heard from the cars in `listeners`.
pub fn add_race(
    _scene: &mut Scene,
    _course: &Arc<Course>,
    _cars: &[Entity],
    _listeners: &[Entity],
) -> Result {
    Ok(())
}

/// Gives a scene the menus' music.
pub fn add_menu(_scene: &mut Scene) -> Result {
    Ok(())
}

/// Each from 0 to 1.
pub fn set_volumes(_scene: &mut Scene, _effects: f32, _music: f32) {}
