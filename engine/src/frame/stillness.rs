//! Telling that a frame would show just what those before it did.

use super::{Environment, Frame, Role, Shapes, Shot};
use crate::assets::{Material, Texture};
use bytemuck::{Pod, cast_slice};
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// A picture settles within this many frames: a cube is captured a face at a time.
const SETTLING: u32 = 6;

/// Watches one frame after another. An `App` has one, and does not draw a paused scene that looks the same.
#[derive(Default)]
pub struct Stillness {
    numbers: u64,
    materials: Vec<Material>,
    environment: Environment,
    repeats: u32,
}

impl Stillness {
    /// Makes the next few frames count as new.
    pub fn disturb(&mut self) {
        self.repeats = 0;
    }

    /// Looks at one more frame, and says whether drawing it would change nothing. `also` is whatever else pictures depend on.
    pub fn repeats(&mut self, frame: &Frame, also: u64) -> bool {
        let numbers = numbers(frame) ^ also;
        let materials = || shots(frame).flat_map(Shot::draws).map(|draw| draw.material);
        if numbers == self.numbers
            && frame.environment == self.environment
            && materials().eq(&self.materials)
        {
            self.repeats = self.repeats.saturating_add(1);
        } else {
            self.disturb();
            (self.numbers, self.environment) = (numbers, frame.environment.clone());
            self.materials.clear();
            self.materials.extend(materials().cloned());
        }
        self.repeats > SETTLING
    }
}

/// A cube's faces are left out, since they take turns.
fn shots(frame: &Frame) -> impl Iterator<Item = &Shot> {
    let takes_turns =
        |shot: &Shot| matches!(&shot.role, Role::Capture(texture, _) if texture.is_cube());
    frame.others.iter().filter(move |shot| !takes_turns(shot)).chain([&frame.main])
}

/// A hash of all but the materials and the environment.
fn numbers(frame: &Frame) -> u64 {
    fn add<T: Pod>(hasher: &mut FxHasher, values: &[T]) {
        hasher.write(cast_slice(values));
    }
    let hasher = &mut FxHasher::default();
    let key = |texture: Option<&Texture>| texture.map(Texture::key);
    (frame.size, frame.quality as u8, frame.magnified, frame.canvas.atlas.version()).hash(hasher);
    add(hasher, &frame.matrices);
    frame.sun.iter().for_each(|sun| add(hasher, &[sun.direction, sun.light]));
    for lamp in &frame.lamps {
        add(hasher, &[lamp.reach.centre, lamp.light, lamp.axis]);
        add(hasher, &[lamp.reach.radius, lamp.bias]);
    }
    for shot in shots(frame) {
        let mask = shot.mask.as_ref().map(|mask| mask.0.key());
        (shot.viewport, mask, shot.flare.map(|flare| flare.color)).hash(hasher);
        add(hasher, &[shot.view.matrix]);
        for draw in shot.draws().chain(shot.casters.draws()) {
            draw.mesh.key().hash(hasher);
            add(hasher, draw.instances);
        }
    }
    for shapes in frame.effects.runs() {
        let (texture, corners) = match shapes {
            Shapes::Sprites(style, sprites) => {
                (style.sheet, style.additive).hash(hasher);
                add(hasher, sprites);
                (style.texture, &[][..])
            }
            Shapes::Quads(texture, quads) => (texture, quads.as_flattened()),
            Shapes::Lines(lines) => (None, lines.as_flattened()),
        };
        key(texture).hash(hasher);
        corners
            .iter()
            .for_each(|(at, color)| (at.to_array().map(f32::to_bits), color).hash(hasher));
    }
    add(hasher, &frame.canvas.vertices);
    frame.canvas.pictures.iter().for_each(|(run, picture)| (run, picture.key()).hash(hasher));
    hasher.finish()
}
