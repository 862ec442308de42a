//! What a scene carries for whoever runs it: how to build it again, what to get ready, and a tool to show over it.

use super::{MeshComponent, Scene};
use crate::Result;
use crate::assets::Sources;
use std::any::Any;
use std::sync::Arc;

type Rebuild = dyn Fn(&Scene) -> Result<Scene> + Send + Sync;

/// The files that a scene was built from, and the way to build it again.
pub(crate) struct Recipe {
    pub sources: Sources,
    pub rebuild: Arc<Rebuild>,
}

/// None of it is simulated, so snapshots share it.
#[derive(Clone, Default)]
pub(crate) struct Luggage {
    pub recipe: Option<Arc<Recipe>>,
    pub looks_to_come: Arc<Vec<MeshComponent>>,
    /// Only `tools` knows its type.
    pub panel: Option<Arc<dyn Any + Send + Sync>>,
}

impl Scene {
    /// Has a look that no entity has yet uploaded, and its shader compiled, as the scene opens, so that no frame waits for it.
    pub fn prepare_look(&mut self, look: MeshComponent) {
        Arc::make_mut(&mut self.luggage.looks_to_come).push(look);
    }

    /// While this is an `App`'s current scene, a change to one of `sources` swaps it for what `rebuild` makes from it.
    ///
    /// If that fails, this scene goes on and the error is shown. The new scene reloads in the same way,
    /// unless it has a way of its own.
    pub fn reloads(
        &mut self,
        sources: Sources,
        rebuild: impl Fn(&Scene) -> Result<Scene> + Send + Sync + 'static,
    ) {
        self.luggage.recipe = Some(Arc::new(Recipe { sources, rebuild: Arc::new(rebuild) }));
    }
}
