//! Who is asking, and the tokens that say so.

use std::net::IpAddr;

use longbox_ledger::Hash;
use longbox_proto::{BOT_TOKEN_PREFIX, SEAT_TOKEN_PREFIX as PREFIX};
use longbox_rules::{Reason, Refusal};
use longbox_store::LogId;
use serde::{Deserialize, Serialize};

use crate::Outside;

/// The fewest hexadecimal digits in a bot's token. Its hash is public, so it must be past guessing.
const BOT_TOKEN_DIGITS: usize = 40;

/// What a request offers. It is worth nothing until the [`Library`](crate::Library) has made a [`Caller`] of it.
#[derive(Clone)]
pub enum Credentials {
    /// The admin's token, which has been checked.
    Admin,
    /// Any other token.
    Token {
        /// As it was sent.
        token: String,
        /// The seat that a bridge says it is speaking for.
        speaker: Option<Speaker>,
        /// Where it came from.
        address: IpAddr,
    },
}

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
    pub(crate) campaign: Bound,
    pub(crate) token_hash: Hash,
    /// For a bridge, the seat that it is speaking for.
    pub(crate) speaker: Option<Speaker>,
    /// Where it was found to be an organiser's, which makes it good for the campaigns that they made.
    pub(crate) home: Option<Home>,
}

/// An organiser's seat in their home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Home {
    pub campaign: u64,
    pub seat: u32,
}

/// Which campaign a pass is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bound {
    To(LogId),
    /// A bot's token names none, so it is checked once its request does. It came from this address.
    NotYet(IpAddr),
}

/// How a bridge names the seat that it is speaking for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Speaker {
    /// By the seat's name.
    Named(String),
    /// By the outside id that the seat was enrolled with.
    Enrolled(String),
}

impl Pass {
    /// A token starts with its campaign's id, so that it is good for that one and no other.
    pub(crate) fn from_token(token: &str, speaker: Option<Speaker>) -> Result<Self, Refusal> {
        let id = token
            .strip_prefix(PREFIX)
            .and_then(|rest| u64::from_str_radix(rest.get(..16)?, 16).ok());
        Ok(Self {
            campaign: Bound::To(LogId(id.ok_or_else(bad_token)?)),
            token_hash: Hash::of(token.as_bytes()),
            speaker,
            home: None,
        })
    }
}

impl Caller {
    /// The holder of a bot's token, if `token` has that form. Anyone can make one, so it is worth
    /// nothing until the [`Library`](crate::Library) finds its seat in a campaign.
    pub(crate) fn bot(token: &str, speaker: Option<Speaker>, address: IpAddr) -> Option<Self> {
        let digits = token.strip_prefix(BOT_TOKEN_PREFIX)?;
        let is_sound =
            digits.len() >= BOT_TOKEN_DIGITS && digits.bytes().all(|it| it.is_ascii_hexdigit());
        is_sound.then(|| {
            Self::Seat(Pass {
                campaign: Bound::NotYet(address),
                token_hash: Hash::of(token.as_bytes()),
                speaker,
                home: None,
            })
        })
    }

    pub(crate) fn has_speaker(&self) -> bool {
        matches!(self, Self::Seat(pass) if pass.speaker.is_some())
    }

    /// `None` unless it is an organiser.
    pub(crate) fn home(&self) -> Option<Home> {
        match self {
            Self::Admin => None,
            Self::Seat(pass) => pass.home,
        }
    }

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

/// The same whether or not the campaign exists.
pub(crate) fn bot_not_let_in() -> Refusal {
    Refusal::new(
        Reason::BadToken,
        "No campaign of that name has let this bot in, or it has been put out.",
        "Check the name, and ask its referee to give `bot NAME KEY` with this bot's key.",
    )
}

pub(crate) fn bot_names_no_campaign() -> Refusal {
    Refusal::new(
        Reason::BadUsage,
        "A bot's token is for no one campaign, so each of its requests must name one.",
        "Ask the referee for the campaign's name.",
    )
}
