//! Scenes that show one model, or one image.

use crate::scripts::DebugKeys;
use crate::scripts::viewer::{Caption, ImageFrame, Turntable};
use crate::world;
use mm3d_engine::assets::load_image;
use mm3d_engine::assets::{Sampling, paint};
use mm3d_engine::prelude::*;
use std::io::Write;
use std::path::Path;

/// The size of what a viewer shows, in the file's own units. The entity "camera" has it.
#[derive(Clone, Copy, Debug)]
pub struct Measures {
    pub triangles: usize,
    pub low: Vec3,
    pub high: Vec3,
    pub area: f64,
}

impl Measures {
    pub fn of(scene: &Scene) -> Result<Self> {
        let mut all = Self { triangles: 0, low: Vec3::MAX, high: Vec3::MIN, area: 0.0 };
        each_mesh(scene, |mesh, matrix| {
            for point in
                mesh.vertices().iter().map(|vertex| matrix.transform_point3(vertex.position))
            {
                (all.low, all.high) = (all.low.min(point), all.high.max(point));
            }
            let side = |from: Vec3, to: Vec3| matrix.transform_vector3(to - from).as_dvec3();
            all.area += mesh
                .corners()
                .map(|[a, b, c]| side(a, b).cross(side(a, c)).length() / 2.0)
                .sum::<f64>();
            all.triangles += mesh.triangles().len();
        })?;
        Ok(if all.low.x > all.high.x {
            Self { low: Vec3::ZERO, high: Vec3::ZERO, ..all }
        } else {
            all
        })
    }
}

fn each_mesh(scene: &Scene, mut visit: impl FnMut(&Mesh, Affine3A)) -> Result {
    for (entity, look) in scene.query::<&MeshComponent>() {
        visit(&look.mesh, scene.pose(entity)?.matrix());
    }
    Ok(())
}

/// With a `caption`, that and the controls are written over the picture.
fn model_viewer(model: &Model, caption: Option<String>) -> Result<Scene> {
    let mut scene = Scene::new();
    let group = scene.add_model(model, "model")?;
    let measures @ Measures { low, high, triangles, .. } = Measures::of(&scene)?;
    scene.query_mut::<&mut MeshComponent>()?.for_each(|(_, look)| look.material.always_fine = true);
    // At the origin and one unit in radius, any model suits the same camera, shadows and lens.
    let shrink = Some(2.0 / low.distance(high))
        .filter(|shrink| shrink.is_normal())
        .unwrap_or(1.0)
        .clamp(1e-13, 1e13);
    scene
        .transform(group)?
        .scale(Vec3::splat(shrink))
        .translate_to(-low.midpoint(high) * shrink)
        .check()?;
    scene.environment = Environment {
        skybox: Some(world::studio()),
        sky: Color::hex(0xa8acb4),
        ground: Color::hex(0x807c78),
        shadow_distance: 0.0,
        lens: Lens { contact_shading: 0.08, bloom: 0.0, ..Lens::default() },
        ..Environment::default()
    };

    let camera = scene.create_entity("camera")?;
    scene.insert(camera, Turntable::lens())?;
    // The light goes round with the camera, so whatever is looked at is lit.
    let sun = scene.add_new_entity(camera, "sun")?;
    scene.transform(sun)?.look_at(vec3(0.45, -0.55, -0.7));
    scene.insert(sun, LightComponent::sun(Color::hex(0xfffaf0), 0.72))?;
    let mut distance = 1.2f32;
    each_mesh(&scene, |mesh, matrix| {
        let points = mesh.vertices().iter().map(|vertex| matrix.transform_point3(vertex.position));
        distance = points.map(Turntable::distance_for()).fold(distance, f32::max);
    })?;
    scene.add_script(camera, Turntable::new(distance))?;
    scene.add_script(camera, DebugKeys)?;
    if let Some(name) = caption {
        let keys = &[("Drag", "orbit"), ("Arrows", "orbit"), ("Wheel", "zoom"), ("Esc", "quit")];
        scene.add_script(
            camera,
            Caption { text: format!("{name}   {triangles} triangles"), keys },
        )?;
    }
    scene.insert(camera, measures).map(|()| scene)
}

/// Gives a viewer that has been built again the place that the old one looked from.
fn keep_looking(old: &Scene, new: &mut Scene) -> Result {
    if let Ok(orbit) = old.script::<Turntable>("camera") {
        new.script_mut::<Turntable>("camera")?.clone_from(orbit);
    }
    Ok(())
}

/// An `exact` image fills the picture and keeps its alpha. Any other is shown over grey checks.
fn image_viewer(image: Image, exact: bool, caption: Option<String>) -> Result<Scene> {
    let (mut scene, (width, height)) = (Scene::new(), image.dimensions());
    let size = vec2(width as f32, height as f32);
    let sheet = Mesh::plane(size);
    let texture = Texture::from(image).sampled(Sampling {
        crisp: true,
        no_mipmaps: exact,
        ..Sampling::default()
    });
    let blending = if exact { Blending::Replace } else { Blending::Alpha };
    let picture = scene.create_entity("image")?;
    scene.insert(
        picture,
        MeshComponent::new(
            &sheet,
            Material { blending, ..Material::unlit(Color::WHITE).textured(&texture) },
        ),
    )?;
    let measures = Measures::of(&scene)?;
    if !exact {
        let checks = Texture::tiling(|| {
            paint(32, 32, |at| {
                Color::hex(if (at.x < 0.5) == (at.y < 0.5) { 0x9a9a9a } else { 0x6c6c6c })
            })
        });
        let backing =
            sheet.edited(|vertex| vertex.uv *= 16.0 * size / size.max_element()).moved(Vec3::NEG_Y);
        let entity = scene.create_entity("backing")?;
        scene.insert(
            entity,
            MeshComponent::new(&backing, Material::unlit(Color::WHITE).textured(&checks)),
        )?;
    }

    let camera = scene.create_entity("camera")?;
    scene.transform(camera)?.translate(Vec3::Y).look_at(Vec3::ZERO);
    scene.insert(
        camera,
        CameraComponent {
            least_aspect: size.x / size.y,
            far: 4.0,
            ..CameraComponent::orthographic(size.y)
        },
    )?;
    scene.insert(camera, measures)?;
    scene.add_script(camera, ImageFrame::new(size.y * if exact { 1.0 } else { 1.3 }))?;
    if let Some(name) = caption {
        let keys = &[("Drag", "move"), ("Wheel", "zoom"), ("Esc", "quit")];
        scene.add_script(camera, Caption { text: format!("{name}   {width}x{height}"), keys })?;
    }
    Ok(scene)
}

/// Shows a model or an image, and follows changes to its file. An `exact` image fills the picture, pixel for pixel.
pub fn viewer(file: &Path, captioned: bool, exact: bool) -> Result<Scene> {
    let caption =
        captioned.then(|| file.file_name().unwrap_or_default().to_string_lossy().into_owned());
    let file = file.to_owned();
    let build = move || match Model::is_model(&file) {
        true => model(&file, caption.clone()),
        false => image_viewer(load_image(&file)?, exact, caption.clone()),
    };
    super::reloading(build, keep_looking)
}

fn model(file: &Path, caption: Option<String>) -> Result<Scene> {
    // With no origin the engine leaves it alone, and the whole scene is built again to fit what has changed.
    let model = Model { origin: None, ..Model::load(file)? };
    for warning in &model.warnings {
        _ = writeln!(std::io::stderr(), "micro-machines: {}: warning: {warning}", file.display());
    }
    model_viewer(&model, caption).map_err(|cause| Error::file(file, cause))
}
