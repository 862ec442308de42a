//! The track file. `docs/formats.md` describes it.

use super::VERSION;
use crate::rules::{
    Attachment, MAX_CARS, Orange, Patch, Prop, PropKind, RAMP_SIZE, Road, Setting, Surface, Table,
    Track,
};
use crate::scripts::props::{Parameters, SCRIPTS};
use mm3d_engine::assets::{Fields, Value, read_toml};
use mm3d_engine::prelude::*;
use std::ops::RangeInclusive;

pub const MAX_LAPS: u32 = 99;
const DEFAULT_LAPS: u32 = 3;
/// The farthest from zero that any place may be.
const REACH: f32 = 5000.0;
const MAX_POINTS: usize = 20_000;
const LENGTH: RangeInclusive<f32> = 30.0..=20_000.0;
const WIDTH: RangeInclusive<f32> = 2.0..=40.0;
const MAX_PROPS: usize = 5000;
/// On one prop.
const MAX_SCRIPTS: usize = 8;
/// Of patches, of ramps and of oranges.
const MAX_HAZARDS: usize = 200;
/// Points nearer each other than this are one point.
const SAME_POINT: f32 = 0.01;
/// The most times over that the road may cover one spot, roughly.
const MAX_LAYERS: f32 = 16.0;

const OFF_THE_GRID: &str =
    "a place clear of the grid, which is the 9 lengths before the start line";

const KEYS: &[&str] = &[
    "name", "setting", "width", "road", "laps", "scenery", "table", "prop", "patch", "ramp",
    "orange",
];

pub fn read_track(text: &str) -> Result<Track> {
    read_toml(text, VERSION, KEYS, |file| {
        let name = file.require("name")?.title()?;
        let setting = file.require("setting")?.choice(Setting::NAMES)?;
        let width = file.require("width")?.number(WIDTH)?;
        let road = road(&file.require("road")?, width)?;
        let table =
            file.get("table").map_or(Ok(Table::fitting(&road)), |value| table(&value, &road))?;
        let on_table = |fields: &Fields, key| {
            let value = fields.require(key)?;
            let Table { low, high } = table;
            let place = Some(value.point(REACH)?).filter(|&place| table.margin(place) >= 0.0);
            place.ok_or_else(|| {
                value.expected(format_args!("a place on the table, from {low:.0} to {high:.0}"))
            })
        };
        let grid = || (0..MAX_CARS).map(|slot| road.grid_slot(slot));
        let props = file.each("prop", MAX_PROPS, &["kind", "at", "turn", "script"], |prop| {
            let turn = prop.get("turn").map_or(Ok(0.0), |turn| turn.number(-360.0..=360.0))?;
            let scripts = prop.get("script").map_or(Ok(Vec::new()), |value| scripts(&value))?;
            let made = Prop {
                kind: prop.require("kind")?.choice(PropKind::NAMES)?,
                at: on_table(prop, "at")?,
                turn,
                scripted: !scripts.is_empty(),
            };
            if grid().any(|slot| made.blocks(road.place(slot.along, slot.offset), 0.55)) {
                return Err(prop.require("at")?.expected(OFF_THE_GRID));
            }
            Ok((made, scripts))
        })?;
        let (props, scripts) = props.into_iter().unzip();
        let patches = file.each("patch", MAX_HAZARDS, &["surface", "at", "radius"], |patch| {
            let surface = patch.require("surface")?.choice(Surface::SPILLS)?;
            Ok(Patch {
                surface,
                at: on_table(patch, "at")?,
                radius: patch.require("radius")?.number(0.5..=30.0)?,
            })
        })?;
        let ramps = file.each("ramp", MAX_HAZARDS, &["at"], |ramp| {
            let at = ramp.require("at")?;
            let foot = road.nearest(at.point(REACH)?, road.half_width);
            let foot = foot.ok_or_else(|| at.expected("a place on the road"))?.along;
            let under_a_car = grid()
                .any(|slot| (-0.55..RAMP_SIZE.y + 0.55).contains(&road.gap(foot, slot.along)));
            if under_a_car { Err(at.expected(OFF_THE_GRID)) } else { Ok(foot) }
        })?;
        let oranges = file.each("orange", MAX_HAZARDS, &["from", "to", "seconds"], |orange| {
            let seconds = orange.require("seconds")?.number(0.5..=600.0)?;
            Ok(Orange { from: on_table(orange, "from")?, to: on_table(orange, "to")?, seconds })
        })?;
        let laps = file.get("laps").map_or(Ok(DEFAULT_LAPS), |laps| laps.whole(1..=MAX_LAPS))?;
        let scenery = file.get("scenery").map_or(Ok(true), |scenery| scenery.switch())?;
        Ok(Track {
            name,
            setting,
            laps,
            road,
            table,
            scenery,
            props,
            scripts,
            patches,
            ramps,
            oranges,
        })
    })
}

/// A name, a table of a name and parameters, or a list of either.
fn scripts(value: &Value) -> Result<Vec<Attachment>> {
    let script = |value: &Value| {
        if !value.is_table() {
            return value.choice(SCRIPTS)?(&Parameters(None));
        }
        value.open_table(|keys| keys.require("name")?.choice(SCRIPTS)?(&Parameters(Some(keys))))
    };
    if value.is_list() {
        value.items(MAX_SCRIPTS)?.map(|item| script(&item)).collect()
    } else {
        Ok(vec![script(value)?])
    }
}

fn road(value: &Value, width: f32) -> Result<Road> {
    let mut corners =
        value.items(MAX_POINTS)?.map(|point| point.point(REACH)).collect::<Result<Vec<_>>>()?;
    corners.dedup_by(|a, b| a.distance(*b) < SAME_POINT);
    while matches!(corners[..], [first, .., last] if first.distance(last) < SAME_POINT) {
        corners.pop();
    }
    if corners.len() < 3 {
        return Err(value
            .error(format_args!("found {} different points, expected at least 3", corners.len())));
    }
    // Measured before the curve is made, so that a huge road is refused at once.
    let length: f32 =
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.distance(*b)).sum();
    if !LENGTH.contains(&length) {
        let (shortest, longest) = LENGTH.into_inner();
        return Err(value.error(format_args!(
            "found a lap of {length:.0} car lengths, expected {shortest} to {longest}"
        )));
    }
    let axis = (corners[1] - corners[0]).normalize();
    if corners.iter().all(|&corner| axis.perp_dot(corner - corners[0]).abs() < SAME_POINT) {
        return Err(value.error("the points are all on one straight line, expected a loop"));
    }
    let road = Road::new(&corners, width);
    let layers = |point: Vec2| road.points_near(point, 2.0).count() as f32 * road.spacing() / 4.0;
    match road.points().iter().find(|&&point| layers(point) > MAX_LAYERS) {
        Some(knot) => {
            Err(value.error(format_args!("it passes over {knot:.0} more than {MAX_LAYERS} times")))
        }
        None => Ok(road),
    }
}

fn table(value: &Value, road: &Road) -> Result<Table> {
    let fields = value.table(&["from", "to"])?;
    let table = Table::around(&[
        fields.require("from")?.point(REACH)?,
        fields.require("to")?.point(REACH)?,
    ]);
    match road.points().iter().find(|&&point| table.margin(point) < 1.0) {
        Some(point) => Err(value.error(format_args!(
            "the road's middle runs off the table, or within 1 length of its edge, at {point:.1}"
        ))),
        None => Ok(table),
    }
}
