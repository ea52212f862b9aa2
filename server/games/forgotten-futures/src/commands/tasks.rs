//! Tasks and contests (FF-TASK-01 to FF-TASK-09).

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{
    CharacterId, Decided, GameCommand, Issuer, Refusal, Secrecy, Sum, Telling, forbidden, names,
};

use super::args::{self, BONUS, CHARACTER_PHRASE, UNTRAINED};
use crate::model::limits::MAX_VALUE;
use crate::proto::test::Against;
use crate::proto::{Contest, ContestEnded, Opponent, Test};
use crate::rules::{bonus, wounds};
use crate::stats::check::Check;
use crate::stats::values::{self, Faculty};
use crate::{Checking, Decision, ForgottenFutures, text};

/// After this many drawn rounds, a contest is given up.
const LONGEST_CONTEST: u32 = 100;

const WITH: Arg = Arg::positional("with", "WITH", "What is rolled")
    .compound()
    .suggesting(args::faculty_keys);
const AGAINST: Arg = Arg::flag(
    "against",
    "DIFFICULTY",
    "1-3 is likely, 4-5 fair, 6-9 hard and 10 a long shot; or NAME for their BODY, or NAME:SKILL",
)
.compound()
.required();
const DEFENCE_BONUS: Arg<i32> =
    args::bonus_points("defence-bonus", "Bonus points that the opponent pays first");
const HIDDEN: Arg<bool> = Arg::switch("hidden", "Keep what is needed from the players");

pub const TEST: Verb = Verb {
    name: "test",
    arguments: &[CHARACTER_PHRASE.parameter, WITH.parameter],
    flags: &[
        AGAINST.parameter,
        BONUS.parameter,
        DEFENCE_BONUS.parameter,
        UNTRAINED.parameter,
        HIDDEN.parameter,
    ],
    summary: "Roll a skill, a characteristic, an average such as body+mind, or luck, idea, notice or lift",
    example: "test \"Lady Janet\" mind --against 6",
    reads: Reads::Command(read_test),
};

const FIRST: Arg = Arg::positional("first", "NAME", "Who rolls first").character();
const SECOND: Arg = Arg::positional("second", "NAME", "Their opponent").character();
const BOTH_WITH: Arg = Arg::flag("with", "WITH", "What they use; BODY unless given")
    .compound()
    .suggesting(args::faculty_keys)
    .defaults_to("body");
const VERSUS: Arg = Arg::flag("versus", "WITH", "What the second uses, if not the same")
    .compound()
    .suggesting(args::faculty_keys);

pub const CONTEST: Verb = Verb {
    name: "contest",
    arguments: &[FIRST.parameter, SECOND.parameter],
    flags: &[BOTH_WITH.parameter, VERSUS.parameter],
    summary: "Have two characters attack each other until just one succeeds",
    example: "contest Fred Nigel --with body",
    reads: Reads::Command(|words| {
        Ok(Contest {
            first: words.text(&FIRST),
            second: words.text(&SECOND),
            with: words.text(&BOTH_WITH),
            versus: words.text(&VERSUS),
        }
        .into())
    }),
};

