//! What a game's menus need: visits, display settings, pictures, scenes that reload, and a split screen.

use super::hot_reload::Bench;
use super::stage::{BLUE, ONE_APP, QUALITIES, RED, aim, from_above, put, seen};
use crate::pictures::{difference, offscreen};
use crate::pointer::User;
use mm3d_engine::assets::{Sources, load_text};
use mm3d_engine::egui;
use mm3d_engine::image::imageops::crop_imm;
use mm3d_engine::prelude::*;
use mm3d_engine::scene::{Display, Resumed};
use mm3d_engine::tools::{EffectEditor, Panel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

type Log = Arc<Mutex<Vec<String>>>;

/// V visits a room one deeper, C changes to one, and Q quits twice over.
#[derive(Clone)]
struct Room(u32, Log);

impl Room {
    fn scene(self) -> Result<Scene> {
        let mut scene = Scene::new();
        let room = scene.create_entity("room")?;
        scene.add_script(room, self).map(|()| scene)
    }

    fn note(&self, what: &str) -> Result {
        self.1.lock().unwrap().push(format!("{} {what}", self.0));
        Ok(())
    }
}

impl Script for Room {
    fn on_update(&mut self, ctx: &mut Context) -> Result {
        let next = Self(self.0 + 1, self.1.clone());
        if ctx.input.pressed(Key::KeyV) {
            ctx.request(Request::Save);
            ctx.visit(next.scene()?);
        } else if ctx.input.pressed(Key::KeyC) {
            ctx.change_scene(next.scene()?);
        } else if ctx.input.pressed(Key::KeyQ) {
            ctx.quit();
            ctx.quit();
        } else if ctx.input.pressed(Key::KeyR) {
            ctx.request(Request::Rewind);
        }
        Ok(())
    }

    fn on_message(&mut self, _: &mut Context, message: &Message) -> Result {
        self.note(if message.is::<Resumed>() { "resumed" } else { "puzzled" })
    }

    fn on_destroy(&mut self, _: &mut Context) -> Result {
        self.note("ended")
    }
}

#[test]
fn a_scene_waits_through_its_visit_and_goes_on_with_its_snapshot_when_that_quits() -> Result {
    let log = Log::default();
    let mut test = Harness::new(Room(0, log.clone()).scene()?)?;
    test.step(9)?.tap(Key::KeyV)?.step(50)?.tap(Key::KeyC)?.tap(Key::KeyQ)?.step(5)?;
    assert_eq!(*log.lock().unwrap(), ["1 ended", "2 ended", "0 resumed"]);
    assert!(test.tick() == 15 && !test.runner().is_visiting() && !test.runner().is_quitting());
    assert_eq!(test.tap(Key::KeyR)?.tick(), 10);
    assert!(test.tap(Key::KeyQ)?.runner().is_quitting());
    Ok(())
}

fn headless(frames: u64) -> App {
    App { headless: true, frames: Some(frames), size: Some(uvec2(16, 16)), ..App::new("") }
}

#[test]
fn a_run_that_ends_during_visits_stops_every_scene_that_waited() -> Result {
    let (Some(_), _turn) = (offscreen(1, 1), ONE_APP.lock()) else { return Ok(()) };
    let log = Log::default();
    App { keys: "KeyV@0,KeyV@2".parse()?, ..headless(5) }.run(Room(0, log.clone()).scene()?)?;
    assert_eq!(*log.lock().unwrap(), ["2 ended", "1 ended", "0 ended"]);
    Ok(())
}

#[test]
fn a_new_scene_is_owed_none_of_the_steps_that_were_due() -> Result {
    let mut runner = Runner::new(Room(0, Log::default()).scene()?)?;
    runner.input.press(Key::KeyC);
    runner.advance(Duration::from_secs(1))?;
    assert_eq!((runner.scene_changes(), runner.scene.tick()), (1, 0));
    Ok(())
}

fn visit_editor() -> Result<Runner> {
    let mut runner = Runner::new(Scene::new())?;
    runner.visit(EffectEditor::new(Effect::default()).into_scene(0)?).map(|()| runner)
}

#[test]
fn escape_ends_a_visit_to_the_effect_editor_unless_changes_would_be_lost() -> Result {
    let mut runner = visit_editor()?;
    runner.input.press(Key::Escape);
    runner.step()?;
    assert!(!runner.is_visiting() && !runner.is_quitting() && runner.scene.panel().is_none());

    let runner = visit_editor()?;
    let mut user = User::new(runner.scene.panel().unwrap(), runner)?;
    user.type_at(user.find("radius", 1), "22")?;
    for asks in [true, false, true] {
        user.runner.input.press(Key::Escape);
        user.key(egui::Key::Escape, egui::Modifiers::NONE)?;
        user.runner.input.release(Key::Escape);
        user.runner.step()?;
        assert!(user.runner.is_visiting() && user.sees("not saved") == asks);
    }
    user.click("Cancel")?;
    assert!(!user.panel.may_close());
    user.send([])?;
    user.click("Cancel")?;
    user.click("Back")?;
    user.click("Discard them")?;
    assert!(!user.runner.is_visiting() && !user.runner.is_quitting());
    Ok(())
}

/// A scene with a mesh and a texture of its own behind its camera, which changes for another in its second step.
fn fleeting(painted: Log) -> Result<Scene> {
    let (mut scene, log) = (Scene::new(), painted.clone());
    let skin = Texture::new(move || {
        log.lock().unwrap().push("painted".to_owned());
        paint(4, 4, |_| RED)
    });
    let material = Material::default().textured(&skin);
    let unseen = put(&mut scene, &Mesh::cuboid(Vec3::ONE), material, Vec3::Z * 99.0)?;
    put(&mut scene, &Mesh::cuboid(Vec3::ONE), BLUE, Vec3::ZERO)?;
    scene.add_script(unseen, move |ctx: &mut Context| {
        if ctx.scene.tick() == 1 {
            ctx.change_scene(fleeting(painted.clone())?);
        }
        Ok(())
    })?;
    Ok(scene)
}

#[test]
fn each_new_scene_is_preloaded_and_thirty_changes_leave_nothing_more_in_opengl() -> Result {
    let (Some(_), _turn) = (offscreen(1, 1), ONE_APP.lock()) else { return Ok(()) };
    let painted = Log::default();
    let after_thirty = headless(61).run(fleeting(painted.clone())?)?.uploaded;
    assert_eq!(painted.lock().unwrap().len(), 31);
    assert_eq!(after_thirty, headless(3).run(fleeting(painted)?)?.uploaded);
    assert!((3..=4).contains(&after_thirty), "{after_thirty}");
    Ok(())
}

#[test]
fn a_script_changes_the_quality_in_the_very_next_picture() -> Result {
    let (Some(_), _turn) = (offscreen(1, 1), ONE_APP.lock()) else { return Ok(()) };
    let draw_calls = |frames| -> Result<u32> {
        let mut scene = Scene::new();
        let menu = scene.create_entity("menu")?;
        scene.add_script(menu, |ctx: &mut Context| {
            let quality = Some([Quality::High, Quality::Low][ctx.scene.tick() as usize]);
            ctx.request(Request::Display(Display { quality, ..Display::default() }));
            Ok(())
        })?;
        Ok(App { quality: Some(Quality::Low), ..headless(frames) }.run(scene)?.draw_calls)
    };
    // Only the lens has anything to draw.
    assert!(draw_calls(1)? > 0 && draw_calls(2)? == 0);
    Ok(())
}

#[derive(Clone)]
struct Thumbnail(Texture);

impl Script for Thumbnail {
    fn on_draw(&self, Painter { canvas, .. }: &mut Painter) -> Result {
        canvas.rectangle(Vec2::ZERO, Vec2::splat(100.0), 0.0, Color::hex(0x00ff00));
        canvas.picture(&self.0, Vec2::splat(10.0), Vec2::splat(80.0), 20.0, Color::WHITE);
        canvas.picture(&self.0, Vec2::ZERO, Vec2::ZERO, 0.0, Color::WHITE);
        canvas.circle(Vec2::splat(50.0), 8.0, Color::WHITE);
        canvas.picture(&self.0, vec2(70.0, 40.0), Vec2::splat(20.0), 0.0, Color::BLACK);
        Ok(())
    }
}

#[test]
fn a_picture_is_upright_rounded_tinted_and_in_order_with_the_canvass_shapes() -> Result {
    let Some(mut offscreen) = offscreen(100, 100) else { return Ok(()) };
    let mut scene = from_above()?;
    let menu = scene.create_entity("menu")?;
    let corner = paint(16, 16, |at| if at.max_element() < 0.5 { RED } else { BLUE });
    scene.add_script(menu, Thumbnail(corner.into()))?;
    let picture = offscreen.picture(&*Harness::new(scene)?)?;
    let places = [(-2.0, -2.0), (2.0, -2.0), (-2.0, 2.0), (-3.8, -3.8), (0.0, 0.0), (3.0, 0.0)];
    assert_eq!(
        places.map(|(x, z)| seen(&picture, x, z)),
        [RED, BLUE, BLUE, Color::hex(0x00ff00), Color::WHITE, Color::BLACK]
    );
    Ok(())
}

#[test]
fn a_scene_reloads_in_its_own_way_again_and_again_and_only_while_it_is_current() -> Result {
    let Some(mut bench) = Bench::new() else { return Ok(()) };
    let path = bench.write("sky.txt", "ff0000")?;
    let build = move || {
        let mut scene = from_above()?;
        let hex = |text: &str| u32::from_str_radix(text, 16).map_err(|it| it.to_string().into());
        scene.environment.background = Color::hex(load_text(&path, hex)?);
        Ok::<_, Error>(scene)
    };
    let (scene, files) = Sources::of(&build);
    bench.runner.visit(scene?)?;
    bench.runner.scene.reloads(files, move |_| build());
    for (text, color, broken) in
        [("0000ff", BLUE, false), ("?", BLUE, true), ("ff0000", RED, false)]
    {
        bench.write("sky.txt", text)?;
        let (shown, errors) = bench.look()?;
        assert_eq!((shown, errors.contains("sky.txt")), (color, broken), "{errors}");
    }
    assert_eq!(bench.runner.scene_changes(), 3);
    bench.write("sky.txt", "?")?;
    bench.look()?;
    bench.runner.leave()?;
    assert_eq!(bench.look()?, (Color::BLACK, String::new()));
    Ok(())
}

/// One still life, with all that a view can show, and its camera.
fn still_life(scene: &mut Scene, at: Vec3, camera: CameraComponent) -> Result<Entity> {
    put(scene, &Mesh::plane(Vec2::splat(12.0)), Color::hex(0xc0a070), at - Vec3::Y * 0.03)?;
    let ball = put(scene, &Mesh::sphere(1.0, 16), Material::glossy(RED), at + Vec3::Y * 1.5)?;
    scene.get_mut::<MeshComponent>(ball)?.distant = Some((30.0, Mesh::cuboid(Vec3::ONE)));
    scene.insert(ball, BlobShadowComponent::new(Vec2::splat(2.0)))?;
    scene.add_script(ball, Marks)?;
    let lamp = LightComponent { flare: true, ..LightComponent::point(BLUE, 2.0, 4.0) };
    aim(scene, lamp, at + vec3(3.0, 1.0, 0.0), at)?;
    aim(scene, camera, at + vec3(0.0, 3.0, 8.0), at + Vec3::Y)
}

#[derive(Clone)]
struct Marks;

impl Script for Marks {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        let at = painter.position(painter.entity)?;
        painter.effects.glow(None, at + vec3(-2.5, 1.0, 0.0), 1.0, Color::WHITE);
        let corners = [(-3.0, 1.0), (-1.0, 1.0), (-1.0, 2.0), (-3.0, 2.0)];
        painter.effects.quad(None, corners.map(|(x, z)| (at + vec3(x, -1.45, z), Color::BLACK)));
        Ok(())
    }
}

