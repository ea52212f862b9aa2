//! Saying that a side is beaten.

use std::collections::BTreeMap;

use crate::{Checking, Fate, Game, Table, Telling};

impl<G: Game> Table<G> {
    /// The sides with someone in view, and whether any of those is standing. Whoever is hidden does not
    /// count, or saying nothing would give them away.
    fn sides_standing(&self) -> BTreeMap<&str, bool> {
        let mut sides = BTreeMap::new();
        for found in (self.cast.iter()).filter(|it| !it.hidden && !it.side.is_empty()) {
            let stands = sides.get(found.side.as_str()) == Some(&true);
            if !stands && let Some(fate) = (G::TACTICS.fate)(self, found.id) {
                sides.insert(found.side.as_str(), fate < Fate::KnockedOut);
            }
        }
        sides
    }
}

impl<G: Game> Checking<'_, G> {
    /// Names each side in a fight that has lost its last fighter since `before`.
    pub(super) fn mark_defeats(&mut self, before: &Table<G>) {
        if self.game.round() == 0 || before.game.round() == 0 || self.scene() != before.scene() {
            return;
        }
        let now = self.sides_standing().into_iter();
        let beaten = now
            .filter(|&(side, stands)| !stands && before.sides_standing().get(side) == Some(&true));
        for side in Vec::from_iter(beaten.map(|(side, _)| side.to_owned())) {
            let text = format!("A side is beaten: nobody is left standing among the {side}.");
            self.remark(|_| Telling::footer([], text));
        }
    }
}
