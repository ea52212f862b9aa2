//! What every game's `damage` and `heal` share: who is meant, for how long, and the roll.

use crate::verbs::shared::hurting::{FROM, ROUNDS};
use crate::{
    Amount, CharacterId, Checking, Decided, Decision, Game, Reason, Refusal, Telling, names,
};

/// The most characters whom one command hurts or heals, which keeps its commit small.
const MAX_VICTIMS: usize = 100;

/// The most words of an unquoted name that stands among others.
const LONGEST_NAME: usize = 6;

impl<G: Game> Checking<'_, G> {
    /// The characters that some words mean: one name, or else several names and groups, each as long as it can be.
    pub fn victims<S: AsRef<str>>(&self, words: &[S]) -> Decided<Vec<CharacterId>> {
        Refusal::unless_within("The number of names", words.len(), 0, MAX_VICTIMS)?;
        let words = Vec::from_iter(words.iter().map(AsRef::as_ref));
        let is_known = |name: &str| self.cast.resolve_group(name, self.namer).is_ok();
        let whole = words.join(" ");
        if words.len() < 2 || is_known(&whole) {
            return self.few_enough(&[whole]);
        }
        let (mut named, mut rest) = (Vec::new(), words.as_slice());
        while !rest.is_empty() {
            let mut lengths = (2..=rest.len().min(LONGEST_NAME)).rev();
            let length = lengths.find(|&length| is_known(&rest[..length].join(" ")));
            let name;
            (name, rest) = rest.split_at(length.unwrap_or(1));
            named.push(name.join(" "));
        }
        self.few_enough(&named)
    }

    fn few_enough(&self, names: &[String]) -> Decided<Vec<CharacterId>> {
        let found = self.characters(names)?;
        Refusal::unless_within("The number of characters", found.len(), 1, MAX_VICTIMS)?;
        Ok(found)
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
