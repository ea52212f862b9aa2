//! End-to-end tests: the real server on loopback, the real CLI and real sled.

#![allow(clippy::unwrap_used)]

mod harness;

mod cli;
mod commands;
mod crashes;
mod fair_dice;
mod projections;
mod scenarios;
mod serving;
mod streams;
