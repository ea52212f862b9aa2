//! A Mental Attack that comes from no character, at an Ego of the referee's choosing.

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{Decided, Refusal, Telling};

use crate::model::Decision;
use crate::model::sum::Sum;
use crate::proto::{Contest, ContestKind, MentalAttack};
use crate::rules::contest;

pub const MENTAL_ATTACK: Verb = Verb {
    name: "mental-attack",
    takes: "TARGET...",
    flags: &[Flag::value(
        "ego",
        "N",
        "The Ego of the technique or device",
    )],
    summary: "Make a Mental Attack from no character, such as brainwashing. Dice: attack, defence",
    example: "mental-attack Stalker --ego 14",
    reads: Reads::Command(|words| {
        let ego = words.number("ego")?;
        let order = MentalAttack {
            target: words.rest(0),
            ego: ego.ok_or_else(|| words.misused("Give the attack's Ego, as in `--ego 14`."))?,
        };
        Ok(order.into())
    }),
};

pub fn decide(cx: &mut Decision, order: &MentalAttack) -> Decided {
    let target = cx.character(&order.target)?;
    let ego = Refusal::unless_within("The Ego", order.ego, 0, 999)?;
    cx.no_prompt_open()?;
    let text = format!("{} comes under Mental Attack", cx.name(target));
    cx.remark(Telling::headline([target], text));
    let contest = Contest {
        kind: ContestKind::Mental.into(),
        defender: target.0,
        attack: Sum::of("Ego", ego).terms(),
        ..Contest::default()
    };
    contest::begin(cx, contest);
    Ok(())
}
