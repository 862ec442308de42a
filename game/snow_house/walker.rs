//! Walking and looking about.

use super::{GROUND, block, obstacle};
use mm3d_engine::prelude::*;

const START: Vec3 = vec3(-34.0, 0.0, 205.0);
const EYE_HEIGHT: f32 = 21.0;
const RADIUS: f32 = 5.0;
/// Units a second, and how quickly each second it gets up to that.
const SPEED: f32 = 55.0;
const BRISKNESS: f32 = 12.0;
const DEGREES_PER_PIXEL: f32 = 0.2;
const KEY_DEGREES_PER_SECOND: f32 = 100.0;

/// Goes on a body that slides along whatever it meets, with the camera as a part.
#[derive(Clone)]
pub struct Walker {
    /// Degrees to the left, and degrees up.
    pub gaze: Vec2,
}

impl Walker {
    pub const TAG: &str = "walker";
    pub const EYE: &str = "eye";

    fn look(&self, scene: &Scene) -> Result {
        scene.transform(Self::EYE)?.rotate_to(euler_degrees(self.gaze.y, self.gaze.x, 0.0)).check()
    }
}

pub fn add(scene: &mut Scene) -> Result<Entity> {
    let actions = &mut scene.actions;
    actions.bind("forward", [Key::KeyW, Key::ArrowUp]).bind("back", [Key::KeyS, Key::ArrowDown]);
    actions.bind("left", [Key::KeyA]).bind("right", [Key::KeyD]);
    actions.bind("turn left", [Key::ArrowLeft]).bind("turn right", [Key::ArrowRight]);
    actions.bind("look", [MouseButton::Left, MouseButton::Middle, MouseButton::Right]);
    scene.touch.across = Some([Key::KeyA, Key::KeyD]);
    scene.touch.along = Some([Key::KeyW, Key::KeyS]);

    let (entity, walker) = (scene.create_entity(Walker::TAG)?, Walker { gaze: vec2(-9.0, 6.0) });
    scene.transform(entity)?.translate(START);
    scene.add_body(
        entity,
        Body { friction: 0.0, bounce: 0.0, tumbles: false, ..Body::dynamic(Shape::Ball(RADIUS)) },
    )?;
    let eye = scene.add_new_entity(entity, Walker::EYE)?;
    scene.transform(eye)?.place_in_group(Vec3::Y * EYE_HEIGHT);
    scene.insert(
        eye,
        CameraComponent {
            near: 1.5,
            far: 1600.0,
            least_aspect: 1.2,
            ..CameraComponent::perspective(52.0)
        },
    )?;
    walker.look(scene)?;
    scene.add_script(entity, walker)?;
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        obstacle(scene, block(Vec2::splat(GROUND)), way * GROUND)?;
    }
    Ok(entity)
}

impl Script for Walker {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.action("look")?.held {
            self.gaze -= ctx.input.cursor_motion() * DEGREES_PER_PIXEL;
        }
        self.gaze.x += ctx.axis("turn right", "turn left")? * KEY_DEGREES_PER_SECOND * ctx.dt;
        self.gaze = vec2(self.gaze.x % 360.0, self.gaze.y.clamp(-85.0, 85.0));
        self.look(ctx.scene)?;

        let way =
            vec3(ctx.axis("left", "right")?, 0.0, ctx.axis("forward", "back")?).normalize_or_zero();
        let wanted = euler_degrees(0.0, self.gaze.x, 0.0) * way * SPEED;
        let share = BRISKNESS * ctx.dt;
        let mut motion = ctx.scene.motion(ctx.entity)?;
        motion.set_velocity(motion.velocity().lerp(wanted, share).with_y(0.0)).map(drop)
    }
}
