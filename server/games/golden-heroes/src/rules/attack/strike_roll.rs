//! The one way that a strike roll is put together and judged (GH-STRIKE-01), whether it is for a
//! blow, a grab, a reflected blast or a door.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::noted_roll::NotedRoll;
use crate::model::sum::Sum;
use crate::model::{Decision, Table};
use crate::proto::{AttackForm, Check, Modifier, Stat, StrikeRolled};
use crate::rules::force_fields;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Aim, Plan};

pub const NEEDED: i32 = 18;
/// Better armour makes a blow hurt less, but no harder to land.
pub const BEST_DEFENCE_CLASS: i32 = 5;

/// What a strike is made at.
#[derive(Clone, Copy)]
pub enum Mark {
    /// Someone who is to be hit.
    Body(CharacterId),
    /// Someone who is to be grabbed, whatever they wear (GH-STRIKE-08).
    Handhold(CharacterId),
    /// An object of this Defence Class.
    Thing(i32),
}

/// A strike that is ready for its die.
#[derive(Clone)]
pub struct Strike {
    striker: CharacterId,
    /// The striker again, if the mark is a thing.
    target: CharacterId,
    class: Sum,
    aim: Aim,
}

impl Strike {
    pub fn in_flight(table: &Table, attack: &AttackInFlight, mark: Mark) -> Self {
        let striker = Stats::of(table, attack.attacker);
        Self::new(
            striker,
            &attack.form,
            &attack.modifiers,
            attack.metres,
            mark,
        )
    }

    /// For a blow that is settled at once, and is never put in flight.
    pub fn planned(table: &Table, plan: &Plan, mark: Mark) -> Self {
        let striker = Stats::of(table, plan.attacker);
        let modifiers = Vec::from_iter(plan.all_modifiers().cloned());
        Self::new(striker, &plan.form, &modifiers, Some(plan.metres()), mark)
    }

    fn new(
        striker: Stats,
        form: &AttackForm,
        modifiers: &[Modifier],
        metres: Option<i32>,
        mark: Mark,
    ) -> Self {
        let (reached, defence) = defence(striker, form, mark);
        let mut aim = Aim {
            target: reached,
            metres,
            defence,
            modifiers: Sum::among(Stat::Strike, modifiers),
            critical_range: Sum::total_among(Stat::CriticalRange, modifiers),
        };
        steady(striker, &mut aim);
        Self {
            striker: striker.who,
            target: match mark {
                Mark::Body(who) | Mark::Handhold(who) => who,
                Mark::Thing(_) => striker.who,
            },
            class: Sum::of("WC", form.weapon_class),
            aim,
        }
    }

    /// `label` names the die, and the line that tells of it.
    pub fn roll(self, cx: &mut Decision, label: &'static str) -> Decided<Struck> {
        let face = cx.roll(self.striker, label, 1, 20)?.total().unsigned_abs();
        Ok(self.showing(cx, label, face))
    }

    /// With a die that has been rolled already, as for the rest of a burst.
    pub fn showing(self, table: &Table, label: &'static str, face: u32) -> Struck {
        let aim = &self.aim;
        let roll = Sum::check_with([&self.class, &aim.defence, &aim.modifiers], face);
        let (hit, critical) = judge(Stats::of(table, self.striker), aim.critical_range, &roll);
        Struck {
            roll,
            hit,
            critical,
            label,
            strike: self,
        }
    }
}

/// A strike roll that has been made, for the caller to record.
pub struct Struck {
    pub roll: Check,
    pub hit: bool,
    pub critical: bool,
    label: &'static str,
    strike: Strike,
}

impl Struck {
    /// For a roll that no critical table follows (GH-R42).
    #[must_use]
    pub fn never_critical(self) -> Self {
        Self {
            critical: false,
            ..self
        }
    }

    /// The roll for Hero Points, where no attack keeps it. No total changes what a natural face decides.
    pub fn noted(&self) -> NotedRoll {
        let (Check { face, total, .. }, strike) = (&self.roll, &self.strike);
        let is_natural = self.critical || [1, 20].contains(face) || self.hit != (*total >= NEEDED);
        let needed = match (is_natural, self.hit) {
            (false, _) => NEEDED,
            (true, true) => i32::MIN,
            (true, false) => i32::MAX,
        };
        NotedRoll::high(strike.striker, *total, [needed]).against(strike.target)
    }

    pub fn for_attack(&self, attack: u32) -> StrikeRolled {
        StrikeRolled {
            attack,
            roll: Some(self.roll.clone()),
            hit: self.hit,
            critical: self.critical,
        }
    }

