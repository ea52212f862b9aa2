//! Rolling damage (GH-DMG-01).

use longbox_rules::{CharacterId, Decided};

use crate::model::Decision;
use crate::model::attack::AttackInFlight;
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

/// Rolls damage that belongs to no attack in flight, and tells of it.
pub fn roll(
    cx: &mut Decision,
    who: CharacterId,
    form: &AttackForm,
    modifiers: [&Sum; 2],
) -> Decided<Hits> {
    let (damage, working) = throw(cx, who, form, modifiers)?;
    cx.remark(|_| attacks::damage(who, "damage", &working));
    Ok(damage)
}

/// Rolls a form's HTC and then its HTK, each with its modifiers. [`attacks::damage`] words the working.
pub fn throw<'a>(
    cx: &mut Decision,
    who: CharacterId,
    form: &AttackForm,
    [on_htc, on_htk]: [&'a Sum; 2],
) -> Decided<(Hits, [DamageWorking<'a>; 2])> {
    let owner = Stats::of(cx, who);
    let feeble = owner
        .powers()
        .any(|(power, held)| (power.attack.enfeebles)(owner, held, form));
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
