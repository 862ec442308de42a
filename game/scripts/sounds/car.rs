//! What one car sounds like: its engine, its tyres, and what happens to it.

use super::engines::{self, Engine, MADE_AT};
use super::{Cue, Gearbox, Hum, Library, play_loops, varied};
use crate::controls::Command;
use crate::rules::power_ups::Kit;
use crate::rules::{
    COUNTDOWN_TICKS, CarState, Out, Progress, Setting, Surface, Terrain, Trouble, Vehicle,
    VehicleModel,
};
use crate::scripts::car::is_knock;
use crate::scripts::trail::scrub;
use crate::scripts::{Hoop, PutBack};
use mm3d_engine::assets::Noise;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use smallvec::SmallVec;

/// A rival's loops are this loud beside a listener's own, so that a pack never drowns them.
const RIVAL: f32 = 0.4;
/// The share by which each car's engine is tuned from the one before's, so that no two beat as one.
const DETUNE: f32 = 0.013;
/// The share by which revs wander, a few times a second, so that a long straight is not one flat note.
const WANDER: f32 = 0.05;
/// In car lengths a second. It is slow, so that a toy's pace bends a pitch.
const SPEED_OF_SOUND: f32 = 110.0;
/// The closing speeds at which a knock is first heard, is a crash, and is as loud as it gets.
const KNOCK: [f32; 3] = [0.8, 8.0, 12.0];
/// The falling speeds at which a landing is first heard, and is as loud as it gets.
const LANDING: [f32; 2] = [1.5, 11.0];
/// A car that is this far from where it was a step ago has been put there, and has not landed.
const CARRIED: f32 = 0.9;
/// Steps after a knock in which a softer one is not heard, so that scraping along a wall is no rattle.
const KNOCK_TICKS: u64 = 6;

#[derive(Clone)]
pub struct CarSounds {
    setting: Setting,
    number: u8,
    gearbox: Gearbox,
    /// The car as it was in the step before, if that was heard.
    before: Option<(u64, CarState)>,
    /// The fastest that it has been falling since it was last on the ground.
    descent: f32,
    has_fallen: bool,
    /// The step and the speed of the latest knock.
    knock: (u64, f32),
}

impl CarSounds {
    pub fn new(setting: Setting, number: u8) -> Self {
        let gearbox = Gearbox::default();
        Self {
            setting,
            number,
            gearbox,
            before: None,
            descent: 0.0,
            has_fallen: false,
            knock: (0, 0.0),
        }
    }

    fn play(&self, ctx: &mut Context, sound: &Sound, volume: f32, pitch: f32) -> Result {
        let (place, pitch) = (ctx.pose()?.position, pitch * varied(ctx.scene, self.number.into()));
        let share = if ctx.scene.has::<ListenerComponent>(ctx.entity) { 1.0 } else { RIVAL.sqrt() };
        ctx.scene.play_sound(&sound.with(volume * share, pitch), place)
    }

    /// The volume and the pitch of all its loops, for whoever is listening.
    fn perspective(ctx: &Context, car: &CarState) -> (f32, f32) {
        let listeners =
            || ctx.scene.query::<(&ListenerComponent, &CarState)>().map(|(_, it)| *it.1);
        // Eight players' cars together are about as loud as one's.
        let share = (listeners().count().max(1) as f32).sqrt().recip();
        if ctx.scene.has::<ListenerComponent>(ctx.entity) {
            return (share, 1.0);
        }
        let distance = |other: &CarState| other.place.distance(car.place);
        let parting =
            listeners().min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(0.0, |ear| {
                (car.velocity - ear.velocity).dot(car.place - ear.place) / (distance(&ear) + 1.0)
            });
        (RIVAL * share, 1.0 / (1.0 + (parting / SPEED_OF_SOUND).clamp(-0.3, 0.3)))
    }

