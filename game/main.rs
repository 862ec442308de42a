//! The `micro-machines` program.

fn main() -> std::process::ExitCode {
    micro_machines::cli::main()
}
