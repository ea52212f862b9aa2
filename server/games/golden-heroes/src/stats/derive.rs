//! A character's stats as they stand: the sheet, then powers, then effects, then injuries.

use std::borrow::Cow;
use std::sync::OnceLock;

use longbox_rules::CharacterId;

use crate::model::cache::Cache;
use crate::model::character::Character;
use crate::model::harm::HarmInFlight;
use crate::model::sum::Sum;
use crate::model::tables::{self, Bands};
use crate::model::{Table, settings};
use crate::proto::{Condition, Effect, Stat};
use crate::stats::hooks::power::Power;
use crate::stats::{holds, loads, movement, physique, status};

/// One character's figures, each worked out once and then read from their [`Cache`].
#[derive(Clone, Copy)]
pub struct Stats<'a> {
    pub table: &'a Table,
    pub who: CharacterId,
    pub character: &'a Character,
    /// `None` for someone who is not at the table: every table shares their blank character.
    pub(super) cache: Option<&'a Cache>,
}

impl<'a> Stats<'a> {
    #[inline]
    pub fn of(table: &'a Table, who: CharacterId) -> Self {
        let present = table.game.present(who);
        Self {
            table,
            who,
            character: present.unwrap_or_else(|| Character::blank()),
            cache: present.map(|character| &character.cache),
        }
    }

    #[inline]
    pub fn get(self, stat: Stat) -> i32 {
        match self.cache.and_then(|cache| cache.stat(stat).get()) {
            Some(sum) => sum.total(),
            None => self.work_out(stat),
        }
    }

    #[cold]
    fn work_out(self, stat: Stat) -> i32 {
        self.working(stat).total()
    }

    /// A stat with its working. [`Stat::Damage`] leaves out Strength, which only some attacks use.
    pub fn explain(self, stat: Stat) -> Sum {
        self.working(stat).into_owned()
    }

