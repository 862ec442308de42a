//! What is drawn over the table: the AI's findings, the handles, and the gesture in progress.

use super::canvas::{Canvas, Gesture, Tool};
use super::handles::Handle;
use super::parts::Part;
use super::viewpoint::Sight;
use crate::formats::keys;
use crate::rules::{Table, Track, above};
use crate::scenes::Verdict;
use mm3d_engine::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, StrokeKind, Ui, lerp, vec2 as points,
};
use mm3d_engine::prelude::{Vec2, Vec3, Vec3Swizzles};
use mm3d_engine::tools::{ACCENT, ALARM};

const INK: Color32 = Color32::from_rgb(0x27, 0x20, 0x2e);
const THING: Color32 = Color32::from_rgb(0x6c, 0xcc, 0xff);
/// The speeds that the line shows as red and as green, in lengths a second.
pub const SPEEDS: [f32; 2] = [6.0, 14.0];
/// The least distances, in egui's points: between dots of the road, between corners of the line, and between its figures.
const DOTS_APART: f32 = 16.0;
const CORNERS_APART: f32 = 6.0;
const FIGURES_APART: f32 = 90.0;

pub fn color_of(speed: f32) -> Color32 {
    let share = ((speed - SPEEDS[0]) / (SPEEDS[1] - SPEEDS[0])).clamp(0.0, 1.0);
    let [red, green] = [
        lerp(255.0..=30.0, (2.0 * share - 1.0).max(0.0)),
        lerp(50.0..=210.0, (2.0 * share).min(1.0)),
    ];
    Color32::from_rgb(red as u8, green as u8, 50)
}

fn tag(painter: &Painter, at: Pos2, text: String, ground: Color32) {
    let galley = painter.layout_no_wrap(text, FontId::proportional(12.0), INK);
    let rect = Align2::CENTER_CENTER.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(points(4.0, 1.0)), 5.0, ground);
    painter.galley(rect.min, galley, INK);
}

fn ring(sight: &Sight, centre: Vec3, radius: f32) -> Vec<Pos2> {
    let around = |step: u8| {
        above(Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 28.0) * radius, 0.0)
    };
    (0..28).map(|step| sight.spot(centre + around(step))).collect()
}

/// The line in the colours of its speeds, with a figure wherever the car was slowest or quickest.
fn line(painter: &Painter, sight: &Sight, verdict: &Verdict) {
    let mut extremes = Vec::new();
    for run in &verdict.line {
        let mut last = sight.spot(run[0].0);
        for (index, &(point, speed)) in run.iter().enumerate() {
            let spot = sight.spot(point);
            let shows = sight.rect.contains(spot);
            if spot.distance(last) > CORNERS_APART {
                let ends = [std::mem::replace(&mut last, spot), spot];
                shows.then(|| painter.line_segment(ends, (3.0, color_of(speed))));
            }
            let near =
                || run[index.saturating_sub(10)..run.len().min(index + 11)].iter().map(|it| it.1);
            let stands_out = near().any(|it| (it - speed).abs() > 1.0);
            if shows
                && stands_out
                && index > 10
                && (near().all(|it| it >= speed) || near().all(|it| it <= speed))
            {
                extremes.push((spot, speed));
            }
        }
    }
    // Where there is not room for all, the slowest matter most.
    extremes.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut figures: Vec<(Pos2, f32)> = Vec::new();
    for (spot, speed) in extremes {
        if figures.iter().all(|(other, _)| other.distance(spot) > FIGURES_APART) {
            figures.push((spot, speed));
        }
    }
    for (spot, speed) in figures {
        tag(
            painter,
            spot - points(0.0, 17.0),
            format!("{speed:.0}"),
            color_of(speed).lerp_to_gamma(Color32::WHITE, 0.45),
        );
    }
}

/// A ring for each, and its label wherever that covers no other.
fn mishaps(painter: &Painter, sight: &Sight, verdict: &Verdict) {
    let blockage = verdict.blockage.iter().map(|it| (it.at, "No way past".to_owned(), 36.0));
    let lesser =
        verdict.mishaps.iter().map(|it| (it.at, format!("{} {}", it.count, it.name()), 13.0));
    let mut labels: Vec<(Pos2, String)> = Vec::new();
    for (at, text, radius) in blockage.chain(lesser) {
        painter.circle(sight.spot(at), radius, ALARM.gamma_multiply(0.2), (2.5, Color32::RED));
        let mut spot = sight.spot(at) + points(0.0, radius + 11.0);
        while labels
            .iter()
            .any(|(other, _)| (other.x - spot.x).abs() < 100.0 && (other.y - spot.y).abs() < 19.0)
        {
            spot.y += 10.0;
        }
        labels.push((spot, text));
    }
    labels.into_iter().for_each(|(spot, text)| tag(painter, spot, text, ALARM));
}

