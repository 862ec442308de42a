//! The list of groups and their parts.

use crate::scene::{Entity, GroupComponent, Scene};
use egui::{Button, RichText, ScrollArea, Sense, TextEdit, Ui};
use rustc_hash::FxHashSet;

const ROW: f32 = 18.0;
const INDENT: f32 = 12.0;
const DEEPEST_INDENT: usize = 10;

#[derive(Default)]
pub struct Tree {
    filter: String,
    unfolded: FxHashSet<Entity>,
    /// The entity to scroll to.
    sought: Option<Entity>,
}

impl Tree {
    /// Unfolds every group that the entity is in, and scrolls to it.
    pub fn reveal(&mut self, scene: &Scene, entity: Entity) {
        let up = |part: &Entity| scene.group_of(part).ok().flatten();
        self.unfolded.extend(std::iter::successors(up(&entity), up));
        (self.filter, self.sought) = (String::new(), Some(entity));
    }

    /// Each entity that is listed, and its depth. Groups that were given a tag come first, in alphabetical order.
    fn rows(&self, scene: &Scene) -> Vec<(Entity, usize)> {
        let filter = self.filter.trim().to_lowercase();
        if !filter.is_empty() {
            let matches = |entity: &Entity| scene.label(*entity).to_lowercase().contains(&filter);
            return scene.entities().filter(matches).map(|entity| (entity, 0)).collect();
        }
        let is_top = |entity: &Entity| matches!(scene.group_of(entity), Ok(None));
        let is_named = |(entity, _): &(Entity, usize)| {
            scene.tag(entity).is_ok_and(|tag| !tag.given().is_empty())
        };
        let (mut to_do, unnamed): (Vec<_>, Vec<_>) =
            scene.entities().filter(is_top).map(|top| (top, 0)).partition(is_named);
        // Numbers at the end of a tag go by their value.
        to_do.sort_by_cached_key(|(top, _)| {
            let tag = scene.label(*top).to_lowercase();
            (tag.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned(), tag.len(), tag)
        });
        to_do.extend(unnamed);
        to_do.reverse();
        let mut rows = Vec::new();
        while let Some(row @ (entity, depth)) = to_do.pop() {
            rows.push(row);
            if self.unfolded.contains(&entity) {
                let first = to_do.len();
                to_do.extend(
                    scene.parts(entity).into_iter().flatten().map(|part| (part, depth + 1)),
                );
                to_do[first..].reverse();
            }
        }
        rows
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, selected: &mut Option<Entity>) {
        let hint = format!("Find among {} entities", scene.entities().count());
        ui.add(TextEdit::singleline(&mut self.filter).hint_text(hint).desired_width(f32::INFINITY));
        ui.spacing_mut().item_spacing = [2.0, 1.0].into();
        let (rows, mut area) = (self.rows(scene), ScrollArea::vertical().auto_shrink(false));
        if let Some(index) =
            self.sought.take().and_then(|sought| rows.iter().position(|row| row.0 == sought))
        {
            area = area.vertical_scroll_offset(
                ((ROW + 1.0) * index as f32 - ui.available_height() / 2.0).max(0.0),
            );
        }
        area.show_rows(ui, ROW, rows.len(), |ui, shown| {
            for &(entity, depth) in &rows[shown] {
                ui.push_id(entity, |ui| {
                    ui.horizontal(|ui| self.row(ui, scene, entity, depth, selected))
                });
            }
        });
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        entity: Entity,
        depth: usize,
        selected: &mut Option<Entity>,
    ) {
        ui.add_space(INDENT * depth.min(DEEPEST_INDENT) as f32);
        let (_, arrow) = ui.allocate_exact_size([14.0, ROW].into(), Sense::click());
        if self.filter.trim().is_empty()
            && scene.get::<GroupComponent>(entity).is_ok_and(|group| group.has_parts())
        {
            if arrow.clicked() && !self.unfolded.remove(&entity) {
                self.unfolded.insert(entity);
            }
            let icon = arrow.clone().with_new_rect(arrow.rect.shrink2([1.0, 3.0].into()));
            egui::collapsing_header::paint_default_icon(
                ui,
                self.unfolded.contains(&entity).into(),
                &icon,
            );
        }
        let Ok(tag) = scene.tag(entity) else { return };
        let text = RichText::new(tag.as_str());
        let text = if tag.given().is_empty() { text.weak() } else { text };
        if ui.add(Button::selectable(*selected == Some(entity), text).truncate()).clicked() {
            *selected = Some(entity);
        }
    }
}
