//! The operations that change a pose.

use super::placement::{Axes, Basis, LIMIT, TransformComponent};
use super::{Pose, PoseStore, facing};
use crate::{Error, Result};
use glam::{Quat, Vec3};

/// An operation that changed nothing, because its argument or its result was out of range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refusal {
    /// The name of the `Transform` method.
    pub operation: &'static str,
    argument: Argument,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Argument {
    Vector(Vec3),
    Rotation(Quat),
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = self.operation;
        match self.argument {
            Argument::Vector(v) => write!(
                f,
                "{name}({v}) changed nothing: expected finite numbers and a result within {LIMIT:e}"
            ),
            Argument::Rotation(q) => {
                write!(
                    f,
                    "{name}({q}) changed nothing: expected a finite quaternion that is not zero"
                )
            }
        }
    }
}

/// Moves, turns and scales one entity, and with it every part of its group.
///
/// `Scene::transform` and `Context::transform` lend one out. Calls chain, each takes effect at once, and
/// their arguments may read the scene.
///
/// ```
/// # use mm3d_engine::prelude::*;
/// let mut scene = Scene::new();
/// let car = scene.create_entity("car")?;
/// let wheel = scene.add_new_entity(car, "wheel")?;
///
/// scene.transform(car)?.translate(Vec3::X).rotate(Quat::from_rotation_y(0.5));
/// scene.transform(car)?.apply_to_group(false).scale_to(Vec3::new(2.0, 1.0, 4.0));
///
/// assert_eq!(scene.pose(wheel)?.position, Vec3::X);
/// assert_eq!(scene.pose(wheel)?.scale, Vec3::ONE);
/// # Ok::<(), Error>(())
/// ```
///
/// A NaN, an infinity or a result beyond 1e15 changes nothing. [`check`](Self::check) reports it;
/// unchecked, it becomes the error of the running script, or of the next `Scene::on_update`.
pub struct Transform<'a> {
    store: &'a PoseStore,
    id: u32,
    whole_group: bool,
    refused: Option<Refusal>,
}

impl<'a> Transform<'a> {
    #[inline]
    pub(crate) fn new(store: &'a PoseStore, id: u32) -> Self {
        Self { store, id, whole_group: true, refused: None }
    }

    /// With `false`, the calls that follow leave every part where it is in the world.
    #[inline]
    pub fn apply_to_group(&mut self, whole_group: bool) -> &mut Self {
        self.whole_group = whole_group;
        self
    }

    /// The entity's pose in the world, as it is now.
    pub fn pose(&self) -> Pose {
        self.store.pose(self.id)
    }

    /// Moves by `step`, along the world's axes.
    #[inline]
    pub fn translate(&mut self, step: Vec3) -> &mut Self {
        let Some(group) = self.store.group_of(self.id) else {
            return self.place("translate", step, self.store.placement(self.id).offset + step, 0);
        };
        let group = self.store.basis(group);
        let reach = group.reach_of(&self.store.placement(self.id)) + group.along_axes(step);
        self.reach("translate", step, &group, reach)
    }

    /// Moves to `position` in the world.
    #[inline]
    pub fn translate_to(&mut self, position: Vec3) -> &mut Self {
        let Some(group) = self.store.group_of(self.id) else {
            return self.place("translate_to", position, position, 0);
        };
        let group = self.store.basis(group);
        self.reach("translate_to", position, &group, group.along_axes(position - group.position))
    }

    /// Moves to `offset` along the axes of the entity's group. The offset stretches with the group.
    #[inline]
    pub fn place_in_group(&mut self, offset: Vec3) -> &mut Self {
        self.place("place_in_group", offset, offset, 0)
    }

    /// Turns by `turn`, about the world's axes through the entity's own position.
    pub fn rotate(&mut self, turn: Quat) -> &mut Self {
        self.turn("rotate", turn, |store, id, turn| {
            store.basis_of_group(id).relative(turn * store.basis(id).rotation)
        })
    }

    /// Turns to `rotation` in the world.
    #[inline]
    pub fn rotate_to(&mut self, rotation: Quat) -> &mut Self {
        self.turn("rotate_to", rotation, |store, id, rotation| match store.group_of(id) {
            Some(group) => store.basis(group).relative(rotation),
            None => rotation,
        })
    }

    /// Turns to `rotation` relative to the entity's group, as a wheel spins on its axle.
    #[inline]
    pub fn turn_in_group(&mut self, rotation: Quat) -> &mut Self {
        self.turn("turn_in_group", rotation, |_, _, rotation| rotation)
    }

    /// Turns so that the entity's forward axis points at `target`, keeping it upright.
    ///
    /// Looking at its own position changes nothing.
    pub fn look_at(&mut self, target: Vec3) -> &mut Self {
        if !target.is_finite() {
            return self.refuse("look_at", Argument::Vector(target));
        }
        match facing(target - self.pose().position, Vec3::Y) {
            Some(rotation) => self.rotate_to(rotation),
            None => self,
        }
    }

