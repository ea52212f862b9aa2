//! What Financial and Material levels buy (GH-CAMP-05, GH-CAMP-06).

use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, Reason, Refusal, Secrecy, Telling, names};

use crate::model::Decision;
use crate::proto::{Deal, DealMade, DupsAllocated, Rating};
use crate::rules::career::{self, dups};
use crate::stats;
use crate::stats::resources::{self, AREAS};

const LEVEL: Flag = Flag::value("level", "N", "The level that it takes, from 1 to 10");
const DUP: Flag = Flag::switch("dup", "Spend a DUP to reach one level further");

pub const BUY: Verb = Verb {
    name: "buy",
    takes: "NAME WHAT...",
    flags: &[
        LEVEL,
        DUP,
        Flag::value("area", "AREA", "home, contact, travel, clothes or repairs"),
    ],
    summary: "Buy something that a hero's Financial level allows",
    example: "buy Stalker a used car --level 5 --area travel --dup",
    reads: Reads::Command(|words| Ok(read(words, false)?.into())),
};

pub const HIRE: Verb = Verb {
    name: "hire",
    takes: "NAME WHAT...",
    flags: &[LEVEL, DUP],
    summary: "Hire a workshop or laboratory of some Material level",
    example: "hire Stalker a darkroom --level 2",
    reads: Reads::Command(|words| Ok(read(words, true)?.into())),
};

fn read(words: &Words, hired: bool) -> Decided<Deal> {
    Ok(Deal {
        character: words.argument(0),
        what: words.rest(1),
        level: (words.number("level")?).ok_or_else(|| words.misused("--level is missing."))?,
        hired,
        area: words.text("area"),
        with_dup: words.has("dup"),
    })
}

pub fn area(word: &str) -> Decided<&'static str> {
    names::choose("area", word, AREAS.map(|(key, _)| (key, key)))
}

pub fn decide(cx: &mut Decision, order: &Deal) -> Decided {
    let who = career::hero(cx, cx.character(&order.character)?)?;
    resources::are_tracked(cx)?;
    let what = names::checked_text("purchase", &order.what, names::MAX_REMARK)?;
    let level = Refusal::unless_within("The level", order.level, 1, 10)?;
    let area = if order.area.is_empty() || order.hired {
        ""
    } else {
        area(&order.area)?
    };
    let mut reach = resources::reach(cx, who, area);
    reach.add("a DUP", order.with_dup.into());
    if order.hired {
        reach.add("hiring", -2);
        reach.add(
            "no know-how",
            -i32::from(stats::career::of(cx, who).level(Rating::KnowHow) < level),
        );
    }
    let (does, rule) = if order.hired {
        ("hires", "GH-CAMP-06")
    } else {
        ("buys", "GH-CAMP-05")
    };
    let (name, working) = (
        cx.name(who).to_owned(),
        format!("{} = {}", reach.working(), reach.total()),
    );
    if level > reach.total() {
        let message = format!("That is level {level}, and {name} reaches {working}.");
        let hint = if order.with_dup {
            "Settle for less."
        } else {
            "Settle for less, or reach one level further with --dup."
        };
        cx.unless_forced(Refusal::new(Reason::CannotAfford, message, hint).rule(rule))?;
    }
    let text = format!("{name} {does} {what} (level {level}; reaches {working})");
    let made = DealMade {
        character: who.0,
        what: what.clone(),
        level,
        hired: order.hired,
    };
    cx.record(
        made,
        Telling::headline([who], text).seen_by(Secrecy::Sheet(who)),
    );
    if order.with_dup {
        let allocated = DupsAllocated {
            amount: 1,
            to: "deals".to_owned(),
            note: what,
            ..DupsAllocated::default()
        };
        dups::allocate(cx, who, allocated)?;
    }
    Ok(())
}
