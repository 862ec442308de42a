//! Assertions on where an entity is.

use super::tree::{number, vector};
use crate::math::{Pose, atan2, degrees_of};
use crate::scene::{Entity, EntityOrTag, Scene, TransformComponent};
use glam::{Quat, Vec3};

const TOLERANCE: f32 = 1e-4;

/// Checks one entity's pose. [`Scene::assert_pose`] gives one, and its calls chain.
///
/// A check that fails panics with what was expected, what was found, and the tree of the entity's group.
#[derive(Clone, Copy)]
pub struct PoseAssertion<'a> {
    scene: &'a Scene,
    entity: Entity,
    pose: Pose,
    tolerance: Option<f32>,
}

impl Scene {
    /// Begins checks of an entity's pose. It panics if there is no such entity.
    ///
    /// ```
    /// # use mm3d_engine::prelude::*;
    /// let mut scene = Scene::new();
    /// let car = scene.create_entity("car")?;
    /// let wheel = scene.add_new_entity(car, "wheel")?;
    /// scene.transform(wheel)?.translate(Vec3::X);
    /// scene.transform(car)?.rotate(euler_degrees(0.0, 90.0, 0.0));
    ///
    /// scene.assert_pose(wheel).position(Vec3::NEG_Z).forward(Vec3::NEG_X).offset(Vec3::X);
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    #[must_use = "nothing is checked until `position`, `rotation` or another check is called"]
    pub fn assert_pose(&self, entity: impl EntityOrTag) -> PoseAssertion<'_> {
        match entity.find(self).and_then(|entity| Ok((entity, self.pose(entity)?))) {
            Ok((entity, pose)) => PoseAssertion { scene: self, entity, pose, tolerance: None },
            Err(error) => panic!("{}", self.explained(error)),
        }
    }
}

impl PoseAssertion<'_> {
    /// Lets the checks that follow be out by this distance, or this many radians.
    ///
    /// Without it they may be out by 0.0001, or by that share of a vector that is longer than 1.
    #[must_use = "nothing is checked until `position`, `rotation` or another check is called"]
    pub fn within(self, tolerance: f32) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// Its position in the world.
    #[track_caller]
    pub fn position(self, expected: impl Into<Vec3>) -> Self {
        self.near("position", expected.into(), self.pose.position)
    }

    /// Its position relative to its group, as `Transform::place_in_group` takes it.
    #[track_caller]
    pub fn offset(self, expected: impl Into<Vec3>) -> Self {
        let found = self.scene.get::<TransformComponent>(self.entity).map(|own| own.position());
        self.near("offset", expected.into(), found.unwrap_or(Vec3::NAN))
    }

    /// Its scale in the world.
    #[track_caller]
    pub fn scale(self, expected: impl Into<Vec3>) -> Self {
        self.near("scale", expected.into(), self.pose.scale)
    }

    /// The way that it looks. `expected` may be of any length.
    #[track_caller]
    pub fn forward(self, expected: impl Into<Vec3>) -> Self {
        self.near("forward axis", expected.into().normalize_or_zero(), self.pose.forward())
    }

    /// Its rotation in the world. A quaternion and its negative are the same rotation.
    #[track_caller]
    pub fn rotation(self, expected: Quat) -> Self {
        let (expected, found) = (expected.normalize(), self.pose.rotation);
        let gap = expected.conjugate() * found;
        let (angle, allowed) = (2.0 * atan2(gap.xyz().length(), gap.w.abs()), self.allowed(1.0));
        let shown = |rotation: Quat| format!("{} degrees", vector(degrees_of(rotation), 4));
        self.judge("rotation", [shown(expected), shown(found)], [angle, allowed], " radians")
    }

    /// Its position, rotation and scale, as when checking that it has not moved.
    #[track_caller]
    pub fn is(self, expected: Pose) -> Self {
        self.position(expected.position).rotation(expected.rotation).scale(expected.scale)
    }

    fn allowed(&self, size: f32) -> f32 {
        self.tolerance.unwrap_or(TOLERANCE * size.clamp(1.0, f32::MAX))
    }

    #[track_caller]
    fn near(self, what: &str, expected: Vec3, found: Vec3) -> Self {
        let (gap, allowed) = (expected.distance(found), self.allowed(expected.length()));
        if gap <= allowed {
            return self;
        }
        let places = if gap < 1e-4 { 9 } else { 5 };
        self.judge(what, [expected, found].map(|value| vector(value, places)), [gap, allowed], "")
    }

    #[track_caller]
    fn judge(
        self,
        what: &str,
        [expected, found]: [String; 2],
        [gap, allowed]: [f32; 2],
        unit: &str,
    ) -> Self {
        if gap <= allowed {
            return self;
        }
        let places = if gap < 1e-4 { 9 } else { 5 };
        let (scene, [gap, allowed]) =
            (self.scene, [gap, allowed].map(|value| number(value, places)));
        panic!(
            "the {what} of \"{}\" is wrong at tick {}\n  expected {expected}\n     found {found}\n    \
             out by {gap}{unit}, and {allowed} is allowed\n\n{}",
            scene.label(self.entity),
            scene.tick(),
            scene.tree(self.entity).unwrap_or_default(),
        );
    }
}
