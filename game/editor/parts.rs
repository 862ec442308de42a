//! The parts of a track that can be chosen, and what can be done to any of them.

use super::draft::{Draft, Step, number, number_in, pair, pair_in};
use crate::formats::keys::{self, List};
use crate::scripts::props::{Form, Parameter};
use mm3d_engine::prelude::*;
use toml_edit::{InlineTable, Value};

pub const ROAD: &str = "road";
pub const SHORT_CUTS: &str = "short-cut";
/// What a point that is written as a list may have after its place, in order.
const LISTED: [&str; 2] = [keys::HEIGHT.key, keys::WIDTH.key];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// Of the main road, or of a short cut.
    Point {
        cut: Option<usize>,
        index: usize,
    },
    Thing {
        list: &'static List,
        index: usize,
    },
}

/// The table that has a route's `road`.
pub fn route(cut: Option<usize>) -> Vec<Step> {
    cut.into_iter().flat_map(|cut| [Step::Key(SHORT_CUTS), Step::Nth(cut)]).collect()
}

impl Part {
    /// The table that has its list, that list's key, and its index.
    fn address(self) -> (Vec<Step>, &'static str, usize) {
        match self {
            Self::Point { cut, index } => (route(cut), ROAD, index),
            Self::Thing { list, index } => (Vec::new(), list.key, index),
        }
    }

    pub fn path(self) -> Vec<Step> {
        let (mut path, key, index) = self.address();
        path.extend([Step::Key(key), Step::Nth(index)]);
        path
    }

    pub fn fields(self) -> &'static [Parameter] {
        match self {
            Self::Point { .. } => &keys::POINT,
            Self::Thing { list, .. } => list.fields,
        }
    }

    pub fn field(self, key: &str) -> Option<&'static Parameter> {
        self.fields().iter().find(|field| field.key == key)
    }

    pub fn is(self, kind: &List) -> bool {
        matches!(self, Self::Thing { list, .. } if list == kind)
    }

    pub fn is_point(self) -> bool {
        matches!(self, Self::Point { .. })
    }
}

impl Draft {
    pub fn points(&self, cut: Option<usize>) -> impl Iterator<Item = Part> + use<> {
        let count = self.count(&[route(cut), vec![Step::Key(ROAD)]].concat());
        (0..count).map(move |index| Part::Point { cut, index })
    }

    pub fn things(&self, list: &'static List) -> impl Iterator<Item = Part> + use<> {
        (0..self.count(&[Step::Key(list.key)])).map(move |index| Part::Thing { list, index })
    }

