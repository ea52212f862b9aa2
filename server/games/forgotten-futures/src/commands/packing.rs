//! Whole characters, for `copy` and for character files.

use longbox_proto::v1::whole_character::Record;
use longbox_rules::{
    Arrival, CharacterId, Decided, GameCommand, Packing, Refusal, Secrecy, Telling, forbidden,
    names,
};

use super::{creation, damage, effects, projects};
use crate::model::limits::{MAX_ENTRIES, MAX_POINTS, MAX_VALUE};
use crate::model::time::TIME;
use crate::model::{harm, skills};
use crate::proto::{
    AddWeapon, CharacterRecord, CharacterSheet, CustomWeapon, Draft, RecordWritten, WeaponAdded,
};
use crate::rules::sheet;
use crate::stats::values::Faculty;
use crate::stats::weapons;
use crate::{Checking, Decision, ForgottenFutures, Table, text};

pub const PACKING: Packing<ForgottenFutures> = Packing {
    pack,
    check,
    unpack,
    ..Packing::NONE
};

fn pack(table: &Table, who: CharacterId, _with_secrets: bool) -> Decided<Record> {
    let character = table.game.character(who);
    let doses = || character.effects.values().flat_map(|it| &it.ongoing);
    let is_theirs = |name: &String| {
        character.sheet.weapons.contains(name)
            || character.fired.contains_key(name)
            || doses().any(|dose| dose.like == *name)
    };
    let defined = table.game.weapons.values();
    Ok(Record::ForgottenFutures(CharacterRecord {
        weapons: defined.filter(|it| is_theirs(&it.name)).cloned().collect(),
        ..character.to_record(table.game.clock)
    }))
}

fn own(record: Record) -> Decided<CharacterRecord> {
    match record {
        Record::ForgottenFutures(record) => Ok(record),
        _ => Err(Packing::<ForgottenFutures>::foreign_record()),
    }
}

fn check(cx: &mut Checking, arrival: Arrival, record: Record) -> Decided<Record> {
    let mut record = own(record)?;
    if arrival.is_part {
        let message = "Nobody in Forgotten Futures has parts.";
        return Err(Refusal::bad_value(message, "Take them out."));
    }
    // Before the sheet, which may name them.
    for weapon in &record.weapons {
        define(cx, arrival.who, weapon)?;
    }
    let sheet = sheet::checked(cx, record.sheet.take().unwrap_or_default())?;
    check_rest_of(&sheet)?;
    record.draft.as_ref().map(check_draft).transpose()?;
    Refusal::unless_within("Bonus points", record.bonus_points, 0, i32::MAX)?;
    check_wounds(cx, &mut record, &sheet)?;
    for used in &mut record.fired {
        used.name = weapons::choose(cx, &used.name)?.name.into_owned();
        Refusal::unless_within("The shots fired", used.value, 1, MAX_VALUE)?;
    }
    check_timed(cx, &mut record)?;
    record.sheet = Some(sheet);
    Ok(Record::ForgottenFutures(record))
}

/// Adds a weapon that the campaign lacks. One that it has stays as it is, since others may carry it.
fn define(cx: &mut Checking, who: CharacterId, given: &CustomWeapon) -> Decided {
    let weapon = Some(given.clone());
    let (_, weapon) = AddWeapon { weapon }.check(cx)?;
    let telling = |text: &str| {
        Telling::detail([who], "weapon", format!("{} {text}", weapon.name))
            .seen_by(Secrecy::Sheet(who))
    };
    match cx.game.weapons.get(&weapon.name) {
        Some(ours) if *ours == weapon => {}
        Some(_) => cx.remark(|_| telling("has other figures in this campaign, and those stand")),
        None => {
            let telling = telling("is added to the campaign");
            let weapon = Some(weapon);
            cx.record(WeaponAdded { weapon }, |_| telling);
        }
    }
    Ok(())
}

