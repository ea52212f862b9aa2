//! The referee's own weapons. Each works like one of the book's, with other figures.

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{Decided, GameCommand, Reason, Refusal, Scope, Telling, names};

use crate::model::Catalogue;
use crate::model::limits::{MAX_RADIUS, MAX_TARGETS};
use crate::model::weapon::Weapon;
use crate::proto::{AddWeapon, CustomWeapon, WeaponAdded};
use crate::stats::weapons::build;
use crate::{Checking, Decision, ForgottenFutures, text};

const MAX_WEAPONS: usize = 200;

const NAME: Arg = Arg::positional("name", "NAME", "What the weapon is called").phrase();
const LIKE: Arg = Arg::flag(
    "like",
    "WEAPON",
    "The book's weapon whose skills, ranges and ways of firing it has",
)
.one_of(book_weapons)
.required();
const EFFECT: Arg =
    Arg::flag("effect", "EFFECT", "A number, or as in body+1 or melee/2").compound();
const DAMAGE: Arg = Arg::flag("damage", "COLUMNS", "Columns A, B and C, as in F,I,C/K").compound();
// `build` holds these two to their bounds, since it also reads a stored definition.
const TARGETS: Arg<i32> = Arg::flag("targets", "N", "The most that it can attack at once").between(
    "The targets",
    1,
    MAX_TARGETS as i64,
);
const RADIUS: Arg<i32> = Arg::flag("radius", "FEET", "For an area weapon")
    .between("The radius", 1, MAX_RADIUS as i64)
    .distance();

pub const WEAPON_ADD: Verb = Verb {
    name: "weapon add",
    arguments: &[NAME.parameter],
    flags: &[
        LIKE.parameter,
        EFFECT.parameter,
        DAMAGE.parameter,
        TARGETS.parameter,
        RADIUS.parameter,
    ],
    summary: "Add a weapon to the campaign, or change one that was added",
    example: "weapon add electric rifle --like big-rifle --effect 9 --damage KO,I+KO,C/K",
    reads: Reads::Command(|words| {
        let weapon = CustomWeapon {
            name: words.text(&NAME),
            like: words.required(&LIKE)?,
            effect: words.text(&EFFECT),
            damage: words.text(&DAMAGE),
            targets: words.get(&TARGETS)?,
            radius: words.get(&RADIUS)?,
        };
        Ok(AddWeapon {
            weapon: Some(weapon),
        }
        .into())
    }),
};

fn book_weapons() -> Vec<&'static str> {
    ForgottenFutures::WEAPONS
        .iter()
        .map(|weapon| &*weapon.name)
        .collect()
}

impl GameCommand<ForgottenFutures> for AddWeapon {
    type Plan<'a> = (Weapon, CustomWeapon);

    fn scope(&self) -> Scope {
        Scope::Campaign
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let given = self.weapon.clone().unwrap_or_default();
        let weapon = build(&given)?;
        if ForgottenFutures::WEAPONS
            .iter()
            .any(|found| found.name == weapon.name)
        {
            let message = format!("`{}` is one of the book's weapons.", weapon.name);
            return Err(Refusal::new(
                Reason::NameTaken,
                message,
                "Call it something else.",
            ));
        }
        let others = cx
            .game
            .weapons
            .keys()
            .filter(|name| **name != weapon.name)
            .count();
        Refusal::unless_within("The number of added weapons", others + 1, 1, MAX_WEAPONS)?;
        let stored = CustomWeapon {
            name: weapon.name.to_string(),
            like: names::key(&given.like),
            effect: weapon.effect.to_string(),
            damage: weapon.columns.to_string(),
            ..given
        };
        Ok((weapon, stored))
    }

    fn apply(&self, (weapon, stored): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.record(
            WeaponAdded {
                weapon: Some(stored),
            },
            |_| {
                let figures = text::weapons::describe(&weapon, &weapon.effect);
                Telling::headline([], format!("A new weapon, {}: {figures}", weapon.name))
            },
        );
        Ok(())
    }
}
