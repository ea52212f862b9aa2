//! What can be asked of a loaded campaign, besides giving it a typed command.

mod audit;
pub(crate) mod changes;
mod export;
mod filter;
mod following;
mod inbox;
mod inviting;
mod lines;
mod listing;
pub(crate) mod next_undo;
mod notes;
mod odds;
pub(crate) mod paging;
mod pictures;
pub(crate) mod preview;
mod prompts;
mod recounting;
mod rosters;
mod simulation;
pub(crate) mod subscription;
mod upload;
mod views;
