//! Bystanders, who are present and can be hurt, but have no part in a fight.

use longbox_proto::v1::{BystanderSet, SetBystanders};

use crate::table::MAX_CHARACTERS;
use crate::{CharacterId, Decided, Decision, Game, Reason, Refusal, Table, Telling, names};

impl<G: Game> Table<G> {
    /// Whether a fight is running in which a character takes no turn.
    pub fn is_standing_by(&self, who: CharacterId) -> bool {
        self.cast.is_bystander(who) && self.game.round() > 0
    }

    /// The refusal of anything that takes a turn, for someone who [is standing by](Self::is_standing_by).
    pub fn takes_no_turn(&self, who: CharacterId) -> Refusal {
        Refusal::new(
            Reason::NotYourTurn,
            format!("{} is a bystander, and takes no turn.", self.name(who)),
            "The referee's `bystander NAME off` brings them into the fight.",
        )
    }
}

impl<G: Game> Decision<'_, G> {
    pub(super) fn set_bystanders(&mut self, order: &SetBystanders) -> Decided {
        Refusal::unless_within(
            "The number of names",
            order.characters.len(),
            1,
            MAX_CHARACTERS,
        )?;
        let (named, bystander) = (self.characters(&order.characters)?, !order.off);
        let changing = named.iter().copied();
        let changing =
            Vec::from_iter(changing.filter(|&who| self.cast.is_bystander(who) != bystander));
        if changing.is_empty() {
            return Err(self.nothing_changes(&named, bystander));
        }
        for who in changing {
            let set = BystanderSet {
                character: who.0,
                bystander,
            };
            self.record(set, |table| {
                let is = if bystander { "is" } else { "is no longer" };
                Telling::headline([who], format!("{} {is} a bystander", table.name(who)))
            });
            self.take_a_place(who)?;
        }
        Ok(())
    }

    /// Brings someone into the fight, if there is one and they are no bystander.
    pub(super) fn take_a_place(&mut self, who: CharacterId) -> Decided {
        match self.game.round() > 0 && !self.cast.is_bystander(who) {
            true => G::join_fight(self, who),
            false => Ok(()),
        }
    }

    fn nothing_changes(&self, named: &[CharacterId], bystander: bool) -> Refusal {
        let state = match (named.len(), bystander) {
            (1, true) => "is already a bystander",
            (1, false) => "is not a bystander",
            (_, true) => "are already bystanders",
            (_, false) => "are not bystanders",
        };
        let named = Vec::from_iter(named.iter().map(|&who| self.name(who)));
        Refusal::new(
            Reason::NothingToChange,
            format!("{} {state}.", names::list(&named, "and")),
            "`bystander NAME` makes one, and `bystander NAME off` brings them back.",
        )
    }
}
