//! The places in which tracks are laid.

use super::Surface;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    Breakfast,
    School,
    Pool,
    Workshop,
    Garden,
    Bath,
}

impl Setting {
    /// Each, by its name in a track file.
    pub const NAMES: &[(&str, Self)] = &[
        ("breakfast", Self::Breakfast),
        ("school", Self::School),
        ("pool", Self::Pool),
        ("workshop", Self::Workshop),
        ("garden", Self::Garden),
        ("bath", Self::Bath),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// What the road is, where it runs on the main table.
    pub fn road(self) -> Surface {
        if self == Self::Bath { Surface::Shallows } else { Surface::Road }
    }

    /// What lies beside the road.
    pub fn verge(self) -> Surface {
        match self {
            Self::Breakfast => Surface::Crumbs,
            Self::School => Surface::Shavings,
            Self::Pool => Surface::Felt,
            Self::Workshop => Surface::Sawdust,
            Self::Garden => Surface::Grass,
            Self::Bath => Surface::Foam,
        }
    }

    /// How high the wall round the main table is, if it has one.
    pub fn wall(self) -> Option<f32> {
        match self {
            Self::Pool => Some(1.3),
            Self::Bath => Some(8.0),
            _ => None,
        }
    }
}
