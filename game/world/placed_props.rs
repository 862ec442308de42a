//! Standing a track's props on its table and furniture, with their bodies and shadows.

use super::looks::Look;
use super::modelling::Modelling;
use super::{Stock, daylight, lay_shadow, layer, outline, props};
use crate::rules::{Footprint, PropKind, Top, Track, above};
use crate::scripts::Fades;
use mm3d_engine::assets::BakedShadow;
use mm3d_engine::prelude::*;

pub fn add(stock: &mut Stock, scene: &mut Scene, track: &Track, look: &Look) -> Result {
    let Stock { models, shadows, .. } = stock;
    for (index, prop) in track.props.iter().enumerate() {
        let model = &*models.entry((prop.kind, track.setting)).or_insert_with(|| {
            let own = track.models.iter().find(|(_, own)| own.kind == prop.kind);
            let model =
                own.map_or_else(|| props::model(prop.kind, look), |(_, own)| own.pieces.clone());
            model.iter().for_each(|piece| scene.prepare_look(Fades::faded(piece)));
            model
        });
        let entity = scene.create_entity(prop.tag(index))?;
        let size = Vec3::splat(prop.kind.scale);
        for piece in model {
            let part = scene.add_new_entity(entity, "")?;
            scene.transform(part)?.scale_to(size);
            let distant =
                piece.distant.clone().map(|(range, mesh)| (range * prop.kind.scale, mesh));
            scene.insert(
                part,
                MeshComponent { casts_shadow: prop.scripted, distant, ..piece.clone() },
            )?;
        }
        let top = track.top(prop.at).unwrap_or(Top::main(track.table));
        scene
            .transform(entity)?
            .translate_to(above(prop.at, top.height))
            .rotate_to(prop.rotation());
        let mut scripts = track.scripts.get(index).into_iter().flatten();
        scripts.try_for_each(|script| script.attach(scene, entity))?;

        let Some(shape) = shape(prop.kind) else { continue };
        let body = if prop.scripted { Body::moving(shape) } else { Body::fixed(shape) };
        scene.add_body(entity, Body { bounce: 0.5, ..body })?;
        scene.insert(entity, Fades::default())?;
        if prop.scripted {
            scene.insert(
                entity,
                BlobShadowComponent { ground: top.height + layer::SHADOW, ..blob(prop.kind) },
            )?;
            continue;
        }
        // Props within two degrees of each other share a shadow, which bounds the baking.
        let turn = (prop.turn / 2.0).round().rem_euclid(180.0);
        let shadow = shadows
            .entry((prop.kind, turn as u32))
            .or_insert_with(|| daylight::bake(outline(model).tilted(0.0, -2.0 * turn, 0.0)));
        let shadow =
            BakedShadow { mesh: shadow.mesh.clone().scaled(size), texture: shadow.texture.clone() };
        lay_shadow(scene, &shadow, prop.at, top)?;
    }
    Ok(())
}

/// A body reaches as far below the ground as above it, which puts its middle at the prop's foot.
pub fn shape(kind: PropKind) -> Option<Shape> {
    match kind.footprint() {
        Footprint::Round { radius, height } => {
            Some(Shape::Cylinder { radius, height: 2.0 * height })
        }
        Footprint::Block(size) => Some(Shape::Cuboid(size * vec3(1.0, 2.0, 1.0))),
        Footprint::Flat(_) => None,
    }
}

/// The shadow of one that moves.
pub fn blob(kind: PropKind) -> BlobShadowComponent {
    match kind.footprint() {
        Footprint::Block(size) => daylight::blob(size.xz() * 1.1 + 0.8),
        _ => daylight::round_blob(2.6 * kind.radius()),
    }
}
