//! Getting a scene's assets ready before its first frame.

use crate::Result;
use crate::renderer::Renderer;
use crate::scene::{MeshComponent, Scene};
use rustc_hash::FxHashSet;
use std::sync::Mutex;

/// Paints every texture in the scene, on all cores, and uploads them with the meshes.
pub(crate) fn preload(scene: &Scene, renderer: &mut Renderer) -> Result {
    let (mut seen, mut distinct) = (FxHashSet::default(), Vec::<MeshComponent>::new());
    scene.for_each_mesh(|component| {
        if seen.insert((component.mesh.key(), component.material.texture.as_ref().map(|t| t.key())))
        {
            distinct.push(component.clone());
        }
    });

    let mut seen = FxHashSet::default();
    let textures = distinct.iter().filter_map(|component| component.material.texture.as_ref());
    let unpainted = Mutex::new(textures.filter(move |texture| seen.insert(texture.key())));
    let next = || unpainted.lock().ok()?.next();
    let paint = || std::iter::from_fn(next).for_each(|texture| _ = texture.image());
    std::thread::scope(|scope| {
        for _ in 1..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(paint);
        }
        paint();
    });
    distinct.iter().try_for_each(|component| renderer.preload(&component.mesh, &component.material))
}
