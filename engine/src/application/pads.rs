//! Real pads, through gilrs. On a desktop a thread of their own finds and reads them, so no frame waits for a device.

use crate::input::{Button, InputEvent, PadAxis, PadButton, PadNumbers};
use crate::scene::Runner;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Event, EventType, GamepadId, Gilrs, GilrsBuilder};
use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

/// The App's end of that thread, which stops when this is dropped.
pub struct Pads {
    events: Receiver<InputEvent>,
    rumbles: Sender<(u8, f32)>,
    #[cfg(target_arch = "wasm32")]
    devices: Option<Devices>,
}

impl Pads {
    pub fn start() -> Self {
        let ((sender, events), (rumbles, wanted)) = (channel(), channel());
        cfg_select! {
            target_arch = "wasm32" => Self { events, rumbles, devices: Devices::open(sender, wanted) },
            _ => {
                /// The longest that a change of rumble waits. Input never does.
                const PATIENCE: std::time::Duration = std::time::Duration::from_millis(15);
                _ = std::thread::Builder::new().name("pads".to_owned()).spawn(move || {
                    let Some(mut devices) = Devices::open(sender, wanted) else { return };
                    while devices.follow_rumbles() {
                        let event = devices.gilrs.next_event_blocking(Some(PATIENCE));
                        devices.handle(event);
                    }
                });
                Self { events, rumbles }
            }
        }
    }

    /// Buffers what the pads have done, and tells each how hard to shake.
    pub fn exchange(&mut self, runner: &mut Runner) {
        #[cfg(target_arch = "wasm32")]
        if let Some(devices) = &mut self.devices {
            while let event @ Some(_) = devices.gilrs.next_event() {
                devices.handle(event);
            }
            devices.follow_rumbles();
        }
        self.events.try_iter().for_each(|event| runner.input.push(event));
        for pad in runner.input.pads() {
            _ = self.rumbles.send((pad, runner.rumble(pad)));
        }
    }
}

struct Devices {
    gilrs: Gilrs,
    numbers: PadNumbers,
    /// For each pad that can shake: an endless effect, and the strength that it is playing at.
    motors: BTreeMap<u8, (Effect, f32)>,
    events: Sender<InputEvent>,
    rumbles: Receiver<(u8, f32)>,
}

impl Devices {
    /// A system that cannot list its pads has none.
    fn open(events: Sender<InputEvent>, rumbles: Receiver<(u8, f32)>) -> Option<Self> {
        // The input has its own dead zone.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        let (gilrs, (numbers, motors)) = (builder.build().ok()?, Default::default());
        let mut devices = Self { gilrs, numbers, motors, events, rumbles };
        let present: Vec<_> = devices.gilrs.gamepads().map(|(id, _)| id).collect();
        present.into_iter().for_each(|id| devices.report(id, EventType::Connected));
        Some(devices)
    }

    fn handle(&mut self, event: Option<Event>) {
        if let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
            // The filter releases a cross only if the state has had its presses.
            self.gilrs.update(&event);
            self.report(event.id, event.event);
        }
    }

    /// Says whether the App is still there.
    fn follow_rumbles(&mut self) -> bool {
        loop {
            match self.rumbles.try_recv() {
                Ok((pad, strength)) => self.shake(pad, strength),
                Err(none) => return none == TryRecvError::Empty,
            }
        }
    }

    fn report(&mut self, id: GamepadId, event: EventType) {
        let event = match event {
            EventType::Connected => self.plug(id).map(InputEvent::PadConnected),
            EventType::Disconnected => self.unplug(id).map(InputEvent::PadDisconnected),
            _ => self.numbers.number(id.into()).and_then(|pad| translate(pad, event)),
        };
        event.into_iter().for_each(|event| _ = self.events.send(event));
    }

    fn plug(&mut self, id: GamepadId) -> Option<u8> {
        let model = u128::from_le_bytes(self.gilrs.connected_gamepad(id)?.uuid());
        let pad = self.numbers.plug(id.into(), model)?;
        let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: u16::MAX }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: u16::MAX }))
            .gamepads(&[id])
            .finish(&mut self.gilrs);
        self.motors.extend(effect.map(|effect| (pad, (effect, 0.0))));
        Some(pad)
    }

    fn unplug(&mut self, id: GamepadId) -> Option<u8> {
        self.numbers.unplug(id.into()).inspect(|pad| _ = self.motors.remove(pad))
    }

    fn shake(&mut self, pad: u8, strength: f32) {
        let Some((effect, playing)) = self.motors.get_mut(&pad) else { return };
        if std::mem::replace(playing, strength) != strength {
            _ = effect.set_gain(strength);
            _ = if strength > 0.0 { effect.play() } else { effect.stop() };
        }
    }
}

fn translate(pad: u8, event: EventType) -> Option<InputEvent> {
    let moved = |axis, value| InputEvent::PadMoved(pad, axis, value);
    Some(match event {
        EventType::ButtonPressed(it, _) => InputEvent::Pressed(Button::Pad(pad, button(it)?)),
        EventType::ButtonReleased(it, _) => InputEvent::Released(Button::Pad(pad, button(it)?)),
        EventType::ButtonChanged(it, value, _) => moved(trigger(it)?, value),
        EventType::AxisChanged(it, value, _) => moved(axis(it)?, value),
        _ => return None,
    })
}

fn button(button: gilrs::Button) -> Option<PadButton> {
    Some(match button {
        gilrs::Button::South => PadButton::South,
        gilrs::Button::East => PadButton::East,
        gilrs::Button::West => PadButton::West,
        gilrs::Button::North => PadButton::North,
        gilrs::Button::LeftTrigger => PadButton::LeftShoulder,
        gilrs::Button::RightTrigger => PadButton::RightShoulder,
        gilrs::Button::Start => PadButton::Start,
        gilrs::Button::Select => PadButton::Select,
        gilrs::Button::DPadUp => PadButton::Up,
        gilrs::Button::DPadDown => PadButton::Down,
        gilrs::Button::DPadLeft => PadButton::Left,
        gilrs::Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}

fn trigger(button: gilrs::Button) -> Option<PadAxis> {
    match button {
        gilrs::Button::LeftTrigger2 => Some(PadAxis::LeftTrigger),
        gilrs::Button::RightTrigger2 => Some(PadAxis::RightTrigger),
        _ => None,
    }
}

fn axis(axis: gilrs::Axis) -> Option<PadAxis> {
    match axis {
        gilrs::Axis::LeftStickX => Some(PadAxis::LeftX),
        gilrs::Axis::LeftStickY => Some(PadAxis::LeftY),
        gilrs::Axis::RightStickX => Some(PadAxis::RightX),
        gilrs::Axis::RightStickY => Some(PadAxis::RightY),
        _ => None,
    }
}
