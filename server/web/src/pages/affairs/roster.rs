//! The page for rosters and character files, and writing them out.

use axum::extract::Query;
use axum::response::Response;
use longbox_documents::roster_file::{self, Layout};
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{ExportCharacterRequest, ExportRosterRequest, Viewpoint};
use longbox_rules::{Refusal, SceneId, names};
use maud::{Markup, html};
use serde::Deserialize;

use super::parts::{self, Named};
use super::roster_preview;
use crate::gate::problem::Problem;
use crate::pages::download::download;
use crate::table::Seated;

/// Each with its file's ending.
const LAYOUTS: [(&str, Layout, &str); 3] = [
    ("csv", Layout::Csv, "CSV, for a spreadsheet"),
    ("tsv", Layout::Tsv, "TSV"),
    ("json", Layout::Json, "JSON"),
];

pub async fn page(seated: Seated) -> Result<Markup, Problem> {
    let runs_all = seated.can_act() && seated.referees(SceneId::BENCH);
    let scenes = Named::all_in(seated.report("scenes").await.map_err(Problem::page)?);
    let mut characters = Named::all_in(seated.report("characters").await.map_err(Problem::page)?);
    let played = seated.seat().characters;
    characters.retain(|it| runs_all || played.contains(&it.id));
    let here = seated
        .campaign
        .scene_meant(&seated.caller, &seated.address.scene_word(), "");
    let here = format!("@{}", here.map_err(Problem::page)?.0);
    let content = html! {
        @if runs_all { (roster_preview::forms(&scenes, &here)) }
        .panels {
            section.panel { h2 { "Save the roster" } (roster_form(&seated)) }
            @if !characters.is_empty() { section.panel { h2 { "Save a character" } (character_form(&seated, &characters)) } }
        }
    };
    Ok(parts::live(
        &seated,
        "Rosters and character files",
        "web-affairs#rosters",
        content,
    ))
}

fn roster_form(seated: &Seated) -> Markup {
    let fields = html! {
        p { "Every sheet that you may see, a row to each, without wounds or effects." }
        .arguments {
            label {
                span { "Kind of file" }
                select name="layout" { @for (ending, _, name) in LAYOUTS { option value=(ending) { (name) } } }
            }
            button { "Download the roster" }
        }
    };
    parts::asking(&seated.address, "/roster/export", "export-roster", fields)
}

fn character_form(seated: &Seated, characters: &[Named]) -> Markup {
    let fields = html! {
        p { "Everything about one character, to take to another campaign of this game." }
        .arguments {
            label { span { "Character" } select name="character" { (parts::options(characters, "")) } }
            button { "Download their file" }
        }
    };
    parts::asking(
        &seated.address,
        "/roster/character",
        "export-character",
        fields,
    )
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wanted {
    layout: String,
    character: String,
}

pub async fn export(seated: Seated, Query(wanted): Query<Wanted>) -> Result<Response, Problem> {
    let file = whole_roster(&seated, &wanted.layout).await;
    file.map_err(|refusal| Problem::page(refusal).with_way_back(&seated.address))
}

pub async fn export_character(
    seated: Seated,
    Query(wanted): Query<Wanted>,
) -> Result<Response, Problem> {
    let file = whole_character(&seated, wanted.character).await;
    file.map_err(|refusal| Problem::page(refusal).with_way_back(&seated.address))
}

/// One moment, so that its pages agree.
fn viewpoint(seated: &Seated) -> Option<Viewpoint> {
    Some(Viewpoint {
        moment: Some(Moment::Revision(seated.summary.revision)),
        seat: seated.address.eyes(),
        ..Viewpoint::default()
    })
}

async fn whole_roster(seated: &Seated, layout: &str) -> Result<Response, Refusal> {
    let layouts = LAYOUTS.map(|(ending, layout, _)| (ending, (ending, layout)));
    let (ending, layout) = names::choose("kind of file", layout, layouts)?;
    let Seated {
        campaign, caller, ..
    } = seated;
    let request = |page_token| ExportRosterRequest {
        viewpoint: viewpoint(seated),
        page_size: u32::MAX,
        page_token,
        ..ExportRosterRequest::default()
    };
    let mut roster = campaign
        .export_roster(caller, request(String::new()))
        .await?;
    while !roster.next_page_token.is_empty() {
        let page = campaign
            .export_roster(caller, request(roster.next_page_token))
            .await?;
        roster.rows.extend(page.rows);
        roster.next_page_token = page.next_page_token;
    }
    let file = campaign.work_out(caller, move || roster_file::write(&roster, layout));
    let file = file
        .await?
        .map_err(|_| longbox_campaign::internal_fault())?;
    Ok(download(&format!("{}.{ending}", seated.summary.name), file))
}

async fn whole_character(seated: &Seated, character: String) -> Result<Response, Refusal> {
    let Seated {
        campaign, caller, ..
    } = seated;
    let sheet = campaign
        .sheet(caller, &character, viewpoint(seated))
        .await?;
    let request = ExportCharacterRequest {
        character,
        viewpoint: viewpoint(seated),
        ..ExportCharacterRequest::default()
    };
    let file = campaign.export_character(caller, request).await?.text;
    Ok(download(
        &format!("{}.json", sheet.figure.unwrap_or_default().name),
        file,
    ))
}
