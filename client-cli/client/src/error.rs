//! Why a call did not succeed.

use std::collections::HashMap;
use std::time::Duration;

use http::StatusCode;
use longbox_proto::ERROR_DOMAIN;
use longbox_proto::v1::{CallError, ErrorReason};
use tonic::{Code, ConnectError, Status};
use tonic_types::StatusExt;

use crate::Address;

/// How tonic, rustls and h2 say that the other end speaks no HTTP/2. tonic's error is a private type.
const NO_HTTP2: [&str; 3] = [
    "HTTP/2 was not negotiated",
    "NoApplicationProtocol",
    "frame with invalid size",
];

/// Why a call did not succeed.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a server's address.
    #[error("`{address}` is not a server's address: {why}.")]
    BadAddress {
        /// The text.
        address: String,
        /// What is wrong with it.
        why: &'static str,
    },
    /// The token cannot be sent in a header.
    #[error("The token holds characters that no token has.")]
    MalformedToken,
    /// No connection could be made, so nothing was sent.
    #[error("Cannot reach a server at {address}: {cause}.")]
    Unreachable {
        /// Where the server was looked for.
        address: Address,
        /// What the network said.
        cause: String,
    },
    /// The connection dropped or fell silent. A command may have landed all the same.
    #[error("Lost the connection to the server: {0}.")]
    Lost(String),
    /// What is at the address speaks no HTTP/2, as with a proxy that is set up for pages alone.
    #[error("What answers at that address does not speak HTTP/2, which gRPC needs.")]
    NoHttp2,
    /// A proxy, or some other web server, answered in the server's place.
    #[error("{} answered in the server's place: HTTP {status}.", proxy(name.as_deref()))]
    Proxy {
        /// What it answered.
        status: StatusCode,
        /// What it calls itself.
        name: Option<String>,
    },
    /// The server answered with an error.
    #[error("{}", .0.message)]
    Server(ServerError),
}

/// An error as the server gave it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerError {
    /// The gRPC code.
    pub code: Code,
    /// For programs; `Unspecified` if there was none, or it is newer than this library.
    pub reason: ErrorReason,
    /// For people.
    pub message: String,
    /// Further facts, such as `hint` and `rule`.
    pub metadata: HashMap<String, String>,
}

fn proxy(name: Option<&str>) -> String {
    name.map_or("A proxy".to_owned(), |name| format!("A proxy ({name})"))
}

impl Error {
    pub(crate) fn in_connecting(address: &Address, error: &tonic::transport::Error) -> Self {
        let cause = root_cause(error);
        if means_no_http2(&cause) {
            return Self::NoHttp2;
        }
        Self::Unreachable {
            address: address.clone(),
            cause,
        }
    }

    /// The reason that the server gave, if the error is the server's.
    pub fn reason(&self) -> Option<ErrorReason> {
        match self {
            Self::Server(error) => Some(error.reason),
            _ => None,
        }
    }

    /// Whether the same request may succeed if it is sent again.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::Unreachable { .. } | Self::Lost(_) => true,
            // A server with too many connections says so in HTTP/1.
            Self::NoHttp2 => true,
            // Those that gRPC maps to `UNAVAILABLE`.
            Self::Proxy { status, .. } => matches!(status.as_u16(), 429 | 502..=504),
            // The server's word covers reasons that are newer than this library.
            Self::Server(error) => {
                error.reason.is_transient()
                    || error.metadata.get("retry").is_some_and(|it| it == "true")
            }
            _ => false,
        }
    }

    /// How long the server asks us to wait.
    pub fn retry_after(&self) -> Option<Duration> {
        let Self::Server(error) = self else {
            return None;
        };
        error
            .metadata
            .get("retry_after_ms")?
            .parse()
            .ok()
            .map(Duration::from_millis)
    }

    /// Whether the server weighed the request and said no, which logs nothing. A bad token, a lost
    /// connection and a fault in the server are not refusals.
    pub fn is_refusal(&self) -> bool {
        let Self::Server(error) = self else {
            return false;
        };
        matches!(
            error.code,
            Code::InvalidArgument
                | Code::NotFound
                | Code::AlreadyExists
                | Code::FailedPrecondition
                | Code::Aborted
                | Code::OutOfRange
                | Code::PermissionDenied
        ) || error.reason == ErrorReason::RequestTooLarge
    }
}

impl From<Status> for Error {
    fn from(status: Status) -> Self {
        if let Some(ours) = causes(&status).find_map(|it| it.downcast_ref::<Self>()) {
            return ours.clone();
        }
        let info = (status.get_details_error_info()).filter(|info| info.domain == ERROR_DOMAIN);
        // tonic reports a broken connection with these codes. The server's own use of them always
        // comes with an ErrorInfo.
        let transport = matches!(
            status.code(),
            Code::Unavailable
                | Code::Unknown
                | Code::Cancelled
                | Code::DeadlineExceeded
                | Code::Internal
        );
        if info.is_none() && transport {
            let source = std::error::Error::source(&status);
            return match source.map_or_else(|| status.message().to_owned(), root_cause) {
                cause if means_no_http2(&cause) => Self::NoHttp2,
                cause => Self::Lost(cause),
            };
        }
        let reason = (info.as_ref()).and_then(|info| ErrorReason::from_name(&info.reason));
        Self::Server(ServerError {
            code: status.code(),
            reason: reason.unwrap_or_default(),
            message: match status.message() {
                "" => format!("{}.", status.code().description()),
                message => message.to_owned(),
            },
            metadata: info.map(|info| info.metadata).unwrap_or_default(),
        })
    }
}

impl From<CallError> for Error {
    fn from(error: CallError) -> Self {
        Self::Server(ServerError {
            code: error.code.into(),
            reason: ErrorReason::from_name(&error.reason).unwrap_or_default(),
            message: error.message,
            metadata: error.metadata,
        })
    }
}

/// What the network said, if a request failed for want of a connection and so was never sent.
pub(crate) fn failure_to_connect(status: &Status) -> Option<String> {
    let failure = causes(status).find(|it| it.is::<ConnectError>());
    failure.map(root_cause)
}

fn causes(status: &Status) -> impl Iterator<Item = &(dyn std::error::Error + 'static)> {
    std::iter::successors(std::error::Error::source(status), |it| it.source())
}

fn means_no_http2(cause: &str) -> bool {
    NO_HTTP2.iter().any(|words| cause.contains(words))
}

/// The outer layers say only "transport error".
fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

#[cfg(test)]
mod tests {
    use tonic_types::ErrorDetails;

    use super::*;

    fn from_server(code: Code, reason: &str) -> Error {
        let details = ErrorDetails::with_error_info(reason, ERROR_DOMAIN, HashMap::new());
        Status::with_error_details(code, "No.", details).into()
    }

    #[test]
    fn errors_are_refusals_or_transient_or_neither() {
        for (error, refusal, transient) in [
            (
                from_server(Code::FailedPrecondition, "NO_FIGHT"),
                true,
                false,
            ),
            (from_server(Code::NotFound, "A_NEWER_REASON"), true, false),
            (from_server(Code::Unavailable, "SHUTTING_DOWN"), false, true),
            (Status::unknown("broken pipe").into(), false, true),
            (
                from_server(Code::Unauthenticated, "BAD_TOKEN"),
                false,
                false,
            ),
            (
                from_server(Code::Unavailable, "STORE_STOPPED"),
                false,
                false,
            ),
            (from_server(Code::Internal, "INTERNAL"), false, false),
        ] {
            assert_eq!(error.is_refusal(), refusal, "{error:?}");
            assert_eq!(error.is_transient(), transient, "{error:?}");
        }
    }
}
