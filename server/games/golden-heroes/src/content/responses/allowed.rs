//! Responses that need the referee's leave: refined powers (GH-RESP-16) and improvisation
//! (GH-RESP-17). Leave is an effect, which lasts until it is used or the Round ends.

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, names};

use crate::content::responses::{self, dodge};
use crate::forbidden;
use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::{Decision, Table};
use crate::proto::{AllowResponse, Allowance, Check, ResponseResult, ResponseRolled, Term};
use crate::rules::attack::price::Price;
use crate::rules::attack::response_roll::{Attempt, Threat};
use crate::rules::attack::strike_roll;
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::hooks::response::{Response, TAKE};

const REFINEMENT_NEEDS: i32 = 7;
pub const MAX_BONUS: i32 = 3;
pub const MAX_FRAMES: u32 = 4;
pub const WORST_DEFENCE_CLASS: i32 = 12;
const USUAL_BONUS: i32 = 2;
const USUAL_FRAMES: u32 = 2;
const MAX_DESCRIPTION: usize = 200;

pub const REFINED: Response = Response {
    name: "refined",
    summary: "Respond with a refined power, once the referee has allowed it",
    does: "responds with a refined power",
    works_while_held: true,
    applies: |table, attack| leave(table, attack.target).is_some(),
    check: |table, attack, _| check(table, attack, false),
    describe,
    attempt,
    soften: dodge::DODGE.soften,
    ..TAKE
};

pub const IMPROVISE: Response = Response {
    name: "improvise",
    summary: "Make the improvised response that the referee has allowed",
    does: "improvises",
    check: |table, attack, _| check(table, attack, true),
    ..REFINED
};

pub fn allowance(owner: Stats, order: &AllowResponse) -> Decided<Allowance> {
    let frames = Refusal::unless_within(
        "The Frames",
        order.frames.unwrap_or(USUAL_FRAMES),
        0,
        MAX_FRAMES,
    )?;
    let term = |name: &str, amount| Term {
        name: name.to_owned(),
        amount,
    };
    let (what, terms) = match (order.defence_class, order.bonus) {
        (Some(_), Some(_)) => {
            let hint = "Give --bonus for a refined power, or --dc for improvising.";
            return Err(Refusal::new(
                Reason::BadUsage,
                "A response cannot have both.",
                hint,
            ));
        }
        (Some(class), None) => {
            let class = Refusal::unless_within("The Defence Class", class, 1, WORST_DEFENCE_CLASS)?;
            let what = match order.what.as_str() {
                "" => "a grab".to_owned(),
                what => names::checked_text("description", what, MAX_DESCRIPTION)?,
            };
            (
                what,
                vec![term("DC", class.max(strike_roll::BEST_DEFENCE_CLASS))],
            )
        }
        (None, bonus) => {
            let bonus =
                Refusal::unless_within("The bonus", bonus.unwrap_or(USUAL_BONUS), 1, MAX_BONUS)?;
            let refinement = refinement(owner, &order.what)?;
            (
                refinement.name.clone(),
                vec![
                    term("IPP rating", refinement.amount),
                    term("referee", bonus),
                ],
            )
        }
    };
    Ok(Allowance {
        what,
        improvised: order.defence_class.is_some(),
        terms,
        half_frames: Frames::whole(frames).halves(),
        glancing: order.glancing,
    })
}

/// The refinement of a usable power that `word` names; if it is empty, the first.
fn refinement<'a>(owner: Stats<'a>, word: &str) -> Decided<&'a Term> {
    let mut all = owner
        .usable_powers()
        .flat_map(|(_, held)| &held.refinements)
        .peekable();
    match all.peek() {
        None => Err(forbidden(
            "GH-RESP-16",
            format!(
                "{} has no refined power to use.",
                owner.table.name(owner.who)
            ),
            "Write one on the sheet, as in `speed:1:ipp-vibrate=3`, or give --dc to improvise.",
        )),
        Some(first) if word.is_empty() => Ok(first),
        Some(_) => names::choose("refinement", word, all.map(|found| (&found.name, found))),
    }
}

fn leave(table: &Table, who: CharacterId) -> Option<(u32, &Allowance)> {
    let mut own = table
        .game
        .effects
        .iter()
        .filter(|(_, effect)| effect.character == who.0);
    own.find_map(|(id, effect)| Some((*id, effect.allowance.as_ref()?)))
}

/// Its time is the referee's to say, so it is priced here and paid for in [`attempt`].
fn price(table: &Table, attack: &AttackInFlight, allowance: &Allowance) -> Price {
    Price::of(table, attack, Frames::from_halves(allowance.half_frames))
}

fn check(table: &Table, attack: &AttackInFlight, improvised: bool) -> Decided {
    let who = attack.target;
    let Some((_, allowance)) =
        leave(table, who).filter(|(_, found)| found.improvised == improvised)
    else {
        let rule = if improvised {
            "GH-RESP-17"
        } else {
            "GH-RESP-16"
        };
        return Err(forbidden(
            rule,
            "The referee has allowed no such response.",
            "They can, with `allow`.",
        ));
    };
    price(table, attack, allowance).check(table, who)
}

fn describe(table: &Table, attack: &AttackInFlight) -> String {
    let who = attack.target;
    let Some((_, allowance)) = leave(table, who) else {
        return String::new();
    };
    let price = price(table, attack, allowance);
    let (attempt, needed) = (Attempt::Allowed(allowance), needs(allowance));
    let ((_, sides), own) = (attempt.die(), attempt.own(Stats::of(table, who)));
    format!(
        "Roll d{sides}{own} for {}: needs {needed}{price}",
        allowance.what
    )
}

fn needs(allowance: &Allowance) -> i32 {
    if allowance.improvised {
        strike_roll::NEEDED
    } else {
        REFINEMENT_NEEDS
    }
}

/// The roll, whether it succeeded, and the words for it.
pub fn roll(
    cx: &mut Decision,
    who: CharacterId,
    allowance: &Allowance,
    threat: &Threat,
) -> Decided<(Check, bool, impl FnOnce(&Table) -> Telling + use<>)> {
    let (roll, needed) = (
        Attempt::Allowed(allowance).roll(cx, who, threat)?,
        needs(allowance),
    );
    let succeeded = if allowance.improvised {
        strike_roll::judge(Stats::of(cx, who), 0, &roll.check).0
    } else {
        roll.check.total >= needed
    };
    let (verdict, outcome) = match succeeded {
        true => ("succeeds", "success"),
        false => ("fails", "failure"),
    };
    let check = roll.check.clone();
    let tell = move |_: &Table| {
        roll.telling(&format!(", needs {needed}: {verdict}"))
            .outcome(outcome)
    };
    Ok((check, succeeded, tell))
}

fn attempt(cx: &mut Decision, attack: &AttackInFlight, _: &[String]) -> Decided {
    let Some((id, allowance)) = leave(cx, attack.target).map(|(id, found)| (id, found.clone()))
    else {
        return Ok(());
    };
    price(cx, attack, &allowance).pay(cx, attack.target);
    let (check, succeeded, tell) = roll(cx, attack.target, &allowance, &Threat::of_attack(attack))?;
    let success = if allowance.glancing {
        ResponseResult::Glancing
    } else {
        ResponseResult::Avoided
    };
    let result = if succeeded {
        success
    } else {
        ResponseResult::Failed
    };
    cx.record(
        ResponseRolled {
            attack: attack.id,
            roll: Some(check),
            result: result.into(),
            form: None,
            steps: vec![responses::step(needs(&allowance), success)],
        },
        tell,
    );
    effects::end(cx, id);
    Ok(())
}
