//! Tasks and contests (FF-TASK-01 to FF-TASK-09).

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Sum, Telling, forbidden, names};

use crate::check::{self, Check};
use crate::proto::test::Against;
use crate::proto::{Contest, ContestEnded, Opponent, Test};
use crate::values::{self, Faculty, MAX_VALUE};
use crate::{Decision, bonus, wounds};

/// After this many drawn rounds, a contest is given up.
const LONGEST_CONTEST: u32 = 100;

pub const BONUS: Flag = Flag::value("bonus", "POINTS", "Bonus points to pay first, for +1 each");
pub const UNTRAINED: Flag = Flag::switch(
    "untrained",
    "They lack the skill: its base, against double the difficulty",
);

#[rustfmt::skip]
pub const TEST: Verb = Verb {
    name: "test",
    takes: "NAME... WITH",
    flags: &[
        Flag::value("against", "DIFFICULTY", "1-3 is likely, 4-5 fair, 6-9 hard and 10 a long shot; or NAME for their BODY, or NAME:SKILL"),
        BONUS,
        Flag::value("defence-bonus", "POINTS", "Bonus points that the opponent pays first"),
        UNTRAINED,
        Flag::switch("hidden", "Keep what is needed from the players"),
    ],
    summary: "Roll a skill, a characteristic, an average such as body+mind, or luck, idea, notice or lift",
    example: "test \"Lady Janet\" mind --against 6",
    reads: Reads::Command(read_test),
};

pub const CONTEST: Verb = Verb {
    name: "contest",
    takes: "NAME NAME",
    flags: &[
        Flag::value("with", "WITH", "What they use; BODY unless given"),
        Flag::value("versus", "WITH", "What the second uses, if not the same"),
    ],
    summary: "Have two characters attack each other until just one succeeds",
    example: "contest Fred Nigel --with body",
    reads: Reads::Command(|words| {
        let (first, second) = (words.argument(0), words.argument(1));
        Ok(Contest {
            first,
            second,
            with: words.text("with"),
            versus: words.text("versus"),
        }
        .into())
    }),
};

fn read_test(words: &Words) -> Decided<Action> {
    let (typed, bonus) = (
        words.text("against"),
        words.number("defence-bonus")?.unwrap_or(0),
    );
    let against = match names::number("--against", &typed) {
        _ if typed.is_empty() => return Err(words.misused("--against is missing.")),
        Ok(_) if bonus != 0 => {
            return Err(words.misused("--defence-bonus needs an opponent to pay it."));
        }
        Ok(difficulty) => Against::Difficulty(difficulty),
        Err(_) => {
            let (character, with) = typed.rsplit_once(':').unwrap_or((&typed, ""));
            Against::Opponent(Opponent {
                character: character.to_owned(),
                with: with.to_owned(),
                bonus,
            })
        }
    };
    let (character, with) = words.rest_and_last();
    let order = Test {
        character,
        with,
        against: Some(against),
        bonus: words.number("bonus")?.unwrap_or(0),
        untrained: words.has("untrained"),
        hidden: words.has("hidden"),
    };
    Ok(order.into())
}

/// What the author names. Only a referee may name a bare number.
pub fn faculty(cx: &Decision, word: &str) -> Decided<Faculty> {
    let faculty = Faculty::read(word)?;
    if let Faculty::Number(_) = faculty {
        cx.only_a_referee_can("roll a number that is on no sheet")?;
    }
    Ok(faculty)
}

/// Pays for a task, and gives its attacking value. An untrained one doubles `defence` (FF-R05).
pub fn attempt(
    cx: &mut Decision,
    who: CharacterId,
    with: &Faculty,
    bonus: i32,
    untrained: bool,
    defence: &mut Sum,
) -> Decided<Sum> {
    wounds::able(cx, who)?;
    let value = match (with.trained(cx, who), untrained) {
        (Ok(_), true) => {
            return Err(forbidden(
                "FF-TASK-09",
                format!("{} is not untrained in that.", cx.name(who)),
                "Leave out --untrained.",
            ));
        }
        (Err(_), true) if bonus != 0 => {
            return Err(forbidden(
                "FF-TASK-09",
                "Bonus points cannot help an untrained attempt.",
                "Leave out --bonus.",
            ));
        }
        (Err(_), true) => {
            bonus::by_leave(cx, "allow an untrained attempt")?;
            defence.add("untrained", defence.total());
            with.value_or_base(cx, who)
        }
        (value, false) => value?,
    };
    bonus::stake(cx, who, bonus)?;
    let mut value = values::hampered(cx, who, value);
    value.add("bonus", bonus);
    Ok(value)
}

