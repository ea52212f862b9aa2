//! An organiser's own campaigns, from the table at which they hold their seat.

use std::sync::Arc;

use axum::Form;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{
    Campaign, Command, CreateCampaignRequest, ForkCampaignRequest, RetireCampaign, SubmitRequest,
};
use longbox_rules::{Reason, Refusal, names};
use maud::{Markup, html};
use serde::Deserialize;

use super::parts;
use crate::gate::cookies;
use crate::gate::door::{Door, Visitor};
use crate::gate::headers::NEXT;
use crate::gate::problem::Problem;
use crate::pages::founding::first_settings;
use crate::table::address::Address;
use crate::table::{Seated, seat_in};

pub async fn page(seated: Seated, State(door): State<Arc<Door>>) -> Result<Markup, Problem> {
    let quota = seated.summary.seat.as_ref().and_then(|it| it.quota);
    let quota = quota.ok_or_else(|| {
        let hint = "The server's admin can let you.";
        Problem::page(Refusal::new(
            Reason::NotAllowed,
            "This seat does not make campaigns.",
            hint,
        ))
    })?;
    let listed = door.library.list(&seated.caller, &Default::default()).await;
    let mut made = listed.map_err(Problem::page)?.campaigns;
    made.retain(|it| it.name != seated.summary.name);
    let content = html! {
        p { "You have " (made.len()) " of " (names::counted(quota.campaigns, "campaign")) ". A new one may store " (quota.storage_mib) " MiB." }
        .panels {
            section.panel {
                h2 { "Start a campaign" }
                (form("make", "", html! {
                    label.field data-field="campaign" { span { "Campaign’s name" } input name="name" required autocomplete="off"; }
                    fieldset.field.choices {
                        legend { "Game" }
                        @for game in door.library.games() { label { input type="radio" name="game" value=(game.id) required; (game.title) } }
                    }
                    .buttons { button.primary { "Make the campaign" } }
                }))
            }
            @for campaign in &made { (listing(campaign)) }
        }
    };
    Ok(parts::still(
        &seated,
        "Your campaigns",
        "organisers",
        content,
    ))
}

fn form(deed: &str, campaign: &str, fields: Markup) -> Markup {
    html! {
        form.stack data-post="/campaigns" {
            input type="hidden" name="deed" value=(deed);
            input type="hidden" name="campaign" value=(campaign);
            (fields)
            div data-answer role="status" {}
        }
    }
}

fn listing(Campaign { name, retired, .. }: &Campaign) -> Markup {
    let button = |deed, label: &str| form(deed, name, html! { .buttons { button { (label) } } });
    html! {
        section.panel {
            h2 { bdi { (name) } @if *retired { " " span.badge { "retired" } } }
            (button("open", "Go to its table"))
            details {
                summary { "Fork, retire or delete" }
                (form("fork", name, html! {
                    label.field data-field="campaign" { span { "Fork’s name" } input name="name" required autocomplete="off"; }
                    .buttons { button { "Fork it" } }
                }))
                @if *retired {
                    (button("reopen", "Reopen it"))
                    (form("delete", name, html! {
                        label.tick { input type="checkbox" required; "It cannot be brought back" }
                        .buttons { button { "Delete it" } }
                    }))
                } @else {
                    p.faint { "A retired campaign can be read, reopened or deleted." }
                    (button("retire", "Retire it"))
                }
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Deed {
    Make,
    Open,
    Fork,
    Retire,
    Reopen,
    Delete,
}

#[derive(Deserialize)]
pub struct Asked {
    id: String,
    deed: Deed,
    /// One that exists.
    #[serde(default)]
    campaign: String,
    /// Of a new one.
    #[serde(default)]
    name: String,
    #[serde(default)]
    game: String,
}

pub async fn act(
    seated: Seated,
    visitor: Visitor,
    State(door): State<Arc<Door>>,
    headers: HeaderMap,
    Form(Asked {
        id: request_id,
        deed,
        campaign,
        name,
        game,
    }): Form<Asked>,
) -> Result<Response, Problem> {
    let (library, caller) = (&door.library, &seated.caller);
    let give = async |campaign: &longbox_campaign::Campaign, action: Action, request_id| {
        let command = Some(Command {
            action: Some(action),
            ..Command::default()
        });
        let request = SubmitRequest {
            command,
            request_id,
            ..SubmitRequest::default()
        };
        campaign.submit(caller, request).await
    };
    let back = [(NEXT, seated.address.link("/campaigns"))];
    let (table, page) = match deed {
        Deed::Open => (library.open(caller, &campaign).await?, ""),
        Deed::Make => {
            let made = library
                .create(
                    caller,
                    CreateCampaignRequest {
                        name,
                        game,
                        request_id,
                    },
                )
                .await?;
            first_settings(&made, caller).await?;
            (made, "/people")
        }
        Deed::Fork => {
            let request = ForkCampaignRequest {
                campaign,
                name,
                request_id,
                viewpoint: None,
            };
            (library.fork(caller, request).await?, "/people")
        }
        Deed::Retire | Deed::Reopen => {
            let order = RetireCampaign {
                reopen: matches!(deed, Deed::Reopen),
            };
            give(
                &library.open(caller, &campaign).await?,
                order.into(),
                request_id,
            )
            .await?;
            return Ok(back.into_response());
        }
        Deed::Delete => {
            library.delete(caller, &campaign).await?;
            return Ok(back.into_response());
        }
    };
    // A seat's cookie is sent only to its own table, so the other needs one too.
    let summary = table.summary(caller)?;
    let address = Address::new(&summary.name, seat_in(&summary).id);
    let held = visitor.held_for(seated.address.seat).next();
    let token = held.map_or("", |it| &it.token);
    let cookie = cookies::keep(
        &cookies::name_for(address.seat),
        token,
        &address.path,
        &headers,
    );
    Ok(([cookie], [(NEXT, address.link(page))]).into_response())
}
