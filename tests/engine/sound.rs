//! Sounds, how they leave a scene, and the mix that is made of them.

use mm3d_engine::audio::SAMPLE_RATE;
use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

const SECOND: usize = SAMPLE_RATE as usize;

fn note(name: &str, hertz: f32) -> Sound {
    Sound::new(name, 1.0, move |time| 0.5 * sin(TAU * hertz * time))
}

/// A listener at the origin, and an entity "source".
fn room() -> Result<Scene> {
    let mut scene = Scene::new();
    let ear = scene.create_entity("ear")?;
    scene.insert(ear, ListenerComponent { range: 20.0, turned_as: None })?;
    scene.create_entity("source").map(|_| scene)
}

fn ears(test: &mut Harness, place: Vec3) -> Result<[f32; 2]> {
    test.forget().play_sound(&note("a", 440.0), place)?;
    Ok(test.sounds()[0].ears)
}

fn left(frames: &[[i16; 2]]) -> Vec<f32> {
    frames.iter().map(|frame| f32::from(frame[0]) / 32767.0).collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn steepest(samples: &[f32]) -> f32 {
    samples.windows(2).fold(0.0, |most, pair| (pair[1] - pair[0]).abs().max(most))
}

/// Of a plain tone.
fn hertz(samples: &[f32]) -> f32 {
    let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    rises as f32 * SECOND as f32 / samples.len() as f32
}

#[test]
fn a_sound_leaves_with_its_tick_and_is_outside_snapshots_and_the_hash() -> Result {
    let (mut scene, beep) = (room()?, note("beep", 440.0));
    let (silent, sound) = (scene.snapshot()?, beep.clone());
    scene.add_script("source", move |ctx: &mut Context| match ctx.every(0.5) {
        true => ctx.scene.play_sound(&sound, None),
        false => Ok(()),
    })?;
    let mut test = Harness::new(scene)?;
    let ticks: Vec<u64> = test.step(60)?.sounds().iter().map(|event| event.tick).collect();
    assert_eq!(ticks, [29, 59]);
    assert_eq!(test.state_hash(), Harness::new(silent)?.step(60)?.state_hash());

    let mut copy = test.snapshot()?;
    (0..600).try_for_each(|_| copy.on_update(&InputHandler::default()))?;
    assert!(!copy.is_heard() && copy.sounds().is_empty() && !beep.is_made());
    Ok(())
}

#[test]
fn a_sound_is_heard_on_its_own_side_and_fades_with_distance() -> Result {
    let mut test = Harness::new(room()?)?;
    assert_eq!(ears(&mut test, Vec3::ZERO)?, [1.0; 2]);
    assert_eq!(ears(&mut test, Vec3::Z * 10.0)?, [0.25; 2]);
    assert_eq!(ears(&mut test, Vec3::Z * 21.0)?, [0.0; 2]);
    let [left, right] = ears(&mut test, Vec3::X * 5.0)?;
    assert!(right > 2.0 * left && left > 0.0);

    test.transform("source")?.rotate(euler_degrees(0.0, 180.0, 0.0));
    test.get_mut::<ListenerComponent>("ear")?.turned_as = Some(test.get_entity_by_tag("source")?);
    assert!(Vec2::from(ears(&mut test, Vec3::X * 5.0)?).abs_diff_eq(vec2(right, left), 1e-4));
    Ok(())
}

#[test]
fn the_nearest_of_several_listeners_hears_and_with_none_the_camera_does() -> Result {
    let mut test = Harness::new(room()?)?;
    test.transform("source")?.translate(Vec3::X * 100.0);
    test.insert("source", CameraComponent::default())?;
    assert_eq!(ears(&mut test, Vec3::X * 100.0)?, [0.0; 2]);
    test.insert("source", ListenerComponent::default())?;
    assert_eq!([ears(&mut test, Vec3::X * 100.0)?, ears(&mut test, Vec3::ZERO)?], [[1.0; 2]; 2]);

    test.remove::<ListenerComponent>("source")?;
    test.remove::<ListenerComponent>("ear")?;
    assert_eq!(ears(&mut test, Vec3::X * 100.0)?, [1.0; 2]);
    Ok(())
}

#[test]
fn effects_and_music_have_a_volume_each_and_a_pause_leaves_only_the_music() -> Result {
    let mut test = Harness::new(room()?)?;
    test.insert("source", SoundComponent::new(&note("hum", 100.0)))?;
    (test.audio.music, test.audio.ambience) = (Some(note("tune", 9.0)), Some(note("wind", 9.0)));
    (test.audio.effects_volume, test.audio.music_volume) = (0.5, 0.25);
    test.play_sound(&note("beep", 440.0), None)?;
    let now = test.take_sounds();
    assert_eq!([now.played[0].ears, now.loops[0].ears, now.loops[1].ears], [[0.5; 2]; 3]);
    assert_eq!(now.music.unwrap().ears, [0.25; 2]);

    test.set_paused(true);
    let now = test.take_sounds();
    assert!(now.played.is_empty() && now.loops.is_empty() && now.music.is_some());
    Ok(())
}

#[test]
fn a_sound_that_cannot_be_played_is_named() -> Result {
    let (mut scene, beep) = (room()?, note("beep", 440.0));
    for (sound, place) in [
        (beep.with(f32::NAN, 1.0), None),
        (beep.with(1.0, 0.0), None),
        (beep.clone(), Some(Vec3::NAN)),
    ] {
        let error = scene.play_sound(&sound, place).unwrap_err().to_string();
        assert!(error.starts_with("found the sound \"beep\""), "{error}");
    }
    assert!(scene.insert("source", beep).unwrap_err().to_string().contains("SoundComponent::new"));
    Ok(())
}

#[test]
fn samples_that_are_too_loud_are_scaled_and_those_that_are_not_numbers_are_silent() {
    let loud = Sound::from_frames("loud", || vec![[4.0, -2.0], [f32::NAN, f32::INFINITY]]);
    assert_eq!(loud.frames(), [[32767, -16383], [0, 0]]);
    assert!(Sound::new("none", -1.0, |_| 1.0).frames().is_empty());
}

const RECIPES: &str = r#"
[[sound]]
name = "flute"
loudness = 0.25
tones = [{ hertz = 440, sustain = 1, release = 0.01 }]
[[sound]]
name = "drone"
repeats_after = 0.5
tones = [{ hertz = 101.3, sustain = 1 }]
"#;

const SONG: &str = r#"name = "Scale"
tempo = 120
room = 0
form = ["first", "second"]
band.lead = { plays = "flute", lowest = "a4" }
[[section]]
name = "first"
chords = "A D"
lead = "a3 . 1 5"
[[section]]
name = "second"
like = "first"
lead = "a5 - - ."
"#;

#[test]
fn a_recipe_has_the_pitch_and_the_loudness_that_it_asks_for_and_its_loop_has_no_seam() -> Result {
    let recipes = Recipes::from_toml(RECIPES)?;
    let flute = &left(recipes.sound("flute")?.frames())[SECOND / 20..SECOND / 4];
    assert!((hertz(flute) - 440.0).abs() <= 5.0);
    assert!((peak(flute) / 2f32.sqrt() - 0.25).abs() < 0.01);

    let drone = left(recipes.sound("drone")?.frames());
    assert_eq!(drone.len(), SECOND / 2);
    assert!(steepest(&drone.repeat(2)) < 1.1 * peak(&drone) * TAU * 101.3 / SECOND as f32);
    Ok(())
}

#[test]
fn a_score_plays_its_notes_rests_holds_and_chords_in_time() -> Result {
    let song = left(Recipes::from_toml(RECIPES)?.song(SONG)?.frames());
    assert_eq!(song.len(), 4 * SECOND);
    let heard = song.chunks(SECOND / 2).map(|beat| &beat[SECOND / 10..SECOND / 3]);
    for (beat, wanted) in heard.zip([220.0, 0.0, 587.3, 880.0, 880.0, 880.0, 880.0, 0.0]) {
        let found = if peak(beat) > 0.01 { hertz(beat) } else { 0.0 };
        assert!((found - wanted).abs() < 5.0, "{found} for {wanted}");
    }
    Ok(())
}

#[test]
fn a_mistake_in_a_recipe_or_a_score_is_named_with_its_line() -> Result {
    let recipes = Recipes::from_toml(RECIPES)?;
    let in_recipes = |old, new| Recipes::from_toml(&RECIPES.replace(old, new)).unwrap_err();
    let in_song = |old, new| recipes.song(&SONG.replace(old, new)).unwrap_err();
    for (error, line, expected) in [
        (in_recipes("hertz = 440", "herz = 440"), 5, "did you mean \"hertz\"?"),
        (in_recipes("hertz = 440", "hertz = 0"), 5, "expected a number from 1 to 20000"),
        (in_recipes("hertz = 440", "low_pass = 9, high_pass = 9"), 5, "only one filter"),
        (in_recipes("hertz = 440", "tremolo = [5, 2]"), 5, "a depth of at most 1"),
        (in_recipes("drone", "flute"), 7, "a name that no other sound has"),
        (in_song("flute", "flue"), 5, "did you mean \"flute\"?"),
        (in_song("\"second\"]", "\"secnd\"]"), 4, "did you mean \"second\"?"),
        (in_song("[\"first\", \"second\"]", "[]"), 4, "expected sections"),
        (in_song("A D", "A | H"), 8, "bar 2: found \"H\", expected a chord"),
        (in_song("a3", "é3"), 9, "bar 1: found \"é3\", expected a note"),
        (in_song("a3 .", "a3 | |"), 9, "bar 2: found 0 words"),
        (in_song("a3 .", "a3 |"), 9, "found 2 bars"),
        (in_song("lead = \"a5", "bass = \"a5"), 13, "nobody in the band plays this part"),
    ] {
        let error = error.to_string();
        assert!(error.starts_with(&format!("line {line},")) && error.contains(expected), "{error}");
    }
    Ok(())
}

#[cfg(feature = "sound")]
mod mix {
    use super::*;
    use mm3d_engine::tools::Recorder;

    struct Studio {
        runner: Runner,
        recorder: Recorder,
    }

    impl Studio {
        fn new(mut scene: Scene) -> Result<Self> {
            scene.set_heard(true);
            Ok(Self { runner: Runner::new(scene)?, recorder: Recorder::default() })
        }

        /// The left samples of the last half of that many steps.
        fn settled(&mut self, steps: usize) -> Result<Vec<f32>> {
            (0..steps).try_for_each(|_| self.recorder.step(&mut self.runner))?;
            let frames = self.recorder.frames();
            Ok(left(&frames[frames.len() - steps * SECOND / 120..]))
        }
    }

    #[test]
    fn a_loop_follows_its_script_and_stops_for_a_pause_or_a_new_scene_with_no_click() -> Result {
        let mut scene = room()?;
        scene.insert("source", SoundComponent::new(&note("hum", 100.0)))?;
        let mut studio = Studio::new(scene)?;
        assert!((peak(&studio.settled(71)?) - 0.5).abs() < 0.01);

        let hum = &mut studio.runner.scene.get_mut::<SoundComponent>("source")?.loops[0];
        (hum.volume, hum.pitch) = (0.5, 2.0);
        let changed = studio.settled(61)?;
        assert!((peak(&changed) - 0.25).abs() < 0.01 && (hertz(&changed) - 200.0).abs() < 3.0);

        for (paused, level) in [(true, 0.0), (false, 0.25)] {
            studio.runner.scene.set_paused(paused);
            assert!((peak(&studio.settled(31)?) - level).abs() < 0.01);
        }
        studio.runner.set_scene(room()?)?;
        assert_eq!(peak(&studio.settled(30)?), 0.0);
        assert!(steepest(&left(studio.recorder.frames())) < 0.01);
        Ok(())
    }

    #[test]
    fn the_same_music_carries_on_into_another_scene_and_other_music_replaces_it() -> Result {
        let with = |music: &Sound| {
            let mut scene = Scene::new();
            scene.audio.music = Some(music.clone());
            scene
        };
        let (tune, again) = (note("tune", 331.0), note("tune", 331.0));
        let (mut unbroken, mut changed) = (Studio::new(with(&tune))?, Studio::new(with(&tune))?);
        unbroken.settled(40)?;
        changed.settled(20)?;
        changed.runner.set_scene(with(&again))?;
        changed.settled(20)?;
        assert!(unbroken.recorder.frames() == changed.recorder.frames() && !again.is_made());

        changed.runner.set_scene(with(&note("other", 500.0)))?;
        assert!((hertz(&changed.settled(90)?) - 500.0).abs() < 3.0);
        Ok(())
    }

    #[test]
    fn a_heap_of_loud_sounds_is_turned_down_and_not_clipped() -> Result {
        let mut studio = Studio::new(room()?)?;
        studio.settled(2)?;
        let loud = note("loud", 100.0).with(3.0, 1.0);
        (0..500).try_for_each(|_| studio.runner.scene.play_sound(&loud, None))?;
        let steady = studio.settled(40)?;
        assert!((0.85..0.9).contains(&peak(&left(studio.recorder.frames()))));
        // A sine that has been flattened is steeper than one that fits.
        assert!(steepest(&steady) < 1.1 * 0.89 * TAU * 100.0 / SECOND as f32);

        studio.settled(90)?;
        studio.runner.scene.play_sound(&loud.with(1.0, 1.0), None)?;
        assert!((peak(&studio.settled(20)?) - 0.5).abs() < 0.01);
        Ok(())
    }

    #[test]
    fn empty_broken_and_wild_loops_leave_the_rest_of_the_mix_alone() -> Result {
        let (mut scene, hum) = (room()?, note("hum", 100.0));
        let loops = vec![
            Sound::new("empty", 0.0, |_| 1.0),
            Sound::from_frames("broken", || std::panic::resume_unwind(Box::new(()))),
            Sound::from_frames("one sample", || vec![[0.0; 2]]).with(f32::INFINITY, f32::INFINITY),
            hum.with(f32::NAN, 1.0),
            hum.with(1.0, f32::NAN),
        ];
        scene.insert("source", SoundComponent { loops })?;
        assert!((peak(&Studio::new(scene)?.settled(30)?) - 0.5).abs() < 0.01);
        Ok(())
    }

    #[test]
    fn a_recording_is_saved_as_a_wav_file_in_stereo() -> Result {
        let (mut studio, folder) = (Studio::new(room()?)?, tempfile::tempdir()?);
        studio.runner.scene.play_sound(&note("beep", 440.0), Vec3::X * 5.0)?;
        let quiet_side = peak(&studio.settled(30)?);
        studio.recorder.save(folder.path().join("a.wav"))?;
        let bytes = std::fs::read(folder.path().join("a.wav"))?;
        assert_eq!((&bytes[8..12], bytes.len()), (&b"WAVE"[..], 44 + 4 * SECOND / 2));
        let right = bytes[44..].chunks(4).map(|frame| i16::from_le_bytes([frame[2], frame[3]]));
        assert!(f32::from(right.max().unwrap()) / 32767.0 > 2.0 * quiet_side && quiet_side > 0.1);

        let error = studio.recorder.save(folder.path().join("no/a.wav")).unwrap_err();
        assert!(error.to_string().contains("a.wav: cannot be written"));
        Ok(())
    }
}
