//! The effect file. `docs/particles.md` describes it.

use super::keys::{self, Key, MOST_STOPS, Slot};
use super::{Area, BuiltInSprite, Effect};
use crate::assets::folder_of;
use crate::assets::{
    Color, Origin, Texture, Value, disk, find_companion, load_text, read_toml, same_name,
    write_atomically,
};
use crate::{Error, Result};
use glam::UVec2;
use std::path::Path;
use toml_edit::DocumentMut;

/// The newest version of the format.
const VERSION: u32 = 1;

impl Effect {
    /// Reads an effect file. While an `App` runs, emitters follow changes to it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (effect, origin) = Origin::load(path.as_ref(), |path| {
            load_text(path, |text| Self::from_toml(text, folder_of(path)))
        })?;
        Ok(Self { origin, ..effect })
    }

    /// The keys that an effect file may have, beside `version`.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        keys::all().map(|key| key.name)
    }

    /// Reads the text of an effect file. A sprite's file is looked for from `folder`.
    pub fn from_toml(text: &str, folder: impl AsRef<Path>) -> Result<Self> {
        let names: Vec<&str> = Self::keys().collect();
        read_toml(text, VERSION, &names, |file| {
            let mut effect = Self::default();
            for key in keys::all() {
                file.get(key.name)
                    .map_or(Ok(()), |value| read(key, &value, &mut effect, folder.as_ref()))?;
            }
            if let (Some(burst), Err(cause)) = (file.get("burst"), effect.check_bursts()) {
                return Err(burst.error(cause));
            }
            Ok(effect)
        })
    }

    /// Writes it atomically. An effect file that is already there keeps its comments, and its order.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        write_atomically(&path, self.text_for(path.as_ref())?.as_bytes())
    }

    /// What saving it at `path` would write.
    pub(crate) fn text_for(&self, path: &Path) -> Result<String> {
        let earlier = disk::is_file(path).then(|| load_text(path, |text| Ok(text.to_owned())).ok());
        let text = self.to_toml(&earlier.flatten().unwrap_or_default(), folder_of(path));
        text.map_err(|cause| Error::file(path, cause))
    }

    /// The text of its file in `folder`: the TOML of `earlier`, with only what differs or is wrong changed.
    pub fn to_toml(&self, earlier: &str, folder: impl AsRef<Path>) -> Result<String> {
        self.check()?;
        let folder = folder.as_ref();
        let mut document: DocumentMut = earlier.parse().unwrap_or_default();
        let mut unseen: Vec<&str> = Self::keys().chain(["version"]).collect();
        document
            .retain(|name, _| unseen.extract_if(.., |known| same_name(name, known)).count() > 0);
        set(&mut document, "version", i64::from(VERSION).into());

        // What a file means where it is silent.
        let sheet = BuiltInSprite::of(&self.sprite).map_or(UVec2::ONE, BuiltInSprite::sheet);
        let unsaid = Self { sheet_columns: sheet.x, sheet_rows: sheet.y, ..Self::default() };
        for key in keys::all() {
            let said = document.iter().find(|(name, _)| same_name(name, key.name));
            let old = said.map_or(Ok(unsaid.clone()), |(_, item)| {
                Self::from_toml(&format!("{} = {item}", key.name), folder)
            });
            let old = old.and_then(|mut old| written((key.slot)(&mut old), folder));
            let new = written((key.slot)(&mut self.clone()), folder)?;
            if !old.is_ok_and(|old| old.to_string() == new.to_string()) {
                set(&mut document, key.name, new);
            }
        }
        let text = document.to_string();
        Ok(if earlier.contains("\r\n") {
            text.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            text
        })
    }
}

/// Gives a key a value, and keeps its place, its spelling and its comments.
fn set(document: &mut DocumentMut, key: &str, mut value: toml_edit::Value) {
    let spelt = document.iter().map(|(name, _)| name).find(|name| same_name(name, key));
    let spelt = spelt.unwrap_or(key).to_owned();
    if let Some(before) = document.get(&spelt).and_then(|item| item.as_value()) {
        value.decor_mut().clone_from(before.decor());
    }
    document[&spelt] = value.into();
}

fn read(key: &Key, value: &Value, effect: &mut Effect, folder: &Path) -> Result {
    let number = |value: &Value| value.number(key.limit.clone());
    match (key.slot)(effect) {
        Slot::Number(slot) => *slot = number(value)?,
        Slot::Whole(slot) => {
            *slot = value.whole(*key.limit.start() as u32..=*key.limit.end() as u32)?
        }
        Slot::Switch(slot) => *slot = value.switch()?,
        Slot::Vector([x, y]) => {
            [*x, *y] = value.numbers(key.limit.clone(), "two numbers such as [400, 300]")?
        }
        Slot::Vector(slot) => slot.copy_from_slice(
            &value.numbers::<3>(key.limit.clone(), "three numbers such as [10, 0, 0]")?,
        ),
        Slot::Curve(slot) => *slot = stops(value, number)?,
        Slot::Colors(slot) => *slot = stops(value, color)?,
        Slot::Area(slot) => *slot = value.choice(&Area::NAMES)?,
        Slot::Sprite(slot) => {
            *slot = sprite(value, folder)?;
            // The sheet's own keys are read later.
            let sheet =
                value.choice(&BuiltInSprite::NAMES).map_or(UVec2::ONE, BuiltInSprite::sheet);
            [effect.sheet_columns, effect.sheet_rows] = sheet.into();
        }
    }
    Ok(())
}

