//! Solid forms of one colour, from which tools, plants and toys are put together.

use super::Model;
use crate::world::modelling::{Modelling, oval, turned};
use mm3d_engine::assets::paint;
use mm3d_engine::prelude::*;

/// A ball stretched to three radii.
pub fn ovoid(color: u32, radii: [f32; 3], segments: usize) -> Mesh {
    Mesh::sphere(1.0, segments).scaled(radii.into()).colored(Color::hex(color))
}

/// A box with sharp edges, for what is too small to show soft ones.
pub fn bar(color: u32, size: [f32; 3]) -> Mesh {
    Mesh::cuboid(size.into()).colored(Color::hex(color))
}

/// An outline of (x, z) points, raised from y = 0.
pub fn raised(color: u32, thickness: f32, outline: &[[f32; 2]]) -> Mesh {
    let outline: Vec<Vec2> = outline.iter().copied().map(Vec2::from).collect();
    Mesh::extrusion(&outline, thickness).colored(Color::hex(color))
}

/// An outline of (x, y) points, seen from the side, that is `width` across.
pub fn cut_out(color: u32, width: f32, outline: &[[f32; 2]]) -> Mesh {
    raised(color, width, outline).tilted(-90.0, 0.0, 0.0).at(0.0, 0.0, width / 2.0)
}

/// A turned shape that lies along X, from (radius, x) points.
pub fn spindle(segments: usize, bands: &[(u32, &[[f32; 2]])]) -> Mesh {
    turned(segments, bands).lying(0.0)
}

/// A thin rod along a path, with few sides.
pub fn wire(color: u32, radius: f32, path: &[[f32; 3]]) -> Mesh {
    let path: Vec<Vec3> = path.iter().copied().map(Vec3::from).collect();
    Mesh::sweep(&oval(Vec2::splat(radius), 5), &path).smoothed().colored(Color::hex(color))
}

/// `count` points on a circle about the origin in the XY plane, from one angle in degrees to another.
pub fn arc(radius: f32, [from, to]: [f32; 2], count: usize) -> Vec<[f32; 3]> {
    let angle = |i: usize| from.lerp(to, i as f32 / (count - 1) as f32).to_radians();
    (0..count).map(|i| (Vec2::from_angle(angle(i)) * radius).extend(0.0).into()).collect()
}

/// A spot that faces up.
pub fn dot(color: u32, radius: f32, sides: usize) -> Mesh {
    Mesh::polygon(&oval(Vec2::splat(radius), sides)).colored(Color::hex(color))
}

/// A mesh that stood on y = 0, now standing on an ovoid of these `radii`, out from its middle along `way`.
pub fn stuck_on(mesh: Mesh, radii: [f32; 3], way: [f32; 3]) -> Mesh {
    let (radii, way) = (Vec3::from(radii), Vec3::from(way).normalize());
    mesh.turned(Quat::from_rotation_arc(Vec3::Y, (way / radii).normalize())).moved(way * radii)
}

/// A mesh, and its image in the plane z = 0.
pub fn paired(mesh: Mesh) -> Mesh {
    Mesh::merge([mesh.clone().scaled(vec3(1.0, 1.0, -1.0)), mesh])
}

/// The `index`th of many places that fill a disc evenly, about twice `spacing` apart.
pub fn spiral(index: usize, spacing: f32) -> Vec2 {
    Vec2::from_angle(2.4 * index as f32) * spacing * (index as f32 + 0.4).sqrt()
}

/// A band round a tin or a bottle, which shows its picture `repeats` times.
pub fn band(segments: usize, radius: f32, [low, high]: [f32; 2], repeats: f32) -> Mesh {
    turned(segments, &[(0xffffff, &[[radius, low], [radius, high]])])
        .edited(|vertex| vertex.uv.x *= repeats)
}

/// A label with a large word over a small one, between two stripes of the ink.
pub fn label(paper: u32, ink: u32, [large, small]: [&'static str; 2]) -> Texture {
    Texture::tiling(move || {
        let (paper, ink) = (Color::hex(paper), Color::hex(ink));
        let mut image = paint(192, 128, |at| {
            paper.mix(ink, f32::from(((at.y - 0.5).abs() - 0.42).abs() < 0.03))
        });
        let size = (160.0 / Font::BoldItalic.width(large, 1.0)).min(62.0);
        Font::BoldItalic.print(&mut image, large, vec2(96.0, 50.0), size, ink);
        Font::Bold.print(&mut image, small, vec2(96.0, 94.0), 21.0, ink);
        image
    })
}

/// A box with a texture that repeats every `span` on each of its faces.
pub fn wrapped(mesh: Mesh, span: f32) -> Mesh {
    mesh.faceted().edited(|vertex| {
        let (Vec3 { x, y, z }, facing) = (vertex.position / span, vertex.normal.abs());
        vertex.uv = [vec2(z, -y), vec2(x, z), vec2(x, -y)][facing.max_position()];
    })
}

/// A smaller copy. The camera looks down, and never shows the top of anything much over five lengths tall.
pub fn shrunk(factor: f32, model: Model) -> Model {
    let shrink = |piece: MeshComponent| MeshComponent {
        mesh: piece.mesh.scaled(Vec3::splat(factor)),
        ..piece
    };
    model.into_iter().map(shrink).collect()
}
