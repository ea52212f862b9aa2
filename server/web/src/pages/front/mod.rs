//! The front page: the way in, everyone's own tables, and the admin's campaigns.

mod campaigns;
mod markup;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{AppendHeaders, IntoResponse};
use axum::routing::{get, post};
use longbox_campaign::{Caller, Library};
use longbox_proto::v1::{Campaign, GetInboxRequest, ListCampaignsRequest};
use longbox_rules::Refusal;
use maud::Markup;

use self::markup::Awaited;
use crate::gate::door::{Door, Key, Visitor};
use crate::gate::problem::Problem;
use crate::gate::{cookies, guard};

pub fn routes() -> Router<Arc<Door>> {
    Router::new()
        .route("/", get(page))
        .route("/t/{campaign}/held", get(held_seats))
        .route("/campaigns", post(campaigns::make))
        .route(guard::FORK, post(campaigns::fork))
        .route(guard::IMPORT, post(campaigns::import))
        .route("/campaigns/retire", post(campaigns::retire))
        .route("/backup", get(campaigns::back_up))
}

async fn page(State(door): State<Arc<Door>>, headers: HeaderMap) -> Result<Markup, Problem> {
    let (keys, seated_at) = (door.keys_in(&headers), cookies::marked(&headers));
    if keys.contains(&Key::Admin) {
        let campaigns = every_campaign(&door.library).await.map_err(Problem::page)?;
        return Ok(markup::for_admin(&door.library, &campaigns, &seated_at));
    }
    let demos = keys.into_iter().find_map(|key| match key {
        Key::Guest(demos) => Some(demos),
        _ => None,
    });
    Ok(markup::for_anyone(&demos.unwrap_or_default(), &seated_at))
}

/// The retired come last.
async fn every_campaign(library: &Library) -> Result<Vec<Awaited<Campaign>>, Refusal> {
    let (mut all, mut request) = (Vec::new(), ListCampaignsRequest::default());
    loop {
        let page = library.list(&Caller::Admin, &request).await?;
        for campaign in page.campaigns {
            // One that cannot be read is listed with its fault.
            let waits = library.admins_inbox(&Caller::Admin, &campaign.name).await;
            all.push((campaign, waits.unwrap_or_default()));
        }
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            all.sort_by_key(|(campaign, _)| campaign.retired);
            return Ok(all);
        }
    }
}

/// The front page's piece for one table, which only a request to that table's path can draw.
async fn held_seats(
    State(door): State<Arc<Door>>,
    visitor: Visitor,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Problem> {
    let mut seats = Vec::new();
    for seated in visitor.sit_in_each(|held| held.seat.is_some()).await? {
        let request = GetInboxRequest {
            page_size: u32::MAX,
            ..GetInboxRequest::default()
        };
        let inbox = seated.campaign.inbox(&seated.caller, request).await?;
        seats.push((seated, inbox.items));
    }
    let marker = cookies::marker_for(&visitor.campaign);
    let forgotten = (seats.is_empty()).then(|| cookies::forget(&marker, "/", &headers));
    Ok((
        AppendHeaders(forgotten),
        markup::seats(&door.library, &seats),
    ))
}
