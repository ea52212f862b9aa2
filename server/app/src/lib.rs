//! The longbox server: gRPC services, tower layers and configuration.
//!
//! This is the only crate that names the games.

mod admin_token;
mod config;
mod demo;
mod grpc;
mod serve;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Parser;
use longbox_faserip::Faserip;
use longbox_forgotten_futures::ForgottenFutures;
use longbox_golden_heroes::GoldenHeroes;
use longbox_rules::Ruleset;
use tracing_subscriber::EnvFilter;

/// The games that this server referees.
pub fn games() -> Vec<Ruleset> {
    vec![
        Ruleset::of::<GoldenHeroes>(),
        Ruleset::of::<ForgottenFutures>(),
        Ruleset::of::<Faserip>(),
    ]
}

/// Runs the program until it is told to stop.
pub fn main() -> ExitCode {
    let config = config::Config::parse();
    let filter = EnvFilter::try_from_env("LONGBOX_LOG").unwrap_or_else(|_| EnvFilter::new("info"));
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_ansi(colour)
        .init();

    match serve::run(&config) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Error: {error}");
            ExitCode::FAILURE
        }
    }
}
