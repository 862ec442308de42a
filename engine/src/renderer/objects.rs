//! Submitting meshes and effects.

use super::Submission;
use super::buffers::{self, Geometry, Streamed};
use super::cache::Cache;
use super::facets::{Facets, Merged};
use super::sieve::Sieve;
use super::sprites::Sprites;
use super::surfaces::{Lamps, Pass, Surfaces};
use crate::Result;
use crate::assets::{Blending, Color, Material, Mesh, Texture, Topology};
use crate::frame::{
    Corner, Draw, Effects, Instance, Lamp, Shapes, Shot, Sprite, SpriteStyle, View,
};
use crate::math::Sphere;
use bytemuck::Zeroable;
use glam::{Vec2, Vec3, vec2};
use glow::{Context, HasContext};
use mm3d_shaders::Dialect;

/// A software renderer sets triangles up on this thread and fills them on others. Flushing after this
/// many lets the two overlap.
const TRIANGLES_PER_FLUSH: usize = 6000;
/// Small meshes are merged this many at a time, which stay in the processor's cache.
const TRIANGLES_PER_PIECE: usize = 2000;
/// A lamp is worked out at vertices only on triangles whose sides are under this share of its range.
const FINE_ENOUGH: f32 = 0.2;
const QUAD_UVS: [Vec2; 4] = [vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0), vec2(0.0, 0.0)];

struct UploadedMesh {
    geometry: Geometry,
    facets: Option<Facets>,
    longest_edge: f32,
}

pub struct Objects {
    pub submission: Submission,
    pub draw_calls: u32,
    pub surfaces: Surfaces,
    pub sprites: Sprites,
    meshes: Cache<usize, UploadedMesh>,
    /// The buffer that every mesh takes its instances from.
    instances: glow::Buffer,
    stream: Geometry,
    merged: Merged,
    /// Triangles sent since the last flush.
    unflushed: usize,
    subpixel_bits: i32,
}

impl Objects {
    pub fn new(gl: &Context, dialect: Dialect, submission: Submission) -> Result<Self> {
        Ok(Self {
            submission,
            draw_calls: 0,
            surfaces: Surfaces::new(dialect),
            sprites: Sprites::new(gl, dialect)?,
            meshes: Cache::default(),
            instances: buffers::buffer(gl)?,
            stream: Geometry::new(gl, buffers::STREAMED, None)?,
            merged: Merged::default(),
            unflushed: 0,
            subpixel_bits: unsafe { gl.get_parameter_i32(glow::SUBPIXEL_BITS) },
        })
    }

    pub fn begin(&mut self, gl: &Context) {
        (self.draw_calls, self.unflushed) = (0, 0);
        self.meshes.orphans().for_each(|mesh| mesh.geometry.delete(gl));
        self.surfaces.textures.free_orphans(gl);
    }

    pub fn uploaded(&self) -> usize {
        self.meshes.count() + self.surfaces.textures.count()
    }

    /// Draws one triangle with no area, since a driver finishes compiling a shader only when it is used.
    pub fn preload(
        &mut self,
        gl: &Context,
        pass: &Pass,
        mesh: &Mesh,
        material: &Material,
        lamps: Lamps,
    ) -> Result {
        let merge = self.merges(gl, mesh, material)?;
        self.surfaces.select(gl, pass, material, !merge, lamps)?;
        if merge {
            self.stream.stream(gl, &[Streamed::zeroed()], &[[0; 3]], self.submission.usage());
        } else if !mesh.triangles().is_empty() {
            upload(&mut self.meshes, gl, mesh, self.instances)?.geometry.bind(gl);
            let nothing = [Instance::zeroed()];
            buffers::fill(gl, glow::ARRAY_BUFFER, self.instances, &nothing, glow::STREAM_DRAW);
            unsafe { gl.draw_elements_instanced(glow::TRIANGLES, 3, glow::UNSIGNED_INT, 0, 1) };
        }
        Ok(())
    }

