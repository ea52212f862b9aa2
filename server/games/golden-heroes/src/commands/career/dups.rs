//! The `allocate` and `award` commands (GH-CAMP-02, GH-HOUSE-04).

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, names};

use super::bounty;
use crate::model::{Decision, Table};
use crate::proto::{AllocateDups, AwardDups, DupsAllocated};
use crate::rules::career::dups::{self, ACTIVITIES, MAX_DUPS};
use crate::rules::career::projects;
use crate::stats::career;
use crate::{rules, text};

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

pub fn decide_award(cx: &mut Decision, order: &AwardDups) -> Decided {
    let who = rules::career::hero(cx, cx.character(&order.character)?)?;
    let amount = Refusal::unless_within("The DUPs", order.amount.saturating_abs(), 1, MAX_DUPS)?;
    let reason = match names::optional_text("reason", &order.reason)? {
        none if none.is_empty() => "the referee's ruling".to_owned(),
        given => given,
    };
    let does = if order.amount > 0 { "gains" } else { "loses" };
    let text = format!("{} {does} {}", cx.name(who), text::projects::dups(amount));
    cx.remark(Telling::headline([who], text).seen_by(Secrecy::Sheet(who)));
    if order.amount > 0 {
        dups::award(cx, who, amount, &reason);
    } else {
        dups::can_afford(cx, who, amount, career::of(cx, who).dups)?;
        dups::lose(cx, who, amount, &reason);
    }
    Ok(())
}

pub fn decide_allocate(cx: &mut Decision, order: &AllocateDups) -> Decided {
    let who = rules::career::hero(cx, cx.character(&order.character)?)?;
    if order.forfeited && !cx.author().referee {
        return Err(Refusal::referee_only("allocate forfeited DUPs"));
    }
    let amount = Refusal::unless_within("The DUPs", order.amount, 1, MAX_DUPS)?;
    let career = career::of(cx, who);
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
    let mut text = format!(
        "{} spends {} on {to}",
        cx.name(who),
        text::projects::dups(amount)
    );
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
    dups::allocate(cx, who, allocated)?;
    if let Some(name) = project {
        projects::report_progress(cx, who, &name);
    }
    Ok(())
}

/// A DUP on each thing that a hero could spend one on.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let career = career::of(table, who);
    if career.dups == 0 || !career::has_career(table, who) {
        return Vec::new();
    }
    let projects = career.projects.iter().map(|found| found.name.as_str());
    let choice = |to| Choice {
        command: None,
        line: line::join(["allocate", table.name(who), "1", "--to", to]),
        description: format!("Spend a day on {to}"),
        cost: format!("1 of {}", text::projects::dups(career.dups)),
    };
    projects.chain(ACTIVITIES).map(choice).collect()
}
