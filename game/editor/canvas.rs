//! What the pointer and the keys do over the table.

use super::document::Document;
use super::draft::{Draft, number, to_tenths};
use super::handles::{self, Handle};
use super::palette::Entry;
use super::parts::Part;
use super::sketch;
use super::viewpoint::{PITCH, Sight, Viewpoint};
use crate::formats::keys;
use crate::rules::{Table, Track};
use mm3d_engine::egui::{
    CursorIcon, Id, Key, Modifiers, PointerButton, Pos2, Rect, Response, Sense, Ui,
};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// What snapping rounds a turn to, and what one key turns by, in degrees.
const NOTCH: f32 = 15.0;
/// What one key scales by.
const GROWTH: f32 = 1.1;
/// The points of scrolling that halve the distance.
const SCROLL_TO_DOUBLE: f32 = 220.0;
const DEGREES_PER_POINT: f32 = 0.3;
/// In points a second.
const PANNING: f32 = 700.0;
const COPY_STEP: Vec2 = vec2(3.0, 3.0);

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    DrawRoad,
    DrawShortCut,
    Place(Entry),
}

/// What a drag is doing.
pub enum Gesture {
    Stroke(Vec<Vec2>),
    /// From this corner.
    Box(Pos2),
    Move {
        handle: Vec3,
        /// The place at its height where the drag began.
        press: Vec2,
        /// Each place that goes along: whose, which, where it was, and its share of the step.
        followers: Vec<(Part, &'static str, Vec2, f32)>,
    },
    Turn(Handle),
}

#[derive(Default)]
pub struct Canvas {
    pub tool: Tool,
    pub selection: Vec<Part>,
    pub viewpoint: Viewpoint,
    pub snap: bool,
    /// How far along the road, each way, a point that is dragged pulls its neighbours.
    pub pull: f32,
    pub handles: Vec<Handle>,
    pub gesture: Option<Gesture>,
    pub hovered: Option<Handle>,
    /// Where the pointer last was over the table.
    pub cursor: Vec2,
    /// The revision that the handles are of.
    revision: u64,
    fitted: bool,
}

/// How far along the main road a spot of the window is, if it shows the road. A bridge hides what is under it.
fn road_under(track: &Track, sight: &Sight, spot: Pos2) -> Option<f32> {
    let road = &track.road;
    let shown = |(index, _): &(usize, f32)| {
        sight.spot(road.point(*index as f32 * road.spacing(), 0.0)).distance(spot)
    };
    let near = road
        .points_near(sight.place(spot, 0.0), road.widest + 30.0)
        .map(|i| (i, road.section(i).half_width));
    let under = near.filter(|it| shown(it) < (it.1 * sight.zoom).max(5.0));
    under
        .min_by(|a, b| shown(a).total_cmp(&shown(b)))
        .map(|(index, _)| index as f32 * road.spacing())
}

impl Canvas {
    /// Shows the whole track, once the size of the view is known.
    pub fn fit(&mut self) {
        self.fitted = false;
    }

    pub fn follow(&mut self, document: &Document) {
        if std::mem::replace(&mut self.revision, document.revision) != document.revision {
            self.handles = handles::all(document);
            self.selection.retain(|part| document.draft.get(&part.path()).is_some());
        }
    }

    /// The one handle that has a knob, if just one thing is chosen.
    pub fn turnable(&self) -> Option<Handle> {
        let [chosen] = self.selection[..] else { return None };
        self.handles.iter().copied().find(|it| it.part == chosen && it.turn.is_some())
    }

    fn snapped(&self, place: Vec2) -> Vec2 {
        if self.snap { place.round() } else { to_tenths(place) }
    }

