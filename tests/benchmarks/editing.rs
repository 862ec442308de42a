//! The track editor, with its picture drawn.

use super::pointer::User;
use super::racing::ring;
use super::{Table, work};
use micro_machines::editor::TrackEditor;
use micro_machines::formats::{Catalogue, read_track};
use micro_machines::menus::Game;
use micro_machines::saves::Saves;
use micro_machines::scenes::verdict_on;
use mm3d_engine::egui::{Event, Modifiers, PointerButton, Pos2, RawInput};
use mm3d_engine::prelude::*;

/// As long as a real circuit is, in car lengths.
const LONG: usize = 1200;

struct Dragging {
    user: User<TrackEditor>,
    screen: Offscreen,
    pointer: Pos2,
}

impl Dragging {
    /// With a point of the road in hand.
    fn new(length: usize) -> Result<Self> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, ring(length))?;
        let game = Game::new(Catalogue::default(), Saves::default())?;
        let mut editor = game.track_editor(Some(file.path()), 0)?;
        let runner = Runner::new(editor.scene()?)?;
        let (user, mut screen) = (User::new(editor, runner)?, Offscreen::new(1280, 720)?);
        screen.frame.quality = Quality::Low;
        let pointer = user.panel.spot_of(user.panel.track().road.point(100.0, 0.0));
        let mut dragging = Self { user, screen, pointer };
        dragging.pull(0.0)?;
        dragging.press(true)?;
        (0..2).try_for_each(|_| dragging.pull(5.0)).map(|()| dragging)
    }

    fn frame(&mut self, event: Event) -> Result {
        self.user.frame(RawInput { events: vec![event], ..RawInput::default() })?;
        self.user.runner.step()?;
        self.screen.picture(&self.user.runner.scene).map(drop)
    }

    fn pull(&mut self, points: f32) -> Result {
        self.pointer.x += points;
        self.frame(Event::PointerMoved(self.pointer))
    }

    fn press(&mut self, pressed: bool) -> Result {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.frame(Event::PointerButton { pos: self.pointer, button, pressed, modifiers })
    }
}

pub fn run(table: &Table) -> Result {
    table.job(
        "Editor: a frame of dragging a point, with all of a track N lengths round in view",
        LONG,
        |length| {
            let mut dragging = Dragging::new(length)?;
            work(move || dragging.pull(1.0))
        },
    )?;
    table.job("Editor: the frame in which that point is let go", LONG, |length| {
        let mut dragging = Dragging::new(length)?;
        work(move || dragging.press(false))
    })?;
    table.job("Editor: the AI's test drive of that track", LONG, |length| {
        let (track, effects) = (read_track(&ring(length))?, Catalogue::default().game_effects()?);
        work(move || verdict_on(track.clone(), &effects).map(drop))
    })
}