fn handles(painter: &Painter, sight: &Sight, canvas: &Canvas, track: &Track) {
    let mut last_dot = Pos2::new(f32::MAX, 0.0);
    for (index, handle @ &Handle { part, end, at, radius, .. }) in canvas.handles.iter().enumerate()
    {
        let (spot, is_chosen) = (sight.spot(at), canvas.selection.contains(&part));
        let is_hovered = canvas.hovered == Some(*handle);
        let color = if is_chosen {
            ACCENT
        } else if part.is_point() {
            Color32::WHITE
        } else {
            THING
        };
        // A part's two ends are next to each other.
        if let Some(other) =
            canvas.handles.get(index + 1).filter(|it| it.part == part && it.end.is_some())
        {
            let (area, stroke) =
                (Table::around(&[at.xz(), other.at.xz()]), (1.5, color.gamma_multiply(0.8)));
            match part.is(&keys::TABLE) || part.is(&keys::FURNITURE) {
                true => painter.add(Shape::closed_line(
                    (0..4).map(|it| sight.spot(above(area.corner(it, 0.0), at.y))).collect(),
                    stroke,
                )),
                false => painter.line_segment([spot, sight.spot(other.at)], stroke),
            };
        }
        if !sight.rect.contains(spot)
            || (part.is_point()
                && spot.distance(last_dot) < DOTS_APART
                && !is_chosen
                && !is_hovered)
        {
            continue;
        }
        last_dot = spot;
        if radius > 0.0 && (is_chosen || is_hovered) {
            painter.add(Shape::closed_line(ring(sight, at, radius), (1.5, color)));
        }
        let size = (1.2 * sight.zoom).clamp(3.0, 5.5)
            * if part.is_point() || is_chosen { 1.0 } else { 0.7 }
            + 2.0 * f32::from(is_hovered);
        match end {
            Some(_) => painter.rect(
                Rect::from_center_size(spot, points(2.0, 2.0) * size),
                1.0,
                color,
                (1.0, INK),
                StrokeKind::Outside,
            ),
            None => painter.circle(spot, size, color, (1.0, INK)),
        };
        if let Part::Thing { list, index } = part
            && *list == keys::PARCEL
        {
            let holds = track.parcels[index].holds.map_or("Any".to_owned(), |it| format!("{it:?}"));
            tag(painter, spot - points(0.0, 16.0), holds, THING);
        }
    }
    if let Some((handle, knob)) = canvas.turnable().and_then(|it| Some((it, it.knob(sight)?))) {
        painter.line_segment([sight.spot(handle.at), knob], (1.5, ACCENT));
        painter.circle(knob, 5.0, INK, (2.0, ACCENT));
    }
    let (line, way) = (track.road.point(2.0, 0.0), above(track.road.direction(2.0), 0.0));
    let forward = (sight.spot(line + way) - sight.spot(line)).normalized();
    let corners = [
        26.0 * forward,
        10.0 * forward + 7.0 * forward.rot90(),
        10.0 * forward - 7.0 * forward.rot90(),
    ];
    painter.add(Shape::convex_polygon(
        corners.map(|it| sight.spot(line) + it).into(),
        ACCENT,
        (1.0, INK),
    ));
}

pub fn paint(ui: &Ui, canvas: &Canvas, track: &Track, verdict: Option<&Verdict>) {
    let sight = canvas.viewpoint.sight();
    let painter = ui.painter_at(sight.rect);
    if canvas.tool == Tool::DrawRoad {
        // The track that is about to go would distract from the new one.
        painter.rect_filled(sight.rect, 0.0, INK.gamma_multiply(0.55));
    } else {
        verdict.into_iter().for_each(|verdict| line(&painter, &sight, verdict));
        handles(&painter, &sight, canvas, track);
        verdict.into_iter().for_each(|verdict| mishaps(&painter, &sight, verdict));
    }
    match (&canvas.gesture, ui.ctx().pointer_latest_pos()) {
        (Some(Gesture::Stroke(places)), _) => {
            let width = if canvas.tool == Tool::DrawRoad {
                2.0 * track.road.half_width
            } else {
                keys::SHORT_CUT_WIDTH.default
            };
            let spots: Vec<Pos2> =
                places.iter().map(|&place| sight.spot(above(place, 0.0))).collect();
            // Round dabs, because a wide line through a shaky hand's points has spikes.
            let radius = (width * sight.zoom / 2.0).max(2.0);
            for pair in spots.windows(2) {
                painter.line_segment([pair[0], pair[1]], (2.0 * radius, ACCENT));
                painter.circle_filled(pair[1], radius, ACCENT);
            }
            painter.circle(spots[0], radius + 2.0, Color32::WHITE, (2.0, INK));
        }
        (Some(Gesture::Box(corner)), Some(pointer)) => {
            painter.rect(
                Rect::from_two_pos(*corner, pointer),
                0.0,
                ACCENT.gamma_multiply(0.15),
                (1.0, ACCENT),
                StrokeKind::Inside,
            );
        }
        (None, _) if canvas.tool == Tool::DrawRoad => {
            let galley = painter.layout_no_wrap(
                "Draw a loop here".to_owned(),
                FontId::proportional(22.0),
                Color32::WHITE,
            );
            let rect = Align2::CENTER_TOP
                .anchor_size(sight.rect.center_top() + points(0.0, 22.0), galley.size());
            painter.rect_filled(rect.expand2(points(16.0, 7.0)), 12.0, INK.gamma_multiply(0.85));
            painter.galley(rect.min, galley, Color32::WHITE);
        }
        _ => {}
    }
}
