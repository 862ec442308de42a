//! The space duel's numbers and keys.

use crate::pictures::{assert_golden, offscreen};
use micro_machines::duel::{
    self, Command, Control, DuelEffects, Enemy, Match, Pilot, SHIPS, Ship, Shot, Shots, State,
    between,
};
use micro_machines::formats::Catalogue;
use micro_machines::rules::Difficulty::{Easy, Hard, Normal};
use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use std::f32::consts::{FRAC_PI_2, TAU};

struct Duel(Runner);

impl Duel {
    fn between(controls: [Control; 2], seed: u64) -> Self {
        let effects = DuelEffects::load(|name| Catalogue::default().effect(name)).unwrap();
        Self(Runner::new(duel::scene(controls, &effects, seed).unwrap()).unwrap())
    }

    /// Two people, after `steps` of these keys.
    fn played(keys: &str, steps: u64) -> Self {
        let mut duel = Self::between([Control::Person; 2], 0);
        duel.0.keys = keys.parse().unwrap();
        duel.run(steps);
        duel
    }

    fn run(&mut self, steps: u64) -> &mut Self {
        self.0.steps(steps).unwrap();
        self
    }

    fn ship(&self, side: usize) -> Ship {
        *self.0.scene.get(SHIPS[side]).unwrap()
    }

    fn ship_mut(&mut self, side: usize) -> &mut Ship {
        self.0.scene.get_mut(SHIPS[side]).unwrap()
    }

    fn shots(&self) -> Vec<Shot> {
        self.0.scene.get::<Pool<Shot>>(Shots::TAG).unwrap().in_use().to_vec()
    }

    fn game(&self) -> Match {
        *self.0.scene.get(Match::TAG).unwrap()
    }
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
}

#[test]
fn left_and_right_turn_at_one_radian_a_second() {
    assert_near(Duel::played("ArrowLeft@0-59", 90).ship(0).heading, 1.0);
    assert_near(Duel::played("ArrowRight@0-119", 130).ship(0).heading, TAU - 2.0);
}

#[test]
fn up_adds_a_pixel_a_step_each_second_down_half_that_and_ships_coast_at_up_to_two() {
    for (keys, speed) in [
        ("ArrowUp@0-59", 1.0),
        ("ArrowDown@0-59", -0.5),
        ("ArrowUp@0-299", 2.0),
        ("ArrowDown@0-299", -2.0),
    ] {
        let mut duel = Duel::played(keys, 400);
        let before = duel.ship(0);
        assert_near(before.velocity.x, speed);
        assert_near(between(before.place, duel.run(1).ship(0).place).x, speed);
    }
}

#[test]
fn the_second_player_flies_the_same_ship_with_other_keys() {
    let duel = Duel::played(
        "ArrowUp@0-40,KeyW@0-40,ArrowLeft@9-30,KeyA@9-30,ArrowRight@40-45,KeyD@40-45,ArrowDown@50-60,KeyS@50-60,Space@61,KeyF@61",
        64,
    );
    let [first, second] = [0, 1].map(|side| duel.ship(side));
    assert!(first.velocity.y > 0.05 && (first.place + second.place).length() < 1e-3);
    assert_eq!(Vec::from_iter(duel.shots().iter().map(|shot| shot.side)), [0, 1]);
}

#[test]
fn the_field_is_320_by_200_and_wraps() {
    let mut duel = Duel::played("KeyZ@0", 0);
    let start = duel.ship(0).place;
    for (velocity, steps) in [(vec2(2.0, 0.0), 160), (vec2(0.0, -2.0), 100)] {
        duel.ship_mut(0).velocity = velocity;
        assert!(
            (1..steps).all(|_| duel.run(1).ship(0).place.abs().cmple(vec2(160.0, 100.0)).all()
                && duel.ship(0).place != start)
        );
        assert_eq!(duel.run(1).ship(0).place, start);
    }
}

