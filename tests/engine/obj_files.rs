//! Wavefront files.

use super::image_files::encoded;
use micro_machines::scenes::Measures;
use mm3d_engine::assets::Topology;
use mm3d_engine::prelude::*;

/// Writes the files to a new folder, and loads the first.
pub fn load(files: &[(&str, &[u8])]) -> Result<Model> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    Model::load(folder.path().join(files[0].0))
}

pub fn measure(model: &Model) -> Result<Measures> {
    let mut scene = Scene::new();
    scene.add_model(model, "model")?;
    Measures::of(&scene)
}

pub fn meshes(model: &Model) -> Vec<&(Mesh, Material)> {
    model.nodes.iter().flat_map(|node| &node.meshes).collect()
}

pub fn png(color: Color) -> Vec<u8> {
    encoded(&Image::from_pixel(1, 1, color.into()).into(), mm3d_engine::image::ImageFormat::Png)
}

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0.25 0.75\nvn 0 0.6 0.8\n";

fn obj(text: &str) -> Result<Model> {
    load(&[("a.obj", text.as_bytes())])
}

#[test]
fn all_four_face_forms_and_negative_indices_work_side_by_side() -> Result {
    let model = obj(&format!(
        "{SQUARE}o my old box\nf 1 2 3\nf 1/1 2/1 3/1\nf 1//1 2//1 3//1\nf -4/-1/-1 -3/-1/-1 -2/-1/-1"
    ))?;
    let firsts: Vec<_> = meshes(&model)
        .iter()
        .map(|(mesh, _)| (mesh.vertices()[0].uv, mesh.vertices()[0].normal))
        .collect();
    let (uv, normal) = (vec2(0.25, 0.25), vec3(0.0, 0.6, 0.8));
    assert_eq!(firsts, [(Vec2::ZERO, Vec3::Z), (uv, Vec3::Z), (Vec2::ZERO, normal), (uv, normal)]);
    assert_eq!(
        (model.nodes.len(), model.nodes[0].name.as_str(), measure(&model)?.area),
        (1, "my old box", 2.0)
    );
    Ok(())
}

#[test]
fn a_concave_polygon_keeps_its_area_and_its_facing_and_points_and_lines_stay_what_they_are()
-> Result {
    let model = obj(
        "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\nl 1 2 3 4\np 1 2",
    )?;
    let Measures { triangles, area, .. } = measure(&model)?;
    assert_eq!((triangles, area), (4, 3.0));
    let kinds: Vec<_> =
        meshes(&model).iter().map(|(mesh, _)| (mesh.topology(), mesh.vertices().len())).collect();
    assert_eq!(kinds, [(Topology::Triangles, 12), (Topology::Lines, 6), (Topology::Points, 2)]);
    assert!(meshes(&model)[0].0.vertices().iter().all(|vertex| vertex.normal == Vec3::Z));
    Ok(())
}

#[test]
fn vertex_colours_are_kept_even_when_only_some_vertices_have_them() -> Result {
    let model = obj("v 0 0 0\nv 1 0 0 1 0 0\nv 0 1 0 0 0 1 0.5\nf 1 2 3")?;
    let colors: Vec<Color> =
        meshes(&model)[0].0.vertices().iter().map(|vertex| vertex.color).collect();
    assert_eq!(colors, [Color::WHITE, Color::hex(0xff0000), Color::hex(0x0000ff)]);
    Ok(())
}

#[test]
fn a_file_as_people_really_save_it_gives_the_same_mesh() -> Result {
    let clean = format!("{SQUARE}f 1 2 3 4\n");
    let vertices = |text: &str| obj(text).map(|model| meshes(&model)[0].0.vertices().to_vec());
    for variant in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.replace(' ', "\t").to_uppercase(),
        clean.replace('\n', " # note\n  "),
        clean.replace("2 3", "2 \\\n3"),
    ] {
        assert_eq!(vertices(&variant)?, vertices(&clean)?, "{variant}");
    }
    Ok(())
}

#[test]
fn materials_are_found_through_spaces_backslashes_letter_case_and_latin_1() -> Result {
    let text = [
        SQUARE.as_bytes(),
        b"usemtl caf\xe9\nf 1/1 2/1 3/1\nusemtl grey one\nf 1 3 4\nmtllib My Things.mtl",
    ]
    .concat();
    let library = b"# \xa9 1999\nnewmtl caf\xe9\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on Maps\\old wood.PNG\nnewmtl grey one\nkd 0.5\nd 0.5\nKs spectral x\nmap_Kd C:\\art\\top.png";
    let (red, blue) = (png(Color::hex(0xff0000)), png(Color::hex(0x0000ff)));
    let model = load(&[
        ("a b.obj", &text),
        ("my things.mtl", library),
        ("maps/old wood.png", &red),
        ("top.png", &blue),
    ])?;
    let looks: Vec<_> = meshes(&model)
        .iter()
        .map(|(_, material)| {
            (material.color, material.texture.as_ref().unwrap().image()[(0, 0)][0])
        })
        .collect();
    assert_eq!(looks, [(Color::WHITE, 255), (Color::rgb(128, 128, 128).alpha(0.5), 0)]);
    assert_eq!(model.warnings, ["\"My Things.mtl\", line 8: \"Ks spectral x\" was left out"]);
    Ok(())
}

#[test]
fn a_partly_clear_picture_is_blended_a_mask_cuts_holes_and_utf_16_is_read() -> Result {
    let text = format!("\u{feff}mtllib a.mtl\n{SQUARE}usemtl glass\nf 1 2 3\nusemtl leaf\nf 1 3 4");
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let library =
        b"newmtl glass\nmap_Kd glass.png # tinted\nnewmtl leaf\nmap_Kd glass.png\nmap_d black.png";
    let model = load(&[
        ("a.obj", &wide),
        ("a.mtl", library),
        ("glass.png", &png(Color::WHITE.alpha(0.4))),
        ("black.png", &png(Color::BLACK)),
    ])?;
    assert_eq!(
        meshes(&model).iter().map(|(_, material)| material.blending).collect::<Vec<_>>(),
        [Blending::Alpha, Blending::CutOut(0.5)]
    );
    Ok(())
}

#[test]
fn a_missing_material_or_texture_or_a_network_address_warns_and_the_mesh_still_loads() -> Result {
    let text = format!(
        "mtllib a.mtl\nmtllib \\\\host.invalid\\b.mtl\n{SQUARE}usemtl a\nf 1 2 3\nusemtl b\nf 1 3 4"
    );
    let model = load(&[
        ("a.obj", text.as_bytes()),
        ("a.mtl", b"newmtl a\nmap_Kd gone.png\nbump http://host.invalid/b.png"),
    ])?;
    assert_eq!(measure(&model)?.triangles, 2);
    let count =
        |words: &str| model.warnings.iter().filter(|warning| warning.contains(words)).count();
    assert_eq!(
        (count("is missing"), count("is a network address")),
        (2, 2),
        "{:?}",
        model.warnings
    );
    Ok(())
}

#[test]
fn a_damaged_file_names_the_line_and_the_cause() {
    for (text, expected) in [
        (
            "v 0 0 0\nv 1 nan 0",
            "a.obj: line 2: found \"v 1 nan 0\", expected at least 3 finite numbers",
        ),
        ("v 0 0 0\n\nf 1 2 9", "line 3: it uses vertex 9, but the file has only 1"),
        ("v 0 0 0\nf 1 -2 1", "line 2: found \"-2\", expected a vertex's number"),
        ("v 0 0 0\nf 0 1 1", "found \"0\""),
        ("hello", "it has no faces"),
    ] {
        let error = obj(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
