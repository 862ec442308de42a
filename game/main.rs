//! The `micro-machines` program.

fn main() -> std::process::ExitCode {
    give_large_blocks_back();
    micro_machines::cli::main()
}

/// Left to itself, glibc keeps the memory of freed textures and songs for good, in each thread that made any.
fn give_large_blocks_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it only sets numbers in the allocator, and no other thread has started.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
        // With less slack, the few megabytes that a software renderer takes for each frame go back and forth.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 16 << 20);
    }
}
