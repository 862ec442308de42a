//! A list that only grows, and is cheap to copy however long it is. An online race is snapshotted in almost every step.

use serde::{Deserialize, Serialize};
use std::sync::Arc;

const PAGE: usize = 256;

/// Copies share their pages. All but the last are full.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<T>", into = "Vec<T>")]
pub struct Log<T: Copy>(Vec<Arc<Vec<T>>>);

impl<T: Copy> Log<T> {
    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * PAGE + last.len())
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index / PAGE)?.get(index % PAGE)
    }

    pub fn last(&self) -> Option<&T> {
        self.0.last()?.last()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flat_map(|page| page.iter())
    }

    /// The last item that is `early`. Those must all come before the rest.
    pub fn last_that(&self, early: impl Fn(&T) -> bool) -> Option<&T> {
        let page = self.0[..self.0.partition_point(|page| early(&page[0]))].last()?;
        page[..page.partition_point(early)].last()
    }

    pub fn push(&mut self, item: T) {
        if self.len().is_multiple_of(PAGE) {
            self.0.push(Vec::with_capacity(PAGE).into());
        }
        self.0.last_mut().into_iter().for_each(|page| Arc::make_mut(page).push(item));
    }
}

impl<T: Copy> From<Vec<T>> for Log<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items.chunks(PAGE).map(|page| page.to_vec().into()).collect())
    }
}

impl<T: Copy> From<Log<T>> for Vec<T> {
    fn from(log: Log<T>) -> Self {
        log.iter().copied().collect()
    }
}
