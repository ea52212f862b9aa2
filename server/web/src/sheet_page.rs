//! A character's sheet, and its charts.

use axum::extract::{Path, Query};
use longbox_proto::v1::{self, CommitFilter, ListChangesRequest, ListCommitsRequest};
use longbox_rules::Refusal;
use maud::{Markup, html};

use crate::door::Seated;
use crate::problem::Problem;
use crate::table_page::View;
use crate::views::{board, chart, frame, sheet};

/// The most changes in one chart.
const MAX_POINTS: u32 = 200;

async fn sheet_of(seated: &Seated, id: u32, view: View) -> Result<v1::Sheet, Refusal> {
    seated
        .campaign
        .sheet(&seated.caller, &format!("@{id}"), view.viewpoint(seated))
        .await
}

pub async fn page(
    seated: Seated,
    Path((_, id)): Path<(String, u32)>,
    Query(view): Query<View>,
) -> Result<Markup, Problem> {
    let sheet = sheet_of(&seated, id, view).await.map_err(Problem::page)?;
    let figure = sheet.figure.clone().unwrap_or_default();
    let body = html! {
        header.top {
            a.brand href=(seated.path) { "← " (seated.summary.name) }
            span.grow {}
            button data-print { "Print" }
        }
        main.sheet {
            header {
                h1 { (figure.name) }
                p.faint { (board::parted([&figure.side, &figure.turn])) " as of #" (sheet.revision) }
                (board::vitals(&figure))
            }
            // Folding the history takes longer than the sheet, so it comes afterwards.
            div data-load={ (seated.path) "/sheet/" (id) "/charts?at=" (sheet.revision) } {}
            @if sheet.sections.is_empty() { p { "Their sheet is not yours to see." } }
            (sheet::sections(&sheet.sections))
        }
    };
    Ok(frame::page(&figure.name, "sheet-page", body))
}

pub async fn charts(
    seated: Seated,
    Path((_, id)): Path<(String, u32)>,
    Query(view): Query<View>,
) -> Result<Markup, Problem> {
    let sheet = sheet_of(&seated, id, view).await?;
    let fight = latest_fight(&seated, sheet.revision).await?;
    let tracks = sheet.figure.iter().flat_map(|figure| &figure.tracks);
    let over_the_fight = tracks.filter_map(|track| {
        Some((
            &track.key,
            format!("{} since the last fight began", track.label),
            fight?,
        ))
    });
    let over_the_campaign = sheet.sections.iter().flat_map(|section| {
        section
            .fields
            .iter()
            .filter(|field| field.charted)
            .map(|field| {
                let label = if field.label == "Total" {
                    &section.title
                } else {
                    &field.label
                };
                (&field.key, format!("{label} over the campaign"), 0)
            })
    });
    let mut charts = Vec::new();
    for (key, title, from) in Vec::from_iter(over_the_fight.chain(over_the_campaign)) {
        let request = ListChangesRequest {
            character: format!("@{id}"),
            field: key.clone(),
            viewpoint: view.viewpoint(&seated),
            page_size: MAX_POINTS,
            ..Default::default()
        };
        let history = seated.campaign.changes(&seated.caller, request).await?;
        charts.push(chart::steps(&title, &points(&history, from)));
    }
    Ok(html! { .charts { @for chart in charts { (chart) } } })
}

async fn latest_fight(seated: &Seated, through: u64) -> Result<Option<u64>, Refusal> {
    let filter = CommitFilter {
        kinds: vec!["fight_opened".to_owned()],
        ..Default::default()
    };
    let request = ListCommitsRequest {
        filter: Some(filter),
        through_revision: through,
        newest_first: true,
        page_size: 10,
        ..Default::default()
    };
    let commits = seated
        .campaign
        .commits(&seated.caller, request)
        .await?
        .commits;
    Ok(commits
        .iter()
        .find(|commit| commit.undone_by == 0 || commit.undone_by > through)
        .map(|commit| commit.revision))
}

/// The value at revision `from` or when it first had one, then after each change.
fn points(history: &v1::ListChangesResponse, from: u64) -> Vec<chart::Point> {
    let point = |value: &str, label: String| {
        Some(chart::Point {
            value: value.parse().ok()?,
            label,
        })
    };
    let changes = Vec::from_iter(
        history
            .changes
            .iter()
            .rev()
            .filter(|change| change.revision > from),
    );
    let start = changes
        .first()
        .map_or(&history.value, |first| &first.before);
    let later = changes.iter().filter_map(|change| {
        point(
            &change.after,
            format!("#{} {}", change.revision, change.headline),
        )
    });
    point(start, "At first".to_owned())
        .into_iter()
        .chain(later)
        .collect()
}
