//! The real `longbox-discord` between a real server and a stand-in for Discord.

mod club;
mod commands;
mod fights;
mod refusals;
mod restarts;
mod secrecy;
mod stand_in;
