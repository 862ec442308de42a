//! What helps in making a game: drawing with no display, hot reload, the inspector, and the effect editor.

#[cfg(feature = "panels")]
mod effect_editor;
#[cfg(feature = "panels")]
mod file_chooser;
#[cfg(feature = "window")]
mod hot_reload;
#[cfg(feature = "inspector")]
mod inspector;
#[cfg(feature = "window")]
mod offscreen;
#[cfg(feature = "panels")]
mod panel;
#[cfg(feature = "window")]
mod preload;
#[cfg(feature = "sound")]
mod recorder;

#[cfg(feature = "panels")]
pub use effect_editor::EffectEditor;
#[cfg(feature = "inspector")]
pub use inspector::Inspector;
#[cfg(feature = "panels")]
pub use panel::{Panel, panel_context};
#[cfg(feature = "window")]
pub(crate) use preload::{paint_ahead, preload};
#[cfg(feature = "sound")]
pub use recorder::Recorder;
#[cfg(feature = "window")]
pub use {hot_reload::HotReload, mm3d_shaders::Dialect, offscreen::Offscreen};
