//! How long 10,000 demo fights take, and what they do to live commands meanwhile.

use std::time::Instant;

use anyhow::Result;
use longbox_proto::v1::SimulateRequest;
use longbox_proto::v1::simulate_request::Change;
use longbox_proto::v1::simulate_request::change::Given;

use crate::Plan;
use crate::fight::Fight;
use crate::load::live_p99;
use crate::report::{Bound, Readings, Report};
use crate::server::Server;

const FIGHTS: usize = 10_000;

const SIMULATE: &str = "/longbox.v1.TableService/Simulate";

const ON_THE_MAP: &str = "10,000 fights on the map, alone, s";
const TOOK: &str = "10,000 fights with no map, s";
const IDLE: &str = "live p99 when idle, ms";
const BUSY: &str = "live p99 meanwhile, ms";

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut figures = Readings::default();
    let server = Server::start(plan, &["--demo"])?;
    let admin = server.admin().await?;
    let fighter = (Fight::start(&server, &admin, 0).await?.join(&server)).await?;
    for round in 0..plan.rounds.min(3) {
        let start = Instant::now();
        let idle = live_p99(&fighter, || start.elapsed() > plan.run).await?;
        figures.add(IDLE, idle);

        let request = SimulateRequest {
            campaign: "demo".to_owned(),
            fights: plan.size(FIGHTS) as u32,
            seed: Some(round.into()),
            ..SimulateRequest::default()
        };
        let start = Instant::now();
        admin.drain(SIMULATE, request.clone()).await?;
        figures.add(ON_THE_MAP, start.elapsed().as_secs_f64());

        let given = Some(Given::Line("map clear".to_owned()));
        let request = SimulateRequest {
            changes: vec![Change { given }],
            ..request
        };
        let start = Instant::now();
        let mut progress = admin.table().simulate(request).await?.into_inner();
        let simulation = tokio::spawn(async move {
            while progress.message().await?.is_some() {}
            anyhow::Ok(start.elapsed())
        });
        figures.add(BUSY, live_p99(&fighter, || simulation.is_finished()).await?);
        figures.add(TOOK, simulation.await??.as_secs_f64());
    }
    figures.print("Simulating four heroes against three villains and six thugs");

    for (target, row) in [("seconds", TOOK), ("seconds on the map", ON_THE_MAP)] {
        let target = format!("simulation: {target}");
        report.judge(&target, figures.median(row), Bound::AtMost(10.0));
    }
    let ratio = figures.ratio(BUSY, IDLE);
    report.judge("simulation: live p99 ÷ idle", ratio, Bound::AtMost(2.0));
    Ok(())
}
