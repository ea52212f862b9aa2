//! Responding to a grapple (GH-RESP-11, GH-RESP-12).

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::{grip, is_bear_hug, outcome};
use crate::attack::AttackInFlight;
use crate::harm::{self, HarmInFlight, Reduction};
use crate::proto::{Check, HoldKind, Layer, ResponseResult, ResponseRolled};
use crate::responses::{self, Response, SEE_OPTIONS, TAKE};
use crate::time::Frames;
use crate::{Decision, Table, forbidden};

pub const RESIST: Response = Response {
    name: "resist",
    summary: "Resist a grapple with Strength, or a Mental Attack at +5, for 2 Frames",
    does: "resists",
    consider,
    time: |_| Frames::ACTION,
    attempt,
    soften,
    ..TAKE
};

/// The responses that need no power and that someone who is held can still make.
const WHILE_HELD: [&str; 5] = ["dodge", "improvise", "refined", RESIST.name, TAKE.name];

/// Refuses a response that a hold which is being kept up leaves no room for.
pub fn allows(table: &Table, attack: &AttackInFlight, response: &Response) -> Decided {
    let common = (responses::COMMON.iter()).any(|found| found.name == response.name);
    if outcome::is_kept_up(attack) && common && !WHILE_HELD.contains(&response.name) {
        let (name, keyword) = (table.name(attack.target), response.name);
        let message = format!("{name} is already held, and cannot `{keyword}`.");
        return Err(forbidden("GH-RESP-12", message, SEE_OPTIONS));
    }
    Ok(())
}

/// Rolls a victim's resistance.
pub fn roll(cx: &mut Decision, who: CharacterId) -> Decided<(Check, Telling)> {
    let face = cx.roll(who, "resist", 1, 6)?.total().unsigned_abs();
    let strength = grip::strength(cx, who);
    let roll = strength.check(face);
    let telling = Telling::detail(
        [who],
        "resist",
        format!("{face}{strength} = {}", roll.total),
    )
    .seen_by(Secrecy::Sheet(who))
    .or_else(Secrecy::Open, format!("{face} + ?"));
    Ok((roll, telling))
}

fn consider(table: &Table, attack: &AttackInFlight, _: &[String]) -> Decided<String> {
    let resistible = outcome::kind(attack).is_some_and(|kind| {
        is_bear_hug(kind) || (kind == HoldKind::WeaponGrapple && outcome::is_kept_up(attack))
    });
    if !resistible {
        let message = format!("`{}` is no grapple to resist.", attack.form.name);
        return Err(forbidden("GH-RESP-12", message, SEE_OPTIONS));
    }
    let strength = grip::strength(table, attack.target);
    Ok(format!(
        "Take d6{strength} off the grapple: with none left, it breaks"
    ))
}

fn attempt(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    let (roll, telling) = roll(cx, attack.target)?;
    let rolled = ResponseRolled {
        attack: attack.id,
        roll: Some(roll),
        result: ResponseResult::Resisted.into(),
        ..ResponseRolled::default()
    };
    cx.record(rolled, telling);
    Ok(())
}

fn soften(cx: &mut Decision, attack: &AttackInFlight, harm: &HarmInFlight) -> Decided {
    let resisted = attack.grasp.response.max(0);
    let reduction = Reduction {
        layer: Layer::Response,
        cause: "resisted",
        working: format!("takes off {resisted}"),
        after: harm::less_htk_first(harm.damage, resisted),
        eases_push_back: true,
    };
    harm::reduce(cx, harm, reduction);
    Ok(())
}
