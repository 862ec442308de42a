//! An online race under the menus: building it, telling of what befalls it, and leaving it.

use super::{name_of, sentence};
use crate::controls::Device;
use crate::menus::Menus;
use crate::menus::outing::Outing;
use crate::menus::pages::{self, Choices};
use crate::online::messages::{Member, Roster};
use crate::online::{Heat, Rollback, locked, unpack};
use crate::rules::Race;
use crate::saves::Saves;
use crate::scenes::{self, RaceSetup};
use crate::scripts::{Connection, Hands, Mismatch, Relayed, Venue};
use mm3d_engine::prelude::*;
use std::sync::{Arc, Mutex};

/// What the player has been told of in this race.
#[derive(Clone, Default)]
pub struct Told {
    /// A bit for each car's number.
    gone: u16,
    alone: bool,
    mismatch: bool,
    /// That there will be no more races.
    ended: bool,
    /// The machines that wait for the next.
    waiting: Vec<u32>,
}

impl Told {
    /// Word of a friend who has come during the race, or is ready for another.
    fn next_to_wait(&mut self, roster: &Roster) -> Option<String> {
        let waits = |member: &Member| {
            member.id != roster.you
                && (member.ready || roster.starters.iter().all(|it| it.id != member.id))
        };
        let ((member, person), number) = roster
            .people()
            .zip(1..)
            .find(|((it, _), _)| waits(it) && !self.waiting.contains(&it.id))?;
        self.waiting.push(member.id);
        Some(format!("{} is waiting in the lobby", name_of(person, number)))
    }
}

/// Goes to the race of a new heat. Until its programme has come, it gives how much has, in hundredths.
pub fn enter(menus: &mut Menus, ctx: &mut Context, heat: Arc<Mutex<Heat>>) -> Result<Option<u8>> {
    let known = locked(&heat);
    let attendance = menus.online.attendance.as_mut().filter(|it| it.entered != known.id);
    let Some(attendance) = attendance else { return Ok(None) };
    let packed = match known.programme() {
        Err(share) if !known.has_left() => return Ok(Some((100.0 * share) as u8)),
        packed => packed,
    };
    (attendance.entered, attendance.told) = (known.id, Told::default());
    drop(known);
    // Whoever got ready again while the track was coming is not ready for the race after this one.
    attendance.party.guest(|guest| guest.ready = false);
    let packed = packed.or(Err("The track did not come in time. You can be in the next race"))?;
    let scene = race(menus, &heat, &packed).inspect_err(|_| locked(&heat).leave())?;
    ctx.change_scene(scene);
    Ok(None)
}

fn race(menus: &Menus, heat: &Arc<Mutex<Heat>>, packed: &[u8]) -> Result<Scene> {
    let Menus { game, plan, online, .. } = menus;
    let attendance = online.attendance.as_ref().ok_or("there is no party")?;
    let people = locked(heat).people();
    let here = locked(heat).here();
    let (programme, settings) = (unpack(packed, people)?, game.settings());
    let device = |nth: usize| {
        plan.players.get(nth).filter(|_| here.len() > 1).map_or(Device::Anything, |it| it.device)
    };
    let hands = |handle| Hands::Online(here.contains(&handle).then(|| device(handle - here.start)));
    let setup = RaceSetup {
        hands: (0..people).map(hands).collect(),
        colour_blind: settings.colour_blind,
        ..RaceSetup::new(&programme, &game.effects)
    };
    let mut scene = scenes::race(setup)?;
    scene.insert(Race::TAG, Connection::default())?;
    let Venue { cars, .. } = Venue::of(&scene)?;
    scenes::watch_from(&mut scene, &cars[here], settings)?;
    scene.set_conductor(Rollback::new(
        attendance.party.clone(),
        heat.clone(),
        attendance.terms.autopilot,
    )?);
    let outing = Outing::new(programme, attendance.terms.keeper.clone(), settings);
    Menus::add(&mut scene, game, plan.clone(), Some(outing), &[])?;
    scene.script_mut::<Menus>(Menus::TAG)?.online = online.clone();
    Ok(scene)
}

