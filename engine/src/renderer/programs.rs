//! Compiling shaders and their variants.

use crate::{Error, Result};
use glam::Vec4;
use glow::{Context, HasContext};
use mm3d_shaders::{Dialect, File, LINES_PER_FILE, Program, source};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;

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
    Lamps,
}

const SAMPLERS: [&str; 8] = [
    "picture",
    "second_map",
    "normal_map",
    "emissive_map",
    "surroundings",
    "shadow_map",
    "lamp_tiles",
    "lamps",
];

/// The variant in which the program's switches are as given, in its own order.
pub fn variant<const N: usize>(switches: [bool; N]) -> u32 {
    switches.iter().rev().fold(0, |bits, &on| bits << 1 | u32::from(on))
}

/// Shader files that stand in for the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Glsl {
    /// Where they came from, for errors.
    pub folder: PathBuf,
    /// Each text, by its file's name.
    pub files: FxHashMap<&'static str, String>,
}

pub struct Compiled {
    program: glow::Program,
    material: Option<glow::UniformLocation>,
}

/// One shader's variants, each compiled when it is first wanted.
pub struct Shader {
    glsl: Program,
    dialect: Dialect,
    compiled: Variants,
    edited: Arc<Glsl>,
    /// The edits before the latest, which a variant falls back to if it is first wanted after a bad one.
    earlier: Vec<Arc<Glsl>>,
    /// Why a variant has had to fall back.
    pub fault: Option<Error>,
}

pub type Variants = FxHashMap<u32, Compiled>;

impl Shader {
    pub fn new(glsl: Program, dialect: Dialect) -> Self {
        Self {
            glsl,
            dialect,
            compiled: Variants::default(),
            edited: Arc::default(),
            earlier: Vec::new(),
            fault: None,
        }
    }

    /// Compiles every variant that is in use, or else the plainest, from other text.
    pub fn compile(&self, gl: &Context, edited: &Glsl, into: &mut Variants) -> Result {
        let mut variants: Vec<u32> = self.compiled.keys().copied().collect();
        variants.sort_unstable();
        variants.extend(variants.is_empty().then_some(self.glsl.switches.len().min(1) as u32));
        for variant in variants {
            into.insert(variant, link(gl, self.dialect, &self.glsl, edited, variant)?);
        }
        Ok(())
    }

    /// Takes on what [`compile`](Self::compile) made, and leaves the old programs in its place.
    pub fn adopt(&mut self, edited: &Arc<Glsl>, compiled: &mut Variants) {
        self.earlier.push(std::mem::replace(&mut self.edited, edited.clone()));
        self.fault = None;
        std::mem::swap(&mut self.compiled, compiled);
    }

    /// Makes a variant current, and fills the array that every shader calls `material`.
    pub fn select(&mut self, gl: &Context, variant: u32, material: &[Vec4]) -> Result {
        let compiled = match self.compiled.entry(variant) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let link = |edited: &Glsl| link(gl, self.dialect, &self.glsl, edited, variant);
                let fallback = || self.earlier.iter().rev().find_map(|earlier| link(earlier).ok());
                place.insert(link(&self.edited).or_else(|error| match fallback() {
                    Some(compiled) => {
                        self.fault = Some(error);
                        Ok(compiled)
                    }
                    None => Err(error),
                })?)
            }
        };
        unsafe {
            gl.use_program(Some(compiled.program));
            gl.uniform_4_f32_slice(compiled.material.as_ref(), bytemuck::cast_slice(material));
        }
        Ok(())
    }
}

pub fn delete(gl: &Context, variants: Variants) {
    variants.into_values().for_each(|compiled| unsafe { gl.delete_program(compiled.program) });
}

/// The first error in a compiler's log, with the name of its file and its own line.
fn complaint(log: &str, files: &[File], edited: &Glsl) -> Error {
    let first = log.lines().find(|line| line.to_lowercase().contains("error"));
    let line = first.unwrap_or(log).trim();
    let located = line.split(|c: char| !c.is_ascii_digit()).find_map(|digits| {
        let number: usize = digits.parse().ok()?;
        let (name, _) = files.get((number / LINES_PER_FILE).checked_sub(1)?)?;
        let (_, cause) = line.split_once(digits)?.1.split_once(':')?;
        Some(Error::file(
            edited.folder.join(name),
            format!("line {}:{cause}", number % LINES_PER_FILE),
        ))
    });
    let names: Vec<_> =
        files.iter().map(|(name, _)| edited.folder.join(name).display().to_string()).collect();
    located.unwrap_or_else(|| Error::Graphics(format!("{}: {line}", names.join(", "))))
}

fn link(
    gl: &Context,
    dialect: Dialect,
    glsl: &Program,
    edited: &Glsl,
    variant: u32,
) -> Result<Compiled> {
    unsafe {
        let program = gl.create_program().map_err(Error::Graphics)?;
        let failure = |log: String, files: &[File]| {
            gl.delete_program(program);
            Err(complaint(&log, files, edited))
        };
        for (stage, files) in
            [(glow::VERTEX_SHADER, glsl.vertex), (glow::FRAGMENT_SHADER, glsl.fragment)]
        {
            let texts = files
                .iter()
                .map(|&(name, text)| edited.files.get(name).map_or(text, String::as_str));
            let shader = gl.create_shader(stage).map_err(Error::Graphics)?;
            let is_vertex = stage == glow::VERTEX_SHADER;
            gl.shader_source(shader, &source(dialect, is_vertex, texts, glsl.switches, variant));
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
            let log =
                (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
            // It lasts as long as the program does.
            gl.delete_shader(shader);
            if let Some(log) = log {
                return failure(log, files);
            }
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            let mains = [glsl.vertex, glsl.fragment].map(|files| files[files.len() - 1]);
            return failure(gl.get_program_info_log(program), &mains);
        }
        gl.use_program(Some(program));
        for (unit, name) in (0..).zip(SAMPLERS) {
            gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), unit);
        }
        Ok(Compiled { program, material: gl.get_uniform_location(program, "material") })
    }
}
