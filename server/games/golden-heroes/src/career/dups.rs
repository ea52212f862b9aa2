//! The ledger of Day Utility Phases, a hero's spare days (GH-CAMP-02, GH-HOUSE-04).

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, names};

use super::{bounty, projects};
use crate::proto::{AllocateDups, AwardDups, DupsAllocated, DupsAwarded, DupsLost};
use crate::{Decision, Table, calendar};

/// The most in one award or allocation, and the most that a project costs.
pub const MAX_DUPS: i32 = 10_000;

pub const PATROLLING: &str = "patrolling";
pub const CONTACTS: &str = "contacts";
/// What DUPs can go to besides a project. The referee weighs them at the next review.
pub const ACTIVITIES: [&str; 7] = [
    PATROLLING,
    CONTACTS,
    "publicity",
    "work",
    "friends",
    "training",
    "rest",
];

#[rustfmt::skip]
pub const ALLOCATE: Verb = Verb {
    name: "allocate",
    takes: "NAME... DUPS",
    flags: &[
        Flag::value("to", "USE", "patrolling, contacts, publicity, work, friends, training, rest, or a project"),
        Flag::value("note", "TEXT", "What they do, for the referee's review"),
        Flag::value("raise", "AREA...", "For a bounty hunter on patrol: home, contact, travel, clothes or repairs"),
        Flag::switch("forfeited", "The referee draws in secret on what a Jinxed hero has lost"),
    ],
    summary: "Spend a hero's DUPs on an activity or a project",
    example: "allocate Stalker 2 --to patrolling",
    reads: Reads::Command(|words| {
        let (character, amount) = words.rest_and_last();
        if !words.has("to") {
            return Err(words.misused("--to is missing."));
        }
        let order = AllocateDups {
            character,
            amount: names::number("The DUPs", &amount)?,
            to: words.text("to"),
            note: words.text("note"),
            raise: words.list("raise"),
            forfeited: words.has("forfeited"),
        };
        Ok(order.into())
    }),
};

pub const AWARD: Verb = Verb {
    name: "award",
    takes: "NAME... DUPS",
    flags: &[Flag::value("reason", "TEXT", "Why; the player sees it")],
    summary: "Give a hero DUPs, or with a minus take some away",
    example: "award Stalker 2 --reason \"a quiet week\"",
    reads: Reads::Command(|words| {
        let (character, amount) = words.rest_and_last();
        let (amount, reason) = (names::number("The DUPs", &amount)?, words.text("reason"));
        Ok(AwardDups {
            character,
            amount,
            reason,
        }
        .into())
    }),
};

/// `1 DUP`, `2 DUPs`.
pub fn counted(amount: i32) -> String {
    names::counted(amount, "DUP")
}

pub fn decide_award(cx: &mut Decision, order: &AwardDups) -> Decided {
    let who = super::hero(cx, cx.character(&order.character)?)?;
    let amount = Refusal::unless_within("The DUPs", order.amount.saturating_abs(), 1, MAX_DUPS)?;
    let reason = match names::optional_text("reason", &order.reason)? {
        none if none.is_empty() => "the referee's ruling".to_owned(),
        given => given,
    };
    let does = if order.amount > 0 { "gains" } else { "loses" };
    let text = format!("{} {does} {}", cx.name(who), counted(amount));
    cx.remark(Telling::headline([who], text).seen_by(Secrecy::Sheet(who)));
    if order.amount > 0 {
        award(cx, who, amount, &reason);
    } else {
        can_afford(cx, who, amount, super::of(cx, who).dups)?;
        lose(cx, who, amount, &reason);
    }
    Ok(())
}

/// `set NAME dups`.
pub fn correct(cx: &mut Decision, who: CharacterId, value: &str) -> Decided {
    let before = super::of(cx, super::hero(cx, who)?).dups;
    let after = Refusal::unless_within("The DUPs", names::number("The DUPs", value)?, 0, MAX_DUPS)?;
    award(cx, who, after - before, "correction");
    lose(cx, who, before - after, "correction");
    Ok(())
}

/// Adds to a balance, unless `amount` is 0 or less.
pub fn award(cx: &mut Decision, who: CharacterId, amount: i32, reason: &str) {
    let before = super::of(cx, who).dups;
    let after = before.saturating_add(amount);
    if amount > 0 {
        let awarded = DupsAwarded {
            character: who.0,
            amount,
            before,
            after,
            reason: reason.to_owned(),
        };
        cx.record(awarded, entry(cx, who, [before, after], reason));
    }
}

/// Takes `amount` off a balance, or as much of it as there is.
pub fn lose(cx: &mut Decision, who: CharacterId, amount: i32, reason: &str) {
    take(cx, who, amount, reason, false);
}

