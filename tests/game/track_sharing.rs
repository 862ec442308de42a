//! Tracks that carry their own models, and tracks in links.

use super::author::editing;
use super::command_line::{Sandbox, assert_fails};
use super::paddock::KIDNEY;
use base64::prelude::{BASE64_STANDARD, Engine};
use micro_machines::cli::address::command_line;
use micro_machines::formats::{Catalogue, link, read_track};
use micro_machines::rules::Footprint;
use mm3d_engine::assets::save_png;
use mm3d_engine::prelude::*;
use mm3d_engine::tools::Panel;

fn with_model(file: &[u8]) -> String {
    format!("{KIDNEY}[[model]]\nname = 'a'\ndata = '{}'", BASE64_STANDARD.encode(file))
}

#[test]
fn a_players_model_becomes_a_prop_inside_the_track_which_then_needs_no_other_file() -> Result {
    let ((mut user, folder), art) = (editing(KIDNEY)?, tempfile::tempdir()?);
    let obj = "mtllib a.mtl\nusemtl skin\nv 0 0 0\nv 200 0 0\nv 0 80 40\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";
    std::fs::write(art.path().join("My Tent.obj"), obj)?;
    std::fs::write(art.path().join("a.mtl"), "newmtl skin\nKd 1 1 1\nmap_Kd a.png\n")?;
    let green = Color::rgb(20, 200, 60);
    save_png(art.path().join("a.png"), &Image::from_pixel(2000, 16, green.into()))?;
    assert!(user.panel.take_files(&[art.path().join("My Tent.obj")], &mut user.runner));
    drop(art);
    user.send([]).and(user.click_table([20.0, 15.0])).and(user.click("Save"))?;

    let track = Catalogue::default().track(folder.path().join("mine.toml"))?;
    let ([(name, model)], [prop]) = (&track.models[..], &track.props[..]) else {
        panic!("{}", user.panel.text())
    };
    assert_eq!((&name[..], prop.kind), ("my-tent", model.kind));
    assert!(
        matches!(prop.kind.footprint(), Footprint::Block(size) if size.abs_diff_eq(vec3(5.0, 2.0, 1.0), 1e-3))
    );
    let picture = model.pieces[0].material.texture.as_ref().unwrap().image();
    assert_eq!((picture.dimensions(), Color::from(picture[(9, 9)])), ((512, 16), green));

    let sandbox = Sandbox::new();
    std::fs::write(sandbox.0.path().join("sent.toml"), user.panel.text())?;
    sandbox
        .json("race --headless --players 0 --cars 2 --laps 1 --track sent.toml --record a.replay");
    std::fs::remove_file(sandbox.0.path().join("sent.toml"))?;
    assert_eq!(sandbox.json("check a.replay")["simulated"], true);
    Ok(())
}

#[test]
fn a_model_in_a_track_opens_no_file_and_keeps_to_its_limits() -> Result {
    let gltf = |uri: &str| {
        format!(r#"{{"asset":{{"version":"2.0"}},"buffers":[{{"byteLength":1,"uri":"{uri}"}}]}}"#)
    };
    let many = Mesh::grid(356, 356, |x, z| {
        Vertex::new(vec3(x as f32, 0.0, z as f32), Vec3::Y, Vec2::ZERO)
    });
    let node = mm3d_engine::assets::Node {
        name: String::new(),
        parent: None,
        matrix: Affine3::IDENTITY,
        meshes: vec![(many, Material::default())],
    };
    let large = Model { nodes: vec![node], ..Model::default() }.to_glb(1)?;
    for (text, expected) in [
        (
            with_model(gltf("Cargo.toml").as_bytes()),
            "it names the file \"Cargo.toml\", and must hold all its own data",
        ),
        (with_model(gltf("../secret.bin").as_bytes()), "must hold all its own data"),
        (with_model(&large), "triangles, and the limit is 250000"),
        (with_model(&large[..900]), "line 7, column 8: data: the GLB is cut short"),
        (with_model(b"").replace("''", "'?'"), "expected a GLB file in base64"),
        (with_model(b"").replace("data", "file"), "unknown key \"file\""),
    ] {
        let error = read_track(&text).map(drop).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    Ok(())
}

#[test]
fn a_link_holds_the_whole_track_and_a_damaged_one_is_refused() -> Result {
    let (mut user, _folder) = editing(KIDNEY)?;
    user.click("Share").and(user.click("Make a link...")).and(user.click("Copy the link"))?;
    let (link, catalogue) = (user.copied, Catalogue::default());
    assert!(
        link.starts_with("http://127.0.0.1:8000/?scene=race#shared=1.") && link.len() < 250,
        "{link}"
    );
    assert_eq!(&*catalogue.written_track(&link)?.text, KIDNEY);
    for scene in ["race", "editor"] {
        let value_of = |name: &str| match name {
            "scene" => Some(scene.to_owned()),
            "shared" => Some(link.split_once("#shared=")?.1.to_owned()),
            _ => None,
        };
        assert_eq!(catalogue.track(command_line(value_of)?.pop().unwrap())?.name, "Kidney");
    }
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json(&format!("check {link}"))["ok"], true);
    assert_fails(
        &mut sandbox.command(&format!("race --headless --track {}", link.replace("=1.", "=2."))),
        "a newer program",
    );
    assert!((50..link.len()).all(|end| catalogue.track(&link[..end]).is_err()));
    let bomb = link::to("", &" ".repeat(20 << 20))?;
    assert!(
        catalogue.track(bomb).is_err_and(|error| error.to_string().contains("limit of 16 MiB"))
    );
    Ok(())
}
