//! What a character can do now. Each choice is put to the same checks as its command.

use longbox_rules::CharacterId;
use longbox_rules::verbs::{Arg, Choice, Verb, shared};

use super::attack::{ATTACK, ATTACKER, COVER, TARGET, WITH};
use super::deeds::{MOVE, MOVER, SHORT};
use super::{args, effects, fields, holds, initiative};
use crate::model::turn::Deed;
use crate::proto::Ability;
use crate::stats::{Stats, actions, armour, attack, conditions};
use crate::{Table, text};

pub fn of(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let (character, stats) = (table.game.character(who), Stats::of(table, who).ok());
    let can = |deed| actions::objection(table, who, deed, 0).is_none();
    let theirs = |verb: &Verb, subject: &Arg, description: &str| {
        Choice::of(verb, description).with(subject, table.name(who))
    };
    let is_held = character.held_by.is_some();
    let mut choices = Vec::new();
    if let Some(stats) = stats.filter(|_| can(Deed::Dice)) {
        choices.extend(attacks(stats, known));
        if is_held && stats.ability_column(Ability::Strength).is_ok() {
            let escape = theirs(&holds::ESCAPE, &holds::CAPTIVE, "Roll Strength to get free");
            choices.push(escape.costing("an action"));
        }
    }
    if !conditions::captives(table, who).is_empty() {
        choices.push(theirs(&holds::RELEASE, &holds::HOLDER, "Let go"));
    }
    if !character.has_field_up()
        && armour::field_objection(table, who).is_none()
        && can(Deed::Automatic)
    {
        let raise = theirs(&fields::RAISE, &fields::OWNER, "Raise their field");
        choices.push(
            raise
                .leaving_open(&fields::OTHERS)
                .costing("an automatic action"),
        );
    }
    if table.game.fight.is_some() && !is_held {
        if can(Deed::ShortMove) {
            let description = "Move a short way, before or after one attack";
            choices.push(theirs(&MOVE, &MOVER, description).with_switch(&SHORT));
        }
        if can(Deed::Whole) {
            choices.push(theirs(&MOVE, &MOVER, "Move").costing("the Turn"));
        }
    }
    if character.task().is_some() {
        choices.push(theirs(
            &effects::ABANDON,
            &effects::QUITTER,
            "Give up their task",
        ));
    }
    if stats.is_some() && table.game.lacks_initiative(who) && !table.cast.is_bystander(who) {
        let description = "Roll for a place in the order";
        choices.push(theirs(
            &initiative::ROLL,
            &initiative::CHARACTER,
            description,
        ));
    }
    if table.game.has_turn(who) && table.prompts.iter().next().is_none() {
        choices.push(Choice::of(&shared::NEXT, "End their Turn"));
    }
    choices
}

/// Each attack that they could make, against everyone who is up and not on their side.
fn attacks(owner: Stats, known: &[CharacterId]) -> Vec<Choice> {
    let (table, who, available) = (owner.table, owner.who, attack::available(owner));
    let foes = known.iter().filter(|&&other| {
        table.cast.are_opposed(who, other)
            && Stats::of(table, other).is_ok()
            && conditions::is_up(table, other)
    });
    let against = |&foe: &CharacterId| {
        available.iter().map(move |(with, attack)| {
            Choice::of(&ATTACK, text::attacks::describe(table, attack))
                .with(&ATTACKER, table.name(who))
                .with(&TARGET, table.name(foe))
                .with(&WITH, with)
                .leaving_open(&args::SHIFT)
                .leaving_open(&COVER)
                .costing("an action")
        })
    };
    foes.flat_map(against).collect()
}
