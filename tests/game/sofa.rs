//! Playing the whole game in tests, from its title.

use micro_machines::formats::Catalogue;
use micro_machines::menus::{Game, Menus, Plan};
use micro_machines::rules::{CarState, Race};
use micro_machines::saves::Saves;
use mm3d_engine::assets::Noise;
use mm3d_engine::input::{Button, InputEvent};
use mm3d_engine::prelude::*;
use std::path::Path;

pub fn game(data_dir: Option<&Path>) -> Game {
    let data_dir = data_dir.map(Path::to_owned);
    Game::new(Catalogue { data_dir: data_dir.clone(), assets_dir: None }, Saves::open(data_dir))
        .unwrap()
}

/// One copy of the game, running.
pub struct Sofa {
    pub game: Game,
    pub runner: Runner,
}

impl Sofa {
    pub fn title(data_dir: Option<&Path>) -> Self {
        let game = game(data_dir);
        Self { runner: Runner::new(game.title(&Plan::new(0)).unwrap()).unwrap(), game }
    }

    pub fn racing(game: &Game, plan: &Plan) -> Self {
        Self { runner: Runner::new(game.race(plan, None).unwrap()).unwrap(), game: game.clone() }
    }

    pub fn steps(&mut self, count: u64) -> &mut Self {
        self.runner.steps(count).unwrap();
        self
    }

    pub fn send(&mut self, event: InputEvent) -> &mut Self {
        self.runner.input.push(event);
        self.steps(1)
    }

    pub fn tap(&mut self, button: impl Into<Button>) -> &mut Self {
        let button = button.into();
        self.send(InputEvent::Pressed(button)).send(InputEvent::Released(button))
    }

    pub fn menus(&self) -> &Menus {
        self.runner.scene.script(Menus::TAG).unwrap()
    }

    /// Finds an item with the arrow keys.
    #[track_caller]
    pub fn select(&mut self, name: &str) -> &mut Self {
        // Down a list first, where left and right would change things, and then all over the page.
        let wandering = (0..300)
            .map(|turn| [Key::ArrowDown, Key::ArrowRight][(Noise(0).cell(turn, 0) * 2.0) as usize]);
        for key in [Key::ArrowDown; 13].into_iter().chain(wandering) {
            if self.menus().selected() == Some(name) {
                return self;
            }
            self.tap(key);
        }
        panic!("no item is called {name}");
    }

    #[track_caller]
    pub fn choose(&mut self, name: &str) -> &mut Self {
        self.select(name).tap(Key::Enter)
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        let size = self.runner.input.picture_size().as_vec2();
        let pixel = self.menus().pixel_of(name, size).unwrap();
        self.send(InputEvent::CursorMoved(pixel)).tap(MouseButton::Left)
    }

    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) -> &mut Self {
        let steps = (0..60_000).find(|_| done(self) || self.runner.step().map(|()| false).unwrap());
        steps.expect("it never happened");
        self
    }

    /// Holds the accelerator until the results can be left. It needs the steering aid.
    pub fn drive_home(&mut self) -> &mut Self {
        self.runner.input.press(Key::ArrowUp);
        self.until(|sofa| sofa.menus().selected().is_some());
        self.send(InputEvent::Released(Key::ArrowUp.into()))
    }

    pub fn race(&self) -> Race {
        Race::of(&self.runner.scene).unwrap().clone()
    }

    pub fn people(&self) -> usize {
        self.race().standings.iter().filter(|entrant| entrant.human).count()
    }

    pub fn car(&self, number: usize) -> CarState {
        *self.runner.scene.get(&format!("car {number}")).unwrap()
    }
}

/// A game in which everyone has the steering aid.
pub fn aided(data_dir: Option<&Path>) -> Game {
    let game = game(data_dir);
    let steering_aid = micro_machines::settings::Aid::Everyone;
    let settings = micro_machines::settings::Settings { steering_aid, ..game.settings() };
    game.saves().change_settings(settings);
    game
}
