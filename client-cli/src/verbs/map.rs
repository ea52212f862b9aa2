//! `longbox map import`. Every other line that starts with `map` is a table line.

use std::path::PathBuf;

use longbox_geometry::Length;
use longbox_proto::map::v1::WallKind;
use longbox_proto::v1::{Command, SubmitRequest};

use crate::failure::Failure;
use crate::map_file::{Choices, MapFile, OpenPortals};
use crate::options::Options;
use crate::session::Session;
use crate::show::{self, Detail};

/// The side of each game's square. The API gives it only for a map that is already there.
const SQUARES: [(&str, Length); 3] = [
    ("golden-heroes", Length::whole(2)),
    ("forgotten-futures", Length::whole(5)),
    ("faserip", Length::whole(2)),
];

/// Bring a map in from a file
#[derive(Debug, clap::Subcommand)]
pub enum Args {
    /// Give the scene a map with the walls and doors of a Universal VTT file
    Import(Import),
}

/// What to import, and how.
#[derive(Debug, clap::Args)]
pub struct Import {
    /// A .dd2vtt, .df2vtt or .uvtt file of at most 128 MiB; - for standard input
    file: PathBuf,
    /// The side of one of its grid squares, in the game's unit [default: 2 m, or 5 ft]
    #[arg(long, value_name = "N", value_parser = read_square)]
    square: Option<Length>,
    /// What its portals are, if not closed [default: windows in a .dd2vtt, and otherwise doors]
    #[arg(long, value_name = "KIND")]
    open_portals: Option<OpenPortals>,
    /// Leave out the outlines of pillars, trees and furniture
    #[arg(long)]
    no_objects: bool,
    /// The scene that gets it [default: your current scene]
    #[arg(long)]
    scene: Option<String>,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let Args::Import(args) = args;
    let file = MapFile::read(&args.file)?;
    let (client, campaign) = (session.client(options).await?, session.campaign(options));
    let new_map = file.new_map(Choices {
        square: match args.square {
            Some(square) => square,
            None => square_of(&client.campaign(&campaign).await?.game)?,
        },
        open_portals: (args.open_portals).unwrap_or_else(|| OpenPortals::usual_in(&args.file)),
        has_objects: !args.no_objects,
    })?;
    let has_windows = (new_map.walls.iter()).any(|wall| wall.kind() == WallKind::Window);

    let request_id = super::request_id(options);
    let request = SubmitRequest {
        campaign,
        command: Some(Command {
            action: Some(new_map.into()),
            scene: args.scene.unwrap_or_default(),
            ..Command::default()
        }),
        request_id: request_id.clone(),
        ..SubmitRequest::default()
    };
    let response = client.submit(request).await;
    let commit = (response.map_err(|error| super::unanswered(error, &request_id))?).commit;
    show::print_commits(commit.as_slice(), options.format(), Detail::Story)?;
    if file.has_picture() {
        show::notice("The file's picture was left out: maps do not keep pictures yet.");
    }
    if has_windows && args.open_portals.is_none() {
        show::notice(
            "Portals that let light through are windows. For open doors, `undo` and add `--open-portals doors`.",
        );
    }
    Ok(())
}

fn read_square(text: &str) -> Result<Length, &'static str> {
    (Length::read(text).filter(|square| square.hundredths() > 0))
        .ok_or("write a number above 0 with no unit, such as 1.5")
}

fn square_of(game: &str) -> Result<Length, Failure> {
    let known = SQUARES.iter().find(|(id, _)| *id == game);
    known.map(|&(_, square)| square).ok_or_else(|| {
        Failure::usage(format!("This program does not know the squares of {game}."))
            .hint("Give the side of one with --square.")
    })
}
