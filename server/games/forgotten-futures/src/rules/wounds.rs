//! The wound track, knockouts and death (FF-WOUND-01, FF-WOUND-02, FF-R17).

use longbox_rules::{CharacterId, Decided, Refusal, Telling, forbidden};

use crate::model::harm::{BOXES, stored};
use crate::model::settings;
use crate::model::time::MINUTE;
use crate::proto::{CameRound, Died, Harm, KnockedOut, Wound, WoundCleared, WoundMarked};
use crate::{Checking, Decision, Table, text};

/// Why a character can do nothing at all.
pub fn why_unable(table: &Table, who: CharacterId) -> Option<Refusal> {
    let character = table.game.character(who);
    let (rule, state, hint) = if character.health.dead {
        (
            "FF-WOUND-02",
            "dead",
            "Only the referee's `set NAME dead no` undoes that.",
        )
    } else if character.health.is_unconscious() {
        ("FF-WOUND-02", "unconscious", "`status` shows who may act.")
    } else if character.draft.is_some() {
        (
            "FF-GEN-01",
            "still being made",
            "`character finish` brings them into play.",
        )
    } else {
        return None;
    };
    Some(forbidden(
        rule,
        format!("{} is {state}.", table.name(who)),
        hint,
    ))
}

/// Refuses a character who can do nothing, unless the referee forces it.
pub fn require_able(cx: &mut Checking, who: CharacterId) -> Decided {
    why_unable(cx, who).map_or(Ok(()), |objection| cx.unless_forced(objection))
}

/// Refuses the dead, even under `--force`.
pub fn require_alive(table: &Table, who: CharacterId) -> Decided {
    why_unable(table, who)
        .filter(|_| table.game.character(who).health.dead)
        .map_or(Ok(()), Err)
}

/// Leaves the dead out of a group, and refuses if that is all of it.
pub fn keep_the_living(table: &Table, named: &mut Vec<CharacterId>) -> Decided {
    let first = named.first().copied();
    named.retain(|&who| !table.game.character(who).health.dead);
    (first.filter(|_| named.is_empty())).map_or(Ok(()), |who| require_alive(table, who))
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
pub fn mark(cx: &mut Checking, who: CharacterId, harm: Harm, clears_at: Option<u64>) {
    let character = cx.game.character(who);
    let health = &character.health;
    let is_free = |kind: Harm| {
        let count =
            |harms: &mut dyn Iterator<Item = Harm>| harms.filter(|&found| found == kind).count();
        count(&mut health.marked()) < count(&mut character.sheet.boxes())
    };
    if harm == Harm::Bruise && !is_free(harm) {
        return cx.remark(|table| Telling::detail([who], table.name(who), "only more bruises"));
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
    cx.record(
        WoundMarked {
            character: who.0,
            wound: Some(wound),
            before: stored(&before),
            after: stored(&after),
        },
        |table| text::wounds::marked(table, who, kind, [&before, &after]),
    );
}

/// Clears a wound's box, saying `what` became of it.
pub fn clear(cx: &mut Checking, who: CharacterId, wound: &Wound, what: &str) {
    let health = &cx.game.character(who).health;
    let before: Vec<Harm> = health.marked().collect();
    let others = health.wounds.iter().filter(|other| other.id != wound.id);
    let after: Vec<Harm> = others.map(Wound::harm).collect();
    cx.record(
        WoundCleared {
            character: who.0,
            wound: wound.id,
            before: stored(&before),
            after: stored(&after),
        },
        |table| text::wounds::cleared(table, who, wound.harm(), what, [&before, &after]),
    );
}

/// `how` is what is said of them.
pub fn kill(cx: &mut Checking, who: CharacterId, how: &'static str) {
    cx.record(Died { character: who.0 }, |table| {
        Telling::detail([who], table.name(who), how)
    });
}

pub fn knock_out(cx: &mut Decision, who: CharacterId) -> Decided {
    let dice = cx.settings.number(&settings::KNOCKOUT_DICE).unsigned_abs();
    let throw = cx.roll(who, "knockout", dice, 6)?;
    let until = cx
        .game
        .clock
        .saturating_add(u64::from(throw.total().unsigned_abs()) * MINUTE);
    let until = until.max(cx.game.character(who).health.knocked_out_until.unwrap_or(0));
    cx.record(
        KnockedOut {
            character: who.0,
            until,
        },
        |table| {
            let text = format!("knocked out for {throw} = {} minutes", throw.total());
            Telling::detail([who], table.name(who), text)
        },
    );
    Ok(())
}

/// Ends a knockout, so many seconds into a wait or else at once.
pub fn come_round(cx: &mut Checking, who: CharacterId, elapsed: Option<u64>) {
    cx.record(CameRound { character: who.0 }, |table| {
        text::wounds::came_round(table, who, elapsed)
    });
}
