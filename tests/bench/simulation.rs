//! How long 10,000 demo fights take, and what they do to live commands meanwhile.

#![allow(clippy::unwrap_used)]

#[allow(dead_code, unused_imports)]
#[path = "../e2e/harness/mod.rs"]
mod harness;

use std::time::{Duration, Instant};

use harness::{ADMIN, Api, Server};
use longbox_proto::v1::{RunLineRequest, SimulateRequest};

const FIGHTS: u32 = 10_000;
const PAUSE: Duration = Duration::from_millis(5);

/// The p99 of rolls made one after another, until `is_done`.
async fn live_p99(api: &Api, is_done: impl Fn() -> bool) -> Duration {
    let mut times = Vec::new();
    while !is_done() {
        let request = RunLineRequest {
            campaign: "demo-faserip".to_owned(),
            line: "roll 3d6".to_owned(),
            ..Default::default()
        };
        let start = Instant::now();
        api.table().run_line(request).await.unwrap();
        times.push(start.elapsed());
        tokio::time::sleep(PAUSE).await;
    }
    times.sort();
    times[times.len() * 99 / 100]
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let server = Server::start_with(&["--demo"]);
    let api = server.api_as(ADMIN);
    let start = Instant::now();
    let idle = live_p99(&api, || start.elapsed() > Duration::from_secs(10)).await;

    let request = SimulateRequest {
        campaign: "demo".to_owned(),
        fights: FIGHTS,
        seed: Some(1),
        ..Default::default()
    };
    let start = Instant::now();
    let mut progress = api.table().simulate(request).await.unwrap().into_inner();
    let simulation = tokio::spawn(async move {
        while progress.message().await.unwrap().is_some() {}
        start.elapsed()
    });
    let busy = live_p99(&api, || simulation.is_finished()).await;
    println!("{FIGHTS} fights: {:.1?}", simulation.await.unwrap());
    println!("live p99: {idle:.2?} idle, {busy:.2?} meanwhile");
}
