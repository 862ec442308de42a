//! Keys, the mouse, pads and fingers, as scripts see them: no window library shows through.

mod actions;
mod handler;
mod key;
mod key_script;
mod labels;
mod pad;
mod touch;

pub use actions::{Action, Actions};
pub(crate) use handler::DEFAULT_SIZE;
pub use handler::{InputEvent, InputHandler};
pub use key::{Button, Key, MouseButton};
pub use key_script::KeyScript;
pub use pad::{PadAxis, PadButton, PadNumbers};
pub use touch::TouchControls;
pub(crate) use touch::{Face, Fingers, Spot};
