//! Resisting a grapple (GH-RESP-11, GH-RESP-12).

use longbox_rules::Decided;

use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::holds::is_bear_hug;
use crate::model::{Decision, Table};
use crate::proto::{HoldKind, Layer, ResponseResult, ResponseRolled};
use crate::rules::attack::response_roll::{Attempt, Threat};
use crate::rules::harm::{self, Reduction};
use crate::rules::holds::outcome;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::hooks::response::{Response, SEE_OPTIONS, TAKE};

pub const RESIST: Response = Response {
    name: "resist",
    summary: "Resist a grapple with Strength, or a Mental Attack at +5, for 2 Frames",
    does: "resists",
    deed: Deed::Handle,
    works_while_held: true,
    applies: |_, attack| is_resistible(attack),
    check,
    describe: |table, attack| {
        let strength = Attempt::Resist.own(Stats::of(table, attack.target));
        format!("Take d6{strength} off the grapple: with none left, it breaks")
    },
    time: |_| Frames::ACTION,
    attempt,
    soften,
    ..TAKE
};

fn is_resistible(attack: &AttackInFlight) -> bool {
    outcome::kind(attack).is_some_and(|kind| {
        is_bear_hug(kind) || (kind == HoldKind::WeaponGrapple && outcome::is_kept_up(attack))
    })
}

fn check(_: &Table, attack: &AttackInFlight, _: &[String]) -> Decided {
    if is_resistible(attack) {
        return Ok(());
    }
    let message = format!("`{}` is no grapple to resist.", attack.form.name);
    Err(forbidden("GH-RESP-12", message, SEE_OPTIONS))
}

fn attempt(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    let roll = Attempt::Resist.roll(cx, attack.target, &Threat::of_attack(attack))?;
    let rolled = ResponseRolled {
        attack: attack.id,
        roll: Some(roll.check.clone()),
        result: ResponseResult::Resisted.into(),
        ..ResponseRolled::default()
    };
    cx.record(rolled, |_| roll.telling(""));
    Ok(())
}

fn soften(cx: &mut Decision, attack: &AttackInFlight, harm: &HarmInFlight) -> Decided {
    let resisted = attack.grasp.response.max(0);
    let reduction = Reduction {
        layer: Layer::Response,
        cause: "resisted",
        working: format_args!("takes off {resisted}"),
        after: harm::less_htk_first(harm.damage, resisted),
        eases_push_back: true,
    };
    harm::reduce(cx, harm, reduction);
    Ok(())
}
