//! The championship: choosing a cup, and how one stands.

use super::tracks::{Listing, difficulty_and_power_ups, listings};
use crate::menus::Menus;
use crate::menus::page::{Page, REACH, Rect, rect};
use crate::menus::widgets::{ground, name_of};
use crate::rules::{CUPS, Campaign, Cup, Livery, MAX_CARS, Medal, RIVALS, RaceCard};
use crate::scripts::style::{CREAM, DIM, INK, Pen, SUN, ordinal};
use mm3d_engine::prelude::*;

const ROW: f32 = 50.0;

fn tracks_of(menus: &Menus, cup: &Cup) -> Vec<Listing> {
    let listing =
        |name: &&str| listings(menus).iter().find(|listing| listing.name == *name).cloned();
    cup.tracks.iter().filter_map(listing).collect()
}

/// Goes on to the cups, at the difficulty of one that is under way.
pub fn enter(menus: &mut Menus, _: &mut Context, _: i32) -> Result {
    let under_way = |campaign: &Campaign| campaign.difficulty;
    let levels: Vec<_> =
        menus.game.saves().unfinished(menus.plan.players.len()).map(under_way).collect();
    if let (Some(&level), false) = (levels.last(), levels.contains(&menus.plan.difficulty)) {
        menus.plan.difficulty = level;
    }
    menus.open(cups);
    Ok(())
}

pub fn cups(menus: &Menus, _: &Context) -> Page {
    let (mut page, plan) = (Page::titled("Choose a cup"), &menus.plan);
    let row = rect(-REACH.x, 70.0 - REACH.y, 2.0 * REACH.x, 400.0);
    for (index, cup) in CUPS.iter().enumerate() {
        let campaign =
            menus.game.saves().campaign(Campaign::new(cup, plan.difficulty, plan.players.len()));
        let (place, tracks) = (row.cell([CUPS.len(), 1], 16.0, index), tracks_of(menus, cup));
        let status = match (campaign.races.len(), campaign.best_place) {
            (done @ 1.., _) if !campaign.is_finished(cup) => {
                format!("Race {} of {} is next", done + 1, cup.tracks.len())
            }
            _ if let Some(other) =
                menus.game.saves().unfinished(plan.players.len()).find(|it| it.cup == cup.name) =>
            {
                format!("Under way on {}", name_of(other.difficulty))
            }
            (_, Some(place)) => format!("Your best: {place}{}", ordinal(place)),
            (_, None) => "Not yet raced".to_owned(),
        };
        let won = campaign.best_place.and_then(Medal::for_place);
        let face = move |pen: &mut Pen, selected| {
            let [ink, faint] = ground(pen, place, selected);
            pen.headline(cup.name, place.at(0.5, 0.09), 30.0, ink, Align::Centre);
            trophy(pen, place.at(0.5, 0.3), 44.0, won, faint.alpha(0.25));
            pen.label(&status, place.at(0.5, 0.5), 18.0, ink, Align::Centre);
            let size = vec2(place.size.x - 24.0, 162.0);
            let pictures = Rect { corner: place.at(0.0, 1.0) + vec2(12.0, -12.0 - size.y), size };
            for (index, track) in tracks.iter().enumerate() {
                track.draw(pen, pictures.cell([2, 2], 6.0, index));
            }
        };
        let names: Vec<_> = tracks_of(menus, cup).into_iter().map(|track| track.title).collect();
        page.item(cup.name, place, face, move |menus: &mut Menus, _: &mut Context, _| {
            menus.plan.cup = Some((index, campaign.clone()));
            menus.browsing.sure = false;
            menus.open(standings);
            Ok(())
        })
        .noted(names.join(", "));
    }
    let chips = rect(-190.0, 186.0, 380.0, 56.0);
    difficulty_and_power_ups(&mut page, menus, [0, 1].map(|index| chips.cell([2, 1], 10.0, index)));
    page
}

/// A cup in its metal, or only its shape.
fn trophy(pen: &mut Pen, centre: Vec2, radius: f32, won: Option<Medal>, shape: Color) {
    let metal = won.map_or(shape, Pen::metal);
    let mut part = |side: &[[f32; 2]], color: Color, sides: [f32; 2]| {
        let half =
            |x: f32| side.iter().map(move |point| centre + vec2(point[0] * x, point[1]) * radius);
        pen.polygon(half(sides[0]).chain(half(sides[1]).rev()), color);
    };
    let bowl = [[0.66, -1.0], [0.64, -0.5], [0.52, -0.1], [0.3, 0.16], [0.12, 0.24]];
    part(&bowl, metal, [1.0, -1.0]);
    part(&[[0.1, 0.24], [0.13, 0.62]], metal.shaded(0.8), [1.0, -1.0]);
    part(&[[0.3, 0.62], [0.48, 0.8], [0.48, 1.0]], metal, [1.0, -1.0]);
    if won.is_some() {
        part(&bowl, metal.shaded(0.8), [1.0, 0.45]);
        part(&bowl[..3], Color::WHITE.alpha(0.6), [-0.55, -0.75]);
    }
    for side in [-1.0, 1.0] {
        let ear = [[0.68, -0.84], [0.98, -0.84], [0.96, -0.45], [0.62, -0.18]];
        pen.outline(
            ear.map(|[x, y]| centre + vec2(side * x, y) * radius),
            0.1 * radius,
            metal.shaded(0.9),
        );
    }
}

