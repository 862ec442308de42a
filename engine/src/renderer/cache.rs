//! The GL copies of assets: made when first wanted, freed when the asset is dropped.

use crate::Result;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::Weak;

type Watch = Weak<dyn Send + Sync>;

/// Copies, by their asset's key. Watching the asset keeps its key from being given to another.
pub struct Cache<K, T>(FxHashMap<K, (Watch, T)>);

impl<K, T> Default for Cache<K, T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Hash + Eq, T> Cache<K, T> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> Result<(Watch, T)>) -> Result<&mut T> {
        Ok(match self.0.entry(key) {
            Entry::Occupied(known) => &mut known.into_mut().1,
            Entry::Vacant(place) => &mut place.insert(make()?).1,
        })
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn copies(&self) -> impl Iterator<Item = &T> {
        self.0.values().map(|(_, copy)| copy)
    }

    /// Takes out the copies that are `stale`, to be made again when they are next wanted.
    pub fn evict(&mut self, stale: impl Fn(&T) -> bool) -> impl Iterator<Item = T> {
        self.0.extract_if(move |_, (_, copy)| stale(copy)).map(|(_, (_, copy))| copy)
    }

    /// Takes out the copies whose assets are gone.
    pub fn orphans(&mut self) -> impl Iterator<Item = T> {
        self.0.extract_if(|_, (asset, _)| asset.strong_count() == 0).map(|(_, (_, copy))| copy)
    }
}
