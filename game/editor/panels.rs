//! The bars round the table.

use super::actions::Action;
use super::canvas::Tool;
use super::forms::{Forms, heading};
use super::history::Way;
use super::overlay::{SPEEDS, color_of};
use super::palette::{self, Entry};
use super::viewpoint::PITCH;
use super::{IN_A_PAGE, TrackEditor};
use crate::rules::Setting;
use mm3d_engine::egui::{
    self, Align2, Button, Color32, DragValue, FontId, Key, KeyboardShortcut, Modifiers, Rect,
    RichText, ScrollArea, Sense, Slider, StrokeKind, Ui, pos2, vec2,
};
use mm3d_engine::tools::{ACCENT, ALARM};

const SIDE_WIDTH: f32 = 272.0;
const FORM_WIDTH: f32 = 216.0;
const TILE: f32 = 58.0;
const GOOD: Color32 = Color32::from_rgb(0x7c, 0xd9, 0x8a);

impl TrackEditor {
    /// Lays them out, and gives what has been asked for.
    pub(super) fn bars(&mut self, ui: &mut Ui, may_leave: bool) -> Vec<Action> {
        let mut asked = Vec::new();
        egui::Panel::top("track toolbar").show(ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| self.toolbar(ui, may_leave, &mut asked));
        });
        let room = ui.available_size();
        let side = match room.x < 2.0 * SIDE_WIDTH && room.x < room.y {
            true => egui::Panel::bottom("track side below").exact_size(room.y / 3.0),
            false => egui::Panel::left("track side").exact_size(SIDE_WIDTH),
        };
        side.resizable(false).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.side(ui, &mut asked));
        });
        // Its height is fixed, or the table would jump under a drag whenever there was news.
        egui::Panel::bottom("track news")
            .exact_size(if ui.available_width() < 860.0 { 70.0 } else { 52.0 })
            .resizable(false)
            .show(ui, |ui| self.news(ui));
        asked
    }

    fn toolbar(&mut self, ui: &mut Ui, may_leave: bool, asked: &mut Vec<Action>) {
        let (command, both) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let (can_undo, can_redo) =
            (self.document.can_go(Way::Back), self.document.can_go(Way::Forward));
        // A shortcut also matches with Shift held, so those that have it are tried first.
        let shortcuts = [
            (both, Key::S, Action::ChooseWhereToSave),
            (both, Key::Z, Action::Go(Way::Forward)),
            (command, Key::Y, Action::Go(Way::Forward)),
            (command, Key::S, Action::Save),
            (command, Key::Z, Action::Go(Way::Back)),
            (command, Key::O, Action::ChooseTrack),
        ];
        for (modifiers, key, action) in shortcuts.into_iter().filter(|_| !self.is_asking()) {
            let is_the_fields = matches!(action, Action::Go(_)) && ui.ctx().text_edit_focused();
            asked.extend(
                (!is_the_fields && ui.input_mut(|it| it.consume_key(modifiers, key)))
                    .then_some(action),
            );
        }
        let shown = [(command, Key::S), (command, Key::Z), (both, Key::Z)];
        let [save, undo, redo] = shown.map(|(modifiers, key)| {
            ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key))
        });
        let mut button = |ui: &mut Ui, label: &str, help: &str, enabled: bool, action: Action| {
            asked.extend(
                ui.add_enabled(enabled, Button::new(label))
                    .on_hover_text(help)
                    .clicked()
                    .then_some(action),
            );
        };
        if may_leave {
            button(ui, "Back", "Esc", true, Action::Back);
        }
        button(ui, "New", "Start another track", true, Action::New);
        ui.menu_button("Open", |ui| {
            button(ui, "A file...", "Or drop one on the window", true, Action::ChooseTrack);
            ui.separator();
            ScrollArea::vertical().show(ui, |ui| {
                for name in self.workshop.catalogue.tracks() {
                    button(
                        ui,
                        &name,
                        "A built-in track opens as a copy",
                        true,
                        Action::Open(name.clone().into()),
                    );
                }
            });
        });
        button(ui, "Save", &save, true, Action::Save);
        ui.menu_button("Share", |ui| {
            let label = if IN_A_PAGE { "Download the file" } else { "Save as..." };
            button(ui, label, "One file, with its models inside", true, Action::ChooseWhereToSave);
            button(ui, "Make a link...", "It races the track in a browser", true, Action::Link);
        });
        ui.separator();
        button(ui, "Undo", &undo, can_undo, Action::Go(Way::Back));
        button(ui, "Redo", &redo, can_redo, Action::Go(Way::Forward));
        ui.separator();
        let tool = &mut self.canvas.tool;
        ui.selectable_value(tool, Tool::Select, "Select").on_hover_text("Esc");
        ui.selectable_value(tool, Tool::DrawRoad, "Draw a loop")
            .on_hover_text("It takes the place of the road, and of all on the table");
        ui.selectable_value(tool, Tool::DrawShortCut, "Draw a short cut");
        button(
            ui,
            "Random",
            "The track of the next seed, in place of this one",
            true,
            Action::Random(self.seed.wrapping_add(1)),
        );
        let seed = ui
            .add(DragValue::new(&mut self.seed).speed(0.1).update_while_editing(false))
            .on_hover_text("The seed");
        let reseeded = seed.changed().then_some(Action::Random(self.seed));
        ui.separator();
        ui.toggle_value(&mut self.canvas.snap, "Snap")
            .on_hover_text("G. To whole lengths, and to 15 degrees");
        ui.menu_button("View", |ui| {
            if ui.button("Show it all").on_hover_text("F").clicked() {
                self.canvas.fit();
            }
            ui.add(
                Slider::new(&mut self.canvas.viewpoint.pitch, PITCH[0]..=PITCH[1])
                    .integer()
                    .text("Tilt"),
            );
            ui.add(
                Slider::new(&mut self.canvas.viewpoint.yaw, -180.0..=180.0).integer().text("Turn"),
            );
            ui.checkbox(&mut self.shows_line, "The AI's line");
        });
        ui.separator();
        button(
            ui,
            "Test drive",
            "T drives from the pointer",
            true,
            Action::Drive(Some(self.canvas.cursor)),
        );
        button(ui, "Race it", "Against seven rivals", true, Action::Drive(None));
        asked.extend(reseeded);
    }

    fn side(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        ui.add_space(4.0);
        let unsaved = if self.document.is_unsaved() { " *" } else { "" };
        heading(ui, format!("A lap of {:.0} lengths{unsaved}", self.document.track.road.length));
        let mut forms = Forms { document: &mut self.document, outcome: None };
        forms.track(ui, &mut self.typed_name, self.stage.scenery());
        let outcome = forms.outcome;
        self.note(outcome);
        ui.separator();
        self.thumbnails.collect(ui.ctx());
        for shelf in palette::shelves(&self.document.track) {
            let is_open = shelf.home.is_none_or(|home| home == self.document.track.setting);
            egui::CollapsingHeader::new(&shelf.title)
                .id_salt((&shelf.title, is_open))
                .default_open(is_open)
                .show_unindented(ui, |ui| {
                    if !shelf.entries.is_empty() {
                        ui.horizontal_wrapped(|ui| {
                            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                            shelf.entries.iter().for_each(|entry| self.tile(ui, entry, shelf.home));
                        });
                    }
                    if shelf.title == palette::OWN
                        && ui.button("Add a glTF or OBJ file...").clicked()
                    {
                        asked.push(Action::ChooseModel);
                    }
                });
        }
    }

    fn tile(&mut self, ui: &mut Ui, entry: &Entry, home: Option<Setting>) {
        let (rect, response) = ui.allocate_exact_size(vec2(TILE, TILE + 13.0), Sense::click());
        if !ui.is_rect_visible(rect) {
            return;
        }
        let (tool, picture) =
            (Tool::Place(entry.clone()), Rect::from_min_size(rect.min, vec2(TILE, TILE)));
        let (painter, is_chosen) = (ui.painter_at(rect), self.canvas.tool == tool);
        match self.thumbnails.of(entry, home, &self.document.track) {
            Some(texture) => painter.image(
                texture,
                picture,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            ),
            None => painter.rect_filled(picture, 0.0, Color32::from_gray(60)),
        };
        if is_chosen || response.hovered() {
            painter.rect_stroke(
                picture,
                0.0,
                (if is_chosen { 3.0 } else { 1.5 }, ACCENT),
                StrokeKind::Inside,
            );
        }
        let name = entry.name.replace('-', " ");
        let ink = if is_chosen { ACCENT } else { ui.visuals().text_color() };
        let label = painter.layout_no_wrap(name.clone(), FontId::proportional(10.0), ink);
        let left =
            Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom(), label.size()).min.max(rect.min);
        painter.galley(left, label, ink);
        if response.on_hover_text(name).clicked() {
            self.canvas.tool = if is_chosen { Tool::Select } else { tool };
        }
    }

    /// The keys of what is chosen, over a corner of the table.
    pub(super) fn selection(&mut self, ui: &Ui) {
        if self.canvas.selection.is_empty() || self.canvas.gesture.is_some() {
            return;
        }
        let table = self.canvas.viewpoint.rect;
        let area = egui::Area::new(egui::Id::unique("chosen"))
            .pivot(Align2::RIGHT_TOP)
            .movable(true)
            .constrain_to(table)
            .default_pos(table.right_top() + vec2(-8.0, 8.0));
        let mut forms = Forms { document: &mut self.document, outcome: None };
        area.fade_in(false).show(ui.ctx(), |ui| {
            egui::Frame::window(ui.style()).shadow(Default::default()).show(ui, |ui| {
                ui.set_width(FORM_WIDTH);
                ScrollArea::vertical()
                    .max_height(table.height() - 32.0)
                    .min_scrolled_height(table.height() - 32.0)
                    .show(ui, |ui| {
                        forms.selection(ui, &mut self.canvas);
                        if self.canvas.selection.first().is_some_and(|part| part.is_point()) {
                            let pull = Slider::new(&mut self.canvas.pull, 0.0..=80.0)
                                .integer()
                                .text("Pull");
                            ui.add(pull).on_hover_text(
                                "How far along the road a drag pulls the other points",
                            );
                        }
                    });
            });
        });
        let outcome = forms.outcome;
        self.note(outcome);
    }

    fn hint(&self) -> &'static str {
        match self.canvas.tool {
            Tool::DrawRoad => {
                "Hold the button down and draw a loop, which may cross itself. Or press Random, or Select to change this one."
            }
            Tool::DrawShortCut => {
                "Hold the button down, and draw from one part of the road to another."
            }
            Tool::Place(_) => "Click the table to put one there. Esc stops.",
            Tool::Select => {
                "Drag a point, or the road to add one. Shift or a box chooses several. The right button and the wheel move the view. T drives."
            }
        }
    }

    fn news(&mut self, ui: &mut Ui) {
        let line = |ui: &mut Ui, text: String, color| {
            ui.add(egui::Label::new(RichText::new(text).color(color)).truncate())
        };
        let plain = ui.visuals().text_color();
        ui.add_space(3.0);
        let (news, color) = match &self.news {
            Ok(None) => (self.hint().to_owned(), plain),
            Ok(Some(news)) => (news.clone(), GOOD),
            Err(error) => (error.to_string(), ALARM),
        };
        let mut job = egui::text::LayoutJob::simple(
            news,
            egui::TextStyle::Body.resolve(ui.style()),
            color,
            ui.available_width(),
        );
        job.wrap.max_rows = if ui.available_height() > 55.0 { 2 } else { 1 };
        ui.label(ui.painter().layout_job(job));
        ui.horizontal(|ui| match self.examiner.verdict() {
            None => _ = line(ui, "The AI is test-driving...".to_owned(), plain),
            Some(Err(error)) => _ = line(ui, error.to_string(), ALARM),
            Some(Ok(verdict)) => {
                line(
                    ui,
                    format!("The AI: {verdict}."),
                    if verdict.passes() { GOOD } else { ALARM },
                );
                if self.shows_line && ui.available_width() > 260.0 {
                    ui.label("  Lengths a second:");
                    for speed in [SPEEDS[0], SPEEDS[0].midpoint(SPEEDS[1]), SPEEDS[1]] {
                        ui.colored_label(color_of(speed), format!("{speed}"));
                    }
                }
            }
        });
    }
}
