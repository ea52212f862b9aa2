//! `longbox simulate`.

use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::simulate_request::Change;
use longbox_proto::v1::simulate_request::change::Given;
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{RunLineResponse, SimulateRequest, Viewpoint};

use super::when;
use crate::failure::Failure;
use crate::options::Options;
use crate::session::Session;
use crate::show::{self, Progress};

/// Play the fight to its end many times, off the log; for referees
///
/// If no fight is running, each play starts one with everyone in the scene.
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
            // As the table line of the same name would reply.
            let response = RunLineResponse {
                reply: Some(Reply::Simulation(result)),
                ..RunLineResponse::default()
            };
            return show::print_reply(&response, options.format());
        }
    }
    Err(Failure::failed("The simulation ended with no result.").hint("Try it again."))
}
