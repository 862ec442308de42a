//! The die-cast sports car. It is one unit long, faces -Z, and stands on y = 0.

use crate::scripts::WHEEL_RADIUS;
use crate::world::modelling::{Modelling, oval, turned};
use mm3d_engine::assets::paint;
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

const GLASS: Color = Color::hex(0x16283e);
const SKY_IN_GLASS: Color = Color::hex(0x79a8cf);
const ROOF: f32 = 0.425;

/// Sections through the body from nose to tail: z, half its width, and the height of its top.
const BODY: [[f32; 3]; 8] = [
    [-0.52, 0.13, 0.13],
    [-0.5, 0.205, 0.19],
    [-0.41, 0.25, 0.245],
    [-0.28, 0.262, 0.275],
    [-0.02, 0.245, 0.275],
    [0.3, 0.268, 0.295],
    [0.46, 0.245, 0.28],
    [0.5, 0.2, 0.16],
];

/// The painted body with its cabin and wing, and the same with its small fittings too.
pub fn shell(paint: Color, stripe: Color) -> [Mesh; 2] {
    let pair = |mesh: Mesh| Mesh::merge([mesh.clone().scaled(vec3(-1.0, 1.0, 1.0)), mesh]);
    let plate = |color: Color, size: Vec3| Mesh::cuboid(size).colored(color);
    let lamp = Mesh::sphere(1.0, 6).scaled(vec3(0.055, 0.04, 0.05)).colored(Color::hex(0xfffbd8));
    let wing = plate(stripe, vec3(0.54, 0.02, 0.11)).tilted(-8.0, 0.0, 0.0).at(0.0, 0.375, 0.455);
    let plain = Mesh::merge([body(paint, stripe), cabin(paint), wing]);
    let fittings = [
        pair(lamp.at(0.16, 0.2, -0.455)),
        pair(plate(Color::hex(0xff2a1e), vec3(0.11, 0.045, 0.03)).at(0.145, 0.225, 0.475)),
        pair(plate(paint, vec3(0.02, 0.13, 0.13)).at(0.262, 0.335, 0.45)),
        plate(Color::hex(0x24222a), vec3(0.42, 0.06, 1.03)).at(0.0, 0.085, -0.005),
    ];
    [plain.clone(), Mesh::merge(fittings.into_iter().chain([plain]))]
}

fn body(paint: Color, stripe: Color) -> Mesh {
    // Across one side: the share of the half width, the share of the height, and whether it is stripe.
    let side = [
        (0.0, 1.03, true),
        (0.24, 1.025, true),
        (0.25, 1.025, false),
        (0.72, 1.0, false),
        (0.98, 0.8, false),
        (1.0, 0.3, false),
    ];
    let middle = side.len() - 1;
    let skin = Mesh::grid(2 * middle + 1, BODY.len() + 2, |column, row| {
        let ((across, up, striped), sign) =
            (side[column.abs_diff(middle)], if column < middle { -1.0 } else { 1.0 });
        let [z, half, top] = BODY[row.clamp(1, BODY.len()) - 1];
        // The first and last rows close the nose and the tail.
        let height = if row == 0 || row > BODY.len() { 0.3 * top } else { up * top };
        let color =
            if striped { stripe } else { paint }.shaded(0.6 + 0.4 * smoothstep(0.05, 0.22, height));
        Vertex { color, ..Vertex::new(vec3(sign * across * half, height, z), Vec3::Y, Vec2::ZERO) }
    });
    skin.smoothed()
}

fn cabin(paint: Color) -> Mesh {
    let outline = [[0.0, -1.0], [0.8, -0.85], [1.0, -0.45], [1.0, 0.5], [0.75, 0.92], [0.0, 1.0]];
    let last = 2 * (outline.len() - 1);
    // Each ring is its half width, its half length, its middle's z, its height and its colour.
    let ring = |rings: [(f32, f32, f32, f32, Color); 2]| {
        Mesh::grid(last + 1, 2, |column, row| {
            let ([x, z], (width, length, middle, y, color)) =
                (outline[column.min(last - column)], rings[row]);
            let x = if 2 * column < last { -x } else { x };
            Vertex {
                color,
                ..Vertex::new(vec3(x * width, y, middle + z * length), Vec3::Y, Vec2::ZERO)
            }
        })
    };
    let eaves = |color| (0.165, 0.15, 0.065, ROOF - 0.02, color);
    let crown = (0.135, 0.125, 0.065, ROOF, paint);
    let windows = ring([eaves(SKY_IN_GLASS), (0.215, 0.3, 0.06, 0.265, GLASS)]).smoothed();
    let roof =
        Mesh::merge([ring([crown, eaves(paint)]), ring([(0.0, 0.0, 0.065, ROOF, paint), crown])])
            .smoothed();
    Mesh::merge([windows, roof])
}

/// The white disc on the roof, with the car's number.
pub fn roundel(number: usize) -> MeshComponent {
    let texture = Texture::new(move || {
        let mut image = paint(64, 64, |_| Color::WHITE);
        Font::Bold.print(
            &mut image,
            &number.to_string(),
            vec2(32.0, 32.0),
            64.0,
            Color::hex(0x1c1a22),
        );
        image
    });
    let disc = Mesh::polygon(&oval(Vec2::splat(0.115), 12)).at(0.0, ROOF + 0.004, 0.065);
    MeshComponent {
        casts_shadow: false,
        ..MeshComponent::new(&disc, Material::default().textured(&texture))
    }
}

/// About its axle, with its hub towards +X. The hub's spokes show it spinning.
pub fn wheel(segments: usize) -> Mesh {
    let r = WHEEL_RADIUS;
    let tyre = turned(segments, &[(0x2c2a31, &[[r, -0.055], [r, 0.045], [0.66 * r, 0.062]])]);
    let hub =
        turned(segments, &[(0xffffff, &[[0.66 * r, 0.062], [0.0, 0.068]])]).painted(|vertex| {
            let gap = vertex.position.xz() != Vec2::ZERO
                && (vertex.uv.x * segments as f32).round() % 2.0 == 1.0;
            Color::hex(if gap { 0x565a66 } else { 0xf2f5fa })
        });
    Mesh::merge([tyre, hub]).tilted(0.0, 0.0, -90.0)
}
