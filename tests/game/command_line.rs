//! The program, run as a user runs it.

use super::paddock::KIDNEY;
use serde_json::{Value, json};
use std::process::{Command, Output};

/// The program with no display, in an empty folder that is also its data folder.
pub struct Sandbox(pub tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_micro-machines"));
        command.args(line.split_whitespace()).args(["--data-dir", "."]).current_dir(&self.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    pub fn json(&self, line: &str) -> Value {
        json_of(&self.command(line).arg("--json").output().unwrap())
    }
}

#[track_caller]
pub fn json_of(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
pub fn assert_fails(command: &mut Command, expected: &str) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let message = String::from_utf8(stderr).unwrap();
    assert!(message.contains(expected) && message.lines().count() == 1, "{message}");
    assert_eq!((status.code(), stdout.len()), (Some(1), 0));
}

#[test]
fn list_names_what_the_other_commands_accept() {
    let sandbox = Sandbox::new();
    let list = sandbox.json("list");
    for kind in ["tracks", "vehicles", "effects"] {
        let files = std::fs::read_dir(format!("{}/assets/{kind}", env!("CARGO_MANIFEST_DIR")));
        assert_eq!(list[kind].as_array().unwrap().len(), files.unwrap().count());
    }
    for name in list["effects"].as_array().unwrap() {
        sandbox.json(&format!("emitter {} --headless", name.as_str().unwrap()));
    }
}

#[test]
fn the_emitter_and_the_lab_count_their_particles_and_a_bad_effect_is_named() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.0.path().join("a.toml"), "emission_rate = 300\nmax_particles = 5e3")
        .unwrap();
    std::fs::write(sandbox.0.path().join("b.toml"), "\nlifetime = 3").unwrap();
    let expected =
        "b.toml: line 2, column 1: unknown key \"lifetime\"; did you mean \"lifetime_ms\"?";
    assert_fails(&mut sandbox.command("emitter b.toml --headless"), expected);
    if crate::pictures::offscreen(1, 1).is_some() {
        let count = |line| {
            sandbox.json(&format!("{line} --headless --size 320x180 --frames 70"))["particles"]
                .clone()
        };
        assert_eq!(
            ["emitter", "emitter a.toml", "particle-lab", "particle-lab --press KeyN@0"].map(count),
            [20, 300, 1, 10]
        );
    }
}

#[test]
fn a_headless_race_runs_to_its_end_and_repeats_for_its_seed() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.0.path().join("kidney.toml"), KIDNEY).unwrap();
    let line = "race --headless --track kidney.toml --players 0 --cars 3 --laps 2 --difficulty hard --vehicle sports --mode race --seed";
    let race = sandbox.json(&format!("{line} 4"));
    assert_eq!(race, sandbox.json(&format!("{line} 4")));
    assert_ne!(race["state_hash"], sandbox.json(&format!("{line} 5"))["state_hash"]);
    assert_eq!(race["results"].as_array().unwrap().len(), 3);
    let [time, lap] =
        ["time_s", "best_lap_s"].map(|field| race["results"][2][field].as_f64().unwrap());
    assert!(
        2.0 * lap <= time && (race["ticks"].as_f64().unwrap() / 60.0 - 3.0 - time).abs() < 0.02,
        "{race}"
    );
}

#[test]
fn a_headless_race_that_is_left_paused_stops_with_no_times() {
    let race = Sandbox::new().json("race --headless --press Escape@10");
    assert_eq!(
        (&race["ticks"], &race["results"][0]["finished"], &race["results"][0]["time_s"]),
        (&json!(11), &json!(false), &Value::Null)
    );
}

