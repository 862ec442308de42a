//! One entity's components, and the fields that edit them.

use super::heading;
use crate::Result;
use crate::assets::Color;
use crate::frame::Projection;
use crate::math::{degrees_of, euler_degrees};
use crate::scene::{
    CameraComponent, Entity, LightComponent, LightKind, MeshComponent, Scene, ScriptComponent,
    TagComponent,
};
use egui::{CollapsingHeader, Color32, DragValue, Grid, RichText, Ui};
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::ops::RangeInclusive;

pub const AXIS_COLORS: [Color32; 3] = [
    Color32::from_rgb(0xff, 0x6b, 0x62),
    Color32::from_rgb(0x7c, 0xe0, 0x6e),
    Color32::from_rgb(0x6c, 0xb2, 0xff),
];
/// The most lines of a value that are shown.
const MOST_LINES: usize = 200;

type Describe = fn(&Scene, Entity) -> Option<String>;

#[derive(Default)]
pub struct Components {
    describers: FxHashMap<TypeId, Describe>,
    alone: bool,
    /// The angles as they were last shown. Many give one rotation, and they must not jump about under a drag.
    degrees: Vec3,
    error: Option<String>,
}

impl Components {
    pub fn add<T: Any>(&mut self, describe: Describe) {
        self.describers.insert(TypeId::of::<T>(), describe);
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, entity: Option<Entity>) {
        let Some(entity) = entity else {
            heading(ui, "Components");
            ui.weak("Click an entity, in the list or in the picture.");
            return;
        };
        heading(ui, &scene.label(entity));
        section(ui, "Transform", |ui| {
            let edited = Grid::new("pose")
                .min_col_width(0.0)
                .show(ui, |ui| self.transform(ui, scene, entity))
                .inner;
            self.error =
                edited.map_or(self.error.take(), |edit| edit.err().map(|error| error.to_string()));
            let mut whole = !self.alone;
            self.alone ^= ui.checkbox(&mut whole, "Apply to its group").changed();
            self.error.iter().for_each(|error| _ = ui.colored_label(AXIS_COLORS[0], error));
        });
        for (id, name) in scene.component_types(entity) {
            let title =
                name.strip_suffix("Component").filter(|short| !short.is_empty()).unwrap_or(name);
            if id == TypeId::of::<ScriptComponent>() {
                for (index, script) in scene.scripts_of(entity) {
                    let (id, title) = (
                        (script as &dyn Any).type_id(),
                        format!("Script: {}", script.script_name()),
                    );
                    ui.push_id(index, |ui| self.described(ui, scene, entity, id, &title));
                }
            } else if let Some(edit) = editor(id) {
                section(ui, title, |ui| _ = Grid::new(name).show(ui, |ui| edit(ui, scene, entity)));
            } else if id != TypeId::of::<TagComponent>() {
                self.described(ui, scene, entity, id, title);
            }
        }
    }

    fn described(&self, ui: &mut Ui, scene: &Scene, entity: Entity, id: TypeId, title: &str) {
        let Some(describe) = self.describers.get(&id) else {
            ui.indent(title, |ui| ui.label(title));
            return;
        };
        CollapsingHeader::new(title).show(ui, |ui| {
            let text = describe(scene, entity).unwrap_or_default();
            let lines: Vec<&str> = text.lines().take(MOST_LINES).collect();
            ui.label(RichText::new(lines.join("\n").replace("    ", "  ")).monospace().size(11.0));
        });
    }

    /// The outcome of the edit, if there was one.
    fn transform(&mut self, ui: &mut Ui, scene: &Scene, entity: Entity) -> Option<Result> {
        let mut transform = scene.transform(entity).ok()?;
        let (mut pose, turn) = (transform.pose(), |at: Vec3| euler_degrees(at.x, at.y, at.z));
        if turn(self.degrees).dot(pose.rotation).abs() < 1.0 - 1e-7 {
            self.degrees = degrees_of(pose.rotation);
        }
        transform.apply_to_group(!self.alone);
        let edits = [
            vector(ui, "Position", &mut pose.position, 0.03)
                .then(|| _ = transform.translate_to(pose.position)),
            vector(ui, "Degrees", &mut self.degrees, 0.5)
                .then(|| _ = transform.rotate_to(turn(self.degrees))),
            vector(ui, "Scale", &mut pose.scale, 0.01).then(|| _ = transform.scale_to(pose.scale)),
        ];
        edits.contains(&Some(())).then(|| transform.teleport().check())
    }
}

fn section(ui: &mut Ui, title: &str, body: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(title).default_open(true).show(ui, body);
}

