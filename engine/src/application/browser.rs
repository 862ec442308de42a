//! What a frame does only in a page: it follows the canvas's size, takes in files, and outlives a lost context.

use super::window::Screen;
use super::{Session, callback};
use crate::input::InputEvent;
use crate::{Result, browser};

pub fn display_scene(session: &mut Session, screen: &mut Screen) -> Result {
    if screen.surface.is_lost() {
        if !session.runner.input.focus_lost() {
            session.runner.input.push(InputEvent::FocusLost);
        }
        return Ok(());
    }
    let shown = draw(session, screen);
    // The context can go at any call, and what fails for that reason is done again when it is back.
    if screen.surface.is_lost() { Ok(()) } else { shown }
}

fn draw(session: &mut Session, screen: &mut Screen) -> Result {
    if screen.surface.flags.lost.take() {
        screen.renderer = screen.surface.renderer()?;
        session.forget_renderer();
    }
    let size = screen.surface.size();
    callback::viewport_resize(session, screen, size);
    for arrival in browser::take_arrivals() {
        match arrival {
            Ok(files) => session.dropped.extend(files),
            Err(error) => session.refuse(&error),
        }
    }
    callback::display_scene(session, screen)?;
    #[cfg(feature = "panels")]
    {
        screen.surface.flags.has_panel.set(session.panels.showing);
        screen.surface.flags.is_unsaved.set(session.panels.unsaved);
    }
    Ok(())
}
