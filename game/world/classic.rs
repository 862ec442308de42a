//! The table of the original game, in a garden, and the curiosities that stand on it.

use super::looks::look;
use super::modelling::{Modelling, oval, turned};
use super::{add_still, add_table, daylight, hazards, layer, room, skies, textures};
use crate::rules::{Course, Hazard, above};
use crate::scripts::classic::{Booster, Crossing, Flame};
use mm3d_engine::assets::{Noise, paint};
use mm3d_engine::math::smoothstep;
use mm3d_engine::prelude::*;

/// Towards the sun as it is seen, low over the first straight, and as it lights the table.
const SUN_SEEN: Vec3 = vec3(0.93, 0.155, -0.33);
const SUN_FELT: Vec3 = vec3(0.66, 0.72, -0.2);

const CANDLES: [Vec2; 6] = [
    vec2(-19.0, 0.0),
    vec2(19.0, 0.0),
    vec2(-0.5, 14.6),
    vec2(13.0, 14.4),
    vec2(13.0, -14.4),
    vec2(-10.0, -14.4),
];
const TREES: [(Vec2, f32); 7] = [
    (vec2(30.3, 14.2), 7.0),
    (vec2(29.5, -13.0), 9.5),
    (vec2(-30.3, 14.2), 7.0),
    (vec2(-29.5, -13.0), 7.5),
    (vec2(-0.5, -12.5), 7.0),
    (vec2(13.0, 3.4), 8.0),
    (vec2(6.5, -13.8), 5.5),
];
/// Each pad's distance along the road.
const BOOSTERS: [f32; 2] = [18.5, 79.0];
const SHINY_PATCH: Vec2 = vec2(-1.5, 9.3);
const CUBE: Vec2 = vec2(-0.5, 2.6);
const GLASS: Vec2 = vec2(6.5, 3.9);

/// What the scene wires its switches to.
pub struct Fittings {
    pub suns: Vec<(Entity, f32)>,
    pub moon: (Entity, f32),
    pub candles: Vec<(Entity, f32)>,
    pub wood: Vec<Entity>,
    pub bumps: Texture,
}

/// A soft white dot, for sparks and glows.
pub fn dot() -> Texture {
    textures::soft_disc(0.3)
}

/// By night and by day.
pub fn environments() -> [Environment; 2] {
    [(false, [0x3c4468, 0x24222e, 0x1c2440]), (true, [0xbcc4d6, 0xb8a890, 0xdfe3e8])].map(
        |(day, colors)| {
            let [sky, ground, haze] = colors.map(Color::hex);
            let (skybox, fog) = (
                Some(skies::garden(SUN_SEEN.normalize(), day)),
                Some(Fog { color: haze, distance: 19.0 }),
            );
            Environment {
                skybox,
                fog,
                sky,
                ground,
                shadow_distance: 48.0,
                ..Environment::default()
            }
        },
    )
}

/// Adds everything but the car and the cameras.
pub fn add(scene: &mut Scene, course: &Course) -> Result<Fittings> {
    add_table(&mut super::Stock::default(), scene, course, true, 1)?;
    let top = scene.get_entity_by_tag("table top")?;
    let bumps_of = |&part: &Entity| {
        Some(scene.get::<MeshComponent>(part).ok()?.material.normal_map.as_ref()?.texture.clone())
    };
    let wood: Vec<Entity> = scene.parts(top)?.filter(|part| bumps_of(part).is_some()).collect();
    let bumps = wood.iter().find_map(bumps_of).ok_or("the table has no grain")?;
    room::add_frame(scene, top, &course.track.table)?;

    add_still(scene, top, &room::rim(&course.track.table), Material::glossy(Color::WHITE))?;
    for hazard in &course.track.hazards {
        let Hazard::Mover(mover) = *hazard else { continue };
        let (orange, moving) = hazards::add_mover(scene, mover, &look(course.track.setting))?;
        scene.add_script(orange, Crossing::new(mover.patrol, moving.parts[0]))?;
    }
    add_trees(scene)?;
    add_boosters(scene, course)?;
    let grain = scene.get::<MeshComponent>(wood[0])?.material.texture.clone();
    add_shiny_things(scene, grain)?;
    add_flag(scene, course.track.road.place(0.0, course.track.road.half_width + 1.1))?;

    let mut sun = |tag: &str, from: Vec3, light: LightComponent| -> Result<(Entity, f32)> {
        let entity = scene.create_entity(tag)?;
        scene.transform(entity)?.look_at(-from);
        scene.insert(entity, light).map(|()| (entity, light.intensity))
    };
    let warm = Color::hex(0xffecd0);
    let suns = vec![
        sun("sun", SUN_FELT, LightComponent::sun(warm, 0.85))?,
        sun(
            "sun's flare",
            SUN_SEEN,
            LightComponent { flare: true, ..LightComponent::sun(warm, 0.1) },
        )?,
    ];
    let moon = sun("moon", SUN_FELT, LightComponent::sun(Color::hex(0xa8b8ff), 0.03))?;
    Ok(Fittings { suns, moon, candles: add_candles(scene)?, wood, bumps })
}

