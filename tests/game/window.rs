//! A real window with real keys. These need `Xvfb` and `xdotool`: run them with `cargo test -- --ignored`.

use super::command_line::{Sandbox, assert_fails, json_of};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// An X server of the test's own.
struct Screen {
    server: Child,
    display: String,
}

impl Screen {
    fn new() -> Self {
        let options = "-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset".split(' ');
        let mut server = Command::new("Xvfb").args(options).stdout(Stdio::piped()).spawn().unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, display: format!(":{number}") }
    }

    fn xdotool(&self, line: &str) -> String {
        let mut command = Command::new("timeout");
        let output = command
            .args(["120", "xdotool"])
            .args(line.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(output.status.success(), "xdotool {line}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn real_keys_drive_the_car_the_window_resizes_and_the_menu_quits() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let mut command = sandbox.command("race --json --cars 1 --size 320x180 --screenshot last.png");
    let game = command.env("DISPLAY", &screen.display).stdout(Stdio::piped()).spawn().unwrap();
    // The frame rate appears in the title once frames are being drawn.
    let window = screen.xdotool("search --sync --name Micro.Machines.*FPS");
    screen.xdotool(&format!(
        "windowsize --sync {window} 400 200 windowfocus --sync {window} keydown Up"
    ));
    std::thread::sleep(Duration::from_secs(6));
    screen.xdotool("keyup Up key space sleep 1.5 key Escape");
    // A paused race is not drawn again until something in it changes.
    screen.xdotool("search --sync --name Micro.Machines.*-.0.FPS");
    screen.xdotool("key w search --sync --name Micro.Machines.*-.[1-9][0-9]*.FPS");
    screen.xdotool("key Return");
    let race = json_of(&game.wait_with_output().unwrap());
    assert!(race["results"][0]["respawns"].as_u64() >= Some(1), "{race}");

    let picture = mm3d_engine::image::open(sandbox.0.path().join("last.png")).unwrap().into_rgba8();
    assert_eq!(picture.dimensions(), (400, 200));
    let ticks = &race["ticks"];
    sandbox.command(&format!("race --headless --cars 1 --size 400x200 --press Space@300,Escape@{ticks} --screenshot idle.png")).output().unwrap();
    let idle = mm3d_engine::image::open(sandbox.0.path().join("idle.png")).unwrap().into_rgba8();
    assert!(crate::pictures::difference(&picture, &idle) > 0.1, "the car never left the grid");
}

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn a_window_runs_the_same_race_as_no_window_and_an_old_opengl_is_one_line() {
    let (screen, sandbox, line) = (
        Screen::new(),
        Sandbox::new(),
        "race --frames 200 --size 160x90 --press KeyW@0-199 --json",
    );
    let windowed =
        json_of(&sandbox.command(line).env("DISPLAY", &screen.display).output().unwrap());
    assert_eq!(
        windowed["state_hash"],
        json_of(&sandbox.command(line).arg("--headless").output().unwrap())["state_hash"]
    );
    for line in ["race --frames 1", "race --frames 1 --headless"] {
        let mut command = sandbox.command(line);
        assert_fails(
            command.env("DISPLAY", &screen.display).env("MESA_GL_VERSION_OVERRIDE", "2.1"),
            "OpenGL 3.3 or newer is needed",
        );
    }
}
