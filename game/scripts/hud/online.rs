//! What an online race adds: friends' names over their cars, the ping, and word that it is waiting.

use super::Pane;
use super::notices::name_tag;
use super::style::{ALARM, CREAM, INK, Pen, WHOLE};
use crate::rules::{Out, Race};
use crate::scripts::{Connection, is_far_away};
use compact_str::format_compact;
use mm3d_engine::prelude::*;

/// A wait of fewer steps passes without a word.
const HICCUP: u32 = 20;
/// A friend who is farther than this from the watched car is not named.
const IN_SIGHT: f32 = 30.0;
/// In milliseconds. Beyond it, the race may have to wait.
const SLOW: u16 = 250;

pub fn names(painter: &mut Painter, pane: &Pane, race: &Race) -> Result {
    let (scene, own) = (painter.scene, painter.position(pane.view.car)?);
    for entrant in race.standings.iter().filter(|it| is_far_away(scene, it)) {
        if painter.position(entrant.car)?.distance(own) < IN_SIGHT && !scene.has::<Out>(entrant.car)
        {
            name_tag(painter, pane, entrant)?;
        }
    }
    Ok(())
}

pub fn state(canvas: &mut Canvas, connection: &Connection, zoom: f32) {
    if connection.waited > HICCUP {
        let mut pen = Pen::within(canvas, WHOLE, vec2(0.5, 0.45), zoom);
        pen.banner("Waiting for the others", Vec2::ZERO, 28.0, [CREAM, INK.alpha(0.85)]);
    }
    if !connection.alone {
        let ground = if connection.ping > SLOW { ALARM } else { INK.alpha(0.7) };
        let mut pen = Pen::within(canvas, WHOLE, Vec2::Y, zoom);
        pen.banner(
            &format_compact!("{} ms", connection.ping),
            vec2(52.0, -24.0),
            13.0,
            [CREAM, ground],
        );
    }
}