/// Something that stands at `place`, that the car can hit, with a shadow under it.
fn stand(
    scene: &mut Scene,
    tag: &str,
    place: Vec2,
    look: MeshComponent,
    shape: Shape,
    shadow: f32,
) -> Result<Entity> {
    let entity = scene.create_entity(tag)?;
    scene.transform(entity)?.translate_to(above(place, 0.0));
    scene.insert(entity, look)?;
    scene.insert(
        entity,
        BlobShadowComponent { height: 0.18 * shadow, ..daylight::round_blob(shadow) },
    )?;
    scene.add_body(entity, Body { bounce: 0.5, ..Body::fixed(shape) }).map(|()| entity)
}

fn add_candles(scene: &mut Scene) -> Result<Vec<(Entity, f32)>> {
    const BRIGHTNESS: f32 = 1.7;
    let candle = turned(
        12,
        &[
            (
                0xe0a838,
                &[
                    [1.0, 0.0],
                    [0.95, 0.16],
                    [0.4, 0.32],
                    [0.22, 0.8],
                    [0.5, 1.1],
                    [0.62, 1.3],
                    [0.36, 1.3],
                ],
            ),
            (0xfff3dc, &[[0.36, 3.0], [0.28, 3.06], [0.04, 2.98]]),
            (0x2a2020, &[[0.03, 3.25], [0.0, 3.25]]),
        ],
    );
    // Wax glows with the flame above it, which no face of it looks at.
    let (look, dot) = (
        MeshComponent::new(
            &candle,
            Material { emissive: Color::hex(0x8c7454), ..Material::glossy(Color::WHITE) },
        ),
        dot(),
    );
    let add = |(index, place): (usize, Vec2)| {
        let stick = stand(
            scene,
            "",
            place,
            look.clone(),
            Shape::Cylinder { radius: 0.9, height: 6.0 },
            2.8,
        )?;
        let flame = scene.add_new_entity(stick, format!("candle {}", index + 1))?;
        scene.transform(flame)?.translate(Vec3::Y * 3.45);
        scene.insert(flame, LightComponent::point(Color::hex(0xffc078), BRIGHTNESS, 13.0))?;
        scene
            .add_script(flame, Flame { light: flame, dot: dot.clone(), size: 1.8, candle: true })
            .map(|()| (flame, BRIGHTNESS))
    };
    CANDLES.into_iter().enumerate().map(add).collect()
}

/// Each is one cut-out picture that turns to face the camera.
fn add_trees(scene: &mut Scene) -> Result {
    let picture = Texture::new(|| {
        let mut image = paint(192, 256, |at| {
            let trunk =
                (at.x - 0.5).abs() < 0.028 + 0.06 * smoothstep(0.88, 1.04, at.y) && at.y > 0.5;
            let bark = Color::hex(0x7a5030)
                .shaded(1.15 - 5.0 * (at.x - 0.46) - 0.25 * Noise(1).smooth(at, [60, 12]));
            if trunk { bark } else { Color::hex(0x3c7a34).alpha(0.0) }
        });
        for leaf in 0..900 {
            let chance = |which| Noise(5).cell(leaf, which);
            let (clump, height) = ((chance(0) * 11.0).floor(), leaf as f32 / 900.0);
            let middle = Vec2::from_angle(2.4 * clump) * (clump / 10.0).sqrt() * vec2(55.0, 62.0);
            let stray = Vec2::from_angle(7.0 * chance(1)) * 29.0 * chance(2).sqrt();
            let light = 0.25 + 0.45 * height - 0.009 * stray.y - 0.003 * middle.y + 0.2 * chance(3);
            textures::splat(
                &mut image,
                vec2(96.0, 102.0) + middle + stray,
                4.0 + 3.0 * chance(4),
                Color::hex(0x1e5a2c).mix(Color::hex(0xa6d84a), light),
            );
        }
        image
    });
    let material =
        Material { blending: Blending::CutOut(0.5), ..Material::default().textured(&picture) };
    for (place, height) in TREES {
        // Normals that point up light it like the table, whichever way it has turned.
        let sheet = Mesh::plane(vec2(0.75, 1.0) * height)
            .tilted(90.0, 0.0, 0.0)
            .at(0.0, height / 2.0, 0.2)
            .edited(|vertex| vertex.normal = Vec3::Y);
        let look = MeshComponent {
            billboard: Some(Billboard::Facing),
            ..MeshComponent::new(&sheet, material.clone())
        };
        stand(scene, "", place, look, Shape::Cylinder { radius: 0.3, height }, 0.38 * height)?;
    }
    Ok(())
}

