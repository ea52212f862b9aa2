//! The longbox API and record format, generated from its .proto files, with the little that every
//! client needs beside them: splitting a table line into words and laying out a commit.
//!
//! Any command or event message converts into its envelope with `.into()`:
//!
//! ```
//! use longbox_proto::v1::{Next, command::Action};
//!
//! let action: Action = Next {}.into();
//! assert_eq!(action.kind(), "next");
//! ```

pub mod cell;
pub mod deeds;
mod encoded;
mod fair_fight;
pub mod line;
pub mod odds;
mod prose;
pub mod refuse;
pub mod roster;
pub mod transcript;
pub mod waits;

pub use encoded::{
    EncodedSubmitResponse, EncodedSubmitStreamResponse, EncodedSubscribeManyResponse,
    EncodedSubscribeResponse,
};

/// The package `longbox.v1`: everything that is the same in every game.
#[allow(missing_docs, clippy::large_enum_variant)]
pub mod v1 {
    include!(concat!(env!("OUT_DIR"), "/longbox.v1.rs"));
}

/// Maps, which every game shares.
pub mod map {
    /// The package `longbox.map.v1`.
    #[allow(missing_docs)]
    pub mod v1 {
        include!(concat!(env!("OUT_DIR"), "/longbox.map.v1.rs"));
    }
}

/// Forgotten Futures.
pub mod forgotten_futures {
    /// The package `longbox.forgotten_futures.v1`.
    #[allow(missing_docs, clippy::large_enum_variant)]
    pub mod v1 {
        include!(concat!(env!("OUT_DIR"), "/longbox.forgotten_futures.v1.rs"));
    }
}

/// The FASERIP house rules.
pub mod faserip {
    /// The package `longbox.faserip.v1`.
    #[allow(missing_docs, clippy::large_enum_variant)]
    pub mod v1 {
        include!(concat!(env!("OUT_DIR"), "/longbox.faserip.v1.rs"));
    }
}

/// Golden Heroes.
pub mod golden_heroes {
    /// The package `longbox.golden_heroes.v1`.
    #[allow(missing_docs, clippy::large_enum_variant)]
    pub mod v1 {
        include!(concat!(env!("OUT_DIR"), "/longbox.golden_heroes.v1.rs"));
    }
}

/// The encoded `FileDescriptorSet` of every package, for reflection and the JSON mapping.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

/// The domain of every `ErrorInfo` that longbox sends.
pub const ERROR_DOMAIN: &str = "longbox";

/// What every seat's token starts with. Such a token is good for one campaign, and names it.
pub const SEAT_TOKEN_PREFIX: &str = "lbx_";

/// What every bot's token starts with. Such a token is good wherever the bot has been let in.
pub const BOT_TOKEN_PREFIX: &str = "lbb_";

impl v1::ErrorReason {
    /// The reason as `ErrorInfo` spells it, such as `NOT_YOUR_TURN`.
    pub fn name(self) -> &'static str {
        self.as_str_name().trim_start_matches("ERROR_REASON_")
    }

    /// Whether the same request may work after a pause.
    pub fn is_transient(self) -> bool {
        use v1::ErrorReason::{RateLimited, ShuttingDown, StoreUnavailable, TimedOut};
        matches!(
            self,
            ShuttingDown | TimedOut | StoreUnavailable | RateLimited
        )
    }

    /// The reason that `ErrorInfo` spells as `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::from_str_name(&format!("ERROR_REASON_{name}"))
    }
}

/// Lets a game keep a message in its state: serde sees the protobuf bytes. This is for snapshots,
/// and is not the JSON mapping.
macro_rules! snapshot_as_bytes {
    ($message:path) => {
        impl serde::Serialize for $message {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_bytes(&prost::Message::encode_to_vec(self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $message {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let bytes = serde_bytes::ByteBuf::deserialize(from)?;
                prost::Message::decode(bytes.as_slice()).map_err(serde::de::Error::custom)
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/glue.rs"));
