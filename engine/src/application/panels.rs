//! Running egui, for the inspector and the App's own panel.

use super::App;
use crate::Result;
use crate::frame::{Frame, Quality};
use crate::renderer::Renderer;
use crate::scene::{Runner, Scene};
use crate::tools::{Panel, panel_context};
use egui::{OutputCommand, PlatformOutput, RawInput, Rect, ViewportId};
use glam::UVec2;
use std::path::PathBuf;
use winit::event::{ElementState, Touch, TouchPhase, WindowEvent};
use winit::keyboard::KeyCode;
use winit::window::Window;

/// In characters.
#[cfg(not(target_arch = "wasm32"))]
const LONGEST_PASTE: usize = 4096;

/// Nothing in it is made until a panel first shows.
#[derive(Default)]
pub struct Panels {
    context: Option<egui::Context>,
    window: Option<egui_winit::State>,
    pub showing: bool,
    /// Whether any of them has work that closing would lose.
    pub unsaved: bool,
    input: Option<RawInput>,
    output: Option<PlatformOutput>,
    /// What was copied lasts only as long as this.
    #[cfg(not(target_arch = "wasm32"))]
    clipboard: Option<arboard::Clipboard>,
}

impl Panels {
    /// Gives an event to the panels, and says whether the scene should be spared it.
    pub fn takes(&mut self, window: &Window, event: &WindowEvent) -> bool {
        let Some(state) = &mut self.window else { return false };
        let consumed = state.on_window_event(window, event).consumed && self.showing;
        // The scene sees every release, or a key that went down before the panel took over would stick.
        match event {
            WindowEvent::KeyboardInput { event, .. } => {
                consumed && event.state.is_pressed() && event.physical_key != KeyCode::F12
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, .. }
            | WindowEvent::Touch(Touch {
                phase: TouchPhase::Started | TouchPhase::Moved, ..
            })
            | WindowEvent::MouseWheel { .. } => consumed,
            _ => false,
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        self.clipboard = self.clipboard.take().or_else(|| arboard::Clipboard::new().ok());
        self.clipboard.as_mut()
    }

    /// The start of the clipboard's text.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn pasted(&mut self) -> String {
        let text = self.clipboard().and_then(|clipboard| clipboard.get_text().ok());
        text.iter().flat_map(|text| text.chars()).take(LONGEST_PASTE).collect()
    }

    /// Gives the window what the last frame asked of it, and takes the input for the next.
    pub fn exchange(&mut self, window: &Window) {
        let asked = self.output.as_mut().map(|output| std::mem::take(&mut output.commands));
        for command in asked.iter().flatten() {
            let OutputCommand::CopyText(text) = command else { continue };
            cfg_select! {
                target_arch = "wasm32" => crate::browser::copy(text),
                _ => self.clipboard().into_iter().for_each(|clipboard| _ = clipboard.set_text(text)),
            }
        }
        let Some(context) = &self.context else { return };
        let state = self.window.get_or_insert_with(|| {
            let scale = Some(window.scale_factor() as f32);
            let mut state = egui_winit::State::new(
                context.clone(),
                ViewportId::ROOT,
                window,
                scale,
                None,
                None,
            );
            state.egui_input_mut().focused = window.has_focus();
            state
        });
        self.output.take().into_iter().for_each(|out| state.handle_platform_output(window, out));
        self.input = Some(state.take_egui_input(window));
    }

    pub fn draw(
        &mut self,
        app: &mut App,
        runner: &mut Runner,
        renderer: &mut Renderer,
        size: UVec2,
    ) -> Result {
        let mut carried = runner.scene.panel();
        let mut panels: Vec<&mut dyn Panel> = Vec::new();
        panels.extend(carried.as_mut().map(|panel| panel as &mut dyn Panel));
        panels.extend(app.panel.as_deref_mut().map(|panel| panel as &mut dyn Panel));
        #[cfg(feature = "inspector")]
        panels.extend(app.inspector.as_mut().filter(|it| it.open).map(|it| it as &mut dyn Panel));
        self.showing = !panels.is_empty();
        self.unsaved = panels.iter().any(|panel| panel.is_unsaved());
        if !self.showing {
            return Ok(());
        }
        let context = self.context.get_or_insert_with(panel_context);
        let mut input = self.input.take().unwrap_or_default();
        let density = runner.input.density();
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(density);
        let points = size.as_vec2() / (density * context.zoom_factor());
        input.screen_rect = Some(Rect::from_min_size(Default::default(), points.to_array().into()));
        let mut outcome = Ok(());
        let mut output = context.run_ui(input, |ui| {
            let shown = panels.iter_mut().try_for_each(|panel| panel.show(ui, runner));
            outcome = std::mem::replace(&mut outcome, Ok(())).and(shown);
        });
        self.output = Some(std::mem::take(&mut output.platform_output));
        renderer.render_panels(context, output).and(outcome)
    }
}

/// Says whether a panel has taken the files.
pub fn offer_files(app: &mut App, runner: &mut Runner, files: &[PathBuf]) -> bool {
    runner.scene.panel().is_some_and(|mut panel| panel.take_files(files, runner))
        || app.panel.as_mut().is_some_and(|panel| panel.take_files(files, runner))
}

/// Lets the panels take their thumbnails, in a corner of the picture that the frame then draws over.
pub fn lend_renderer(
    app: &mut App,
    runner: &Runner,
    renderer: &mut Renderer,
    frame: &mut Frame,
) -> Result {
    let kept = (frame.size, frame.quality);
    let mut photographer = |scene: &Scene, size: UVec2| {
        (frame.size, frame.quality) = (size.min(kept.0), Quality::Low);
        let drawn = scene.draw(frame).and_then(|()| renderer.render(frame));
        (frame.size, frame.quality) = kept;
        drawn.map(|()| renderer.read_pixels())
    };
    runner.scene.panel().iter_mut().try_for_each(|it| it.take_pictures(&mut photographer))?;
    app.panel.iter_mut().try_for_each(|it| it.take_pictures(&mut photographer))
}
