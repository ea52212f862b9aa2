//! `longbox invite`.

use clap::ArgGroup;
use longbox_proto::v1::{CreateSeatRequest, RenewSeatRequest, SeatRole, SeatTies};

use crate::failure::Failure;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::show::{self, Text, style};

/// Give someone a seat, and print how they join
///
/// The seat is a player's unless a flag says otherwise. `seats` lists them, `seat` changes one and
/// `revoke` takes one away.
#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("role").args(["plays", "referee", "spectator", "bridge", "renew"]))]
pub struct Args {
    /// What to call the seat: usually the person's name
    name: String,
    /// A character that they play; may be repeated
    #[arg(long, value_name = "CHARACTER")]
    plays: Vec<String>,
    /// A scene that they referee, while they are a player elsewhere; may be repeated
    #[arg(long, value_name = "SCENE", conflicts_with_all = ["referee", "spectator", "bridge", "renew"])]
    referee_of: Vec<String>,
    /// They see every secret and give any command
    #[arg(long)]
    referee: bool,
    /// They only watch
    #[arg(long)]
    spectator: bool,
    /// The seat is for a chat bot, which speaks for other seats
    #[arg(long)]
    bridge: bool,
    /// A seat that the bridge speaks for; may be repeated
    #[arg(long = "for", value_name = "SEAT", requires = "bridge")]
    speaks_for: Vec<String>,
    /// A side whose sheets they see, such as heroes; may be repeated
    #[arg(long = "side", value_name = "SIDE", conflicts_with = "renew")]
    sides: Vec<String>,
    /// Give a seat that exists a new token, and end its old one
    #[arg(long)]
    renew: bool,
}

impl Args {
    fn role(&self) -> SeatRole {
        let flags = [
            (self.referee, SeatRole::Referee),
            (self.spectator, SeatRole::Spectator),
            (self.bridge, SeatRole::Bridge),
        ];
        flags
            .into_iter()
            .find(|(given, _)| *given)
            .map_or(SeatRole::Player, |(_, role)| role)
    }
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let (client, campaign) = (session.client(options).await?, session.campaign(options));
    let invitation = if args.renew {
        client
            .renew(RenewSeatRequest {
                campaign,
                seat: args.name,
            })
            .await?
    } else {
        let request_id = super::request_id(options);
        let request = CreateSeatRequest {
            campaign,
            role: args.role().into(),
            name: args.name,
            ties: Some(SeatTies {
                characters: args.plays,
                sides: args.sides,
                speaks_for: args.speaks_for,
                refereed_scenes: args.referee_of,
            }),
            request_id: request_id.clone(),
        };
        client
            .invite(request)
            .await
            .map_err(|error| super::unanswered(error, &request_id))?
    };

    let mut page = show::page();
    match options.format() {
        Format::Json => return show::print_json("Invitation", [&invitation]),
        Format::Quiet => page.value(&invitation.token),
        Format::Readable => {
            let listing = invitation.seat.unwrap_or_default();
            let name = listing.seat.unwrap_or_default().name;
            let seated = format!(
                " has a seat in {}, as {}.",
                invitation.campaign, listing.description
            );
            page.line(Text::new(style::STRONG, &name).plain(seated));
            page.line(Text::from(
                "Send them the link, or the command, in private; they are shown only once:",
            ));
            page.gap();
            let (server, url) = match invitation.server_url.parse() {
                Ok(public) => (public, invitation.server_url),
                Err(_) => {
                    let called = &session.settings.server;
                    (called.clone(), called.to_string())
                }
            };
            let link = format!("{url}/#{}", invitation.token);
            page.value(&format!("    {link}"));
            page.value(&format!(
                "    longbox join {}",
                super::join::invitation(&invitation.token, &server)
            ));
            page.gap();
            show::qr_code(&mut page, &link);
            if server.is_loopback() {
                page.gap();
                let advice = "That address works on this machine alone. For others, start the server with --public-url; or with --share, and invite them with --server and its address.";
                page.line(Text::new(style::FAINT, advice));
            }
        }
    }
    show::print(&page)
}
