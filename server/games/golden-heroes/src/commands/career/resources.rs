//! What Financial and Material levels buy (GH-CAMP-05, GH-CAMP-06).

use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{
    CharacterId, Decided, GameCommand, Issuer, Reason, Refusal, Secrecy, Telling, names,
};

use super::args::{self, HERO};
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Deal, DealMade, DupsAllocated, Rating};
use crate::rules::career::{self, dups};
use crate::stats;
use crate::stats::resources::{self, AREAS};

const WHAT: Arg = Arg::positional("what", "WHAT", "What they get").phrase();
const LEVEL: Arg<i32> = Arg::flag("level", "N", "The level that it takes, from 1 to 10")
    .between("The level", 1, 10)
    .required();
const DUP: Arg<bool> = Arg::switch("dup", "Spend a DUP to reach one level further");
const AREA: Arg = args::area("area", "home, contact, travel, clothes or repairs");

pub const BUY: Verb = Verb {
    name: "buy",
    arguments: &[HERO.parameter, WHAT.parameter],
    flags: &[LEVEL.parameter, DUP.parameter, AREA.parameter],
    summary: "Buy something that a hero's Financial level allows",
    example: "buy Stalker a used car --level 5 --area travel --dup",
    reads: Reads::Command(|words| Ok(read(words, false)?.into())),
};

pub const HIRE: Verb = Verb {
    name: "hire",
    arguments: &[HERO.parameter, WHAT.parameter],
    flags: &[LEVEL.parameter, DUP.parameter],
    summary: "Hire a workshop or laboratory of some Material level",
    example: "hire Stalker a darkroom --level 2",
    reads: Reads::Command(|words| Ok(read(words, true)?.into())),
};

fn read(words: &Words, hired: bool) -> Decided<Deal> {
    Ok(Deal {
        character: words.text(&HERO),
        what: words.text(&WHAT),
        level: words.required(&LEVEL)?,
        hired,
        area: words.text(&AREA),
        with_dup: words.has(&DUP),
    })
}

pub fn area(word: &str) -> Decided<&'static str> {
    names::choose("area", word, AREAS.map(|(key, _)| (key, key)))
}

pub struct Bargain {
    made: DealMade,
    reach: Sum,
    /// The DUP that it takes, if one is spent.
    spent: Option<DupsAllocated>,
}

impl GameCommand<GoldenHeroes> for Deal {
    type Plan<'a> = Bargain;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Bargain> {
        let who = career::developing(cx, cx.character(&self.character)?)?;
        resources::are_tracked(cx)?;
        let what = names::checked_text("purchase", &self.what, names::MAX_REMARK)?;
        let level = LEVEL.checked(self.level)?;
        let area = if self.area.is_empty() || self.hired {
            ""
        } else {
            area(&self.area)?
        };
        cx.claim(who, |_, made| {
            made.helping(true, format_args!("it takes level {level}"));
            made.helping(!area.is_empty(), format_args!("it counts as {area}"));
        });
        let mut reach = resources::reach(cx, who, area);
        reach.add("a DUP", self.with_dup.into());
        if self.hired {
            reach.add("hiring", -2);
            reach.add(
                "no know-how",
                -i32::from(stats::career::of(cx, who).level(Rating::KnowHow) < level),
            );
        }
        if level > reach.total() {
            let rule = if self.hired {
                "GH-CAMP-06"
            } else {
                "GH-CAMP-05"
            };
            let (name, working) = (cx.name(who), working(&reach));
            let message = format!("That is level {level}, and {name} reaches {working}.");
            let hint = if self.with_dup {
                "Settle for less."
            } else {
                "Settle for less, or reach one level further with --dup."
            };
            cx.unless_forced(Refusal::new(Reason::CannotAfford, message, hint).rule(rule))?;
        }
        let spent = self.with_dup.then(|| {
            let allocated = DupsAllocated {
                amount: 1,
                to: "deals".to_owned(),
                note: what.clone(),
                ..DupsAllocated::default()
            };
            dups::priced(cx, who, allocated)
        });
        Ok(Bargain {
            made: DealMade {
                character: who.0,
                what,
                level,
                hired: self.hired,
            },
            reach,
            spent: spent.transpose()?,
        })
    }

    fn apply(&self, plan: Bargain, cx: &mut Decision) -> Decided {
        let who = CharacterId(plan.made.character);
        cx.record(plan.made.clone(), |table| {
            let DealMade { what, level, .. } = &plan.made;
            let does = if self.hired { "hires" } else { "buys" };
            let (name, working) = (table.name(who), working(&plan.reach));
            let text = format!("{name} {does} {what} (level {level}; reaches {working})");
            Telling::headline([who], text).seen_by(Secrecy::Sheet(who))
        });
        if let Some(spent) = &plan.spent {
            dups::allocate(cx, spent);
        }
        Ok(())
    }
}

fn working(reach: &Sum) -> String {
    format!("{} = {}", reach.working(), reach.total())
}
