//! Who has a seat, and what each is tied to.

use axum::Form;
use axum::response::Response;
use longbox_proto::v1::{
    ChangeSeat, ListSeatsRequest, RevokeSeat, Seat, SeatListing, SeatRole, SeatTies,
};
use longbox_rules::names::{self, MAX_NAME};
use longbox_rules::{Refusal, SceneId};
use maud::{Markup, html};

use super::commands::give;
use super::parts::{self, Named};
use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::filled::Filled;

const ROLES: [(&str, &str, &str); 3] = [
    ("player", "Player", "Plays their own characters"),
    (
        "referee",
        "Referee",
        "Sees every secret, and may do anything",
    ),
    (
        "spectator",
        "Spectator",
        "Only watches. This is also the seat for a stream’s overlay",
    ),
];

/// What a player's seat can be tied to.
struct Offered {
    characters: Vec<Named>,
    scenes: Vec<Named>,
}

pub async fn page(seated: Seated) -> Result<Markup, Problem> {
    let drawn = draw(&seated).await;
    drawn.map_err(|refusal| Problem::page(refusal).with_way_back(&seated.address))
}

pub async fn change(seated: Seated, Form(form): Form<Filled>) -> Result<Response, Problem> {
    let roles = [
        ("player", SeatRole::Player),
        ("spectator", SeatRole::Spectator),
    ];
    let change = ChangeSeat {
        seat: form.own("who").to_owned(),
        ties: Some(ties_in(
            &form,
            names::choose("kind of seat", form.own("role"), roles)?,
        )),
    };
    Ok(give(&seated, change.into(), form.own("id")).await?)
}

pub async fn revoke(seated: Seated, Form(form): Form<Filled>) -> Result<Response, Problem> {
    let seat = form.own("who").to_owned();
    Ok(give(&seated, RevokeSeat { seat }.into(), form.own("id")).await?)
}

/// Those that suit the role. A form hides the fields of the others, and still sends them.
pub fn ties_in(form: &Filled, role: SeatRole) -> SeatTies {
    let for_a_player = |field| {
        let values = form.all(field).filter(|_| role == SeatRole::Player);
        values.map(str::to_owned).collect()
    };
    let sides = match role {
        SeatRole::Player => form.own("player-sides"),
        SeatRole::Spectator => form.own("spectator-sides"),
        _ => "",
    };
    SeatTies {
        characters: for_a_player("plays"),
        refereed_scenes: for_a_player("referees"),
        sides: names::items(sides).map(str::to_owned).collect(),
        speaks_for: Vec::new(),
    }
}

async fn every_seat(seated: &Seated) -> Result<Vec<SeatListing>, Refusal> {
    let (mut all, mut request) = (Vec::new(), ListSeatsRequest::default());
    loop {
        let page = seated
            .campaign
            .seats(&seated.caller, request.clone())
            .await?;
        all.extend(page.seats);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            return Ok(all);
        }
    }
}

async fn draw(seated: &Seated) -> Result<Markup, Refusal> {
    if !seated.referees(SceneId::BENCH) {
        return Err(Refusal::referee_only("invite people"));
    }
    let (seats, address) = (every_seat(seated).await?, &seated.address);
    let mut offered = Offered {
        characters: Named::all_in(seated.report("characters").await?),
        scenes: Named::all_in(seated.report("scenes").await?),
    };
    (offered.scenes).retain(|scene| SceneId(scene.id).can_have_own_referee());
    let content = html! {
        .panels {
            section.panel { h2 { "Invite someone" } (inviting(&offered)) }
            .stack {
                section.panel #people {
                    h2 { "Seats" }
                    @if seats.is_empty() { p.faint { "Nobody has been invited yet." } }
                    @else { ul.listing { @for listing in &seats { (listed(seated, listing, &offered)) } } }
                }
                section.panel {
                    h2 { "What next" }
                    p { "Players can make their own characters once they are in. The rest of the cast is yours to add." }
                    .buttons {
                        a.button href=(address.link("/cast")) { "Prepare the cast" }
                        a.button href=(address.link("")) { "Go to the table" }
                    }
                }
            }
        }
    };
    Ok(parts::live(
        seated,
        "Players and invitations",
        "web-affairs#invitations",
        content,
    ))
}

