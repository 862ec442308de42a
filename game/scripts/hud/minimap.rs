//! The whole road from above, with every car on it.

use super::style::{CREAM, INK, Pen, SUN};
use crate::rules::{Out, Race, Table, Track};
use mm3d_engine::prelude::*;

/// The most room that the road takes.
const EXTENT: Vec2 = vec2(156.0, 140.0);
const DOT_PITCH: f32 = 5.0;
const PADDING: f32 = 17.0;
/// From the picture's edges.
const MARGIN: f32 = 18.0;

pub struct Minimap {
    /// The road's middle on the map, with only the points that its shape needs.
    outline: Vec<Vec2>,
    /// The dots that stand for short cuts.
    cuts: Vec<Vec2>,
    bounds: Table,
    scale: f32,
    start: [Vec2; 2],
}

impl Minimap {
    pub fn new(track: &Track) -> Self {
        let (road, bounds) = (&track.road, Table::around(track.road.points()));
        let scale = (EXTENT / bounds.size()).min_element();
        let start = [road.place(0.0, 0.0), road.direction(0.0)];
        let mut map = Self { outline: Vec::new(), cuts: Vec::new(), bounds, scale, start };
        let mut heading = Vec2::ZERO;
        for (index, &point) in road.points().iter().enumerate() {
            let (direction, point) =
                (road.direction(index as f32 * road.spacing()), map.spot(point));
            let gone = map.outline.last().map_or(f32::MAX, |last| last.distance(point));
            if gone > 1.5 && gone * direction.distance(heading) > 1.6 {
                map.outline.push(point);
                heading = direction;
            }
        }
        let cuts = track.routes().skip(1).flat_map(|(cut, count)| &cut.points()[..count]);
        map.cuts = cuts
            .step_by((DOT_PITCH / scale).ceil() as usize)
            .map(|&point| map.spot(point))
            .collect();
        map
    }

    /// Where a place on the table is on the map, from the picture's bottom right.
    fn spot(&self, place: Vec2) -> Vec2 {
        ((place - self.bounds.high) * self.scale - PADDING - MARGIN).min(Vec2::splat(-MARGIN))
    }

    /// The room that it takes, with its margins.
    pub fn size(&self) -> Vec2 {
        self.bounds.size() * self.scale + 2.0 * (PADDING + MARGIN)
    }

    /// The road alone, with the middle of the map at `centre`.
    pub fn draw_road(&self, pen: &mut Pen, centre: Vec2, zoom: f32) {
        let at = |spot: Vec2| centre + (spot + self.size() / 2.0) * zoom;
        pen.outline(self.outline.iter().copied().map(at), 4.5 * zoom, CREAM.alpha(0.9));
        self.cuts.iter().for_each(|&dot| pen.disc(at(dot), 1.4 * zoom, CREAM.alpha(0.7)));
        let (line, along) = (self.spot(self.start[0]), self.start[1]);
        let corners = [vec2(1.5, 7.0), vec2(-1.5, 7.0), vec2(-1.5, -7.0), vec2(1.5, -7.0)];
        pen.polygon(corners.map(|corner| at(line + along.rotate(corner))), SUN);
    }

    /// The cars that are `watched` are larger, and on top.
    pub fn draw(
        &self,
        pen: &mut Pen,
        centre: Vec2,
        scene: &Scene,
        watched: impl Fn(Entity) -> bool,
    ) -> Result {
        let (size, race) = (self.size() - 2.0 * MARGIN, Race::of(scene)?);
        pen.panel(centre - size / 2.0, size);
        self.draw_road(pen, centre, 1.0);
        for (on_top, radius, rim) in [(false, 4.2, INK), (true, 6.0, CREAM)] {
            let cars = race.standings.iter().rev().filter(|entrant| !scene.has::<Out>(entrant.car));
            for entrant in cars.filter(|entrant| watched(entrant.car) == on_top) {
                let spot = self.spot(scene.pose(entrant.car)?.position.xz()).max(-size - MARGIN);
                let spot = centre + spot + self.size() / 2.0;
                pen.disc(spot, radius + 1.6, rim);
                pen.disc(spot, radius, entrant.color);
            }
        }
        Ok(())
    }
}
