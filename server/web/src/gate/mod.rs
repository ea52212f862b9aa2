//! What stands before every page: whose request it is, what it must show, and how it is refused.

pub mod cookies;
pub mod door;
pub mod guard;
pub mod headers;
pub mod problem;
pub mod unknown;
