//! Submitting sprites: as instances to a GPU, and as points or plain quads to a software renderer.

use super::buffers::{Field, Geometry, Layout};
use super::programs::{Shader, Unit, variant};
use super::surfaces::{Pass, blend};
use super::textures::{Reading, Textures};
use super::{Submission, switch};
use crate::Result;
use crate::assets::Blending;
use crate::frame::{Projection, Shot, Sprite, SpriteStyle};
use glam::{UVec2, Vec2, Vec3, vec4};
use glow::{Context, HasContext};
use mm3d_shaders::{Dialect, SPRITES};

const LAYOUT: Layout = &[Field::Floats(4), Field::Color, Field::Floats(4), Field::Floats(1)];
/// The widest sprite, in pixels, that is drawn as a point. A point goes as soon as its middle leaves the picture.
const WIDEST_POINT: f32 = 12.0;
/// A software renderer takes an effect in one call up to this many sprites. Beyond it, filling overlaps
/// setting up only if they come in pieces.
const ONE_CALL: usize = 16_384;
const PIECE: usize = 2500;

pub struct Sprites {
    pub shader: Shader,
    /// A sprite for each instance.
    instances: Geometry,
    /// A sprite for each vertex.
    vertices: Geometry,
    corners: Vec<[Sprite; 4]>,
    triangles: Vec<[u32; 3]>,
}

impl Sprites {
    pub fn new(gl: &Context, dialect: Dialect) -> Result<Self> {
        Ok(Self {
            shader: Shader::new(SPRITES, dialect),
            instances: Geometry::of_instances(gl, LAYOUT)?,
            vertices: Geometry::new(gl, LAYOUT, None)?,
            corners: Vec::new(),
            triangles: Vec::new(),
        })
    }

    /// Gives how many calls it took.
    pub fn draw(
        &mut self,
        gl: &Context,
        textures: &mut Textures,
        (pass, shot, submission): (&Pass, &Shot, Submission),
        style: SpriteStyle,
        sprites: &[Sprite],
    ) -> Result<u32> {
        style
            .texture
            .map_or(Ok(()), |texture| textures.bind(gl, Unit::Picture, texture, Reading::Quick))?;
        // With nothing solid in view, nothing can hide them.
        switch(gl, glow::DEPTH_TEST, shot.panes.draws().chain(shot.solid.draws()).next().is_some());
        switch(gl, glow::CULL_FACE, false);
        blend(gl, if style.additive { Blending::Additive } else { Blending::Alpha });
        unsafe { gl.depth_mask(false) };

        let view = &shot.view;
        // How many pixels a unit covers, at a depth of one.
        let zoom = shot.viewport.size.y as f32 / (2.0 * view.half_size_at(1.0).y);
        let cell = style.texture.map_or(Vec2::ONE, |it| {
            UVec2::from(it.image().dimensions()).as_vec2() / style.sheet.as_vec2()
        });
        let shape = cell / cell.max_element();
        let numbers = [
            (view.rotation * Vec3::X).extend(zoom),
            (view.rotation * Vec3::Y).extend(style.additive.into()),
            vec4(style.sheet.x as f32, style.sheet.y as f32, view.flip.x, view.flip.y),
            vec4(shape.x, shape.y, view.aspect, 0.0),
        ];
        let variant = |points| variant([points, style.texture.is_some(), pass.fog]);
        if submission == Submission::Instanced {
            self.shader.select(gl, variant(false), &numbers)?;
            self.instances.fill(gl, sprites, &[], glow::STREAM_DRAW);
            unsafe { gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, sprites.len() as i32) };
            return Ok(1);
        }

        let (slope, base) = match view.projection {
            Projection::Perspective { .. } => (view.forward(), -view.forward().dot(view.eye)),
            Projection::Orthographic { .. } => (Vec3::ZERO, 1.0),
        };
        let is_dot = |sprite: &Sprite| {
            let small = sprite.size * zoom <= WIDEST_POINT * (slope.dot(sprite.centre) + base);
            small & (sprite.turn == 0.0) & (sprite.tail == Vec3::ZERO)
        };
        let pieces = sprites.chunks(if sprites.len() > ONE_CALL { PIECE } else { ONE_CALL });
        let calls = pieces.len() as u32;
        for piece in pieces {
            let points = shape == Vec2::ONE && piece.iter().all(is_dot);
            self.shader.select(gl, variant(points), &numbers)?;
            if points {
                self.vertices.fill(gl, piece, &[], submission.usage());
                unsafe { gl.draw_arrays(glow::POINTS, 0, piece.len() as i32) };
            } else {
                self.draw_quads(gl, piece);
            }
            if calls > 1 {
                unsafe { gl.flush() };
            }
        }
        Ok(calls)
    }

    fn draw_quads(&mut self, gl: &Context, sprites: &[Sprite]) {
        self.corners.clear();
        self.corners.extend(sprites.iter().map(|&sprite| [sprite; 4]));
        let firsts = (self.triangles.len() / 2..sprites.len()).map(|quad| 4 * quad as u32);
        self.triangles
            .extend(firsts.flat_map(|at| [[at, at + 1, at + 2], [at + 2, at + 1, at + 3]]));
        self.vertices.stream(
            gl,
            &self.corners,
            &self.triangles[..2 * sprites.len()],
            Submission::Merged.usage(),
        );
    }
}