#[test]
fn eight_views_of_like_places_far_apart_look_alike_at_every_quality() -> Result {
    let Some(mut offscreen) = offscreen(640, 240) else { return Ok(()) };
    let mut scene = Scene::new();
    scene.environment.lens.tilt_shift = 1.0;
    let sun = LightComponent::sun(Color::WHITE, 1.5);
    aim(&mut scene, sun, vec3(-1.0, 1.0, -0.5), Vec3::ZERO)?;
    let cells = (0..8).map(|index| uvec2(index % 4, index / 4));
    for (index, cell) in cells.clone().enumerate() {
        let camera = CameraComponent {
            viewport: [cell, cell + 1].map(|corner| corner.as_vec2() / vec2(4.0, 2.0)),
            output: if index == 0 { Output::Screen } else { Output::Inset },
            far: 20.0,
            ..CameraComponent::default()
        };
        still_life(&mut scene, Vec3::X * 200.0 * index as f32, camera)?;
    }
    scene.start()?;
    for quality in QUALITIES {
        offscreen.frame.quality = quality;
        let picture = offscreen.picture(&scene)?;
        let view =
            |cell: UVec2| crop_imm(&picture, 160 * cell.x, 120 * cell.y, 160, 120).to_image();
        for cell in cells.clone() {
            let apart = difference(&view(UVec2::ZERO), &view(cell));
            assert!(apart < 0.003, "{quality:?} at {cell}: {apart}");
        }
    }
    Ok(())
}

