//! Swapping shaders and textures for newer ones while the renderer runs.

use super::programs::{self, Shader, Variants};
use super::{Glsl, Renderer};
use crate::assets::{Origin, Texture};
use crate::{Error, Result};
use std::sync::Arc;

impl Renderer {
    fn shaders(&mut self) -> [&mut Shader; 5] {
        let Self { objects, screen, lens, overlay, .. } = self;
        [
            &mut objects.surfaces.shader,
            &mut objects.sprites.shader,
            &mut screen.sky,
            lens,
            &mut overlay.shader,
        ]
    }

    /// Draws with other GLSL from now on. If any of it does not compile, nothing changes.
    pub(crate) fn set_shaders(&mut self, edited: Glsl) -> Result {
        self.reloads += 1;
        let (gl, edited) = (self.gl.clone(), Arc::new(edited));
        let mut all = self.shaders().map(|shader| (shader, Variants::default()));
        let outcome =
            all.iter_mut().try_for_each(|(shader, new)| shader.compile(&gl, &edited, new));
        for (shader, mut variants) in all {
            if outcome.is_ok() {
                shader.adopt(&edited, &mut variants);
            }
            programs::delete(&gl, variants);
        }
        outcome
    }

    /// The error of a variant that was first wanted after its file was edited, and had to be made from an older text.
    pub(crate) fn take_shader_fault(&mut self) -> Option<Error> {
        self.shaders().into_iter().find_map(|shader| shader.fault.take())
    }

    /// The files of the textures that it holds.
    pub(crate) fn texture_origins(&self) -> impl Iterator<Item = &Arc<Origin>> {
        self.objects.surfaces.textures.origins()
    }

    pub(crate) fn replace_texture(&mut self, newer: Texture) -> Result {
        self.reloads += 1;
        self.objects.surfaces.textures.replace(&self.gl, newer)
    }
}
