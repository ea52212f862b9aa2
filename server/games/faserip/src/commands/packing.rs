//! Whole characters, for `copy` and for character files.

use longbox_proto::v1::whole_character::Record;
use longbox_rules::{Arrival, CharacterId, Decided, Packing, Refusal, Secrecy, Telling, names};

use super::effects::SHIFT;
use crate::model::MAX_EFFECTS;
use crate::model::time::TIME;
use crate::proto::{CharacterRecord, RecordWritten};
use crate::rules::{health, sheet};
use crate::stats::{self, MAX_HEALTH, armour};
use crate::{Checking, Decision, Faserip, text};

/// Far past Shift 0, since damage to armour goes on adding up.
const MOST_COLUMNS_LOST: i32 = 10_000;

pub const PACKING: Packing<Faserip> = Packing {
    pack: |table, who, _| {
        let record = table.game.character(who).to_record(table.game.clock);
        Ok(Record::Faserip(record))
    },
    check,
    unpack,
    ..Packing::NONE
};

fn own(record: Record) -> Decided<CharacterRecord> {
    match record {
        Record::Faserip(record) => Ok(record),
        _ => Err(Packing::<Faserip>::foreign_record()),
    }
}

fn check(cx: &mut Checking, arrival: Arrival, record: Record) -> Decided<Record> {
    let mut record = own(record)?;
    if arrival.is_part {
        return Err(Refusal::bad_value(
            "Nobody in FASERIP has parts.",
            "Take them out.",
        ));
    }
    record.sheet = record.sheet.map(sheet::checked).transpose()?;
    let draft = record.draft.take().filter(|_| record.sheet.is_none());
    record.draft = draft.map(sheet::checked).transpose()?;
    record.submitted &= record.draft.is_some();
    check_health(cx, &record)?;
    record.field_up &= record.sheet.as_ref().is_some_and(armour::has_field);
    for penalty in record.armour_damage.iter().flat_map(|it| &it.penalties) {
        Refusal::unless_within(
            "A penalty to armour",
            penalty.columns,
            -MOST_COLUMNS_LOST,
            0,
        )?;
    }
    Refusal::unless_within(
        "The number of effects",
        record.effects.len(),
        0,
        MAX_EFFECTS,
    )?;
    for effect in &mut record.effects {
        effect.name = names::fold(&names::checked_name("effect", &effect.name)?);
        effect.until_turn_of = 0;
        SHIFT.checked(effect.shift)?;
        if let Some(dose) = effect.ongoing.take() {
            Arrival::must_end(&effect.name, effect.ends_at)?;
            effect.ongoing = Some(super::health::checked(dose, &effect.name)?);
        }
    }
    let endings = record.effects.iter().map(|effect| effect.ends_at);
    for time in endings.chain([record.knocked_out_until]).flatten() {
        let left = time.saturating_sub(record.clock);
        Refusal::unless_within("The Rounds left", left, 0, TIME.longest)?;
    }
    Ok(Record::Faserip(record))
}

fn check_health(cx: &mut Checking, record: &CharacterRecord) -> Decided {
    let Some(sheet) = &record.sheet else {
        Refusal::unless_within("Health with no sheet", record.health, 0, 0)?;
        return match record.knocked_out_until {
            None => Ok(()),
            Some(_) => Err(Refusal::bad_value(
                "Someone with no sheet cannot be knocked out.",
                "Take `knockedOutUntil` out.",
            )),
        };
    };
    Refusal::unless_within("Health", record.health, 0, MAX_HEALTH)?;
    // What a rank is worth is a setting, so an honest file can be over.
    match stats::full_health(cx, sheet) {
        full if record.health > full => cx.unless_forced(Refusal::bad_value(
            format!(
                "Health is {}, and their ranks give {full} here.",
                record.health
            ),
            "Lower it, or give --force.",
        )),
        _ => Ok(()),
    }
}

fn unpack(cx: &mut Decision, who: CharacterId, record: Record) -> Decided {
    let record = own(record)?;
    let sheet = record.sheet.clone();
    let written = RecordWritten {
        character: who.0,
        record: Some(record.into()),
    };
    cx.record(written, |table| {
        let telling = match &sheet {
            Some(sheet) => text::detail(table, who, text::sheet::summary(table, sheet)),
            None => Telling::bookkeeping([who], "no sheet"),
        };
        telling.seen_by(Secrecy::Sheet(who))
    });
    match sheet.is_some() && !cx.game.character(who).dead {
        // A file whose Health was edited may not say whether they are awake.
        true => health::settle(cx, who),
        false => Ok(()),
    }
}
