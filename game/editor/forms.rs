//! The controls for a track's own keys, and for those of whatever is chosen.

use super::canvas::{Canvas, Order};
use super::document::Document;
use super::draft::{Draft, Step, number, number_in, pair, pair_in};
use super::parts::{Part, route};
use super::roadworks::crossings;
use crate::formats::keys;
use crate::rules::Prop;
use crate::scripts::props::{Form, Parameter, Parameters, SCRIPTS};
use mm3d_engine::assets::same_name;
use mm3d_engine::egui::{Align, ComboBox, DragValue, Layout, RichText, TextEdit, Ui};
use mm3d_engine::prelude::{Result, Vec2};
use mm3d_engine::tools::ACCENT;
use toml_edit::{InlineTable, Value};

const LABEL_WIDTH: f32 = 78.0;
const SCRIPT: &str = "script";

/// Lays controls out, and makes the change that any of them is asked for.
pub struct Forms<'a> {
    pub document: &'a mut Document,
    /// Of the latest change.
    pub outcome: Option<Result>,
}

fn capitalised(key: &str) -> String {
    let words = key.replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn row<T>(ui: &mut Ui, key: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let laid_out = |ui: &mut Ui| {
        let size = [LABEL_WIDTH, ui.spacing().interact_size.y].into();
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(capitalised(key));
        });
        control(ui)
    };
    ui.push_id(key, |ui| ui.horizontal(laid_out).inner).inner
}

/// One key's control. Gives the value that it has been changed to.
fn control(ui: &mut Ui, field: &Parameter, value: Option<&Value>) -> Option<Value> {
    let span = field.range.end() - field.range.start();
    let drag = |ui: &mut Ui, number: &mut f32| {
        let drag = DragValue::new(number)
            .update_while_editing(false)
            .custom_formatter(|number, _| format!("{}", number as f32))
            .max_decimals(2);
        let drag = match field.form {
            Form::Place => drag.speed(0.1),
            Form::Whole => drag.range(field.range.clone()).speed(0.05).max_decimals(0),
            _ => drag.range(field.range.clone()).speed(
                if field.range.contains(&-360.0) || span == 360.0 {
                    1.0
                } else {
                    (span / 400.0).min(0.05)
                },
            ),
        };
        ui.add(drag.clamp_existing_to_range(false)).changed()
    };
    let both = |ui: &mut Ui, mut place: Vec2| {
        (drag(ui, &mut place.x) | drag(ui, &mut place.y)).then(|| pair(place))
    };
    match field.form {
        Form::Scripts => None,
        Form::Place => {
            value.and_then(pair_in).and_then(|place| row(ui, field.key, |ui| both(ui, place)))
        }
        Form::Offset(default) => {
            row(ui, field.key, |ui| both(ui, value.and_then(pair_in).unwrap_or(default)))
        }
        Form::Number | Form::Whole => {
            let mut shown = value.and_then(number_in).unwrap_or(field.default);
            let changed = row(ui, field.key, |ui| drag(ui, &mut shown));
            changed.then(|| {
                number(if matches!(field.form, Form::Whole) { shown.round() } else { shown })
            })
        }
        Form::Switch => {
            let mut is_on = value.and_then(Value::as_bool).unwrap_or(field.default != 0.0);
            row(ui, field.key, |ui| ui.checkbox(&mut is_on, "").changed()).then(|| is_on.into())
        }
        Form::Name(names) => row(ui, field.key, |ui| {
            let names = names();
            let chosen = value.and_then(Value::as_str).unwrap_or(names[0]);
            let list =
                |ui: &mut Ui| {
                    Vec::from_iter(names.iter().filter(|name| {
                        ui.selectable_label(same_name(chosen, name), **name).clicked()
                    }))
                };
            let picked = ComboBox::from_id_salt("names")
                .selected_text(chosen)
                .height(320.0)
                .show_ui(ui, list)
                .inner?;
            picked.first().map(|&&name| name.into())
        }),
    }
}

pub fn heading(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(15.0).color(ACCENT));
}

