//! Wavefront materials.

use super::{Budget, companions, images, quoted, text_of};
use crate::Result;
use crate::assets::{
    Blending, Color, Image, Map, Material, Sampling, Texture, Wrap, paint_normals,
};
use glam::{Vec2, Vec3};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Reads material files and their textures. Whatever is wrong with one is only a warning.
pub struct Library<'a> {
    pub folder: &'a Path,
    pub budget: &'a mut Budget,
    pub warnings: Vec<String>,
    pub textures: HashMap<PathBuf, Texture>,
    /// What has been made from one texture, or from two, by their keys. Materials share these too.
    pub derived: HashMap<(usize, Option<usize>), Texture>,
    pub blendings: HashMap<usize, Blending>,
}

/// Where a parsed material notes the folder that its textures are named from.
const FOLDER: &str = "folder";

impl Library<'_> {
    /// The materials of one `mtllib` line, which may name one file with spaces in its name, or several.
    pub fn read(&mut self, names: &str) -> (Vec<tobj::Material>, HashMap<String, usize>) {
        let several =
            companions::find(self.folder, names).is_err() && names.to_lowercase().contains(".mtl ");
        let mut materials = Vec::new();
        for name in names.split(|c| several && c == ' ') {
            match self.read_file(name) {
                Ok(found) => materials.extend(found),
                Err(cause) => self.warnings.push(format!("material file {cause}")),
            }
        }
        let mut index = HashMap::new();
        for (place, material) in materials.iter().enumerate() {
            if index.insert(material.name.clone(), place).is_some() {
                self.warnings.push(format!("two materials are named {}, and the later is used; letters that are not in UTF-8 all read alike", quoted(&material.name)));
            }
        }
        (materials, index)
    }

    fn read_file(&mut self, name: &str) -> Result<Vec<tobj::Material>> {
        let path = companions::find(self.folder, name)?;
        let bytes =
            self.budget.read(&path).map_err(|cause| format!("{}: {cause}", quoted(name)))?;
        let mut tidy = String::new();
        for (line, number) in text_of(&bytes).replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            match tidy_line(line.trim()) {
                Some(line) => tidy.extend([&line, "\n"]),
                None => self.warnings.push(format!(
                    "{}, line {number}: {} was left out",
                    quoted(name),
                    quoted(line)
                )),
            }
        }
        let (mut materials, _) = tobj::load_mtl_buf(&mut tidy.as_bytes())
            .map_err(|cause| format!("{}: {cause}", quoted(name)))?;
        let folder = path.parent().unwrap_or(self.folder).to_string_lossy();
        materials.iter_mut().for_each(|material| {
            _ = material.unknown_param.insert(FOLDER.to_owned(), folder.to_string())
        });
        Ok(materials)
    }

    pub fn material(&mut self, source: &tobj::Material) -> Material {
        let folder = source.unknown_param.get(FOLDER).map_or(self.folder, Path::new);
        let mut texture = |statement: Option<&String>| self.texture(folder, statement?);
        let mut picture = texture(source.diffuse_texture.as_ref());
        let emissive_map =
            texture(source.unknown_param.get("map_ke")).and_then(|glow| Map::new(&glow, 1.0));
        let (bumps, mask) =
            (texture(source.normal_texture.as_ref()), texture(source.dissolve_texture.as_ref()));
        let normal_map = bumps.and_then(|bumps| {
            Map::new(
                self.derived.entry((bumps.key(), None)).or_insert_with(|| as_normals(bumps)),
                1.0,
            )
        });
        if let Some(mask) = mask.filter(|mask| picture.as_ref() != Some(mask)) {
            let key = (mask.key(), Some(picture.as_ref().map_or(0, Texture::key)));
            let pixels = picture.as_ref().unwrap_or(&mask).image().pixels().len();
            if self.derived.contains_key(&key) || self.budget.pixels.spend(pixels).is_ok() {
                picture =
                    Some(self.derived.entry(key).or_insert_with(|| masked(picture, &mask)).clone());
            }
        }
        let blending = picture.as_ref().map_or(Blending::Solid, |picture| {
            *self.blendings.entry(picture.key()).or_insert_with(|| blending_for(picture.image()))
        });

        let color = |values: [f32; 3]| Color::from(Vec3::from(values).extend(1.0));
        // Exporters write a black colour beside a picture when they mean the picture alone.
        let diffuse = source.diffuse.filter(|&diffuse| picture.is_none() || diffuse != [0.0; 3]);
        let transparency = source
            .unknown_param
            .get("tr")
            .and_then(|tr| tr.parse::<f32>().ok())
            .filter(|&tr| tr < 1.0);
        let opacity = source.dissolve.unwrap_or(1.0 - transparency.unwrap_or(0.0));
        Material {
            texture: picture,
            specular: source
                .specular
                .map_or(0.0, |specular| Vec3::from(specular).max_element().clamp(0.0, 1.0)),
            shininess: source.shininess.unwrap_or(32.0).clamp(2.0, 1000.0),
            emissive: source.emissive.map(color).unwrap_or(if emissive_map.is_some() {
                Color::WHITE
            } else {
                Color::BLACK
            }),
            emissive_map,
            normal_map,
            blending: if opacity >= 1.0 { blending } else { Blending::Solid },
            two_sided: true,
            ..Material::matt(diffuse.map_or(Color::WHITE, color).alpha(opacity))
        }
    }

    fn texture(&mut self, folder: &Path, statement: &str) -> Option<Texture> {
        let name = after_options(statement);
        let mut load = || -> Result<Texture> {
            let uncommented = name.split(" #").next().unwrap_or(name);
            let path = companions::find(folder, name)
                .or_else(|_| companions::find(folder, uncommented))?;
            if !self.textures.contains_key(&path) {
                let image = self
                    .budget
                    .read(&path)
                    .and_then(|bytes| images::decode(&bytes, &path, false, self.budget));
                let texture =
                    Texture::from(image.map_err(|cause| format!("{}: {cause}", quoted(name)))?);
                self.textures.insert(
                    path.clone(),
                    texture.sampled(Sampling { wrap: [Wrap::Repeat; 2], ..Sampling::default() }),
                );
            }
            Ok(self.textures[&path].clone())
        };
        load().map_err(|cause| self.warnings.push(format!("texture {cause}"))).ok()
    }
}

