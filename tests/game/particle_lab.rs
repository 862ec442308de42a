//! Each key of the particle lab does what its row says.

use crate::pictures::{assert_golden, offscreen};
use micro_machines::scenes::particle_lab;
use micro_machines::scripts::particle_lab::{BOX, Lab, RISE, Settings, Square, TICKS_PER_STEP};
use mm3d_engine::prelude::*;

struct Pupil(Runner);

impl Pupil {
    fn after(keys: &str) -> Self {
        let mut pupil = Self(Runner::new(particle_lab(3).unwrap()).unwrap());
        pupil.press(keys);
        pupil
    }

    fn press(&mut self, keys: &str) {
        for letter in keys.chars() {
            let name = match letter {
                ' ' => "Space".to_owned(),
                '>' => "ArrowRight".to_owned(),
                '1' => "Digit1".to_owned(),
                _ => format!("Key{letter}"),
            };
            let key: Key = name.parse().unwrap();
            self.0.input.press(key);
            self.0.input.release(key);
            self.0.step().unwrap();
        }
    }

    fn lab(&self) -> &Lab {
        self.0.scene.script(Lab::TAG).unwrap()
    }

    fn squares(&self) -> Vec<Square> {
        self.lab().squares().collect()
    }

    fn wait(&mut self, steps: u32) -> Vec<Square> {
        self.0.steps((steps * TICKS_PER_STEP).into()).unwrap();
        self.squares()
    }
}

#[test]
fn n_gives_1_10_and_100_particles_which_start_all_over_the_plane() {
    assert_eq!(
        ["", "N", "NN", "NNN"].map(|keys| Pupil::after(keys).squares().len()),
        [1, 10, 100, 1]
    );
    let starts = Vec::from_iter(Pupil::after("NN").squares().iter().map(|square| square.at(0)));
    assert!(starts.iter().all(|at| at.y == -1.0 && at.xz().abs().max_element() <= 2.0));
    for quarter in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        assert!(starts.iter().filter(|at| at.xz().signum() == quarter).count() > 12);
    }
}

#[test]
fn d_bounds_each_particles_own_offset_which_it_keeps_while_all_rise_alike() {
    for (keys, offset) in [("NN", 0.05), ("NND", 0.1), ("NNDD", 0.2), ("NNDDD", 0.05)] {
        let mut pupil = Pupil::after(keys);
        let (born, later) = (pupil.squares(), pupil.wait(7));
        let [least, most] = [f32::min, f32::max]
            .map(|pick| born.iter().flat_map(|it| [it.step.x, it.step.z]).fold(0.0, pick));
        assert!([-least, most].iter().all(|reach| (0.9 * offset..=offset).contains(reach)));
        for (born, later) in born.iter().zip(later) {
            let expected = (born.start + born.step.with_y(RISE) * 7.0).clamp(BOX[0], BOX[1]);
            assert!(later.age == 7 && later.at(7).distance(expected) < 1e-5);
        }
    }
}

#[test]
fn a_is_the_age_past_which_a_particle_starts_afresh() {
    for (keys, maximum) in [("", 10), ("A", 20), ("AA", 50), ("AAA", 10)] {
        let mut pupil = Pupil::after(keys);
        let (old, new) = (pupil.wait(maximum)[0], pupil.wait(1)[0]);
        assert!(old.age == maximum && new.age == 0 && old.start.distance(new.start) > 1e-3);
    }
}

#[test]
fn s_varies_each_maximum_either_way_and_all_stay_in_the_box() {
    for (keys, ages) in [
        ("NNAA", [50, 50]),
        ("NNAAS", [45, 55]),
        ("NNAADDSS", [40, 60]),
        ("NNSS", [0, 20]),
        ("NNSSS", [10, 10]),
    ] {
        let (mut pupil, mut ended) = (Pupil::after(keys), Vec::new());
        for _ in 0..200 {
            let squares = pupil.wait(1);
            assert!(squares.len() == 100 && squares.iter().all(|it| it.age <= it.maximum_age));
            assert!(squares.iter().all(|it| it.at(it.age).xz().abs().max_element() <= 2.0
                && it.start.y + RISE * it.age as f32 <= 2.001));
            ended.extend(squares.iter().filter(|it| it.age == it.maximum_age).map(|it| it.age));
        }
        assert_eq!([ended.iter().min(), ended.iter().max()].map(|age| *age.unwrap()), ages);
    }
}

#[test]
fn m_stops_them_where_they_end_and_starts_them_again() {
    let mut pupil = Pupil::after("NSM");
    let ended = pupil.wait(17);
    assert!(ended.len() == 10 && ended.iter().all(|it| it.stopped && it.age == it.maximum_age));
    assert_eq!((pupil.wait(30), pupil.lab().alive()), (ended, 0));
    pupil.press("M");
    assert!(pupil.wait(1).iter().all(|it| it.age == 0) && pupil.lab().alive() == 10);
}

#[test]
fn p_keeps_earlier_squares_until_their_particle_starts_afresh() -> Result {
    let mut pupil = Pupil::after("");
    let shown = |pupil: &Pupil| pupil.lab().shown_ages(&pupil.squares()[0]).count();
    pupil.wait(6);
    for (keys, squares) in [("", 7), ("P", 1), ("P", 7)] {
        pupil.press(keys);
        assert_eq!(shown(&pupil), squares);
    }
    pupil.wait(5);
    assert_eq!(shown(&pupil), 1);

    let (Some(mut screen), mut pupil) = (offscreen(640, 360), Pupil::after("NAAS")) else {
        return Ok(());
    };
    pupil.wait(38);
    assert_golden("particle-lab", &screen.picture(&pupil.0.scene)?);
    Ok(())
}

#[test]
fn r_restarts_with_the_same_settings_and_1_turns_the_view_about_y() -> Result {
    let mut pupil = Pupil::after("N");
    let before = pupil.wait(4);
    pupil.press("R");
    assert!(
        pupil.squares().iter().zip(before).all(|(new, old)| new.age == 0 && new.start != old.start)
    );
    assert_eq!(pupil.lab().settings, Settings([1, 0, 0, 0, 0, 0]));

    let eye = pupil.0.scene.pose(Lab::TAG)?.position;
    pupil.press("111");
    pupil.wait(15);
    assert!(
        pupil.0.scene.pose(Lab::TAG)?.position.distance(euler_degrees(0.0, 90.0, 0.0) * eye) < 1e-3
    );
    Ok(())
}

#[test]
fn space_holds_it_and_the_right_arrow_makes_one_step() {
    let mut pupil = Pupil::after(" ");
    assert_eq!(pupil.wait(5)[0].age, 0);
    pupil.press(">>");
    assert_eq!(pupil.wait(5)[0].age, 2);
}
