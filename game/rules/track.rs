//! A track, as its author describes it.

use super::power_ups::PowerUp;
use super::{Attachment, Hazard, OwnModel, Prop, Road, Setting, ShortCut, Surface, Table, Top};
use mm3d_engine::prelude::*;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Track {
    pub name: String,
    pub setting: Setting,
    pub laps: u32,
    pub road: Road,
    pub short_cuts: Vec<ShortCut>,
    pub table: Table,
    pub furniture: Vec<Top>,
    /// Whether the setting adds scenery of its own.
    pub scenery: bool,
    pub props: Vec<Prop>,
    /// The scripts of each prop that the author placed.
    pub scripts: Vec<Vec<Attachment>>,
    pub patches: Vec<Patch>,
    /// How far along the road the foot of each ramp is.
    pub ramps: Vec<f32>,
    pub hazards: Vec<Hazard>,
    /// Whether rows of parcels are laid across the road, besides the author's own.
    pub parcel_rows: bool,
    pub parcels: Vec<Gift>,
    /// By their names in the file.
    pub models: Vec<(String, Arc<OwnModel>)>,
}

/// A parcel of a power-up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gift {
    /// On the surface under it.
    pub spot: Vec3,
    /// Without one, it is drawn by chance each time.
    pub holds: Option<PowerUp>,
}

impl Track {
    /// What something put down at `place` would stand on, bridges aside.
    pub fn top(&self, place: Vec2) -> Option<Top> {
        Top::highest(self.table, &self.furniture, place)
    }

    /// The main table's, and then each piece of furniture's.
    pub fn tops(&self) -> impl Iterator<Item = Top> {
        [Top::main(self.table)].into_iter().chain(self.furniture.iter().copied())
    }

    /// The height of the [`top`](Self::top) at `place`, or else of the main table.
    pub fn ground(&self, place: Vec2) -> f32 {
        self.top(place).map_or(0.0, |top| top.height)
    }

    /// Whether there is ground at `height` at `place`, and at `reach` from it each way.
    pub fn is_level(&self, place: Vec2, height: f32, reach: f32) -> bool {
        [vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), Vec2::ONE, Vec2::ZERO]
            .into_iter()
            .all(|way| self.top(place + way * reach).is_some_and(|top| top.is_at(height)))
    }

    /// The whole lap: by way of one short cut, or with `None` by the main road.
    pub fn route(&self, cut: Option<usize>) -> &Road {
        cut.map_or(&self.road, |cut| &self.short_cuts[cut].lap)
    }

    /// Each route, with the number of its points, from the first, that no earlier one shares.
    pub fn routes(&self) -> impl Iterator<Item = (&Road, usize)> {
        let cuts = self.short_cuts.iter();
        [(&self.road, self.road.points().len())]
            .into_iter()
            .chain(cuts.map(|cut| (&cut.lap, (cut.length / cut.lap.spacing()).ceil() as usize)))
    }

    /// Whether any route lies on the ground at `place`, with `inset` to spare from its edge.
    pub fn is_paved(&self, place: Vec2, inset: f32) -> bool {
        self.routes().any(|(road, _)| road.paves(place, inset))
    }

    /// Whether a round thing could stand at `place`, on one top and out of the way of roads and hazards.
    pub fn is_clear(&self, place: Vec2, radius: f32, verge: f32) -> bool {
        self.is_level(place, self.ground(place), radius + 0.5)
            && !self.routes().any(|(road, _)| road.overlaps(place, radius + verge))
            && self.hazards.iter().all(|hazard| hazard.distance(place) > radius)
    }
}

/// Something spilt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub surface: Surface,
    pub at: Vec2,
    pub radius: f32,
}

impl Patch {
    /// From the middle to the wavy edge, in a direction of unit length. Never more than `radius`.
    pub fn reach(&self, direction: Vec2) -> f32 {
        let once = direction.rotate(Vec2::from_angle(self.at.x + 2.0 * self.at.y));
        let twice = once.rotate(once);
        let (thrice, fivefold) = (twice.rotate(once), twice.rotate(twice).rotate(direction));
        self.radius * (0.8 + 0.06 * twice.x + 0.08 * thrice.y + 0.06 * fivefold.x)
    }

    pub fn covers(&self, place: Vec2) -> bool {
        let away = place - self.at;
        away.length() < self.radius && away.length() < self.reach(away.normalize_or(Vec2::X))
    }
}
