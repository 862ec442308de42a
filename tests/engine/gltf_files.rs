//! glTF files, made here from their numbers.

use super::obj_files::{load, measure, meshes, png};
use mm3d_engine::assets::{Sampling, Topology, Wrap};
use mm3d_engine::prelude::*;
use serde_json::{Value, json};

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
const FLOAT: u32 = 5126;

/// A unit square in one node, to be changed and then saved.
#[derive(Clone)]
pub struct Draft {
    json: Value,
    pub bytes: Vec<u8>,
}

impl Draft {
    fn square() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0, "name": "square" }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }], "bufferViews": [], "accessors": [],
        });
        let mut draft = Self { json, bytes: Vec::new() };
        draft.accessor(&CORNERS, FLOAT, "VEC3", 4);
        draft.accessor(&[0u16, 1, 2, 2, 1, 3], 5123, "SCALAR", 6);
        draft
    }

    /// With something of each kind that is read, for the fuzzer to change.
    pub fn with_everything() -> Self {
        let mut draft = Self::square();
        let places = draft.accessor(&[[0.5f32; 2]; 4], FLOAT, "VEC2", 4);
        let colors = draft.accessor(&[[200u8; 4]; 4], 5121, "VEC4", 4);
        let (indices, image) = (draft.view(&[0u8, 2, 3]), draft.view(&png(Color::WHITE)));
        let sparse = json!({ "count": 3, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": 0 } });
        let Self { json, .. } = &mut draft;
        json["accessors"][colors]["normalized"] = true.into();
        json["accessors"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "componentType": FLOAT, "type": "VEC3", "count": 4, "sparse": sparse }));
        (json["bufferViews"][0]["byteStride"], json["accessors"][0]["byteOffset"]) =
            (12.into(), 0.into());
        json["meshes"][0]["primitives"] = json!([
            { "attributes": { "POSITION": 0, "NORMAL": 0, "TEXCOORD_0": places, "COLOR_0": colors }, "indices": 1, "material": 0 },
            { "attributes": { "POSITION": 4 }, "mode": 5 },
        ]);
        json["nodes"] = json!([
            { "children": [1, 2], "translation": [1, 2, 3], "rotation": [0, 0, 0, 1], "scale": [1, 2, 1] },
            { "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] },
            { "mesh": 0 },
        ]);
        (json["images"], json["samplers"]) =
            (json!([{ "bufferView": image }]), json!([{ "wrapS": 33071 }]));
        json["textures"] = json!([{ "source": 0, "sampler": 0 }]);
        let map = json!({ "index": 0, "texCoord": 0, "extensions": { "KHR_texture_transform": { "rotation": 1, "scale": [3, 1] } } });
        let base = json!({ "baseColorTexture": map, "metallicRoughnessTexture": map, "roughnessFactor": 0.5 });
        json["materials"] = json!([{ "pbrMetallicRoughness": base, "normalTexture": map, "alphaMode": "MASK", "alphaCutoff": 0.5 }]);
        draft
    }

    fn view<T: bytemuck::Pod>(&mut self, data: &[T]) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": size_of_val(data) }),
        );
        self.bytes.extend(bytemuck::cast_slice(data));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        views.len() - 1
    }

    fn accessor<T: bytemuck::Pod>(
        &mut self,
        data: &[T],
        kind: u32,
        shape: &str,
        count: usize,
    ) -> usize {
        let view = self.view(data);
        let accessors = self.json["accessors"].as_array_mut().unwrap();
        accessors.push(
            json!({ "bufferView": view, "componentType": kind, "type": shape, "count": count }),
        );
        accessors.len() - 1
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        [
            b"glTF",
            &word(2),
            &word(28 + text.len() + self.bytes.len()),
            &word(text.len()),
            b"JSON",
            &text[..],
            &word(self.bytes.len()),
            b"BIN\0",
            &self.bytes,
        ]
        .concat()
    }

    fn load(&self) -> Result<Model> {
        load(&[("a.glb", &self.glb())])
    }

    /// As text, with its buffer at `uri`.
    pub fn text(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.bytes.len(), "uri": uri }]);
        json.to_string().into_bytes()
    }
}

