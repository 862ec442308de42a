//! The ramps that stand on the road.

use super::looks::look;
use super::{add_model, daylight, lay_shadow, outline};
use crate::rules::{RAMP_HEIGHT, RAMP_SIZE, Track, upright};
use mm3d_engine::prelude::*;

pub fn add(scene: &mut Scene, track: &Track) -> Result {
    if track.ramps.is_empty() {
        return Ok(());
    }
    let model = (look(track.setting).ramp)(vec3(RAMP_SIZE.x, RAMP_HEIGHT, RAMP_SIZE.y));
    let wedge = [[0.0, 0.0], [0.0, -RAMP_SIZE.y], [RAMP_HEIGHT, -RAMP_SIZE.y]];
    let corners: Vec<Vec3> =
        wedge.iter().flat_map(|&[y, z]| [-0.5, 0.5].map(|x| vec3(x * RAMP_SIZE.x, y, z))).collect();

    for &along in &track.ramps {
        let foot = track.road.point(along, 0.0);
        let rotation = upright(track.road.direction(along + RAMP_SIZE.y / 2.0));
        let ramp = scene.create_entity("")?;
        scene.transform(ramp)?.translate_to(foot).rotate_to(rotation);
        scene.add_body(ramp, Body { bounce: 0.0, ..Body::fixed(Shape::Hull(corners.clone())) })?;
        add_model(scene, ramp, &model)?;
        if let Some(top) = track.top(foot.xz()).filter(|top| top.is_at(foot.y)) {
            lay_shadow(scene, &daylight::bake(outline(&model).turned(rotation)), foot.xz(), top)?;
        }
    }
    Ok(())
}
