//! The table with its teapot and crystal ball, the bookshelves, and a rug.

use super::house::{FLOOR, HALF, LANTERN, THICKNESS};
use super::{Surfaces, block, indoors, obstacle, post, put, teapot};
use crate::world::Modelling;
use mm3d_engine::assets::{BakedShadow, Noise};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

const TABLE: Vec3 = vec3(0.0, FLOOR, 26.0);
const TABLE_RADIUS: f32 = 13.0;
const TABLE_TOP: f32 = 12.5;
const BALL_RADIUS: f32 = 3.4;
/// Beyond this distance the teapot has fewer triangles.
const DETAIL: f32 = 70.0;
/// A bookshelf's width, height and depth.
const SHELF: Vec3 = vec3(34.0, 38.0, 8.0);
const SPINES: [u32; 7] = [0xa8322c, 0x2c5c8c, 0x3c7448, 0xd8a838, 0x6c3c78, 0xe8dcc0, 0x7c4828];

/// Darkens the floor, or the table, where `mesh` stands in the lantern's way.
pub fn add_shadow(scene: &mut Scene, mesh: &Mesh, at: Vec3) -> Result {
    let BakedShadow { mesh, texture } = BakedShadow::new(mesh, (at - LANTERN).normalize());
    put(
        scene,
        "",
        &mesh,
        Material::decal(Color::hex(0x180800).alpha(0.6), &texture),
        at + Vec3::Y * 0.12,
    )
    .map(drop)
}

/// A polished surface, which shows its highlights and its reflection at every quality.
pub fn polished(color: u32, reflectivity: f32) -> Material {
    Material {
        color: Color::hex(color),
        reflectivity,
        specular: 0.9,
        shininess: 50.0,
        always_fine: true,
        ..indoors()
    }
}

pub fn add(scene: &mut Scene, surfaces: &Surfaces) -> Result {
    let wood = indoors().textured(&surfaces.wood);
    let leg = [
        [0.0, 0.0],
        [6.0, 0.0],
        [5.6, 0.8],
        [1.6, 1.8],
        [1.1, 4.0],
        [2.0, 6.5],
        [1.2, 8.6],
        [3.0, TABLE_TOP - 1.0],
    ];
    let top = Mesh::cylinder(TABLE_RADIUS, 1.2, 28).at(0.0, TABLE_TOP - 0.6, 0.0);
    let table = Mesh::merge([Mesh::lathe(&leg.map(Vec2::from), 10), top])
        .edited(|v| v.uv = (v.position.xz() + v.position.y) / 26.0);
    put(scene, "table", &table, wood.clone(), TABLE)?;
    add_shadow(scene, &table, TABLE)?;
    obstacle(scene, post(TABLE_RADIUS - 1.0), TABLE.xz())?;

    let (pot, place) =
        (teapot::mesh(24).tilted(0.0, 200.0, 0.0), TABLE + vec3(-4.6, TABLE_TOP, 0.0));
    let entity = put(scene, "teapot", &pot, polished(0xffd070, 0.75), place)?;
    scene.get_mut::<MeshComponent>(entity)?.distant =
        Some((DETAIL, teapot::mesh(8).tilted(0.0, 200.0, 0.0)));
    add_shadow(scene, &pot, place)?;

    let place = TABLE + vec3(6.0, TABLE_TOP, 1.0);
    let stand = Mesh::merge([
        Mesh::cone(2.8, 3.0, 14).at(0.0, 1.5, 0.0),
        Mesh::cylinder(1.9, 0.6, 14).at(0.0, 1.7, 0.0),
    ]);
    put(scene, "stand", &stand, Material { color: Color::hex(0x503868), ..indoors() }, place)?;
    let (surroundings, lift) = (Texture::cube_target(128), 1.4 + BALL_RADIUS);
    let crystal = Material { surroundings: Some(surroundings.clone()), ..polished(0xe8f0ff, 0.95) };
    let ball = put(
        scene,
        "crystal ball",
        &Mesh::sphere(BALL_RADIUS, 24),
        crystal,
        place + Vec3::Y * lift,
    )?;
    scene.get_mut::<MeshComponent>(ball)?.distant = Some((DETAIL, Mesh::sphere(BALL_RADIUS, 12)));
    // The ball's own camera draws what it mirrors.
    scene.insert(
        ball,
        CameraComponent {
            near: 1.0,
            far: 400.0,
            output: Output::Texture(surroundings),
            ..CameraComponent::default()
        },
    )?;
    add_shadow(scene, &Mesh::sphere(BALL_RADIUS, 8).at(0.0, BALL_RADIUS, 0.0), place)?;

    for (index, z) in [-21.0, 21.0].into_iter().enumerate() {
        let (place, turn) =
            (vec3(THICKNESS + SHELF.z / 2.0 - HALF, FLOOR, z), euler_degrees(0.0, 90.0, 0.0));
        put(scene, &format!("bookshelf {}", index + 1), &case().turned(turn), wood.clone(), place)?;
        put(scene, "", &books(index as u32).turned(turn), indoors(), place)?;
        obstacle(scene, block(SHELF.zx()), place.xz())?;
    }
    let rug = Mesh::grid(4, 4, |column, row| {
        let uv = vec2(column as f32, row as f32) / 3.0;
        Vertex::new(vec3(50.0 * (uv.x - 0.5), 0.0, 44.0 * (uv.y - 0.5)), Vec3::Y, uv)
    });
    put(
        scene,
        "rug",
        &rug,
        indoors().textured(&Texture::new(|| paint(256, 256, weave))),
        vec3(0.0, FLOOR + 0.08, -18.0),
    )
    .map(drop)
}

