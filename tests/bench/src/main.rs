//! Measures longbox against its targets and its peers. `tests/bench/run` builds and starts it, and
//! `docs/performance.md` gives the method.

mod api;
mod chromium;
mod fight;
mod load;
mod measures;
mod page;
mod peers;
mod process;
mod report;
mod server;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use tempfile::TempDir;

use crate::measures::Measure;
use crate::report::Report;

/// Measure longbox against its targets and its peers.
#[derive(Parser)]
#[command(name = "tests/bench/run")]
struct Flags {
    /// Exit with 1 if a target is missed or could not be judged
    #[arg(long, conflicts_with = "brief")]
    check: bool,
    /// Take only these measures
    #[arg(long, value_delimiter = ',')]
    only: Vec<Measure>,
    /// Leave out PostgreSQL, UmaDB, Redis, grpcurl and the last release
    #[arg(long)]
    no_peers: bool,
    /// Run everything for a moment, on the debug build and without peers, to see that it works
    #[arg(long)]
    brief: bool,
    /// How often the runs alternate
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The length of a timed run
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    /// A folder on the disk to be measured
    #[arg(long, default_value = "/var/tmp")]
    folder: PathBuf,
    /// Where `longbox-server` and `longbox` are, if not beside this program
    #[arg(long, value_name = "DIR")]
    programs: Option<PathBuf>,
    /// Where those of the last release are, to be measured as one more peer
    #[arg(long, value_name = "DIR")]
    released: Option<PathBuf>,
    #[arg(long, hide = true)]
    serve_bare_grpc: Option<u16>,
}

/// How much to measure, and where.
struct Plan {
    rounds: u32,
    run: Duration,
    has_peers: bool,
    /// Every size is divided by this.
    shrink: usize,
    folder: PathBuf,
    programs: PathBuf,
    released: Option<PathBuf>,
}

impl Plan {
    fn size(&self, full: usize) -> usize {
        (full / self.shrink).max(2)
    }

    fn scratch(&self) -> Result<TempDir> {
        Ok(TempDir::with_prefix_in("longbox-bench-", &self.folder)?)
    }
}

// One thread, so that the load leaves as much of the machine as it can to what is measured.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let flags = Flags::parse();
    if let Some(port) = flags.serve_bare_grpc {
        return peers::floors::serve_bare_grpc(port).map(|()| ExitCode::SUCCESS);
    }
    let mut plan = Plan {
        rounds: flags.rounds,
        run: Duration::from_secs(flags.seconds),
        has_peers: !flags.no_peers,
        shrink: 1,
        folder: flags.folder,
        programs: (flags.programs).unwrap_or(std::env::current_exe()?.with_file_name("")),
        released: flags.released,
    };
    if flags.brief {
        (plan.rounds, plan.run) = (1, Duration::from_millis(200));
        (plan.has_peers, plan.shrink) = (false, 500);
        println!("The sizes are far smaller than their labels say, so these figures mean nothing.");
    }

    let mut report = Report::default();
    for measure in Measure::among(&flags.only) {
        measure.take(&plan, &mut report).await?;
    }
    let has_failed = !flags.brief && !report.print_verdicts() && flags.check;
    Ok(ExitCode::from(u8::from(has_failed)))
}