#[test]
fn space_or_left_shift_fires_once_in_300_ms_and_a_shot_flies_six_a_step_for_two_seconds() {
    for key in ["Space", "ShiftLeft"] {
        let counts = [1, 18, 19, 36, 37]
            .map(|steps| Duel::played(&format!("{key}@0-99"), steps).shots().len());
        assert_eq!(counts, [1, 1, 2, 2, 3]);
    }
    assert_eq!(Duel::played("Space@0,Space@9,Space@17", 30).shots().len(), 1);
    let mut duel = Duel::played("Space@0", 1);
    for _ in 1..120 {
        let before = duel.shots()[0].place;
        assert_near(between(before, duel.run(1).shots()[0].place).x, 6.0);
    }
    assert_eq!(duel.run(1).shots(), []);
}

#[test]
fn two_ships_holding_fire_share_ten_shots_and_an_empty_pool_does_not_fire() {
    let (mut duel, mut counts) = (Duel::played("Space@0-9999,KeyF@0-9999", 0), Vec::new());
    for _ in 0..3000 {
        counts.push(duel.run(1).shots().len());
    }
    assert_eq!([counts.iter().max(), counts[200..].iter().min()], [Some(&10); 2]);
    assert_eq!(duel.shots().iter().filter(|shot| shot.side == 0).count(), 5);
}

#[test]
fn hits_score_and_explode_five_win_a_round_and_three_rounds_win_the_match() {
    let mut duel = Duel::played("Space@0-9999", 0);
    for round in 1..=3 {
        let mine = duel.ship(0).place;
        duel.ship_mut(1).place = mine - Vec2::X * 90.0;
        for hull in (0..5).rev() {
            assert!((0..200).any(|_| duel.run(1).ship(1).hull == hull));
            assert!(duel.0.scene.particle_count() > if hull == 0 { 150 } else { 30 });
        }
        let Match { wins, score, .. } = duel.game();
        assert_eq!((wins, score, duel.ship(0).hull), ([round, 0], [150 * round, 0], 5));
        assert_eq!(duel.run(140).ship(1).hull, if round < 3 { 5 } else { 0 });
    }
    assert_eq!(duel.run(600).game().winner(), Some(0));
    duel.0.input.press(Key::Enter);
    assert_eq!(duel.run(1).game(), Match::default());
}

#[test]
fn digits_choose_the_opponent_p_pauses_and_r_restarts() -> Result {
    let controls =
        [Control::Machine(Easy), Control::Machine(Normal), Control::Machine(Hard), Control::Person];
    for (digit, control) in (1..).zip(controls) {
        assert_eq!(
            Duel::played(&format!("Digit1@0,Digit{digit}@2"), 3)
                .0
                .scene
                .script::<Pilot>(SHIPS[1])?
                .control,
            control
        );
    }
    assert_eq!(
        Duel::played("ArrowUp@0-99,KeyP@9", 99).ship(0),
        Duel::played("ArrowUp@0-99", 10).ship(0)
    );
    assert_eq!(Duel::played("ArrowUp@0-50,KeyR@60", 70).ship(0), Ship::at_start(0));
    Ok(())
}

#[test]
fn the_easy_enemy_picks_one_of_five_states_at_random_every_two_seconds() {
    let (mut enemy, mut random) = (Enemy::new(Easy), Random::seed_from_u64(0));
    let [me, target] = [0, 1].map(Ship::at_start);
    let commands: Vec<Command> =
        (0..120 * 500).map(|_| enemy.fly(&me, &target, &[], &mut random)).collect();
    assert!(commands.chunks(120).all(|spell| spell.iter().all(|command| *command == spell[0])));
    for state in State::ALL {
        assert!(
            (70..130).contains(
                &commands.chunks(120).filter(|spell| spell[0] == state.command()).count()
            )
        );
    }
}

