//! Any verb that is not the client's: the server reads the line.

use longbox_proto::line;
use longbox_proto::v1::{ErrorReason, RunLineRequest, RunLineResponse};

use crate::failure::{Failure, Kind};
use crate::options::{Format, Options};
use crate::session::Session;
use crate::show;
use crate::verbs::invocation::own_verb_like;

/// Sends a line and prints the reply.
pub async fn perform(
    words: &[String],
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    let sent = send(words, options, session).await;
    let reply = sent.map_err(|failure| suggest_own_verb(failure, words))?;
    if reply.repeated && options.format() == Format::Readable {
        show::notice("This request was answered before; nothing new was logged.");
    }
    show::print_reply(&reply, options.format())
}

/// Sends a line word for word.
pub async fn send(
    words: &[String],
    options: &Options,
    session: &mut Session,
) -> Result<RunLineResponse, Failure> {
    let request = request(words, options, session);
    let request_id = request.request_id.clone();
    let reply = session.run_line(options, request).await?;
    reply.map_err(|error| super::unanswered(error, &request_id))
}

/// Sends a line that is known to change nothing.
pub async fn ask(
    words: &[String],
    options: &Options,
    session: &mut Session,
) -> Result<RunLineResponse, Failure> {
    let request = request(words, options, session);
    Ok(session.run_line(options, request).await??)
}

fn request(words: &[String], options: &Options, session: &Session) -> RunLineRequest {
    RunLineRequest {
        campaign: session.campaign(options),
        line: line::join(words),
        request_id: super::request_id(options),
        expected_revision: options.expect_revision,
        ..RunLineRequest::default()
    }
}

/// The server cannot suggest verbs that it has never heard of. Nor does it read the verb at all if
/// there is no campaign, as there is none before `campagin new`.
pub fn suggest_own_verb(failure: Failure, words: &[String]) -> Failure {
    let unrecognised = failure.kind == Kind::Unreachable
        || matches!(
            failure.reason,
            Some(ErrorReason::UnknownVerb | ErrorReason::UnknownCampaign)
        );
    match words
        .first()
        .filter(|_| unrecognised)
        .and_then(|verb| own_verb_like(verb))
    {
        Some(verb) => failure.hint(format!("Did you mean `longbox {verb}`?")),
        None => failure,
    }
}
