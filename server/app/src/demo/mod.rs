//! The campaigns that `--demo` adds.

use std::fmt::Write;
use std::net::SocketAddr;

use longbox_campaign::{Caller, Library};
use longbox_proto::line;
use longbox_proto::v1::{CreateCampaignRequest, RunLineRequest};
use longbox_rules::{Reason, Refusal};

use crate::config::{Config, DEFAULT_ADDRESS};

struct Demo {
    name: &'static str,
    game: &'static str,
    /// Table lines. A comment that starts with `#>` is a line for the newcomer to try.
    script: &'static str,
    story: &'static str,
}

const DEMOS: &[Demo] = &[Demo {
    name: "demo",
    game: "golden-heroes",
    script: include_str!("golden-heroes.lb"),
    story: "a Golden Heroes fight is under way at the Tidewater Mint",
}];

/// Adds each demo campaign that is not there yet, and says what to type next.
pub async fn set_up(
    library: &Library,
    config: &Config,
    address: SocketAddr,
) -> Result<String, Refusal> {
    let mut greeting = String::new();
    for demo in DEMOS {
        demo.play(library).await?;
        let _ = writeln!(
            greeting,
            "\nIn the campaign `{}`, {}. In another terminal, try:\n",
            demo.name, demo.story
        );
        if address.to_string() != DEFAULT_ADDRESS {
            let _ = writeln!(greeting, "    export LONGBOX_SERVER=http://{address}");
        }
        if std::env::var_os("LONGBOX_ADMIN_TOKEN").is_some() {
            greeting
                .push_str("    export LONGBOX_TOKEN=...    # the server's LONGBOX_ADMIN_TOKEN\n");
        } else if let Some(folder) = &config.data {
            let file = std::path::absolute(folder)
                .unwrap_or_else(|_| folder.clone())
                .join("admin.token");
            let _ = writeln!(
                greeting,
                "    export LONGBOX_TOKEN=$(cat {})",
                line::quote(&file.to_string_lossy())
            );
        }
        let _ = writeln!(greeting, "    longbox campaign use {}", demo.name);
        for suggestion in demo
            .script
            .lines()
            .filter_map(|line| line.strip_prefix("#> "))
        {
            let _ = writeln!(greeting, "    longbox {suggestion}");
        }
    }
    greeting
        .push_str("\nIn a checkout, `cargo longbox` stands for `longbox` until you install it.\n");
    Ok(greeting)
}

impl Demo {
    /// Every request has a fixed id, so a start that was interrupted is finished by the next one.
    async fn play(&self, library: &Library) -> Result<(), Refusal> {
        let create = CreateCampaignRequest {
            name: self.name.to_owned(),
            game: self.game.to_owned(),
            request_id: "demo".to_owned(),
        };
        let campaign = library.create(&Caller::Admin, create).await?;
        let lines = self
            .script
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        for (revision, line) in (1..).zip(lines) {
            let request = RunLineRequest {
                line: line.to_owned(),
                request_id: format!("demo-{revision}"),
                expected_revision: Some(revision),
                ..RunLineRequest::default()
            };
            match campaign.run_line(&Caller::Admin, request).await {
                Ok(_) => {}
                // It has been played in since, or another release set it up: leave it as it is.
                Err(refusal)
                    if matches!(
                        refusal.reason,
                        Reason::StaleRevision | Reason::RequestIdReused
                    ) =>
                {
                    break;
                }
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(())
    }
}