    /// Takes what is left of `ui`. Gives the outcome of whatever was tried on the document.
    pub fn show(&mut self, ui: &mut Ui, document: &mut Document) -> Option<Result> {
        self.viewpoint.rect = ui.available_rect_before_wrap();
        if !std::mem::replace(&mut self.fitted, true) {
            let corners = document.track.tops().flat_map(|top| [top.area.low, top.area.high]);
            self.viewpoint.fit(Table::around(&corners.collect::<Vec<_>>()));
            self.cursor = document.track.road.place(0.0, 0.0);
        }
        let response =
            ui.interact(self.viewpoint.rect, Id::unique("table"), Sense::click_and_drag());
        if self.look_around(ui, &response) {
            self.gesture = None;
            return None;
        }
        let (sight, shift) = (self.viewpoint.sight(), ui.input(|input| input.modifiers.shift));
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let is_drawing = matches!(self.tool, Tool::DrawRoad | Tool::DrawShortCut);
        self.hovered = pointer
            .filter(|_| !is_drawing)
            .and_then(|it| handles::under(&self.handles, &sight, it));
        let Some(pointer) = pointer else {
            self.gesture = None;
            return None;
        };
        let ground = sight.place(pointer, 0.0);
        self.cursor = sight.place(pointer, document.track.ground(ground));
        ui.ctx().set_cursor_icon(match self.hovered {
            Some(_) => CursorIcon::Grab,
            None if self.tool == Tool::Select => CursorIcon::Default,
            None => CursorIcon::Crosshair,
        });

        if response.clicked() {
            return self.click(document, pointer, shift, response.double_clicked());
        }
        if response.drag_started_by(PointerButton::Primary) {
            let press = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            if let Err(fault) = self.begin(document, press, shift) {
                return Some(Err(fault));
            }
        }
        let outcome = self.carry_on(document, pointer);
        if response.dragged() { outcome } else { self.end(document, pointer).or(outcome) }
    }

    /// Pans, zooms and turns the view. Says whether fingers are doing that, which is then all that they do.
    fn look_around(&mut self, ui: &Ui, response: &Response) -> bool {
        let (view, flat) =
            (&mut self.viewpoint, |step: mm3d_engine::egui::Vec2| vec2(step.x, step.y));
        let (shift, scroll, pinch, fingers) = ui.input(|it| {
            (it.modifiers.shift, it.smooth_scroll_delta.y, it.zoom_delta(), it.multi_touch())
        });
        if let Some(spot) = fingers.map(|it| it.center_pos).or(response.hover_pos()) {
            view.zoom(scroll / SCROLL_TO_DOUBLE + pinch.log2(), view.sight().place(spot, 0.0));
        }
        fingers.iter().for_each(|fingers| view.pan(flat(fingers.translation_delta)));
        let step = flat(response.drag_delta());
        if response.dragged_by(PointerButton::Secondary) && shift {
            view.yaw -= step.x * DEGREES_PER_POINT;
            view.pitch = (view.pitch + step.y * DEGREES_PER_POINT).clamp(PITCH[0], PITCH[1]);
        } else if response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Middle)
        {
            view.pan(step);
        }
        fingers.is_some()
    }

    fn choose(&mut self, part: Option<Part>, shift: bool) {
        match part.and_then(|part| self.selection.iter().position(|&it| it == part)) {
            Some(index) if shift => _ = self.selection.remove(index),
            _ if shift => self.selection.extend(part),
            _ => self.selection = Vec::from_iter(part),
        }
    }

    fn click(
        &mut self,
        document: &mut Document,
        pointer: Pos2,
        shift: bool,
        twice: bool,
    ) -> Option<Result> {
        let (along, cursor) = (
            road_under(&document.track, &self.viewpoint.sight(), pointer),
            self.snapped(self.cursor),
        );
        let made = match (&self.tool, self.hovered, along) {
            (Tool::DrawRoad | Tool::DrawShortCut, ..) => {
                return Some(Err("Hold the button down, and draw.".into()));
            }
            (Tool::Place(entry), ..) => {
                document.edit(|draft, track| entry.place(draft, track, cursor))
            }
            (_, None, Some(along)) if twice => {
                document.edit(|draft, track| Ok(draft.split_road(track, along)))
            }
            (_, handle, along) => {
                let stretch =
                    || along.map(|along| document.draft.point_before(&document.track.road, along));
                self.choose(handle.map(|it| it.part).or_else(stretch), shift);
                return Some(Ok(()));
            }
        };
        Some(made.map(|part| self.selection = vec![part]))
    }