pub fn decide_test(cx: &mut Decision, order: &Test) -> Decided {
    let (who, with) = (cx.character(&order.character)?, faculty(cx, &order.with)?);
    if order.hidden {
        cx.only_a_referee_can("hide what is needed")?;
    }
    cx.remark(Telling::headline(
        [who],
        format!("{} tests {}", cx.name(who), names::key(&order.with)),
    ));
    let (opponent, mut defence, defence_bonus) = match &order.against {
        Some(Against::Difficulty(value)) => (
            None,
            check::difficulty(Refusal::unless_within(
                "The difficulty",
                *value,
                1,
                MAX_VALUE,
            )?),
            0,
        ),
        Some(Against::Opponent(found)) => {
            let opponent = cx.character(&found.character)?;
            bonus::stake(cx, opponent, found.bonus)?;
            (
                Some(opponent),
                faculty(cx, &found.with)?.value_or_base(cx, opponent),
                found.bonus,
            )
        }
        None => {
            return Err(Refusal::bad_value(
                "Nothing opposes the roll.",
                "Give a difficulty or an opponent.",
            ));
        }
    };
    let attack = attempt(cx, who, &with, order.bonus, order.untrained, &mut defence)?;
    defence.add("bonus", defence_bonus);
    let mut check = Check::new("task", who, &attack, &defence);
    // A hidden opponent would hide the whole roll, so they are left unnamed and only their figure is secret.
    match opponent {
        Some(opponent) if !cx.roster.is_hidden(opponent) => check = check.against(opponent),
        Some(_) => check.secrecy = Secrecy::Referee,
        None => {}
    }
    if order.hidden {
        check.secrecy = Secrecy::Referee;
    }
    let secrecy = check.secrecy;
    let rolled = check.roll(cx)?;
    let (succeeded, margin) = (rolled.succeeded(), rolled.odds.need - rolled.total());
    rolled.tell(cx, if succeeded { "success" } else { "failure" }, true);
    // FF-TASK-05: the margin is only colour, but it would give a secret need away.
    let colour = match margin {
        0 => "only just",
        -1 => "by a whisker",
        5.. => "with ease",
        _ => return Ok(()),
    };
    cx.remark(Telling::detail([who], "task", colour).seen_by(secrecy));
    Ok(())
}

pub fn decide_contest(cx: &mut Decision, order: &Contest) -> Decided {
    let pair = [cx.character(&order.first)?, cx.character(&order.second)?];
    if pair[0] == pair[1] {
        return Err(forbidden(
            "FF-TASK-06",
            "A contest takes two.",
            "Name someone else.",
        ));
    }
    let versus = if order.versus.is_empty() {
        &order.with
    } else {
        &order.versus
    };
    let mut values = Vec::new();
    for (who, with) in pair.into_iter().zip([&order.with, versus]) {
        wounds::able(cx, who)?;
        values.push(faculty(cx, with)?.trained(cx, who)?);
        cx.appear_to(who, &pair);
    }
    cx.remark(Telling::headline(
        pair,
        format!("{} contends with {}", cx.name(pair[0]), cx.name(pair[1])),
    ));
    let (mut winner, mut rounds) = (None, 0);
    while winner.is_none() && rounds < LONGEST_CONTEST {
        rounds += 1;
        let mut succeeded = Vec::new();
        for (own, other) in [(0, 1), (1, 0)] {
            let (who, name) = (pair[own], cx.name(pair[own]).to_owned());
            let attack = values::hampered(cx, who, values[own].clone());
            let check = Check::new(["first", "second"][own], who, &attack, &values[other])
                .against(pair[other]);
            succeeded.extend(
                check
                    .settle(cx, [&format!("{name} succeeds"), &format!("{name} fails")])?
                    .then_some(who),
            );
        }
        winner = succeeded.first().copied().filter(|_| succeeded.len() == 1);
    }
    let (text, outcome) = match winner {
        Some(who) => (
            format!("{} wins in round {rounds}.", cx.name(who)),
            cx.name(who),
        ),
        None => (format!("It is a draw after {rounds} rounds."), "draw"),
    };
    let telling = Telling::footer(pair, text).outcome(outcome);
    cx.record(
        ContestEnded {
            winner: winner.map_or(0, |who| who.0),
            rounds,
        },
        telling,
    );
    Ok(())
}
