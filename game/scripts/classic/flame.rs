//! The glow of a light that is on.

use mm3d_engine::math::sin;
use mm3d_engine::prelude::*;

/// Glows at its entity while `light` is on. A candle's flickers, and has a tongue of flame.
#[derive(Clone)]
pub struct Flame {
    pub light: Entity,
    pub dot: Texture,
    pub size: f32,
    pub candle: bool,
}

impl Script for Flame {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        let (light, place) =
            (*painter.scene.get::<LightComponent>(self.light)?, painter.position(painter.entity)?);
        if light.intensity == 0.0 {
            return Ok(());
        }
        let sway = f32::from(self.candle)
            * (sin(9.0 * painter.time + place.x) + 0.5 * sin(23.0 * painter.time + place.z));
        painter.effects.glow(
            Some(&self.dot),
            place,
            self.size * (1.0 + 0.05 * sway),
            light.color.alpha(0.45),
        );
        for (rise, size) in
            [(-0.1, 0.5), (0.1, 0.4), (0.3, 0.24)].into_iter().filter(|_| self.candle)
        {
            let tongue = place + vec3(0.12 * sway * (rise + 0.1), rise, 0.0);
            painter.effects.sprite(
                Some(&self.dot),
                tongue,
                size,
                Color::hex(0xfff2b0).mix(Color::hex(0xffa028), 2.0 * rise),
            );
        }
        Ok(())
    }
}
