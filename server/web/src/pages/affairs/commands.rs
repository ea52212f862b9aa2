//! Giving a typed command from one of these screens.

use axum::response::{IntoResponse, Response};
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Command, Commit, Role, SubmitRequest};
use longbox_rules::Refusal;
use maud::{Markup, html};

use crate::gate::headers::REVISION;
use crate::table::Seated;
use crate::views::feed;

pub async fn submit(
    seated: &Seated,
    command: Command,
    request_id: &str,
) -> Result<Commit, Refusal> {
    let request = SubmitRequest {
        command: Some(command),
        request_id: request_id.to_owned(),
        ..SubmitRequest::default()
    };
    let response = seated.campaign.submit(&seated.caller, request).await?;
    Ok(response.commit.unwrap_or_default())
}

/// Gives a command that concerns the whole campaign, and replies with what it did.
pub async fn give(seated: &Seated, action: Action, request_id: &str) -> Result<Response, Refusal> {
    let command = Command {
        action: Some(action),
        ..Command::default()
    };
    let commit = submit(seated, command, request_id).await?;
    Ok(([(REVISION, commit.revision)], told(&commit)).into_response())
}

/// What a commit says, with its working.
pub fn told(commit: &Commit) -> Markup {
    html! {
        @for line in feed::lines(commit) {
            @match line.role {
                Role::Detail => p.detail { span { (line.label) } span { (line.text) } },
                _ => p { b { (line.text) } },
            }
        }
    }
}
