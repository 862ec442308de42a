//! The effect that is being edited: its file, and its history.

use crate::Result;
use crate::particles::Effect;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Document {
    pub path: Option<PathBuf>,
    effect: Arc<Effect>,
    /// As it was when it was opened or last saved.
    saved: Arc<Effect>,
    /// As it was before the edit in progress.
    settled: Arc<Effect>,
    past: Vec<Arc<Effect>>,
    future: Vec<Arc<Effect>>,
}

impl Document {
    pub fn new(mut effect: Effect) -> Self {
        // Without its origin, hot reload leaves the edits alone.
        let path = effect.origin.take().map(|origin| origin.path.clone());
        let effect = Arc::new(effect);
        Self {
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

    /// Takes `draft`, if it is within every limit. An edge of the fan that passes the other pushes it along.
    pub fn edit(&mut self, mut draft: Effect) -> Result {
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
        self.effect.save(path)?;
        (self.path, self.saved) = (Some(path.to_owned()), self.effect.clone());
        Ok(())
    }
}
