//! Textures on the GL side.

use super::cache::Cache;
use super::programs::Unit;
use super::{mipmaps, traffic};
use crate::assets::{Image, Origin, Sampling, Texture, Wrap};
use crate::{Error, Result};
use glam::{UVec2, uvec2};
use glow::{Context, HasContext};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

pub const COLORS: [u32; 3] = [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE];

/// How a texture's values are filtered. Each way has its own copy.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reading {
    /// As stored, from the nearest mipmap: one bilinear fetch.
    Quick,
    /// As stored, between mipmaps.
    Numbers,
    /// As light, between mipmaps.
    Light,
    /// A cube's faces as one flat picture, with no mipmaps.
    Sky,
}

/// A GL texture, and the file that it came from.
type Uploaded = (glow::Texture, Option<Arc<Origin>>);

#[derive(Default)]
pub struct Textures {
    uploaded: Cache<(usize, Reading), Uploaded>,
    /// What is drawn in place of the textures that were loaded from a file which has since changed.
    reloaded: FxHashMap<PathBuf, Texture>,
}

impl Textures {
    pub fn bind(
        &mut self,
        gl: &Context,
        unit: Unit,
        texture: &Texture,
        reading: Reading,
    ) -> Result {
        if reading == Reading::Sky && texture.target_size().is_some() {
            return Err("a camera's target cannot be a skybox".into());
        }
        if texture.is_cube() != (matches!(unit, Unit::Surroundings) || reading == Reading::Sky) {
            return Err("a skybox and a material's surroundings must be cube textures, and no other texture may be".into());
        }
        // A camera draws to just one copy.
        let reading = if texture.target_size().is_some() { Reading::Quick } else { reading };
        let (name, _) = self.uploaded.get((texture.key(), reading), || {
            let newer = texture.origin().and_then(|origin| self.reloaded.get(&origin.path));
            let name =
                upload(gl, unit, newer.unwrap_or(texture).image(), texture.sampling(), reading)?;
            Ok((texture.watch(), (name, texture.origin().cloned())))
        })?;
        bind(gl, unit, *name);
        Ok(())
    }

    /// Copies what has just been drawn into a target texture, or into one face of it.
    pub fn capture(&mut self, gl: &Context, texture: &Texture, face: usize, size: UVec2) -> Result {
        self.bind(
            gl,
            if texture.is_cube() { Unit::Surroundings } else { Unit::Picture },
            texture,
            Reading::Quick,
        )?;
        let side = if texture.is_cube() {
            glow::TEXTURE_CUBE_MAP_POSITIVE_X + face as u32
        } else {
            glow::TEXTURE_2D
        };
        unsafe { gl.copy_tex_sub_image_2d(side, 0, 0, 0, 0, 0, size.x as i32, size.y as i32) };
        Ok(())
    }

    pub fn free_orphans(&mut self, gl: &Context) {
        self.uploaded.orphans().for_each(|(name, _)| unsafe { gl.delete_texture(name) });
    }

    pub fn count(&self) -> usize {
        self.uploaded.count()
    }

    pub fn origins(&self) -> impl Iterator<Item = &Arc<Origin>> {
        self.uploaded.copies().filter_map(|(_, origin)| origin.as_ref())
    }

    /// Draws `newer` from now on, in place of every texture from its file.
    pub fn replace(&mut self, gl: &Context, newer: Texture) -> Result {
        let Some(path) = newer.origin().map(|origin| origin.path.clone()) else { return Ok(()) };
        fits(gl, newer.image().dimensions().into()).map_err(|cause| Error::file(&path, cause))?;
        self.uploaded
            .evict(|(_, origin)| origin.as_ref().is_some_and(|origin| origin.path == path))
            .for_each(|(name, _)| unsafe { gl.delete_texture(name) });
        self.reloaded.insert(path, newer);
        Ok(())
    }
}

fn fits(gl: &Context, size @ UVec2 { x, y }: UVec2) -> Result {
    let largest = unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) };
    if size.min_element() == 0 || size.max_element() > largest as u32 {
        return Err(Error::Graphics(format!(
            "a texture is {x}x{y}: each side must be from 1 to {largest}"
        )));
    }
    Ok(())
}

