//! Ten thousand campaigns stored, and two hundred of them in play.

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::Plan;
use crate::fight::Fight;
use crate::load::drive_for;
use crate::report::{Bound, Readings, Report};
use crate::server::Server;

const STORED: usize = 10_000;
const IN_PLAY: usize = 200;

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut figures = Readings::default();
    let mut server = Server::start(plan, &["--unload-after", "2s"])?;
    let (admin, numbers) = (server.admin().await?, Vec::from_iter(0..plan.size(STORED)));
    let mut in_play = Vec::new();
    // One from each batch, so that those in play lie all over the store.
    for batch in numbers.chunks(numbers.len() / plan.size(IN_PLAY)) {
        let fights = (batch.iter()).map(|&number| Fight::start(&server, &admin, number));
        in_play.extend(try_join_all(fights).await?.pop());
    }

    server.restart()?;
    figures.add("after a restart", server.peak_mib()?);
    let mut fighters = try_join_all(in_play.iter().map(|fight| fight.join(&server))).await?;
    drive_for(&mut fighters, plan.run * plan.rounds * 2).await?;
    figures.add("in play", server.peak_mib()?);
    figures.print("10,000 campaigns stored and 200 in play, peak MiB resident");

    let peak = figures.median("in play");
    report.judge("10,000 campaigns: MiB resident", peak, Bound::AtMost(400.0));
    Ok(())
}
