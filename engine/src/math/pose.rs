//! Where a thing is, and ways to make rotations.

use glam::{Affine3, Affine3A, EulerRot, Mat3, Quat, Vec3};

/// A position, rotation and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where the entity's origin is.
    pub position: Vec3,
    /// How it is turned. Always of unit length.
    pub rotation: Quat,
    /// How it is stretched along its own axes.
    pub scale: Vec3,
}

/// A pose at this position, unturned, at scale one.
impl From<Vec3> for Pose {
    fn from(position: Vec3) -> Self {
        Self { position, ..Self::IDENTITY }
    }
}

impl Pose {
    /// At the origin, unturned, at scale one.
    pub const IDENTITY: Self =
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The pose that has this matrix. There is none if the matrix shears, or is flat.
    pub fn from_matrix(matrix: &Affine3) -> Option<Self> {
        let Mat3 { x_axis, y_axis, z_axis } = matrix.matrix3;
        let [x, y, z] = [x_axis.try_normalize()?, y_axis.try_normalize()?, z_axis.try_normalize()?];
        let mirror = x.dot(y.cross(z)).signum();
        let scale = Vec3::new(mirror * x_axis.length(), y_axis.length(), z_axis.length());
        let square = [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() < 1e-5);
        let rotation = || Quat::from_mat3(&Mat3::from_cols(x * mirror, y, z)).normalize();
        square.then(|| Self { position: matrix.translation, rotation: rotation(), scale })
    }

    /// The matrix that scales, then rotates, then translates.
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    /// The entity's own -Z axis.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// The entity's own +X axis.
    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::X
    }

    /// The entity's own +Y axis.
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// The rotation that rolls by `z` degrees, then pitches by `x`, then yaws by `y`.
pub fn euler_degrees(x: f32, y: f32, z: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, y.to_radians(), x.to_radians(), z.to_radians())
}

/// The `x`, `y` and `z` that [`euler_degrees`] makes this rotation from.
pub fn degrees_of(rotation: Quat) -> Vec3 {
    let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
    Vec3::new(x, y, z).map(f32::to_degrees)
}

/// The rotation whose forward axis is `direction` and whose up axis is as near `up` as it can be.
///
/// Looking straight down puts -Z at the top of the view. There is none for a zero `direction`.
pub fn facing(direction: Vec3, up: Vec3) -> Option<Quat> {
    let back = -direction.try_normalize()?;
    let right = [up.normalize_or_zero(), Vec3::NEG_Z * back.y.signum(), Vec3::Y]
        .map(|up| up.cross(back))
        .into_iter()
        .find(|right| right.length_squared() > 1e-8)?
        .normalize();
    Some(Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)).normalize())
}
