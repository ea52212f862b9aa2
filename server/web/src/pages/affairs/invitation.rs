//! Handing out a seat's link. Only its hash is kept, so it is shown once.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Form;
use axum::extract::FromRequestParts;
use axum::http::Uri;
use axum::http::header::{HOST, ORIGIN};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use longbox_proto::v1::{CreateSeatRequest, Invitation, SeatRole};
use longbox_rules::{Reason, Refusal, names};
use maud::{Markup, html};
use qrcode::{Color, QrCode};

use super::parts::copyable;
use super::people::ties_in;
use crate::gate::door::Door;
use crate::gate::headers::REVISION;
use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::filled::Filled;

/// The blank squares that a scanner needs round a QR code.
const QUIET_ZONE: usize = 4;

/// Where a link should lead.
pub struct Origin {
    url: String,
    /// No other device can follow it.
    is_local: bool,
}

impl FromRequestParts<Arc<Door>> for Origin {
    type Rejection = Problem;

    /// What reaches the referee reaches their players, proxies and all, unless it is this machine's own name for itself.
    async fn from_request_parts(parts: &mut Parts, door: &Arc<Door>) -> Result<Self, Problem> {
        if let Some(url) = door.public_origin.clone() {
            return Ok(Self {
                url,
                is_local: false,
            });
        }
        let header = |name| parts.headers.get(name)?.to_str().ok();
        let host = header(HOST).map(|host| format!("http://{host}"));
        let own = [header(ORIGIN), host.as_deref()].into_iter().flatten();
        let own = (own
            .filter_map(|text| text.parse().ok())
            .chain([parts.uri.clone()]))
        .find_map(|uri| Self::of(&uri));
        match (own, &door.shared_origin) {
            (Some(own), None)
            | (
                Some(
                    own @ Self {
                        is_local: false, ..
                    },
                ),
                _,
            ) => Ok(own),
            (_, Some(shared)) => Ok(Self {
                url: shared.clone(),
                is_local: false,
            }),
            (None, None) => Err(Refusal::bad_value(
                "The request does not say which address it was sent to.",
                "Reload this page.",
            )
            .into()),
        }
    }
}

impl Origin {
    fn of(uri: &Uri) -> Option<Self> {
        let (scheme, authority) = uri.scheme().zip(uri.authority())?;
        let host = authority.host().trim_matches(['[', ']']);
        Some(Self {
            url: format!("{scheme}://{authority}"),
            is_local: match host.parse::<IpAddr>() {
                Ok(ip) => ip.is_loopback() || ip.is_unspecified(),
                Err(_) => host.rsplit('.').next() == Some("localhost"),
            },
        })
    }
}

pub async fn invite(
    seated: Seated,
    origin: Origin,
    Form(form): Form<Filled>,
) -> Result<Response, Problem> {
    let roles = [
        ("player", SeatRole::Player),
        ("referee", SeatRole::Referee),
        ("spectator", SeatRole::Spectator),
    ];
    let role = names::choose("kind of seat", form.own("role"), roles)?;
    let name = names::checked_name("seat", form.own("name"));
    let request = CreateSeatRequest {
        name: name.map_err(|refusal| refusal.with("parameter", "name"))?,
        role: role.into(),
        ties: Some(ties_in(&form, role)),
        request_id: form.own("id").to_owned(),
        ..CreateSeatRequest::default()
    };
    let invited = seated.campaign.invite(&seated.caller, request).await;
    let invitation = invited.map_err(|refusal| match refusal.reason {
        Reason::NameTaken => Refusal {
            hint: "Choose another name. If their link is lost, make a new one under their seat."
                .to_owned(),
            ..refusal.with("parameter", "name")
        },
        _ => refusal,
    })?;
    Ok((
        [(REVISION, seated.head()?)],
        card(invitation, &origin, "new"),
    )
        .into_response())
}

pub async fn renew(
    seated: Seated,
    origin: Origin,
    Form(form): Form<Filled>,
) -> Result<Markup, Problem> {
    let invitation = seated
        .campaign
        .renew(&seated.caller, form.own("who"))
        .await?;
    Ok(card(invitation, &origin, "renewed"))
}

/// `occasion` keeps its ids apart from those of another card for the same seat.
fn card(invitation: Invitation, origin: &Origin, occasion: &str) -> Markup {
    let seat = invitation.seat.and_then(|it| it.seat).unwrap_or_default();
    let link = format!("{}/#{}", origin.url, invitation.token);
    let id = format!("{occasion}-link-{}", seat.id);
    html! {
        .invitation data-invited=(seat.name) {
            h3 { bdi { (seat.name) } "’s invitation" }
            (qr_code(&link))
            .stack {
                p { "Let them scan this, or send them the link in private. Whoever has it has the seat. It is shown only this once." }
                (copyable(&id, "Link", &link, 3))
                @if seat.role() == SeatRole::Player {
                    p { "If they are new to longbox, send " a href={ (origin.url) "/help/player-guide" } target="_blank" { "the player’s guide" } " too." }
                }
                @if seat.role() == SeatRole::Spectator {
                    (copyable(&format!("{id}-overlay"), "Overlay link, for a streaming program", &format!("{link}/overlay"), 3))
                }
            }
            @if origin.is_local {
                p.refusal {
                    strong { "This link works only on this computer." }
                    " For phones, start the server again with its share option, and make a new link."
                }
            }
        }
    }
}

/// Black on white in any theme, since not every phone reads a negative.
fn qr_code(link: &str) -> Markup {
    let Ok(code) = QrCode::new(link) else {
        return html! {};
    };
    let (width, squares) = (code.width(), code.to_colors().into_iter().enumerate());
    let path = String::from_iter(
        squares
            .filter(|(_, it)| *it == Color::Dark)
            .map(|(place, _)| {
                let (x, y) = (place % width + QUIET_ZONE, place / width + QUIET_ZONE);
                format!("M{x} {y}h1v1h-1z")
            }),
    );
    let side = width + 2 * QUIET_ZONE;
    html! {
        svg.qr viewBox={ "0 0 " (side) " " (side) } role="img" aria-label="The link, as a QR code" shape-rendering="crispEdges" {
            rect width=(side) height=(side) fill="#fff" {}
            path d=(path) fill="#000" {}
        }
    }
}
