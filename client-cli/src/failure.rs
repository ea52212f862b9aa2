//! How a run goes wrong: what the user is told, and the exit status.

use std::collections::HashMap;
use std::io;

use longbox_proto::v1::ErrorReason;

use longbox_client as client;

/// What sort of failure it is, which settles the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The server weighed the request and said no.
    Refused,
    /// A check did not hold, or something broke.
    Failed,
    /// The client's own verbs or flags were misused.
    Usage,
    /// The server could not be reached, or was lost.
    Unreachable,
    /// Whoever was reading the output has stopped, which is no fault.
    OutputClosed,
}

/// Why a run stops, with what to do next.
#[derive(Debug)]
pub struct Failure {
    /// What sort it is.
    pub kind: Kind,
    /// The server's reason, if the failure is the server's.
    pub reason: Option<ErrorReason>,
    /// The server's facts for programs.
    pub metadata: HashMap<String, String>,
    pub message: String,
    /// The labelled lines that follow the message.
    pub notes: Vec<(&'static str, String)>,
}

impl Failure {
    fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self {
            kind,
            reason: None,
            metadata: HashMap::new(),
            message: message.into(),
            notes: Vec::new(),
        }
    }

    /// A check did not hold, or something broke.
    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(Kind::Failed, message)
    }

    /// The client's own verbs or flags were misused.
    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Kind::Usage, message)
    }

    /// Standard output could not be written.
    pub fn output(error: &io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::BrokenPipe => Kind::OutputClosed,
            _ => Kind::Failed,
        };
        Self::new(kind, format!("Cannot write the output: {error}."))
    }

    /// Adds a next step.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.notes.push(("Hint", hint.into()));
        self
    }

    /// Says which line of a script failed.
    pub fn in_script(mut self, script: &str, number: usize, line: &str) -> Self {
        self.kind = match self.kind {
            // The fault is in the script, not in how `run` was called.
            Kind::Usage => Kind::Failed,
            // Unlike a listing, a script that is cut short has left its work undone.
            Kind::OutputClosed => Kind::Failed,
            kind => kind,
        };
        let place = format!("line {number} of {script}: {}", line.trim());
        self.notes.insert(0, ("At", place));
        self
    }

    /// The cause, as a sentence.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl From<client::Error> for Failure {
    fn from(error: client::Error) -> Self {
        use client::Error::{
            BadAddress, Lost, MalformedToken, NoHttp2, Proxy, Server, Unreachable,
        };
        let kind = match &error {
            BadAddress { .. } | MalformedToken => Kind::Usage,
            Proxy { .. } => Kind::Unreachable,
            error if error.is_transient() => Kind::Unreachable,
            error if error.is_refusal() => Kind::Refused,
            _ => Kind::Failed,
        };
        let mut failure = Self::new(kind, error.to_string());
        failure.reason = error.reason();
        match error {
            BadAddress { .. } => failure.hint("Write it as HOST:PORT, such as 127.0.0.1:7420."),
            MalformedToken => failure.hint("Copy it again, whole and on one line."),
            // These are rustls's words.
            Unreachable { cause, .. } if cause.contains("certificate") => failure.hint(
                "Use the host name that its certificate is for. To trust a private one, set SSL_CERT_FILE to its PEM file.",
            ),
            Unreachable { cause, .. } if cause.contains("corrupt message") => {
                failure.hint("That port has no TLS, so leave out https://.")
            }
            Unreachable { .. } => failure.hint(
                "Start one with `longbox-server`, or name another with --server or LONGBOX_SERVER.",
            ),
            Lost(_) => failure.hint("Check that `longbox-server` is running at that address."),
            NoHttp2 => failure.hint(
                "Check the port, and whether it needs https://. A proxy must have HTTP/2 on and pass gRPC. The server also answers so when it has too many connections.",
            ),
            Proxy { status, .. } => failure.hint(past_proxy(status.as_u16())),
            Server(error) => {
                for (label, key) in [("Rule", "rule"), ("Hint", "hint")] {
                    let note = error.metadata.get(key).filter(|note| !note.is_empty());
                    failure.notes.extend(note.map(|note| (label, note.clone())));
                }
                failure.metadata = error.metadata;
                failure
            }
            _ => failure,
        }
    }
}

/// The next step, when a proxy has answered with an HTTP status.
fn past_proxy(status: u16) -> &'static str {
    match status {
        300..=399 => {
            "It redirects, which gRPC cannot follow. Give the final address, with https://."
        }
        401 | 403 | 407 => {
            "The proxy refuses this caller. It must let gRPC through, with its authorization header unchanged."
        }
        413 => "The proxy limits uploads. In nginx, raise client_max_body_size.",
        429 => "The proxy limits calls or connections. Wait a moment, and try again.",
        502 | 503 => {
            "It cannot reach longbox-server. Check that the server is running, at the address that the proxy has for it."
        }
        408 | 504 => "It gave up waiting for the server. In nginx, raise grpc_read_timeout.",
        _ => {
            "Check the address. A proxy must pass gRPC on as HTTP/2: with grpc_pass in nginx, or h2c:// in Caddy."
        }
    }
}
