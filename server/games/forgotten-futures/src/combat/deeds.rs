//! What a character does in a round besides attacking (FF-FIGHT-01, FF-FIGHT-02).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, forbidden, names};

use crate::check::{self, Check};
use crate::proto::{Act, Acted, DefenceDeclared, Defend, Move, Pace, Pass, Passed};
use crate::skills::ATHLETE;
use crate::{Decision, Table, bonus, settings, tasks, values, wounds};

const SPRINT_DIFFICULTY: i32 = 6;

pub const MOVE: Verb = Verb {
    name: "move",
    takes: "NAME...",
    flags: &[
        Flag::switch("run", "20 feet"),
        Flag::switch("sprint", "30 feet, on a BODY or Athlete roll against 6"),
        Flag::switch("bonus", "Sprint for a bonus point, with no roll"),
    ],
    summary: "Walk 10 feet, run or sprint, as the round's action",
    example: "move Fred --run",
    reads: Reads::Command(|words| {
        let pace = match (words.has("run"), words.has("sprint") || words.has("bonus")) {
            (_, true) => Pace::Sprint,
            (true, _) => Pace::Run,
            _ => Pace::Unspecified,
        };
        Ok(Move {
            character: words.rest(0),
            pace: pace.into(),
            bonus: words.has("bonus"),
        }
        .into())
    }),
};

pub const ACT: Verb = Verb {
    name: "act",
    takes: "NAME DEED...",
    flags: &[],
    summary: "Do something simple, as the round's action",
    example: "act Fred bars the door",
    reads: Reads::Command(|words| {
        Ok(Act {
            character: words.argument(0),
            deed: words.rest(1),
        }
        .into())
    }),
};

pub const PASS: Verb = Verb {
    name: "pass",
    takes: "NAME...",
    flags: &[],
    summary: "Make no attack this round, taking back any that has not been rolled",
    example: "pass Fred",
    reads: Reads::Command(|words| {
        Ok(Pass {
            character: words.rest(0),
        }
        .into())
    }),
};

pub const DEFEND: Verb = Verb {
    name: "defend",
    takes: "NAME...",
    flags: &[
        Flag::value(
            "with",
            "SKILL",
            "A skill or characteristic to use, if it beats the usual 6",
        ),
        Flag::switch("dodge", "Attacks on them are at -2, and their own at -1"),
        tasks::BONUS,
    ],
    summary: "Say how someone defends this round",
    example: "defend Bobby --dodge",
    reads: Reads::Command(|words| {
        let order = Defend {
            character: words.rest(0),
            with: words.text("with"),
            dodging: words.has("dodge"),
            bonus: words.number("bonus")?.unwrap_or(0),
        };
        if order.with.is_empty() && !order.dodging && order.bonus == 0 {
            return Err(words.misused("Nothing says how they defend."));
        }
        Ok(order.into())
    }),
};

/// Why a character has no action left in this round.
pub fn objection(table: &Table, who: CharacterId, moving: bool) -> Option<Refusal> {
    let turn = table.game.fight.as_ref()?.turn(who);
    let allowed = 1 + u32::from(table.settings.is_on(&settings::TWO_ACTIONS));
    (turn.actions >= allowed || turn.whole_round || (moving && turn.moved)).then(|| {
        let message = format!(
            "{} has moved or acted enough for this round.",
            table.name(who)
        );
        Refusal::new(
            Reason::NotYourTurn,
            message,
            "The referee's `next` starts another.",
        )
        .rule("FF-FIGHT-01")
    })
}

/// Has a character do something that in a fight is their action.
pub fn use_action(cx: &mut Decision, who: CharacterId, telling: Telling) -> Decided {
    spend(
        cx,
        Acted {
            character: who.0,
            ..Acted::default()
        },
        telling,
    )
}

pub fn spend(cx: &mut Decision, acted: Acted, telling: Telling) -> Decided {
    let who = CharacterId(acted.character);
    wounds::able(cx, who)?;
    if let Some(objection) = objection(cx, who, acted.feet > 0) {
        cx.unless_forced(objection)?;
    }
    cx.record(acted, telling);
    Ok(())
}

