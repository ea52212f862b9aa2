//! End-to-end tests that need other programs: a browser, proxies, a terminal, PostgreSQL and system tools.

#![allow(clippy::unwrap_used)]

#[allow(dead_code, unused_imports)]
#[path = "../e2e/harness/mod.rs"]
mod harness;

mod authority;
mod browser;
mod certificates;
mod damage;
mod database_faults;
mod database_tables;
mod database_urls;
mod deadlines;
mod engines;
mod failover;
mod front;
mod fronted;
mod greeting;
mod journeys;
mod machine;
mod nodes;
mod page_fight;
mod page_following;
mod page_forms;
mod page_map;
mod page_presses;
mod page_seats;
mod page_sending;
mod person;
mod pgbouncer;
mod pictures;
mod postgres;
mod power;
mod proxy;
mod restores;
mod services;
mod shares;
mod shell;
mod space;
mod table;
mod tls;
mod tutorial;

use std::time::{Duration, Instant};

/// Looks at something until `holds` is true of it.
async fn eventually(
    what: &str,
    mut look: impl AsyncFnMut() -> String,
    holds: impl Fn(&str) -> bool,
) -> String {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        let seen = look().await;
        if holds(&seen) {
            return seen;
        }
        assert!(
            Instant::now() < deadline,
            "waited for {what}, and saw:\n{seen}"
        );
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}
