//! The wound track, knockouts and death (FF-WOUND-01, FF-WOUND-02, FF-R17).

pub mod care;
pub mod correct;
mod record;
pub mod view;

use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, forbidden, names};

pub use record::Health;

use crate::clock::MINUTE;
use crate::proto::{CameRound, Died, Harm, Inflict, KnockedOut, Wound, WoundCleared, WoundMarked};
use crate::settings::{self, WoundRow};
use crate::{Decision, Table};

/// Each harm, with its letter and its name.
const HARMS: [(Harm, &str, &str); 6] = [
    (Harm::Bruise, "B", "bruise"),
    (Harm::FleshWound, "F", "flesh wound"),
    (Harm::Injury, "I", "injury"),
    (Harm::Critical, "C", "critical wound"),
    (Harm::Knockout, "KO", "knockout"),
    (Harm::Kill, "K", "kill"),
];

/// The kinds of box, lightest first.
const BOXES: [Harm; 4] = [Harm::Bruise, Harm::FleshWound, Harm::Injury, Harm::Critical];
const HUMAN: [Harm; 5] = [
    Harm::Bruise,
    Harm::FleshWound,
    Harm::Injury,
    Harm::Injury,
    Harm::Critical,
];
const MAX_AT_ONCE: usize = 50;

pub const INFLICT: Verb = Verb {
    name: "wound",
    takes: "NAME... HARM",
    flags: &[],
    summary: "Do harm with no roll: B, F, I, C, KO or K, or several as in I+KO",
    example: "wound Fred I",
    reads: Reads::Command(|words| {
        let (character, harms) = words.rest_and_last();
        Ok(Inflict {
            character,
            harms: read_list(&harms)?.into_iter().map(i32::from).collect(),
        }
        .into())
    }),
};

pub fn letter(harm: Harm) -> &'static str {
    HARMS
        .iter()
        .find(|row| row.0 == harm)
        .map_or("", |row| row.1)
}

pub fn name(harm: Harm) -> &'static str {
    HARMS
        .iter()
        .find(|row| row.0 == harm)
        .map_or("", |row| row.2)
}

/// `B, F, I`.
pub fn letters(harms: impl IntoIterator<Item = Harm>) -> String {
    Vec::from_iter(harms.into_iter().map(letter)).join(", ")
}

pub fn read(word: &str) -> Decided<Harm> {
    let names = HARMS.map(|(harm, _, name)| (name.split(' ').next().unwrap_or(name), harm));
    names::choose(
        "harm",
        word,
        HARMS
            .map(|(harm, letter, _)| (letter, harm))
            .into_iter()
            .chain(names),
    )
}

/// Reads harms with commas, spaces or pluses between.
pub fn read_list(text: &str) -> Decided<Vec<Harm>> {
    names::items(&text.replace([' ', '+'], ","))
        .map(read)
        .collect()
}

/// Puts a track in order, and makes an empty one a human's.
pub fn check_boxes(boxes: &mut Vec<i32>) -> Decided {
    if boxes.is_empty() {
        boxes.extend(HUMAN.map(i32::from));
    }
    if !boxes
        .iter()
        .all(|found| BOXES.map(i32::from).contains(found))
    {
        return Err(forbidden(
            "FF-WOUND-01",
            "A track holds only B, F, I and C.",
            "Write it as in `F,F,I,I,I,C`.",
        ));
    }
    boxes.sort_unstable();
    Ok(())
}

/// A wound's row of the wound table.
pub fn row(harm: Harm) -> WoundRow {
    match harm {
        Harm::Bruise => settings::BRUISE,
        Harm::FleshWound => settings::FLESH_WOUND,
        Harm::Injury => settings::INJURY,
        _ => settings::CRITICAL,
    }
}

/// What a character's wounds take off their tasks and hit rolls.
pub fn penalty(table: &Table, who: CharacterId) -> i32 {
    let marked = table.game.character(who).health.marked();
    marked
        .map(|harm| table.settings.number(&row(harm).penalty))
        .sum()
}

/// Why a character can do nothing at all.
pub fn unable(table: &Table, who: CharacterId) -> Option<Refusal> {
    let character = table.game.character(who);
    let (state, hint) = if character.health.dead {
        ("dead", "Only the referee's `set NAME dead no` undoes that.")
    } else if character.health.is_unconscious() {
        ("unconscious", "`status` shows who may act.")
    } else if character.draft.is_some() {
        (
            "still being made",
            "`character finish` brings them into play.",
        )
    } else {
        return None;
    };
    Some(forbidden(
        "FF-WOUND-02",
        format!("{} is {state}.", table.name(who)),
        hint,
    ))
}

pub fn able(cx: &mut Decision, who: CharacterId) -> Decided {
    unable(cx, who).map_or(Ok(()), |objection| cx.unless_forced(objection))
}

pub fn decide_inflict(cx: &mut Decision, order: &Inflict) -> Decided {
    let who = cx.character(&order.character)?;
    let harms: Vec<Harm> = order
        .harms()
        .filter(|&harm| harm != Harm::Unspecified)
        .collect();
    Refusal::unless_within("The number of harms", harms.len(), 1, MAX_AT_ONCE)?;
    alive(cx, who)?;
    cx.remark(Telling::headline(
        [who],
        format!("{} is harmed", cx.name(who)),
    ));
    land(cx, who, &harms, None)
}