fn read_test(words: &Words) -> Decided<Action> {
    let (typed, bonus) = (words.text(&AGAINST), words.value(&DEFENCE_BONUS)?);
    let against = match names::number("--against", &typed) {
        _ if typed.is_empty() => return Err(AGAINST.blame(words.misused("--against is missing."))),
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
    let (character, with) = (words.text(&CHARACTER_PHRASE), words.text(&WITH));
    let order = Test {
        character,
        with,
        against: Some(against),
        bonus: words.value(&BONUS)?,
        untrained: words.has(&UNTRAINED),
        hidden: words.has(&HIDDEN),
    };
    Ok(order.into())
}

/// What the author names. Only a referee may name a bare number.
pub fn faculty(cx: &Checking, word: &str) -> Decided<Faculty> {
    let faculty = Faculty::read(word)?;
    if let Faculty::Number(_) = faculty {
        cx.only_a_referee_can("roll a number that is on no sheet")?;
    }
    Ok(faculty)
}

/// Pays for a task, and gives its attacking value. An untrained one doubles `defence` (FF-R05).
pub fn attempt(
    cx: &mut Checking,
    who: CharacterId,
    with: &Faculty,
    bonus: i32,
    untrained: bool,
    defence: &mut Sum,
) -> Decided<Sum> {
    wounds::require_able(cx, who)?;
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
    bonus::stake(cx, who, BONUS.checked(bonus)?)?;
    let mut value = values::hampered(cx, who, value);
    value.add("bonus", bonus);
    Ok(value)
}

pub struct Task {
    who: CharacterId,
    opponent: Option<CharacterId>,
    attack: Sum,
    defence: Sum,
    /// Who may see both values.
    secrecy: Secrecy,
}

impl GameCommand<ForgottenFutures> for Test {
    type Plan<'a> = Task;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let (who, with) = (cx.character(&self.character)?, faculty(cx, &self.with)?);
        if self.hidden {
            cx.only_a_referee_can("hide what is needed")?;
        }
        cx.remark(|table| {
            Telling::headline(
                [who],
                format!("{} tests {}", table.name(who), names::key(&self.with)),
            )
        });
        let (opponent, mut defence, defence_bonus) = match &self.against {
            Some(Against::Difficulty(value)) => (
                None,
                values::difficulty(Refusal::unless_within(
                    "The difficulty",
                    *value,
                    1,
                    MAX_VALUE,
                )?),
                0,
            ),
            Some(Against::Opponent(found)) => {
                let opponent = cx.character(&found.character)?;
                bonus::stake(cx, opponent, DEFENCE_BONUS.checked(found.bonus)?)?;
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
        cx.claim(who, |_, made| match &self.against {
            Some(Against::Opponent(Opponent { with, .. })) => made.helping(
                true,
                format_args!(
                    "it is opposed by {}",
                    if with.is_empty() {
                        "body".to_owned()
                    } else {
                        names::key(with)
                    }
                ),
            ),
            _ => made.helping(true, format_args!("a difficulty of {}", defence.total())),
        });
        let attack = attempt(cx, who, &with, self.bonus, self.untrained, &mut defence)?;
        defence.add("bonus", defence_bonus);
        // A hidden opponent would hide the whole roll, so they are left unnamed and only their figure is secret.
        let seen = opponent.filter(|&opponent| !cx.cast.is_hidden(opponent));
        let secrecy = match (opponent, seen) {
            _ if self.hidden => Secrecy::Referee,
            (None, _) => Secrecy::Sheet(who),
            (_, Some(opponent)) => Secrecy::BothSheets(who, opponent),
            (_, None) => Secrecy::Referee,
        };
        Ok(Task {
            who,
            opponent: seen,
            attack,
            defence,
            secrecy,
        })
    }

    fn apply(&self, task: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let Task {
            who,
            opponent,
            attack,
            defence,
            secrecy,
        } = task;
        let rolled = Check {
            opponent,
            secrecy,
            ..Check::new("task", who, &attack, &defence)
        }
        .roll(cx)?;
        let (succeeded, margin) = (rolled.succeeded(), rolled.chance.need - rolled.total());
        rolled.tell(cx, true, |_| text::rolls::success_or_failure(succeeded));
        // FF-TASK-05: the margin is only colour, but it would give a secret need away.
        if let Some(colour) = text::rolls::margin(margin) {
            cx.remark(|_| Telling::detail([who], "task", colour).seen_by(secrecy));
        }
        Ok(())
    }
}

impl GameCommand<ForgottenFutures> for Contest {
    type Plan<'a> = ([CharacterId; 2], Vec<Sum>);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let pair = [cx.character(&self.first)?, cx.character(&self.second)?];
        if pair[0] == pair[1] {
            return Err(forbidden(
                "FF-TASK-06",
                "A contest takes two.",
                "Name someone else.",
            ));
        }
        let versus = if self.versus.is_empty() {
            &self.with
        } else {
            &self.versus
        };
        let mut values = Vec::new();
        for (who, with) in pair.into_iter().zip([&self.with, versus]) {
            wounds::require_able(cx, who)?;
            values.push(faculty(cx, with)?.trained(cx, who)?);
            cx.appear_to(who, &pair);
        }
        Ok((pair, values))
    }

    fn apply(&self, (pair, values): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| {
            let [first, second] = pair.map(|who| table.name(who));
            Telling::headline(pair, format!("{first} contends with {second}"))
        });
        let (mut winner, mut rounds) = (None, 0);
        while winner.is_none() && rounds < LONGEST_CONTEST {
            rounds += 1;
            let mut succeeded = Vec::new();
            for (purpose, own, other) in [("first", 0, 1), ("second", 1, 0)] {
                let who = pair[own];
                let attack = values::hampered(cx, who, values[own].clone());
                let rolled = Check::new(purpose, who, &attack, &values[other])
                    .against(pair[other])
                    .roll(cx)?;
                let does = if rolled.succeeded() {
                    "succeeds"
                } else {
                    "fails"
                };
                succeeded.extend(rolled.succeeded().then_some(who));
                rolled.tell(cx, true, |table| format!("{} {does}", table.name(who)));
            }
            winner = succeeded.first().copied().filter(|_| succeeded.len() == 1);
        }
        let ended = ContestEnded {
            winner: winner.map_or(0, |who| who.0),
            rounds,
        };
        cx.record(ended, |table| {
            text::rolls::contest_ended(table, pair, winner, rounds)
        });
        Ok(())
    }
}
