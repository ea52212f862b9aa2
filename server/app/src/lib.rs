//! The longbox server: gRPC services, tower layers and configuration.
//!
//! This is the only crate that names the games.

mod admin_token;
mod backups;
mod calendar;
mod certificate;
mod config;
mod connections;
mod demo;
mod error;
mod forwarded;
mod greeting;
mod grpc;
mod hangup;
mod metrics;
mod open_files;
mod serve;
mod sharing;
mod tasks;
mod tls;
mod web_keys;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;

use config::{Config, LogFormat, Task};
use error::Error;
use longbox_campaign::{Library, Options};
use longbox_rules::Ruleset;
use longbox_store::{Log, PostgresLog, SledLog};
use tracing_subscriber::EnvFilter;

/// The games that this server referees.
pub fn games() -> Vec<Ruleset> {
    vec![
        longbox_golden_heroes::ruleset(),
        longbox_forgotten_futures::ruleset(),
        longbox_faserip::ruleset(),
    ]
}

/// Runs the program until it is told to stop.
pub fn main() -> ExitCode {
    main_with(games())
}

/// Like [`main`], refereeing other games.
pub fn main_with(games: Vec<Ruleset>) -> ExitCode {
    let config = Config::load();
    start_logging(config.log_format);
    // Dropping the runtime drops the campaigns, and with them the store, which finishes its writes.
    let ran = tokio::runtime::Runtime::new()
        .map_err(Error::from)
        .and_then(|runtime| runtime.block_on(run(&config, games)));
    match ran {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// In the data folder of a server that has a database.
const DATABASE_MARKS: &str = "database-marks";

async fn run(config: &Config, games: Vec<Ruleset>) -> Result<(), Error> {
    let folder = || match config.data_folder().ok_or(Error::NoDataFolder)? {
        // An empty store would tell every player that their seat had been revoked.
        folder
            if folder.join(DATABASE_MARKS).exists()
                && !SledLog::is_in(&folder)
                && !matches!(config.task, Some(Task::Restore { .. })) =>
        {
            Err(Error::DatabaseLeftOut(folder))
        }
        folder => Ok(folder),
    };
    // A slip in the path must not pass for a store with nothing wrong.
    let existing = || {
        folder().and_then(|folder| {
            if SledLog::is_in(&folder) {
                Ok(folder)
            } else {
                Err(Error::NoStore(folder))
            }
        })
    };
    let log: Arc<dyn Log> = match (&config.task, &config.database) {
        (Some(Task::Salvage { .. }), Some(_)) => return Err(Error::NothingToSalvage),
        (Some(Task::Salvage { file }), None) => return tasks::salvage(&existing()?, file),
        (Some(Task::Compact), None) => return tasks::compact_folder(&existing()?),
        (Some(Task::Compact), Some(url)) => {
            // Refuses a database with no store, where opening to write would make one.
            PostgresLog::open_to_read(url).await?;
            return tasks::compact_database(&PostgresLog::open(url, None).await?).await;
        }
        (Some(Task::Check), Some(url)) => Arc::new(PostgresLog::open_to_read(url).await?),
        (task, Some(url)) => {
            let folder = config.data_folder().filter(|_| task.is_none());
            let marks = folder.map(|folder| folder.join(DATABASE_MARKS));
            Arc::new(PostgresLog::open(url, marks.as_deref()).await?)
        }
        (Some(Task::Check), None) => Arc::new(SledLog::open(&existing()?)?),
        (_, None) => Arc::new(SledLog::open(&folder()?)?),
    };
    let library = Arc::new(Library::new(
        log,
        games,
        Options {
            limits: config.limits(),
            ..Options::default()
        },
    ));
    match &config.task {
        Some(Task::Restore { file }) => {
            // A database does not tell which data folder its server will have.
            let folder = config.data_folder().filter(|_| config.database.is_none());
            tasks::restore(&library, file, folder.as_deref()).await
        }
        Some(_) => tasks::check(&library).await,
        None => serve::serve(config, library).await,
    }
}

fn start_logging(format: LogFormat) {
    let usual = match format {
        LogFormat::Text => "info,longbox::calls=off",
        LogFormat::Json => "info",
    };
    let filter = (std::env::var("LONGBOX_LOG").ok())
        .filter(|levels| !levels.is_empty())
        .and_then(|levels| EnvFilter::try_new(levels).ok())
        .unwrap_or_else(|| EnvFilter::new(usual));
    let logger = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr);
    match format {
        LogFormat::Text => logger
            // A Windows console shows colours only when asked, and this asks.
            .with_writer(anstream::stderr)
            .with_ansi(io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
            .init(),
        LogFormat::Json => logger
            .json()
            .flatten_event(true)
            .with_span_list(false)
            .init(),
    }
    // A panic's message may quote what someone typed, so it is escaped like any other text.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string);
        tracing::error!(cause = ?panic.payload_as_str().unwrap_or_default(), place, "a panic");
    }));
}
