//! Keys and the mouse, as scripts see them: no window library shows through.

mod handler;
mod key;
mod key_script;

pub use handler::{InputEvent, InputHandler};
pub use key::{Button, Key, MouseButton};
pub use key_script::KeyScript;
