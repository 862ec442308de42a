//! Compiling shaders and their variants.

use crate::{Error, Result};
use glam::Vec4;
use glow::{Context, HasContext};
use mm3d_shaders::{Dialect, Program, source};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// Each sampler has its own texture unit, in every program.
#[derive(Clone, Copy)]
pub enum Unit {
    Picture,
    SecondMap,
    NormalMap,
    EmissiveMap,
    Surroundings,
    ShadowMap,
    LampTiles,
}

const SAMPLERS: [&str; 7] = [
    "picture",
    "second_map",
    "normal_map",
    "emissive_map",
    "surroundings",
    "shadow_map",
    "lamp_tiles",
];

/// The variant in which the program's switches are as given, in its own order.
pub fn variant<const N: usize>(switches: [bool; N]) -> u32 {
    switches.iter().rev().fold(0, |bits, &on| bits << 1 | u32::from(on))
}

struct Compiled {
    program: glow::Program,
    material: Option<glow::UniformLocation>,
}

/// One shader's variants, each compiled when it is first wanted.
pub struct Shader {
    glsl: Program,
    dialect: Dialect,
    compiled: FxHashMap<u32, Compiled>,
}

impl Shader {
    pub fn new(glsl: Program, dialect: Dialect) -> Self {
        Self { glsl, dialect, compiled: FxHashMap::default() }
    }

    /// Makes a variant current, and fills the array that every shader calls `material`.
    pub fn select(&mut self, gl: &Context, variant: u32, material: &[Vec4]) -> Result {
        let compiled = match self.compiled.entry(variant) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(link(gl, self.dialect, &self.glsl, variant)?),
        };
        unsafe {
            gl.use_program(Some(compiled.program));
            gl.uniform_4_f32_slice(compiled.material.as_ref(), bytemuck::cast_slice(material));
        }
        Ok(())
    }
}

fn link(gl: &Context, dialect: Dialect, glsl: &Program, variant: u32) -> Result<Compiled> {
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
        for (unit, name) in (0..).zip(SAMPLERS) {
            gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), unit);
        }
        Ok(Compiled { program, material: gl.get_uniform_location(program, "material") })
    }
}
