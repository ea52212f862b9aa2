//! Sealed, hash-chained commits, the archive that carries them, and checking both.
//!
//! A commit is encoded once. Those same bytes are stored, hashed and exported, because prost drops
//! fields it does not know and protobuf has no canonical form. Nothing here does I/O of its own or
//! needs any game's schema.

pub mod archive;
pub mod audit;
mod hash;
mod sealed;

pub use hash::Hash;
pub use sealed::{FORMAT, Fault, Link, SALT_BYTES, Sealed};
