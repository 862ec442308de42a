//! What a track file tells a script, or a hazard.

use crate::rules::{Attachment, Patrol};
use mm3d_engine::assets::Fields;
use mm3d_engine::prelude::*;
use std::cell::RefCell;
use std::ops::RangeInclusive;

/// A script that a track file can name.
pub trait PropScript: Script + Clone + Sync {
    /// Makes it from the file's parameters. A parameter that it does not ask for is an error in the file.
    fn read(parameters: &Parameters) -> Result<Self>;

    /// The path that it moves its prop on, measured from where the prop starts. Rivals keep out of its way.
    fn path(&self) -> Option<Patrol> {
        None
    }
}

/// A key that a track file may have, for the file's reader and for the editor.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub key: &'static str,
    pub form: Form,
    /// Of a number, or of a switch as 0 or 1.
    pub default: f32,
    pub range: RangeInclusive<f32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    Number,
    Whole,
    Switch,
    /// A place on the table.
    Place,
    /// A step across the table, with its default.
    Offset(Vec2),
    /// One of these names. The first is the default.
    Name(fn() -> Vec<&'static str>),
    Scripts,
}

impl Parameter {
    pub const fn new(key: &'static str, form: Form) -> Self {
        Self { key, form, default: 0.0, range: 0.0..=0.0 }
    }

    pub const fn number(key: &'static str, default: f32, range: RangeInclusive<f32>) -> Self {
        Self { key, form: Form::Number, default, range }
    }

    pub const fn switch(key: &'static str, default: bool) -> Self {
        Self { default: default as u8 as f32, ..Self::new(key, Form::Switch) }
    }

    /// The number in a table, or else the default.
    pub fn of(&self, fields: &Fields) -> Result<f32> {
        fields.get(self.key).map_or(Ok(self.default), |value| match self.form {
            Form::Whole => {
                Ok(value.whole(*self.range.start() as u32..=*self.range.end() as u32)? as f32)
            }
            _ => value.number(self.range.clone()),
        })
    }

    /// The number in a table that must have it.
    pub fn required(&self, fields: &Fields) -> Result<f32> {
        fields.require(self.key).and_then(|_| self.of(fields))
    }

    pub fn is_on(&self, fields: &Fields) -> Result<bool> {
        fields.get(self.key).map_or(Ok(self.default != 0.0), |value| value.switch())
    }
}

/// The keys beside a script's `name`. Each is optional, and a wrong one is reported with its line.
pub struct Parameters<'a> {
    fields: Option<&'a Fields<'a>>,
    asked: RefCell<Vec<Parameter>>,
}

impl<'a> Parameters<'a> {
    pub fn new(fields: Option<&'a Fields<'a>>) -> Self {
        Self { fields, asked: RefCell::default() }
    }

    /// Those that a script asks for, which the editor then offers.
    pub fn wanted_by(script: Reader) -> Vec<Parameter> {
        let parameters = Self::new(None);
        _ = script(&parameters);
        parameters.asked.take()
    }

    /// Notes that it was asked for, and gives the table if there is one.
    fn ask(&self, parameter: &Parameter) -> Option<&Fields<'a>> {
        self.asked.borrow_mut().push(parameter.clone());
        self.fields
    }

    pub fn number(
        &self,
        key: &'static str,
        default: f32,
        range: RangeInclusive<f32>,
    ) -> Result<f32> {
        let parameter = Parameter::number(key, default, range);
        self.ask(&parameter).map_or(Ok(default), |fields| parameter.of(fields))
    }

    pub fn switch(&self, key: &'static str, default: bool) -> Result<bool> {
        let parameter = Parameter::switch(key, default);
        self.ask(&parameter).map_or(Ok(default), |fields| parameter.is_on(fields))
    }

    /// `[x, y]` on the table, with neither more than `reach` from zero.
    pub fn point(&self, key: &'static str, default: Vec2, reach: f32) -> Result<Vec2> {
        let parameter =
            Parameter { range: -reach..=reach, ..Parameter::new(key, Form::Offset(default)) };
        self.ask(&parameter)
            .and_then(|fields| fields.get(key))
            .map_or(Ok(default), |value| value.point(reach))
    }
}

pub type Reader = fn(&Parameters) -> Result<(Attachment, Option<Patrol>)>;

pub(super) fn reader<T: PropScript>(
    parameters: &Parameters,
) -> Result<(Attachment, Option<Patrol>)> {
    let script = T::read(parameters)?;
    let path = script.path();
    Ok((Attachment::new(script), path))
}
