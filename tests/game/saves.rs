//! Settings, records and progress, and all that can happen to them on the disk.

use super::command_line::Sandbox;
use micro_machines::rules::{CUPS, Campaign, Difficulty};
use micro_machines::saves::Saves;
use micro_machines::settings::{CameraStyle, QualityChoice, Settings, Volume};
use std::fs;
use std::path::Path;
use std::process::Stdio;

const RECORDS: &str = r#"version = 1

[[record]]
track = "A track that has gone"
road = "0123456789abcdef"
vehicle = "A vehicle that has gone"
laps = 3
seconds = 61.5
medal = "gold"
"#;

/// From a race: pause, open the settings, and go down to the camera.
const TO_THE_CAMERA: &str = "Escape@1,ArrowDown@3,ArrowDown@5,ArrowDown@7,Enter@9,ArrowDown@11,ArrowDown@13,ArrowDown@15,ArrowDown@17";

fn open(folder: &Path) -> Saves {
    Saves::open(Some(folder.to_owned()))
}

fn write(folder: &Path, name: &str, text: impl AsRef<[u8]>) {
    fs::create_dir_all(folder.join("saves")).unwrap();
    fs::write(folder.join("saves").join(name), text).unwrap();
}

fn read(folder: &Path, name: &str) -> Vec<u8> {
    fs::read(folder.join("saves").join(name)).unwrap()
}

fn campaign(people: usize, races: usize) -> Campaign {
    Campaign {
        races: vec![(1..=8).collect(); races],
        ..Campaign::new(&CUPS[0], Difficulty::Easy, people)
    }
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_whole_and_reported_and_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let bad: [(&[u8], &str); 6] = [
        (b"version = 2\nnew_key = 1", "found version 2, expected 1; a newer program"),
        (b"", "missing field `version`"),
        (b"version = 1\n[settings]\nvsync = tr", "line 3: "),
        (
            b"version = 1\n[settings]\nmusic_volume = 11",
            "line 3: found 11, expected a whole number from 0 to 10",
        ),
        (b"version = 1\n[settings]\nvsnyc = true", "line 3: unknown field `vsnyc`"),
        (b"\xff\xfe\0\0", "not UTF-8"),
    ];
    for ((bytes, cause), count) in bad.into_iter().zip(1..) {
        // Some go bad before the game starts, and some while it runs.
        let running = (count % 2 == 0).then(|| open(folder.path()));
        write(folder.path(), "settings.toml", bytes);
        let mut saves = running.unwrap_or_else(|| open(folder.path()));
        saves.change_settings(Settings {
            music_volume: Volume(count + 4),
            sound_volume: Volume(count),
            ..saves.settings()
        });
        let aside = format!("settings.toml.set-aside-{count}");
        assert!(
            matches!(&saves.notices[..], [one] if one.contains(cause) && one.ends_with(&aside)),
            "{:?}",
            saves.notices
        );
        assert_eq!(read(folder.path(), &aside), bytes);
        assert_eq!(open(folder.path()).settings().sound_volume.0, count);
    }
}

#[test]
fn settings_that_were_typed_by_hand_read_as_clean_ones_do() {
    let folder = tempfile::tempdir().unwrap();
    let typed = "\u{feff}Version = 1\r\n[Settings]\r\nQuality = 'HIGH'\r\nmusic_volume = 7.0\r\n";
    write(folder.path(), "settings.toml", typed);
    let mut saves = open(folder.path());
    let expected =
        Settings { quality: QualityChoice::High, music_volume: Volume(7), ..Settings::default() };
    assert_eq!(saves.settings(), expected);
    saves.change_settings(Settings { vsync: false, ..expected });
    assert_eq!(
        (open(folder.path()).settings(), saves.notices.len()),
        (Settings { vsync: false, ..expected }, 0)
    );
}

#[test]
fn copies_of_the_game_that_save_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [mut one, mut other] = [0; 2].map(|_| open(folder.path()));
    one.change_settings(Settings { vsync: false, ..one.settings() });
    other.change_settings(Settings { colour_blind: true, ..other.settings() });
    one.keep_campaign(&campaign(1, 3));
    other.keep_campaign(&campaign(1, 1));
    std::thread::scope(|scope| {
        for people in 2..=8 {
            let mut saves = open(folder.path());
            scope.spawn(move || {
                (1..=4).for_each(|races| saves.keep_campaign(&campaign(people, races)))
            });
        }
    });
    let saves = open(folder.path());
    assert_eq!(
        saves.settings(),
        Settings { vsync: false, colour_blind: true, ..Settings::default() }
    );
    let races = |people| saves.campaign(campaign(people, 0)).races.len();
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(races), [3, 4, 4, 4, 4, 4, 4, 4]);
}

