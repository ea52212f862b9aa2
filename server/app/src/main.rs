//! The `longbox-server` program.

/// A command makes and frees hundreds of small strings, many on another thread than made them.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    longbox_server::main()
}
