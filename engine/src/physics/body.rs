//! The description of a body.

use crate::Result;
use glam::Vec3;
use rapier3d::prelude::*;

/// The space that a body fills, about its entity's origin. It is stretched by the entity's scale.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A ball of this radius.
    Ball(f32),
    /// A box of this size.
    Cuboid(Vec3),
    /// An upright cylinder.
    Cylinder {
        /// Across the ground.
        radius: f32,
        /// From its base to its top.
        height: f32,
    },
    /// Everything within `radius` of the line between two points.
    Capsule {
        /// The centres of its round ends.
        ends: [Vec3; 2],
        /// Its thickness.
        radius: f32,
    },
    /// The smallest convex solid that holds these points.
    Hull(Vec<Vec3>),
}

impl Shape {
    /// Round shapes stay round, and take the largest of the scales across them.
    pub(super) fn scaled(&self, scale: Vec3) -> Result<SharedShape> {
        // A body that has shrunk away keeps a speck of size, because rapier divides by its mass.
        let size = scale.abs().max(Vec3::splat(1e-3));
        let positive =
            |values: &[f32]| values.iter().all(|value| value.is_finite() && *value > 0.0);
        let stretch = |point: &Vec3| *point * size.copysign(scale);
        let shape = match *self {
            Self::Ball(radius) => {
                positive(&[radius]).then(|| SharedShape::ball(radius * size.max_element()))
            }
            Self::Cuboid(sides) => positive(&sides.to_array()).then(|| {
                let half = sides * size / 2.0;
                SharedShape::cuboid(half.x, half.y, half.z)
            }),
            Self::Cylinder { radius, height } => positive(&[radius, height])
                .then(|| SharedShape::cylinder(height * size.y / 2.0, radius * size.x.max(size.z))),
            Self::Capsule { ends: [a, b], radius } => (positive(&[radius]) && (a + b).is_finite())
                .then(|| {
                    SharedShape::capsule(stretch(&a), stretch(&b), radius * size.max_element())
                }),
            Self::Hull(ref points) if points.len() >= 4 && points.iter().all(|p| p.is_finite()) => {
                SharedShape::convex_hull(&points.iter().map(stretch).collect::<Vec<_>>())
            }
            Self::Hull(_) => None,
        };
        shape.ok_or_else(|| {
            format!("a body's shape needs a finite size above zero; found {self:?}").into()
        })
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyKind {
    /// It stands still: a wall.
    Fixed,
    /// Its entity's `Transform` moves it, and it pushes dynamic bodies aside: a lift.
    Moving,
    /// Gravity and contacts move it, and its entity follows: a ball.
    Dynamic,
}

/// What to give `Scene::add_body`. Start from a constructor and change the fields that matter.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// The space that it fills.
    pub shape: Shape,
    /// Reports what enters and leaves it, and stops nothing, rays included.
    pub sensor: bool,
    /// How hard a dynamic body is to push.
    pub mass: f32,
    /// 0 slides like ice and 1 grips. Of two bodies that touch, the smaller value applies.
    pub friction: f32,
    /// 0 is clay and 1 loses no speed. Of two bodies that touch, the smaller value applies.
    pub bounce: f32,
    /// The share of its speed and spin that a dynamic body loses each second, roughly.
    pub drag: f32,
    /// Whether contacts turn a dynamic body. If not, only its `Transform` does.
    pub tumbles: bool,
    /// A dynamic body that starts asleep costs nothing, and stays put until something touches it.
    pub asleep: bool,
}

impl Body {
    /// A body that stands still.
    pub fn fixed(shape: Shape) -> Self {
        Self {
            kind: BodyKind::Fixed,
            shape,
            sensor: false,
            mass: 1.0,
            friction: 0.5,
            bounce: 0.2,
            drag: 0.0,
            tumbles: true,
            asleep: false,
        }
    }

    /// A body that follows its entity's `Transform`.
    pub fn moving(shape: Shape) -> Self {
        Self { kind: BodyKind::Moving, ..Self::fixed(shape) }
    }

    /// A body that falls and is pushed about.
    pub fn dynamic(shape: Shape) -> Self {
        Self { kind: BodyKind::Dynamic, ..Self::fixed(shape) }
    }

    /// A region that only reports what enters and leaves it.
    pub fn sensor(shape: Shape) -> Self {
        Self { sensor: true, ..Self::fixed(shape) }
    }

    pub(super) fn builders(&self, scale: Vec3) -> Result<(RigidBodyBuilder, ColliderBuilder)> {
        let Self { mass, friction, bounce, drag, .. } = *self;
        if mass == 0.0 || ![mass, friction, bounce, drag].iter().all(|v| v.is_finite() && *v >= 0.0)
        {
            return Err(format!(
                "a body needs a mass above zero, and no negative friction, bounce or drag; \
                 found {mass}, {friction}, {bounce} and {drag}"
            )
            .into());
        }
        let body = RigidBodyBuilder::new(match self.kind {
            BodyKind::Fixed => RigidBodyType::Fixed,
            BodyKind::Moving => RigidBodyType::KinematicPositionBased,
            BodyKind::Dynamic => RigidBodyType::Dynamic,
        });
        let body = body.linear_damping(drag).angular_damping(drag).sleeping(self.asleep);
        let mut meets = ActiveCollisionTypes::default();
        if self.sensor {
            meets |=
                ActiveCollisionTypes::KINEMATIC_FIXED | ActiveCollisionTypes::KINEMATIC_KINEMATIC;
        }
        let collider = ColliderBuilder::new(self.shape.scaled(scale)?)
            .sensor(self.sensor)
            .mass(mass)
            .friction(friction)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution(bounce)
            .restitution_combine_rule(CoefficientCombineRule::Min)
            .active_collision_types(meets)
            .active_events(ActiveEvents::COLLISION_EVENTS);
        Ok((if self.tumbles { body } else { body.lock_rotations() }, collider))
    }
}
