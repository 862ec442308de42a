//! The picture of each track, which the menus and the manual show.

use crate::pictures::offscreen;
use micro_machines::formats::Catalogue;
use micro_machines::menus::Plan;
use micro_machines::rules::{Progress, Race};
use micro_machines::scenes::{RaceSetup, add_camera, race, run_to};
use micro_machines::scripts::{Venue, WIDE, lens};
use micro_machines::settings::CameraStyle;
use mm3d_engine::assets::load_image;
use mm3d_engine::image::codecs::jpeg::JpegEncoder;
use mm3d_engine::image::{DynamicImage, imageops};
use mm3d_engine::prelude::*;
use mm3d_engine::testing::Golden;

/// How far round the first lap each is taken, from behind the car that is fifth.
const VIEWS: [(&str, f32); 13] = [
    ("breakfast", 0.07),
    ("toaster", 0.102),
    ("homework", 0.715),
    ("ruler-bridge", 0.09),
    ("break-shot", 0.53),
    ("pockets", 0.05),
    ("sawdust", 0.47),
    ("hammer", 0.04),
    ("flower-bed", 0.23),
    ("sprinkler", 0.66),
    ("bubbles", 0.5),
    ("plughole", 0.29),
    ("full-tilt", 0.385),
];

fn scene_at(track: &str, share: f32) -> Result<Scene> {
    let (catalogue, players) = (Catalogue::default(), Vec::new());
    let plan = Plan { track: track.into(), players, power_ups: false, ..Plan::new(0) };
    let mut scene = race(RaceSetup::new(&plan.programme(&catalogue)?, &catalogue.game_effects()?))?;
    let mark = f64::from(share * Venue::of(&scene)?.course.track.road.length);
    let fifth = |scene: &Scene| Race::of(scene).map(|race| race.standings[4].car);
    while scene.get::<Progress>(fifth(&scene)?)?.distance < mark {
        scene.on_update(&InputHandler::default())?;
    }
    let (car, tick) = (fifth(&scene)?, scene.tick());
    add_camera(&mut scene, car, CameraStyle::Chase, lens(WIDE))?;
    run_to(&mut scene, tick + 1).map(|()| scene)
}

#[test]
#[ignore = "draws each large picture at high quality"]
fn each_tracks_picture_shows_it_as_it_is() -> Result {
    assert_eq!(Catalogue::default().tracks(), VIEWS.map(|view| view.0));
    let Some(mut screen) = offscreen(1280, 720) else { return Ok(()) };
    screen.frame.quality = Quality::High;
    for (track, share) in VIEWS {
        let picture = imageops::thumbnail(&screen.picture(&scene_at(track, share)?)?, 640, 360);
        let path = format!("{}/assets/pictures/{track}.jpg", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("BLESS").is_some() {
            let encoder = JpegEncoder::new_with_quality(std::fs::File::create(&path)?, 80);
            DynamicImage::from(picture.clone()).into_rgb8().write_with_encoder(encoder).unwrap();
        }
        // Small copies are compared, so that neither the compression nor where each car is matters.
        let [drawn, kept] =
            [picture, load_image(&path)?].map(|it| imageops::thumbnail(&it, 32, 18));
        let difference = Golden::default().difference(&drawn, &kept);
        assert!(difference < 0.3, "{track}: {difference} of its picture has changed");
    }
    Ok(())
}
