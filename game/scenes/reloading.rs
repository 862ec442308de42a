//! Reloading a scene when the files that it was built from change.

use mm3d_engine::assets::Sources;
use mm3d_engine::prelude::*;

/// Builds a scene that is built again whenever a file that it read changes.
///
/// `carry_on` is then given the old scene and the new one, which has started.
pub fn reloading(
    build: impl Fn() -> Result<Scene> + Send + Sync + 'static,
    carry_on: fn(&Scene, &mut Scene) -> Result,
) -> Result<Scene> {
    let (scene, files) = Sources::of(&build);
    let mut scene = scene?;
    scene.reloads(files, move |old| {
        let mut new = build()?;
        new.start()?;
        (new.debug, new.time_scale) = (old.debug, old.time_scale);
        carry_on(old, &mut new).map(|()| new)
    });
    Ok(scene)
}