/// A line in the one spelling that tobj takes, or none if its values make no sense.
fn tidy_line(line: &str) -> Option<String> {
    let (key, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let numbers = || -> Option<Vec<f32>> {
        let words = rest.split('#').next()?.split_whitespace().filter(|word| *word != "-halo");
        words.map(|word| word.parse().ok().filter(|number: &f32| number.is_finite())).collect()
    };
    let key = key.to_ascii_lowercase();
    let (key, values) = match key.as_str() {
        "kd" | "ks" | "ke" => {
            let ([r, g, b] | [r @ g @ b]) = numbers()?[..] else { return None };
            return Some(format!("K{} {r} {g} {b}", &key[1..]));
        }
        "ns" => ("Ns", numbers()?.first()?.to_string()),
        "d" | "tr" => (key.as_str(), numbers()?.first()?.to_string()),
        "map_kd" => ("map_Kd", rest.to_owned()),
        "map_bump" | "bump" | "norm" => ("bump", rest.to_owned()),
        "newmtl" | "map_ke" | "map_d" => (key.as_str(), rest.to_owned()),
        _ => return Some(String::new()),
    };
    Some(if values.trim().is_empty() { String::new() } else { format!("{key} {values}") })
}

/// The file's name in a statement such as `-bm 0.5 -clamp on old oak.png`.
fn after_options(statement: &str) -> &str {
    let (mut rest, mut option) = (statement.trim(), None);
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        let is_value = word.parse::<f32>().is_ok() || ["on", "off"].contains(&word);
        option = match option {
            Some("-imfchan" | "-type") => Some(""),
            Some(_) if is_value => option,
            _ if word.starts_with('-') => Some(word),
            _ => break,
        };
        rest = after.trim_start();
    }
    rest
}

/// A bump statement names either a normal map, or a grey picture of heights.
fn as_normals(bumps: Texture) -> Texture {
    if bumps.image().pixels().any(|pixel| pixel[0].abs_diff(pixel[2]) > 32) {
        return bumps;
    }
    Texture::tiling(move || {
        let (image, size) =
            (bumps.image(), Vec2::new(bumps.image().width() as f32, bumps.image().height() as f32));
        let side = image.width().min(image.height());
        paint_normals(side, |at| {
            f32::from(image[(at * size).as_uvec2().into()][0]) / 255.0 * 4.0 / side as f32
        })
    })
}

/// A picture, or plain white, with its opacity from a mask: the mask's alpha if it has any, or else its lightness.
fn masked(picture: Option<Texture>, mask: &Texture) -> Texture {
    let (opacities, base) = (mask.image(), picture.as_ref().unwrap_or(mask).image());
    let channel = if opacities.pixels().any(|pixel| pixel[3] < 255) { 3 } else { 0 };
    let image = Image::from_fn(base.width(), base.height(), |x, y| {
        let color = if picture.is_some() { base[(x, y)].into() } else { Color::WHITE };
        let a = opacities
            [(x * opacities.width() / base.width(), y * opacities.height() / base.height())]
            [channel];
        Color { a, ..color }.into()
    });
    Texture::from(image).sampled(mask.sampling())
}

/// The format does not say, so a picture with hard-edged holes is cut out, and one that is partly clear is blended.
fn blending_for(picture: &Image) -> Blending {
    let count = |alphas: std::ops::Range<u8>| {
        picture.pixels().filter(|pixel| alphas.contains(&pixel[3])).count()
    };
    match count(0..255) {
        0 => Blending::Solid,
        _ if 10 * count(16..240) > picture.pixels().len() => Blending::Alpha,
        _ => Blending::CutOut(0.5),
    }
}
