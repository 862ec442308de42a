//! The camera and the lights, as the graphics shader reads them.

use super::programs::{SHADOW_UNIT, TILES_UNIT};
use super::{buffers, targets, uploads};
use crate::Result;
use crate::frame::{Frame, Lamp, MAX_LAMPS, SHADOW_MAP_SIDE, View};
use bytemuck::Zeroable;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4, uvec2};
use glow::{Context, HasContext};

/// The side, in pixels, of the squares that each have a list of lamps. The shader knows it too.
const TILE: u32 = 16;

/// The shader's `Frame` block.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Block {
    view_projection: Mat4,
    shadow_projection: Mat4,
    viewpoint: Vec4,
    towards_sun: Vec4,
    sunlight: Vec4,
    sky_light: Vec4,
    ground_light: Vec4,
    lamps: [[Vec4; 3]; MAX_LAMPS],
}

pub struct Lights {
    block: Block,
    buffer: glow::Buffer,
    shadow_map: Option<glow::Framebuffer>,
    tile_texture: glow::Texture,
    tiles: Vec<u64>,
}

impl Lights {
    pub fn new(gl: &Context) -> Result<Self> {
        Ok(Self {
            block: Block::zeroed(),
            buffer: buffers::buffer(gl)?,
            shadow_map: None,
            tile_texture: uploads::bound_texture(
                gl,
                TILES_UNIT,
                [glow::NEAREST; 2],
                glow::CLAMP_TO_EDGE,
            )?,
            tiles: Vec::new(),
        })
    }

    pub fn set_camera(&mut self, view: &View) {
        (self.block.view_projection, self.block.viewpoint) = (view.matrix, view.viewpoint());
    }

    /// Points the shaders, and drawing, at the cleared shadow map.
    pub fn begin_shadows(&mut self, gl: &Context, sun: &View) -> Result {
        if self.shadow_map.is_none() {
            self.shadow_map = Some(shadow_map(gl)?);
        }
        self.send(gl, &Block { view_projection: sun.matrix, ..self.block });
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, self.shadow_map);
            gl.viewport(0, 0, SHADOW_MAP_SIDE as i32, SHADOW_MAP_SIDE as i32);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
        Ok(())
    }

    pub fn upload(&mut self, gl: &Context, frame: &Frame) {
        let block = &mut self.block;
        block.sky_light = frame.environment.sky.linear().extend(0.0);
        block.ground_light = frame.environment.ground.linear().extend(0.0);
        block.sunlight = frame.sun.map_or(Vec3::ZERO, |sun| sun.light).extend(0.0);
        block.towards_sun = frame.sun.map_or(Vec3::Y, |sun| -sun.direction).extend(0.0);
        if let Some(view) = frame.sun.and_then(|sun| sun.shadows) {
            block.shadow_projection = view.matrix;
            block.towards_sun.w = 2.0 * view.half_size_at(0.0).y / SHADOW_MAP_SIDE as f32;
        }
        for (slot, Lamp { reach, light, axis, bias }) in block.lamps.iter_mut().zip(&frame.lamps) {
            *slot =
                [reach.centre.extend(reach.radius.powi(-2)), light.extend(0.0), axis.extend(*bias)];
        }
        self.send(gl, &self.block);

        if !frame.lamps.is_empty() {
            let grid = (frame.size + TILE - 1) / TILE;
            self.tiles.clear();
            self.tiles.resize(grid.element_product() as usize, 0);
            for (index, lamp) in frame.lamps.iter().enumerate() {
                for_each_tile(frame, lamp, grid, |tile| {
                    self.tiles[(tile.y * grid.x + tile.x) as usize] |= 1 << index
                });
            }
            uploads::bind(gl, TILES_UNIT, self.tile_texture);
            let formats = [glow::RG32UI, glow::RG_INTEGER, glow::UNSIGNED_INT];
            uploads::store(gl, grid, formats, Some(bytemuck::cast_slice(&self.tiles)));
        }
    }

    fn send(&self, gl: &Context, block: &Block) {
        buffers::fill(
            gl,
            glow::UNIFORM_BUFFER,
            self.buffer,
            std::slice::from_ref(block),
            glow::STREAM_DRAW,
        );
        unsafe { gl.bind_buffer_base(glow::UNIFORM_BUFFER, 0, Some(self.buffer)) };
    }
}

/// Visits every tile, counted from the bottom left, through which the lamp's reach may be seen.
fn for_each_tile(frame: &Frame, lamp: &Lamp, grid: UVec2, mut visit: impl FnMut(UVec2)) {
    let (view, radius) = (&frame.view, lamp.reach.radius);
    let centre =
        view.rotation.conjugate() * (lamp.reach.centre - view.eye) * Vec3::new(1.0, 1.0, -1.0);
    let [near, far] =
        [centre.z - radius, centre.z + radius].map(|z| view.half_size_at(z.max(view.depth[0])));
    // A tile's side, where the picture runs from -1 to 1.
    let side = 2.0 * TILE as f32 / frame.size.as_vec2();
    let (low, high) = (centre.truncate() - radius, centre.truncate() + radius);
    let tile_at = |place: Vec2| ((place + 1.0) / side).as_uvec2().min(grid - 1);
    let (first, last) =
        (tile_at((low / near).min(low / far)), tile_at((high / near).max(high / far)));

    let reach = radius + (far * side / 2.0).length();
    let (start, spread) = (view.half_size_at(0.0), view.half_size_at(1.0) - view.half_size_at(0.0));
    for tile in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| uvec2(x, y))) {
        let place = (tile.as_vec2() + 0.5) * side - 1.0;
        let (from, along) = ((start * place).extend(0.0), (spread * place).extend(1.0));
        if (centre - from).cross(along).length_squared() <= reach * reach * along.length_squared() {
            visit(tile);
        }
    }
}

/// A depth texture that stays bound to its unit, and the framebuffer that draws to it.
fn shadow_map(gl: &Context) -> Result<glow::Framebuffer> {
    let texture = uploads::bound_texture(gl, SHADOW_UNIT, [glow::LINEAR; 2], glow::CLAMP_TO_EDGE)?;
    let formats = [glow::DEPTH_COMPONENT16, glow::DEPTH_COMPONENT, glow::UNSIGNED_SHORT];
    uploads::store(gl, UVec2::splat(SHADOW_MAP_SIDE), formats, None);
    let framebuffer = targets::bound_framebuffer(gl)?;
    unsafe {
        gl.tex_parameter_i32(
            glow::TEXTURE_2D,
            glow::TEXTURE_COMPARE_MODE,
            glow::COMPARE_REF_TO_TEXTURE as i32,
        );
        gl.framebuffer_texture_2d(
            glow::FRAMEBUFFER,
            glow::DEPTH_ATTACHMENT,
            glow::TEXTURE_2D,
            Some(texture),
            0,
        );
        gl.draw_buffers(&[glow::NONE]);
        gl.read_buffer(glow::NONE);
    }
    targets::check_complete(gl).map(|()| framebuffer)
}
