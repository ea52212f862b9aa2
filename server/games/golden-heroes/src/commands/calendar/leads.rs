//! The `lead` and `lead drop` commands (GH-CAMP-14).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{Decided, GameCommand, Scope, Secrecy, Telling, names};

use super::hooks;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{HookKind, HookListed, PlantLead};
use crate::rules::calendar::leads;
use crate::rules::career;
use crate::stats;
use crate::stats::status::DETECTIVE;

pub const TEXT: Arg = Arg::positional("text", "TEXT", "The word on the street").phrase();
const MINIMUM: Arg<i32> = Arg::flag(
    "minimum",
    "POINTS",
    "Roll nothing: whoever has this many Detective Points knows it",
)
.between("The Detective Points", 1, 30);
pub const NUMBER: Arg<u32> = hooks::number(|asking| hooks::entries(asking, HookKind::Lead));

pub const LEAD: Verb = Verb {
    name: "lead",
    arguments: &[TEXT.parameter],
    flags: &[MINIMUM.parameter],
    summary: "Put word on the street: each hero rolls in secret, now and every week until one hears it",
    example: "lead The Liquidator is in town",
    reads: Reads::Command(|words| {
        let (text, minimum) = (words.text(&TEXT), words.get(&MINIMUM)?);
        Ok(PlantLead { text, minimum }.into())
    }),
};

pub const DROP: Verb = Verb {
    name: "lead drop",
    arguments: &[NUMBER.parameter],
    flags: &[],
    summary: "Let a lead go cold",
    example: "lead drop 1",
    reads: Reads::Command(|words| Ok(hooks::dropping(HookKind::Lead, words.value(&NUMBER)?))),
};

pub enum Lead {
    /// It goes on the list, and the heroes roll for it.
    RolledFor(HookListed),
    /// Those with enough Detective Points know it.
    KnownAt { minimum: i32, text: String },
}

impl GameCommand<GoldenHeroes> for PlantLead {
    type Plan<'a> = Lead;

    fn scope(&self) -> Scope {
        Scope::Campaign
    }

    fn check(&self, cx: &mut Checking) -> Decided<Lead> {
        Ok(match self.minimum {
            None => Lead::RolledFor(hooks::next_entry(cx, HookKind::Lead, &self.text)?),
            Some(minimum) => Lead::KnownAt {
                minimum: MINIMUM.checked(minimum)?,
                text: names::checked_text("lead", &self.text, names::MAX_REMARK)?,
            },
        })
    }

    fn apply(&self, lead: Lead, cx: &mut Decision) -> Decided {
        match lead {
            Lead::RolledFor(entry) => {
                hooks::list(cx, &entry);
                leads::follow(cx, entry.number)?;
            }
            Lead::KnownAt { minimum, text } => tell_those_with(cx, minimum, &text),
        }
        Ok(())
    }
}

fn tell_those_with(cx: &mut Checking, minimum: i32, text: &str) {
    let mut knowing = career::whole_team(cx);
    knowing.retain(|&who| DETECTIVE.of(stats::career::of(&cx.around(who), who)) >= minimum);
    cx.remark(|_| {
        let heading = format!("For {minimum} Detective Points or more: {text}");
        Telling::headline([], heading)
            .outcome(leads::outcome(&knowing))
            .seen_by(Secrecy::Referee)
    });
    if knowing.is_empty() {
        cx.remark(|_| Telling::footer([], "Nobody has that many.").seen_by(Secrecy::Referee));
    }
    for who in knowing {
        leads::tell(cx, who, "knows", text);
    }
}
