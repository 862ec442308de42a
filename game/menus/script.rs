//! The script that shows the pages, and works them by keys, pads and the mouse.

use super::outing::Outing;
use super::page::{Page, REACH};
use super::pages::Browsing;
use super::widgets::SLATE;
use super::{Game, Plan, showroom};
use crate::controls::Nudge;
use crate::rules::Race;
use crate::scripts::Hud;
use crate::scripts::sounds::{self, Cue};
use crate::scripts::style::{self, CREAM, INK, Pen, WHOLE};
use mm3d_engine::application::remark;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::{Resumed, STEPS_PER_SECOND};
use std::sync::Arc;

/// A direction that is held repeats after this many steps, once in this many.
const REPEAT: [u32; 2] = [22, 6];
/// A notice stays up for this many steps, and one more for every few of its letters.
const NOTICE_STEPS: u32 = 2 * STEPS_PER_SECOND;
const STEPS_PER_LETTER: u32 = 3;

/// Lays a page out.
pub type Screen = fn(&Menus, &Context) -> Page;

/// Goes on the entity tagged [`Menus::TAG`].
#[derive(Clone)]
pub struct Menus {
    pub(super) game: Game,
    pub(super) plan: Plan,
    /// Unless the race under it is only a backdrop.
    pub(super) outing: Option<Outing>,
    pub(super) browsing: Browsing,
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) online: super::online::Online,
    /// Each with its selected item, once it has been shown.
    stack: Vec<(Screen, Option<usize>)>,
    page: Arc<Page>,
    stale: bool,
    zoom: f32,
    /// The direction that is held, and for how many steps.
    held: (IVec2, u32),
    /// Each with the steps that it has left.
    notices: Vec<(String, u32)>,
}

impl Menus {
    pub const TAG: &str = "menus";

