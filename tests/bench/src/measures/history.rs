//! What a long history costs: a Golden Heroes campaign of 100,000 events, and one of a million.

use std::fs::File;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::Plan;
use crate::fight::{Census, Fight};
use crate::load::drive;
use crate::peers::postgres::Postgres;
use crate::process::{MIB, disk_bytes, watch};
use crate::report::{Bound, Readings, Report, millis};
use crate::server::{ADMIN, RELEASED, Server};

pub const SIZES: [(&str, usize); 2] = [("100,000", 100_000), ("1,000,000", 1_000_000)];

/// The store's `CACHE_BYTES`.
const SLED_CACHE_MIB: f64 = (32 << 20) as f64 / MIB;

const CLIENTS: usize = 16;

/// How many undos and sheets are timed in each round. It must not divide the gap between snapshots,
/// or every undo in one history might fall just after one.
const SAMPLES: usize = 15;

/// The default of the library's `Options`.
pub const SNAPSHOT_INTERVAL: usize = 256;

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let (mut figures, mut histories) = (Readings::default(), Vec::new());
    for (label, events) in SIZES {
        histories.push(History::play(Server::start(plan, &[])?, label, plan.size(events)).await?);
    }
    let mut released = match Server::released(plan, &[])? {
        Some(server) => Some(History::play(server, RELEASED_SIZE, plan.size(SIZES[1].1)).await?),
        None => None,
    };
    for _ in 0..plan.rounds {
        for history in histories.iter_mut().chain(&mut released) {
            history.move_about(plan, &mut figures)?;
        }
    }
    let longest = &mut histories[1];
    let Census { events, bytes, .. } = longest.census;
    figures.add("bytes per event: the commits", bytes / events);
    let on_disk = disk_bytes(&longest.server.data())?;
    figures.add("bytes per event: on disk, with snapshots", on_disk / events);
    if plan.has_peers {
        figures.add("bytes per event: in PostgreSQL", in_postgres(plan).await?);
    }
    for _ in 0..plan.rounds {
        for history in [&mut *longest].into_iter().chain(&mut released) {
            let rate = history.replay().await?;
            figures.add(row("full replay", RATE, history.label), rate);
        }
    }
    // Last, since it adds to the histories.
    for _ in 0..plan.rounds {
        for history in &mut histories {
            history.look_back(&mut figures).await?;
        }
    }
    figures.print("A long history");

    let [short, long] = SIZES.map(|(label, _)| label);
    for what in ["full replay", "audit", "import"] {
        let gain = figures.ratio(&row(what, RATE, long), &row(what, RATE, RELEASED_SIZE));
        report.judge(
            &format!("{what}: speed ÷ {RELEASED}"),
            gain,
            Bound::AtLeast(4.0),
        );
    }
    let growth = |what, unit| figures.ratio(&row(what, unit, long), &row(what, unit, short));
    for what in ["open", "undo", "an earlier sheet"] {
        let target = format!("{what}: time at 10× the history");
        report.judge(&target, growth(what, "ms"), Bound::AtMost(2.0));
    }
    for (what, most_memory) in [("export", 1.5), ("import", 1.3), ("audit", 1.5)] {
        let target = format!("{what}: time at 10× the history");
        report.judge(&target, growth(what, "ms"), Bound::AtMost(12.0));
        let peak = |unit, size| figures.median(&row(what, unit, size)).unwrap_or(f64::NAN);
        // As if the cache had been empty for the short history, and full for the long.
        let server = (peak(SERVER, long) - SLED_CACHE_MIB) / peak(SERVER, short);
        let growth = Some(server.max(peak(CLI, long) / peak(CLI, short)));
        let target = format!("{what}: memory at 10× the history, less the cache");
        report.judge(&target, growth, Bound::AtMost(most_memory));
    }
    Ok(())
}

const SERVER: &str = "the server's MiB";
const CLI: &str = "the CLI's MiB";
const RATE: &str = "events/s";
const RELEASED_SIZE: &str = "the last release's 1,000,000";

fn row(what: &str, unit: &str, size: &str) -> String {
    format!("{what} at {size} events, {unit}")
}

