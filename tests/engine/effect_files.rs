//! Reading, writing and reloading effect files.

use super::hot_reload::Bench;
use super::stage::{BLUE, RED};
use micro_machines::formats::Catalogue;
use mm3d_engine::assets::save_png;
use mm3d_engine::prelude::*;
use std::sync::Arc;

fn read(text: &str) -> Result<Effect> {
    Effect::from_toml(text, ".")
}

#[test]
fn every_key_is_optional_and_has_its_documented_default() -> Result {
    let spelt_out = "min_angle = -20\nmax_angle = 20\nmax_particles = 100\nlifetime_ms = 1000\nacceleration = 1
        alpha_fade = true\nemission_rate = 20\nposition = [400, 300]\nradius = 20\nmin_velocity = 1\nmax_velocity = 2\nsprite = 'dot'";
    assert_eq!([read("")?, read(spelt_out)?], [Effect::default(), Effect::default()]);
    Ok(())
}

#[test]
fn a_file_as_people_type_it_is_the_same_as_a_clean_one() -> Result {
    let clean =
        read("max_particles = 50\nradius = 7.0\ncolor = '#ff8800'\nshape = 'ball'\nsize = 3")?;
    let typed = "\u{feff}Max-Particles = 50.0\r\nRADIUS = 7\r\ncolor = ['F80']\r\nshape = 'Ball'\r\nsize = [3]";
    assert_eq!(read(typed)?, clean);
    Ok(())
}

