//! The two longbox programs.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::Plan;
use crate::api::Api;
use crate::process::Process;

pub const ADMIN: &str = "admin-token-for-the-benchmark";

/// What the figures of the last release are labelled with.
pub const RELEASED: &str = "the last release";

/// The limits are still checked, but a benchmark is far past their usual values.
/// As variables, since the last release passes over one that it does not know.
const LIMITS: [(&str, &str); 3] = [
    ("LONGBOX_MAX_CALLS", "10000000"),
    ("LONGBOX_MAX_DAILY_MIB", "1000000"),
    ("LONGBOX_MAX_STREAMS", "10000"),
];

/// A real server, on a folder of its own.
pub struct Server {
    // Fields drop in order: the server stops before its folder goes.
    pub process: Process,
    pub url: String,
    pub home: TempDir,
    programs: PathBuf,
    flags: Vec<String>,
}

impl Server {
    pub fn start(plan: &Plan, flags: &[&str]) -> Result<Self> {
        Self::start_from(plan.programs.clone(), plan, flags)
    }

    /// A server of the last release, if that is to be measured.
    pub fn released(plan: &Plan, flags: &[&str]) -> Result<Option<Self>> {
        let programs = plan.released.clone();
        (programs.map(|programs| Self::start_from(programs, plan, flags))).transpose()
    }

    /// An empty server of the same release.
    pub fn another(&self, plan: &Plan) -> Result<Self> {
        Self::start_from(self.programs.clone(), plan, &[])
    }

    fn start_from(programs: PathBuf, plan: &Plan, flags: &[&str]) -> Result<Self> {
        let home = plan.scratch()?;
        let flags = Vec::from_iter(flags.iter().map(ToString::to_string));
        let (process, url) = launch(program(programs.join("longbox-server"), &home).args(&flags))?;
        Ok(Self {
            process,
            url,
            home,
            programs,
            flags,
        })
    }

    /// So that nothing is loaded, and its peak memory starts afresh.
    pub fn restart(&mut self) -> Result<()> {
        self.process.stop();
        let mut command = program(self.programs.join("longbox-server"), &self.home);
        (self.process, self.url) = launch(command.args(&self.flags))?;
        Ok(())
    }

    pub fn data(&self) -> PathBuf {
        self.home.path().join("data")
    }

    pub fn peak_mib(&self) -> Result<f64> {
        self.process.peak_mib().context("the server has stopped")
    }

    pub async fn admin(&self) -> Result<Api> {
        Api::connect(&self.url, ADMIN).await
    }

    pub fn cli(&self, token: &str, words: &[&str]) -> Command {
        let mut command = program(self.programs.join("longbox"), &self.home);
        command.env("LONGBOX_SERVER", &self.url);
        command.env("LONGBOX_TOKEN", token).args(words);
        command
    }
}

fn program(path: PathBuf, home: &TempDir) -> Command {
    let mut command = Command::new(path);
    command.env_clear().current_dir(home.path());
    command.env("HOME", home.path()).env("TMPDIR", home.path());
    command
}

fn launch(command: &mut Command) -> Result<(Process, String)> {
    command.args(["--listen", "127.0.0.1:0", "--data", "data"]);
    command.envs(LIMITS).stdout(Stdio::piped());
    command.env("LONGBOX_ADMIN_TOKEN", ADMIN);
    let mut process = Process::start(command.env("LONGBOX_LOG", "warn"))?;
    let mut greeting = String::new();
    BufReader::new(process.0.stdout.take().context("no output")?).read_line(&mut greeting)?;
    let url = greeting.trim_end().strip_prefix("listening on ");
    Ok((process, url.context("the server did not start")?.to_owned()))
}