#[track_caller]
fn assert_square(model: Result<Model>) {
    let model = model.unwrap();
    let found = measure(&model).unwrap();
    assert_eq!(
        (found.triangles, found.area, found.low, found.high),
        (2, 1.0, Vec3::ZERO, vec3(1.0, 1.0, 0.0))
    );
    assert!(meshes(&model)[0].0.vertices().iter().all(|vertex| vertex.normal == Vec3::Z));
}

#[test]
fn every_way_of_storing_a_square_gives_the_square() {
    let ways: [fn(&mut Draft); 9] = [
        |_| {},
        |draft| {
            draft.json["scenes"] = json!([{ "nodes": [0.0] }, { "name": "empty" }]);
            draft.json["animations"] =
                json!([{ "channels": [{ "target": { "path": "pointer" } }] }]);
        },
        |draft| {
            draft.primitive()["indices"] =
                draft.accessor(&[0u8, 1, 2, 2, 1, 3], 5121, "SCALAR", 6).into()
        },
        |draft| {
            draft.primitive()["indices"] =
                draft.accessor(&[0u32, 1, 2, 2, 1, 3], 5125, "SCALAR", 6).into()
        },
        |draft| *draft.primitive() = json!({ "attributes": { "POSITION": 0 }, "mode": 5 }),
        |draft| *draft.primitive() = json!({ "attributes": { "POSITION": 0 }, "mode": 6, "indices": draft.accessor(&[0u8, 1, 3, 2], 5121, "SCALAR", 4) }),
        |draft| {
            let positions =
                draft.accessor(&CORNERS.map(|corner| [[9.0; 3], corner]), FLOAT, "VEC3", 4);
            (
                draft.json["bufferViews"][2]["byteStride"],
                draft.json["accessors"][positions]["byteOffset"],
            ) = (24.into(), 12.into());
            draft.primitive()["attributes"]["POSITION"] = positions.into();
        },
        |draft| {
            let (indices, values) = (draft.view(&[1u8, 2, 3]), draft.view(&CORNERS[1..]));
            let sparse = json!({ "count": 3, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values } });
            draft.json["accessors"][0] =
                json!({ "componentType": FLOAT, "type": "VEC3", "count": 4, "sparse": sparse });
        },
        |draft| {
            draft.json["scenes"] = json!([{ "nodes": [1] }, { "nodes": [0] }]);
            (draft.json["scene"], draft.json["skins"]) = (1.into(), json!([{ "joints": [1] }]));
            draft.json["nodes"] =
                json!([{ "mesh": 0, "skin": 0 }, { "mesh": 0, "translation": [5, 0, 0] }]);
        },
    ];
    for way in ways {
        let mut draft = Draft::square();
        way(&mut draft);
        assert_square(draft.load());
    }
}

#[test]
fn buffers_come_from_data_uris_and_from_encoded_and_non_ascii_paths_and_never_from_the_network() {
    let draft = Draft::square();
    let data: String = draft.bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    assert_square(load(&[(
        "a.gltf",
        &draft.text(&format!("data:application/octet-stream,{data}")),
    )]));
    for (uri, name) in [
        ("my%20data.bin", "my data.bin"),
        ("größe/%E2%9D%A4.bin", "größe/❤.bin"),
        ("100%25.bin", "100%25.bin"),
    ] {
        assert_square(load(&[
            ("A.GLTF", &[b"\xef\xbb\xbf", &draft.text(uri)[..]].concat()),
            (name, &draft.bytes),
        ]));
    }
    for uri in ["https://host.invalid/a.bin", "//host.invalid/a.bin", "%5C%5Chost.invalid%5Ca.bin"]
    {
        let error =
            load(&[("a.gltf", &draft.text(uri)), ("a.bin", &draft.bytes)]).unwrap_err().to_string();
        assert!(
            error.contains("a.gltf: buffer 0: ") && error.contains("is a network address"),
            "{error}"
        );
    }
}

