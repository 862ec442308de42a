//! Every format that the engine or the game reads. What is taken is also put to use.

use super::fuzzer::fuzz;
use crate::engine::{gltf_files, image_files, obj_files};
use crate::game::paddock::KIDNEY;
use crate::game::sofa::{Sofa, game};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use micro_machines::editor::Document;
use micro_machines::formats::{Programme, Replay, Written, link, read_track, read_vehicle};
use micro_machines::menus::Plan;
use micro_machines::rules::{CUPS, Campaign, Course, Difficulty, Medal};
use micro_machines::saves::Contact;
use micro_machines::scenes::{self, RaceSetup, run_to};
use micro_machines::scripts::Hands;
use micro_machines::settings::Settings;
use mm3d_engine::image::{DynamicImage, ImageFormat};
use mm3d_engine::input::KeyScript;
use mm3d_engine::particles::Particles;
use mm3d_engine::prelude::*;
use std::io::Read;
use std::path::Path;

fn assets(folder: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(folder);
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    files.into_iter().filter_map(|file| std::fs::read(file).ok()).collect()
}

fn as_text(mut read: impl FnMut(&str) -> Result) -> impl FnMut(&[u8]) -> bool {
    move |bytes| read(&String::from_utf8_lossy(bytes)).is_ok()
}

/// One lap of a small track, with two rivals.
fn short_race() -> Result<Programme> {
    let plan = Plan { players: Vec::new(), cars: Some(2), laps: Some(1), ..Plan::new(0) };
    let track = Written::new(&format!("{KIDNEY}scenery = false"), read_track)?;
    Ok(Programme { track, ..plan.programme(&game(None).catalogue)? })
}

/// Races a programme until a little after its start. Whatever has passed the checks must not fail here.
pub fn racer() -> impl Fn(&Programme) -> Scene {
    let effects = game(None).effects;
    move |programme| {
        let people = programme.card.entries.iter().filter(|entry| entry.pace.is_none());
        let hands = people.map(|_| Hands::Online(None)).collect();
        let setup = RaceSetup { hands, ..RaceSetup::new(programme, &effects) };
        let mut scene = scenes::race(setup).unwrap();
        scene.start().and(run_to(&mut scene, 240)).map(|()| scene).unwrap()
    }
}

#[test]
fn tracks() -> Result {
    let read = |text: &str| Document::new(text, None).map(|it| _ = Course::new(it.track));
    fuzz(assets("tracks"), 1500, 256, as_text(read));
    let (programme, race) = (short_race()?, racer());
    let read = move |text: &str| {
        race(&Programme { track: Written::new(text, read_track)?, ..programme.clone() });
        Ok(())
    };
    fuzz(assets("tracks"), 200, 512, as_text(read));
    Ok(())
}

#[test]
fn links() -> Result {
    let links = vec![link::to("site", KIDNEY)?.into()];
    fuzz(links, 2000, 40, as_text(|text| link::track_in(text).ok_or("no link")?.map(drop)));
    Ok(())
}

#[test]
fn vehicles() -> Result {
    fuzz(assets("vehicles"), 1500, 16, as_text(|text| read_vehicle(text).map(drop)));
    let (programme, race) = (short_race()?, racer());
    let read = move |text: &str| {
        let vehicles = vec![Written::new(text, read_vehicle)?; programme.vehicles.len()];
        race(&Programme { vehicles, ..programme.clone() });
        Ok(())
    };
    fuzz(assets("vehicles"), 600, 128, as_text(read));
    Ok(())
}

#[test]
fn effects() {
    let read = |text: &str| {
        let mut emitter = EmitterComponent::new(Effect::from_toml(text, "nowhere")?);
        let mut pool = Particles::new(&emitter.effect, 1)?;
        (0..3).try_for_each(|_| pool.advance(&mut emitter, Pose::IDENTITY, 0.1))
    };
    fuzz(assets("effects"), 1500, 256, as_text(read));
}

#[test]
fn sounds_and_scores() -> Result {
    let read = |text: &str| Recipes::from_toml(text).map(drop);
    fuzz(assets("sounds"), 500, 16, as_text(read));
    let band = Recipes::from_toml(include_str!("../../assets/sounds/instruments.toml"))?;
    fuzz(assets("sounds/music"), 500, 16, as_text(move |text| band.song(text).map(drop)));
    let recipe = "[[sound]]\nname = 'a'\nroom = 0.2\n[[sound.tones]]\nwave = 'saw'\nhertz = [440, 90]\nattack = 0.01\n\
        decay = 0.02\nrelease = 0.02\nlow_pass = 900\nresonance = 2\nvibrato = [5, 1]\nnotes = [0, 5]\ntimes = 2\nevery = 0.02";
    let play = |text: &str| Ok(Recipes::from_toml(text)?.sounds().for_each(|it| _ = it.frames()));
    fuzz(vec![recipe.into()], 150, 256, as_text(play));
    Ok(())
}