    /// Each side sees the terms that come from its own sheet. `after` follows the verdict.
    pub fn telling(&self, after: &str) -> Telling {
        let (Check { face, total, .. }, strike) = (&self.roll, &self.strike);
        let (striker, target, class) = (strike.striker, strike.target, &strike.class);
        let (defence, modifiers) = (&strike.aim.defence, &strike.aim.modifiers);
        let ending = format!("needs {NEEDED}: {}{after}", self.verdict());
        let text = format!("{face}{class}{defence}{modifiers} = {total}, {ending}");
        let telling = if striker == target {
            Telling::detail([striker], self.label, text).seen_by(Secrecy::Sheet(striker))
        } else {
            Telling::detail([striker, target], self.label, text)
                .seen_by(Secrecy::BothSheets(striker, target))
                .or_else(
                    Secrecy::Sheet(striker),
                    format!("{face}{class}{modifiers} + ?, {ending}"),
                )
                .or_else(
                    Secrecy::Sheet(target),
                    format!("{face}{defence} + ?, {ending}"),
                )
        };
        telling
            .or_else(Secrecy::Open, format!("{face} + ?, {ending}"))
            .outcome(if self.hit { "success" } else { "failure" })
    }

    fn verdict(&self) -> &'static str {
        match (self.hit, self.critical) {
            (true, true) => "critical hit",
            (true, false) => "hit",
            (false, false) => "miss",
            (false, true) => "critical miss",
        }
    }
}

/// The Strike Modifiers of a roll that is aimed at no character, such as a parry (GH-R04).
pub fn modifiers(striker: Stats, form: &AttackForm) -> Sum {
    let mut aim = Aim {
        target: None,
        metres: Some(0),
        defence: Sum::default(),
        modifiers: striker.sum_with(form, Stat::Strike),
        critical_range: 0,
    };
    steady(striker, &mut aim);
    aim.modifiers
}

fn steady(striker: Stats, aim: &mut Aim) {
    for (power, held) in striker.powers() {
        (power.attack.before_own_strike_roll)(striker, held, aim);
    }
}

/// Whether a roll hits, and whether it is critical. A natural 20 and every critical miss are
/// automatic, but a lower critical face must still reach the total (GH-R05).
pub fn judge(striker: Stats, critical_range: i32, roll: &Check) -> (bool, bool) {
    let face = roll.face.cast_signed();
    if face == 20 {
        return (true, true);
    }
    if face <= 1 + striker.get(Stat::CriticalMissRange).max(0) {
        return (false, true);
    }
    let extra_faces = critical_range + striker.get(Stat::CriticalRange);
    let hit = roll.total >= NEEDED;
    (hit, hit && face >= 20 - extra_faces)
}

/// Whom the strike can reach, and what the mark adds to the roll. A barrier or a wall is struck in
/// the place of whoever is behind it (GH-R26).
fn defence(striker: Stats, form: &AttackForm, mark: Mark) -> (Option<CharacterId>, Sum) {
    let target = match mark {
        Mark::Thing(class) => return (None, defence_class(class)),
        Mark::Body(who) | Mark::Handhold(who) => Stats::of(striker.table, who),
    };
    if force_fields::is_in_the_way(striker.table, [striker.who, target.who], form) {
        let class = Sum::of("field's DC", force_fields::DEFENCE_CLASS);
        if force_fields::stands_apart(striker.table, striker.who, target.who) {
            return (None, class);
        }
        // One that clings to its wearer is as hard to aim at as they are (GH-R52).
        return (
            Some(target.who),
            class.plus(&target.working(Stat::StrikeAgainst)),
        );
    }
    let class = if matches!(mark, Mark::Handhold(_)) {
        let usual = if target.character.sheet.superpowered {
            6
        } else {
            10
        };
        Sum::of(
            "DC",
            form.grip
                .and_then(|grip| grip.defence_class)
                .unwrap_or(usual),
        )
    } else {
        defence_class(
            (form.against_defence_class).unwrap_or_else(|| target.get(Stat::DefenceClass)),
        )
    };
    (
        Some(target.who),
        class.plus(&target.working(Stat::StrikeAgainst)),
    )
}

fn defence_class(class: i32) -> Sum {
    match class {
        ..BEST_DEFENCE_CLASS => Sum::of(format!("DC {class} counted as"), BEST_DEFENCE_CLASS),
        _ => Sum::of("DC", class),
    }
}
