//! The socket that ggrs is given.
//!
//! ggrs expects to reach every other machine, and trusts what they send: a bad message can make it panic or fill the
//! memory. So none of its messages crosses the network as it is. The inputs in them go by way of the [`Heat`], and the
//! messages that it reads are made here, from inputs that have been checked.

use super::messages::Stretch;
use super::wire::bytes_of;
use super::{Heat, locked};
use ggrs::{Frame, Message, NULL_FRAME, NonBlockingSocket};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex};

/// The first kinds of ggrs's message, whose fields are private. In a message, a number that marks its sender comes first.
#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { statuses: Vec<(bool, Frame)>, leaving: bool, start: Frame, ack: Frame, bytes: Vec<u8> },
}

/// Before each step's bytes, ggrs puts their count.
const COUNT: usize = size_of::<u16>();

pub struct Exchange {
    heat: Arc<Mutex<Heat>>,
    /// How many steps of each starter's inputs ggrs has been given.
    given: Vec<u32>,
    inbox: Vec<(usize, Body)>,
}

impl Exchange {
    pub fn new(heat: Arc<Mutex<Heat>>) -> Self {
        let given = vec![0; locked(&heat).starters.len()];
        Self { heat, given, inbox: Vec::new() }
    }
}

impl NonBlockingSocket<usize> for Exchange {
    fn send_to(&mut self, message: &Message, &starter: &usize) {
        match postcard::from_bytes::<(u16, Body)>(&bytes_of(message)) {
            // The lobby has already shown that they are there.
            Ok((_, Body::SyncRequest(number))) => {
                self.inbox.push((starter, Body::SyncReply(number)))
            }
            Ok((_, Body::Input { start, bytes, .. })) => {
                let Heat { inputs, own, .. } = &mut *locked(&self.heat);
                let steps = bitfield_rle::decode(bytes).unwrap_or_default();
                let steps = steps.chunks_exact(COUNT + inputs[*own].width);
                let changes = steps.flat_map(|step| &step[COUNT..]).copied().collect();
                inputs[*own].take(&Stretch { from: start as u32, changes, last: false }, u32::MAX);
            }
            _ => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let heat = locked(&self.heat);
        let ack = heat.inputs[heat.own].steps() as Frame - 1;
        for (starter, (inputs, given)) in heat.inputs.iter().zip(&mut self.given).enumerate() {
            while starter != heat.own && *given < inputs.steps() {
                let Stretch { from, changes, .. } = inputs.since(*given);
                *given += (changes.len() / inputs.width) as u32;
                let count = (inputs.width as u16).to_le_bytes();
                let steps = changes.chunks(inputs.width).flat_map(|step| count.iter().chain(step));
                let bytes = bitfield_rle::encode(steps.copied().collect::<Vec<u8>>());
                let (statuses, start) = (vec![(false, NULL_FRAME); heat.people()], from as Frame);
                self.inbox
                    .push((starter, Body::Input { statuses, leaving: false, start, ack, bytes }));
            }
        }
        let message =
            |(from, body)| Some((from, postcard::from_bytes(&bytes_of(&(1u16, body))).ok()?));
        self.inbox.drain(..).filter_map(message).collect()
    }
}
