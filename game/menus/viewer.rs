//! Watching a replay, with pause, seeking and a choice of car.

use super::Game;
use super::page::{Rect, rect};
use crate::controls::Nudge;
use crate::formats::Replay;
use crate::rules::{Race, race_time};
use crate::scenes::{self, Reel};
use crate::scripts::style::{self, CREAM, DIM, INK, Pen, SUN, WHOLE, clock};
use crate::scripts::{ChaseCamera, Hud, SharedCamera, Venue, settings_of, sounds};
use crate::settings::CameraStyle;
use mm3d_engine::input::Button;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::STEPS_PER_SECOND;
use std::sync::{Arc, Mutex, PoisonError};

/// How far one press seeks.
const JUMP_TICKS: i64 = 5 * STEPS_PER_SECOND as i64;
/// A key that is held seeks again after this many steps.
const REPEAT_STEPS: u32 = 14;

/// From the picture's [`foot`].
fn timeline() -> Rect {
    rect(-214.0, -100.0, 390.0, 28.0)
}

/// The middle of the bottom edge, or a point above a touch screen's buttons.
fn foot(touch: bool) -> Vec2 {
    vec2(0.5, if touch { 0.93 } else { 1.0 })
}

/// Goes on the entity tagged [`Viewer::TAG`]. To seek, it changes to the race at that moment, and goes along.
#[derive(Clone)]
pub struct Viewer {
    game: Game,
    reel: Arc<Mutex<Reel>>,
    ticks: u64,
    pub simulated: bool,
    /// The number of the car that is followed. Without one, it shows an elimination's own screen.
    pub followed: Option<usize>,
    /// Whether there is such a screen.
    shared: bool,
    style: CameraStyle,
    held_for: u32,
}

impl Game {
    /// The replay at `tick`, or at its end.
    pub fn watch(&self, replay: &Replay, tick: u64) -> Result<Scene> {
        let (settings, game) = (self.settings(), self.clone());
        let reel = Reel::new(replay, &self.effects, settings.colour_blind)?;
        let (ticks, simulated) = (reel.ticks, reel.simulated);
        let shared = reel.at(0)?.contains(SharedCamera::TAG);
        let (reel, followed, style) =
            (Arc::new(reel.into()), (!shared).then_some(1), settings.camera);
        Viewer { game, reel, ticks, simulated, followed, shared, style, held_for: 0 }
            .at(tick, false)
    }
}

impl Viewer {
    pub const TAG: &str = "viewer";

    fn at(&self, tick: u64, paused: bool) -> Result<Scene> {
        let mut scene = self.reel.lock().unwrap_or_else(PoisonError::into_inner).at(tick)?;
        let settings = crate::settings::Settings { camera: self.style, ..self.game.settings() };
        let Venue { cars, .. } = Venue::of(&scene)?;
        match self.followed {
            Some(number) => scenes::follow(&mut scene, &cars[number - 1..number], settings)?,
            None => scenes::watch(&mut scene, cars.len(), settings)?,
        }
        sounds::set_volumes(
            &mut scene,
            settings.sound_volume.share(),
            settings.music_volume.share(),
        );
        scene.touch.switches = vec![
            ("Back", Key::Escape),
            ("Pause", Key::Space),
            ("Car", Key::ArrowDown),
            ("Camera", Key::KeyC),
        ];
        scene.set_paused(paused || tick >= self.ticks);
        let entity = scene.create_entity(Self::TAG)?;
        scene.add_script(entity, self.clone()).map(|()| scene)
    }

    /// The moment that the pointer is pressed on.
    fn pointed_at(&self, ctx: &Context) -> Option<u64> {
        let (input, size) = (ctx.input, ctx.input.picture_size().as_vec2());
        let dragged = input.held(MouseButton::Left) && input.cursor_motion() != Vec2::ZERO;
        let pixel = input.cursor().filter(|_| dragged || input.pressed(MouseButton::Left))?;
        let zoom = settings_of(ctx.scene).interface_size.zoom(input.is_touch());
        let (pointer, bar) =
            ((pixel - size * foot(input.is_touch())) / style::scale(size, zoom), timeline());
        let share = ((pointer.x - bar.corner.x) / bar.size.x).clamp(0.0, 1.0);
        bar.grown(10.0).holds(pointer).then_some((share * self.ticks as f32) as u64)
    }
}

