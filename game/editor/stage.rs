//! The track as the game draws it, kept in step with the document.

use super::document::Document;
use super::drive;
use super::viewpoint::Viewpoint;
use crate::rules::{Course, Prop, above};
use crate::world::{self, Stock};
use mm3d_engine::egui::Rect;
use mm3d_engine::prelude::*;
use std::sync::Arc;

const CAMERA: &str = "editor's camera";

/// In points of the window to a length.
const FAR: f32 = 3.5;

/// Is on the camera once the key of the test drive has been pressed, by whatever presses a scene's keys.
#[derive(Clone)]
struct WantsToDrive;

#[derive(Default)]
pub struct Stage {
    stock: Stock,
    /// The revision that has been built in full, and the latest that shows at all.
    built: u64,
    shown: u64,
    /// The props that were built, the setting's scenery included.
    props: Vec<Prop>,
    /// How many of those are the author's.
    own: usize,
}

impl Stage {
    pub fn scene() -> Result<Scene> {
        let mut scene = Scene::new();
        let camera = scene.create_entity(CAMERA)?;
        scene.insert(camera, CameraComponent::default())?;
        scene.add_script(camera, |ctx: &mut Context| match ctx.input.pressed(drive::KEY) {
            true => ctx.scene.insert(ctx.entity, WantsToDrive),
            false => Ok(()),
        })?;
        Ok(scene)
    }

    pub fn is_current(scene: &Scene) -> bool {
        scene.contains(CAMERA)
    }

    pub fn wants_to_drive(scene: &mut Scene) -> bool {
        scene.remove::<WantsToDrive>(CAMERA).is_ok()
    }

    pub fn aim(scene: &mut Scene, viewpoint: &Viewpoint, window: Rect) -> Result {
        viewpoint.aim(scene, scene.get_entity_by_tag(CAMERA)?, window)
    }

    /// The props that the setting has added.
    pub fn scenery(&self) -> &[Prop] {
        &self.props[self.own..]
    }

    /// While a change `is_held`, only the road and the props follow it, which takes a few milliseconds. From far off, as the
    /// `zoom` tells, the scenery is left out until then.
    pub fn follow(
        &mut self,
        scene: &mut Scene,
        document: &Document,
        is_held: bool,
        zoom: f32,
    ) -> Result {
        let revision = document.revision;
        if !is_held && self.built != revision {
            (self.built, self.shown) = (revision, revision);
            return self.build(scene, document);
        }
        if std::mem::replace(&mut self.shown, revision) == revision {
            return Ok(());
        }
        let (track, is_far) = (&document.track, zoom < FAR);
        if is_far {
            world::strip_details(scene)?;
        }
        for (index, built) in self.props.iter().enumerate() {
            let Ok(entity) = scene.get_entity_by_tag(&built.tag(index)) else { continue };
            match track.props.get(index).filter(|_| index < self.own) {
                Some(prop) => {
                    let foot = above(prop.at, track.ground(prop.at));
                    let size = Vec3::splat(prop.kind.scale / built.kind.scale);
                    scene
                        .transform(entity)?
                        .translate_to(foot)
                        .rotate_to(prop.rotation())
                        .scale_to(size)
                        .teleport();
                }
                None if is_far || track.road.overlaps(built.at, built.kind.radius()) => {
                    scene.despawn(entity)?
                }
                None => {}
            }
        }
        world::redraw_road(&mut self.stock, scene, track)
    }

    fn build(&mut self, scene: &mut Scene, document: &Document) -> Result {
        let camera = scene.get_entity_by_tag(CAMERA)?;
        let old: Vec<Entity> = scene.entities().filter(|&entity| entity != camera).collect();
        // A part has gone with its group.
        old.into_iter().for_each(|entity| _ = scene.despawn(entity));
        let course = Arc::new(Course::new(document.track.clone()));
        world::add_track_from(&mut self.stock, scene, &course)?;
        world::power_ups::show_parcels(scene, &course)?;
        (self.props, self.own) = (course.track.props.clone(), document.track.props.len());
        (scene.environment.fog, scene.environment.lens.tilt_shift) = (None, 0.0);
        Ok(())
    }
}
