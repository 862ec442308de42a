//! The file of recipes. `docs/sound.md` describes it.

use super::{Pass, Recipe, Sound, Tone, Wave, score};
use crate::assets::{Fields, Value, read_toml};
use crate::{Result, unknown};

const SOUND_KEYS: &[&str] = &["name", "tones", "loudness", "room", "repeats_after"];
const TONE_KEYS: &[&str] = &[
    "wave",
    "volume",
    "hertz",
    "glide",
    "start",
    "attack",
    "decay",
    "sustain",
    "hold",
    "release",
    "low_pass",
    "band_pass",
    "high_pass",
    "resonance",
    "clang",
    "vibrato",
    "tremolo",
    "drive",
    "notes",
    "times",
    "every",
    "scatter",
];
const WAVES: &[(&str, Wave)] = &[
    ("sine", Wave::Sine),
    ("triangle", Wave::Triangle),
    ("square", Wave::Square),
    ("pulse", Wave::Pulse),
    ("saw", Wave::Saw),
    ("noise", Wave::Noise),
];
const FILTERS: [(&str, Pass); 3] =
    [("low_pass", Pass::Low), ("band_pass", Pass::Band), ("high_pass", Pass::High)];
const MOST_NOTES: usize = 1000;

/// Sounds that are written as TOML. They are also the instruments of songs.
///
/// ```
/// # use mm3d_engine::prelude::*;
/// let recipes = Recipes::from_toml(r#"
///     [[sound]]
///     name = "coin"
///     tones = [{ wave = "square", hertz = 988, notes = [0, 5], every = 0.07 }]
/// "#)?;
/// assert_eq!(recipes.sound("coin")?.name(), "coin");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipes(Vec<(Sound, Recipe)>);

impl Recipes {
    /// Reads and checks every recipe, and synthesises none.
    pub fn from_toml(text: &str) -> Result<Self> {
        read_toml(text, 1, &["sound"], |file| {
            let mut recipes = Self(Vec::new());
            let Some(list) = file.get("sound") else { return Ok(recipes) };
            for item in list.items(1000)? {
                let fields = item.table(SOUND_KEYS)?;
                let (name, recipe) = (fields.require("name")?, read_recipe(&fields)?);
                let title = name.title()?;
                if recipes.sounds().any(|sound| sound.name() == title) {
                    return Err(name.expected("a name that no other sound has"));
                }
                recipes.0.push((Sound::from_recipe(&title, recipe.clone()), recipe));
            }
            Ok(recipes)
        })
    }

    /// The sound of this name.
    pub fn sound(&self, name: &str) -> Result<&Sound> {
        Ok(&self.find(name)?.0)
    }

    /// Every sound, in the file's order.
    pub fn sounds(&self) -> impl Iterator<Item = &Sound> {
        self.0.iter().map(|(sound, _)| sound)
    }

    /// Reads and checks a score that is played on these recipes, and gives it as a loop.
    pub fn song(&self, score: &str) -> Result<Sound> {
        score::read(score, self)
    }

    pub(super) fn find(&self, name: &str) -> Result<&(Sound, Recipe)> {
        let found = self.0.iter().find(|(sound, _)| sound.name() == name);
        found.ok_or_else(|| unknown("sound", name, self.sounds().map(Sound::name)).into())
    }
}

/// The number at `key`, from `least` to `most`, if there is one.
pub(super) fn number(
    fields: &Fields,
    key: &'static str,
    least: f32,
    most: f32,
) -> Result<Option<f32>> {
    fields.get(key).map(|value| value.number(least..=most)).transpose()
}

fn read_recipe(fields: &Fields) -> Result<Recipe> {
    fields.require("tones")?;
    Ok(Recipe {
        tones: fields.each("tones", 32, TONE_KEYS, read_tone)?,
        loudness: number(fields, "loudness", 0.0, 1.0)?.unwrap_or(Recipe::default().loudness),
        room: number(fields, "room", 0.0, 1.0)?.unwrap_or_default(),
        repeats_after: number(fields, "repeats_after", 0.2, 60.0)?,
    })
}

/// One frequency, or the two that it glides between.
fn sweep(value: &Value) -> Result<[f32; 2]> {
    match value.is_list() {
        true => value.numbers(1.0..=20_000.0, "two frequencies such as [900, 200]"),
        false => value.number(1.0..=20_000.0).map(|hertz| [hertz; 2]),
    }
}

fn read_tone(fields: &Fields) -> Result<Tone> {
    let mut tone = Tone::default();
    for (key, field, most) in [
        ("volume", &mut tone.volume, 100.0),
        ("glide", &mut tone.glide, 10.0),
        ("start", &mut tone.start, 60.0),
        ("attack", &mut tone.attack, 10.0),
        ("decay", &mut tone.decay, 10.0),
        ("sustain", &mut tone.sustain, 1.0),
        ("release", &mut tone.release, 10.0),
        ("resonance", &mut tone.resonance, 100.0),
        ("drive", &mut tone.drive, 100.0),
        ("every", &mut tone.every, 60.0),
        ("scatter", &mut tone.scatter, 48.0),
    ] {
        *field = number(fields, key, 0.0, most)?.unwrap_or(*field);
    }
    for (key, field, deepest) in [
        ("clang", &mut tone.clang, 50.0),
        ("vibrato", &mut tone.vibrato, 12.0),
        ("tremolo", &mut tone.tremolo, 1.0),
    ] {
        let Some(value) = fields.get(key) else { continue };
        *field = value.numbers(0.0..=1000.0, "a rate and a depth such as [6, 0.5]")?;
        if field[1] > deepest {
            return Err(value.expected(format_args!("a depth of at most {deepest}")));
        }
    }
    for (key, pass) in FILTERS {
        if let Some(value) = fields.get(key)
            && tone.filter.replace((pass, sweep(&value)?)).is_some()
        {
            return Err(value.error("a tone has only one filter"));
        }
    }
    tone.hold = number(fields, "hold", 0.0, 60.0)?;
    if let Some(wave) = fields.get("wave") {
        tone.wave = wave.choice(WAVES)?;
    }
    if let Some(hertz) = fields.get("hertz") {
        tone.hertz = sweep(&hertz)?;
    }
    if let Some(notes) = fields.get("notes") {
        tone.notes =
            notes.items(64)?.map(|note| note.number(-48.0..=48.0)).collect::<Result<_>>()?;
    }
    if let Some(times) = fields.get("times") {
        let most = MOST_NOTES / tone.notes.len().max(1);
        tone.notes = tone.notes.repeat(times.whole(1..=most as u32)? as usize);
    }
    Ok(tone)
}