fn inviting(offered: &Offered) -> Markup {
    html! {
        form.stack #invite data-post="/people/invite" data-key="invite" {
            .field data-field="name" {
                label for="invite-name" { "Their name" }
                input #invite-name name="name" required maxlength=(MAX_NAME) autocomplete="off";
            }
            fieldset.field.choices {
                legend { "They are a" }
                @for (role, label, meaning) in ROLES {
                    label { input type="radio" name="role" value=(role) checked[role == "player"]; span { (label) " " small { (meaning) } } }
                }
            }
            .for-player { (ticks("plays", "They play (with none ticked, they can make their own)", &offered.characters, &[])) }
            .for-spectator { (sides_field("spectator", "invite-sides", &[])) }
            .buttons { button.primary { "Invite" } }
            div data-answer role="status" {}
        }
    }
}

fn listed(seated: &Seated, listing: &SeatListing, offered: &Offered) -> Markup {
    let seat = listing.seat.clone().unwrap_or_default();
    let (name, role) = (html! { bdi { (seat.name) } }, seat.role());
    let through_their_eyes = seated.address.in_scene(None).seeing_as(Some(seat.id));
    let form = |route: &str, content: Markup| {
        html! {
            form.stack data-post={ "/people/" (route) } data-key={ (route) " " (seat.id) } {
                input type="hidden" name="who" value={ "@" (seat.id) };
                (content)
            }
        }
    };
    html! {
        li data-person=(seat.name) {
            p { b { (name) } " " span.faint { (listing.description) } @if listing.yours { " " span.badge { "you" } } }
            @if role != SeatRole::Referee { a href=(through_their_eyes.link("")) { "See the table as " (name) } }
            // Renewing or revoking one's own seat would shut this page out.
            @if !listing.yours {
                details data-key={ "seat " (seat.id) } {
                    summary { "Change " (name) "’s seat" }
                    @if matches!(role, SeatRole::Player | SeatRole::Spectator) { (form("change", tie_fields(&seat, offered))) }
                    (form("renew", html! {
                        .buttons { button { "Make a new link" } small { "Their old one stops working, and signs them out." } }
                        div data-answer role="status" {}
                    }))
                    (form("revoke", html! {
                        .buttons { button { "Take the seat away" } small { "Their characters stay." } }
                    }))
                }
            }
        }
    }
}

fn tie_fields(seat: &Seat, offered: &Offered) -> Markup {
    let is_player = seat.role() == SeatRole::Player;
    let role = if is_player { "player" } else { "spectator" };
    html! {
        input type="hidden" name="role" value=(role);
        @if is_player {
            (ticks("plays", "Plays", &offered.characters, &seat.characters))
            (ticks("referees", "Referees these scenes", &offered.scenes, &seat.refereed_scenes))
        }
        (sides_field(role, &format!("sides-{}", seat.id), &seat.sides))
        .buttons { button { "Save" } }
    }
}

fn ticks(field: &str, legend: &str, all: &[Named], ticked: &[u32]) -> Markup {
    html! {
        @if !all.is_empty() {
            fieldset.field {
                legend { (legend) }
                .ticks {
                    @for one in all {
                        label { input type="checkbox" name=(field) value=(one.word()) checked[ticked.contains(&one.id)]; bdi { (one.name) } }
                    }
                }
            }
        }
    }
}

fn sides_field(role: &str, id: &str, sides: &[String]) -> Markup {
    html! {
        .field {
            label for=(id) { "Also sees the sheets of these sides" }
            input #(id) name={ (role) "-sides" } value=(sides.join(", ")) placeholder="such as heroes" autocomplete="off" autocapitalize="none";
        }
    }
}
