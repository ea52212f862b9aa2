//! `longbox campaign`.

use longbox_proto::v1::{
    Campaign, CreateCampaignRequest, GetCampaignResponse, ListCampaignsResponse,
};

use crate::failure::Failure;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::settings::{self, CAMPAIGN_VARIABLE};
use crate::show::{self, Page, Text, style};

/// Start, list and choose campaigns
#[derive(Debug, clap::Subcommand)]
pub enum Args {
    /// Start a campaign, and make it the current one
    New {
        /// What to call it
        name: String,
        /// The game's id, such as golden-heroes
        #[arg(long)]
        game: String,
    },
    /// List the campaigns, marking the current one
    List,
    /// Make a campaign the current one
    Use {
        /// Its name, in any case
        name: String,
    },
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    match args {
        Args::New { name, game } => start(name, game, options, session).await,
        Args::List => list(options, session).await,
        Args::Use { name } => choose(&name, options, session).await,
    }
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
    // The campaign exists now, so failing to remember it must not read as failing to start it.
    if let Err(unsaved) = make_current(&campaign, session) {
        show::notice(unsaved.message());
    }
    match options.format() {
        Format::Readable => announce("Started", &campaign),
        Format::Quiet => Ok(()),
        Format::Json => show::print_json("CreateCampaignResponse", [&reply]),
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
    let mut page = Page::for_stdout();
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
    page.print()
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
    let mut page = Page::for_stdout();
    let text = Text::from(format!("{what} "))
        .and(style::STRONG, &campaign.name)
        .plain(format!(", a campaign of {}.", campaign.game));
    page.line(text);
    page.print()
}
