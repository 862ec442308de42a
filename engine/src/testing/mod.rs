//! Testing scenes and scripts, with no window and no OpenGL.
//!
//! [`Scene::assert_pose`](crate::scene::Scene::assert_pose) checks a pose, a [`Harness`] presses keys and
//! steps time, and `assert_golden` compares a picture with a saved one.

#[cfg(feature = "files")]
mod golden;
mod harness;
mod poses;
mod tree;

#[cfg(feature = "files")]
pub use golden::{Golden, assert_golden};
pub use harness::{Control, Harness};
pub use poses::PoseAssertion;