pub fn standings(menus: &Menus, _: &Context) -> Page {
    let Some((index, campaign)) = menus.plan.cup.clone() else { return Page::titled("No cup") };
    let (cup, colour_blind) = (&CUPS[index], menus.game.settings().colour_blind);
    let (mut page, side) = (Page::titled(cup.name), rect(170.0, 64.0 - REACH.y, 300.0, 476.0));
    let (done, finished) = (campaign.races.len(), campaign.is_finished(cup));
    let next = tracks_of(menus, cup).into_iter().nth(done);
    let board = rect(-REACH.x, side.corner.y, 626.0, side.size.y);
    page.panel(board);
    page.panel(side);

    let button =
        |row: f32| Rect { corner: side.at(0.0, 1.0) + vec2(20.0, -row), size: vec2(260.0, 48.0) };
    if !finished {
        let place = button(if done > 0 { 126.0 } else { 68.0 });
        page.button("Race", place, |menus: &mut Menus, ctx: &mut Context, _| menus.start(ctx));
    } else {
        page.button("Choose a cup", button(126.0), |menus: &mut Menus, _: &mut Context, _| {
            menus.close();
            Ok(())
        });
    }
    if done > 0 {
        let name = if menus.browsing.sure { "Yes, wipe the points" } else { "Start again" };
        page.button(name, button(68.0), move |menus: &mut Menus, _: &mut Context, _| {
            menus.browsing.sure = !menus.browsing.sure && !finished;
            if menus.browsing.sure {
                return Ok(());
            }
            if let Some((_, campaign)) = &mut menus.plan.cup {
                campaign.races.clear();
                menus.game.saves().keep_campaign(campaign);
            }
            menus.select(None);
            Ok(())
        })
        .noted("This cup's points are wiped. Your best place is kept");
    }

    page.paint(move |pen| {
        table(pen, board, &campaign, colour_blind);
        let (top, place) = (side.at(0.5, 0.0), campaign.place());
        if let Some(next) = &next {
            let heading = format!("RACE {} OF {}", done + 1, cup.tracks.len());
            pen.label(&heading, top + Vec2::Y * 36.0, 16.0, DIM, Align::Centre);
            next.draw(pen, Rect { corner: top + vec2(-130.0, 62.0), size: vec2(260.0, 146.0) });
            pen.fitted(&next.title, top + Vec2::Y * 240.0, [26.0, 260.0], SUN, Align::Centre);
        } else {
            trophy(pen, top + Vec2::Y * 140.0, 96.0, Medal::for_place(place), DIM.alpha(0.2));
            let text = if place == 1 {
                "Champion!".to_owned()
            } else {
                format!("{place}{} place", ordinal(place))
            };
            pen.headline(&text, top + Vec2::Y * 286.0, 42.0, SUN, Align::Centre);
        }
    });
    page
}

fn table(pen: &mut Pen, board: Rect, campaign: &Campaign, colour_blind: bool) {
    let (left, raced) = (board.corner.x, !campaign.races.is_empty());
    let column = |race: usize| left + 410.0 + 38.0 * race as f32;
    let heading = board.corner.y + 30.0;
    for race in 0..campaign.races.len().min(4) {
        pen.label(&format!("R{}", race + 1), vec2(column(race), heading), 13.0, DIM, Align::Centre);
    }
    pen.label("POINTS", vec2(left + 604.0, heading), 13.0, DIM, Align::Right);
    for ((number, points), place) in campaign.table().into_iter().zip(1..=MAX_CARS) {
        let (y, person) = (
            board.corner.y + 26.0 + ROW * place as f32 + 2.0 * place as f32,
            number <= campaign.people,
        );
        if person {
            pen.rectangle(
                vec2(left + 10.0, y - ROW / 2.0 + 1.0),
                vec2(606.0, ROW - 2.0),
                14.0,
                CREAM,
            );
        }
        let [strong, faint] = if person { [INK, INK.alpha(0.7)] } else { [CREAM, DIM] };
        if raced {
            pen.headline(
                &format!("{place}{}", ordinal(place)),
                vec2(left + 64.0, y),
                22.0,
                strong,
                Align::Right,
            );
        }
        pen.roundel(number, Livery::new(number, colour_blind).paint, vec2(left + 92.0, y), 15.0);
        let name = vec2(left + 118.0, if person { y } else { y - 9.0 });
        pen.label(&RaceCard::name(number, campaign.people), name, 20.0, strong, Align::Left);
        if !person {
            pen.label(
                RIVALS[number - 1].character,
                name + Vec2::Y * 21.0,
                13.0,
                faint,
                Align::Left,
            );
        }
        for (race, order) in campaign.races.iter().enumerate().take(4) {
            let scored = Campaign::points(order, number).to_string();
            pen.label(&scored, vec2(column(race), y), 17.0, faint, Align::Centre);
        }
        pen.label(&points.to_string(), vec2(left + 602.0, y), 24.0, strong, Align::Right);
    }
}