    pub(super) fn add(
        scene: &mut Scene,
        game: &Game,
        plan: Plan,
        outing: Option<Outing>,
        screens: &[Screen],
    ) -> Result {
        let menus = Self {
            game: game.clone(),
            plan,
            outing,
            browsing: Browsing::default(),
            #[cfg(not(target_arch = "wasm32"))]
            online: Default::default(),
            stack: screens.iter().map(|&screen| (screen, None)).collect(),
            page: Arc::default(),
            stale: true,
            zoom: 1.0,
            held: Default::default(),
            notices: Vec::new(),
        };
        let entity = scene.create_entity(Self::TAG)?;
        scene.add_script(entity, menus)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The name of the item that is selected.
    pub fn selected(&self) -> Option<&str> {
        Some(&self.page.items.get(self.stack.last()?.1?)?.name)
    }

    pub(super) fn place_of(&self, name: &str) -> Option<usize> {
        self.page.items.iter().position(|item| item.name == name)
    }

    /// The middle of an item, in a picture of `size` pixels.
    pub fn pixel_of(&self, name: &str, size: Vec2) -> Option<Vec2> {
        let item = &self.page.items[self.place_of(name)?];
        Some(size / 2.0 + item.rect.centre() * self.scale(size))
    }

    /// What the player is being told.
    pub fn notice(&self) -> Option<&str> {
        self.notices.first().map(|notice| notice.0.as_str())
    }

    /// Whether this machine is hosting, or has joined a host.
    pub fn is_online(&self) -> bool {
        cfg_select! {
            target_arch = "wasm32" => false,
            _ => self.online.is_on(),
        }
    }

    /// Whether it has joined a host, who can be sent no vehicle.
    pub(super) fn is_guest(&self) -> bool {
        cfg_select! {
            target_arch = "wasm32" => false,
            _ => self.online.is_guest(),
        }
    }

    /// The number and the name that the lobby has for one of the plan's players.
    #[cfg_attr(target_arch = "wasm32", expect(unused_variables))]
    pub(super) fn in_the_lobby(&self, player: usize) -> Option<(usize, String)> {
        cfg_select! {
            target_arch = "wasm32" => None,
            _ => self.online.in_the_lobby(player),
        }
    }

    /// Whether the race's own writing shows under the page.
    pub(super) fn shows_the_hud(&self) -> bool {
        self.depth() == 0 || self.page.over_the_hud
    }

    pub(super) fn depth(&self) -> usize {
        self.stack.len()
    }

    pub(super) fn open(&mut self, screen: Screen) {
        self.stack.push((screen, None));
        self.stale = true;
    }

    pub(super) fn close(&mut self) {
        self.stack.pop();
        self.stale = true;
    }

    pub(super) fn lay_out_again(&mut self) {
        self.stale = true;
    }

    /// With no item, the page starts again from its first.
    pub(super) fn select(&mut self, item: Option<usize>) {
        self.stack.last_mut().into_iter().for_each(|top| top.1 = item);
    }

    pub(super) fn tell(&mut self, text: String) {
        let steps = NOTICE_STEPS + STEPS_PER_LETTER * text.len() as u32;
        if self.notices.iter().all(|notice| notice.0 != text) {
            self.notices.push((text, steps));
        }
    }

    /// Leaves the race for the menus.
    pub(super) fn leave_for(&mut self, ctx: &mut Context, screens: &[Screen]) -> Result {
        self.settle(ctx.scene)?;
        ctx.change_scene(self.game.menu(&self.plan.clone().peopled(), screens)?);
        Ok(())
    }

    fn scale(&self, size: Vec2) -> f32 {
        style::scale(size, self.zoom)
    }

    fn work(&mut self, ctx: &mut Context) -> Result {
        let (page, nudge) = (self.page.clone(), Nudge::read(ctx.input));
        self.held = (nudge.held, if nudge.held == self.held.0 { self.held.1 + 1 } else { 0 });
        if page.listener.as_ref().map_or(Ok(false), |listener| listener(self, ctx))?
            || (self.outing.is_some() && self.attend(ctx, nudge)?)
        {
            return Ok(());
        }
        let Some(before) = self.stack.last().and_then(|top| top.1) else { return Ok(()) };
        if nudge.back && self.depth() > 1 {
            self.close();
            return sounds::cue(ctx.scene, Cue::MenuBack, None);
        }

        let repeats = self.held.1 >= REPEAT[0] && self.held.1.is_multiple_of(REPEAT[1]);
        // The keys that were driving are often still down as a race's menus open.
        let repeats = repeats && (self.outing.is_none() || self.depth() > 1);
        let way = if repeats { nudge.held } else { nudge.way };
        let adjusts = page.items.get(before).is_some_and(|item| item.adjusts);
        let (mut selected, mut step) = (before, i32::from(nudge.accept));
        match way {
            IVec2::ZERO => {}
            IVec2 { x, y: 0 } if adjusts => step = x,
            IVec2 { x, y: 0 } => selected = page.neighbour(before, Vec2::X * x as f32),
            IVec2 { y, .. } => selected = page.neighbour(before, Vec2::Y * y as f32),
        }

        let (size, clicked) =
            (ctx.input.picture_size().as_vec2(), ctx.input.pressed(MouseButton::Left));
        let pointer =
            ctx.input.cursor().filter(|_| clicked || ctx.input.cursor_motion() != Vec2::ZERO);
        if let Some(pointer) = pointer.map(|pixel| (pixel - size / 2.0) / self.scale(size))
            && let Some(index) = page.items.iter().position(|item| item.rect.holds(pointer))
        {
            let item = &page.items[index];
            let on_the_left_arrow =
                (item.rect.at(0.51, 0.0).x..item.rect.at(0.65, 0.0).x).contains(&pointer.x);
            selected = index;
            step = if item.adjusts && on_the_left_arrow { -1 } else { 1 } * i32::from(clicked);
        }

        self.select(Some(selected));
        if let Some(item) = page.items.get(selected).filter(|_| step != 0) {
            self.stale = true;
            sounds::cue(
                ctx.scene,
                if item.adjusts { Cue::MenuMove } else { Cue::MenuAccept },
                None,
            )?;
            (item.act)(self, ctx, step)?;
        } else if selected != before {
            sounds::cue(ctx.scene, Cue::MenuMove, None)?;
        }
        Ok(())
    }

    /// Lays the page out again if need be, and passes the settings on to the scene.
    fn refresh(&mut self, ctx: &mut Context) -> Result {
        #[cfg(target_arch = "wasm32")]
        if let Some(full_screen) = mm3d_engine::browser::take_fullscreen_change() {
            let settings = crate::settings::Settings { full_screen, ..self.game.settings() };
            self.game.saves().change_settings(settings);
            ctx.request(Request::Display(self.game.display()));
            self.stale = true;
        }
        let moved = |event: &_| matches!(event, mm3d_engine::input::InputEvent::CursorMoved(_));
        let touched = self.depth() > 0 && !ctx.input.events().iter().all(moved);
        if std::mem::take(&mut self.stale) || touched {
            let page = self.stack.last().map_or_default(|top| top.0(self, ctx));
            if let Some((_, selected)) = self.stack.last_mut() {
                *selected = Some(selected.unwrap_or(page.first).min(page.items.len().max(1) - 1));
            }
            self.page = Arc::new(page);
        }
        let (settings, notices) =
            (self.game.settings(), std::mem::take(&mut self.game.saves().notices));
        self.zoom = settings.interface_size.zoom(ctx.input.is_touch());
        for notice in notices {
            remark(&format!("micro-machines: {notice}"));
            self.tell(notice);
        }
        self.notices.first_mut().into_iter().for_each(|notice| notice.1 -= 1);
        self.notices.retain(|notice| notice.1 > 0);

        sounds::set_volumes(
            ctx.scene,
            settings.sound_volume.share(),
            settings.music_volume.share(),
        );
        if let Some(outing) = &self.outing {
            let driving = self.depth() == 0 && !Race::of(ctx.scene)?.shows_results();
            if driving == ctx.scene.touch.switches.is_empty() {
                let controls =
                    driving.then(|| outing.touch_controls(&self.plan, &settings.bindings));
                ctx.scene.touch = controls.unwrap_or_default();
            }
            *ctx.scene.get_mut(Race::TAG)? = settings;
            ctx.scene.script_mut::<Hud>(Hud::TAG)?.covered = !self.shows_the_hud();
            return Ok(());
        }
        let size = ctx.input.picture_size().as_vec2();
        showroom::arrange(ctx.scene, &self.game, &self.page.exhibits, self.scale(size) / size)
    }
}

impl Script for Menus {
    fn is_onlooker(&self) -> bool {
        true
    }

