//! Text and flat shapes.

use crate::pictures::{assert_golden, offscreen};
use mm3d_engine::prelude::*;

#[derive(Clone)]
struct Sign<F>(F);

impl<F: Fn(&mut Canvas) + Clone + Send + 'static> Script for Sign<F> {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        self.0(painter.canvas);
        Ok(())
    }
}

fn showing(draw: impl Fn(&mut Canvas) + Clone + Send + 'static) -> Result<Scene> {
    let mut scene = Scene::new();
    scene.environment.background = Color::BLACK;
    let entity = scene.create_entity("")?;
    scene.add_script(entity, Sign(draw))?;
    scene.start().map(|()| scene)
}

fn sampler(canvas: &mut Canvas) {
    canvas.rectangle(vec2(8.0, 8.0), vec2(304.0, 164.0), 18.0, Color::hex(0x28405c));
    canvas.circle(vec2(268.0, 50.0), 28.0, Color::hex(0xffc93c).alpha(0.8));
    canvas.outline([vec2(240.0, 100.0), vec2(300.0, 110.0), vec2(262.0, 160.0)], 4.0, Color::WHITE);
    for (size, y, font) in
        [(9.0, 24.0, Font::Regular), (16.0, 44.0, Font::Bold), (40.0, 82.0, Font::BoldItalic)]
    {
        canvas.text("Lap 1/3 Ñ Ж", vec2(20.0, y), TextStyle { font, size, ..TextStyle::default() });
    }
    canvas.text(
        "two\nlines",
        vec2(130.0, 124.0),
        TextStyle { align: Align::Centre, size: 20.0, ..TextStyle::default() },
    );
}

#[test]
fn text_and_shapes_match_their_golden_picture() -> Result {
    let Some(mut offscreen) = offscreen(320, 180) else { return Ok(()) };
    assert_golden("canvas", &offscreen.picture(&showing(sampler)?)?);
    Ok(())
}

#[test]
fn the_edge_of_a_letter_is_one_pixel_wide_at_any_size() -> Result {
    let Some(mut offscreen) = offscreen(600, 8) else { return Ok(()) };
    for size in [14.0, 60.0, 333.0, 1000.0] {
        let style =
            TextStyle { font: Font::Bold, size, align: Align::Centre, ..TextStyle::default() };
        let picture = offscreen
            .picture(&showing(move |canvas| canvas.text("l", vec2(300.0, 4.0), style))?)?;
        let count = |range: std::ops::RangeInclusive<u8>| {
            (0..600).filter(|&x| range.contains(&picture[(x, 4)][0])).count()
        };
        assert!(count(4..=251) <= 2 && count(252..=255) as f32 >= 0.15 * size - 2.0, "size {size}");
    }
    Ok(())
}

#[test]
fn text_is_still_right_after_more_sizes_than_the_atlas_holds_and_after_nonsense() -> Result {
    let Some(mut offscreen) = offscreen(320, 180) else { return Ok(()) };
    let before = offscreen.picture(&showing(sampler)?)?;
    for size in (300..900).step_by(50).map(|size| size as f32).chain([0.0, -5.0, f32::NAN, 1e30]) {
        let style = TextStyle { size, ..TextStyle::default() };
        offscreen.picture(&showing(move |canvas| {
            canvas.text("WIDE\u{0}\u{1f600}", Vec2::ZERO, style);
            canvas.circle(Vec2::ZERO, size, Color::WHITE);
            canvas.polygon([], Color::WHITE);
        })?)?;
    }
    assert_eq!(offscreen.picture(&showing(sampler)?)?, before);
    Ok(())
}
