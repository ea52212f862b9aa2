//! From a hit to lost Health: colour, Roll with Blow, a field, then body armour (FA-DMG-02 to FA-DMG-06,
//! FA-ARM-04 to FA-ARM-07, FA-ARM-11, FA-ARM-12).

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::armour::{self, fields, mishaps};
use crate::figures::Figures;
use crate::proto::{ArmourKind, AttackDeclared, Colour, Rank};
use crate::roll::Roll;
use crate::{Decision, health, ranks, settings};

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
    let (base, share) = match rolled.colour {
        Colour::Green => (full / 2, "half"),
        Colour::Yellow | Colour::Red => (full, "full"),
        _ => (full / 4, "a quarter"),
    };
    let (count, sides) = if rolled.is_hundred() { (5, 10) } else { (3, 6) };
    let throw = (rolled.colour == Colour::Red)
        .then(|| cx.roll(attacker, "damage", count, sides))
        .transpose()?;
    let damage = Damage {
        base,
        bonus: throw.as_ref().map_or(0, |throw| throw.total()),
    };
    let seen = throw.map_or(share.to_owned(), |throw| format!("{share} + {throw}"));
    let text = format!("{} {full}, {seen} = {}", ranks::name(rank), damage.total());
    cx.remark(
        Telling::detail([attacker], "damage", text)
            .seen_by(Secrecy::Sheet(attacker))
            .or_else(Secrecy::Open, seen),
    );
    Ok(damage)
}

pub fn deal(cx: &mut Decision, hit: &Hit) -> Decided {
    let (target, rank, damage_type) = (
        CharacterId(hit.attack.target),
        hit.attack.damage_rank(),
        hit.attack.damage_type(),
    );
    let mut damage = by_colour(cx, CharacterId(hit.attack.attacker), rank, hit.rolled)?;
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
    if let Some((field, owner)) = fields::best(cx, target, damage_type) {
        tell_soak(
            cx,
            target,
            "a field",
            damage.soak(ranks::number(cx, field), stops_bonus),
        );
        // What a field stops whole never reaches the armour under it: a house default.
        if damage.total() == 0 {
            cx.remark(Telling::detail([target], cx.name(target), "unhurt"));
            return Ok(());
        }
        fields::fall(cx, owner);
    }
    let owner = Figures::of(cx, target)?;
    let [worn, natural] =
        [ArmourKind::Worn, ArmourKind::Natural].map(|kind| armour::rank(owner, kind, damage_type));
    // FA-R17: only the better of the two counts, and natural armour is nothing to a Critical.
    if let Some(best) = worn.max(natural.filter(|_| !critical)) {
        tell_soak(
            cx,
            target,
            "armour",
            damage.soak(ranks::number(cx, best), stops_bonus),
        );
    }
    match damage.total() {
        0 => cx.remark(Telling::detail([target], cx.name(target), "unhurt")),
        lost => health::hurt(cx, target, lost),
    }

    // FA-R18
    let overwhelms =
        |armour: Rank| hit.rolled.succeeds() && ranks::above(rank, armour) >= OVERWHELMING;
    if natural.is_some_and(|natural| critical || overwhelms(natural)) {
        health::flag_injury(cx, target, true);
    }
    if let Some(worn) = worn {
        let dented = overwhelms(worn) || (critical && stops_bonus && worn > rank);
        if dented {
            mishaps::roll(cx, target)?;
        }
        if critical && damage.total() > 0 && matches!(defence, Some(Colour::White | Colour::Blue)) {
            mishaps::offer_to_break(cx, target, dented);
        }
    }
    health::settle(cx, target)
}

fn tell_soak(cx: &mut Decision, target: CharacterId, what: &str, amount: i32) {
    let telling = Telling::detail([target], "damage", format!("{what} takes off {amount}"));
    let seen = format!(
        "{what} takes {} off",
        if amount > 0 { "some" } else { "nothing" }
    );
    cx.remark(
        telling
            .seen_by(Secrecy::Sheet(target))
            .or_else(Secrecy::Open, seen),
    );
}
