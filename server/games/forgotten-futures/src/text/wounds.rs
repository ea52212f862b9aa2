//! What is said and shown of wounds.

use longbox_rules::{CharacterId, Secrecy, Sheet, Telling, Vitals, names};

use super::time;
use crate::Table;
use crate::model::harm::{letters, name};
use crate::proto::{Harm, Wound};
use crate::stats::wounds::{due, penalty};

/// `track` is the marked boxes before and after.
pub fn marked(table: &Table, who: CharacterId, harm: Harm, track: [&[Harm]; 2]) -> Telling {
    let seen = match harm {
        Harm::Critical => "a critical wound, and unconscious",
        _ => name(harm),
    };
    track_changed(table, who, seen, track)
}

/// `what` is what became of the wound.
pub fn cleared(
    table: &Table,
    who: CharacterId,
    harm: Harm,
    what: &str,
    track: [&[Harm]; 2],
) -> Telling {
    track_changed(table, who, &format!("the {} {what}", name(harm)), track)
}

/// Everyone is told what is `seen`, and only those who see the sheet are shown the track.
fn track_changed(
    table: &Table,
    who: CharacterId,
    seen: &str,
    [before, after]: [&[Harm]; 2],
) -> Telling {
    Telling::detail(
        [who],
        table.name(who),
        format!("{seen} ({})", change(before, after)),
    )
    .seen_by(Secrecy::Sheet(who))
    .or_else(Secrecy::Open, seen)
}

/// `F → F I`.
fn change(before: &[Harm], after: &[Harm]) -> String {
    let shown = |harms: &[Harm]| match letters(harms.iter().copied()).replace(',', "") {
        none if none.is_empty() => "unhurt".to_owned(),
        letters => letters,
    };
    format!("{} → {}", shown(before), shown(after))
}

pub fn changed(table: &Table, who: CharacterId, wound: &Wound) -> Telling {
    let text = format!("{}: {}", name(wound.harm()), outlook(table, wound));
    Telling::detail([who], table.name(who), text).seen_by(Secrecy::Sheet(who))
}

/// `stabilised, with a roll to heal in 7 days`.
pub fn outlook(table: &Table, wound: &Wound) -> String {
    let care = match (wound.doctored, wound.stabilised) {
        (true, _) => "under a doctor",
        (_, true) => "stabilised",
        _ => "not stabilised",
    };
    match (due(table, wound), wound.clears_at) {
        (Some(time), Some(_)) => format!("{care}; clears {}", time::when(table, time)),
        (Some(time), None) => format!("{care}; a roll to heal {}", time::when(table, time)),
        (None, _) => format!("{care}, and cannot heal until it is"),
    }
}

pub fn tended(table: &Table, healer: CharacterId, patient: CharacterId, harm: Harm) -> Telling {
    let whose = if patient == healer {
        "their own".to_owned()
    } else {
        format!("{}'s", table.name(patient))
    };
    Telling::headline(
        [healer, patient],
        format!("{} tends {whose} {}", table.name(healer), name(harm)),
    )
}

pub fn untended(table: &Table, who: CharacterId) -> Telling {
    let text = format!(
        "Warning: {}'s critical wound is not stabilised, so it has not begun to heal. \
         `first-aid` or `doctor` stabilises it, and `worsen` rolls for whether it kills.",
        table.name(who)
    );
    Telling::footer([who], text).seen_by(Secrecy::Sheet(who))
}

pub fn due_to_mend(table: &Table, who: CharacterId, harm: Harm, elapsed: u64) -> Telling {
    let (after, patient) = (time::after(elapsed), table.name(who));
    Telling::headline(
        [who],
        format!("{after}, {patient}'s {} is due to mend", name(harm)),
    )
}

/// Someone with a critical wound stays unconscious, so the end of their knockout is only bookkeeping.
pub fn came_round(table: &Table, who: CharacterId, elapsed: Option<u64>) -> Telling {
    let when = elapsed.map_or("At once".to_owned(), time::after);
    let text = format!("{when}, {} comes round", table.name(who));
    let health = &table.game.character(who).health;
    if health.marked().any(|harm| harm == Harm::Critical) {
        Telling::bookkeeping([who], text)
    } else {
        Telling::headline([who], text)
    }
}

pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    let character = table.game.character(who);
    let (health, boxes) = (&character.health, character.sheet.boxes.len() as i32);
    vitals.track(
        "free-boxes",
        "Boxes",
        if health.dead {
            0
        } else {
            boxes - health.wounds.len() as i32
        },
        boxes,
    );
    if health.dead {
        return vitals.condition("dead", "");
    }
    if let Some(worst) = health.marked().next_back() {
        let looks = match worst {
            Harm::Bruise => "bruised",
            Harm::FleshWound => "wounded",
            Harm::Injury => "injured",
            _ => "critical",
        };
        vitals.condition(looks, letters(health.marked()));
    }
    if health.is_unconscious() {
        let waking = health
            .knocked_out_until
            .map(|time| format!("the knockout ends {}", time::when(table, time)));
        vitals.condition("unconscious", waking.unwrap_or_default());
    }
}

pub fn show(table: &Table, who: CharacterId, page: &mut Sheet) {
    let character = table.game.character(who);
    let health = &character.health;
    page.section("Wounds");
    page.field("boxes", "Track", letters(character.sheet.boxes()));
    page.field("wounds", "Marked", letters(health.marked()));
    page.field("penalty", "Penalty", penalty(table, who));
    for (number, wound) in (1..).zip(&health.wounds) {
        page.field(
            &format!("wound-{number}"),
            name(wound.harm()),
            outlook(table, wound),
        );
    }
    page.field("dead", "Dead", names::yes_or_no(health.dead));
}
