//! Who is calling, and how much they may ask.

pub(crate) mod caller;
pub(crate) mod limits;
