//! Reading TOML so that every complaint names its line, what was found and what was expected.

use crate::error::excerpt;
use crate::{Error, Result, unknown};
use glam::{Vec2, Vec3};
use std::cell::RefCell;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Reads TOML whose top-level keys are `keys`, and an optional `version` that may be up to `newest`.
///
/// Keys and names match in any letter case, with `-`, `_` and a space alike. `7` and `7.0` are the same.
///
/// ```
/// # use mm3d_engine::{assets::read_toml, prelude::*};
/// let read = |text| read_toml(text, 1, &["speed"], |file| file.require("speed")?.number(0.0..=9.0));
/// assert_eq!(read("Speed = 7")?, 7.0);
/// assert_eq!(
///     read("speed = 12").unwrap_err().to_string(),
///     "line 1, column 9: speed: found 12, expected a number from 0 to 9",
/// );
/// # Ok::<(), Error>(())
/// ```
pub fn read_toml<T>(
    text: &str,
    newest: u32,
    keys: &[&str],
    build: impl FnOnce(&Fields) -> Result<T>,
) -> Result<T> {
    let text = text.trim_prefix('\u{feff}');
    let table = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(text.len(), |span| span.start);
        let cut = if text.get(at..).is_some_and(|rest| rest.trim().is_empty()) {
            "the file ends too soon: "
        } else {
            ""
        };
        format!("{}: {cut}{}", place(text, at), error.message())
    })?;
    let fields = Fields { text, table: table.get_ref(), start: None, asked: RefCell::default() };
    // A newer file is told apart before its new keys are called mistakes.
    if let Some(version) = fields.get("version")
        && version.whole(1..=u32::MAX)? > newest
    {
        return Err(
            version.expected(format_args!("{newest}; a newer program is needed for this file"))
        );
    }
    fields.allow(&[keys, &["version"]].concat())?;
    build(&fields)
}

fn place(text: &str, at: usize) -> String {
    let before = &text[..text.floor_char_boundary(at)];
    let column = before.chars().rev().take_while(|&c| c != '\n').count();
    format!("line {}, column {}", before.matches('\n').count() + 1, column + 1)
}

/// Whether a key or a name in a file, `a`, means the known one, `b`.
pub fn same_name(a: &str, b: &str) -> bool {
    let plain = |c: char| if matches!(c, '_' | ' ') { '-' } else { c.to_ascii_lowercase() };
    a.trim().chars().map(plain).eq(b.chars().map(plain))
}

/// The keys of one table.
pub struct Fields<'a> {
    text: &'a str,
    table: &'a DeTable<'a>,
    /// Where it starts, unless it is the whole file.
    start: Option<usize>,
    asked: RefCell<Vec<&'static str>>,
}

impl<'a> Fields<'a> {
    fn allow(&self, keys: &[&str]) -> Result {
        for (key, _) in self.table {
            let (name, place) = (key.get_ref(), || place(self.text, key.span().start));
            if !keys.iter().any(|known| same_name(name, known)) {
                return Err(
                    format!("{}: {}", place(), unknown("key", name, keys.iter().copied())).into()
                );
            }
            let earlier = |other: &&Spanned<_>| other.span().start < key.span().start;
            if self
                .table
                .keys()
                .filter(earlier)
                .any(|other| same_name(other.get_ref(), name.trim()))
            {
                return Err(
                    format!("{}: the key \"{}\" is given twice", place(), excerpt(name)).into()
                );
            }
        }
        Ok(())
    }

    /// Whether it has no keys.
    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    /// The value of a key, if it is there.
    pub fn get(&self, key: &'static str) -> Option<Value<'a>> {
        self.asked.borrow_mut().push(key);
        let (_, value) = self.table.iter().find(|(name, _)| same_name(name.get_ref(), key))?;
        Some(Value { text: self.text, key, span: value.span(), value: value.get_ref() })
    }

    /// The value of a key that must be there.
    pub fn require(&self, key: &'static str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| {
            if self.start.is_none() && self.is_empty() {
                return format!("the file is empty; expected the key \"{key}\"").into();
            }
            let place = self.start.map_or_default(|at| place(self.text, at) + ": ");
            format!("{place}the key \"{key}\" is missing").into()
        })
    }

    /// Reads each of up to `most` `[[key]]` tables, whose keys are `keys`.
    pub fn each<T>(
        &self,
        key: &'static str,
        most: usize,
        keys: &[&str],
        build: impl Fn(&Fields) -> Result<T>,
    ) -> Result<Vec<T>> {
        let Some(list) = self.get(key) else { return Ok(Vec::new()) };
        if let DeValue::Table(_) = list.value {
            return Ok(vec![build(&list.table(keys)?)?]);
        }
        list.items(most)?.map(|item| build(&item.table(keys)?)).collect()
    }
}

/// One value, and where it stands in its file.
pub struct Value<'a> {
    text: &'a str,
    key: &'static str,
    span: Range<usize>,
    value: &'a DeValue<'a>,
}

