//! Each setting's look and props.

use super::paddock::{KIDNEY, oval, setup};
use micro_machines::formats::read_track;
use micro_machines::rules::{Course, Footprint, PropKind, Setting};
use mm3d_engine::prelude::*;
use std::collections::HashSet;

/// More than this for one prop would take too much of a frame with no GPU.
const MOST_TRIANGLES: usize = 2200;

/// Every kind, with its model's pieces as one mesh.
fn models() -> Vec<(PropKind, Mesh)> {
    let line = |(name, _): &(&str, _)| format!("{{ kind = '{name}', at = [40, 200] }},");
    let props: String = PropKind::NAMES.iter().map(line).collect();
    let track =
        oval(&format!("table = {{ from = [-60, -20], to = [110, 260] }}\nprop = [{props}]"));
    let scene = setup(track, 0).scene().unwrap();
    let model = |(number, &(name, kind)): (usize, &(&str, PropKind))| {
        let parts =
            scene.parts(scene.get_entity_by_tag(&format!("{name} {number}")).unwrap()).unwrap();
        let piece = |part| Some(scene.get::<MeshComponent>(part).ok()?.mesh.clone());
        (kind, Mesh::merge(parts.filter_map(piece)))
    };
    (1..).zip(PropKind::NAMES).map(model).collect()
}

#[test]
fn no_two_kinds_of_prop_share_a_name() {
    let mut seen = HashSet::new();
    for (name, _) in PropKind::NAMES {
        assert!(seen.insert(name), "{name}");
    }
}

#[test]
fn every_setting_has_at_least_ten_kinds_of_prop() {
    for &(name, setting) in Setting::NAMES {
        assert!(PropKind::of(setting).len() >= 10, "{name}");
    }
}

#[test]
fn every_kind_of_prop_has_a_light_model_that_fills_its_footprint() {
    let mut faults = Vec::new();
    for (kind, mesh) in models() {
        let corners = || mesh.vertices().iter().map(|vertex| vertex.position);
        let (low, high) =
            (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max));
        let (size, is_low_enough) = match kind.footprint() {
            Footprint::Round { radius, .. } => (Vec2::splat(2.0 * radius), true),
            Footprint::Block(size) => (size.xz(), true),
            Footprint::Flat(size) => (size, high.y < 0.4),
        };
        // A car must never hit what cannot be seen.
        let filled = ((high - low).xz() / size).min_element() > 0.7;
        let triangles = mesh.triangles().len();
        if !(filled && is_low_enough && (1..=MOST_TRIANGLES).contains(&triangles)) {
            faults
                .push(format!("{}: {triangles} triangles from {low:.1} to {high:.1}", kind.name()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_setting_scatters_a_variety_of_its_own_props_and_no_landmarks() {
    for &(name, setting) in Setting::NAMES {
        let track = read_track(&KIDNEY.replace("breakfast", name)).unwrap();
        let course = Course::new(track);
        let kinds: HashSet<PropKind> = course.track.props.iter().map(|prop| prop.kind).collect();
        assert!(kinds.len() >= 6, "{name}: {kinds:?}");
        for kind in kinds {
            assert!(kind.scattered && PropKind::of(setting).contains(&kind), "{name}: {kind:?}");
        }
    }
}