    fn engine(
        &mut self,
        ctx: &mut Context,
        car: &CarState,
        before: &CarState,
    ) -> Result<[Sound; 2]> {
        let (model, top_speed) = ctx.get::<Vehicle>().map(|it| (it.model, it.top_speed))?;
        let (asked, speed) = (ctx.get::<Command>()?.throttle(), car.forward_speed());
        // A film of a race has no commands, but a car that is gaining speed is pulling.
        let gaining = (speed.abs() - before.forward_speed().abs()) / ctx.dt;
        let braking = asked * speed < 0.0 && speed.abs() > 0.3;
        let throttle = if braking { 0.0 } else { asked.abs().max(smoothstep(0.0, 3.0, gaining)) };
        let gripping = car.surface.is_some() && ctx.scene.tick() >= COUNTDOWN_TICKS;
        let wheels = speed.abs() + 0.3 * throttle * car.sideways_speed().abs();
        if self.gearbox.step(
            Engine::of(model).gears,
            gripping.then_some(wheels / top_speed),
            throttle,
        ) {
            self.play(ctx, Library::get()?.cars.sound("gear change")?, 1.0, 1.0)?;
        }
        let Gearbox { revs, load, .. } = self.gearbox;
        let wander = Noise(self.number.into()).smooth(vec2(ctx.scene.time() / 60.0, 0.0), [140, 1]);
        let tuning = 1.0 + DETUNE * (f32::from(self.number) - 3.5) + WANDER * (wander - 0.5);
        let (volume, pitch) = (0.45 + 0.55 * revs, tuning * revs / MADE_AT);
        let [pulling, coasting] = engines::loops(model)?;
        Ok([pulling.with(volume * load, pitch), coasting.with(volume * (1.0 - load * load), pitch)])
    }

    /// Rolling, and squealing.
    fn tyres(&self, ctx: &Context, car: &CarState) -> Result<Option<[Sound; 2]>> {
        let Some(terrain) = car.surface.map(Surface::terrain) else { return Ok(None) };
        let (library, speed, sliding) =
            (Library::get()?, car.velocity.length(), scrub(car, *ctx.get()?));
        let has_rubber =
            !matches!(ctx.get::<Vehicle>()?.model, VehicleModel::Tank | VehicleModel::Boat);
        let (squeal, pitch) = match (terrain, self.setting) {
            (Terrain::Firm, _) if !has_rubber => (0.0, 1.0),
            (Terrain::Firm, Setting::Pool | Setting::Garden) => (0.35, 0.7),
            (Terrain::Firm, Setting::Bath) => (1.0, 1.25),
            (Terrain::Firm, _) => (1.0, 1.0),
            (Terrain::Slick, _) => (0.4, 1.5),
            _ => (0.0, 1.0),
        };
        // What does not squeal in a slide scrapes.
        let rolling = smoothstep(0.0, 7.0, speed) * (1.0 + sliding * (1.0 - squeal));
        Ok(Some([
            library.rolling(self.setting, terrain)?.with(rolling, 0.7 + 0.03 * speed),
            library
                .cars
                .sound("squeal")?
                .with(squeal * sliding, pitch * (0.85 + 0.012 * speed + 0.08 * sliding)),
        ]))
    }

    /// Its turbo and its shield, which each fade through their last second, and any hum that it has been given.
    fn hums(ctx: &Context, car: &CarState) -> Result<impl Iterator<Item = Sound> + use<>> {
        let (library, scene) = (Library::get()?, &*ctx.scene);
        let shielded = if scene.has::<Kit>(ctx.entity) { ctx.get::<Kit>()?.shielded } else { 0.0 };
        let given = if scene.has::<Hum>(ctx.entity) { Some(*ctx.get::<Hum>()?) } else { None };
        let hums = [Hum(Cue::Turbo, car.boosted), Hum(Cue::Shield, shielded)];
        Ok(hums.into_iter().chain(given).map(|hum| library.hum(hum)))
    }

