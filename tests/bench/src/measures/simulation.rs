//! How long 10,000 demo fights take, and what they do to live commands meanwhile.

use std::time::Instant;

use anyhow::Result;
use longbox_proto::v1::SimulateRequest;
use longbox_proto::v1::simulate_request::Change;
use longbox_proto::v1::simulate_request::change::Given;

use crate::Plan;
use crate::api::Api;
use crate::fight::Fight;
use crate::load::live_p99;
use crate::report::{Bound, Readings, Report};
use crate::server::{RELEASED, Server};

const FIGHTS: usize = 10_000;

const SIMULATE: &str = "/longbox.v1.TableService/Simulate";

const ON_THE_MAP: &str = "10,000 fights on the map, s";
const NO_MAP: &str = "10,000 fights with no map, s";
const BEFORE: &str = "the same in the last release, which has no maps, s";
const BESIDE_PLAY: &str = "the same beside live play, s";
const IDLE: &str = "live p99 when idle, ms";
const BUSY: &str = "live p99 meanwhile, ms";

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut figures = Readings::default();
    let server = Server::start(plan, &["--demo"])?;
    let (admin, released) = (server.admin().await?, Server::released(plan, &["--demo"])?);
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
        figures.add(ON_THE_MAP, seconds(&admin, &request).await?);
        if let Some(released) = &released {
            figures.add(BEFORE, seconds(&released.admin().await?, &request).await?);
        }

        let given = Some(Given::Line("map clear".to_owned()));
        let request = SimulateRequest {
            changes: vec![Change { given }],
            ..request
        };
        figures.add(NO_MAP, seconds(&admin, &request).await?);

        let start = Instant::now();
        let mut progress = admin.table().simulate(request).await?.into_inner();
        let simulation = tokio::spawn(async move {
            while progress.message().await?.is_some() {}
            anyhow::Ok(start.elapsed())
        });
        figures.add(BUSY, live_p99(&fighter, || simulation.is_finished()).await?);
        figures.add(BESIDE_PLAY, simulation.await??.as_secs_f64());
    }
    figures.print("Simulating four heroes against three villains and six thugs");

    let target = format!("simulation: speed ÷ {RELEASED}");
    report.judge(&target, figures.ratio(BEFORE, NO_MAP), Bound::AtLeast(10.0));
    let target = "simulation: time on the map ÷ with none";
    report.judge(
        target,
        figures.ratio(ON_THE_MAP, NO_MAP),
        Bound::AtMost(3.0),
    );
    let target = "simulation: seconds beside live play";
    report.judge(target, figures.median(BESIDE_PLAY), Bound::AtMost(10.0));
    let ratio = figures.ratio(BUSY, IDLE);
    report.judge("simulation: live p99 ÷ idle", ratio, Bound::AtMost(2.0));
    Ok(())
}

async fn seconds(admin: &Api, request: &SimulateRequest) -> Result<f64> {
    let start = Instant::now();
    admin.drain(SIMULATE, request.clone()).await?;
    Ok(start.elapsed().as_secs_f64())
}
