//! Driving the track that is being edited. It is a visit, so the editor is left just as it was.

use super::Workshop;
use crate::controls::Device;
use crate::formats::Catalogue;
use crate::rules::{COUNTDOWN_TICKS, Location, MAX_CARS, Progress, RIVALS, RaceCard, Track};
use crate::scenes::{self, RaceSetup};
use crate::scripts::style::{CREAM, INK, Pen};
use crate::scripts::{Cut, Hands, Venue, place_on_road, sounds};
use mm3d_engine::egui::Ui;
use mm3d_engine::prelude::*;
use mm3d_engine::tools::Panel;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub const KEY: Key = Key::KeyT;

#[derive(Clone)]
struct WayBack {
    /// Unless a car has that key.
    key: Option<Key>,
}

impl Script for WayBack {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::Escape)
            || (ctx.age() > 0.25 && self.key.is_some_and(|key| ctx.input.pressed(key)))
        {
            ctx.quit();
        }
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        if !painter.canvas.is_touch() {
            let text = "Esc goes back to the editor";
            Pen::at(painter.canvas, vec2(0.5, 0.0)).banner(
                text,
                vec2(0.0, 24.0),
                16.0,
                [CREAM, INK.alpha(0.7)],
            );
        }
        Ok(())
    }
}

/// Stands in for the editor, so that closing the window during a drive still asks about unsaved work.
pub struct Deputy {
    pub unsaved: bool,
    /// Is set if the user tried to close.
    pub closing: Arc<AtomicBool>,
}

impl Panel for Deputy {
    fn show(&mut self, _: &mut Ui, runner: &mut Runner) -> Result {
        if self.closing.load(Ordering::Relaxed) { runner.leave() } else { Ok(()) }
    }

    fn may_close(&mut self) -> bool {
        self.closing.store(self.unsaved, Ordering::Relaxed);
        !self.unsaved
    }

    fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    fn take_files(&mut self, _: &[PathBuf], _: &mut Runner) -> bool {
        true
    }
}

/// Alone and at once from the road that is nearest to a place, or with none a whole race from the grid.
pub fn scene(
    workshop: &Workshop,
    track: &Track,
    from: Option<Vec2>,
    deputy: Deputy,
) -> Result<Scene> {
    let (settings, cars) = (workshop.settings, if from.is_some() { 1 } else { MAX_CARS });
    let mut card = RaceCard { laps: track.laps, power_ups: true, ..RaceCard::default() }.entered(
        1,
        cars,
        track.setting,
    );
    card.entries.iter_mut().for_each(|entry| entry.vehicle = entry.number - 1);
    let names = [Catalogue::FIRST_VEHICLE]
        .into_iter()
        .chain(RIVALS[1..cars].iter().map(|rival| rival.vehicle));
    let vehicles = names.map(|name| workshop.catalogue.vehicle(name)).collect::<Result<_>>()?;
    let mut scene = scenes::race(RaceSetup {
        track: track.clone(),
        vehicles,
        card,
        effects: workshop.effects.clone(),
        hands: vec![Hands::Device(Device::Anything)],
        colour_blind: settings.colour_blind,
    })?;
    if let Some(place) = from {
        scenes::run_to(&mut scene, COUNTDOWN_TICKS)?;
        let (Venue { course, cars }, road) = (Venue::of(&scene)?, &track.road);
        let distance = |i: &usize| road.points()[*i].distance_squared(place);
        let nearest = (0..road.points().len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let along = nearest.unwrap_or(0) as f32 * road.spacing();
        let along = (along - course.way_back_to_safety(along)).rem_euclid(road.length);
        let at = Location { along, offset: course.lanes(along).next().unwrap_or(0.0) };
        place_on_road(&mut scene, cars[0], road, at, 0.0)?;
        scene.insert(cars[0], Progress::part_way(&course, at))?;
    }
    scenes::watch(&mut scene, 1, settings)?;
    scene.broadcast(Cut);
    sounds::set_volumes(&mut scene, settings.sound_volume.share(), settings.music_volume.share());
    scene.touch = settings.bindings.touch_controls(0, true);
    scene.touch.switches.push(("Editor", Key::Escape));
    let entity = scene.create_entity("")?;
    scene.add_script(
        entity,
        WayBack { key: Some(KEY).filter(|&key| !settings.bindings.uses(key)) },
    )?;
    scene.set_panel(deputy);
    Ok(scene)
}
