//! Vertex arrays and the layouts of their buffers.

use super::traffic;
use crate::assets::Color;
use crate::{Error, Result};
use bytemuck::Pod;
use glam::Vec2;
use glow::{Context, HasContext};

/// The attributes of one buffer, in order and tightly packed.
pub type Layout = &'static [Field];

#[derive(Clone, Copy)]
pub enum Field {
    Floats(i32),
    Color,
}

/// A vertex in the world, which is drawn once. Each vector has a spare number, so that it is written at one go.
#[derive(Clone, Copy, Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Streamed {
    pub position: [f32; 4],
    pub normal: [f32; 4],
    pub uv: Vec2,
    pub color: Color,
}

pub const STREAMED: Layout = &[Field::Floats(4), Field::Floats(4), Field::Floats(2), Field::Color];
pub const VERTEX: Layout =
    &[Field::Floats(3), Field::Floats(3), Field::Floats(2), Field::Color, Field::Floats(2)];
pub const INSTANCE: Layout =
    &[Field::Floats(3), Field::Floats(3), Field::Floats(3), Field::Floats(3), Field::Color];

/// Vertices and the triangles between them, on the GL side.
#[derive(Clone, Copy)]
pub struct Geometry {
    array: glow::VertexArray,
    vertices: glow::Buffer,
    triangles: glow::Buffer,
}

impl Geometry {
    /// Empty geometry. With `instances`, the attributes after the vertex's come from that buffer.
    pub fn new(gl: &Context, layout: Layout, instances: Option<glow::Buffer>) -> Result<Self> {
        unsafe {
            let array = gl.create_vertex_array().map_err(Error::Graphics)?;
            let (vertices, triangles) = (buffer(gl)?, buffer(gl)?);
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(triangles));
            describe(gl, vertices, layout, 0, 0);
            if let Some(instances) = instances {
                describe(gl, instances, INSTANCE, layout.len() as u32, 1);
            }
            Ok(Self { array, vertices, triangles })
        }
    }

    /// Empty geometry in which each vertex stands for a whole instance.
    pub fn of_instances(gl: &Context, layout: Layout) -> Result<Self> {
        let geometry = Self::new(gl, &[], None)?;
        describe(gl, geometry.vertices, layout, 0, 1);
        Ok(geometry)
    }

    pub fn fill<V: Pod>(&self, gl: &Context, vertices: &[V], triangles: &[[u32; 3]], usage: u32) {
        self.bind(gl);
        fill(gl, glow::ARRAY_BUFFER, self.vertices, vertices, usage);
        fill(gl, glow::ELEMENT_ARRAY_BUFFER, self.triangles, triangles, usage);
    }

    /// Replaces the contents and draws them once.
    pub fn stream<V: Pod>(&self, gl: &Context, vertices: &[V], triangles: &[[u32; 3]], usage: u32) {
        self.fill(gl, vertices, triangles, usage);
        unsafe {
            gl.draw_elements(glow::TRIANGLES, 3 * triangles.len() as i32, glow::UNSIGNED_INT, 0)
        };
    }

    pub fn bind(&self, gl: &Context) {
        unsafe { gl.bind_vertex_array(Some(self.array)) };
    }

    pub fn delete(&self, gl: &Context) {
        unsafe {
            gl.delete_vertex_array(self.array);
            gl.delete_buffer(self.vertices);
            gl.delete_buffer(self.triangles);
        }
    }
}

pub fn buffer(gl: &Context) -> Result<glow::Buffer> {
    unsafe { gl.create_buffer() }.map_err(Error::Graphics)
}

/// Gives a buffer new contents. Draws that are still queued keep the old ones.
///
/// With `DYNAMIC_DRAW` they go where the old ones were if they fit, which a GPU would have to wait for.
pub fn fill<T: Pod>(gl: &Context, target: u32, buffer: glow::Buffer, data: &[T], usage: u32) {
    let bytes: &[u8] = bytemuck::cast_slice(data);
    traffic::count(bytes.len());
    unsafe {
        gl.bind_buffer(target, Some(buffer));
        let room = || gl.get_buffer_parameter_i32(target, glow::BUFFER_SIZE) as usize;
        if usage == glow::DYNAMIC_DRAW && bytes.len() <= room() {
            gl.buffer_sub_data_u8_slice(target, 0, bytes);
        } else {
            gl.buffer_data_u8_slice(target, bytes, usage);
        }
    }
}

fn describe(gl: &Context, buffer: glow::Buffer, layout: Layout, first_location: u32, divisor: u32) {
    let bytes = |field: &Field| if let Field::Floats(count) = field { 4 * count } else { 4 };
    let (stride, mut offset) = (layout.iter().map(bytes).sum(), 0);
    unsafe {
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
        for (location, field) in (first_location..).zip(layout) {
            let (count, kind) = match *field {
                Field::Floats(count) => (count, glow::FLOAT),
                Field::Color => (4, glow::UNSIGNED_BYTE),
            };
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_f32(
                location,
                count,
                kind,
                kind != glow::FLOAT,
                stride,
                offset,
            );
            gl.vertex_attrib_divisor(location, divisor);
            offset += bytes(field);
        }
    }
}
