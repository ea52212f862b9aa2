//! `longbox simulate`.

use longbox_proto::v1::simulate_request::change::Given;
use longbox_proto::v1::simulate_request::{Change, Search};
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{SimulateRequest, Viewpoint};

use super::when;
use crate::failure::Failure;
use crate::options::Options;
use crate::session::Session;
use crate::show::{self, Progress};

/// Play the fight to its end many times, off the log; for referees
///
/// If no fight is running, each play starts one with everyone in the scene. With --from and --to, it
/// searches for the value that makes the fight fair.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many times
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    fights: u32,
    /// Gives the same figures again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A table line to give first, such as "add Thug --template thug --count 2"; may be repeated
    #[arg(long = "try", value_name = "LINE")]
    changes: Vec<String>,
    /// Play this scene, rather than your current one
    #[arg(long, value_name = "SCENE")]
    scene: Option<String>,
    /// A character, group or side to bring into the scene, without moving them; may be repeated
    #[arg(long, value_name = "NAME")]
    with: Vec<String>,
    /// From this revision, bookmark or time
    #[arg(long, value_name = "WHEN", value_parser = when::moment)]
    at: Option<Moment>,
    #[command(flatten)]
    search: Option<SearchArgs>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Searching for a fair fight")]
struct SearchArgs {
    /// Vary how many of this character or group there are, or their --field or --power
    #[arg(long, value_name = "NAME")]
    vary: Option<String>,
    /// A number on their sheet, such as htc; may be repeated
    #[arg(long = "field", value_name = "FIELD", value_delimiter = ',')]
    fields: Vec<String>,
    /// A power of theirs, whose Grade or rank number is varied
    #[arg(long, value_name = "POWER")]
    power: Option<String>,
    /// The least value to try. Each value also takes the place of {} in a --try line
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    from: Option<i32>,
    /// The greatest value to try
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: Option<i32>,
    /// The chance of winning to aim for; 50 unless given
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u32).range(1..100))]
    chance: Option<u32>,
    /// Whose chance that is; unless given, the heroes or else the first side
    #[arg(long, value_name = "SIDE")]
    side: Option<String>,
}

impl From<SearchArgs> for Search {
    fn from(args: SearchArgs) -> Self {
        Self {
            vary: args.vary.unwrap_or_default(),
            fields: args.fields,
            power: args.power.unwrap_or_default(),
            from: args.from,
            to: args.to,
            percent: args.chance.unwrap_or_default(),
            side: args.side.unwrap_or_default(),
        }
    }
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let request = SimulateRequest {
        campaign: session.campaign(options),
        viewpoint: Some(Viewpoint {
            moment: args.at,
            scene: args.scene.unwrap_or_default(),
            ..Viewpoint::default()
        }),
        with: args.with,
        fights: args.fights,
        seed: args.seed,
        search: args.search.map(SearchArgs::into),
        changes: args
            .changes
            .into_iter()
            .map(|line| Change {
                given: Some(Given::Line(line)),
            })
            .collect(),
    };
    let mut pieces = session.client(options).await?.simulate(request).await?;
    let progress = Progress::new("Simulating");
    while let Some(piece) = pieces.next().await? {
        progress.set(piece.fights_played.into(), piece.fights.into());
        if let Some(result) = piece.simulation {
            drop(progress);
            return show::print_reply(&result.into_reply(), options.format());
        }
    }
    Err(Failure::failed("The simulation ended with no result.").hint("Try it again."))
}
