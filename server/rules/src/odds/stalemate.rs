//! Noticing that a fight on a map can go no further.

use longbox_geometry::{Length, Point};

use crate::{CharacterId, Game, Reach, Table};

/// The first round may have been half over, so one is not enough.
const STILL_ROUNDS: u32 = 2;

/// Watches a fight from round to round.
pub(super) struct Stalemate {
    places: Vec<(CharacterId, Point)>,
    still_rounds: u32,
}

impl Stalemate {
    pub fn watch<G>(table: &Table<G>) -> Self {
        Self {
            places: table.board.characters().collect(),
            still_rounds: 0,
        }
    }

    /// Call it as each round ends. It has come when everyone has stopped moving, out of their foes' sight.
    pub fn has_come<G: Game>(&mut self, table: &Table<G>) -> bool {
        match table.board.characters().eq(self.places.iter().copied()) {
            true => self.still_rounds += 1,
            false => *self = Self::watch(table),
        }
        self.still_rounds >= STILL_ROUNDS && !self.places.is_empty() && !anyone_sees_a_foe(table)
    }
}

fn anyone_sees_a_foe<G: Game>(table: &Table<G>) -> bool {
    let mut fighting = table.cast.ids();
    fighting.retain(|&who| table.can_fight(who));
    fighting.iter().any(|&who| {
        let sees = |foe| {
            let from = table.board.place(who);
            from.is_none_or(|from| table.is_in_reach(from, foe, Reach::Sight(Length::MAX)))
        };
        (fighting.iter()).any(|&other| table.cast.are_opposed(who, other) && sees(other))
    })
}
