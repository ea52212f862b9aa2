//! How characters are played when nobody plays them. These are house defaults; the book has none.

use std::borrow::Cow;
use std::cmp::Reverse;

use longbox_proto::v1::command::Action;
use longbox_rules::{CharacterId, Fate, Prompt, Tactics};

use super::{manoeuvres, targeting};
use crate::model::career::FLEEING;
use crate::model::forms::{self, d6};
use crate::model::frames::Frames;
use crate::model::{GoldenHeroes, Table};
use crate::proto::{AttackForm, Condition, DamageDice, Pass, Quality, Struggle};
use crate::rules::time::turn;
use crate::rules::{able, effects};
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::Slots;
use crate::stats::{arsenal, pools};

pub const TACTICS: Tactics<GoldenHeroes> = Tactics {
    summary: "They use the attack with the most damage for its Frames, and put a blast's dice three to two on HTC. \
        On a map they close to reach, or to range and sight, of the nearest foe, and fire no blast that would catch a friend, a bystander or someone who is down. \
        They dodge when it is free or they are under half their HTC, and otherwise take the blow. \
        Nobody moves otherwise, grapples, charges, spends Hero Points or uses a power that is not an attack.",
    fate,
    moves,
    answers,
    defences: &["response", "mental-attack"],
    variants: |_| Vec::new(),
};

/// The most dice that they put into one blast, and the fewest that are worth its Frames.
const BLAST: [i32; 2] = [10, 4];

#[inline]
pub fn fate(table: &Table, who: CharacterId) -> Option<Fate> {
    let character = table.game.character(who);
    if character.draft.is_some() || character.sheet.frames == 0 || table.cast.is_bystander(who) {
        return None;
    }
    let conditions = character.conditions;
    Some(if !character.is_down() {
        match conditions.contains_any([Condition::Staggered, Condition::Stunned]) {
            true => Fate::Reeling,
            false => Fate::Standing,
        }
    } else if conditions.contains_any([
        Condition::Dead,
        Condition::TechnicallyDead,
        Condition::Wrecked,
    ]) {
        Fate::Killed
    } else if conditions.contains(Condition::Hospitalised) {
        Fate::Hospitalised
    } else {
        Fate::KnockedOut
    })
}

fn moves(table: &Table, who: CharacterId, foe: Option<CharacterId>) -> Vec<Action> {
    let pass = || {
        Pass {
            character: who.as_name(),
            whole_side: false,
        }
        .into()
    };
    let Some(foe) = foe.filter(|_| effects::find(table, who, FLEEING).is_none()) else {
        return vec![pass()];
    };
    let (owner, foes) = (Stats::of(table, who), targeting::foes(table, who, foe));
    let (forms, bonuses) = (arsenal::of(owner), arsenal::damage_modifiers(owner));
    let mut attacks: Vec<Weighed> = forms
        .iter()
        .zip(bonuses.iter())
        .filter_map(|(form, &bonus)| weighed(owner, form, bonus))
        .collect();
    attacks.sort_by_key(|attack| Reverse(attack.worth));
    let best_first = Vec::from_iter(attacks.iter().map(|attack| attack.form));
    let manoeuvre = manoeuvres::choose(owner, &foes, &best_first);
    let mut moves = manoeuvre.before;
    attacks.retain(|it| turn::can_spend(table, who, Deed::Attack(it.form), forms::time(it.form)));
    moves.reserve(attacks.len() * foes.len() + manoeuvre.after.len() + 2);
    for Weighed { form, dice, .. } in attacks {
        let mut foes = Cow::from(&foes);
        if dice.is_some() {
            // A full blast would kill where a blow would do, so it goes first at those who are not reeling.
            foes.to_mut().sort_by_key(|&foe| fate(table, foe));
        }
        for &foe in foes.iter() {
            if let Some(attack) = targeting::aimed(owner, form, dice, foe) {
                moves.push(attack.into());
            }
        }
    }
    let struggle = Struggle {
        character: who.as_name(),
        ..Struggle::default()
    };
    moves.push(struggle.into());
    moves.extend(manoeuvre.after);
    moves.push(pass());
    moves
}

struct Weighed<'a> {
    form: &'a AttackForm,
    /// Of HTC and of HTK, for a blast.
    dice: Option<[u32; 2]>,
    /// Roughly the damage that it does for each Frame.
    worth: i32,
}

/// `None` for an attack that they cannot make, however much time they have.
fn weighed<'a>(owner: Stats, form: &'a AttackForm, bonus: i32) -> Option<Weighed<'a>> {
    let time = forms::time(form);
    if owner.table.game.fight.is_none()
        || time == Frames::NONE
        || !able::can(owner.table, owner.who, Deed::Attack(form))
    {
        return None;
    }
    let (mut chosen, mut damage) = (None, [form.htc, form.htk]);
    if let Some(cost) = form
        .cost
        .as_ref()
        .filter(|_| forms::has_quality(form, Quality::ChosenDice))
    {
        let dice = Some(pools::left(owner, &cost.pool).min(BLAST[0]))
            .filter(|&dice| dice >= BLAST[1])?
            .unsigned_abs();
        let [htc, htk] = [dice - dice * 2 / 5, dice * 2 / 5];
        chosen = Some([htc, htk]);
        damage = [htc, htk].map(|count| Some(d6(count, 0)));
    }
    // Doubled, to stay whole. HTK counts for half, since HTC usually runs out first.
    let mean = |dice: Option<DamageDice>| {
        dice.map_or(0, |dice| {
            ((dice.count * (dice.sides + 1)).cast_signed() + 2 * dice.adds).max(0)
        })
    };
    let damage = mean(damage[0]) + mean(damage[1]) / 2 + 2 * (bonus + form.weapon_class);
    Some(Weighed {
        form,
        dice: chosen,
        worth: 12 * damage / form.half_frames.cast_signed().max(1),
    })
}

fn answers(table: &Table, prompt: &Prompt) -> &'static [&'static str] {
    let is_wary = prompt.character.is_some_and(|who| {
        let character = table.game.character(who);
        2 * character.hits.htc < character.sheet.max_htc
            || Slots::of(table, who).is_some_and(|slots| slots.free_responses() > 0)
    });
    if is_wary {
        &[
            "keep",
            "no-judo",
            "glance",
            "reflect",
            "dodge",
            "resist",
            "stand-firm",
            "take",
        ]
    } else {
        &["keep", "no-judo", "glance", "stand-firm", "take"]
    }
}
