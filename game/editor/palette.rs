//! All that can be put on a track, and how each is put there.

use super::draft::{Draft, pair, pair_in, to_tenths};
use super::parts::Part;
use crate::formats::keys::{self, List};
use crate::rules::power_ups::PowerUp;
use crate::rules::{PropKind, Setting, Surface, Toaster, Track};
use mm3d_engine::prelude::*;
use toml_edit::{InlineTable, Value};

/// The title of the shelf of a track's own models.
pub const OWN: &str = "Your models";
/// From the foot of the slope that leads to a toaster to its middle, and from there to where cars land.
const TOASTER_RUN: [f32; 2] = [20.0, 20.0];

/// Each with its keys as they are first written. A place is measured from the pointer, with x along the road.
const FIXTURES: [(&str, &List, &str); 11] = [
    ("ramp", &keys::RAMP, "at = [0, 0]"),
    ("platform", &keys::FURNITURE, "from = [-6, -5], to = [6, 5], height = 2"),
    ("orange", &keys::ORANGE, "from = [0, -6], to = [0, 6], seconds = 3"),
    ("pool ball", &keys::BALL, "from = [0, -6], to = [0, 6], seconds = 2.5, number = 3"),
    (
        "crawler",
        &keys::MOVER,
        r#"kind = "snail", from = [0, -6], to = [0, 6], seconds = 6, gait = "crawl""#,
    ),
    (
        "saw",
        &keys::MOVER,
        r#"kind = "saw-blade", from = [0, -6], to = [0, 6], seconds = 4, spin = 360"#,
    ),
    ("toaster", &keys::TOASTER, "at = [0, 0], to = [20, 0]"),
    ("pocket", &keys::POCKET, "at = [0, 0]"),
    ("whirl", &keys::WHIRL, "at = [0, 0]"),
    ("hammer", &keys::HAMMER, "at = [0, 0], turn = 0"),
    ("sprinkler", &keys::SPRINKLER, "at = [0, 0], turn = 0"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    pub list: &'static List,
    /// Its keys, as in a table.
    keys: String,
}

pub struct Shelf {
    pub title: String,
    /// The setting whose light suits it best, if any does.
    pub home: Option<Setting>,
    pub entries: Vec<Entry>,
}

fn named(list: &'static List, key: &str, name: &str, rest: &str) -> Entry {
    Entry {
        name: name.to_owned(),
        list,
        keys: format!("{key} = {}, at = [0, 0]{rest}", Value::from(name)),
    }
}

pub fn prop(kind: &str) -> Entry {
    named(&keys::PROP, keys::KIND.key, kind, "")
}

/// With the props of the track's own setting before the rest.
pub fn shelves(track: &Track) -> Vec<Shelf> {
    let shelf = |title: &str, entries| Shelf { title: title.to_owned(), home: None, entries };
    let fixtures = FIXTURES.map(|(name, list, keys)| Entry {
        name: name.to_owned(),
        list,
        keys: keys.to_owned(),
    });
    let mut settings = Setting::NAMES.to_vec();
    settings.sort_by_key(|&(_, setting)| setting != track.setting);
    let props = settings.into_iter().map(|(name, setting)| Shelf {
        home: Some(setting),
        ..shelf(
            &format!("Props: {name}"),
            PropKind::of(setting).iter().map(|kind| prop(kind.name())).collect(),
        )
    });
    let first = [
        shelf("Ramps and hazards", fixtures.into()),
        shelf(
            "Power-ups",
            PowerUp::NAMES
                .iter()
                .map(|(name, _)| named(&keys::PARCEL, keys::HOLDS.key, name, ""))
                .collect(),
        ),
        shelf(
            "Spills",
            Surface::SPILLS
                .iter()
                .map(|(name, _)| named(&keys::PATCH, keys::SPILL.key, name, ", radius = 3"))
                .collect(),
        ),
        shelf(OWN, track.models.iter().map(|(name, _)| prop(name)).collect()),
    ];
    first.into_iter().chain(props).collect()
}

impl Entry {
    /// Adds it at a place, lined up with any road that is near.
    pub fn place(&self, draft: &mut Draft, track: &Track, mut at: Vec2) -> Result<Part> {
        let written =
            format!("{{ {} }}", self.keys).parse::<Value>().map_err(|error| error.to_string())?;
        let (mut table, road) =
            (written.as_inline_table().cloned().unwrap_or_else(InlineTable::new), &track.road);
        let near = road.nearest(at, road.widest + 12.0).filter(|_| *self.list != keys::FURNITURE);
        let way = near.map_or(Vec2::X, |near| road.direction(near.along));
        let on_the_road = near.filter(|&near| road.outside(near) < 1.5).map(|near| near.along);
        if let Some(along) = on_the_road.filter(|_| [keys::RAMP, keys::TOASTER].contains(self.list))
        {
            at = road.place(along, 0.0);
        }
        for (key, value) in table.iter_mut() {
            if let Some(step) = pair_in(value) {
                *value = pair(to_tenths(at + way.rotate(step)));
            } else if key.get() == keys::TURN.key {
                // A hammer's stand is on the side of the road that was pointed at, and a sprinkler faces the road.
                let side = near.map_or(1.0, |near| near.offset.signum())
                    * if *self.list == keys::HAMMER { 1.0 } else { -1.0 };
                *value = (Vec2::X.angle_to(way.perp() * side).to_degrees().round() as i64)
                    .rem_euclid(360)
                    .into();
            }
        }
        if let Some(along) = on_the_road.filter(|_| *self.list == keys::TOASTER) {
            // Cars drive on to its top, and are thrown from there.
            let (top, lip) =
                (road.height(along) + Toaster::SIZE.y, along - Toaster::SIZE.z / 2.0 + 0.2);
            let [foot, landing] = [along - TOASTER_RUN[0], along + TOASTER_RUN[1]];
            let pegs = [
                (foot, None, false),
                (foot.midpoint(lip), Some(top - Toaster::SIZE.y * 0.6), false),
                (lip, Some(top), true),
                (landing, None, false),
            ];
            draft.rebuild_stretch(road, &pegs)?;
            table.insert(keys::TO.key, pair(road.place(landing, 0.0).round()));
        }
        table.fmt();
        Ok(draft.add(self.list, table))
    }
}
