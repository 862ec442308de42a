//! Working an egui panel with pointer and key events, with no window.

use mm3d_engine::egui::{self, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape};
use mm3d_engine::prelude::{Result, Runner};
use mm3d_engine::tools::{Panel, panel_context};

pub struct User<P> {
    pub panel: P,
    pub runner: Runner,
    context: egui::Context,
    /// All the text that the last frame showed, and where.
    texts: Vec<(String, Rect)>,
    /// What was last put on the clipboard.
    pub copied: String,
    frames: u32,
}

impl<P: Panel> User<P> {
    pub fn new(panel: P, runner: Runner) -> Result<Self> {
        let mut user = Self {
            panel,
            runner,
            context: panel_context(),
            texts: Vec::new(),
            copied: String::new(),
            frames: 0,
        };
        user.context.all_styles_mut(|style| style.animation_time = 0.0);
        user.send([]).map(|()| user)
    }

    /// Gives each event a frame of its own, and then lets the layout settle.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> Result {
        for event in events.into_iter().map(Some).chain([None, None]) {
            self.frame(RawInput { events: Vec::from_iter(event), ..RawInput::default() })?;
        }
        // Long enough that two clicks are never a double one.
        self.frames += 60;
        Ok(())
    }

    pub fn frame(&mut self, input: RawInput) -> Result {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0)));
        let input = RawInput { screen_rect, time: Some(f64::from(self.frames) / 60.0), ..input };
        let mut outcome = Ok(());
        let mut output =
            self.context.run_ui(input, |ui| outcome = self.panel.show(ui, &mut self.runner));
        output.textures_delta.clear();
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.copied = text;
            }
        }
        self.texts.clear();
        let mut shapes: Vec<Shape> =
            output.shapes.into_iter().rev().map(|clipped| clipped.shape).collect();
        while let Some(shape) = shapes.pop() {
            match shape {
                Shape::Text(text) => {
                    self.texts.push((text.galley.text().to_owned(), text.visual_bounding_rect()))
                }
                Shape::Vec(inner) => shapes.extend(inner.into_iter().rev()),
                _ => {}
            }
        }
        outcome
    }

    pub fn sees(&self, part: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(part))
    }

    /// The middle of the text that is `later` after the first that reads `label`.
    #[track_caller]
    pub fn find(&self, label: &str, later: usize) -> Pos2 {
        let Some(index) = self.texts.iter().position(|(text, _)| text == label) else {
            panic!(
                "no {label:?} among {:?}",
                Vec::from_iter(self.texts.iter().map(|(text, _)| text))
            );
        };
        self.texts[index + later].1.center()
    }

    /// The same, after the last that reads `label`.
    #[track_caller]
    pub fn find_last(&self, label: &str, later: usize) -> Pos2 {
        let first = self.texts.iter().position(|(text, _)| text == label).unwrap_or(0);
        let last = self.texts.iter().rposition(|(text, _)| text == label).unwrap_or(0);
        self.find(label, last - first + later)
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) -> Result {
        self.draw(&Vec::from_iter((0..=4).map(|step| from.lerp(to, step as f32 / 4.0))))
    }

    /// Presses at the first spot, moves through the rest, and lets go.
    pub fn draw(&mut self, spots: &[Pos2]) -> Result {
        let (from, to) = (spots[0], spots[spots.len() - 1]);
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let way = spots[1..].iter().copied().map(Event::PointerMoved);
        self.send(
            [Event::PointerMoved(from), button(from, true)]
                .into_iter()
                .chain(way)
                .chain([button(to, false)]),
        )
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> Result {
        self.drag(self.find(label, 0), self.find(label, 0))
    }

    pub fn key(&mut self, key: egui::Key, modifiers: Modifiers) -> Result {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.send([event(true), event(false)])
    }

    /// Clicks a field, replaces what is in it, and presses Enter.
    pub fn type_at(&mut self, at: Pos2, text: &str) -> Result {
        self.drag(at, at)?;
        self.key(egui::Key::A, Modifiers::COMMAND)?;
        self.send([Event::Text(text.to_owned())])?;
        self.key(egui::Key::Enter, Modifiers::NONE)
    }
}
