//! Each vehicle's engine: a train of uneven bangs that rings an exhaust pipe, made into two loops.

use crate::rules::VehicleModel;
use mm3d_engine::assets::Noise;
use mm3d_engine::audio::{Filter, Pass, SAMPLE_RATE};
use mm3d_engine::math::{exp, sin};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;
use std::sync::LazyLock;

/// The loops are made at this share of the red line, and are played faster or slower.
pub const MADE_AT: f32 = 0.7;
/// Roughly: a loop is a whole number of turns.
const LOOP_SECONDS: f32 = 2.0;
/// The root mean square of the loop under load, and of the one that coasts.
const LEVELS: [f32; 2] = [0.09, 0.05];

#[derive(Clone, Copy)]
pub struct Engine {
    pub gears: u8,
    /// The ear hears a high engine as louder than a low one of the same power.
    volume: f32,
    bangs_a_second: f32,
    /// How hard each cylinder fires in turn. The more uneven, the more it burbles.
    cylinders: &'static [f32],
    /// The share by which one bang's strength differs from its cylinder's last.
    roughness: f32,
    /// The frequencies at which the exhaust rings, the strongest first.
    pipe: [f32; 3],
    /// How much of each bang is hiss.
    rasp: f32,
    /// A turbine, a blower or gears: its cycles for each bang, and its level.
    whine: (f32, f32),
    /// Loose metal: the bangs from one clank to the next, and its level.
    clank: (usize, f32),
}

const PLAIN: Engine = Engine {
    gears: 3,
    volume: 1.0,
    bangs_a_second: 170.0,
    cylinders: &[1.0, 0.75, 0.9, 0.7, 0.95, 0.8],
    roughness: 0.15,
    pipe: [340.0, 780.0, 1650.0],
    rasp: 0.25,
    whine: (1.0, 0.0),
    clank: (1, 0.0),
};

impl Engine {
    pub fn of(model: VehicleModel) -> Self {
        match model {
            VehicleModel::Sports => PLAIN,
            VehicleModel::Formula => Self {
                gears: 4,
                volume: 0.7,
                bangs_a_second: 360.0,
                cylinders: &[1.0, 0.72, 0.95, 0.7, 1.0, 0.75, 0.9, 0.7, 0.97, 0.66],
                roughness: 0.08,
                pipe: [720.0, 1260.0, 2200.0],
                rasp: 0.12,
                ..PLAIN
            },
            VehicleModel::Rally => Self {
                gears: 4,
                volume: 0.85,
                bangs_a_second: 132.0,
                cylinders: &[1.0, 0.9, 0.5, 0.6],
                roughness: 0.25,
                pipe: [420.0, 1050.0, 2300.0],
                rasp: 0.55,
                whine: (17.0, 0.07),
                ..PLAIN
            },
            VehicleModel::Monster => Self {
                gears: 2,
                volume: 1.35,
                bangs_a_second: 76.0,
                cylinders: &[1.0, 0.45, 0.9, 1.0, 0.4, 0.85, 0.5, 0.55],
                roughness: 0.3,
                pipe: [150.0, 370.0, 860.0],
                rasp: 0.5,
                ..PLAIN
            },
            VehicleModel::Van => Self {
                volume: 1.25,
                bangs_a_second: 66.0,
                cylinders: &[1.0, 0.9, 0.95, 0.85],
                pipe: [200.0, 470.0, 1100.0],
                rasp: 0.15,
                whine: (9.0, 0.05),
                clank: (1, 0.12),
                ..PLAIN
            },
            VehicleModel::HotRod => Self {
                gears: 2,
                bangs_a_second: 112.0,
                cylinders: &[1.0, 0.3, 1.0, 0.35, 0.3, 1.0, 0.4, 0.9],
                roughness: 0.25,
                pipe: [240.0, 560.0, 1400.0],
                rasp: 0.4,
                whine: (7.0, 0.16),
                ..PLAIN
            },
            VehicleModel::Tank => Self {
                gears: 2,
                volume: 1.25,
                bangs_a_second: 52.0,
                cylinders: &[1.0, 0.7, 0.85, 0.6, 0.9, 0.75],
                roughness: 0.35,
                pipe: [125.0, 310.0, 640.0],
                rasp: 0.35,
                whine: (21.0, 0.04),
                clank: (6, 0.75),
            },
            VehicleModel::Boat => Self {
                gears: 1,
                volume: 1.15,
                bangs_a_second: 96.0,
                cylinders: &[1.0, 0.55],
                roughness: 0.5,
                pipe: [560.0, 290.0, 1300.0],
                rasp: 0.1,
                whine: (3.0, 0.1),
                ..PLAIN
            },
        }
    }

