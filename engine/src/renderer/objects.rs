//! Drawing meshes and effects with the graphics shader.

use super::buffers::{self, Geometry};
use super::facets::Merged;
use super::programs::{Programs, Variant};
use super::uploads::Uploads;
use super::{Submission, switch};
use crate::Result;
use crate::assets::{Color, Material, Mesh};
use crate::frame::{Draw, Effects, Frame, Quality, View};
use glam::Vec4;
use glow::{Context, HasContext};
use mm3d_shaders::Dialect;

/// A software renderer sets triangles up on this thread and fills them on others. Flushing after this
/// many lets the two overlap.
const TRIANGLES_PER_FLUSH: usize = 6000;

/// What a run of draws has in common.
#[derive(Clone, Copy)]
pub struct Pass {
    /// The most that any of its draws uses.
    features: Variant,
    fine_textures: bool,
    viewpoint: Vec4,
    submission: Submission,
}

impl Pass {
    pub fn shadows(view: &View, submission: Submission) -> Self {
        Self {
            features: Variant::default(),
            fine_textures: false,
            viewpoint: view.viewpoint(),
            submission,
        }
    }

    pub fn solid(frame: &Frame, submission: Submission) -> Self {
        let (fine, lamps) = (frame.quality > Quality::Low, !frame.lamps.is_empty());
        let shadows = frame.sun.is_some_and(|sun| sun.shadows.is_some());
        // A lamp can fall wholly between the vertices of a floor, so lamps are always worked out per pixel.
        let features =
            Variant { lit: true, per_pixel: fine || lamps, shadows, lamps, ..Variant::default() };
        Self { features, fine_textures: fine, viewpoint: frame.view.viewpoint(), submission }
    }

    pub fn blended(mut self) -> Self {
        self.features.blended = true;
        self
    }

    fn variant(&self, material: &Material, instanced: bool) -> Variant {
        let (textured, blended) = (material.texture.is_some(), self.features.blended);
        if material.unlit || !self.features.lit {
            return Variant { instanced, textured, blended, ..Variant::default() };
        }
        let glossy = material.specular > 0.0 || material.emissive != Color::BLACK;
        Variant { instanced, textured, glossy, ..self.features }
    }
}

pub struct Objects {
    pub draw_calls: u32,
    programs: Programs,
    uploads: Uploads,
    stream: Geometry,
    merged: Merged,
    /// Triangles sent since the last flush.
    unflushed: usize,
}

impl Objects {
    pub fn new(gl: &Context, dialect: Dialect) -> Result<Self> {
        Ok(Self {
            draw_calls: 0,
            programs: Programs::new(dialect),
            uploads: Uploads::new(gl)?,
            stream: Geometry::new(gl, buffers::VERTEX, None)?,
            merged: Merged::default(),
            unflushed: 0,
        })
    }

    pub fn begin(&mut self, gl: &Context) {
        (self.draw_calls, self.unflushed) = (0, 0);
        self.uploads.free_orphans(gl);
    }

    pub fn preload(&mut self, gl: &Context, mesh: &Mesh, material: &Material) -> Result {
        self.uploads.mesh(gl, mesh)?;
        material
            .texture
            .iter()
            .try_for_each(|texture| self.uploads.bind_texture(gl, texture, false))
    }

