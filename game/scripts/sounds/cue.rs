//! The sounds that other scripts ask for by name.

macro_rules! cues {
    ($($cue:ident $name:literal)*) => {
        /// Something that makes a sound.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cue {
            $($cue),*
        }

        impl Cue {
            pub const ALL: &[Self] = &[$(Self::$cue),*];

            /// Its recipe's, in `assets/sounds/cues.toml`.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

cues! {
    MenuMove "menu move"
    MenuAccept "menu accept"
    MenuBack "menu back"
    Join "join"
    Count "count"
    Go "go"
    Lap "lap"
    FinalLap "final lap"
    Finish "finish"
    Record "record"
    KnockedOut "knocked out"
    RoundWon "round won"
    Pickup "pickup"
    Turbo "turbo"
    Mallet "mallet"
    MineLaid "mine laid"
    Missile "missile"
    Gun "gun"
    Oil "oil"
    Shield "shield"
    Explosion "explosion"
    Toaster "toaster"
    Pocket "pocket"
    BallClick "ball click"
    Hammer "hammer"
    Splash "splash"
    Sprinkler "sprinkler"
    Whirl "whirl"
    Motor "motor"
}

impl Cue {
    pub(super) fn is_of_the_menus(self) -> bool {
        matches!(self, Self::MenuMove | Self::MenuAccept | Self::MenuBack | Self::Join)
    }
}

/// Makes its entity sound without a break, at a strength from 0 to 1. A cue that has no hum of its own repeats.
#[derive(Clone, Copy, Debug)]
pub struct Hum(pub Cue, pub f32);