    /// Multiplies the scale by `factor`, along the entity's own axes. A negative factor mirrors.
    pub fn scale(&mut self, factor: Vec3) -> &mut Self {
        let mut placement = self.store.placement(self.id);
        if self.whole_group {
            // Adding zero turns -0 into 0, which is no mirror.
            placement.group_scale *= factor + 0.0;
        } else {
            placement.own_scale *= factor;
        }
        self.resize("scale", factor, placement)
    }

    /// Sets the scale in the world. A group that was scaled to zero comes back whole.
    pub fn scale_to(&mut self, scale: Vec3) -> &mut Self {
        let (group, basis) = (self.store.basis_of_group(self.id), self.store.basis(self.id));
        let mut placement = self.store.placement(self.id);
        for axis in 0..3 {
            let (size, bit) = (scale[axis], 1 << axis);
            let own = placement.own_scale[axis];
            if !self.whole_group {
                placement.own_scale[axis] = size / basis.carried[axis];
                placement.exempt.own_scale |= basis.collapsed & bit;
            } else if size == 0.0 {
                placement.group_scale[axis] *= 0.0;
            } else {
                if own == 0.0 {
                    // The entity alone had shrunk away, so it alone grows back.
                    placement.own_scale[axis] = size / basis.carried[axis];
                } else {
                    placement.group_scale[axis] = size / own / group.carried[axis];
                }
                placement.collapsed &= !bit;
                placement.exempt.group_scale |= group.collapsed & bit;
            }
        }
        self.resize("scale_to", scale, placement)
    }

    /// Makes this step's move a jump: the entity is not drawn on its way, and pushes nothing aside.
    pub fn teleport(&mut self) -> &mut Self {
        self.store.jump(self.id);
        self
    }

    /// Reports the first call in this chain that was refused, if there was one.
    pub fn check(&mut self) -> Result {
        let Some(refusal) = self.refused.take() else { return Ok(()) };
        self.store.refusal.update(|untold| untold.filter(|(id, _)| *id != self.id));
        Err(Error::Transform(refusal))
    }

    fn reach(
        &mut self,
        name: &'static str,
        argument: Vec3,
        group: &Basis,
        reach: Vec3,
    ) -> &mut Self {
        if !argument.is_finite() {
            return self.refuse(name, Argument::Vector(argument));
        }
        let mut to = self.store.placement(self.id);
        group.set_reach(&mut to, reach);
        self.place(name, argument, to.offset, to.exempt.offset)
    }

    #[inline(always)]
    fn place(
        &mut self,
        name: &'static str,
        argument: Vec3,
        offset: Vec3,
        exempt: Axes,
    ) -> &mut Self {
        if !offset.abs().cmple(Vec3::splat(LIMIT)).all() {
            return self.refuse(name, Argument::Vector(argument));
        }
        self.commit(|placement| {
            placement.offset = offset;
            placement.exempt.offset |= exempt;
        })
    }

    #[inline(always)]
    fn turn(
        &mut self,
        name: &'static str,
        argument: Quat,
        relative: impl FnOnce(&PoseStore, u32, Quat) -> Quat,
    ) -> &mut Self {
        let length_squared = argument.length_squared();
        let unit = if (length_squared - 1.0).abs() < 5e-7 {
            argument
        } else if length_squared.is_normal() {
            argument / length_squared.sqrt()
        } else {
            return self.refuse(name, Argument::Rotation(argument));
        };
        let rotation = relative(self.store, self.id, unit);
        self.commit(|placement| placement.rotation = rotation)
    }

    #[inline(always)]
    fn commit(&mut self, change: impl FnOnce(&mut TransformComponent)) -> &mut Self {
        if self.whole_group {
            self.store.edit(self.id, change);
        } else {
            let mut placement = self.store.placement(self.id);
            change(&mut placement);
            self.store.move_alone(self.id, placement);
        }
        self
    }

    fn resize(
        &mut self,
        name: &'static str,
        argument: Vec3,
        mut to: TransformComponent,
    ) -> &mut Self {
        if !(argument.is_finite() && to.is_in_range()) {
            return self.refuse(name, Argument::Vector(argument));
        }
        let mut collapsing: Axes = 0;
        for axis in 0..3 {
            if to.group_scale[axis].abs() < 0.5 / LIMIT {
                to.group_scale[axis] = to.group_scale[axis].signum();
                collapsing |= 1 << axis;
            }
            if to.own_scale[axis].abs() < 0.5 / LIMIT {
                to.own_scale[axis] = 0.0;
            }
        }
        to.collapsed |= collapsing;
        self.store.edit(self.id, |placement| *placement = to);
        if collapsing != 0 {
            self.store.end_exemptions(self.id, collapsing);
        }
        self
    }

    #[cold]
    fn refuse(&mut self, operation: &'static str, argument: Argument) -> &mut Self {
        let refusal = *self.refused.get_or_insert(Refusal { operation, argument });
        self.store.refusal.update(|untold| untold.or(Some((self.id, refusal))));
        self
    }
}
