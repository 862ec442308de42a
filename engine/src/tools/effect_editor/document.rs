//! The effect that is being edited: its file, and its history.

use crate::Result;
use crate::assets::Sources;
use crate::particles::Effect;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Document {
    pub path: Option<PathBuf>,
    /// Its file, as it was when that was last read or written.
    stamp: Option<Sources>,
    /// Whether the file now holds something that could not be read, which saving would destroy.
    pub file_is_broken: bool,
    effect: Arc<Effect>,
    /// As it was when it was opened or last saved.
    saved: Arc<Effect>,
    /// As it was before the edit in progress.
    settled: Arc<Effect>,
    past: Vec<Arc<Effect>>,
    future: Vec<Arc<Effect>>,
}

/// With its fan's edges in order, and with no origin, so that hot reload leaves the edits alone.
fn editable(effect: Effect) -> Arc<Effect> {
    let [min_angle, max_angle] = effect.fan();
    Arc::new(Effect { min_angle, max_angle, origin: None, ..effect })
}

impl Document {
    pub fn new(effect: Effect) -> Self {
        let path = effect.origin.as_ref().map(|origin| origin.path.clone());
        let effect = editable(effect);
        Self {
            stamp: path.as_ref().map(Sources::file),
            file_is_broken: false,
            path,
            saved: effect.clone(),
            settled: effect.clone(),
            effect,
            past: Vec::new(),
            future: Vec::new(),
        }
    }

    pub fn effect(&self) -> &Arc<Effect> {
        &self.effect
    }

    /// Takes `draft`, if it is within every limit. An edge of the fan that passes the other pushes it
    /// along, and the pool always holds a burst.
    pub fn edit(&mut self, mut draft: Effect) -> Result {
        draft.max_particles = draft.max_particles.max(draft.burst);
        draft.check()?;
        if draft.min_angle >= draft.max_angle {
            if draft.min_angle != self.effect.min_angle {
                draft.max_angle = draft.min_angle + 1.0;
            } else if draft.max_angle != self.effect.max_angle {
                draft.min_angle = draft.max_angle - 1.0;
            }
        }
        draft.check().map(|()| self.effect = Arc::new(draft))
    }

    /// Ends the edit in progress, which becomes one step to undo.
    pub fn settle(&mut self) {
        if self.effect != self.settled {
            self.past.push(std::mem::replace(&mut self.settled, self.effect.clone()));
            self.future.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.settle();
        let earlier = self.past.pop().map(|effect| self.go_to(effect));
        self.future.extend(earlier);
    }

    pub fn redo(&mut self) {
        self.settle();
        let later = self.future.pop().map(|effect| self.go_to(effect));
        self.past.extend(later);
    }

    /// Gives what it was.
    fn go_to(&mut self, effect: Arc<Effect>) -> Arc<Effect> {
        self.settled = effect.clone();
        std::mem::replace(&mut self.effect, effect)
    }

    pub fn is_unsaved(&self) -> bool {
        self.effect != self.saved
    }

    pub fn save(&mut self, path: &Path) -> Result {
        cfg_select! {
            target_arch = "wasm32" => {
                crate::browser::download(path, self.effect.text_for(path)?.as_bytes())?;
            }
            _ => { self.effect.save(path)?; }
        }
        (self.path, self.saved) = (Some(path.to_owned()), self.effect.clone());
        (self.stamp, self.file_is_broken) = (Some(Sources::file(path)), false);
        Ok(())
    }

    /// If another program has changed the file, takes what it now says, as a step that can be undone.
    pub fn follow_file(&mut self) -> Option<Result> {
        let path = self.path.as_ref().filter(|path| path.exists())?;
        let now = Sources::file(path);
        self.stamp.replace(now.clone()).filter(|before| *before != now)?;
        let loaded = Effect::load(path);
        self.file_is_broken = loaded.is_err();
        Some(loaded.map(|effect| {
            self.settle();
            self.effect = editable(effect);
            self.saved = self.effect.clone();
        }))
    }
}
