//! Refusals as gRPC statuses.

use std::time::Duration;

use longbox_documents::render;
use longbox_proto::v1::{CallError, Markup};
use longbox_rules::{Reason, Refusal};
use tonic::{Code, Status};
use tonic_types::{ErrorDetail, ErrorInfo, RetryInfo, StatusExt};

/// The most bytes of a message or a hint. They travel in headers, which clients cap at about 8 KiB.
const MAX_TEXT: usize = 1000;

/// How long to wait before a retry, when the refusal does not say.
const USUAL_PAUSE: Duration = Duration::from_secs(1);

/// A refusal, with its reason and hint in an `ErrorInfo`, and a `RetryInfo` if it will pass.
pub fn status(refusal: Refusal) -> Status {
    let pause = refusal.reason.is_transient().then(|| {
        let stated = refusal
            .fact("retry_after_ms")
            .and_then(|it| it.parse().ok());
        stated.map_or(USUAL_PAUSE, Duration::from_millis)
    });
    let code = code(refusal.reason);
    let error = call_error(refusal);
    let info = ErrorInfo::new(error.reason, longbox_proto::ERROR_DOMAIN, error.metadata);
    // The `ErrorInfo` stays first, for clients that read no further.
    let details = std::iter::once(ErrorDetail::from(info))
        .chain(pause.map(|pause| RetryInfo::new(Some(pause)).into()));
    Status::with_error_details_vec(code, error.message, details)
}

/// The same, as a message.
pub fn call_error(refusal: Refusal) -> CallError {
    let (hint, retry) = (clipped(refusal.hint), refusal.reason.is_transient());
    let facts = (refusal.metadata.into_iter()).map(|(key, value)| (key, clipped(value)));
    let metadata = facts.chain([("hint", hint.clone()), ("retry", retry.to_string())]);
    CallError {
        reason: refusal.reason.name().to_owned(),
        message: clipped(refusal.message),
        hint,
        retry,
        code: code(refusal.reason).into(),
        metadata: metadata
            .map(|(key, value)| (key.to_owned(), value))
            .collect(),
    }
}

/// With the message and the hint in a markup too, if one is given.
pub fn rendered(refusal: Refusal, markup: Markup) -> Refusal {
    match render::refusal(&format!("{} {}", refusal.message, refusal.hint), markup) {
        text if text.is_empty() => refusal,
        text => refusal.with("rendered", text),
    }
}

fn clipped(mut text: String) -> String {
    if text.len() > MAX_TEXT {
        text.truncate(text.floor_char_boundary(MAX_TEXT));
        text.push('…');
    }
    text
}

/// `?` for a refusal in a service.
pub trait OrStatus<T> {
    /// The value, or the refusal's status.
    fn or_status(self) -> Result<T, Status>;
}

impl<T> OrStatus<T> for Result<T, Refusal> {
    fn or_status(self) -> Result<T, Status> {
        self.map_err(status)
    }
}

/// The gRPC code that goes with a reason.
pub fn code(reason: Reason) -> Code {
    use Reason::*;
    match reason {
        BadUsage | UnknownVerb | UnknownFlag | BadValue | UnknownChoice | BadNotation
        | ImpossibleFace | LeftoverDice | LimitExceeded | WrongGame | AmbiguousName
        | BadArchive => Code::InvalidArgument,
        UnknownCharacter | UnknownCampaign | UnknownSeat | UnknownScene | UnknownPicture => {
            Code::NotFound
        }
        NameTaken | RequestIdReused => Code::AlreadyExists,
        NotYourTurn | CannotAfford | AgainstTheRules | NoFight | FightRunning | PromptOpen
        | NoSuchPrompt | HistoryDiffers | NewerFormat | CampaignRetired | CampaignNotRetired
        | DiceNeeded | NothingToUndo | NothingToReveal | OtherScene | CommitInTheWay => {
            Code::FailedPrecondition
        }
        NothingToAmend | NothingToChange | NothingToRedo | CannotDecideAgain
        | ConfirmationNeeded => Code::FailedPrecondition,
        NoMap | OffTheMap | TooFar | OutOfSight | NoWayThrough => Code::FailedPrecondition,
        StaleRevision => Code::Aborted,
        FutureRevision => Code::OutOfRange,
        BadToken => Code::Unauthenticated,
        NotAllowed | NotEnrolled => Code::PermissionDenied,
        RequestTooLarge => Code::ResourceExhausted,
        RateLimited | TooManyStreams => Code::ResourceExhausted,
        ShuttingDown | StoreStopped | StoreUnavailable => Code::Unavailable,
        StoreDamaged => Code::DataLoss,
        TimedOut => Code::DeadlineExceeded,
        Internal | Unspecified => Code::Internal,
    }
}
