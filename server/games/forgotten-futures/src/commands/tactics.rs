//! How characters are played when nobody plays them. These are house defaults; the book has none.

use std::cmp::Reverse;

use longbox_proto::v1::command::Action;
use longbox_rules::{CharacterId, Fate, Tactics};

use super::manoeuvres;
use crate::proto::command::Action as Own;
use crate::proto::{Attack, Harm, Manner, Pass, Reload, Test};
use crate::stats::{ammunition, weapons};
use crate::{ForgottenFutures, Table, text};

pub const TACTICS: Tactics<ForgottenFutures> = Tactics {
    summary: "They use the weapon with the best skill and Effect, other than a blast, and reload it when it is empty. \
        No modifier applies, and nobody dodges, gives first aid or spends bonus points. \
        A critical wound counts as needing a hospital.",
    fate,
    moves,
    answers: |_, _| &[],
    defences: &[],
    variants,
};

/// Odds are also given with up to this many more bonus points.
const MOST_POINTS: i32 = 3;

pub fn fate(table: &Table, who: CharacterId) -> Option<Fate> {
    let character = table.game.character(who);
    let health = &character.health;
    (character.draft.is_none() && !table.cast.is_bystander(who)).then(|| {
        match health.marked().next_back() {
            _ if health.dead => Fate::Killed,
            Some(Harm::Critical) if health.is_unconscious() => Fate::Hospitalised,
            _ if health.is_unconscious() => Fate::KnockedOut,
            Some(Harm::Injury | Harm::Critical) => Fate::Reeling,
            _ => Fate::Standing,
        }
    })
}

fn moves(table: &Table, who: CharacterId, foe: Option<CharacterId>) -> Vec<Action> {
    let mut weapons = weapons::carried(table, who);
    weapons.sort_by_cached_key(|weapon| {
        Reverse(
            weapon.skill(table, who).total()
                + weapon.effect(table, who).unwrap_or_default().total(),
        )
    });
    let character = who.to_string();
    let pass = Pass { character }.into();
    let has_a_placed_foe = foe.is_some_and(|foe| table.board.place(foe).is_some());
    if let Some(from) = table.board.place(who).filter(|_| has_a_placed_foe) {
        let mut moves = manoeuvres::moves(table, who, from, &weapons);
        moves.push(pass);
        return moves;
    }
    weapons.retain(|weapon| !weapon.is_area());
    let uses = weapons.iter().filter_map(|weapon| {
        let (targets, name) = (vec![foe?.to_string()], weapon.name.to_string());
        Some(if ammunition::needs_reloading(table, who, weapon) {
            Reload {
                character: who.to_string(),
                weapon: name,
            }
            .into()
        } else {
            Attack {
                attacker: who.to_string(),
                targets,
                manner: Some(Manner {
                    weapon: name,
                    ..Manner::default()
                }),
                ..Attack::default()
            }
            .into()
        })
    });
    uses.chain([pass]).collect()
}

/// An attack is weighed as a surprise, which is the same roll with its wounds landing at once.
fn variants(action: &Action) -> Vec<(String, Action)> {
    let Action::ForgottenFutures(command) = action else {
        return Vec::new();
    };
    let with_more = |more: i32| match command.action.as_ref()? {
        Own::Attack(attack) => {
            let mut manner = attack.manner.clone().unwrap_or_default();
            manner.bonus = manner.bonus.saturating_add(more);
            Some((
                manner.bonus,
                Attack {
                    surprise: true,
                    manner: Some(manner),
                    ..attack.clone()
                }
                .into(),
            ))
        }
        Own::Test(test) => {
            let bonus = test.bonus.saturating_add(more);
            Some((
                bonus,
                Test {
                    bonus,
                    ..test.clone()
                }
                .into(),
            ))
        }
        _ => None,
    };
    let label = |points| {
        if points == 0 {
            String::new()
        } else {
            text::career::bonus_points(points)
        }
    };
    (0..=MOST_POINTS)
        .filter_map(with_more)
        .map(|(points, action)| (label(points), action))
        .collect()
}