fn upload(
    gl: &Context,
    unit: Unit,
    image: &Image,
    sampling: Sampling,
    reading: Reading,
) -> Result<glow::Texture> {
    let is_cube_map = kind(unit) == glow::TEXTURE_CUBE_MAP;
    let size = uvec2(image.width(), image.height() / if is_cube_map { 6 } else { 1 });
    fits(gl, size)?;
    let Sampling { wrap, crisp, no_mipmaps } = sampling;
    let no_mipmaps = no_mipmaps || reading == Reading::Sky;
    let grow = if crisp { glow::NEAREST } else { glow::LINEAR };
    let shrink = match reading {
        _ if no_mipmaps => grow,
        Reading::Quick => glow::LINEAR_MIPMAP_NEAREST,
        _ => glow::LINEAR_MIPMAP_LINEAR,
    };
    let name = create(gl, unit, [shrink, grow], wrap)?;
    let formats = [
        if reading == Reading::Light { glow::SRGB8_ALPHA8 } else { COLORS[0] },
        COLORS[1],
        COLORS[2],
    ];
    let first = if is_cube_map { glow::TEXTURE_CUBE_MAP_POSITIVE_X } else { glow::TEXTURE_2D };
    // Only OpenGL knows its own curve from stored values to light.
    let by_opengl = !no_mipmaps && reading == Reading::Light;
    let levels = if no_mipmaps || by_opengl { 0 } else { size.max_element().ilog2() as i32 };
    let faces = bytemuck::cast_slice(image).chunks_exact(size.x as usize * size.y as usize);
    for (side, face) in (first..).zip(faces) {
        let (mut pixels, mut size) = (Cow::Borrowed(face), size);
        for level in 0..=levels {
            if level > 0 {
                let (smaller, half) = mipmaps::halved(&pixels, size);
                (pixels, size) = (smaller.into(), half);
            }
            store_side(gl, (side, level), size, formats, Some(bytemuck::cast_slice(&pixels)));
        }
    }
    if by_opengl {
        unsafe { gl.generate_mipmap(kind(unit)) };
    }
    Ok(name)
}

fn kind(unit: Unit) -> u32 {
    if matches!(unit, Unit::Surroundings) { glow::TEXTURE_CUBE_MAP } else { glow::TEXTURE_2D }
}

pub fn bind(gl: &Context, unit: Unit, texture: glow::Texture) {
    unsafe {
        gl.active_texture(glow::TEXTURE0 + unit as u32);
        gl.bind_texture(kind(unit), Some(texture));
    }
}

/// A new texture with one filter and smeared edges, left bound to `unit`.
pub fn plain(gl: &Context, unit: Unit, filter: u32) -> Result<glow::Texture> {
    create(gl, unit, [filter; 2], [Wrap::Clamp; 2])
}

fn create(
    gl: &Context,
    unit: Unit,
    [shrink, grow]: [u32; 2],
    wrap: [Wrap; 2],
) -> Result<glow::Texture> {
    let texture = unsafe { gl.create_texture() }.map_err(Error::Graphics)?;
    bind(gl, unit, texture);
    let [across, down] = wrap.map(|wrap| match wrap {
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
        Wrap::Repeat => glow::REPEAT,
        Wrap::Mirror => glow::MIRRORED_REPEAT,
    });
    for (setting, value) in [
        (glow::TEXTURE_MIN_FILTER, shrink),
        (glow::TEXTURE_MAG_FILTER, grow),
        (glow::TEXTURE_WRAP_S, across),
        (glow::TEXTURE_WRAP_T, down),
    ] {
        unsafe { gl.tex_parameter_i32(kind(unit), setting, value as i32) };
    }
    Ok(texture)
}

/// Gives the bound flat texture a size and contents. `formats` is its own, then the pixels' layout and type.
pub fn store(gl: &Context, size: UVec2, formats: [u32; 3], pixels: Option<&[u8]>) {
    store_side(gl, (glow::TEXTURE_2D, 0), size, formats, pixels);
}

fn store_side(
    gl: &Context,
    (side, level): (u32, i32),
    size: UVec2,
    [internal, layout, kind]: [u32; 3],
    pixels: Option<&[u8]>,
) {
    traffic::count(pixels.map_or(0, <[u8]>::len));
    let ([width, height], pixels) =
        (size.as_ivec2().to_array(), glow::PixelUnpackData::Slice(pixels));
    unsafe {
        gl.tex_image_2d(side, level, internal as i32, width, height, 0, layout, kind, pixels)
    };
}
