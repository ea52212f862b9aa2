//! How characters are played when nobody plays them. These are house defaults; the rules have none.

use std::cmp::Reverse;

use longbox_proto::v1::Next;
use longbox_proto::v1::command::Action;
use longbox_rules::{CharacterId, Fate, Tactics};

use crate::model::{columns, defence, ranks};
use crate::proto::{Attack, Escape, Manner, Rank, RollInitiative};
use crate::stats::conditions::{self, Down};
use crate::stats::{Stats, attack};
use crate::{Faserip, Table};

pub const TACTICS: Tactics<Faserip> = Tactics {
    summary: "They make one attack a Turn, with the best ranks to hit and to damage, and defend with the ability that fits it. \
        Nobody grapples, takes cover or rolls with a blow. Being out with a serious injury counts as needing a hospital.",
    fate,
    moves,
    answers: |_, _| &[],
    defences: &[defence::TOPIC],
    variants: |_| Vec::new(),
};

fn fate(table: &Table, who: CharacterId) -> Option<Fate> {
    let stats = Stats::of(table, who).ok();
    let is_injured = stats
        .filter(|_| !table.cast.is_bystander(who))?
        .character
        .injured;
    Some(match conditions::down(table, who) {
        Some(Down::Dead) => Fate::Killed,
        Some(Down::Unconscious) if is_injured => Fate::Hospitalised,
        Some(Down::Unconscious) => Fate::KnockedOut,
        None if is_injured => Fate::Reeling,
        None => Fate::Standing,
    })
}

/// Best first: the first that the rules allow is played.
fn moves(table: &Table, who: CharacterId, foe: Option<CharacterId>) -> Vec<Action> {
    if table.game.lacks_initiative(who) {
        let character = who.to_string();
        return vec![RollInitiative { character }.into()];
    }
    let mut moves = Vec::new();
    if table.game.character(who).held_by.is_some() {
        let (character, pacing) = (who.to_string(), None);
        moves.push(Escape { character, pacing }.into());
    }
    if let Some((foe, with)) = foe.zip(best_attack(table, who)) {
        let attack = Attack {
            attacker: who.to_string(),
            target: foe.to_string(),
            manner: Some(Manner {
                with: with.to_owned(),
                ..Manner::default()
            }),
            ..Attack::default()
        };
        moves.push(attack.into());
    }
    moves.push(Next {}.into());
    moves
}

/// What follows `--with`. Of equals, it is the first.
fn best_attack(table: &Table, who: CharacterId) -> Option<&str> {
    let available = attack::available(Stats::of(table, who).ok()?).into_iter();
    let damaging = available.filter(|(_, attack)| attack.does_damage());
    let place = |rank| ranks::above(rank, Rank::Shift0);
    // A column of damage is worth about two to hit.
    let best = damaging.min_by_key(|(_, attack)| {
        Reverse(2 * place(attack.damage_rank) + place(columns::rank_of(&attack.column)))
    });
    best.map(|(with, _)| with)
}
