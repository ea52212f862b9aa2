//! The table's page, and the pieces of it that the script asks for.

use axum::extract::Query;
use longbox_proto::v1::{self, ListChoicesRequest};
use longbox_rules::{Reason, Refusal, SceneId};
use maud::{Markup, html};
use serde::Deserialize;

use crate::gate::problem::Problem;
use crate::table::map_lines::awaits_a_place;
use crate::table::{Seated, View, seat_in};
use crate::views::pictures::Links;
use crate::views::{board, feed, frame, map, scenes};

/// The most characters whose options are laid out at once.
const MAX_ACTORS: usize = 12;

impl View {
    /// The turn order and the map, with what the viewer can do about it if it is the present one.
    pub async fn board(self, seated: &Seated) -> Result<(v1::Table, Markup), Refusal> {
        let table = seated
            .campaign
            .table(&seated.caller, self.viewpoint(seated))
            .await?;
        let can_act = self.at.is_none() && !self.overlay && seated.can_act();
        let mut options = Vec::new();
        // Asked afresh, since a stream outlasts the request that opened it.
        let played = seat_in(&seated.campaign.summary(&seated.caller)?).characters;
        let actors = actors(&table, &played, seated.referees(seated.scene()));
        for figure in actors.into_iter().filter(|_| can_act) {
            let request = ListChoicesRequest {
                character: format!("@{}", figure.id),
                page_size: u32::MAX,
                ..Default::default()
            };
            // The refusal of someone else's character is how we learn that they are.
            if options.len() < MAX_ACTORS
                && let Ok(choices) = seated.campaign.choices(&seated.caller, &request).await
                && (figure.acting || !choices.choices.is_empty())
            {
                options.push(choices);
            }
        }
        let map = self.map(seated).await?;
        let pieces = map.iter().flat_map(|map| &map.pieces);
        let placed = Vec::from_iter(pieces.filter_map(map::character));
        for list in options
            .iter_mut()
            .filter(|it| placed.contains(&it.character))
        {
            list.choices.retain(|choice| !awaits_a_place(choice));
        }
        let controls = can_act.then(|| board::Controls {
            options,
            played,
            has_map: map.is_some(),
            is_referee: seated.referees(seated.scene()),
        });
        let switcher = match self.overlay {
            true => html! {},
            false => scenes::switcher(
                &seated.report("scenes").await?,
                &seated.address,
                seated.referees(SceneId::BENCH),
            ),
        };
        let links = Links {
            seated,
            at: self.at,
        };
        let drawn = board::draw(&table, links, controls.as_ref(), &switcher);
        let map = map::pane(map.as_ref(), &table.figures, links, controls.as_ref());
        Ok((table, html! { (drawn) (map) }))
    }

    async fn panes(self, seated: &mut Seated) -> Result<Markup, Refusal> {
        self.enter(seated)?;
        let (table, board) = match (self.board(seated).await, self.at) {
            (Err(refusal), Some(at)) if refusal.reason == Reason::UnknownScene => {
                return Ok(
                    html! { #panes data-revision=(at) { #board { p.faint { "This scene had not begun." } } } },
                );
            }
            (drawn, _) => drawn?,
        };
        let stretch = self.stretch(seated, table.revision).await?;
        Ok(html! {
            #panes data-revision=(table.revision) data-hash=(table.hash) {
                (board)
                section #feed aria-labelledby="feed-title" {
                    h2 #feed-title { "The story so far" }
                    ol #entries tabindex="0" { (feed::page(&stretch, seated, self.at)) }
                }
            }
        })
    }
}

/// Those who may have something to do, the likeliest first. Where a whole side has the turn, only one
/// of it is marked as acting.
fn actors<'a>(table: &'a v1::Table, played: &[u32], is_referee: bool) -> Vec<&'a v1::Figure> {
    let (mut actors, others): (Vec<_>, Vec<_>) = table.figures.iter().partition(|it| it.acting);
    let side = actors
        .first()
        .map(|it| it.side.as_str())
        .filter(|side| !side.is_empty());
    let may_act =
        |it: &&v1::Figure| played.contains(&it.id) || is_referee && side == Some(&it.side);
    actors.extend(others.into_iter().filter(may_act));
    actors
}

pub async fn page(mut seated: Seated) -> Result<Markup, Problem> {
    let panes = View::default()
        .panes(&mut seated)
        .await
        .map_err(Problem::page)?;
    Ok(frame::table(&seated, &panes))
}

pub async fn overlay(mut seated: Seated) -> Result<Markup, Problem> {
    let panes = View {
        at: None,
        overlay: true,
    }
    .panes(&mut seated)
    .await
    .map_err(Problem::page)?;
    let body = html! { main data-table data-overlay { (panes) } };
    Ok(frame::seated(
        &seated,
        &seated.summary.name,
        "overlay",
        body,
    ))
}

pub async fn panes(mut seated: Seated, Query(view): Query<View>) -> Result<Markup, Problem> {
    Ok(view.panes(&mut seated).await?)
}

#[derive(Deserialize)]
pub struct Earlier {
    through: u64,
    at: Option<u64>,
}

pub async fn earlier(
    mut seated: Seated,
    Query(Earlier { through, at }): Query<Earlier>,
) -> Result<Markup, Problem> {
    let view = View { at, overlay: false };
    view.enter(&mut seated)?;
    let stretch = view.stretch(&seated, through).await?;
    Ok(feed::page(&stretch, &seated, at))
}
