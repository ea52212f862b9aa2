//! A character's ranks as they stand: the sheet, less any damage to the armour that grants them.

use longbox_rules::{CharacterId, Decided, UNEXPLAINED, forbidden, names};

use crate::Table;
use crate::model::{Character, abilities, columns, ranks};
use crate::proto::{Ability, CharacterSheet, Column, Power, Rank};

/// That of four ranks of Class 5000.
pub const MAX_HEALTH: i32 = 20_000;

/// A character's column for a rank, with the shifts of the effects on them.
pub fn column(table: &Table, who: CharacterId, name: &str, rank: Rank) -> Column {
    let mut column = Column {
        name: name.to_owned(),
        rank: rank.into(),
        shifts: Vec::new(),
    };
    for effect in table.game.character(who).all_effects() {
        let term = if effect.hidden {
            UNEXPLAINED
        } else {
            &effect.name
        };
        columns::shift(&mut column, term, effect.shift);
    }
    column
}

/// FA-RANK-06. Damage to armour leaves it alone (FA-R19).
pub fn full_health(table: &Table, sheet: &CharacterSheet) -> i32 {
    abilities::FASE
        .iter()
        .map(|row| ranks::number(table, abilities::written(sheet, row.0)))
        .sum()
}

/// Refuses someone who is still being made (FA-R25).
pub fn check_is_in_play(table: &Table, who: CharacterId) -> Decided {
    if table.game.character(who).draft.is_none() {
        return Ok(());
    }
    Err(forbidden(
        "FA-R25",
        format!("{} is still being made.", table.name(who)),
        "The referee's `character approve` brings them into play.",
    ))
}

/// The stats of someone who has a sheet.
#[derive(Clone, Copy)]
pub struct Stats<'a> {
    pub table: &'a Table,
    pub who: CharacterId,
    pub character: &'a Character,
    pub sheet: &'a CharacterSheet,
}

impl<'a> Stats<'a> {
    pub fn of(table: &'a Table, who: CharacterId) -> Decided<Self> {
        let character = table.game.character(who);
        check_is_in_play(table, who)?;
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
        self.damaged(
            abilities::key(ability),
            abilities::written(self.sheet, ability),
        )
    }

    pub fn power(self, power: &Power) -> Rank {
        self.damaged(&power.name, power.rank())
    }

    pub fn full_health(self) -> i32 {
        full_health(self.table, self.sheet)
    }

    /// The Health that a day restores (FA-DMG-09).
    pub fn daily_healing(self) -> i32 {
        let endurance = abilities::written(self.sheet, Ability::Endurance);
        self.sheet
            .healing
            .unwrap_or(ranks::number(self.table, endurance))
    }

    pub fn defensive_powers(self) -> impl Iterator<Item = &'a Power> {
        self.sheet.powers.iter().filter(|power| power.defensive)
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
        Ok(column(self.table, self.who, name, rank))
    }

    pub fn ability_column(self, ability: Ability) -> Decided<Column> {
        self.column(abilities::label(ability), self.ability(ability))
    }

    /// The column for the ability or the power that `word` names, and whether it is a power.
    pub fn named(self, word: &str) -> Decided<(Column, bool)> {
        let mut all: Vec<(&str, (&str, Rank, bool))> = Vec::new();
        for (key, ability) in abilities::by_name() {
            all.push((
                key,
                (abilities::label(ability), self.ability(ability), false),
            ));
        }
        for power in &self.sheet.powers {
            all.push((&power.name, (&power.name, self.power(power), true)));
        }
        let (name, rank, is_power) = names::choose("ability or power", word, all)?;
        Ok((self.column(name, rank)?, is_power))
    }
}
