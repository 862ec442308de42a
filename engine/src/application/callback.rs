//! One function for each thing that happens to the window.

use super::window::Screen;
use super::{InputHandler, Pace, Session, layout};
use crate::Result;
use crate::input::{Button, InputEvent, MouseButton};
use crate::scene::Runner;
#[cfg(feature = "panels")]
use crate::tools::Panel;
use glam::{UVec2, Vec2, vec2};
use web_time::{Duration, Instant};
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, KeyEvent, MouseScrollDelta, Touch, TouchPhase};
use winit::event_loop::{ActiveEventLoop, ControlFlow};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

/// Ends the run cleanly: the screenshot is saved and scripts have their `on_destroy`.
pub fn terminate_app(session: &mut Session) {
    #[cfg(feature = "panels")]
    if session.app.panel.as_mut().is_some_and(|panel| !panel.may_close())
        || session.runner.scene.panel().is_some_and(|mut panel| !panel.may_close())
    {
        return;
    }
    session.runner.quit();
}

/// Once a second, writes the frame rate in the window's title, and asks whether it is minimised, which no event tells.
pub fn timer(session: &Session, screen: &mut Screen) {
    let (since, frames) = screen.titled;
    let seconds = since.elapsed().as_secs_f32();
    if seconds >= 1.0 {
        let rate = (session.report.frames - frames) as f32 / seconds;
        screen.surface.window.set_title(&format!("{} - {rate:.0} FPS", session.app.title));
        screen.minimised = screen.surface.window.is_minimized() == Some(true);
        screen.titled = (Instant::now(), session.report.frames);
    }
}

/// Asks for a frame when one is due and would show something new, and sleeps until the next.
pub fn refresh(session: &mut Session, screen: &mut Screen, events: &ActiveEventLoop) -> Result {
    screen.layout.report(&mut session.runner.input);
    // A browser paces frames by the monitor, and gives none to a hidden tab.
    if cfg!(target_arch = "wasm32") {
        screen.surface.window.request_redraw();
        return Ok(());
    }
    let Pace::RealTime(rate) = session.app.pace else {
        events.set_control_flow(ControlFlow::Poll);
        return display_scene(session, screen);
    };
    let now = Instant::now();
    if now >= screen.next_frame {
        screen.next_frame =
            (screen.next_frame + Duration::from_secs_f32(rate.max(1.0).recip())).max(now);
        // A hidden window may never be told to draw, and its scene must not stop for that.
        session.update()?;
        screen.surface.follow(&session.app);
        if session.wants_frame(&mut screen.renderer, screen.covered || screen.minimised)? {
            screen.surface.window.request_redraw();
        }
    }
    events.set_control_flow(ControlFlow::WaitUntil(screen.next_frame));
    Ok(())
}

/// Adapts the picture, and so the active camera, to the window's new size in pixels.
pub fn viewport_resize(session: &mut Session, screen: &mut Screen, size: UVec2) {
    session.frame.size = size;
    screen.surface.resize(size);
}

/// Updates the scene, which clears the input that it consumed, and presents it.
pub fn display_scene(session: &mut Session, screen: &mut Screen) -> Result {
    session.update()?;
    screen.surface.follow(&session.app);
    if session.frame.size.min_element() > 0 {
        #[cfg(feature = "panels")]
        session.panels.exchange(&screen.surface.window);
        session.draw(&mut screen.renderer)?;
        screen.surface.present()?;
    }
    session.presented(&screen.renderer)
}

/// Buffers a key by its place on the keyboard, whatever letter the layout gives it.
pub fn process_keys(input: &mut InputHandler, event: &KeyEvent) {
    if let Some(key) = layout::key_at(event.physical_key) {
        input.set_touch(false);
        layout::typed_by(event).into_iter().for_each(|typed| input.set_label(key, typed));
        buffer(input, key.into(), event.state);
    }
    if let Some(text) = event.text.as_ref().filter(|_| event.state.is_pressed()) {
        input.type_text(text);
    }
}

/// Ctrl+V, or on a Mac Cmd+V.
#[cfg(all(feature = "panels", not(target_arch = "wasm32")))]
pub fn asks_to_paste(event: &KeyEvent, held: winit::keyboard::ModifiersState) -> bool {
    let command = if cfg!(target_os = "macos") { held.super_key() } else { held.control_key() };
    let is_v = event.logical_key.to_text().is_some_and(|key| key.eq_ignore_ascii_case("v"));
    command && is_v && event.state.is_pressed()
}

pub fn process_mouse_buttons(
    input: &mut InputHandler,
    button: winit::event::MouseButton,
    state: ElementState,
) {
    let button = match button {
        winit::event::MouseButton::Left => MouseButton::Left,
        winit::event::MouseButton::Middle => MouseButton::Middle,
        winit::event::MouseButton::Right => MouseButton::Right,
        _ => return,
    };
    buffer(input, button.into(), state);
}

/// The position is in the same pixels as the picture, at any display scale.
pub fn process_mouse_motion(input: &mut InputHandler, position: PhysicalPosition<f64>) {
    input.push(InputEvent::CursorMoved(pixel(position)));
}

pub fn process_touch(runner: &mut Runner, Touch { id, phase, location, .. }: Touch) {
    let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
    runner.touch(id, is_down.then(|| pixel(location)));
}

pub fn mouse_wheel(input: &mut InputHandler, delta: MouseScrollDelta) {
    input.push(InputEvent::Scrolled(match delta {
        MouseScrollDelta::LineDelta(_, notches) => notches,
        MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
    }));
}

/// Some systems say that a new window is unfocused before it ever had the focus; that is no loss.
pub fn process_focus(input: &mut InputHandler, screen: &mut Screen, focused: bool) {
    if focused {
        // The user may have changed it while they were away.
        screen.layout.ask();
        screen.minimised = false;
    }
    if std::mem::replace(&mut screen.focused, focused) && !focused {
        input.push(InputEvent::FocusLost);
    }
}

fn buffer(input: &mut InputHandler, button: Button, state: ElementState) {
    if state.is_pressed() { input.press(button) } else { input.release(button) }
}

fn pixel(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}
