//! The stage within the editor: its buttons, the emitter's handle, and dragging.

use super::pie::way;
use super::stage::{BACKDROPS, EMITTER, PIXELS, Stage, to_stage, to_world};
use crate::Result;
use crate::math::pow;
use crate::particles::{Area, Effect};
use crate::scene::Scene;
use crate::tools::panel::{ACCENT, picture_size};
use egui::{Button, Color32, CursorIcon, Id, Pos2, Rect, Sense, Shape, Stroke, Ui};
use glam::{Vec2, Vec3, vec2, vec3};

const DEGREES_PER_POINT: f32 = 0.4;
const ZOOM_PER_POINT: f32 = 1.003;
/// The side of the square in which the emitter can be taken hold of.
const HANDLE: f32 = 36.0;

pub fn controls(ui: &mut Ui, scene: &mut Scene) -> Result {
    let paused = scene.is_paused();
    let stage = Stage::of(scene)?;
    ui.selectable_value(&mut stage.in_3d, false, "2D stage").on_hover_text("2");
    ui.selectable_value(&mut stage.in_3d, true, "3D view")
        .on_hover_text("3. Drag the picture to turn it");
    ui.separator();
    for (index, (name, _)) in BACKDROPS.iter().enumerate() {
        ui.selectable_value(&mut stage.backdrop, index, *name).on_hover_text("The backdrop");
    }
    ui.separator();
    let moving = Button::new("Move").selected(stage.circling);
    stage.circling ^=
        ui.add(moving).on_hover_text("M. Sends the emitter round in a circle").clicked();
    scene.set_paused(
        paused ^ ui.add(Button::new("Pause").selected(paused)).on_hover_text("Space").clicked(),
    );
    if ui.button("Restart").on_hover_text("R").clicked() {
        Stage::restart(scene)?;
    }
    Ok(())
}

/// Takes what is left of `ui`. Gives where the emitter has been dragged to, if it has.
pub fn show(ui: &mut Ui, scene: &mut Scene, effect: &Effect) -> Result<Option<Vec2>> {
    let (rect, size) = (ui.available_rect_before_wrap(), picture_size(ui));
    let point = |at: Pos2| vec2(at.x, at.y);
    let background = ui.interact(rect, Id::unique("stage"), Sense::drag());
    let stage = Stage::of(scene)?;
    stage.viewport =
        [rect.min, rect.max].map(|corner| point(corner) / size.as_vec2().max(Vec2::ONE));
    if background.contains_pointer() {
        let scrolled = ui.input(|input| input.smooth_scroll_delta.y);
        stage.zoom = (stage.zoom * pow(ZOOM_PER_POINT, scrolled)).clamp(0.1, 10.0);
    }
    let in_3d = stage.in_3d;
    if in_3d {
        let turned = point(background.drag_delta().to_pos2()) * vec2(-1.0, 1.0) * DEGREES_PER_POINT;
        stage.orbit = (stage.orbit + turned).clamp(vec2(f32::MIN, -89.0), vec2(f32::MAX, 89.0));
    }

    let centre = scene.pose(EMITTER)?.position;
    let seen = |offset: Vec3| {
        scene.pixel_of(centre + offset / PIXELS, size).map(|at| Pos2::new(at.x, at.y))
    };
    let Some(middle) = seen(Vec3::ZERO) else { return Ok(None) };
    let grip = Rect::from_center_size(middle, [HANDLE; 2].into()).intersect(rect);
    let handle =
        ui.interact(grip, Id::unique("emitter"), Sense::drag()).on_hover_cursor(CursorIcon::Grab);
    let (painter, faint) = (ui.painter_at(rect), Stroke::new(1.0, ACCENT.gamma_multiply(0.5)));
    for outline in outlines(effect, in_3d) {
        painter.add(Shape::line(outline.into_iter().filter_map(seen).collect(), faint));
    }
    painter.circle_stroke(middle, 6.0, (3.5, Color32::from_black_alpha(120)));
    painter.circle_stroke(middle, 6.0, (if handle.hovered() { 3.0 } else { 1.5 }, ACCENT));

    // On the flat stage a press anywhere brings the emitter there.
    let held =
        [&handle, &background].into_iter().take(if in_3d { 1 } else { 2 }).find(|it| it.dragged());
    let ray = held.and_then(|held| scene.ray_through(point(held.interact_pointer_pos()?), size));
    Ok(ray.and_then(|ray| ray.hit_plane(to_world(effect.position), Vec3::Z)).map(to_stage))
}

/// The shape that particles are born in, and the ground, in pixels from the emitter.
fn outlines(effect: &Effect, in_3d: bool) -> Vec<Vec<Vec3>> {
    let circle = |place: fn(egui::Vec2) -> Vec3| {
        (0..=48).map(|step| place(way(7.5 * step as f32)) * effect.radius).collect::<Vec<_>>()
    };
    let (upright, level) = (circle(|at| vec3(at.x, at.y, 0.0)), circle(|at| vec3(at.x, 0.0, at.y)));
    let mut outlines = match effect.shape {
        Area::Disc => vec![upright],
        Area::Patch | Area::Ring => vec![level],
        Area::Ball => vec![upright, level],
        Area::Line | Area::Pair => vec![vec![Vec3::NEG_X * effect.radius, Vec3::X * effect.radius]],
    };
    let ground = [-2000.0, 2000.0].map(|x| vec3(x, -effect.ground, 0.0));
    outlines.extend((effect.bounce && !in_3d).then(|| ground.to_vec()));
    outlines
}
