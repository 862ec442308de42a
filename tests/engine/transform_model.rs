//! `Transform` against the reference cases, and against an independent model that stores world poses.

use glam::{DQuat, DVec3};
use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use serde_json::Value;

#[track_caller]
fn assert_matrix(found: [f32; 12], expected: &[f64], context: &str) {
    let largest = expected.iter().fold(1.0f64, |largest, value| largest.max(value.abs()));
    let close =
        found.iter().zip(expected).all(|(&a, b)| (f64::from(a) - b).abs() <= 2e-4 * largest);
    assert!(close, "{context}\nexpected {expected:?}\n   found {found:?}");
}

#[test]
fn every_reference_case_gives_its_world_matrices() -> Result {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../data/transform_cases.json")).unwrap();
    assert!(cases.len() > 20);
    let numbers = |value: &Value| -> Vec<f64> {
        value.as_array().unwrap().iter().map(|n| n.as_f64().unwrap()).collect()
    };
    for case in &cases {
        let mut scene = Scene::new();
        for step in case["steps"].as_array().unwrap() {
            let (operation, tag) = (step["op"].as_str().unwrap(), step["entity"].as_str().unwrap());
            if operation == "create" {
                match step["group"].as_str() {
                    Some(group) => scene.add_new_entity(scene.get_entity_by_tag(group)?, tag)?,
                    None => scene.create_entity(tag)?,
                };
                continue;
            }
            let value: Vec<f32> = numbers(&step["value"]).into_iter().map(|n| n as f32).collect();
            let mut transform = scene.transform(scene.get_entity_by_tag(tag)?)?;
            transform.apply_to_group(step["apply_to_group"].as_bool().unwrap());
            match operation {
                "translate" => transform.translate(Vec3::from_slice(&value)),
                "translate_to" => transform.translate_to(Vec3::from_slice(&value)),
                "rotate" => transform.rotate(Quat::from_slice(&value)),
                "rotate_to" => transform.rotate_to(Quat::from_slice(&value)),
                "scale" => transform.scale(Vec3::from_slice(&value)),
                "scale_to" => transform.scale_to(Vec3::from_slice(&value)),
                other => panic!("unknown operation {other}"),
            }
            .check()?;
        }
        for (tag, expected) in case["world"].as_object().unwrap() {
            let found = scene.pose(scene.get_entity_by_tag(tag)?)?.matrix().to_cols_array();
            assert_matrix(found, &numbers(expected), &format!("{tag} in {}", case["name"]));
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Node {
    entity: Entity,
    group: Option<usize>,
    position: DVec3,
    rotation: DQuat,
    scale: DVec3,
}

/// Follows the rules word for word: every operation visits every part. Groups come before their parts.
#[derive(Default)]
struct Model(Vec<Node>);

impl Model {
    fn members(&self, top: usize, whole_group: bool) -> Vec<usize> {
        let mut members = vec![top];
        for index in (top + 1..self.0.len()).filter(|_| whole_group) {
            if self.0[index].group.is_some_and(|group| members.contains(&group)) {
                members.push(index);
            }
        }
        members
    }

    fn translate(&mut self, top: usize, whole_group: bool, step: DVec3) {
        self.members(top, whole_group).into_iter().for_each(|index| self.0[index].position += step);
    }

    fn rotate(&mut self, top: usize, whole_group: bool, turn: DQuat) {
        let pivot = self.0[top].position;
        for index in self.members(top, whole_group) {
            let node = &mut self.0[index];
            (node.position, node.rotation) =
                (pivot + turn * (node.position - pivot), (turn * node.rotation).normalize());
        }
    }

    fn scale(&mut self, top: usize, whole_group: bool, factor: DVec3) {
        let (before, mirror) = (self.0.clone(), glam::DMat3::from_diagonal(factor.signum()));
        for index in self.members(top, whole_group) {
            self.0[index].scale *= factor;
            let Some(group) = before[index].group.filter(|_| index != top) else { continue };
            let (was, is) = (before[group], self.0[group]);
            let offset = was.rotation.inverse() * (before[index].position - was.position);
            let relative = glam::DMat3::from_quat(was.rotation.inverse() * before[index].rotation);
            self.0[index].position = is.position + is.rotation * (offset * factor);
            self.0[index].rotation =
                (is.rotation * DQuat::from_mat3(&(mirror * relative * mirror))).normalize();
        }
    }
}

fn random_operation(scene: &mut Scene, model: &mut Model, random: &mut Random) -> Result {
    let (index, whole) =
        (random.random_range(0..model.0.len() as u32) as usize, random.random_ratio(2, 3));
    let vector = Vec3::from_array(std::array::from_fn(|_| random.random_range(-4.0..4.0)));
    let (turn, factor) =
        (Quat::from_scaled_axis(vector), vector.map(|v| (0.6 + v.abs() / 4.0).copysign(v + 3.0)));
    let node = model.0[index];
    let mut transform = scene.transform(node.entity)?;
    transform.apply_to_group(whole);
    match random.random_range(0..6u32) {
        0 => (transform.translate(vector), model.translate(index, whole, vector.as_dvec3())),
        1 => (
            transform.translate_to(vector),
            model.translate(index, whole, vector.as_dvec3() - node.position),
        ),
        2 => (transform.rotate(turn), model.rotate(index, whole, turn.as_dquat().normalize())),
        3 => (
            transform.rotate_to(turn),
            model.rotate(index, whole, turn.as_dquat().normalize() * node.rotation.inverse()),
        ),
        4 => (transform.scale(factor), model.scale(index, whole, factor.as_dvec3())),
        _ => {
            (transform.scale_to(factor), model.scale(index, whole, factor.as_dvec3() / node.scale))
        }
    }
    .0
    .check()
}

#[test]
fn random_operations_on_random_groups_agree_with_the_model() -> Result {
    for seed in 0..400 {
        let (mut scene, mut model, mut random) =
            (Scene::new(), Model::default(), Random::seed_from_u64(seed));
        let mut matrices = Vec::new();
        for step in 0..60 {
            if model.0.is_empty() || random.random_ratio(1, 5) {
                let group = Some(random.random_range(0..=model.0.len() as u32) as usize)
                    .filter(|&i| i < model.0.len());
                let (entity, position, rotation) = match group.map(|group| model.0[group]) {
                    Some(node) => {
                        (scene.add_new_entity(node.entity, "")?, node.position, node.rotation)
                    }
                    None => (scene.create_entity("")?, DVec3::ZERO, DQuat::IDENTITY),
                };
                model.0.push(Node { entity, group, position, rotation, scale: DVec3::ONE });
            } else {
                random_operation(&mut scene, &mut model, &mut random)?;
            }
            // Reading only some poses leaves a changing mix of fresh and stale ones.
            scene.world_matrices(&mut matrices);
            for node in &model.0 {
                let expected = glam::DAffine3::from_scale_rotation_translation(
                    node.scale,
                    node.rotation,
                    node.position,
                );
                let (expected, context) =
                    (expected.to_cols_array(), format!("seed {seed}, step {step}"));
                assert_matrix(
                    matrices[node.entity.id() as usize].to_cols_array(),
                    &expected,
                    &context,
                );
                if random.random_ratio(1, 3) {
                    assert_matrix(
                        scene.pose(node.entity)?.matrix().to_cols_array(),
                        &expected,
                        &context,
                    );
                }
            }
        }
    }
    Ok(())
}
