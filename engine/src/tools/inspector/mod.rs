//! The panel on F12.

mod components;
mod history;
mod marker;
mod timing;
mod tree;

use super::panel::{ACCENT, Panel};
use crate::Result;
use crate::frame::Frame;
use crate::input::Key;
use crate::renderer::Renderer;
use crate::scene::{Component, Entity, Runner, Scene, Script};
use egui::{RichText, ScrollArea, Ui};
use std::fmt::Debug;
use web_time::Instant;

/// Shows a running scene's groups, components and costs, and edits, pauses, steps and rewinds it.
///
/// An `App` has one, on F12. It costs nothing until it is first opened.
#[derive(Default)]
pub struct Inspector {
    /// Whether it is showing.
    pub open: bool,
    /// The entity whose components it shows.
    pub selected: Option<Entity>,
    /// While it is open and paused, no script runs at all.
    paused: bool,
    wants_step: bool,
    history: history::History,
    tree: tree::Tree,
    components: components::Components,
    timing: timing::Timing,
}

impl Inspector {
    /// Shows the values of a component of your own, which otherwise has only its name shown.
    pub fn show_component<T: Component + Debug>(&mut self) -> &mut Self {
        self.components
            .add::<T>(|scene, entity| Some(format!("{:#?}", scene.get::<T>(entity).ok()?)));
        self
    }

    /// Shows the fields of a script, which otherwise has only its name shown.
    pub fn show_script<T: Script + Debug>(&mut self) -> &mut Self {
        self.components
            .add::<T>(|scene, entity| Some(format!("{:#?}", scene.script::<T>(entity).ok()?)));
        self
    }

    /// Answers F12, and lets time pass by `advance` unless the inspector has stopped it. An `App` calls this.
    pub fn update(
        &mut self,
        runner: &mut Runner,
        advance: impl FnOnce(&mut Runner) -> Result,
    ) -> Result {
        runner.keys.play(runner.steps_run(), &mut runner.input);
        self.open ^= runner.input.take_press(Key::F12);
        self.paused &= self.open;
        runner.scene.set_profiler(self.open.then_some(timing::clock));
        if std::mem::take(&mut self.wants_step) {
            runner.step()?;
        } else if self.paused {
            runner.hold();
            return Ok(());
        } else {
            advance(runner)?;
        }
        self.history.record(runner, self.open)
    }

    /// Renders a frame whose draw list was `began` to be filled then, and times each step of it.
    pub(crate) fn render(
        &mut self,
        scene: &mut Scene,
        renderer: &mut Renderer,
        frame: &Frame,
        began: Instant,
    ) -> Result {
        self.timing.render(scene, renderer, frame, began)
    }

    fn transport(&mut self, ui: &mut Ui, runner: &mut Runner) -> Result {
        let label = RichText::new(if self.paused { "Play" } else { "Pause" });
        let button = egui::Button::new(label).selected(self.paused).min_size([56.0, 0.0].into());
        self.paused ^= ui.add(button).clicked();
        if ui.button("Step").on_hover_text("Run one step, a sixtieth of a second").clicked() {
            (self.paused, self.wants_step) = (true, true);
        }
        ui.separator();
        ui.checkbox(&mut runner.scene.debug.colliders, "Colliders");
        ui.checkbox(&mut runner.scene.debug.bounds, "Bounds");
        ui.separator();
        self.paused |= self.history.show(ui, runner)?;
        Ok(())
    }
}

impl Panel for Inspector {
    fn show(&mut self, ui: &mut Ui, runner: &mut Runner) -> Result {
        egui::Panel::bottom("inspector transport")
            .show(ui, |ui| {
                ui.add_space(4.0);
                ui.horizontal(|ui| self.transport(ui, runner)).inner
            })
            .inner?;
        let scene = &mut runner.scene;
        self.selected = self.selected.filter(|&entity| scene.contains(entity));
        let width = (ui.available_width() / 3.0).min(280.0);
        egui::Panel::left("inspector groups").default_size(0.8 * width).show(ui, |ui| {
            heading(ui, "Groups");
            self.tree.show(ui, scene, &mut self.selected);
        });
        egui::Panel::right("inspector details").default_size(width).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.components.show(ui, scene, self.selected);
                self.timing.show(ui);
            });
        });
        if let Some(picked) = marker::clicked(ui, scene) {
            self.selected = Some(picked);
            self.tree.reveal(scene, picked);
        }
        self.selected.and_then(|entity| marker::draw(ui, scene, entity));
        Ok(())
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.add(egui::Label::new(RichText::new(text).size(16.0).color(ACCENT)).truncate());
}