#[test]
fn a_save_that_names_a_missing_track_vehicle_or_cup_loads_and_keeps_those_entries() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "records.toml", RECORDS);
    let gone = Campaign { cup: "A cup that has gone".to_owned(), ..campaign(1, 2) };
    open(folder.path()).keep_campaign(&gone);
    open(folder.path()).keep_campaign(&campaign(1, 1));

    let game = super::sofa::aided(Some(folder.path()));
    let trial = micro_machines::menus::Plan {
        mode: micro_machines::rules::Mode::TimeTrial,
        laps: Some(1),
        ..micro_machines::menus::Plan::new(0)
    };
    super::sofa::Sofa::racing(&game, &trial).drive_home();
    let saves = open(folder.path());
    let tracks: Vec<_> = saves.records().iter().map(|record| record.track.as_str()).collect();
    assert_eq!(tracks, ["A track that has gone", "Breakfast Dash"]);
    assert_eq!(
        (saves.campaign(Campaign { races: Vec::new(), ..gone.clone() }), saves.notices.len()),
        (gone, 0)
    );
}

#[test]
fn killing_the_game_while_it_saves_a_hundred_times_loses_no_earlier_save() {
    let sandbox = Sandbox::new();
    let folder = sandbox.0.path();
    write(folder, "records.toml", RECORDS);
    open(folder).keep_campaign(&campaign(1, 2));
    open(folder).change_settings(Settings { music_volume: Volume(3), ..Settings::default() });
    let drafts = || {
        let names =
            folder.join("saves").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().starts_with(".tmp")).collect::<Vec<_>>()
    };
    // A held key changes the setting, and so saves it, for as long as the game lives.
    let line = format!(
        "race --headless --cars 1 --track kidney.toml --press {TO_THE_CAMERA},ArrowRight@19-99999999,Enter@99999999"
    );
    fs::write(folder.join("kidney.toml"), format!("scenery = false\n{}", super::paddock::KIDNEY))
        .unwrap();
    let mut caught = 0;
    for _ in 0..100 {
        let (old, mut game) =
            (drafts(), sandbox.command(&line).stdout(Stdio::null()).spawn().unwrap());
        while drafts().iter().all(|draft| old.contains(draft)) {
            assert!(game.try_wait().unwrap().is_none(), "the game ended without saving");
        }
        game.kill().and_then(|()| game.wait()).unwrap();
        caught += drafts().len();
        assert!(drafts().len() <= 1, "drafts pile up");
        let saves = open(folder);
        assert_eq!((saves.settings().music_volume.0, &saves.notices[..]), (3, &[][..]));
        assert_eq!((saves.records().len(), saves.campaign(campaign(1, 0)).races.len()), (1, 2));
    }
    assert!(caught > 0, "no kill came in the middle of a save");
}

#[test]
#[cfg(unix)]
fn saving_to_a_full_disk_keeps_the_old_save_and_says_so() {
    let sandbox = Sandbox::new();
    let folder = sandbox.0.path();
    open(folder).change_settings(Settings { vsync: false, ..Settings::default() });
    let (before, line) = (
        read(folder, "settings.toml"),
        format!("race --headless --press {TO_THE_CAMERA},Enter@19"),
    );
    // No file may grow, which is how a full disk looks to a program.
    let mut starved = std::process::Command::new("sh");
    starved.args([
        "-c",
        "trap '' XFSZ; ulimit -f 0; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_micro-machines"),
    ]);
    let output =
        starved.args(sandbox.command(&line).get_args()).current_dir(folder).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && message.contains("settings.toml: cannot be written"),
        "{message}"
    );
    assert_eq!(read(folder, "settings.toml"), before);
    sandbox.json(&line);
    assert_eq!(open(folder).settings().camera, CameraStyle::Overhead);
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_nobody_watches_writes_no_saves_unless_it_is_given_a_folder() {
    let home = tempfile::tempdir().unwrap();
    let mut game = std::process::Command::new(env!("CARGO_BIN_EXE_micro-machines"));
    game.args(["race", "--headless", "--press", &format!("{TO_THE_CAMERA},Enter@19")]);
    assert!(game.env("XDG_DATA_HOME", home.path()).status().unwrap().success());
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}