#[test]
fn bad_values_are_named_with_their_place_and_their_limit() {
    for (text, expected) in [
        (
            "max_particles = 1000001",
            "line 1, column 17: max_particles: found 1000001, expected a whole number from 1 to 1000000",
        ),
        (
            "\nemission_rate = 2e6",
            "line 2, column 17: emission_rate: found 2e6, expected a number from 0 to 1000000",
        ),
        ("radius = nan", "radius: found nan, expected a number from 0 to 100000"),
        ("colour = '#fff'", "unknown key \"colour\"; did you mean \"color\"?"),
        ("color = ['#fff', 'red']", "column 18: color: found 'red', expected a colour such as"),
        ("size = []", "size: found [], expected at least one value"),
        ("position = [1, 2, 3]", "expected two numbers such as [400, 300]"),
        ("sprite = 'stars'", "sprite: unknown name \"stars\"; did you mean \"star\"?"),
        ("sprite = 'gone.png'", "sprite: \"gone.png\" is missing"),
        ("sprite = 'Cargo.toml'", "Cargo.toml: this is not a PNG, JPEG, BMP or TGA image"),
        (
            "burst = 5000\nbursts = 1000\nmax_particles = 5000",
            "burst: 1000 x 5000 in 1000 ms is 5000000 particles a second, and the limit is 1000000",
        ),
        ("version = 2\nnew = 1", "a newer program is needed"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn every_built_in_effect_survives_writing_and_saving_it_over_itself_changes_no_byte() -> Result {
    let catalogue = Catalogue::default();
    for name in catalogue.effects() {
        let (effect, text) = (
            catalogue.effect(&name)?,
            std::fs::read_to_string(format!("assets/effects/{name}.toml"))?,
        );
        assert_eq!(read(&effect.to_toml("", ".")?)?, effect);
        assert_eq!(effect.to_toml(&text, ".")?, text);
    }
    Ok(())
}

#[test]
fn a_built_in_sprite_brings_its_sheet_unless_the_file_says_otherwise() -> Result {
    let flakes = read("sprite = 'flake'")?;
    assert_eq!([flakes.sheet_columns, flakes.sheet_rows], [4, 2]);
    let whole = Effect { sheet_columns: 1, ..flakes };
    assert_eq!(read(&whole.to_toml("", ".")?)?, whole);
    Ok(())
}

#[test]
fn saving_keeps_comments_order_spelling_and_line_endings() -> Result {
    let text =
        "# Mine\r\nRadius = 5 # small\r\n\r\n# Slow\r\nmax-velocity = 1.0\r\nversion = 1\r\n";
    let changed = Effect { radius: 0.1, spin: 9.0, ..read(text)? };
    assert_eq!(changed.to_toml(text, ".")?, text.replace("= 5", "= 0.1") + "spin = 9\r\n");
    Ok(())
}

#[test]
fn saving_over_a_file_that_no_longer_loads_mends_it_and_keeps_its_comments() -> Result {
    let broken =
        "# Mine\nversion = 1\nsprite = 'gone.png' # art\nradius = -1\ngravty = 3\nRadius = 2\n";
    assert_eq!(
        Effect::default().to_toml(broken, ".")?,
        "# Mine\nversion = 1\nsprite = \"dot\" # art\nradius = 20\n"
    );
    Ok(())
}

#[test]
#[cfg(unix)]
fn saving_keeps_a_files_permissions_and_leaves_a_read_only_one_alone() -> Result {
    use std::os::unix::fs::PermissionsExt;
    let file = tempfile::NamedTempFile::new()?;
    for (mode, radius, saves) in [(0o600, 1.0, true), (0o444, 2.0, false)] {
        std::fs::set_permissions(&file, PermissionsExt::from_mode(mode))?;
        assert_eq!(Effect { radius, ..Effect::default() }.save(&file).is_ok(), saves);
        assert_eq!(
            (file.path().metadata()?.permissions().mode() & 0o777, Effect::load(&file)?.radius),
            (mode, 1.0)
        );
    }
    Ok(())
}

#[test]
fn a_sprite_is_found_from_wherever_its_effect_is_saved() -> Result {
    let root = tempfile::tempdir()?;
    let [art, effects] = ["art", "effects"].map(|name| root.path().join(name));
    [&art, &effects].into_iter().try_for_each(std::fs::create_dir)?;
    let png = art.join("it's \"red\".png");
    save_png(&png, &paint(2, 2, |_| RED))?;
    let effect = Effect { sprite: Texture::load(&png)?, ..Effect::default() };
    for folder in [&art, &effects, root.path()] {
        effect.save(folder.join("a.toml"))?;
        assert_eq!(Effect::load(folder.join("a.toml"))?.sprite.image(), effect.sprite.image());
        assert!(
            !std::fs::read_to_string(folder.join("a.toml"))?
                .contains(root.path().to_str().unwrap())
        );
    }
    assert_eq!(
        read(&format!("sprite = {:?}", png.to_str().unwrap()))?.sprite.image(),
        effect.sprite.image()
    );
    Ok(())
}

#[test]
fn an_edited_effect_is_used_by_emitters_and_by_play_and_a_broken_one_leaves_the_last_good_one()
-> Result {
    let still = "min_velocity = 0\nmax_velocity = 0\nradius = 0\nsize = 900\nalpha_fade = false\nburst = 9\ncolor =";
    for played in [false, true] {
        let Some(mut bench) = Bench::new() else { return Ok(()) };
        let effect = Arc::new(Effect::load(bench.write("a.toml", format!("{still} '#f00'"))?)?);
        let entity = bench.runner.scene.create_entity("")?;
        bench.runner.scene.prepare(&effect)?;
        if !played {
            bench.runner.scene.insert(entity, EmitterComponent::new(effect.clone()))?;
        }
        for (color, seen, error) in [
            (None, RED, ""),
            (Some("'#00f'"), BLUE, ""),
            (Some("7"), BLUE, "a.toml: line 7, column 9: color: found 7"),
            (Some("'#f00'"), RED, ""),
        ] {
            color.map(|color| bench.write("a.toml", format!("{still} {color}"))).transpose()?;
            bench.look()?;
            bench.runner.scene.clear_particles();
            if played {
                bench.runner.scene.play(&effect, Vec3::ZERO)?;
            }
            bench.runner.steps(30)?;
            let (found, errors) = bench.look()?;
            assert!(
                found == seen && errors.starts_with(error) && errors.is_empty() == error.is_empty(),
                "{found:?} {errors}"
            );
        }
    }
    Ok(())
}
