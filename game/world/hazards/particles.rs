//! What hazards throw into the air.

use mm3d_engine::prelude::*;
use std::sync::Arc;

/// A burst of crumbs from a toaster.
pub const CRUMBS: &str = r##"
emission_rate = 0
burst = 30
max_particles = 30
lifetime_ms = 900
shape = "patch"
radius = 180
min_angle = -30
max_angle = 30
cone = true
min_velocity = 12
max_velocity = 24
gravity = 2600
sprite = "drop"
size = [24, 24, 20, 0]
size_variation = 0.6
alpha_fade = false
palette = ["#f8dca0", "#c8823c", "#7c4420"]
"##;

/// Wisps from a toaster's slots.
pub const SMOKE: &str = r##"
emission_rate = 6
max_particles = 10
lifetime_ms = 1500
shape = "patch"
radius = 160
min_velocity = 2
max_velocity = 3
spin = 40
sprite = "puff"
sheet_loops = 0
size = [50, 110, 150]
color = ["#ffffff00", "#fff4e870", "#fff4e860"]
"##;

/// A ring of dust from a blow, or from a pocket.
pub const THUMP: &str = r##"
emission_rate = 0
burst = 16
max_particles = 16
lifetime_ms = 600
shape = "ring"
radius = 150
min_angle = -85
max_angle = 85
cone = true
min_velocity = 4
max_velocity = 9
drag = 4
spin = 100
sprite = "puff"
sheet_loops = 0
size = [60, 120, 140]
color = "#fff2dcd0"
"##;

pub const SPLASH: &str = r##"
emission_rate = 0
burst = 50
max_particles = 50
lifetime_ms = 800
shape = "ring"
radius = 80
min_angle = -25
max_angle = 25
cone = true
min_velocity = 9
max_velocity = 19
gravity = 2600
sprite = "drop"
size = [28, 24, 0]
size_variation = 0.6
alpha_fade = false
stretch_ms = 14
palette = ["#ffffff", "#c4e8fc"]
"##;

/// Rings that spread on water. The radius is set to suit.
pub const BUBBLES: &str = r##"
emission_rate = 14
max_particles = 14
lifetime_ms = 900
shape = "ring"
min_velocity = 0.4
max_velocity = 1.6
sprite = "ring"
size = [14, 40, 46]
size_variation = 0.5
"##;

/// Left behind by something that rolls or crawls. The radius is set to suit.
pub const TRAIL: &str = r##"
emission_rate = 9
max_particles = 7
lifetime_ms = 700
shape = "patch"
min_velocity = 0.3
max_velocity = 1
spin = 60
sprite = "puff"
sheet_loops = 0
size = [40, 80, 96]
color = "#fff6e880"
"##;

/// Thrown from the rim of something that spins fast. The radius is set to suit.
pub const SPARKS: &str = r##"
emission_rate = 40
max_particles = 20
lifetime_ms = 420
shape = "ring"
min_angle = -70
max_angle = 70
cone = true
min_velocity = 6
max_velocity = 12
gravity = 2200
additive = true
size = 12
stretch_ms = 30
color = ["#fff4c0", "#ffa030"]
"##;

/// A sprinkler's. Its speed and lifetime are set to suit.
pub const JET: &str = r##"
emission_rate = 520
max_particles = 260
shape = "ball"
radius = 10
min_angle = -4
max_angle = 4
cone = true
gravity = 2000
sprite = "drop"
size = [12, 17, 20, 14]
size_variation = 0.6
alpha_fade = false
stretch_ms = 16
palette = ["#ffffff", "#c4e8ff", "#8cccff"]
"##;

pub fn read(text: &str) -> Result<Effect> {
    Effect::from_toml(text, ".")
}

/// One that is ready for the scene to play.
pub fn prepared(scene: &mut Scene, text: &str) -> Result<Arc<Effect>> {
    let effect = Arc::new(read(text)?);
    scene.prepare(&effect).map(|()| effect)
}

/// One that is born over this radius, in car lengths.
pub fn spread(text: &str, radius: f32) -> Result<EmitterComponent> {
    let effect = read(text)?;
    Ok(EmitterComponent::new(Effect { radius: radius * effect.pixels_per_unit, ..effect }))
}
