//! The table's page, and the pieces of it that the script asks for.

use axum::extract::Query;
use longbox_proto::v1;
use longbox_rules::{Reason, Refusal, SceneId};
use maud::{Markup, html};
use serde::Deserialize;

use crate::gate::problem::Problem;
use crate::table::acting::Controls;
use crate::table::{Seated, View};
use crate::views::pictures::Links;
use crate::views::{board, feed, frame, latest, map, scenes};

impl View {
    /// The turn order and the map, with what the viewer can do about it if it is the present one.
    /// `shown` are the figures as the page already has them.
    pub async fn board(
        self,
        seated: &Seated,
        shown: &[v1::Figure],
    ) -> Result<(v1::Table, Markup), Refusal> {
        let table = seated
            .campaign
            .table(&seated.caller, self.viewpoint(seated))
            .await?;
        let map = self.map(seated).await?;
        let controls = match self.is_for_playing(seated) {
            true => Some(Controls::at(seated, &table, map.as_ref(), self.actor).await?),
            false => None,
        };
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
        let drawn = board::draw(&table, shown, links, controls.as_ref(), &switcher);
        let map = map::pane(map.as_ref(), &table.figures, links, controls.as_ref());
        Ok((table, html! { (drawn) (map) }))
    }

    async fn panes(self, seated: &mut Seated) -> Result<Markup, Refusal> {
        self.enter(seated)?;
        let (table, board) = match (self.board(seated, &[]).await, self.at) {
            (Err(refusal), Some(at)) if refusal.reason == Reason::UnknownScene => {
                return Ok(
                    html! { #panes data-revision=(at) { #board { p.faint { "This scene had not begun." } } } },
                );
            }
            (drawn, _) => drawn?,
        };
        let stretch = self.stretch(seated, table.revision).await?;
        let told = stretch
            .commits
            .iter()
            .find(|it| latest::is_news(it, seated.scene()));
        Ok(html! {
            #panes data-revision=(table.revision) data-hash=(table.hash) {
                (latest::draw(told, &table.figures))
                (board)
                section #feed aria-labelledby="feed-title" {
                    h2 #feed-title { "The story so far" }
                    ol #entries tabindex="0" { (feed::page(&stretch, seated, self)) }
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

pub async fn overlay(seated: Result<Seated, Problem>) -> Result<Markup, Problem> {
    let mut seated = seated.map_err(Problem::out_of_sight)?;
    let panes = View {
        overlay: true,
        ..View::default()
    }
    .panes(&mut seated)
    .await
    .map_err(|refusal| Problem::page(refusal).out_of_sight())?;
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
    let view = View {
        at,
        ..View::default()
    };
    view.enter(&mut seated)?;
    let stretch = view.stretch(&seated, through).await?;
    Ok(feed::page(&stretch, &seated, view))
}
