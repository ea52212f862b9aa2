//! What can be done at a spot on the map.
//!
//! A tap only asks. The rules preview the [lines that it could mean](crate::table::map_lines), and the answer has
//! ordinary buttons for those that would be accepted.

use axum::extract::Query;
use longbox_proto::map::v1::{Map, Piece, Point};
use longbox_proto::v1::{
    Argument, Candidate, GetDistanceRequest, ListCandidatesRequest, ListChoicesRequest,
};
use longbox_rules::{Reason, Refusal, points};
use maud::{Markup, html};
use serde::Deserialize;

use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::View;
use crate::table::map_lines::{self, Actor, Attempt};
use crate::views::map::actions::{self, Offer, Offers};
use crate::views::map::{building, character, key, words};
use crate::words::typed;

/// The most lines of one kind that a tap previews, and the most characters that it offers to place.
const MAX_TRIED: usize = 16;

const NO_ACTOR: &str = "To move or attack, tap a figure of yours first.";

#[derive(Deserialize)]
pub struct Tap {
    /// The key of the piece that is to act.
    actor: Option<String>,
    /// What was tapped: a piece's key, a door's id, or else the point `at`.
    piece: Option<String>,
    door: Option<u32>,
    at: Option<String>,
    /// Walls are being drawn, from this point if one has been tapped.
    #[serde(default)]
    build: bool,
    from: Option<String>,
}

pub async fn answer(mut seated: Seated, Query(tap): Query<Tap>) -> Result<Markup, Problem> {
    let view = View::default();
    view.enter(&mut seated)?;
    let map = (seated.campaign.map(&seated.caller, view.viewpoint(&seated))).await?;
    let tapped = Tapped {
        seated: &seated,
        map: &map,
    };
    let piece =
        |wanted: &String| (map.pieces.iter().find(|it| key(it) == *wanted)).ok_or_else(gone);
    let point = |text: &Option<String>| text.as_deref().map(points::read).transpose();
    let actor = tap.actor.as_ref().map(piece).transpose()?;
    let panel = match (&tap.piece, tap.door, point(&tap.at)?) {
        (Some(target), ..) => tapped.piece(actor, piece(target)?).await,
        (_, Some(id), _) => tapped.door(actor, id).await,
        (.., Some(at)) if tap.build => tapped.corner(point(&tap.from)?, at),
        (.., Some(at)) => tapped.ground(actor, at).await,
        _ => Err(gone()),
    };
    Ok(panel?)
}

fn gone() -> Refusal {
    Refusal::new(
        Reason::OffTheMap,
        "That is not on the map.",
        "Tap a figure, a door or a place.",
    )
}

struct Tapped<'a> {
    seated: &'a Seated,
    map: &'a Map,
}

