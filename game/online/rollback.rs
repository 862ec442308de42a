//! Conducts an online race: gives ggrs this machine's commands, keeps pace with the others, and compares hashes.

use super::exchange::Exchange;
use super::messages::Check;
use super::{Heat, Party, Simulation, Timeline, WINDOW, locked};
use crate::controls::Command;
use crate::rules::{PerCar, Race};
use crate::scripts::{Connection, Hud, Mismatch, Relayed, Seat, Venue};
use ggrs::{Frame, GgrsError, P2PSession, PlayerType, SessionBuilder, SessionState};
use mm3d_engine::prelude::*;
use mm3d_engine::scene::{Conductor, STEPS_PER_SECOND};
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The race counts as built after this many steps, by when its first and slowest pictures have been drawn.
const WARMING: u32 = 15;
/// After the finish, the others' last hashes are awaited for this many steps.
const LINGERING: u32 = 10 * STEPS_PER_SECOND;
/// Time slows by this much for each step that this machine is ahead, down to the second figure.
const YIELDING: [f32; 2] = [0.02, 0.85];
/// The autopilot tries its weapon once in this many steps.
const FIRING: u64 = 90;

pub struct Rollback {
    party: Party,
    heat: Arc<Mutex<Heat>>,
    session: P2PSession<Simulation>,
    timeline: Timeline,
    /// The handles of the people here.
    here: Range<usize>,
    autopilot: bool,
    connection: Connection,
    warmed: u32,
    lingered: u32,
    /// The latest tick that no input can change.
    sure: usize,
    /// How far the inputs went when ggrs last had to wait for more.
    stalled_at: Option<Frame>,
    /// Each starter's check that waits for this machine to get as far.
    checks: Vec<Check>,
}

fn refused(cause: GgrsError) -> Error {
    format!("the online race cannot go on: {cause}").into()
}

/// What the AI would ask of a person's car in the coming step.
pub fn autopilot(scene: &Scene, car: Entity, handle: usize) -> Result<Command> {
    let mut advice = scene.get::<Relayed>(car)?.advice;
    advice.fire = (scene.tick() + 11 * handle as u64).is_multiple_of(FIRING);
    Ok(advice)
}

impl Rollback {
    pub fn new(party: Party, heat: Arc<Mutex<Heat>>, autopilot: bool) -> Result<Self> {
        let known = locked(&heat);
        // The host says who has gone.
        let never = Duration::from_secs(1 << 24);
        let mut builder = SessionBuilder::new()
            .with_max_prediction_window(WINDOW as usize)
            .with_sparse_saving_mode(true)
            .with_disconnect_timeout(never)
            .with_disconnect_notify_delay(never)
            .with_num_players(known.people())
            .map_err(refused)?;
        for starter in 0..known.starters.len() {
            let kind =
                if starter == known.own { PlayerType::Local } else { PlayerType::Remote(starter) };
            for handle in known.people_at(starter) {
                builder = builder.add_player(kind, handle).map_err(refused)?;
            }
        }
        let (here, checks) = (known.here(), vec![Check::default(); known.starters.len()]);
        drop(known);
        let mut session =
            builder.start_p2p_session(Exchange::new(heat.clone())).map_err(refused)?;
        // Its greetings are answered on the spot.
        (0..16).for_each(|_| session.poll_remote_clients());
        if session.current_state() != SessionState::Running {
            return Err(refused(GgrsError::NotSynchronized));
        }
        let (timeline, connection) = (Timeline::new(1), Connection::default());
        Ok(Self {
            party,
            heat,
            session,
            timeline,
            here,
            autopilot,
            connection,
            warmed: 0,
            lingered: 0,
            sure: 0,
            stalled_at: None,
            checks,
        })
    }

    fn ask(&self, scene: &mut Scene, input: &InputHandler, handle: usize) -> Result<Command> {
        let Venue { course, cars } = Venue::of(scene)?;
        let (car, nth) = (cars[handle], handle - self.here.start + 1);
        if self.autopilot {
            return autopilot(scene, car, handle);
        }
        // The keys are working a menu.
        if scene.script::<Hud>(Hud::TAG).is_ok_and(|hud| hud.covered) {
            return Ok(Command::default());
        }
        let advice = scene.get::<Relayed>(car)?.advice;
        Seat::ask(scene, input, &course, (car, nth), advice)
    }