/// A back, two sides, and five boards.
fn case() -> Mesh {
    let back = Mesh::grid(3, 3, |column, row| {
        let uv = vec2(column as f32, row as f32) / 2.0;
        Vertex::new(
            vec3(SHELF.x * (uv.x - 0.5), SHELF.y * (1.0 - uv.y), 0.2 - SHELF.z / 2.0),
            Vec3::Z,
            uv.yx(),
        )
    });
    // Each piece is made in two lengths, to keep its triangles small.
    let halves = |size: Vec3, along: Vec3, at: Vec3| {
        [-0.25, 0.25]
            .map(|end| Mesh::cuboid(size - size * along / 2.0).moved(at + size * along * end))
    };
    let sides = [-0.5, 0.5]
        .map(|side| halves(SHELF.with_x(1.2), Vec3::Y, vec3(side * SHELF.x, SHELF.y / 2.0, 0.0)));
    let boards = (0..5).flat_map(|board| {
        halves(SHELF.with_y(1.0) - Vec3::Z * 0.2, Vec3::X, Vec3::Y * (1.2 + 9.0 * board as f32))
    });
    Mesh::merge(
        [back.colored(Color::hex(0x787878))]
            .into_iter()
            .chain(sides.into_iter().flatten())
            .chain(boards),
    )
}

fn books(seed: u32) -> Mesh {
    let mut books = Vec::new();
    for board in 0..4 {
        let (mut x, end) =
            (1.0 - SHELF.x / 2.0, SHELF.x / 2.0 - 3.0 - 7.0 * Noise(seed).cell(board, -1));
        for index in 0.. {
            let chance = |which| Noise(10 * seed + which).cell(board, index);
            let size = vec3(1.3 + 1.2 * chance(1), 5.2 + 2.2 * chance(2), 4.6 + 1.2 * chance(3));
            let color = Color::hex(SPINES[(chance(4) * SPINES.len() as f32) as usize]);
            let seen =
                |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize().yz().min_element() > -0.5;
            let band = Mesh::plane(vec2(0.7 * size.x, 0.5)).tilted(90.0, 0.0, 0.0).at(
                0.0,
                0.25 * size.y,
                size.z / 2.0 + 0.05,
            );
            let book = Mesh::merge([
                Mesh::cuboid(size).filtered(seen).colored(color),
                band.colored(Color::hex(0xf0d080)),
            ]);
            // The last on each board leans on the rest.
            let lean = if x > end { 18.0 } else { 0.0 };
            books.push(book.at(size.x / 2.0, size.y / 2.0, 0.0).tilted(0.0, 0.0, lean).at(
                x + lean * 0.1,
                1.7 + 9.0 * board as f32,
                0.0,
            ));
            if x > end {
                break;
            }
            x += size.x + 0.08;
        }
    }
    Mesh::merge(books)
}

fn weave(at: Vec2) -> Color {
    let (edge, diamonds) = ((at - 0.5).abs().max_element(), |count: f32| {
        ((at * count).fract() - 0.5).abs().element_sum()
    });
    let [red, cream, blue] = [0xa82c28, 0xf0e0c0, 0x2c4468].map(Color::hex);
    let color = match edge {
        0.47.. => red,
        0.455.. | 0.36..0.375 => cream,
        0.375.. => blue.mix(cream, smoothstep(0.3, 0.25, diamonds(18.0))),
        _ => red
            .mix(cream, smoothstep(0.07, 0.05, (diamonds(5.0) - 0.32).abs()))
            .mix(blue, smoothstep(0.15, 0.13, diamonds(5.0))),
    };
    color.shaded(0.9 + 0.1 * Noise(1).smooth(at, [128, 128]))
}
