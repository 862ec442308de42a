//! Toy cars race round a giant household.
//!
//! Each module imports only those before it: [`controls`], [`settings`] and [`rules`]; [`scripts`]; [`formats`] and
//! [`saves`]; [`world`]; [`scenes`]; `online`, which a browser goes without; [`editor`]; [`duel`] and [`snow_house`], two
//! games of their own; [`menus`]; [`cli`].

#![allow(missing_docs, reason = "a program's library, which exists for its tests")]

pub mod cli;
pub mod controls;
pub mod duel;
pub mod editor;
pub mod formats;
pub mod menus;
#[cfg(not(target_arch = "wasm32"))]
pub mod online;
pub mod rules;
pub mod saves;
pub mod scenes;
pub mod scripts;
pub mod settings;
pub mod snow_house;
pub mod world;

/// Compiles and runs the manual's examples, as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/browser.md")]
#[doc = include_str!("../docs/cheat-sheet.md")]
#[doc = include_str!("../docs/getting-started.md")]
#[doc = include_str!("../docs/particles.md")]
#[doc = include_str!("../docs/physics.md")]
#[doc = include_str!("../docs/rendering.md")]
#[doc = include_str!("../docs/scripts.md")]
#[doc = include_str!("../docs/sound.md")]
#[doc = include_str!("../docs/testing.md")]
#[doc = include_str!("../docs/tools.md")]
#[doc = include_str!("../docs/transforms.md")]
struct Manual;
