//! A touch screen: buttons on it that stand for keys, and a mouse everywhere else.

use super::{InputEvent, InputHandler, Key, MouseButton};
use glam::{Vec2, vec2};

// Lengths are in points, of which a fingertip covers about 44.
const MARGIN: f32 = 16.0;
const SWITCH: Vec2 = vec2(76.0, 40.0);
const NARROWEST_SWITCH: f32 = 56.0;
const GAP: f32 = 8.0;
/// The width that the arrows, and the buttons, are left in their corners.
const CORNER: f32 = 176.0;
/// How far beside a button a finger still presses it.
const SLACK: f32 = 18.0;
/// Two fingers that spread by this much turn the wheel by a notch.
const PINCH_PER_NOTCH: f32 = 40.0;
/// The middle of each button from the bottom right corner, and its width.
const BUTTONS: [(Vec2, f32); 4] = [
    (vec2(-44.0, -44.0), 88.0),
    (vec2(-132.0, -33.0), 66.0),
    (vec2(-37.0, -132.0), 66.0),
    (vec2(-114.0, -110.0), 60.0),
];

/// The keys that a scene offers to fingers. They are shown only once the screen has been touched.
///
/// ```
/// # use mm3d_engine::prelude::*;
/// let mut scene = Scene::new();
/// scene.touch = TouchControls {
///     across: Some([Key::ArrowLeft, Key::ArrowRight]),
///     buttons: vec![("Jump", Key::Space)],
///     ..TouchControls::default()
/// };
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TouchControls {
    /// Left and right arrows, under the left thumb.
    pub across: Option<[Key; 2]>,
    /// Up and down arrows, which make a cross of them.
    pub along: Option<[Key; 2]>,
    /// Up to four, under the right thumb. The first is the largest.
    pub buttons: Vec<(&'static str, Key)>,
    /// Small ones, in a row along the bottom. Six fit on any phone.
    pub switches: Vec<(&'static str, Key)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Face {
    Arrow(Vec2),
    Button(&'static str),
    Switch(&'static str),
}

/// One control, in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub key: Key,
    pub face: Face,
    pub centre: Vec2,
    pub size: Vec2,
}

impl Spot {
    /// How far outside it a pixel is.
    fn distance(&self, pixel: Vec2) -> f32 {
        let radius = self.size.y / 2.0;
        let beyond = ((pixel - self.centre).abs() - (self.size / 2.0 - radius)).max(Vec2::ZERO);
        beyond.length() - radius
    }
}

impl TouchControls {
    /// The middle of the control for `key`, in the picture that `input` is over.
    pub fn pixel_of(&self, key: Key, input: &InputHandler) -> Option<Vec2> {
        self.spots(input).find(|spot| spot.key == key).map(|spot| spot.centre)
    }

    pub(crate) fn spots(&self, input: &InputHandler) -> impl Iterator<Item = Spot> + use<'_> {
        let picture = input.picture_size().as_vec2();
        // Both thumbs' corners must fit side by side.
        let point = input.density().min(picture.x / (2.0 * (CORNER + MARGIN)));
        let (whole, count) = (picture / point - 2.0 * MARGIN, self.switches.len() as f32);
        let thumbs = self.across.or(self.along).is_some() || !self.buttons.is_empty();
        let between = whole.x - if thumbs { 2.0 * CORNER } else { 0.0 };
        // On a narrow screen the switches go under the thumbs.
        let (row, room) = match between >= count * (NARROWEST_SWITCH + GAP) {
            true => (between, whole),
            false => (whole.x + GAP, whole - Vec2::Y * (SWITCH.y + MARGIN)),
        };
        let spot = move |key, face, centre: Vec2, size: Vec2| Spot {
            key,
            face,
            centre: (centre + MARGIN) * point,
            size: size * point,
        };

        let (side, reach) = if self.along.is_some() { (62.0, 54.0) } else { (80.0, 44.0) };
        let rise = side / 2.0 + if self.along.is_some() { reach } else { 0.0 };
        let hub = vec2(side / 2.0 + reach, room.y - rise);
        let pairs = [(self.across, Vec2::X), (self.along, Vec2::Y)].into_iter();
        let arrows = pairs.flat_map(|(keys, way)| keys.into_iter().flatten().zip([-way, way]));
        let arrows = arrows.map(move |(key, way)| {
            spot(key, Face::Arrow(way), hub + way * reach, Vec2::splat(side))
        });
        let buttons = self.buttons.iter().zip(BUTTONS).map(move |(&(name, key), (at, side))| {
            spot(key, Face::Button(name), room + at, Vec2::splat(side))
        });

        let pitch = (row / count).min(SWITCH.x + GAP);
        let switches = self.switches.iter().zip(0u16..).map(move |(&(name, key), index)| {
            let aside = pitch * (f32::from(index) - (count - 1.0) / 2.0);
            let centre = vec2(whole.x / 2.0 + aside, whole.y - SWITCH.y / 2.0);
            spot(key, Face::Switch(name), centre, SWITCH.with_x((pitch - GAP).max(SWITCH.y)))
        });
        arrows.chain(buttons).chain(switches)
    }

    fn under(&self, pixel: Vec2, input: &InputHandler) -> Option<Spot> {
        let near = self.spots(input).filter(|it| it.distance(pixel) < SLACK * input.density());
        near.min_by(|a, b| a.distance(pixel).total_cmp(&b.distance(pixel)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// It came down on an arrow or a button, and may slide to another, or off them all.
    Thumb(Option<Key>),
    Switch(Key),
    /// It holds the left button.
    Mouse,
    /// It pinches with the one that does.
    Spare,
}

#[derive(Clone, Copy, Debug)]
struct Finger {
    id: u64,
    pixel: Vec2,
    role: Role,
}

/// The fingers that are on the screen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fingers(Vec<Finger>);

impl Fingers {
    /// A finger is at this pixel, or with none has been lifted.
    pub fn touch(
        &mut self,
        id: u64,
        pixel: Option<Vec2>,
        controls: &TouchControls,
        input: &mut InputHandler,
    ) {
        input.set_touch(true);
        let spread = self.spread();
        let before = self.0.extract_if(.., |finger| finger.id == id).next().map(|it| it.role);
        let under = pixel.and_then(|pixel| controls.under(pixel, input));
        let thumb = under.filter(|spot| !matches!(spot.face, Face::Switch(_))).map(|spot| spot.key);
        let role = pixel.map(|_| match (before, under) {
            (Some(Role::Thumb(_)), _) => Role::Thumb(thumb),
            (Some(role), _) => role,
            (None, Some(_)) if thumb.is_some() => Role::Thumb(thumb),
            (None, Some(spot)) => Role::Switch(spot.key),
            (None, None) if self.0.iter().any(|it| it.role == Role::Mouse) => Role::Spare,
            (None, None) => Role::Mouse,
        });
        self.0.extend(pixel.zip(role).map(|(pixel, role)| Finger { id, pixel, role }));

        if let Some((from, to)) = spread.zip(self.spread()) {
            input.push(InputEvent::Scrolled((to - from) / (PINCH_PER_NOTCH * input.density())));
        }
        if let Some(pixel) = pixel.filter(|_| role == Some(Role::Mouse)) {
            // Only a lone finger that stays down drags.
            if before.is_none() || spread.is_some() {
                input.forget_cursor();
            }
            input.push(InputEvent::CursorMoved(pixel));
        }
        let button = |role: Option<Role>| match role? {
            Role::Thumb(Some(key)) | Role::Switch(key) => Some(key.into()),
            Role::Mouse => Some(super::Button::from(MouseButton::Left)),
            _ => None,
        };
        if button(before) != button(role) {
            let let_go = |old: &_| self.0.iter().all(|it| button(Some(it.role)) != Some(*old));
            button(before).filter(let_go).into_iter().for_each(|old| input.release(old));
            button(role).into_iter().for_each(|new| input.press(new));
        }
    }

    /// How far apart the two fingers of a pinch are.
    fn spread(&self) -> Option<f32> {
        let first = |role| self.0.iter().filter(|it| it.role == role).min_by_key(|it| it.id);
        Some(first(Role::Mouse)?.pixel.distance(first(Role::Spare)?.pixel))
    }
}
