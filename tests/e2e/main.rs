//! End-to-end tests: the real server on loopback, the real CLI and real sled.

#![allow(clippy::unwrap_used)]

mod harness;

mod access;
mod archives;
mod backups;
mod changes;
mod claims;
mod cli;
mod commands;
mod completion;
mod crashes;
mod crowds;
mod damage;
mod fair_dice;
mod faults;
mod fixtures;
mod heavy_reads;
mod help;
mod identities;
mod layers;
mod limits;
mod lines;
mod manual;
mod mending;
mod odds;
mod operating;
mod projections;
mod prompts;
mod recaps;
mod recovery;
mod reference;
mod replay;
mod rosters;
mod rule_ids;
mod scenarios;
mod scene_referees;
mod scenes;
mod schema;
mod seats;
mod secrets;
mod serving;
mod setbacks;
mod simulation;
mod soak;
mod story;
mod streams;
mod tampering;
mod typed;
mod undo;
mod web;
mod wording;
