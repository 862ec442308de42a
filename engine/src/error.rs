//! The one error type of the engine and of scripts.

use crate::math::Refusal;
use std::path::PathBuf;

/// How much of a wrong value a message quotes.
const QUOTED: usize = 40;

/// How a closure's type name ends.
pub(crate) const CLOSURE: &str = "::{{closure}}";

/// The result of anything in the engine, or in a script, that can fail.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// What went wrong, in one line that is fit to show to a user.
///
/// A script makes its own from text: `return Err("out of fuel".into())`.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("entity {0:?} was despawned, or belongs to another scene")]
    DeadEntity(hecs::Entity),
    #[error("the tag \"{0}\" is taken: tags are unique in a scene")]
    TagTaken(String),
    #[error("the tag \"{0}\" is reserved: only unnamed entities' tags start with \"Entity$\"")]
    TagReserved(String),
    #[error("no entity has the tag \"{0}\"")]
    NoSuchTag(String),
    #[error("\"{tag}\" has no {component}")]
    NoComponent { tag: std::sync::Arc<str>, component: &'static str },
    #[error("a {0} is changed only through the scene's own methods")]
    ManagedComponent(&'static str),
    #[error("{0}")]
    Transform(Refusal),
    #[error("\"{tag}\": {source}")]
    Entity { tag: Box<str>, source: Box<Error> },
    #[error("script {script} on \"{tag}\": {source}")]
    Script { tag: Box<str>, script: &'static str, source: Box<Error> },
    #[error("{path}: {source}")]
    File { path: PathBuf, source: Box<dyn std::error::Error + Send + Sync> },
    #[error("{0}")]
    Graphics(String),
    #[error("an App is already running: a program has one at a time")]
    SecondApp,
    #[error("{0}")]
    Message(String),
}

impl Error {
    /// An error about the file at `path`.
    pub fn file(
        path: impl Into<PathBuf>,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        Self::File { path: path.into(), source: cause.into() }
    }
}

/// The same as the message, since this is what a `main` or a test that returns an error prints.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// Lets `?` pass on the errors that a script most often meets.
macro_rules! from_errors {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Error {
            fn from(cause: $kind) -> Self {
                Self::Message(cause.to_string())
            }
        }
    )*};
}

from_errors!(
    std::io::Error,
    std::fmt::Error,
    std::num::ParseFloatError,
    std::num::ParseIntError,
    std::num::TryFromIntError,
    Box<dyn std::error::Error>
);

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        Self::Message(message.to_owned())
    }
}

/// The candidate that is spelt most like `name`, for a "did you mean" in an error.
pub fn nearest_name<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let name: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let is_part = candidate.ends_with(&name) || candidate.starts_with(&name);
        if is_part { 1.0 } else { strsim::normalized_damerau_levenshtein(&name, &candidate) }
    };
    candidates.into_iter().min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}

/// "unknown `what`", with the nearest good name if there is any.
pub fn unknown<'a>(what: &str, found: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let hint = nearest_name(found, names).map(|name| format!("; did you mean \"{name}\"?"));
    format!("unknown {what} \"{}\"{}", excerpt(found), hint.unwrap_or_default())
}

/// A short, one-line form of the user's own text, with nothing in it that a terminal would obey.
pub(crate) fn excerpt(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    let shown: String =
        line.chars().take(QUOTED).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if shown.len() < text.len() { shown + "..." } else { shown }
}

/// A type's name without its module path. A closure's is that of the function that it is in.
pub(crate) fn short_type_name<T: ?Sized>() -> &'static str {
    let name = std::any::type_name::<T>();
    let path = name.split('<').next().unwrap_or(name).trim_end_matches(CLOSURE);
    let end = if name.ends_with(CLOSURE) && !name.contains('<') {
        path.len() + CLOSURE.len()
    } else {
        name.len()
    };
    &name[path.rfind("::").map_or(0, |at| at + 2)..end]
}
