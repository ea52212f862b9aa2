//! What is stored about one character. Whatever can be worked out from it is in `stats`.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use longbox_rules::CharacterId;
use serde::{Deserialize, Serialize};

use crate::model::Table;
use crate::model::cache::Cache;
use crate::model::career::Career;
use crate::model::conditions::Conditions;
use crate::model::recovery::Convalescence;
use crate::proto::event::Fact;
use crate::proto::{CharacterSheet, Condition, Draft, Hits, Moved, Side};

const HEROES: &str = "heroes";

/// Everyone is on one of these (GH-R01).
pub const SIDES: [(&str, Side); 2] = [(HEROES, Side::Heroes), ("villains", Side::Villains)];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Character {
    pub sheet: Arc<CharacterSheet>,
    /// What they have left.
    pub hits: Hits,
    pub conditions: Conditions,
    pub convalescence: Convalescence,
    /// What they are missing of the extra hits that powers give.
    pub extra_hits_lost: Hits,
    pub last_move: Option<Moved>,
    /// The pools that are not full, by keyword.
    pub drained: BTreeMap<String, Drained>,
    /// Present until a hero who is being made has been approved.
    pub draft: Option<Draft>,
    pub career: Arc<Career>,
    #[serde(skip)]
    pub cache: Cache,
    #[serde(skip)]
    lineup: OnceLock<Arc<[Fitting]>>,
}

impl Character {
    /// Stands for anyone who has left the table.
    #[cold]
    pub fn blank() -> &'static Self {
        static BLANK: LazyLock<Character> = LazyLock::new(Character::default);
        &BLANK
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.conditions.contains(condition)
    }

    /// Unconscious or worse.
    pub fn is_down(&self) -> bool {
        self.conditions.contains_any(DOWN)
    }

    /// `fit` is called only when the sheet is new.
    pub fn lineup(&self, fit: impl FnOnce(&CharacterSheet) -> Vec<Fitting>) -> &[Fitting] {
        self.lineup.get_or_init(|| fit(&self.sheet).into())
    }

    pub fn evolve(&mut self, fact: &Fact) {
        match fact {
            Fact::SheetWritten(written) => {
                self.sheet = Arc::new(written.sheet.clone().unwrap_or_default());
                self.lineup = OnceLock::new();
                self.hits = written.hits.unwrap_or(self.hits);
            }
            Fact::DamageTaken(taken) => self.hits = taken.after.unwrap_or_default(),
            Fact::Recovered(recovered) => self.hits = recovered.after.unwrap_or_default(),
            Fact::HitsCorrected(corrected) => self.hits = corrected.after.unwrap_or_default(),
            Fact::ExtraHitsChanged(changed) => {
                self.extra_hits_lost = changed.lost_after.unwrap_or_default()
            }
            Fact::DraftChanged(changed) => self.draft.clone_from(&changed.draft),
            Fact::HeroApproved(_) => self.draft = None,
            Fact::Moved(moved) => self.last_move = Some(moved.clone()),
            Fact::ConditionsChanged(changed) => self.conditions = changed.after().collect(),
            Fact::PoolChanged(changed) => {
                match changed.recharges_at {
                    None => self.drained.remove(&changed.pool),
                    Some(recharges_at) => {
                        let left = changed.after;
                        let drained = Drained { left, recharges_at };
                        self.drained.insert(changed.pool.clone(), drained)
                    }
                };
            }
            _ => {}
        }
    }
}

const DOWN: [Condition; 4] = [
    Condition::Unconscious,
    Condition::TechnicallyDead,
    Condition::Dead,
    Condition::Wrecked,
];

/// Unconscious or worse.
pub fn puts_down(condition: Condition) -> bool {
    DOWN.contains(&condition)
}

pub fn side_of(table: &Table, who: CharacterId) -> Side {
    match table.cast.get(who) {
        Some(found) if found.side == HEROES => Side::Heroes,
        _ => Side::Villains,
    }
}

pub fn side_name(side: Side) -> &'static str {
    let found = SIDES.iter().find(|(_, found)| *found == side);
    found.map_or("", |(name, _)| name)
}

/// The character that an event's field names, where 0 is nobody.
pub fn somebody(id: u32) -> Option<CharacterId> {
    (id != 0).then_some(CharacterId(id))
}

/// What a sheet alone settles about one of its powers. Every figure asks, so it is worked out once.
#[derive(Clone, Debug)]
pub struct Fitting {
    /// Its place in the registry.
    pub place: usize,
    /// Its place on the sheet.
    pub index: usize,
    /// It belongs to a shape that the character is not in.
    pub is_suppressed: bool,
    /// The vehicles and devices that house it, by their places on the sheet.
    pub hosts: Vec<usize>,
}

/// The state of a pool that is not full.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Drained {
    pub left: i32,
    /// On the campaign's clock.
    pub recharges_at: u64,
}
