//! Putting pieces on a map, outside the rules of movement.

use longbox_geometry::{Length, Offset, Passage, Point};
use longbox_proto::map::v1::{PiecePlaced, PlacePiece, piece_placed};

use crate::input::points;
use crate::{CharacterId, Checking, Decided, Game, Piece, Secrecy, Table, Telling, names};

/// How many of a group stand side by side.
const ROW: i64 = 5;
/// The most names in a warning.
const MAX_LISTED: usize = 10;

/// `Ann is` or `Ann, Bob and 3 others are`.
pub(crate) fn some_of(all: &[&str]) -> String {
    let mut listed = Vec::from_iter(all.iter().take(MAX_LISTED).map(|&name| name.to_owned()));
    if all.len() > MAX_LISTED {
        listed.push(names::counted(all.len() - MAX_LISTED, "other"));
    }
    let verb = if all.len() == 1 { "is" } else { "are" };
    format!("{} {verb}", names::list(&listed, "and"))
}

impl<G: Game> Table<G> {
    /// Whether someone could fight, but has no place on the map that their scene has.
    pub(crate) fn lacks_a_place(&self, who: CharacterId) -> bool {
        self.board.map().is_some() && self.board.place(who).is_none() && self.can_fight(who)
    }
}

impl<G: Game> Checking<'_, G> {
    pub(super) fn place_piece(&mut self, order: &PlacePiece) -> Decided {
        self.map()?;
        let pieces = match self.object_named(&order.piece, self.author) {
            Some(object) => vec![object],
            None => {
                let group = self.characters(std::slice::from_ref(&order.piece))?;
                group.into_iter().map(Piece::from).collect()
            }
        };
        let first = order.at.map(|at| self.room_on_map(&at)).transpose()?;
        for (piece, number) in pieces.into_iter().zip(0..) {
            let at = first.map(|first| self.in_rows(first, number));
            let text = at.map_or("is off the map".to_owned(), |at| format!("is at {at}"));
            self.put(piece, at, &[], |table| {
                Telling::detail(piece.character(), table.piece_name(piece), text)
            });
        }
        Ok(())
    }

    /// The place of a group's member: half a square from the last, or as near as the walls allow.
    fn in_rows(&self, first: Point, number: i64) -> Point {
        let step = |count| Length::from_hundredths(G::MEASURES.square.hundredths() / 2 * count);
        let (ahead, aside) = (step(number % ROW), step(number / ROW));
        let wanted = first.offset(first, Offset { ahead, aside });
        (self.board.plan()).map_or(first, |plan| plan.slide(first, wanted, Passage::Walking))
    }

    /// Records that a piece is somewhere else, or with `None` off the map. The caller sees to it that
    /// there is room there. `via` is where it started, and each turn on the way.
    pub fn put(
        &mut self,
        piece: impl Into<Piece>,
        at: Option<Point>,
        via: &[Point],
        tell: impl FnOnce(&Table<G>) -> Telling,
    ) {
        let (id, is_hidden) = match piece.into() {
            Piece::Character(who) => (piece_placed::Id::Character(who.0), false),
            Piece::Object(id) => {
                let is_hidden = self.object(id).is_some_and(|object| object.hidden);
                (piece_placed::Id::Object(id), is_hidden)
            }
        };
        let placed = PiecePlaced {
            id: Some(id),
            at: at.map(points::stored),
            via: via.iter().copied().map(points::stored).collect(),
        };
        self.record(placed, |table| match is_hidden {
            true => tell(table).seen_by(Secrecy::Referee),
            false => tell(table),
        });
    }

    /// Moves aside whoever is in a wall that has just been built or closed. To refuse instead would
    /// tell a player where someone hidden stands.
    pub(super) fn make_room(&mut self) {
        let Some(plan) = self.board.plan() else {
            return;
        };
        let caught = (self.board.characters()).filter(|(_, at)| !plan.has_room_at(*at));
        let moved = Vec::from_iter(caught.map(|(who, at)| (who, plan.room_near(at))));
        for (who, room) in moved {
            let text = match room {
                Some(room) => format!("makes way, to {room}"),
                None => "has no room, and is off the map".to_owned(),
            };
            self.put(who, room, &[], |table| {
                Telling::detail([who], table.name(who), text)
            });
        }
    }

    /// Tells the referee which of these have no place, since no wall or distance will hinder them.
    pub(in crate::decide) fn warn_of_the_unplaced(&mut self, mut among: Vec<CharacterId>) {
        among.retain(|&who| self.cast.get(who).is_some() && self.lacks_a_place(who));
        if among.is_empty() {
            return;
        }
        self.remark(|table| {
            let all = Vec::from_iter(among.iter().map(|&who| table.name(who)));
            let text = format!(
                "{} not on the map, and will fight as if there were none: `place {} X,Y`.",
                some_of(&all),
                all[0]
            );
            Telling::footer(among.into_iter().take(MAX_LISTED), text).seen_by(Secrecy::Referee)
        });
    }

    /// A headline, or a detail if there has been one.
    pub(in crate::decide) fn first_line(
        &self,
        about: impl IntoIterator<Item = CharacterId>,
        label: &str,
        text: String,
    ) -> Telling {
        match self.has_headline() {
            true => Telling::detail(about, label, text),
            false => Telling::headline(about, text),
        }
    }
}