pub fn alive(table: &Table, who: CharacterId) -> Decided {
    unable(table, who)
        .filter(|_| table.game.character(who).health.dead)
        .map_or(Ok(()), Err)
}

/// Has harms take effect. Wounds that have a `clears_at` go then with no roll.
pub fn land(
    cx: &mut Decision,
    who: CharacterId,
    harms: &[Harm],
    clears_at: Option<u64>,
) -> Decided {
    for &harm in harms {
        match harm {
            _ if cx.game.character(who).health.dead => {}
            Harm::Kill => kill(cx, who, "killed"),
            Harm::Knockout => knock_out(cx, who)?,
            Harm::Unspecified => {}
            wound => mark(cx, who, wound, clears_at),
        }
    }
    Ok(())
}

/// Marks a wound's box, or the next free one up. Past the last is death, but a spare bruise is nothing.
fn mark(cx: &mut Decision, who: CharacterId, harm: Harm, clears_at: Option<u64>) {
    let character = cx.game.character(who);
    let health = &character.health;
    let is_free = |kind: Harm| {
        let count =
            |harms: &mut dyn Iterator<Item = Harm>| harms.filter(|&found| found == kind).count();
        count(&mut health.marked()) < count(&mut character.sheet.boxes())
    };
    if harm == Harm::Bruise && !is_free(harm) {
        return cx.remark(Telling::detail([who], cx.name(who), "only more bruises"));
    }
    let Some(kind) = BOXES
        .into_iter()
        .find(|&kind| kind >= harm && is_free(kind))
    else {
        return kill(cx, who, "dies of one wound too many");
    };
    let wound = Wound {
        id: health.next_id(),
        harm: kind.into(),
        since: cx.game.clock,
        clears_at,
        ..Wound::default()
    };
    let before: Vec<Harm> = health.marked().collect();
    let mut after = [&before[..], &[kind]].concat();
    after.sort_unstable();
    let seen = if kind == Harm::Critical {
        "a critical wound, and unconscious".to_owned()
    } else {
        name(kind).to_owned()
    };
    let telling = Telling::detail(
        [who],
        cx.name(who),
        format!("{seen} ({})", change(&before, &after)),
    )
    .seen_by(Secrecy::Sheet(who))
    .or_else(Secrecy::Open, seen);
    cx.record(
        WoundMarked {
            character: who.0,
            wound: Some(wound),
            before: stored(&before),
            after: stored(&after),
        },
        telling,
    );
}

/// Clears a wound's box, saying `what` became of it.
fn clear(cx: &mut Decision, who: CharacterId, wound: &Wound, what: &str) {
    let health = &cx.game.character(who).health;
    let before: Vec<Harm> = health.marked().collect();
    let others = health.wounds.iter().filter(|other| other.id != wound.id);
    let after: Vec<Harm> = others.map(Wound::harm).collect();
    let seen = format!("the {} {what}", name(wound.harm()));
    let telling = Telling::detail(
        [who],
        cx.name(who),
        format!("{seen} ({})", change(&before, &after)),
    )
    .seen_by(Secrecy::Sheet(who))
    .or_else(Secrecy::Open, seen);
    cx.record(
        WoundCleared {
            character: who.0,
            wound: wound.id,
            before: stored(&before),
            after: stored(&after),
        },
        telling,
    );
}

fn stored(harms: &[Harm]) -> Vec<i32> {
    harms.iter().map(|&harm| harm.into()).collect()
}

/// `F → F I`.
fn change(before: &[Harm], after: &[Harm]) -> String {
    let shown = |harms: &[Harm]| match letters(harms.iter().copied()).replace(',', "") {
        none if none.is_empty() => "unhurt".to_owned(),
        letters => letters,
    };
    format!("{} → {}", shown(before), shown(after))
}

fn kill(cx: &mut Decision, who: CharacterId, text: &str) {
    cx.record(
        Died { character: who.0 },
        Telling::detail([who], cx.name(who), text),
    );
}

fn knock_out(cx: &mut Decision, who: CharacterId) -> Decided {
    let dice = cx.settings.number(&settings::KNOCKOUT_DICE).unsigned_abs();
    let throw = cx.roll(who, "knockout", dice, 6)?;
    let until = cx
        .game
        .clock
        .saturating_add(u64::from(throw.total().unsigned_abs()) * MINUTE);
    let until = until.max(cx.game.character(who).health.knocked_out_until.unwrap_or(0));
    let text = format!("knocked out for {throw} = {} minutes", throw.total());
    cx.record(
        KnockedOut {
            character: who.0,
            until,
        },
        Telling::detail([who], cx.name(who), text),
    );
    Ok(())
}

/// Ends a knockout. `when` begins the sentence.
pub fn come_round(cx: &mut Decision, who: CharacterId, when: &str) {
    let critical = cx
        .game
        .character(who)
        .health
        .marked()
        .any(|harm| harm == Harm::Critical);
    let told_as = if critical {
        Telling::bookkeeping
    } else {
        Telling::headline
    };
    cx.record(
        CameRound { character: who.0 },
        told_as([who], format!("{when}, {} comes round", cx.name(who))),
    );
}