async fn in_postgres(plan: &Plan) -> Result<f64> {
    let (postgres, (label, events)) = (Postgres::start(plan)?, SIZES[0]);
    let size = || postgres.query("SELECT pg_database_size(current_database())");
    let server = Server::start(plan, &["--database", &postgres.address])?;
    let before: f64 = size()?.parse()?;
    let history = History::play(server, label, events).await?;
    Ok((size()?.parse::<f64>()? - before) / history.census.events)
}

pub struct History {
    pub label: &'static str,
    pub server: Server,
    pub fight: Arc<Fight>,
    census: Census,
}

impl History {
    /// Plays until the log has about so many events: half way, and then by the count so far.
    pub async fn play(server: Server, label: &'static str, events: usize) -> Result<Self> {
        let fight = Fight::start(&server, &server.admin().await?, 0).await?;
        let mut crowd = fight.crowd(&server, CLIENTS).await?;
        let mut census = fight.census(&server).await?;
        for goal in [events as f64 / 2.0, events as f64] {
            let commits = (goal - census.events) * census.commits / census.events;
            drive(&mut crowd, |calls| ((calls * CLIENTS) as f64) < commits).await?;
            census = fight.census(&server).await?;
        }
        Ok(Self {
            label,
            server,
            fight,
            census,
        })
    }

    /// Times a call that has to load the campaign.
    async fn open(&self) -> Result<f64> {
        let fighter = self.fight.join(&self.server).await?;
        let start = Instant::now();
        fighter.api.line("get round").await?;
        Ok(millis(start.elapsed()))
    }

    async fn look_back(&mut self, figures: &mut Readings) -> Result<()> {
        let start = Instant::now();
        self.server.restart()?;
        figures.add(
            row("the server's start", "ms", self.label),
            millis(start.elapsed()),
        );
        figures.add(row("open", "ms", self.label), self.open().await?);
        let fighter = self.fight.join(&self.server).await?;
        for sample in 1..=SAMPLES {
            // Both cost more the further they are from a snapshot, so both go evenly over that gap.
            let (last, stride) = (self.census.commits as usize, SNAPSHOT_INTERVAL / SAMPLES);
            for _ in 1..stride {
                fighter.strike().await?;
            }
            let snapshot = last * (sample - 1) / SAMPLES / SNAPSHOT_INTERVAL * SNAPSHOT_INTERVAL;
            let revision = (snapshot + sample * stride - 1).min(last);
            let sheet = format!("sheet Kestrel --at {revision}");
            for (what, line) in [("undo", "undo"), ("an earlier sheet", &sheet)] {
                let start = Instant::now();
                fighter.api.line(line).await?;
                figures.add(row(what, "ms", self.label), millis(start.elapsed()));
            }
        }
        Ok(())
    }

    /// Each by the CLI and on a fresh server.
    fn move_about(&mut self, plan: &Plan, figures: &mut Readings) -> Result<()> {
        let (label, archive) = (self.label, self.server.home.path().join("archive"));
        let events = self.census.events;
        let mut time = |what: &str, server: &Server, words: &[&str], output: Stdio| {
            let mut cli = server.cli(ADMIN, words);
            let (took, peak) = watch(cli.stdout(output).stderr(Stdio::null()))?;
            figures.add(row(what, "ms", label), millis(took));
            figures.add(row(what, RATE, label), events / took.as_secs_f64());
            figures.add(row(what, CLI, label), peak);
            figures.add(row(what, SERVER, label), server.peak_mib()?);
            anyhow::Ok(())
        };
        self.server.restart()?;
        time(
            "export",
            &self.server,
            &["export"],
            File::create(&archive)?.into(),
        )?;
        self.server.restart()?;
        time("audit", &self.server, &["audit"], Stdio::null())?;
        let import = ["import", &archive.to_string_lossy(), "--name", "copy"];
        time(
            "import",
            &self.server.another(plan)?,
            &import,
            Stdio::null(),
        )
    }

    /// Events a second when the campaign is opened with every snapshot gone.
    async fn replay(&mut self) -> Result<f64> {
        self.server.process.stop();
        std::fs::remove_dir_all(self.server.data().join("snapshots"))?;
        self.server.restart()?;
        Ok(self.census.events / self.open().await? * 1000.0)
    }
}
