//! Who is asking, and the tokens that say so.

use longbox_ledger::Hash;
use longbox_proto::SEAT_TOKEN_PREFIX as PREFIX;
use longbox_rules::{Reason, Refusal};
use longbox_store::LogId;

use crate::Outside;

/// The holder of a token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caller {
    /// The server's admin.
    Admin,
    /// Someone with a seat's token. It is looked up on every use, so revoking it is felt at once.
    Seat(Pass),
}

/// What is kept of a seat's token while its call lasts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pass {
    pub(crate) campaign: LogId,
    pub(crate) token_hash: Hash,
    /// For a bridge, the seat that it is speaking for.
    pub(crate) speaker: Option<String>,
}

impl Pass {
    /// A token starts with its campaign's id, so that it is good for that one and no other.
    pub(crate) fn from_token(token: &str, speaker: Option<String>) -> Result<Self, Refusal> {
        let id = token
            .strip_prefix(PREFIX)
            .and_then(|rest| u64::from_str_radix(rest.get(..16)?, 16).ok());
        Ok(Self {
            campaign: LogId(id.ok_or_else(bad_token)?),
            token_hash: Hash::of(token.as_bytes()),
            speaker,
        })
    }
}

impl Caller {
    pub(crate) fn admin_only(&self, what: &str) -> Result<(), Refusal> {
        match self {
            Self::Admin => Ok(()),
            Self::Seat(_) => Err(Refusal::new(
                Reason::NotAllowed,
                format!("Only the server's admin can {what}."),
                "Ask whoever runs the server.",
            )),
        }
    }
}

/// A new token for a seat of `campaign`.
pub(crate) fn new_token(campaign: LogId, outside: &dyn Outside) -> String {
    format!("{PREFIX}{campaign}{}", hex::encode(outside.random::<20>()))
}

pub(crate) fn bad_token() -> Refusal {
    Refusal::new(
        Reason::BadToken,
        "The token is not one of this server's, or its seat has been revoked.",
        "Ask your referee for a new invitation. The admin's token is in admin.token in the server's data folder.",
    )
}
