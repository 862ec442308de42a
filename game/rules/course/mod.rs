//! A track made ready to race: its scenery, checkpoints, surfaces and what is in the way.

mod safety;

use super::grid::Grid;
use super::{Footprint, Hazard, Mover, Surface, Thing, Top, Track, scenery};
use mm3d_engine::prelude::*;

/// A ramp's width across the road and its length along it.
pub const RAMP_SIZE: Vec2 = vec2(5.0, 4.6);
pub const RAMP_HEIGHT: f32 = 1.25;
/// The most road between two checkpoints.
const CHECKPOINT_SPACING: f32 = 16.0;
/// The road that a car needs to gather speed before a ramp and before a gap, and that it flies over after either.
pub(super) const RUN_UP: f32 = 9.0;
pub(super) const LONG_RUN_UP: f32 = 20.0;
pub(super) const FLIGHT: f32 = 7.0;
/// A car passes under whatever stands this far above its road.
const HEADROOM: f32 = 1.0;

#[derive(Debug)]
pub struct Course {
    /// With the setting's scenery added to its props.
    pub track: Track,
    /// In one lap. They are evenly spaced, and the last is the start line.
    pub checkpoints: u32,
    /// For each point of the road, whether a car may be put back there.
    safe: Vec<bool>,
    /// Those that stay where they are, with the height that each stands at.
    props: Grid<(usize, f32)>,
}

impl Course {
    pub fn new(mut track: Track) -> Self {
        if track.scenery {
            track.props.extend(scenery::scatter(&track));
        }
        let mut props = Grid::default();
        for (index, prop) in track.props.iter().enumerate() {
            let moves_it = |hazard: &Hazard| matches!(hazard, Hazard::Mover(Mover { thing: Thing::Scripted(its, _), .. }) if *its == index);
            if !(prop.scripted && track.hazards.iter().any(moves_it)) {
                props.insert(prop.at, prop.kind.radius(), (index, track.ground(prop.at)));
            }
        }
        let checkpoints = (track.road.length / CHECKPOINT_SPACING).ceil().max(3.0) as u32;
        let mut course = Self { track, checkpoints, safe: Vec::new(), props };
        let road = &course.track.road;
        course.safe =
            (0..road.points().len()).map(|i| course.is_safe(i as f32 * road.spacing())).collect();
        course
    }

    /// What tyres are on at a point. Bridges, ramps and whatever stands on the table are plain road, unless it has a coat.
    pub fn surface(&self, point: Vec3) -> Surface {
        let (track, place) = (&self.track, point.xz());
        let top = track.top(place).filter(|top| (point.y - top.height).abs() < 0.1);
        let patch = top.and_then(|_| track.patches.iter().find(|patch| patch.covers(place)));
        let coat = || track.routes().find_map(|(road, _)| road.coat(point));
        patch.map(|patch| patch.surface).or_else(coat).unwrap_or_else(|| match top {
            None | Some(Top { on_table: true, .. }) => Surface::Road,
            _ if track.is_paved(place, -0.3) => track.setting.road(),
            _ => track.setting.verge(),
        })
    }

    /// Whether a prop, or a part of a hazard that never moves, is within `margin` of a car whose tyres are at `point`.
    pub fn is_blocked(&self, point: Vec3, margin: f32) -> bool {
        let (track, place) = (&self.track, point.xz());
        let prop_blocks = |(index, ground): (usize, f32)| {
            let prop = &track.props[index];
            let height = match prop.kind.footprint() {
                Footprint::Round { height, .. } => height,
                Footprint::Block(size) => size.y,
                Footprint::Flat(_) => 0.0,
            };
            (ground - HEADROOM..ground + height).contains(&point.y) && prop.blocks(place, margin)
        };
        let hazard_blocks = |it: &Hazard| it.is_level_with(point.y) && it.blocks(place, margin);
        self.props.near(place, margin).any(prop_blocks) || track.hazards.iter().any(hazard_blocks)
    }

    /// Whether a prop, or a ramp on some other stretch, is within `margin` of a car at `place`, `along` the road.
    pub fn is_in_the_way(&self, place: Vec2, along: f32, margin: f32) -> bool {
        self.obstructs(super::above(place, self.track.road.height(along)), along, margin)
    }

    /// The same, for a car at any height that counts as level with `along`.
    pub(super) fn obstructs(&self, point: Vec3, along: f32, margin: f32) -> bool {
        let road = &self.track.road;
        let sideways_on = |&foot: &f32| {
            let middle = foot + RAMP_SIZE.y / 2.0;
            let (across, way) = (point - road.point(middle, 0.0), road.direction(middle));
            let local = vec2(way.perp_dot(across.xz()), way.dot(across.xz()));
            road.gap(middle, along).abs() > 2.0 * RAMP_SIZE.y
                && across.y.abs() < HEADROOM
                && local.abs().cmplt(RAMP_SIZE / 2.0 + margin).all()
        };
        self.is_blocked(point, margin) || self.track.ramps.iter().any(sideways_on)
    }
}
