//! Harm that needs no hit roll, and that armour does nothing against (FF-HAZ-01 to FF-HAZ-05, FF-R24).

use longbox_rules::language::{Flag, Question, Reads, Verb};
use longbox_rules::{
    CharacterId, Decided, Refusal, Report, Secrecy, Sum, Telling, forbidden, names,
};

use crate::clock::{self, HOUR, MINUTE, ROUND};
use crate::damage::{Blow, Columns};
use crate::odds::divided;
use crate::proto::{Exposed, Harm, Hazard, Rescue, Rescued};
use crate::values::MAX_VALUE;
use crate::{Decision, ForgottenFutures, settings, wounds};

/// How long a breath lasts for each point of BODY, and the interval of drowning after that (FF-R20).
const BREATH: u64 = 20;
/// The most that a rising hazard reaches.
const TOP_EFFECT: i32 = 10 * MAX_VALUE;

#[derive(Clone, Copy)]
struct Kind {
    key: &'static str,
    effect: i32,
    /// What its Effect gains, and every how many seconds.
    rises: Option<(i32, u64)>,
    columns: &'static str,
    rule: Rule,
}

/// What a hazard has besides its row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    Plain,
    Fall,
    Crash,
    RunOver,
    Venom,
    Breathless,
    Execution,
}

const fn row(
    key: &'static str,
    effect: i32,
    rises: Option<(i32, u64)>,
    columns: &'static str,
    rule: Rule,
) -> Kind {
    Kind {
        key,
        effect,
        rises,
        columns,
        rule,
    }
}

#[rustfmt::skip]
const ALL: &[Kind] = &[
    row("fall",             1,  None,               "B I C/K",   Rule::Fall),
    row("car-crash",        1,  None,               "F I C/K",   Rule::Crash),
    row("run-over",         2,  None,               "F I C/K",   Rule::RunOver),
    row("knock-out-drops",  8,  None,               "KO KO C/K", Rule::Plain),
    row("chloroform",       6,  Some((1, ROUND)),   "KO KO C/K", Rule::Plain),
    row("strychnine",       6,  None,               "I C K",     Rule::Plain),
    row("arsenic",          6,  None,               "I C K",     Rule::Plain),
    row("trace-of-arsenic", 3,  None,               "- I C/K",   Rule::Plain),
    row("cyanide",          10, None,               "C K K",     Rule::Plain),
    row("martian-gas",      5,  Some((1, ROUND)),   "F C K",     Rule::Plain),
    row("coal-gas",         3,  Some((1, ROUND)),   "F C K",     Rule::Plain),
    row("chlorine",         7,  Some((1, MINUTE)),  "I C K",     Rule::Plain),
    row("cattle-fence",     4,  None,               "- B F",     Rule::Plain),
    row("110-volts",        6,  None,               "F I C/K",   Rule::Plain),
    row("240-volts",        8,  None,               "F I C/K",   Rule::Plain),
    row("5000-volts",       15, None,               "C K K",     Rule::Plain),
    row("vacuum",           6,  Some((1, 5)),       "F I C/K",   Rule::Plain),
    row("match",            1,  Some((1, ROUND)),   "F F F",     Rule::Plain),
    row("candle",           2,  Some((1, ROUND)),   "F F F",     Rule::Plain),
    row("bonfire",          4,  Some((2, ROUND)),   "F I I",     Rule::Plain),
    row("petrol-bomb",      7,  Some((3, ROUND)),   "I C C/K",   Rule::Plain),
    row("furnace",          10, Some((10, ROUND)),  "C K K",     Rule::Plain),
    row("volcano",          20, Some((10, ROUND)),  "C K K",     Rule::Plain),
    row("cobra-venom",      8,  None,               "I C K",     Rule::Venom),
    row("drowning",         1,  Some((1, BREATH)),  "I I C/K",   Rule::Breathless),
    row("suffocation",      1,  Some((1, BREATH)),  "I I C/K",   Rule::Breathless),
    row("execution",        1,  None,               "K K K",     Rule::Execution),
];