impl<'a> Value<'a> {
    /// An error that gives the value's line and key.
    pub fn error(&self, cause: impl Display) -> Error {
        format!("{}: {}: {cause}", place(self.text, self.span.start), self.key).into()
    }

    /// An error that also quotes the value, and says what should have been there.
    pub fn expected(&self, what: impl Display) -> Error {
        let found = excerpt(self.text.get(self.span.clone()).unwrap_or_default());
        self.error(format_args!("found {found}, expected {what}"))
    }

    fn as_f64(&self) -> Option<f64> {
        match self.value {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(decimal) => decimal.as_str().parse().ok(),
            _ => None,
        }
    }

    /// A number within `range`.
    pub fn number(&self, range: RangeInclusive<f32>) -> Result<f32> {
        // Adding zero turns -0 into 0.
        let number =
            self.as_f64().map(|number| number as f32 + 0.0).filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.expected(format_args!("a number from {} to {}", range.start(), range.end()))
        })
    }

    /// A whole number within `range`.
    pub fn whole(&self, range: RangeInclusive<u32>) -> Result<u32> {
        let whole = self
            .as_f64()
            .filter(|&number| number == f64::from(number as u32))
            .map(|number| number as u32);
        let wanted = || {
            self.expected(format_args!("a whole number from {} to {}", range.start(), range.end()))
        };
        whole.filter(|whole| range.contains(whole)).ok_or_else(wanted)
    }

    /// `true` or `false`.
    pub fn switch(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    /// Text in quotes.
    pub fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// A name to show: one line of 1 to 60 characters.
    pub fn title(&self) -> Result<String> {
        let fits = |text: &&str| {
            (1..=60).contains(&text.chars().count()) && !text.contains(char::is_control)
        };
        let title = self.value.as_str().map(str::trim).filter(fits);
        title
            .map(str::to_owned)
            .ok_or_else(|| self.expected("one line of 1 to 60 characters, in quotes"))
    }

    /// One of `choices`, by its name.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let names = || choices.iter().map(|(name, _)| *name);
        let found = self.value.as_str().ok_or_else(|| {
            self.expected(format_args!(
                "a name in quotes, such as \"{}\"",
                names().next().unwrap_or_default()
            ))
        })?;
        let chosen = choices.iter().find(|(name, _)| same_name(found, name));
        chosen.map(|&(_, choice)| choice).ok_or_else(|| self.error(unknown("name", found, names())))
    }

    /// The items of a list of at most `most`.
    pub fn items(&self, most: usize) -> Result<impl ExactSizeIterator<Item = Value<'a>> + use<'a>> {
        let DeValue::Array(items) = self.value else {
            return Err(self.expected("a list in square brackets"));
        };
        if items.len() > most {
            return Err(
                self.error(format_args!("found {} items, expected at most {most}", items.len()))
            );
        }
        let (text, key) = (self.text, self.key);
        Ok(items.iter().map(move |item| Value {
            text,
            key,
            span: item.span(),
            value: item.get_ref(),
        }))
    }

    /// `[x, y]`, with neither more than `reach` from zero.
    pub fn point(&self, reach: f32) -> Result<Vec2> {
        self.numbers(-reach..=reach, "a point such as [10, -4.5]").map(Vec2::from)
    }

    /// `[x, y, z]`, with none more than `reach` from zero.
    pub fn vector(&self, reach: f32) -> Result<Vec3> {
        self.numbers(-reach..=reach, "three numbers such as [0, -9.8, 0]").map(Vec3::from)
    }

    /// A list of exactly `N` numbers within `range`. `what` describes it, for the error.
    pub fn numbers<const N: usize>(
        &self,
        range: RangeInclusive<f32>,
        what: &str,
    ) -> Result<[f32; N]> {
        let items = self.items(N).ok().filter(|items| items.len() == N);
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(items.ok_or_else(|| self.expected(what))?) {
            *number = item.number(range.clone())?;
        }
        Ok(numbers)
    }

    /// A table whose keys are among `keys`.
    pub fn table(&self, keys: &[&str]) -> Result<Fields<'a>> {
        let DeValue::Table(table) = self.value else {
            return Err(self.expected(format_args!("a table with the keys {}", keys.join(", "))));
        };
        let fields = Fields {
            text: self.text,
            table,
            start: Some(self.span.start),
            asked: RefCell::default(),
        };
        fields.allow(keys).map(|()| fields)
    }

    /// Reads a table whose keys are whichever `build` asks for. Any other is an error.
    pub fn open_table<T>(&self, build: impl FnOnce(&Fields) -> Result<T>) -> Result<T> {
        let DeValue::Table(table) = self.value else {
            return Err(self.expected("a table in curly brackets"));
        };
        let fields = Fields {
            text: self.text,
            table,
            start: Some(self.span.start),
            asked: RefCell::default(),
        };
        let built = build(&fields)?;
        fields.allow(&fields.asked.take()).map(|()| built)
    }

    /// Whether it is a list.
    pub fn is_list(&self) -> bool {
        self.value.is_array()
    }

    /// Whether it is a table.
    pub fn is_table(&self) -> bool {
        self.value.is_table()
    }
}