/// The parts of a sheet that `add` does not take.
fn check_rest_of(sheet: &CharacterSheet) -> Decided {
    for allowed in [sheet.languages_allowed, sheet.fields_allowed] {
        Refusal::unless_within("The number of subjects allowed", allowed, 0, 2 * MAX_VALUE)?;
    }
    for skill in &sheet.barred {
        names::checked_keyword("skill", skill)?;
    }
    for particular in &sheet.particulars {
        names::checked_keyword("particular", &particular.key)?;
        names::checked_text("description", &particular.text, names::MAX_REMARK)?;
    }
    for advantage in &sheet.advantages {
        names::checked_name("advantage", &advantage.name)?;
        Refusal::unless_within(
            "An advantage's cost",
            advantage.value,
            -MAX_POINTS,
            MAX_POINTS,
        )?;
    }
    Ok(())
}

fn check_draft(draft: &Draft) -> Decided {
    Refusal::unless_within("The budget", draft.budget, 0, MAX_POINTS)?;
    Refusal::unless_within("The number of skills", draft.skills.len(), 0, MAX_ENTRIES)?;
    for bought in &draft.skills {
        let skill = skills::choose(&bought.name)?;
        Refusal::unless_within(skill.label, bought.value, 0, creation::MOST_ON_A_SKILL)?;
    }
    Ok(())
}

fn check_wounds(
    cx: &mut Checking,
    record: &mut CharacterRecord,
    sheet: &CharacterSheet,
) -> Decided {
    Refusal::unless_within("The number of wounds", record.wounds.len(), 0, MAX_ENTRIES)?;
    let mut free = sheet.boxes.clone();
    for (wound, id) in record.wounds.iter_mut().zip(1..) {
        (wound.id, wound.tried) = (id, Vec::new());
        Refusal::unless_within("The start of a wound", wound.since, 0, record.clock)?;
        if !harm::BOXES.contains(&wound.harm()) {
            let (message, hint) = ("That wound marks no box.", "Make it B, F, I or C.");
            return Err(forbidden("FF-WOUND-01", message, hint));
        }
        match free.iter().position(|&kind| kind == wound.harm) {
            Some(place) => drop(free.remove(place)),
            None => cx.unless_forced(forbidden(
                "FF-WOUND-01",
                format!(
                    "Their track has no box left for a {}.",
                    harm::name(wound.harm())
                ),
                "Take that wound out, or give --force.",
            ))?,
        }
    }
    Ok(())
}

fn check_timed(table: &Table, record: &mut CharacterRecord) -> Decided {
    let (running, under_way) = (record.effects.len(), record.projects.len());
    Refusal::unless_within("The number of effects", running, 0, effects::MAX_EFFECTS)?;
    Refusal::unless_within(
        "The number of projects",
        under_way,
        0,
        projects::MAX_PROJECTS,
    )?;
    for effect in &mut record.effects {
        effect.name = names::fold(&names::checked_name("effect", &effect.name)?);
        effects::MODIFIER.checked(effect.modifier)?;
        if let Some(dose) = effect.ongoing.take() {
            Arrival::must_end(&effect.name, effect.ends_at)?;
            effect.ongoing = Some(damage::checked(table, dose)?);
        }
    }
    for scheduled in &mut record.projects {
        let project = scheduled.project.get_or_insert_default();
        projects::check_terms(project)?;
        Faculty::read(&project.with)?;
    }
    let times = (record.effects.iter().map(|effect| effect.ends_at))
        .chain(record.projects.iter().map(|project| Some(project.due)))
        .chain(record.wounds.iter().map(|wound| wound.clears_at))
        .chain([record.knocked_out_until]);
    for time in times.flatten() {
        let left = time.saturating_sub(record.clock);
        Refusal::unless_within("The seconds left", left, 0, TIME.longest)?;
    }
    Ok(())
}

fn unpack(cx: &mut Decision, who: CharacterId, record: Record) -> Decided {
    let mut record = own(record)?;
    record.weapons.clear();
    let sheet = record.sheet.clone().unwrap_or_default();
    let written = RecordWritten {
        character: who.0,
        record: Some(record.into()),
    };
    // A sheet that older rules wrote may hold a secret identity.
    cx.record(written, |_| {
        Telling::bookkeeping([who], "their record").seen_by(Secrecy::Player(who))
    });
    cx.remark(|table| text::sheet::summary(table, who, &sheet).seen_by(Secrecy::Sheet(who)));
    Ok(())
}
