//! The commands and their options.

use crate::formats::{Catalogue, MAX_LAPS};
use crate::menus::{Game, Menus};
use crate::rules::{CarState, Classic, Difficulty, MAX_CARS, Mode, Progress, Race};
use crate::saves::Saves;
use crate::settings::QualityChoice;
use clap::error::ErrorKind;
use clap::{Args, Parser, Subcommand, value_parser};
use mm3d_engine::input::KeyScript;
use mm3d_engine::math::{UVec2, uvec2};
use mm3d_engine::prelude::{App, Pace, Runner};
use std::path::PathBuf;
use web_time::{Instant, SystemTime};

const LARGEST_SIDE: u32 = 8192;

/// Toy cars race round a giant household. With no command, it opens the menu.
#[derive(Parser)]
#[command(name = "micro-machines", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub menu: SceneOptions,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(skip)]
    Menu(SceneOptions),
    /// Run a race
    Race(RaceOptions),
    /// Hold a race that friends on other machines join
    #[cfg(not(target_arch = "wasm32"))]
    Host(super::online::HostOptions),
    /// Join a friend's race
    #[cfg(not(target_arch = "wasm32"))]
    Join(super::online::JoinOptions),
    /// Watch a race that was saved
    Replay {
        file: PathBuf,
        #[command(flatten)]
        scene: SceneOptions,
    },
    /// Play the original game: one car, five lives and seven oranges
    Classic(SceneOptions),
    /// Show a model (glTF, GLB, OBJ) or an image (PNG, JPEG, BMP, TGA)
    View {
        file: PathBuf,
        #[command(flatten)]
        scene: SceneOptions,
    },
    /// Edit a particle effect
    Emitter {
        /// An effect file, or a name from `list`
        #[arg(value_name = "NAME|FILE")]
        file: Option<PathBuf>,
        #[command(flatten)]
        scene: SceneOptions,
    },
    /// Draw a track, or change one
    Editor {
        /// A track file, a name from `list`, or a link
        #[arg(value_name = "NAME|FILE")]
        file: Option<PathBuf>,
        #[command(flatten)]
        scene: SceneOptions,
    },
    /// Say whether a track, vehicle, effect or replay is good. The AI test-drives a track
    Check {
        /// A file, or a name from `list`
        #[arg(value_name = "NAME|FILE")]
        file: PathBuf,
        #[command(flatten)]
        data: DataOptions,
    },
    /// Watch particles move, one step at a time
    ParticleLab(SceneOptions),
    /// Walk through a house in the snow
    SnowHouse {
        /// A folder with any of ground.bmp, wall.bmp, floor.bmp, roof.bmp and wood.bmp
        #[arg(long, value_name = "DIR")]
        textures: Option<PathBuf>,
        #[command(flatten)]
        scene: SceneOptions,
    },
    /// Fight a duel in space
    Duel {
        /// How many people fly: 1, 2, or 0 to watch the enemy fight itself
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(0..=2))]
        players: u8,
        /// How well the enemy flies
        #[arg(long, value_enum, ignore_case = true, default_value = "normal")]
        difficulty: Difficulty,
        #[command(flatten)]
        scene: SceneOptions,
    },
    /// Name the tracks, vehicles and effects
    List(DataOptions),
}

#[derive(Args)]
pub struct RaceOptions {
    /// A name from `list`, or a track file
    #[arg(long, value_name = "NAME|FILE", default_value = Catalogue::FIRST_TRACK)]
    pub track: PathBuf,
    /// The kind of race
    #[arg(long, value_enum, ignore_case = true, default_value = "race")]
    pub mode: Mode,
    /// How many people drive: 1 to 8, or 0 to leave it to the AI [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=MAX_CARS as i64))]
    pub players: Option<u8>,
    /// How many cars in all [default: 8, or in a time trial only the people]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_CARS as i64))]
    pub cars: Option<u8>,
    /// How many laps [default: the track's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_LAPS)))]
    pub laps: Option<u32>,
    /// How quick the rivals are
    #[arg(long, value_enum, ignore_case = true, default_value = "normal")]
    pub difficulty: Difficulty,
    /// What everyone drives: a name from `list`, or a vehicle file [default: sports, and each rival its own]
    #[arg(long, value_name = "NAME|FILE")]
    pub vehicle: Option<PathBuf>,
    /// Race without power-ups
    #[arg(long)]
    pub no_power_ups: bool,
    /// Save the race as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Save what the race sounds like, as a WAV file
    #[cfg(feature = "sound")]
    #[arg(long, value_name = "FILE", requires = "headless", conflicts_with = "frames")]
    pub wav: Option<PathBuf>,
    /// Simulate N steps before the first frame
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=1_000_000))]
    pub skip: u64,
    #[command(flatten)]
    pub scene: SceneOptions,
}

impl Arguments {
    /// Refuses options that are each right, and wrong together.
    pub fn checked(self) -> Result<Self, clap::Error> {
        match &self.command {
            Some(Command::Race(options)) => options.check().map(|()| self),
            #[cfg(not(target_arch = "wasm32"))]
            Some(Command::Host(options)) => options.check().map(|()| self),
            _ => Ok(self),
        }
    }
}

impl RaceOptions {
    pub fn check(&self) -> Result<(), clap::Error> {
        let least =
            self.players.unwrap_or(1).max(if self.mode == Mode::Elimination { 2 } else { 1 });
        match self.cars.filter(|&cars| cars < least) {
            Some(cars) => Err(conflict(format!(
                "found --cars {cars}, expected at least {least} for these players and this mode"
            ))),
            None => Ok(()),
        }
    }
}