#[test]
fn the_hunter_leads_a_moving_target_across_the_edge_and_dodges() {
    let mut duel = Duel::between([Control::Machine(Hard), Control::Person], 0);
    duel.ship_mut(0).place = vec2(110.0, 0.0);
    *duel.ship_mut(1) = Ship { place: vec2(-80.0, -60.0), velocity: Vec2::Y * 1.5, ..duel.ship(1) };
    assert!((0..60).any(|_| !duel.run(1).shots().is_empty()));
    let line_of_sight = between(duel.ship(0).place, duel.ship(1).place);
    assert!(line_of_sight.x > 100.0 && line_of_sight.angle_to(duel.shots()[0].velocity) > 0.12);
    assert_eq!(duel.run(25).ship(1).hull, 4);

    for (control, hull) in [(Control::Person, 4), (Control::Machine(Hard), 5)] {
        let mut duel = Duel::between([control, Control::Person], 0);
        duel.ship_mut(0).heading = FRAC_PI_2;
        let shot = Shot {
            side: 1,
            place: duel.ship(0).place + vec2(30.0, -3.0),
            velocity: Vec2::X * 6.0,
            age: 65,
        };
        *duel.0.scene.get_mut::<Pool<Shot>>(Shots::TAG).unwrap().take().unwrap() = shot;
        assert_eq!(duel.run(60).ship(0).hull, hull);
    }
}

#[test]
fn a_hunter_beats_the_random_enemy_in_at_least_90_of_100_rounds_and_hard_beats_normal() {
    for (strong, weak, least) in [(Hard, Easy, 90), (Normal, Easy, 90), (Hard, Normal, 70)] {
        let (mut wins, mut steps) = (0, 0);
        for seed in 0..100 {
            let side = seed as usize % 2;
            let mut duel = Duel::between(
                [0, 1].map(|it| Control::Machine(if it == side { strong } else { weak })),
                seed,
            );
            assert!((0..7200).any(|_| duel.run(1).game().rounds == 1));
            (wins, steps) = (wins + duel.game().wins[side], steps + duel.0.scene.tick());
        }
        println!(
            "{strong:?} beats {weak:?} in {wins} of 100 rounds, of {} s on average",
            steps / 6000
        );
        assert!(wins >= least);
    }
}

#[test]
fn ships_are_16_pixels_shots_8_and_one_that_straddles_an_edge_shows_on_both_sides() -> Result {
    // The field is three times its size here, with its top left at (160, 57).
    let Some(mut screen) = offscreen(1280, 720) else { return Ok(()) };
    let mut duel = Duel::played("KeyZ@0", 0);
    duel.ship_mut(1).hull = 0;
    duel.ship_mut(0).hull = 0;
    let empty = screen.picture(&duel.0.scene)?;
    let mut covered = |duel: &Duel| {
        let picture = screen.picture(&duel.0.scene)?;
        let at = |picture: &Image, x: u32, y: u32| picture[(160 + x, 57 + y)];
        assert!(
            (0..960 * 600).all(|i| at(&picture, i % 960, i / 960)
                == at(&picture, i % 960 / 3 * 3, i / 960 / 3 * 3))
        );
        let changed = |x: &u32| (0..600).any(|y| at(&picture, 3 * x, y) != at(&empty, 3 * x, y));
        Ok::<_, Error>(Vec::from_iter((0..320).filter(changed)))
    };
    *duel.ship_mut(0) = Ship { place: Vec2::ZERO, ..Ship::at_start(0) };
    assert_eq!(covered(&duel)?, Vec::from_iter(152..168));
    duel.ship_mut(0).place = vec2(157.0, 99.0);
    assert_eq!(covered(&duel)?, Vec::from_iter((0..5).chain(309..320)));
    duel.ship_mut(0).hull = 0;
    duel.0.scene.get_mut::<Pool<Shot>>(Shots::TAG)?.take();
    assert_eq!(covered(&duel)?, Vec::from_iter(156..164));

    screen.frame.size = uvec2(640, 480);
    assert_golden(
        "duel",
        &screen.picture(&Duel::between([Control::Machine(Hard); 2], 1).run(200).0.scene)?,
    );
    Ok(())
}
