//! What tyres run on.

/// The families of surface, which vehicles are better or worse on, and which each have a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Firm,
    Loose,
    Water,
    Slick,
    Sticky,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    #[default]
    Road,
    /// Off the road.
    Crumbs,
    Milk,
    Butter,
    Jam,
}

impl Surface {
    /// What can be spilt, by its name in a track file.
    pub const SPILLS: &[(&str, Self)] =
        &[("milk", Self::Milk), ("butter", Self::Butter), ("jam", Self::Jam)];

    pub fn terrain(self) -> Terrain {
        match self {
            Self::Road => Terrain::Firm,
            Self::Crumbs => Terrain::Loose,
            Self::Milk => Terrain::Water,
            Self::Butter => Terrain::Slick,
            Self::Jam => Terrain::Sticky,
        }
    }

    /// The share of its top speed that a car can hold.
    pub fn speed(self) -> f32 {
        match self {
            Self::Road | Self::Milk => 1.0,
            Self::Crumbs => 0.62,
            Self::Butter => 0.55,
            Self::Jam => 0.28,
        }
    }

    /// The share of their grip that the tyres have.
    pub fn grip(self) -> f32 {
        match self {
            Self::Road | Self::Jam => 1.0,
            Self::Crumbs => 0.85,
            Self::Butter => 0.45,
            Self::Milk => 0.14,
        }
    }
}