    pub fn draw<'a>(
        &mut self,
        gl: &Context,
        pass: &Pass,
        view: &View,
        lamps: &[Lamp],
        draws: impl Iterator<Item = Draw<'a>>,
    ) -> Result {
        let sieve = pass.pixels.map(|pixels| Sieve::new(view, pixels, self.subpixel_bits));
        for draw in draws {
            let merge = self.merges(gl, draw.mesh, draw.material)?;
            let longest_edge =
                upload(&mut self.meshes, gl, draw.mesh, self.instances)?.longest_edge;
            self.surfaces.select(
                gl,
                pass,
                draw.material,
                !merge,
                lamps_on(&draw, longest_edge, lamps),
            )?;
            let reversed = draw.mirrored != (view.flip.x * view.flip.y < 0.0);
            unsafe { gl.front_face(if reversed { glow::CW } else { glow::CCW }) };
            if merge {
                self.draw_merged(gl, view, sieve.as_ref(), &draw)?
            } else {
                self.draw_instanced(gl, &draw)?
            }
        }
        Ok(())
    }

    pub fn draw_effects(
        &mut self,
        gl: &Context,
        pass: &Pass,
        shot: &Shot,
        effects: &Effects,
    ) -> Result {
        for shapes in effects.runs() {
            match shapes {
                Shapes::Sprites(style, sprites) => {
                    self.draw_sprites(gl, pass, shot, style, sprites)?
                }
                Shapes::Quads(texture, quads) => {
                    self.surfaces.select(gl, pass, &plain(texture), false, Lamps::None)?;
                    self.draw_quads(gl, quads);
                }
                Shapes::Lines(lines) => {
                    self.surfaces.select(gl, pass, &plain(None), false, Lamps::None)?;
                    self.merged.clear();
                    self.merged
                        .vertices
                        .extend(lines.as_flattened().iter().map(|&end| streamed(end, Vec2::ZERO)));
                    self.stream.fill(gl, &self.merged.vertices, &[], self.submission.usage());
                    unsafe { gl.draw_arrays(glow::LINES, 0, 2 * lines.len() as i32) };
                    self.sent(gl, lines.len());
                }
            }
        }
        Ok(())
    }

    pub fn draw_sprites(
        &mut self,
        gl: &Context,
        pass: &Pass,
        shot: &Shot,
        style: SpriteStyle,
        sprites: &[Sprite],
    ) -> Result {
        let (textures, setting) = (&mut self.surfaces.textures, (pass, shot, self.submission));
        self.draw_calls += self.sprites.draw(gl, textures, setting, style, sprites)?;
        Ok(())
    }

    fn draw_quads(&mut self, gl: &Context, quads: &[[Corner; 4]]) {
        for quads in quads.chunks(self.instances_per_call(2)) {
            self.merged.clear();
            for (first, corners) in (0..).step_by(4).zip(quads) {
                self.merged
                    .vertices
                    .extend([0, 1, 2, 3].map(|i| streamed(corners[i], QUAD_UVS[i])));
                self.merged
                    .triangles
                    .extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
            }
            self.send_merged(gl);
        }
    }

    fn merges(&mut self, gl: &Context, mesh: &Mesh, material: &Material) -> Result<bool> {
        let has_facets = upload(&mut self.meshes, gl, mesh, self.instances)?.facets.is_some();
        let needs_second_uv = material.maps().into_iter().flatten().any(|map| map.second_uv);
        Ok(has_facets && !needs_second_uv && self.submission == Submission::Merged)
    }

    fn draw_instanced(&mut self, gl: &Context, draw: &Draw) -> Result {
        let (triangles, vertices) =
            (draw.mesh.triangles().len(), draw.mesh.vertices().len() as i32);
        upload(&mut self.meshes, gl, draw.mesh, self.instances)?.geometry.bind(gl);
        for instances in draw.instances.chunks(self.instances_per_call(triangles.max(1))) {
            buffers::fill(gl, glow::ARRAY_BUFFER, self.instances, instances, glow::STREAM_DRAW);
            let (indices, count) = (3 * triangles as i32, instances.len() as i32);
            unsafe {
                match draw.mesh.topology() {
                    Topology::Triangles => gl.draw_elements_instanced(
                        glow::TRIANGLES,
                        indices,
                        glow::UNSIGNED_INT,
                        0,
                        count,
                    ),
                    Topology::Lines => gl.draw_arrays_instanced(glow::LINES, 0, vertices, count),
                    Topology::Points => gl.draw_arrays_instanced(glow::POINTS, 0, vertices, count),
                }
            }
            self.sent(gl, triangles * instances.len());
        }
        Ok(())
    }

    fn draw_merged(
        &mut self,
        gl: &Context,
        view: &View,
        sieve: Option<&Sieve>,
        draw: &Draw,
    ) -> Result {
        let viewpoint = (!draw.material.two_sided).then(|| view.viewpoint());
        let mut instances = draw.instances.iter();
        while let Some(first) = instances.as_slice().first() {
            let Some(facets) = &upload(&mut self.meshes, gl, draw.mesh, self.instances)?.facets
            else {
                break;
            };
            self.merged.clear();
            for instance in instances.by_ref() {
                facets.append(instance, viewpoint, &mut self.merged);
                if self.merged.triangles.len() >= TRIANGLES_PER_PIECE {
                    break;
                }
            }
            let bounds = draw.mesh.bounds().transformed(&first.matrix);
            if let Some(sieve) = sieve.filter(|sieve| sieve.suits(bounds)) {
                sieve.sift(&mut self.merged);
            }
            self.send_merged(gl);
        }
        Ok(())
    }

    fn send_merged(&mut self, gl: &Context) {
        if !self.merged.triangles.is_empty() {
            self.stream.stream(
                gl,
                &self.merged.vertices,
                &self.merged.triangles,
                self.submission.usage(),
            );
            self.sent(gl, self.merged.triangles.len());
        }
    }

    fn sent(&mut self, gl: &Context, triangles: usize) {
        self.draw_calls += 1;
        self.unflushed += triangles;
        if self.submission == Submission::Merged && self.unflushed >= TRIANGLES_PER_FLUSH {
            self.unflushed = 0;
            unsafe { gl.flush() };
        }
    }

    fn instances_per_call(&self, triangles_each: usize) -> usize {
        match self.submission {
            Submission::Instanced => usize::MAX,
            Submission::Merged => TRIANGLES_PER_FLUSH.div_ceil(triangles_each),
        }
    }
}