impl Forms<'_> {
    fn edit(&mut self, change: impl FnOnce(&mut Draft)) {
        self.outcome = Some(self.document.edit(|draft, _| {
            change(draft);
            Ok(())
        }));
    }

    /// The controls of some keys of the table at `path`.
    fn table(&mut self, ui: &mut Ui, path: &[Step], fields: &[Parameter]) {
        for field in fields {
            if let Some(value) = control(ui, field, self.document.draft.value(path, field.key)) {
                self.edit(|draft| draft.set(path, field.key, Some(value)));
            }
        }
    }

    /// `typed` is the name while it is being typed, which may then be no name at all.
    pub fn track(&mut self, ui: &mut Ui, typed: &mut String, scenery: &[Prop]) {
        let field = row(ui, "name", |ui| {
            ui.add(TextEdit::singleline(typed).char_limit(60).desired_width(150.0))
        });
        if field.changed() && !typed.trim().is_empty() {
            self.edit(|draft| draft.set(&[], "name", Some(typed.trim().into())));
        } else if !field.has_focus() {
            typed.clone_from(&self.document.track.name);
        }
        self.table(
            ui,
            &[],
            &[keys::SETTING, keys::WIDTH, keys::LAPS, keys::SCENERY, keys::PARCEL_ROWS],
        );
        let (table, was_fitted) =
            (self.document.track.table, self.document.draft.things(&keys::TABLE).count() == 0);
        let mut is_fitted = was_fitted;
        row(ui, "table", |ui| {
            ui.checkbox(&mut is_fitted, "fits the road")
                .on_hover_text("Otherwise, drag its corners")
        });
        if is_fitted != was_fitted {
            self.edit(|draft| {
                if is_fitted {
                    draft.set(&[], keys::TABLE.key, None)
                } else {
                    draft.fix_table(table)
                }
            });
        }
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            if ui
                .button("Reverse the direction")
                .on_hover_text("Drops, jumps and toasters work one way only")
                .clicked()
            {
                self.edit(Draft::reverse);
            }
            if ui.button("Bridge the crossings").clicked() {
                self.outcome = Some(self.document.edit(|draft, track| {
                    match draft.build_bridges() {
                        0 if crossings(&track.road).is_empty() => {
                            Err("The road does not cross itself on the level.".into())
                        }
                        0 => Err(
                            "A bridge needs 25 clear lengths each way, away from the start line."
                                .into(),
                        ),
                        _ => Ok(()),
                    }
                }));
            }
            if !scenery.is_empty()
                && ui
                    .button("Make the scenery movable")
                    .on_hover_text("It becomes props of your own")
                    .clicked()
            {
                self.edit(|draft| {
                    draft.set(&[], keys::SCENERY.key, Some(false.into()));
                    for &Prop { kind, at, turn, .. } in scenery {
                        let keys = [
                            ("kind", kind.name().into()),
                            ("at", pair(at)),
                            ("turn", number(turn.rem_euclid(360.0))),
                        ];
                        draft.add(&keys::PROP, InlineTable::from_iter(keys));
                    }
                });
            }
        });
    }

    /// The keys of the first part that is chosen. A change goes to all that are of its kind.
    pub fn selection(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        let (chosen, first) = (canvas.selection.clone(), canvas.selection[0]);
        let alike = |part: &&Part| match first {
            Part::Point { .. } => part.is_point(),
            Part::Thing { list, .. } => part.is(list),
        };
        let alike: Vec<Part> = chosen.iter().filter(alike).copied().collect();
        heading(
            ui,
            match first {
                _ if chosen.len() > 1 => format!("{} chosen", chosen.len()),
                Part::Point { cut: None, index } => format!("Point {}", index + 1),
                Part::Point { cut: Some(cut), index } => {
                    format!("Short cut {}, point {}", cut + 1, index + 1)
                }
                Part::Thing { list, .. } => capitalised(list.key),
            },
        );
        for field in
            first.fields().iter().filter(|it| chosen.len() == 1 || !matches!(it.form, Form::Place))
        {
            self.field(ui, field, &alike);
        }
        if let [Part::Point { cut: cut @ Some(_), .. }] = chosen[..] {
            ui.label("The whole short cut:");
            ui.push_id("cut", |ui| self.table(ui, &route(cut), &[keys::SHORT_CUT_WIDTH]));
        }
        if first.is(&keys::TOASTER) {
            ui.label("Its slope and leap are points of the road. Choose them too, to move or delete it all.");
        }
        if chosen.len() == 1 && first.is(&keys::PROP) {
            self.scripts(ui, first);
        }
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| self.buttons(ui, canvas));
    }

    fn field(&mut self, ui: &mut Ui, field: &Parameter, parts: &[Part]) {
        let (Document { draft, track, .. }, first) = (&*self.document, parts[0]);
        // A point that gives none has the height of what it is on, and the width of its road.
        let default = match first {
            Part::Point { .. } if field.key == keys::HEIGHT.key => {
                track.ground(draft.place(first, keys::AT.key).unwrap_or_default())
            }
            Part::Point { cut, .. } if field.key == keys::WIDTH.key => {
                2.0 * track.route(cut).half_width
            }
            _ => field.default,
        };
        let field = Parameter { default, ..field.clone() };
        let Some(value) = control(ui, &field, draft.field(first, field.key).as_ref()) else {
            return;
        };
        let is_usual = match field.form {
            Form::Name(names) => value.as_str() == Some(names()[0]),
            _ => {
                value.as_bool() == Some(false)
                    || (field.key == keys::WIDTH.key && number_in(&value) == Some(default))
            }
        };
        let value = (!(is_usual && first.is_point())).then_some(value);
        self.edit(|draft| {
            parts.iter().for_each(|&part| draft.set_field(part, field.key, value.clone()))
        });
    }

    fn scripts(&mut self, ui: &mut Ui, prop: Part) {
        let list = [prop.path(), vec![Step::Key(SCRIPT)]].concat();
        for index in 0..self.document.draft.count(&list) {
            let (path, draft) = ([&list[..], &[Step::Nth(index)]].concat(), &self.document.draft);
            let bare = draft.get(&path).and_then(|it| it.as_str());
            let written = bare.or_else(|| draft.value(&path, "name")?.as_str()).unwrap_or_default();
            let Some(&(name, script)) = SCRIPTS.iter().find(|(name, _)| same_name(written, name))
            else {
                continue;
            };
            let is_bare = bare.is_some();
            ui.separator();
            if row(ui, name, |ui| ui.small_button("Take it off").clicked()) {
                return self.edit(|draft| draft.remove(&prop.path(), SCRIPT, index));
            }
            for field in Parameters::wanted_by(script) {
                let shown = ui.push_id(index, |ui| {
                    control(ui, &field, self.document.draft.value(&path, field.key))
                });
                let Some(value) = shown.inner else { continue };
                self.edit(|draft| {
                    if is_bare {
                        draft.put(&path, InlineTable::from_iter([("name", name)]).into());
                    }
                    draft.set(&path, field.key, Some(value));
                });
            }
        }
        ui.separator();
        ui.menu_button("Add a script", |ui| {
            for &(name, _) in SCRIPTS.iter().filter(|(name, _)| ui.button(*name).clicked()) {
                self.edit(|draft| {
                    _ = draft.push(
                        &prop.path(),
                        SCRIPT,
                        InlineTable::from_iter([("name", name)]).into(),
                    )
                });
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        let mut orders = vec![("Delete", "Delete", Order::Delete)];
        let has_things = canvas.selection.iter().any(|part| !part.is_point());
        orders.extend(has_things.then_some(("Copy", "Ctrl+D", Order::Copy)));
        match canvas.selection[..] {
            [Part::Point { cut: None, index }] => {
                if index > 0 && ui.button("Start here").clicked() {
                    self.edit(|draft| draft.start_at(index));
                    canvas.selection.clear();
                }
            }
            [part @ Part::Point { cut, index }] => {
                let places = [index, index + 1].map(|index| {
                    self.document.draft.place(Part::Point { cut, index }, keys::AT.key)
                });
                if let [Some(here), Some(next)] = places
                    && ui.button("Add a point").clicked()
                {
                    self.edit(|draft| _ = draft.add_point(part, here.midpoint(next)));
                }
            }
            _ => orders.extend([
                ("Turn left", "Q", Order::Turn(-1.0)),
                ("Turn right", "E", Order::Turn(1.0)),
                ("Smaller", "-", Order::Grow(-1.0)),
                ("Larger", "+", Order::Grow(1.0)),
            ]),
        }
        for (label, key, order) in orders {
            if ui.button(label).on_hover_text(key).clicked() {
                self.outcome = Some(canvas.obey(order, self.document));
            }
        }
    }
}
