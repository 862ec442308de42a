//! Lens flare: a glare round a light, and ghosts of it along the line through the picture's middle.

use super::objects::Objects;
use super::surfaces::Pass;
use crate::assets::{Color, Texture, paint};
use crate::frame::{Effects, Flare, Shot};
use crate::math::smoothstep;
use crate::{Error, Result};
use glam::{Vec2, Vec3, vec2};
use glow::{Context, HasContext};

/// Where the light is tested for being hidden, in half-heights of the picture from its middle.
const PROBES: [Vec2; 5] =
    [Vec2::ZERO, vec2(0.025, 0.0), vec2(-0.025, 0.0), vec2(0.0, 0.025), vec2(0.0, -0.025)];
/// Each ghost's place, with the light at 1 and the middle at 0; its size in half-heights; and its tint.
const GHOSTS: [(f32, f32, Color); 5] = [
    (0.55, 0.12, Color::hex(0xffd890).alpha(0.3)),
    (0.2, 0.22, Color::hex(0x90ffb0).alpha(0.16)),
    (-0.25, 0.1, Color::hex(0xff9070).alpha(0.3)),
    (-0.55, 0.34, Color::hex(0x80a8ff).alpha(0.18)),
    (-1.0, 0.2, Color::hex(0xffa0e0).alpha(0.2)),
];
const GLARE_SIZE: f32 = 0.85;

/// How much of one view's light is in sight. WebGL answers a frame or two after it is asked.
struct Sighting {
    queries: Vec<glow::Query>,
    awaited: bool,
    share: f32,
}

impl Sighting {
    fn new(gl: &Context) -> Result<Self> {
        let query = |_| unsafe { gl.create_query() }.map_err(Error::Graphics);
        Ok(Self {
            queries: PROBES.iter().map(query).collect::<Result<_>>()?,
            awaited: false,
            share: 0.0,
        })
    }

    fn collect(&mut self, gl: &Context) {
        let count = |question| {
            let yes = |&&query: &&_| unsafe { gl.get_query_parameter_u32(query, question) } != 0;
            self.queries.iter().filter(yes).count()
        };
        let can_wait = !cfg!(target_arch = "wasm32");
        if self.awaited && (can_wait || count(glow::QUERY_RESULT_AVAILABLE) == PROBES.len()) {
            self.share = count(glow::QUERY_RESULT) as f32 / PROBES.len() as f32;
            self.awaited = false;
        }
    }
}

pub struct Flares {
    /// For the flares of a frame, in the order that they are drawn.
    sightings: Vec<Sighting>,
    drawn: usize,
    sprites: Effects,
    glare: Texture,
    ghost: Texture,
}

impl Flares {
    pub fn new() -> Self {
        let round = |side, strength: fn(Vec2) -> f32| {
            Texture::new(move || {
                paint(side, side, |at| Color::WHITE.alpha(strength(2.0 * at - 1.0)))
            })
        };
        Self {
            sightings: Vec::new(),
            drawn: 0,
            sprites: Effects::default(),
            glare: round(128, |at| {
                let thrice = at.normalize().rotate(at.normalize()).rotate(at.normalize());
                (1.0 - at.length()).max(0.0).powi(3) * (0.75 + 0.6 * thrice.y.powi(8))
            }),
            ghost: round(64, |at| {
                smoothstep(0.98, 0.84, at.length()) * (0.6 + 0.4 * at.length_squared())
            }),
        }
    }

    pub fn begin(&mut self) {
        self.drawn = 0;
    }

    pub fn draw(
        &mut self,
        gl: &Context,
        objects: &mut Objects,
        pass: &Pass,
        shot: &Shot,
        flare: &Flare,
    ) -> Result {
        let view = &shot.view;
        let seen = view.rotation.conjugate() * (flare.position - view.eye);
        let spot = seen.truncate() / view.half_size_at(-seen.z).y;
        // The place, and the length of a half-height, at a depth in front of the camera.
        let placed = |spot: Vec2, depth: f32| -> (Vec3, f32) {
            let unit = view.half_size_at(depth).y;
            (view.eye + view.rotation * (spot * unit).extend(-depth), unit)
        };

        if self.drawn == self.sightings.len() {
            self.sightings.push(Sighting::new(gl)?);
        }
        let sighting = &mut self.sightings[self.drawn];
        self.drawn += 1;
        let asks = !std::mem::replace(&mut sighting.awaited, true);
        unsafe { gl.color_mask(false, false, false, false) };
        for (&query, probe) in sighting.queries.iter().zip(PROBES).filter(|_| asks) {
            let (centre, unit) = placed(spot + probe, -seen.z);
            self.sprites.begin([view.frustum].into_iter());
            self.sprites.sprite(
                None,
                centre,
                4.0 * unit / shot.viewport.size.y as f32,
                Color::WHITE,
            );
            unsafe { gl.begin_query(glow::ANY_SAMPLES_PASSED, query) };
            let drawn = objects.draw_effects(gl, &Pass::default(), shot, &self.sprites);
            unsafe { gl.end_query(glow::ANY_SAMPLES_PASSED) };
            drawn?;
        }
        unsafe { gl.color_mask(true, true, true, true) };
        sighting.collect(gl);
        let edge = (spot / vec2(view.aspect, 1.0)).abs().max_element();
        let strength = flare.color.alpha(sighting.share * smoothstep(1.0, 0.9, edge));

        self.sprites.begin([view.frustum].into_iter());
        let ghosts = GHOSTS.iter().map(|ghost| (&self.ghost, *ghost));
        for (texture, (along, size, tint)) in ghosts
            .chain([(&self.glare, (1.0, GLARE_SIZE, Color::WHITE))])
            .filter(|_| strength.a > 0)
        {
            let (centre, unit) = placed(spot * along, view.nearest_depth());
            self.sprites.glow(Some(texture), centre, size * unit, tint * strength);
        }
        objects.draw_effects(gl, pass, shot, &self.sprites)
    }
}