/// Like [`lose`], for the days that a Jinxed hero mopes away (GH-CAMP-12).
pub fn forfeit(cx: &mut Decision, who: CharacterId, amount: i32) {
    take(cx, who, amount, "Jinxed", true);
}

fn take(cx: &mut Decision, who: CharacterId, amount: i32, reason: &str, forfeited: bool) {
    let before = super::of(cx, who).dups;
    let amount = amount.min(before);
    if amount > 0 {
        let after = before - amount;
        let lost = DupsLost {
            character: who.0,
            amount,
            before,
            after,
            reason: reason.to_owned(),
            forfeited,
        };
        cx.record(lost, entry(cx, who, [before, after], reason));
    }
}

fn entry(table: &Table, who: CharacterId, [before, after]: [i32; 2], reason: &str) -> Telling {
    let label = format!("{}'s DUPs", table.name(who));
    Telling::detail([who], label, format!("{before} → {after} ({reason})"))
        .seen_by(Secrecy::Sheet(who))
}

fn can_afford(table: &Table, who: CharacterId, amount: i32, balance: i32) -> Decided {
    if amount <= balance {
        return Ok(());
    }
    let message = format!(
        "That takes {}, and {} has {balance}.",
        counted(amount),
        table.name(who)
    );
    let hint = "More come with `scenario end` and `week`.";
    Err(Refusal::new(Reason::CannotAfford, message, hint).rule("GH-CAMP-02"))
}

pub fn decide_allocate(cx: &mut Decision, order: &AllocateDups) -> Decided {
    let who = super::hero(cx, cx.character(&order.character)?)?;
    if order.forfeited && !cx.author().referee {
        return Err(Refusal::referee_only("allocate forfeited DUPs"));
    }
    let amount = Refusal::unless_within("The DUPs", order.amount, 1, MAX_DUPS)?;
    let career = super::of(cx, who);
    let activities = ACTIVITIES.map(|activity| (activity, (activity, false)));
    let projects =
        (career.projects.iter()).map(|found| (found.name.as_str(), (found.name.as_str(), true)));
    let (to, to_project) = names::choose(
        "activity or project",
        &order.to,
        activities.into_iter().chain(projects),
    )?;
    let allocated = DupsAllocated {
        amount,
        to: to.to_owned(),
        to_project,
        note: names::optional_text("note", &order.note)?,
        raised: bounty::raised(cx, who, to, amount, &order.raise)?,
        forfeited: order.forfeited,
        ..DupsAllocated::default()
    };
    let mut text = format!("{} spends {} on {to}", cx.name(who), counted(amount));
    if !allocated.note.is_empty() {
        text = format!("{text}: {}", allocated.note);
    }
    let secrecy = if order.forfeited {
        Secrecy::Referee
    } else {
        Secrecy::Sheet(who)
    };
    let project = to_project.then(|| to.to_owned());
    cx.remark(Telling::headline([who], text).seen_by(secrecy));
    allocate(cx, who, allocated)?;
    if let Some(name) = project {
        projects::report_progress(cx, who, &name);
    }
    Ok(())
}

/// Records an allocation, filling in whose it is, its week and the balance, or refuses to overspend.
pub fn allocate(cx: &mut Decision, who: CharacterId, mut allocated: DupsAllocated) -> Decided {
    let career = super::of(cx, who);
    let before = if allocated.forfeited {
        career.forfeited
    } else {
        career.dups
    };
    can_afford(cx, who, allocated.amount, before)?;
    let after = before - allocated.amount;
    (allocated.character, allocated.week) = (who.0, calendar::week(cx));
    (allocated.before, allocated.after) = (before, after);
    let (purse, secrecy) = if allocated.forfeited {
        ("forfeited DUPs", Secrecy::Referee)
    } else {
        ("DUPs", Secrecy::Sheet(who))
    };
    let mut text = format!("{purse} {before} → {after}");
    if !allocated.raised.is_empty() {
        text = format!(
            "{text}; {} up a level this week",
            names::list(&allocated.raised, "and")
        );
    }
    let telling = Telling::detail([who], cx.name(who), text);
    cx.record(allocated, telling.seen_by(secrecy).outcome(after));
    Ok(())
}

/// A DUP on each thing that a hero could spend one on.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let career = super::of(table, who);
    if career.dups == 0 || !super::has_career(table, who) {
        return Vec::new();
    }
    let projects = career.projects.iter().map(|found| found.name.as_str());
    let choice = |to| Choice {
        command: None,
        line: line::join(["allocate", table.name(who), "1", "--to", to]),
        description: format!("Spend a day on {to}"),
        cost: format!("1 of {}", counted(career.dups)),
    };
    projects.chain(ACTIVITIES).map(choice).collect()
}
