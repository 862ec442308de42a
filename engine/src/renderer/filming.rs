//! At high quality each camera on the screen draws to a film, which is then printed into its viewport.

use super::Renderer;
use super::lens::{self, Darkroom, Film};
use crate::Result;
use crate::frame::{Frame, Lens, Quality, Region, Role, Shot};

pub fn is_filmed(frame: &Frame, shot: &Shot) -> bool {
    let is_camera =
        shot.role == Role::Inset || shot.role == Role::Main && frame.magnified.is_none();
    is_camera && frame.quality == Quality::High && shot.viewport.size.min_element() > 0
}

impl Renderer {
    /// Frees the films of sizes that this frame has no use for.
    pub(super) fn keep_films(&mut self, frame: &Frame) {
        self.filming = None;
        let unused = |film: &mut Film| {
            let mut shots = frame.others.iter().chain([&frame.main]);
            !shots.any(|shot| is_filmed(frame, shot) && shot.viewport.size == film.scene.size)
        };
        self.films.extract_if(.., unused).for_each(|film| film.delete(&self.gl));
    }

    /// Points drawing at a clear film of the shot's size, until that is printed.
    pub(super) fn begin_film(&mut self, frame: &Frame, shot: &Shot) -> Result {
        let size = shot.viewport.size;
        match self.films.iter().find(|film| film.scene.size == size) {
            Some(film) => film,
            None => self.films.push_mut(Film::new(&self.gl, size)?),
        }
        .scene
        .bind(&self.gl);
        self.filming = Some(shot.viewport);
        self.clear(frame);
        Ok(())
    }

    /// Develops the film that the shot was drawn to, if it was, into its viewport and its mask.
    pub(super) fn print_film(&mut self, frame: &Frame, shot: &Shot) -> Result {
        let size = self.filming.take().map(|region| region.size);
        let Some(index) = self.films.iter().position(|film| Some(film.scene.size) == size) else {
            return Ok(());
        };
        // A shaped inset is a mirror or a portrait, and those are sharp all over.
        let (lens, sharp) =
            (frame.environment.lens, shot.role == Role::Inset && shot.mask.is_some());
        let (lens, view) =
            (if sharp { Lens { tilt_shift: 0.0, ..lens } } else { lens }, &shot.view);
        let mut darkroom = Darkroom { shader: &mut self.lens, screen: &self.screen, view, lens };
        self.objects.draw_calls += 1 + self.films[index].develop(&self.gl, &mut darkroom)?;
        self.bind_output();
        self.enter(shot, shot.mask.is_some())?;
        let mut darkroom = Darkroom { shader: &mut self.lens, screen: &self.screen, view, lens };
        self.films[index].print(&self.gl, &mut darkroom)
    }

    /// What full brightness is stored as, in what is bound.
    pub(super) fn white(&self) -> f32 {
        if self.filming.is_some() { lens::WHITE } else { 1.0 }
    }

    /// Where a part of the picture is, in what is bound.
    pub(super) fn placed(&self, part: Region) -> Region {
        Region { corner: part.corner - self.filming.unwrap_or_default().corner, ..part }
    }
}
