//! A TOML file that is being changed, and that keeps its comments, its order and its spelling.

use mm3d_engine::assets::same_name;
use mm3d_engine::prelude::*;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Value};

/// One step into a file. As the reader does, it takes a key in any letter case, and a lone item as a list of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Key(&'static str),
    Nth(usize),
}

#[derive(Clone)]
pub struct Draft(DocumentMut);

/// To two places, and with no point if it is whole.
pub fn number(number: f32) -> Value {
    let rounded = (f64::from(number) * 100.0).round() / 100.0;
    if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() }
}

/// As finely as a place is worth writing.
pub fn to_tenths(place: Vec2) -> Vec2 {
    (place * 10.0).round() / 10.0
}

pub fn pair(place: Vec2) -> Value {
    Value::from_iter([number(place.x), number(place.y)])
}

pub fn number_in(value: &Value) -> Option<f32> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).map(|it| it as f32)
}

/// The first two numbers of a list.
pub fn pair_in(value: &Value) -> Option<Vec2> {
    let axis = |index| number_in(value.as_array()?.get(index)?);
    Some(vec2(axis(0)?, axis(1)?))
}

fn is_list(item: &Item) -> bool {
    item.is_array() || item.is_array_of_tables()
}

/// The key as the file spells it.
fn spelling(table: &Item, key: &str) -> Option<String> {
    table
        .as_table_like()?
        .iter()
        .find(|(name, _)| same_name(name, key))
        .map(|(name, _)| name.to_owned())
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// All of some space between values but its last line, which is only an indent.
fn above_the_indent(space: &str) -> &str {
    space.rfind('\n').map_or("", |end| &space[..end])
}

/// Spaces a table evenly, unless it has lines of its own, and so perhaps comments.
fn tidy(table: &mut Item) {
    let Some(table) = table.as_inline_table_mut() else { return };
    let mut bare = table.clone();
    bare.decor_mut().clear();
    if !bare.to_string().contains('\n') {
        table.fmt();
    }
}

impl Draft {
    pub fn parse(text: &str) -> Result<Self> {
        text.parse().map(Self).map_err(|error| error.message().into())
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    pub fn get(&self, path: &[Step]) -> Option<&Item> {
        path.iter().try_fold(self.0.as_item(), |item, step| match *step {
            Step::Key(key) => {
                item.as_table_like()?.iter().find(|(name, _)| same_name(name, key)).map(|it| it.1)
            }
            Step::Nth(index) if is_list(item) => item.get(index),
            Step::Nth(index) => (index == 0).then_some(item),
        })
    }

    fn get_mut(&mut self, path: &[Step]) -> Option<&mut Item> {
        path.iter().try_fold(self.0.as_item_mut(), |item, step| match *step {
            Step::Key(key) => item.get_mut(spelling(item, key)?),
            Step::Nth(index) if is_list(item) => item.get_mut(index),
            Step::Nth(index) => (index == 0).then_some(item),
        })
    }

    /// The value of a key of the table at `path`.
    pub fn value(&self, path: &[Step], key: &'static str) -> Option<&Value> {
        self.get(&[path, &[Step::Key(key)]].concat())?.as_value()
    }

    /// How many items the list at `path` has.
    pub fn count(&self, path: &[Step]) -> usize {
        match self.get(path) {
            Some(Item::ArrayOfTables(tables)) => tables.len(),
            Some(Item::Value(Value::Array(items))) => items.len(),
            found => usize::from(found.is_some()),
        }
    }

    /// Replaces the value at `path`, within the same spaces and comments. A number that is no different stays as it was written.
    pub fn put(&mut self, path: &[Step], mut value: Value) {
        let Some(old) = self.get_mut(path).and_then(Item::as_value_mut) else { return };
        if number_in(old).is_none() || number_in(old) != number_in(&value) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
    }

    /// Gives a key of the table at `path` a value, or with none takes the key out.
    pub fn set(&mut self, path: &[Step], key: &'static str, value: Option<Value>) {
        if let (Some(value), Some(_)) = (&value, self.value(path, key)) {
            return self.put(&[path, &[Step::Key(key)]].concat(), value.clone());
        }
        let Some(item) = self.get_mut(path) else { return };
        let spelt = spelling(item, key);
        let Some(table) = item.as_table_like_mut().filter(|_| spelt.is_some() || value.is_some())
        else {
            return;
        };
        spelt.into_iter().for_each(|key| _ = table.remove(&key));
        if let Some(mut value) = value {
            value.decor_mut().clear();
            table.insert(&key.replace('-', "_"), value.into());
        }
        tidy(item);
    }

    /// Makes sure that a key of the table at `path` is a list, even if it is missing or is a lone item.
    fn list(&mut self, path: &[Step], key: &'static str) -> Option<&mut Item> {
        let whole = [path, &[Step::Key(key)]].concat();
        if self.get(&whole).is_none() {
            let mut list = Array::new();
            if path.is_empty() {
                list.set_trailing("\n");
            }
            self.set(path, key, Some(list.into()));
        }
        let item = self.get_mut(&whole)?;
        *item = match std::mem::take(item) {
            Item::Table(table) => ArrayOfTables::from_iter([table]).into(),
            Item::Value(mut lone) if !lone.is_array() => {
                let around = std::mem::take(lone.decor_mut());
                let mut list = Value::from_iter([lone]);
                *list.decor_mut() = around;
                list.into()
            }
            list => list,
        };
        Some(item)
    }

    /// Adds an item to the end of a list, on a line of its own if the list has lines, and gives its index.
    pub fn push(&mut self, path: &[Step], key: &'static str, mut value: Value) -> usize {
        let index = self.count(&[path, &[Step::Key(key)]].concat());
        if let Some(list) = self.list(path, key).and_then(Item::as_array_mut)
            && text(Some(list.trailing())).contains('\n')
        {
            // A comment at the end of the last line stays with that line.
            let prefix = format!("{}\n  ", above_the_indent(text(Some(list.trailing()))));
            value = value.decorated(prefix, "");
            list.push_formatted(value);
            list.set_trailing("\n");
            list.set_trailing_comma(true);
        } else {
            self.insert(path, key, index, value);
        }
        index
    }

    /// Adds an item to a list, on the line of the one before it.
    pub fn insert(&mut self, path: &[Step], key: &'static str, index: usize, value: Value) {
        match (self.list(path, key), value) {
            (Some(Item::Value(Value::Array(list))), value) => {
                list.insert_formatted(
                    index,
                    value.decorated(if index == 0 { "" } else { " " }, ""),
                );
            }
            (Some(Item::ArrayOfTables(list)), Value::InlineTable(mut table)) => {
                table.fmt();
                list.insert(index, table.into_table());
            }
            _ => {}
        }
    }

    /// Adds a `[[key]]` table to the end of the file, unless that list is already written in another way.
    pub fn append(&mut self, key: &'static str, table: InlineTable) {
        if self.get(&[Step::Key(key)]).is_none() {
            self.0.insert(key, ArrayOfTables::new().into());
        }
        self.push(&[], key, table.into());
    }

    /// Takes an item out of a list, and leaves the comments round it. The key of a list that is left with nothing goes too.
    pub fn remove(&mut self, path: &[Step], key: &'static str, index: usize) {
        let whole = [path, &[Step::Key(key)]].concat();
        match self.get_mut(&whole) {
            Some(Item::Value(Value::Array(list))) if index < list.len() => {
                let gone = list.remove(index);
                let (prefix, suffix) = (text(gone.decor().prefix()), text(gone.decor().suffix()));
                let suffix = if suffix.contains('#') { suffix } else { "" };
                let notes = format!("{}{suffix}", above_the_indent(prefix));
                let before = |space: &str, otherwise: &str| match space.contains('\n') {
                    true => format!("{notes}{space}"),
                    false => otherwise.to_owned(),
                };
                match list.get_mut(index) {
                    Some(next) => {
                        let joined =
                            before(text(next.decor().prefix()), &format!("{prefix}{suffix}"));
                        next.decor_mut().set_prefix(joined);
                    }
                    None => {
                        let alone =
                            if notes.contains('#') { format!("{notes}\n") } else { String::new() };
                        list.set_trailing(before(text(Some(list.trailing())), &alone));
                    }
                }
                if !list.is_empty() || list.to_string().contains('#') {
                    return;
                }
            }
            Some(Item::ArrayOfTables(list)) if index < list.len() => {
                return drop(list.remove(index));
            }
            _ => {}
        }
        let table = self.get(path).and_then(|it| Some((it.as_table_like()?, spelling(it, key)?)));
        let heading = table
            .and_then(|(table, key)| table.key(&key))
            .map(|key| text(key.leaf_decor().prefix()));
        match heading.is_some_and(|heading| heading.contains('#')) && key != "table" {
            true => self.put(&whole, Array::new().into()),
            false => self.set(path, key, None),
        }
    }

    /// Makes the item at `first` the first of a list, which then goes round, perhaps `backwards`. Comments go with their lines.
    pub fn rotate(&mut self, path: &[Step], first: usize, backwards: bool) {
        let turned = |count: usize| if backwards { count - 1 - first } else { first };
        match self.get_mut(path) {
            Some(Item::Value(Value::Array(list))) => {
                let opens_a_line = |item: &Value| text(item.decor().prefix()).contains('\n');
                let mut items: Vec<Value> = list.iter().cloned().collect();
                if backwards {
                    let lines = items.chunk_by(|_, next| !opens_a_line(next)).rev();
                    let spaced = |(place, item): (&Value, &Value)| {
                        item.clone()
                            .decorated(text(place.decor().prefix()), text(item.decor().suffix()))
                    };
                    items = lines
                        .flat_map(|line| line.iter().zip(line.iter().rev()).map(spaced))
                        .collect();
                }
                let (count, has_lines) = (items.len(), list.get(0).is_some_and(opens_a_line));
                items.rotate_left(turned(count));
                list.clear();
                for (index, mut item) in items.into_iter().enumerate() {
                    if !opens_a_line(&item) {
                        item.decor_mut().set_prefix(if index > 0 {
                            " "
                        } else if has_lines {
                            "\n  "
                        } else {
                            ""
                        });
                    }
                    list.push_formatted(item);
                }
            }
            Some(Item::ArrayOfTables(list)) => {
                let mut tables: Vec<_> = list.iter().cloned().collect();
                if backwards {
                    tables.reverse();
                }
                tables.rotate_left(turned(list.len()));
                for (old, mut new) in list.iter_mut().zip(tables) {
                    new.set_position(old.position());
                    *old = new;
                }
            }
            _ => {}
        }
    }

    /// Takes out every key of the file but these.
    pub fn keep_only(&mut self, keys: &[&str]) {
        self.0.retain(|name, _| keys.iter().any(|key| same_name(name, key)));
    }
}
