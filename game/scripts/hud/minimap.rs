//! The whole road from above, with every car on it.

use super::style::{CREAM, INK, Pen, SUN};
use crate::rules::{Race, Road, Table};
use mm3d_engine::prelude::*;

/// The most room that the road takes.
const EXTENT: Vec2 = vec2(156.0, 140.0);
const PADDING: f32 = 17.0;
/// From the picture's edges.
const MARGIN: f32 = 18.0;

pub struct Minimap {
    /// The road's middle on the map, with only the points that its shape needs.
    outline: Vec<Vec2>,
    bounds: Table,
    scale: f32,
    start: [Vec2; 2],
}

impl Minimap {
    pub fn new(road: &Road) -> Self {
        let bounds = Table::around(road.points());
        let scale = (EXTENT / bounds.size()).min_element();
        let start = [road.place(0.0, 0.0), road.direction(0.0)];
        let mut map = Self { outline: Vec::new(), bounds, scale, start };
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
        map
    }

    /// Where a place on the table is on the map, from the picture's bottom right.
    fn spot(&self, place: Vec2) -> Vec2 {
        ((place - self.bounds.high) * self.scale - PADDING - MARGIN).min(Vec2::splat(-MARGIN))
    }

    pub fn draw(&self, painter: &mut Painter, race: &Race, mine: Entity) -> Result {
        let size = self.bounds.size() * self.scale + 2.0 * PADDING;
        let mut pen = Pen::at(painter.canvas, Vec2::ONE);
        pen.panel(-size - MARGIN, size);
        pen.outline(self.outline.iter().copied(), 4.5, CREAM.alpha(0.9));
        let (line, along) = (self.spot(self.start[0]), self.start[1]);
        let corners = [vec2(1.5, 7.0), vec2(-1.5, 7.0), vec2(-1.5, -7.0), vec2(1.5, -7.0)];
        pen.polygon(corners.map(|corner| line + along.rotate(corner)), SUN);

        let others = race.standings.iter().rev().filter(|entrant| entrant.car != mine);
        for entrant in others.chain(race.standings.iter().filter(|entrant| entrant.car == mine)) {
            let spot = self.spot(painter.position(entrant.car)?.xz()).max(-size - MARGIN);
            let (radius, rim) = if entrant.car == mine { (6.0, CREAM) } else { (4.2, INK) };
            let mut pen = Pen::at(painter.canvas, Vec2::ONE);
            pen.disc(spot, radius + 1.6, rim);
            pen.disc(spot, radius, entrant.color);
        }
        Ok(())
    }
}