    fn render(&self, coasting: bool) -> Vec<[f32; 2]> {
        let rate = SAMPLE_RATE as f32;
        let turn = self.cylinders.len() * self.clank.0;
        let bangs = (LOOP_SECONDS * self.bangs_a_second / turn as f32).round() as usize * turn;
        let length = (bangs as f32 / self.bangs_a_second * rate) as usize;
        // With the throttle shut the bangs are duller and less regular, and the machinery shows through.
        let (bright, roughness, machinery) = if coasting {
            (1300.0, 1.5 * self.roughness, 1.4)
        } else {
            (3200.0, self.roughness, 1.0)
        };
        let mut pipe = self.pipe.map(|hertz| Filter::new(Pass::Band, hertz, 3.0));
        let mut metal = [1150.0, 2630.0].map(|hertz| Filter::new(Pass::Band, hertz, 16.0));
        let (mut muffler, mut blocker) =
            (Filter::new(Pass::Low, bright, 0.6), Filter::new(Pass::High, 45.0, 0.7));
        let mut sample = |index: usize| {
            let (bang, part) =
                (index * bangs / length, (index * bangs % length) as f32 / length as f32);
            let strength = self.cylinders[bang % self.cylinders.len()]
                * (1.0 - roughness * Noise(1).cell(bang as i32, 0));
            let hiss = 2.0 * Noise(2).cell(index as i32, 0) - 1.0;
            let puff =
                strength * (exp(-6.0 * part) - exp(-60.0 * part)) * (1.0 + 3.0 * self.rasp * hiss);
            let ringing =
                1.6 * pipe[0].apply(puff) + 1.6 * pipe[1].apply(puff) + 1.3 * pipe[2].apply(puff);
            let exhaust = blocker.apply(0.45 * puff + ringing) * 3.0;
            let exhaust = muffler.apply(exhaust / (1.0 + exhaust * exhaust).sqrt());
            let struck = if bang % self.clank.0 == 0 { hiss * exp(-4.0 * part) } else { 0.0 };
            let clank = 9.0 * self.clank.1 * (metal[0].apply(struck) + metal[1].apply(struck));
            exhaust + machinery * (clank + self.whine.1 * sin(TAU * self.whine.0 * part))
        };
        // The filters hear the end first, so that the start follows on from it.
        (length - length / 8..length).for_each(|index| _ = sample(index));
        let samples: Vec<f32> = (0..length).map(sample).collect();
        let mean = samples.iter().sum::<f32>() / length as f32;
        let power = samples.iter().map(|it| (it - mean) * (it - mean)).sum::<f32>() / length as f32;
        let scale = self.volume * LEVELS[usize::from(coasting)] / power.sqrt();
        samples.iter().map(|it| [(it - mean) * scale; 2]).collect()
    }
}

/// A model's engine under load, and coasting.
pub fn loops(model: VehicleModel) -> Result<&'static [Sound; 2]> {
    static LOOPS: LazyLock<Vec<(VehicleModel, [Sound; 2])>> = LazyLock::new(|| {
        let made = |&(name, model): &(&str, VehicleModel)| {
            let sound = |(state, coasting)| {
                Sound::from_frames(&format!("{name} {state}"), move || {
                    Engine::of(model).render(coasting)
                })
            };
            (model, [("pulling", false), ("coasting", true)].map(sound))
        };
        VehicleModel::NAMES.iter().map(made).collect()
    });
    let found = LOOPS.iter().find(|(made, _)| *made == model);
    found.map(|(_, loops)| loops).ok_or_else(|| format!("{model:?} has no name").into())
}
