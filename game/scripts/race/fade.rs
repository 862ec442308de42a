//! Whatever comes between the camera and a car fades.

use crate::rules::CarState;
use mm3d_engine::prelude::*;
use std::sync::Arc;

const FADED: f32 = 0.3;
/// How much opacity is lost or regained in a second.
const RATE: f32 = 5.0;
/// Cars farther than this from the camera are out of the picture.
const RANGE: f32 = 32.0;
/// A prop stays faded for this many steps after it was last in the way.
const LINGER: u64 = 16;
/// Each car's line of sight is checked once in this many steps.
const CHECK_EVERY: usize = 4;

/// Marks a prop whose parts may fade.
#[derive(Clone, Default)]
pub struct Fades {
    /// The step until which it is in the way, while it is fading or faded.
    until: Option<u64>,
    dangerous: bool,
}

impl Fades {
    /// How a part looks while it is in the way.
    pub fn faded(part: &MeshComponent) -> MeshComponent {
        let mut faded = part.clone();
        faded.material.color = part.material.color.alpha(FADED);
        faded
    }

    /// For something that a driver must see coming. It does not fade for hiding a rival.
    pub fn hazard() -> Self {
        Self { until: None, dangerous: true }
    }
}

/// Goes on the camera, and looks along the line from it to each car.
#[derive(Clone)]
pub struct SeeThrough {
    pub cars: Arc<[Entity]>,
    /// The one that it follows, unless it is everyone's camera.
    pub own: Option<Entity>,
}

impl Script for SeeThrough {
    fn after_physics(&self) -> bool {
        true
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (camera, tick) = (ctx.pose()?, ctx.scene.tick());
        for &car in self.cars.iter().skip(tick as usize % CHECK_EVERY).step_by(CHECK_EVERY) {
            // Looking at where the car is about to be has the prop gone by the time that it gets there.
            let soon = crate::rules::above(ctx.scene.get::<CarState>(car)?.velocity * 0.1, 0.0);
            let sight = ctx.scene.pose(car)?.position + soon - camera.position;
            if sight.length() > RANGE || sight.normalize_or_zero().dot(camera.forward()) < 0.75 {
                continue;
            }
            let until = Some(tick + LINGER);
            let rival = self.own.is_some_and(|own| own != car);
            let unseen = |scene: &Scene, prop| {
                scene
                    .get::<Fades>(prop)
                    .is_ok_and(|it| it.until != until && !(it.dangerous && rival))
            };
            let fades = |scene: &Scene, prop| scene.has::<Fades>(prop) && unseen(scene, prop);
            while let Some(hit) = ctx.scene.cast_ray(camera.position, sight, fades)? {
                if std::mem::replace(&mut ctx.scene.get_mut::<Fades>(hit.entity)?.until, until)
                    .is_none()
                {
                    let parts = ctx.scene.parts(hit.entity)?.collect();
                    ctx.scene.add_script(hit.entity, Fading { parts, opacity: 1.0 })?;
                }
            }
        }
        Ok(())
    }
}

/// Lives on a prop from when it is first in the way until it is solid again.
#[derive(Clone)]
struct Fading {
    parts: Vec<Entity>,
    opacity: f32,
}

impl Script for Fading {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let in_the_way = ctx.get::<Fades>()?.until > Some(ctx.scene.tick());
        self.opacity =
            (self.opacity + if in_the_way { -RATE } else { RATE } * ctx.dt).clamp(FADED, 1.0);
        for &part in &self.parts {
            let color = &mut ctx.scene.get_mut::<MeshComponent>(part)?.material.color;
            *color = color.alpha(self.opacity);
        }
        if self.opacity == 1.0 {
            ctx.get_mut::<Fades>()?.until = None;
            ctx.finish();
        }
        Ok(())
    }
}
