//! The verbs of a map, and the flags that give a game's move its destination.

use longbox_proto::map::v1::destination::Place;
use longbox_proto::map::v1::{
    BuildWalls, ClearMap, CopyMap, Destination, DoorState, NewMap, PlacePiece, Point, RemoveWalls,
    SetMapPicture, Wall, WallKind, WorkDoor,
};
use longbox_proto::v1::SetPortrait;
use longbox_proto::v1::command::Action;

use crate::input::{Decided, Reason, Refusal, names, points};
use crate::verbs::parameter::Source;
use crate::verbs::{Arg, Question, Reads, Verb, Words};

/// For a game's `move`, with [`TOWARD`]; [`destination`] reads the two.
pub const TO: Arg<Point> = Arg::flag("to", "X,Y", "The point on the map to go to").point();
/// See [`TO`].
pub const TOWARD: Arg = Arg::flag(
    "toward",
    "NAME",
    "On the map, go as near as can be to someone, a door, a wall or a point",
)
.place();

const KINDS: [(&str, WallKind); 5] = [
    ("wall", WallKind::Plain),
    ("door", WallKind::Door),
    ("secret-door", WallKind::SecretDoor),
    ("window", WallKind::Window),
    ("curtain", WallKind::Curtain),
];

const SIZE: Arg<[u32; 2]> = Arg::positional(
    "size",
    "WIDTHxDEPTH",
    "In metres, or feet in Forgotten Futures",
)
.compound()
.read_by(|_, word| points::read_size(word));
const ORIGINAL: Arg = Arg::positional("original", "SCENE", "The scene whose map is copied")
    .one_of_the(Source::Scenes)
    .phrase();
const PIECE: Arg = Arg::positional(
    "piece",
    "NAME",
    "A character, a numbered group or an object",
)
.group()
.phrase();
const AT: Arg<Option<Point>> = Arg::positional(
    "at",
    "X,Y",
    "Where, perhaps with a height; `none` is off the map",
)
.point()
.read_by(|_, word| {
    (names::key(word) != "none")
        .then(|| points::read(word))
        .transpose()
});
const CORNERS: Arg<Point> = Arg::positional("points", "X,Y", "Its ends, and any corners between")
    .point()
    .repeated();
const CORNER: Arg<Point> = Arg::positional("from", "X,Y", "One corner").point();
const OPPOSITE: Arg<Point> = Arg::positional("to", "X,Y", "The opposite corner").point();
const KIND: Arg<WallKind> = Arg::flag(
    "kind",
    "KIND",
    "A window stops only bodies, and a curtain only sight",
)
.one_of(|| KINDS.map(|(word, _)| word).to_vec())
.defaults_to("wall")
.read_by(|_, word| names::choose("kind", word, KINDS));
const HEIGHT: Arg<i32> = Arg::flag("height", "N", "The height of its top, such as 1.2").length();
const NAME: Arg = Arg::flag("name", "NAME", "What to call it");
const WALLS: Arg =
    Arg::positional("walls", "WALL", "A name, a number, or a point beside it").repeated();
const DOOR: Arg =
    Arg::positional("door", "DOOR", "Its name, its number, or a point beside it").phrase();
const SITTER: Arg = Arg::positional("character", "NAME", "Whose").character();
const FROM: Arg = Arg::positional("from", "FROM", "A character, an object or a point").place();
const UNTIL: Arg = Arg::positional("to", "TO", "Another").place();

