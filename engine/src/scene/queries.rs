//! Going through every entity that has certain components.

use super::entities::unmanaged;
use super::{Component, Entity, GroupComponent, Ref, Scene, TransformComponent};
use crate::Result;
use crate::error::short_type_name;
use hecs::Archetype;
use std::any::TypeId;

/// Each type that a query borrows, and whether it is changed.
type Borrows = smallvec::SmallVec<(TypeId, bool), 6>;

/// What [`Scene::query_mut`] looks for: `&T`, `&mut T`, or a tuple of up to six of those.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    note = "write `&T`, `&mut T`, or a tuple such as `(&A, &mut B)`, where each type is `Clone`"
)]
pub trait Query: hecs::Query {
    /// Lists each type, and whether it is changed. Fails on a borrow that the scene cannot allow.
    #[doc(hidden)]
    fn declare(borrowed: &mut Borrows) -> Result;
}

/// What [`Scene::query`] looks for: `&T`, or a tuple of up to six of those.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query that only reads",
    note = "write `&T` or a tuple such as `(&A, &B)`; for `&mut T`, use `query_mut`"
)]
pub trait ReadQuery {
    /// A [`Ref`] for each type.
    type Found<'a>;

    #[doc(hidden)]
    fn matches(archetype: &Archetype) -> bool;

    #[doc(hidden)]
    fn read(scene: &Scene, entity: Entity) -> Option<Self::Found<'_>>;
}

/// Every entity has these two, beside the hecs world.
fn in_pose_store<T: 'static>() -> bool {
    [TypeId::of::<TransformComponent>(), TypeId::of::<GroupComponent>()]
        .contains(&TypeId::of::<T>())
}

fn borrow<T: 'static>(borrowed: &mut Borrows, changes: bool) -> Result {
    let (id, name) = (TypeId::of::<T>(), short_type_name::<T>());
    if in_pose_store::<T>() {
        return Err(
            format!("query_mut cannot give a {name}; use query, and scene.transform").into()
        );
    }
    if borrowed.iter().any(|&(other, changed)| other == id && (changed || changes)) {
        return Err(format!("a query that changes {name} cannot ask for it twice").into());
    }
    borrowed.push((id, changes));
    Ok(())
}

impl<T: Component> Query for &T {
    fn declare(borrowed: &mut Borrows) -> Result {
        borrow::<T>(borrowed, false)
    }
}

impl<T: Component> Query for &mut T {
    fn declare(borrowed: &mut Borrows) -> Result {
        borrow::<T>(borrowed, true).and_then(|()| unmanaged::<T>())
    }
}

impl<T: Component> ReadQuery for &T {
    type Found<'a> = Ref<'a, T>;

    fn matches(archetype: &Archetype) -> bool {
        in_pose_store::<T>() || archetype.has::<T>()
    }

    #[inline]
    fn read(scene: &Scene, entity: Entity) -> Option<Ref<'_, T>> {
        scene.registry.get(entity)
    }
}

macro_rules! tuples {
    ($(($($part:ident)*))*) => {$(
        impl<$($part: Query),*> Query for ($($part,)*) {
            fn declare(borrowed: &mut Borrows) -> Result {
                $($part::declare(borrowed)?;)*
                Ok(())
            }
        }

        impl<$($part: ReadQuery),*> ReadQuery for ($($part,)*) {
            type Found<'a> = ($($part::Found<'a>,)*);

            fn matches(archetype: &Archetype) -> bool {
                $($part::matches(archetype))&&*
            }

            #[inline]
            fn read(scene: &Scene, entity: Entity) -> Option<Self::Found<'_>> {
                Some(($($part::read(scene, entity)?,)*))
            }
        }
    )*};
}

tuples!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F));

impl Scene {
    /// Each entity that has all these components, with them. The loop may read the scene and use `transform`.
    ///
    /// The order is the same on every run, and after a snapshot.
    ///
    /// ```
    /// # use mm3d_engine::prelude::*;
    /// #[derive(Clone)]
    /// struct Drift(Vec3);
    ///
    /// let mut scene = Scene::new();
    /// let cloud = scene.create_entity("cloud")?;
    /// scene.insert(cloud, Drift(Vec3::X))?;
    /// for (entity, drift) in scene.query::<&Drift>() {
    ///     scene.transform(entity)?.translate(drift.0);
    /// }
    /// scene.assert_pose(cloud).position(Vec3::X);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn query<Q: ReadQuery>(&self) -> impl Iterator<Item = (Entity, Q::Found<'_>)> {
        let archetypes = self.registry.world.archetypes().filter(|archetype| Q::matches(archetype));
        archetypes.flat_map(Archetype::ids).filter_map(|&id| {
            let entity = self.registry.entity(id)?;
            Some((entity, Q::read(self, entity)?))
        })
    }

    /// Like [`query`](Self::query), and changes those that are asked for as `&mut`.
    ///
    /// It fails on a component that only the scene's own methods may change, and on one that is asked for twice.
    pub fn query_mut<Q: Query>(&mut self) -> Result<impl Iterator<Item = (Entity, Q::Item<'_>)>> {
        Q::declare(&mut Borrows::new())?;
        Ok(self.registry.world.query_mut::<(Entity, Q)>().into_iter())
    }

    /// The entities that have a component, as a list that a loop which spawns or despawns can keep.
    pub fn entities_with<T: Component>(&self) -> Vec<Entity> {
        self.query::<&T>().map(|(entity, _)| entity).collect()
    }
}
