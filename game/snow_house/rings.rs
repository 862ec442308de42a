//! Three rings on plinths, with two sets of materials.

use super::furniture::{add_shadow, polished};
use super::house::FLOOR;
use super::{indoors, obstacle, post, put};
use crate::world::Modelling;
use mm3d_engine::prelude::*;

const PLINTH: f32 = 11.0;
const RADIUS: f32 = 4.6;
const THICKNESS: f32 = 1.5;
const RADIANS_PER_SECOND: f32 = 0.5;
/// Beyond this distance a ring has fewer triangles.
const DETAIL: f32 = 75.0;

pub const SETS: [&str; 2] = ["gold, silver, copper", "jade, rubber, ember"];

fn tag(index: usize) -> String {
    format!("ring {}", index + 1)
}

pub fn add(scene: &mut Scene) -> Result {
    let plinth = [
        [4.6, 0.0],
        [4.6, 1.2],
        [2.6, 2.2],
        [2.2, PLINTH - 2.0],
        [3.6, PLINTH - 0.8],
        [3.6, PLINTH],
        [0.0, PLINTH],
    ];
    let plinth = Mesh::lathe(&plinth.map(Vec2::from), 12);
    let [far, near] = [[14, 6], [28, 12]].map(|[segments, sides]| {
        Mesh::torus(RADIUS, THICKNESS, segments, sides).tilted(90.0, 0.0, 0.0)
    });
    for index in 0..3 {
        let place = vec3(41.0, FLOOR, 19.0 * (index as f32 - 1.0));
        put(scene, "", &plinth, Material { color: Color::hex(0xe4e0dc), ..indoors() }, place)?;
        add_shadow(scene, &plinth, place)?;
        obstacle(scene, post(RADIUS), place.xz())?;
        let ring = put(
            scene,
            &tag(index),
            &near,
            indoors(),
            place + Vec3::Y * (PLINTH + RADIUS + THICKNESS),
        )?;
        scene.get_mut::<MeshComponent>(ring)?.distant = Some((DETAIL, far.clone()));
        scene.transform(ring)?.rotate(Quat::from_rotation_y(0.6 + 0.5 * index as f32));
        scene.add_script(ring, |ctx: &mut Context| {
            ctx.transform()?.rotate(Quat::from_rotation_y(RADIANS_PER_SECOND * ctx.dt));
            Ok(())
        })?;
    }
    Ok(())
}

pub fn dress(scene: &mut Scene, set: usize, room: &Texture) -> Result {
    let materials = match set {
        0 => [polished(0xffd840, 0.7), polished(0xf0f8ff, 0.6), polished(0xff9870, 0.6)],
        _ => [
            polished(0x30b878, 0.08),
            Material { color: Color::hex(0x3858c0), ..indoors() },
            Material { emissive: Color::hex(0xd02810), ..polished(0xa02818, 0.0) },
        ],
    };
    for (index, material) in materials.into_iter().enumerate() {
        scene.get_mut::<MeshComponent>(&tag(index))?.material =
            Material { surroundings: Some(room.clone()), ..material };
    }
    Ok(())
}
