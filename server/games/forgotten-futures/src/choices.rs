//! What a character can do now. Each line is put to the same checks as the command it spells.

use longbox_proto::v1::Choice;
use longbox_rules::{CharacterId, choice};

use crate::combat::{self, ammunition, attack, deeds};
use crate::proto::{Harm, Manner};
use crate::skills::{self, DOCTOR, FIRST_AID, TOP_RATING};
use crate::weapons::{Quirk, Weapon, view};
use crate::wounds::{self, care};
use crate::{Table, bonus, creation};

const ACTION: &str = "the action";

pub fn of(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let (name, character) = (table.name(who), table.game.character(who));
    if character.draft.is_some() {
        let description = format!(
            "Stop spending, with {}; `help character` says how to spend",
            creation::points_left(character)
        );
        return vec![choice(["character", "finish", name], description, "")];
    }
    if wounds::unable(table, who).is_some() {
        return Vec::new();
    }
    let mut choices = attacks(table, who, known);
    if deeds::objection(table, who, false).is_none() {
        choices.extend(treatments(table, who, known));
        let emptied = view::carried(table, who)
            .into_iter()
            .filter(|weapon| ammunition::needs_reloading(table, who, weapon));
        let quick = emptied.filter(|weapon| !weapon.has(Quirk::Recoils) || is_idle(table, who));
        choices.extend(
            quick.map(|weapon| choice(["reload", name, &weapon.name], "Reload it", ACTION)),
        );
    }
    if table.game.fight.is_none() {
        choices.extend(improvements(table, who));
        return choices;
    }
    if deeds::objection(table, who, true).is_none() {
        choices.push(choice(["move", name], "Walk 10 ft", ACTION));
        choices.push(choice(["move", name, "--run"], "Run 20 ft", ACTION));
        choices.push(choice(
            ["move", name, "--sprint"],
            "Roll to sprint 30 ft",
            ACTION,
        ));
    }
    if combat::may_declare(table, who) {
        choices.push(choice(
            ["defend", name, "--dodge"],
            "Attacks on them are at -2, and their own at -1",
            "",
        ));
        choices.push(choice(["pass", name], "Make no attack this round", ""));
    }
    choices
}

fn is_idle(table: &Table, who: CharacterId) -> bool {
    let turn = table
        .game
        .fight
        .as_ref()
        .map(|fight| fight.turn(who))
        .unwrap_or_default();
    !turn.attacked && turn.actions == 0
}

/// Each weapon carried, against everyone who is up and not on the attacker's side.
fn attacks(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let foes = known.iter().filter(|&&other| {
        table.roster.are_opposed(who, other) && wounds::unable(table, other).is_none()
    });
    let carried = view::carried(table, who);
    let pairs = foes.flat_map(|&foe| carried.iter().map(move |weapon| (foe, weapon)));
    let legal = pairs.filter(|(foe, weapon)| {
        let manner = Manner {
            weapon: weapon.name.to_string(),
            ..Manner::default()
        };
        attack::objections(table, who, &[*foe], &manner, false)
            .is_ok_and(|objections| objections.is_empty())
    });
    let line = |(foe, weapon): (CharacterId, &Weapon)| {
        let words = [
            "attack",
            table.name(who),
            table.name(foe),
            "--with",
            &weapon.name,
        ];
        choice(
            words,
            view::in_hand(table, who, weapon),
            ammunition::describe(table, who, weapon),
        )
    };
    legal.map(line).collect()
}

fn treatments(table: &Table, who: CharacterId, known: &[CharacterId]) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (skill, doctor) in [(FIRST_AID, false), (DOCTOR, true)] {
        for &patient in known
            .iter()
            .filter(|_| skill.rating(table, table.game.sheet_of(who)).is_some())
        {
            if let Some((wound, _)) =
                care::treatable(table, who, patient, doctor, Harm::Unspecified)
            {
                let description = format!("Tend their {}", wounds::name(wound.harm()));
                choices.push(choice(
                    [skill.key, table.name(who), table.name(patient)],
                    description,
                    ACTION,
                ));
            }
        }
    }
    choices
}

fn improvements(table: &Table, who: CharacterId) -> Vec<Choice> {
    let character = table.game.character(who);
    let open = skills::ALL.into_iter().filter_map(|skill| {
        let next = skill.rating(table, &character.sheet)? + 1;
        let untried = !character.tried.contains(skill.key)
            && character
                .sheet
                .barred
                .iter()
                .all(|barred| barred != skill.key);
        (untried && next <= TOP_RATING.min(character.bonus_points)).then(|| {
            choice(
                ["improve", table.name(who), skill.key],
                format!("Try for {} {next}", skill.label),
                bonus::counted(next),
            )
        })
    });
    open.collect()
}
