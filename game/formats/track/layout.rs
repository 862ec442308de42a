//! The shape of a track: its table, furniture, road and short cuts.

use super::{REACH, keys};
use crate::rules::{Corner, Edging, Finish, Road, Setting, ShortCut, Surface, Table, Top, survey};
use mm3d_engine::assets::{Fields, Value, same_name};
use mm3d_engine::prelude::*;
use std::ops::RangeInclusive;

pub const MAX_POINTS: usize = 20_000;
const LENGTH: RangeInclusive<f32> = 30.0..=20_000.0;
/// Of one side of a piece of furniture.
const SIDE: RangeInclusive<f32> = 3.0..=300.0;
/// Of furniture that stands on the table.
const LOWEST_PILE: f32 = 0.5;
const MAX_SHORT_CUTS: usize = 8;
/// Of the road that a short cut goes past.
const LEAST_SKIPPED: f32 = 10.0;
/// The most that the road may rise or fall in a length, but for a leap.
const STEEPEST: f32 = 0.7;
/// Points nearer each other than this are one point.
const SAME_POINT: f32 = 0.01;
/// The most times over that the road may cover one spot, roughly.
const MAX_LAYERS: f32 = 16.0;
/// Stands in for the table until the road is known, where the file gives none.
const EVERYWHERE: Table = Table { low: Vec2::splat(-4.0 * REACH), high: Vec2::splat(4.0 * REACH) };

pub struct Layout {
    pub road: Road,
    pub short_cuts: Vec<ShortCut>,
    pub table: Table,
    pub furniture: Vec<Top>,
}

pub fn read(file: &Fields, setting: Setting) -> Result<Layout> {
    let width = keys::WIDTH.required(file)?;
    let given =
        file.get("table").map(|table| area(&table.table(&keys::TABLE.keys())?)).transpose()?;
    let table = given.unwrap_or(EVERYWHERE);
    let furniture = keys::FURNITURE.read(file, |it| piece(it, table))?;
    let ground = Ground { table, furniture, wall: setting.wall() };
    let road = ground.road(&file.require("road")?, width)?;
    let short_cuts = file.each("short-cut", MAX_SHORT_CUTS, &["road", "width"], |cut| {
        ground.short_cut(&cut.require("road")?, keys::SHORT_CUT_WIDTH.of(cut)?, &road)
    })?;
    let table = given.unwrap_or_else(|| {
        let laps = [&road].into_iter().chain(short_cuts.iter().map(|cut| &cut.lap));
        let areas = laps.map(Table::fitting).chain(ground.furniture.iter().map(|top| top.area));
        Table::around(&areas.flat_map(|area| [area.low, area.high]).collect::<Vec<_>>())
    });
    Ok(Layout { road, short_cuts, table, furniture: ground.furniture })
}

fn area(fields: &Fields) -> Result<Table> {
    Ok(Table::around(&[fields.require("from")?.point(REACH)?, fields.require("to")?.point(REACH)?]))
}

fn piece(fields: &Fields, table: Table) -> Result<Top> {
    let (area, value) = (area(fields)?, fields.require("height")?);
    let (height, on_table) =
        (value.number(keys::HEIGHT.range)?, table.margin(area.centre()) >= 0.0);
    if !area.size().to_array().iter().all(|side| SIDE.contains(side)) {
        let (least, most) = SIDE.into_inner();
        return Err(fields.require("to")?.expected(format_args!(
            "a corner from {least} to {most} lengths from the other, each way"
        )));
    }
    if on_table && height < LOWEST_PILE {
        return Err(
            value.expected(format_args!("at least {LOWEST_PILE}, as it stands on the table"))
        );
    }
    Ok(Top { area, height, on_table })
}

/// What roads are laid over.
struct Ground {
    table: Table,
    furniture: Vec<Top>,
    wall: Option<f32>,
}

impl Ground {
    fn top(&self, place: Vec2) -> Option<Top> {
        Top::highest(self.table, &self.furniture, place)
    }

    /// `[x, y]`, perhaps with a height and then a width, or a table of those and more.
    fn corner(&self, value: &Value, width: f32) -> Result<Corner> {
        let (at, height, own_width, leap);
        let mut finish = Finish::default();
        if value.is_table() {
            let fields = value.table(&keys::POINT.map(|it| it.key))?;
            at = fields.require("at")?.point(REACH)?;
            (height, own_width) = (fields.get("height"), fields.get("width"));
            leap = keys::LEAP.is_on(&fields)?;
            let coat = fields
                .get(keys::COAT.key)
                .filter(|it| !it.text().is_ok_and(|name| same_name(name, keys::UNCOATED)));
            finish.coat = coat.map(|it| it.choice(Surface::SPILLS)).transpose()?;
            finish.edging = fields
                .get(keys::BORDER.key)
                .map_or(Ok(Edging::Loose), |it| it.choice(Edging::NAMES))?;
        } else {
            let wrong = || {
                value.expected(
                    "a point such as [10, -4.5], which may go on with a height and a width",
                )
            };
            let mut items =
                value.items(4).ok().filter(|items| items.len() >= 2).ok_or_else(wrong)?;
            let mut axis = || items.next().ok_or_else(wrong)?.number(-REACH..=REACH);
            at = vec2(axis()?, axis()?);
            (height, own_width, leap) = (items.next(), items.next(), false);
        }
        let height = match (height, self.top(at)) {
            (Some(given), top) => {
                let height = given.number(keys::HEIGHT.range)?;
                if let Some(top) = top.filter(|top| top.height > height) {
                    return Err(given.expected(format_args!(
                        "at least {}, the height of what is there",
                        top.height
                    )));
                }
                height
            }
            (None, Some(top)) => top.height,
            (None, None) => {
                return Err(value.error(format_args!(
                    "it runs off the table at {at:.1}; give the point a height to make a bridge"
                )));
            }
        };
        Ok(Corner {
            at,
            height,
            width: own_width.map_or(Ok(width), |it| it.number(keys::WIDTH.range))?,
            leap,
            finish,
        })
    }

