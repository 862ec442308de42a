//! The keys that change the scene, and the list of them.

use super::garden::Tree;
use super::sky::{SKIES, from_within, skybox};
use super::{ground, rings};
use crate::scripts::style::{CREAM, INK, Pen};
use mm3d_engine::prelude::*;
use std::sync::Arc;

const SKY_KEYS: [Key; 4] = [Key::F1, Key::F2, Key::F3, Key::F4];
const NOTICE_SECONDS: f32 = 2.0;

#[derive(Clone)]
pub struct Keys {
    pub sky: usize,
    pub grid: bool,
    pub ring_set: usize,
    trees: Arc<[Tree]>,
    /// What was last changed, and when.
    notice: Option<(String, f32)>,
}

impl Keys {
    pub fn new(trees: Vec<Tree>) -> Self {
        Self { sky: 0, grid: false, ring_set: 0, trees: trees.into(), notice: None }
    }

    fn show_sky(&self, scene: &mut Scene) -> Result {
        let sky = &SKIES[self.sky];
        scene.environment = Environment {
            skybox: Some(skybox(self.sky)),
            sky: sky.ambient,
            // Snow throws most of its light back up.
            ground: Color::from_linear(0.75 * sky.light(Vec3::Y, 1.0)),
            shadow_distance: 0.0,
            lens: Lens { contact_shading: 3.0, bloom: 0.15, ..Lens::default() },
            ..Environment::default()
        };
        scene.transform("sun")?.look_at(-sky.sun());
        scene.get_mut::<LightComponent>("sun")?.color = sky.sunlight;
        scene.get_mut::<EmitterComponent>("chimney")?.tint =
            Color::from_linear(sky.light(sky.sun(), 0.5));
        ground::bake(scene, sky, &self.trees)?;
        self.polish(scene)
    }

    fn polish(&self, scene: &mut Scene) -> Result {
        let room = from_within(self.sky);
        scene.get_mut::<MeshComponent>("teapot")?.material.surroundings = Some(room.clone());
        rings::dress(scene, self.ring_set, &room)
    }

    fn show_grid(&self, scene: &mut Scene) -> Result {
        scene.get_mut::<MeshComponent>("grid")?.material.color.a = if self.grid { 150 } else { 0 };
        Ok(())
    }
}

impl Script for Keys {
    fn on_create(&mut self, Context { scene, .. }: &mut Context) -> Result {
        scene.touch.switches = vec![
            ("Back", Key::Escape),
            ("Sky", Key::KeyN),
            ("Grid", Key::KeyG),
            ("Rings", Key::KeyM),
        ];
        self.show_sky(scene).and(self.show_grid(scene))
    }

    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let (input, now) = (ctx.input, ctx.scene.time());
        let next = input.pressed(Key::KeyN).then_some((self.sky + 1) % SKIES.len());
        if let Some(sky) = SKY_KEYS.iter().position(|&key| input.pressed(key)).or(next) {
            (self.sky, self.notice) = (sky, Some((format!("Sky: {}", SKIES[sky].name), now)));
            self.show_sky(ctx.scene)?;
        }
        if input.pressed(Key::KeyG) {
            self.grid ^= true;
            self.show_grid(ctx.scene)?;
        }
        if input.pressed(Key::KeyM) {
            self.ring_set = 1 - self.ring_set;
            self.notice = Some((format!("Rings: {}", rings::SETS[self.ring_set]), now));
            self.polish(ctx.scene)?;
        }
        if input.pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }

    fn on_draw(&self, painter: &mut Painter) -> Result {
        let keys = [
            ("WASD", "walk"),
            ("Drag", "look"),
            ("F1-F4", "sky"),
            ("G", "grid"),
            ("M", "rings"),
            ("Esc", "quit"),
        ];
        Pen::at(painter.canvas, vec2(0.5, 1.0)).keys(&keys);
        if let Some((text, _)) =
            self.notice.as_ref().filter(|(_, when)| painter.time - when < NOTICE_SECONDS)
        {
            Pen::at(painter.canvas, vec2(0.5, 0.0)).banner(
                text,
                Vec2::Y * 40.0,
                22.0,
                [CREAM, INK.alpha(0.8)],
            );
        }
        Ok(())
    }
}
