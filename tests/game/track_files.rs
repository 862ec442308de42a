//! Track and vehicle files, good and bad.

use super::paddock::KIDNEY;
use micro_machines::formats::{Catalogue, read_track};
use micro_machines::rules::{PropKind, Surface};
use mm3d_engine::prelude::*;

#[test]
fn the_road_is_a_smooth_loop_through_its_points_that_starts_at_the_first() -> Result {
    let road = read_track(KIDNEY)?.road;
    assert_eq!(road.place(0.0, 0.0), Vec2::ZERO);
    let alongs = [[40.0, 0.0], [60.0, 20.0], [45.0, 45.0], [-25.0, 15.0]]
        .map(|point| road.nearest(point.into(), 0.05).unwrap().along);
    assert!(alongs.is_sorted());
    assert!(
        (0..=road.length as u32)
            .all(|i| road.direction(i as f32).dot(road.direction(i as f32 + 1.0)) > 0.97)
    );
    Ok(())
}

#[test]
fn a_file_as_people_really_save_it_gives_the_same_track() -> Result {
    let summary = |text: &str| {
        read_track(text)
            .map(|track| (track.name, track.road.half_width, track.road.points().to_vec()))
    };
    for variant in [
        KIDNEY.replace('\n', "\r\n"),
        format!("\u{feff}{KIDNEY}"),
        KIDNEY.replace("width = 7", "Width = 7.0").replace("breakfast", "BREAKFAST "),
        KIDNEY.replace("[-25, 15]]", "[-25, 15], [0.0, -0.0],]"),
        KIDNEY.replace("[40, 0]", "[40, 0], [4e1, +0]"),
        format!("# mine\nversion = 1.0\n{}", KIDNEY.trim_end()),
    ] {
        assert_eq!(summary(&variant)?, summary(KIDNEY)?, "{variant}");
    }
    Ok(())
}

