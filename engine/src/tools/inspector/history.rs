//! Snapshots of the last few seconds, and the slider that goes back through them.

use crate::Result;
use crate::scene::{Runner, Scene};
use egui::{Slider, Ui};
use std::collections::VecDeque;

/// From one snapshot to the next.
const TICKS_APART: u64 = 6;
const MOST_SNAPSHOTS: usize = 100;
/// Over all the snapshots. A large scene has fewer, which bounds the memory.
const MOST_ENTITIES: usize = 300_000;

#[derive(Default)]
pub struct History {
    /// By rising tick.
    snapshots: VecDeque<Scene>,
    scene_changes: u64,
}

impl History {
    /// Keeps a snapshot if one is due. Nothing is kept until the inspector is first `open`.
    pub fn record(&mut self, runner: &Runner, open: bool) -> Result {
        let (scene, started) = (&runner.scene, open || !self.snapshots.is_empty());
        if std::mem::replace(&mut self.scene_changes, runner.scene_changes()) != self.scene_changes
        {
            self.snapshots.clear();
        }
        // Going on from an earlier moment makes another future.
        self.snapshots.retain(|snapshot| snapshot.tick() <= scene.tick());
        if started
            && self.snapshots.back().is_none_or(|last| last.tick() + TICKS_APART <= scene.tick())
        {
            let most = (MOST_ENTITIES / scene.entities().count().max(1)).clamp(2, MOST_SNAPSHOTS);
            self.snapshots.drain(..(self.snapshots.len() + 1).saturating_sub(most));
            self.snapshots.push_back(scene.snapshot()?);
        }
        Ok(())
    }

    /// Says whether the user has rewound.
    pub fn show(&mut self, ui: &mut Ui, runner: &mut Runner) -> Result<bool> {
        let tick = runner.scene.tick();
        let earlier = self.snapshots.partition_point(|snapshot| snapshot.tick() < tick);
        let last = self.snapshots.len().max(earlier + 1) - 1;
        let mut chosen = earlier;
        if ui
            .add_enabled(earlier > 0, egui::Button::new("Rewind"))
            .on_hover_text("Go back one snapshot")
            .clicked()
        {
            chosen -= 1;
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 170.0).max(40.0);
        ui.add(Slider::new(&mut chosen, 0..=last).show_value(false));
        ui.monospace(format!("tick {tick}  {:.2} s", runner.scene.time()));
        if chosen == earlier {
            return Ok(false);
        }
        // The present is kept too, so that the slider can come all the way back.
        if earlier == self.snapshots.len() {
            self.snapshots.push_back(runner.scene.snapshot()?);
        }
        let debug = runner.scene.debug;
        runner.restore(&self.snapshots[chosen])?;
        runner.scene.debug = debug;
        Ok(true)
    }
}