    fn while_paused(&self) -> bool {
        true
    }

    fn on_create(&mut self, ctx: &mut Context) -> Result {
        // Restarting is going back to this moment, so it builds nothing and takes no time.
        if self.outing.is_some() && !self.is_online() {
            ctx.request(Request::Save);
        }
        self.refresh(ctx)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        // A file that cannot be read or written is no reason to end the game.
        let worked = self.work(ctx);
        #[cfg(not(target_arch = "wasm32"))]
        let worked = worked.and(self.attend_party(ctx));
        self.game.saves().notices.extend(worked.err().map(|error| error.to_string()));
        self.refresh(ctx)
    }

    /// A race that a dropped file was opened over waits for its driver.
    fn on_message(&mut self, ctx: &mut Context, message: &Message) -> Result {
        if message.is::<Resumed>() && self.outing.is_some() && self.depth() == 0 {
            let is_on = !Race::of(ctx.scene)?.shows_results() && !self.is_online();
            ctx.scene.set_paused(is_on);
        }
        Ok(())
    }

    fn on_destroy(&mut self, ctx: &mut Context) -> Result {
        self.settle(ctx.scene)
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        if self.depth() > 0 && style::is_upright_phone(painter.canvas) {
            let mut pen = Pen::within(painter.canvas, WHOLE, vec2(0.5, 0.9), 2.0);
            pen.banner(
                "Turn the screen sideways for larger menus",
                Vec2::ZERO,
                21.0,
                [CREAM, SLATE],
            );
        }
        let mut pen = Pen::within(painter.canvas, WHOLE, Vec2::splat(0.5), self.zoom);
        let selected = self.stack.last().and_then(|top| top.1);
        self.page.art.iter().for_each(|art| art(&mut pen));
        for (index, item) in self.page.items.iter().enumerate() {
            (item.face)(&mut pen, Some(index) == selected);
        }
        if let Some(item) = selected.and_then(|index| self.page.items.get(index))
            && !item.note.is_empty()
        {
            let width = (Font::Bold.width(&item.note, 17.0) + 36.0).min(2.0 * REACH.x);
            pen.pill(self.page.note_at - vec2(width / 2.0, 17.0), vec2(width, 34.0), SLATE);
            pen.fitted(&item.note, self.page.note_at, [17.0, width - 30.0], CREAM, Align::Centre);
        }
        if let Some(notice) = self.notice() {
            let text = Font::Bold.wrap(notice, 17.0, 2.0 * REACH.x - 60.0);
            let widest = text.lines().map(|line| Font::Bold.width(line, 17.0)).fold(0.0, f32::max);
            let size = vec2(widest + 40.0, 18.0 + 23.0 * text.lines().count() as f32);
            // It goes above a page's title, and below the panels of a race.
            let top = if self.depth() > 0 { 8.0 } else { 76.0 };
            let mut pen = Pen::within(painter.canvas, WHOLE, vec2(0.5, 0.0), self.zoom);
            pen.rectangle(vec2(-size.x / 2.0, top), size, 14.0, CREAM);
            pen.label(&text, vec2(0.0, top + 20.0), 17.0, INK, Align::Centre);
        }
        Ok(())
    }
}
