//! What every game's `damage` and `heal` share: who is meant, for how long, and the roll.

use crate::verbs::shared::hurting::{FROM, ROUNDS};
use crate::{
    Amount, CharacterId, Checking, Decided, Decision, Game, Reason, Refusal, Telling, names,
};

/// The most characters whom one command hurts or heals, which keeps its commit small.
const MAX_VICTIMS: usize = 100;

impl<G: Game> Checking<'_, G> {
    /// The characters that a phrase means: one name, or several names and groups.
    pub fn victims(&self, phrase: &str) -> Decided<Vec<CharacterId>> {
        let found = self.cast.resolve_phrase(phrase, self.namer)?;
        Refusal::unless_within("The number of characters", found.len(), 1, MAX_VICTIMS)?;
        found
            .into_iter()
            .map(|who| self.within_reach(who, phrase))
            .collect()
    }

    /// Checks what does some damage, and how many times. What goes on needs a name to be ended by.
    pub fn cause_of_damage(&self, cause: &str, rounds: u32) -> Decided<String> {
        ROUNDS.checked(rounds.max(1))?;
        match (cause.trim(), rounds) {
            ("", 0 | 1) => Ok(String::new()),
            ("", _) => Err(FROM.blame(Refusal::new(
                Reason::BadUsage,
                "Damage that goes on needs a name.",
                "Add one, as in `--from fire`; `effect end fire --on NAME` then stops it.",
            ))),
            (cause, _) => Ok(names::fold(&names::checked_name("cause", cause)?)),
        }
    }

    /// Says that a character takes damage, from a cause that may be empty.
    pub fn announce_damage(&mut self, who: CharacterId, cause: &str) {
        self.remark(|table| {
            let from = if cause.is_empty() { "" } else { " from " };
            Telling::headline(
                [who],
                format!("{} takes damage{from}{cause}", table.name(who)),
            )
        });
    }
}

impl<G: Game> Decision<'_, G> {
    /// Rolls an amount of damage to a character, and tells it. `unit` is what it counts, such as `HTC`.
    pub fn roll_damage(&mut self, who: CharacterId, amount: Amount, unit: &str) -> Decided<i32> {
        if amount.is_nothing() {
            return Ok(0);
        }
        let throw = (amount.count > 0)
            .then(|| self.roll(who, "damage", amount.count, amount.sides))
            .transpose()?;
        let total = (throw.as_ref().map_or(0, |throw| throw.total()) + amount.adds).max(0);
        self.remark(|_| {
            let working = throw.map(|throw| format!("{amount} {} = ", throw.shown()));
            let text = format!("{}{total} {unit}", working.unwrap_or_default());
            Telling::detail([who], "damage", text)
        });
        Ok(total)
    }
}
