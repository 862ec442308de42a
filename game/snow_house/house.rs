//! The house: log walls with an entrance and windows, a floor, a roof of four triangles, and the lantern.

use super::{Surfaces, block, indoors, layer, obstacle, outdoors, put};
use crate::world::Modelling;
use mm3d_engine::assets::Noise;
use mm3d_engine::math::smoothstep;
use mm3d_engine::particles::BuiltInSprite;
use mm3d_engine::prelude::*;

/// From the middle to the outside of a wall, and to the edge of the roof.
pub const HALF: f32 = 56.0;
pub const EAVES: f32 = 67.0;
pub const FLOOR: f32 = 0.3;
pub const THICKNESS: f32 = 3.0;
const HEIGHT: f32 = 48.0;
const PEAK: f32 = 112.0;
/// The one point light.
pub const LANTERN: Vec3 = vec3(0.0, 39.0, 0.0);
pub const LANTERN_LIGHT: Color = Color::hex(0xffd49c);

const PAINT: Color = Color::hex(0xf8f0e0);

/// Where a wall is cut, across and up. No triangle is large, so the lantern can be worked out at vertices.
const ACROSS: [f32; 10] = [-HALF, -46.0, -30.0, -20.0, -7.0, 7.0, 20.0, 30.0, 46.0, HALF];
const UP: [f32; 5] = [0.0, 15.0, 25.0, 36.0, HEIGHT];
/// Two opposite corners of a hole in a wall.
type Opening = [Vec2; 2];
const DOOR: Opening = [vec2(-20.0, 0.0), vec2(20.0, 36.0)];
const WINDOWS: [Opening; 2] =
    [[vec2(-46.0, 15.0), vec2(-30.0, 36.0)], [vec2(30.0, 15.0), vec2(46.0, 36.0)]];
const WIDE_WINDOW: Opening = [vec2(-20.0, 15.0), vec2(20.0, 36.0)];
/// The front, right, back and left walls.
const WALLS: [&[Opening]; 4] = [&[DOOR, WINDOWS[0], WINDOWS[1]], &WINDOWS, &[WIDE_WINDOW], &[]];

fn facing(wall: usize) -> Quat {
    euler_degrees(0.0, 90.0 * wall as f32, 0.0)
}

/// Whether a ray from the ground passes the house by.
pub fn is_clear(from: Vec3, way: Vec3) -> bool {
    let width = |height: f32| {
        if height < HEIGHT - 2.0 { HALF } else { EAVES * (PEAK - height) / (PEAK - HEIGHT) }
    };
    (0..48)
        .map(|step| PEAK * step as f32 / 48.0)
        .all(|height| (from + way * height / way.y).xz().abs().max_element() > width(height))
}

/// How much of the lantern a place on the ground sees, through the entrance or a window.
pub fn lets_out(at: Vec3) -> f32 {
    let through = |(wall, openings): (usize, &[Opening])| {
        let at = facing(wall).inverse() * at;
        let crossing = LANTERN.lerp(at, HALF / at.z.max(HALF)).xy();
        let inside = |[low, high]: &Opening| {
            smoothstep(-3.0, 3.0, (crossing.x - low.x).min(high.x - crossing.x))
                * smoothstep(-9.0, 0.0, crossing.y - low.y)
        };
        f32::from(at.z > at.x.abs()) * openings.iter().map(inside).sum::<f32>()
    };
    WALLS.into_iter().enumerate().map(through).sum()
}

/// What polished things in the house mirror: its logs and its lantern, and the `outside` through each opening.
pub fn seen_from_within(way: Vec3, outside: impl Fn(Vec3) -> Color) -> Color {
    let wall = (0..4)
        .max_by(|&a, &b| (facing(a) * Vec3::Z).dot(way).total_cmp(&(facing(b) * Vec3::Z).dot(way)))
        .unwrap_or(0);
    let local = facing(wall).inverse() * way;
    let at = local.xy() * HALF / local.z.max(1e-3) + Vec2::Y * 20.0;
    if WALLS[wall].iter().any(|[low, high]| at.cmpgt(*low).all() && at.cmplt(*high).all()) {
        return outside(way);
    }
    let room = match at.y {
        ..0.0 => Color::hex(0xd8b080),
        HEIGHT.. => Color::hex(0x40281c),
        _ => Color::hex(0xa87850).shaded(0.5 + 0.5 * (at.y / 12.0).fract()),
    };
    room.mix(Color::WHITE, smoothstep(0.72, 0.92, way.y))
}