#[test]
fn frames_are_drawn_offscreen_and_saved_and_neither_size_nor_quality_changes_the_race() {
    if crate::pictures::offscreen(1, 1).is_none() {
        return;
    }
    let (sandbox, line) = (Sandbox::new(), "race --headless --frames 200 --press ArrowUp@0-300");
    let small = sandbox.json(&format!("{line} --size 96x54 --quality low --screenshot shot.png"));
    assert_eq!((&small["frames"], &small["ticks"]), (&json!(200), &json!(200)));
    assert!(
        [
            &small["frame_ms"]["median"],
            &small["frame_ms"]["p99"],
            &small["first_frame_ms"],
            &small["draw_calls"]
        ]
        .iter()
        .all(|n| n.as_f64() > Some(0.0))
    );
    assert_eq!(
        mm3d_engine::image::image_dimensions(sandbox.0.path().join("shot.png")).unwrap(),
        (96, 54)
    );
    assert_eq!(sandbox.0.path().read_dir().unwrap().count(), 1);
    assert_eq!(
        small["state_hash"],
        sandbox.json(&format!("{line} --size 20x70 --quality medium"))["state_hash"]
    );
    assert_ne!(
        small["state_hash"],
        sandbox.json("race --headless --frames 200 --size 8x8")["state_hash"]
    );
    assert_fails(
        &mut sandbox.command("race --headless --frames 1 --size 8x8 --screenshot no/shot.png"),
        "no/shot.png: cannot be written",
    );
}

#[test]
fn a_bad_file_or_name_is_one_line_that_names_it_and_status_one() {
    let sandbox = Sandbox::new();
    let files: [(&str, Vec<u8>); 4] = [
        ("empty.toml", Vec::new()),
        ("wide.toml", KIDNEY.replace("= 7", "= -1").into()),
        ("picture.toml", b"\x89PNG\r\n".into()),
        ("huge.toml", vec![b'#'; 17 << 20]),
    ];
    files
        .iter()
        .for_each(|(name, bytes)| std::fs::write(sandbox.0.path().join(name), bytes).unwrap());
    for (option, expected) in [
        ("--track missing.toml", "missing.toml: cannot be read"),
        ("--track empty.toml", "empty.toml: the file is empty"),
        ("--track wide.toml", "wide.toml: line 3, column 9: width: found -1"),
        ("--track picture.toml", "picture.toml: line 1: this is not UTF-8 text"),
        ("--track huge.toml", "huge.toml: the file is larger than the limit of 16 MiB"),
        ("--track .", ".: cannot be read"),
        ("--track brekfast", "unknown track \"brekfast\"; did you mean \"breakfast\"?"),
        ("--vehicle sprots", "did you mean \"sports\"?"),
        ("--vehicle wide.toml", "wide.toml: line"),
    ] {
        assert_fails(&mut sandbox.command(&format!("race --headless {option}")), expected);
    }
}

#[test]
fn view_measures_a_model_warns_of_what_it_lacks_and_gives_an_image_back_pixel_for_pixel() {
    let sandbox = Sandbox::new();
    std::fs::write(
        sandbox.0.path().join("a.OBJ"),
        "mtllib gone.mtl\nv 0 0 0\nv 4 0 0\nv 0 3 1e-9\nf 1 2 3",
    )
    .unwrap();
    let output = sandbox.command("view a.OBJ --headless --json").output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("a.OBJ: warning: material file \"gone.mtl\" is missing")
    );
    let model = json_of(&output);
    assert_eq!(
        (&model["triangles"], &model["area"], &model["bbox_max"][1]),
        (&json!(1), &json!(6.0), &json!(3.0))
    );
    assert_fails(&mut sandbox.command("view b.glb --headless"), "b.glb: cannot be read");

    if crate::pictures::offscreen(1, 1).is_some() {
        let image = mm3d_engine::assets::Image::from_fn(37, 5, |x, y| {
            [x * 7, y * 50, x * y, x * 6].map(|value| value as u8).into()
        });
        image.save(sandbox.0.path().join("in.png")).unwrap();
        assert_eq!(sandbox.json("view in.png --headless --screenshot out.png")["width"], 37);
        assert_eq!(
            mm3d_engine::assets::load_image(sandbox.0.path().join("out.png")).unwrap(),
            image
        );
        assert_eq!(sandbox.json("classic --headless --frames 2 --size 16x9")["lives"], 5);
    }
}

#[test]
fn a_wrong_command_line_is_status_two() {
    for line in [
        "rase",
        "race --cars 0",
        "race --players 9",
        "race --players 3 --cars 2",
        "race --mode elimination --cars 1",
        "race --laps 100",
        "race --size 0x9",
        "race --frames 0",
        "race --press Up@1",
        "race --quality ultra",
    ] {
        let output = Sandbox::new().command(line).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_is_one_line_that_says_so() {
    assert_fails(&mut Sandbox::new().command(""), "no display to open a window on");
}
