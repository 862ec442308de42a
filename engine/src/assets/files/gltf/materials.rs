//! glTF's physically based materials, as the nearest Blinn-Phong ones.

use super::{Reader, data, item};
use crate::Result;
use crate::assets::files::images;
use crate::assets::{Blending, Color, Image, Map, Material, Sampling, Texture, Wrap};
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index, Value};
use std::path::Path;
use std::sync::Arc;

/// Which of a mesh's texture coordinates a texture uses, and how they are moved first.
#[derive(Clone, Copy, PartialEq)]
pub struct Placing {
    pub set: u32,
    pub matrix: Affine2,
}

#[derive(Clone)]
pub struct Surface {
    pub material: Material,
    /// What a mesh must bake into its vertices' `uv`, and then into their `second_uv`.
    pub placings: Vec<Placing>,
}

fn numbers<const N: usize>(value: &Value, default: [f32; N]) -> [f32; N] {
    std::array::from_fn(|i| value[i].as_f64().map_or(default[i], |number| number as f32))
}

fn number(value: &Value, default: f32) -> f32 {
    value.as_f64().map_or(default, |number| number as f32)
}

impl Reader<'_> {
    pub(super) fn surface(&mut self, index: Option<Index<json::Material>>) -> Result<Surface> {
        let key = index.map(|index| index.value());
        if !self.materials.contains_key(&key) {
            // As plain JSON, the core and every extension are read in one way.
            let source =
                index.map(|index| item(&self.root.materials, index, "material")).transpose()?;
            let whole = source.filter(|source| matches!(source.alpha_mode, Valid(_)));
            let surface = self.convert(
                &whole
                    .and_then(|source| json::serialize::to_value(source).ok())
                    .unwrap_or_default(),
            );
            self.materials.insert(key, surface);
        }
        Ok(self.materials[&key].clone())
    }

    fn convert(&mut self, source: &Value) -> Surface {
        let (core, extensions) = (&source["pbrMetallicRoughness"], &source["extensions"]);
        let older = &extensions["KHR_materials_pbrSpecularGlossiness"];
        let (factor, picture) = if older.is_null() {
            (&core["baseColorFactor"], &core["baseColorTexture"])
        } else {
            (&older["diffuseFactor"], &older["diffuseTexture"])
        };
        let mut placings = Vec::new();
        let texture = self.map(picture, 1.0, &mut placings).map(|map| map.texture.clone());
        let emissive_map = self.map(&source["emissiveTexture"], 1.0, &mut placings);
        let normal_map = self.map(
            &source["normalTexture"],
            number(&source["normalTexture"]["scale"], 1.0),
            &mut placings,
        );
        let occlusion = self.map(
            &source["occlusionTexture"],
            0.7 * number(&source["occlusionTexture"]["strength"], 1.0),
            &mut placings,
        );

        let finish = self
            .texture(&core["metallicRoughnessTexture"])
            .map_or(Vec4::ONE, |texture| mean(texture.image()));
        let (metal, rough) = if older.is_null() {
            (
                number(&core["metallicFactor"], 1.0) * finish.z,
                number(&core["roughnessFactor"], 1.0) * finish.y,
            )
        } else {
            (0.0, 1.0 - number(&older["glossinessFactor"], 1.0))
        };
        let (metal, smooth) = (metal.clamp(0.0, 1.0), 1.0 - rough.clamp(0.0, 1.0));
        let coat =
            number(&extensions["KHR_materials_clearcoat"]["clearcoatFactor"], 0.0).clamp(0.0, 1.0);
        let clear = number(&extensions["KHR_materials_transmission"]["transmissionFactor"], 0.0)
            .clamp(0.0, 1.0);
        let sheen =
            Vec3::from(numbers(&extensions["KHR_materials_sheen"]["sheenColorFactor"], [0.0; 3]));
        let glow = Vec3::from(numbers(&source["emissiveFactor"], [0.0; 3]))
            * number(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);

        let factor = Vec4::from(numbers(factor, [1.0; 4]));
        let (blending, opacity) = match source["alphaMode"].as_str() {
            Some("BLEND") => (Blending::Alpha, factor.w),
            Some("MASK") => (Blending::CutOut(number(&source["alphaCutoff"], 0.5)), factor.w),
            _ if clear > 0.0 => (Blending::Alpha, 1.0),
            _ => (Blending::Solid, 1.0),
        };
        let material = Material {
            texture,
            specular: 0.6 * smooth * smooth,
            shininess: (2.0 / (1.0 - smooth).max(0.2).powi(4)).clamp(2.0, 400.0),
            emissive: Color::from_linear(glow / glow.max_element().max(1.0)),
            second_texture: occlusion.map(|map| {
                let shade =
                    self.shades.entry(map.texture.key()).or_insert_with(|| as_shade(&map.texture));
                Arc::new(Map { texture: shade.clone(), ..*map })
            }),
            normal_map,
            emissive_map,
            reflectivity: (0.8 * metal * smooth * smooth).max(0.05 * coat),
            unlit: !extensions["KHR_materials_unlit"].is_null(),
            two_sided: source["doubleSided"] == true,
            blending,
            ..Material::matt(
                Color::from_linear(factor.truncate() + 0.16 * sheen)
                    .alpha(opacity * (1.0 - 0.7 * clear)),
            )
        };
        Surface { material, placings }
    }

    /// The texture that `info` names, placed by one of the two sets of coordinates that a vertex has.
    fn map(
        &mut self,
        info: &Value,
        strength: f32,
        placings: &mut Vec<Placing>,
    ) -> Option<Arc<Map>> {
        let (texture, moved) = (self.texture(info)?, &info["extensions"]["KHR_texture_transform"]);
        let set = moved["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0) as u32;
        let [scale, offset] =
            [numbers(&moved["scale"], [1.0; 2]), numbers(&moved["offset"], [0.0; 2])]
                .map(Vec2::from);
        let placing = Placing {
            set,
            matrix: Affine2::from_scale_angle_translation(
                scale,
                -number(&moved["rotation"], 0.0),
                offset,
            ),
        };
        let slot = placings.iter().position(|known| *known == placing).unwrap_or(placings.len());
        if slot == 2 {
            self.warnings.push(
                "a material places its textures in more than two ways, so one map was left out"
                    .to_owned(),
            );
            return None;
        }
        placings.extend((slot == placings.len()).then_some(placing));
        Some(Arc::new(Map { texture, strength, second_uv: slot == 1 }))
    }

    fn texture(&mut self, info: &Value) -> Option<Texture> {
        let index = info["index"].as_u64()? as u32;
        let made = self.make_texture(Index::new(index));
        made.map_err(|cause| self.warnings.push(format!("texture {index}: {cause}"))).ok().flatten()
    }

    fn make_texture(&mut self, index: Index<json::Texture>) -> Result<Option<Texture>> {
        let source = item(&self.root.textures, index, "texture")?;
        let sampler = source
            .sampler
            .map(|sampler| item(&self.root.samplers, sampler, "sampler"))
            .transpose()?
            .cloned()
            .unwrap_or_default();
        let wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let no_mipmaps =
            matches!(sampler.min_filter, Some(Valid(MinFilter::Nearest | MinFilter::Linear)));
        let sampling = Sampling {
            wrap,
            crisp: sampler.mag_filter == Some(Valid(MagFilter::Nearest)),
            no_mipmaps,
        };
        if let std::collections::hash_map::Entry::Vacant(place) =
            self.images.entry(source.source.value())
        {
            place.insert(None);
            let image = self.image(source.source)?;
            self.images.insert(source.source.value(), Some(image.into()));
        }
        let image = self.images[&source.source.value()].as_ref();
        Ok(image.map(|image| {
            self.textures
                .entry((source.source.value(), sampling))
                .or_insert_with(|| image.sampled(sampling))
                .clone()
        }))
    }

    fn image(&mut self, index: Index<json::Image>) -> Result<Image> {
        let source = self
            .root
            .images
            .get(index.value())
            .ok_or("it has no PNG or JPEG image; WebP and KTX are not read")?;
        let bytes = match (source.buffer_view, &source.uri) {
            (Some(view), _) => self.view(view)?.to_vec(),
            (None, Some(uri)) => data::fetch(uri, self.folder, self.budget)?,
            (None, None) => return Err("its image has no data".into()),
        };
        images::decode(
            &bytes,
            Path::new(source.uri.as_deref().unwrap_or_default()),
            false,
            self.budget,
        )
    }
}

/// The mean of a scattering of an image's pixels.
fn mean(image: &Image) -> Vec4 {
    let some = image
        .pixels()
        .step_by(image.pixels().len() / 1021 + 1)
        .map(|&pixel| Vec4::from(Color::from(pixel)));
    some.len().try_into().map_or(Vec4::ONE, |count: u16| some.sum::<Vec4>() / f32::from(count))
}

/// An occlusion map as black that covers the surface wherever light is shut out.
fn as_shade(occlusion: &Texture) -> Texture {
    let source = occlusion.clone();
    let shade = move || {
        Image::from_fn(source.image().width(), source.image().height(), |x, y| {
            [0, 0, 0, 255 - source.image()[(x, y)][0]].into()
        })
    };
    Texture::new(shade).sampled(occlusion.sampling())
}
