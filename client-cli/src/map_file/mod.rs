//! Universal VTT files, which map editors export: JSON that holds a picture, and its walls and
//! doors measured in grid squares.

mod frame;

use std::path::Path;

use longbox_geometry::Length;
use longbox_proto::map::v1::{DoorState, NewMap, Wall, WallKind};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::error::Category;

use self::frame::{Frame, Spot};
use crate::failure::Failure;
use crate::input_file;

/// Nearly all of a file is its picture.
const MAX_FILE_MIB: u64 = 128;
/// What a map holds. Far more would not fit in a request, to be refused by the server.
const MAX_WALLS: usize = 10_000;
/// serde quotes the value that it did not expect, which may be a whole picture.
const MAX_COMPLAINT: usize = 200;

/// What a portal that is not `closed` stands for. Editors differ, and a file does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum OpenPortals {
    /// Doors that stand open
    Doors,
    /// Windows, which stop bodies
    Windows,
}

impl OpenPortals {
    /// Dungeondraft writes `closed` for whatever blocks light.
    pub fn usual_in(path: &Path) -> Self {
        match path.extension() {
            Some(ending) if ending.eq_ignore_ascii_case("dd2vtt") => Self::Windows,
            _ => Self::Doors,
        }
    }
}

/// What a file leaves to whoever imports it.
#[derive(Clone, Copy, Debug)]
pub struct Choices {
    /// The side of a grid square.
    pub square: Length,
    pub open_portals: OpenPortals,
    /// Whether the outlines of pillars, trees and furniture become walls.
    pub has_objects: bool,
}

/// The parts of a file that we use. Editors leave out a list that is empty, or write `null`.
#[derive(Debug, Deserialize)]
#[serde(expecting = "a map")]
pub struct MapFile {
    resolution: Frame,
    line_of_sight: Option<Vec<Vec<Spot>>>,
    objects_line_of_sight: Option<Vec<Vec<Spot>>>,
    portals: Option<Vec<Portal>>,
    image: Option<IgnoredAny>,
}

/// A door or a window, in a gap between walls.
#[derive(Debug, Deserialize)]
#[serde(expecting = "a portal")]
struct Portal {
    bounds: [Spot; 2],
    closed: Option<bool>,
}

impl MapFile {
    /// Reads a file, whatever its name says that it is.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let unreadable = |why| Failure::failed(format!("Cannot read {}: {why}.", path.display()));
        let bytes = input_file::read(path, MAX_FILE_MIB).map_err(|error| {
            unreadable(error.to_string()).hint(format!(
                "Give a Universal VTT file of at most {MAX_FILE_MIB} MiB. Fewer pixels to a square make one smaller."
            ))
        })?;
        if let Some(kind) = picture_kind(&bytes) {
            let why = format!("it is a {kind} picture, and maps do not keep pictures yet");
            return Err(unreadable(why).hint(
                "Export it from its editor as Universal VTT, or draw it with `map new 60x40` and `wall`.",
            ));
        }
        Self::parse(&bytes).map_err(|why| {
            unreadable(why)
                .hint("Export it from its editor as Universal VTT: .dd2vtt, .df2vtt or .uvtt.")
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        serde_json::from_slice(json).map_err(|error| match error.classify() {
            Category::Eof => "it is empty or cut short".to_owned(),
            Category::Data => {
                let complaint = String::from_iter(error.to_string().chars().take(MAX_COMPLAINT));
                format!("it is not a Universal VTT map ({complaint})")
            }
            Category::Syntax | Category::Io => format!("it is not JSON ({error})"),
        })
    }

    pub fn has_picture(&self) -> bool {
        self.image.is_some()
    }

    /// The command that makes this map.
    pub fn new_map(&self, choices: Choices) -> Result<NewMap, Failure> {
        let wall = |ends: [Spot; 2], kind: WallKind, state: DoorState| {
            let [from, to] = self.resolution.segment(ends, choices.square)?;
            Some(Wall {
                kind: kind.into(),
                from: Some(from),
                to: Some(to),
                state: state.into(),
                ..Wall::default()
            })
        };
        // Doors come first, so that their numbers are short to type.
        let portals = self.portals.iter().flatten().filter_map(|portal| {
            let (kind, state) = match (portal.closed, choices.open_portals) {
                (Some(true) | None, _) => (WallKind::Door, DoorState::Unspecified),
                (Some(false), OpenPortals::Doors) => (WallKind::Door, DoorState::Open),
                (Some(false), OpenPortals::Windows) => (WallKind::Window, DoorState::Unspecified),
            };
            wall(portal.bounds, kind, state)
        });
        let objects = (self.objects_line_of_sight.iter()).filter(|_| choices.has_objects);
        let plain = (self.line_of_sight.iter().chain(objects).flatten())
            .flat_map(|corners| corners.array_windows())
            .filter_map(|&ends| wall(ends, WallKind::Unspecified, DoorState::Unspecified));

        let mut all = portals.chain(plain);
        let walls = Vec::from_iter(all.by_ref().take(MAX_WALLS));
        let left_over = all.count();
        if left_over > 0 {
            let count = MAX_WALLS + left_over;
            let message = format!("That is {count} walls, and a map holds at most {MAX_WALLS}.");
            return Err(Failure::failed(message).hint(
                "Leave out the outlines of objects with --no-objects, or export a part of the map.",
            ));
        }
        let [width, depth] = self.resolution.size(choices.square);
        Ok(NewMap {
            width,
            depth,
            walls,
        })
    }
}

fn picture_kind(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("PNG"),
        [0xFF, 0xD8, 0xFF, ..] => Some("JPEG"),
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'E',
            b'B',
            b'P',
            ..,
        ] => Some("WebP"),
        _ => None,
    }
}
