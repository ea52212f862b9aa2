//! Why a commit cannot be read.

/// The record format that this build writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// What is wrong with a commit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The bytes are not a commit.
    #[error("its bytes do not decode: {0}")]
    Malformed(String),
    /// A newer longbox wrote it.
    #[error("it is in format {0}, and this longbox reads only up to format {FORMAT}")]
    NewerFormat(u32),
    /// A public part was replaced by its digest.
    #[error("a public part is missing")]
    PublicPartWithheld,
    /// It is not the next revision.
    #[error("it is revision {found}, where revision {expected} belongs")]
    OutOfOrder {
        /// The revision that should come next.
        expected: u64,
        /// The one that did.
        found: u64,
    },
    /// It names another commit as the one before it.
    #[error("it does not follow from the commit before it")]
    ChainBroken,
}

impl From<prost::DecodeError> for Fault {
    fn from(error: prost::DecodeError) -> Self {
        Self::Malformed(error.to_string())
    }
}
