//! glTF 2.0, as text or as GLB.
//!
//! The gltf crate parses the JSON. Its higher-level readers trust the file and panic on a damaged one,
//! so every index and size is checked here instead.

mod data;
mod geometry;
mod materials;
mod writing;

use super::{Budget, Model, Node, quoted};
use crate::Result;
use crate::assets::{Material, Mesh, Sampling, Texture};
use crate::math::Pose;
use glam::{Affine3, Mat4, Quat, Vec3};
use gltf::json::{self, Index, Root, Value};
use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

/// Extensions that change what the geometry or the images are, and that are not understood.
const UNSUPPORTED: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
const UNDERSTOOD: [&str; 5] = [
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
/// The most triangles in a model, counting each use of a mesh.
const MAX_SHOWN: usize = 200_000_000;

struct Reader<'a> {
    root: &'a Root,
    folder: &'a Path,
    budget: &'a mut Budget,
    buffers: Vec<Cow<'a, [u8]>>,
    /// One that could not be read is `None`.
    images: HashMap<usize, Option<Texture>>,
    /// Each texture is uploaded by itself, so there is only one for each way that an image is read.
    textures: HashMap<(usize, Sampling), Texture>,
    /// What each occlusion texture became, by its key.
    shades: HashMap<usize, Texture>,
    materials: HashMap<Option<usize>, materials::Surface>,
    warnings: Vec<String>,
}

/// The item at an index that the file gave.
fn item<'a, T>(items: &'a [T], index: Index<T>, noun: &str) -> Result<&'a T> {
    items
        .get(index.value())
        .ok_or_else(|| format!("there is no {noun} {index}; the file has {}", items.len()).into())
}

pub fn read(bytes: &[u8], folder: &Path, budget: &mut Budget) -> Result<Model> {
    let (text, blob) = data::split(bytes)?;
    let root = parse(super::text_of(&text).trim_end_matches('\0')).map_err(|cause| {
        format!("this is not a whole glTF 2.0 file: {}", quoted(&cause.to_string()))
    })?;
    if !root.asset.version.starts_with('2') {
        return Err(format!(
            "it is glTF version {}, and only version 2 is read",
            quoted(&root.asset.version)
        )
        .into());
    }
    if let Some(name) =
        root.extensions_required.iter().find(|name| UNSUPPORTED.contains(&name.as_str()))
    {
        return Err(format!(
            "it needs {name}, which is not supported; export it without compression"
        )
        .into());
    }
    let unknown =
        root.extensions_required.iter().filter(|name| !UNDERSTOOD.contains(&name.as_str()));
    let warnings = unknown
        .map(|name| {
            format!("it needs {}, which is not supported, so it may look wrong", quoted(name))
        })
        .collect();
    let buffers = data::buffers(&root, blob, folder, budget)?;
    let (images, textures, shades, materials) = Default::default();
    let mut reader = Reader {
        root: &root,
        folder,
        budget,
        buffers,
        images,
        textures,
        shades,
        materials,
        warnings,
    };
    Ok(Model { nodes: reader.nodes()?, warnings: reader.warnings, origin: None })
}

/// The gltf crate asks for more than the format does, so the JSON is first put in the form that it takes.
fn parse(text: &str) -> Result<Root, json::Error> {
    fn whole_numbers(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(whole_numbers),
            Value::Object(fields) => fields.values_mut().for_each(whole_numbers),
            _ => {
                *value = value
                    .as_f64()
                    .filter(|&n| value.is_f64() && n == f64::from(n as u32))
                    .map_or(value.take(), |n| (n as u32).into())
            }
        }
    }
    let mut value: Value = json::deserialize::from_str(text)?;
    whole_numbers(&mut value);
    if let Some(root) = value.as_object_mut() {
        root.retain(|key, _| !["animations", "cameras", "skins"].contains(&key.as_str()));
        for scene in root
            .get_mut("scenes")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
            .filter_map(Value::as_object_mut)
        {
            scene.entry("nodes").or_insert(Value::Array(Vec::new()));
        }
    }
    json::deserialize::from_value(value)
}

impl Reader<'_> {
    /// The nodes of the default scene, or of the first.
    fn nodes(&mut self) -> Result<Vec<Node>> {
        let root = self.root;
        let scene = match root.scene {
            Some(index) => item(&root.scenes, index, "scene")?,
            None => root.scenes.first().ok_or("it has no scene to show")?,
        };
        let mut waiting: Vec<(Index<json::Node>, Option<usize>)> =
            scene.nodes.iter().rev().map(|&node| (node, None)).collect();
        let (mut nodes, mut seen) = (Vec::<Node>::new(), vec![false; root.nodes.len()]);
        let (mut meshes, mut shown) = (HashMap::<usize, Vec<(Mesh, Material)>>::new(), 0);
        while let Some((index, parent)) = waiting.pop() {
            let source = item(&root.nodes, index, "node")?;
            if std::mem::replace(&mut seen[index.value()], true) {
                return Err(format!("node {index} is inside itself, or has two parents").into());
            }
            let matrix = parent.map_or(Affine3::IDENTITY, |parent| nodes[parent].matrix)
                * local_matrix(source);
            if !matrix.to_cols_array().iter().all(|number| number.abs() < 1e12) {
                return Err(
                    format!("node {index}: its matrix is not finite, or is beyond 1e12").into()
                );
            }
            let mut node = Node {
                name: source.name.clone().unwrap_or_default(),
                parent,
                matrix,
                meshes: Vec::new(),
            };
            if let Some(mesh) = source.mesh {
                let made = match meshes.entry(mesh.value()) {
                    std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
                    std::collections::hash_map::Entry::Vacant(place) => {
                        place.insert(self.mesh(mesh)?)
                    }
                };
                self.budget.nodes.spend(made.len().saturating_sub(1))?;
                shown += made.iter().map(|(mesh, _)| mesh.triangles().len()).sum::<usize>();
                node.meshes.clone_from(made);
                if Pose::from_matrix(&matrix).is_none() {
                    // Each such node will need its own copy of the vertices.
                    self.budget
                        .vertices
                        .spend(made.iter().map(|(mesh, _)| mesh.vertices().len()).sum::<usize>())?;
                }
            }
            self.budget.nodes.spend(1)?;
            if shown > MAX_SHOWN {
                return Err(format!(
                    "it shows at least {shown} triangles, and the limit is {MAX_SHOWN}"
                )
                .into());
            }
            waiting.extend(
                source.children.iter().flatten().rev().map(|&child| (child, Some(nodes.len()))),
            );
            nodes.push(node);
        }
        Ok(nodes)
    }
}

fn local_matrix(node: &json::Node) -> Affine3 {
    let rotation = node
        .rotation
        .and_then(|rotation| glam::Vec4::from(rotation.0).try_normalize())
        .map_or(Quat::IDENTITY, Quat::from_vec4);
    let (scale, translation) =
        (node.scale.map_or(Vec3::ONE, Vec3::from), node.translation.map_or(Vec3::ZERO, Vec3::from));
    node.matrix
        .map_or(Affine3::from_scale_rotation_translation(scale, rotation, translation), |matrix| {
            Affine3::from_mat4(Mat4::from_cols_array(&matrix))
        })
}
