//! The component that gives off particles, and when it does.

use super::Effect;
use super::keys::MILLION;
use crate::assets::Color;
use crate::math::Pose;
use std::sync::Arc;

/// Two moments this close, in seconds, are one. It keeps rounding from deciding which comes first.
pub(super) const INSTANT: f64 = 1e-7;

/// Gives off particles from its entity, which they then leave behind.
///
/// When the entity or the component goes, those in flight live out their lives.
#[derive(Clone, Debug)]
pub struct EmitterComponent {
    /// What they are like. Changing it keeps those in flight.
    pub effect: Arc<Effect>,
    /// Multiplies the rate and the size of each burst. At 0 it is off, and it then starts its round afresh.
    pub intensity: f32,
    /// Tints the particles that are born from now on.
    pub tint: Color,
    /// Whether it stops after one round, whatever the effect says.
    pub(crate) once: bool,
    /// Where it was when the last step ended, unless it has since jumped.
    pub(crate) last: Option<Pose>,
    round: Round,
}

#[derive(Clone, Copy, Debug)]
struct Round {
    seconds: f64,
    /// The share of the stream's next particle that has built up.
    owed: f64,
    bursts: u32,
    last_burst: f64,
}

impl Round {
    /// Starting half a particle in keeps the count nearest to rate times time.
    const NEW: Self = Self { seconds: 0.0, owed: 0.5, bursts: 0, last_burst: 0.0 };
}

/// Particles that are born together.
pub(super) struct Litter {
    /// Seconds into the step.
    pub after: f64,
    pub count: usize,
    /// How many bursts came before, if this is one.
    pub burst: Option<u32>,
}

impl EmitterComponent {
    /// An emitter that is on.
    pub fn new(effect: impl Into<Arc<Effect>>) -> Self {
        let effect = effect.into();
        Self {
            effect,
            intensity: 1.0,
            tint: Color::WHITE,
            once: false,
            last: None,
            round: Round::NEW,
        }
    }

    /// An emitter that waits for its `intensity` to be raised.
    pub fn off(effect: impl Into<Arc<Effect>>) -> Self {
        Self { intensity: 0.0, ..Self::new(effect) }
    }

    /// Starts its round again.
    pub fn restart(&mut self) {
        self.round = Round::NEW;
    }

    /// Goes on from the point in its round, and the place, that `other` had reached.
    pub(crate) fn carry_on_from(&mut self, other: &Self) {
        (self.round, self.last) = (other.round, other.last);
    }

    /// Whether it has more to give: it is on, and it repeats or is still in its round.
    pub fn is_emitting(&self) -> bool {
        self.intensity > 0.0 && self.round.seconds < self.end()
    }

    fn end(&self) -> f64 {
        let repeats = self.effect.repeat && !self.once;
        if repeats { f64::INFINITY } else { f64::from(self.effect.duration_ms) / 1e3 }
    }

    /// Lets `seconds` pass. Gives how many at most are born in them, and the births in order.
    pub(super) fn pass(&mut self, seconds: f64) -> (usize, impl Iterator<Item = Litter> + use<>) {
        let Effect { emission_rate, burst, bursts, duration_ms, .. } = *self.effect;
        let before = self.round;
        let on = self.intensity > 0.0;
        let span =
            if on { seconds.min(self.end() - INSTANT - before.seconds).max(0.0) } else { 0.0 };

        let rate = if on { f64::from((emission_rate * self.intensity).min(MILLION)) } else { 0.0 };
        let owed = before.owed + rate * span;
        let stream = (1..=owed as usize).map(move |nth| Litter {
            after: (nth as f64 - before.owed) / rate,
            count: 1,
            burst: None,
        });

        let size = (burst as f32 * self.intensity).round() as usize;
        let gap = f64::from(duration_ms) / 1e3 / f64::from(bursts);
        let first = if before.bursts == 0 {
            0.0
        } else {
            (before.last_burst + gap - before.seconds).max(0.0)
        };
        let due = if size == 0 { 0 } else { ((span - first) / gap).ceil() as u32 };
        let volleys = (0..due).map(move |nth| Litter {
            after: first + gap * f64::from(nth),
            count: size,
            burst: Some(before.bursts.wrapping_add(nth)),
        });

        self.round = match due {
            _ if !on => Round::NEW,
            0 => Round { seconds: before.seconds + seconds, owed: owed.fract(), ..before },
            _ => Round {
                seconds: before.seconds + seconds,
                owed: owed.fract(),
                bursts: before.bursts.wrapping_add(due),
                last_burst: before.seconds + first + gap * f64::from(due - 1),
            },
        };
        let (mut stream, mut volleys) = (stream.peekable(), volleys.peekable());
        let in_order = std::iter::from_fn(move || {
            let next = stream.peek().map_or(f64::INFINITY, |litter| litter.after);
            volleys.next_if(|volley| volley.after <= next + INSTANT).or_else(|| stream.next())
        });
        (size.saturating_mul(due as usize).saturating_add(owed as usize), in_order)
    }
}
