//! The inspector within the picture: clicking to select, and the axes of what is selected.

use crate::scene::{Entity, Scene};
use crate::tools::panel::{ACCENT, picture_size};
use egui::{Color32, Stroke, Ui};
use glam::{Vec2, Vec3};

/// The length of an axis that lies across the picture, in egui's points.
const AXIS: f32 = 46.0;

/// The mesh that has just been clicked, outside the panels.
pub fn clicked(ui: &Ui, scene: &Scene) -> Option<Entity> {
    let at =
        ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()))?;
    let free = ui.available_rect_before_wrap().contains(at) && !ui.ctx().is_pointer_over_egui();
    let ray = scene.ray_through(Vec2::new(at.x, at.y), picture_size(ui)).filter(|_| free)?;
    Some(scene.pick(ray)?.entity)
}

pub fn draw(ui: &Ui, scene: &Scene, entity: Entity) -> Option<()> {
    let (pose, size) = (scene.pose(entity).ok()?, picture_size(ui));
    let middle = scene.pixel_of(pose.position, size)?;
    let step = 1e-3 * pose.position.length().max(10.0);
    let way = |axis: Vec3| {
        Some(scene.pixel_of(pose.position + pose.rotation * axis * step, size)? - middle)
    };
    let ways = [way(Vec3::X)?, way(Vec3::Y)?, way(Vec3::Z)?];
    let zoom =
        AXIS / (ways.iter().map(|way| way.length_squared()).sum::<f32>() / 2.0).sqrt().max(1e-9);

    let painter = ui.painter().with_clip_rect(ui.available_rect_before_wrap());
    let point = |at: Vec2| egui::pos2(at.x, at.y);
    for (way, color) in ways.into_iter().zip(super::components::AXIS_COLORS) {
        let ends = [middle, middle + way * zoom].map(point);
        painter.line_segment(ends, Stroke::new(5.0, Color32::from_black_alpha(150)));
        painter.line_segment(ends, Stroke::new(2.5, color));
    }
    painter.circle(point(middle), 4.5, ACCENT, Stroke::new(1.5, Color32::BLACK));
    Some(())
}