#[test]
fn nodes_become_a_group_that_follows_the_matrix_product_through_mirrors_and_shears() -> Result {
    let (turn, mut draft) = (Quat::from_rotation_z(0.6), Draft::square());
    let outer = Mat4::from_scale_rotation_translation(
        vec3(-2.0, 1.0, 3.0),
        Quat::from_rotation_x(0.4),
        Vec3::ONE,
    );
    draft.json["nodes"] = json!([
        { "name": "outer", "matrix": outer.to_cols_array(), "mesh": 0, "children": [1] },
        { "name": "inner", "rotation": turn.to_array(), "translation": [0, 2, 0], "mesh": 0 },
    ]);
    let mut scene = Scene::new();
    let group = scene.add_model(&draft.load()?, "toy")?;
    scene.transform(group)?.translate(Vec3::Y * 10.0);
    for (tag, matrix) in [
        ("toy/outer", outer),
        ("toy/inner", outer * Mat4::from_rotation_translation(turn, Vec3::Y * 2.0)),
    ] {
        let entity = scene.get_entity_by_tag(tag)?;
        let (mesh, pose) =
            (&scene.get::<MeshComponent>(entity)?.mesh, scene.pose(entity)?.matrix());
        for expected in
            CORNERS.map(|corner| matrix.transform_point3(corner.into()) + Vec3::Y * 10.0)
        {
            assert!(
                mesh.vertices().iter().any(|vertex| pose
                    .transform_point3(vertex.position)
                    .abs_diff_eq(expected, 1e-4)),
                "{tag}"
            );
        }
    }
    assert_eq!(
        scene.group_of(scene.get_entity_by_tag("toy/inner")?)?,
        Some(scene.get_entity_by_tag("toy/outer")?)
    );
    Ok(())
}

