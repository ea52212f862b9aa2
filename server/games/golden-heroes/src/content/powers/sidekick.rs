//! Sidekick (GH-POW-sidekick): a helper who is rolled up as a hero is, and played by the hero's
//! player. `add --template sidekick --master HERO` brings them in.

use longbox_rules::{CharacterId, Decided, Refusal};

use crate::content::templates::Template;
use crate::forbidden;
use crate::model::Table;
use crate::model::forms::d6;
use crate::proto::{Bond, CharacterSheet};
use crate::rules::cast::rolling::Rolls;
use crate::rules::cast::{self, followers};
use crate::rules::making::rolls;
use crate::rules::sheet::grant;
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::power::Power;

const KEY: &str = "sidekick";
const RULE: &str = "GH-POW-sidekick";

pub const POWER: Power = Power {
    top_grade: 3,
    ..Power::named(KEY)
};

pub const TEMPLATE: Template = Template {
    roll: Some(|rolls| {
        rolls.attributes([d6(3, 0); 4])?;
        rolls.hits()?;
        roll_powers(rolls)
    }),
    vet,
    ..Template::named(KEY, cast::superpowered)
};

/// At Grade 1 the sidekick is a trained normal in costume. Each Grade after it allows one power
/// or background.
fn vet(table: &Table, master: Option<CharacterId>, sheet: &mut CharacterSheet) -> Vec<Refusal> {
    sheet.set_bond(Bond::Sidekick);
    let held = master.and_then(|hero| Some((hero, grade(table, hero)?)));
    let Some((hero, grade)) = held else {
        let message = "A sidekick needs a master who has the `sidekick` power.";
        return vec![forbidden(RULE, message, "Name one with --master.")];
    };
    if grade == 1 {
        (sheet.superpowered, sheet.responds) = (false, false);
        (sheet.frames, sheet.weapon_class) = (sheet.frames.min(2), sheet.weapon_class.min(1));
    }
    let mut objections = Vec::new();
    if followers::bound_to(table, hero, Bond::Sidekick)
        .next()
        .is_some()
    {
        let message = format!("{} already has a sidekick.", table.name(hero));
        objections.push(forbidden(RULE, message, "`remove` that one first."));
    }
    if gifts(sheet) >= grade {
        let allowed = grade - 1;
        let message =
            format!("At Grade {grade}, a sidekick's powers and backgrounds come to {allowed}.");
        objections.push(forbidden(
            RULE,
            message,
            "Give fewer, or raise the hero's Grade.",
        ));
    }
    objections
}

fn grade(table: &Table, hero: CharacterId) -> Option<u32> {
    Stats::of(table, hero).power(KEY).map(|power| power.grade)
}

/// The Grades of a sidekick's powers, and their backgrounds.
fn gifts(sheet: &CharacterSheet) -> u32 {
    let grades = sheet.powers.iter().map(|held| held.grade);
    grades.chain(sheet.backgrounds.iter().map(|_| 1)).sum()
}

/// Rolls a new power for each that the hero's Grade allows and that is not given.
fn roll_powers(rolls: &mut Rolls) -> Decided {
    let hero = rolls.cx.cast.get(rolls.who).and_then(|found| found.master);
    let grade = hero.and_then(|hero| grade(rolls.cx, hero));
    for _ in 1 + gifts(rolls.sheet)..grade.unwrap_or(0) {
        let held = &rolls.sheet.powers;
        let is_new =
            |power: &Power| power.key != KEY && held.iter().all(|held| held.name != power.key);
        if let Some(power) = rolls::roll(rolls.cx, rolls.who, is_new)? {
            let mut held = held::fresh(power);
            grant::roll_grades(rolls.cx, rolls.who, 1, &mut held, rolls.sheet)?;
            rolls.sheet.powers.push(held);
        }
    }
    Ok(())
}
