//! The ledger of Day Utility Phases, a hero's spare days (GH-CAMP-02, GH-HOUSE-04).

use longbox_rules::{CharacterId, Correction, Decided, Reason, Refusal, Secrecy, Telling};

use crate::model::career::{CONTACTS, PATROLLING};
use crate::model::{Checking, Table};
use crate::proto::{DupsAllocated, DupsAwarded, DupsLost};
use crate::rules;
use crate::stats::{calendar, career};
use crate::text::projects;

/// The most in one award or allocation, and the most that a project costs.
pub const MAX_DUPS: i32 = 10_000;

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

/// `set NAME dups`.
pub fn correct(cx: &mut Checking, who: CharacterId, value: Correction) -> Decided {
    let before = career::of(cx, rules::career::developing(cx, who)?).dups;
    let after = Refusal::unless_within("The DUPs", value.number("The DUPs", before)?, 0, MAX_DUPS)?;
    award(cx, who, after - before, "correction");
    lose(cx, who, before - after, "correction");
    Ok(())
}

/// Adds to a balance, unless `amount` is 0 or less.
pub fn award(cx: &mut Checking, who: CharacterId, amount: i32, reason: &str) {
    let before = career::of(cx, who).dups;
    let after = before.saturating_add(amount);
    if amount > 0 {
        let awarded = DupsAwarded {
            character: who.0,
            amount,
            before,
            after,
            reason: reason.to_owned(),
        };
        cx.record(awarded, |table| entry(table, who, [before, after], reason));
    }
}

/// Takes `amount` off a balance, or as much of it as there is.
pub fn lose(cx: &mut Checking, who: CharacterId, amount: i32, reason: &str) {
    take(cx, who, amount, reason, false);
}

/// Like [`lose`], for the days that a Jinxed hero mopes away (GH-CAMP-12).
pub fn forfeit(cx: &mut Checking, who: CharacterId, amount: i32) {
    take(cx, who, amount, "Jinxed", true);
}

fn take(cx: &mut Checking, who: CharacterId, amount: i32, reason: &str, forfeited: bool) {
    let before = career::of(cx, who).dups;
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
        cx.record(lost, |table| entry(table, who, [before, after], reason));
    }
}

fn entry(table: &Table, who: CharacterId, [before, after]: [i32; 2], reason: &str) -> Telling {
    let label = format!("{}'s DUPs", table.name(who));
    Telling::detail([who], label, format!("{before} → {after} ({reason})"))
        .seen_by(Secrecy::Sheet(who))
}

pub fn can_afford(table: &Table, who: CharacterId, amount: i32, balance: i32) -> Decided {
    if amount <= balance {
        return Ok(());
    }
    let message = format!(
        "That takes {}, and {} has {balance}.",
        projects::dups(amount),
        table.name(who)
    );
    let hint = "More come with `scenario end` and `week`.";
    Err(Refusal::new(Reason::CannotAfford, message, hint).rule("GH-CAMP-02"))
}

/// Fills in whose an allocation is, its week and the balance, or refuses to overspend.
pub fn priced(table: &Table, who: CharacterId, allocated: DupsAllocated) -> Decided<DupsAllocated> {
    let career = career::of(table, who);
    let before = if allocated.forfeited {
        career.forfeited
    } else {
        career.dups
    };
    can_afford(table, who, allocated.amount, before)?;
    Ok(DupsAllocated {
        character: who.0,
        week: calendar::week(table),
        before,
        after: before - allocated.amount,
        ..allocated
    })
}

/// Who may know of an allocation.
pub fn secrecy(allocated: &DupsAllocated) -> Secrecy {
    if allocated.forfeited {
        Secrecy::Referee
    } else {
        Secrecy::Sheet(CharacterId(allocated.character))
    }
}

/// Records an allocation that has been [`priced`].
pub fn allocate(cx: &mut Checking, allocated: &DupsAllocated) {
    let who = CharacterId(allocated.character);
    cx.record(allocated.clone(), |table| {
        Telling::detail([who], table.name(who), projects::balance(allocated))
            .seen_by(secrecy(allocated))
            .outcome(allocated.after)
    });
}
