//! A character's sheet, and its charts.

use axum::extract::{Path, Query};
use longbox_proto::v1::{self, CommitFilter, ListCommitsRequest};
use longbox_rules::{Refusal, field_value};
use maud::{Markup, html};

use crate::door::Seated;
use crate::problem::Problem;
use crate::table_page::View;
use crate::views::{board, chart, frame, sheet};

/// The most moments that one chart looks at.
const MAX_POINTS: u64 = 60;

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
                p.faint { (board::parted([&figure.side, &figure.turn, &format!("as of #{}", sheet.revision)])) }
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
    let name = format!("@{id}");
    let course = |first| {
        seated.campaign.course(
            &seated.caller,
            &name,
            view.viewpoint(&seated),
            first,
            MAX_POINTS,
        )
    };
    let mut charts = Vec::new();
    if let (Some(first), Some(figure)) = (fight, &sheet.figure) {
        let sheets = course(first).await?;
        charts.extend(figure.tracks.iter().map(|track| {
            chart::steps(
                &format!("{} since the last fight began", track.label),
                &points(&sheets, &track.key),
            )
        }));
    }
    let sheets = course(1).await?;
    for section in &sheet.sections {
        for field in section.fields.iter().filter(|field| field.charted) {
            let label = if field.label == "Total" {
                &section.title
            } else {
                &field.label
            };
            charts.push(chart::steps(
                &format!("{label} over the campaign"),
                &points(&sheets, &field.key),
            ));
        }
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

/// A field's first value, and each that differs from the one before.
fn points(sheets: &[v1::Sheet], field: &str) -> Vec<chart::Point> {
    let point = |sheet: &v1::Sheet| {
        Some(chart::Point {
            value: field_value(sheet, field).ok()?.parse().ok()?,
            label: format!("By #{}", sheet.revision),
        })
    };
    let mut points = Vec::from_iter(sheets.iter().filter_map(point));
    points.dedup_by_key(|point| point.value);
    points
}
