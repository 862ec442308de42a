//! What helps in making a game: drawing with no display, hot reload, the inspector, and the effect editor.

#[cfg(feature = "window")]
mod banner;
#[cfg(feature = "panels")]
mod effect_editor;
#[cfg(feature = "panels")]
mod file_chooser;
#[cfg(feature = "window")]
mod hot_reload;
#[cfg(feature = "inspector")]
mod inspector;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
mod offscreen;
#[cfg(feature = "panels")]
mod panel;
#[cfg(feature = "window")]
mod preload;
#[cfg(feature = "sound")]
mod recorder;
#[cfg(feature = "panels")]
mod unsaved;

#[cfg(feature = "window")]
pub(crate) use banner::draw_errors;
#[cfg(feature = "panels")]
pub use effect_editor::EffectEditor;
#[cfg(feature = "inspector")]
pub use inspector::Inspector;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub use offscreen::Offscreen;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub(crate) use preload::paint_ahead;
#[cfg(feature = "window")]
pub(crate) use preload::preload;
#[cfg(feature = "sound")]
pub use recorder::Recorder;
#[cfg(feature = "panels")]
pub use {
    file_chooser::{Choice, FileChooser},
    panel::{ACCENT, ALARM, Panel, Photographer, panel_context},
    unsaved::Unsaved,
};
#[cfg(feature = "window")]
pub use {hot_reload::HotReload, mm3d_shaders::Dialect};
