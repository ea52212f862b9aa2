//! `hero strike` and `hero approve`: the referee's say on a new hero (GH-GEN-09).

use longbox_rules::{Decided, GameCommand, Refusal, Secrecy, Telling, names};

use crate::forbidden;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{ApproveHero, CharacterSheet, StrikeOff};
use crate::rules::making::Maker;
use crate::stats::physique::{HTC, HTK, STRENGTH, VIGOUR};
use crate::stats::{held, powers};
use crate::text::sheet;

const DUPS_FOR_A_GRADE: i32 = 5;

impl GameCommand<GoldenHeroes> for ApproveHero {
    type Plan<'a> = Maker;

    fn check(&self, cx: &mut Checking) -> Decided<Maker> {
        let who = cx.character(&self.character)?;
        let maker = Maker::of(cx, who)?;
        if !maker.is_finished() {
            let message = format!("{} is not finished.", cx.name(who));
            cx.unless_forced(forbidden(
                "GH-GEN-09",
                message,
                maker.next_step(cx.name(who)),
            ))?;
        }
        Ok(maker)
    }

    fn apply(&self, mut maker: Maker, cx: &mut Decision) -> Decided {
        let who = maker.who;
        cx.remark(|table| Telling::headline([who], format!("{} is approved", table.name(who))));
        maker.enter_play(cx)
    }
}

pub struct Struck {
    maker: Maker,
    power: String,
    grades: u32,
}

impl GameCommand<GoldenHeroes> for StrikeOff {
    type Plan<'a> = Struck;

    fn check(&self, cx: &mut Checking) -> Decided<Struck> {
        let who = cx.character(&self.character)?;
        let maker = Maker::of(cx, who)?;
        let on_sheet = maker.sheet.powers.iter().map(|held| (&held.name, held));
        let power = names::choose("power on the sheet called", &self.power, on_sheet)?.clone();
        let own = power
            .grade
            .saturating_sub(maker.grades_brought(&power.name));
        if own == 0 {
            let message = format!("`{}` comes with another power.", power.name);
            return Err(forbidden(
                "GH-GEN-09",
                message,
                "Strike off a Grade of that one.",
            ));
        }
        let grades = Refusal::unless_within("The Grades", self.grades.max(1), 1, own)?;
        Ok(Struck {
            maker,
            power: power.name,
            grades,
        })
    }

    fn apply(&self, plan: Struck, cx: &mut Decision) -> Decided {
        let Struck {
            mut maker,
            power,
            grades,
        } = plan;
        let who = maker.who;
        cx.remark(|table| {
            let (grades, hero) = (names::counted(grades, "Grade"), table.name(who));
            let text = format!("The referee strikes {grades} off {hero}'s {power}");
            Telling::headline([who], text).seen_by(Secrecy::Sheet(who))
        });
        for _ in 0..grades {
            lower(&mut maker.sheet, &power);
        }
        let sheet = &maker.sheet;
        maker
            .draft
            .upgrades
            .retain(|bought| held::find(sheet, &bought.name).is_some());
        maker.say(cx, "leaving", || sheet::summary(&maker.sheet));
        maker.refund(cx, DUPS_FOR_A_GRADE * grades.cast_signed(), "struck off");
        maker.put_aside(cx);
        Ok(())
    }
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
    for number in held
        .numbers
        .iter_mut()
        .filter(|_| power.sheet.when_grade_gained.is_some())
    {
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
    for choice in undone
        .iter()
        .filter(|choice| choice.name == power.sheet.brings)
    {
        lower(sheet, &choice.value);
    }
}
