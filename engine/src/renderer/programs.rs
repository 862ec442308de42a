//! Compiling shaders, and the variants of the graphics shader.

use crate::{Error, Result};
use glow::{Context, HasContext};
use mm3d_shaders::{Dialect, GRAPHICS, source};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// The texture unit of each sampler.
pub const PICTURE_UNIT: u32 = 0;
pub const SHADOW_UNIT: u32 = 1;
pub const TILES_UNIT: u32 = 2;

/// Which parts of the graphics shader a draw needs. A software renderer pays for every one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    pub instanced: bool,
    pub textured: bool,
    pub blended: bool,
    pub lit: bool,
    pub glossy: bool,
    pub per_pixel: bool,
    pub shadows: bool,
    pub lamps: bool,
}

impl Variant {
    /// In the order of the shader's switches.
    fn bits(self) -> u32 {
        let Self { instanced, textured, blended, lit, glossy, per_pixel, shadows, lamps } = self;
        let switches = [instanced, textured, blended, lit, glossy, per_pixel, shadows, lamps];
        switches.iter().rev().fold(0, |bits, &on| bits << 1 | u32::from(on))
    }
}

pub struct Graphics {
    pub program: glow::Program,
    pub highlight: Option<glow::UniformLocation>,
    pub emissive: Option<glow::UniformLocation>,
    pub two_sided: Option<glow::UniformLocation>,
}

/// The graphics shader's variants, each compiled when it is first wanted.
pub struct Programs {
    dialect: Dialect,
    compiled: FxHashMap<Variant, Graphics>,
}

impl Programs {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, compiled: FxHashMap::default() }
    }

    pub fn get(&mut self, gl: &Context, variant: Variant) -> Result<&Graphics> {
        Ok(match self.compiled.entry(variant) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let program = link(gl, self.dialect, &GRAPHICS, variant.bits())?;
                let [highlight, emissive, two_sided] = ["highlight", "emissive", "two_sided"]
                    .map(|name| unsafe { gl.get_uniform_location(program, name) });
                place.insert(Graphics { program, highlight, emissive, two_sided })
            }
        })
    }
}

pub fn link(
    gl: &Context,
    dialect: Dialect,
    glsl: &mm3d_shaders::Program,
    variant: u32,
) -> Result<glow::Program> {
    let failure =
        |log: String| Error::Graphics(format!("a shader did not compile: {}", log.trim()));
    unsafe {
        let program = gl.create_program().map_err(Error::Graphics)?;
        for (stage, pieces) in
            [(glow::VERTEX_SHADER, glsl.vertex), (glow::FRAGMENT_SHADER, glsl.fragment)]
        {
            let shader = gl.create_shader(stage).map_err(Error::Graphics)?;
            gl.shader_source(shader, &source(dialect, pieces, glsl.switches, variant));
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(failure(gl.get_shader_info_log(shader)));
            }
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(failure(gl.get_program_info_log(program)));
        }
        gl.use_program(Some(program));
        for (name, unit) in
            [("picture", PICTURE_UNIT), ("shadow_map", SHADOW_UNIT), ("lamp_tiles", TILES_UNIT)]
        {
            gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), unit as i32);
        }
        Ok(program)
    }
}
