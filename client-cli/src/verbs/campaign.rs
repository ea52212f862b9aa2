//! `longbox campaign`.

use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{
    Campaign, Command, CreateCampaignRequest, ForkCampaignRequest, ForkCampaignResponse,
    GetCampaignResponse, ListCampaignsResponse, RetireCampaign, SubmitRequest,
};

use super::when;
use crate::failure::Failure;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::settings::{self, CAMPAIGN_VARIABLE};
use crate::show::{self, Text, style};

/// Start, fork, list, choose and retire campaigns
#[derive(Debug, clap::Subcommand)]
pub enum Args {
    /// Start a campaign, and make it the current one
    New {
        /// What to call it
        name: String,
        /// The game: golden-heroes, forgotten-futures or faserip
        #[arg(long)]
        game: String,
    },
    /// Start a what-if from the current campaign's history, and make it the current one
    Fork {
        /// What to call it
        name: String,
        /// Take the history up to this revision, bookmark or time
        #[arg(long, value_name = "WHEN", value_parser = when::moment)]
        at: Option<Moment>,
    },
    /// List the campaigns, marking the current one
    List,
    /// Make a campaign the current one
    Use {
        /// Its name, in any case
        name: String,
    },
    /// Close a campaign to commands; it can still be read and exported
    Retire {
        /// Its name
        name: String,
    },
    /// Open a retired campaign again
    Reopen {
        /// Its name
        name: String,
    },
    /// Remove a retired campaign for good
    Delete {
        /// Its name
        name: String,
    },
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    match args {
        Args::New { name, game } => start(name, game, options, session).await,
        Args::Fork { name, at } => fork(name, at, options, session).await,
        Args::List => list(options, session).await,
        Args::Use { name } => choose(&name, options, session).await,
        Args::Retire { name } => retire(name, false, options, session).await,
        Args::Reopen { name } => retire(name, true, options, session).await,
        Args::Delete { name } => {
            session
                .client(options)
                .await?
                .delete_campaign(&name)
                .await?;
            show::notice(format!("Deleted {name}."));
            Ok(())
        }
    }
}

async fn retire(
    campaign: String,
    reopen: bool,
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    let command = Some(Command {
        action: Some(RetireCampaign { reopen }.into()),
        ..Command::default()
    });
    let response = session
        .client(options)
        .await?
        .submit(SubmitRequest {
            campaign,
            command,
            ..SubmitRequest::default()
        })
        .await?;
    show::print_commits(
        response.commit.as_slice(),
        options.format(),
        show::Detail::Story,
    )
}

async fn start(
    name: String,
    game: String,
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    let request_id = super::request_id(options);
    let request = CreateCampaignRequest {
        name,
        game,
        request_id: request_id.clone(),
    };
    let reply = session
        .client(options)
        .await?
        .create_campaign(request)
        .await;
    let reply = reply.map_err(|error| super::unanswered(error, &request_id))?;
    let campaign = reply.campaign.clone().unwrap_or_default();
    founded(
        "Started",
        &campaign,
        ("CreateCampaignResponse", &reply),
        options,
        session,
    )
}

async fn fork(
    name: String,
    at: Option<Moment>,
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    let request_id = super::request_id(options);
    let request = ForkCampaignRequest {
        campaign: session.campaign(options),
        name,
        viewpoint: when::viewpoint(at, None),
        request_id: request_id.clone(),
    };
    let forked = session.client(options).await?.fork(request).await;
    let campaign = forked.map_err(|error| super::unanswered(error, &request_id))?;
    let reply = ForkCampaignResponse {
        campaign: Some(campaign.clone()),
    };
    founded(
        "Forked, and now using",
        &campaign,
        ("ForkCampaignResponse", &reply),
        options,
        session,
    )
}

/// Makes a new campaign the current one, and says so; with `--json`, as the named reply.
pub fn founded(
    how: &str,
    campaign: &Campaign,
    (reply_name, reply): (&str, &impl prost::Message),
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    // The campaign exists now, so failing to remember it must not read as failing to start it.
    if let Err(unsaved) = make_current(campaign, session) {
        show::notice(unsaved.message());
    }
    match options.format() {
        Format::Readable => announce(how, campaign),
        Format::Quiet => Ok(()),
        Format::Json => show::print_json(reply_name, [reply]),
    }
}

async fn choose(name: &str, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let campaign = session.client(options).await?.campaign(name).await?;
    make_current(&campaign, session)?;
    match options.format() {
        Format::Readable => announce("Using", &campaign),
        Format::Quiet => Ok(()),
        Format::Json => {
            let campaign = Some(campaign);
            show::print_json("GetCampaignResponse", [&GetCampaignResponse { campaign }])
        }
    }
}

async fn list(options: &Options, session: &mut Session) -> Result<(), Failure> {
    let campaigns = session.client(options).await?.campaigns().await?;
    let mut page = show::page();
    match options.format() {
        Format::Readable => show::campaigns(&mut page, &campaigns, &session.campaign(options)),
        Format::Quiet => campaigns.iter().for_each(|found| page.value(&found.name)),
        Format::Json => {
            let whole = ListCampaignsResponse {
                campaigns,
                next_page_token: String::new(),
            };
            return show::print_json("ListCampaignsResponse", [&whole]);
        }
    }
    show::print(&page)
}

fn make_current(campaign: &Campaign, session: &mut Session) -> Result<(), Failure> {
    let named = settings::variable(CAMPAIGN_VARIABLE);
    if let Some(other) = named.filter(|name| name.to_lowercase() != campaign.name.to_lowercase()) {
        show::notice(format!(
            "Later runs still use {other} while {CAMPAIGN_VARIABLE} is set."
        ));
    }
    session.settings.choose_campaign(&campaign.name)
}

fn announce(what: &str, campaign: &Campaign) -> Result<(), Failure> {
    let mut page = show::page();
    let text = Text::from(format!("{what} "))
        .and(style::STRONG, &campaign.name)
        .plain(format!(", a campaign of {}.", campaign.game));
    page.line(text);
    show::print(&page)
}
