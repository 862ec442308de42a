//! Soft shadows of things that never move, worked out once.

use super::{Color, Image, Mesh, Sampling, Texture, Vertex};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

/// Pixels along each side of a shadow's texture.
const SIDE: usize = 96;
/// Directions sampled across the sun's disc, and as many again across the sky.
const SAMPLES: usize = 14;
/// How far the sun's samples stray, for each unit of height. It sets how soft the shadow is.
const SUN_SPREAD: f32 = 0.13;
/// How far the sky's samples stray, for each unit of height.
const SKY_SPREAD: f32 = 1.3;
/// Only what is within this share of the mesh's radius from the ground shuts out the sky.
const SKY_HEIGHT: f32 = 0.22;
/// How much of the darkness comes from losing the sun; the rest comes from losing the sky.
const SUN_SHARE: f32 = 0.58;

/// The shadow that a mesh throws on the ground at y = 0: sharp at its foot, soft at its tip, and
/// darkest where it touches. Draw it with `Material::decal`, just above the ground.
#[derive(Clone, Debug)]
pub struct BakedShadow {
    /// A flat shape that just covers the shadow.
    pub mesh: Mesh,
    /// White, with the darkness in its alpha.
    pub texture: Texture,
}

impl BakedShadow {
    /// The shadow of `caster` in sunlight that travels along `sunlight`, which must point down.
    pub fn new(caster: &Mesh, sunlight: Vec3) -> Self {
        let slant = sunlight.xz() / (-sunlight.y).max(0.05);
        let ceiling = caster.bounds().radius * SKY_HEIGHT;
        // Each ray is (how far a point's shadow falls for each unit of height, the top height, its weight).
        let rays: Vec<(Vec2, f32, f32)> = (0..SAMPLES)
            .map(|i| Vec2::from_angle(2.4 * i as f32) * ((i as f32 + 0.5) / SAMPLES as f32).sqrt())
            .flat_map(|stray| {
                let sun = (slant + stray * SUN_SPREAD, f32::MAX, SUN_SHARE);
                [sun, (stray * SKY_SPREAD, ceiling, 1.0 - SUN_SHARE)]
            })
            .collect();
        let fall =
            |p: Vec3, (slant, top, _): (Vec2, f32, f32)| p.xz() + slant * p.y.clamp(0.0, top);

        // An octagon round the shadow leaves far fewer clear pixels to blend than a rectangle.
        let normals: [Vec2; 8] =
            std::array::from_fn(|i| Vec2::from_angle(i as f32 * 45f32.to_radians()));
        let mut reach = [f32::MIN; 8];
        for vertex in caster.vertices() {
            for point in rays.iter().map(|&ray| fall(vertex.position, ray)) {
                reach = std::array::from_fn(|i| reach[i].max(point.dot(normals[i])));
            }
        }
        let margin = 3.0 * (reach[0] + reach[4]).max(reach[2] + reach[6]) / SIDE as f32;
        let reach = reach.map(|reach| reach + margin);
        let octagon: [Vec2; 8] = std::array::from_fn(|i| {
            let along = reach[(i + 1) % 8] * std::f32::consts::SQRT_2 - reach[i];
            normals[i] * reach[i] + normals[i].perp() * along
        });
        let low = -vec2(reach[4], reach[6]);
        let to_pixels = SIDE as f32 / (vec2(reach[0], reach[2]) - low);

        let caster = caster.clone();
        let texture = Texture::new(move || {
            let mut dark = vec![0.0; SIDE * SIDE];
            let mut covered = vec![false; SIDE * SIDE];
            for &ray in &rays {
                covered.fill(false);
                // Each vertex is in about six triangles.
                let fallen = |it: &Vertex| {
                    ((fall(it.position, ray) - low) * to_pixels, it.position.y < ray.1)
                };
                let fallen: Vec<_> = caster.vertices().iter().map(fallen).collect();
                for &[a, b, c] in caster.triangles() {
                    let [a, b, c] = [fallen[a as usize], fallen[b as usize], fallen[c as usize]];
                    if a.1 || b.1 || c.1 {
                        fill(&mut covered, [a.0, b.0, c.0]);
                    }
                }
                for (dark, &covered) in dark.iter_mut().zip(&covered) {
                    *dark += f32::from(covered) * ray.2 / SAMPLES as f32;
                }
            }
            let dark = [1, SIDE, 1, SIDE].into_iter().fold(dark, blurred);
            let at = |x, y| Color::WHITE.alpha(dark[y as usize * SIDE + x as usize]).into();
            Image::from_fn(SIDE as u32, SIDE as u32, at)
        });
        Self { mesh: Mesh::polygon(&octagon), texture: texture.sampled(Sampling::SOFT) }
    }
}

/// Marks the pixels whose centres are in the triangle.
#[inline(never)]
fn fill(covered: &mut [bool], [a, b, c]: [Vec2; 3]) {
    let pixel = |edge: f32| ((edge + 0.5) as usize).min(SIDE);
    // From top to bottom, each row lies between the long side and one of the two others.
    let by_height = |p: Vec2, q: Vec2| if p.y <= q.y { (p, q) } else { (q, p) };
    let (a, b) = by_height(a, b);
    let (b, bottom) = by_height(b, c);
    let (top, middle) = by_height(a, b);
    for row in pixel(top.y)..pixel(bottom.y) {
        let y = row as f32 + 0.5;
        let across = |p: Vec2, q: Vec2| p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y);
        let long = across(top, bottom);
        let short = if y <= middle.y { across(top, middle) } else { across(middle, bottom) };
        let (left, right) = if long < short { (long, short) } else { (short, long) };
        if left < right {
            covered[row * SIDE..][pixel(left)..pixel(right)].fill(true);
        }
    }
}

/// Each pixel mixed with its neighbours `stride` before and after.
fn blurred(dark: Vec<f32>, stride: usize) -> Vec<f32> {
    let at = |index: usize| dark.get(index).copied().unwrap_or(0.0);
    (0..dark.len())
        .map(|i| 0.5 * dark[i] + 0.25 * (at(i.wrapping_sub(stride)) + at(i + stride)))
        .collect()
}
