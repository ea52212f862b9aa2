//! The two rolls of a contest.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::{ego, resist};
use crate::model::Decision;
use crate::model::contest::ContestInFlight;
use crate::model::sum::Sum;
use crate::proto::{ContestKind, ContestRolled, Stat};
use crate::rules::pipeline::Stage;
use crate::stats::derive::Stats;

pub const ATTACK: Stage<ContestInFlight> = Stage {
    due: |_, contest| contest.attack.is_none(),
    run: |cx, contest| {
        let mut sum = Sum::default();
        for term in &contest.declared.attack {
            sum.add(term.name.clone(), term.amount);
        }
        roll(cx, contest.id, contest.attacker, false, &sum)
    },
    asks: None,
};

pub const DEFENCE: Stage<ContestInFlight> = Stage {
    due: |_, contest| contest.defence.is_none(),
    run: |cx, contest| {
        let mut sum = ego(cx, contest.defender);
        if contest.declared.kind() == ContestKind::Mental {
            sum = sum.plus(&Stats::of(cx, contest.defender).explain(Stat::MentalDefence));
        }
        if contest.resists == Some(true) {
            sum.add("resisting", resist::BONUS);
        }
        roll(cx, contest.id, Some(contest.defender), true, &sum)
    },
    asks: None,
};

fn roll(
    cx: &mut Decision,
    contest: u32,
    who: Option<CharacterId>,
    defence: bool,
    sum: &Sum,
) -> Decided {
    let label = if defence { "defence" } else { "attack" };
    let face = cx.roll(who, label, 1, 20)?.total().unsigned_abs();
    let roll = sum.check(face);
    let total = roll.total;
    let rolled = ContestRolled {
        contest,
        defence,
        roll: Some(roll),
    };
    cx.record(rolled, |_| {
        Telling::detail(who, label, format!("{face}{sum} = {total}"))
            .seen_by(who.map_or(Secrecy::Referee, Secrecy::Sheet))
            .or_else(Secrecy::Open, format!("{face} + ?"))
    });
    Ok(())
}
