//! Changes to the road as a whole: new points, bridges, its direction, and what must follow it when it moves.

use super::draft::{Draft, Step, number, pair, to_tenths};
use super::parts::{Part, ROAD, SHORT_CUTS, route};
use crate::formats::keys::{self, AT, BORDER, COAT, HEIGHT, LEAP, WIDTH};
use crate::formats::read_track;
use crate::rules::{Footing, Road, Table, Track};
use mm3d_engine::prelude::*;
use toml_edit::{Array, InlineTable, Value};

/// The keys of a point that hold as far as the next one.
const ONWARD: [&str; 3] = [COAT.key, BORDER.key, LEAP.key];
const POINTS_TO_A_LINE: usize = 6;
const BRIDGE_HEIGHT: f32 = 2.8;
const BRIDGE_SLOPE: f32 = 13.0;
/// The sine of the least angle at which two roads cross, and do not merge.
const CROSSWISE: f32 = 0.4;
/// The road before the start line, and after it, that must stay as it is.
const START: [f32; 2] = [14.0, 4.0];
/// Old points this near a new stretch go.
const ELBOW_ROOM: f32 = 4.0;

/// One point of a new stretch: how far along the road, its height if it is off the ground, and whether it is a lip.
pub type Peg = (f32, Option<f32>, bool);

fn listed(points: &[Vec2]) -> Value {
    let mut list = Array::new();
    for (index, &point) in points.iter().enumerate() {
        let space = if index % POINTS_TO_A_LINE == 0 { "\n  " } else { " " };
        list.push_formatted(pair(to_tenths(point)).decorated(space, ""));
    }
    list.set_trailing("\n");
    list.set_trailing_comma(true);
    list.into()
}

/// Each place where the road crosses itself on the level: how far along both ways are, and the sine of their angle.
pub fn crossings(road: &Road) -> Vec<([f32; 2], f32)> {
    let mut found: Vec<([f32; 2], f32)> = Vec::new();
    for (i, &point) in road.points().iter().enumerate() {
        for j in road.points_near(point, 0.8).filter(|&j| j > i) {
            let alongs = [i, j].map(|it| it as f32 * road.spacing());
            let sine = road.direction(alongs[0]).perp_dot(road.direction(alongs[1])).abs();
            let is_known = |(known, _): &([f32; 2], f32)| {
                (0..2).all(|it| road.gap(known[it], alongs[it]).abs() < 6.0)
            };
            if sine > CROSSWISE
                && road.gap(alongs[0], alongs[1]).abs() > 10.0
                && (road.section(i).height - road.section(j).height).abs() < 1.0
                && !found.iter().any(is_known)
            {
                found.push((alongs, sine));
            }
        }
    }
    found
}

impl Draft {
    /// How far along the main road each of its points is.
    pub fn alongs(&self, road: &Road) -> Vec<f32> {
        let mut index = 0;
        let along = |part| {
            let at = self.place(part, AT.key).unwrap_or_default();
            index +=
                road.points()[index..].iter().position(|it| it.distance(at) < 0.75).unwrap_or(0);
            index as f32 * road.spacing()
        };
        self.points(None).map(along).collect()
    }

    /// The point that the stretch at `along` starts from.
    pub fn point_before(&self, road: &Road, along: f32) -> Part {
        Part::Point {
            cut: None,
            index: self.alongs(road).partition_point(|&it| it <= along).max(1) - 1,
        }
    }

    /// A bare new road, in place of the old one and all that stood round it.
    pub fn lay_road(&mut self, points: &[Vec2]) {
        let kept =
            [keys::SETTING, WIDTH, keys::LAPS, keys::SCENERY, keys::PARCEL_ROWS].map(|it| it.key);
        self.keep_only(&[&["version", "name", "model", ROAD], &kept[..]].concat());
        self.set(&[], ROAD, Some(listed(points)));
    }

    pub fn add_short_cut(&mut self, points: &[Vec2]) {
        let road: Value = points.iter().map(|&it| pair(to_tenths(it))).collect();
        self.push(&[], SHORT_CUTS, InlineTable::from_iter([(ROAD, road)]).into());
    }

    /// A new point after `before`, which carries on what holds from there.
    pub fn add_point(&mut self, before: Part, at: Vec2) -> Part {
        let Part::Point { cut, index } = before else { return before };
        let (new, is_inline) = (
            Part::Point { cut, index: index + 1 },
            self.get(&before.path()).is_some_and(|it| it.is_value()),
        );
        let written =
            if is_inline { pair(at) } else { InlineTable::from_iter([(AT.key, pair(at))]).into() };
        self.insert(&route(cut), ROAD, index + 1, written);
        ONWARD.into_iter().for_each(|key| self.set_field(new, key, self.field(before, key)));
        new
    }

    /// A new point of the main road, which leaves the road as it was.
    pub fn split_road(&mut self, track: &Track, along: f32) -> Part {
        let road = &track.road;
        let (at, section) = (road.place(along, 0.0), road.station(along).section);
        let new = self.add_point(self.point_before(road, along), to_tenths(at));
        if track.top(at).is_none_or(|top| !top.is_at(section.height)) {
            self.set_field(new, HEIGHT.key, Some(number(section.height)));
        }
        if (section.half_width - road.half_width).abs() > 0.05 {
            self.set_field(new, WIDTH.key, Some(number(2.0 * section.half_width)));
        }
        new
    }

