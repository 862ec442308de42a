//! Things that go to and fro, or round and round: oranges, pool balls and props.

use crate::rules::{Prop, PropKind, nearest_share};
use mm3d_engine::math::{cos, smoothstep};
use mm3d_engine::prelude::*;
use std::f32::consts::PI;

pub const ORANGE_RADIUS: f32 = 1.25;
pub const BALL_RADIUS: f32 = 1.1;
/// The share of a crossing, on each side of its end, in which a thing turns round.
const TURNING: f32 = 0.18;

/// Where something is at each moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patrol {
    pub from: Vec2,
    pub to: Vec2,
    /// From one to the other.
    pub seconds: f32,
    /// The share of a round trip that it has made as the scene starts.
    pub phase: f32,
    /// Whether it goes clockwise round the circle that has them at opposite sides, and not straight.
    pub circles: bool,
}

impl Patrol {
    pub fn straight(from: Vec2, to: Vec2, seconds: f32) -> Self {
        Self { from, to, seconds, phase: 0.0, circles: false }
    }

    /// How many times it has gone from one end to the other.
    pub fn crossings(&self, time: f32) -> f32 {
        time / self.seconds + 2.0 * self.phase
    }

    pub fn place(&self, time: f32) -> Vec2 {
        let (angle, middle) = (PI * self.crossings(time), self.from.midpoint(self.to));
        if self.circles {
            middle + Vec2::from_angle(angle).rotate(self.from - middle)
        } else {
            self.from.lerp(self.to, 0.5 - 0.5 * cos(angle))
        }
    }

    /// The way that it goes round its circle, or from its first end to its second.
    pub fn course(&self, time: f32) -> Vec2 {
        let middle = self.from.midpoint(self.to);
        let way =
            if self.circles { (self.place(time) - middle).perp() } else { self.to - self.from };
        way.normalize_or(Vec2::X)
    }

    /// How far it has come along its [`course`](Self::course).
    pub fn travelled(&self, time: f32) -> f32 {
        if self.circles {
            PI * self.crossings(time) * self.from.distance(self.to) / 2.0
        } else {
            self.place(time).distance(self.from)
        }
    }

    /// How near it ever comes to `place`.
    pub fn closest(&self, place: Vec2) -> f32 {
        let path = self.to - self.from;
        if self.circles {
            (place.distance(self.from + path / 2.0) - path.length() / 2.0).abs()
        } else {
            place.distance(self.from + path * nearest_share(path, place - self.from))
        }
    }
}

/// How a prop carries itself as it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// It keeps facing one way.
    Slide,
    /// It lies across its path and turns over, as a pencil does.
    Roll,
    /// It goes nose first, and turns round at each end.
    Crawl,
    /// It crawls, and bobs as if afloat.
    Float,
}

impl Gait {
    /// Each, by its name in a track file.
    pub const NAMES: &[(&str, Self)] = &[
        ("slide", Self::Slide),
        ("roll", Self::Roll),
        ("crawl", Self::Crawl),
        ("float", Self::Float),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Orange,
    /// A pool ball with this number; 0 is the white.
    Ball(u32),
    Prop {
        kind: PropKind,
        gait: Gait,
        /// Degrees clockwise, and how many more each second.
        turn: f32,
        spin: f32,
    },
    /// One of the track's props, by its index, which its own script moves.
    Scripted(usize, PropKind),
}

impl Thing {
    /// The radius of a circle that holds it.
    pub fn radius(self) -> f32 {
        match self {
            Self::Orange => ORANGE_RADIUS,
            Self::Ball(_) => BALL_RADIUS,
            Self::Prop { kind, .. } | Self::Scripted(_, kind) => kind.radius(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mover {
    pub thing: Thing,
    pub patrol: Patrol,
    /// The height of what it moves on.
    pub ground: f32,
}

impl Mover {
    /// Whether it stays in one place, where it may turn.
    pub fn is_rooted(&self) -> bool {
        self.patrol.from == self.patrol.to
    }

    /// If it is a prop that this moves, the prop as it stands at the scene's `time`.
    pub fn prop(&self, time: f32) -> Option<Prop> {
        let Thing::Prop { kind, gait, turn, spin } = self.thing else { return None };
        let (patrol, crossings) = (&self.patrol, self.patrol.crossings(time));
        let course = Vec2::X.angle_to(patrol.course(time)).to_degrees();
        let facing = match gait {
            Gait::Slide => 0.0,
            Gait::Roll => course + 90.0,
            Gait::Crawl | Gait::Float if patrol.circles => course,
            Gait::Crawl | Gait::Float => {
                let end = crossings.round();
                course + 180.0 * (end % 2.0 - 1.0 + smoothstep(-TURNING, TURNING, crossings - end))
            }
        };
        let turn = facing + turn + (spin * time) % 360.0;
        Some(Prop { kind, at: patrol.place(time), turn, scripted: false })
    }

    pub(super) fn touches(&self, place: Vec2, time: f32, margin: f32) -> bool {
        place.distance(self.patrol.place(time)) < self.thing.radius() + margin
            && self.prop(time).is_none_or(|prop| prop.blocks(place, margin))
    }
}
