//! Any verb that is not the client's: the server reads the line.

use longbox_proto::line;
use longbox_proto::v1::{ErrorReason, RunLineRequest, RunLineResponse};

use crate::failure::{Failure, Kind};
use crate::invocation::own_verb_like;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::show;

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
    let request_id = super::request_id(options);
    let request = RunLineRequest {
        campaign: session.campaign(options),
        line: line::join(words),
        request_id: request_id.clone(),
        expected_revision: options.expect_revision,
        ..RunLineRequest::default()
    };
    let reply = session.client(options).await?.run_line(request).await;
    reply.map_err(|error| super::unanswered(error, &request_id))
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
