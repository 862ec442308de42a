//! The pieces that vehicles are built from. A vehicle is one unit long, faces -Z, and stands on y = 0.

use crate::rules::Livery;
use crate::world::modelling::oval;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

pub const GLASS: Color = Color::hex(0x16283e);
pub const SKY_IN_GLASS: Color = Color::hex(0x79a8cf);
pub const BLACK: Color = Color::hex(0x24222a);
pub const STEEL: Color = Color::hex(0x6a707e);
pub const CHROME: Color = Color::hex(0xe6ecf5);
const HEADLAMP: Color = Color::hex(0xfffbd8);
const TAIL_LAMP: Color = Color::hex(0xff2a1e);

/// One side of a body's section, from the middle of its top: the share of its half width, the share of its
/// height, and whether it is in the stripe's colour.
pub type Section = [(f32, f32, bool)];

pub const ROUNDED: &Section =
    &[(0.0, 1.04, false), (0.72, 1.0, false), (0.98, 0.71, false), (1.0, 0.0, false)];
pub const ROUNDED_STRIPED: &Section = &[
    (0.0, 1.04, true),
    (0.24, 1.035, true),
    (0.24, 1.035, false),
    (0.72, 1.0, false),
    (0.98, 0.71, false),
    (1.0, 0.0, false),
];
/// With a band along each flank.
pub const BOXY: &Section = &[
    (0.0, 1.02, false),
    (0.86, 1.0, false),
    (1.0, 0.8, false),
    (1.0, 0.8, true),
    (1.0, 0.56, true),
    (1.0, 0.56, false),
    (1.0, 0.0, false),
];

/// A painted skin through stations from nose to tail: z, half its width, and the heights of its floor and its top.
pub fn body(livery: Livery, section: &Section, stations: &[[f32; 4]]) -> Mesh {
    let middle = section.len() - 1;
    let skin = Mesh::grid(2 * middle + 1, stations.len() + 2, |column, row| {
        let (across, up, striped) = section[column.abs_diff(middle)];
        let [z, half, floor, top] = stations[row.clamp(1, stations.len()) - 1];
        // The first and last rows close the nose and the tail.
        let closes = row == 0 || row > stations.len();
        let (across, up) = if closes { (across * section[middle].0, 0.0) } else { (across, up) };
        let x = across * half * if column < middle { -1.0 } else { 1.0 };
        let color = if striped { livery.stripe } else { livery.paint };
        tinted(
            vec3(x, floor.lerp(top, up), z),
            color.shaded(0.66 + 0.34 * smoothstep(0.0, 0.8, up)),
        )
    });
    skin.smoothed()
}

/// A [`body`] from afar, with a plain section and every other station, and close up.
pub fn bodies(livery: Livery, section: &Section, stations: &[[f32; 4]]) -> [Mesh; 2] {
    const PLAIN: &Section = &[(0.0, 1.02, false), (0.88, 0.97, false), (1.0, 0.0, false)];
    let kept = (0..stations.len())
        .filter(|&index| index < 2 || index % 2 == 1 || index + 1 == stations.len());
    let few: Vec<_> = kept.map(|index| stations[index]).collect();
    [body(livery, PLAIN, &few), body(livery, section, stations)]
}

/// One side of a cabin from above, from the middle of its windscreen: x, z, and whether glass comes next.
pub type Plan = [(f32, f32, bool)];

pub const COUPE: &Plan = &[
    (0.0, -1.0, true),
    (0.74, -0.87, false),
    (0.9, -0.74, true),
    (1.0, 0.42, false),
    (0.76, 0.9, true),
    (0.0, 1.0, true),
];
pub const SQUARE_CAB: &Plan = &[
    (0.0, -1.0, true),
    (0.84, -0.96, false),
    (1.0, -0.8, true),
    (1.0, 0.62, false),
    (0.78, 1.0, true),
    (0.0, 1.0, true),
];