#[test]
fn materials_keep_their_colours_samplers_alpha_modes_uv_sets_and_extensions() -> Result {
    let mut draft = Draft::square();
    let (first, second) = (
        draft.accessor(&[[0.25f32, 0.5]; 4], FLOAT, "VEC2", 4),
        draft.accessor(&[[1f32, 0.0]; 4], FLOAT, "VEC2", 4),
    );
    let (colors, image) = (
        draft.accessor(&[[65535u16, 14263, 0, 65535]; 4], 5123, "VEC4", 4),
        draft.view(&png(Color::WHITE)),
    );
    draft.json["accessors"][colors]["normalized"] = true.into();
    *draft.primitive() = json!({ "attributes": { "POSITION": 0, "TEXCOORD_0": first, "TEXCOORD_1": second, "COLOR_0": colors }, "indices": 1, "material": 0 });
    draft.json["images"] = json!([{ "bufferView": image }, { "uri": "gone.png" }]);
    draft.json["samplers"] =
        json!([{ "magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648 }]);
    draft.json["textures"] = json!([{ "source": 0, "sampler": 0 }, { "source": 1 }]);
    let moved = json!({ "KHR_texture_transform": { "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [3, 1] } });
    draft.json["materials"] = json!([{
        "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1], "baseColorTexture": { "index": 0, "texCoord": 1, "extensions": moved } },
        "emissiveTexture": { "index": 0 }, "normalTexture": { "index": 1 },
        "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "extensions": { "KHR_materials_unlit": {} },
    }]);
    let model = draft.load()?;
    let (vertex, material) = (meshes(&model)[0].0.vertices()[0], &meshes(&model)[0].1);
    assert!(
        vertex.uv.abs_diff_eq(vec2(0.0, -2.0), 1e-5) && vertex.second_uv == vec2(0.25, 0.5),
        "{vertex:?}"
    );
    assert_eq!(
        (vertex.color, material.color, material.blending),
        (Color::rgb(255, 128, 0), Color::hex(0xff0000), Blending::CutOut(0.25))
    );
    assert!(
        material.unlit
            && material.two_sided
            && material.emissive_map.as_ref().unwrap().second_uv
            && material.normal_map.is_none()
    );
    assert_eq!(
        material.texture.as_ref().unwrap().sampling(),
        Sampling { wrap: [Wrap::Clamp, Wrap::Mirror], crisp: true, no_mipmaps: true }
    );
    assert_eq!(model.warnings, ["texture 1: \"gone.png\" is missing"]);
    Ok(())
}

#[test]
fn textures_of_one_image_are_one_texture_and_an_unknown_required_extension_warns() -> Result {
    let mut draft = Draft::square();
    draft.json["images"] = json!([{ "bufferView": draft.view(&png(Color::WHITE)) }]);
    (draft.json["textures"], draft.json["extensionsRequired"]) =
        (json!([{ "source": 0 }, { "source": 0 }]), json!(["EXT_new"]));
    let material = |index| json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": index } }, "occlusionTexture": { "index": index } });
    draft.json["materials"] = [0, 1].map(material).into_iter().collect();
    draft.json["meshes"][0]["primitives"] =
        (0..2).map(|index| json!({ "attributes": { "POSITION": 0 }, "material": index })).collect();
    let model = draft.load()?;
    assert!(
        meshes(&model)[0].1 == meshes(&model)[1].1 && meshes(&model)[0].1.second_texture.is_some()
    );
    assert_eq!(
        model.warnings,
        ["it needs \"EXT_new\", which is not supported, so it may look wrong"]
    );
    Ok(())
}

#[test]
fn points_and_each_kind_of_line_have_the_right_ends() -> Result {
    for (mode, expected) in [
        (0, (Topology::Points, 4)),
        (1, (Topology::Lines, 4)),
        (2, (Topology::Lines, 8)),
        (3, (Topology::Lines, 6)),
    ] {
        let mut draft = Draft::square();
        *draft.primitive() = json!({ "attributes": { "POSITION": 0 }, "mode": mode });
        assert_eq!(
            meshes(&draft.load()?)
                .first()
                .map(|(mesh, _)| (mesh.topology(), mesh.vertices().len())),
            Some(expected)
        );
    }
    Ok(())
}

#[test]
fn a_million_triangles_and_a_chain_of_fifty_thousand_nodes_both_load() -> Result {
    let (mut wide, mut deep) = (Draft::square(), Draft::square());
    wide.primitive()["indices"] =
        wide.accessor(&vec![[0u8, 1, 2]; 1_000_000], 5121, "SCALAR", 3_000_000).into();
    assert_eq!(measure(&wide.load()?)?.area, 500_000.0);
    deep.json["nodes"] = (1..50_000)
        .map(|next| json!({ "children": [next], "translation": [0, 0, 1] }))
        .chain([json!({ "mesh": 0 })])
        .collect();
    assert_eq!(measure(&deep.load()?)?.high.z, 49_999.0);
    Ok(())
}

#[test]
fn a_damaged_or_oversized_file_is_one_line_with_the_place_and_the_cause() {
    let faults: [(&str, Value, &str); 9] = [
        (
            "/accessors/0",
            json!({ "componentType": FLOAT, "type": "VEC3", "count": 30_000_000 }),
            "30000000 elements and no data",
        ),
        (
            "/accessors/0/count",
            json!(4_000_000_000u64),
            "it has at least 4000000000 vertices, and the limit is",
        ),
        ("/accessors/1/count", json!(u64::MAX), "triangles, and the limit is"),
        (
            "/accessors/0/count",
            json!(5),
            "mesh 0: accessor 0: it runs past the end of buffer view 0",
        ),
        ("/accessors/0/count", json!(3), "mesh 0: it uses vertex 3 of only 3"),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(7),
            "there is no accessor 7; the file has 2",
        ),
        ("/nodes/0", json!({ "children": [0] }), "node 0 is inside itself"),
        ("/nodes/0", json!({ "scale": [1e30, 1, 1] }), "node 0: its matrix is not finite"),
        ("/asset/version", json!("1.0"), "only version 2 is read"),
    ];
    for (pointer, value, expected) in faults {
        let mut draft = Draft::square();
        *draft.json.pointer_mut(pointer).unwrap() = value;
        let error = draft.load().unwrap_err().to_string();
        assert!(
            error.contains("a.glb: ") && error.contains(expected) && !error.contains('\n'),
            "{error}"
        );
    }
}

#[test]
fn no_cut_or_corrupted_copy_of_a_file_causes_a_panic() {
    let good = Draft::square().glb();
    assert!((0..good.len()).all(|length| load(&[("a.glb", &good[..length])]).is_err()));
}
