//! The charts on a character's sheet.

use axum::extract::{Path, Query};
use maud::{Markup, html};

use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::View;
use crate::views::chart;

pub async fn charts(
    seated: Seated,
    Path((_, id)): Path<(String, u32)>,
    Query(view): Query<View>,
) -> Result<Markup, Problem> {
    let (name, viewpoint) = (format!("@{id}"), view.anywhere(&seated));
    let mut charts = (seated.campaign.charts(&seated.caller, &name, viewpoint)).await?;
    charts.retain(|it| {
        it.points
            .windows(2)
            .any(|pair| pair[0].value != pair[1].value)
    });
    Ok(html! { @if !charts.is_empty() { .charts { @for one in &charts { (chart::steps(one)) } } } })
}
