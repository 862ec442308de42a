//! The lobby: who is there, what they drive, and what the host has chosen.

use super::{Attendance, missing, name_of};
use crate::formats::Catalogue;
use crate::menus::page::{Page, REACH, Rect, rect};
use crate::menus::pages::{self, LAPS};
use crate::menus::widgets::{self, SLAB, cycle, cycled, ground, on_or_off};
use crate::menus::{Menus, Plan};
use crate::online::messages::{Member, Person, Roster, Rules, Starter};
use crate::rules::{Livery, MAX_CARS, Mode};
use crate::scripts::style::{CREAM, DIM, GO, INK, Pen, SUN};
use mm3d_engine::prelude::*;

const PEOPLE: Rect = Rect { corner: vec2(-REACH.x, -238.0), size: vec2(560.0, 436.0) };
const RULES: Rect = Rect { corner: vec2(102.0, -238.0), size: vec2(368.0, 436.0) };

pub fn lobby(menus: &Menus, _: &Context) -> Page {
    let mut page = Page::titled("Lobby");
    let Some(attendance @ Attendance { party, shown: (roster, share), .. }) =
        &menus.online.attendance
    else {
        return page;
    };
    let addresses: Vec<_> = party.addresses().iter().take(2).map(ToString::to_string).collect();
    let (addresses, ready) = (addresses.join("  or  "), party.guest(|guest| guest.ready));
    let Some(roster) = roster else {
        page.panel(rect(-300.0, -60.0, 600.0, 120.0));
        let text = format!("Calling {addresses}");
        page.paint(move |pen| pen.fitted(&text, Vec2::ZERO, [28.0, 560.0], CREAM, Align::Centre));
        // The selection is kept for the page that follows.
        page.button("Cancel", rect(-100.0, 80.0, 200.0, 50.0), widgets::back);
        return page;
    };

    let row = rect(-REACH.x, 210.0, 2.0 * REACH.x, 50.0);
    let toggle = |menus: &mut Menus, _: &mut Context, _| {
        menus.online.attendance.iter().for_each(|it| it.party.guest(|guest| guest.ready ^= true));
        Ok(())
    };
    let button =
        Rect { corner: row.corner.with_x(RULES.corner.x), size: row.size.with_x(RULES.size.x) };
    page.button(if ready { "Wait for me" } else { "Ready" }, button, toggle)
        .noted(state(roster, *share, ready));
    let garage = |menus: &mut Menus, _: &mut Context, _| {
        menus.online.attendance.iter().for_each(|it| it.party.guest(|guest| guest.ready = false));
        menus.open(pages::garage);
        Ok(())
    };
    page.button(
        "Vehicles and players",
        Rect { size: row.size.with_x(PEOPLE.size.x), ..row },
        garage,
    )
    .noted("Choose a vehicle, or bring in others at this machine");

    page.panel(PEOPLE);
    let footer =
        format!("{} {addresses}", if roster.you == 0 { "Friends join" } else { "You have joined" });
    page.paint(move |pen| {
        pen.fitted(&footer, PEOPLE.at(0.5, 0.948), [18.0, 520.0], SUN, Align::Centre)
    });
    page.panel(RULES);
    track(&mut page, menus, attendance, &roster.rules);
    rules(&mut page, roster);
    // Last, so that whoever comes or goes does not move the selection.
    people(&mut page, menus, roster);
    page
}

/// Asks a host who is going back while friends are still there.
pub fn closing(_: &Menus, _: &Context) -> Page {
    let (mut page, panel) = (Page::default(), rect(-290.0, -110.0, 580.0, 220.0));
    page.panel(panel);
    page.paint(move |pen| {
        pen.headline("Close the lobby?", panel.at(0.5, 0.22), 40.0, SUN, Align::Centre);
        pen.label("Your friends will be sent away.", panel.at(0.5, 0.46), 19.0, DIM, Align::Centre);
    });
    let button = |index| rect(-266.0, 30.0, 532.0, 56.0).cell([2, 1], 14.0, index);
    page.button("Stay", button(0), widgets::back);
    page.button("Close it", button(1), |menus: &mut Menus, _: &mut Context, _| {
        menus.back_to_the_entrance(None);
        Ok(())
    });
    page
}

/// What the race is waiting for.
fn state(roster: &Roster, share: Option<u8>, ready: bool) -> String {
    let racing = |starter: &Starter| !starter.done && starter.id != roster.you;
    match (share, missing(roster)) {
        (Some(share), _) => format!("Fetching the track: {share}%"),
        _ if roster.starters.iter().any(racing) => "A race is on. You can be in the next".into(),
        (_, 0) if ready => "Waiting for the others to be ready".into(),
        (_, 0) => "The race starts when everyone is ready".into(),
        (_, 1) => "Waiting for a friend to join".into(),
        (_, more) => format!("Waiting for {more} more to join"),
    }
}

