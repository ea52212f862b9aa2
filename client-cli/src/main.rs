//! The `longbox` command line.

/// An audit decodes millions of small events, and would spend much of its time in the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    longbox_cli::main()
}
