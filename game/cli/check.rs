//! The `check` command.

use super::arguments::DataOptions;
use super::output::{print, rounded};
use crate::formats::{Catalogue, Kind, Replay};
use crate::scenes::{Mishap, Reel, Verdict, verdict_on};
use mm3d_engine::assets::load_image;
use mm3d_engine::prelude::*;
use serde_json::{Value, json};
use std::path::Path;

/// A file that is not good is an error, after any JSON.
pub fn run(file: &Path, options: &DataOptions) -> Result {
    let mut fields = json!({ "ok": false });
    let outcome = check(file, &options.catalogue(), &mut fields);
    match &outcome {
        Ok(_) => fields["ok"] = true.into(),
        Err(error) => fields["error"] = error.to_string().into(),
    }
    if options.json {
        return print(&format!("{fields}\n")).and(outcome.map(drop));
    }
    print(&format!("{}\n", outcome?))
}

/// What a file is, or what a name from `list` is the name of.
fn kind_of(file: &Path, catalogue: &Catalogue) -> Result<Kind> {
    let lists = [
        (Kind::Track, catalogue.tracks()),
        (Kind::Vehicle, catalogue.vehicles()),
        (Kind::Effect, catalogue.effects()),
    ];
    let name = file.to_string_lossy();
    let listed =
        lists.into_iter().find(|(_, names)| names.iter().any(|it| it.eq_ignore_ascii_case(&name)));
    match listed {
        Some((kind, _)) if !file.is_file() => Ok(kind),
        // A link, or a misspelt name.
        None if !file.exists() && catalogue.track_file(file).is_none() => Ok(Kind::Track),
        _ => Kind::of(file),
    }
}

/// Fills in `fields`, and gives what to tell a person.
fn check(file: &Path, catalogue: &Catalogue, fields: &mut Value) -> Result<String> {
    let (kind, effects) = (kind_of(file, catalogue)?, || Catalogue::default().game_effects());
    let noun = format!("{kind:?}").to_lowercase();
    fields["kind"] = noun.clone().into();
    let more = match kind {
        Kind::Track => {
            let verdict = verdict_on(catalogue.track(file)?, &effects()?)?;
            return tell(&verdict, fields).map_err(|cause| Error::file(file, cause));
        }
        Kind::Vehicle => catalogue.vehicle(file).map(|_| String::new())?,
        Kind::Effect => catalogue.effect(file).map(|_| String::new())?,
        Kind::Image => load_image(file).map(|_| String::new())?,
        Kind::Model => {
            Model::load(file)?.warnings.iter().map(|it| format!("\nWarning: {it}")).collect()
        }
        Kind::Replay => {
            let reel = Reel::new(&Replay::load(file)?, &effects()?, false)
                .map_err(|cause| Error::file(file, cause))?;
            fields["simulated"] = reel.simulated.into();
            (if reel.simulated {
                ""
            } else {
                " This version drives it differently, so its film is shown."
            })
            .to_owned()
        }
    };
    Ok(format!("A good {noun}.{more}"))
}

fn tell(verdict: &Verdict, fields: &mut Value) -> Result<String> {
    let place = |at: Vec3| [at.x, at.z].map(|axis| axis.round() as i32);
    let mishap = |it: &Mishap| json!({ "what": it.name(), "at": place(it.at), "count": it.count });
    fields["lap_s"] = verdict.lap.map(rounded).into();
    fields["mishaps"] = verdict.mishaps.iter().map(mishap).collect();
    fields["stranded"] = verdict.stranded.clone().into();
    fields["blocked_at"] = json!(verdict.blockage.as_ref().map(|it| place(it.at)));
    let line = |it: &Mishap| format!("\n  {} {} near {:?}", it.count, it.name(), place(it.at));
    match verdict.passes() {
        true => Ok(format!(
            "A good track: {verdict}.{}",
            verdict.mishaps.iter().map(line).collect::<String>()
        )),
        false => Err(verdict.to_string().into()),
    }
}