/// One face of the front wall, at `depth`, darker towards its edges.
fn face(openings: &[Opening], depth: f32) -> Mesh {
    let sheet = Mesh::grid(ACROSS.len(), UP.len(), |column, row| {
        let at = vec2(ACROSS[column].clamp(-depth, depth), UP[UP.len() - 1 - row]);
        let shade = 1.0
            - 0.22 * f32::from(at.x.abs() == depth)
            - 0.2 * f32::from(at.y == 0.0 || at.y == HEIGHT);
        Vertex {
            color: Color::WHITE.shaded(shade),
            ..Vertex::new(at.extend(0.0), Vec3::Z, at * vec2(1.0 / 64.0, -1.0 / HEIGHT))
        }
    });
    sheet.filtered(|[a, b, c]| {
        let middle = (a + b + c).xy() / 3.0;
        !openings.iter().any(|[low, high]| middle.cmpgt(*low).all() && middle.cmplt(*high).all())
    })
}

/// The painted frame round an opening, with bars across a window.
fn frame(&[low, high]: &Opening) -> Mesh {
    let (middle, size) = (low.midpoint(high), high - low);
    let bar = |at: Vec2, size: Vec3| Mesh::cuboid(size).moved(at.extend(0.0));
    let mut bars = vec![bar(middle.with_y(high.y), vec3(size.x + 5.0, 2.4, THICKNESS + 1.6))];
    bars.extend([low.x, high.x].map(|x| bar(middle.with_x(x), vec3(2.0, size.y, THICKNESS + 1.0))));
    if low.y > 0.0 {
        let panes = (size.x / 9.0).round();
        bars.push(bar(middle.with_y(low.y), vec3(size.x + 5.0, 2.0, THICKNESS + 3.0)));
        bars.push(bar(middle, vec3(size.x, 0.8, 0.7)));
        bars.extend((1..panes as u32).map(|pane| {
            bar(middle.with_x(low.x + size.x * pane as f32 / panes), vec3(0.8, size.y, 0.8))
        }));
    }
    Mesh::merge(bars)
}

/// Four triangles, from a square of this `half` side up to a peak.
fn pyramid(half: f32, [base, peak]: [f32; 2], span: f32) -> Mesh {
    let side = [vec3(-half, base, half), vec3(half, base, half), Vec3::Y * peak];
    let vertices =
        side.map(|at| Vertex::new(at, vec3(0.0, half, peak - base).normalize(), at.xz() / span));
    let side = Mesh::new(vertices.to_vec(), vec![[0, 1, 2]]).unwrap_or_default();
    each_wall(|_| side.clone())
}

fn each_wall(build: impl Fn(&[Opening]) -> Mesh) -> Mesh {
    Mesh::merge(
        WALLS.into_iter().enumerate().map(|(wall, openings)| build(openings).turned(facing(wall))),
    )
}

/// What hangs from one edge of the roof: a board, a roll of snow, and icicles.
fn eaves() -> Mesh {
    let board = Mesh::cuboid(vec3(2.0 * EAVES, 3.4, 1.5))
        .at(0.0, HEIGHT - 3.2, EAVES - 0.75)
        .colored(Color::hex(0x8c2c24));
    let path: Vec<Vec3> = (0..=8)
        .map(|step| vec3(EAVES * (step as f32 / 4.0 - 1.0), HEIGHT - 0.9, EAVES - 0.6))
        .collect();
    let roll = Mesh::tapered_sweep(&crate::world::oval(vec2(2.0, 1.7), 8), &path, |along| {
        1.0 + 0.3 * Noise(1).cell((along * 8.0) as i32 % 8, 0)
    });
    let icicle = |index: i32| {
        let (length, x) = (
            2.5 + 6.5 * Noise(2).cell(index, 0).powi(2),
            EAVES * (2.0 * Noise(3).cell(index, 0) - 1.0),
        );
        let spike =
            Mesh::cone(0.7, length, 4).filtered(|corners| corners.iter().any(|at| at.y > 0.0));
        spike
            .tilted(180.0, 0.0, 0.0)
            .at(x, HEIGHT - 2.0 - length / 2.0, EAVES + 0.6)
            .colored(Color::hex(0xe4f4ff))
    };
    Mesh::merge([board, roll].into_iter().chain((0..16).map(icicle)))
}

