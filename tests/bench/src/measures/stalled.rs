//! What a hundred subscribers that never read do to a writer.

use anyhow::Result;

use crate::Plan;
use crate::api::Api;
use crate::fight::Fight;
use crate::load::drive_for;
use crate::report::{Bound, Readings, Report};
use crate::server::Server;

const SUBSCRIBERS: usize = 100;

const ALONE: &str = "the writer's p99 alone, ms";
const WATCHED: &str = "the writer's p99 with them, ms";

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut figures = Readings::default();
    let server = Server::start(plan, &[])?;
    let fight = Fight::start(&server, &server.admin().await?, 0).await?;
    let mut writer = [fight.join(&server).await?];
    for _ in 0..plan.rounds {
        for (figure, count) in [(ALONE, 0), (WATCHED, plan.size(SUBSCRIBERS))] {
            let mut feeds = Vec::new();
            for _ in 0..count {
                let api = Api::connect(&server.url, &fight.token).await?;
                feeds.push(api.subscribe().await?);
            }
            // Until their windows are full, the readers' own libraries read for them.
            drive_for(&mut writer, plan.run / 3).await?;
            figures.add(figure, drive_for(&mut writer, plan.run).await?.p99_millis());
        }
    }
    figures.add("the server's peak, MiB", server.peak_mib()?);
    figures.print("100 subscribers that never read");

    let ratio = figures.ratio(WATCHED, ALONE);
    report.judge(
        "stalled: the writer's p99 ÷ alone",
        ratio,
        Bound::AtMost(1.2),
    );
    Ok(())
}
