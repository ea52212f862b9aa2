//! How characters are played when nobody plays them. These are house defaults; the rules have none.

use std::cmp::Reverse;

use longbox_proto::v1::Next;
use longbox_proto::v1::command::Action;
use longbox_rules::{CharacterId, Fate, Tactics};

use crate::attack::defence;
use crate::figures::{self, Figures};
use crate::proto::{Attack, Escape, Manner, Rank, RollInitiative};
use crate::{Faserip, Table, choices, ranks, roll};

pub const TACTICS: Tactics<Faserip> = Tactics {
    summary: "They make one attack a Turn, with the best ranks to hit and to damage, and defend with the ability that fits it. \
        Nobody grapples, takes cover or rolls with a blow. Being out with a serious injury counts as needing a hospital.",
    fate,
    moves,
    answers: |_, _| &[],
    defences: &[defence::TOPIC],
    wagers: |_| Vec::new(),
};

fn fate(table: &Table, who: CharacterId) -> Option<Fate> {
    let character = table.game.character(who);
    character
        .sheet
        .as_ref()
        .map(|_| match figures::state(table, who) {
            _ if character.dead => Fate::Killed,
            Some(_) if character.injured => Fate::Hospitalised,
            Some(_) => Fate::KnockedOut,
            None if character.injured => Fate::Reeling,
            None => Fate::Standing,
        })
}

fn moves(table: &Table, who: CharacterId, foe: Option<CharacterId>) -> Vec<Action> {
    if table
        .game
        .fight
        .as_ref()
        .is_some_and(|fight| fight.number_of(who).is_none())
    {
        return vec![
            RollInitiative {
                character: who.to_string(),
            }
            .into(),
        ];
    }
    let mut plans = Figures::of(table, who)
        .map(choices::ways)
        .unwrap_or_default();
    plans.retain(|(_, plan)| plan.damage_rank != Rank::Unspecified && !plan.grapple);
    // A column of damage is worth about two to hit.
    plans.sort_by_key(|(_, plan)| {
        Reverse(
            2 * ranks::above(plan.damage_rank, Rank::Shift0)
                + ranks::above(roll::rank_of(&plan.column), Rank::Shift0),
        )
    });
    let attack = plans.first().zip(foe).map(|((with, _), foe)| {
        let manner = Some(Manner {
            with: (*with).to_owned(),
            ..Manner::default()
        });
        Attack {
            attacker: who.to_string(),
            target: foe.to_string(),
            manner,
            ..Attack::default()
        }
        .into()
    });
    let escape = table.game.character(who).held_by.map(|_| {
        Escape {
            character: who.to_string(),
            pacing: None,
        }
        .into()
    });
    escape
        .into_iter()
        .chain(attack)
        .chain([Next {}.into()])
        .collect()
}
