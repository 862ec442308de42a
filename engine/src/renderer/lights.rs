//! The camera and the lights, as the graphics shader reads them.

use super::programs::Unit;
use super::targets::Target;
use super::{buffers, textures};
use crate::Result;
use crate::frame::{Frame, Lamp, MAX_LAMPS, Quality, Region, ShadowMap, Shot};
use bytemuck::Zeroable;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4, uvec2, vec4};
use glow::{Context, HasContext};

/// How many times the shadow map is read for a pixel, at medium and at high quality. More is softer.
const SHADOW_TAPS: [f32; 2] = [4.0, 20.0];
/// A point's size, as a share of the picture's height.
const POINT_SIZE: f32 = 1.0 / 180.0;
/// The side, in pixels, of the squares that each have a list of lamps. The shader knows it too.
const TILE: u32 = 16;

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
    lamps: [[Vec4; 3]; MAX_LAMPS],
}

pub struct Lights {
    buffer: glow::Buffer,
    /// One of each size that has been wanted.
    shadow_maps: Vec<Target>,
    tile_texture: glow::Texture,
    tiles: Vec<u64>,
}

impl Lights {
    pub fn new(gl: &Context) -> Result<Self> {
        let tile_texture = textures::plain(gl, Unit::LampTiles, glow::NEAREST)?;
        Ok(Self {
            buffer: buffers::buffer(gl)?,
            shadow_maps: Vec::new(),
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
        let mut block = Block {
            view_projection: view.matrix,
            shadow_projection: shadows.map_or(Mat4::IDENTITY, |map| map.view.matrix),
            viewpoint: view.viewpoint(),
            depth_plane: view.forward().extend(-view.forward().dot(view.eye)),
            picture_info: vec4(
                viewport.corner.x as f32,
                viewport.corner.y as f32,
                point_size,
                white,
            ),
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
            ..Block::zeroed()
        };
        for (slot, Lamp { reach, light, axis, bias }) in block.lamps.iter_mut().zip(&shot.lamps) {
            *slot =
                [reach.centre.extend(reach.radius.powi(-2)), light.extend(0.0), axis.extend(*bias)];
        }
        self.send(gl, &block);

        if !shot.lamps.is_empty() {
            let grid = viewport.size / TILE + 1;
            self.tiles.clear();
            self.tiles.resize(grid.element_product() as usize, 0);
            for (index, lamp) in shot.lamps.iter().enumerate() {
                for_each_tile(shot, lamp, grid, |tile| {
                    self.tiles[(tile.y * grid.x + tile.x) as usize] |= 1 << index
                });
            }
            textures::bind(gl, Unit::LampTiles, self.tile_texture);
            let formats = [glow::RG32UI, glow::RG_INTEGER, glow::UNSIGNED_INT];
            textures::store(gl, grid, formats, Some(bytemuck::cast_slice(&self.tiles)));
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
fn for_each_tile(shot: &Shot, lamp: &Lamp, grid: UVec2, mut visit: impl FnMut(UVec2)) {
    let (view, radius) = (&shot.view, lamp.reach.radius);
    let centre =
        view.rotation.conjugate() * (lamp.reach.centre - view.eye) * view.flip.extend(-1.0);
    let [near, far] =
        [centre.z - radius, centre.z + radius].map(|z| view.half_size_at(z.max(view.depth[0])));
    // A tile's side, where the picture runs from -1 to 1.
    let side = 2.0 * TILE as f32 / shot.viewport.size.as_vec2();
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
