//! Reloading a scene when the files that it was built from change.

use mm3d_engine::assets::Sources;
use mm3d_engine::prelude::*;

/// Builds a scene, and has `app` build it again whenever a file that it read changes.
///
/// `carry_on` is then given the old scene and the new one, which has started.
pub fn build(
    app: &mut App,
    build: impl Fn() -> Result<Scene> + 'static,
    carry_on: fn(&Scene, &mut Scene) -> Result,
) -> Result<Scene> {
    let (scene, files) = Sources::of(&build);
    app.hot_reload.watch(files, move |runner| {
        let (new, old) = (build()?, runner.scene.snapshot()?);
        runner.set_scene(new)?;
        (runner.scene.debug, runner.scene.time_scale) = (old.debug, old.time_scale);
        carry_on(&old, &mut runner.scene)
    });
    scene
}
