//! The book's animals (GH-NPC-05). Their figures stand as printed, and only their hits are rolled.

use longbox_rules::Decided;

use super::Template;
use crate::model::sum::modifier;
use crate::proto::{AttackForm, CharacterSheet, Stat};
use crate::rules::cast::rolling::Rolls;
use crate::stats::derive::Stats;
use crate::stats::weapons;

const ANIMAL_SENSES: &str = "heightened-senses:1:sense=animal";
const SMELL: &str = "heightened-senses:1:sense=smell";
const LARGER: &str = "larger:1:build=broader";
const BLUNT: &str = "one-handed-concussive";
const ONE_HANDED: &str = "one-handed-penetrative";
const TWO_HANDED: &str = "two-handed-penetrative";

/// What [`LARGER`] adds to a Push-back Threshold. The printed ones count it already.
const BROADER: i32 = 5;

#[rustfmt::skip]
pub const ALL: &[Template] = &[
    Template {
        powers: &[ANIMAL_SENSES, "pounce:metres=6"],
        roll: Some(|rolls| armed(rolls, &[("claws", ONE_HANDED, 2), ("bite", TWO_HANDED, 4)])),
        ..Template::named("lion", || beast([16, 4, 14, 7, 6, 9, 20, 3]))
    },
    Template {
        powers: &[SMELL, LARGER],
        roll: Some(|rolls| armed(rolls, &[("trunk", BLUNT, 0)])),
        ..Template::named("elephant", || hauling(35, beast([20, 3, 20, 4, 5, 7, 30 - BROADER, 2])))
    },
    Template {
        powers: &[SMELL, LARGER],
        roll: Some(|rolls| armed(rolls, &[("fist", BLUNT, 0), ("grapple", BLUNT, 2)])),
        ..Template::named("gorilla", || beast([20, 5, 17, 7, 8, 6, 25 - BROADER, 2]))
    },
    Template {
        powers: &["flight:2:metres=10", "heightened-senses:1:sense=sight"],
        roll: Some(|rolls| rolls.hits()),
        ..Template::named("hawk", || dodging(2, beast([4, 6, 3, 14, 6, 3, 10, 3])))
    },
    Template {
        powers: &[ANIMAL_SENSES, "pounce:metres=4"],
        roll: Some(|rolls| armed(rolls, &[("bite", ONE_HANDED, 1)])),
        ..Template::named("wolf", || dodging(1, beast([6, 4, 5, 12, 7, 9, 15, 3])))
    },
    Template {
        powers: &["skills:1:skill=stealth", "coils"],
        roll: Some(|rolls| armed(rolls, &[("grapple", BLUNT, 4)])),
        ..Template::named("boa", || beast([20, 3, 8, 7, 5, 6, 20, 2]))
    },
];

/// One row of the table, in the order of its columns.
fn beast(row: [i32; 8]) -> CharacterSheet {
    let [
        strength,
        ego,
        vigour,
        dexterity,
        defence_class,
        movement,
        threshold,
        frames,
    ] = row;
    CharacterSheet {
        ego,
        strength,
        dexterity,
        vigour,
        defence_class,
        frames,
        movement: Some(movement),
        push_back_threshold: Some(threshold),
        ..CharacterSheet::default()
    }
}

/// A Dodge Modifier would be no use without responses (GH-R03).
fn dodging(bonus: i32, sheet: CharacterSheet) -> CharacterSheet {
    CharacterSheet {
        responds: true,
        modifiers: vec![modifier("instinct", Stat::Dodge, bonus)],
        ..sheet
    }
}

fn hauling(strength: i32, sheet: CharacterSheet) -> CharacterSheet {
    CharacterSheet {
        modifiers: vec![modifier("bulk", Stat::Hauling, strength - sheet.strength)],
        ..sheet
    }
}

/// Each attack is a name, the type of weapon that it is like, and its Weapon Class.
fn armed(rolls: &mut Rolls, attacks: &[(&str, &str, i32)]) -> Decided {
    let animal = Stats::of(rolls.cx, rolls.who);
    let forms = attacks.iter().filter_map(|&(name, like, weapon_class)| {
        Some(AttackForm {
            weapon_class,
            ..weapons::of_power(animal, "", name, like)?
        })
    });
    rolls.sheet.attacks = forms.collect();
    rolls.hits()
}
