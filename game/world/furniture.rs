//! The furniture on and beside the main table.

use super::looks::Look;
use super::modelling::Modelling;
use super::room::FLOOR;
use super::{add_still, daylight, lay_shadow, table};
use crate::rules::{Top, Track, above};
use crate::scripts::Fades;
use mm3d_engine::prelude::*;

/// How far below its top something that stands on the floor is solid.
const DEPTH: f32 = 3.0;

pub fn add(scene: &mut Scene, track: &Track, look: &Look) -> Result {
    for (index, &top) in track.furniture.iter().enumerate() {
        let (foot, depth) = if top.on_table { (0.0, top.height) } else { (FLOOR, DEPTH) };
        let size = above(top.area.size(), top.height - foot);
        let entity = scene.create_entity(format!("furniture {}", index + 1))?;
        table::make_solid(scene, entity, top, depth)?;
        scene.insert(entity, Fades::default())?;
        for piece in (look.furniture)(size) {
            add_still(
                scene,
                entity,
                &piece.mesh.at(0.0, depth / 2.0 - size.y, 0.0),
                piece.material,
            )?;
        }
        if top.on_table {
            let block = Mesh::cuboid(size).at(0.0, size.y / 2.0, 0.0);
            lay_shadow(scene, &daylight::bake(block), top.area.centre(), Top::main(track.table))?;
        }
    }
    Ok(())
}
