//! The camera and the lights, as the graphics shader reads them.

use super::programs::Unit;
use super::targets::Target;
use super::tiles::Tiles;
use super::{buffers, textures};
use crate::Result;
use crate::frame::{Frame, Lamp, MAX_LAMPS, Quality, Region, ShadowMap, Shot};
use bytemuck::Zeroable;
use glam::{Mat4, Vec3, Vec4, uvec2, vec4};
use glow::{Context, HasContext};

/// How many times the shadow map is read for a pixel, at medium and at high quality. More is softer.
const SHADOW_TAPS: [f32; 2] = [2.0, 20.0];
/// A point's size, as a share of the picture's height.
const POINT_SIZE: f32 = 1.0 / 180.0;

/// The shader's `Frame` block.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Block {
    view_projection: Mat4,
    shadow_projection: Mat4,
    viewpoint: Vec4,
    depth_plane: Vec4,
    picture_info: Vec4,
    fog: Vec4,
    towards_sun: Vec4,
    sunlight: Vec4,
    sky_light: Vec4,
    ground_light: Vec4,
}

pub struct Lights {
    buffer: glow::Buffer,
    /// One of each size that has been wanted.
    shadow_maps: Vec<Target>,
    lamp_texture: glow::Texture,
    tile_texture: glow::Texture,
    tiles: Vec<u64>,
}

impl Lights {
    pub fn new(gl: &Context) -> Result<Self> {
        let tile_texture = textures::plain(gl, Unit::LampTiles, glow::NEAREST)?;
        Ok(Self {
            buffer: buffers::buffer(gl)?,
            shadow_maps: Vec::new(),
            lamp_texture: textures::plain(gl, Unit::Lamps, glow::NEAREST)?,
            tile_texture,
            tiles: Vec::new(),
        })
    }

    /// Points the shaders, and drawing, at the cleared shadow map.
    pub fn begin_shadows(&mut self, gl: &Context, ShadowMap { view, side }: &ShadowMap) -> Result {
        match self.shadow_maps.iter().find(|map| map.size.x == *side) {
            Some(map) => {
                map.bind(gl);
                textures::bind(gl, Unit::ShadowMap, map.textures[0]);
            }
            None => self.shadow_maps.push(Target::shadow_map(gl, *side)?),
        }
        self.upload_outline(gl, &view.matrix);
        unsafe {
            gl.depth_mask(true);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
        Ok(())
    }

    /// All that a pass needs if it has no colours.
    pub fn upload_outline(&self, gl: &Context, view_projection: &Mat4) {
        self.send(
            gl,
            &Block {
                view_projection: *view_projection,
                picture_info: Vec4::ONE,
                ..Block::zeroed()
            },
        );
    }

    /// `viewport` is where the shot is in what is bound, and `white` is what full brightness is stored as.
    pub fn upload(
        &mut self,
        gl: &Context,
        frame: &Frame,
        shot: &Shot,
        viewport: Region,
        white: f32,
    ) {
        let (view, environment) = (&shot.view, &frame.environment);
        let shadows = shot.shadows.or(frame.main.shadows);
        let shadow_texel =
            shadows.map_or(0.0, |map| 2.0 * map.view.half_size_at(0.0).y / map.side as f32);
        let point_size = (viewport.size.y as f32 * POINT_SIZE).max(2.0);
        let tiles = Tiles::over(viewport);
        let block = Block {
            view_projection: view.matrix,
            shadow_projection: shadows.map_or(Mat4::IDENTITY, |map| map.view.matrix),
            viewpoint: view.viewpoint(),
            depth_plane: view.forward().extend(-view.forward().dot(view.eye)),
            picture_info: vec4((tiles.side as f32).recip(), 0.0, point_size, white),
            fog: environment.fog.map_or(Vec4::ZERO, |fog| {
                Vec4::from(fog.color).with_w(fog.distance.max(1e-6).recip())
            }),
            towards_sun: frame.sun.map_or(Vec3::Y, |sun| -sun.direction).extend(shadow_texel),
            sunlight: frame
                .sun
                .map_or(Vec3::ZERO, |sun| sun.light)
                .extend(SHADOW_TAPS[usize::from(frame.quality == Quality::High)]),
            sky_light: environment.sky.linear().extend(shot.lamps.len() as f32),
            ground_light: environment.ground.linear().extend(0.0),
        };
        self.send(gl, &block);
        if !shot.lamps.is_empty() {
            self.upload_lamps(gl, shot, tiles);
        }
    }

    fn upload_lamps(&mut self, gl: &Context, shot: &Shot, tiles: Tiles) {
        let grid = tiles.grid();
        let mut rows = [[Vec4::ZERO; MAX_LAMPS + 1]; 3];
        self.tiles.clear();
        self.tiles.resize(grid.element_product() as usize, 0);
        for (index, lamp @ Lamp { reach, light, axis, bias }) in shot.lamps.iter().enumerate() {
            rows[0][index] = reach.centre.extend(reach.radius.powi(-2));
            rows[1][index] = light.extend(0.0);
            rows[2][index] = axis.extend(*bias);
            tiles.for_each_lit(&shot.view, lamp, |tile| {
                self.tiles[(tile.y * grid.x + tile.x) as usize] |= 1 << index
            });
        }
        textures::bind(gl, Unit::Lamps, self.lamp_texture);
        let (size, formats) =
            (uvec2(MAX_LAMPS as u32 + 1, 3), [glow::RGBA32F, glow::RGBA, glow::FLOAT]);
        textures::store(gl, size, formats, Some(bytemuck::cast_slice(rows.as_flattened())));
        textures::bind(gl, Unit::LampTiles, self.tile_texture);
        let formats = [glow::RG32UI, glow::RG_INTEGER, glow::UNSIGNED_INT];
        textures::store(gl, grid, formats, Some(bytemuck::cast_slice(&self.tiles)));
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
