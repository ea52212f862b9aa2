//! What a character can do now. Each line is put to the same checks as the command it spells.

use longbox_proto::v1::Choice;
use longbox_rules::{CharacterId, choice};

use crate::armour::fields;
use crate::attack::plan::Plan;
use crate::attack::{GRAPPLE_KEY, MAX_WAITING};
use crate::figures::{self, Figures};
use crate::proto::{Ability, Manner, Rank};
use crate::sheet::notation;
use crate::turns::economy::{self, Deed};
use crate::{Table, effects, holds, ranks, roll};

pub fn of(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let (name, character) = (table.name(who), table.game.character(who));
    let can = |deed| economy::objection(table, who, deed, 0).is_none();
    let (figures, fight) = (Figures::of(table, who).ok(), table.game.fight.as_ref());
    let mut choices = figures
        .filter(|_| can(Deed::Dice))
        .map(|owner| attacks(owner, known))
        .unwrap_or_default();
    let is_held = character.held_by.is_some();
    let can_move = |deed| fight.is_some() && !is_held && can(deed);
    let strong_enough =
        figures.is_some_and(|owner| owner.ability_column(Ability::Strength).is_ok());
    let field_is_down =
        character.field_covers.is_empty() && fields::objection(table, who).is_none();
    let unplaced = figures.is_some() && fight.is_some_and(|fight| fight.number_of(who).is_none());
    let lines: [(bool, &[&str], &str, &str); 8] = [
        (
            is_held && strong_enough && can(Deed::Dice),
            &["escape", name],
            "Roll Strength to get free",
            "an action",
        ),
        (
            !holds::captives(table, who).is_empty(),
            &["release", name],
            "Let go",
            "",
        ),
        (
            field_is_down && can(Deed::Automatic),
            &["raise", name],
            "Raise their field",
            "an automatic action",
        ),
        (
            can_move(Deed::ShortMove),
            &["move", name, "--short"],
            "Move a short way, before or after one attack",
            "",
        ),
        (can_move(Deed::Whole), &["move", name], "Move", "the Turn"),
        (
            effects::task(table, who).is_some(),
            &["abandon", name],
            "Give up their task",
            "",
        ),
        (
            unplaced,
            &["initiative", name],
            "Roll for a place in the order",
            "",
        ),
        (
            economy::has_turn(table, who) && table.prompts.iter().next().is_none(),
            &["next"],
            "End their Turn",
            "",
        ),
    ];
    let open = lines.into_iter().filter(|line| line.0);
    choices.extend(
        open.map(|(_, words, description, cost)| choice(words.iter().copied(), description, cost)),
    );
    choices
}

/// Each way that they have of attacking now, with what follows `--with`.
pub fn ways(owner: Figures<'_>) -> Vec<(&str, Plan)> {
    let Figures {
        table, who, sheet, ..
    } = owner;
    let weapons = sheet.weapons.iter().map(|weapon| weapon.name.as_str());
    let powers = sheet
        .powers
        .iter()
        .filter(|power| power.damage_type != 0 || power.resisted_by != 0);
    let ways = ["fighting", GRAPPLE_KEY]
        .into_iter()
        .chain(weapons)
        .chain(powers.map(|power| power.name.as_str()));
    ways.filter_map(|with| {
        Some((
            with,
            Plan::new(
                table,
                who,
                &Manner {
                    with: with.to_owned(),
                    ..Manner::default()
                },
            )
            .ok()?,
        ))
    })
    .filter(|(_, plan)| {
        plan.objection(table, who).is_none() && table.game.attacks.len() < MAX_WAITING
    })
    .collect()
}

/// Each of those, against everyone who is up and not on their side.
fn attacks(owner: Figures, known: &[CharacterId]) -> Vec<Choice> {
    let (table, who, plans) = (owner.table, owner.who, ways(owner));
    let foes = known.iter().filter(|&&other| {
        table.roster.are_opposed(who, other)
            && Figures::of(table, other).is_ok()
            && figures::state(table, other).is_none()
    });
    let line = |foe: CharacterId, (with, plan): &(&str, Plan)| {
        let does = match plan.damage_rank {
            Rank::Unspecified => String::new(),
            rank => format!(
                ", for {} {}",
                ranks::number(table, rank),
                notation::type_name(plan.damage_type)
            ),
        };
        choice(
            ["attack", table.name(who), table.name(foe), "--with", with],
            format!("{}{does}", roll::describe(&plan.column)),
            "an action",
        )
    };
    foes.flat_map(|&foe| plans.iter().map(move |plan| line(foe, plan)))
        .collect()
}
