//! Loading files again when they change.

use crate::assets::{Model, Origin, Sources, Texture, load_text};
use crate::particles::Effect;
use crate::renderer::{Glsl, Renderer};
use crate::scene::{ModelComponent, Recipe, Runner, Scene};
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files, and what was wrong with them when they were last read.
#[derive(Default)]
struct Watch {
    read: Sources,
    /// As they were at the last look. Nothing is read until it has held still from one look to the next.
    seen: Sources,
    error: Option<String>,
}

impl Watch {
    fn new(read: Sources) -> Self {
        Self { seen: read.clone(), read, error: None }
    }

    /// Runs `load` if the files have changed and settled.
    fn poll<T>(&mut self, load: impl FnOnce() -> Result<T>) -> Option<T> {
        let before = std::mem::replace(&mut self.seen, self.read.now());
        (self.seen != self.read && self.seen == before).then(|| self.load(load))?
    }

    fn load<T>(&mut self, load: impl FnOnce() -> Result<T>) -> Option<T> {
        let (loaded, sources) = Sources::of(load);
        self.read = self.seen.clone();
        self.read.merge(sources);
        self.report(loaded.as_ref().err());
        loaded.ok()
    }

    fn report(&mut self, error: Option<&Error>) {
        let error = error.map(Error::to_string);
        if let Some(text) = error.as_ref().filter(|_| error != self.error) {
            _ = writeln!(std::io::stderr(), "{text} (the last good version is still in use)");
        }
        self.error = error;
    }
}

