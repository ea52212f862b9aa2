//! What a character can do now. Each choice is put to the same checks as its command.

use longbox_rules::geometry::Length;
use longbox_rules::verbs::{Choice, shared};
use longbox_rules::{CharacterId, Reach};

use super::args::{BONUS, CHARACTER, CHARACTER_PHRASE};
use super::{attack, care, creation, deeds, improvement, moving, reload};
use crate::model::harm;
use crate::model::skills::{self, TOP_RATING};
use crate::model::weapon::{Quirk, Weapon};
use crate::proto::{Harm, Manner, Pace};
use crate::rules::attack::{Measured, objections};
use crate::stats::{ammunition, reach, turns, weapons, wounds};
use crate::{Table, text};

const ACTION: &str = "the action";
/// How many of the nearest foes a move is offered toward.
const MAX_APPROACHED: usize = 3;

pub fn of(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let character = table.game.character(who);
    let own = |verb, description: &str| {
        Choice::of(verb, description).with(&CHARACTER_PHRASE, table.name(who))
    };
    if character.draft.is_some() {
        let left = text::career::points_left(character);
        return vec![own(
            &creation::FINISH,
            &format!("Stop spending for good, with {left}"),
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
        choices.extend(moves(table, who, known));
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
    } else if table.game.waiting_attack(who).is_some() {
        choices.push(own(
            &deeds::PASS,
            "Take back the attack, to make another or none",
        ));
    }
    choices
}

/// Each pace. On a map, it is also offered toward each of the nearest foes who is far enough to need it.
fn moves(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let own = |description| {
        let choice = Choice::of(&moving::MOVE, description).costing(ACTION);
        choice.with(&CHARACTER_PHRASE, table.name(who))
    };
    let paces = [
        own("Walk 10 ft"),
        own("Run 20 ft").with_switch(&moving::RUN),
        own("Roll to sprint 30 ft").with_switch(&moving::SPRINT),
    ];
    if table.board.place(who).is_none() {
        return paces.into();
    }
    let needed_beyond = [
        Length::ZERO,
        moving::most(Pace::Unspecified),
        moving::most(Pace::Run),
    ];
    let (going, mut choices) = (reach::on_foot(Length::MAX), Vec::new());
    for &foe in table
        .foes_by_distance(who, known)
        .iter()
        .take(MAX_APPROACHED)
    {
        let way = table.way_up_to(who, foe, going, Reach::Sight(Length::MAX));
        let length = way.map_or(Length::ZERO, |way| way.length());
        let needed = (paces.iter().zip(needed_beyond)).filter(|&(_, least)| length > least);
        choices.extend(needed.map(|(pace, _)| pace.clone().with(&shared::TOWARD, table.name(foe))));
    }
    choices.extend(paces.map(|pace| pace.leaving_open(&shared::TO)));
    choices
}

/// Each weapon carried, against everyone who is up, in its reach and not on the attacker's side.
fn attacks(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let mut foes = known.to_vec();
    foes.retain(|&other| table.cast.are_opposed(who, other) && wounds::is_able(table, other));
    // Someone with no side may well be a friend, so those of another side come first.
    foes.sort_by_key(|&other| table.cast.get(other).is_none_or(|it| it.side.is_empty()));
    let carried = weapons::carried(table, who);
    let pairs = foes
        .iter()
        .flat_map(|&foe| carried.iter().map(move |weapon| (foe, weapon)));
    let legal = pairs.filter_map(|(foe, weapon)| {
        let manner = Manner {
            weapon: weapon.name.to_string(),
            ..Manner::default()
        };
        let attack = Measured::new(table, Some(who), &[foe], &manner).ok()?;
        let is_legal = objections(table, who, &attack, false).is_empty();
        is_legal.then(|| (foe, weapon, attack.view(table)))
    });

    let choice = |(foe, weapon, view): (CharacterId, &Weapon, Option<String>)| {
        let mut description = text::weapons::in_hand(table, who, weapon);
        if let Some(view) = view {
            description += &format!("; {view}");
        }
        let choice = Choice::of(&attack::ATTACK, description)
            .with(&attack::ATTACKER, table.name(who))
            .with(&attack::TARGET, table.name(foe))
            .with(&attack::WITH, &weapon.name);
        let choice = match table.board.distance(who, foe) {
            Some(_) => choice,
            None => choice.leaving_open(&attack::FEET),
        };
        choice
            .leaving_open(&BONUS)
            .costing(text::weapons::ammunition_left(table, who, weapon))
    };
    legal.map(choice).collect()
}

pub fn treatments(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (verb, doctor) in [(care::FIRST_AID, false), (care::DOCTOR, true)] {
        let rating = wounds::healing_skill(doctor).rating(table, table.game.sheet_of(who));
        for &patient in known.iter().filter(|_| rating.is_some()) {
            if let Some((wound, _)) =
                wounds::treatable(table, who, patient, doctor, Harm::Unspecified)
                && reach::cannot_tend(table, who, patient).is_none()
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
