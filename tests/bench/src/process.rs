//! Other programs: starting, watching and stopping them.

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

pub const MIB: f64 = 1024.0 * 1024.0;

/// A program that is killed when dropped.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let program = command.get_program().to_owned();
        let child = command.stdin(Stdio::null()).spawn();
        Ok(Self(
            child.with_context(|| format!("starting {program:?}"))?,
        ))
    }

    /// Starts a server, and waits until it listens.
    pub fn listening(command: &mut Command, port: u16) -> Result<Self> {
        let mut process = Self::start(command.stdout(Stdio::null()))?;
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            ensure!(process.0.try_wait()?.is_none(), "{command:?} stopped");
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(process)
    }

    /// The most that it has had resident, in MiB; `None` once it has ended.
    pub fn peak_mib(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
    }

    /// The processor time that it has used, to the kernel's tick of 10 ms.
    pub fn processor_time(&self) -> Result<Duration> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id()))?;
        let (_, after_name) = stat.rsplit_once(')').context("no name in its status")?;
        let user_and_system = after_name.split_whitespace().skip(11).take(2);
        let ticks = user_and_system
            .map(str::parse::<u64>)
            .sum::<Result<u64, _>>()?;
        Ok(Duration::from_millis(10 * ticks))
    }

    pub fn stop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Runs a program to its end, and gives its time and its peak memory in MiB.
pub fn watch(command: &mut Command) -> Result<(Duration, f64)> {
    let (start, mut process, mut peak) = (Instant::now(), Process::start(command)?, 0.0);
    loop {
        peak = process.peak_mib().unwrap_or(peak);
        if let Some(status) = process.0.try_wait()? {
            ensure!(status.success(), "{command:?} failed");
            return Ok((start.elapsed(), peak));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// What a program prints, having succeeded.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_owned();
    let ran = (command.output()).with_context(|| format!("running {program:?}"))?;
    let complaint = String::from_utf8_lossy(&ran.stderr);
    ensure!(ran.status.success(), "{program:?} failed: {complaint}");
    Ok(String::from_utf8(ran.stdout)?.trim().to_owned())
}

/// For a peer that cannot be asked to take port 0.
pub fn free_port() -> Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

/// The disk space that a folder takes.
pub fn disk_bytes(folder: &Path) -> Result<f64> {
    let line = output(Command::new("du").arg("-sk").arg(folder))?;
    let kibibytes: f64 = line.split_whitespace().next().unwrap_or("").parse()?;
    Ok(kibibytes * 1024.0)
}