impl Tapped<'_> {
    async fn ground(&self, actor: Option<&Piece>, at: Point) -> Result<Markup, Refusal> {
        let (spot, mut offers) = (typed(at), Offers::default());
        let (mut title, mut near) = (format!("At {spot}"), html! {});
        if let Some(actor) = actor {
            title = self.measured(actor, &spot).await?;
            if let Some(actor) = self.actor(actor).await {
                offers = self.offers(actor.moves(&spot)).await?;
                let aims = actor.aims(&self.weapons(&actor).await, &spot);
                let aims = self.offers(aims).await?.accepted;
                if !aims.is_empty() {
                    near = actions::nearest(self.map, at);
                }
                offers.accepted.extend(aims);
            }
        }
        let placing = match self.is_referee() {
            true => self.placing(actor, at).await?,
            false => html! {},
        };
        let more = html! { (near) (placing) @if actor.is_none() { (actions::hint(NO_ACTOR)) } };
        Ok(actions::panel(self.map, &title, &offers, &more))
    }

    /// A referee can put the actor anywhere, or anyone who is not yet on the map.
    async fn placing(&self, actor: Option<&Piece>, at: Point) -> Result<Markup, Refusal> {
        let viewpoint = View::default().viewpoint(self.seated);
        let table = (self.seated.campaign.table(&self.seated.caller, viewpoint)).await?;
        let is_placed = |id| self.map.pieces.iter().any(|it| character(it) == Some(id));
        let unplaced = table.figures.iter().filter(|it| !is_placed(it.id));
        let names = (actor.map(|it| &it.name).into_iter()).chain(unplaced.map(|it| &it.name));
        let names = Vec::from_iter(names.map(String::as_str).take(MAX_TRIED));
        Ok(actions::placing(&names, at))
    }

    async fn piece(&self, actor: Option<&Piece>, target: &Piece) -> Result<Markup, Refusal> {
        let Some(actor) = actor.filter(|actor| actor.id != target.id) else {
            return Ok(self.piece_alone(target, actor.is_some()));
        };
        let mut offers = Offers::default();
        if let Some(actor) = self.actor(actor).await {
            offers = self.offers(actor.deeds(&target.name)).await?;
            if let Some(attack) = character(target).and(actor.unlisted_attack(&target.name)) {
                let armed = attack.with_each(&self.weapons(&actor).await);
                let attack = self.offers(vec![attack]).await?;
                offers.accepted.extend(attack.accepted);
                // A fist's reach is beside the point, if no weapon would do either.
                offers.refusal = match attack.refusal {
                    Some(short) if short.reason == Reason::TooFar => {
                        self.offers(armed).await?.refusal.or(Some(short))
                    }
                    other => other,
                };
            }
        }
        let title = self.measured(actor, &target.name).await?;
        let more = html! { @if self.is_referee() { (actions::choose(target)) } };
        Ok(actions::panel(self.map, &title, &offers, &more))
    }

    fn piece_alone(&self, piece: &Piece, is_actor: bool) -> Markup {
        let title = format!("{} is at {}", piece.name, words::place(piece.at));
        let more = html! {
            (actions::hint(if is_actor { "Tap a place to move or aim there, or a foe to attack." } else { NO_ACTOR }))
            @if self.is_referee() { (actions::taking_off(piece)) }
        };
        actions::panel(self.map, &title, &Offers::default(), &more)
    }

    async fn door(&self, actor: Option<&Piece>, id: u32) -> Result<Markup, Refusal> {
        let door = (self.map.walls.iter().find(|it| it.id == id)).ok_or_else(gone)?;
        let mut offers = self.offers(map_lines::door_works(door)).await?;
        if (offers.refusal.as_ref()).is_some_and(|it| it.reason == Reason::TooFar)
            && let Some(piece) = actor
            && let Some(actor) = self.actor(piece).await
        {
            offers.accepted = self.offers(vec![actor.approach(door)]).await?.accepted;
        }
        Ok(actions::panel(
            self.map,
            &words::wall(self.map, door),
            &offers,
            &html! {},
        ))
    }

    /// One end of a new wall. The first may be meant for a wall that is to go.
    fn corner(&self, from: Option<Point>, at: Point) -> Result<Markup, Refusal> {
        if !self.is_referee() {
            return Err(Refusal::referee_only("draw walls"));
        }
        let (title, more) = match from {
            Some(from) => (
                format!("From {} to {}", typed(from), typed(at)),
                building::kinds(self.map, from, at),
            ),
            None => (
                format!("From {}", typed(at)),
                building::first_end(self.map, at),
            ),
        };
        Ok(actions::panel(self.map, &title, &Offers::default(), &more))
    }

    async fn weapons(&self, actor: &Actor<'_>) -> Vec<Candidate> {
        let request = ListCandidatesRequest {
            verb: "attack".to_owned(),
            parameter: "with".to_owned(),
            arguments: vec![Argument {
                name: "attacker".to_owned(),
                values: vec![actor.name.to_owned()],
            }],
            ..Default::default()
        };
        let listed = (self
            .seated
            .campaign
            .candidates(&self.seated.caller, request))
        .await;
        listed.unwrap_or_default().candidates
    }

    /// The attempts that would be accepted, less any that would do just what an earlier one does. If
    /// there are none, the refusal is the first one's, unless another's would hold for any of them.
    async fn offers(&self, mut attempts: Vec<Attempt>) -> Result<Offers, Refusal> {
        attempts.truncate(MAX_TRIED);
        let lines = Vec::from_iter(attempts.iter().map(|it| it.line.clone()));
        let (seated, scene) = (self.seated, self.seated.address.scene_word());
        let previews = seated.campaign.previews(&seated.caller, lines, &scene);
        let (mut offers, mut refusals) = (Offers::default(), Vec::new());
        for (attempt, preview) in attempts.into_iter().zip(previews.await?) {
            match preview.map(|events| Offer { attempt, events }) {
                Ok(offer) if offers.accepted.iter().any(|it| it.is_like(&offer)) => {}
                Ok(offer) => offers.accepted.push(offer),
                Err(refusal) => refusals.push(refusal),
            }
        }
        let holds_for_all =
            |it: &Refusal| [Reason::OutOfSight, Reason::CannotAfford].contains(&it.reason);
        let best = refusals.into_iter().min_by_key(|it| !holds_for_all(it));
        offers.refusal = best.filter(|_| offers.accepted.is_empty());
        Ok(offers)
    }

    /// `None` for an object. Someone whose options are refused has none, and a preview will say why.
    async fn actor<'p>(&self, piece: &'p Piece) -> Option<Actor<'p>> {
        let id = character(piece)?;
        let request = ListChoicesRequest {
            character: format!("@{id}"),
            page_size: u32::MAX,
            ..Default::default()
        };
        let listed = self.seated.campaign.choices(&self.seated.caller, &request);
        Some(Actor {
            id,
            name: &piece.name,
            choices: listed.await.unwrap_or_default().choices,
        })
    }

    /// Such as `From Visor to Thug1 · Distance: 10 m · Sight: clear`.
    async fn measured(&self, from: &Piece, to: &str) -> Result<String, Refusal> {
        let request = GetDistanceRequest {
            from: from.name.clone(),
            to: to.to_owned(),
            viewpoint: View::default().viewpoint(self.seated),
            ..Default::default()
        };
        let measured = self.seated.campaign.distance(&self.seated.caller, request);
        let report = measured.await?.report.unwrap_or_default();
        let fields = report.sections.iter().flat_map(|section| &section.fields);
        let fields = fields.map(|field| format!(" · {}: {}", field.label, field.value));
        Ok(report.title.clone() + &String::from_iter(fields))
    }

    fn is_referee(&self) -> bool {
        self.seated.referees(self.seated.scene())
    }
}