impl Script for Viewer {
    fn while_paused(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (input, nudge, paused) = (ctx.input, Nudge::read(ctx.input), ctx.scene.is_paused());
        let now = ctx.scene.tick() + u64::from(!paused);
        self.held_for = if nudge.held.x == 0 { 0 } else { self.held_for + 1 };
        let repeats = self.held_for > REPEAT_STEPS && self.held_for.is_multiple_of(REPEAT_STEPS);
        let jump = if repeats { nudge.held.x } else { nudge.way.x };
        let mut wanted =
            (jump != 0).then(|| now.saturating_add_signed(i64::from(jump) * JUMP_TICKS));
        let pointed = self.pointed_at(ctx);
        wanted = pointed.or(wanted);

        let turn = nudge.way.y - input.scroll().round().clamp(-1.0, 1.0) as i32;
        if turn != 0 {
            let cars = (1..=Venue::of(ctx.scene)?.cars.len()).map(Some);
            let choices: Vec<_> = self.shared.then_some(None).into_iter().chain(cars).collect();
            self.followed = super::widgets::cycled(&choices, &self.followed, turn);
            wanted = wanted.or(Some(now));
        }
        if input.pressed(Key::KeyC)
            || input.pads().any(|pad| input.pressed(Button::Pad(pad, PadButton::North)))
        {
            self.style = self.style.other();
            let camera = ctx.scene.script::<Hud>(Hud::TAG)?.views[0].camera;
            ctx.scene
                .script_mut::<ChaseCamera>(camera)
                .into_iter()
                .for_each(|it| it.style = self.style);
            wanted = wanted.or(paused.then_some(now));
        }

        let clicked = input.pressed(MouseButton::Left) && pointed.is_none();
        let toggled = nudge.accept || input.pressed(Key::Space) || clicked;
        if nudge.back {
            ctx.quit();
        } else if toggled && now >= self.ticks {
            ctx.change_scene(self.at(0, false)?);
        } else if let Some(tick) = wanted {
            // It stopped at the end by itself, so going back plays on.
            ctx.change_scene(self.at(tick, paused != toggled && now < self.ticks)?);
        } else {
            ctx.scene.set_paused(paused != toggled || now >= self.ticks);
        }
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        let (scene, bar) = (painter.scene, timeline());
        let zoom = settings_of(scene).interface_size.zoom(painter.canvas.is_touch());
        let foot = foot(painter.canvas.is_touch());
        let mut pen = Pen::within(painter.canvas, WHOLE, foot, zoom);
        let (middle, share) = (bar.at(0.0, 0.5), scene.tick() as f32 / self.ticks.max(1) as f32);
        pen.panel(vec2(-262.0, bar.corner.y - 4.0), vec2(524.0, 36.0));
        if scene.is_paused() {
            for x in [-247.0, -238.0] {
                pen.rectangle(vec2(x, middle.y - 8.0), vec2(5.5, 16.0), 1.5, CREAM);
            }
        } else {
            pen.arrow(vec2(-240.0, middle.y), Vec2::X * 9.0, CREAM);
        }
        pen.pill(middle - Vec2::Y * 3.0, vec2(bar.size.x, 6.0), DIM.alpha(0.35));
        pen.pill(middle - Vec2::Y * 3.0, vec2(bar.size.x * share, 6.0), SUN);
        pen.disc(bar.at(share, 0.5), 8.0, SUN);
        let time = clock(race_time(scene.tick()).max(0.0));
        pen.label(&time, vec2(250.0, middle.y), 15.0, CREAM, Align::Right);
        pen.keys(&[
            ("Space", "pause"),
            ("Left Right", "seek"),
            ("Up Down", "car"),
            ("C", "camera"),
            ("Esc", "leave"),
        ]);

        let race = Race::of(scene)?;
        if let Some(entrant) = race.standings.iter().find(|it| Some(it.number) == self.followed)
            && !race.shows_results()
        {
            let colors = [style::ink_on(entrant.color), entrant.color];
            pen.banner(&entrant.name, vec2(0.0, -126.0), 18.0, colors);
        }
        if !self.simulated {
            let text = "From another version: only the cars are shown";
            Pen::within(painter.canvas, WHOLE, vec2(0.5, 0.0), zoom).banner(
                text,
                vec2(0.0, 86.0),
                16.0,
                [CREAM, INK.alpha(0.8)],
            );
        }
        Ok(())
    }
}
