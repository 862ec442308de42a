//! The palette's pictures. Each is the game's own model, drawn when it first scrolls into view.

use super::draft::Draft;
use super::palette::Entry;
use super::viewpoint::Viewpoint;
use crate::formats::{keys, read_track};
use crate::rules::power_ups::{Kit, PowerUp};
use crate::rules::{Course, Setting, Track};
use crate::scenes::run_to;
use crate::scripts::power_ups::draw_held;
use crate::scripts::style::Pen;
use crate::world::{self, Stock};
use mm3d_engine::egui::{self, ColorImage, TextureHandle, TextureId};
use mm3d_engine::image::imageops;
use mm3d_engine::prelude::*;
use mm3d_engine::tools::Photographer;
use std::collections::HashMap;
use std::sync::Arc;
use web_time::{Duration, Instant};

/// Each is drawn this large, and halved to smooth its edges.
const PIXELS: u32 = 192;
const BACKDROP: Color = Color::hex(0xb4b0bc);
/// No more are begun in one frame after this long.
const EFFORT: Duration = Duration::from_millis(15);
/// A straight along which each is stood, with its grid far behind.
const STUDIO: &str = "name = 'a'\nwidth = 7\nscenery = false\nparcel_rows = false
road = [[-80, 0], [-40, 0], [0, 0], [40, 0], [80, 0], [80, 60], [-120, 60], [-120, 0]]\n";

/// A list's key, a name in it, the kind of the track's own model that has that name, and the setting that it is seen in.
type Subject = (&'static str, String, Option<crate::rules::PropKind>, Setting);

#[derive(Default)]
pub struct Thumbnails {
    stock: Stock,
    wanted: Vec<(Subject, Entry)>,
    drawn: Vec<(Subject, Image)>,
    /// One that could not be drawn has none.
    shown: HashMap<Subject, Option<TextureHandle>>,
}

#[derive(Clone)]
struct Icon;

impl Script for Icon {
    fn on_draw(&self, painter: &mut Painter) -> Result {
        draw_held(
            &mut Pen::at(painter.canvas, Vec2::splat(0.5)),
            painter.scene,
            painter.entity,
            Vec2::ZERO,
            520.0,
        );
        Ok(())
    }
}

impl Thumbnails {
    /// Hands egui the pictures that have been drawn. Call it before any [`of`](Self::of) in a frame.
    pub fn collect(&mut self, context: &egui::Context) {
        self.wanted.clear();
        for (subject, picture) in self.drawn.drain(..) {
            let image = ColorImage::from_rgba_unmultiplied(
                [picture.width(), picture.height()].map(|it| it as usize),
                &picture,
            );
            self.shown.insert(
                subject,
                Some(context.load_texture("thumbnail", image, Default::default())),
            );
        }
    }

    /// Its picture, which is asked for if it has none yet.
    pub fn of(&mut self, entry: &Entry, home: Option<Setting>, track: &Track) -> Option<TextureId> {
        let own = track.models.iter().find(|(name, _)| *name == entry.name && home.is_none());
        let subject = (
            entry.list.key,
            entry.name.clone(),
            own.map(|(_, model)| model.kind),
            home.unwrap_or(track.setting),
        );
        if !self.shown.contains_key(&subject) {
            self.wanted.push((subject.clone(), entry.clone()));
        }
        Some(self.shown.get(&subject)?.as_ref()?.id())
    }

    pub fn draw(&mut self, track: &Track, photographer: &mut Photographer) -> Result {
        let began = Instant::now();
        for (subject, entry) in
            std::mem::take(&mut self.wanted).into_iter().take_while(|_| began.elapsed() < EFFORT)
        {
            self.shown.insert(subject.clone(), None);
            let scene = self.studio(&entry, subject.3, subject.2.map(|_| track))?;
            let picture = photographer(&scene, UVec2::splat(PIXELS))?;
            let mut small = imageops::thumbnail(&picture, PIXELS / 2, PIXELS / 2);
            small.pixels_mut().for_each(|pixel| pixel[3] = 255);
            self.drawn.push((subject, small));
        }
        Ok(())
    }

    /// A scene of one entry alone. `owner` is the track whose own model it is, if it is one.
    fn studio(&mut self, entry: &Entry, setting: Setting, owner: Option<&Track>) -> Result<Scene> {
        let mut draft = Draft::parse(&format!("{STUDIO}setting = '{}'", setting.name()))?;
        let (bare, is_ramp) = (read_track(&draft.text())?, *entry.list == keys::RAMP);
        let stand_in = owner.map(|_| super::palette::prop("mug"));
        stand_in.as_ref().unwrap_or(entry).place(
            &mut draft,
            &bare,
            vec2(0.0, if is_ramp { 0.0 } else { 30.0 }),
        )?;
        let mut track = read_track(&draft.text())?;
        if let Some((owner, prop)) = owner.zip(track.props.first_mut()) {
            prop.kind = owner
                .models
                .iter()
                .find(|(name, _)| *name == entry.name)
                .map_or(prop.kind, |it| it.1.kind);
            track.models.clone_from(&owner.models);
        }
        let (mut scene, held): (_, Option<PowerUp>) =
            (Scene::new(), track.parcels.first().and_then(|it| it.holds));
        world::add_exhibits(&mut self.stock, &mut scene, &Arc::new(Course::new(track)))?;
        scene.environment = Environment {
            background: BACKDROP,
            skybox: None,
            fog: None,
            ..scene.environment.clone()
        };
        let camera = scene.create_entity("")?;
        if held.is_some() {
            scene
                .query_mut::<&mut MeshComponent>()?
                .for_each(|(_, look)| look.mesh = Mesh::default());
            scene.insert(camera, Kit { held, ..Kit::default() })?;
            scene.add_script(camera, Icon)?;
        }
        run_to(&mut scene, 20)?;

        // Shadows and marks on the ground count only if there is nothing else.
        let corners = |solid: bool| {
            let looks = scene
                .query::<&MeshComponent>()
                .filter(|(_, look)| !solid || !look.material.is_transparent());
            let posed = looks
                .filter_map(|(entity, look)| Some((scene.pose(entity).ok()?, look.mesh.clone())));
            let points = posed.flat_map(|(pose, mesh)| {
                Vec::from_iter(
                    mesh.vertices()
                        .iter()
                        .map(|it| pose.position + pose.rotation * (pose.scale * it.position)),
                )
            });
            Some(points.filter(|point| point.y > -0.5).collect::<Vec<_>>())
                .filter(|points| !points.is_empty())
        };
        let solid = corners(*entry.list != keys::WHIRL);
        let points = solid.or_else(|| corners(false)).unwrap_or_default();
        let bound =
            |pick: fn(Vec3, Vec3) -> Vec3| points.iter().copied().reduce(pick).unwrap_or_default();
        let (centre, mut viewpoint) =
            (bound(Vec3::min).midpoint(bound(Vec3::max)), Viewpoint::default());
        (viewpoint.yaw, viewpoint.pitch) = match entry.list {
            _ if is_ramp => (-35.0, 38.0),
            // With its back to the sun, whose glare would hide a puddle's colour.
            list if *list == keys::PATCH => (200.0, 55.0),
            _ => (25.0, 38.0),
        };
        viewpoint
            .frame(centre, 1.15 * points.iter().map(|it| it.distance(centre)).fold(0.3, f32::max));
        viewpoint.aim(&mut scene, camera, viewpoint.rect).map(|()| scene)
    }
}
