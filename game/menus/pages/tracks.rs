//! Choosing a track, and the rules of the race on it.

use super::files::leaf_through;
use crate::menus::page::{Page, REACH, Rect, rect};
use crate::menus::widgets::{SLAB, back, cycle, cycled, name_of, on_or_off};
use crate::menus::{Menus, pictures};
use crate::rules::{MAX_CARS, Medal, Mode};
use crate::saves::Record;
use crate::scripts::Minimap;
use crate::scripts::style::{CREAM, DIM, INK, Pen, SUN, clock};
use mm3d_engine::prelude::*;
use std::sync::Arc;

const GRID: [usize; 2] = [4, 3];
pub const LAPS: [Option<u32>; 6] = [None, Some(5), Some(7), Some(10), Some(1), Some(2)];
const CAPTION: f32 = 27.0;

/// What a track's card shows.
#[derive(Clone, Default)]
pub struct Listing {
    /// In the catalogue.
    pub name: String,
    pub title: String,
    laps: u32,
    road: String,
    picture: Option<Texture>,
    map: Option<Arc<Minimap>>,
}

impl Listing {
    /// Of a track that is on another machine.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn unlisted(title: &str) -> Self {
        Self { title: title.to_owned(), ..Self::default() }
    }

    /// The picture, with the title across its foot.
    pub fn draw_card(&self, pen: &mut Pen, place: Rect, selected: bool) {
        if selected {
            pen.rectangle(place.grown(5.0).corner, place.grown(5.0).size, 14.0, SUN);
        }
        self.draw(pen, place);
        let [ground, ink] = if selected { [SUN, INK] } else { [INK.alpha(0.78), CREAM] };
        let caption = place.at(0.0, 1.0) - Vec2::Y * CAPTION;
        pen.rectangle(caption, place.size.with_y(CAPTION + 0.5), 0.0, ground);
        let middle = place.at(0.5, 1.0) - Vec2::Y * CAPTION / 2.0;
        pen.fitted(&self.title, middle, [17.0, place.size.x - 16.0], ink, Align::Centre);
    }

    /// The picture alone.
    pub fn draw(&self, pen: &mut Pen, place: Rect) {
        match (&self.picture, &self.map) {
            (Some(picture), _) => pen.picture(picture, place.corner, place.size, 10.0),
            (None, map) => {
                pen.rectangle(place.corner, place.size, 10.0, SLAB);
                match map {
                    Some(map) => map.draw_road(pen, place.at(0.5, 0.4), place.size.y / 226.0),
                    None => pen.headline(
                        "?",
                        place.at(0.5, 0.42),
                        0.5 * place.size.y,
                        DIM,
                        Align::Centre,
                    ),
                }
            }
        }
    }
}

/// Every track. One that is broken has a card too, which says why when it is chosen.
pub fn listings(menus: &Menus) -> &[Listing] {
    let catalogue = &menus.game.catalogue;
    let listing = |name: String| {
        let track = catalogue.track(&name).ok();
        Listing {
            title: track.as_ref().map_or(name.clone(), |track| track.name.clone()),
            laps: track.as_ref().map_or(0, |track| track.laps),
            road: track.as_ref().map_or_default(|track| Record::fingerprint(&track.road)),
            picture: pictures::of_track(&name),
            map: track.map(|track| Arc::new(Minimap::new(&track))),
            name,
        }
    };
    menus.browsing.tracks.get_or_init(|| catalogue.tracks().into_iter().map(listing).collect())
}

