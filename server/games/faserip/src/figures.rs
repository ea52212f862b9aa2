//! A character's ranks as they stand: the sheet, less any damage to the armour that grants them.

use longbox_rules::{CharacterId, Decided, Refusal, forbidden, names};

use crate::proto::{Ability, CharacterSheet, Column, Power, Rank};
use crate::state::Character;
use crate::{Table, ranks, roll};

/// Each ability, with its keyword and its label (FA-RANK-02).
pub const ABILITIES: [(Ability, &str, &str); 7] = [
    (Ability::Fighting, "fighting", "Fighting"),
    (Ability::Agility, "agility", "Agility"),
    (Ability::Strength, "strength", "Strength"),
    (Ability::Endurance, "endurance", "Endurance"),
    (Ability::Reason, "reason", "Reason"),
    (Ability::Intuition, "intuition", "Intuition"),
    (Ability::Psyche, "psyche", "Psyche"),
];

/// The four that give Health.
pub const FASE: &[(Ability, &str, &str)] = ABILITIES.split_at(4).0;

fn row(ability: Ability) -> (Ability, &'static str, &'static str) {
    ABILITIES
        .into_iter()
        .find(|row| row.0 == ability)
        .unwrap_or(ABILITIES[0])
}

pub fn key(ability: Ability) -> &'static str {
    row(ability).1
}

pub fn label(ability: Ability) -> &'static str {
    row(ability).2
}

/// Every ability by each name that it goes by (FA-R25).
pub fn by_name() -> impl Iterator<Item = (&'static str, Ability)> {
    ABILITIES
        .into_iter()
        .map(|(ability, key, _)| (key, ability))
        .chain([("reasoning", Ability::Reason)])
}

pub fn choose(word: &str) -> Decided<Ability> {
    names::choose("ability", word, by_name())
}

/// An ability as it is written.
pub fn written(sheet: &CharacterSheet, ability: Ability) -> Rank {
    let found = sheet
        .abilities
        .iter()
        .rfind(|found| found.ability() == ability);
    found.map_or(Rank::Typical, |found| found.rank())
}

/// FA-RANK-06. Damage to armour leaves it alone (FA-R19).
pub fn full_health(table: &Table, sheet: &CharacterSheet) -> i32 {
    FASE.iter()
        .map(|row| ranks::number(table, written(sheet, row.0)))
        .sum()
}

/// Works out the figures of someone who has a sheet.
#[derive(Clone, Copy)]
pub struct Figures<'a> {
    pub table: &'a Table,
    pub who: CharacterId,
    pub character: &'a Character,
    pub sheet: &'a CharacterSheet,
}

impl<'a> Figures<'a> {
    pub fn of(table: &'a Table, who: CharacterId) -> Decided<Self> {
        let character = table.game.character(who);
        let sheet = character.sheet.as_ref().ok_or_else(|| {
            forbidden(
                "FA-R13",
                format!("{} has no sheet.", table.name(who)),
                "The referee's `add` gives them one.",
            )
        })?;
        Ok(Self {
            table,
            who,
            character,
            sheet,
        })
    }

    /// A written rank after damage to armour. One that has stopped working is Shift 0.
    pub fn damaged(self, name: &str, rank: Rank) -> Rank {
        let damage = &self.character.armour_damage;
        if damage.stopped.iter().any(|stopped| stopped == name) {
            return Rank::Shift0;
        }
        let penalties = damage
            .penalties
            .iter()
            .filter(|penalty| penalty.name == name);
        ranks::shifted(rank, penalties.map(|penalty| penalty.columns).sum())
    }

    pub fn ability(self, ability: Ability) -> Rank {
        self.damaged(key(ability), written(self.sheet, ability))
    }

    pub fn power(self, power: &Power) -> Rank {
        self.damaged(&power.name, power.rank())
    }

    pub fn full_health(self) -> i32 {
        full_health(self.table, self.sheet)
    }

    /// The column for a rank of theirs, unless it is too weak to use (FA-RANK-05).
    pub fn column(self, name: &str, rank: Rank) -> Decided<Column> {
        if rank == Rank::Shift0 {
            let message = format!(
                "{}'s {name} is at Shift 0, and cannot be used.",
                self.table.name(self.who)
            );
            return Err(forbidden("FA-RANK-05", message, "Use something else."));
        }
        Ok(roll::column(self.table, self.who, name, rank))
    }

    pub fn ability_column(self, ability: Ability) -> Decided<Column> {
        self.column(label(ability), self.ability(ability))
    }

    /// The column for the ability or the power that `word` names, and whether it is a power.
    pub fn named(self, word: &str) -> Decided<(Column, bool)> {
        let mut all: Vec<(&str, (&str, Rank, bool))> = Vec::new();
        for (key, ability) in by_name() {
            all.push((key, (label(ability), self.ability(ability), false)));
        }
        for power in &self.sheet.powers {
            all.push((&power.name, (&power.name, self.power(power), true)));
        }
        let (name, rank, is_power) = names::choose("ability or power", word, all)?;
        Ok((self.column(name, rank)?, is_power))
    }
}

/// Why a character can do nothing at all.
pub fn helpless(table: &Table, who: CharacterId) -> Option<Refusal> {
    let state = state(table, who)?;
    Some(forbidden(
        "FA-DMG-07",
        format!("{} is {state}.", table.name(who)),
        "`status` shows who may act.",
    ))
}

/// `dead` or `unconscious`, if they are.
pub fn state(table: &Table, who: CharacterId) -> Option<&'static str> {
    let character = table.game.character(who);
    // FA-R10
    let drained = Figures::of(table, who)
        .is_ok_and(|figures| figures.ability(Ability::Endurance) == Rank::Shift0);
    if character.dead {
        Some("dead")
    } else {
        (drained || character.knocked_out_until.is_some()).then_some("unconscious")
    }
}
