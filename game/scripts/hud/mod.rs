//! What is written over the race.

mod elimination;
mod minimap;
mod notices;
mod online;
mod panels;
mod results;
pub mod style;

pub use minimap::Minimap;

use super::{Connection, Seat, Venue, power_ups, settings_of};
use crate::controls::Control;
use crate::rules::{Course, Elimination, Race, race_time};
use compact_str::CompactString;
use mm3d_engine::prelude::*;
use std::sync::Arc;
use style::{Area, INK, Pen, WHOLE};

/// How much larger than its share of the screen the writing in one of several views is.
const SPLIT_ZOOM: f32 = 1.4;
/// The names of the keys are looked up once in this many steps.
const PROMPT_EVERY: u64 = 32;

/// One car's part of the screen.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub camera: Entity,
    pub car: Entity,
    pub area: Area,
}

/// What one view is drawn with.
struct Pane<'a> {
    view: Viewpoint,
    zoom: f32,
    /// Whether it has the whole screen.
    alone: bool,
    /// The name of each key that its driver needs, and what it does.
    prompts: &'a [(CompactString, &'static str)],
}

impl Pane<'_> {
    fn pen<'a>(&self, canvas: &'a mut Canvas, anchor: Vec2) -> Pen<'a> {
        Pen::within(canvas, self.view.area, anchor, self.zoom)
    }
}

#[derive(Clone)]
pub struct Hud {
    course: Arc<Course>,
    minimap: Arc<Minimap>,
    /// In an elimination, they all have the same camera and the whole screen.
    pub views: Vec<Viewpoint>,
    /// The part of a split screen that no view has.
    spare: Option<Area>,
    prompts: Vec<Vec<(CompactString, &'static str)>>,
    /// Whether a menu is over the race.
    pub covered: bool,
}

impl Hud {
    pub const TAG: &str = "hud";

    pub fn new(venue: &Venue, views: Vec<Viewpoint>, spare: Option<Area>) -> Self {
        let (course, prompts) = (venue.course.clone(), vec![Vec::new(); views.len()]);
        let minimap = Arc::new(Minimap::new(&course.track));
        Self { course, minimap, views, spare, prompts, covered: false }
    }

    fn panes(&self, zoom: f32) -> impl Iterator<Item = Pane<'_>> {
        self.views.iter().zip(&self.prompts).map(move |(&view, prompts)| {
            let alone = view.area == WHOLE;
            Pane { view, zoom: if alone { zoom } else { zoom * SPLIT_ZOOM }, alone, prompts }
        })
    }

    fn watches(&self, car: Entity) -> bool {
        self.views.iter().any(|view| view.car == car)
    }

    /// The lines between the views of a split screen, and the ground of its spare part.
    fn divide(&self, canvas: &mut Canvas) {
        let (size, line) = (canvas.size(), (canvas.size().y / 240.0).round().max(1.0));
        for [low, high] in self.views.iter().map(|view| view.area.map(|corner| corner * size)) {
            for (shows, extent) in
                [(low.x, vec2(0.0, high.y - low.y)), (low.y, vec2(high.x - low.x, 0.0))]
            {
                if shows > 0.0 {
                    canvas.rectangle(low - line / 2.0, extent + line, 0.0, INK);
                }
            }
        }
        if let Some([low, high]) = self.spare {
            canvas.rectangle(low * size - line / 2.0, (high - low) * size + line, 0.0, INK);
        }
    }

    fn draw_map(&self, painter: &mut Painter, zoom: f32) -> Result {
        let (size, middle) = (self.minimap.size(), Vec2::splat(0.5));
        let (area, anchor, centre, zoom) = match self.spare {
            Some(spare) => (spare, middle, Vec2::ZERO, 3.4),
            // Under the place, and clear of the thumbs.
            None if self.views[0].area == WHOLE && painter.canvas.is_touch() => {
                let has_ladder = painter.scene.has::<Elimination>(Race::TAG);
                let centre = vec2(0.0, if has_ladder { 420.0 } else { 290.0 }) + size / 2.0;
                (WHOLE, Vec2::ZERO, centre, 0.7 * zoom)
            }
            None if self.views[0].area == WHOLE => (WHOLE, Vec2::ONE, -size / 2.0, zoom),
            // Astride a divider, and clear of the panels of the views below.
            None => (WHOLE, self.views[0].area[1], vec2(0.0, -size.y / 2.0), 0.62 * zoom),
        };
        let mut pen = Pen::within(painter.canvas, area, anchor, zoom);
        self.minimap.draw(&mut pen, centre, painter.scene, |car| self.watches(car))
    }
}

impl Script for Hud {
    fn is_onlooker(&self) -> bool {
        true
    }

    fn while_paused(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if !ctx.scene.tick().is_multiple_of(PROMPT_EVERY) {
            return Ok(());
        }
        let bindings = settings_of(ctx.scene).bindings;
        for (view, prompts) in self.views.iter().zip(&mut self.prompts) {
            let Ok(seat) = ctx.scene.get::<Seat>(view.car) else { continue };
            let label = |control| seat.using.label(ctx.input, &bindings, control);
            let armed = ctx.scene.has::<crate::rules::power_ups::Kit>(view.car);
            prompts.clear();
            prompts.push((seat.using.name(ctx.input, &bindings), "drive"));
            prompts.extend(armed.then(|| (label(Control::Fire), "fire")));
            prompts
                .extend([(label(Control::Rescue), "rescue"), (label(Control::Camera), "camera")]);
        }
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        let scene = painter.scene;
        let (race, time) = (Race::of(scene)?, race_time(scene.tick()));
        let zoom = settings_of(scene).interface_size.zoom(painter.canvas.is_touch());
        let track = &self.course.track.name;
        self.divide(painter.canvas);
        if self.covered {
            return Ok(());
        }
        if race.shows_results() {
            let mut pen = Pen::within(painter.canvas, WHOLE, Vec2::splat(0.5), zoom);
            return results::draw(&mut pen, scene, &race, track);
        }
        let zoom = zoom * style::touch_zoom(painter.canvas);
        let shared = self.views[0].area == WHOLE;
        let screens = || self.panes(zoom).take(if shared { 1 } else { usize::MAX });
        if let Ok(connection) = scene.get::<Connection>(Race::TAG) {
            screens().try_for_each(|pane| online::names(painter, &pane, &race))?;
            online::state(painter.canvas, &connection, zoom);
        }
        self.draw_map(painter, zoom)?;
        if let Ok(round) = scene.get::<Elimination>(Race::TAG) {
            elimination::draw(painter, &race, &round, self.panes(zoom))?;
        } else {
            for pane in self.panes(zoom) {
                panels::draw(painter, &pane, &race)?;
                let held = vec2(
                    if pane.alone { 258.0 } else { 56.0 },
                    if pane.alone { 58.0 } else { 146.0 },
                );
                let mut pen = pane.pen(painter.canvas, Vec2::ZERO);
                power_ups::draw_held(&mut pen, scene, pane.view.car, held, 38.0);
                notices::draw(painter, &pane, &race)?;
            }
        }
        for pane in screens() {
            let name = shared.then_some(track.as_str());
            notices::countdown(&mut pane.pen(painter.canvas, vec2(0.5, 0.0)), time, name);
        }
        Ok(())
    }
}
