//! Clients that each make one call after another.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::fight::Fighter;
use crate::report::{millis, quantile};

/// Between the commands of a table that is being played at.
const PAUSE: Duration = Duration::from_millis(5);

pub trait Client {
    /// Makes one call. A refusal is an error.
    async fn call(&mut self) -> Result<()>;
}

/// Takes turns among several.
impl<C: Client> Client for Vec<C> {
    async fn call(&mut self) -> Result<()> {
        self.rotate_left(1);
        self[0].call().await
    }
}

/// The calls of one run.
pub struct Run {
    latencies: Vec<f64>,
    took: Duration,
}

impl Run {
    pub fn per_second(&self) -> f64 {
        self.latencies.len() as f64 / self.took.as_secs_f64()
    }

    pub fn p99_millis(self) -> f64 {
        quantile(self.latencies, 0.99)
    }
}

pub async fn drive_for(clients: &mut [impl Client], time: Duration) -> Result<Run> {
    let start = Instant::now();
    drive(clients, |_| start.elapsed() < time).await
}

/// Has each client call while `goes_on` is true of how many calls it has made.
pub async fn drive(clients: &mut [impl Client], goes_on: impl Fn(usize) -> bool) -> Result<Run> {
    let (start, goes_on) = (Instant::now(), &goes_on);
    let each = clients.iter_mut().map(|client| async move {
        let mut latencies = Vec::new();
        while goes_on(latencies.len()) {
            let sent = Instant::now();
            client.call().await?;
            latencies.push(millis(sent.elapsed()));
        }
        anyhow::Ok(latencies)
    });
    let latencies = try_join_all(each).await?.concat();
    Ok(Run {
        latencies,
        took: start.elapsed(),
    })
}

/// The p99 in milliseconds of one table's commands, until `is_done`.
pub async fn live_p99(fighter: &Fighter, is_done: impl Fn() -> bool) -> Result<f64> {
    let mut times = Vec::new();
    while !is_done() {
        let start = Instant::now();
        fighter.strike().await?;
        times.push(millis(start.elapsed()));
        tokio::time::sleep(PAUSE).await;
    }
    Ok(quantile(times, 0.99))
}