    /// Landing, meeting water, and falling off.
    fn mishaps(&mut self, ctx: &mut Context, car: &CarState, before: &CarState) -> Result {
        let (library, terrain) = (Library::get()?, car.surface.map(Surface::terrain));
        let force = smoothstep(LANDING[0], LANDING[1], self.descent).sqrt();
        if before.surface.is_none() && terrain.is_some() && force > 0.0 {
            self.play(ctx, library.cars.sound("landing")?, force, 1.15 - 0.3 * force)?;
        }
        let splash = force.max(0.7 * smoothstep(2.0, 12.0, car.velocity.length()));
        if terrain == Some(Terrain::Water) && before.surface.map(Surface::terrain) != terrain {
            self.play(ctx, &library.cues[Cue::Splash as usize], splash, 1.0)?;
        }
        let falling = -ctx.scene.motion(ctx.entity)?.velocity().y;
        self.descent = if terrain.is_some() { 0.0 } else { self.descent.max(falling) };

        let fallen = matches!(ctx.get::<Progress>()?.trouble, Some((Trouble::Fell, _)));
        if !std::mem::replace(&mut self.has_fallen, fallen) && fallen {
            self.play(ctx, library.cars.sound("fall")?, 1.0, 1.0)?;
        }
        Ok(())
    }
}

impl Script for CarSounds {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if !ctx.scene.is_heard() {
            return Ok(());
        }
        let (car, tick) = (*ctx.get::<CarState>()?, ctx.scene.tick());
        let before = self.before.replace((tick, car)).filter(|(then, before)| {
            *then + 1 == tick && before.place.distance(car.place) < CARRIED
        });
        let (before, mut loops) = (before.map_or(car, |before| before.1), SmallVec::<_, 8>::new());
        if !ctx.scene.has::<Out>(ctx.entity) {
            self.mishaps(ctx, &car, &before)?;
            loops.extend(self.engine(ctx, &car, &before)?);
            loops.extend(self.tyres(ctx, &car)?.into_iter().flatten());
            loops.extend(Self::hums(ctx, &car)?);
        }
        let (volume, pitch) = Self::perspective(ctx, &car);
        for sound in &mut loops {
            (sound.volume, sound.pitch) = (sound.volume * volume, sound.pitch * pitch);
        }
        play_loops(ctx.scene, ctx.entity, loops)
    }

    fn on_contact(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        let (scene, speed) = (&*ctx.scene, contact.speed);
        if !scene.is_heard() || !is_knock(contact) || speed < KNOCK[0] {
            return Ok(());
        }
        // Both cars in a knock hear of it. The one that sounds it is a listener, if either is.
        let rank = |car: Entity| (scene.has::<ListenerComponent>(car), car.id());
        let is_car = scene.has::<CarState>(contact.other);
        let masked = contact.tick < self.knock.0 + KNOCK_TICKS && speed < self.knock.1;
        if masked || (is_car && rank(contact.other) > rank(ctx.entity)) {
            return Ok(());
        }
        self.knock = (contact.tick, speed);
        let name = match () {
            () if scene.has::<Hoop>(contact.other) => "tap",
            () if speed >= KNOCK[1] => "crash",
            () if is_car => "clink",
            () => "bump",
        };
        let force = (speed / KNOCK[2]).min(1.0);
        self.play(ctx, Library::get()?.cars.sound(name)?, force.sqrt(), 1.2 - 0.35 * force)
    }

    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        let Some(&PutBack { from, wrecked }) = message.get().filter(|_| ctx.scene.is_heard())
        else {
            return Ok(());
        };
        let library = Library::get()?;
        self.descent = 0.0;
        if wrecked {
            ctx.scene.play_sound(&library.cues[Cue::Explosion as usize].with(0.7, 1.1), from)?;
        }
        self.play(ctx, library.cars.sound("respawn")?, 1.0, 1.0)
    }
}
