//! Objects that are made once and used again.

/// A fixed number of objects, such as projectiles, that are lent out and taken back. Nothing is allocated once it is made.
///
/// Keep one in a script, or insert it as a component so that several scripts share it. Its objects may be entities.
///
/// ```
/// # use mm3d_engine::prelude::*;
/// let mut scene = Scene::new();
/// let magazine = scene.create_entity("magazine")?;
/// scene.insert(magazine, Pool::new([Vec2::ZERO; 2]))?;
///
/// let shots = scene.get_mut::<Pool<Vec2>>("magazine")?;
/// for x in [1.0, 2.0, 3.0] {
///     // The third finds it empty.
///     if let Some(shot) = shots.take() {
///         shot.x = x;
///     }
/// }
/// shots.retain(|shot| shot.x > 1.0);
/// assert_eq!((shots.in_use(), shots.spare()), (&[vec2(2.0, 0.0)][..], 1));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Pool<T> {
    /// Those in use come first.
    objects: Vec<T>,
    used: usize,
}

impl<T> Pool<T> {
    /// A pool of these objects, with none in use.
    pub fn new(objects: impl IntoIterator<Item = T>) -> Self {
        Self { objects: objects.into_iter().collect(), used: 0 }
    }

    /// Puts a spare object to use, as it was last left. There is none while all are in use.
    pub fn take(&mut self) -> Option<&mut T> {
        let object = self.objects.get_mut(self.used)?;
        self.used += 1;
        Some(object)
    }

    /// Visits each object in use, oldest first, and takes back those for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for index in 0..std::mem::take(&mut self.used) {
            if keep(&mut self.objects[index]) {
                self.objects.swap(index, self.used);
                self.used += 1;
            }
        }
    }

    /// Takes them all back.
    pub fn clear(&mut self) {
        self.used = 0;
    }

    /// The objects in use, oldest first.
    pub fn in_use(&self) -> &[T] {
        &self.objects[..self.used]
    }

    /// The same, to change.
    pub fn in_use_mut(&mut self) -> &mut [T] {
        &mut self.objects[..self.used]
    }

    /// How many more can be taken.
    pub fn spare(&self) -> usize {
        self.objects.len() - self.used
    }
}
