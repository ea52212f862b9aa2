//! Magic and Mental Attacks (GH-STRIKE-15): contests of Ego, which allow no dodge or parry (GH-R40).
//!
//! A power lists its [`Stakes`], and calls [`begin`] with a [`mental`] or a [`magic`] contest that
//! names them. [`carry_on`] does the rest.

pub mod resist;
pub mod rolls;

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::contest::ContestInFlight;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, Table};
use crate::proto::{Contest, ContestBegan, ContestEnded, ContestKind, Stat};
use crate::rules::pipeline::{self, Stage};
use crate::rules::{harm, hero_points};
use crate::stats::derive::Stats;
use crate::stats::registry;

/// The course of a contest, which is also the order of its dice.
const STAGES: &[Stage<ContestInFlight>] = &[
    resist::STAGE,
    rolls::ATTACK,
    rolls::DEFENCE,
    hero_points::stages::CONTEST,
    Stage {
        due: |_, _| true,
        run: settle,
        asks: None,
    },
];

/// A Mental Attack at the attacker's own Ego. `stakes` is a [`Stakes::key`].
pub fn mental(table: &Table, attacker: CharacterId, target: CharacterId, stakes: &str) -> Contest {
    Contest {
        kind: ContestKind::Mental.into(),
        attacker: attacker.0,
        defender: target.0,
        attack: ego(table, attacker).terms(),
        stakes: stakes.to_owned(),
        ..Contest::default()
    }
}

/// A Magic Attack at the attacker's own Ego.
pub fn magic(table: &Table, attacker: CharacterId, target: CharacterId, stakes: &str) -> Contest {
    Contest {
        kind: ContestKind::Magic.into(),
        ..mental(table, attacker, target, stakes)
    }
}

pub fn ego(table: &Table, who: CharacterId) -> Sum {
    Sum::of("Ego", Stats::of(table, who).get(Stat::Ego))
}

/// Puts a contest in flight. Its time and its points are the caller's to charge.
pub fn begin(cx: &mut Checking, contest: Contest) {
    let began = ContestBegan {
        id: cx.game.next_id(),
        contest: Some(contest),
    };
    let contest = ContestInFlight::from(&began);
    cx.record(began, |table| {
        let text = format!("a {} on {}", title(&contest), table.name(contest.defender));
        let secrecy = contest.attacker.map_or(Secrecy::Referee, Secrecy::Sheet);
        Telling::bookkeeping(contest.parties(), text).seen_by(secrecy)
    });
}

/// Takes every contest as far as it can go, oldest first.
pub fn carry_on(cx: &mut Decision) -> Decided {
    let mut last = 0;
    while let Some(id) = cx.game.contests.id_after(last) {
        pipeline::advance(cx, STAGES, id, |table, id| table.game.contests.get(id))?;
        harm::carry_on(cx)?;
        last = id;
    }
    Ok(())
}

/// Ends the contests of someone who is leaving, with nothing won or lost.
pub fn call_off_with(cx: &mut Checking, who: CharacterId) {
    for contest in cx.game.contests.involving(who) {
        pipeline::stop_asking(cx, STAGES, contest.id);
        let ended = ContestEnded {
            contest: contest.id,
            won: false,
        };
        cx.record(ended, |_| {
            let text = format!("the {} is called off", title(&contest));
            Telling::bookkeeping(contest.parties(), text)
        });
    }
}

fn settle(cx: &mut Decision, contest: &ContestInFlight) -> Decided {
    let won = contest.margin() > 0;
    let ended = ContestEnded {
        contest: contest.id,
        won,
    };
    cx.record(ended, |table| {
        let (verdict, outcome) = if won {
            ("succeeds", "success")
        } else {
            ("fails", "failure")
        };
        let text = format!(
            "the {} on {} {verdict}",
            title(contest),
            table.name(contest.defender)
        );
        Telling::detail([contest.defender], "result", text).outcome(outcome)
    });

    let mut known = registry::POWERS.iter().flat_map(|power| power.stakes);
    match known.find(|stakes| stakes.key == contest.declared.stakes) {
        Some(stakes) if won => (stakes.won)(cx, contest),
        Some(stakes) => (stakes.lost)(cx, contest),
        None => Ok(()),
    }
}

fn title(contest: &ContestInFlight) -> &'static str {
    match contest.declared.kind() {
        ContestKind::Mental => "Mental Attack",
        ContestKind::Magic | ContestKind::Unspecified => "Magic Attack",
    }
}
