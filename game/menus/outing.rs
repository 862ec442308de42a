//! A race that people are playing: starting it, pausing it, and keeping what came of it.

use super::{Game, Menus, Plan, pages};
use crate::controls::{Bindings, Control, Device, Nudge};
use crate::formats::{Programme, Replay};
use crate::rules::{CUPS, Mode, Race, race_time};
use crate::scenes::{self, RaceSetup};
use crate::scripts::{Connection, Hands, Recording, Seat, TimeTrial};
use crate::settings::Settings;
use mm3d_engine::input::InputEvent;
use mm3d_engine::prelude::*;
use std::sync::{Arc, Mutex};

/// A pad's accelerator also accepts, so the results wait until it has not been pumped for this many steps.
const QUIET_STEPS: u32 = 45;

/// A race as it was left.
pub struct Kept {
    pub replay: Replay,
    pub race: Race,
}

/// Is given the latest race that was finished, or failing that the one that was left.
pub type Keeper = Arc<Mutex<Option<Kept>>>;

/// What the menus know of the race under them.
#[derive(Clone)]
pub struct Outing {
    pub programme: Arc<Programme>,
    keeper: Option<Keeper>,
    /// Whether its result has gone into the saves, and to the keeper.
    pub settled: bool,
    handed_over: bool,
    /// As they were when the race was built.
    settings: Settings,
    /// Steps since a button that accepts was last pressed.
    quiet: u32,
    /// The pads that were unplugged while somebody was using them.
    pub unplugged: Vec<u8>,
}

impl Outing {
    pub(super) fn new(programme: Programme, keeper: Option<Keeper>, settings: Settings) -> Self {
        let (programme, unplugged) = (Arc::new(programme), Vec::new());
        Self {
            programme,
            keeper,
            settled: false,
            handed_over: false,
            settings,
            quiet: 0,
            unplugged,
        }
    }

    /// They hold the keys of the first person who drives with any.
    pub(super) fn touch_controls(&self, plan: &Plan, bindings: &Bindings) -> TouchControls {
        let set = plan.players.iter().find_map(|player| match player.device {
            Device::Keys(set) => Some(set),
            _ => (plan.players.len() == 1).then_some(0),
        });
        let card = &self.programme.card;
        let mut controls = set.map_or_default(|set| bindings.touch_controls(set, card.power_ups));
        controls.switches.push(("Pause", Key::Escape));
        if let Some(keys) =
            set.map(|set| bindings.keys[set]).filter(|_| card.mode != Mode::Elimination)
        {
            let key = |control: Control| keys[control as usize];
            controls
                .switches
                .extend([("Rescue", key(Control::Rescue)), ("Camera", key(Control::Camera))]);
        }
        controls
    }
}

impl Game {
    /// The race, with its pause menu. It is built again, on the spot, when its track's or a vehicle's file changes.
    pub fn race(&self, plan: &Plan, keeper: Option<Keeper>) -> Result<Scene> {
        let (game, plan) = (self.clone(), plan.clone());
        scenes::reloading(
            move || game.unwatched_race(&plan, keeper.clone()),
            scenes::carry_on_racing,
        )
    }

    fn unwatched_race(&self, plan: &Plan, keeper: Option<Keeper>) -> Result<Scene> {
        let programme = plan.programme(&self.catalogue)?;
        let alone = plan.players.len() == 1;
        let devices =
            plan.players.iter().map(|it| if alone { Device::Anything } else { it.device });
        let setup = RaceSetup {
            hands: devices.map(Hands::Device).collect(),
            ..RaceSetup::new(&programme, &self.effects)
        };
        self.race_of(setup, programme, plan, keeper)
    }

    /// The race of `setup`, with its pause menu. Its replay will say that it was of `programme`.
    pub fn race_of(
        &self,
        mut setup: RaceSetup,
        programme: Programme,
        plan: &Plan,
        keeper: Option<Keeper>,
    ) -> Result<Scene> {
        let (settings, people) = (self.settings(), setup.hands.len());
        setup.colour_blind = settings.colour_blind;
        let against_the_clock = setup.card.mode == Mode::TimeTrial && setup.card.entries.len() == 1;
        let targets = against_the_clock.then(|| scenes::targets(&setup)).transpose()?;
        let mut scene = scenes::race(setup)?;
        scenes::watch(&mut scene, people, settings)?;
        if let Some(targets) = targets {
            let mut saves = self.saves();
            scenes::time_trial(
                &mut scene,
                targets,
                saves.best_time(&programme),
                saves.ghost(&programme),
            )?;
        }
        let outing = Outing::new(programme, keeper, settings);
        Menus::add(&mut scene, self, plan.clone(), Some(outing), &[]).map(|()| scene)
    }
}

impl Menus {
    /// Starts the race that has been planned.
    pub(super) fn start(&mut self, ctx: &mut Context) -> Result {
        self.plan.seed = self.plan.seed.wrapping_add(1);
        ctx.change_scene(self.game.race(&self.plan, None)?);
        Ok(())
    }

