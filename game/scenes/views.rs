//! Watching a race: its cameras, its HUD, its sounds and a time trial's ghost.

use crate::rules::{Livery, Race, Targets, Vehicle};
use crate::scripts::style::{Area, WHOLE};
use crate::scripts::{
    Announcer, ChaseCamera, Connection, DebugKeys, Ghost, Hud, Lapped, SeeThrough, SharedCamera,
    Stopwatch, TimeTrial, Venue, Viewpoint, WIDE, lens, sounds,
};
use crate::settings::{CameraStyle, Settings};
use crate::world;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// A view that is narrower than this is framed as if it were not, and sees more above and below.
const NARROWEST: f32 = 1.15;

/// Each of `count` views' part of the screen, its shape on a wide screen, and the part that is left over.
pub fn split(count: usize) -> (Vec<Area>, f32, Option<Area>) {
    let columns = (1..).find(|columns| columns * columns >= count).unwrap_or(1);
    let cells = vec2(columns as f32, count.div_ceil(columns) as f32);
    let corner = |index: usize| vec2((index % columns) as f32, (index / columns) as f32) / cells;
    let areas = (0..count).map(|index| [corner(index), corner(index) + cells.recip()]).collect();
    let spare = (!count.is_multiple_of(columns)).then(|| [corner(count), Vec2::ONE]);
    (areas, (WIDE * cells.y / cells.x).max(NARROWEST), spare)
}

/// A camera that follows `car`.
pub fn add_camera(
    scene: &mut Scene,
    car: Entity,
    style: CameraStyle,
    lens: CameraComponent,
) -> Result<Entity> {
    let Venue { course, cars } = Venue::of(scene)?;
    let camera = scene.create_entity(format!("camera of {}", scene.tag(car)?))?;
    scene.add_script(camera, ChaseCamera::new(&course, car, style, lens.least_aspect))?;
    scene.insert(camera, lens)?;
    scene.add_script(camera, SeeThrough { cars, own: Some(car) }).map(|()| camera)
}

/// Shows the race to the people in it, who have the lowest numbers. With none, it follows car 1.
pub fn watch(scene: &mut Scene, people: usize, settings: Settings) -> Result {
    let Venue { cars: all, .. } = Venue::of(scene)?;
    watch_from(scene, &all[..people.clamp(1, all.len())], settings)
}

/// Shows the race to the drivers of these cars.
pub fn watch_from(scene: &mut Scene, cars: &[Entity], settings: Settings) -> Result {
    let Venue { cars: all, .. } = Venue::of(scene)?;
    let Ok(camera) = scene.get_entity_by_tag(SharedCamera::TAG) else {
        return follow(scene, cars, settings);
    };
    scene.insert(camera, lens(WIDE))?;
    scene.add_script(camera, SeeThrough { cars: all.clone(), own: None })?;
    let views = cars.iter().map(|&car| Viewpoint { camera, car, area: WHOLE });
    present(scene, views.collect(), None, settings)
}

/// Gives each of the cars a view of its own.
pub fn follow(scene: &mut Scene, cars: &[Entity], settings: Settings) -> Result {
    let ((areas, aspect, spare), mut views) = (split(cars.len()), Vec::new());
    for (&car, area) in cars.iter().zip(areas) {
        let output = if views.is_empty() { Output::Screen } else { Output::Inset };
        let lens = CameraComponent { viewport: area, output, ..lens(aspect) };
        views.push(Viewpoint { camera: add_camera(scene, car, settings.camera, lens)?, car, area });
    }
    present(scene, views, spare, settings)
}

fn present(
    scene: &mut Scene,
    views: Vec<Viewpoint>,
    spare: Option<Area>,
    settings: Settings,
) -> Result {
    let (venue, cars) = (Venue::of(scene)?, views.iter().map(|view| view.car).collect::<Vec<_>>());
    scene.insert(Race::TAG, settings)?;
    scene.set_active_camera(views[0].camera)?;
    sounds::add_race(scene, &venue.course, &venue.cars, &cars)?;
    let hud = scene.create_entity(Hud::TAG)?;
    scene.add_script(hud, Announcer::new(&cars))?;
    scene.add_script(hud, Hud::new(&venue, views, spare))?;
    // Online, time is not one player's to change.
    if scene.has::<Connection>(Race::TAG) { Ok(()) } else { scene.add_script(hud, DebugKeys) }
}

/// Times car 1 against the medals, and against the ghost of the `best` so far in the same vehicle.
pub fn time_trial(
    scene: &mut Scene,
    targets: Targets,
    record: Option<f32>,
    best: Option<Lapped>,
) -> Result {
    let (Venue { course, cars }, best) = (Venue::of(scene)?, best.map(Arc::new));
    scene.add_script(cars[0], Stopwatch { lap_length: course.track.road.length })?;
    if let Some(best) = &best {
        let (ghost, vehicle) =
            (scene.create_entity(Ghost::TAG)?, scene.get::<Vehicle>(cars[0])?.clone());
        let livery = Livery { number: 1, paint: Color::hex(0xcdeeff), stripe: Color::WHITE };
        world::vehicles::add_model(scene, ghost, &vehicle, livery)?;
        scene.add_script(ghost, Ghost(best.clone()))?;
    }
    let record = record.into_iter().chain(best.as_ref().map(|best| best.time())).reduce(f32::min);
    scene.insert(Race::TAG, TimeTrial { targets, record, best, splits: Vec::new() })
}
