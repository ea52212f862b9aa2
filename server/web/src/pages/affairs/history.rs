//! Searching the history of every scene.

use axum::extract::Query;
use longbox_proto::v1::{CommitFilter, ListCommitsRequest};
use longbox_rules::Refusal;
use maud::{Markup, html};
use serde::Deserialize;

use super::parts::{self, Named};
use super::recap;
use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::filled::Filled;
use crate::views::feed::{self, Reader};

const PAGE_SIZE: u32 = 30;

/// The kinds of event that are worth looking for in any game.
const KINDS: [(&str, &str); 9] = [
    ("said", "Talk"),
    ("noted", "Notes"),
    ("rolled", "Rolls"),
    ("claimed", "Players’ claims"),
    ("overridden", "Overrides"),
    ("undone", "Undos"),
    ("amended", "Amendments"),
    ("redone", "Redos"),
    ("dice_cut", "Cuts of the dice"),
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    text: String,
    character: String,
    kind: String,
    /// Where an earlier page of the same search left off.
    page: String,
}

pub async fn page(seated: Seated, Query(search): Query<Search>) -> Result<Markup, Problem> {
    let drawn = draw(&seated, &search).await;
    drawn.map_err(|refusal| Problem::page(refusal).with_way_back(&seated.address))
}

pub async fn earlier(seated: Seated, Query(search): Query<Search>) -> Result<Markup, Problem> {
    Ok(found(&seated, &search).await?)
}

async fn draw(seated: &Seated, search: &Search) -> Result<Markup, Refusal> {
    let characters = Named::all_in(seated.report("characters").await?);
    let scenes = Named::all_in(seated.report("scenes").await?);
    let fields = html! {
        .arguments {
            label { span { "Containing" } input type="search" name="text" value=(search.text) maxlength="200"; }
            label {
                span { "About" }
                select name="character" { option value="" { "Anyone" } (parts::options(&characters, &search.character)) }
            }
            label {
                span { "Only" }
                select name="kind" {
                    option value="" { "Anything" }
                    @for (kind, name) in KINDS { option value=(kind) selected[kind == search.kind] { (name) } }
                }
            }
            button.primary { "Search" }
        }
    };
    let entries = found(seated, search).await?;
    let content = html! {
        a.jump href="#ask-recap" { "Skip to the recap" }
        .panels.lopsided {
            section.panel {
                h2 { "Search the history" }
                (parts::asking(&seated.address, "/history", "search", fields))
                ol #found { (entries) }
            }
            section.panel { h2 { "Recap" } (recap::form(seated, &scenes)) }
        }
    };
    Ok(parts::still(
        seated,
        "Search and recap",
        "web-affairs#the-other-screens",
        content,
    ))
}

/// Entries, the latest first, and then a button for more.
async fn found(seated: &Seated, search: &Search) -> Result<Markup, Refusal> {
    let if_given = |word: &String| Vec::from_iter((!word.is_empty()).then(|| word.clone()));
    let request = ListCommitsRequest {
        filter: Some(CommitFilter {
            text: search.text.trim().to_owned(),
            characters: if_given(&search.character),
            kinds: if_given(&search.kind),
            ..CommitFilter::default()
        }),
        newest_first: true,
        page_size: PAGE_SIZE,
        page_token: search.page.clone(),
        as_seat: seated.address.eyes(),
        ..ListCommitsRequest::default()
    };
    let page = seated.campaign.commits(&seated.caller, request).await?;
    let next = Filled::default()
        .with("text", &search.text)
        .with("character", &search.character)
        .with("kind", &search.kind)
        .with("page", &page.next_page_token);
    Ok(html! {
        @for commit in &page.commits { (feed::entry(commit, Reader::in_passing(seated, commit), false)) }
        @if !page.next_page_token.is_empty() {
            li.earlier { button data-more={ (seated.address.link("/history/earlier")) "&" (next.query()) } { "Look further back" } }
        } @else if page.commits.is_empty() {
            li.faint { @if search.page.is_empty() { "Nothing matches." } @else { "Nothing earlier matches." } }
        }
    })
}