#[rustfmt::skip]
pub const HAZARD: Verb = Verb {
    name: "hazard",
    takes: "NAME... KIND",
    flags: &[
        Flag::value("feet", "N", "How far a fall is; a trip unless given"),
        Flag::value("storeys", "N", "The same, at 10 feet each"),
        Flag::value("mph", "N", "The speed of a crash or a running over"),
        Flag::switch("belted", "A seat belt or an air bag halves a crash"),
        Flag::value("modifier", "N", "To the Effect, as for low gravity or a tolerance of arsenic"),
    ],
    summary: "Expose each of those named to a fall, poison, fire or the like; `hazards` lists them",
    example: "hazard Fred fall --storeys 3",
    reads: Reads::Command(|words| {
        let mut characters = words.each_from(0);
        let storeys = words.number::<i32>("storeys")?.map(|storeys| storeys.saturating_mul(10));
        let order = Hazard {
            kind: characters.pop().unwrap_or_default(),
            characters,
            feet: words.number("feet")?.or(storeys),
            mph: words.number("mph")?,
            belted: words.has("belted"),
            modifier: words.number("modifier")?.unwrap_or(0),
        };
        Ok(order.into())
    }),
};

pub const RESCUE: Verb = Verb {
    name: "rescue",
    takes: "NAME...",
    flags: &[],
    summary: "Get each of those named out of the fire, gas or water that they are in",
    example: "rescue Fred",
    reads: Reads::Command(|words| {
        Ok(Rescue {
            characters: words.each_from(0),
        }
        .into())
    }),
};

pub const LIST: Verb = Verb {
    name: REPORT.name,
    takes: "",
    flags: &[],
    summary: "List the hazards, with their Effects and columns",
    example: "hazards",
    reads: Reads::Question(|words| Ok(Question::report(words))),
};

pub const REPORT: Report<ForgottenFutures> = Report {
    name: "hazards",
    write: |_, _, _, page| {
        for kind in ALL {
            let rises = kind
                .rises
                .map(|(step, every)| format!(", +{step} every {}", clock::describe(every)));
            let note = match kind.rule {
                Rule::Plain => "",
                Rule::Fall => "+1 a storey, up to 20",
                Rule::Crash => "+1 for each 10 mph; halved by a belt",
                Rule::RunOver => "+2 for each 10 mph, up to 10",
                Rule::Venom => "after a bite",
                Rule::Breathless => "after BODY × 20 seconds",
                Rule::Execution => "with no roll",
            };
            page.derived(
                kind.key,
                kind.key,
                format!(
                    "{}: Effect {}{}",
                    kind.columns,
                    kind.effect,
                    rises.unwrap_or_default()
                ),
                note,
            );
        }
        Ok("Hazards".to_owned())
    },
};

fn choose(word: &str) -> Decided<Kind> {
    names::choose("hazard", word, ALL.iter().map(|kind| (kind.key, *kind)))
}

/// A hazard's first Effect (FF-R21).
fn effect(kind: Kind, order: &Hazard) -> Decided<Sum> {
    let moving = matches!(kind.rule, Rule::Crash | Rule::RunOver);
    if (order.feet.is_some() && kind.rule != Rule::Fall)
        || order.mph.is_some() != moving
        || (order.belted && kind.rule != Rule::Crash)
    {
        let hint = "A fall takes --feet or --storeys. A crash and a running over need --mph, and a crash takes --belted.";
        return Err(Refusal::bad_value(
            format!("Those are not the measures of `{}`.", kind.key),
            hint,
        ));
    }
    let feet = Refusal::unless_within("The feet", order.feet.unwrap_or(0), 0, 1_000_000)?;
    let tens = Refusal::unless_within("The speed", order.mph.unwrap_or(0), 0, 5000)? / 10;
    let mut effect = Sum::of("Effect", kind.effect);
    match kind.rule {
        Rule::Fall => {
            effect.add("storeys", divided(feet, 10).max(1));
            effect.cap("limit", 20);
        }
        Rule::Crash => effect.add("speed", tens),
        Rule::RunOver => {
            effect.add("speed", 2 * tens);
            effect.cap("limit", 10);
        }
        _ => {}
    }
    if order.belted {
        effect.cap("belt", divided(effect.total(), 2));
    }
    effect.add(
        "",
        Refusal::unless_within("The modifier", order.modifier, -MAX_VALUE, MAX_VALUE)?,
    );
    Ok(effect)
}

