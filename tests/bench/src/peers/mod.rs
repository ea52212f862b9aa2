//! What longbox is compared with. Each store syncs before it replies, and is reached over loopback TCP.

pub mod floors;
pub mod postgres;
pub mod redis;
pub mod umadb;

use longbox_ledger::Hash;

/// Text that no peer can shrink.
pub fn payload(bytes: usize) -> String {
    let hashes = (0_u64..).map(|number| Hash::of(&number.to_be_bytes()).0);
    let letters = hashes.flatten().filter(u8::is_ascii_alphanumeric);
    letters.take(bytes).map(char::from).collect()
}
