//! Writing a model as one small GLB.

use crate::Result;
use crate::assets::{Blending, Material, Mesh, Model, Texture, Vertex, Wrap};
use image::{DynamicImage, ImageFormat, imageops};
use std::io::Cursor;

/// OpenGL's numbers for the types of component, which glTF uses.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// The binary chunk, and each list of the JSON as its items.
#[derive(Default)]
struct Writer {
    blob: Vec<u8>,
    views: Vec<String>,
    accessors: Vec<String>,
    images: Vec<String>,
    samplers: Vec<String>,
    textures: Vec<String>,
    materials: Vec<String>,
    primitives: Vec<String>,
}

/// Adds an item to a list, and gives its index.
fn listed(list: &mut Vec<String>, item: String) -> usize {
    list.push(item);
    list.len() - 1
}

impl Writer {
    fn view(&mut self, bytes: &[u8]) -> usize {
        let (start, length) = (self.blob.len(), bytes.len());
        self.blob.extend(bytes);
        self.blob.resize(self.blob.len().next_multiple_of(4), 0);
        listed(
            &mut self.views,
            format!(r#"{{"buffer":0,"byteOffset":{start},"byteLength":{length}}}"#),
        )
    }

    fn accessor<T: bytemuck::Pod>(&mut self, items: &[T], component: u32, more: &str) -> usize {
        let (view, count) = (self.view(bytemuck::cast_slice(items)), items.len());
        let item = format!(
            r#"{{"bufferView":{view},"count":{count},"componentType":{component},"type":{more}}}"#
        );
        listed(&mut self.accessors, item)
    }

    fn texture(&mut self, texture: &Texture, longest_side: u32) -> Result {
        let whole = texture.image();
        let [width, height] = [whole.width(), whole.height()].map(|side| side.min(longest_side));
        let image = DynamicImage::from(imageops::thumbnail(whole, width, height));
        let (image, format) =
            match whole.pixels().all(|pixel| pixel[3] == 255) && width * height > 128 * 128 {
                true => (image.into_rgb8().into(), ImageFormat::Jpeg),
                false => (image, ImageFormat::Png),
            };
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, format).map_err(|cause| cause.to_string())?;
        let (view, kind, sampling) =
            (self.view(bytes.get_ref()), format.to_mime_type(), texture.sampling());
        let index =
            listed(&mut self.images, format!(r#"{{"bufferView":{view},"mimeType":"{kind}"}}"#));
        let [s, t] = sampling.wrap.map(|wrap| match wrap {
            Wrap::Clamp => 33071,
            Wrap::Repeat => 10497,
            Wrap::Mirror => 33648,
        });
        let filter = if sampling.crisp { 9728 } else { 9729 };
        self.samplers.push(format!(r#"{{"wrapS":{s},"wrapT":{t},"magFilter":{filter}}}"#));
        self.textures.push(format!(r#"{{"source":{index},"sampler":{index}}}"#));
        Ok(())
    }

    fn material(&mut self, material: &Material, texture: Option<usize>) -> usize {
        let Material { color, specular, two_sided, .. } = *material;
        let factor = color.linear().extend(f32::from(color.a) / 255.0).to_array();
        let picture =
            texture.map_or_default(|index| format!(r#","baseColorTexture":{{"index":{index}}}"#));
        let rough = 1.0 - (specular / 0.6).clamp(0.0, 1.0).sqrt();
        let mode = match material.blending {
            Blending::CutOut(cutoff) => format!(r#""MASK","alphaCutoff":{cutoff}"#),
            _ if material.is_transparent() => r#""BLEND""#.to_owned(),
            _ => r#""OPAQUE""#.to_owned(),
        };
        let core = format!(
            r#""baseColorFactor":{factor:?},"metallicFactor":0,"roughnessFactor":{rough}{picture}"#
        );
        let item = format!(
            r#"{{"pbrMetallicRoughness":{{{core}}},"doubleSided":{two_sided},"alphaMode":{mode}}}"#
        );
        listed(&mut self.materials, item)
    }

    fn primitive(&mut self, mesh: &Mesh, material: usize) {
        fn each<T>(mesh: &Mesh, part: impl Fn(&Vertex) -> T) -> Vec<T> {
            mesh.vertices().iter().map(part).collect()
        }
        let places = each(mesh, |it| it.position);
        let [low, high] = [glam::Vec3::min, glam::Vec3::max]
            .map(|pick| places.iter().copied().reduce(pick).unwrap_or_default().to_array());
        let colors = each(mesh, |it| {
            let light = it.color.linear().extend(f32::from(it.color.a) / 255.0);
            light.to_array().map(|share| (share * 65535.0).round() as u16)
        });
        let position =
            self.accessor(&places, FLOAT, &format!(r#""VEC3","min":{low:?},"max":{high:?}"#));
        let normal = self.accessor(&each(mesh, |it| it.normal), FLOAT, r#""VEC3""#);
        let uv = self.accessor(&each(mesh, |it| it.uv), FLOAT, r#""VEC2""#);
        let mut attributes =
            format!(r#""POSITION":{position},"NORMAL":{normal},"TEXCOORD_0":{uv}"#);
        if colors.iter().any(|color| *color != [u16::MAX; 4]) {
            let color = self.accessor(&colors, UNSIGNED_SHORT, r#""VEC4","normalized":true"#);
            attributes += &format!(r#","COLOR_0":{color}"#);
        }
        let indices = self.accessor(mesh.triangles().as_flattened(), UNSIGNED_INT, r#""SCALAR""#);
        self.primitives.push(format!(
            r#"{{"attributes":{{{attributes}}},"indices":{indices},"material":{material}}}"#
        ));
    }

    fn finish(self) -> Result<Vec<u8>> {
        let (primitives, length) = (self.primitives.join(","), self.blob.len());
        let mut json = format!(
            r#"{{"asset":{{"version":"2.0"}},"scenes":[{{"nodes":[0]}}],"nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{primitives}]}}],"buffers":[{{"byteLength":{length}}}]"#
        );
        let names = ["bufferViews", "accessors", "images", "samplers", "textures", "materials"];
        let lists =
            [self.views, self.accessors, self.images, self.samplers, self.textures, self.materials];
        for (name, list) in names.into_iter().zip(lists).filter(|(_, list)| !list.is_empty()) {
            json += &format!(r#","{name}":[{}]"#, list.join(","));
        }
        // The crate works the length out for itself.
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let glb = gltf::Glb {
            header,
            json: (json + "}").into_bytes().into(),
            bin: Some(self.blob.into()),
        };
        Ok(glb.to_vec().map_err(|cause| cause.to_string())?)
    }
}

impl Model {
    /// Its [`surfaces`](Self::surfaces) as a GLB that names no other file, with one mesh for each material.
    ///
    /// Of a material it keeps the colour, the shine and the main texture. Textures are shrunk to `most_pixels` in all,
    /// and to 512 a side.
    pub fn to_glb(&self, most_pixels: u64) -> Result<Vec<u8>> {
        let (mut groups, mut textures) = (Vec::<(&Material, Vec<Mesh>)>::new(), Vec::new());
        for (mesh, material) in self.surfaces() {
            match groups.iter_mut().find(|group| group.0 == material) {
                Some(group) => group.1.push(mesh),
                None => groups.push((material, vec![mesh])),
            }
            textures.extend(material.texture.as_ref().filter(|it| !textures.contains(it)));
        }
        if groups.is_empty() {
            return Err("it has no triangles".into());
        }
        let mut writer = Writer::default();
        let side = (most_pixels / textures.len().max(1) as u64).isqrt().clamp(1, 512) as u32;
        textures.iter().try_for_each(|texture| writer.texture(texture, side))?;
        for (material, meshes) in groups {
            let texture = textures.iter().position(|&it| Some(it) == material.texture.as_ref());
            let material = writer.material(material, texture);
            writer.primitive(&Mesh::merge(meshes), material);
        }
        writer.finish()
    }
}
