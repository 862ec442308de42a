//! The algebra of poses in groups: how a stored, group-relative placement becomes a world pose.
//!
//! Scale is kept as two factors. `group_scale` passes down to the parts and `own_scale` does not, so
//! scaling an entity alone never touches its parts. A `group_scale` is never zero: a zero is a flag
//! beside it, which is how a group that has shrunk away remembers its shape.

use super::Pose;
use glam::{Affine3, BVec3, Mat3, Quat, Vec3, vec3};

/// The largest magnitude that is stored. A product of two such numbers is still finite.
pub(super) const LIMIT: f32 = 1e15;

/// A set of the three axes, one bit each.
pub(super) type Axes = u8;

/// An entity's position, rotation and scale, relative to its group.
///
/// It changes only through [`Transform`](super::Transform). `Scene::pose` gives the world's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TransformComponent {
    pub(super) offset: Vec3,
    pub(super) rotation: Quat,
    pub(super) group_scale: Vec3,
    pub(super) own_scale: Vec3,
    /// Where this entity's whole group was scaled to zero.
    pub(super) collapsed: Axes,
    /// What was given a size while an enclosing group was collapsed, and so is not flattened by it.
    pub(super) exempt: Exempt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Exempt {
    pub offset: Axes,
    pub group_scale: Axes,
    pub own_scale: Axes,
}

impl TransformComponent {
    pub(super) const IDENTITY: Self = Self {
        offset: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        group_scale: Vec3::ONE,
        own_scale: Vec3::ONE,
        collapsed: 0,
        exempt: Exempt { offset: 0, group_scale: 0, own_scale: 0 },
    };

    /// The position along the group's axes, as `Transform::place_in_group` takes it.
    pub fn position(&self) -> Vec3 {
        self.offset
    }

    /// The rotation relative to the group, as `Transform::turn_in_group` takes it.
    pub fn rotation(&self) -> Quat {
        self.rotation
    }

    /// The scale, leaving out what the entity takes from its group.
    pub fn scale(&self) -> Vec3 {
        flattened(self.group_scale * self.own_scale, self.collapsed & !self.exempt.own_scale)
    }

    #[inline]
    pub(super) fn is_in_range(&self) -> bool {
        let largest = Vec3::splat(LIMIT);
        (self.offset.abs().cmple(largest)
            & self.group_scale.abs().cmple(largest)
            & self.own_scale.abs().cmple(largest))
        .all()
            && self.rotation.is_finite()
    }

    /// The placement `blend` of the way from `earlier` to this one.
    pub(super) fn after(&self, earlier: &Self, blend: f32) -> Self {
        let mut between = *self;
        between.offset = earlier.offset.lerp(self.offset, blend);
        if earlier.rotation != self.rotation {
            between.rotation = earlier.rotation.lerp(self.rotation, blend);
        }
        // Mirroring and collapsing happen at once: there is nothing half-way.
        if earlier.collapsed == self.collapsed
            && (earlier.group_scale * self.group_scale).min_element() > 0.0
        {
            between.group_scale = earlier.group_scale.lerp(self.group_scale, blend);
            between.own_scale = earlier.own_scale.lerp(self.own_scale, blend);
        }
        between
    }
}

/// An entity's frame in the world: all that its parts need to find theirs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Basis {
    pub position: Vec3,
    pub rotation: Quat,
    /// `rotation` as a matrix.
    pub axes: Mat3,
    /// The product of the `group_scale`s down to here. Never zero.
    pub carried: Vec3,
    pub collapsed: Axes,
}

impl Basis {
    /// The group of an entity that has none.
    pub const WORLD: Self = Self {
        position: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        axes: Mat3::IDENTITY,
        carried: Vec3::ONE,
        collapsed: 0,
    };

