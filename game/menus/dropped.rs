//! Opening whatever the player drops on the window, or picks in a browser.

use super::pages::{effect_editor, with_a_way_out};
use super::{Game, Menus, Plan};
use crate::formats::{Kind, Replay};
use crate::scenes;
use mm3d_engine::application::remark;
use mm3d_engine::prelude::*;
use std::path::{Path, PathBuf};

impl Game {
    /// A track or a vehicle is raced at once. Anything else is visited, and Esc comes back.
    ///
    /// Of several files, it is the one that may name the others. If that is bad, what is running goes on.
    pub fn open_dropped(&self, runner: &mut Runner, files: &[PathBuf]) -> Result {
        let kinds = files.iter().map(|file| (Kind::of(file), file));
        let Some((kind, file)) =
            kinds.min_by_key(|(kind, _)| kind.as_ref().map_or(u8::MAX, |&it| it as u8))
        else {
            return Ok(());
        };
        if let Ok(menus) = runner.scene.script_mut::<Menus>(Menus::TAG)
            && menus.is_online()
        {
            return menus.bring_to_the_lobby(kind?, file);
        }
        let menus = runner.scene.script::<Menus>(Menus::TAG);
        let mut plan = menus.map_or_else(|_| Plan::new(0), |menus| menus.plan.clone()).peopled();
        match kind? {
            Kind::Track => plan.track.clone_from(file),
            Kind::Vehicle => plan.choose_vehicle(0, file.clone()),
            Kind::Replay => return runner.visit(self.watch_file(file)?),
            Kind::Effect => {
                return runner.visit(effect_editor(&self.catalogue, Some(file))?.into_scene(0)?);
            }
            Kind::Model | Kind::Image => {
                return runner.visit(with_a_way_out(scenes::viewer(file, true, false)?)?);
            }
        }
        let race = self.race(&Plan { cup: None, ..plan }, None)?;
        while runner.is_visiting() {
            runner.leave()?;
        }
        runner.set_scene(race)
    }

    /// The replay in a file, from its start. How it came out when it was run again is remarked on.
    pub(super) fn watch_file(&self, file: &Path) -> Result<Scene> {
        let replay = Replay::load(file)?;
        let scene = self.watch(&replay, 0).map_err(|cause| Error::file(file, cause))?;
        if scene.script::<super::Viewer>(super::Viewer::TAG)?.simulated {
            let Replay { ticks, hash, .. } = replay;
            remark(&format!("{:?}: {ticks} steps simulated, to the state_hash {hash:016x}", file));
        }
        Ok(scene)
    }
}

impl Menus {
    /// Nothing may take a party's place. Its host may drop the next race's track or vehicle on the lobby.
    fn bring_to_the_lobby(&mut self, kind: Kind, file: &Path) -> Result {
        let (mut plan, chooses) = (self.plan.clone(), self.outing.is_none() && !self.is_guest());
        match kind {
            Kind::Track if chooses => plan.track = file.into(),
            Kind::Vehicle if chooses => plan.choose_vehicle(0, file.into()),
            _ => return Err(Error::file(file, "cannot be opened while you are playing online")),
        }
        plan.programme(&self.game.catalogue)?;
        self.plan = plan;
        self.lay_out_again();
        Ok(())
    }
}