pub fn decide_act(cx: &mut Decision, order: &Act) -> Decided {
    let (who, deed) = (
        cx.character(&order.character)?,
        names::checked_text("deed", &order.deed, names::MAX_REMARK)?,
    );
    cx.fight_is_running()?;
    use_action(
        cx,
        who,
        Telling::headline([who], format!("{} acts: {deed}", cx.name(who))),
    )
}

pub fn decide_move(cx: &mut Decision, order: &Move) -> Decided {
    let who = cx.character(&order.character)?;
    cx.fight_is_running()?;
    wounds::able(cx, who)?;
    if let Some(objection) = objection(cx, who, true) {
        cx.unless_forced(objection)?;
    }
    let (does, mut feet) = match order.pace() {
        Pace::Unspecified => ("walks", 10),
        Pace::Run => ("runs", 20),
        Pace::Sprint => ("sprints", 30),
    };
    cx.remark(Telling::headline([who], format!("{} {does}", cx.name(who))));
    if order.pace() == Pace::Sprint && order.bonus {
        bonus::pay(cx, who, 1, "to sprint")?;
    } else if order.pace() == Pace::Sprint {
        let best = values::best(
            values::body(cx, who),
            ATHLETE.value(cx, cx.game.sheet_of(who)),
        );
        let (value, difficulty) = (
            values::hampered(cx, who, best),
            check::difficulty(SPRINT_DIFFICULTY),
        );
        if !Check::new("task", who, &value, &difficulty).settle(cx, ["success", "only a run"])? {
            feet = 20;
        }
    }
    let telling = Telling::detail([who], "distance", format!("{feet} ft")).outcome(feet);
    cx.record(
        Acted {
            character: who.0,
            feet,
            whole_round: false,
        },
        telling,
    );
    Ok(())
}

pub fn decide_pass(cx: &mut Decision, order: &Pass) -> Decided {
    let who = cx.character(&order.character)?;
    cx.fight_is_running()?;
    let waiting = cx
        .game
        .fight
        .iter()
        .flat_map(|fight| &fight.declared)
        .find(|declared| declared.attacker == who.0);
    let staked = waiting.map(|declared| declared.manner.as_ref().map_or(0, |manner| manner.bonus));
    if staked.is_none() && !super::may_declare(cx, who) {
        let message = format!("{} has no attack to hold back this round.", cx.name(who));
        return Err(wounds::unable(cx, who).unwrap_or_else(|| {
            forbidden(
                "FF-FIGHT-01",
                message,
                "The referee's `next` starts another.",
            )
        }));
    }
    pass(cx, who);
    bonus::give(cx, who, staked.unwrap_or(0), "taken back");
    Ok(())
}

pub fn pass(cx: &mut Decision, who: CharacterId) {
    cx.record(
        Passed { character: who.0 },
        Telling::headline([who], format!("{} makes no attack", cx.name(who))),
    );
}

pub fn decide_defend(cx: &mut Decision, order: &Defend) -> Decided {
    let who = cx.character(&order.character)?;
    cx.fight_is_running()?;
    wounds::able(cx, who)?;
    let mut lead = format!(
        "{} {}",
        cx.name(who),
        if order.dodging {
            "ducks and dodges"
        } else {
            "is on guard"
        }
    );
    let mut text = lead.clone();
    if !order.with.is_empty() {
        let value = tasks::faculty(cx, &order.with)?.trained(cx, who)?;
        text = format!("{lead}, defending with {}", value.working());
        lead = format!("{lead}, and defends");
    }
    let declared = DefenceDeclared {
        character: who.0,
        with: names::key(&order.with),
        dodging: order.dodging,
        bonus: order.bonus,
    };
    cx.record(
        declared,
        Telling::headline([who], text)
            .seen_by(Secrecy::Sheet(who))
            .or_else(Secrecy::Open, lead),
    );
    bonus::stake(cx, who, order.bonus)
}
