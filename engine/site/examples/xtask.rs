//! `cargo xtask web` builds the site, and `cargo xtask serve` builds it and serves it.

fn main() -> std::process::ExitCode {
    mm3d_site::main()
}
