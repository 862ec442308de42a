//! What the player has chosen, which lasts from one run to the next.

use crate::controls::Bindings;
use mm3d_engine::prelude::*;
use serde::{Deserialize, Serialize};

/// A race's entity has a copy, which its scripts read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub sound_volume: Volume,
    pub music_volume: Volume,
    pub quality: QualityChoice,
    pub full_screen: bool,
    pub vsync: bool,
    pub interface_size: InterfaceSize,
    pub colour_blind: bool,
    pub camera: CameraStyle,
    pub camera_shake: Shake,
    pub steering_aid: Aid,
    pub bindings: Bindings,
}

impl Settings {
    /// Takes from `new` whatever differs between it and `old`.
    pub fn take_changes(&mut self, old: &Self, new: &Self) {
        macro_rules! take {
            ($($field:ident)*) => {
                let Self { $($field),* } = *new;
                $(if $field != old.$field { self.$field = $field; })*
            };
        }
        take!(
            sound_volume music_volume quality full_screen vsync interface_size colour_blind camera camera_shake
            steering_aid bindings
        );
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sound_volume: Volume(8),
            music_volume: Volume(6),
            quality: QualityChoice::Auto,
            full_screen: false,
            vsync: true,
            interface_size: InterfaceSize::Normal,
            colour_blind: false,
            camera: CameraStyle::Chase,
            camera_shake: Shake::Full,
            steering_aid: Aid::Off,
            bindings: Bindings::default(),
        }
    }
}

/// In tenths.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f32", into = "u8")]
pub struct Volume(pub u8);

impl Volume {
    pub const FULL: u8 = 10;

    pub fn share(self) -> f32 {
        f32::from(self.0) / f32::from(Self::FULL)
    }
}

impl From<Volume> for u8 {
    fn from(volume: Volume) -> Self {
        volume.0
    }
}

impl TryFrom<f32> for Volume {
    type Error = String;

    fn try_from(found: f32) -> Result<Self, String> {
        let volume = (0..=Self::FULL).find(|&tenths| f32::from(tenths) == found).map(Self);
        volume.ok_or_else(|| format!("found {found}, expected a whole number from 0 to 10"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum QualityChoice {
    Auto,
    Low,
    Medium,
    High,
}

impl From<QualityChoice> for Option<Quality> {
    fn from(choice: QualityChoice) -> Self {
        match choice {
            QualityChoice::Auto => None,
            QualityChoice::Low => Some(Quality::Low),
            QualityChoice::Medium => Some(Quality::Medium),
            QualityChoice::High => Some(Quality::High),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum InterfaceSize {
    Small,
    Normal,
    Large,
}

impl InterfaceSize {
    /// Fingers need it a size larger.
    pub fn zoom(self, touch: bool) -> f32 {
        match self {
            Self::Small if touch => Self::Normal.zoom(false),
            Self::Normal if touch => Self::Large.zoom(false),
            Self::Small => 0.85,
            Self::Normal => 1.0,
            Self::Large => 1.17,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CameraStyle {
    Chase,
    Overhead,
}

impl CameraStyle {
    pub fn other(self) -> Self {
        if self == Self::Chase { Self::Overhead } else { Self::Chase }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shake {
    Full,
    Gentle,
    Off,
}

impl Shake {
    pub fn share(self) -> f32 {
        match self {
            Self::Full => 1.0,
            Self::Gentle => 0.35,
            Self::Off => 0.0,
        }
    }
}

/// Who has the steering aid.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aid {
    Off,
    Everyone,
    AllButPlayerOne,
}

impl Aid {
    pub fn helps(self, number: usize) -> bool {
        self == Self::Everyone || (self == Self::AllButPlayerOne && number > 1)
    }
}
