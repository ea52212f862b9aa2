//! Bringing a roster or a character file in.
//!
//! A form is sent twice. The first time it gets a preview, whose button carries a digest of what was
//! previewed. Nothing is logged unless that digest comes back with the same file and options.

use std::collections::BTreeMap;

use axum::Form;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::Query;
use axum::extract::rejection::FormRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use longbox_documents::roster_file::{self, MAX_FILE_MIB, MAX_TEXT, Unreadable};
use longbox_ledger::Hash;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Command, Commit, ImportCharacter, ImportRoster, SubmitRequest};
use longbox_rules::{Reason, Refusal, SceneId, names};
use maud::{Markup, html};
use prost::Message;
use serde::Deserialize;

use super::commands::{submit, told};
use super::parts::{self, Named};
use crate::gate::headers::REVISION;
use crate::gate::problem::Problem;
use crate::table::Seated;
use crate::words::size;

const MAX_FILE: u64 = MAX_FILE_MIB << 20;

/// Room for the longest text, percent-encoded, and the other fields.
pub const MAX_FORM: usize = 4 * MAX_TEXT;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Sent {
    id: String,
    /// What was pasted.
    text: String,
    /// Of a file.
    size: u64,
    /// The scene that they join. Not `scene`, which is the page's own.
    place: String,
    sheet: String,
    force: bool,
    replace: bool,
    rename: String,
    hidden: bool,
    /// The digest from a preview's button.
    previewed: String,
}

/// The request's body is the file.
pub async fn file(
    seated: Seated,
    Query(sent): Query<Sent>,
    body: Body,
) -> Result<Response, Problem> {
    check_seat(&seated)?;
    if sent.size > MAX_FILE {
        return Err(too_large("A file", MAX_FILE).into());
    }
    let file = to_bytes(body, MAX_FILE as usize).await.ok();
    let file = file
        .filter(|it| it.len() as u64 == sent.size)
        .ok_or_else(|| {
            Refusal::bad_value(
                "The file did not arrive whole.",
                "Nobody was added. Send it again.",
            )
        })?;
    Ok(take(&seated, sent, file).await?)
}

pub async fn pasted(
    seated: Seated,
    form: Result<Form<Sent>, FormRejection>,
) -> Result<Response, Problem> {
    check_seat(&seated)?;
    let Form(mut sent) = form.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => too_large("What is pasted", MAX_TEXT as u64),
        _ => Refusal::bad_value("The form could not be read.", "Reload this page."),
    })?;
    // The mark saves guessing at an encoding that is known.
    let text = format!(
        "\u{FEFF}{}",
        std::mem::take(&mut sent.text).trim_start_matches('\u{FEFF}')
    );
    Ok(take(&seated, sent, text.into()).await?)
}

/// Before any file is read, which is work that a player should not be able to cause.
fn check_seat(seated: &Seated) -> Result<(), Refusal> {
    match seated.referees(SceneId::BENCH) {
        true => Ok(()),
        false => Err(Refusal::referee_only("bring characters in")),
    }
}

fn too_large(what: &str, most: u64) -> Refusal {
    let message = format!("{what} may be at most {}.", size(most));
    Refusal::new(Reason::LimitExceeded, message, "Bring it in in parts.")
        .with("parameter", "roster")
}

async fn take(seated: &Seated, sent: Sent, file: Bytes) -> Result<Response, Refusal> {
    let Seated {
        campaign, caller, ..
    } = seated;
    let sheet = Some(sent.sheet.trim().to_owned()).filter(|it| !it.is_empty());
    let text = campaign.work_out(caller, move || {
        roster_file::read_upload(&file, sheet.as_deref())
    });
    let command = sent.command(text.await?.map_err(unreadable)?)?;
    let digest = Hash::of(&command.encode_to_vec()).to_string();
    if sent.previewed == digest {
        let commit = submit(seated, command, &sent.id).await?;
        return Ok(([(REVISION, commit.revision)], added(seated, &commit)).into_response());
    }
    let rehearsal = SubmitRequest {
        command: Some(command),
        validate_only: true,
        ..SubmitRequest::default()
    };
    let commit = campaign.submit(caller, rehearsal).await?.commit;
    Ok(preview(
        &commit.unwrap_or_default(),
        &digest,
        !sent.previewed.is_empty(),
    )
    .into_response())
}

impl Sent {
    fn command(&self, text: String) -> Result<Command, Refusal> {
        let name = self.rename.trim().to_owned();
        let action = if roster_file::is_character_file(&text) {
            let (replace, hidden) = (self.replace, self.hidden);
            ImportCharacter {
                text,
                replace,
                name,
                hidden,
            }
            .into()
        } else if self.replace || self.hidden || !name.is_empty() {
            return Err(Refusal::bad_value(
                "Renaming, replacing and hiding are for a character file, and this is a roster.",
                "Clear those options. To hide someone, give the roster a column called Hidden.",
            ));
        } else {
            ImportRoster { text }.into()
        };
        Ok(Command {
            action: Some(action),
            scene: self.place.clone(),
            force: self.force,
            ..Command::default()
        })
    }
}

