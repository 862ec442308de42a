//! What the track editor does to files: their comments and bytes, and work that is not saved.

use super::author::{author, editing};
use super::paddock::KIDNEY;
use micro_machines::rules::Setting;
use mm3d_engine::egui::{Event, Key as Typed, Modifiers, PointerButton};
use mm3d_engine::prelude::*;
use mm3d_engine::tools::Panel;
use std::path::Path;

#[test]
fn opening_and_saving_changes_no_byte_and_nor_does_a_change_that_is_put_back() -> Result {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/tracks").read_dir()?;
    let mut texts: Vec<String> =
        files.map(|file| std::fs::read_to_string(file?.path())).collect::<Result<_, _>>()?;
    texts.push(format!("\u{feff}# mine\n{KIDNEY}").replace('\n', "\r\n"));
    for text in texts {
        let (mut user, folder) = editing(&text)?;
        let (file, laps) = (folder.path().join("mine.toml"), user.track().laps.to_string());
        std::fs::remove_file(&file)?;
        user.command(Typed::S)?;
        assert_eq!(std::fs::read_to_string(&file)?, text);
        if text.contains("laps") {
            user.set("Laps", "9").and(user.set("Laps", &laps))?;
        } else {
            user.pull([40.0, 0.0], [40.0, -4.0]).and(user.command(Typed::S))?;
            assert_eq!(std::fs::read_to_string(&file)?, text.replace("[40, 0]", "[40, -4]"));
            user.command(Typed::Z)?;
        }
        user.command(Typed::S)?;
        assert_eq!(std::fs::read_to_string(&file)?, text);
    }
    Ok(())
}

const HAND_WRITTEN: &str = r#"# My own track
Name = "Kidney"   # after its shape
setting = "breakfast"
width = 7.0
scenery = false
road = [
  # The straight
  [0, 0], [40.0, 0],
  # The far end
  [60, 20], [45, 45], # tight
  [20, 30], [-10, 40], [-25, 15],
]
patch = [
  # Sticky
  { surface = "jam", at = [30, 15], radius = 2 }, # mind it
]

# Crockery
[[Prop]]
kind = "mug" # the red one
AT = [10, 15]
"#;

#[test]
fn changes_keep_a_hand_written_files_comments_order_and_spelling() -> Result {
    let (mut user, _folder) = editing(HAND_WRITTEN)?;
    user.click("Snap")?;
    user.pull([40.0, 0.0], [40.0, -3.0])?;
    user.click_table([60.0, 20.0]).and(user.tap(Typed::Delete))?;
    user.click_table([30.0, 15.0]).and(user.command(Typed::D))?;
    user.pull([10.0, 15.0], [5.0, 18.0]).and(user.tap(Typed::E))?;
    let expected = HAND_WRITTEN
        .replace("[40.0, 0]", "[40.0, -3]")
        .replace("[60, 20], ", "")
        .replace("# mind it\n", "# mind it\n  { at = [33, 18], surface = \"jam\", radius = 2 },\n")
        .replace("[10, 15]\n", "[5, 18]\nturn = 15\n");
    assert_eq!(user.panel.text(), expected);
    for _ in 0..9 {
        user.command(Typed::Z)?;
    }
    assert_eq!(user.panel.text(), HAND_WRITTEN);
    for _ in 0..9 {
        user.command(Typed::Y)?;
    }
    assert_eq!(user.panel.text(), expected);
    Ok(())
}

