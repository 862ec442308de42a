//! The other games and the tools.

use super::files;
use crate::duel::{self, Control, DuelEffects};
use crate::formats::{Catalogue, Kind};
use crate::menus::Menus;
use crate::menus::page::{Page, rect};
use crate::scenes;
use crate::snow_house::{self, Surfaces};
use mm3d_engine::input::Button;
use mm3d_engine::prelude::*;
use mm3d_engine::tools::EffectEditor;
use std::path::Path;

type Extra = (&'static str, fn(&Menus) -> Result<Scene>, &'static str);

const EXTRAS: [Extra; 6] = [
    (
        "The original game",
        |menus| scenes::classic(&menus.game.catalogue, &menus.game.effects, menus.plan.seed),
        "One car, five lives and seven oranges",
    ),
    (
        "Space duel",
        |menus| space_duel(menus, Control::Machine(menus.plan.difficulty)),
        "Against the machine",
    ),
    ("Space duel for two", |menus| space_duel(menus, Control::Person), "On one keyboard"),
    (
        "Snow house",
        |menus| {
            snow_house::scene(
                &Surfaces::default(),
                menus.game.catalogue.played("chimney")?,
                menus.plan.seed,
            )
        },
        "A winter scene to walk through",
    ),
    (
        "Particle lab",
        |menus| scenes::particle_lab(menus.plan.seed),
        "How particles move, a step at a time",
    ),
    (
        "Particle editor",
        |menus| effect_editor(&menus.game.catalogue, None)?.into_scene(menus.plan.seed),
        "Make an effect, or change one of the game's",
    ),
];

fn space_duel(menus: &Menus, enemy: Control) -> Result<Scene> {
    let effects = DuelEffects::load(|name| menus.game.catalogue.played(name))?;
    duel::scene([Control::Person, enemy], &effects, menus.plan.seed)
}

/// The editor, with that effect open and the catalogue's to choose from.
pub fn effect_editor(catalogue: &Catalogue, file: Option<&Path>) -> Result<EffectEditor> {
    let mut editor =
        EffectEditor::new(file.map(|file| catalogue.effect(file)).transpose()?.unwrap_or_default());
    // One of the player's own that is broken is only left off the list; opening it says what is wrong.
    let presets = catalogue
        .effects()
        .into_iter()
        .filter_map(|name| Some((name.clone(), catalogue.effect(name).ok()?)));
    editor.presets = [("plain".to_owned(), Effect::default())].into_iter().chain(presets).collect();
    editor.wants = |file| matches!(Kind::of(file), Ok(Kind::Effect | Kind::Image) | Err(_));
    editor.folder = catalogue.effects_dir().unwrap_or(editor.folder);
    editor.name = file.map_or(editor.name, |name| name.to_string_lossy().to_lowercase());
    Ok(editor)
}

/// These are played with keys, and Esc leaves them. This lets someone with only a pad out again.
pub fn with_a_way_out(mut scene: Scene) -> Result<Scene> {
    #[derive(Clone)]
    struct WayOut;

    impl Script for WayOut {
        fn while_paused(&self) -> bool {
            true
        }

        fn on_update(&mut self, ctx: &mut Context) -> Result {
            let pressed = |pad| {
                [PadButton::Start, PadButton::East]
                    .map(|it| ctx.input.pressed(Button::Pad(pad, it)))
            };
            if ctx.input.pads().flat_map(pressed).any(|pressed| pressed) {
                ctx.quit();
            }
            Ok(())
        }
    }

    let entity = scene.create_entity("")?;
    scene.add_script(entity, WayOut).map(|()| scene)
}

pub fn extras(_: &Menus, _: &Context) -> Page {
    let (mut page, list) = (Page::titled("Extras"), rect(-190.0, -210.0, 380.0, 420.0));
    let row = |index| list.cell([1, EXTRAS.len() + 1], 9.0, index);
    page.panel(list.grown(18.0));
    for (index, (name, build, note)) in EXTRAS.into_iter().enumerate() {
        page.button(name, row(index), move |menus: &mut Menus, ctx: &mut Context, _| {
            ctx.visit(with_a_way_out(build(menus)?)?);
            Ok(())
        })
        .noted(format!("{note}. Esc comes back"));
    }
    page.button("Model viewer", row(EXTRAS.len()), files::chosen_from(models, &[]))
        .noted("Your own glTF and OBJ models, and images");
    page
}

fn models(menus: &Menus, _: &Context) -> Page {
    let folder = menus.game.catalogue.data_dir.as_ref().map(|dir| dir.join("models"));
    let wanted = |path: &Path| {
        Model::is_model(path) || mm3d_engine::image::ImageFormat::from_path(path).is_ok()
    };
    let words = [
        "Models and images",
        "Put glTF, GLB, OBJ, PNG, JPEG, BMP or TGA files in the folder below.",
    ];
    files::list(menus, words, folder, wanted, |_, path| {
        with_a_way_out(scenes::viewer(path, true, false)?)
    })
}
