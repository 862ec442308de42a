//! The space duel: a 2D game, as a lesson in sprites, a pixel-exact camera and an object pool.
//!
//! One unit is one pixel of the field, whose middle is the origin. In each step a [`Pilot`] writes each
//! ship's [`Command`], [`Flight`] obeys it, [`Shots`] fly and hit, and the [`Referee`] keeps the score.

mod art;
mod enemy;
mod field;
mod hud;
mod pilot;
mod referee;
mod ship;
mod shots;

pub use enemy::{Enemy, State};
pub use field::{FIELD, between};
pub use pilot::{Control, Pilot};
pub use referee::{Match, Referee};
pub use ship::{Command, Flight, SHIPS, Ship};
pub use shots::{Shot, Shots};

use mm3d_engine::prelude::*;
use std::sync::Arc;

#[derive(Clone)]
pub struct DuelEffects {
    pub thrust: Arc<Effect>,
    pub hit: Arc<Effect>,
    pub wreck: Arc<Effect>,
}

impl DuelEffects {
    pub fn load(named: impl Fn(&str) -> Result<Effect>) -> Result<Self> {
        let named = |name| named(name).map(Arc::new);
        Ok(Self {
            thrust: named("ship-thrust")?,
            hit: named("ship-hit")?,
            wreck: named("ship-wreck")?,
        })
    }
}

pub fn scene(controls: [Control; 2], effects: &DuelEffects, seed: u64) -> Result<Scene> {
    let mut scene = Scene::with_seed(seed);
    scene.environment.background = Color::hex(0x322a40);
    pilot::bind_keys(&mut scene);
    let camera = scene.create_entity("camera")?;
    scene.transform(camera)?.translate(Vec3::Z * 100.0);
    let lens = CameraComponent::pixel_exact(FIELD.x as u32, FIELD.y as u32);
    scene.insert(camera, CameraComponent { viewport: hud::FIELD_VIEWPORT, ..lens })?;
    let stars = scene.create_entity("stars")?;
    scene.transform(stars)?.translate(Vec3::NEG_Z * 100.0).rotate(euler_degrees(90.0, 0.0, 0.0));
    scene.insert(
        stars,
        MeshComponent::new(
            &Mesh::plane(FIELD),
            Material::unlit(Color::WHITE).textured(&art::stars()),
        ),
    )?;

    let (shots, game) = (scene.create_entity(Shots::TAG)?, scene.create_entity(Match::TAG)?);
    scene.insert(shots, Shots::pool())?;
    scene.insert(game, Match::default())?;
    for (side, control) in controls.into_iter().enumerate() {
        let ship = scene.create_entity(SHIPS[side])?;
        scene.insert(ship, Ship::at_start(side))?;
        scene.insert(ship, Command::default())?;
        scene.add_script(ship, Pilot::new(side, control))?;
    }
    // After both pilots, so that neither sees the other's move before making its own.
    for ship in SHIPS {
        Flight::fit(&mut scene, ship, effects)?;
    }
    scene.add_script(shots, Shots::new(effects))?;
    scene.add_script(game, Referee)?;
    scene.add_script(game, hud::Hud)?;
    Ok(scene)
}