fn people(page: &mut Page, menus: &Menus, roster: &Roster) {
    let list = Rect { size: PEOPLE.size - Vec2::Y * 34.0, ..PEOPLE }.grown(-12.0);
    let (catalogue, colour_blind) = (Catalogue::default(), menus.game.settings().colour_blind);
    let vehicles = catalogue.vehicles();
    let vehicle_of = |(member, person): (&Member, &Person)| {
        let name =
            person.vehicle.and_then(|index| vehicles.get(usize::from(index))).map(String::as_str);
        // Only the host's own vehicle is sent.
        let name = name.or((member.id != 0).then_some(Catalogue::FIRST_VEHICLE));
        name.and_then(|name| catalogue.vehicle(name).ok()).map_or("Home-made".into(), |it| it.name)
    };
    for index in 0..MAX_CARS {
        let (place, paint) =
            (list.cell([1, MAX_CARS], 5.0, index), Livery::new(index + 1, colour_blind).paint);
        let Some(own @ (member, person)) = roster.people().nth(index) else {
            let driven = index < roster.rules.cars.into();
            page.paint(move |pen| {
                pen.rectangle(place.corner, place.size, 14.0, SLAB.alpha(0.3));
                if driven {
                    pen.roundel(index + 1, paint.mix(INK, 0.6), place.at(0.048, 0.5), 14.0);
                    pen.label("The AI", place.at(0.1, 0.5), 17.0, DIM.alpha(0.6), Align::Left);
                }
            });
            continue;
        };
        let vehicle =
            vehicle_of(roster.people().next().filter(|_| roster.rules.one_make).unwrap_or(own));
        let ping = match member.id {
            id if roster.starters.iter().any(|it| it.id == id && !it.done) => "Racing".into(),
            0 => "Host".into(),
            _ => format!("{} ms", member.ping),
        };
        let (name, ready, here) =
            (name_of(person, index + 1), member.ready, member.id == roster.you);
        let label = name.clone();
        let face = move |pen: &mut Pen, selected: bool| {
            let [ink, faint] = ground(pen, place, selected);
            pen.roundel(index + 1, paint, place.at(0.048, 0.5), 14.0);
            pen.fitted(
                &label,
                place.at(0.1, 0.5),
                [21.0, 190.0],
                if here && !selected { SUN } else { ink },
                Align::Left,
            );
            pen.fitted(&vehicle, place.at(0.48, 0.5), [17.0, 135.0], faint, Align::Left);
            pen.label(&ping, place.at(0.89, 0.5), 15.0, faint, Align::Right);
            tick(pen, place.at(0.952, 0.5), ready);
        };
        if roster.you != 0 || here {
            page.paint(move |pen| face(pen, false));
            continue;
        }
        let id = member.id;
        let dismiss = move |menus: &mut Menus, _: &mut Context, _| {
            let Some(attendance) = &mut menus.online.attendance else { return Ok(()) };
            if attendance.doubted.replace(id) == Some(id) {
                attendance.party.as_host(|host| host.dismiss(Some(id)));
            }
            Ok(())
        };
        let sure = menus.online.attendance.as_ref().is_some_and(|it| it.doubted == Some(id));
        let note =
            format!("Choose {} to send {name} away", if sure { "once more" } else { "twice" });
        page.item(&name, place, face, dismiss).noted(note);
    }
}

fn tick(pen: &mut Pen, centre: Vec2, ready: bool) {
    pen.disc(centre, 14.0, if ready { GO } else { INK.alpha(0.6) });
    let strokes = [
        [[-8.5, 1.0], [-5.5, -2.0], [0.5, 4.0], [-2.5, 7.0]],
        [[-2.5, 7.0], [-5.0, 3.5], [5.5, -7.0], [8.5, -4.0]],
    ];
    for stroke in strokes.into_iter().filter(|_| ready) {
        pen.polygon(stroke.map(|point| centre + Vec2::from(point)), CREAM);
    }
}

fn track(page: &mut Page, menus: &Menus, attendance: &Attendance, rules: &Rules) {
    let place = Rect { size: RULES.size.with_y(236.0), ..RULES }.grown(-14.0);
    let wanted = if attendance.party.is_host() {
        menus.plan.track.as_os_str()
    } else {
        rules.track.as_ref()
    };
    let listed = pages::listings(menus).iter().find(|listing| wanted == listing.name.as_str());
    let listing = listed.cloned().unwrap_or_else(|| pages::Listing::unlisted(&rules.title));
    let face = move |pen: &mut Pen, selected| listing.draw_card(pen, place, selected);
    match attendance.party.is_host() {
        true => page
            .item("Track", place, face, pages::opens(pages::tracks))
            .noted("Choose another track"),
        false => page.paint(move |pen| face(pen, false)),
    }
}

type Change = fn(&mut Plan, &Roster);

fn rules(page: &mut Page, roster: &Roster) {
    let Rules { mode, laps, cars, difficulty, power_ups, one_make, .. } = roster.rules;
    let chips: [(&str, String, Change); 6] = [
        ("Mode", widgets::name_of(mode), |plan, _| {
            plan.mode = cycled(&[Mode::Race, Mode::Elimination], &plan.mode, 1)
        }),
        ("Laps", laps.to_string(), |plan, _| plan.laps = cycled(&LAPS, &plan.laps, 1)),
        ("Cars", cars.to_string(), |plan, roster| {
            plan.cars = Some(usize::from(roster.rules.cars) % MAX_CARS + 1)
        }),
        ("Difficulty", widgets::name_of(difficulty), |plan, _| cycle(&mut plan.difficulty, 1)),
        ("Power-ups", on_or_off(power_ups).into(), |plan, _| plan.power_ups ^= true),
        ("Vehicles", if one_make { "The host's" } else { "Their own" }.into(), |plan, _| {
            plan.toggle_one_make()
        }),
    ];
    let grid = rect(RULES.corner.x + 14.0, -2.0, RULES.size.x - 28.0, 186.0);
    for (index, (name, value, change)) in chips.into_iter().enumerate() {
        let act = move |menus: &mut Menus, _: &mut Context, _| {
            let party = menus.online.attendance.as_ref().map(|it| &it.party);
            let roster = party.and_then(|party| party.as_host(|host| host.roster()));
            roster.iter().for_each(|roster| change(&mut menus.plan, roster));
            Ok(())
        };
        page.chip(name, value, grid.cell([2, 3], 9.0, index), act);
        // A guest only looks.
        if let Some(item) = page.items.pop_if(|_| roster.you != 0) {
            page.paint(move |pen| (item.face)(pen, false));
        }
    }
}
