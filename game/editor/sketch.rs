//! From a rough line, or from chance, to the few points of a smooth road.

use super::draft::{Draft, number, pair};
use crate::formats::{keys, read_track};
use crate::rules::{Footing, Setting};
use mm3d_engine::math::{Random, sin, sin_cos};
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use std::f32::consts::TAU;
use toml_edit::InlineTable;

/// A loop that is drawn shorter or longer than these is scaled to fit.
const LAP: [f32; 2] = [150.0, 15_000.0];
/// Passes of blurring, over places a length apart. They iron out whatever is smaller than about four lengths.
const SMOOTHING: usize = 30;
/// A point is kept once the road has turned this many radians since the last, within these distances.
const BEND: f32 = 0.55;
const APART: [usize; 2] = [5, 22];
/// The road before and after the start line that should be straight.
const START: [usize; 2] = [16, 12];

fn length(line: &[Vec2]) -> f32 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// Places about a length apart, from one end to the other.
fn evened(line: &[Vec2]) -> Vec<Vec2> {
    let (mut even, mut owed) = (Vec::new(), 0.0);
    for pair in line.windows(2) {
        let span = pair[0].distance(pair[1]);
        while owed < span {
            even.push(pair[0].lerp(pair[1], owed / span));
            owed += 1.0;
        }
        owed -= span;
    }
    even.extend(line.last());
    even
}

/// An open line keeps its ends.
fn smoothed(mut line: Vec<Vec2>, closed: bool) -> Vec<Vec2> {
    let count = line.len();
    for _ in 0..SMOOTHING {
        let blur = |i: usize| match closed || (1..count - 1).contains(&i) {
            true => line[i].midpoint(line[(i + 1) % count].midpoint(line[(i + count - 1) % count])),
            false => line[i],
        };
        line = (0..count).map(blur).collect();
    }
    line
}

/// How much a line turns at each place.
fn bends(line: &[Vec2]) -> Vec<f32> {
    let way = |i: usize| (line[(i + 1) % line.len()] - line[i % line.len()]).normalize_or(Vec2::X);
    (0..line.len()).map(|i| way(i + line.len() - 1).angle_to(way(i)).abs()).collect()
}

/// The places that its shape needs, from the first, and not too near the last.
fn thinned(line: &[Vec2]) -> Vec<Vec2> {
    let (mut kept, mut turned, mut gone) = (vec![line[0]], 0.0, 0);
    for (&place, bend) in
        line.iter().zip(bends(line)).take(line.len().saturating_sub(APART[0])).skip(1)
    {
        (turned, gone) = (turned + bend, gone + 1);
        if gone >= APART[1] || (gone >= APART[0] && turned > BEND) {
            kept.push(place);
            (turned, gone) = (0.0, 0);
        }
    }
    kept
}

/// The points of a road that follows a stroke round and back to its start, and starts on its best straight.
pub fn road_along(stroke: &[Vec2]) -> Result<Vec<Vec2>> {
    let drawn = length(stroke);
    let bounds = crate::rules::Table::around(stroke);
    if !(bounds.size().min_element() > 0.04 * drawn.min(LAP[0]) && drawn > 1.0) {
        return Err("Draw all the way round a loop, with the button held down.".into());
    }
    let factor = drawn.clamp(LAP[0], LAP[1]) / drawn;
    let scaled: Vec<Vec2> = stroke.iter().map(|&it| bounds.centre().lerp(it, factor)).collect();
    let line = evened(&scaled);
    // A hand seldom stops where it started: the loop closes where its two ends come nearest.
    let slack = (line.len() / 6).min(200);
    let ends = (0..slack)
        .flat_map(|first| (line.len() - slack..line.len()).map(move |last| (first, last)));
    let cost = |&(first, last): &(usize, usize)| {
        line[first].distance(line[last]) + 0.1 * (first + line.len() - last) as f32
    };
    let (first, last) =
        ends.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or((0, line.len() - 1));
    let mut closed = evened(&[&line[first..=last], &[line[first]]].concat());
    closed.pop();
    let mut line = smoothed(closed, true);

    let (count, bends) = (line.len(), bends(&line));
    let mut grid = crate::rules::Grid::default();
    line.iter().enumerate().for_each(|(index, &place)| grid.insert(place, 0.0, index));
    let crowded = |i: usize| {
        let is_other = |j: usize| {
            (30..count - 30).contains(&i.abs_diff(j)) && line[j].distance(line[i]) < 12.0
        };
        f32::from(grid.near(line[i], 12.0).any(is_other))
    };
    let faults: Vec<f32> = (0..count).map(|i| bends[i] + crowded(i)).collect();
    let fault = |start: &usize| {
        (count - START[0]..count + START[1]).map(|i| faults[(start + i) % count]).sum::<f32>()
    };
    line.rotate_left((0..count).min_by(|a, b| fault(a).total_cmp(&fault(b))).unwrap_or(0));
    Ok(thinned(&line))
}

