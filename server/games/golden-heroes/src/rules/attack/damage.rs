//! Rolling damage (GH-DMG-01).

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::Decision;
use crate::model::attack::AttackInFlight;
use crate::model::sum::Sum;
use crate::proto::{AttackForm, DamageDice, DamageRolled, Hits, Stat};
use crate::rules::pipeline::Stage;
use crate::stats::derive::Stats;
use crate::text::attacks;

pub const STAGE: Stage<AttackInFlight> = Stage {
    due: |_, attack| attack.connects() && attack.damage.is_none(),
    run,
    asks: None,
};

fn run(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    let (mut on_htc, mut on_htk) = (attack.sum(Stat::Damage), Sum::default());
    on_htc.add("moved", -attack.bonus_htk);
    on_htk.add("moved", attack.bonus_htk);
    let (damage, telling) = roll(
        cx,
        attack.attacker,
        "damage",
        &attack.form,
        [&on_htc, &on_htk],
    )?;
    let rolled = DamageRolled {
        attack: attack.id,
        damage: Some(damage),
    };
    cx.record(rolled, telling);
    Ok(())
}

/// Rolls a form's HTC and then its HTK, each with its modifiers, and tells of it under `label`.
/// Others see the dice and not what was added.
pub fn roll(
    cx: &mut Decision,
    who: CharacterId,
    label: &str,
    form: &AttackForm,
    [on_htc, on_htk]: [&Sum; 2],
) -> Decided<(Hits, Telling)> {
    let owner = Stats::of(cx, who);
    let feeble = owner
        .powers()
        .any(|(power, held)| (power.attack.enfeebles)(owner, held, form));
    let mut one = |hits, dice: Option<DamageDice>, modifiers| match dice.unwrap_or_default() {
        dice if feeble => Ok(least(hits, dice, modifiers)),
        dice => roll_one(cx, who, hits, dice, modifiers),
    };
    let htc = one("HTC", form.htc, on_htc)?;
    let htk = one("HTK", form.htk, on_htk)?;
    let telling = Telling::detail([who], label, format!("{}; {}", htc.working, htk.working))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, format!("{}; {}", htc.dice, htk.dice));
    let damage = Hits {
        htc: htc.total,
        htk: htk.total,
    };
    Ok((damage, telling))
}

struct Rolled {
    total: i32,
    working: String,
    dice: String,
}

/// The least possible: each die counts 1, and a penalty applies but no bonus.
fn least(hits: &str, dice: DamageDice, modifiers: &Sum) -> Rolled {
    let total = (dice.count.cast_signed() + dice.adds + modifiers.total().min(0)).max(0);
    Rolled {
        total,
        working: format!("{} at its least = {total} {hits}", attacks::notation(dice)),
        dice: format!("the least {hits}"),
    }
}

fn roll_one(
    cx: &mut Decision,
    who: CharacterId,
    hits: &str,
    dice: DamageDice,
    modifiers: &Sum,
) -> Decided<Rolled> {
    let throw = cx.roll(who, hits, dice.count, dice.sides)?;
    // The floor comes last, so a bonus on 1d6-6 first pays off the minus (GH-R09).
    let total = (throw.total() + dice.adds + modifiers.total()).max(0);
    let (notation, faces) = (attacks::notation(dice), throw.shown());
    Ok(match dice.count {
        0 => Rolled {
            total,
            working: format!("{total} {hits}"),
            dice: format!("no dice for {hits}"),
        },
        _ => Rolled {
            total,
            working: format!("{notation} {faces}{modifiers} = {total} {hits}"),
            dice: format!("{throw} for {hits}"),
        },
    })
}