pub fn add(scene: &mut Scene, surfaces: &Surfaces, smoke: Effect) -> Result {
    let (inner, shell) = (HALF - THICKNESS, Material { layer: layer::SHELL, ..outdoors() });
    let mut part = |tag: &str, mesh: Mesh, material| put(scene, tag, &mesh, material, Vec3::ZERO);
    part(
        "walls",
        each_wall(|holes| face(holes, HALF).at(0.0, 0.0, HALF)),
        shell.clone().textured(&surfaces.wall),
    )?;
    let lining =
        each_wall(|holes| face(holes, inner).scaled(vec3(1.0, 1.0, -1.0)).at(0.0, 0.0, inner));
    part("lining", lining, indoors().textured(&surfaces.wall))?;
    let floor = Mesh::grid(9, 9, |column, row| {
        let at = (vec2(column as f32, row as f32) / 4.0 - 1.0) * HALF;
        let color = Color::WHITE.shaded(if at.abs().max_element() == HALF && at.y < HALF {
            0.72
        } else {
            1.0
        });
        Vertex { color, ..Vertex::new(vec3(at.x, FLOOR, at.y), Vec3::Y, at.yx() / 56.0) }
    });
    part("floor", floor, indoors().textured(&surfaces.floor))?;
    part(
        "roof",
        pyramid(EAVES, [HEIGHT - 0.5, PEAK], 60.0),
        Material { color: Color::hex(0xe8ecf4), ..shell.textured(&surfaces.roof) },
    )?;
    // Seen from below, it is the same shape inside out, with its light painted on.
    let rafters = pyramid(EAVES, [HEIGHT - 4.5, PEAK - 36.0], 56.0);
    let rafters = rafters
        .painted(|vertex| Color::hex(if vertex.position.y > HEIGHT { 0x584030 } else { 0x8c6c50 }));
    part(
        "rafters",
        rafters,
        Material { two_sided: true, ..Material::unlit(Color::WHITE).textured(&surfaces.floor) },
    )?;
    // Each frame is in two halves: one in the sun, and one with the lantern's light painted on.
    let frames = |side: f32| {
        let half = |opening: &Opening| {
            frame(opening).edited(|it| it.position.z = (it.position.z * side).max(0.0) * side)
        };
        each_wall(|holes| Mesh::merge(holes.iter().map(half)).at(0.0, 0.0, HALF - THICKNESS / 2.0))
    };
    part(
        "frames",
        frames(1.0),
        Material { color: PAINT, emissive: Color::hex(0x403020), ..outdoors() },
    )?;
    let glow = |it: &Vertex| 0.7 + 0.25 * it.normal.dot((LANTERN - it.position).normalize());
    part(
        "inner frames",
        frames(-1.0).painted(|it| (PAINT * LANTERN_LIGHT).mix(PAINT, 0.4).shaded(glow(it))),
        Material::unlit(Color::WHITE),
    )?;
    let corner = Mesh::cylinder(4.2, HEIGHT, 10).edited(|vertex| vertex.uv = vertex.uv.yx()).at(
        HALF + 0.4,
        HEIGHT / 2.0,
        HALF + 0.4,
    );
    part("posts", each_wall(|_| corner.clone()), outdoors().textured(&surfaces.wood))?;
    let eaves = eaves();
    let flue = Mesh::cylinder(4.0, 34.0, 10).at(30.0, 88.0, -6.0).colored(Color::hex(0x9c4434));
    let cowl = Mesh::cone(7.0, 5.0, 10).at(30.0, 109.0, -6.0);
    part("trim", Mesh::merge([each_wall(|_| eaves.clone()), flue, cowl]), outdoors())?;

    let chimney = scene.create_entity("chimney")?;
    scene.transform(chimney)?.translate(vec3(30.0, 107.0, -6.0));
    scene.insert(chimney, EmitterComponent::new(smoke))?;
    let pier = HALF - DOOR[1].x;
    for side in [-1.0, 1.0] {
        obstacle(
            scene,
            block(vec2(THICKNESS, 2.0 * HALF)),
            Vec2::X * side * (HALF - THICKNESS / 2.0),
        )?;
        obstacle(
            scene,
            block(vec2(pier, THICKNESS)),
            vec2(side * (HALF - pier / 2.0), HALF - THICKNESS / 2.0),
        )?;
    }
    obstacle(scene, block(vec2(2.0 * HALF, THICKNESS)), Vec2::Y * (THICKNESS / 2.0 - HALF))?;
    add_lantern(scene)
}

#[derive(Clone)]
struct Halo(Texture);

impl Script for Halo {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        painter.effects.glow(Some(&self.0), LANTERN, 15.0, LANTERN_LIGHT.alpha(0.35));
        Ok(())
    }
}

fn add_lantern(scene: &mut Scene) -> Result {
    let iron = Color::hex(0x3c2c24);
    let mesh = Mesh::merge([
        Mesh::sphere(2.4, 12).colored(Color::hex(0xfff4d0)),
        Mesh::cone(4.6, 3.0, 12).at(0.0, 3.0, 0.0).colored(iron),
        Mesh::cylinder(0.22, 34.0, 4).at(0.0, 20.0, 0.0).colored(iron),
    ]);
    let lantern = put(scene, "lantern", &mesh, Material::unlit(Color::WHITE), LANTERN)?;
    scene.insert(lantern, LightComponent::point(LANTERN_LIGHT, 1.25, 130.0))?;
    scene.add_script(lantern, Halo(BuiltInSprite::Dot.texture()))
}