    fn corners(&self, value: &Value, width: f32) -> Result<Vec<Corner>> {
        let points = value.items(MAX_POINTS)?.map(|point| self.corner(&point, width));
        let mut corners = points.collect::<Result<Vec<_>>>()?;
        corners.dedup_by(|a, b| a.at.distance(b.at) < SAME_POINT);
        while matches!(corners[..], [first, .., last] if first.at.distance(last.at) < SAME_POINT) {
            corners.pop();
        }
        if corners.len() < 3 {
            return Err(value.error(format_args!(
                "found {} different points, expected at least 3",
                corners.len()
            )));
        }
        Ok(corners)
    }

    fn road(&self, value: &Value, width: f32) -> Result<Road> {
        let corners = self.corners(value, width)?;
        let round = [&corners[corners.len() - 1..], &corners, &corners[..2]].concat();
        measure(value, &round[1..round.len() - 1], "lap", LENGTH)?;
        let (first, axis) = (corners[0].at, (corners[1].at - corners[0].at).normalize());
        if corners.iter().all(|corner| axis.perp_dot(corner.at - first).abs() < SAME_POINT) {
            return Err(value.error("the points are all on one straight line, expected a loop"));
        }
        let road = Road::new(&survey(&round, &|place| self.top(place)), width);
        if (-10..=1).any(|along| (road.height(along as f32) - road.height(0.0)).abs() > 0.1)
            || road.has_flight(-10.0..1.0)
        {
            return Err(value
                .error("the grid, which is the 9 lengths before the first point, must be level"));
        }
        self.check(value, &road).map(|()| road)
    }

    fn short_cut(&self, value: &Value, width: f32, road: &Road) -> Result<ShortCut> {
        let corners = self.corners(value, width)?;
        measure(value, &corners, "short cut", 5.0..=*LENGTH.end())?;
        let (between, ends) =
            (&corners[1..corners.len() - 1], [corners[0], corners[corners.len() - 1]]);
        let [Some(fork), Some(join)] =
            ends.map(|end| road.nearest(end.at, road.widest).map(|it| it.along))
        else {
            return Err(value.error("its first and last points must be on the road"));
        };
        if !(LEAST_SKIPPED..road.length - LEAST_SKIPPED).contains(&(join - fork)) {
            return Err(value.error(format_args!(
                "it leaves the road {fork:.0} lengths into the lap and joins it at {join:.0}; expected it to \
                 join at least {LEAST_SKIPPED} later, and before the start line"
            )));
        }
        if [(fork, between[0]), (join, between[between.len() - 1])]
            .into_iter()
            .any(|(along, next)| road.place(along, 0.0).distance(next.at) < 1.0)
        {
            return Err(
                value.error("a point is within 1 length of where it meets the road's middle")
            );
        }
        let cut = ShortCut::new(road, [fork, join], between, width, &|place| self.top(place));
        self.check(value, &cut.lap).map(|()| cut)
    }

    /// Refuses a road that could not be driven, or that would take too long to build.
    fn check(&self, value: &Value, road: &Road) -> Result {
        for (index, &point) in road.points().iter().enumerate() {
            let (section, next) = (road.section(index), road.section(index + 1));
            let layers = road.points_near(point, 2.0).count() as f32 * road.spacing() / 4.0;
            let buried = self.top(point).is_some_and(|top| top.height > section.height + 0.1);
            let walled = self.wall.is_some_and(|wall| section.height < wall);
            let fault = if layers > MAX_LAYERS {
                format!("it passes over {point:.0} more than {MAX_LAYERS} times")
            } else if buried && !section.footing.is_leap() {
                format!("it runs into the table or furniture at {point:.1}")
            } else if walled && self.table.margin(point).abs() < 1.0 {
                format!("it runs into the wall round the table at {point:.1}")
            } else if road.is_decked(index)
                && (next.height - section.height).abs() > STEEPEST * road.spacing()
            {
                format!(
                    "it rises or falls more than {STEEPEST} in a length at {point:.1}; make the slope longer, or a leap"
                )
            } else {
                continue;
            };
            return Err(value.error(fault));
        }
        Ok(())
    }
}

/// Checks the length from point to point, before any curve is made, so that a huge road is refused at once.
fn measure(value: &Value, corners: &[Corner], noun: &str, range: RangeInclusive<f32>) -> Result {
    let length: f32 = corners.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum();
    if range.contains(&length) {
        return Ok(());
    }
    let (shortest, longest) = range.into_inner();
    Err(value.error(format_args!(
        "found a {noun} of {length:.0} car lengths, expected {shortest} to {longest}"
    )))
}
