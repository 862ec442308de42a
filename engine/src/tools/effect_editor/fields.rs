//! A row of controls for each key of an effect.

use crate::Error;
use crate::assets::{Color, Texture};
use crate::error::excerpt;
use crate::particles::keys::{Key, MOST_STOPS, Slot};
use crate::particles::{Area, BuiltInSprite, Effect};
use crate::tools::panel::ACCENT;
use egui::{
    Align, Button, Color32, ComboBox, DragValue, Layout, Sense, Slider, SliderClamping, Ui, lerp,
    pos2,
};
use std::cell::Cell;

const LABEL_WIDTH: f32 = 108.0;
const SLIDER_WIDTH: f32 = 136.0;

/// What came of showing some keys.
#[derive(Default)]
pub struct Form {
    /// Why something that was typed cannot be taken.
    pub complaint: Option<Error>,
    pub wants_sprite: bool,
}

impl Form {
    pub fn show(&mut self, ui: &mut Ui, keys: &[Key], effect: &mut Effect) {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        for key in keys {
            row(ui, key.name, key.help, |ui| self.field(ui, key, effect));
            if key.name == "size" && effect.size.len().max(effect.color.len()) > 1 {
                row(ui, "", "", |ui| life(ui, effect));
            }
        }
    }

    fn field(&mut self, ui: &mut Ui, key: &Key, effect: &mut Effect) {
        let typed = Cell::new(None);
        let parse = |text: &str| {
            let number =
                text.trim().replace(['_', ' '], "").replace('\u{2212}', "-").parse::<f64>().ok();
            let number = number.filter(|&number| key.limit.contains(&(number as f32)));
            typed.set(number.is_none().then(|| excerpt(text)));
            number
        };
        let shown = |number: f64, _| format!("{}", number as f32);
        let slider = |ui: &mut Ui, number: &mut f32, whole: bool| {
            let slider = Slider::new(number, key.usual.clone())
                .clamping(SliderClamping::Never)
                .logarithmic(*key.usual.end() >= 1e4)
                .update_while_editing(false);
            let slider = if whole { slider.integer() } else { slider };
            if ui.add(slider.custom_parser(parse).custom_formatter(shown)).changed() {
                // Dragging the number may pass the slider's end, and stops at the limit.
                *number = number.clamp(*key.limit.start(), *key.limit.end());
            }
        };
        let small = |ui: &mut Ui, number: &mut f32| {
            let field = DragValue::new(number).range(key.limit.clone()).update_while_editing(false);
            ui.add(field.custom_parser(parse).custom_formatter(shown));
        };
        let mut built_in = None;
        match (key.slot)(effect) {
            Slot::Number(number) => slider(ui, number, false),
            Slot::Whole(whole) => {
                let mut number = *whole as f32;
                slider(ui, &mut number, true);
                *whole = number.round() as u32;
            }
            Slot::Switch(on) => _ = ui.checkbox(on, if *on { "on" } else { "off" }),
            Slot::Vector(numbers) => numbers.iter_mut().for_each(|number| small(ui, number)),
            Slot::Curve(numbers) => stops(ui, numbers, small),
            Slot::Colors(colors) => stops(ui, colors, color),
            Slot::Area(area) => {
                ComboBox::from_id_salt("area")
                    .selected_text(Area::NAMES[*area as usize].0)
                    .show_ui(ui, |ui| {
                        Area::NAMES
                            .into_iter()
                            .for_each(|(name, it)| _ = ui.selectable_value(area, it, name));
                    });
            }
            Slot::Sprite(texture) => built_in = self.sprite(ui, texture),
        }
        if let Some(sprite) = built_in {
            effect.sprite = sprite.texture();
            [effect.sheet_columns, effect.sheet_rows] = sprite.sheet().into();
        }
        if let Some(text) = typed.take() {
            self.complaint = Some(format!("{}: {}", key.name, key.refusal(text)).into());
        }
    }

    /// The built-in sprite that has just been picked.
    fn sprite(&mut self, ui: &mut Ui, texture: &Texture) -> Option<BuiltInSprite> {
        let file = || texture.origin()?.path.file_name()?.to_str();
        let name =
            BuiltInSprite::of(texture).map(BuiltInSprite::name).or_else(file).unwrap_or_default();
        let list =
            ComboBox::from_id_salt("sprite").selected_text(name).width(SLIDER_WIDTH).truncate();
        let picked = ui.allocate_ui([SLIDER_WIDTH, ui.spacing().interact_size.y].into(), |ui| {
            list.show_ui(ui, |ui| {
                BuiltInSprite::NAMES.map(|(label, it)| {
                    ui.selectable_label(label == name, label).clicked().then_some(it)
                })
            })
        });
        self.wants_sprite |= ui.button("PNG...").clicked();
        picked.inner.inner?.into_iter().flatten().next()
    }
}

fn row(ui: &mut Ui, label: &str, help: &str, controls: impl FnOnce(&mut Ui)) {
    ui.push_id(label, |ui| {
        ui.horizontal_top(|ui| {
            let size = [LABEL_WIDTH, ui.spacing().interact_size.y].into();
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                ui.label(label).on_hover_text(help);
            });
            ui.vertical(|ui| ui.horizontal_wrapped(controls));
        });
    });
}

/// A control for each stop of a curve, and buttons that add and remove one.
fn stops<T: Copy>(ui: &mut Ui, stops: &mut Vec<T>, control: impl Fn(&mut Ui, &mut T)) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 3.0;
    ui.spacing_mut().interact_size.x = 28.0;
    stops.iter_mut().for_each(|stop| control(ui, stop));
    let square = |label| Button::new(label).min_size([18.0, 18.0].into());
    if ui.add_enabled(stops.len() < MOST_STOPS, square("+")).on_hover_text("Add a value").clicked()
    {
        stops.extend(stops.last().copied());
    }
    if stops.len() > 1 && ui.add(square("-")).on_hover_text("Remove the last").clicked() {
        stops.pop();
    }
}

fn color(ui: &mut Ui, color: &mut Color) {
    let mut bytes: [u8; 4] = bytemuck::cast(*color);
    if ui.color_edit_button_srgba_unmultiplied(&mut bytes).changed() {
        *color = bytemuck::cast(bytes);
    }
}

/// A particle's size and colour from birth to death, as a band.
fn life(ui: &mut Ui, effect: &Effect) {
    const STEPS: u32 = 64;
    let (rect, _) = ui.allocate_exact_size([SLIDER_WIDTH + 50.0, 26.0].into(), Sense::hover());
    let largest = effect.size.iter().copied().fold(1e-6, f32::max);
    let (mut band, mut edge) = (egui::Mesh::default(), Vec::new());
    for step in 0..=STEPS {
        let share = step as f32 / STEPS as f32;
        let (Color { r, g, b, a }, x) = (effect.color_at(share), lerp(rect.x_range(), share));
        let top = pos2(x, rect.bottom() - rect.height() * effect.size_at(share) / largest);
        for point in [top, pos2(x, rect.bottom())] {
            band.colored_vertex(point, Color32::from_rgba_unmultiplied(r, g, b, a));
        }
        edge.push(top);
    }
    (0..2 * STEPS).for_each(|first| band.add_triangle(first, first + 1, first + 2));
    ui.painter().rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
    ui.painter().add(band);
    ui.painter().line(edge, (1.0, ACCENT));
}
