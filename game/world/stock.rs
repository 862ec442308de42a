//! What is slow to make, kept so that a track can be built again at once.

use super::props::Model;
use crate::rules::{PropKind, Setting, Surface};
use mm3d_engine::assets::BakedShadow;
use mm3d_engine::prelude::*;
use std::collections::HashMap;

#[derive(Default)]
pub struct Stock {
    pub(super) models: HashMap<(PropKind, Setting), Model>,
    /// By how far the prop is turned.
    pub(super) shadows: HashMap<(PropKind, u32), BakedShadow>,
    pub(super) spills: HashMap<Surface, Texture>,
}
