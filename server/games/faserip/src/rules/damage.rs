//! From a hit to lost Health: colour, Roll with Blow, a field, then body armour (FA-DMG-02 to FA-DMG-06,
//! FA-ARM-04 to FA-ARM-07, FA-ARM-11, FA-ARM-12).

use longbox_rules::{CharacterId, Decided};

use super::{armour_damage, fields, health};
use crate::model::{Roll, ranks, settings};
use crate::proto::{ArmourKind, AttackDeclared, Colour, DamageType, Rank};
use crate::stats::{Stats, armour};
use crate::{Checking, Decision, text};

/// How many columns over armour a hit must be to harm the armour itself.
const OVERWHELMING: i32 = 2;

pub struct Hit<'a> {
    pub attack: &'a AttackDeclared,
    pub rolled: Roll,
    pub defence: Option<Roll>,
    /// The target rolled with the blow, and won the roll.
    pub rolled_with: bool,
}

/// Damage on its way, with the bonus dice kept apart because some armour cannot stop them.
#[derive(Clone, Copy)]
pub struct Damage {
    base: i32,
    bonus: i32,
}

impl Damage {
    pub fn total(self) -> i32 {
        self.base + self.bonus
    }

    /// Takes off up to `amount`, from the bonus too if that can be stopped. Returns what came off.
    fn soak(&mut self, amount: i32, stops_bonus: bool) -> i32 {
        let of_base = amount.min(self.base);
        let of_bonus = if stops_bonus {
            (amount - of_base).min(self.bonus)
        } else {
            0
        };
        (self.base, self.bonus) = (self.base - of_base, self.bonus - of_bonus);
        of_base + of_bonus
    }
}

/// Rolls what a hit of some colour does, before anything stops it (FA-R05, FA-R07).
pub fn by_colour(
    cx: &mut Decision,
    attacker: CharacterId,
    rank: Rank,
    rolled: Roll,
) -> Decided<Damage> {
    let full = ranks::number(cx, rank);
    let base = match rolled.colour {
        Colour::Green => full / 2,
        Colour::Yellow | Colour::Red => full,
        _ => full / 4,
    };
    let (count, sides) = if rolled.is_hundred() { (5, 10) } else { (3, 6) };
    let throw = (rolled.colour == Colour::Red)
        .then(|| cx.roll(attacker, "damage", count, sides))
        .transpose()?;
    let damage = Damage {
        base,
        bonus: throw.as_ref().map_or(0, |throw| throw.total()),
    };
    cx.remark(|table| {
        text::attacks::damage(
            table,
            attacker,
            rank,
            rolled.colour,
            throw.as_ref(),
            damage.total(),
        )
    });
    Ok(damage)
}

/// Takes a hit through what protects its target, from the outside in: each layer meets only what the
/// last one let through.
pub fn deal(cx: &mut Decision, hit: &Hit) -> Decided {
    let (attacker, target) = (
        CharacterId(hit.attack.attacker),
        CharacterId(hit.attack.target),
    );
    let (rank, damage_type) = (hit.attack.damage_rank(), hit.attack.damage_type());
    let mut damage = by_colour(cx, attacker, rank, hit.rolled)?;
    // FA-R06
    let critical = hit.rolled.is_hundred()
        || (hit.rolled.colour == Colour::Red && cx.settings.is_on(&settings::RED_IS_CRITICAL));
    let defence = hit.defence.map(|defence| defence.colour);
    let stops_bonus = !critical || defence == Some(Colour::Red);

    if hit.rolled_with {
        let eased = match defence {
            Some(Colour::Green) => 10,
            Some(Colour::Yellow) => 20,
            Some(Colour::Red) => 40,
            _ => 0,
        };
        tell_soak(cx, target, "rolling with it", damage.soak(eased, true));
    }
    if !passes_fields(cx, target, &mut damage, damage_type, stops_bonus) {
        return Ok(());
    }
    let wearer = Stats::of(cx, target)?;
    let [worn, natural] =
        [ArmourKind::Worn, ArmourKind::Natural].map(|kind| armour::rank(wearer, kind, damage_type));
    // FA-R17: only the better of the two counts, and natural armour is nothing to a Critical.
    let best = worn.max(natural.filter(|_| !critical));
    land(cx, target, &mut damage, best, stops_bonus);

    // FA-R18
    let overwhelms =
        |armour: Rank| hit.rolled.succeeds() && ranks::above(rank, armour) >= OVERWHELMING;
    // FA-R20
    if damage.total() > 0 && natural.is_some_and(|natural| critical || overwhelms(natural)) {
        health::flag_injury(cx, target, true);
    }
    if let Some(worn) = worn {
        let dented = overwhelms(worn) || (critical && stops_bonus && worn > rank);
        if dented {
            armour_damage::roll(cx, target)?;
        }
        if critical && damage.total() > 0 && matches!(defence, Some(Colour::White | Colour::Blue)) {
            armour_damage::offer_to_break(cx, target, dented);
        }
    }
    // Last, since entered dice give the armour's roll before the knockout's.
    health::settle(cx, target)
}

/// Like [`deal`], for damage with no roll behind it, which therefore harms no armour.
/// [`health::settle`] must follow.
pub fn deal_unaimed(cx: &mut Checking, target: CharacterId, base: i32, damage_type: DamageType) {
    let mut damage = Damage { base, bonus: 0 };
    if passes_fields(cx, target, &mut damage, damage_type, true) {
        let best = Stats::of(cx, target).ok().and_then(|wearer| {
            let rank = |kind| armour::rank(wearer, kind, damage_type);
            rank(ArmourKind::Worn).max(rank(ArmourKind::Natural))
        });
        land(cx, target, &mut damage, best, true);
    }
}

/// What a field stops whole never reaches the armour under it: a house default.
fn passes_fields(
    cx: &mut Checking,
    target: CharacterId,
    damage: &mut Damage,
    damage_type: DamageType,
    stops_bonus: bool,
) -> bool {
    if let Some((field, owner)) = armour::best_field(cx, target, damage_type) {
        let soaked = damage.soak(ranks::number(cx, field), stops_bonus);
        tell_soak(cx, target, "a field", soaked);
        if damage.total() == 0 {
            cx.remark(|table| text::detail(table, target, "unhurt"));
            return false;
        }
        fields::fall(cx, owner);
    }
    true
}

/// Takes off the Health that body armour does not save.
fn land(
    cx: &mut Checking,
    target: CharacterId,
    damage: &mut Damage,
    armour: Option<Rank>,
    stops_bonus: bool,
) {
    if let Some(armour) = armour {
        let soaked = damage.soak(ranks::number(cx, armour), stops_bonus);
        tell_soak(cx, target, "armour", soaked);
    }
    match damage.total() {
        0 => cx.remark(|table| text::detail(table, target, "unhurt")),
        lost => health::hurt(cx, target, lost),
    }
}

fn tell_soak(cx: &mut Checking, target: CharacterId, by: &str, amount: i32) {
    cx.remark(|_| text::attacks::soaked(target, by, amount));
}
