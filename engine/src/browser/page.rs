//! The address bar, and the words that the page shows in place of the picture.

use super::{document, window};
use crate::Result;
use std::cell::Cell;
use web_sys::{UrlSearchParams, console};

/// The `data-state` of the page's body, which its style sheet follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Running,
    /// For the graphics to come back.
    Waiting,
    Finished,
    /// For another page.
    Leaving,
    Failed,
}

/// The message is only ever set as text.
pub(crate) fn show(state: State, message: &str) {
    if let Some(element) = document().get_element_by_id("message") {
        element.set_text_content(Some(message));
    }
    if let Some(body) = document().body() {
        _ = body.set_attribute("data-state", &format!("{state:?}").to_lowercase());
    }
}

pub(crate) fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        console::error_1(&panic.to_string().into());
        show(State::Failed, &format!("The program has a fault, and has stopped: {panic}"));
    }));
}

/// Shows `text` in place of the picture, as the outcome of the run.
pub fn finish(text: &str) {
    show(State::Finished, if text.is_empty() { "Finished." } else { text });
}

/// Writes a line to the browser's console.
pub fn log(text: &str) {
    console::info_1(&text.into());
}

/// The value of `name` after the `?` of the page's address, or after its `#`. The name's letter case does not matter.
pub fn address(name: &str) -> Option<String> {
    let location = window().location();
    let pairs =
        format!("{}&{}", location.search().ok()?, location.hash().ok()?.replacen('#', "", 1));
    let pairs = UrlSearchParams::new_with_str(&pairs).ok()?;
    let mut names = pairs.keys().into_iter().filter_map(|key| key.ok()?.as_string());
    pairs.get(&names.find(|key| key.eq_ignore_ascii_case(name))?)
}

/// The page's whole address.
pub fn whole_address() -> String {
    window().location().href().unwrap_or_default()
}

/// Loads this page again, with `query` after its `?`.
pub fn go_to(query: &str) -> Result {
    show(State::Leaving, "");
    Ok(window().location().set_search(query)?)
}

/// Whether a finger is this device's main way of pointing.
pub fn has_touch_screen() -> bool {
    window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches())
}

/// Whether the page now fills the screen, if that has changed since this was last asked. The user can change it at any time.
pub fn take_fullscreen_change() -> Option<bool> {
    thread_local!(static BEFORE: Cell<bool> = const { Cell::new(false) });
    let now = document().fullscreen_element().is_some();
    (BEFORE.replace(now) != now).then_some(now)
}