fn add_boosters(scene: &mut Scene, course: &Course) -> Result {
    let chevrons = Texture::new(|| {
        paint(96, 128, |at| {
            let stripe = smoothstep(
                0.24,
                0.2,
                ((3.0 * at.y - 1.3 * (at.x - 0.5).abs() + 2.2).fract() - 0.5).abs(),
            );
            let inside = smoothstep(0.44, 0.425, (at - 0.5).abs().max_element());
            Color::WHITE.mix(Color::hex(0x1668e0).mix(Color::hex(0xffe63c), stripe), inside)
        })
    });
    let look = MeshComponent::new(
        &Mesh::plane(vec2(2.2, 3.0)),
        Material::unlit(Color::WHITE).textured(&chevrons),
    );
    for (along, number) in BOOSTERS.into_iter().zip(1..) {
        let (road, pad) = (&course.track.road, scene.create_entity(format!("booster {number}"))?);
        scene
            .transform(pad)?
            .look_at(above(road.direction(along), 0.0))
            .translate_to(above(road.place(along, 0.0), layer::MAT));
        scene.insert(pad, MeshComponent { casts_shadow: false, ..look.clone() })?;
        scene.add_body(pad, Body::sensor(Shape::Cuboid(vec3(2.0, 1.0, 2.6))))?;
        scene.add_script(pad, Booster)?;
    }
    Ok(())
}

/// The polished patch, the chrome cube and the tumbler.
fn add_shiny_things(scene: &mut Scene, wood: Option<Texture>) -> Result {
    let patch = scene.create_entity("shiny patch")?;
    scene.transform(patch)?.translate_to(above(SHINY_PATCH, layer::SHADOW + 0.01));
    let disc = Mesh::polygon(&oval(vec2(3.6, 2.5), 28))
        .edited(|vertex| vertex.uv = (SHINY_PATCH + vertex.position.xz()) / textures::WOOD_SPAN);
    let polish = MeshComponent::new(
        &disc,
        Material { texture: wood, ..Material::matt(Color::hex(0xd89058)) },
    );
    scene.insert(patch, MeshComponent { casts_shadow: false, ..polish })?;
    scene.insert(patch, MirrorComponent { strength: 0.42 })?;

    let surroundings = Texture::cube_target(224);
    let chrome = Material {
        reflectivity: 0.9,
        surroundings: Some(surroundings.clone()),
        always_fine: true,
        ..Material::glossy(Color::hex(0xf0f4ff))
    };
    let look =
        MeshComponent::new(&Mesh::rounded_box(Vec3::splat(2.8), 0.22, 2).at(0.0, 1.4, 0.0), chrome);
    let cube = stand(scene, "chrome cube", CUBE, look, Shape::Cuboid(vec3(2.8, 5.6, 2.8)), 5.0)?;
    scene.transform(cube)?.rotate(euler_degrees(0.0, 32.0, 0.0));
    let eye = scene.add_new_entity(cube, "chrome cube's eye")?;
    scene.transform(eye)?.translate(Vec3::Y * 1.4);
    scene.insert(
        eye,
        CameraComponent {
            near: 1.0,
            far: 60.0,
            output: Output::Texture(surroundings),
            ..CameraComponent::default()
        },
    )?;

    let tumbler = turned(
        20,
        &[(
            0xffffff,
            &[
                [1.1, 0.05],
                [1.15, 0.45],
                [1.45, 3.7],
                [1.38, 3.78],
                [1.3, 3.7],
                [1.0, 0.5],
                [0.0, 0.45],
            ],
        )],
    );
    let thick = |vertex: &Vertex| {
        Color::WHITE.alpha(if (0.6..3.72).contains(&vertex.position.y) { 0.4 } else { 0.9 })
    };
    let glass = Material {
        specular: 1.2,
        shininess: 30.0,
        blending: Blending::Alpha,
        two_sided: true,
        reflectivity: 0.1,
        ..Material::matt(Color::hex(0xc4ecff).alpha(0.42))
    };
    let look = MeshComponent::new(&tumbler.painted(thick), glass);
    stand(scene, "glass", GLASS, look, Shape::Cylinder { radius: 1.2, height: 7.4 }, 2.2).map(drop)
}

fn add_flag(scene: &mut Scene, place: Vec2) -> Result {
    let pole = turned(
        8,
        &[
            (0xfffefa, &[[0.45, 0.0], [0.45, 0.3], [0.07, 0.32]]),
            (0xe8c890, &[[0.06, 4.3], [0.0, 4.5]]),
        ],
    );
    let flag = stand(
        scene,
        "flag",
        place,
        MeshComponent::new(&pole, Color::WHITE),
        Shape::Cylinder { radius: 0.45, height: 2.0 },
        1.4,
    )?;
    let cloth = Mesh::grid(9, 2, |column, row| {
        let out = column as f32 / 8.0;
        let ripple = 0.22 * out * mm3d_engine::math::sin(8.0 * out);
        Vertex::new(
            vec3(ripple, 4.25 - 1.4 * row as f32 - 0.25 * out * out, 2.2 * out),
            Vec3::X,
            vec2(3.0 * out, 2.0 * row as f32),
        )
    });
    let part = scene.add_new_entity(flag, "")?;
    scene.insert(
        part,
        MeshComponent::new(
            &cloth.smoothed(),
            Material { two_sided: true, ..Material::default().textured(&textures::chequers()) },
        ),
    )
}
