//! The picture on the HUD of what a car holds.

use crate::rules::power_ups::{Gun, Kit, PowerUp};
use crate::scripts::style::{ALARM, CREAM, DIM, INK, Pen, SUN};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

const SKY: Color = Color::hex(0x46c0ff);
const WOOD: Color = Color::hex(0xe0a45e);
const VIOLET: Color = Color::hex(0x9a6cf0);
const PIPS: u8 = 16;

/// Draws what a car holds, or else its gun, in a disc. While power-ups are off it draws nothing.
pub fn draw_held(pen: &mut Pen, scene: &Scene, car: Entity, centre: Vec2, radius: f32) {
    let Some(Ok(kit)) = scene.has::<Kit>(car).then(|| scene.get::<Kit>(car)) else { return };
    let mut icon = Icon { pen, centre, radius, turn: Vec2::X };
    icon.disc([0.0, 0.0], 1.0, INK.alpha(0.8));
    match (kit.held, kit.gun) {
        (Some(power_up), _) => {
            icon.disc([0.0, 0.0], 0.9, CREAM);
            icon.power_up(power_up);
        }
        (None, Some(gun)) => icon.gun(gun),
        (None, None) => icon.disc([0.0, 0.0], 0.9, CREAM.alpha(0.12)),
    }
}

/// Draws in a circle of radius 1, with Y down.
struct Icon<'a, 'b> {
    pen: &'a mut Pen<'b>,
    centre: Vec2,
    radius: f32,
    turn: Vec2,
}

impl Icon<'_, '_> {
    fn disc(&mut self, at: [f32; 2], radius: f32, color: Color) {
        let at = self.centre + self.turn.rotate(at.into()) * self.radius;
        self.pen.disc(at, radius * self.radius, color);
    }

    fn shape(&mut self, corners: &[[f32; 2]], color: Color) {
        let Self { centre, radius, turn, .. } = *self;
        self.pen.polygon(corners.iter().map(|&at| centre + turn.rotate(at.into()) * radius), color);
    }

    /// A bar that is `half` wide on each side of the upright, between two heights.
    fn bar(&mut self, half: f32, [top, foot]: [f32; 2], color: Color) {
        self.shape(&[[-half, top], [half, top], [half, foot], [-half, foot]], color);
    }

    fn lean(&mut self, degrees: f32) {
        self.turn = Vec2::from_angle(degrees.to_radians());
    }

    fn power_up(&mut self, power_up: PowerUp) {
        match power_up {
            PowerUp::Turbo => {
                let orange = Color::hex(0xff7a14);
                self.shape(&[[0.26, -0.76], [0.08, 0.14], [-0.46, 0.14]], orange);
                self.shape(&[[-0.26, 0.76], [-0.08, -0.14], [0.46, -0.14]], orange);
            }
            PowerUp::Mallet => {
                self.lean(35.0);
                self.bar(0.09, [-0.2, 0.74], WOOD.shaded(0.75));
                self.bar(0.5, [-0.6, -0.06], SUN);
                self.bar(0.34, [-0.62, -0.04], ALARM);
            }
            PowerUp::Mine => {
                for spike in 0..4u8 {
                    self.lean(45.0 * f32::from(spike));
                    self.bar(0.08, [-0.7, 0.7], INK);
                }
                self.disc([0.0, 0.0], 0.5, INK);
                self.disc([0.0, 0.0], 0.2, ALARM);
            }
            PowerUp::Missile => {
                self.lean(45.0);
                self.shape(&[[-0.14, 0.42], [0.14, 0.42], [0.0, 0.84]], Color::hex(0xff9a1e));
                self.shape(&[[0.0, -0.14], [0.44, 0.52], [-0.44, 0.52]], ALARM);
                self.bar(0.2, [-0.36, 0.44], INK);
                self.shape(
                    &[[0.0, -0.8], [0.2, -0.48], [0.2, -0.34], [-0.2, -0.34], [-0.2, -0.48]],
                    ALARM,
                );
                self.disc([0.0, -0.1], 0.1, SKY);
            }
            PowerUp::Oil => {
                self.shape(&[[0.0, -0.74], [0.4, -0.02], [-0.4, -0.02]], INK);
                self.disc([0.0, 0.2], 0.46, INK);
                self.disc([-0.05, 0.24], 0.28, VIOLET);
                self.disc([0.04, 0.16], 0.29, INK);
            }
            PowerUp::Shield => {
                let outline = [
                    [0.0, -0.68],
                    [0.54, -0.46],
                    [0.48, 0.26],
                    [0.0, 0.72],
                    [-0.48, 0.26],
                    [-0.54, -0.46],
                ];
                self.shape(&outline, Color::hex(0x1f6df2));
                self.shape(&outline.map(|corner| corner.map(|value| 0.68 * value)), SKY);
            }
        }
    }

    /// A shell, in a ring of pips that fills as the gun reloads.
    fn gun(&mut self, gun: Gun) {
        let loaded = 1.0 - gun.reloading / gun.reload_seconds;
        for pip in 1..=PIPS {
            let share = f32::from(pip) / f32::from(PIPS);
            let at = Vec2::from_angle(TAU * share).rotate(Vec2::NEG_Y) * 0.8;
            self.disc(at.into(), 0.09, if share <= loaded { SUN } else { DIM.alpha(0.25) });
        }
        let [tip, case] = if loaded < 1.0 { [DIM.alpha(0.4); 2] } else { [ALARM, SUN] };
        self.shape(
            &[[0.0, -0.56], [0.16, -0.36], [0.21, -0.12], [-0.21, -0.12], [-0.16, -0.36]],
            tip,
        );
        self.bar(0.21, [-0.08, 0.48], case);
    }
}