pub fn conflict(text: String) -> clap::Error {
    clap::Error::raw(ErrorKind::ArgumentConflict, text + "\n")
}

/// What every scene takes.
#[derive(Args, Clone)]
pub struct SceneOptions {
    /// The picture's size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// How much work goes into each picture; auto picks by measured frame time [default: as in the settings]
    #[arg(long, value_enum, ignore_case = true)]
    pub quality: Option<QualityChoice>,
    /// The same seed and inputs give the same run [default: 0 with --frames or --headless, or else the clock]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop after N frames, each exactly one step, with no waiting
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub frames: Option<u64>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Open no window. Without --frames, a race runs to its end at full speed, and any other scene for one frame
    #[arg(long)]
    pub headless: bool,
    /// Hold keys over frames, such as 'ArrowUp@0-300,KeyR@400'
    #[arg(long, value_name = "KEYS")]
    pub press: Option<KeyScript>,
    /// Take `shaders/` and `assets/` from this folder, such as a checkout, and reload them as they change
    #[arg(long, value_name = "DIR", value_parser = source_folder)]
    pub watch: Option<PathBuf>,
    #[command(flatten)]
    pub data: DataOptions,
}

impl SceneOptions {
    pub fn catalogue(&self) -> Catalogue {
        Catalogue {
            assets_dir: self.watch.as_ref().map(|dir| dir.join("assets")),
            ..self.data.catalogue()
        }
    }

    pub fn seed(&self) -> u64 {
        let clock = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        self.seed
            .unwrap_or_else(|| if self.headless || self.frames.is_some() { 0 } else { clock() })
    }

    /// With no window and no count of frames, it draws one.
    pub fn app(&self, started: Instant) -> App {
        let mut app = App {
            size: self.size,
            quality: self.quality.and_then(Into::into),
            pace: if self.frames.is_some() { Pace::Lockstep } else { Pace::RealTime(60.0) },
            frames: self.frames.or(self.headless.then_some(1)),
            screenshot: self.screenshot.clone(),
            headless: self.headless,
            keys: self.press.clone().unwrap_or_default(),
            started,
            ..App::new("Micro Machines 3D")
        };
        let options = self.clone();
        let open = move |runner: &mut Runner, files: &[PathBuf]| {
            // The menus' own game holds whatever could not be saved.
            let running = runner.scene.script::<Menus>(Menus::TAG).map(|it| it.game().clone());
            running.or_else(|_| options.open_game())?.open_dropped(runner, files)
        };
        // Whoever asked for JSON wants it of this scene.
        app.on_drop = (!self.data.json).then(|| Box::new(open) as _);
        self.watch.iter().for_each(|dir| app.hot_reload.shaders(dir.join("shaders")));
        if let Some(inspector) = &mut app.inspector {
            inspector.show_component::<CarState>().show_component::<Progress>();
            inspector
                .show_component::<crate::controls::Command>()
                .show_component::<Race>()
                .show_component::<Classic>();
        }
        app
    }

    /// Whether a person is there.
    pub fn is_watched(&self) -> bool {
        !self.headless && self.frames.is_none()
    }

    /// A run that nobody is watching leaves the player's saves alone, unless it is given a data folder.
    fn open_game(&self) -> mm3d_engine::Result<Game> {
        let (catalogue, keeps) =
            (self.catalogue(), self.is_watched() || self.data.data_dir.is_some());
        let saves = Saves::open(catalogue.data_dir.clone().filter(|_| keeps));
        Game::new(catalogue, saves)
    }

    /// The game with its saves, and an App that follows its settings.
    pub fn game(&self, started: Instant) -> mm3d_engine::Result<(Game, App)> {
        let (game, mut app) = (self.open_game()?, self.app(started));
        let mut display = game.display();
        display.fullscreen &= self.size.is_none() && self.is_watched();
        display.quality = self.quality.map_or(display.quality, Into::into);
        app.set_display(display);
        Ok((game, app))
    }

    /// Whether anything has to be drawn. If not, no OpenGL is needed.
    pub fn draws(&self) -> bool {
        !self.headless || self.frames.is_some() || self.screenshot.is_some()
    }
}

#[derive(Args, Clone)]
pub struct DataOptions {
    /// Where settings, records and the player's own tracks are [default: the system's usual place]
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Print one JSON object at the end, and nothing else
    #[arg(long)]
    pub json: bool,
}

impl DataOptions {
    pub fn catalogue(&self) -> Catalogue {
        #[cfg(not(target_arch = "wasm32"))]
        let usual = || {
            Some(directories::ProjectDirs::from("", "", "micro-machines")?.data_dir().to_owned())
        };
        #[cfg(target_arch = "wasm32")]
        let usual = || Some("/micro-machines".into());
        Catalogue { data_dir: self.data_dir.clone().or_else(usual), assets_dir: None }
    }
}

fn source_folder(text: &str) -> Result<PathBuf, &'static str> {
    let folder = PathBuf::from(text);
    let holds_any = ["shaders", "assets"].iter().any(|name| folder.join(name).is_dir());
    holds_any.then_some(folder).ok_or("expected a folder that holds `shaders` or `assets`")
}

fn size(text: &str) -> Result<UVec2, String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)));
    sides.ok_or_else(|| {
        format!("expected WIDTHxHEIGHT, such as 1280x720, with each from 1 to {LARGEST_SIDE}")
    })
}