    pub(super) fn restart(&mut self, ctx: &mut Context) -> Result {
        let built_in = |settings: Settings| (settings.camera, settings.colour_blind);
        let restyled =
            |outing: &Outing| built_in(outing.settings) != built_in(self.game.settings());
        match &self.outing {
            // After a time trial there may be a new ghost to race.
            Some(outing)
                if restyled(outing) || (outing.settled && self.plan.mode == Mode::TimeTrial) =>
            {
                ctx.change_scene(self.game.race(&self.plan, outing.keeper.clone())?);
            }
            _ => ctx.request(Request::Rewind),
        }
        Ok(())
    }

    pub(super) fn replay(&self, scene: &Scene) -> Result<Replay> {
        Replay::of(scene, &self.outing.as_ref().ok_or("there is no race")?.programme)
    }

    /// Pauses, restarts and shows the results, as the race and its drivers ask. Says whether that used the input.
    pub(super) fn attend(&mut self, ctx: &mut Context, nudge: Nudge) -> Result<bool> {
        let (input, bindings) = (ctx.input, self.game.settings().bindings);
        let (results, over, cheering) = Race::of(ctx.scene).map(|race| {
            (race.shows_results(), race.over, race.cheering(race_time(ctx.scene.tick())))
        })?;
        // Online, a race that seems over may yet be rolled back.
        let connection = ctx.scene.get::<Connection>(Race::TAG).ok().map(|it| *it);
        if connection.map_or(over, |connection| connection.finished) {
            self.settle(ctx.scene)?;
        }
        // With others on the keyboard, a letter is too easily hit by mistake.
        let letter =
            |key| self.plan.players.len() <= 1 && !bindings.uses(key) && input.pressed(key);
        let (pause, restart) =
            (nudge.pause || letter(Key::KeyP), input.pressed(Key::Backspace) || letter(Key::KeyR));
        let Some(outing) = &mut self.outing else { return Ok(false) };
        outing.quiet = if nudge.accept { 0 } else { outing.quiet.saturating_add(1) };
        let ready = !cheering && outing.quiet > QUIET_STEPS;
        let seats = || ctx.scene.query::<&Seat>();
        let in_use = |pad| seats().any(|(_, seat)| seat.using == Device::Pad(pad));
        let mut interrupted = input.focus_lost() && seats().next().is_some();
        for event in input.events() {
            match *event {
                InputEvent::PadDisconnected(pad) if in_use(pad) => {
                    outing.unplugged.push(pad);
                    interrupted = true;
                }
                InputEvent::PadConnected(pad) => outing.unplugged.retain(|&other| other != pad),
                _ => {}
            }
        }

        let (depth, paused) = (self.depth(), ctx.scene.is_paused());
        if connection.is_some() {
            // Nothing stops it, and nothing starts it again.
            match depth {
                0 if results && ready => self.open(pages::results),
                0 if !results && pause => self.open(pages::paused),
                1 if (pause || nudge.back || results) && !self.shows_the_hud() => self.close(),
                _ => return Ok(depth == 0),
            }
        } else if restart && depth <= 1 && !(results && self.plan.cup.is_some()) {
            self.restart(ctx)?;
        } else if depth == 0 && (paused || (!results && (pause || interrupted))) {
            ctx.scene.set_paused(true);
            self.open(pages::paused);
        } else if depth == 1 && paused && (pause || nudge.back) {
            self.resume(ctx);
        } else if depth == 0 && results && ready {
            self.open(pages::results);
        } else {
            return Ok(depth == 0);
        }
        Ok(true)
    }

    pub(super) fn resume(&mut self, ctx: &mut Context) {
        ctx.scene.set_paused(false);
        self.close();
    }

    /// Hands the race to its keeper and, once every person is home, keeps any record and the cup's points.
    ///
    /// Rivals who are still racing are placed as they stand.
    pub(super) fn settle(&mut self, scene: &Scene) -> Result {
        let (Some(outing), race) = (&mut self.outing, Race::of(scene)?) else { return Ok(()) };
        let replay = || Replay::of(scene, &outing.programme);
        if let Some(mut kept) = outing.keeper.as_ref().and_then(|keeper| keeper.lock().ok())
            && !outing.handed_over
            && (race.shows_results() || kept.as_ref().is_none_or(|kept| !kept.race.shows_results()))
        {
            *kept = Some(Kept { replay: replay()?, race: race.clone() });
        }
        outing.handed_over = race.over;
        if !race.shows_results() || std::mem::replace(&mut outing.settled, true) {
            return Ok(());
        }
        let (winner, edited) = (&race.standings[0], scene.get::<Recording>(Race::TAG)?.edited);
        if let (Ok(trial), Some(time)) = (scene.get::<TimeTrial>(Race::TAG), winner.finish)
            && winner.human
            && !edited
        {
            self.game.saves().offer_record(&replay()?, trial.targets.earned(time));
        }
        if let Some((cup, campaign)) = &mut self.plan.cup {
            campaign.races.push(race.standings.iter().map(|entrant| entrant.number).collect());
            if campaign.is_finished(&CUPS[*cup]) {
                campaign.best_place =
                    campaign.best_place.into_iter().chain([campaign.place()]).min();
            }
            self.game.saves().keep_campaign(campaign);
        }
        Ok(())
    }
}
