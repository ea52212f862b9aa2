//! The live feed, as server-sent events: a subscription, drawn.
//!
//! `entry` carries a commit and `board` the table after it. `end` says that the page must be loaded
//! afresh. A stream that just stops is opened again by the script, after the last entry it got.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Query, Request, State};
use axum::response::sse::{Event, Sse};
use longbox_campaign::Update;
use longbox_proto::v1::SubscribeRequest;
use longbox_rules::Refusal;
use maud::Markup;
use serde::Deserialize;
use tokio_stream::{Stream, StreamExt};

use crate::door::{Door, Seated};
use crate::problem::Problem;
use crate::table_page::View;
use crate::views::feed;

/// A page further behind than this starts again from now; the rest is under "Earlier".
const MAX_BEHIND: u64 = 500;

#[derive(Deserialize)]
pub struct Resume {
    after: u64,
    hash: String,
    #[serde(default)]
    overlay: bool,
}

pub async fn follow(
    State(door): State<Arc<Door>>,
    Query(resume): Query<Resume>,
    request: Request,
) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    // An event source is not told a reply's status, so a lost seat is an event too.
    let seated = Seated::from_request_parts(&mut request.into_parts().0, &door).await;
    Sse::new(async_stream::stream! {
        if let Ok(seated) = seated.as_ref() && seated.summary.revision.saturating_sub(resume.after) <= MAX_BEHIND {
            let mut events = pin!(events(seated, resume));
            while let Some(event) = events.next().await {
                match event {
                    Ok(event) => yield Ok(event),
                    Err(refusal) => if Problem::piece(refusal).will_pass() { return } else { break },
                }
            }
        }
        if !seated.as_ref().is_err_and(Problem::will_pass) {
            yield Ok(Event::default().event("end").data("reload"));
        }
    })
}

fn events(seated: &Seated, resume: Resume) -> impl Stream<Item = Result<Event, Refusal>> {
    let view = View {
        at: None,
        overlay: resume.overlay,
    };
    let request = SubscribeRequest {
        after_revision: Some(resume.after),
        after_hash: resume.hash,
        as_seat: view.seat(seated),
        ..Default::default()
    };
    async_stream::try_stream! {
        let items = seated.campaign.subscribe(&seated.caller, request).await?;
        let mut items = pin!(items);
        let mut board_at = resume.after;
        while let Some(item) = items.next().await {
            let Update::Commit(seen) = item? else {
                yield Event::default().event("beat").data("live");
                continue;
            };
            let commit = &seen.commit;
            yield drawn("entry", feed::entry(commit, true));
            // A board is always the latest, so one serves for a whole burst.
            if commit.revision > board_at {
                let (table, board) = view.board(seated).await?;
                board_at = table.revision;
                yield drawn("board", board);
            }
        }
    }
}

fn drawn(name: &str, markup: Markup) -> Event {
    Event::default().event(name).data(markup.into_string())
}
