//! The table's page, and the pieces of it that the script asks for.

use axum::extract::Query;
use longbox_proto::map::v1::Map;
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{self, ListChoicesRequest, SeatRole, Viewpoint};
use longbox_rules::{Reason, Refusal, SceneId};
use maud::{Markup, html};
use serde::Deserialize;

use crate::door::{Seated, seat_in};
use crate::map_lines::awaits_a_place;
use crate::problem::Problem;
use crate::scene_feed::{self, Stretch};
use crate::views::pictures::Links;
use crate::views::{board, feed, frame, map, scenes};

/// The most characters whose options are laid out at once.
const MAX_ACTORS: usize = 12;

/// Which table is wanted.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct View {
    /// A revision; `None` means the present.
    pub at: Option<u64>,
    /// The overlay's.
    #[serde(default)]
    pub overlay: bool,
}

impl View {
    pub fn at(revision: u64) -> Self {
        Self {
            at: Some(revision),
            overlay: false,
        }
    }

    /// Whose eyes to use. An overlay is for an audience, so a referee's shows no secrets.
    pub fn seat(self, seated: &Seated) -> String {
        if self.overlay && seated.is_referee() {
            "spectator"
        } else {
            ""
        }
        .to_owned()
    }

    pub fn viewpoint(self, seated: &Seated) -> Option<Viewpoint> {
        Some(Viewpoint {
            moment: self.at.map(Moment::Revision),
            seat: self.seat(seated),
            scene: seated.address.scene_word(),
        })
    }

    /// For a sheet, which is wherever its character is, even before the page's scene was made.
    pub fn anywhere(self, seated: &Seated) -> Option<Viewpoint> {
        let scene = String::new();
        self.viewpoint(seated).map(|it| Viewpoint { scene, ..it })
    }

    /// Settles which scene is shown, if the request named none.
    pub fn enter(self, seated: &mut Seated) -> Result<(), Refusal> {
        seated.enter("", &self.seat(seated))
    }

    /// The scene's map, if it has one.
    pub async fn map(self, seated: &Seated) -> Result<Option<Map>, Refusal> {
        match (seated.campaign.map(&seated.caller, self.viewpoint(seated))).await {
            Err(refusal) if refusal.reason == Reason::NoMap => Ok(None),
            found => found.map(Some),
        }
    }

    /// The turn order and the map, with what the viewer can do about it if it is the present one.
    pub async fn board(self, seated: &Seated) -> Result<(v1::Table, Markup), Refusal> {
        let table = seated
            .campaign
            .table(&seated.caller, self.viewpoint(seated))
            .await?;
        let can_act = self.at.is_none()
            && !self.overlay
            && matches!(seated.seat().role(), SeatRole::Referee | SeatRole::Player);
        let mut options = Vec::new();
        // Asked afresh, since a stream outlasts the request that opened it.
        let played = seat_in(&seated.campaign.summary(&seated.caller)?).characters;
        let is_played = |id| table.round == 0 && played.contains(&id);
        let actors = table
            .figures
            .iter()
            .filter(|figure| can_act && (figure.acting || is_played(figure.id)));
        for figure in actors {
            let request = ListChoicesRequest {
                character: format!("@{}", figure.id),
                page_size: u32::MAX,
                ..Default::default()
            };
            // The refusal of someone else's character is how we learn that they are.
            if options.len() < MAX_ACTORS
                && let Ok(choices) = seated.campaign.choices(&seated.caller, &request).await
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

    /// A page of the feed, from `through` backwards.
    pub async fn stretch(self, seated: &Seated, through: u64) -> Result<Stretch, Refusal> {
        let mut stretch = scene_feed::page(seated, self.seat(seated), through).await?;
        for commit in stretch
            .commits
            .iter_mut()
            .filter(|commit| self.at.is_some_and(|at| commit.undone_by > at))
        {
            commit.undone_by = 0;
        }
        Ok(stretch)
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
                    ol #entries tabindex="0" { (feed::page(&stretch, &seated.address, self.at)) }
                }
            }
        })
    }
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
    Ok(feed::page(&stretch, &seated.address, at))
}
