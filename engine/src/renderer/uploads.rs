//! The GL copies of meshes and textures: made when first wanted, freed when the asset is dropped.

use super::buffers::{self, Geometry};
use super::facets::Facets;
use super::programs::PICTURE_UNIT;
use crate::assets::{Mesh, Texture};
use crate::{Error, Result};
use glam::UVec2;
use glow::{Context, HasContext};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::Weak;

/// Copies, by their asset's key. Watching the asset keeps its key from being given to another.
struct Cache<T>(FxHashMap<usize, (Weak<dyn Send + Sync>, T)>);

impl<T> Cache<T> {
    fn get(
        &mut self,
        key: usize,
        make: impl FnOnce() -> Result<(Weak<dyn Send + Sync>, T)>,
    ) -> Result<&T> {
        Ok(match self.0.entry(key) {
            Entry::Occupied(known) => &known.into_mut().1,
            Entry::Vacant(place) => &place.insert(make()?).1,
        })
    }

    fn orphans(&mut self) -> impl Iterator<Item = T> {
        self.0.extract_if(|_, (asset, _)| asset.strong_count() == 0).map(|(_, (_, copy))| copy)
    }
}

pub struct UploadedMesh {
    pub geometry: Geometry,
    pub facets: Option<Facets>,
}

pub struct Uploads {
    /// The buffer that every mesh takes its instances from.
    pub instances: glow::Buffer,
    meshes: Cache<UploadedMesh>,
    textures: Cache<(glow::Texture, std::cell::Cell<bool>)>,
}

impl Uploads {
    pub fn new(gl: &Context) -> Result<Self> {
        let (meshes, textures) = (Cache(FxHashMap::default()), Cache(FxHashMap::default()));
        Ok(Self { instances: buffers::buffer(gl)?, meshes, textures })
    }

    pub fn mesh(&mut self, gl: &Context, mesh: &Mesh) -> Result<&UploadedMesh> {
        self.meshes.get(mesh.key(), || {
            let geometry = Geometry::new(gl, buffers::VERTEX, Some(self.instances))?;
            geometry.fill(gl, mesh.vertices(), mesh.triangles(), glow::STATIC_DRAW);
            Ok((mesh.watch(), UploadedMesh { geometry, facets: Facets::of(mesh) }))
        })
    }

    /// Binds a texture for the next draw. A `fine` one blends between mipmaps, at twice the fetches.
    pub fn bind_texture(&mut self, gl: &Context, texture: &Texture, fine: bool) -> Result {
        let (name, is_fine) = self
            .textures
            .get(texture.key(), || Ok((texture.watch(), (upload(gl, texture)?, false.into()))))?;
        bind(gl, PICTURE_UNIT, *name);
        if is_fine.replace(fine) != fine {
            let filter =
                if fine { glow::LINEAR_MIPMAP_LINEAR } else { glow::LINEAR_MIPMAP_NEAREST };
            unsafe {
                gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, filter as i32)
            };
        }
        Ok(())
    }

    pub fn free_orphans(&mut self, gl: &Context) {
        self.meshes.orphans().for_each(|mesh| mesh.geometry.delete(gl));
        self.textures.orphans().for_each(|(name, _)| unsafe { gl.delete_texture(name) });
    }
}

fn upload(gl: &Context, texture: &Texture) -> Result<glow::Texture> {
    let (image, largest) =
        (texture.image(), unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) });
    let size = UVec2::from(image.dimensions());
    if size.min_element() == 0 || size.max_element() > largest as u32 {
        let UVec2 { x, y } = size;
        return Err(Error::Graphics(format!(
            "a texture is {x}x{y}: each side must be from 1 to {largest}"
        )));
    }
    let wrap = if texture.tiles() { glow::REPEAT } else { glow::CLAMP_TO_EDGE };
    let name = bound_texture(gl, PICTURE_UNIT, [glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR], wrap)?;
    store(gl, size, [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE], Some(image));
    unsafe { gl.generate_mipmap(glow::TEXTURE_2D) };
    Ok(name)
}

pub fn bind(gl: &Context, unit: u32, texture: glow::Texture) {
    unsafe {
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
    }
}

/// A new texture with its filters for shrinking and for growing, left bound to `unit`.
pub fn bound_texture(
    gl: &Context,
    unit: u32,
    [shrink, grow]: [u32; 2],
    wrap: u32,
) -> Result<glow::Texture> {
    let texture = unsafe { gl.create_texture() }.map_err(Error::Graphics)?;
    bind(gl, unit, texture);
    for (setting, value) in [
        (glow::TEXTURE_MIN_FILTER, shrink),
        (glow::TEXTURE_MAG_FILTER, grow),
        (glow::TEXTURE_WRAP_S, wrap),
        (glow::TEXTURE_WRAP_T, wrap),
    ] {
        unsafe { gl.tex_parameter_i32(glow::TEXTURE_2D, setting, value as i32) };
    }
    Ok(texture)
}

/// Gives the bound texture a size and contents. `formats` is its own, then the pixels' layout and type.
pub fn store(gl: &Context, size: UVec2, [internal, layout, kind]: [u32; 3], pixels: Option<&[u8]>) {
    let ([width, height], pixels) =
        (size.as_ivec2().to_array(), glow::PixelUnpackData::Slice(pixels));
    unsafe {
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            internal as i32,
            width,
            height,
            0,
            layout,
            kind,
            pixels,
        )
    };
}
