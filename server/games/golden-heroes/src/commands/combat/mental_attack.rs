//! A Mental Attack that comes from no character, at an Ego of the referee's choosing.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Telling};

use crate::model::sum::Sum;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Contest, ContestKind, MentalAttack};
use crate::rules::contest;

const TARGET: Arg = Arg::positional("target", "TARGET", "Who is attacked")
    .character()
    .phrase();
const EGO: Arg<i32> = Arg::flag("ego", "N", "The Ego of the technique or device")
    .between("The Ego", 0, 999)
    .required();

pub const MENTAL_ATTACK: Verb = Verb {
    name: "mental-attack",
    arguments: &[TARGET.parameter],
    flags: &[EGO.parameter],
    summary: "Make a Mental Attack from no character, such as brainwashing. Dice: attack, defence",
    example: "mental-attack Stalker --ego 14",
    reads: Reads::Command(|words| {
        let ego = words.get(&EGO)?;
        let order = MentalAttack {
            target: words.text(&TARGET),
            ego: ego.ok_or_else(|| words.misused("Give the attack's Ego, as in `--ego 14`."))?,
        };
        Ok(order.into())
    }),
};

impl GameCommand<GoldenHeroes> for MentalAttack {
    type Plan<'a> = (CharacterId, i32);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let target = cx.character(&self.target)?;
        let ego = EGO.checked(self.ego)?;
        cx.no_prompt_open()?;
        Ok((target, ego))
    }

    fn apply(&self, (target, ego): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| {
            let text = format!("{} comes under Mental Attack", table.name(target));
            Telling::headline([target], text)
        });
        let contest = Contest {
            kind: ContestKind::Mental.into(),
            defender: target.0,
            attack: Sum::of("Ego", ego).terms(),
            ..Contest::default()
        };
        contest::begin(cx, contest);
        Ok(())
    }
}
