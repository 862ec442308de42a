//! The commands and their options.

use crate::formats::{Catalogue, MAX_LAPS};
use crate::rules::{CarState, Classic, Difficulty, MAX_CARS, Progress, Race};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use mm3d_engine::input::KeyScript;
use mm3d_engine::math::{UVec2, uvec2};
use mm3d_engine::prelude::{App, Pace, Quality};
use std::path::PathBuf;
use std::time::{Instant, SystemTime};

const LARGEST_SIDE: u32 = 8192;

/// Toy cars race round a giant breakfast table. With no command, it starts a race.
#[derive(Parser)]
#[command(name = "micro-machines", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub race: RaceOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a race
    Race(RaceOptions),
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
    /// How many people drive: 1, or 0 to leave it to the AI
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(0..=1))]
    pub players: u8,
    /// How many cars in all
    #[arg(long, value_name = "N", default_value_t = MAX_CARS as u8, value_parser = value_parser!(u8).range(1..=MAX_CARS as i64))]
    pub cars: u8,
    /// How many laps [default: the track's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_LAPS)))]
    pub laps: Option<u32>,
    /// How quick the rivals are
    #[arg(long, value_enum, ignore_case = true, default_value = "normal")]
    pub difficulty: Difficulty,
    /// What everyone drives: a name from `list`, or a vehicle file
    #[arg(long, value_name = "NAME|FILE", default_value = Catalogue::FIRST_VEHICLE)]
    pub vehicle: PathBuf,
    /// Simulate N steps before the first frame
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=1_000_000))]
    pub skip: u64,
    #[command(flatten)]
    pub scene: SceneOptions,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Mode {
    Race,
}

/// What every scene takes.
#[derive(Args)]
pub struct SceneOptions {
    /// The picture's size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// How much work goes into each picture; auto picks by measured frame time
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    pub quality: QualityChoice,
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
            quality: self.quality.into(),
            pace: if self.frames.is_some() { Pace::Lockstep } else { Pace::RealTime(60.0) },
            frames: self.frames.or(self.headless.then_some(1)),
            screenshot: self.screenshot.clone(),
            headless: self.headless,
            keys: self.press.clone().unwrap_or_default(),
            started,
            ..App::new("Micro Machines 3D")
        };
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

    /// Whether anything has to be drawn. If not, no OpenGL is needed.
    pub fn draws(&self) -> bool {
        !self.headless || self.frames.is_some() || self.screenshot.is_some()
    }
}

#[derive(Args)]
pub struct DataOptions {
    /// Where the player's own tracks, vehicles and effects are [default: the system's usual place]
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Print one JSON object at the end, and nothing else
    #[arg(long)]
    pub json: bool,
}

impl DataOptions {
    pub fn catalogue(&self) -> Catalogue {
        let usual = || {
            Some(directories::ProjectDirs::from("", "", "micro-machines")?.data_dir().to_owned())
        };
        Catalogue { data_dir: self.data_dir.clone().or_else(usual), assets_dir: None }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum QualityChoice {
    Auto,
    Low,
    Medium,
    High,
}

impl From<QualityChoice> for Option<Quality> {
    fn from(choice: QualityChoice) -> Self {
        match choice {
            QualityChoice::Auto => None,
            QualityChoice::Low => Some(Quality::Low),
            QualityChoice::Medium => Some(Quality::Medium),
            QualityChoice::High => Some(Quality::High),
        }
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