    pub fn cuts(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        (0..self.count(&[Step::Key(SHORT_CUTS)])).map(Some)
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> {
        let points = [None].into_iter().chain(self.cuts()).flat_map(|cut| self.points(cut));
        points.chain(keys::LISTS.into_iter().flat_map(|list| self.things(list)))
    }

    /// A key's value, however the part is written.
    pub fn field(&self, part: Part, key: &'static str) -> Option<Value> {
        let path = part.path();
        match self.get(&path)?.as_value() {
            Some(point @ Value::Array(_)) if key == keys::AT.key => pair_in(point).map(pair),
            Some(Value::Array(numbers)) => {
                numbers.get(2 + LISTED.iter().position(|&it| it == key)?).cloned()
            }
            _ => self.get(&[&path[..], &[Step::Key(key)]].concat())?.clone().into_value().ok(),
        }
    }

    pub fn number(&self, part: Part, key: &'static str) -> Option<f32> {
        number_in(&self.field(part, key)?)
    }

    /// A point that is a list becomes a table if it must, and one that is left with only its place becomes a list.
    pub fn set_field(&mut self, part: Part, key: &'static str, value: Option<Value>) {
        let path = part.path();
        let was_a_list = self.get(&path).is_some_and(|item| item.is_array());
        if was_a_list {
            self.put(&path, self.copy_of(part).into());
        }
        self.set(&path, key, value);
        let Some(table) =
            self.get(&path).and_then(|item| item.as_inline_table()).filter(|_| part.is_point())
        else {
            return;
        };
        let listed: Vec<f32> = LISTED.iter().map_while(|key| self.number(part, key)).collect();
        if table.len() == 1 + listed.len() && (was_a_list || listed.is_empty()) {
            let place = self.place(part, keys::AT.key).unwrap_or_default();
            self.put(&path, place.to_array().into_iter().chain(listed).map(number).collect());
        }
    }

    /// All its keys, spelt as the manual does.
    pub fn copy_of(&self, part: Part) -> InlineTable {
        let fields =
            part.fields().iter().filter_map(|it| Some((it.key, self.field(part, it.key)?)));
        let mut table: InlineTable = fields.collect();
        table.sort_values_by(|a, _, b, _| {
            (b.get() == keys::KIND.key).cmp(&(a.get() == keys::KIND.key))
        });
        table.fmt();
        table
    }

    fn path_of_place(&self, part: Part, key: &'static str) -> Vec<Step> {
        let mut path = part.path();
        path.extend(self.get(&path).filter(|item| !item.is_array()).map(|_| Step::Key(key)));
        path
    }

    pub fn place(&self, part: Part, key: &'static str) -> Option<Vec2> {
        pair_in(self.get(&self.path_of_place(part, key))?.as_value()?)
    }

    /// Each place that a part has, by its key.
    pub fn places(&self, part: Part) -> impl Iterator<Item = (&'static str, Vec2)> {
        let fields = part.fields().iter().filter(|field| matches!(field.form, Form::Place));
        fields.filter_map(move |field| Some((field.key, self.place(part, field.key)?)))
    }

    pub fn move_to(&mut self, part: Part, key: &'static str, place: Vec2) {
        let path = self.path_of_place(part, key);
        for (axis, value) in place.to_array().into_iter().enumerate() {
            self.put(&[&path[..], &[Step::Nth(axis)]].concat(), number(value));
        }
    }

    pub fn add(&mut self, list: &'static List, table: InlineTable) -> Part {
        Part::Thing { list, index: self.push(&[], list.key, table.into()) }
    }

    /// A short cut that would be left with too few points goes altogether.
    pub fn delete(&mut self, parts: &[Part]) {
        let mut addresses: Vec<_> = parts.iter().map(|part| part.address()).collect();
        addresses.sort_by_key(|(.., index)| std::cmp::Reverse(*index));
        addresses.iter().for_each(|(path, key, index)| self.remove(path, key, *index));
        let ruined: Vec<usize> =
            self.cuts().filter(|&cut| self.points(cut).count() < 3).flatten().collect();
        ruined.into_iter().rev().for_each(|cut| self.remove(&[], SHORT_CUTS, cut));
    }

    /// Copies of those that are not points, a step away.
    pub fn duplicate(&mut self, parts: &[Part], step: Vec2) -> Vec<Part> {
        let copy = |&part: &Part| {
            let Part::Thing { list, .. } = part else { return None };
            let copy = (*list != keys::TABLE).then(|| self.add(list, self.copy_of(part)))?;
            let places: Vec<_> = self.places(copy).collect();
            places.into_iter().for_each(|(key, place)| self.move_to(copy, key, place + step));
            Some(copy)
        };
        parts.iter().filter_map(copy).collect()
    }

    /// Turns and scales parts together about their middle, and each about itself.
    pub fn reshape(&mut self, parts: &[Part], degrees: f32, factor: f32) {
        let all =
            parts.iter().flat_map(|&part| self.places(part).map(move |(key, at)| (part, key, at)));
        let places: Vec<_> = all.collect();
        let middle = places.iter().map(|it| it.2).sum::<Vec2>() / places.len() as f32;
        let twist = Vec2::from_angle(degrees.to_radians()) * factor;
        for (part, key, at) in places {
            self.move_to(part, key, middle + twist.rotate(at - middle));
        }
        for (&part, field) in
            parts.iter().flat_map(|part| part.fields().iter().map(move |it| (part, it)))
        {
            let old = self.number(part, field.key).unwrap_or(field.default);
            let new = match field.key {
                "turn" => (old + degrees).rem_euclid(360.0),
                "scale" | "radius" | "reach" => {
                    (old * factor).clamp(*field.range.start(), *field.range.end())
                }
                _ => old,
            };
            if (new - old).abs() > 1e-3 {
                self.set_field(part, field.key, Some(number(new)));
            }
        }
    }
}
