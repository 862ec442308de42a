//! Shorthand for building the game's models.

use mm3d_engine::math::{atan2, smoothstep};
use mm3d_engine::prelude::*;
use std::f32::consts::TAU;

/// A turned shape in bands of colour. Each band's (radius, height) points go on from the last band's.
pub fn turned(segments: usize, bands: &[(u32, &[[f32; 2]])]) -> Mesh {
    let mut last = None;
    Mesh::merge(bands.iter().map(|&(color, points)| {
        let profile: Vec<Vec2> =
            last.into_iter().chain(points.iter().copied().map(Vec2::from)).collect();
        last = profile.last().copied();
        Mesh::lathe(&profile, segments).colored(Color::hex(color))
    }))
}

/// Points round an ellipse.
pub fn oval(radii: Vec2, count: usize) -> Vec<Vec2> {
    (0..count).map(|i| Vec2::from_angle(TAU * i as f32 / count as f32) * radii).collect()
}

/// A round rod of one colour along a path.
pub fn rod(color: u32, radius: f32, path: &[[f32; 3]]) -> Mesh {
    let path: Vec<Vec3> = path.iter().copied().map(Vec3::from).collect();
    Mesh::sweep(&oval(Vec2::splat(radius), 8), &path).colored(Color::hex(color))
}

/// A smooth tube that lies along X, through (x, y, z, radius) stations.
pub fn tube(sides: usize, stations: &[[f32; 4]]) -> Mesh {
    let ring = |side: usize, station: usize| {
        let ([x, y, z, radius], out) =
            (stations[station], Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32));
        Vertex::new(vec3(x, y + radius * out.y, z + radius * out.x), Vec3::Y, Vec2::ZERO)
    };
    Mesh::grid(sides + 1, stations.len(), ring).smoothed()
}

/// A flat shape of one colour that is the same on both sides of the X axis, from one side's (x, z) points.
pub fn symmetric(color: u32, thickness: f32, side: &[[f32; 2]]) -> Mesh {
    let mirrored = side.iter().rev().map(|&[x, z]| vec2(x, -z));
    let outline: Vec<Vec2> = side.iter().copied().map(Vec2::from).chain(mirrored).collect();
    Mesh::extrusion(&outline, thickness).colored(Color::hex(color))
}

/// A box of one colour with softened edges.
pub fn block(color: u32, size: [f32; 3], radius: f32) -> Mesh {
    Mesh::rounded_box(size.into(), radius, 1).colored(Color::hex(color))
}

/// A box of one colour with sharp edges, standing on y = 0.
pub fn slab(color: u32, size: [f32; 3]) -> Mesh {
    Mesh::cuboid(size.into()).colored(Color::hex(color)).at(0.0, size[1] / 2.0, 0.0)
}

/// The slope of a ramp of (width, height, length): `make` is given its size, and puts its top on y = 0.
pub fn sloped(ramp: Vec3, make: impl FnOnce(Vec2) -> Mesh) -> Mesh {
    let length = ramp.yz().length();
    let flat = make(vec2(ramp.x, length)).at(0.0, 0.03, -length / 2.0);
    flat.tilted(atan2(ramp.y, ramp.z).to_degrees(), 0.0, 0.0)
}

pub trait Modelling {
    fn at(self, x: f32, y: f32, z: f32) -> Mesh;
    /// Turned by degrees about Z, then X, then Y.
    fn tilted(self, x: f32, y: f32, z: f32) -> Mesh;
    /// Something turned about Y, laid along X with its top towards +X and its axis at `height`.
    fn lying(self, height: f32) -> Mesh;
    /// With a picture of `size` projected on it from above, centred on the origin.
    fn mapped_from_above(self, size: Vec2) -> Mesh;
    /// With each vertex's colour chosen from the vertex.
    fn painted(self, color: impl Fn(&Vertex) -> Color) -> Mesh;
    /// Darkened where it nears the table, and without the faces that lie on it.
    fn grounded(self) -> Mesh;
}

impl Modelling for Mesh {
    fn at(self, x: f32, y: f32, z: f32) -> Mesh {
        self.moved(vec3(x, y, z))
    }

    fn tilted(self, x: f32, y: f32, z: f32) -> Mesh {
        self.turned(euler_degrees(x, y, z))
    }

    fn lying(self, height: f32) -> Mesh {
        self.tilted(0.0, 0.0, -90.0).at(0.0, height, 0.0)
    }

    fn mapped_from_above(self, size: Vec2) -> Mesh {
        self.edited(|vertex| vertex.uv = vertex.position.xz() / size + 0.5)
    }

    fn painted(self, color: impl Fn(&Vertex) -> Color) -> Mesh {
        self.edited(|vertex| vertex.color = color(vertex))
    }

    fn grounded(self) -> Mesh {
        let hidden = |[a, b, c]: [Vec3; 3]| {
            a.y.max(b.y).max(c.y) < 0.1 && (b - a).cross(c - a).normalize_or_zero().y < -0.9
        };
        self.filtered(|corners| !hidden(corners)).painted(|vertex| {
            let enclosed =
                smoothstep(1.2, 0.0, vertex.position.y) * smoothstep(0.8, -0.3, vertex.normal.y);
            vertex.color.shaded(1.0 - 0.26 * enclosed)
        })
    }
}