/// The points of a short cut that follows a stroke.
pub fn way_along(stroke: &[Vec2]) -> Result<Vec<Vec2>> {
    if !(8.0..LAP[1]).contains(&length(stroke)) {
        return Err(
            "Draw from one part of the road to a later one, with the button held down.".into()
        );
    }
    let line = smoothed(evened(stroke), false);
    let mut points = thinned(&line);
    points.extend((points.len() == 1).then_some(line[line.len() / 2]));
    points.extend(line.last());
    Ok(points)
}

/// A loop as a hand might draw it: a ring with lobes, or a figure of eight.
fn doodle(random: &mut Random) -> Vec<Vec2> {
    let size = vec2(random.random_range(46.0..60.0), random.random_range(33.0..42.0));
    let (eight, way) = (random.random_bool(0.3), if random.random_bool(0.5) { 1.0 } else { -1.0 });
    let depth = if eight { 0.35 } else { 1.0 };
    let lobes =
        [(2.0, 0.14), (3.0, 0.22), (4.0, 0.2), (5.0, 0.2), (7.0, 0.08)].map(|(count, most)| {
            (count, depth * most * random.random_range(0.25..1.0), random.random_range(0.0..TAU))
        });
    let place = |step: u16| {
        let angle = way * TAU * f32::from(step) / 240.0;
        let swell = 1.0
            + lobes
                .iter()
                .map(|(count, depth, shift)| depth * sin(count * angle + shift))
                .sum::<f32>();
        let (down, right) = sin_cos(angle);
        vec2(right, if eight { 1.7 * down * right } else { down }) * size * swell
    };
    (0..=240).map(place).collect()
}

fn spills(setting: Setting) -> [&'static str; 2] {
    match setting {
        Setting::Breakfast => ["milk", "jam"],
        Setting::School => ["ink", "glue"],
        Setting::Pool => ["chalk", "cola"],
        Setting::Workshop => ["oil", "paint"],
        Setting::Garden => ["mud", "sand"],
        Setting::Bath => ["soap", "foam"],
    }
}

impl Draft {
    /// A new road from `seed`, with a bridge wherever it crosses, a ramp if it has a straight, and a few spills.
    pub fn lay_random_road(&mut self, seed: u64) -> Result {
        let mut random = Random::seed_from_u64(seed);
        self.lay_road(&road_along(&doodle(&mut random))?);
        self.build_bridges();
        let track = read_track(&self.text())?;
        let road = &track.road;
        let is_open = |along: &f32| {
            let alone = |i: usize| road.gap(*along, i as f32 * road.spacing()).abs() < 20.0;
            (-12..=18).all(|step| road.footing(along + step as f32) == Footing::Ground)
                && road.points_near(road.place(*along, 0.0), 3.0 * road.widest).all(alone)
        };
        let open: Vec<f32> =
            (25..road.length as u32 - 35).map(|it| it as f32).filter(is_open).collect();
        let bend = |along: &f32| {
            (-4..16)
                .map(|step| road.direction(*along).distance(road.direction(along + step as f32)))
                .fold(0.0, f32::max)
        };
        let ramp = open
            .iter()
            .copied()
            .min_by(|a, b| bend(a).total_cmp(&bend(b)))
            .filter(|it| bend(it) < 0.2);
        ramp.into_iter().for_each(|along| {
            _ = self.add(
                &keys::RAMP,
                InlineTable::from_iter([(keys::AT.key, pair(road.place(along, 0.0).round()))]),
            )
        });
        for (third, surface) in
            open.chunks(open.len() / 3 + 1).zip(spills(track.setting).into_iter().cycle())
        {
            let along = third[random.random_range(0..third.len() as u32) as usize];
            let side = if random.random_bool(0.5) { road.half_width } else { -road.half_width };
            let (at, radius) = (
                pair(road.place(along, 0.8 * side).round()),
                number(random.random_range(5..8) as f32 / 2.0),
            );
            if ramp.is_none_or(|ramp| (ramp - along).abs() > 20.0) {
                self.add(
                    &keys::PATCH,
                    InlineTable::from_iter([
                        ("surface", surface.into()),
                        ("at", at),
                        ("radius", radius),
                    ]),
                );
            }
        }
        Ok(())
    }
}

/// The file of a new track, which follows from its setting's name and `seed`.
pub fn random_track(setting: &str, seed: u64) -> Result<String> {
    let mut draft = Draft::parse("version = 1\nname = \"My track\"\n")?;
    draft.set(&[], keys::SETTING.key, Some(setting.into()));
    draft.set(&[], keys::WIDTH.key, Some(number(keys::WIDTH.default)));
    draft.lay_random_road(seed).map(|()| draft.text())
}
