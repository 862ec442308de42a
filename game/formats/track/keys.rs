//! The keys of a track file, with their defaults and limits. Its reader and the editor both go by these.

use crate::rules::power_ups::PowerUp;
use crate::rules::{Edging, Gait, PropKind, Setting, Surface};
use crate::scripts::props::{Form, Parameter};
use mm3d_engine::assets::Fields;
use mm3d_engine::prelude::*;

pub const MAX_LAPS: u32 = 99;
/// Of patches, of ramps, of parcels and of each kind of hazard.
const MOST_OF_EACH: usize = 200;

fn names<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|(name, _)| *name).collect()
}

pub const SETTING: Parameter = Parameter::new("setting", Form::Name(|| names(Setting::NAMES)));
pub const WIDTH: Parameter = Parameter::number("width", 7.0, 2.0..=40.0);
pub const LAPS: Parameter =
    Parameter { form: Form::Whole, ..Parameter::number("laps", 3.0, 1.0..=MAX_LAPS as f32) };
pub const SCENERY: Parameter = Parameter::switch("scenery", true);
pub const PARCEL_ROWS: Parameter = Parameter::switch("parcel-rows", true);

pub const AT: Parameter = Parameter::new("at", Form::Place);
pub const FROM: Parameter = Parameter::new("from", Form::Place);
pub const TO: Parameter = Parameter::new("to", Form::Place);
pub const HEIGHT: Parameter = Parameter::number("height", 0.0, -14.0..=13.0);
pub const LEAP: Parameter = Parameter::switch("leap", false);
/// The name of the setting's own surface.
pub const UNCOATED: &str = "road";
pub const COAT: Parameter =
    Parameter::new("surface", Form::Name(|| [vec![UNCOATED], names(Surface::SPILLS)].concat()));
pub const BORDER: Parameter = Parameter::new("border", Form::Name(|| names(Edging::NAMES)));
/// Of one point of a road.
pub const POINT: [Parameter; 6] = [AT, HEIGHT, WIDTH, COAT, BORDER, LEAP];
pub const SHORT_CUT_WIDTH: Parameter = Parameter { default: 3.5, ..WIDTH };

pub const KIND: Parameter = Parameter::new("kind", Form::Name(|| names(PropKind::NAMES)));
pub const TURN: Parameter = Parameter::number("turn", 0.0, -360.0..=360.0);
pub const SCALE: Parameter = Parameter::number("scale", 1.0, 0.2..=5.0);
pub const SPILL: Parameter = Parameter::new("surface", Form::Name(|| names(Surface::SPILLS)));
pub const SPILL_RADIUS: Parameter = Parameter::number("radius", 3.0, 0.5..=30.0);
pub const HOLDS: Parameter = Parameter::new("holds", Form::Name(|| names(PowerUp::NAMES)));
pub const PHASE: Parameter = Parameter::number("phase", 0.0, 0.0..=1.0);
pub const CROSSING: Parameter = Parameter::number("seconds", 3.0, 0.5..=600.0);
pub const CIRCLE: Parameter = Parameter::switch("circle", false);
pub const NUMBER: Parameter =
    Parameter { form: Form::Whole, ..Parameter::number("number", 0.0, 0.0..=15.0) };
pub const GAIT: Parameter = Parameter::new("gait", Form::Name(|| names(Gait::NAMES)));
pub const SPIN: Parameter = Parameter::number("spin", 0.0, -720.0..=720.0);
pub const POCKET_RADIUS: Parameter = Parameter::number("radius", 2.0, 1.0..=5.0);
pub const WHIRL_RADIUS: Parameter = Parameter::number("radius", 8.0, 3.0..=20.0);
pub const BLOWS: Parameter = Parameter::number("seconds", 2.5, 1.5..=60.0);
pub const SWEEP: Parameter = Parameter::number("sweep", 90.0, 0.0..=360.0);
pub const JET: Parameter = Parameter::number("reach", 14.0, 4.0..=30.0);
pub const SWEEPS: Parameter = Parameter::number("seconds", 5.0, 2.0..=60.0);

/// One kind of thing that a track has a list of.
#[derive(Debug)]
pub struct List {
    pub key: &'static str,
    most: usize,
    /// The keys of each. The first is its place.
    pub fields: &'static [Parameter],
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl List {
    const fn new(key: &'static str, fields: &'static [Parameter]) -> Self {
        Self { key, most: MOST_OF_EACH, fields }
    }

    pub fn keys(&self) -> Vec<&'static str> {
        self.fields.iter().map(|field| field.key).collect()
    }

    pub(super) fn read<T>(
        &self,
        file: &Fields,
        build: impl Fn(&Fields) -> Result<T>,
    ) -> Result<Vec<T>> {
        file.each(self.key, self.most, &self.keys(), build)
    }
}

/// There is only one.
pub const TABLE: List = List::new("table", &[FROM, TO]);
pub const FURNITURE: List = List { most: 50, ..List::new("furniture", &[FROM, TO, HEIGHT]) };
pub const PROP: List = List {
    most: 5000,
    ..List::new("prop", &[AT, KIND, TURN, SCALE, Parameter::new("script", Form::Scripts)])
};
pub const PATCH: List = List::new("patch", &[AT, SPILL, SPILL_RADIUS]);
pub const RAMP: List = List::new("ramp", &[AT]);
pub const PARCEL: List = List::new("parcel", &[AT, HOLDS]);
pub const ORANGE: List = List::new("orange", &[FROM, TO, CROSSING, PHASE, CIRCLE]);
pub const BALL: List = List::new("ball", &[FROM, TO, CROSSING, PHASE, CIRCLE, NUMBER]);
pub const MOVER: List =
    List::new("mover", &[FROM, TO, KIND, GAIT, CROSSING, PHASE, CIRCLE, TURN, SPIN]);
pub const TOASTER: List = List::new("toaster", &[AT, TO]);
pub const POCKET: List = List::new("pocket", &[AT, TO, POCKET_RADIUS]);
pub const WHIRL: List = List::new("whirl", &[AT, TO, WHIRL_RADIUS]);
pub const HAMMER: List = List::new("hammer", &[AT, TURN, BLOWS, PHASE]);
pub const SPRINKLER: List = List::new("sprinkler", &[AT, TURN, SWEEP, JET, SWEEPS, PHASE]);

/// Everything that has a place.
pub const LISTS: [&List; 14] = [
    &TABLE, &FURNITURE, &PATCH, &RAMP, &PARCEL, &PROP, &ORANGE, &BALL, &MOVER, &TOASTER, &POCKET,
    &WHIRL, &HAMMER, &SPRINKLER,
];

/// Every key of the file itself.
pub fn of_the_file() -> Vec<&'static str> {
    let settings = [SETTING, WIDTH, LAPS, SCENERY, PARCEL_ROWS].map(|it| it.key);
    [&["name", "road", "short-cut", "model"], &settings[..], &LISTS.map(|list| list.key)].concat()
}
