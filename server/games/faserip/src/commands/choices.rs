//! What a character can do now. Each choice is put to the same checks as its command.

use longbox_rules::geometry::Length;
use longbox_rules::verbs::{Arg, Choice, Verb, shared};
use longbox_rules::{CharacterId, Reach, SceneId, Viewer};

use super::attack::{ALSO, ATTACK, ATTACKER, COVER, TARGET, WITH};
use super::moving::{MOVE, MOVER, SHORT};
use super::{aid, args, effects, fields, holds, initiative, making, submit};
use crate::model::settings;
use crate::model::turn::Deed;
use crate::proto::{Ability, Manner, Rank};
use crate::stats::bearing::Bearing;
use crate::stats::{self, Stats, actions, armour, attack, conditions, reach};
use crate::{Table, text};

/// How many of the nearest foes a move is offered toward.
const MAX_APPROACHED: usize = 3;

pub fn of(table: &Table, asker: &Viewer, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let (character, stats) = (table.game.character(who), Stats::of(table, who).ok());
    let can = |deed| actions::objection(table, who, deed, 0).is_none();
    let theirs = |verb: &Verb, subject: &Arg, description: &str| {
        Choice::of(verb, description).with(subject, table.name(who))
    };
    let is_held = character.held_by.is_some();
    let mut choices = Vec::new();
    if let Some(stats) = stats.filter(|_| can(Deed::Dice)) {
        choices.extend(attacks(stats, known));
        choices.extend(uses(stats, known));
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
        choices.extend(moves(table, who, known));
    }
    if character.task().is_some() {
        choices.push(theirs(
            &effects::ABANDON,
            &effects::QUITTER,
            "Give up their task",
        ));
    }
    let initiative = match table.game.fight {
        None => conditions::is_up(table, who).then_some("Roll initiative, which starts a fight"),
        Some(_) => (table.game.lacks_initiative(who) && !conditions::owes_initiative(table, who))
            .then_some("Roll for a place in the order"),
    };
    let could_fight = stats.is_some() && !table.cast.is_bystander(who);
    if let Some(description) = initiative.filter(|_| could_fight) {
        choices.push(theirs(
            &initiative::ROLL,
            &initiative::CHARACTER,
            description,
        ));
    }
    if table.game.has_turn(who) && table.prompts.iter().next().is_none() {
        choices.push(Choice::of(&shared::NEXT, "End their Turn"));
    }
    let is_referee = asker.referees(table.scene());
    if is_referee && table.game.fight.is_none() && could_fight && table.scene() != SceneId::BENCH {
        choices.push(Choice::of(
            &initiative::GATHER,
            "Gather everyone's initiative, which starts a fight",
        ));
    }
    if is_referee && table.game.is_gathering() {
        choices.push(Choice::of(&shared::NEXT, "Roll for the rest, and begin"));
    }
    if character.draft.is_some() && !character.submitted {
        choices.push(theirs(
            &submit::SUBMIT,
            &submit::NAME,
            "Submit them for approval",
        ));
    } else if character.submitted && is_referee {
        choices.push(theirs(&making::APPROVE, &making::OWNER, "Approve them"));
    }
    choices
}

/// Each power that heals or lasts, for its owner and for each of their side in reach.
fn uses(owner: Stats, known: &[CharacterId]) -> Vec<Choice> {
    let (table, who) = (owner.table, owner.who);
    let can_be_helped = |&&other: &&CharacterId| {
        (other == who || !table.cast.are_opposed(who, other))
            && Stats::of(table, other).is_ok()
            && stats::aid::objection(table, who, other).is_none()
    };
    let powers = (owner.sheet.powers.iter())
        .filter(|it| stats::aid::is_usable(it) && owner.power(it) != Rank::Shift0);
    let on_each = powers.flat_map(|power| {
        known.iter().filter(can_be_helped).map(move |&other| {
            Choice::of(&aid::USE, text::sheet::power_does(power))
                .with(&aid::USER, table.name(who))
                .with(&aid::POWER, &power.name)
                .with(&aid::ON, table.name(other))
                .leaving_open(&args::SHIFT)
                .costing("an action")
        })
    });
    on_each.collect()
}

/// A short move and a whole one. On a map, they are also offered toward each of the nearest foes.
fn moves(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let if_they_can = |deed, description| {
        let choice = Choice::of(&MOVE, description).with(&MOVER, table.name(who));
        actions::objection(table, who, deed, 0)
            .is_none()
            .then_some(choice)
    };
    let short = if_they_can(
        Deed::ShortMove,
        "Move a short way, before or after one attack",
    );
    let short = short.map(|choice| choice.with_switch(&SHORT));
    let whole = if_they_can(Deed::Whole, "Move").map(|choice| choice.costing("the Turn"));
    let is_free = !conditions::is_in_a_waiting_grapple(table, who);
    if table.board.place(who).is_none() || !is_free || short.is_none() && whole.is_none() {
        return short.into_iter().chain(whole).collect();
    }
    let (going, mut choices) = (reach::short_move(table, who), Vec::new());
    for &foe in table
        .foes_by_distance(who, known)
        .iter()
        .take(MAX_APPROACHED)
    {
        let Some(way) = table.way_up_to(who, foe, going, Reach::Sight(Length::MAX)) else {
            continue;
        };
        let is_needed = |_: &&Choice| short.is_none() || way.length() > going.most;
        let needed = short.iter().chain(whole.iter().filter(is_needed));
        choices.extend(needed.map(|it| it.clone().with(&shared::TOWARD, table.name(foe))));
    }
    choices.extend((short.into_iter().chain(whole)).map(|it| it.leaving_open(&shared::TO)));
    choices
}

/// Each attack that they could make, against everyone who is up, in its reach and not on their side.
fn attacks(owner: Stats, known: &[CharacterId]) -> Vec<Choice> {
    let (table, who, available) = (owner.table, owner.who, attack::available(owner));
    let foes = known.iter().filter(|&&other| {
        table.cast.are_opposed(who, other)
            && Stats::of(table, other).is_ok()
            && conditions::is_up(table, other)
    });
    let against = |&foe: &CharacterId| {
        let bearing = Bearing::of(table, who, foe);
        let view = bearing.as_ref().map(|it| text::attacks::view(table, it));
        let in_reach = available.iter().filter(move |(_, attack)| {
            let obstacle =
                |it: &Bearing| it.obstacle(table, attack.reach(owner), &Manner::default());
            bearing.as_ref().and_then(obstacle).is_none()
        });
        in_reach.map(move |(with, attack)| {
            let mut description = text::attacks::describe(table, attack);
            if let Some(view) = &view {
                description += &format!("; {view}");
            }
            let mut choice = Choice::of(&ATTACK, description)
                .with(&ATTACKER, table.name(who))
                .with(&TARGET, table.name(foe))
                .with(&WITH, with)
                .leaving_open(&args::SHIFT)
                .costing("an action");
            if table.settings.is_on(&settings::SEVERAL_TARGETS)
                && attack.means != attack::Means::Grapple
            {
                choice = choice.leaving_open(&ALSO);
            }
            match view.is_some() {
                true => choice,
                false => choice.leaving_open(&COVER),
            }
        })
    };
    foes.flat_map(against).collect()
}
