//! Where a frame's time goes, by step and by script.

use super::{ACCENT, heading};
use crate::Result;
use crate::frame::Frame;
use crate::renderer::Renderer;
use crate::scene::Scene;
use egui::{Align2, FontId, Sense, Ui};
use std::collections::BTreeMap;
use std::sync::LazyLock;
use web_time::{Duration, Instant};

/// The figures are means over this long, which is long enough to read them.
const WINDOW: Duration = Duration::from_millis(500);
const MOST_SCRIPTS: usize = 16;

pub fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// Sums over some frames. Each step has its time and its draw calls, and each script its time and its calls.
#[derive(Clone, Default)]
struct Totals {
    frames: u32,
    steps: Vec<(&'static str, Duration, u32)>,
    scripts: BTreeMap<&'static str, (Duration, u32)>,
}

impl Totals {
    fn add(&mut self, step: &'static str, time: Duration, calls: u32) {
        match self.steps.iter_mut().find(|known| known.0 == step) {
            Some(known) => *known = (step, known.1 + time, known.2 + calls),
            None => self.steps.push((step, time, calls)),
        }
    }
}

#[derive(Default)]
pub struct Timing {
    counting: Totals,
    since: Duration,
    shown: Totals,
}

impl Timing {
    /// OpenGL is waited for after each step, so that each is charged with its own work.
    pub fn render(
        &mut self,
        scene: &mut Scene,
        renderer: &mut Renderer,
        frame: &Frame,
        began: Instant,
    ) -> Result {
        let (profile, totals) = (scene.take_profile(), &mut self.counting);
        totals.add("1 Scripts", profile.scripts.values().map(|cost| cost.stepping).sum(), 0);
        totals.add("2 Physics", profile.physics, 0);
        totals.add("Draw list and on_draw", began.elapsed(), 0);
        for (name, cost) in profile.scripts {
            let (time, calls) = totals.scripts.entry(name).or_default();
            (*time, *calls) =
                (*time + cost.stepping + cost.drawing, calls.saturating_add(cost.calls));
        }
        let mut last = (Instant::now(), 0);
        renderer.render_in_steps(frame, |renderer, step| {
            renderer.finish();
            let (then, calls) =
                std::mem::replace(&mut last, (Instant::now(), renderer.draw_calls()));
            totals.add(step, last.0 - then, last.1 - calls);
        })?;
        totals.frames += 1;
        if self.shown.frames == 0 || clock() >= self.since + WINDOW {
            (self.shown, self.since) = (std::mem::take(totals), clock());
        }
        Ok(())
    }

    pub fn show(&self, ui: &mut Ui) {
        let Totals { frames, steps, scripts } = &self.shown;
        let frames = (*frames).max(1) as f32;
        let whole: Duration = steps.iter().map(|step| step.1).sum();
        let line = |ui: &mut Ui, name: &str, time: Duration, calls: u32| {
            let calls =
                if calls > 0 { format!("{:.0}", calls as f32 / frames) } else { String::new() };
            let figures = format!("{:6.2} {calls:>6}", time.as_secs_f32() * 1e3 / frames);
            bar(ui, name, &figures, time.as_secs_f32() / whole.as_secs_f32().max(1e-9));
        };
        ui.separator();
        heading(ui, "Frame");
        ui.spacing_mut().item_spacing.y = 1.0;
        bar(ui, "", "ms  draws", 0.0);
        steps.iter().for_each(|&(name, time, calls)| line(ui, name, time, calls));
        line(ui, "In all", whole, steps.iter().map(|step| step.2).sum());

        heading(ui, "Scripts");
        bar(ui, "", "ms  calls", 0.0);
        let mut dearest: Vec<_> = scripts.iter().collect();
        dearest.sort_by_key(|(_, (time, _))| std::cmp::Reverse(*time));
        dearest
            .into_iter()
            .take(MOST_SCRIPTS)
            .for_each(|(name, &(time, calls))| line(ui, name, time, calls));
    }
}

/// A name and its figures, over a bar that is `share` of the width.
fn bar(ui: &mut Ui, name: &str, figures: &str, share: f32) {
    let (rect, _) = ui.allocate_exact_size([ui.available_width(), 16.0].into(), Sense::hover());
    let (painter, ink) = (ui.painter(), ui.visuals().text_color());
    painter.rect_filled(
        rect.with_max_x(rect.left() + share * rect.width()),
        2.0,
        ACCENT.gamma_multiply(0.25),
    );
    let taken = painter.text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        // These spaces are as wide as a digit.
        figures.replace(' ', "\u{2007}"),
        FontId::proportional(12.0),
        ink,
    );
    let painter = painter.with_clip_rect(rect.with_max_x(taken.left()).intersect(ui.clip_rect()));
    painter.text(
        rect.left_center() + egui::vec2(3.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(12.5),
        ink,
    );
}
