//! Taking a copy of the history, and keeping the dice honest.

use axum::Form;
use axum::body::Body;
use axum::extract::Query;
use axum::response::Response;
use longbox_proto::v1::{CutDice, ExportCampaignRequest, RevealDice, Viewpoint};
use longbox_rules::SceneId;
use maud::{Markup, html};
use serde::Deserialize;
use tokio_stream::StreamExt;

use super::commands::give;
use super::{audit, parts};
use crate::gate::problem::Problem;
use crate::pages::download::download;
use crate::table::Seated;
use crate::table::filled::Filled;

pub async fn page(seated: Seated) -> Markup {
    let content = html! {
        .panels {
            section.panel { h2 { "Audit" } (audit::form(&seated)) }
            section.panel { h2 { "Export" } (exporting(&seated)) }
            @if seated.can_act() { section.panel { h2 { "Fair dice" } (dice(&seated)) } }
        }
    };
    parts::live(&seated, "Export and audit", "audit", content)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wanted {
    public: bool,
    no_pictures: bool,
}

pub async fn export(seated: Seated, Query(wanted): Query<Wanted>) -> Result<Response, Problem> {
    let request = ExportCampaignRequest {
        viewpoint: Some(Viewpoint {
            seat: if wanted.public {
                "spectator".to_owned()
            } else {
                seated.address.eyes()
            },
            ..Viewpoint::default()
        }),
        pictures: !wanted.no_pictures,
        ..ExportCampaignRequest::default()
    };
    let pieces = seated.campaign.export(&seated.caller, request).await;
    let pieces = pieces.map_err(|refusal| Problem::page(refusal).with_way_back(&seated.address))?;
    let archive = Body::from_stream(pieces.map(|piece| piece.map(|it| it.data)));
    Ok(download(&format!("{}.jsonl", seated.summary.name), archive))
}

pub async fn cut(seated: Seated, Form(form): Form<Filled>) -> Result<Response, Problem> {
    let text = form.own("text").to_owned();
    Ok(give(&seated, CutDice { text }.into(), form.own("id")).await?)
}

pub async fn reveal(seated: Seated, Form(form): Form<Filled>) -> Result<Response, Problem> {
    Ok(give(&seated, RevealDice {}.into(), form.own("id")).await?)
}

fn exporting(seated: &Seated) -> Markup {
    let is_referee = seated.referees(SceneId::BENCH);
    let fields = html! {
        @if is_referee {
            p { "The whole history in one file, your secrets included. Any server’s admin can import it, and play on." }
            (parts::tick("public", "Only what is public, to hand round"))
        } @else {
            p { "The history as you have seen it, in one file. Keep it, and nobody can change the past without its showing." }
        }
        (parts::tick("no_pictures", "Without the pictures"))
        .buttons { button { "Download the archive" } }
    };
    parts::asking(&seated.address, "/records/export", "export", fields)
}

fn dice(seated: &Seated) -> Markup {
    html! {
        p { "The server seals its dice before it rolls. Cut them with any words, and it cannot have known how they would fall." }
        form.arguments #cut data-post="/records/cut" data-key="cut" {
            label { span { "Your words" } input name="text" required autocomplete="off"; }
            button { "Cut the dice" }
        }
        @if seated.referees(SceneId::BENCH) {
            p { "After a night’s play, break the seal, so that an audit can check each roll so far. Later rolls get a new one." }
            form.buttons #reveal data-post="/records/reveal" data-key="reveal" {
                button { "Reveal the dice" }
            }
        }
    }
}
