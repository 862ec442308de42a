//! What a scene holds about sound, and the plain record in which sound leaves it.

use super::Sound;
use glam::Vec3;
use hecs::Entity;

/// The sounds that fill a whole scene, and its volumes.
#[derive(Clone, Debug)]
pub struct Audio {
    /// Loops, even while the scene is paused. It carries on into a scene whose music has the same name.
    pub music: Option<Sound>,
    /// Loops in both ears alike, as wind does, and counts as an effect.
    pub ambience: Option<Sound>,
    /// Scales everything but the music.
    pub effects_volume: f32,
    /// Scales the music.
    pub music_volume: f32,
}

impl Default for Audio {
    fn default() -> Self {
        Self { music: None, ambience: None, effects_volume: 1.0, music_volume: 1.0 }
    }
}

/// Sounds that loop at their entity's position, except while the scene is paused.
#[derive(Clone, Debug, Default)]
pub struct SoundComponent {
    /// Set each one's volume and pitch at any time: the change is smoothed. A silent one costs nothing.
    pub loops: Vec<Sound>,
}

impl SoundComponent {
    /// One loop.
    pub fn new(sound: &Sound) -> Self {
        Self { loops: vec![sound.clone()] }
    }
}

/// Hears from its entity's position. Without one in the scene, the active camera does.
///
/// With several, as on a split screen, a sound is as loud as it is for whichever hears it best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ListenerComponent {
    /// The distance at which sounds have faded to nothing.
    pub range: f32,
    /// The entity whose left and right it uses instead of its own, such as the camera that shows it.
    pub turned_as: Option<Entity>,
}

impl Default for ListenerComponent {
    fn default() -> Self {
        Self { range: 60.0, turned_as: None }
    }
}

/// One call of `Scene::play_sound`.
#[derive(Clone, Debug)]
pub struct SoundEvent {
    /// The step in which it was played.
    pub tick: u64,
    /// What was played.
    pub sound: Sound,
    /// Where, if anywhere.
    pub place: Option<Vec3>,
    /// How loud it is on the left and the right, with every volume and the distance counted.
    pub ears: [f32; 2],
}

/// A sound that is going round.
#[derive(Clone, Debug)]
pub struct Loop {
    /// Whose it is. Music and ambience are nobody's.
    pub entity: Option<Entity>,
    /// What it is.
    pub sound: Sound,
    /// How loud it is on the left and the right, with every volume and the distance counted.
    pub ears: [f32; 2],
}

/// All that there is to hear at one moment, as `Scene::take_sounds` gives it.
#[derive(Clone, Debug, Default)]
pub struct Soundscape {
    /// What has been played since the last was taken, oldest first.
    pub played: Vec<SoundEvent>,
    /// The loops that can be heard, the loudest first.
    pub loops: Vec<Loop>,
    /// The music, if it can be heard.
    pub music: Option<Loop>,
}
