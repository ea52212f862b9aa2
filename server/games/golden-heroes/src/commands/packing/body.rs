//! Checking the sheet, hits and pools in a character file.

use longbox_rules::{Arrival, Decided, Refusal, names};

use super::{check_amount, check_change, check_modifiers, is_limb};
use crate::commands::sheet::define::{MAX_DEFINED, checked_dice};
use crate::model::Checking;
use crate::model::character::puts_down;
use crate::model::limits::{MAX_DEFENCE_CLASS, MAX_HITS};
use crate::proto::{AttackForm, CharacterRecord, CharacterSheet, Draft, Hits};
use crate::rules::making::rolls::MAX_SPARE;
use crate::rules::sheet::{self, figures};
use crate::stats::powers;

/// Two whole Rounds.
pub const MAX_HALF_FRAMES: u32 = 16;

pub fn check(cx: &mut Checking, arrival: Arrival, record: &mut CharacterRecord) -> Decided {
    let mut sheet = sheet::checked(record.sheet.take().unwrap_or_default())?;
    sheet::vet_powers(cx, &CharacterSheet::default(), &sheet)?;
    check_rest_of(&sheet)?;
    if is_limb(sheet.bond()) != arrival.is_part {
        let message = "A robot's limbs are its parts, and nobody else is one.";
        return Err(Refusal::bad_value(message, "Mend the `bond`.").rule("GH-NPC-06"));
    }
    if !arrival.is_part {
        // A bond is with a master in this campaign, and a newcomer has none.
        sheet.bond = cx.game.character(arrival.who).sheet.bond;
    }
    sheet.leaves_at = None;
    check_hits(cx, record, &sheet)?;
    for pool in &record.drained {
        names::checked_keyword("pool", &pool.pool)?;
        check_amount("What is left in a pool", pool.left)?;
    }
    record.draft.as_ref().map(check_draft).transpose()?;
    record.sheet = Some(sheet);
    Ok(())
}

/// The parts of a sheet that `add` does not take.
fn check_rest_of(sheet: &CharacterSheet) -> Decided {
    Refusal::unless_within("The number of attacks", sheet.attacks.len(), 0, MAX_DEFINED)?;
    sheet.attacks.iter().try_for_each(check_attack)?;
    check_modifiers(&sheet.modifiers)?;
    for bonus in &sheet.attack_bonuses {
        check_change(bonus.stat(), bonus.amount)?;
    }
    for bonus in &sheet.pool_bonuses {
        check_amount("A bonus to a pool", bonus.amount)?;
    }
    for particular in &sheet.particulars {
        names::checked_keyword("particular", &particular.name)?;
    }
    if let Some(class) = sheet.plain_clothes_class {
        Refusal::unless_within("The Defence Class of plain clothes", class, 7, 10)?;
    }
    if let Some(forfeit) = sheet.forfeit {
        check_amount("The number of lost replicas", forfeit.replicas)?;
        check_lost(forfeit.hits)?;
    }
    Ok(())
}

fn check_attack(form: &AttackForm) -> Decided {
    names::checked_name("attack", &form.name)?;
    if form.object.is_some() || form.grip.is_some() || form.thrown_being.is_some() {
        let message = format!("`{}` rests on something in a scene.", form.name);
        return Err(Refusal::bad_value(
            message,
            "Take out its object, grip or thrown being.",
        ));
    }
    for dice in [form.htc, form.htk].into_iter().flatten() {
        checked_dice(dice)?;
    }
    let class = figures::WEAPON_CLASS;
    Refusal::unless_within(class.label, form.weapon_class, class.least, class.most)?;
    Refusal::unless_within(
        "An attack's half Frames",
        form.half_frames,
        1,
        MAX_HALF_FRAMES,
    )?;
    Refusal::unless_within("An attack's range", form.range, 0, i32::MAX)?;
    if let Some(against) = form.against_defence_class {
        Refusal::unless_within("A Defence Class", against, 1, MAX_DEFENCE_CLASS)?;
    }
    check_amount(
        "An attack's cost",
        form.cost.as_ref().map_or(0, |it| it.points),
    )?;
    check_modifiers(&form.modifiers)
}

fn check_lost(hits: Option<Hits>) -> Decided {
    let Hits { htc, htk } = hits.unwrap_or_default();
    check_amount("Lost HTC", htc)?;
    check_amount("Lost HTK", htk)
}

/// Only a referee's correction leaves someone over their maximum, or standing with nothing left.
fn check_hits(cx: &mut Checking, record: &CharacterRecord, sheet: &CharacterSheet) -> Decided {
    let Hits { htc, htk } = record.hits.unwrap_or_default();
    check_lost(record.extra_hits_lost)?;
    for (what, left, most) in [("HTC", htc, sheet.max_htc), ("HTK", htk, sheet.max_htk)] {
        Refusal::unless_within(what, left, -MAX_HITS, MAX_HITS)?;
        if left > most {
            let message = format!("{what} is {left}, and their maximum is {most}.");
            cx.unless_forced(Refusal::bad_value(message, "Lower it, or give --force."))?;
        }
    }
    let is_spent = htk <= 0 || (htc <= 0 && !sheet.robot);
    if is_spent && !record.conditions().any(puts_down) {
        cx.unless_forced(Refusal::bad_value(
            format!("They are on their feet with HTC {htc} and HTK {htk}."),
            "Mend their `hits` or their `conditions`, or give --force.",
        ))?;
    }
    Ok(())
}

fn check_draft(draft: &Draft) -> Decided {
    for left in [draft.rolls_left, draft.backgrounds_left] {
        Refusal::unless_within("The Power Rolls left", left, 0, MAX_SPARE)?;
    }
    for upgrade in &draft.upgrades {
        powers::choose(&upgrade.name)?;
        Refusal::unless_within("The number of upgrades", upgrade.amount, 0, MAX_SPARE)?;
    }
    Ok(())
}
