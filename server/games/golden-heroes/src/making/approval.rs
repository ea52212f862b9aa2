//! The referee's say on a new hero (GH-GEN-09).

use longbox_rules::{Decided, Refusal, Secrecy, Telling, names};

use super::Maker;
use crate::powers::physique::{HTC, HTK, STRENGTH, VIGOUR};
use crate::powers::{self, held, weapon_skill};
use crate::proto::{ApproveHero, CharacterSheet, HeroApproved, StrikeOff};
use crate::{Decision, forbidden, sheet};

const DUPS_FOR_A_GRADE: i32 = 5;

pub fn decide(cx: &mut Decision, order: &ApproveHero) -> Decided {
    let who = cx.character(&order.character)?;
    let mut maker = Maker::of(cx, who)?;
    if !maker.is_finished() {
        let message = format!("{} is not finished.", cx.name(who));
        cx.unless_forced(forbidden(
            "GH-GEN-09",
            message,
            maker.next_step(cx.name(who)),
        ))?;
    }
    cx.remark(Telling::headline(
        [who],
        format!("{} is approved", cx.name(who)),
    ));
    maker.enter_play(cx)
}

pub fn decide_strike(cx: &mut Decision, order: &StrikeOff) -> Decided {
    let who = cx.character(&order.character)?;
    let mut maker = Maker::of(cx, who)?;
    let on_sheet = maker.sheet.powers.iter().map(|held| (&held.name, held));
    let power = names::choose("power on the sheet called", &order.power, on_sheet)?.clone();
    let own = power
        .grade
        .saturating_sub(brought(&maker.sheet, &power.name));
    if own == 0 {
        let message = format!("`{}` comes with another power.", power.name);
        return Err(forbidden(
            "GH-GEN-09",
            message,
            "Strike off a Grade of that one.",
        ));
    }
    let grades = Refusal::unless_within("The Grades", order.grades.max(1), 1, own)?;
    let text = format!(
        "The referee strikes {} off {}'s {}",
        names::counted(grades, "Grade"),
        cx.name(who),
        power.name
    );
    cx.remark(Telling::headline([who], text).seen_by(Secrecy::Sheet(who)));
    for _ in 0..grades {
        lower(&mut maker.sheet, &power.name);
    }
    let sheet = &maker.sheet;
    maker
        .draft
        .upgrades
        .retain(|bought| held::find(sheet, &bought.name).is_some());
    maker.say(cx, "leaving", sheet::add::summary(&maker.sheet));
    maker.refund(cx, DUPS_FOR_A_GRADE * grades.cast_signed(), "struck off");
    maker.put_aside(cx);
    Ok(())
}

/// The Grades of a power that other powers give.
fn brought(sheet: &CharacterSheet, key: &str) -> u32 {
    let hosts = sheet
        .powers
        .iter()
        .filter_map(|host| Some((host, powers::named(&host.name)?.brings)));
    let named = hosts.flat_map(|(host, brings)| held::choices(host, brings));
    named.filter(|&named| named == key).count() as u32
}

/// Takes one Grade off a power, with its share of what the power added and any choices that no longer fit.
fn lower(sheet: &mut CharacterSheet, key: &str) {
    let (Some(power), Some(place)) = (
        powers::named(key),
        sheet.powers.iter().position(|held| held.name == key),
    ) else {
        return;
    };
    let mut held = sheet.powers.remove(place);
    for number in held.numbers.iter_mut().filter(|_| power.gain.is_some()) {
        let share = number.amount / held.grade.cast_signed();
        number.amount -= share;
        let figure = match number.name.as_str() {
            STRENGTH => &mut sheet.strength,
            VIGOUR => &mut sheet.vigour,
            HTC => &mut sheet.max_htc,
            HTK => &mut sheet.max_htk,
            _ => continue,
        };
        *figure = (*figure - share).max(1);
    }
    held.grade -= 1;
    let mut undone = Vec::new();
    while held::checked_one(&held).is_err() {
        match held.choices.pop() {
            Some(choice) => undone.push(choice),
            None if held.numbers.pop().is_some() => {}
            None => break,
        }
    }
    if held.grade > 0 {
        sheet.powers.insert(place, held);
    }
    for choice in undone.iter().filter(|choice| choice.name == power.brings) {
        lower(sheet, &choice.value);
    }
}

impl Maker {
    /// Whether nothing is left to spend or to choose.
    pub(super) fn is_finished(&self) -> bool {
        self.rolls_are_spent()
            && self.draft.backgrounds_left == 0
            && self.due().next().is_none()
            && self.sheet.equipment.len() <= self.room()
    }

    /// Makes the powers' one-time rolls, which wait until no Grade can change, and ends the making.
    pub(super) fn enter_play(&mut self, cx: &mut Decision) -> Decided {
        sheet::complete_powers(cx, self.who, &mut self.sheet)?;
        let weapons = weapon_skill::weapons(&self.sheet);
        self.sheet.weapons = weapons.into_iter().map(str::to_owned).collect();
        self.save(cx);
        let telling = Telling::detail(
            [self.who],
            cx.name(self.who),
            sheet::add::summary(&self.sheet),
        );
        cx.record(
            HeroApproved {
                character: self.who.0,
            },
            telling.seen_by(Secrecy::Sheet(self.who)),
        );
        Ok(())
    }
}
