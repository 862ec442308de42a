//! Setting races up for tests.

use micro_machines::controls::Device;
use micro_machines::formats::{Catalogue, read_track};
use micro_machines::menus::{Game, Plan};
use micro_machines::rules::{
    COUNTDOWN_TICKS, CarState, Difficulty, Entrant, Mode, Progress, Race, RaceCard, Track, Vehicle,
};
use micro_machines::saves::Saves;
use micro_machines::scenes::RaceSetup;
use micro_machines::scripts::{GameEffects, Hands};
use mm3d_engine::prelude::*;

pub const KIDNEY: &str = r#"name = "Kidney"
setting = "breakfast"
width = 7
road = [[0, 0], [40, 0], [60, 20], [45, 45], [20, 30], [-10, 40], [-25, 15]]
"#;

/// A bare oval whose start straight runs along +X from the origin, with `extra` keys.
pub fn oval(extra: &str) -> Track {
    let road = "[[0,0],[20,0],[40,0],[60,0],[80,0],[95,15],[80,30],[40,30],[0,30],[-30,30],[-45,15],[-30,0],[-15,0]]";
    read_track(&format!(
        "name='Oval'\nsetting='breakfast'\nwidth=7\nscenery=false\nroad={road}\n{extra}"
    ))
    .unwrap()
}

pub fn breakfast() -> Track {
    Catalogue::default().track("breakfast").unwrap()
}

pub fn vehicle() -> Vehicle {
    Catalogue::default().vehicle("sports").unwrap()
}

/// A race in which everyone drives the same vehicle.
#[derive(Clone)]
pub struct Field {
    pub track: Track,
    pub vehicle: Vehicle,
    pub effects: GameEffects,
    pub cars: usize,
    /// Whether the arrow keys drive car 1.
    pub player: bool,
    pub difficulty: Difficulty,
    pub power_ups: bool,
    pub seed: u64,
    pub mode: Mode,
}

impl Field {
    pub fn scene(self) -> Result<Scene> {
        let Self { track, vehicle, effects, cars, player, difficulty, power_ups, seed, mode } =
            self;
        let (plan, game) = (Plan::new(seed), Game::new(Catalogue::default(), Saves::default())?);
        let card =
            RaceCard { mode, laps: track.laps, difficulty, power_ups, seed, entries: vec![] };
        let card = card.entered(player.into(), cars, track.setting);
        let hands = player.then_some(Hands::Device(Device::Anything)).into_iter().collect();
        let setup =
            RaceSetup { track, vehicles: vec![vehicle], card, effects, hands, colour_blind: false };
        game.race_of(setup, plan.programme(&game.catalogue)?, &plan, None)
    }
}

/// Eight rivals, with no player and no power-ups.
pub fn setup(track: Track, seed: u64) -> Field {
    Field {
        track,
        vehicle: vehicle(),
        effects: Catalogue::default().game_effects().unwrap(),
        cars: 8,
        player: false,
        difficulty: Difficulty::Normal,
        power_ups: false,
        seed,
        mode: Mode::Race,
    }
}

/// A running race, seen from car 1.
pub struct Heat {
    pub runner: Runner,
    pub car: Entity,
}

impl Heat {
    pub fn new(field: Field) -> Self {
        let runner = Runner::new(field.scene().unwrap()).unwrap();
        Self { car: runner.scene.get_entity_by_tag("car 1").unwrap(), runner }
    }

    /// One car, as the countdown ends.
    pub fn solo(track: Track, player: bool) -> Self {
        let mut heat = Self::new(Field { cars: 1, player, ..setup(track, 0) });
        heat.runner.steps(COUNTDOWN_TICKS).unwrap();
        heat
    }

    pub fn race(&self) -> Race {
        Race::of(&self.runner.scene).unwrap().clone()
    }

    pub fn state(&self) -> CarState {
        *self.runner.scene.get(self.car).unwrap()
    }

    pub fn progress(&self) -> Progress {
        self.runner.scene.get::<Progress>(self.car).unwrap().clone()
    }

    pub fn height(&self) -> f32 {
        self.runner.scene.pose(self.car).unwrap().position.y
    }

    pub fn hold(&mut self, keys: &[Key], steps: u64) {
        keys.iter().for_each(|&key| self.runner.input.press(key));
        self.runner.steps(steps).unwrap();
        keys.iter().for_each(|&key| self.runner.input.release(key));
    }

    /// Steps until `done`, and says how many seconds that took.
    #[track_caller]
    pub fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> f32 {
        let steps = (0..60_000).find(|_| done(self) || self.runner.step().map(|()| false).unwrap());
        steps.expect("it never happened") as f32 / 60.0
    }

    pub fn finish(&mut self) -> Vec<Entrant> {
        self.until(|heat| Race::of(&heat.runner.scene).unwrap().over);
        self.race().standings.to_vec()
    }
}
