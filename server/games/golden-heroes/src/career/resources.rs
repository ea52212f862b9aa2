//! What Financial and Material levels buy (GH-CAMP-05, GH-CAMP-06).

use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, names};

use super::{dups, standing};
use crate::proto::{Deal, DealMade, DupsAllocated, Rating};
use crate::sum::Sum;
use crate::{Decision, Table, calendar, forbidden, settings};

/// What each level from 1 to 10 stands for.
pub type Levels = [&'static str; 10];

#[rustfmt::skip]
pub const FINANCIAL: Levels = ["starving", "breadline", "marginal", "average", "comfortable", "well-to-do", "eminent", "affluent", "wealthy", "tycoon"];
#[rustfmt::skip]
pub const MATERIAL: Levels = ["nothing", "a few basics", "a full basic kit", "a specialist kit", "a basic lab in one field", "basic labs in several", "an elaborate lab in one field", "elaborate labs in several", "an institution's", "a multinational's"];

/// The areas of life that money touches. Each level includes those below it.
#[rustfmt::skip]
pub const AREAS: [(&str, Levels); 5] = [
    ("home",    ["the gutter", "a hostel", "a shared room", "a room", "a rented flat", "a flat or small house", "a large house", "a town house", "a mansion", "estates"]),
    ("contact", ["the grapevine", "letters", "all post", "a phone", "long-distance calls", "international calls", "telex", "a scrambler", "a private scrambler", "satellites"]),
    ("travel",  ["on foot", "public transport", "a bicycle", "a moped", "a motorbike or used car", "a new car, taxis", "a limousine", "a chauffeur", "a jet", "a yacht, a helicopter"]),
    ("clothes", ["rags", "one outfit", "workwear", "casual", "off the peg", "superior", "tailored", "specially designed", "couture", "their own designer"]),
    ("repairs", ["none", "none", "mend a costume", "a new costume", "ammunition", "overhaul gear", "mend a vehicle", "a new vehicle", "mend a building", "a new building"]),
];
const REPAIRS: &str = "repairs";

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

pub fn at(levels: &Levels, level: i32) -> &'static str {
    levels[level.clamp(1, 10) as usize - 1]
}

pub fn area(word: &str) -> Decided<&'static str> {
    names::choose("area", word, AREAS.map(|(key, _)| (key, key)))
}

pub fn are_tracked(table: &Table) -> Decided {
    if table.settings.is_on(&settings::RESOURCES) {
        return Ok(());
    }
    Err(forbidden(
        "GH-CAMP-05",
        "This campaign tracks no resources.",
        "`setting resources on` starts to.",
    ))
}

/// What a hero can afford in one area, or with the empty keyword in general.
pub fn reach(table: &Table, who: CharacterId, area: &str) -> Sum {
    let career = super::of(table, who);
    let mut sum = standing::means(career);
    // A lifestyle that a job provides is how they live, and pays no bills.
    if !["", REPAIRS].contains(&area) {
        sum.add(
            "lifestyle",
            career.level(Rating::Lifestyle) - career.level(Rating::Financial),
        );
    }
    let (week, raised) = &career.raised;
    sum.add(
        "bounties",
        (*week == calendar::week(table) && raised.contains(area)).into(),
    );
    sum.floor("limit", 1);
    sum.cap("limit", 10);
    sum
}

pub fn decide(cx: &mut Decision, order: &Deal) -> Decided {
    let who = super::hero(cx, cx.character(&order.character)?)?;
    are_tracked(cx)?;
    let what = names::checked_text("purchase", &order.what, names::MAX_REMARK)?;
    let level = Refusal::unless_within("The level", order.level, 1, 10)?;
    let area = if order.area.is_empty() || order.hired {
        ""
    } else {
        area(&order.area)?
    };
    let mut reach = reach(cx, who, area);
    reach.add("a DUP", order.with_dup.into());
    if order.hired {
        reach.add("hiring", -2);
        reach.add(
            "no know-how",
            -i32::from(super::of(cx, who).level(Rating::KnowHow) < level),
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
