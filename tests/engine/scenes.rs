//! Entities, tags, groups and components.

use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use std::assert_matches;

#[derive(Clone, Debug, PartialEq)]
struct Fuel(u32);

#[test]
fn tags_are_unique_and_an_unnamed_entity_is_named_by_its_id() -> Result {
    let mut scene = Scene::new();
    let (car, unnamed) = (scene.create_entity("car")?, scene.create_entity("")?);
    assert_eq!(scene.tag(unnamed)?.as_str(), "Entity$1");
    assert_eq!(
        [scene.get_entity_by_tag("car")?, scene.get_entity_by_tag("Entity$1")?],
        [car, unnamed]
    );
    assert_matches!(scene.add_new_entity(unnamed, "car"), Err(Error::TagTaken(_)));
    assert_matches!(scene.create_entity("Entity$2"), Err(Error::TagReserved(_)));
    assert_matches!(scene.get_entity_by_tag("Entity$0"), Err(Error::NoSuchTag(_)));
    assert_eq!(scene.entities().count(), 2);
    Ok(())
}

#[test]
fn despawning_removes_the_whole_group_and_frees_its_tags() -> Result {
    let mut scene = Scene::new();
    let car = scene.create_entity("car")?;
    let axle = scene.add_new_entity(car, "axle")?;
    let wheel = scene.add_new_entity(axle, "wheel")?;
    scene.despawn(axle)?;
    assert!(scene.contains(car) && !scene.contains(wheel));
    assert!(!scene.get::<GroupComponent>(car)?.has_parts());
    let again = scene.create_entity("wheel")?;
    assert_eq!((scene.group_of(again)?, scene.pose(again)?), (None, Pose::IDENTITY));
    Ok(())
}

#[test]
fn every_use_of_a_dead_entity_is_an_error_even_when_its_id_is_recycled() -> Result {
    let mut scene = Scene::new();
    let dead = scene.create_entity("dead")?;
    scene.despawn(dead)?;
    let heir = scene.create_entity("heir")?;
    scene.insert(heir, Fuel(1))?;
    assert_eq!(heir.id(), dead.id());
    let results = [
        scene.despawn(dead),
        scene.pose(dead).map(drop),
        scene.transform(dead).map(drop),
        scene.tag(dead).map(drop),
        scene.add_new_entity(dead, "").map(drop),
        scene.parts(dead).map(drop),
        scene.insert(dead, Fuel(2)),
        scene.get_mut::<Fuel>(dead).map(drop),
        scene.remove::<Fuel>(dead).map(drop),
        scene.add_body(dead, Body::fixed(Shape::Ball(1.0))),
        scene.motion(dead).map(drop),
        scene.set_active_camera(dead),
    ];
    assert!(
        results.iter().all(|result| matches!(result, Err(Error::DeadEntity(_)))),
        "{results:?}"
    );
    Ok(())
}

#[test]
fn parts_keep_their_order_through_any_run_of_adding_and_despawning() -> Result {
    let (mut scene, mut random, mut expected) =
        (Scene::new(), Random::seed_from_u64(1), Vec::new());
    let group = scene.create_entity("group")?;
    for _ in 0..2000 {
        if expected.is_empty() || random.random_range(0..8) > expected.len() as u32 {
            expected.push(scene.add_new_entity(group, "")?);
        } else {
            scene
                .despawn(expected.remove(random.random_range(0..expected.len() as u32) as usize))?;
        }
        assert_eq!(scene.parts(group)?.collect::<Vec<_>>(), expected);
    }
    Ok(())
}

#[test]
fn an_entity_has_one_component_of_a_type_and_a_missing_one_is_named() -> Result {
    let mut scene = Scene::new();
    let car = scene.create_entity("car")?;
    scene.insert(car, Fuel(1))?;
    scene.insert(car, Fuel(2))?;
    scene.get_mut::<Fuel>(car)?.0 += 1;
    assert_eq!(scene.remove::<Fuel>(car)?, Fuel(3));
    assert_eq!(scene.get::<Fuel>(car).unwrap_err().to_string(), "\"car\" has no Fuel");
    Ok(())
}

#[test]
fn tags_and_poses_cannot_be_changed_behind_the_scenes_back() -> Result {
    let mut scene = Scene::new();
    let (a, b) = (scene.create_entity("a")?, scene.create_entity("b")?);
    assert_matches!(scene.insert(b, scene.tag(a)?), Err(Error::ManagedComponent("TagComponent")));
    assert_matches!(scene.remove::<TagComponent>(a), Err(Error::ManagedComponent(_)));
    assert_matches!(scene.get_mut::<TransformComponent>(a), Err(Error::ManagedComponent(_)));
    Ok(())
}

#[test]
fn a_scene_can_move_to_another_thread() {
    let scene = Scene::with_seed(3);
    let hash = scene.state_hash();
    assert_eq!(std::thread::spawn(move || scene.state_hash()).join().unwrap(), hash);
}
