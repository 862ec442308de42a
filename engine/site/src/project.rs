//! The package whose site is built, as Cargo describes it.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// `[package.metadata.site]`. Paths are from the package's folder.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub icon: Option<PathBuf>,
    /// Is shown behind the progress bar.
    pub poster: Option<PathBuf>,
    /// Files and folders that are fetched before the program starts, and that it opens by these paths.
    pub files: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    description: Option<String>,
    manifest_path: PathBuf,
    metadata: Value,
}

#[derive(Deserialize)]
struct Workspace {
    packages: Vec<Package>,
    target_directory: PathBuf,
}

pub struct Project {
    pub name: String,
    pub description: String,
    pub folder: PathBuf,
    pub settings: Settings,
    target: PathBuf,
}

pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

impl Project {
    /// The innermost package round the current folder that has settings, or else the innermost.
    pub fn here() -> Result<Self> {
        let question = ["metadata", "--format-version=1", "--no-deps"];
        let answer = cargo().args(question).stderr(Stdio::inherit()).output();
        let answer = answer.context("cannot run cargo")?;
        ensure!(answer.status.success(), "cargo cannot read the project");
        let Workspace { mut packages, target_directory } = serde_json::from_slice(&answer.stdout)?;
        let here = std::env::current_dir()?;
        packages.retain(|it| it.manifest_path.parent().is_some_and(|it| here.starts_with(it)));
        let nearness =
            |it: &Package| (!it.metadata["site"].is_null(), it.manifest_path.iter().count());
        let package = packages.into_iter().max_by_key(nearness);
        let Package { name, description, manifest_path, metadata } =
            package.context("run this in the folder of the program's package")?;
        let settings = Option::<Settings>::deserialize(&metadata["site"])
            .with_context(|| format!("{}: [package.metadata.site]", manifest_path.display()))?;
        Ok(Self {
            name,
            description: description.unwrap_or_default(),
            folder: manifest_path.with_file_name(""),
            settings: settings.unwrap_or_default(),
            target: target_directory,
        })
    }

    pub fn site(&self) -> PathBuf {
        self.target.join("web")
    }
}