#[test]
fn a_wrong_file_gets_one_line_with_the_place_and_the_cause() {
    let road = |points: &str| format!("{}road = {points}", KIDNEY.split("road").next().unwrap());
    let more = |text: &str| format!("{KIDNEY}{text}");
    for (text, expected) in [
        (" \n# nothing\n".to_owned(), "the file is empty"),
        (KIDNEY[..70].to_owned(), "line 4, column 23: the file ends too soon"),
        ("<html>\n<body>".to_owned(), "line 1, column"),
        (
            KIDNEY.replace("width", "widht"),
            "line 3, column 1: unknown key \"widht\"; did you mean \"width\"?",
        ),
        (KIDNEY.replace("width = 7\n", ""), "the key \"width\" is missing"),
        (more("WIDTH = 8"), "line 5, column 1: the key \"WIDTH\" is given twice"),
        (
            KIDNEY.replace("breakfast", "brekfast"),
            "setting: unknown name \"brekfast\"; did you mean \"breakfast\"?",
        ),
        (
            KIDNEY.replace("= 7", "= -7"),
            "line 3, column 9: width: found -7, expected a number from 2 to 40",
        ),
        (KIDNEY.replace("= 7", "= nan"), "width: found nan, expected a number"),
        (
            KIDNEY.replace("= 7", "= 1000000"),
            "width: found 1000000, expected a number from 2 to 40",
        ),
        (KIDNEY.replace("= 7", "= \"7\""), "width: found \"7\", expected a number"),
        (KIDNEY.replace("[40, 0]", "[inf, 0]"), "line 4, column 18: road: found inf"),
        (
            KIDNEY.replace("[40, 0]", "[1000000, 0]"),
            "found 1000000, expected a number from -5000 to 5000",
        ),
        (KIDNEY.replace("[40, 0]", "[40]"), "found [40], expected a point"),
        (KIDNEY.replace("Kidney", "a\\u001b[2J"), "name: found"),
        (road("[[0, 0], [50, 0], [0, 0]]"), "road: found 2 different points, expected at least 3"),
        (road("[[0, 0], [50, 0], [20, 0]]"), "all on one straight line"),
        (road("[[0, 0], [1, 0], [0, 1]]"), "found a lap of 3 car lengths, expected 30 to 20000"),
        (road(&format!("[{}]", "[0, 0], [9, 0], [0, 9],".repeat(300))), "more than 16 times"),
        (
            road(&format!("[{}]", "[0, 0],".repeat(20_001))),
            "found 20001 items, expected at most 20000",
        ),
        (road(&"[".repeat(100_000)), "line 4"),
        (more("version = 2\nwarp = 1"), "a newer program is needed"),
        (more("laps = 2.5"), "expected a whole number from 1 to 99"),
        (more("table = { from = [0, 0], to = [9, 9] }"), "runs off the table"),
        (
            more("[[prop]]\nkind = 'tea pots'\nat = [0, 9]"),
            "line 6, column 8: kind: unknown name \"tea pots\"; did you mean \"teapot\"?",
        ),
        (more("[[prop]]\nkind = 'mug'"), "line 5, column 1: the key \"at\" is missing"),
        (more("[[prop]]\nkind = 'mug'\nat = [900, 0]"), "expected a place on the table"),
        (more("prop = [{ kind = 'teapot', at = [-4, 1] }]"), "expected a place clear of the grid"),
        (more("ramp = [{ at = [-5, 1] }]"), "expected a place clear of the grid"),
        (more("[[ramp]]\nat = [20, 15]"), "expected a place on the road"),
        (
            KIDNEY.replace("[40, 0]", "[40, 0, 99]"),
            "road: found 99, expected a number from -14 to 13",
        ),
        (
            KIDNEY.replace("[40, 0]", "[40, 0, 0, 1]"),
            "road: found 1, expected a number from 2 to 40",
        ),
        (KIDNEY.replace("[40, 0]", "{ at = [40, 0], lep = true }"), "did you mean \"leap\"?"),
        (
            KIDNEY.replace("[40, 0]", "[36, 0], [40, 0, 9]"),
            "rises or falls more than 0.7 in a length",
        ),
        (
            KIDNEY.replace("[40, 0]", "[40, 0, -3]"),
            "found -3, expected at least 0, the height of what",
        ),
        (
            KIDNEY.replace("[0, 0]", "[0, 0, 6]"),
            "the 9 lengths before the first point, must be level",
        ),
        (
            more("furniture = [{ from = [15, -9], to = [25, 9], height = 2 }]"),
            "runs into the table or furniture",
        ),
        (
            more("furniture = [{ from = [5, 9], to = [6, 19], height = 2 }]"),
            "from 3 to 300 lengths from the other",
        ),
        (
            more("furniture = [{ from = [5, 9], to = [9, 19], height = -2 }]"),
            "as it stands on the table",
        ),
        (
            more("table = { from = [-40, -20], to = [60.5, 60] }").replace("breakfast", "pool"),
            "runs into the wall round the table",
        ),
        (
            more("short_cut = [{ road = [[40, 0], [40, 15], [30, 15]] }]"),
            "first and last points must be on the road",
        ),
        (
            more("short_cut = [{ road = [[45, 45], [40, 20], [40, 0]] }]"),
            "expected it to join at least 10 later",
        ),
        (
            more("pocket = [{ at = [20, 9], to = [30, 9] }]"),
            "expected the place of a pocket or a whirl",
        ),
        (more("hammer = [{ at = [-4, 1] }]"), "expected a place clear of the grid"),
        (more("hammer = [{ at = [20, 0], seconds = 0.1 }]"), "expected a number from 1.5 to 60"),
        (
            more("toaster = [{ at = [20, 9], to = [22, 9] }]"),
            "from 8 to 40 lengths from the toaster",
        ),
        (
            more("mover = [{ kind = 'napkin', from = [20, 9] }]"),
            "expected a kind that cars can hit",
        ),
        (more("ball = [{ from = [20, 9], to = [20, 19] }]"), "the key \"seconds\" is missing"),
    ] {
        let error = read_track(&text).map(|_| &text).unwrap_err().to_string();
        assert!(
            error.contains(expected) && !error.contains(char::is_control),
            "expected {expected:?}, found {error:?}"
        );
    }
}

#[test]
fn the_players_own_files_are_listed_and_open_by_those_names() -> Result {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("tracks")).unwrap();
    for name in ["Küche v1.2.TOML", "breakfast.toml", "notes.txt"] {
        std::fs::write(folder.path().join("tracks").join(name), KIDNEY).unwrap();
    }
    let catalogue = Catalogue { data_dir: Some(folder.path().to_owned()), assets_dir: None };
    let (listed, built_in) = (catalogue.tracks(), Catalogue::default().tracks());
    assert_eq!(listed, [&built_in[..], &["Küche v1.2".into(), "breakfast.toml".into()]].concat());
    let names = ["breakfast", "Küche v1.2", "breakfast.toml"]
        .iter()
        .map(|name| Ok(catalogue.track(name)?.name))
        .collect::<Result<Vec<_>>>()?;
    assert_eq!(names, ["Breakfast Dash", "Kidney", "Kidney"]);
    Ok(())
}

#[test]
fn the_manual_names_every_kind_of_prop_and_spill() {
    let manual = include_str!("../../docs/formats.md");
    let props = PropKind::NAMES.iter().map(|(name, _)| name);
    let names = props.chain(Surface::SPILLS.iter().map(|(name, _)| name));
    let missing: Vec<_> = names.filter(|name| !manual.contains(&format!("`{name}`"))).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
