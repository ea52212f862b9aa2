//! Sealed, hash-chained commits, the archive that carries them, and checking both.
//!
//! A commit is encoded once. Those same bytes are stored, hashed and exported, because prost drops
//! fields it does not know and protobuf has no canonical form. Nothing here does I/O of its own or
//! needs any game's schema.

pub mod archive;
pub mod audit;
pub mod backup;
mod fault;
mod hash;
mod opened;
pub mod picture;
mod record;
mod sealed;
mod wire;

pub use fault::{FORMAT, Fault};
pub use hash::Hash;
pub use opened::{ClosedPart, Holds, OpenPart, Opened};
pub use sealed::{Hashed, Link, SALT_BYTES, Sealed};

use longbox_proto::v1::DiceStream;

/// Each screened roll takes a block of this many counters, more than any roll needs.
pub const SCREENED_BLOCK: u64 = 1 << 16;

/// Where a stream's counter stands once a roll has brought it to `counter`.
///
/// A player sees the counters of their own secret rolls. Without whole blocks, the gap between two
/// would tell them how many dice a hidden roll took, and so whether it exploded or was rerolled.
pub fn counter_after_roll(stream: DiceStream, counter: u64) -> u64 {
    match stream {
        DiceStream::Open => counter,
        _ => counter
            .checked_next_multiple_of(SCREENED_BLOCK)
            .unwrap_or(u64::MAX),
    }
}