fn unreadable(why: Unreadable) -> Refusal {
    match why {
        Unreadable::WhichSheet(sheets) => {
            let hint = format!("Name one: {}.", names::list(&sheets, "or"));
            Refusal::bad_value("Which of the workbook’s sheets is the roster?", hint)
                .with("parameter", "sheet")
        }
        Unreadable::Because(why) => {
            let hint = "Save it as CSV or xlsx, or paste its cells in.";
            Refusal::bad_value(format!("That cannot be read: {why}."), hint)
                .with("parameter", "roster")
        }
    }
}

fn newcomers(commit: &Commit) -> usize {
    let facts = commit.events.iter().filter_map(|event| event.fact.as_ref());
    facts
        .filter(|fact| matches!(fact, Fact::CharacterAdded(_)))
        .count()
}

/// Who will be on which side, which a roster often forgets to say.
fn sides(commit: &Commit) -> Markup {
    let mut sides = BTreeMap::<&str, Vec<&str>>::new();
    for event in &commit.events {
        if let Some(Fact::CharacterAdded(added)) = &event.fact {
            sides.entry(&added.side).or_default().push(&added.name);
        }
    }
    html! {
        @for (side, members) in &sides {
            p { b { @if side.is_empty() { "On no side, and so against everyone" } @else { "With the " bdi { (side) } } ": " } (members.join(", ")) }
        }
        @if !sides.is_empty() { p.faint { "A column called Side says otherwise." } }
    }
}

/// Its button is one of the form's that asked for it.
fn preview(commit: &Commit, digest: &str, has_changed: bool) -> Markup {
    html! {
        .preview {
            h3 { "Preview" }
            @if has_changed { p.refusal { strong { "This is not what was last previewed." } " Look it over again." } }
            p.faint { "Nobody has been added yet. Any dice will fall differently." }
            (sides(commit))
            .told tabindex="0" role="group" aria-label="What would happen" { (told(commit)) }
            .buttons {
                button.primary name="previewed" value=(digest) {
                    @match newcomers(commit) {
                        0 => "Bring them in",
                        count => { "Add " (names::counted(count, "character")) },
                    }
                }
            }
        }
    }
}

fn added(seated: &Seated, commit: &Commit) -> Markup {
    html! {
        p.added {
            b { @match newcomers(commit) { 0 => "They are in.", count => { "Added " (names::counted(count, "character")) "." } } }
            " " a href=(seated.address.link("/cast")) { "See the cast" }
        }
    }
}

/// One for a file and one for pasting. `here` is the scene to offer first.
pub fn forms(scenes: &[Named], here: &str) -> Markup {
    let rest = |takes_workbooks: bool| {
        html! {
            label.field { span { "They join" } select name="place" { (parts::options(scenes, here)) } }
            details {
                summary { "More options" }
                .stack {
                    @if takes_workbooks { .field data-field="sheet" { label for="sheet" { "Which sheet of a workbook" } input #sheet name="sheet" autocomplete="off"; } }
                    (parts::tick("force", "Pass over the rules’ objections, as an override"))
                    fieldset.stack.field {
                        legend { "For a character file" }
                        label.field { span { "Under another name" } input name="rename" autocomplete="off"; }
                        (parts::tick("replace", "In place of whoever has that name"))
                        (parts::tick("hidden", "Hidden from the players"))
                    }
                }
            }
            .buttons { button { "Preview" } }
            div data-answer role="status" {}
        }
    };
    html! {
        .panels {
            section.panel {
                h2 { "Drop a file in" }
                form.stack #roster-file data-post="/roster/file" data-key="roster file" data-most=(MAX_FILE) {
                    .field data-field="roster" {
                        label for="file" { "Roster or character file" }
                        input.drop #file type="file" required aria-describedby="file-note";
                        small #file-note {
                            "A spreadsheet (xlsx, CSV or TSV) with a column called Name, stat blocks, or a file saved below. At most "
                            (size(MAX_FILE)) ", with " (size(MAX_TEXT as u64)) " of text."
                        }
                    }
                    (rest(true))
                }
            }
            section.panel {
                h2 { "Or paste" }
                form.stack #roster-text data-post="/roster/text" data-key="roster text" {
                    .field data-field="roster" {
                        label for="pasted" { "Cells or stat blocks" }
                        textarea #pasted name="text" rows="5" required spellcheck="false" aria-describedby="pasted-note" {}
                        small #pasted-note { "Cells from a spreadsheet, with their headings, or stat blocks from a forum. At most " (size(MAX_TEXT as u64)) "." }
                    }
                    (rest(false))
                }
            }
        }
    }
}
