//! Whole characters, for `copy` and for character files.

mod body;
mod career;
mod effects;

use longbox_proto::v1::whole_character::Record;
use longbox_rules::{Arrival, CharacterId, Decided, Packing, Refusal, Secrecy, Telling, names};

use crate::model::character::SIDES;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{Bond, CharacterRecord, Modifier, RecordWritten, Stat};
use crate::rules::sheet;
use crate::text;

pub const PACKING: Packing<GoldenHeroes> = Packing {
    pack,
    check,
    unpack,
    is_part: |table, who| is_limb(table.game.character(who).sheet.bond()),
};

/// Above all that play gives, and far from overflowing.
const MAX_AMOUNT: i32 = 9999;

fn is_limb(bond: Bond) -> bool {
    matches!(bond, Bond::Limb | Bond::Leg)
}

fn pack(table: &Table, who: CharacterId, with_secrets: bool) -> Decided<Record> {
    outlasts_master(table, who)?;
    let mut record = table.game.record_of(who);
    if !with_secrets {
        career::leave_out_secrets(record.career.get_or_insert_default());
    }
    Ok(Record::GoldenHeroes(record))
}

fn outlasts_master(table: &Table, who: CharacterId) -> Decided {
    match table.game.character(who).sheet.bond() {
        Bond::Replica | Bond::Conjured => Err(Refusal::bad_value(
            format!("{} exists only through another's power.", table.name(who)),
            "Use that power again.",
        )),
        _ => Ok(()),
    }
}

fn own(record: Record) -> Decided<CharacterRecord> {
    match record {
        Record::GoldenHeroes(record) => Ok(record),
        _ => Err(Packing::<GoldenHeroes>::foreign_record()),
    }
}

fn check(cx: &mut Checking, arrival: Arrival, record: Record) -> Decided<Record> {
    let (mut record, who) = (own(record)?, arrival.who);
    outlasts_master(cx, who)?;
    let side = cx.cast.get(who).map_or("", |found| &found.side);
    names::choose("side", side, SIDES)?;
    body::check(cx, arrival, &mut record)?;
    effects::check(cx, &record)?;
    let career = record.career.get_or_insert_default();
    career::check(career)?;
    if arrival.is_abridged {
        career::keep_secrets(career, cx.game.record_of(who).career.unwrap_or_default());
    }
    Ok(Record::GoldenHeroes(record))
}

fn check_amount(what: &str, amount: i32) -> Decided {
    Refusal::unless_within(what, amount, 0, MAX_AMOUNT).map(drop)
}

fn check_modifiers(modifiers: &[Modifier]) -> Decided {
    modifiers
        .iter()
        .try_for_each(|it| check_change(it.stat(), it.amount))
}

fn check_change(stat: Stat, amount: i32) -> Decided {
    if stat == Stat::Unspecified {
        return Err(Refusal::bad_value(
            "A modifier has no stat.",
            "Give it one.",
        ));
    }
    Refusal::unless_within("A modifier", amount, -MAX_AMOUNT, MAX_AMOUNT).map(drop)
}

fn unpack(cx: &mut Decision, who: CharacterId, record: Record) -> Decided {
    let record = own(record)?;
    let sheet = record.sheet.clone().unwrap_or_default();
    let written = RecordWritten {
        character: who.0,
        record: Some(record.into()),
        first_effect: cx.game.next_id(),
    };
    // It holds forfeited DUPs and the terms of projects.
    cx.record(written, |table| {
        let summary = text::sheet::summary(&sheet);
        Telling::detail([who], table.name(who), &summary)
            .seen_by(Secrecy::Referee)
            .or_else(Secrecy::Sheet(who), summary)
    });
    if cx.game.character(who).draft.is_some() {
        return Ok(());
    }
    // As `add` does, for a file whose powers were edited.
    let mut completed = sheet.clone();
    sheet::complete_powers(cx, who, &mut completed)?;
    if completed != sheet {
        sheet::write(cx, who, completed, None, |_| {
            Telling::bookkeeping([who], "their powers are completed")
        });
    }
    Ok(())
}