impl Menus {
    pub(super) fn follow_online_race(&mut self, scene: &Scene) -> Result {
        let Some(attendance) = &mut self.online.attendance else { return Ok(()) };
        let (race, connection) = (Race::of(scene)?, *scene.get::<Connection>(Race::TAG)?);
        let (told, mut news) = (&mut attendance.told, Vec::new());
        for entrant in race.standings.iter().filter(|it| !it.human && scene.has::<Relayed>(it.car))
        {
            if told.gone & 1 << entrant.number == 0 && !connection.alone {
                news.push(format!("{} has left. The AI has their car", entrant.name));
            }
            told.gone |= 1 << entrant.number;
        }
        let why = attendance.party.guest(|guest| guest.ended().map(sentence));
        // The race hears of it a step later than the party.
        let ends = why.is_some()
            && (connection.alone || connection.finished)
            && !std::mem::replace(&mut told.ended, true);
        if connection.alone && !std::mem::replace(&mut told.alone, true) {
            let why = why.unwrap_or_else(|| "This machine has dropped out of the race".into());
            news.push(format!("{why}. The AI has the other cars"));
        } else if ends {
            news.extend(why);
        }
        if race.shows_results() && !told.ended {
            attendance
                .party
                .guest(|guest| news.extend(guest.roster().and_then(|it| told.next_to_wait(it))));
        }
        if let Some(Mismatch { number, tick }) = connection.mismatch
            && !std::mem::replace(&mut told.mismatch, true)
        {
            let other =
                race.standings.iter().find(|it| it.number == number).map_or("", |it| &it.name);
            // Even a run that keeps no saves keeps this.
            let kept =
                Saves::open(self.game.catalogue.data_dir.clone()).keep_replay(&self.replay(scene)?);
            let kept = kept.map_or_else(
                |cause| format!("was not saved: {cause}"),
                |path| format!("is in {}", path.display()),
            );
            news.insert(0, format!("By step {tick}, this race was not the same as that of {other}. Its replay {kept}"));
        }
        self.game.saves().notices.extend(news);
        if ends {
            self.select(None);
            self.lay_out_again();
        }
        Ok(())
    }

    fn back_to_lobby(&mut self, ctx: &mut Context, ready: bool) -> Result {
        self.settle(ctx.scene)?;
        self.online.attendance.iter().for_each(|it| it.party.guest(|guest| guest.ready = ready));
        ctx.change_scene(self.game.lobby_of(&self.plan, self.online.clone())?);
        Ok(())
    }
}

fn to_lobby(menus: &mut Menus, ctx: &mut Context, _: i32) -> Result {
    menus.back_to_lobby(ctx, false)
}

fn leave(menus: &mut Menus, ctx: &mut Context, _: i32) -> Result {
    menus.leave_party();
    menus.leave_for(ctx, &[pages::title])
}

/// With the host gone, there is no lobby to go back to.
fn has_a_lobby(menus: &Menus) -> bool {
    menus.online.attendance.as_ref().is_some_and(|it| !it.told.ended)
}

fn leaving(menus: &Menus) -> &'static str {
    if menus.is_guest() { "Leave" } else { "Close the lobby" }
}

/// What the menu over a race offers, after the way back to it.
pub fn choices_during(menus: &Menus) -> Choices {
    let mut choices = Choices::new();
    if has_a_lobby(menus) {
        choices.push(("Back to the lobby", Box::new(to_lobby)));
    }
    choices.push((leaving(menus), Box::new(leave)));
    choices
}

pub fn choices_after(menus: &Menus) -> Choices {
    let again = |menus: &mut Menus, ctx: &mut Context, _| menus.back_to_lobby(ctx, true);
    let mut choices = Choices::new();
    if has_a_lobby(menus) {
        choices.push(("Race again", Box::new(again)));
        choices.push(("Back to the lobby", Box::new(to_lobby)));
    }
    choices.push(("Save replay", Box::new(pages::save_replay)));
    choices.push((leaving(menus), Box::new(leave)));
    choices
}