    /// Like [`explain`](Self::explain), for a caller who only reads it.
    pub fn working(self, stat: Stat) -> Cow<'a, Sum> {
        self.cached(
            |cache| cache.stat(stat),
            || {
                let mut sum = self.hindered(stat, self.unhindered(stat));
                // Move is the pace on foot, and each other way limps for itself.
                if stat == Stat::Move {
                    movement::limp(self, movement::ON_FOOT, &mut sum);
                }
                sum
            },
        )
    }

    /// One part of the cache, which `work_out` fills if it is empty.
    pub(super) fn cached<T: Clone>(
        self,
        part: impl FnOnce(&'a Cache) -> &'a OnceLock<T>,
        work_out: impl FnOnce() -> T,
    ) -> Cow<'a, T> {
        match self.cache {
            Some(cache) => Cow::Borrowed(part(cache).get_or_init(work_out)),
            None => Cow::Owned(work_out()),
        }
    }

    /// A stat as the sheet and the powers make it.
    pub fn unhindered(self, stat: Stat) -> Sum {
        self.made_by(stat, |_| true)
    }

    /// Like [`unhindered`](Self::unhindered), less the powers that need ground underfoot (GH-R77).
    pub fn off_the_ground(self, stat: Stat) -> Sum {
        self.made_by(stat, |power| !power.movement.needs_the_ground)
    }

    fn made_by(self, stat: Stat, counts: impl Fn(&Power) -> bool) -> Sum {
        let mut sum = self.base(stat);
        sum.include(stat, &self.character.sheet.modifiers);
        status::modify(&self.character.career, stat, &mut sum);
        for (power, held) in self.powers().filter(|(power, _)| counts(power)) {
            (power.stats.modify)(self, held, stat, &mut sum);
        }
        for (power, held) in self.powers() {
            (power.stats.limit)(self, held, stat, &mut sum);
        }
        sum
    }

    /// Move before any power, which is what powers multiply.
    pub fn own_move(self) -> i32 {
        self.base(Stat::Move).total()
    }

    /// `sum`, with all that effects and injuries do to `stat`.
    ///
    /// Halving and capping act on the total so far, so the order is part of the rules: effects add,
    /// then halve, then zero; holds, injuries and loads work on what is left; and the limits come
    /// last, so that nothing escapes them.
    pub fn hindered(self, stat: Stat, mut sum: Sum) -> Sum {
        let (mut halving, mut zeroing) = (Vec::new(), None);
        for effect in self.effects() {
            sum.include(stat, &effect.modifiers);
            halving.extend(effect.halved().any(|it| it == stat).then_some(effect));
            zeroing = zeroing.or(effect.zeroed().any(|it| it == stat).then_some(effect));
        }
        for effect in halving {
            sum.add(effect.name.clone(), sum.total() / 2 - sum.total());
        }
        if let Some(effect) = zeroing {
            sum.add(effect.name.clone(), -sum.total());
        }
        holds::modify(self, stat, &mut sum);
        self.injure(stat, &mut sum);
        loads::modify(self, stat, &mut sum);
        keep_in_range(stat, &mut sum);
        sum
    }

    /// The effects on the character and on the scene.
    pub fn effects(self) -> impl Iterator<Item = &'a Effect> {
        let game = &self.table.game;
        let own = game.effects_on(self.who.0).filter(|_| self.who.0 != 0);
        let mut all = Vec::from_iter(own.chain(game.effects_on(0)));
        all.sort_unstable_by_key(|&(id, _)| id);
        all.into_iter().map(|(_, effect)| effect)
    }

    pub fn base(self, stat: Stat) -> Sum {
        let sheet = &self.character.sheet;
        let written = |value| Sum::of("sheet", value);
        match stat {
            Stat::Ego => written(sheet.ego),
            Stat::Strength => self.less_absent_powers(sheet.strength, physique::STRENGTH),
            Stat::Dexterity => written(sheet.dexterity),
            Stat::Vigour => self.less_absent_powers(sheet.vigour, physique::VIGOUR),
            Stat::Hauling => Sum::of("Strength", self.get(Stat::Strength)),
            Stat::Frames => written(sheet.frames),
            Stat::WeaponClass => written(sheet.weapon_class),
            Stat::DefenceClass => match sheet.plain_clothes_class {
                Some(class) => Sum::of("plain clothes", class),
                None => Sum::of("costume", sheet.defence_class),
            },
            Stat::Move => sheet.movement.map_or_else(|| self.natural_move(), written),
            // GH-ENV-01
            Stat::SafeJump if sheet.superpowered => Sum::of("superpowered", 5),
            Stat::SafeJump => written(0),
            Stat::Reach => Sum::of("arm's length", 2),
            Stat::Strike => self.dexterity_strike(),
            Stat::Dodge => {
                let class = self.get(Stat::DefenceClass);
                let mut sum = Sum::default();
                sum.add(
                    format!("DC {class} gives"),
                    tables::DEFENCE_DODGE.at(class).unwrap_or(0),
                );
                sum
            }
            Stat::HtcDivider => {
                self.divider(&tables::DEFENCE_HTC_DIVIDER, &tables::STRENGTH_HTC_DIVIDER)
            }
            Stat::HtkDivider => {
                self.divider(&tables::DEFENCE_HTK_DIVIDER, &tables::STRENGTH_HTK_DIVIDER)
            }
            // GH-DMG-04
            Stat::PushBackThreshold => match sheet.push_back_threshold {
                Some(threshold) => written(threshold),
                None if sheet.superpowered => Sum::of("superpowered", 20),
                None => Sum::of("Strength", self.get(Stat::Strength)),
            },
            Stat::Footing => Sum::of("Dexterity", self.get(Stat::Dexterity)),
            // GH-STRIKE-07
            Stat::Charge => Sum::of("a run-up", 1),
            _ => Sum::default(),
        }
    }

    /// An attribute as written, less the points of it that went with any power now out of use (GH-R59).
    fn less_absent_powers(self, written: i32, key: &str) -> Sum {
        let mut sum = Sum::of("sheet", written);
        for (power, held) in self.absent_powers() {
            if power.sheet.when_grade_gained.is_some() {
                sum.add(
                    format!("without {}", power.key),
                    -physique::given(held, key),
                );
            }
        }
        sum
    }

    /// A sixth of three attributes as written, less what powers are recorded as giving, with
    /// halves rounded up (GH-GEN-03).
    fn natural_move(self) -> Sum {
        let sheet = &self.character.sheet;
        let given = |held| {
            physique::given(held, physique::STRENGTH) + physique::given(held, physique::VIGOUR)
        };
        let from_powers: i32 = physique::permanent(sheet).map(given).sum();
        let attributes = (sheet.strength + sheet.dexterity + sheet.vigour - from_powers).max(0);
        Sum::of("attributes", (attributes + 3) / 6)
    }

    /// The part of the Strike Modifier that Dexterity gives.
    pub fn dexterity_strike(self) -> Sum {
        let dexterity = self.get(Stat::Dexterity);
        let mut bonus = tables::DEXTERITY_STRIKE.at(dexterity);
        if self.table.settings.is_on(&settings::HIGH_DEXTERITY) {
            bonus += (dexterity - 18).max(0);
        }
        let mut sum = Sum::default();
        sum.add("Dexterity", bonus);
        sum
    }

    /// GH-DMG-03, GH-R10
    fn divider(self, defence: &Bands<i32>, strength: &Bands<i32>) -> Sum {
        let mut sum = Sum::default();
        let class = self.get(Stat::DefenceClass);
        sum.add(format!("DC {class} gives"), defence.at(class));
        sum.add("Strength", strength.at(self.get(Stat::Strength)));
        sum
    }

    /// GH-INJ-01, GH-INJ-02. Being stunned replaces being staggered (GH-R18).
    fn injure(self, stat: Stat, sum: &mut Sum) {
        if self.character.is(Condition::Stunned) {
            match stat {
                Stat::Move => sum.cap("stunned", 0),
                Stat::Strike => sum.add("stunned", -5),
                Stat::Frames => sum.cap("stunned", 2),
                _ => {}
            }
        } else if self.character.is(Condition::Staggered) {
            match stat {
                Stat::Move => sum.cap("staggered", sum.total() / 2),
                Stat::Strike => sum.add("staggered", -2),
                _ => {}
            }
        }
    }
}

fn keep_in_range(stat: Stat, sum: &mut Sum) {
    let (least, most) = match stat {
        Stat::DefenceClass => (1, 12),
        Stat::Frames => (0, 4),
        Stat::Ego | Stat::Strength | Stat::Dexterity | Stat::Vigour => (0, i32::MAX),
        Stat::Move | Stat::WeaponClass => (0, i32::MAX),
        _ => return,
    };
    sum.floor("limit", least);
    sum.cap("limit", most);
}

impl HarmInFlight {
    /// One of the victim's stats, as it stands against this harm.
    pub fn sum(&self, table: &Table, stat: Stat) -> Sum {
        let mut sum = Stats::of(table, self.victim).explain(stat);
        sum.include(stat, &self.modifiers);
        sum
    }

    /// What [`sum`](Self::sum) comes to.
    pub fn total(&self, table: &Table, stat: Stat) -> i32 {
        let own = self.modifiers.iter().filter(|found| found.stat() == stat);
        own.fold(Stats::of(table, self.victim).get(stat), |total, found| {
            total.saturating_add(found.amount)
        })
    }
}
