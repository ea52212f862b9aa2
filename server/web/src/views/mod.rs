//! Markup. Everything goes through `maud`, which escapes it; nothing here is ever `PreEscaped`.

pub mod board;
pub mod chart;
pub mod feed;
pub mod frame;
pub mod reply;
pub mod sheet;
