//! The original game's keys for its cameras, lights and effects.

use crate::rules::Classic;
use mm3d_engine::prelude::*;
use std::sync::Arc;

/// What the switches are connected to. Each light is listed with its intensity when it is on.
pub struct Wiring {
    /// In the order of their keys.
    pub cameras: [Entity; 3],
    pub rear_view: Entity,
    pub suns: Vec<(Entity, f32)>,
    pub moon: (Entity, f32),
    pub candles: Vec<(Entity, f32)>,
    pub headlights: Vec<(Entity, f32)>,
    /// The table's top, and its bumps.
    pub wood: Vec<Entity>,
    pub bumps: Texture,
    /// By night and by day, each with its fog.
    pub environments: [Environment; 2],
}

#[derive(Clone)]
pub struct Switches {
    wiring: Arc<Wiring>,
    pub daylight: bool,
    pub candles: bool,
    pub headlights: bool,
    pub fog: bool,
    pub bumps: bool,
    pub mirror: bool,
}

/// Fog lies near the table, so a camera high above looks through less of it for each unit of distance.
const FOG_THINNING: [f32; 3] = [2.2, 2.2, 1.0];

impl Switches {
    pub fn new(wiring: Wiring) -> Self {
        Self {
            wiring: Arc::new(wiring),
            daylight: true,
            candles: false,
            headlights: false,
            fog: false,
            bumps: false,
            mirror: false,
        }
    }

    fn apply(&self, scene: &mut Scene) -> Result {
        let Wiring {
            cameras,
            rear_view,
            suns,
            moon,
            candles,
            headlights,
            wood,
            bumps,
            environments,
        } = &*self.wiring;
        let moon = std::slice::from_ref(moon);
        for (lights, on) in [
            (&suns[..], self.daylight),
            (moon, !self.daylight),
            (candles, self.candles),
            (headlights, self.headlights),
        ] {
            for &(light, intensity) in lights {
                scene.get_mut::<LightComponent>(light)?.intensity =
                    if on { intensity } else { 0.0 };
            }
        }
        let thinning = cameras
            .iter()
            .position(|&camera| Some(camera) == scene.active_camera())
            .map_or(1.0, |index| FOG_THINNING[index]);
        scene.environment = environments[usize::from(self.daylight)].clone();
        scene.environment.fog = scene
            .environment
            .fog
            .filter(|_| self.fog)
            .map(|fog| Fog { distance: fog.distance * thinning, ..fog });
        for &piece in wood {
            let MeshComponent { material, distant, .. } = scene.get_mut(piece)?;
            // Only lamps need the table's fine mesh.
            if let Some((range, _)) = distant {
                *range = if self.candles || self.headlights { f32::INFINITY } else { 0.0 };
            }
            (material.normal_map, material.always_fine) =
                (Map::new(bumps, 7.0).filter(|_| self.bumps), self.bumps);
        }
        scene.get_mut::<CameraComponent>(*rear_view)?.output =
            if self.mirror { Output::Inset } else { Output::Screen };
        Ok(())
    }
}

impl Script for Switches {
    fn while_paused(&self) -> bool {
        true
    }

    fn on_create(&mut self, ctx: &mut Context) -> Result {
        ctx.scene.touch = TouchControls {
            across: Some([Key::ArrowLeft, Key::ArrowRight]),
            along: None,
            buttons: vec![("Go", Key::ArrowUp), ("Brake", Key::ArrowDown)],
            switches: vec![
                ("Back", Key::Escape),
                ("Pause", Key::KeyS),
                ("Restart", Key::KeyR),
                ("Camera", Key::KeyV),
                ("Night", Key::KeyN),
            ],
        };
        ctx.request(Request::Save);
        self.apply(ctx.scene)
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let input = ctx.input;
        if input.events().is_empty() {
            return Ok(());
        }
        self.daylight ^= input.pressed(Key::KeyN);
        self.candles ^= input.pressed(Key::KeyC);
        self.headlights ^= input.pressed(Key::KeyH);
        self.fog ^= input.pressed(Key::KeyF);
        self.bumps ^= input.pressed(Key::KeyB);
        self.mirror ^= input.pressed(Key::KeyM);
        for (key, camera) in
            [Key::Digit1, Key::Digit2, Key::Digit3].into_iter().zip(self.wiring.cameras)
        {
            if input.pressed(key) {
                ctx.scene.set_active_camera(camera)?;
            }
        }
        if input.pressed(Key::KeyV) {
            let (cameras, active) = (self.wiring.cameras, ctx.scene.active_camera());
            let now = cameras.iter().position(|&camera| Some(camera) == active).unwrap_or(0);
            ctx.scene.set_active_camera(cameras[(now + 1) % cameras.len()])?;
        }
        let paused = ctx.scene.is_paused() != input.pressed(Key::KeyS) || input.focus_lost();
        ctx.scene.set_paused(paused && !Classic::of(ctx.scene)?.is_over());
        if input.pressed(Key::KeyR) {
            ctx.request(Request::Rewind);
        }
        if input.pressed(Key::Escape) {
            ctx.request(Request::Quit);
        }
        self.apply(ctx.scene)
    }
}
