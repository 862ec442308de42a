//! Getting a scene's assets ready before its first frame.

use crate::Result;
use crate::assets::Texture;
use crate::frame::{Frame, Quality};
use crate::renderer::Renderer;
use crate::scene::{MeshComponent, Scene};
use rustc_hash::FxHashSet;
use std::sync::Mutex;

/// One of each pairing of a mesh and a texture, solid and see-through.
fn distinct_meshes(scene: &Scene) -> Vec<MeshComponent> {
    let (mut seen, mut distinct) = (FxHashSet::default(), Vec::new());
    scene.for_each_mesh(|component| {
        let MeshComponent { mesh, material, .. } = component;
        let texture = material.texture.as_ref().map(Texture::key);
        if seen.insert((mesh.key(), texture, material.is_transparent())) {
            distinct.push(component.clone());
        }
    });
    distinct
}

/// Starts painting the textures that every quality needs, and returns at once: opening OpenGL leaves a core idle.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn paint_ahead(scene: &Scene) {
    let meshes = distinct_meshes(scene).into_iter();
    Texture::paint_ahead(meshes.filter_map(|component| component.material.texture));
}

/// Paints every texture in the scene, on all cores, and uploads them with the meshes and the effects' sprites.
pub(crate) fn preload(scene: &Scene, renderer: &mut Renderer, frame: &Frame) -> Result {
    let (distinct, mut seen) = (distinct_meshes(scene), FxHashSet::default());
    // Low quality leaves normal maps and reflections out, so they are painted only if they come to be wanted.
    let wanted = if frame.quality == Quality::Low { 1 } else { usize::MAX };
    let textures = distinct.iter().flat_map(|component| component.material.textures().take(wanted));
    let textures = scene.environment.skybox.iter().chain(textures);
    let unpainted = Mutex::new(textures.filter(move |texture| seen.insert(texture.key())));
    let next = || unpainted.lock().ok()?.next();
    let paint = || std::iter::from_fn(next).for_each(|texture| _ = texture.image());
    std::thread::scope(|scope| {
        for _ in 1..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(paint);
        }
        paint();
    });
    let (effects, mut styles) = (scene.effects().collect::<Vec<_>>(), Vec::new());
    for style in effects.iter().map(|effect| effect.style()) {
        styles.extend(Some(style).filter(|style| !styles.contains(style)));
    }
    let looks = distinct.iter().flat_map(|MeshComponent { mesh, distant, material, .. }| {
        distant.iter().map(|(_, mesh)| mesh).chain([mesh]).map(move |mesh| (mesh, material))
    });
    renderer.preload(frame, looks, &styles)
}
