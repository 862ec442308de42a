//! The places in which tracks are laid.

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
}
