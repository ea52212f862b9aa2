//! The `longbox-server` program.

fn main() -> std::process::ExitCode {
    longbox_server::main()
}