    /// Puts new points, in rising order, in place of all between the first and the last of them.
    pub fn rebuild_stretch(&mut self, road: &Road, pegs: &[Peg]) -> Result {
        let (from, to) = (pegs[0].0 - ELBOW_ROOM, pegs[pegs.len() - 1].0 + ELBOW_ROOM);
        if from < START[1] - ELBOW_ROOM + 1.0 || to > road.length - START[0] + ELBOW_ROOM {
            return Err("That is too near the start line.".into());
        }
        let old = self
            .points(None)
            .zip(self.alongs(road))
            .filter(|(_, along)| (from..to).contains(along));
        let (old, mut last) =
            (old.map(|(part, _)| part).collect::<Vec<_>>(), self.point_before(road, from - 0.01));
        self.delete(&old);
        for &(along, height, leap) in pegs {
            last = self.add_point(last, to_tenths(road.place(along, 0.0)));
            self.set_field(last, HEIGHT.key, height.map(number));
            self.set_field(last, LEAP.key, leap.then(|| true.into()));
        }
        Ok(())
    }

    /// Lifts one way over the other at each crossing that has room for it, and says at how many.
    pub fn build_bridges(&mut self) -> usize {
        let mut built = 0;
        while let Some(bridged) =
            read_track(&self.text()).ok().and_then(|track| self.with_a_bridge(&track.road))
        {
            (*self, built) = (bridged, built + 1);
        }
        built
    }

    fn with_a_bridge(&self, road: &Road) -> Option<Self> {
        let all = crossings(road);
        let lift = |(along, sine): (f32, f32)| {
            let level = (2.0 * road.half_width_at(along) / sine).min(14.0);
            let (reach, ground) = (level + BRIDGE_SLOPE, road.height(along));
            let is_plain = |step: i32| {
                let along = along + step as f32;
                let alone =
                    |i: usize| road.gap(along, i as f32 * road.spacing()).abs() < 4.0 * road.widest;
                road.footing(along) == Footing::Ground
                    && (step.abs() as f32 <= level
                        || road.points_near(road.place(along, 0.0), 1.6 * road.widest).all(alone))
            };
            let whole = (reach + ELBOW_ROOM) as i32;
            (-whole..=whole).all(is_plain).then_some(())?;
            let middle = level + BRIDGE_SLOPE / 2.0;
            let shape = [
                (-reach, 0.0),
                (-middle, 0.5),
                (-level, 1.0),
                (0.0, 1.0),
                (level, 1.0),
                (middle, 0.5),
                (reach, 0.0),
            ];
            let pegs = shape.map(|(step, share)| {
                (along + step, (share > 0.0).then_some(ground + share * BRIDGE_HEIGHT), false)
            });
            let mut draft = self.clone();
            draft.rebuild_stretch(road, &pegs).ok()?;
            read_track(&draft.text())
                .is_ok_and(|new| crossings(&new.road).len() < all.len())
                .then_some(draft)
        };
        all.iter().flat_map(|&([a, b], sine)| [(b, sine), (a, sine)]).find_map(lift)
    }

    pub fn start_at(&mut self, first: usize) {
        self.rotate(&[Step::Key(ROAD)], first, false);
    }

    pub fn reverse(&mut self) {
        for cut in [None].into_iter().chain(self.cuts()) {
            let points: Vec<Part> = self.points(cut).collect();
            // The main road keeps its start, and a short cut begins at its other end.
            let first = cut.map_or(0, |_| points.len() - 1);
            self.rotate(&[route(cut), vec![Step::Key(ROAD)]].concat(), first, true);
            // What held from a point to the next now holds from the other of the two.
            let old = self.clone();
            for (&part, &next) in points.iter().zip(points.iter().cycle().skip(1)) {
                let written =
                    |part, key| old.field(part, key).map(|it| it.decorated("", "").to_string());
                let changed =
                    ONWARD.into_iter().filter(|key| written(part, key) != written(next, key));
                changed.for_each(|key| self.set_field(part, key, old.field(next, key)));
            }
        }
    }

    /// Versions of a draft whose road has moved from where it was in `old`, each with more made to follow it.
    pub fn followers(&self, old: &Track) -> Vec<Self> {
        let is_alone = old.furniture.iter().all(|top| top.on_table);
        let mut bare = self.clone();
        bare.keep_only(&[
            "name",
            keys::SETTING.key,
            WIDTH.key,
            ROAD,
            keys::FURNITURE.key,
            if is_alone { ROAD } else { keys::TABLE.key },
        ]);
        let road = read_track(&bare.text()).map(|track| track.road);
        let Some(road) = road
            .ok()
            .filter(|road| road.points() != old.road.points() || road.widest != old.road.widest)
        else {
            return Vec::new();
        };
        let mut moved = self.clone();
        let ends = self.cuts().flat_map(|cut| [self.points(cut).next(), self.points(cut).last()]);
        for part in self.things(&keys::RAMP).chain(ends.flatten()) {
            let found = self.place(part, AT.key).and_then(|at| road.nearest(at, 40.0));
            if let Some(at) = found.filter(|&at| road.outside(at) > -0.5) {
                moved.move_to(part, AT.key, road.place(at.along, 0.0));
            }
        }
        let (mut larger, fit) = (moved.clone(), Table::fitting(&road));
        larger.fix_table(Table::around(&[old.table.low, old.table.high, fit.low, fit.high]));
        [moved].into_iter().chain(is_alone.then_some(larger)).collect()
    }

    /// Gives the table a size of its own.
    pub fn fix_table(&mut self, Table { low, high }: Table) {
        let corners = [(keys::FROM.key, pair(low.floor())), (keys::TO.key, pair(high.ceil()))];
        match self.get(&[Step::Key(keys::TABLE.key)]) {
            Some(_) => corners.into_iter().for_each(|(key, corner)| {
                self.set(&[Step::Key(keys::TABLE.key)], key, Some(corner))
            }),
            None => self.set(&[], keys::TABLE.key, Some(InlineTable::from_iter(corners).into())),
        }
    }
}
