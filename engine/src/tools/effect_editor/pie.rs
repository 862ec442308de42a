//! The pie of directions: red where particles go, and blue where they do not.

use crate::math::{atan2, sin_cos};
use crate::particles::Effect;
use egui::{Align2, Color32, CursorIcon, FontId, Pos2, Sense, Shape, Ui, Vec2, vec2};

const RADIUS: f32 = 50.0;
const MARGIN: f32 = 20.0;
const EMITTING: Color32 = Color32::from_rgb(0xe8, 0x3a, 0x30);
const QUIET: Color32 = Color32::from_rgb(0x2c, 0x62, 0xd8);
/// A press this many degrees from an edge takes the edge, even from within the fan.
const GRIP: f32 = 12.0;

/// What a drag moves.
#[derive(Clone, Copy)]
enum Held {
    Min,
    Max,
    Both,
}

/// The way that an angle points on screen.
pub fn way(degrees: f32) -> Vec2 {
    let (across, up) = sin_cos(degrees.to_radians());
    vec2(across, -up)
}

/// The shortest turn from one angle to another.
fn turn(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

fn held_at(angle: f32, [low, high]: [f32; 2]) -> Held {
    let [to_low, to_high] = [low, high].map(|edge| turn(edge, angle).abs());
    let inside = (angle - low).rem_euclid(360.0) <= high - low;
    match inside {
        true if to_low.min(to_high) > GRIP.min((high - low) / 4.0) => Held::Both,
        // In a whole circle the two edges meet, and the side that is pressed decides.
        _ if (to_low - to_high).abs() < 1.0 && turn(low, angle) < 0.0 && inside => Held::Max,
        _ if to_low <= to_high + 1.0 => Held::Min,
        _ => Held::Max,
    }
}

pub fn show(ui: &mut Ui, effect: &mut Effect) {
    let (rect, response) =
        ui.allocate_exact_size(Vec2::splat(2.0 * (RADIUS + MARGIN)), Sense::drag());
    let (centre, response) = (rect.center(), response.on_hover_cursor(CursorIcon::Grab));
    let angle_of = |at: Pos2| atan2(at.x - centre.x, centre.y - at.y).to_degrees();
    match response.interact_pointer_pos().map(angle_of).filter(|_| response.dragged()) {
        Some(angle) => {
            let (held, last) = ui.data(|data| data.get_temp(response.id)).unwrap_or_else(|| {
                let pressed =
                    ui.input(|input| input.pointer.press_origin()).map_or(angle, angle_of);
                (held_at(pressed, effect.fan()), pressed)
            });
            let turned = turn(last, angle).round();
            [effect.min_angle, effect.max_angle] =
                dragged(effect.fan(), held, angle.round(), turned);
            ui.data_mut(|data| data.insert_temp(response.id, (held, last + turned)));
        }
        None => ui.data_mut(|data| data.remove::<(Held, f32)>(response.id)),
    }

    let (painter, [low, high]) = (ui.painter(), effect.fan());
    let rim = |angle: f32| centre + way(angle) * RADIUS;
    painter.circle_filled(centre, RADIUS, QUIET);
    let mut fan = egui::Mesh::default();
    fan.colored_vertex(centre, EMITTING);
    let arc: Vec<Pos2> =
        (0..=64).map(|step| rim(egui::lerp(low..=high, step as f32 / 64.0))).collect();
    arc.iter().for_each(|&point| fan.colored_vertex(point, EMITTING));
    (1..=64).for_each(|step| fan.add_triangle(0, step, step + 1));
    painter.extend([fan.into(), Shape::line(arc, (1.5, EMITTING))]);
    for angle in [0.0, 90.0, 180.0, 270.0] {
        let place = centre + way(angle) * (RADIUS + 12.0);
        painter.text(
            place,
            Align2::CENTER_CENTER,
            angle,
            FontId::proportional(10.0),
            ui.visuals().text_color(),
        );
    }
    for edge in [low, high] {
        painter.line_segment([centre, rim(edge)], (1.5, Color32::WHITE));
        painter.circle(rim(edge), 4.5, Color32::WHITE, (1.0, Color32::BLACK));
    }
}

/// The fan once what is `held` has followed the pointer, which has `turned` to `angle`.
fn dragged([low, high]: [f32; 2], held: Held, angle: f32, turned: f32) -> [f32; 2] {
    let [low, high] = match held {
        Held::Min => [(low + turn(low, angle)).clamp(high - 360.0, high - 1.0), high],
        Held::Max => [low, (high + turn(high, angle)).clamp(low + 1.0, low + 360.0)],
        Held::Both => [low + turned, high + turned],
    };
    // Whole turns bring it back to what the sliders cover.
    let turns = ((low + 90.0) / 360.0).floor()
        - f32::from(high - 360.0 * ((low + 90.0) / 360.0).floor() < 0.0);
    [low, high].map(|edge| edge - 360.0 * turns)
}
