//! Reading TOML so that every complaint names its line, what was found and what was expected.
//!
//! Keys and names match in any letter case, and a whole number does for a decimal and the reverse.

use mm3d_engine::nearest_name;
use mm3d_engine::prelude::*;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The newest version of the formats.
const VERSION: u32 = 1;
/// How much of a wrong value a message quotes.
const QUOTED: usize = 40;

/// Reads the text of a file whose top-level keys are `keys`, besides `version`.
pub fn read<T>(text: &str, keys: &[&str], build: impl FnOnce(&Fields) -> Result<T>) -> Result<T> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let table = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(text.len(), |span| span.start);
        let cut = if text.get(at..).is_some_and(|rest| rest.trim().is_empty()) {
            "the file ends too soon: "
        } else {
            ""
        };
        format!("{}: {cut}{}", place(text, at), error.message())
    })?;
    if table.get_ref().is_empty() {
        return Err(format!("the file is empty; expected the keys {}", keys.join(", ")).into());
    }
    let fields = Fields { text, table: table.get_ref(), start: None };
    // A newer file is told apart before its new keys are called mistakes.
    if let Some(version) = fields.get("version")
        && version.whole(1..=u32::MAX)? > VERSION
    {
        return Err(
            version.expected(format_args!("{VERSION}; a newer game is needed for this file"))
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

/// A short, one-line form of the user's own text, with nothing in it that a terminal would obey.
fn excerpt(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    let shown: String =
        line.chars().take(QUOTED).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if shown.len() < text.len() { shown + "..." } else { shown }
}

fn same_name(a: &str, b: &str) -> bool {
    let plain = |c: char| if matches!(c, '_' | ' ') { '-' } else { c.to_ascii_lowercase() };
    a.trim().chars().map(plain).eq(b.chars().map(plain))
}

/// "unknown `what`", with the nearest good name.
pub fn unknown<'a>(what: &str, found: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    format!(
        "unknown {what} \"{}\"; did you mean \"{}\"?",
        excerpt(found),
        nearest_name(found, names).unwrap_or_default()
    )
}

/// The keys of one table.
pub struct Fields<'a> {
    text: &'a str,
    table: &'a DeTable<'a>,
    /// Where it starts, unless it is the whole file.
    start: Option<usize>,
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

    pub fn get(&self, key: &'static str) -> Option<Value<'a>> {
        let (_, value) = self.table.iter().find(|(name, _)| same_name(name.get_ref(), key))?;
        Some(Value { text: self.text, key, span: value.span(), value: value.get_ref() })
    }

    pub fn require(&self, key: &'static str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| {
            let place = self.start.map(|at| place(self.text, at) + ": ").unwrap_or_default();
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
    pub fn error(&self, cause: impl Display) -> Error {
        format!("{}: {}: {cause}", place(self.text, self.span.start), self.key).into()
    }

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

    pub fn number(&self, range: RangeInclusive<f32>) -> Result<f32> {
        // Adding zero turns -0 into 0.
        let number =
            self.as_f64().map(|number| number as f32 + 0.0).filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.expected(format_args!("a number from {} to {}", range.start(), range.end()))
        })
    }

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

    pub fn switch(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    /// A name to show to the player.
    pub fn title(&self) -> Result<String> {
        let fits = |text: &&str| {
            (1..=60).contains(&text.chars().count()) && !text.contains(char::is_control)
        };
        let title = self.value.as_str().map(str::trim).filter(fits);
        title
            .map(str::to_owned)
            .ok_or_else(|| self.expected("one line of 1 to 60 characters, in quotes"))
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let names = || choices.iter().map(|(name, _)| *name);
        let found = self.value.as_str().ok_or_else(|| {
            self.expected(format_args!("a name in quotes, such as \"{}\"", choices[0].0))
        })?;
        let chosen = choices.iter().find(|(name, _)| same_name(found, name));
        chosen.map(|&(_, choice)| choice).ok_or_else(|| self.error(unknown("name", found, names())))
    }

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
        match self.items(2).map(Iterator::collect::<Vec<_>>).as_deref() {
            Ok([x, y]) => Ok(vec2(x.number(-reach..=reach)?, y.number(-reach..=reach)?)),
            _ => Err(self.expected("a point such as [10, -4.5]")),
        }
    }

    pub fn table(&self, keys: &[&str]) -> Result<Fields<'a>> {
        let DeValue::Table(table) = self.value else {
            return Err(self.expected(format_args!("a table with the keys {}", keys.join(", "))));
        };
        let fields = Fields { text: self.text, table, start: Some(self.span.start) };
        fields.allow(keys).map(|()| fields)
    }
}