    /// Says whether the coming step is to be run.
    fn advance(&mut self, scene: &mut Scene, input: &InputHandler) -> Result<bool> {
        self.timeline.mark(scene)?;
        let heat = locked(&self.heat);
        let ended = |starter: &usize| *starter != heat.own && heat.inputs[*starter].is_closed();
        let gone: PerCar<usize> =
            (0..heat.starters.len()).filter(ended).map(|it| heat.people_at(it).start).collect();
        drop(heat);
        // After this, ggrs has every input of those who have gone. It refuses those that it has let go already.
        self.session.poll_remote_clients();
        let mut parted = false;
        gone.into_iter().for_each(|it| parted |= self.session.disconnect_player(it).is_ok());
        // Asking again would only run the same steps again.
        if !parted && self.stalled_at == Some(self.session.confirmed_frame()) {
            return Ok(false);
        }

        let (cars, mut seats) = (Venue::of(scene)?.cars, PerCar::new());
        for handle in self.here.clone() {
            let command = self.ask(scene, input, handle)?;
            self.session.add_local_input(handle, command.into()).map_err(refused)?;
            seats.push((cars[handle], *scene.get::<Seat>(cars[handle])?));
        }
        let requests = self.session.advance_frame().map_err(refused)?;
        self.party.flush();
        let goes = self.timeline.fulfil(scene, requests)?;
        seats.into_iter().try_for_each(|(car, seat)| scene.get_mut(car).map(|it| *it = seat))?;

        let confirmed = self.session.confirmed_frame();
        self.stalled_at = (!goes).then_some(confirmed);
        self.sure = ((confirmed + 1) as usize).min(self.timeline.marks.len() - 1);
        self.connection.finished = self.timeline.marks[self.sure].over;
        Ok(goes)
    }

    fn compare_hashes(&mut self, heat: &mut Heat) {
        let (marks, finished) = (&self.timeline.marks, self.connection.finished);
        let Some(own) = marks.get(self.sure).filter(|_| !heat.alone) else { return };
        heat.check = Check { tick: self.sure as u32, hash: own.hash };
        for starter in 0..heat.starters.len() {
            let Check { tick, hash } = self.checks[starter];
            // Once a race is over, its hash stays as it is.
            if tick as usize > self.sure && !finished {
                continue;
            }
            self.checks[starter] = heat.starters[starter].check;
            if hash != marks[self.sure.min(tick as usize)].hash {
                let number = heat.people_at(starter).start + 1;
                self.connection.mismatch.get_or_insert(Mismatch { number, tick });
                // The host's race is the one that counts.
                if heat.starters[starter].id == 0 {
                    heat.go_on_alone();
                }
            }
        }
    }
}

impl Conductor for Rollback {
    fn before_step(&mut self, scene: &mut Scene, input: &InputHandler) -> Result<bool> {
        let under_way = locked(&self.heat).under_way;
        let goes = self.connection.finished || (under_way && self.advance(scene, input)?);

        let shared = self.heat.clone();
        let mut heat = locked(&shared);
        self.warmed = self.warmed.saturating_add(1);
        heat.built |= self.warmed >= WARMING;
        // The hashes that have just come are compared before the race is called settled.
        (0..2).for_each(|_| self.compare_hashes(&mut heat));
        let connection = &mut self.connection;
        if connection.finished {
            heat.leave();
        }
        connection.waited = if goes { 0 } else { connection.waited.saturating_add(1) };
        (connection.ping, connection.alone) = (heat.ping, heat.alone);
        let all_done = heat.starters.iter().all(|starter| starter.done);
        self.lingered = self.lingered.saturating_add(connection.finished.into());
        connection.settled = connection.finished
            && (all_done || heat.alone || heat.is_cut_off || self.lingered > LINGERING);
        let lead = if connection.finished { 0 } else { heat.lead.saturating_sub(1) };
        scene.time_scale = (1.0 - YIELDING[0] * f32::from(lead)).max(YIELDING[1]);
        scene.insert(Race::TAG, *connection).map(|()| goes)
    }
}

impl Drop for Rollback {
    fn drop(&mut self) {
        locked(&self.heat).leave();
    }
}
