//! Drawing egui's output over the picture.

use super::{Renderer, targets};
use crate::{Error, Result};

impl Renderer {
    /// Draws the panels that `context` has just laid out, over the finished picture.
    pub fn render_panels(
        &mut self,
        context: &egui::Context,
        mut output: egui::FullOutput,
    ) -> Result {
        targets::bind(&self.gl, self.output(), self.size);
        let painter = match &mut self.panels {
            Some(painter) => painter,
            None => {
                let made = egui_glow::Painter::new(self.gl.clone(), "", None, false);
                self.panels.insert(made.map_err(|cause| {
                    output.textures_delta.clear();
                    Error::Graphics(format!("cannot draw a panel: {cause}"))
                })?)
            }
        };
        let scale = output.pixels_per_point;
        let shapes = context.tessellate(output.shapes, scale);
        painter.paint_and_update_textures(
            self.size.into(),
            scale,
            &shapes,
            &mut output.textures_delta,
        );
        Ok(())
    }
}
