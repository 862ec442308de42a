//! How sound leaves a scene. Like a test's journal, it is outside snapshots and the state hash.

use super::{Entity, Scene};
use crate::Result;
use crate::audio::{
    ListenerComponent, Loop, Sound, SoundComponent, SoundEvent, Soundscape, panned,
};
use glam::Vec3;

/// How far to one side a sound ever goes. At 1 the other ear would hear nothing, which is tiring.
const WIDTH: f32 = 0.85;
/// Within about this share of a listener's range, a sound draws in towards the middle.
const NEAR: f32 = 0.08;
/// Anything quieter than this is silent, and anything louder than that is turned down to it.
const QUIETEST: f32 = 0.002;
const LOUDEST: f32 = 16.0;

impl Scene {
    /// Plays a sound once, at a place in the world, or with `None` in both ears alike.
    ///
    /// It plays to its end even if the scene is paused or left.
    pub fn play_sound(&mut self, sound: &Sound, place: impl Into<Option<Vec3>>) -> Result {
        let place = place.into();
        let usable = sound.volume.is_finite() && sound.volume >= 0.0 && sound.pitch > 0.0;
        if !usable || place.is_some_and(|place| !place.is_finite()) {
            let at = place.map_or_default(|place| format!(" at {place}"));
            return Err(format!(
                "found the sound {sound:?}{at}, expected a volume of 0 or more, a pitch above 0 and a finite place"
            )
            .into());
        }
        if self.is_news(sound.address(), place.unwrap_or_default())
            && let Some(mut played) = self.observers.sounds.take()
        {
            let ears = self.ears(place, sound.volume * self.audio.effects_volume);
            played.push(SoundEvent { tick: self.tick, sound: sound.clone(), place, ears });
            self.observers.sounds = Some(played);
        }
        Ok(())
    }

    /// Whether anything takes the scene's sounds: an App with a device, a `Recorder` or a `Harness`.
    ///
    /// A script may save itself work when nothing does, if that work changes only what is heard.
    #[inline]
    pub fn is_heard(&self) -> bool {
        self.observers.sounds.is_some()
    }

    /// Starts or stops keeping what is played, in this scene and in any that a `Runner` changes it for.
    pub fn set_heard(&mut self, heard: bool) {
        self.observers.sounds = heard.then(|| self.observers.sounds.take().unwrap_or_default());
    }

    /// What has been played while the scene was heard, and has not been taken, oldest first.
    pub fn sounds(&self) -> &[SoundEvent] {
        self.observers.sounds.as_deref().unwrap_or_default()
    }

    /// Takes what has been played, and lists what is looping now.
    pub fn take_sounds(&mut self) -> Soundscape {
        let mut now = Soundscape::default();
        self.take_sounds_into(&mut now);
        now
    }

    /// The same, in the memory of an earlier soundscape.
    pub fn take_sounds_into(&mut self, Soundscape { played, loops, music }: &mut Soundscape) {
        played.clear();
        loops.clear();
        self.observers.sounds.iter_mut().for_each(|sounds| played.append(sounds));
        let heard = |entity: Option<Entity>, sound: &Sound, volume: f32| {
            let place = entity.and_then(|entity| Some(self.pose(entity).ok()?.position));
            let ears = self.ears(place, sound.volume * volume);
            (ears != [0.0; 2]).then(|| Loop { entity, sound: sound.clone(), ears })
        };
        let audio = &self.audio;
        if !self.paused {
            loops.extend(
                audio.ambience.iter().filter_map(|it| heard(None, it, audio.effects_volume)),
            );
            for (entity, component) in self.query::<&SoundComponent>() {
                let all = component.loops.iter();
                loops.extend(all.filter_map(|it| heard(Some(entity), it, audio.effects_volume)));
            }
        }
        loops.sort_by(|a, b| (b.ears[0] + b.ears[1]).total_cmp(&(a.ears[0] + a.ears[1])));
        *music = audio.music.as_ref().and_then(|it| heard(None, it, audio.music_volume));
    }

    /// How loud, on the left and the right, a sound of this volume is.
    fn ears(&self, place: Option<Vec3>, volume: f32) -> [f32; 2] {
        let (share, pan) = place.filter(|_| volume > 0.0).map_or((1.0, 0.0), |at| self.locate(at));
        let volume = volume * share;
        if volume >= QUIETEST { panned(pan, volume.min(LOUDEST)) } else { [0.0; 2] }
    }

    /// The share of a sound at `place` that is heard, and its side, from -1 at the left to 1.
    fn locate(&self, place: Vec3) -> (f32, f32) {
        let mut listeners =
            self.query::<&ListenerComponent>().map(|(it, ear)| (it, *ear)).peekable();
        let camera = self.active_camera().filter(|_| listeners.peek().is_none());
        let (mut loudest, mut sides, mut weights) = (0.0f32, 0.0, 1e-12);
        for (entity, listener) in listeners.chain(camera.map(|it| (it, Default::default()))) {
            let Ok(pose) = self.pose(entity) else { continue };
            let turned = listener.turned_as.and_then(|other| self.pose(other).ok()).unwrap_or(pose);
            let offset = place - pose.position;
            let nearness = 1.0 - offset.length() / listener.range;
            if listener.range > 0.0 && nearness > 0.0 {
                let side = offset.dot(turned.rotation * Vec3::X)
                    / (offset.length() + NEAR * listener.range);
                // Weighting the side keeps a sound from jumping as it passes from one listener to the next.
                let weight = nearness.powi(8);
                loudest = loudest.max(nearness * nearness);
                (sides, weights) = (sides + side * weight, weights + weight);
            }
        }
        (loudest, WIDTH * sides / weights)
    }
}
