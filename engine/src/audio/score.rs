//! A song: a band of recipes, sections of chords and parts, and the order that they come in.

use super::file::number;
use super::notation::{Chord, Word, bars, note};
use super::pausing::pause;
use super::room::{self, Frames, panned};
use super::{LONGEST, Recipe, Recipes, Sound, samples_in};
use crate::assets::{Fields, Value, read_toml};
use crate::{Result, unknown};
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

const PARTS: [&str; 9] =
    ["lead", "answer", "harmony", "arpeggio", "bass", "kick", "snare", "hat", "percussion"];
const KEYS: &[&str] = &["name", "tempo", "swing", "room", "loudness", "form", "band", "section"];
const BEATS_IN_A_BAR: f32 = 4.0;
/// A recipe sounds as it is written for this note, the A above middle C.
const WRITTEN_PITCH: i32 = 69;
/// The share of its time for which a note is held, so that the next of the same pitch is heard as new.
const LEGATO: f32 = 0.9;

struct Player {
    recipe: Recipe,
    ears: [f32; 2],
    lowest: i32,
}

struct Section {
    name: String,
    chords: Vec<Vec<Chord>>,
    /// The bars of each of [`PARTS`]. A part with fewer than there are of chords repeats.
    parts: [Vec<Vec<Word>>; PARTS.len()],
}

struct Song {
    seconds_a_beat: f32,
    /// The share of a beat by which its second half is late.
    swing: f32,
    room: f32,
    loudness: f32,
    band: Vec<Option<Player>>,
    sections: Vec<Section>,
    form: Vec<usize>,
}

pub(super) fn read(text: &str, recipes: &Recipes) -> Result<Sound> {
    read_toml(text, 1, KEYS, |file| {
        let band = file.require("band")?.table(&PARTS)?;
        let player = |part| band.get(part).map(|value| read_player(&value, recipes)).transpose();
        let band = PARTS.into_iter().map(player).collect::<Result<Vec<_>>>()?;
        let mut sections = Vec::new();
        for item in file.require("section")?.items(64)? {
            let fields = item.table(&[&PARTS[..], &["name", "like", "chords"]].concat())?;
            sections.push(read_section(&fields, &sections, &band)?);
        }
        let form = file.require("form")?;
        let song = Song {
            seconds_a_beat: 60.0 / file.require("tempo")?.number(30.0..=400.0)?,
            swing: number(file, "swing", 0.0, 0.25)?.unwrap_or_default(),
            room: number(file, "room", 0.0, 1.0)?.unwrap_or(0.25),
            loudness: number(file, "loudness", 0.0, 1.0)?.unwrap_or(0.2),
            form: form.items(256)?.map(|name| find(&name, &sections)).collect::<Result<_>>()?,
            band,
            sections,
        };
        if song.form.is_empty() || song.seconds() > LONGEST {
            return Err(
                form.expected(format_args!("sections that last for up to {LONGEST} seconds"))
            );
        }
        let song = Arc::new(song);
        Ok(Sound::from_work(&file.require("name")?.title()?, move || song.clone().render()))
    })
}

fn find(name: &Value, sections: &[Section]) -> Result<usize> {
    let (text, mut names) = (name.text()?, sections.iter().map(|section| section.name.as_str()));
    let all = names.clone();
    names.position(|name| name == text).ok_or_else(|| name.error(unknown("section", text, all)))
}

fn read_player(value: &Value, recipes: &Recipes) -> Result<Player> {
    let fields = value.table(&["plays", "volume", "pan", "lowest"])?;
    let plays = fields.require("plays")?;
    let lowest =
        |value: Value| note(value.text()?).ok_or_else(|| value.expected("a note such as \"e2\""));
    Ok(Player {
        recipe: recipes.find(plays.text()?).map_err(|cause| plays.error(cause))?.1.clone(),
        ears: panned(
            number(&fields, "pan", -1.0, 1.0)?.unwrap_or_default(),
            number(&fields, "volume", 0.0, 10.0)?.unwrap_or(1.0),
        ),
        lowest: fields.get("lowest").map_or(Ok(55), lowest)?,
    })
}

