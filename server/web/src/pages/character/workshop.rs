//! Making a character, and the time between fights. Each page is a worksheet and little else.

use axum::extract::Path;
use axum::response::Redirect;
use longbox_proto::transcript;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Commit, CommitFilter, ListCommitsRequest, Role};
use longbox_rules::{CharacterId, Purpose, Reason, Refusal, Worksheet};
use maud::{Markup, html};

use crate::gate::problem::Problem;
use crate::table::{Seated, View};
use crate::views::worksheet::Desk;
use crate::views::{frame, plain};

/// Whatever is further back than this many commits is no longer news.
const NEWS: u64 = 20;

pub async fn starting(seated: Seated) -> Result<Markup, Problem> {
    page(&seated, Purpose::Starting, "Make a character")
        .await
        .map_err(Problem::page)
}

/// Where the form that begins a character leads, since their number is not known until it is sent.
pub async fn latest_draft(seated: Seated) -> Result<Redirect, Problem> {
    let all = worksheet(&seated, Purpose::Starting)
        .await
        .map_err(Problem::page)?;
    let drafts = all.rows().filter_map(|row| match row.link {
        Some(Purpose::Making(who)) => Some(who),
        _ => None,
    });
    let own = seated.seat().characters;
    let latest = drafts.max_by_key(|who| (own.contains(&who.0), *who));
    let purpose = latest.map_or(Purpose::Starting, Purpose::Making);
    Ok(Redirect::to(&Desk::new(&seated.address).link(purpose)))
}

pub async fn making(seated: Seated, Path((_, id)): Path<(String, u32)>) -> Result<Markup, Problem> {
    match page(&seated, Purpose::Making(CharacterId(id)), "Making").await {
        // The draft has been discarded or undone, perhaps while its page was open.
        Err(refusal) if refusal.reason == Reason::UnknownCharacter => starting(seated).await,
        drawn => drawn.map_err(Problem::page),
    }
}

pub async fn downtime(seated: Seated) -> Result<Markup, Problem> {
    page(&seated, Purpose::Downtime, "Between fights")
        .await
        .map_err(Problem::page)
}

pub async fn career(seated: Seated, Path((_, id)): Path<(String, u32)>) -> Result<Markup, Problem> {
    page(&seated, Purpose::Career(CharacterId(id)), "Between fights:")
        .await
        .map_err(Problem::page)
}

async fn worksheet(seated: &Seated, purpose: Purpose) -> Result<Worksheet, Refusal> {
    let viewpoint = View::default().anywhere(seated);
    seated
        .campaign
        .worksheet(&seated.caller, purpose, viewpoint)
        .await
}

/// The character's name, if it is about one, follows `heading`.
async fn page(seated: &Seated, purpose: Purpose, heading: &str) -> Result<Markup, Refusal> {
    let sheet = worksheet(seated, purpose).await?;
    let title = match &sheet.figure {
        Some(figure) if purpose != Purpose::Downtime => format!("{heading} {}", figure.name),
        _ => heading.to_owned(),
    };
    let desk = Desk {
        next: (purpose == Purpose::Starting).then_some("/new/latest"),
        ..Desk::new(&seated.address)
    };
    let news = match purpose {
        Purpose::Starting => None,
        // All else that is done to a draft shows in its rows.
        Purpose::Making(who) => (latest(seated, Some(who)).await?)
            .filter(|it| has_a_roll(it) && !sheet.parts.is_empty()),
        Purpose::Career(who) => latest(seated, Some(who)).await?,
        _ => latest(seated, None).await?,
    };
    let body = html! {
        .worksheet {
            header { h1 { (title) } .buttons { (desk.links(&sheet)) } }
            @if !sheet.lead.is_empty() { p.lead role="status" { (sheet.lead) } }
            @if sheet.parts.is_empty() && sheet.lead.is_empty() { p { "There is nothing here for this seat to do." } }
            (desk.parts(&sheet))
            @if let Some(commit) = &news { (told(commit, sheet.figure.as_ref().map_or("", |it| &it.name))) }
        }
    };
    let help = match purpose {
        Purpose::Starting | Purpose::Making(_) => "web-characters#making-a-character",
        _ => "web-characters#between-fights",
    };
    Ok(frame::screen(seated, &title, help, body))
}

/// These pages have no feed, and a roll's result must show somewhere.
async fn latest(seated: &Seated, about: Option<CharacterId>) -> Result<Option<Commit>, Refusal> {
    let request = ListCommitsRequest {
        after_revision: seated.summary.revision.saturating_sub(NEWS),
        newest_first: true,
        page_size: 1,
        as_seat: seated.address.eyes(),
        filter: about.map(|who| CommitFilter {
            characters: vec![who.to_string()],
            ..Default::default()
        }),
        ..Default::default()
    };
    let page = seated.campaign.commits(&seated.caller, request).await?;
    Ok(page
        .commits
        .into_iter()
        .next()
        .filter(|it| it.undone_by == 0))
}

fn has_a_roll(commit: &Commit) -> bool {
    (commit.events.iter()).any(|event| matches!(event.fact, Some(Fact::Rolled(_))))
}

/// Less its footers, which say what to type next, and the labels that only repeat the page's `name`.
fn told(commit: &Commit, name: &str) -> Markup {
    let mut events = commit.events.clone();
    events.retain(|event| event.role() != Role::Footer);
    html! {
        aside.news aria-label="What just happened" aria-live="polite" tabindex="0" {
            @for line in transcript::lines(&events) {
                @if line.label.is_empty() { b { (plain(&line.text)) } } @else { span { @if line.label != name { i { (line.label) } " " } (plain(&line.text)) } }
                " "
            }
        }
    }
}