pub const VERBS: &[Verb] = &[
    Verb {
        name: "map",
        arguments: &[],
        flags: &[],
        summary: "Draw the scene's map",
        example: "",
        reads: Reads::Question(|_| Ok(Question::Map)),
    },
    Verb {
        name: "map new",
        arguments: &[SIZE.parameter],
        flags: &[],
        summary: "Give the scene a blank map",
        example: "map new 60x40",
        reads: Reads::Command(|words| {
            let [width, depth] = words.required(&SIZE)?;
            Ok(NewMap {
                width,
                depth,
                ..NewMap::default()
            }
            .into())
        }),
    },
    Verb {
        name: "map copy",
        arguments: &[ORIGINAL.parameter],
        flags: &[],
        summary: "Give the scene a copy of another's map, with nobody on it",
        example: "map copy Docks",
        reads: Reads::Command(|words| {
            let scene = words.text(&ORIGINAL);
            Ok(CopyMap { scene }.into())
        }),
    },
    Verb {
        name: "map clear",
        arguments: &[],
        flags: &[],
        summary: "Take the scene's map away",
        example: "",
        reads: Reads::Command(|_| Ok(ClearMap {}.into())),
    },
    Verb {
        name: "picture remove",
        arguments: &[],
        flags: &[],
        summary: "Take the map's picture away, and keep its walls",
        example: "",
        reads: Reads::Command(|_| Ok(SetMapPicture { picture: None }.into())),
    },
    Verb {
        name: "portrait remove",
        arguments: &[SITTER.parameter],
        flags: &[],
        summary: "Take a character's portrait away",
        example: "portrait remove Stalker",
        reads: Reads::Command(|words| {
            let (character, picture) = (words.text(&SITTER), None);
            Ok(SetPortrait { character, picture }.into())
        }),
    },
    Verb {
        name: "place",
        arguments: &[PIECE.parameter, AT.parameter],
        flags: &[],
        summary: "Put someone or something on the map, taking no time",
        example: "place Stalker 12,6",
        reads: Reads::Command(|words| {
            let (piece, at) = (words.text(&PIECE), words.required(&AT)?);
            Ok(PlacePiece { piece, at }.into())
        }),
    },
    Verb {
        name: "distance",
        arguments: &[FROM.parameter, UNTIL.parameter],
        flags: &[],
        summary: "Measure a straight line on the map, and say what blocks the view",
        example: "distance Stalker Thug1",
        reads: Reads::Question(|words| {
            Ok(Question::Distance(words.text(&FROM), words.text(&UNTIL)))
        }),
    },
    Verb {
        name: "wall",
        arguments: &[CORNERS.parameter],
        flags: &[KIND.parameter, HEIGHT.parameter, NAME.parameter],
        summary: "Build a wall, a door or the like; a low one gives cover",
        example: "wall 10,0 10,20",
        reads: Reads::Command(|words| {
            let corners = words.all(&CORNERS)?;
            if corners.len() < 2 {
                return Err(words.misused("A wall needs two points."));
            }
            build(words, words.value(&KIND)?, &corners)
        }),
    },
    Verb {
        name: "floor",
        arguments: &[CORNER.parameter, OPPOSITE.parameter],
        flags: &[HEIGHT.required().parameter, NAME.parameter],
        summary: "Raise a rectangle of ground, as a roof or a crate; below 0, it is a pit",
        example: "floor 10,10 20,16 --height 6 --name roof",
        reads: Reads::Command(|words| {
            words.required(&HEIGHT)?;
            let corners = [words.required(&CORNER)?, words.required(&OPPOSITE)?];
            build(words, WallKind::Floor, &corners)
        }),
    },
    Verb {
        name: "walls",
        arguments: &[],
        flags: &[],
        summary: "List the walls, doors and floors, with their numbers",
        example: "",
        reads: Reads::Question(|words| {
            let (name, subject) = (words.verb().to_owned(), String::new());
            Ok(Question::Report { name, subject })
        }),
    },
    Verb {
        name: "wall remove",
        arguments: &[WALLS.parameter],
        flags: &[],
        summary: "Take walls, doors or floors away",
        example: "wall remove 10,5",
        reads: Reads::Command(|words| {
            Ok(RemoveWalls {
                walls: words.texts(&WALLS),
            }
            .into())
        }),
    },
    Verb {
        name: "door open",
        arguments: &[DOOR.parameter],
        flags: &[],
        summary: "Open a door",
        example: "door open vault",
        reads: Reads::Command(|words| work(words, DoorState::Open)),
    },
    Verb {
        name: "door close",
        arguments: &[DOOR.parameter],
        flags: &[],
        summary: "Close a door",
        example: "door close 10,5",
        reads: Reads::Command(|words| work(words, DoorState::Closed)),
    },
    Verb {
        name: "door lock",
        arguments: &[DOOR.parameter],
        flags: &[],
        summary: "Close a door so that only a referee can open it",
        example: "door lock vault",
        reads: Reads::Command(|words| work(words, DoorState::Locked)),
    },
    Verb {
        name: "door unlock",
        arguments: &[DOOR.parameter],
        flags: &[],
        summary: "Unlock a door, leaving it closed",
        example: "door unlock vault",
        reads: Reads::Command(|words| {
            let unlock = WorkDoor {
                door: words.text(&DOOR),
                state: DoorState::Closed.into(),
                only_if_locked: true,
            };
            Ok(unlock.into())
        }),
    },
];

/// What [`TO`] or [`TOWARD`] gives, if either is there.
pub fn destination(words: &Words) -> Decided<Option<Destination>> {
    let place = match (words.get(&TO)?, words.get(&TOWARD)?) {
        (None, None) => return refuse_a_bare_point(words).map(|()| None),
        (Some(point), None) => Place::To(point),
        (None, Some(name)) => Place::Toward(name),
        (Some(_), Some(_)) => return Err(words.misused("Give --to or --toward, not both.")),
    };
    Ok(Some(Destination { place: Some(place) }))
}

/// A point among a move's arguments would be taken for part of a name.
fn refuse_a_bare_point(words: &Words) -> Decided {
    let arguments = words.given.iter().filter(|(given, _)| !given.is_flag);
    let (points, name): (Vec<&str>, Vec<&str>) =
        (arguments.map(|(_, word)| word.as_str())).partition(|word| points::read(word).is_ok());
    let Some(point) = points.last() else {
        return Ok(());
    };
    let line = [&[words.verb()], &name[..], &["--to", point]]
        .concat()
        .join(" ");
    let hint = format!("Type `{line}`; with --toward, they go as far as they can.");
    Err(Refusal::new(
        Reason::BadUsage,
        "A point to go to needs --to before it.",
        hint,
    ))
}

fn build(words: &Words, kind: WallKind, corners: &[Point]) -> Decided<Action> {
    let height = words.get(&HEIGHT)?;
    let walls = corners.windows(2).map(|ends| Wall {
        kind: kind.into(),
        from: Some(ends[0]),
        to: Some(ends[1]),
        height,
        name: words.text(&NAME),
        ..Wall::default()
    });
    Ok(BuildWalls {
        walls: walls.collect(),
    }
    .into())
}

fn work(words: &Words, state: DoorState) -> Decided<Action> {
    let (door, state) = (words.text(&DOOR), state.into());
    Ok(WorkDoor {
        door,
        state,
        only_if_locked: false,
    }
    .into())
}