#[test]
fn key_scripts() {
    let read = |text: &str| text.parse::<KeyScript>().map(|keys| _ = keys.presses_from(9));
    fuzz(vec!["ArrowUp@0-300, Space@12,KeyW@7-9".into()], 2000, 1, as_text(read));
}

#[test]
fn replays() -> Result {
    let (programme, game) = (short_race()?, game(None));
    let packed = Replay::of(&racer()(&programme), &programme)?.packed()?;
    let mut json = Vec::new();
    GzDecoder::new(&packed[..]).read_to_end(&mut json)?;
    // Each number gets a line, and the long texts, which are fuzzed above, do not get most of the changes.
    let json =
        serde_json::to_vec_pretty(&serde_json::from_slice::<serde_json::Value>(&json).unwrap())
            .unwrap();
    let folder = tempfile::tempdir()?;
    let mut opened = 0u32;
    fuzz(vec![json], 600, 128, move |json| {
        let (file, mut packed) = (folder.path().join("a.replay"), Vec::new());
        GzEncoder::new(json, Compression::none()).read_to_end(&mut packed).unwrap();
        std::fs::write(&file, packed).unwrap();
        Replay::load(&file).is_ok_and(|mut replay| {
            opened += 1;
            if opened.is_multiple_of(16) {
                // With another hash, its film is what is shown.
                replay.hash ^= u64::from(opened & 16);
                _ = game
                    .watch(&replay, replay.ticks / 2)
                    .and_then(Runner::new)
                    .and_then(|mut it| it.steps(9));
            }
            true
        })
    });
    Ok(())
}

#[test]
fn saves() -> Result {
    let (folder, programme) = (tempfile::tempdir()?, short_race()?);
    let mut replay = Replay::of(&racer()(&programme), &programme)?;
    replay.cars[0].finish = Some(61.5);
    let written = game(Some(folder.path()));
    let mut saves = written.saves();
    saves.change_settings(Settings { colour_blind: true, ..Settings::default() });
    saves.offer_record(&replay, Some(Medal::Gold));
    let races = vec![(1..=8).collect(); 2];
    saves.keep_campaign(&Campaign { races, ..Campaign::new(&CUPS[0], Difficulty::Normal, 1) });
    saves.keep_contact(&Contact::default());

    for (name, page) in [
        ("settings", "Settings"),
        ("records", "Time trial"),
        ("championship", "Championship"),
        ("online", "Online"),
    ] {
        let name = format!("saves/{name}.toml");
        let (sample, mut opened) = (std::fs::read(folder.path().join(&name))?, 0u32);
        fuzz(vec![sample], 300, 256, move |bytes| {
            let folder = tempfile::tempdir().unwrap();
            std::fs::create_dir(folder.path().join("saves")).unwrap();
            std::fs::write(folder.path().join(&name), bytes).unwrap();
            let mut saves = micro_machines::saves::Saves::open(Some(folder.path().into()));
            saves.contact();
            saves.unfinished(1).for_each(|campaign| _ = campaign.table());
            opened += u32::from(saves.notices.is_empty());
            if saves.notices.is_empty() && opened.is_multiple_of(40) {
                Sofa::title(Some(folder.path())).choose(page).steps(2);
            }
            saves.notices.is_empty()
        });
    }
    Ok(())
}

fn model(files: &[(&str, &[u8])]) -> bool {
    obj_files::load(files).is_ok_and(|model| obj_files::measure(&model).is_ok())
}

#[test]
fn obj_and_mtl() {
    let both = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0 1 0.5 0\nv 0 1 0\nvt 0.25 0.75\nvn 0 0.6 0.8\ng a\ns 1\nusemtl a\n\
        f 1/1/1 2/1/1 3/1/1 4/1/1\nf -1 -2 -3\nl 1 2\np 1\nnewmtl a\nKd 1 1 1\nKs 0.5\nNs 9\nd 1\nmap_Kd -s 1 1 1 a.png\nbump -bm 2 a.png\n";
    let png = obj_files::png(Color::WHITE);
    fuzz(vec![both.into()], 1500, 16, move |bytes| {
        model(&[("a.obj", bytes), ("a.mtl", bytes), ("a.png", &png)])
    });
}

#[test]
fn gltf_and_glb() {
    let draft = gltf_files::Draft::with_everything();
    let (text, buffer) = (draft.text("a.bin"), draft.bytes.clone());
    fuzz(vec![text], 2500, 256, move |bytes| model(&[("a.gltf", bytes), ("a.bin", &buffer)]));
    fuzz(vec![draft.glb()], 1500, 256, |bytes| model(&[("a.glb", bytes)]));
}

#[test]
fn images() {
    let image = DynamicImage::from(image_files::greys()).into_rgb8().into();
    let formats = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Tga];
    let samples = formats.map(|format| image_files::encoded(&image, format));
    // The largest image that is allowed takes 1 GiB.
    fuzz(samples.into(), 1500, 1100, |bytes| image_files::load("a.tga", bytes).is_ok());
}