    /// The basis of an entity that is in no group.
    #[inline(always)]
    pub fn of_top(own: &TransformComponent) -> Self {
        let TransformComponent {
            offset: position, rotation, group_scale: carried, collapsed, ..
        } = *own;
        Self { position, rotation, axes: Mat3::from_quat(rotation), carried, collapsed }
    }

    /// The basis of one of this group's parts.
    #[inline(always)]
    pub fn of_part(&self, part: &TransformComponent) -> Self {
        let (rotation, axes) = if part.rotation == Quat::IDENTITY {
            (self.rotation, self.axes)
        } else {
            let rotation = self.rotation * self.mirrored(part.rotation);
            // One Newton step keeps the length at one down a chain of any depth.
            let rotation = rotation * (1.5 - 0.5 * rotation.length_squared());
            (rotation, Mat3::from_quat(rotation))
        };
        let carried = if part.group_scale == Vec3::ONE {
            self.carried
        } else {
            let carried = self.carried * part.group_scale;
            carried.abs().clamp(Vec3::splat(1.0 / LIMIT), Vec3::splat(LIMIT)).copysign(carried)
        };
        let position = self.position + self.axes * self.reach_of(part);
        let collapsed = part.collapsed | (self.collapsed & !part.exempt.group_scale);
        Self { position, rotation, axes, carried, collapsed }
    }

    /// How far `part` is from this group, along the group's axes, in world units.
    #[inline(always)]
    pub fn reach_of(&self, part: &TransformComponent) -> Vec3 {
        flattened(part.offset * self.carried, self.collapsed & !part.exempt.offset)
    }

    /// The reverse of [`Self::reach_of`].
    pub fn set_reach(&self, part: &mut TransformComponent, reach: Vec3) {
        let noise = 1e-6 * reach.abs().max_element();
        for axis in 0..3 {
            let flat = self.collapsed & !part.exempt.offset & (1 << axis);
            // A part that stays flat on a collapsed axis keeps the offset that it will come back to.
            if flat == 0 || reach[axis].abs() > noise {
                part.offset[axis] = reach[axis] / self.carried[axis];
                part.exempt.offset |= flat;
            }
        }
    }

    /// A world direction along this basis's axes.
    pub fn along_axes(&self, direction: Vec3) -> Vec3 {
        self.axes.transpose() * direction
    }

    /// What a part must store to have this rotation in the world.
    pub fn relative(&self, world: Quat) -> Quat {
        self.mirrored(self.rotation.conjugate() * world).normalize()
    }

    /// A part's rotation as this group's mirrors show it. Mirroring twice gives it back.
    #[inline(always)]
    fn mirrored(&self, rotation: Quat) -> Quat {
        if self.carried.is_negative_bitmask() == 0 {
            return rotation;
        }
        let Vec3 { x, y, z } = self.carried.signum();
        Quat::from_vec4((rotation.xyz() * vec3(y * z, x * z, x * y)).extend(rotation.w))
    }

    /// The world scale of the entity whose basis and placement these are.
    #[inline(always)]
    pub fn scale(&self, own: &TransformComponent) -> Vec3 {
        flattened(self.carried * own.own_scale, self.collapsed & !own.exempt.own_scale)
    }

    pub fn pose(&self, own: &TransformComponent) -> Pose {
        Pose { position: self.position, rotation: self.rotation, scale: self.scale(own) }
    }

    #[inline(always)]
    pub fn matrix(&self, own: &TransformComponent) -> Affine3 {
        let (axes, scale) = (&self.axes, self.scale(own));
        let [x, y, z] = [axes.x_axis * scale.x, axes.y_axis * scale.y, axes.z_axis * scale.z];
        Affine3::from_cols(x, y, z, self.position)
    }
}

#[inline(always)]
fn flattened(value: Vec3, axes: Axes) -> Vec3 {
    if axes == 0 {
        return value;
    }
    std::hint::cold_path();
    Vec3::select(BVec3::new(axes & 1 != 0, axes & 2 != 0, axes & 4 != 0), Vec3::ZERO, value)
}