/// Marks the origin in the view of each camera that has one.
#[derive(Clone)]
struct Sights([Entity; 3], Log);

impl Script for Sights {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        let place = |camera| Some(painter.view_of(camera)?.project(Vec3::ZERO)?.x);
        self.1.lock().unwrap().push(format!("{:.2?}", self.0.map(place)));
        Ok(())
    }
}

#[test]
fn a_painter_has_the_view_of_the_active_camera_and_of_each_inset_and_of_no_other() -> Result {
    let (mut scene, log) = (Scene::new(), Log::default());
    let mut camera = |output, x| {
        let camera = CameraComponent { output, ..CameraComponent::orthographic(4.0) };
        aim(&mut scene, camera, vec3(x, 0.0, 5.0), Vec3::X * x)
    };
    let cameras =
        [camera(Output::Screen, 0.0)?, camera(Output::Inset, 1.0)?, camera(Output::Screen, 0.0)?];
    scene.add_script(cameras[0], Sights(cameras, log.clone()))?;
    Harness::new(scene)?.draw(&mut mm3d_engine::frame::Frame::new(uvec2(9, 9), Quality::Low))?;
    assert_eq!(*log.lock().unwrap(), ["[Some(0.50), Some(0.25), None]"]);
    Ok(())
}

#[test]
fn a_shared_texture_is_made_once_while_it_is_in_use_and_again_once_it_has_been_let_go() {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    static MADE: AtomicU32 = AtomicU32::new(0);
    static SHARED: mm3d_engine::assets::SharedTexture =
        mm3d_engine::assets::SharedTexture::new(|| {
            MADE.fetch_add(1, Relaxed);
            Image::new(1, 1).into()
        });
    assert_eq!((SHARED.get() == SHARED.get(), MADE.load(Relaxed)), (true, 1));
    SHARED.get();
    assert_eq!(MADE.load(Relaxed), 2);
}
