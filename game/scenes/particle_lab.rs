//! The box that the particle lab's particles rise in.

use crate::scripts::particle_lab::{BOX, Lab};
use mm3d_engine::prelude::*;

const BACKGROUND: Color = Color::hex(0x161b28);
const FLOOR: Color = Color::hex(0x2a3550);
const LINES: Color = Color::hex(0x8fa4d0);
/// The floor lies this far under the plane that particles start on, clear of their squares.
const CLEARANCE: f32 = 0.07;

pub fn particle_lab(seed: u64) -> Result<Scene> {
    let mut scene = Scene::with_seed(seed);
    scene.environment.background = BACKGROUND;
    scene.environment.lens.contact_shading = 0.0;
    scene.touch.switches =
        vec![("Back", Key::Escape), ("Hold", Key::Space), ("Step", Key::ArrowRight)];
    let [low, high] = [BOX[0] - Vec3::Y * CLEARANCE, BOX[1]];
    let end = |place, opacity| Vertex {
        color: LINES.alpha(opacity),
        ..Vertex::new(place, Vec3::Y, Vec2::ZERO)
    };
    let mut lines = Vec::new();
    for axis in 0..3 {
        for sides in 0..4 {
            let (mut from, mut to) = (low, low);
            for (other, far) in [((axis + 1) % 3, sides & 1 > 0), ((axis + 2) % 3, sides & 2 > 0)] {
                from[other] = if far { high[other] } else { low[other] };
                to[other] = from[other];
            }
            to[axis] = high[axis];
            lines.push([end(from, 0.6), end(to, 0.6)]);
        }
    }
    for along in (1..8).map(|step| low.x.lerp(high.x, step as f32 / 8.0)) {
        lines.push([low.z, high.z].map(|z| end(vec3(along, low.y, z), 0.22)));
        lines.push([low.x, high.x].map(|x| end(vec3(x, low.y, along), 0.22)));
    }
    let floor = Mesh::plane((high - low).xz()).moved(Vec3::Y * (low.y - 0.01));
    let see_through = Material { blending: Blending::Alpha, ..Material::unlit(Color::WHITE) };
    for (tag, mesh, material) in
        [("floor", floor, Material::unlit(FLOOR)), ("box", Mesh::lines(lines), see_through)]
    {
        let entity = scene.create_entity(tag)?;
        scene.insert(entity, MeshComponent::new(&mesh, material))?;
    }
    let camera = scene.create_entity(Lab::TAG)?;
    scene.insert(
        camera,
        CameraComponent { least_aspect: 1.6, ..CameraComponent::perspective(32.0) },
    )?;
    scene.add_script(camera, Lab::new()?)?;
    Ok(scene)
}