pub fn tracks(menus: &Menus, _: &Context) -> Page {
    let (mut page, plan, all) = (Page::titled("Choose a track"), &menus.plan, listings(menus));
    let chosen = all.iter().position(|listing| plan.track.as_os_str() == listing.name.as_str());
    let shown = leaf_through(&mut page, menus, [all.len(), GRID[0] * GRID[1]], chosen.unwrap_or(0));
    page.first =
        page.items.len() + chosen.filter(|it| shown.contains(it)).map_or(0, |it| it - shown.start);

    let vehicle = menus
        .game
        .catalogue
        .written_vehicle(&plan.players[0].vehicle)
        .map(|it| Record::vehicle_name(&it));
    let grid = rect(-REACH.x, 64.0 - REACH.y, 2.0 * REACH.x, 408.0);
    // The lobby has the rules.
    let foot = if menus.is_online() { 0.0 } else { 72.0 };
    page.panel(Rect { size: grid.size + Vec2::Y * foot, ..grid }.grown(4.0));
    for (index, listing) in all[shown].iter().enumerate() {
        let saves = menus.game.saves();
        let records = saves.records().iter().filter(|record| record.road == listing.road);
        let medal = records.clone().filter_map(|record| record.medal).max();
        let laps = plan.laps.unwrap_or(listing.laps);
        let best = records
            .clone()
            .find(|it| Some(&it.vehicle) == vehicle.as_ref().ok() && it.laps == laps);
        let note = match best.filter(|_| plan.mode == Mode::TimeTrial) {
            Some(best) => format!("Your best in this vehicle: {}", clock(best.seconds)),
            None => String::new(),
        };
        card(&mut page, listing.clone(), grid.grown(-6.0).cell(GRID, 12.0, index), medal)
            .noted(note);
    }
    if !menus.is_online() {
        rules(&mut page, menus, rect(6.0 - REACH.x, 178.0, 2.0 * REACH.x - 12.0, 56.0));
    }
    page
}

fn card(
    page: &mut Page,
    listing: Listing,
    place: Rect,
    medal: Option<Medal>,
) -> &mut crate::menus::page::Item {
    let (name, title) = (listing.name.clone(), listing.title.clone());
    let face = move |pen: &mut Pen, selected: bool| {
        listing.draw_card(pen, place, selected);
        medal
            .into_iter()
            .for_each(|medal| pen.medal(medal, place.at(1.0, 0.0) + vec2(-21.0, 20.0), 14.0));
    };
    page.item(&title, place, face, move |menus: &mut Menus, ctx: &mut Context, _| {
        menus.plan.track = name.as_str().into();
        if menus.is_online() { back(menus, ctx, 1) } else { menus.start(ctx) }
    })
}

fn rules(page: &mut Page, menus: &Menus, row: Rect) {
    let (plan, cell) = (&menus.plan, |index| row.cell([5, 1], 10.0, index));
    let laps = plan.laps.map_or("The track's".to_owned(), |laps| laps.to_string());
    let alone = plan.mode == Mode::TimeTrial;
    page.chip(
        "Laps",
        laps,
        cell(if alone { 2 } else { 0 }),
        |menus: &mut Menus, _: &mut Context, step| {
            menus.plan.laps = cycled(&LAPS, &menus.plan.laps, step);
            Ok(())
        },
    );
    if alone {
        return;
    }
    page.chip(
        "Rivals",
        plan.cars() - plan.players.len(),
        cell(1),
        |menus: &mut Menus, _: &mut Context, _| {
            let before = menus.plan.cars();
            menus.plan.cars = Some(if before == MAX_CARS { 1 } else { before + 1 });
            Ok(())
        },
    );
    difficulty_and_power_ups(page, menus, [cell(2), cell(3)]);
    let same = if plan.rivals_vehicle.is_some() { "The same" } else { "Their own" };
    page.chip("Rivals drive", same, cell(4), |menus: &mut Menus, _: &mut Context, _| {
        menus.plan.toggle_one_make();
        Ok(())
    })
    .noted("Their own favourites, or the same vehicle as the first player");
}

pub fn difficulty_and_power_ups(page: &mut Page, menus: &Menus, [left, right]: [Rect; 2]) {
    page.chip(
        "Difficulty",
        name_of(menus.plan.difficulty),
        left,
        |menus: &mut Menus, _: &mut Context, step| {
            cycle(&mut menus.plan.difficulty, step);
            Ok(())
        },
    );
    page.chip(
        "Power-ups",
        on_or_off(menus.plan.power_ups),
        right,
        |menus: &mut Menus, _: &mut Context, _| {
            menus.plan.power_ups ^= true;
            Ok(())
        },
    );
}
