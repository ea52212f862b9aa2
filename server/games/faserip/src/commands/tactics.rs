//! How characters are played when nobody plays them. These are house defaults; the rules have none.

use std::cmp::Reverse;

use longbox_proto::v1::Next;
use longbox_proto::v1::command::Action;
use longbox_rules::{CharacterId, Fate, Tactics};

use super::manoeuvres::{self, attack_on};
use crate::model::{columns, defence, ranks};
use crate::proto::{Escape, Rank, RollInitiative};
use crate::stats::attack::AttackStats;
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
    if let Some((foe, owner)) = foe.zip(Stats::of(table, who).ok()) {
        let attacks = best_attacks(owner);
        match table.board.place(foe).and(table.board.place(who)) {
            Some(from) => moves.extend(manoeuvres::moves(owner, from, &attacks)),
            None => moves.extend(attacks.first().map(|(with, _)| attack_on(who, foe, with))),
        }
    }
    moves.push(Next {}.into());
    moves
}

/// Those that do damage, best first, each with what follows `--with`.
fn best_attacks(owner: Stats<'_>) -> Vec<(&str, AttackStats)> {
    let mut attacks = attack::available(owner);
    attacks.retain(|(_, attack)| attack.does_damage());
    let place = |rank| ranks::above(rank, Rank::Shift0);
    // A column of damage is worth about two to hit.
    attacks.sort_by_key(|(_, attack)| {
        Reverse(2 * place(attack.damage_rank) + place(columns::rank_of(&attack.column)))
    });
    attacks
}
