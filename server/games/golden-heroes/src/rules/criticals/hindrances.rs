//! What criticals leave behind: hurt hands, pulled muscles, and weapons dropped or jammed.

use longbox_proto::line;
use longbox_rules::{CharacterId, Refusal};

use crate::forbidden;
use crate::model::critical::{HURT_HANDS, TORN_COSTUME};
use crate::model::effect_key::EffectKey;
use crate::model::forms::{self, FIST, FOOT};
use crate::model::frames::Frames;
use crate::model::holds::is_bear_hug;
use crate::model::{Checking, Table, tables};
use crate::proto::{AttackForm, Effect, Quality, UnreadyWeapon};
use crate::rules::effects;
use crate::stats;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Limbs;
use crate::stats::time::Slots;
use crate::stats::{arsenal, weapons};

pub const RULE: &str = "GH-STRIKE-04";

pub const PULLED_MUSCLE: EffectKey = EffectKey::new("pulled muscle");

/// The missile weapons that take both hands.
const SHOULDER_ARMS: [&str; 10] = [
    "bow",
    "crossbow",
    "shotgun",
    "rifle",
    "smg",
    "assault-rifle",
    "heavy-projectile",
    "bazooka",
    "rocket",
    "shell",
];

/// For a power of which only a part needs the legs.
pub fn has_pulled_muscle(owner: Stats) -> bool {
    effects::find(owner.table, owner.who, PULLED_MUSCLE).is_some()
}

/// Whether it is a thing held in the hand, and no part of the body.
pub fn is_weapon(form: &AttackForm) -> bool {
    ![FIST, FOOT].contains(&form.name.as_str()) && weapons::keywords().any(|key| key == form.name)
}

/// The usual weapon or else the first, of those that are ready.
pub fn weapon_in_hand(owner: Stats) -> Option<String> {
    let usual = arsenal::usual(owner);
    let forms = arsenal::of(owner);
    let forms = forms
        .iter()
        .filter(|form| is_weapon(form))
        .map(|form| &form.name);
    let ready =
        forms.filter(|name| unready(owner.table, owner.who).all(|(_, found)| found.name != **name));
    ready.min_by_key(|name| **name != usual).cloned()
}

pub fn drop_weapon(cx: &mut Checking, who: CharacterId, weapon: &str) {
    put_out_of_use(cx, who, weapon, "dropped", Frames::ONE);
}

pub fn jam(cx: &mut Checking, who: CharacterId, weapon: &str) {
    put_out_of_use(cx, who, weapon, "jammed", Frames::ACTION);
}

fn put_out_of_use(cx: &mut Checking, who: CharacterId, weapon: &str, how: &str, time: Frames) {
    let unready_weapon = Some(UnreadyWeapon {
        name: weapon.to_owned(),
        half_frames: time.halves(),
    });
    start_once(
        cx,
        Effect {
            unready_weapon,
            ..EffectKey::new(&format!("{weapon} {how}")).on(who)
        },
    );
}

pub fn tear_costume(cx: &mut Checking, who: CharacterId) {
    start_once(cx, TORN_COSTUME.on(who));
}

/// These have no time to end, so a second would only pile up.
fn start_once(cx: &mut Checking, effect: Effect) {
    let key = EffectKey::new(&effect.name);
    if effects::find(cx, CharacterId(effect.character), key).is_none() {
        effects::start(cx, effect);
    }
}

/// Mends a character's costume and readies their weapons, as between scenarios.
pub fn refit(cx: &mut Checking, who: CharacterId) {
    effects::end_those(cx, |effect| {
        effect.character == who.0
            && (effect.unready_weapon.is_some() || stats::effects::is(effect, TORN_COSTUME))
    });
}

/// A character's weapons that are out of use, each with the id of its effect.
pub fn unready(table: &Table, who: CharacterId) -> impl Iterator<Item = (u32, &UnreadyWeapon)> {
    let own = table
        .game
        .effects
        .iter()
        .filter(move |(_, effect)| effect.character == who.0);
    own.filter_map(|(id, effect)| Some((*id, effect.unready_weapon.as_ref()?)))
}

/// Why a character cannot attack or parry with `form`, for someone who plays them.
pub fn objection(table: &Table, who: CharacterId, form: &AttackForm) -> Option<Refusal> {
    let (name, with) = (table.name(who), &form.name);
    if let Some((_, weapon)) = unready(table, who).find(|(_, weapon)| weapon.name == *with) {
        let time = Frames::from_halves(weapon.half_frames);
        let hint = format!("`{}` takes {time}.", line::join(["ready", name, with]));
        return Some(forbidden(
            RULE,
            format!("{name}'s {with} is not ready."),
            hint,
        ));
    }
    let good_hands = good_hands(table, who);
    (good_hands < HURT_HANDS.len() && hands_for(form) > good_hands).then(|| {
        let message = format!("{name} has too few good hands for `{with}`.");
        forbidden(RULE, message, "`options` lists what they can use.")
    })
}

pub fn good_hands(table: &Table, who: CharacterId) -> usize {
    let is_good = |&&hand: &&EffectKey| effects::find(table, who, hand).is_none();
    HURT_HANDS.iter().filter(is_good).count()
}

fn hands_for(form: &AttackForm) -> usize {
    if !is_weapon(form) {
        let is_by_hand =
            forms::has_quality(form, Quality::Muscle) && Limbs::behind(form) != Limbs::Other;
        return match form.grip {
            Some(grip) if is_bear_hug(grip.kind()) => 2,
            grip => usize::from(is_by_hand || grip.is_some()),
        };
    }
    let swung_with_both =
        tables::is_melee(form.attack_class()) && forms::time(form) >= Frames::ACTION;
    if swung_with_both || SHOULDER_ARMS.contains(&form.name.as_str()) {
        2
    } else {
        1
    }
}

/// Ends the effects that are counted in Frames, once their bearers have gone far enough.
pub fn carry_on(cx: &mut Checking) {
    let is_over = |effect: &Effect| {
        let (Some(mark), Some(end)) = (effect.ends_with_half_frames_left, effect.ends_at) else {
            return false;
        };
        let slots = Slots::of(cx, CharacterId(effect.character));
        end.saturating_sub(cx.game.clock) <= 1
            && slots.is_none_or(|slots| slots.this_round().halves() <= mark)
    };
    let over: Vec<u32> = cx
        .game
        .effects
        .iter()
        .filter(|(_, effect)| is_over(effect))
        .map(|(id, _)| *id)
        .collect();
    for id in over {
        effects::end(cx, id);
    }
}