/// The material of quads and lines.
fn plain(texture: Option<&Texture>) -> Material {
    Material {
        texture: texture.cloned(),
        blending: Blending::Alpha,
        two_sided: true,
        ..Material::unlit(Color::WHITE)
    }
}

#[inline(always)]
fn streamed((position, color): Corner, uv: Vec2) -> Streamed {
    Streamed { position: position.extend(1.0).into(), normal: [0.0, 1.0, 0.0, 0.0], uv, color }
}

fn upload<'a>(
    meshes: &'a mut Cache<usize, UploadedMesh>,
    gl: &Context,
    mesh: &Mesh,
    instances: glow::Buffer,
) -> Result<&'a mut UploadedMesh> {
    meshes.get(mesh.key(), || {
        let geometry = Geometry::new(gl, buffers::VERTEX, Some(instances))?;
        geometry.fill(gl, mesh.vertices(), mesh.triangles(), glow::STATIC_DRAW);
        let edges = mesh.corners().flat_map(|[a, b, c]| [a - b, b - c, c - a]);
        let longest_edge =
            edges.map(Vec3::length_squared).reduce(f32::max).map_or(f32::MAX, f32::sqrt);
        Ok((mesh.watch(), UploadedMesh { geometry, facets: Facets::of(mesh), longest_edge }))
    })
}

/// A lamp can fall wholly between the vertices of a floor, so big triangles take lamps at each pixel.
fn lamps_on(draw: &Draw, longest_edge: f32, lamps: &[Lamp]) -> Lamps {
    let (mut needed, reached) = (Lamps::None, draw.material.takes_lamps());
    for instance in draw.instances.iter().take_while(|_| reached && !lamps.is_empty()) {
        let bounds = draw.mesh.bounds().transformed(&instance.matrix);
        let edge = Sphere { centre: Vec3::ZERO, radius: longest_edge }
            .transformed(&instance.matrix)
            .radius;
        for reach in lamps.iter().map(|lamp| lamp.reach) {
            if reach.centre.distance_squared(bounds.centre) < (reach.radius + bounds.radius).powi(2)
            {
                if edge > FINE_ENOUGH * reach.radius {
                    return Lamps::AtPixels;
                }
                needed = Lamps::AtVertices;
            }
        }
    }
    needed
}