/// The files of one kind of asset that a scene holds, each with the newest good version of it.
struct Shelf<T>(BTreeMap<PathBuf, (Watch, Option<T>)>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Shelf<T> {
    /// Watches the files that are `in_use`, and forgets the rest.
    fn poll(&mut self, in_use: &[Arc<Origin>], mut load: impl FnMut(&Path) -> Result<T>) {
        let mut known = std::mem::take(&mut self.0);
        for Origin { path, sources } in in_use.iter().map(Arc::as_ref) {
            self.0.entry(path.clone()).or_insert_with(|| {
                let fresh = || (Watch::new(sources.clone()), None);
                let (mut watch, newest) = known.remove(path).unwrap_or_else(fresh);
                let loaded = watch.poll(|| load(path));
                (watch, loaded.or(newest))
            });
        }
    }

    fn newest(&self, origin: &Origin) -> Option<&T> {
        self.0.get(&origin.path)?.1.as_ref()
    }

    fn watches(&self) -> impl Iterator<Item = &Watch> {
        self.0.values().map(|(watch, _)| watch)
    }
}

type Reload = Box<dyn FnMut(&mut Runner) -> Result>;

/// Follows changes to files while a scene runs. An `App` has one, and looks ten times a second.
///
/// Whatever came from `Texture::load`, `Model::load` or `Effect::load` is followed with no setting up. A file that is
/// broken leaves the last good version in use, and its error is on screen until it is mended.
///
/// ```no_run
/// # use mm3d_engine::prelude::*;
/// use mm3d_engine::assets::{Sources, load_text};
///
/// fn level() -> Result<Scene> {
///     let mut scene = Scene::new();
///     load_text("level.txt", |text| text.lines().try_for_each(|tag| scene.create_entity(tag).map(drop)))?;
///     Ok(scene)
/// }
///
/// let (scene, files) = Sources::of(level);
/// let mut app = App::new("My game");
/// app.hot_reload.watch(files, |runner| runner.set_scene(level()?));
/// app.hot_reload.shaders("shaders");
/// app.run(scene?)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Default)]
pub struct HotReload {
    own: Vec<(Watch, Reload)>,
    /// For the current scene, if it reloads.
    scene: Option<(Watch, Arc<Recipe>)>,
    shader_folder: Option<PathBuf>,
    shaders: Option<Watch>,
    textures: Shelf<()>,
    models: Shelf<Model>,
    effects: Shelf<Arc<Effect>>,
}

impl HotReload {
    /// Calls `reload` whenever one of the files changes, or any other that `reload` has read through the engine.
    ///
    /// It should change nothing until all that it reads has proved good.
    pub fn watch(&mut self, files: Sources, reload: impl FnMut(&mut Runner) -> Result + 'static) {
        self.own.push((Watch::new(files), Box::new(reload)));
    }

    /// Takes the engine's shaders from a folder. Any that is not there, by its name in `shaders/`, is the built-in one.
    pub fn shaders(&mut self, folder: impl Into<PathBuf>) {
        (self.shader_folder, self.shaders) = (Some(folder.into()), None);
    }

    /// Looks at every file once, and loads those that have changed and have held still since the last look.
    pub fn poll(&mut self, runner: &mut Runner, renderer: &mut Renderer) {
        for (watch, reload) in &mut self.own {
            watch.poll(|| reload(runner));
        }
        self.poll_scene(runner);
        self.poll_shaders(renderer);
        let in_use: Vec<_> = renderer.texture_origins().cloned().collect();
        self.textures.poll(&in_use, |path| renderer.replace_texture(Texture::load(path)?));
        self.poll_models(runner);
        self.poll_effects(&mut runner.scene);
    }

    /// What is wrong with each file that is broken now.
    pub fn errors(&self) -> impl Iterator<Item = &str> {
        let watches = self.own.iter().map(|(watch, _)| watch).chain(&self.shaders);
        let watches = watches.chain(self.scene.iter().map(|(watch, _)| watch));
        let watches = watches.chain(self.textures.watches()).chain(self.models.watches());
        watches.chain(self.effects.watches()).filter_map(|watch| watch.error.as_deref())
    }

    fn poll_scene(&mut self, runner: &mut Runner) {
        let known = self.scene.take();
        let Some(recipe) = runner.scene.luggage.recipe.clone() else { return };
        let known = known.filter(|(_, known)| Arc::ptr_eq(known, &recipe));
        let (watch, recipe) = self
            .scene
            .insert(known.unwrap_or_else(|| (Watch::new(recipe.sources.clone()), recipe)));
        let rebuilt = watch.poll(|| {
            let mut scene = (recipe.rebuild)(&runner.scene)?;
            scene.start().map(|()| scene)
        });
        let Some(mut scene) = rebuilt else { return };
        let (sources, rebuild) = (watch.read.clone(), recipe.rebuild.clone());
        *recipe = scene.luggage.recipe.get_or_insert(Arc::new(Recipe { sources, rebuild })).clone();
        watch.read.merge(recipe.sources.clone());
        watch.report(runner.set_scene(scene).err().as_ref());
    }

    fn poll_shaders(&mut self, renderer: &mut Renderer) {
        let Some(folder) = &self.shader_folder else { return };
        let mut load = || renderer.set_shaders(read_shaders(folder)?);
        match &mut self.shaders {
            Some(watch) => watch.poll(load),
            None => self.shaders.insert(Watch::default()).load(&mut load),
        };
        if let (Some(watch), Some(fault)) = (&mut self.shaders, renderer.take_shader_fault()) {
            watch.report(Some(&fault));
        }
    }

    fn poll_models(&mut self, Runner { scene, .. }: &mut Runner) {
        let groups = scene.query::<&ModelComponent>();
        let groups: Vec<_> = groups.map(|(group, shown)| (group, shown.clone())).collect();
        let in_use: Vec<_> = groups.iter().filter_map(|(_, shown)| shown.origin.clone()).collect();
        self.models.poll(&in_use, |path| {
            // A texture that is half saved is only a warning to a first load, but here there is better to keep.
            let model = Model::load(path)?;
            let known = |warning| groups.iter().any(|(_, shown)| shown.warnings.contains(warning));
            let new: Vec<&str> =
                model.warnings.iter().filter(|it| !known(it)).take(3).map(String::as_str).collect();
            if !new.is_empty() {
                return Err(Error::file(path, new.join("; ")));
            }
            Scene::new()
                .add_model(&model, "")
                .map_err(|cause| Error::file(path, cause))
                .map(|_| model)
        });
        // A group that was made from an older copy, or has been rewound, catches up too.
        for (group, shown) in groups {
            let newest = shown.origin.as_ref().and_then(|origin| self.models.newest(origin));
            if let Some(model) = newest.filter(|model| model.origin != shown.origin) {
                _ = scene.set_model(group, model);
            }
        }
    }

    fn poll_effects(&mut self, scene: &mut Scene) {
        let in_use: Vec<_> = scene.effects().filter_map(|it| it.origin.clone()).collect();
        self.effects.poll(&in_use, |path| Effect::load(path).map(Arc::new));
        for newest in self.effects.0.values().filter_map(|(_, newest)| newest.as_ref()) {
            // Loading has checked it.
            _ = scene.replace_effect(newest);
        }
    }
}

fn read_shaders(folder: &Path) -> Result<Glsl> {
    let mut glsl = Glsl { folder: folder.to_owned(), ..Glsl::default() };
    let programs = mm3d_shaders::PROGRAMS;
    let names =
        || programs.iter().flat_map(|program| program.vertex.iter().chain(program.fragment));
    // All are noted first, so that they are watched even if an early one cannot be read.
    names().for_each(|(name, _)| Sources::note(&folder.join(name)));
    for (name, _) in names().filter(|(name, _)| folder.join(name).exists()) {
        glsl.files.insert(name, load_text(folder.join(name), |text| Ok(text.to_owned()))?);
    }
    Ok(glsl)
}
