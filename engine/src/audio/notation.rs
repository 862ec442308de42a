//! Notes and chords as they are written in a score. Pitches are MIDI numbers: middle C, `c4`, is 60.

use crate::Result;
use crate::assets::Value;
use crate::error::excerpt;

/// The semitones from a chord's root to its third, fifth and seventh, and whether the seventh is part of it.
const QUALITIES: [(&str, [i32; 3], bool); 7] = [
    ("", [4, 7, 11], false),
    ("m", [3, 7, 10], false),
    ("7", [4, 7, 10], true),
    ("m7", [3, 7, 10], true),
    ("maj7", [4, 7, 11], true),
    ("dim", [3, 6, 9], false),
    ("sus", [5, 7, 10], false),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Chord {
    root: i32,
    steps: [i32; 3],
    has_seventh: bool,
}

/// What one word of a part says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Word {
    Rest,
    Hold,
    /// The instrument as it is, at this strength.
    Hit(f32),
    Note(i32),
    /// This step of the chord, from 1 to 8.
    Degree(usize),
    WholeChord,
}

/// The semitones above C of the letter and any sharp or flat that start `text`, and what follows them.
fn letter(text: &str) -> Option<(i32, &str)> {
    let natural = "c.d.ef.g.a.b"
        .find(text.chars().next().filter(char::is_ascii_alphabetic)?.to_ascii_lowercase())?
        as i32;
    let rest = &text[1..];
    let sharp = rest.strip_prefix('#').map(|rest| (natural + 1, rest));
    sharp.or(rest.strip_prefix('b').map(|rest| (natural - 1, rest))).or(Some((natural, rest)))
}

pub(super) fn note(text: &str) -> Option<i32> {
    let (semitones, octave) = letter(text)?;
    octave
        .parse()
        .ok()
        .filter(|octave| (0..=8).contains(octave))
        .map(|octave: i32| 12 * (octave + 1) + semitones)
}

impl Chord {
    pub fn read(text: &str) -> Option<Self> {
        let (root, quality) = letter(text)?;
        let &(_, steps, has_seventh) = QUALITIES.iter().find(|(name, ..)| *name == quality)?;
        Some(Self { root, steps, has_seventh })
    }

    /// The pitches that a word stands for. A root, and each note of a whole chord, lies in the octave from `lowest` up.
    pub fn pitches(self, word: Word, lowest: i32) -> Vec<i32> {
        let fitted = |step: i32| lowest + (self.root + step - lowest).rem_euclid(12);
        let [third, fifth, seventh] = self.steps;
        match word {
            Word::Note(pitch) => vec![pitch],
            Word::Degree(degree) => {
                let sixth = if third == 3 { 8 } else { 9 };
                vec![fitted(0) + [0, 2, third, 5, fifth, sixth, seventh, 12][degree - 1]]
            }
            Word::WholeChord => [0, third, fifth, seventh][..3 + usize::from(self.has_seventh)]
                .iter()
                .copied()
                .map(fitted)
                .collect(),
            Word::Rest | Word::Hold | Word::Hit(_) => Vec::new(),
        }
    }
}

impl Word {
    pub fn read(text: &str) -> Option<Self> {
        Some(match text.as_bytes() {
            b"." => Self::Rest,
            b"-" => Self::Hold,
            b"x" => Self::Hit(1.0),
            b"o" => Self::Hit(0.45),
            b"*" => Self::WholeChord,
            &[digit @ b'1'..=b'8'] => Self::Degree(usize::from(digit - b'0')),
            _ => Self::Note(note(text)?),
        })
    }
}

/// Bars that `|` divides, each of 1 to 64 words. `wanted` describes a word, for the error.
pub(super) fn bars<T>(
    value: &Value,
    read: fn(&str) -> Option<T>,
    wanted: &str,
) -> Result<Vec<Vec<T>>> {
    let bar = |(text, number): (&str, usize)| {
        let count = text.split_whitespace().count();
        if !(1..=64).contains(&count) {
            return Err(
                value.error(format_args!("bar {number}: found {count} words, expected 1 to 64"))
            );
        }
        let wrong = |word| {
            value
                .error(format_args!("bar {number}: found \"{}\", expected {wanted}", excerpt(word)))
        };
        text.split_whitespace().map(|word| read(word).ok_or_else(|| wrong(word))).collect()
    };
    value.text()?.split('|').zip(1..).map(bar).collect()
}
