//! The `longbox-discord` bot.

fn main() -> std::process::ExitCode {
    longbox_discord::main()
}
