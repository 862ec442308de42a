//! Particles: smoke, sparks, splashes and confetti.
//!
//! An [`Effect`] says how they are born, move and look. Give an entity an [`EmitterComponent`] for a
//! stream that follows it, or call `Scene::play` for a single burst. Either way they live in a pool,
//! [`Particles`], which allocates nothing once it is made and can also be run with no scene.
//!
//! A particle's path is worked out exactly from its birth or its latest bounce, so the result is the same
//! at any frame rate, and a step touches only those that are born, bounce or die in it.
//!
//! Particles are for looks alone. They have their own random numbers, and snapshots leave them out.
//!
//! ```
//! # use mm3d_engine::prelude::*;
//! let mut scene = Scene::new();
//! let chimney = scene.create_entity("chimney")?;
//! scene.insert(chimney, EmitterComponent::new(Effect { emission_rate: 30.0, ..Effect::default() }))?;
//! let mut runner = Runner::new(scene)?;
//! runner.steps(120)?;
//! assert_eq!(runner.scene.particle_count(), 30);
//! # Ok::<(), Error>(())
//! ```

mod birth;
mod deaths;
mod drawing;
mod effect;
mod emitter;
#[cfg(feature = "files")]
mod file;
mod flight;
pub(crate) mod keys;
mod pool;
mod rules;
mod sprites;

pub use effect::{Area, Effect};
pub use emitter::EmitterComponent;
pub use pool::{Particle, Particles};
pub use sprites::BuiltInSprite;