pub fn decide(cx: &mut Decision, order: &Hazard) -> Decided {
    let (kind, victims) = (choose(&order.kind)?, cx.characters(&order.characters)?);
    Refusal::unless_within("The number of victims", victims.len(), 1, 100)?;
    let effect = effect(kind, order)?;
    for &who in &victims {
        wounds::alive(cx, who)?;
        let (name, character) = (cx.name(who), cx.game.character(who));
        if character.exposures.contains_key(kind.key) {
            return Err(forbidden(
                "FF-HAZ-02",
                format!("{name} is in that already."),
                "`wait` or `next` lets it rise, and `rescue` ends it.",
            ));
        }
        if kind.rule == Rule::Venom && character.health.wounds.is_empty() {
            cx.unless_forced(forbidden(
                "FF-HAZ-01",
                format!("{name} has not been bitten."),
                "`attack` them `--with bite` first.",
            ))?;
        }
    }
    for who in victims {
        cx.remark(Telling::headline(
            [who],
            format!("{} faces a hazard: {}", cx.name(who), kind.key),
        ));
        match kind.rule {
            Rule::Execution => wounds::land(cx, who, &[Harm::Kill], None)?,
            Rule::Breathless => {
                let breath = BREATH * u64::from(cx.game.sheet_of(who).body.unsigned_abs());
                expose(cx, who, kind, effect.total(), breath);
            }
            _ => suffer(cx, who, kind, &effect)?,
        }
    }
    Ok(())
}

/// Rolls for a hazard, and if it rises sets its next roll.
fn suffer(cx: &mut Decision, who: CharacterId, kind: Kind, effect: &Sum) -> Decided {
    let columns = Columns::read(kind.columns)?;
    let harms = Blow {
        victim: who,
        source: None,
        effect,
        columns: &columns,
        furthest: 2,
    }
    .roll(cx)?;
    let hours = u64::from(cx.settings.number(&settings::DROWNING_HOURS).unsigned_abs());
    let clears_at =
        (kind.rule == Rule::Breathless).then(|| cx.game.clock.saturating_add(hours * HOUR));
    wounds::land(cx, who, &harms, clears_at)?;
    if let Some((step, every)) = kind.rises.filter(|_| !cx.game.character(who).health.dead) {
        expose(
            cx,
            who,
            kind,
            (effect.total() + step).min(TOP_EFFECT),
            every,
        );
    }
    Ok(())
}

fn expose(cx: &mut Decision, who: CharacterId, kind: Kind, effect: i32, seconds: u64) {
    let due = cx.game.clock.saturating_add(seconds);
    let text = format!(
        "Effect {effect} {}, unless they are rescued",
        clock::when(cx, due)
    );
    let telling = Telling::detail([who], "next", text).seen_by(Secrecy::Sheet(who));
    cx.record(
        Exposed {
            character: who.0,
            kind: kind.key.to_owned(),
            effect,
            due,
        },
        telling,
    );
}

/// Makes the roll of a rising hazard that has fallen due.
pub fn endure(cx: &mut Decision, who: CharacterId, key: &str, after: &str) -> Decided {
    let effect = cx
        .game
        .character(who)
        .exposures
        .get(key)
        .map_or(0, |exposure| exposure.effect);
    cx.remark(Telling::headline(
        [who],
        format!("{after}, {} still faces {key}", cx.name(who)),
    ));
    suffer(cx, who, choose(key)?, &Sum::of("Effect", effect))
}

pub fn decide_rescue(cx: &mut Decision, order: &Rescue) -> Decided {
    let mut named = cx.characters(&order.characters)?;
    named.retain(|&who| !cx.game.character(who).exposures.is_empty());
    if named.is_empty() {
        return Err(forbidden(
            "FF-HAZ-02",
            "Nobody named is in a hazard that goes on.",
            "`status` shows who is.",
        ));
    }
    for who in named {
        cx.record(
            Rescued { character: who.0 },
            Telling::headline([who], format!("{} is out of danger", cx.name(who))),
        );
    }
    Ok(())
}