fn vector(ui: &mut Ui, label: &str, value: &mut Vec3, speed: f64) -> bool {
    ui.label(label);
    let mut changed = false;
    for (part, color) in value.as_mut().iter_mut().zip(AXIS_COLORS) {
        ui.visuals_mut().override_text_color = Some(color);
        let shown = |value: f64, _| format!("{:.2}", (value * 100.0).round() / 100.0 + 0.0);
        let field =
            DragValue::new(part).speed(speed).custom_formatter(shown).update_while_editing(false);
        changed |= ui.add_sized([54.0, 18.0], field).changed();
    }
    ui.visuals_mut().override_text_color = None;
    ui.end_row();
    changed
}

fn row(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui)) {
    ui.label(label);
    field(ui);
    ui.end_row();
}

fn number(ui: &mut Ui, label: &str, value: &mut f32, range: RangeInclusive<f32>) {
    let speed = 0.01 * f64::from(value.abs()).max(0.5);
    row(ui, label, |ui| {
        _ = ui.add(DragValue::new(value).speed(speed).range(range).clamp_existing_to_range(false))
    });
}

fn color(ui: &mut Ui, label: &str, value: &mut Color) {
    let mut bytes = [value.r, value.g, value.b];
    row(ui, label, |ui| {
        if ui.color_edit_button_srgb(&mut bytes).changed() {
            [value.r, value.g, value.b] = bytes;
        }
    });
}

fn editor(id: TypeId) -> Option<fn(&mut Ui, &mut Scene, Entity) -> Result> {
    match id {
        _ if id == TypeId::of::<MeshComponent>() => Some(mesh),
        _ if id == TypeId::of::<LightComponent>() => Some(light),
        _ if id == TypeId::of::<CameraComponent>() => Some(camera),
        #[cfg(feature = "physics")]
        _ if id == TypeId::of::<crate::scene::BodyComponent>() => Some(body),
        _ => None,
    }
}

fn mesh(ui: &mut Ui, scene: &mut Scene, entity: Entity) -> Result {
    let MeshComponent { mesh, material, casts_shadow, .. } = scene.get_mut(entity)?;
    row(ui, "Triangles", |ui| _ = ui.label(mesh.triangles().len().to_string()));
    color(ui, "Colour", &mut material.color);
    color(ui, "Emissive", &mut material.emissive);
    number(ui, "Specular", &mut material.specular, 0.0..=10.0);
    number(ui, "Shininess", &mut material.shininess, 1.0..=1000.0);
    number(ui, "Reflectivity", &mut material.reflectivity, 0.0..=1.0);
    row(ui, "Casts a shadow", |ui| _ = ui.checkbox(casts_shadow, ""));
    Ok(())
}

fn light(ui: &mut Ui, scene: &mut Scene, entity: Entity) -> Result {
    let light = scene.get_mut::<LightComponent>(entity)?;
    color(ui, "Colour", &mut light.color);
    number(ui, "Intensity", &mut light.intensity, 0.0..=1000.0);
    if let LightKind::Point { range } | LightKind::Spot { range, .. } = &mut light.kind {
        number(ui, "Range", range, 0.0..=1e6);
    }
    if let LightKind::Spot { angle, .. } = &mut light.kind {
        number(ui, "Radians", angle, 0.01..=1.57);
    }
    Ok(())
}

fn camera(ui: &mut Ui, scene: &mut Scene, entity: Entity) -> Result {
    let CameraComponent { projection, near, far, .. } = scene.get_mut(entity)?;
    match projection {
        Projection::Perspective { fov_y } => number(ui, "Radians in view", fov_y, 0.02..=3.0),
        Projection::Orthographic { height } => number(ui, "Height in view", height, 0.01..=1e6),
    }
    number(ui, "Near", near, 0.001..=(0.99 * *far).max(0.001));
    number(ui, "Far", far, (1.01 * *near).max(0.01)..=1e9);
    if ui
        .add_enabled(scene.active_camera() != Some(entity), egui::Button::new("Make active"))
        .clicked()
    {
        scene.set_active_camera(entity)?;
    }
    Ok(())
}

#[cfg(feature = "physics")]
fn body(ui: &mut Ui, scene: &mut Scene, entity: Entity) -> Result {
    let mut motion = scene.motion(entity)?;
    let (mut velocity, mut spin) = (motion.velocity(), motion.spin());
    if vector(ui, "Velocity", &mut velocity, 0.05) {
        motion.set_velocity(velocity)?;
    }
    if vector(ui, "Spin", &mut spin, 0.05) {
        motion.set_spin(spin)?;
    }
    Ok(())
}