#[test]
fn unsaved_work_survives_a_crash_and_closing_asks_first() -> Result {
    let (mut user, folder) = editing(KIDNEY)?;
    let file = folder.path().join("mine.toml");
    user.pick("Setting", "garden")?;
    std::mem::forget(user);
    assert!(!author(folder.path(), Some("toaster".as_ref()))?.sees("never saved"));
    author(folder.path(), None)?.click("Later")?;

    let mut user = author(folder.path(), Some(&file))?;
    user.click("Recover them")?;
    assert_eq!(
        (user.track().setting, std::fs::read_to_string(&file)?),
        (Setting::Garden, KIDNEY.into())
    );
    for (answer, quits) in [("Cancel", false), ("Save them", true)] {
        assert!(!user.panel.may_close());
        user.send([]).and(user.send([])).and(user.click(answer))?;
        assert_eq!(user.runner.is_quitting(), quits);
    }
    assert_eq!(std::fs::read_to_string(&file)?, KIDNEY.replace("breakfast", "garden"));
    assert!(!author(folder.path(), None)?.sees("never saved"));
    Ok(())
}

#[test]
fn a_file_that_another_program_changes_is_followed_and_one_that_it_breaks_is_never_saved_over()
-> Result {
    let (mut user, folder) = editing(KIDNEY)?;
    let file = folder.path().join("mine.toml");
    std::fs::write(&file, KIDNEY.replace("Kidney", "Bean")).and(Ok(user.send([])))??;
    assert_eq!(user.track().name, "Bean");
    std::fs::write(&file, "name = half").and(Ok(user.send([])))??;
    user.command(Typed::S)?;
    assert_eq!(std::fs::read_to_string(&file)?, "name = half");
    assert!(std::fs::read_to_string(folder.path().join("bean-1.toml"))?.contains("Bean"));
    Ok(())
}

#[test]
fn comments_stay_when_points_go_and_travel_when_points_are_reordered() -> Result {
    let road =
        "[ [0, 0]\n, [40, 0] # a\n# b\n, [60, 20], [45, 45], [20, 30], [-10, 40], [-25, 15] ]";
    let (mut user, _folder) =
        editing(&format!("name = 'A'\nsetting = 'bath'\nwidth = 7\nroad = {road}\n"))?;
    user.click_table([40.0, 0.0]).and(user.tap(Typed::Delete))?;
    assert!(user.panel.text().contains("# a\n# b\n") && !user.panel.text().contains("[40, 0]"));

    let (mut user, _folder) = editing(HAND_WRITTEN)?;
    user.click_table([60.0, 20.0]).and(user.click("Start here"))?;
    assert!(
        user.panel.text().contains("[\n  # The far end\n  [60, 20], [45, 45], # tight\n  [20, 30]")
    );
    user.command(Typed::Z).and(user.click("Reverse the direction"))?;
    assert!(
        user.panel.text().contains("# The far end\n  [45, 45], [60, 20],"),
        "{}",
        user.panel.text()
    );
    assert!(user.track().road.direction(0.0).x < 0.0);
    Ok(())
}

#[test]
fn a_file_of_tables_is_edited_as_one_of_lists_is_and_esc_takes_a_drag_back() -> Result {
    let points = ["0, 0", "40, 0", "60, 20", "45, 45", "-25, 25"]
        .map(|at| format!("[[road]]\nat = [{at}]\n"));
    let prop = "[prop]\nkind = 'mug'\nat = [20, 15]\n[prop.script]\nname = 'spin'\n";
    let (mut user, _folder) =
        editing(&format!("name = 'A'\nsetting = 'school'\nwidth = 7\n{}{prop}", points.concat()))?;
    user.click_table([20.0, 15.0]).and(user.command(Typed::D))?;
    assert_eq!(Vec::from_iter(user.track().scripts.iter().map(Vec::len)), [1, 1]);
    user.tap(Typed::Escape).and(user.click_table([40.0, 0.0])).and(user.click("Start here"))?;
    assert_eq!(user.track().road.place(0.0, 0.0), vec2(40.0, 0.0));

    let (before, pos) = (user.panel.text().to_owned(), user.over([0.0, 0.0]));
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    user.send([
        Event::PointerMoved(pos),
        button(true),
        Event::PointerMoved(user.over([0.0, -9.0])),
    ])?;
    assert_ne!(user.panel.text(), before);
    user.tap(Typed::Escape).and(user.send([button(false)]))?;
    assert_eq!(user.panel.text(), before);
    Ok(())
}
