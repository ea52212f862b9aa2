//! What one seat's heavy reads, 64 at a time, do to the commands of another campaign.

use std::thread;
use std::time::Instant;

use anyhow::{Result, anyhow};
use futures_util::future::try_join_all;
use longbox_proto::v1::{
    AuditRequest, CommitFilter, ExportCampaignRequest, ExportRosterRequest, ListCommitsRequest,
    RunLineRequest, SubscribeRequest,
};
use tokio::sync::oneshot;
use tonic::{Code, Status};

use super::changes::CHARTS;
use super::history::{History, SIZES};
use crate::Plan;
use crate::api::Api;
use crate::fight::Fight;
use crate::load::live_p99;
use crate::page::Browser;
use crate::report::{Bound, Readings, Report};
use crate::server::Server;

const AT_ONCE: usize = 64;

const IDLE: &str = "p99 when idle, ms";

#[derive(Clone, Copy)]
enum Read {
    Line(&'static str),
    Charts,
    Audit,
    Export,
    Search,
    CatchUp,
    Roster,
}

const READS: [(&str, Read); 10] = [
    ("why", Read::Line("why Kestrel htc")),
    ("charts", Read::Charts),
    ("an earlier sheet", Read::Line("sheet Kestrel --at 20")),
    ("odds", Read::Line("odds attack Kestrel Halfpenny")),
    ("simulate", Read::Line("simulate --fights 1000")),
    ("audit", Read::Audit),
    ("export", Read::Export),
    ("text search", Read::Search),
    ("catching up", Read::CatchUp),
    ("roster export", Read::Roster),
];

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let (mut figures, (label, events)) = (Readings::default(), SIZES[0]);
    let History { server, fight, .. } =
        History::play(Server::start(plan, &[])?, label, plan.size(events)).await?;
    let other = Fight::start(&server, &server.admin().await?, 3).await?;
    let fighter = other.join(&server).await?;
    let p99 = async || {
        let start = Instant::now();
        live_p99(&fighter, || start.elapsed() > plan.run).await
    };
    let mut floods = Vec::from_iter(READS.map(|(name, read)| (name, vec![read])));
    floods.push(("all of these at once", READS.map(|(_, read)| read).to_vec()));
    for _ in 0..plan.rounds {
        for (name, reads) in &floods {
            figures.add(IDLE, p99().await?);
            let (stop, stopped) = oneshot::channel();
            let (url, token, reads) = (server.url.clone(), fight.token.clone(), reads.clone());
            let count = plan.size(AT_ONCE);
            // On a thread of its own, or reading its replies would be counted against the commands.
            let flooding = thread::spawn(move || flood(&url, &token, &reads, count, stopped));
            // Until all are sent, it is the load itself that is busy.
            tokio::time::sleep(plan.run / 3).await;
            figures.add(row(name), p99().await?);
            let _ = stop.send(());
            flooding
                .join()
                .map_err(|_| anyhow!("the load panicked"))??;
        }
    }
    figures.print("Another campaign's commands, while one seat sends 64 of a read");

    let ratios = floods
        .iter()
        .filter_map(|(name, _)| figures.ratio(&row(name), IDLE));
    let worst = ratios.reduce(f64::max);
    report.judge(
        "heavy reads: the worst p99 ÷ idle",
        worst,
        Bound::AtMost(3.0),
    );
    Ok(())
}

fn row(name: &str) -> String {
    format!("p99 beside {name}, ms")
}

/// Keeps `count` of each read in flight, and hangs up when told to stop.
#[tokio::main(flavor = "current_thread")]
async fn flood(
    url: &str,
    token: &str,
    reads: &[Read],
    count: usize,
    stop: oneshot::Receiver<()>,
) -> Result<()> {
    let (api, browser) = (
        Api::connect(url, token).await?,
        Browser::sign_in(url, token).await?,
    );
    let again_and_again = async |read: Read| -> Result<()> {
        loop {
            read.once(&api, &browser).await?;
        }
    };
    let all = reads.repeat(count).into_iter().map(again_and_again);
    tokio::select! {
        failed = try_join_all(all) => failed.map(drop),
        _ = stop => Ok(()),
    }
}

impl Read {
    async fn once(self, api: &Api, browser: &Browser) -> Result<()> {
        let filter = Some(CommitFilter {
            text: "no such words".to_owned(),
            ..CommitFilter::default()
        });
        let read: Result<(), Status> = match self {
            Self::Charts => return browser.get(CHARTS).await.map(drop),
            Self::Line(line) => {
                let request = RunLineRequest {
                    line: line.to_owned(),
                    ..RunLineRequest::default()
                };
                api.call("/longbox.v1.TableService/RunLine", request).await
            }
            Self::Roster => {
                api.call(
                    "/longbox.v1.TableService/ExportRoster",
                    ExportRosterRequest::default(),
                )
                .await
            }
            Self::Search => {
                let request = ListCommitsRequest {
                    filter,
                    ..ListCommitsRequest::default()
                };
                api.call("/longbox.v1.HistoryService/ListCommits", request)
                    .await
            }
            Self::Audit => {
                api.drain("/longbox.v1.HistoryService/Audit", AuditRequest::default())
                    .await
            }
            Self::Export => {
                api.drain(
                    "/longbox.v1.CampaignService/ExportCampaign",
                    ExportCampaignRequest::default(),
                )
                .await
            }
            Self::CatchUp => {
                let request = SubscribeRequest {
                    after_revision: Some(0),
                    filter,
                    ..SubscribeRequest::default()
                };
                api.drain("/longbox.v1.HistoryService/Subscribe", request)
                    .await
            }
        };
        match read {
            // A long queue of its own is what such a seat should get.
            Err(status) if status.code() == Code::DeadlineExceeded => Ok(()),
            read => Ok(read?),
        }
    }
}
