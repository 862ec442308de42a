//! A short cut: a branch that leaves the road and joins it again farther on.

use super::{Corner, Finish, Road, Station, Top, survey};
use mm3d_engine::prelude::*;

/// The road this far before the fork, and after the join, sets the way that a short cut leaves and arrives.
const LEAD: f32 = 4.0;

#[derive(Clone, Debug)]
pub struct ShortCut {
    /// The whole lap by this way, measured from the fork.
    pub lap: Road,
    /// How much of that lap is the short cut itself.
    pub length: f32,
    /// Where it leaves the main road, and where it joins it.
    pub fork: f32,
    pub join: f32,
    /// How far it runs on or beside the main road at each end, where a length of it counts as one length.
    mouths: [f32; 2],
    main_length: f32,
}

impl ShortCut {
    /// The way from `fork` through at least one corner to `join`, which is farther along the same lap.
    pub fn new(
        main: &Road,
        [fork, join]: [f32; 2],
        between: &[Corner],
        width: f32,
        top: &dyn Fn(Vec2) -> Option<Top>,
    ) -> Self {
        let on_main = |along: f32| {
            let Station { place, section } = main.station(along);
            Corner {
                at: place,
                height: section.height,
                width,
                leap: false,
                finish: Finish::default(),
            }
        };
        let corners =
            [&[fork - LEAD, fork].map(on_main), between, &[join, join + LEAD].map(on_main)];
        let mut stations = survey(&corners.concat(), top);
        let own = stations.len();
        let rest = main.length - (join - fork);
        let count = (rest * 3.0).ceil() as usize;
        stations.extend((0..count).map(|i| main.station(join + rest * i as f32 / count as f32)));
        let length: f32 =
            stations[..=own].windows(2).map(|pair| pair[0].place.distance(pair[1].place)).sum();

        let lap = Road::new(&stations, width);
        let longest = length.min(join - fork) / 3.0;
        let mouths = [(0.0, 1.0), (length, -1.0)].map(|(end, inward)| {
            let beside =
                |step: &f32| main.overlaps(lap.place(end + inward * step, 0.0), width / 2.0);
            (0u16..)
                .map(f32::from)
                .take_while(|&step| step < longest)
                .take_while(beside)
                .last()
                .unwrap_or(0.0)
        });
        Self { lap, length, fork, join, mouths, main_length: main.length }
    }

    /// The distance along the main road that counts as level with one along this lap.
    pub fn to_main(&self, along: f32) -> f32 {
        let [own, main] = self.milestones();
        (self.fork + convert(own, main, along)).rem_euclid(self.main_length)
    }

    /// The distance along this lap that counts as level with one along the main road.
    pub fn level_with(&self, along: f32) -> f32 {
        let [own, main] = self.milestones();
        convert(main, own, along - self.fork)
    }

    /// The distances from the fork that match, along this lap and along the main road.
    fn milestones(&self) -> [[f32; 5]; 2] {
        [(self.length, self.lap.length), (self.join - self.fork, self.main_length)]
            .map(|(join, lap)| [0.0, self.mouths[0], join - self.mouths[1], join, lap])
    }
}

fn convert(from: [f32; 5], to: [f32; 5], along: f32) -> f32 {
    let along = along.rem_euclid(from[4]);
    let i = (0..3).find(|&i| along < from[i + 1]).unwrap_or(3);
    to[i].lerp(to[i + 1], (along - from[i]) / (from[i + 1] - from[i]))
}
