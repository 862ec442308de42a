//! The mesh builders make closed solids of the right size that face outward.

use mm3d_engine::prelude::*;
use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

/// An L, three squares in area, clockwise.
const ELL: [Vec2; 6] = [
    vec2(0.0, 0.0),
    vec2(0.0, 2.0),
    vec2(1.0, 2.0),
    vec2(1.0, 1.0),
    vec2(2.0, 1.0),
    vec2(2.0, 0.0),
];

/// Each solid, and its volume by geometry.
pub fn solids() -> Vec<(&'static str, Mesh, f32)> {
    let circle: Vec<Vec2> =
        (0..48).map(|i| Vec2::from_angle(TAU * i as f32 / 48.0) * 0.3).collect();
    let coil: Vec<Vec3> = (0..=60)
        .map(|i| {
            Vec2::from_angle(0.15 * i as f32).extend(0.02 * i as f32 - 0.6).xzy()
                * vec3(0.7, 1.0, 0.7)
        })
        .collect();
    let coil_length: f32 = coil.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let cup =
        [[0.0, -0.5], [1.0, -0.5], [1.0, 0.5], [0.8, 0.5], [0.8, 0.0], [0.0, 0.0]].map(Vec2::from);
    vec![
        ("cuboid", Mesh::cuboid(vec3(1.0, 2.0, 1.5)), 3.0),
        (
            "rounded box",
            Mesh::rounded_box(Vec3::splat(1.6), 0.3, 5),
            1.0 + 6.0 * 0.3 + 3.0 * PI * 0.09 + 4.0 / 3.0 * PI * 0.027,
        ),
        ("sphere", Mesh::sphere(1.0, 64), 4.0 / 3.0 * PI),
        ("cylinder", Mesh::cylinder(0.8, 1.5, 64), PI * 0.64 * 1.5),
        ("cone", Mesh::cone(1.0, 2.0, 64), PI * 2.0 / 3.0),
        ("torus", Mesh::torus(0.8, 0.3, 64, 48), 2.0 * PI * PI * 0.8 * 0.09),
        ("lathe", Mesh::lathe(&cup, 64), PI * (1.0 - 0.64 * 0.5)),
        ("sweep", Mesh::sweep(&circle, &coil), PI * 0.09 * coil_length),
        ("extrusion", Mesh::extrusion(&ELL, 0.5).moved(vec3(-1.0, 0.0, -1.0)), 1.5),
        ("mirrored", Mesh::cone(1.0, 1.0, 64).scaled(vec3(1.0, -2.0, 0.5)), PI / 3.0),
    ]
}

#[test]
fn every_solid_has_the_volume_that_geometry_gives_it() {
    for (name, mesh, expected) in solids() {
        let volume: f32 = mesh.corners().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        assert!((volume / expected - 1.0).abs() < 0.015, "{name}: {volume}, expected {expected}");
    }
}

#[test]
fn every_solid_is_watertight() {
    for (name, mesh, _) in solids() {
        let mut balance = HashMap::<_, i32>::new();
        for corners in mesh.corners() {
            let [a, b, c] = corners.map(|corner| (corner * 1240.0).round().as_ivec3().to_array());
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *balance.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
            }
        }
        assert!(balance.values().all(|&balance| balance == 0), "{name} has an open edge");
    }
}

#[test]
fn normals_are_of_unit_length_and_agree_with_their_triangles_and_bounds_hold_every_vertex() {
    let flat = [("plane", Mesh::plane(vec2(2.0, 3.0)), 0.0), ("polygon", Mesh::polygon(&ELL), 0.0)];
    for (name, mesh, _) in solids().into_iter().chain(flat) {
        for (triangle, [a, b, c]) in mesh.triangles().iter().zip(mesh.corners()) {
            for vertex in triangle.map(|index| mesh.vertices()[index as usize]) {
                assert!(vertex.normal.is_normalized() && vertex.uv.is_finite(), "{name}");
                assert!(vertex.normal.dot((b - a).cross(c - a).normalize()) > 0.8, "{name}");
                assert!(
                    vertex.position.distance(mesh.bounds().centre) <= mesh.bounds().radius * 1.0001,
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn an_extrusion_stands_on_its_outline() {
    let mesh = Mesh::extrusion(&[vec2(1.0, 5.0), vec2(3.0, 5.0), vec2(1.0, 6.0)], 2.0);
    let has = |corner: Vec3| {
        mesh.vertices().iter().any(|vertex| vertex.position.abs_diff_eq(corner, 1e-5))
    };
    assert!(has(vec3(3.0, 0.0, 5.0)) && has(vec3(1.0, 2.0, 6.0)));
}

#[test]
fn too_little_to_build_from_gives_an_empty_mesh_and_a_wrong_index_an_error() {
    let empty = [
        Mesh::lathe(&[], 0),
        Mesh::lathe(&[Vec2::X], 8),
        Mesh::sweep(&ELL, &[Vec3::X]),
        Mesh::extrusion(&[], 1.0),
        Mesh::cuboid(Vec3::ZERO),
        Mesh::sphere(0.0, 0),
    ];
    assert!(empty.iter().all(|mesh| mesh.triangles().is_empty()));
    let vertex = Vertex::new(Vec3::ZERO, Vec3::Y, Vec2::ZERO);
    assert_eq!(
        Mesh::new(vec![vertex; 3], vec![[0, 1, 3]]).unwrap_err().to_string(),
        "a triangle uses vertex 3 of only 3"
    );
}

#[test]
fn a_tapered_sweep_narrows_and_its_normals_lean_as_a_cones_do() {
    let circle: Vec<Vec2> =
        (0..16).map(|step| Vec2::from_angle(std::f32::consts::TAU * step as f32 / 16.0)).collect();
    let horn = Mesh::tapered_sweep(&circle, &[Vec3::ZERO, Vec3::X, Vec3::X * 2.0], |along| {
        3.0 - 2.0 * along
    });
    for Vertex { position, normal, .. } in horn.vertices() {
        assert!((position.yz().length() - (3.0 - position.x)).abs() < 1e-5);
        let expected = position.with_x(0.0).normalize().with_x(1.0).normalize();
        assert!(normal.distance(expected) < 1e-3 || normal.x.abs() > 0.999, "{normal}");
    }
}
