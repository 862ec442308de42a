//! How a program tells its user things, on a desktop and in a browser.

use crate::Result;
use std::process::ExitCode;

/// Runs the body of a `main`. Its error goes to standard error after `name`, or in a browser onto the page.
///
/// A `main` that returns a `Result` works too, but a browser cannot see what it returned.
pub fn launch(name: &str, main: impl FnOnce() -> Result) -> ExitCode {
    #[cfg(target_arch = "wasm32")]
    crate::browser::report_panics();
    let Err(error) = main() else { return ExitCode::SUCCESS };
    remark(&format!("{name}: {error}"));
    #[cfg(target_arch = "wasm32")]
    crate::browser::show(crate::browser::State::Failed, &error.to_string());
    ExitCode::FAILURE
}

/// Writes a line to standard error, or in a browser to the console.
pub fn remark(line: &str) {
    cfg_select! {
        target_arch = "wasm32" => crate::browser::log(line),
        _ => _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{line}\n").as_bytes()),
    }
}
