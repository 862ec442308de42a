//! Drawing with no display, and saving what was drawn.

mod files;
mod offscreen;
mod preload;

pub use files::{save_png, write_atomically};
pub use mm3d_shaders::Dialect;
pub use offscreen::Offscreen;
pub(crate) use preload::preload;
