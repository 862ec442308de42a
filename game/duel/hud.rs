//! The score above the field, the keys below it, and the notices.

use super::art::SIDES;
use super::{Control, Match, Pilot, SHIPS, Ship, Shot, Shots};
use crate::scripts::style::{CREAM, DIM, INK, Pen, SUN};
use mm3d_engine::prelude::*;

/// What the score and the keys leave for the field.
pub const FIELD_VIEWPORT: [Vec2; 2] = [vec2(0.0, 0.075), vec2(1.0, 0.915)];
/// A notice waits this many steps, for the explosion to be seen.
const NOTICE_DELAY: u32 = 35;

#[derive(Clone)]
pub struct Hud;

impl Script for Hud {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        let (scene, unlit) = (painter.scene, CREAM.alpha(0.14));
        let game = *scene.get::<Match>(Match::TAG)?;
        let control = |side: usize| scene.script::<Pilot>(SHIPS[side]).map(|pilot| pilot.control);
        let controls = [control(0)?, control(1)?];
        let names = [0, 1].map(|side| match controls[side] {
            Control::Person => format!("Player {}", side + 1),
            Control::Machine(level) => format!("{level:?} enemy"),
        });

        let mut pen = Pen::at(painter.canvas, vec2(0.5, 0.0));
        for (side, (out, align)) in
            [(-1.0, Align::Left), (1.0, Align::Right)].into_iter().enumerate()
        {
            pen.headline(&names[side], vec2(out * 480.0, 28.0), 21.0, SIDES[side], align);
            for pip in 0..Ship::HULL {
                let color =
                    if pip < scene.get::<Ship>(SHIPS[side])?.hull { SIDES[side] } else { unlit };
                pen.rectangle(
                    vec2(out * (310.0 - 21.0 * f32::from(pip)) - 9.0, 20.0),
                    vec2(18.0, 16.0),
                    3.0,
                    color,
                );
            }
            pen.label(
                &game.score[side].to_string(),
                vec2(out * 172.0, 28.0),
                22.0,
                CREAM,
                Align::Centre,
            );
            for win in 0..Match::WINS {
                pen.disc(
                    vec2(out * (116.0 - 19.0 * win as f32), 28.0),
                    7.0,
                    if win < game.wins[side] { SUN } else { unlit },
                );
            }
        }
        pen.label(
            &format!("Round {}", game.rounds + u32::from(game.pause == 0)),
            vec2(0.0, 20.0),
            17.0,
            DIM,
            Align::Centre,
        );
        let pool = scene.get::<Pool<Shot>>(Shots::TAG)?;
        for index in 0..pool.spare() + pool.in_use().len() {
            pen.disc(
                vec2(-45.0 + 10.0 * index as f32, 40.0),
                3.5,
                if index < pool.spare() { CREAM } else { unlit },
            );
        }

        let rest = [
            ("1 2 3", "enemy"),
            ("4", "two players"),
            ("P", "pause"),
            ("R", "restart"),
            ("Esc", "quit"),
        ];
        let second = [("WASD", "fly"), ("F", "fire")];
        let keys = match controls[1] {
            Control::Person => {
                [&[("Arrows", "fly"), ("Space", "fire")], &second[..], &rest[..1], &rest[2..]]
                    .concat()
            }
            Control::Machine(_) => {
                [&[("Arrows", "fly"), ("Space or Shift", "fire")], &rest[..]].concat()
            }
        };
        Pen::at(painter.canvas, vec2(0.5, 1.014)).keys(&keys);

        let again = match painter.canvas.is_touch() {
            true => "Press Restart to play again",
            false => "Press Enter to play again",
        };
        let mut pen = Pen::at(painter.canvas, vec2(0.5, 0.42));
        let survivor =
            SHIPS.iter().position(|&tag| scene.get::<Ship>(tag).is_ok_and(|ship| ship.hull > 0));
        match survivor {
            _ if scene.is_paused() => pen.banner("Paused", Vec2::ZERO, 40.0, [INK, SUN]),
            _ if game.pause < NOTICE_DELAY => {}
            Some(side) if game.winner().is_some() => {
                pen.banner(&format!("{} wins!", names[side]), Vec2::ZERO, 50.0, [INK, SIDES[side]]);
                pen.banner(again, Vec2::Y * 72.0, 20.0, [CREAM, INK]);
            }
            Some(side) => pen.banner(
                &format!("Round to {}", names[side]),
                Vec2::ZERO,
                32.0,
                [INK, SIDES[side]],
            ),
            None => pen.banner("A draw", Vec2::ZERO, 32.0, [INK, CREAM]),
        }
        Ok(())
    }
}