    fn begin(&mut self, document: &mut Document, press: Pos2, shift: bool) -> Result {
        let sight = self.viewpoint.sight();
        let knob = self
            .turnable()
            .filter(|it| it.knob(&sight).is_some_and(|knob| Handle::is_under(knob, press)));
        self.gesture =
            Some(match (&self.tool, knob, handles::under(&self.handles, &sight, press)) {
                (Tool::DrawRoad | Tool::DrawShortCut, ..) => {
                    Gesture::Stroke(vec![sight.place(press, 0.0)])
                }
                (_, Some(handle), _) => Gesture::Turn(handle),
                (_, _, Some(handle)) => self.grab(document, handle, press, shift),
                _ => match road_under(&document.track, &sight, press).filter(|_| !shift) {
                    Some(along) => {
                        let new =
                            document.edit(|draft, track| Ok(draft.split_road(track, along)))?;
                        self.selection.clear();
                        self.follow(document);
                        let handle = self
                            .handles
                            .iter()
                            .find(|it| it.part == new)
                            .ok_or("the new point is lost")?;
                        self.grab(document, *handle, press, false)
                    }
                    None => {
                        self.selection.retain(|_| shift);
                        Gesture::Box(press)
                    }
                },
            });
        Ok(())
    }

    fn grab(
        &mut self,
        Document { draft, track, .. }: &Document,
        handle: Handle,
        press: Pos2,
        shift: bool,
    ) -> Gesture {
        if !self.selection.contains(&handle.part) {
            self.choose(Some(handle.part), shift);
        }
        let end = handle.end.filter(|_| self.selection.len() == 1);
        let places = self
            .selection
            .iter()
            .flat_map(|&part| draft.places(part).map(move |(key, at)| (part, key, at, 1.0)));
        let mut followers: Vec<_> = places.filter(|it| end.is_none_or(|end| end == it.1)).collect();
        if let Part::Point { cut: None, index } = handle.part {
            let alongs = draft.alongs(&track.road);
            let pulled = draft.points(None).zip(&alongs).filter_map(|(part, &along)| {
                let away = track.road.gap(alongs[index], along).abs();
                let at = (away < self.pull && !self.selection.contains(&part))
                    .then(|| draft.place(part, keys::AT.key))??;
                Some((part, keys::AT.key, at, smoothstep(self.pull, 0.0, away)))
            });
            followers.extend(pulled);
        }
        Gesture::Move {
            handle: handle.at,
            press: self.viewpoint.sight().place(press, handle.at.y),
            followers,
        }
    }

    fn carry_on(&mut self, document: &mut Document, pointer: Pos2) -> Option<Result> {
        let sight = self.viewpoint.sight();
        match self.gesture.as_ref()? {
            Gesture::Move { handle, press, followers } => {
                let step = self.snapped(handle.xz() + sight.place(pointer, handle.y) - *press)
                    - handle.xz();
                Some(document.edit(|draft, _| {
                    followers.iter().for_each(|&(part, key, at, share)| {
                        draft.move_to(part, key, at + step * share)
                    });
                    Ok(())
                }))
            }
            Gesture::Turn(Handle { part, at, .. }) => {
                let way = (sight.place(pointer, at.y) - at.xz()).normalize_or(Vec2::X);
                let notch = if self.snap { NOTCH } else { 1.0 };
                let degrees = ((Vec2::X.angle_to(way).to_degrees() / notch).round() * notch)
                    .rem_euclid(360.0);
                Some(document.edit(|draft, _| {
                    draft.set_field(*part, keys::TURN.key, Some(number(degrees)));
                    Ok(())
                }))
            }
            _ => {
                if let Some(Gesture::Stroke(places)) = &mut self.gesture {
                    places.push(sight.place(pointer, 0.0));
                    places.dedup();
                }
                None
            }
        }
    }

