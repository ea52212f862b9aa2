//! Ten thousand unloaded campaigns, with a deadline pending in each and with none.

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use longbox_proto::v1::{CreateCampaignRequest, GetInboxRequest, RunLineRequest};

use crate::Plan;
use crate::api::Api;
use crate::report::{Bound, Readings, Report};
use crate::server::Server;

const CAMPAIGNS: usize = 10_000;
const AT_ONCE: usize = 50;

/// The kernel counts processor time in ticks of 10 ms, so the least that it can show is allowed for.
const IDLE_PERCENT: f64 = 0.1;

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut figures = Readings::default();
    let mut idle = Vec::new();
    for deadline in ["off", "30d"] {
        let mut server = Server::start(plan, &["--unload-after", "2s"])?;
        let (admin, numbers) = (
            server.admin().await?,
            Vec::from_iter(0..plan.size(CAMPAIGNS)),
        );
        for batch in numbers.chunks(AT_ONCE) {
            try_join_all(batch.iter().map(|&it| start_waiting(&admin, it, deadline))).await?;
        }
        server.restart()?;
        // For whatever the start leaves to do.
        tokio::time::sleep(plan.run).await;
        let (before, length) = (server.process.processor_time()?, plan.run * 10);
        tokio::time::sleep(length).await;
        let used = server.process.processor_time()? - before;
        let (percent, mib) = (100.0 * used.div_duration_f64(length), server.peak_mib()?);
        figures.add(format!("deadline {deadline}: % of a core"), percent);
        figures.add(format!("deadline {deadline}: peak MiB resident"), mib);
        idle.push((percent, mib));
    }
    figures.print("10,000 unloaded campaigns in a fight, idle after a restart");

    let (percent, mib) = (idle[1].0 - idle[0].0, idle[1].1 - idle[0].1);
    let bound = Bound::AtMost(IDLE_PERCENT);
    report.judge("10,000 deadlines: more % of a core", Some(percent), bound);
    report.judge(
        "10,000 deadlines: more MiB resident",
        Some(mib),
        Bound::AtMost(20.0),
    );
    Ok(())
}

/// Makes a campaign that is waiting for someone's turn.
async fn start_waiting(admin: &Api, number: usize, deadline: &str) -> Result<()> {
    let campaign = format!("waiting-{number}");
    let request = CreateCampaignRequest {
        name: campaign.clone(),
        game: "forgotten-futures".to_owned(),
        ..CreateCampaignRequest::default()
    };
    admin.campaigns().create_campaign(request).await?;
    for line in [
        "add Janet",
        &format!("setting deadline {deadline}"),
        "fight start",
    ] {
        let request = RunLineRequest {
            campaign: campaign.clone(),
            line: line.to_owned(),
            ..RunLineRequest::default()
        };
        admin.table().run_line(request).await?;
    }
    let request = GetInboxRequest {
        campaign,
        ..GetInboxRequest::default()
    };
    let items = admin.table().get_inbox(request).await?.into_inner().items;
    let is_pending = items.iter().any(|item| item.due_time.is_some());
    ensure!(
        is_pending == (deadline != "off"),
        "the inbox holds {items:?}"
    );
    Ok(())
}
