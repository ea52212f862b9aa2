//! What a character can do now. Each choice is put to the same checks as its command.

use longbox_rules::CharacterId;
use longbox_rules::verbs::Choice;

use super::args::{BONUS, CHARACTER, CHARACTER_PHRASE};
use super::{attack, care, creation, deeds, improvement, reload};
use crate::model::harm;
use crate::model::skills::{self, TOP_RATING};
use crate::model::weapon::{Quirk, Weapon};
use crate::proto::{Harm, Manner};
use crate::rules::attack::{AttackPlan, objections};
use crate::stats::{ammunition, turns, weapons, wounds};
use crate::{Table, text};

const ACTION: &str = "the action";

pub fn of(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let character = table.game.character(who);
    let own = |verb, description: &str| {
        Choice::of(verb, description).with(&CHARACTER_PHRASE, table.name(who))
    };
    if character.draft.is_some() {
        let left = text::career::points_left(character);
        return vec![own(
            &creation::FINISH,
            &format!("Stop spending, with {left}; `help character` says how to spend"),
        )];
    }
    if !wounds::is_able(table, who) {
        return Vec::new();
    }
    let mut choices = attacks(table, who, known);
    if turns::has_action(table, who, false) {
        choices.extend(treatments(table, who, known));
        choices.extend(reloads(table, who));
    }
    if table.game.fight.is_none() {
        choices.extend(improvements(table, who));
        return choices;
    }
    if turns::has_action(table, who, true) {
        let moves = [
            own(&deeds::MOVE, "Walk 10 ft"),
            own(&deeds::MOVE, "Run 20 ft").with_switch(&deeds::RUN),
            own(&deeds::MOVE, "Roll to sprint 30 ft").with_switch(&deeds::SPRINT),
        ];
        choices.extend(moves.map(|choice| choice.costing(ACTION)));
    }
    if turns::may_declare(table, who) {
        choices.push(
            own(
                &deeds::DEFEND,
                "Attacks on them are at -2, and their own at -1",
            )
            .with_switch(&deeds::DODGE)
            .leaving_open(&BONUS),
        );
        choices.push(own(&deeds::PASS, "Make no attack this round"));
    }
    choices
}

/// Each weapon carried, against everyone who is up and not on the attacker's side.
fn attacks(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let foes = known
        .iter()
        .filter(|&&other| table.cast.are_opposed(who, other) && wounds::is_able(table, other));
    let carried = weapons::carried(table, who);
    let pairs = foes.flat_map(|&foe| carried.iter().map(move |weapon| (foe, weapon)));
    let legal = pairs.filter(|(foe, weapon)| {
        let manner = Manner {
            weapon: weapon.name.to_string(),
            ..Manner::default()
        };
        AttackPlan::new(table, Some(who), &[*foe], &manner)
            .is_ok_and(|plan| objections(table, who, &plan, false).is_empty())
    });

    let choice = |(foe, weapon): (CharacterId, &Weapon)| {
        Choice::of(&attack::ATTACK, text::weapons::in_hand(table, who, weapon))
            .with(&attack::ATTACKER, table.name(who))
            .with(&attack::TARGET, table.name(foe))
            .with(&attack::WITH, &weapon.name)
            .leaving_open(&attack::FEET)
            .leaving_open(&BONUS)
            .costing(text::weapons::ammunition_left(table, who, weapon))
    };
    legal.map(choice).collect()
}

fn treatments(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (verb, doctor) in [(care::FIRST_AID, false), (care::DOCTOR, true)] {
        let rating = wounds::healing_skill(doctor).rating(table, table.game.sheet_of(who));
        for &patient in known.iter().filter(|_| rating.is_some()) {
            if let Some((wound, _)) =
                wounds::treatable(table, who, patient, doctor, Harm::Unspecified)
            {
                let choice = Choice::of(&verb, format!("Tend their {}", harm::name(wound.harm())))
                    .with(&care::HEALER, table.name(who))
                    .with(&care::PATIENT, table.name(patient))
                    .leaving_open(&BONUS);
                choices.push(choice.costing(ACTION));
            }
        }
    }
    choices
}

fn reloads(table: &Table, who: CharacterId) -> Vec<Choice> {
    let mut guns = weapons::carried(table, who);
    guns.retain(|gun| {
        ammunition::needs_reloading(table, who, gun)
            && (!gun.has(Quirk::Recoils) || turns::is_idle(table, who))
    });
    let choice = |gun: &Weapon| {
        Choice::of(&reload::RELOAD, "Reload it")
            .with(&CHARACTER, table.name(who))
            .with(&reload::WEAPON, &gun.name)
            .costing(ACTION)
    };
    guns.iter().map(choice).collect()
}

fn improvements(table: &Table, who: CharacterId) -> Vec<Choice> {
    let character = table.game.character(who);
    let open = skills::ALL.into_iter().filter_map(|skill| {
        let next = skill.rating(table, &character.sheet)? + 1;
        let untried = !character.tried.contains(skill.key) && !skill.is_barred(&character.sheet);
        (untried && next <= TOP_RATING.min(character.bonus_points)).then(|| {
            Choice::of(
                &improvement::IMPROVE,
                format!("Try for {} {next}", skill.label),
            )
            .with(&CHARACTER_PHRASE, table.name(who))
            .with(&improvement::SKILL, skill.key)
            .costing(text::career::bonus_points(next))
        })
    });
    open.collect()
}
