//! Universal VTT files, which map editors export: JSON that holds a picture, and its walls and
//! doors measured in grid squares.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use longbox_ledger::picture::Content;
use longbox_proto::map::v1::{DoorState, NewMap, Picture, Wall, WallKind};
use longbox_proto::v1::{ImportMap, OpenPortals};
use longbox_rules::{MAX_WALLS, Reason, Refusal, points};
use serde::Deserialize;
use serde_json::error::Category;

use super::frame::{Frame, Spot};
use super::picture;

/// serde quotes the value that it did not expect, which may be a whole picture.
const MAX_COMPLAINT: usize = 200;

/// The parts of a file that we use. Editors leave out a list that is empty, or write `null`.
#[derive(Debug, Deserialize)]
#[serde(expecting = "a map")]
struct MapFile {
    resolution: Frame,
    line_of_sight: Option<Vec<Vec<Spot>>>,
    objects_line_of_sight: Option<Vec<Vec<Spot>>>,
    portals: Option<Vec<Portal>>,
    image: Option<String>,
}

/// A door or a window, in a gap between walls.
#[derive(Debug, Deserialize)]
#[serde(expecting = "a portal")]
struct Portal {
    bounds: [Spot; 2],
    closed: Option<bool>,
}

/// The command that makes a file's map, and its picture. `square` is the side of one on its grid.
pub(super) fn read(
    file: &[u8],
    import: &ImportMap,
    square: u32,
) -> Result<(NewMap, Option<(Picture, Content)>), Refusal> {
    let file = MapFile::parse(file)?;
    if import.scale.is_some() {
        let hint =
            "Leave the scale out. To change it, give the side of a square, as in `--square 1.5`.";
        return Err(Refusal::bad_value(
            "A Universal VTT file has a scale of its own.",
            hint,
        ));
    }
    let map = file.new_map(import, square)?;
    let image = file
        .image
        .filter(|image| !image.is_empty() && !import.no_picture);
    let picture = image.map(read_image).transpose().map_err(|refusal| Refusal {
        message: format!("The map's picture cannot be used. {}", refusal.message),
        hint: "Export it again, with fewer pixels if it is large, or take only its walls with `--no-picture`.".to_owned(),
        ..refusal
    })?;
    Ok((map, picture))
}

/// Only the picture of a file; `None` if it is no Universal VTT file, or has none.
pub(super) fn picture_in(file: &[u8]) -> Option<Result<(Picture, Content), Refusal>> {
    MapFile::parse(file).ok()?.image.map(read_image)
}

fn read_image(text: String) -> Result<(Picture, Content), Refusal> {
    // Some editors write a whole data URL.
    let base64 = text.rsplit(',').next().unwrap_or_default();
    let bytes = (BASE64_STANDARD.decode(base64))
        .map_err(|_| Refusal::bad_value("It is not in base64.", ""))?;
    picture::read(bytes.into())
}

/// Dungeondraft writes `closed` for whatever blocks light, so its other portals are windows.
fn has_windows(import: &ImportMap) -> bool {
    match import.open_portals() {
        OpenPortals::Unspecified => import.file_name.to_lowercase().ends_with(".dd2vtt"),
        chosen => chosen == OpenPortals::Windows,
    }
}

impl MapFile {
    fn parse(bytes: &[u8]) -> Result<Self, Refusal> {
        let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        serde_json::from_slice(json).map_err(|error| {
            let why = match error.classify() {
                Category::Eof => "empty or cut short".to_owned(),
                Category::Data => {
                    let complaint = String::from_iter(error.to_string().chars().take(MAX_COMPLAINT));
                    format!("not a Universal VTT map ({complaint})")
                }
                Category::Syntax | Category::Io => match (error.line(), error.column()) {
                        (1, 1) => "not a picture or a map".to_owned(),
                        _ => format!("not a picture, and not JSON ({error})"),
                    },
            };
            Refusal::bad_value(
                format!("That file is {why}."),
                "Export it from its editor as Universal VTT (.dd2vtt, .df2vtt or .uvtt), or as PNG, JPEG or WebP.",
            )
        })
    }

    fn new_map(&self, import: &ImportMap, square: u32) -> Result<NewMap, Refusal> {
        let (square, has_windows) = (points::length(square), has_windows(import));
        let wall = |ends: [Spot; 2], kind: WallKind, state: DoorState| {
            let [from, to] = self.resolution.segment(ends, square)?;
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
            let (kind, state) = match (portal.closed, has_windows) {
                (Some(true) | None, _) => (WallKind::Door, DoorState::Closed),
                (Some(false), false) => (WallKind::Door, DoorState::Open),
                (Some(false), true) => (WallKind::Window, DoorState::Unspecified),
            };
            wall(portal.bounds, kind, state)
        });
        let objects = (self.objects_line_of_sight.iter()).filter(|_| !import.no_objects);
        let plain = (self.line_of_sight.iter().chain(objects).flatten())
            .flat_map(|corners| corners.array_windows())
            .filter_map(|&ends| wall(ends, WallKind::Plain, DoorState::Unspecified));

        let mut all = portals.chain(plain);
        let walls = Vec::from_iter(all.by_ref().take(MAX_WALLS));
        let left_over = all.count();
        if left_over > 0 {
            let count = MAX_WALLS + left_over;
            let message = format!("That is {count} walls, and a map holds at most {MAX_WALLS}.");
            return Err(Refusal::new(
                Reason::LimitExceeded,
                message,
                "Leave out the outlines of objects with `--no-objects`, or export a part of the map.",
            ));
        }
        let [width, depth] = self.resolution.size(square);
        Ok(NewMap {
            width,
            depth,
            walls,
            picture: None,
        })
    }
}
