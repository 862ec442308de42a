//! What a track file tells a script.

use crate::rules::{Attachment, Patrol};
use mm3d_engine::assets::Fields;
use mm3d_engine::prelude::*;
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

/// The keys beside a script's `name`. Each is optional, and a wrong one is reported with its line.
pub struct Parameters<'a>(pub Option<&'a Fields<'a>>);

impl Parameters<'_> {
    pub fn number(
        &self,
        key: &'static str,
        default: f32,
        range: RangeInclusive<f32>,
    ) -> Result<f32> {
        self.0.and_then(|fields| fields.get(key)).map_or(Ok(default), |value| value.number(range))
    }

    pub fn switch(&self, key: &'static str, default: bool) -> Result<bool> {
        self.0.and_then(|fields| fields.get(key)).map_or(Ok(default), |value| value.switch())
    }

    /// `[x, y]` on the table, with neither more than `reach` from zero.
    pub fn point(&self, key: &'static str, default: Vec2, reach: f32) -> Result<Vec2> {
        self.0.and_then(|fields| fields.get(key)).map_or(Ok(default), |value| value.point(reach))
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
