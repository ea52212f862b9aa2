//! `longbox map import`. Every other line that starts with `map` is a table line.

use std::path::PathBuf;

use longbox_geometry::Length;
use longbox_proto::map::v1::{self as map, WallKind};
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::import_map::Scale;
use longbox_proto::v1::upload_request::Purpose;
use longbox_proto::v1::{Event, ImportMap, OpenPortals};

use super::upload;
use crate::failure::Failure;
use crate::options::Options;
use crate::session::Session;
use crate::show;

/// Bring a map in from a file
#[derive(Debug, clap::Subcommand)]
pub enum Args {
    /// Give the scene a map from a picture, or from a Universal VTT file with its walls and doors
    Import(Import),
}

/// What to import, and how.
#[derive(Debug, clap::Args)]
pub struct Import {
    /// A PNG, JPEG or WebP picture of at most 64 MiB, or a .dd2vtt, .df2vtt or .uvtt file of at most
    /// 128 MiB; - for standard input
    file: PathBuf,
    /// For a picture: the width of the whole map, in the game's unit
    #[arg(long, value_name = "N", value_parser = read_length, conflicts_with_all = ["square_pixels", "square"])]
    width: Option<u32>,
    /// For a picture: how many pixels make the side of a grid square
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    square_pixels: Option<u32>,
    /// The side of one of its grid squares, in the game's unit [default: 2 m, or 5 ft]
    #[arg(long, value_name = "N", value_parser = read_length)]
    square: Option<u32>,
    /// What its portals are, if not closed [default: windows in a .dd2vtt, and otherwise doors]
    #[arg(long, value_name = "KIND")]
    open_portals: Option<Portals>,
    /// Leave out the outlines of pillars, trees and furniture
    #[arg(long)]
    no_objects: bool,
    /// Take only the walls and doors of a Universal VTT file
    #[arg(long, conflicts_with_all = ["width", "square_pixels"])]
    no_picture: bool,
    /// The scene that gets it [default: your current scene]
    #[arg(long)]
    scene: Option<String>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Portals {
    /// Doors that stand open
    Doors,
    /// Windows, which stop bodies
    Windows,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let Args::Import(args) = args;
    let open_portals = match args.open_portals {
        Some(Portals::Doors) => OpenPortals::Doors,
        Some(Portals::Windows) => OpenPortals::Windows,
        None => OpenPortals::Unspecified,
    };
    let import = Purpose::ImportMap(ImportMap {
        square: args.square.unwrap_or_default(),
        scale: (args.width.map(Scale::Width)).or(args.square_pixels.map(Scale::SquarePixels)),
        open_portals: open_portals.into(),
        no_objects: args.no_objects,
        no_picture: args.no_picture,
        file_name: (args.file.file_name().unwrap_or_default().to_string_lossy()).into_owned(),
    });
    let commit = upload::send(&args.file, import, args.scene, options, session).await?;
    if args.open_portals.is_none() && commit.events.iter().any(builds_a_window) {
        show::notice(
            "Portals that let light through are windows. For open doors, `undo` and add `--open-portals doors`.",
        );
    }
    Ok(())
}

fn builds_a_window(event: &Event) -> bool {
    let Some(Fact::Map(map::Event {
        fact: Some(map::event::Fact::WallsBuilt(built)),
    })) = &event.fact
    else {
        return false;
    };
    built
        .walls
        .iter()
        .any(|wall| wall.kind() == WallKind::Window)
}

/// In hundredths.
fn read_length(text: &str) -> Result<u32, &'static str> {
    let length = Length::read(text).and_then(|length| u32::try_from(length.hundredths()).ok());
    (length.filter(|&length| length > 0)).ok_or("write a number above 0 with no unit, such as 1.5")
}
