//! What `why` and a sheet's charts cost, in a long history and in one ten times as long.

use std::time::Instant;

use anyhow::{Result, ensure};
use longbox_proto::v1::ListChangesRequest;

use super::history::{History, SIZES, SNAPSHOT_INTERVAL};
use crate::Plan;
use crate::api::Api;
use crate::page::Browser;
use crate::report::{Bound, Readings, Report, millis};
use crate::server::Server;

/// Kestrel's.
pub const CHARTS: &str = "/t/fight-0/sheet/2/charts";

/// How many of each are timed in a round.
const SAMPLES: usize = 5;

/// Each read's name, and the field that it asks `why` of.
const READS: [(&str, Option<&str>); 3] = [
    ("why, of the latest 1,000 changes", Some("htc")),
    ("why, of a value set once", Some("ego")),
    ("a sheet's charts", None),
];

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let (mut figures, mut readers) = (Readings::default(), Vec::new());
    for (label, events) in SIZES {
        let history = History::play(Server::start(plan, &[])?, label, plan.size(events)).await?;
        let reader = Reader::of(history).await?;
        // The charts first, since `why htc` would make some of their index for them.
        for (what, field) in READS.into_iter().rev() {
            figures.add(
                row(&format!("{what}, unindexed"), label),
                reader.time(field).await?,
            );
        }
        readers.push(reader);
    }
    for _ in 0..plan.rounds as usize * SAMPLES {
        for (what, field) in READS {
            for reader in &readers {
                figures.add(row(what, reader.history.label), reader.time(field).await?);
            }
        }
    }
    figures.print("The changes to a sheet, by the events in its history");

    let [short, long] = SIZES.map(|(label, _)| label);
    for (what, _) in READS {
        let growth = figures.ratio(&row(what, long), &row(what, short));
        report.judge(
            &format!("{what}: time at 10× the history"),
            growth,
            Bound::AtMost(2.0),
        );
    }
    Ok(())
}

fn row(what: &str, size: &str) -> String {
    format!("{what}: {size}, ms")
}

struct Reader {
    history: History,
    api: Api,
    browser: Browser,
}

impl Reader {
    async fn of(history: History) -> Result<Self> {
        let History { server, fight, .. } = &history;
        let fighter = fight.join(server).await?;
        // The commits since the last snapshot are folded again, so both histories get half a gap of them.
        let (gap, mut last) = (SNAPSHOT_INTERVAL as u64, 0);
        while !(gap / 2..gap / 2 + 8).contains(&(last % gap)) {
            last = fighter.strike().await?;
        }
        // Only what has changed in this fight is charted, and every blow at her may have missed.
        fighter.api.line("damage Kestrel --htc 1").await?;
        Ok(Self {
            api: fighter.api,
            browser: Browser::sign_in(&server.url, &fight.token).await?,
            history,
        })
    }

    /// The time until there is a whole answer. Making an index can take several calls.
    async fn time(&self, field: Option<&str>) -> Result<f64> {
        let start = Instant::now();
        let Some(field) = field else {
            ensure!(
                self.browser.get(CHARTS).await?.contains("<svg"),
                "nothing was charted"
            );
            return Ok(millis(start.elapsed()));
        };
        let mut request = ListChangesRequest {
            character: "Kestrel".to_owned(),
            field: field.to_owned(),
            page_size: 1000,
            ..ListChangesRequest::default()
        };
        loop {
            let page = self
                .api
                .history()
                .list_changes(request.clone())
                .await?
                .into_inner();
            if !page.changes.is_empty() {
                return Ok(millis(start.elapsed()));
            }
            ensure!(!page.next_page_token.is_empty(), "{field} never changed");
            request.page_token = page.next_page_token;
        }
    }
}