/// Windows, pillars and a roof. The sill and the roof are each half a width, half a length, a z and a height.
pub fn cabin(paint: Color, plan: &Plan, sill: [f32; 4], roof: [f32; 4]) -> Mesh {
    let [width, length, z, y] = roof;
    let eaves = [width + 0.028, length + 0.025, z, y - 0.02];
    let band = |rings: [[f32; 4]; 2], glazed: bool| {
        let panels = plan.windows(2).map(|ends| {
            let colors = if glazed && ends[0].2 { [SKY_IN_GLASS, GLASS] } else { [paint; 2] };
            Mesh::grid(2, 2, |column, row| {
                let ((x, along, _), [width, length, z, y]) = (ends[1 - column], rings[row]);
                tinted(vec3(x * width, y, z + along * length), colors[row])
            })
        });
        pair(Mesh::merge(panels))
    };
    let top = Mesh::merge([band([roof, eaves], false), band([[0.0, 0.0, z, y], roof], false)]);
    Mesh::merge([band([eaves, sill], true).smoothed(), top.smoothed()])
}

pub fn tinted(position: Vec3, color: Color) -> Vertex {
    Vertex { color, ..Vertex::new(position, Vec3::Y, Vec2::ZERO) }
}

/// A piece of the right side, and its twin on the left.
pub fn pair(mesh: Mesh) -> Mesh {
    Mesh::merge([mesh.clone().scaled(vec3(-1.0, 1.0, 1.0)), mesh])
}

/// A box without its underside.
pub fn plate(color: Color, size: [f32; 3]) -> Mesh {
    let faces_down = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).y < 0.0;
    Mesh::cuboid(size.into()).filtered(|corners| !faces_down(corners)).colored(color)
}

/// A shape seen from the side, from its (z, y) corners, made `width` thick about x = 0.
pub fn slab(color: Color, width: f32, corners: &[[f32; 2]]) -> Mesh {
    let outline: Vec<Vec2> = corners.iter().copied().map(Vec2::from).collect();
    Mesh::sweep(&outline, &[-0.5, 0.5].map(|end| Vec3::X * end * width)).colored(color)
}

/// A flat mark that faces up, from its (x, z) corners.
pub fn transfer(color: Color, corners: &[[f32; 2]]) -> Mesh {
    Mesh::polygon(&corners.iter().copied().map(Vec2::from).collect::<Vec<_>>()).colored(color)
}

pub fn pipe(color: Color, radius: f32, path: &[[f32; 3]]) -> Mesh {
    let path: Vec<Vec3> = path.iter().copied().map(Vec3::from).collect();
    Mesh::sweep(&oval(Vec2::splat(radius), 4), &path).smoothed().colored(color)
}

/// A round lamp in a bowl, shining towards -Z.
pub fn headlamp(radius: f32, bowl: Color) -> Mesh {
    let half = |from: Vec2, to: Vec2| Mesh::lathe(&[from * radius, to * radius], 8);
    // Its normals end up pointing at the sky, so that it is bright whichever way the car faces.
    let lens = half(Vec2::X, vec2(0.0, 0.45)).colored(HEADLAMP).edited(|it| it.normal = Vec3::Z);
    Mesh::merge([half(vec2(0.0, -1.3), Vec2::X).colored(bowl), lens])
        .turned(euler_degrees(-90.0, 0.0, 0.0))
}

pub fn tail_lamp(width: f32, height: f32) -> Mesh {
    plate(TAIL_LAMP, [width, height, 0.03])
}

/// A driver's head, with its visor towards -Z.
pub fn helmet(color: Color) -> Mesh {
    const RADIUS: f32 = 0.068;
    let visor = Mesh::sphere(1.0, 6).scaled(vec3(0.85, 0.45, 0.7) * RADIUS).colored(GLASS);
    Mesh::merge([Mesh::sphere(RADIUS, 8).colored(color), visor.moved(vec3(0.0, 0.008, -0.036))])
}
