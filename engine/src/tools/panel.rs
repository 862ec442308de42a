//! Tools that are drawn over a scene, with egui.

use crate::Result;
use crate::assets::{Font, Image};
use crate::scene::{Runner, Scene};
use egui::{Color32, FontData, FontDefinitions, Theme};
use glam::{UVec2, Vec2};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// The colour of a tool's headings and handles.
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc2, 0x4a);
/// The colour of a tool's complaints.
pub const ALARM: Color32 = Color32::from_rgb(0xff, 0x7a, 0x70);

/// The picture's size in egui's points, which show the same view as its pixels do.
pub(super) fn picture_size(ui: &egui::Ui) -> UVec2 {
    Vec2::from(<[f32; 2]>::from(ui.ctx().viewport_rect().size())).as_uvec2()
}

/// Draws any scene as a small picture of so many pixels.
pub type Photographer<'a> = dyn FnMut(&Scene, UVec2) -> Result<Image> + 'a;

/// A tool for `App::panel` or [`Scene::set_panel`]. Keys and clicks that it uses do not reach the scene.
pub trait Panel {
    /// Lays it out, once a frame. `ui` covers the whole picture; add side panels or windows to it.
    fn show(&mut self, ui: &mut egui::Ui, runner: &mut Runner) -> Result;

    /// Is asked when the user closes the window. Return false to keep it open, and ask them something first.
    fn may_close(&mut self) -> bool {
        true
    }

    /// Whether closing would lose work. A browser then asks the user before it leaves the page.
    fn is_unsaved(&self) -> bool {
        false
    }

    /// Is offered the files that the user has dropped, and says whether it has taken them.
    fn take_files(&mut self, _files: &[PathBuf], _runner: &mut Runner) -> bool {
        false
    }

    /// Is lent the renderer before each frame, for thumbnails.
    fn take_pictures(&mut self, _photographer: &mut Photographer) -> Result {
        Ok(())
    }
}

type Carried = Mutex<Box<dyn Panel + Send>>;

impl Scene {
    /// Gives the scene a tool, which an `App` shows for as long as this is its current scene.
    pub fn set_panel(&mut self, panel: impl Panel + Send + 'static) {
        self.luggage.panel = Some(Arc::new(Carried::new(Box::new(panel))));
    }

    /// A handle on that tool, to show it with no `App`.
    pub fn panel(&self) -> Option<impl Panel + use<>> {
        self.luggage.panel.clone()?.downcast::<Carried>().ok()
    }
}

impl Panel for Arc<Carried> {
    fn show(&mut self, ui: &mut egui::Ui, runner: &mut Runner) -> Result {
        // Egui may lay a frame out again after the panel has left its scene.
        let current = runner.scene.luggage.panel.as_ref().map(Arc::as_ptr);
        match self.try_lock() {
            Ok(mut panel) if current.is_some_and(|it| std::ptr::addr_eq(it, Arc::as_ptr(self))) => {
                panel.show(ui, runner)
            }
            _ => Ok(()),
        }
    }

    fn may_close(&mut self) -> bool {
        self.try_lock().map_or(true, |mut panel| panel.may_close())
    }

    fn is_unsaved(&self) -> bool {
        self.try_lock().is_ok_and(|panel| panel.is_unsaved())
    }

    fn take_files(&mut self, files: &[PathBuf], runner: &mut Runner) -> bool {
        self.try_lock().is_ok_and(|mut panel| panel.take_files(files, runner))
    }

    fn take_pictures(&mut self, photographer: &mut Photographer) -> Result {
        self.try_lock().map_or(Ok(()), |mut panel| panel.take_pictures(photographer))
    }
}

/// An egui context with the look of the engine's tools. A test can run a [`Panel`] in one with no window.
pub fn panel_context() -> egui::Context {
    let context = egui::Context::default();
    // The engine's own type, so that a program carries no second one.
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("Noto".to_owned(), FontData::from_static(Font::Regular.bytes()).into());
    fonts.families.values_mut().for_each(|names| names.push("Noto".to_owned()));
    context.set_fonts(fonts);
    // It decides between Ctrl and Cmd.
    #[cfg(target_arch = "wasm32")]
    context.set_os(egui::os::OperatingSystem::from_user_agent(
        &crate::browser::window().navigator().user_agent().unwrap_or_default(),
    ));
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(0x1c, 0x1f, 0x28);
        visuals.window_fill = visuals.panel_fill;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(0xc8);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(0xe4);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(0x36, 0x3b, 0x4a);
        visuals.widgets.inactive.weak_bg_fill = visuals.widgets.inactive.bg_fill;
        visuals.selection.bg_fill = Color32::from_rgb(0x9a, 0x5c, 0x12);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing.y = 4.0;
    });
    context
}
