//! `longbox join` and `longbox leave`.

use longbox_proto::v1::GetCampaignResponse;

use crate::failure::Failure;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::settings;
use crate::show::{self, Text, style};
use longbox_client::{Address, Client};

/// Take the seat in an invitation, and save its server, token and campaign
#[derive(Debug, clap::Args)]
pub struct Args {
    /// As `longbox invite` printed it: TOKEN@HOST:PORT, or the link
    invitation: String,
}

/// What `join` takes.
pub fn invitation(token: &str, server: &Address) -> String {
    format!(
        "{token}@{}",
        server.to_string().trim_start_matches("http://")
    )
}

/// Performs `join`.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let from_link = args
        .invitation
        .trim()
        .split_once("/#")
        .map(|(server, token)| (token, server));
    let (token, server) = match from_link.or(args.invitation.trim().split_once('@')) {
        Some((token, server)) => (token, server.parse()?),
        None => (args.invitation.trim(), session.settings.server.clone()),
    };
    // Nothing is saved until the server has said that the token is good.
    let campaign = Client::connect(&server)
        .await?
        .with_token(token)?
        .campaign("")
        .await?;
    if let Some(replaced) = (session.settings).take_seat(server.clone(), token, &campaign.name)? {
        show::notice(format!(
            "This replaces your other seat on that server. Keep this line, which goes back to it: longbox join {}",
            invitation(&replaced, &server)
        ));
    }
    for name in [
        "LONGBOX_SERVER",
        "LONGBOX_TOKEN",
        settings::CAMPAIGN_VARIABLE,
    ] {
        if settings::variable(name).is_some() {
            show::notice(format!("{name} is set, and outranks what was saved."));
        }
    }
    let mut page = show::page();
    match options.format() {
        Format::Json => {
            return show::print_json(
                "GetCampaignResponse",
                [&GetCampaignResponse {
                    campaign: Some(campaign),
                }],
            );
        }
        Format::Quiet => {}
        Format::Readable => {
            let listing = campaign.seat.unwrap_or_default();
            let seated = format!(
                " as {}, {}.",
                listing.seat.unwrap_or_default().name,
                listing.description
            );
            page.line(
                Text::from("Joined ")
                    .and(style::STRONG, &campaign.name)
                    .plain(seated),
            );
            page.line(Text::new(
                style::FAINT,
                "`longbox status` shows the table and `longbox watch` follows it. You act as this seat until `longbox leave`.",
            ));
        }
    }
    show::print(&page)
}

/// Performs `leave`.
pub fn leave(session: &mut Session) -> Result<(), Failure> {
    session.settings.leave_seat()?;
    show::notice(format!(
        "Nothing is saved now for {}.",
        session.settings.server
    ));
    Ok(())
}
