//! The `longbox` command line.

fn main() -> std::process::ExitCode {
    longbox_cli::main()
}
