//! The page that the program runs in, when it is built for `wasm32-unknown-unknown`.
//!
//! An `App` needs none of this to be called. It is for what only a page has: an address, a file picker and downloads.

pub mod disk;
mod page;
mod transfer;

pub(crate) use page::{State, report_panics, show};
pub use page::{
    address, finish, go_to, has_touch_screen, log, take_fullscreen_change, whole_address,
};
pub(crate) use transfer::{accept_drops, beside_arrivals, copy, take_arrivals, undo_arrival};
pub use transfer::{download, pick_files};

use crate::{Error, Result};
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Document, Event, EventTarget, Window};

pub(crate) fn window() -> Window {
    web_sys::window().expect("the program runs in a page")
}

pub(crate) fn document() -> Document {
    window().document().expect("a page has a document")
}

fn element<T: JsCast>(tag: &str) -> Result<T> {
    Ok(document().create_element(tag)?.unchecked_into())
}

/// Calls `handler` with each such event, for as long as the page is open.
pub(crate) fn listen<E: JsCast>(
    target: &EventTarget,
    name: &str,
    mut handler: impl FnMut(E) + 'static,
) -> Result {
    let handler = Closure::<dyn FnMut(Event)>::new(move |it: Event| handler(it.unchecked_into()));
    Ok(target.add_event_listener_with_callback(name, handler.into_js_value().unchecked_ref())?)
}

impl From<JsValue> for Error {
    fn from(thrown: JsValue) -> Self {
        let message = thrown.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
        Self::Message(message.unwrap_or_else(|| format!("{thrown:?}")))
    }
}
