//! Replies laid out in lines and columns, for a terminal or a block of fixed-width text.

pub mod commit;
pub mod help;
pub mod style;
pub mod table;

mod choices;
mod history;
mod lists;
mod map;
mod notes;
mod odds;
mod page;
mod reply;
mod sheet;
mod text;

pub use page::{Columns, Page};
pub use reply::draw;
pub use text::Text;