    fn end(&mut self, document: &mut Document, pointer: Pos2) -> Option<Result> {
        match self.gesture.take()? {
            Gesture::Box(corner) => {
                let (area, sight) = (Rect::from_two_pos(corner, pointer), self.viewpoint.sight());
                let within = self
                    .handles
                    .iter()
                    .filter(|it| it.end.is_none() && area.contains(sight.spot(it.at)));
                let new: Vec<Part> =
                    within.map(|it| it.part).filter(|it| !self.selection.contains(it)).collect();
                self.selection.extend(new);
                Some(Ok(()))
            }
            Gesture::Stroke(stroke) => {
                let is_road = self.tool == Tool::DrawRoad;
                let drawn = document.edit(|draft, track| match is_road {
                    true => draw_road(draft, &stroke),
                    false => draw_short_cut(draft, track, stroke),
                });
                Some(drawn.map(|()| {
                    (self.tool, self.selection, self.fitted) = (Tool::Select, Vec::new(), !is_road)
                }))
            }
            _ => None,
        }
    }

    /// The keys that work on the view and on what is chosen.
    pub fn take_keys(&mut self, ui: &Ui, document: &mut Document) -> Option<Result> {
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let plain = |key| pressed(Modifiers::NONE, key);
        let (seconds, held) = (ui.input(|input| input.stable_dt.min(0.1)), |key| {
            f32::from(ui.input(|it| it.key_down(key)))
        });
        let way = vec2(
            held(Key::ArrowLeft) - held(Key::ArrowRight),
            held(Key::ArrowUp) - held(Key::ArrowDown),
        );
        self.viewpoint.pan(way * PANNING * seconds);
        self.snap ^= plain(Key::G);
        self.fitted &= !plain(Key::F);
        if pressed(Modifiers::COMMAND, Key::A) {
            self.selection = document.draft.parts().collect();
        }
        let steps = |less, more| f32::from(plain(more)) - f32::from(plain(less));
        let (turns, growths) =
            (steps(Key::Q, Key::E), steps(Key::Minus, Key::Plus) + f32::from(plain(Key::Equals)));
        let order = match () {
            _ if plain(Key::Delete) || plain(Key::Backspace) => Order::Delete,
            _ if pressed(Modifiers::COMMAND, Key::D) => Order::Copy,
            _ if turns != 0.0 => Order::Turn(turns),
            _ if growths != 0.0 => Order::Grow(growths),
            _ => return None,
        };
        Some(self.obey(order, document))
    }

    pub fn obey(&mut self, order: Order, document: &mut Document) -> Result {
        let chosen = &self.selection;
        self.selection = document.edit(|draft, _| {
            match order {
                Order::Delete => draft.delete(chosen),
                Order::Copy => return Ok(draft.duplicate(chosen, COPY_STEP)),
                Order::Turn(notches) => draft.reshape(chosen, notches * NOTCH, 1.0),
                Order::Grow(steps) => draft.reshape(chosen, 0.0, GROWTH.powi(steps as i32)),
            }
            Ok(if matches!(order, Order::Delete) { Vec::new() } else { chosen.clone() })
        })?;
        Ok(())
    }
}

/// Something to do to all that is chosen.
#[derive(Clone, Copy)]
pub enum Order {
    Delete,
    Copy,
    Turn(f32),
    Grow(f32),
}

fn draw_road(draft: &mut Draft, stroke: &[Vec2]) -> Result {
    draft.lay_road(&sketch::road_along(stroke)?);
    draft.build_bridges();
    Ok(())
}

/// It may be drawn from either end, and from beside the road.
fn draw_short_cut(draft: &mut Draft, track: &Track, mut stroke: Vec<Vec2>) -> Result {
    let (road, last) = (&track.road, stroke.len() - 1);
    let [Some(first), Some(second)] =
        [0, last].map(|end| road.nearest(stroke[end], road.widest + 6.0))
    else {
        return Err("A short cut starts and ends on the road.".into());
    };
    (stroke[0], stroke[last]) = (road.place(first.along, 0.0), road.place(second.along, 0.0));
    if second.along < first.along {
        stroke.reverse();
    }
    sketch::way_along(&stroke).map(|points| draft.add_short_cut(&points))
}
