//! From a material to OpenGL's state: the shader variant, its numbers, its textures and its blending.

use super::programs::{Shader, Unit, variant};
use super::switch;
use super::textures::{Reading, Textures};
use crate::Result;
use crate::assets::{Blending, Color, LitBy, Material, Texture};
use crate::frame::{Fittings, Frame, Quality, Shot};
use glam::{UVec2, Vec3, vec4};
use glow::{Context, HasContext};
use mm3d_shaders::{Dialect, GRAPHICS};

/// What a run of draws has in common.
#[derive(Clone, Copy, Default)]
pub struct Pass<'a> {
    /// Whether colours matter. If not, only outlines are drawn.
    shaded: bool,
    fine: bool,
    /// Whether textures are filtered, and colours blend across triangles, as light.
    linear: bool,
    shadows: bool,
    spots: bool,
    pub fog: bool,
    skybox: Option<&'a Texture>,
    /// Whether see-through things hide what is drawn behind them later.
    pub always_writes_depth: bool,
    /// The size of the viewport, if each pixel shows only what covers its very middle.
    pub pixels: Option<UVec2>,
}

impl<'a> Pass<'a> {
    pub fn shaded(frame: &'a Frame, shot: &Shot) -> Self {
        Self {
            shaded: true,
            fine: frame.quality > Quality::Low,
            shadows: frame.sun.is_some_and(|sun| sun.casts_shadows),
            linear: frame.quality == Quality::High,
            spots: frame.fittings == Fittings::Spots,
            pixels: (frame.quality != Quality::High).then_some(shot.viewport.size),
            fog: frame.environment.fog.is_some(),
            skybox: frame.environment.skybox.as_ref(),
            always_writes_depth: false,
        }
    }
}

/// How the point and spot lights that reach a draw must be worked out.
#[derive(Clone, Copy, PartialEq)]
pub enum Lamps {
    None,
    /// Its triangles are small enough that vertices would do.
    AtVertices,
    AtPixels,
}

pub struct Surfaces {
    pub shader: Shader,
    pub textures: Textures,
}

impl Surfaces {
    pub fn new(dialect: Dialect) -> Self {
        Self { shader: Shader::new(GRAPHICS, dialect), textures: Textures::default() }
    }

    /// Sets everything for drawing with `material`. A software renderer pays for each switch that is on.
    pub fn select(
        &mut self,
        gl: &Context,
        pass: &Pass,
        material: &Material,
        instanced: bool,
        lamps: Lamps,
    ) -> Result {
        let (lit, fine) =
            (pass.shaded && !material.unlit, pass.shaded && (pass.fine || material.always_fine));
        let linear = pass.shaded && (pass.linear || material.always_fine);
        let [second, bumps, glow] = material.maps();
        let maps = [second, bumps.filter(|_| lit && fine), glow.filter(|_| lit)];
        let reflects = lit && fine && material.reflectivity > 0.0;
        let blended = material.is_transparent();
        let cutoff =
            if let Blending::CutOut(cutoff) = material.blending { Some(cutoff) } else { None };
        let variant = variant([
            instanced,
            material.texture.is_some(),
            blended,
            lit,
            lit && (material.specular > 0.0 || material.emissive != Color::BLACK),
            lit && (fine || lamps == Lamps::AtPixels || maps[2].is_some()),
            lit && pass.shadows,
            lit && lamps != Lamps::None,
            fine,
            cutoff.is_some(),
            pass.fog,
            maps[0].is_some(),
            maps[1].is_some(),
            maps[2].is_some(),
            reflects,
            linear,
            lit && lamps != Lamps::None && pass.spots,
            lit && material.two_sided,
        ]);

        let reading = match (linear, fine) {
            (true, _) => Reading::Light,
            (false, true) => Reading::Numbers,
            (false, false) => Reading::Quick,
        };
        let pictures = [
            material.texture.as_ref(),
            maps[0].map(|map| &map.texture),
            maps[2].map(|map| &map.texture),
        ];
        let surroundings = material.surroundings.as_ref().or(pass.skybox).filter(|_| reflects);
        for (unit, texture, reading) in [
            (Unit::Picture, pictures[0], reading),
            (Unit::SecondMap, pictures[1], reading),
            (Unit::NormalMap, maps[1].map(|map| &map.texture), Reading::Numbers),
            (Unit::EmissiveMap, pictures[2], reading),
            (Unit::Surroundings, surroundings, Reading::Quick),
        ] {
            texture.map_or(Ok(()), |texture| self.textures.bind(gl, unit, texture, reading))?;
        }
        let light = |color: Color| match color {
            Color::WHITE => Vec3::ONE,
            Color::BLACK => Vec3::ZERO,
            _ => color.linear(),
        };
        let is_target =
            |texture: Option<&Texture>| f32::from(texture.and_then(Texture::target_size).is_some());
        let numbers = [
            light(material.ambient).extend(0.0),
            light(material.emissive).extend(cutoff.unwrap_or(0.0)),
            vec4(
                material.specular,
                material.shininess,
                material.reflectivity,
                surroundings.is_some().into(),
            ),
            Vec3::from(maps.map(|map| map.map_or(0.0, |map| map.strength)))
                .extend((material.blending == Blending::Additive).into()),
            Vec3::from(maps.map(|map| f32::from(map.is_some_and(|map| map.second_uv))))
                .extend((material.lit_by != LitBy::Lamps).into()),
            Vec3::from(pictures.map(is_target)).extend(0.0),
        ];
        self.shader.select(gl, variant, &numbers)?;

        switch(gl, glow::DEPTH_TEST, true);
        switch(gl, glow::CULL_FACE, !material.two_sided);
        blend(
            gl,
            if blended && material.blending == Blending::Solid {
                Blending::Alpha
            } else {
                material.blending
            },
        );
        unsafe { gl.depth_mask(!blended || pass.always_writes_depth) };
        Ok(())
    }
}

pub fn blend(gl: &Context, blending: Blending) {
    let behind = match blending {
        Blending::Alpha => glow::ONE_MINUS_SRC_ALPHA,
        Blending::Additive => glow::ONE,
        Blending::Solid | Blending::CutOut(_) | Blending::Replace => {
            return switch(gl, glow::BLEND, false);
        }
    };
    switch(gl, glow::BLEND, true);
    unsafe { gl.blend_func_separate(glow::SRC_ALPHA, behind, glow::ONE, behind) };
}
