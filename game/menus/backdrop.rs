//! The race that goes on behind the menus.

use super::script::Screen;
use super::{Game, Menus, Plan, pages, showroom};
use crate::formats::{Catalogue, MAX_LAPS};
use crate::rules::{COUNTDOWN_TICKS, Difficulty, Race};
use crate::scenes::{self, RaceSetup};
use crate::scripts::{ChaseCamera, Cut, SeeThrough, Venue, WIDE, lens, sounds};
use crate::settings::CameraStyle;
use mm3d_engine::prelude::*;

/// How long the camera stays with one car.
const SHOT_SECONDS: f32 = 9.0;
/// How far into the race the menus open.
const OPENING_TICKS: u64 = COUNTDOWN_TICKS + 45;

/// Moves the camera, after it has been placed, so that its car is clear of the title's panel.
#[derive(Clone)]
struct Aside;

impl Script for Aside {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_create(&mut self, ctx: &mut Context) -> Result {
        self.on_update(ctx)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let step = ctx.pose()?.rotation * Vec3::NEG_X * 2.6;
        ctx.transform()?.translate(step).check()
    }
}

impl Game {
    /// The title.
    pub fn title(&self, plan: &Plan) -> Result<Scene> {
        self.menu(plan, &[pages::title])
    }

    /// The last of `screens`, with the others to go back to, over a race on the plan's track.
    pub(super) fn menu(&self, plan: &Plan, screens: &[Screen]) -> Result<Scene> {
        let (players, laps, difficulty) = (Vec::new(), Some(MAX_LAPS), Difficulty::Hard);
        let show = Plan { players, laps, difficulty, ..Plan::new(plan.seed) };
        // The menus must open even if one of the player's files has been broken since it was raced.
        let programme =
            Plan { track: plan.track.clone(), ..show.clone() }.programme(&self.catalogue);
        let programme = programme.or_else(|_| show.programme(&Catalogue::default()))?;
        crate::world::paint_ground_ahead(programme.track.value.setting);
        let mut scene = scenes::race(RaceSetup::new(&programme, &self.effects))?;
        // A browser optimises code in the order that it is first needed, and painting is slow until its turn comes.
        if cfg!(target_arch = "wasm32") {
            for (_, look) in scene.query::<&MeshComponent>() {
                look.material.texture.iter().for_each(|texture| _ = texture.image());
            }
        }
        scenes::run_to(&mut scene, OPENING_TICKS)?;

        let Venue { course, cars } = Venue::of(&scene)?;
        let camera = scenes::add_camera(&mut scene, cars[0], CameraStyle::Chase, lens(WIDE))?;
        scene.set_active_camera(camera)?;
        scene.add_script(camera, |ctx: &mut Context| {
            if ctx.every(SHOT_SECONDS) {
                // From the middle of the field, there are cars in the picture.
                let place = 3 + (ctx.age() / SHOT_SECONDS) as usize % 4;
                let car = Race::of(ctx.scene)?.standings[place].car;
                ctx.scene.script_mut::<ChaseCamera>(ctx.entity)?.car = car;
                ctx.scene.script_mut::<SeeThrough>(ctx.entity)?.own = Some(car);
                ctx.scene.send(ctx.entity, Cut)?;
            }
            Ok(())
        })?;
        scene.add_script(camera, Aside)?;
        sounds::add_race(&mut scene, &course, &cars, &[])?;
        sounds::add_menu(&mut scene)?;
        showroom::add(&mut scene)?;
        Menus::add(&mut scene, self, plan.clone(), None, screens).map(|()| scene)
    }
}
