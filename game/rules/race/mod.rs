//! A race as a whole: who is in it, what is at stake, and what is kept of it.

mod card;
mod championship;
mod elimination;
mod film;
mod livery;
mod log;
mod medals;
mod rivals;
mod standings;

pub use card::{Difficulty, Entry, Mode, RaceCard};
pub use championship::{CUPS, Campaign, Cup};
pub use elimination::{Elimination, LADDER, Out, Phase};
pub use film::{Film, Sample, Showing, Tape};
pub use livery::Livery;
pub use medals::{Medal, Targets};
pub use rivals::{RIVALS, Rival};
pub use standings::{
    ABANDONED_SECONDS, COUNTDOWN_TICKS, Entrant, MAX_CARS, PerCar, Race, race_time,
};
