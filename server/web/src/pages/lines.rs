//! The one way in which a page acts: a table line, typed or from a button, in the page's scene.

use axum::Form;
use axum::response::{AppendHeaders, IntoResponse};
use longbox_proto::line;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{RunLineRequest, RunLineResponse};
use longbox_rules::{Reason, Refusal};
use maud::html;
use serde::Deserialize;

use crate::gate::headers::REVISION;
use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::table::premise::Premise;
use crate::views::reply;

#[derive(Deserialize)]
pub struct Sent {
    line: String,
    /// What was filled in to finish the line, parted by newlines. Only the server knows how to quote.
    #[serde(default)]
    arguments: String,
    /// The script repeats a line that has had no answer, with the same id.
    id: String,
    /// For a button, the revision that it was drawn for.
    drawn: Option<u64>,
    /// What must not have changed since; without one, the whole log.
    premise: Option<Premise>,
    /// The sender can put a question, so a large undo waits for its answer.
    #[serde(default)]
    asks: bool,
}

pub async fn run(seated: Seated, Form(mut sent): Form<Sent>) -> Result<impl IntoResponse, Problem> {
    let (typed, is_typed, premise) = (sent.line.clone(), sent.drawn.is_none(), sent.premise);
    let verb = typed.trim_start_matches(['!', ' ']).split(' ').next();
    if sent.asks && verb.is_some_and(|verb| verb.eq_ignore_ascii_case("undo")) {
        sent.line.push_str(" --ask-if-large");
    }
    let response = match run_unless_late(&seated, sent).await {
        Err(large) if large.reason == Reason::ConfirmationNeeded => {
            return Ok((AppendHeaders(None), reply::confirmation(&typed, &large)));
        }
        response => response.map_err(|refusal| Problem::of_line(refusal, is_typed))?,
    };
    let revision = match &response.reply {
        Some(Reply::Commit(commit)) => Some((REVISION, commit.revision)),
        _ => None,
    };
    let answer = reply::draw(&response, &seated);
    Ok((
        AppendHeaders(revision),
        match premise {
            // The script takes it away when the prompt closes.
            Some(prompt @ Premise::Prompt(_)) if revision.is_none() => {
                html! { div data-about=(prompt) { (answer) } }
            }
            _ => answer,
        },
    ))
}

/// Each try expects the revision at which the premise was last seen to hold, so nothing can slip in
/// between the check and the command. A repeat of a line that has landed is answered on the first.
async fn run_unless_late(seated: &Seated, sent: Sent) -> Result<RunLineResponse, Refusal> {
    let premise = sent.premise.unwrap_or(Premise::Log);
    let mut request = RunLineRequest {
        line: match sent.arguments.trim_end() {
            "" => sent.line,
            filled => format!(
                "{} {}",
                sent.line,
                line::join(filled.lines().map(str::trim))
            ),
        },
        request_id: sent.id,
        expected_revision: sent.drawn,
        ..Default::default()
    };
    let scene = seated.address.scene_word();
    loop {
        let ran = (seated.campaign).run_line_in(&seated.caller, request.clone(), &scene);
        let checked = match (ran.await, request.expected_revision) {
            (Err(refusal), Some(checked)) if refusal.reason == Reason::StaleRevision => checked,
            (answer, _) => return answer,
        };
        let now = seated.head()?;
        // A page from before a restore may be ahead of the log.
        if checked > now || !premise.holds(seated, checked, now).await? {
            return Err(premise.too_late());
        }
        request.expected_revision = Some(now);
    }
}
