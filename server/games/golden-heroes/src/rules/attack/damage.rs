//! The one way that damage is rolled (GH-DMG-01), whether for an attack, a parry, a throw or a grip.

use longbox_rules::{CharacterId, Decided};

use crate::model::Decision;
use crate::model::attack::AttackInFlight;
use crate::model::forms::d6;
use crate::model::sum::Sum;
use crate::proto::{AttackForm, DamageDice, DamageRolled, Hits, Stat};
use crate::rules::pipeline::Stage;
use crate::stats::derive::Stats;
use crate::text::attacks::{self, DamageWorking};

pub const STAGE: Stage<AttackInFlight> = Stage {
    due: |_, attack| attack.connects() && attack.damage.is_none(),
    run,
    asks: None,
};

fn run(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    let (mut on_htc, mut on_htk) = (attack.sum(Stat::Damage), Sum::default());
    on_htc.add("moved", -attack.bonus_htk);
    on_htk.add("moved", attack.bonus_htk);
    let (damage, working) = throw(cx, attack.attacker, &attack.form, [&on_htc, &on_htk])?;
    let rolled = DamageRolled {
        attack: attack.id,
        damage: Some(damage),
    };
    cx.record(rolled, |_| {
        attacks::damage(attack.attacker, "damage", &working)
    });
    Ok(())
}

/// Where the whole of a Damage Modifier goes.
#[derive(Clone, Copy)]
pub enum Onto {
    Htc,
    Htk,
}

/// Rolls the damage of a blow that is no attack in flight, with all that its maker brings to it, and
/// tells of it under `label`.
pub fn of_blow(
    cx: &mut Decision,
    who: CharacterId,
    form: &AttackForm,
    label: &str,
    onto: Onto,
) -> Decided<Hits> {
    let bonus = Stats::of(cx, who).sum_with(form, Stat::Damage);
    roll(cx, who, form, label, (&bonus, onto))
}

/// Like [`of_blow`], with a Damage Modifier that is known already.
pub fn roll(
    cx: &mut Decision,
    who: CharacterId,
    form: &AttackForm,
    label: &str,
    (bonus, onto): (&Sum, Onto),
) -> Decided<Hits> {
    let nothing = Sum::default();
    let modifiers = match onto {
        Onto::Htc => [bonus, &nothing],
        Onto::Htk => [&nothing, bonus],
    };
    let (damage, working) = throw(cx, who, form, modifiers)?;
    cx.remark(|_| attacks::damage(who, label, &working));
    Ok(damage)
}

/// Rolls the d6 of a hold that does no harm, which is damage in all but name (GH-DMG-08).
/// [`attacks::grip`] words the working.
pub fn grip<'a>(
    cx: &mut Decision,
    who: CharacterId,
    form: &AttackForm,
    bonus: &'a Sum,
) -> Decided<DamageWorking<'a>> {
    if is_feeble(Stats::of(cx, who), form) {
        return Ok(least(d6(1, 0), bonus));
    }
    roll_one(cx, who, "grip", d6(1, 0), bonus)
}

/// Rolls a form's HTC and then its HTK, each with its modifiers. [`attacks::damage`] words the working.
pub fn throw<'a>(
    cx: &mut Decision,
    who: CharacterId,
    form: &AttackForm,
    [on_htc, on_htk]: [&'a Sum; 2],
) -> Decided<(Hits, [DamageWorking<'a>; 2])> {
    let feeble = is_feeble(Stats::of(cx, who), form);
    let mut one = |hits, dice: Option<DamageDice>, modifiers| match dice.unwrap_or_default() {
        dice if feeble => Ok(least(dice, modifiers)),
        dice => roll_one(cx, who, hits, dice, modifiers),
    };
    let (htc, htk) = (one("HTC", form.htc, on_htc)?, one("HTK", form.htk, on_htk)?);
    let damage = Hits {
        htc: htc.total,
        htk: htk.total,
    };
    Ok((damage, [htc, htk]))
}

fn is_feeble(owner: Stats, form: &AttackForm) -> bool {
    (owner.powers()).any(|(power, held)| (power.attack.enfeebles)(owner, held, form))
}

/// The least possible: each die counts 1, and a penalty applies but no bonus.
fn least(dice: DamageDice, modifiers: &Sum) -> DamageWorking<'_> {
    let total = (dice.count.cast_signed() + dice.adds + modifiers.total().min(0)).max(0);
    DamageWorking {
        dice,
        throw: None,
        modifiers,
        total,
    }
}

fn roll_one<'a>(
    cx: &mut Decision,
    who: CharacterId,
    hits: &str,
    dice: DamageDice,
    modifiers: &'a Sum,
) -> Decided<DamageWorking<'a>> {
    let throw = cx.roll(who, hits, dice.count, dice.sides)?;
    // The floor comes last, so a bonus on 1d6-6 first pays off the minus (GH-R09).
    let total = (throw.total() + dice.adds + modifiers.total()).max(0);
    Ok(DamageWorking {
        dice,
        throw: Some(throw),
        modifiers,
        total,
    })
}