/// One value, or a list of them.
fn stops<T>(value: &Value, read: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    if !value.is_list() {
        return Ok(vec![read(value)?]);
    }
    let stops: Vec<T> = value.items(MOST_STOPS)?.map(|item| read(&item)).collect::<Result<_>>()?;
    if stops.is_empty() { Err(value.expected("at least one value")) } else { Ok(stops) }
}

fn color(value: &Value) -> Result<Color> {
    let digits = value.text().unwrap_or_default().trim().trim_start_matches('#');
    let digits: Option<Vec<u8>> =
        digits.chars().map(|c| c.to_digit(16).map(|digit| digit as u8)).collect();
    let bytes: Vec<u8> = match digits.unwrap_or_default() {
        short if matches!(short.len(), 3 | 4) => short.iter().map(|digit| digit * 17).collect(),
        long if matches!(long.len(), 6 | 8) => {
            long.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect()
        }
        _ => {
            return Err(
                value.expected("a colour such as \"#ff8000\", or \"#ff800080\" with an opacity")
            );
        }
    };
    Ok(Color { r: bytes[0], g: bytes[1], b: bytes[2], a: bytes.get(3).copied().unwrap_or(255) })
}

fn sprite(value: &Value, folder: &Path) -> Result<Texture> {
    let name = value.text()?;
    if !name.contains(['.', '/', '\\']) && !disk::is_file(&folder.join(name))
        || value.choice(&BuiltInSprite::NAMES).is_ok()
    {
        return Ok(value.choice(&BuiltInSprite::NAMES)?.texture());
    }
    // Two slashes would be another machine's address.
    let is_full = Path::new(name).is_absolute() && !name.replace('\\', "/").starts_with("//");
    let path = if is_full && Path::new(name).exists() {
        Ok(name.into())
    } else {
        find_companion(folder, name)
    };
    path.and_then(Texture::load).map_err(|cause| value.error(cause))
}

fn written(slot: Slot, folder: &Path) -> Result<toml_edit::Value> {
    // Going by way of text keeps 0.1 from growing the digits of its nearest float.
    let number =
        |number: &f32| number.to_string().parse().unwrap_or_else(|_| f64::from(*number).into());
    let color = |&Color { r, g, b, a }: &Color| {
        let opacity = if a < 255 { format!("{a:02x}") } else { String::new() };
        format!("#{r:02x}{g:02x}{b:02x}{opacity}").into()
    };
    let stops = |mut stops: Vec<toml_edit::Value>| match stops.len() {
        1 => stops.remove(0),
        _ => stops.into_iter().collect(),
    };
    Ok(match slot {
        Slot::Number(value) => number(value),
        Slot::Whole(whole) => i64::from(*whole).into(),
        Slot::Switch(on) => (*on).into(),
        Slot::Vector(numbers) => stops(numbers.iter().map(number).collect()),
        Slot::Curve(numbers) => stops(numbers.iter().map(number).collect()),
        Slot::Colors(colors) => stops(colors.iter().map(color).collect()),
        Slot::Area(area) => Area::NAMES[*area as usize].0.into(),
        Slot::Sprite(texture) => match BuiltInSprite::of(texture) {
            Some(sprite) => sprite.name().into(),
            None => sprite_path(texture, folder)?.into(),
        },
    })
}

/// The way from `folder` to the sprite's file.
fn sprite_path(texture: &Texture, folder: &Path) -> Result<String> {
    let origin = texture.origin().ok_or("sprite: it was made by code, so a file cannot name it")?;
    let full = |path: &Path| disk::canonical(path).map_err(|cause| Error::file(path, cause));
    let file = full(folder_of(&origin.path))?.join(origin.path.file_name().unwrap_or_default());
    let way = pathdiff::diff_paths(&file, full(folder)?).unwrap_or(file);
    let text =
        way.to_str().ok_or_else(|| Error::file(&origin.path, "its name is not UTF-8 text"))?;
    // A bare name could be taken for a built-in sprite's.
    let start = if text.contains(['.', '/', '\\']) { "" } else { "./" };
    Ok(format!("{start}{}", text.replace(std::path::MAIN_SEPARATOR, "/")))
}
