//! The program as WebAssembly, with the JavaScript that binds it to the browser.

use crate::project::{Project, cargo};
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use walrus::{FunctionKind, Module, ValType, ir::UnaryOp};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
pub const MODULE: &str = "program_bg.wasm";
pub const BINDINGS: &str = "program.js";

/// Builds the package's program in the profile `browser`, which starts as `release`, and gives the file.
pub fn compile(project: &Project) -> Result<PathBuf> {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let libraries = rustc.args(["--print", "target-libdir", "--target", TARGET]).output();
    let libraries = String::from_utf8(libraries.context("cannot run rustc")?.stdout)?;
    ensure!(
        Path::new(libraries.trim()).is_dir(),
        "Rust's WebAssembly target is missing; `rustup target add {TARGET}` installs it"
    );
    let built = cargo()
        .args(["build", "--profile=browser", "--config=profile.browser.inherits='release'"])
        .args(["--bins", "--target", TARGET, "--package", &project.name])
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(built.status.success(), "the build failed");
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let programs: Vec<PathBuf> =
        messages.flatten().filter_map(|it| Some(it["executable"].as_str()?.into())).collect();
    match &programs[..] {
        [only] => Ok(only.clone()),
        _ => bail!("{} has {} programs, expected one", project.name, programs.len()),
    }
}

pub fn bind(module: &Path, site: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("program").web(true)?.typescript(false);
    // A profiler and a stack trace need the functions' names, which add a tenth to the download.
    bindgen.remove_name_section(std::env::var_os("SITE_NAMES").is_none());
    let mut output = bindgen.omit_default_module_path(true).generate_output()?;
    use_the_square_root_instruction(output.wasm_mut());
    output.emit(site)
}

/// On stable Rust, libm works a square root out bit by bit. Both ways are correctly rounded, so no result changes.
fn use_the_square_root_instruction(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let named = |name: &String| name.starts_with("libm") && name.contains("::sqrt::sqrtf");
        if let FunctionKind::Local(body) = &mut function.kind
            && function.name.as_ref().is_some_and(named)
            && module.types.params_results(body.ty()) == (&[ValType::F32], &[ValType::F32])
        {
            let number = body.args[0];
            let mut code = body.builder_mut().func_body();
            code.instrs_mut().clear();
            code.local_get(number).unop(UnaryOp::F32Sqrt);
        }
    }
}
