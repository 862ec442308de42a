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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Surface {
    #[default]
    Road,
    /// The road, where it runs along the bottom of a bath.
    Shallows,
    Crumbs,
    Shavings,
    /// Cloth that has not been brushed smooth.
    Felt,
    Sawdust,
    Grass,
    Foam,
    Milk,
    Butter,
    Jam,
    Ink,
    Glue,
    Chalk,
    Cola,
    Oil,
    Paint,
    Mud,
    Sand,
    Water,
    Soap,
}

impl Surface {
    /// What can be spilt, by its name in a track file.
    pub const SPILLS: &[(&str, Self)] = &[
        ("milk", Self::Milk),
        ("butter", Self::Butter),
        ("jam", Self::Jam),
        ("ink", Self::Ink),
        ("glue", Self::Glue),
        ("chalk", Self::Chalk),
        ("cola", Self::Cola),
        ("oil", Self::Oil),
        ("paint", Self::Paint),
        ("sawdust", Self::Sawdust),
        ("mud", Self::Mud),
        ("sand", Self::Sand),
        ("water", Self::Water),
        ("foam", Self::Foam),
        ("soap", Self::Soap),
    ];

    pub fn terrain(self) -> Terrain {
        self.figures().0
    }

    /// The share of its top speed that a car can hold.
    pub fn speed(self) -> f32 {
        self.figures().1
    }

    /// The share of their grip that the tyres have.
    pub fn grip(self) -> f32 {
        self.figures().2
    }

    fn figures(self) -> (Terrain, f32, f32) {
        use Terrain::{Firm, Loose, Slick, Sticky, Water};
        match self {
            Self::Road => (Firm, 1.0, 1.0),
            Self::Crumbs | Self::Shavings => (Loose, 0.62, 0.85),
            Self::Felt => (Loose, 0.66, 1.0),
            Self::Sawdust => (Loose, 0.64, 0.7),
            Self::Grass => (Loose, 0.56, 0.8),
            Self::Chalk => (Loose, 0.9, 0.5),
            Self::Sand => (Loose, 0.7, 0.65),
            Self::Shallows => (Water, 0.9, 0.8),
            Self::Water => (Water, 0.72, 0.45),
            Self::Foam => (Water, 0.55, 0.7),
            Self::Milk => (Water, 1.0, 0.14),
            Self::Butter => (Slick, 0.55, 0.45),
            Self::Ink => (Slick, 1.0, 0.25),
            Self::Oil => (Slick, 1.0, 0.12),
            Self::Paint => (Slick, 0.75, 0.4),
            Self::Soap => (Slick, 1.0, 0.16),
            Self::Jam => (Sticky, 0.28, 1.0),
            Self::Glue => (Sticky, 0.24, 1.0),
            Self::Cola => (Sticky, 0.5, 0.9),
            Self::Mud => (Sticky, 0.48, 0.6),
        }
    }
}
