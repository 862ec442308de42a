//! A person's car.

use super::{Recording, settings_of};
use crate::controls::{Command, Device};
use crate::rules::{Course, Elimination, Phase, Progress, Race, Tape};
use crate::scripts::Hoop;
use crate::scripts::power_ups::Struck;
use mm3d_engine::input::{Button, InputEvent};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// The gentlest knock that is felt, and the one that is felt in full.
const KNOCKS: [f32; 2] = [2.5, 11.0];
const RUMBLE_SECONDS: f32 = 0.25;
/// How much of a jolt is left after a step.
const SETTLING: f32 = 0.86;
/// The most say that the steering aid has while its driver is steering too.
const AID_AUTHORITY: f32 = 0.85;

/// Where a person's commands come from.
#[derive(Clone, Debug)]
pub enum Hands {
    Device(Device),
    Tape(Arc<Tape>),
    /// The network, by way of the car's [`Relayed`]. Someone who is at this machine has a device too.
    Online(Option<Device>),
}

/// Is on each person's car in an online race.
#[derive(Clone, Copy, Debug, Default)]
pub struct Relayed {
    /// For the coming step.
    pub command: Command,
    /// What the car's `AiDriver` would have done in the last.
    pub advice: Command,
}

/// Is on each car that a person at this machine drives.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub device: Device,
    /// The set of keys or the pad that they last touched.
    pub using: Device,
    /// From 0 to 1, how hard they were just knocked.
    pub jolt: f32,
}

/// Runs after the car's `AiDriver`, which advises the steering aid, and takes over once the car is home.
#[derive(Clone)]
pub struct Pilot {
    pub course: Arc<Course>,
    pub hands: Hands,
    pub number: usize,
}

impl Seat {
    /// What the `nth` person at this machine, from 1, asks of their car, with any steering aid.
    pub fn ask(
        scene: &mut Scene,
        input: &InputHandler,
        course: &Course,
        (car, nth): (Entity, usize),
        advice: Command,
    ) -> Result<Command> {
        let settings = settings_of(scene);
        let seat = scene.get_mut::<Self>(car)?;
        let device = seat.device;
        seat.jolt *= SETTLING;
        let touched = input.events().iter().filter_map(|event| match *event {
            InputEvent::Pressed(Button::Pad(pad, _)) => Some(Device::Pad(pad)),
            InputEvent::Pressed(Button::Key(key)) => {
                settings.bindings.keys.iter().position(|set| set.contains(&key)).map(Device::Keys)
            }
            _ => None,
        });
        // Only the keys that drive say which set is in use, since anyone may reach for another's rescue key.
        let driving = |used: &Device| used.command(input, &settings.bindings).throttle() != 0.0;
        seat.using =
            touched.filter(|&used| device.includes(used)).rfind(driving).unwrap_or(seat.using);

        let asked = device.command(input, &settings.bindings);
        if !settings.steering_aid.helps(nth) || asked.throttle() <= 0.0 {
            return Ok(asked);
        }
        // It steers when they do not, and otherwise only as they near the road's edge. It also slows for corners.
        let (road, at) = scene.get::<Progress>(car)?.route(course);
        let astray = smoothstep(0.3, 0.8, at.offset.abs() / road.half_width_at(at.along));
        let say = if asked.steer() == 0.0 { 1.0 } else { AID_AUTHORITY * astray };
        let mut command = Command::new(
            asked.throttle().min(advice.throttle()),
            asked.steer().lerp(advice.steer(), say),
        );
        (command.rescue, command.fire) = (asked.rescue || advice.rescue, asked.fire);
        Ok(command)
    }
}

impl Pilot {
    fn feel(ctx: &mut Context, strength: f32) {
        let Ok(seat) = ctx.get_mut::<Seat>() else { return };
        seat.jolt = seat.jolt.max(strength);
        if let (Device::Pad(pad), true) = (seat.using, strength > 0.0) {
            ctx.rumble(pad, strength, RUMBLE_SECONDS);
        }
    }
}

impl Script for Pilot {
    fn on_create(&mut self, ctx: &mut Context) -> Result {
        if let Hands::Online(_) = self.hands {
            ctx.scene.insert(ctx.entity, Relayed::default())?;
        }
        if let Hands::Device(device) | Hands::Online(Some(device)) = self.hands {
            let using = if device == Device::Anything { Device::Keys(0) } else { device };
            ctx.scene.insert(ctx.entity, Seat { device, using, jolt: 0.0 })?;
        }
        ctx.scene.insert(ctx.entity, Tape::default())
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let home = |race: &Race| race.entrant(ctx.entity).is_some_and(|it| it.0.finish.is_some());
        if Race::of(ctx.scene).map(|race| race.over || home(&race))? {
            ctx.finish();
            return Ok(());
        }
        let (tick, advice) = (ctx.scene.tick(), *ctx.get::<Command>()?);
        let mut command = match self.hands {
            Hands::Device(_) => {
                Seat::ask(ctx.scene, ctx.input, &self.course, (ctx.entity, self.number), advice)?
            }
            Hands::Tape(ref tape) => tape.at(tick),
            Hands::Online(_) => {
                let relayed = ctx.get_mut::<Relayed>()?;
                relayed.advice = advice;
                relayed.command
            }
        };
        if !ctx.scene.get::<Recording>(Race::TAG)?.ended {
            ctx.get_mut::<Tape>()?.record(tick, command);
        }
        if command.gone {
            let standings = &mut ctx.scene.get_mut::<Race>(Race::TAG)?.standings;
            standings.iter_mut().filter(|it| it.car == ctx.entity).for_each(|it| it.human = false);
            ctx.finish();
            return Ok(());
        }
        if let Ok(round) = ctx.scene.get::<Elimination>(Race::TAG) {
            // Being put back would lose the round.
            command.rescue = false;
            if round.phase == Phase::Held || round.is_out(ctx.entity) {
                command = Command::default();
            }
        }
        *ctx.get_mut()? = command;
        Ok(())
    }

    fn on_contact(&mut self, ctx: &mut Context, contact: &Contact) -> Result {
        if contact.began && !ctx.scene.has::<Hoop>(contact.other) {
            // Springs take most of a landing.
            let felt = contact.speed * (1.0 - 0.5 * contact.normal.y.abs());
            Self::feel(ctx, smoothstep(KNOCKS[0], KNOCKS[1], felt));
        }
        Ok(())
    }

    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        Self::feel(ctx, f32::from(message.is::<Struck>()));
        Ok(())
    }

    fn on_destroy(&mut self, ctx: &mut Context) -> Result {
        ctx.get_mut::<Seat>().into_iter().for_each(|seat| seat.jolt = 0.0);
        Ok(())
    }
}
