//! Adding characters, and changing their sheets.

pub mod add;
pub mod args;
pub mod correct;
pub mod define;
pub mod grant;
pub mod roster;