    pub fn draw<'a>(
        &mut self,
        gl: &Context,
        pass: &Pass,
        draws: impl Iterator<Item = Draw<'a>>,
    ) -> Result {
        for draw in draws.filter(|draw| !draw.mesh.triangles().is_empty()) {
            let has_facets = self.uploads.mesh(gl, draw.mesh)?.facets.is_some();
            let merge = has_facets && pass.submission == Submission::Merged;
            self.set_material(gl, pass, draw.material, !merge)?;
            unsafe { gl.front_face(if draw.mirrored { glow::CW } else { glow::CCW }) };
            if merge {
                self.draw_merged(gl, pass, &draw)?
            } else {
                self.draw_instanced(gl, pass, &draw)?
            }
        }
        Ok(())
    }

    pub fn draw_effects(&mut self, gl: &Context, pass: &Pass, effects: &Effects) -> Result {
        for (texture, quads) in effects.runs() {
            let material = Material {
                texture: texture.cloned(),
                two_sided: true,
                ..Material::unlit(Color::WHITE)
            };
            self.set_material(gl, pass, &material, false)?;
            for quads in quads.chunks(pass.instances_per_call(2)) {
                let pair =
                    |first: u32| [[first, first + 1, first + 2], [first, first + 2, first + 3]];
                self.merged.clear();
                self.merged
                    .triangles
                    .extend((0..quads.len() as u32).flat_map(|quad| pair(4 * quad)));
                self.stream.stream(gl, quads, &self.merged.triangles);
                self.sent(gl, pass, 2 * quads.len());
            }
        }
        Ok(())
    }

    fn set_material(
        &mut self,
        gl: &Context,
        pass: &Pass,
        material: &Material,
        instanced: bool,
    ) -> Result {
        let variant = pass.variant(material, instanced);
        let shader = self.programs.get(gl, variant)?;
        switch(gl, glow::DEPTH_TEST, true);
        switch(gl, glow::BLEND, variant.blended);
        switch(gl, glow::CULL_FACE, !material.two_sided);
        unsafe {
            gl.depth_mask(!variant.blended);
            gl.use_program(Some(shader.program));
            gl.uniform_1_i32(shader.two_sided.as_ref(), material.two_sided.into());
            if variant.glossy {
                gl.uniform_2_f32(shader.highlight.as_ref(), material.specular, material.shininess);
                gl.uniform_3_f32_slice(
                    shader.emissive.as_ref(),
                    material.emissive.linear().as_ref(),
                );
            }
        }
        material
            .texture
            .iter()
            .try_for_each(|texture| self.uploads.bind_texture(gl, texture, pass.fine_textures))
    }

    fn draw_instanced(&mut self, gl: &Context, pass: &Pass, draw: &Draw) -> Result {
        let triangles = draw.mesh.triangles().len();
        self.uploads.mesh(gl, draw.mesh)?.geometry.bind(gl);
        for instances in draw.instances.chunks(pass.instances_per_call(triangles)) {
            buffers::fill(
                gl,
                glow::ARRAY_BUFFER,
                self.uploads.instances,
                instances,
                glow::STREAM_DRAW,
            );
            let (indices, count) = (3 * triangles as i32, instances.len() as i32);
            unsafe {
                gl.draw_elements_instanced(glow::TRIANGLES, indices, glow::UNSIGNED_INT, 0, count)
            };
            self.sent(gl, pass, triangles * instances.len());
        }
        Ok(())
    }

    fn draw_merged(&mut self, gl: &Context, pass: &Pass, draw: &Draw) -> Result {
        let viewpoint = (!draw.material.two_sided).then_some(pass.viewpoint);
        let mut instances = draw.instances.iter();
        while instances.len() > 0 {
            let Some(facets) = &self.uploads.mesh(gl, draw.mesh)?.facets else { break };
            self.merged.clear();
            for instance in instances.by_ref() {
                facets.append(instance, viewpoint, &mut self.merged);
                if self.merged.triangles.len() >= TRIANGLES_PER_FLUSH {
                    break;
                }
            }
            if !self.merged.triangles.is_empty() {
                self.stream.stream(gl, &self.merged.vertices, &self.merged.triangles);
                self.sent(gl, pass, self.merged.triangles.len());
            }
        }
        Ok(())
    }

    fn sent(&mut self, gl: &Context, pass: &Pass, triangles: usize) {
        self.draw_calls += 1;
        self.unflushed += triangles;
        if pass.submission == Submission::Merged && self.unflushed >= TRIANGLES_PER_FLUSH {
            self.unflushed = 0;
            unsafe { gl.flush() };
        }
    }
}

impl Pass {
    fn instances_per_call(&self, triangles_each: usize) -> usize {
        match self.submission {
            Submission::Instanced => usize::MAX,
            Submission::Merged => TRIANGLES_PER_FLUSH.div_ceil(triangles_each),
        }
    }
}
