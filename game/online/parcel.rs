//! A race's track, vehicles and card, as they are sent: packed, and cut into pieces.

use super::messages::{LONGEST_NAME, plain};
use super::wire::bytes_of;
use crate::formats::{MAX_MEBIBYTES, Programme};
use crate::rules::RaceCard;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use mm3d_engine::prelude::*;
use std::io::Read;

/// In bytes.
pub const PIECE: usize = 1100;
/// The largest track, with room for its vehicles.
const MOST_BYTES: u32 = (MAX_MEBIBYTES + 1) << 20;
pub const MOST_PIECES: u32 = MOST_BYTES / PIECE as u32;
/// How many pieces a guest asks for at once.
pub const HANDFUL: usize = 32;

pub fn pack(Programme { track, vehicles, card }: &Programme) -> Result<Vec<u8>> {
    let vehicles: Vec<&str> = vehicles.iter().map(|vehicle| &*vehicle.text).collect();
    let (bytes, mut packed) = (bytes_of(&(&*track.text, vehicles, card)), Vec::new());
    if bytes.len() > MOST_BYTES as usize {
        let limit = MOST_BYTES >> 20;
        return Err(format!("the track and the vehicles are over the limit of {limit} MiB").into());
    }
    ZlibEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut packed)?;
    Ok(packed)
}

/// Puts it through the checks that files pass. It must be for that many `people`.
pub fn unpack(packed: &[u8], people: usize) -> Result<Programme> {
    let read = || -> Result<Programme> {
        let mut bytes = Vec::new();
        ZlibDecoder::new(packed).take(MOST_BYTES.into()).read_to_end(&mut bytes)?;
        // In place, so that a long list of empty texts takes up no memory.
        let ((track, count), mut rest): ((&str, usize), _) =
            postcard::take_from_bytes(&bytes).map_err(|cause| cause.to_string())?;
        let mut vehicles = Vec::new();
        for _ in 0..count.min(crate::rules::MAX_CARS) {
            let (text, after) =
                postcard::take_from_bytes::<&str>(rest).map_err(|it| it.to_string())?;
            (rest, _) = (after, vehicles.push(text));
        }
        let card = postcard::from_bytes(&rest[..rest.len().min(PIECE)]);
        let mut card: RaceCard = card.map_err(|cause| cause.to_string())?;
        card.entries.iter_mut().for_each(|it| it.name = plain(&it.name, LONGEST_NAME));
        let driven = |entry: &crate::rules::Entry| entry.pace.is_none() == (entry.number <= people);
        if card.entries.len() < people || !card.entries.iter().all(driven) {
            return Err(format!("expected a car for each of {people} people").into());
        }
        Programme::read(track, &vehicles, card)
    };
    read().map_err(|cause| Error::file("the host's race", plain(&cause.to_string(), 300)))
}

/// The pieces that have come so far.
#[derive(Default)]
pub struct Download {
    pieces: Vec<Option<Vec<u8>>>,
    next: usize,
}

impl Download {
    pub fn new(pieces: u32) -> Self {
        Self { pieces: vec![None; pieces as usize], next: 0 }
    }

    pub fn take(&mut self, index: u32, bytes: Vec<u8>) {
        self.pieces.get_mut(index as usize).into_iter().for_each(|it| *it = Some(bytes.clone()));
    }

    /// The next few that are missing. After the last, it goes back for any that were lost.
    pub fn wants(&mut self) -> Vec<u32> {
        let round = (self.next..self.pieces.len()).chain(0..self.next);
        let missing = round.filter(|&index| self.pieces[index].is_none()).take(HANDFUL);
        let wanted: Vec<u32> = missing.map(|index| index as u32).collect();
        self.next = wanted.last().map_or(0, |&last| last as usize + 1);
        wanted
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        self.pieces.iter().flatten().count() as f32 / self.pieces.len().max(1) as f32
    }

    pub fn whole(&self) -> Option<Vec<u8>> {
        let pieces: Option<Vec<&[u8]>> = self.pieces.iter().map(Option::as_deref).collect();
        Some(pieces?.concat())
    }
}
