//! The `allocate` and `award` commands (GH-CAMP-02, GH-HOUSE-04).

use longbox_rules::verbs::{Arg, Asking, Candidate, Choice, Reads, Verb, candidate};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Refusal, Secrecy, Telling, names};

use super::args::{self, HERO_PHRASE};
use super::bounty;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{AllocateDups, AwardDups, DupsAllocated};
use crate::rules::career::dups::{self, ACTIVITIES, MAX_DUPS};
use crate::rules::career::projects;
use crate::stats::career;
use crate::{rules, text};

pub const SPENT: Arg<i32> =
    Arg::positional("dups", "DUPS", "How many to spend").between("The DUPs", 1, MAX_DUPS as i64);
pub const TO: Arg = Arg::flag(
    "to",
    "USE",
    "patrolling, contacts, publicity, work, friends, training, rest, or a project",
)
.one_from(uses)
.required();
pub const NOTE: Arg = Arg::flag("note", "TEXT", "What they do, for the referee's review");
const RAISE: Arg = args::area(
    "raise",
    "For a bounty hunter on patrol: home, contact, travel, clothes or repairs",
)
.repeated()
.commas();
const FORFEITED: Arg<bool> = Arg::switch(
    "forfeited",
    "The referee draws in secret on what a Jinxed hero has lost",
);
pub const AWARDED: Arg<i32> = Arg::positional(
    "dups",
    "DUPS",
    "How many to give, or with a minus to take",
)
.between("The DUPs", -MAX_DUPS as i64, MAX_DUPS as i64);
pub const REASON: Arg = Arg::flag("reason", "TEXT", "Why; the player sees it");

pub const ALLOCATE: Verb = Verb {
    name: "allocate",
    arguments: &[HERO_PHRASE.parameter, SPENT.parameter],
    flags: &[
        TO.parameter,
        NOTE.parameter,
        RAISE.parameter,
        FORFEITED.parameter,
    ],
    summary: "Spend a hero's DUPs on an activity or a project",
    example: "allocate Stalker 2 --to patrolling",
    reads: Reads::Command(|words| {
        let order = AllocateDups {
            character: words.text(&HERO_PHRASE),
            to: words.required(&TO)?,
            amount: words.value(&SPENT)?,
            note: words.text(&NOTE),
            raise: words.texts(&RAISE),
            forfeited: words.has(&FORFEITED),
        };
        Ok(order.into())
    }),
};

pub const AWARD: Verb = Verb {
    name: "award",
    arguments: &[HERO_PHRASE.parameter, AWARDED.parameter],
    flags: &[REASON.parameter],
    summary: "Give a hero DUPs, or with a minus take some away",
    example: "award Stalker 2 --reason \"a quiet week\"",
    reads: Reads::Command(|words| {
        let order = AwardDups {
            character: words.text(&HERO_PHRASE),
            amount: words.value(&AWARDED)?,
            reason: words.text(&REASON),
        };
        Ok(order.into())
    }),
};

fn uses(asking: &Asking) -> Option<Vec<Candidate>> {
    let mut uses = args::projects(asking).unwrap_or_default();
    uses.extend(ACTIVITIES.map(|activity| candidate(activity, "")));
    Some(uses)
}

pub struct Award {
    who: CharacterId,
    /// Above 0, whether it is given or taken.
    amount: i32,
    reason: String,
}

impl GameCommand<GoldenHeroes> for AwardDups {
    type Plan<'a> = Award;

    fn check(&self, cx: &mut Checking) -> Decided<Award> {
        let who = rules::career::developing(cx, cx.character(&self.character)?)?;
        let amount = Refusal::unless_within("The DUPs", self.amount.saturating_abs(), 1, MAX_DUPS)
            .map_err(|refusal| AWARDED.blame(refusal))?;
        let reason = match names::optional_text("reason", &self.reason)? {
            none if none.is_empty() => "the referee's ruling".to_owned(),
            given => given,
        };
        if self.amount < 0 {
            dups::can_afford(cx, who, amount, career::of(cx, who).dups)?;
        }
        Ok(Award {
            who,
            amount,
            reason,
        })
    }

    fn apply(&self, plan: Award, cx: &mut Decision) -> Decided {
        let Award {
            who,
            amount,
            reason,
        } = plan;
        cx.remark(|table| {
            let does = if self.amount > 0 { "gains" } else { "loses" };
            let dups = text::projects::dups(amount);
            Telling::headline([who], format!("{} {does} {dups}", table.name(who)))
                .seen_by(Secrecy::Sheet(who))
        });
        if self.amount > 0 {
            dups::award(cx, who, amount, &reason);
        } else {
            dups::lose(cx, who, amount, &reason);
        }
        Ok(())
    }
}

impl GameCommand<GoldenHeroes> for AllocateDups {
    type Plan<'a> = DupsAllocated;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<DupsAllocated> {
        let who = rules::career::developing(cx, cx.character(&self.character)?)?;
        if self.forfeited && !cx.author().referee {
            return Err(Refusal::referee_only("allocate forfeited DUPs"));
        }
        let amount = SPENT.checked(self.amount)?;
        let career = career::of(cx, who);
        let activities = ACTIVITIES.map(|activity| (activity, (activity, false)));
        let projects = (career.projects.iter())
            .map(|found| (found.name.as_str(), (found.name.as_str(), true)));
        let (to, to_project) = names::pick(
            "activity or project",
            &self.to,
            activities.into_iter().chain(projects),
        )?;
        let allocated = DupsAllocated {
            amount,
            to: to.to_owned(),
            to_project,
            note: names::optional_text("note", &self.note)?,
            raised: bounty::raised(cx, who, to, amount, &self.raise)?,
            forfeited: self.forfeited,
            ..DupsAllocated::default()
        };
        dups::priced(cx, who, allocated)
    }

    fn apply(&self, allocated: DupsAllocated, cx: &mut Decision) -> Decided {
        let who = CharacterId(allocated.character);
        cx.remark(|table| {
            let spends = text::projects::spending(&allocated);
            Telling::headline([who], format!("{} {spends}", table.name(who)))
                .seen_by(dups::secrecy(&allocated))
        });
        dups::allocate(cx, &allocated);
        if allocated.to_project {
            projects::report_progress(cx, who, &allocated.to);
        }
        Ok(())
    }
}

/// A DUP on each thing that a hero could spend one on.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let career = career::of(table, who);
    if career.dups == 0 || !career::develops(table, who) {
        return Vec::new();
    }
    let projects = career.projects.iter().map(|found| found.name.as_str());
    let choice = |to| {
        Choice::of(&ALLOCATE, format!("Spend a day on {to}"))
            .with(&HERO_PHRASE, table.name(who))
            .with(&SPENT, 1)
            .with(&TO, to)
            .leaving_open(&NOTE)
            .costing(format!("1 of {}", text::projects::dups(career.dups)))
    };
    projects.chain(ACTIVITIES).map(choice).collect()
}