fn read_section(fields: &Fields, earlier: &[Section], band: &[Option<Player>]) -> Result<Section> {
    let like =
        fields.get("like").map(|name| find(&name, earlier)).transpose()?.map(|at| &earlier[at]);
    let chords = match like {
        Some(like) if fields.get("chords").is_none() => like.chords.clone(),
        _ => bars(&fields.require("chords")?, Chord::read, "a chord such as C, F#m or Bb7")?,
    };
    let mut parts = like.map_or_default(|like| like.parts.clone());
    for ((key, part), player) in PARTS.into_iter().zip(&mut parts).zip(band) {
        let Some(value) = fields.get(key) else { continue };
        if player.is_none() {
            return Err(value.error("nobody in the band plays this part"));
        }
        *part = bars(&value, Word::read, "a note such as f#4, or one of . - x o * 1 to 8")?;
        if !chords.len().is_multiple_of(part.len()) {
            let (found, all) = (part.len(), chords.len());
            return Err(value.error(format_args!(
                "found {found} bars, expected a number that divides the section's {all}"
            )));
        }
    }
    Ok(Section { name: fields.require("name")?.title()?, chords, parts })
}

impl Song {
    fn sections(&self) -> impl Iterator<Item = &Section> {
        self.form.iter().map(|&index| &self.sections[index])
    }

    fn seconds(&self) -> f32 {
        self.time(self.sections().map(|section| section.chords.len()).sum::<usize>() as f32)
    }

    /// The seconds at which this many bars have gone by, with the swing.
    fn time(&self, bars: f32) -> f32 {
        let beats = bars * BEATS_IN_A_BAR;
        (beats + self.swing * (1.0 - (2.0 * beats.fract() - 1.0).abs())) * self.seconds_a_beat
    }

    /// Each word of a part from first to last, with its time and its chord.
    fn words(&self, part: usize) -> Vec<(f32, Word, Chord)> {
        let rest = [Word::Rest];
        let bars = self.sections().flat_map(|section| {
            let written = section.parts[part].iter().map(Vec::as_slice).cycle();
            section.chords.iter().zip(written.chain(std::iter::repeat(&rest[..])))
        });
        let mut words = Vec::new();
        for (number, (chords, bar)) in bars.enumerate() {
            for (index, &word) in bar.iter().enumerate().filter(|(_, word)| **word != Word::Hold) {
                let time = self.time(number as f32 + index as f32 / bar.len() as f32);
                words.push((time, word, chords[index * chords.len() / bar.len()]));
            }
        }
        words
    }

    async fn render(self: Arc<Self>) -> Frames {
        let mut frames = Frames::with_capacity(samples_in(self.seconds() + 4.0));
        for (part, player) in self.band.iter().enumerate() {
            let Some(Player { recipe, ears, lowest }) = player else { continue };
            // A song has few different notes, so each is synthesised once.
            let mut made = BTreeMap::new();
            let words = self.words(part);
            for (index, &(time, word, chord)) in words.iter().enumerate() {
                let end = words.get(index + 1).map_or(self.seconds(), |next| next.0);
                let (pitches, hundredths, strength) = match word {
                    Word::Hit(strength) => (vec![WRITTEN_PITCH], None, strength),
                    _ => {
                        let pitches = chord.pitches(word, *lowest);
                        let strength = (pitches.len() as f32).sqrt().recip();
                        (pitches, Some(((end - time) * LEGATO * 100.0).round() as u32), strength)
                    }
                };
                for pitch in pitches {
                    let held = hundredths.map(|hundredths| hundredths as f32 / 100.0);
                    let samples = match made.entry((pitch, hundredths)) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(place) => place.insert(sounded(recipe, pitch, held).await),
                    };
                    room::add(
                        &mut frames,
                        samples_in(time),
                        samples,
                        ears.map(|ear| ear * strength),
                    );
                    pause().await;
                }
            }
        }
        room::reverberate(&mut frames, self.room).await;
        room::close(&mut frames, Some(samples_in(self.seconds()))).await;
        room::level(&mut frames, self.loudness).await;
        frames
    }
}

/// One note, at a loudness of 1, so that a player's volume alone sets its place in the mix.
async fn sounded(recipe: &Recipe, pitch: i32, held: Option<f32>) -> Vec<f32> {
    let frames = recipe.play((pitch - WRITTEN_PITCH) as f32, held).await;
    let mut samples: Vec<f32> = frames.iter().map(|[left, right]| left + right).collect();
    let scale = room::loudness(&samples, 1).recip();
    samples.iter_mut().for_each(|sample| *sample *= scale);
    samples
}
