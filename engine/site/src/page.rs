//! The page, and the files that go with it.

use crate::program::{BINDINGS, MODULE};
use crate::project::Project;
use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use html_escape::encode_quoted_attribute;
use serde_json::json;
use std::hash::Hasher;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

/// The folder of the site that holds the project's own files.
const FILES: &str = "files";

/// Writes all but the program, and gives the size of the whole site as a server that compresses would send it.
pub fn write(project: &Project, site: &Path) -> Result<usize> {
    let (settings, mut shipped) = (&project.settings, Vec::new());
    for name in &settings.files {
        let inside = |it| matches!(it, Component::Normal(_) | Component::CurDir);
        ensure!(name.components().all(inside), "files: {name:?} is outside the package's folder");
        for file in files_under(&project.folder.join(name))? {
            let name = file.strip_prefix(&project.folder)?;
            copy(&file, &site.join(FILES).join(name))?;
            let steps: Option<Vec<_>> = name.iter().map(|step| step.to_str()).collect();
            let name = steps.with_context(|| format!("files: {name:?} is not UTF-8"))?.join("/");
            shipped.push((name, file.metadata()?.len()));
        }
    }
    let picture = |name: &str, file: &Option<PathBuf>| -> Result<String> {
        let Some(file) = file else { return Ok("data:,".to_owned()) };
        let name = Path::new(name).with_extension(file.extension().unwrap_or_default());
        copy(&project.folder.join(file), &site.join(&name)).map(|()| name.display().to_string())
    };
    let (icon, poster) = (picture("icon", &settings.icon)?, picture("poster", &settings.poster)?);
    std::fs::write(site.join("page.js"), include_str!("../page/page.js"))?;
    std::fs::write(site.join("page.css"), include_str!("../page/page.css"))?;

    // It goes after every name, so that a browser never mixes one build's files with another's.
    let mut build = fnv::FnvHasher::default();
    for file in files_under(site)? {
        build.write(&std::fs::read(file)?);
    }
    let size = site.join(MODULE).metadata()?.len();
    let manifest = json!({ "bindings": BINDINGS, "module": [MODULE, size], "files": shipped });
    let page = fill(
        include_str!("../page/index.html"),
        &[
            ("title", settings.title.as_ref().unwrap_or(&project.name)),
            ("description", &project.description),
            ("icon", &icon),
            ("poster", &poster),
            ("manifest", &manifest.to_string()),
            ("build", &format!("{:016x}", build.finish())),
        ],
    );
    std::fs::write(site.join("index.html"), page)?;
    files_under(site)?.iter().map(|file| gzipped_size(file)).sum()
}

/// Puts each value, as text, in place of `{{its name}}`.
fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let filled = |piece: &str| match piece.split_once("}}") {
        Some((name, rest)) => {
            let value = values.iter().find(|(known, _)| *known == name).map_or("", |it| it.1);
            encode_quoted_attribute(value).into_owned() + rest
        }
        None => piece.to_owned(),
    };
    template.split("{{").map(filled).collect()
}

/// In order of name. Hidden files in a folder are left out, since a site is public.
fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    let named = || path.display().to_string();
    if path.metadata().with_context(named)?.is_file() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in path.read_dir().with_context(named)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            files.extend(files_under(&entry.path())?);
        }
    }
    files.sort();
    Ok(files)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    to.parent().map(std::fs::create_dir_all).transpose()?;
    std::fs::copy(from, to).map(drop).with_context(|| from.display().to_string())
}

fn gzipped_size(file: &Path) -> Result<usize> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(&std::fs::read(file)?)?;
    Ok(packer.finish()?.len())
}

#[test]
fn a_title_stays_text() {
    let page =
        fill("<title>{{title}}</title>{{icon}}", &[("title", "<b>\"{{icon}}"), ("icon", "i")]);
    assert_eq!(page, "<title>&lt;b&gt;&quot;{{icon}}</title>i");
}
