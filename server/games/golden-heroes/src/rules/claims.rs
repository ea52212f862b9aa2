//! What a player may state of an attack or of the scene, and the server cannot check.

use longbox_rules::{CharacterId, Claims, names};

use crate::model::forms::{FIST, FOOT};
use crate::model::{Checking, Table};
use crate::proto::{Charge, Object, Situation};
use crate::rules::attack::measuring;
use crate::stats::arsenal;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;

/// The better of the two Defence Classes that a grab is usually made against (GH-STRIKE-08).
const GRAB_CLASS: i32 = 6;

/// Declares all that a planned attack takes on trust.
pub fn attack(cx: &mut Checking, plan: &Plan) {
    let order = plan.order;
    cx.claim(plan.attacker, |table, claims| {
        means(table, plan.attacker, &order.form, claims);
        let mut stated = order.situation.unwrap_or_default();
        stated.above &= !plan.sighting.is_some_and(|seen| seen.is_from_above);
        situation(stated, claims);
        // In a fight, the run-up is on record.
        let is_unseen_charge = order.charge() != Charge::Unspecified && table.game.fight.is_none();
        claims.helping(is_unseen_charge, "a run-up");
        claims.helping(order.major, "a major attack");
        // A dual blast's second target is as free a choice as its first.
        let caught = order.also_caught.len() + order.screened.len();
        claims.helping(
            caught > 0 && plan.second_form.is_none(),
            format_args!("{caught} more in the way"),
        );
        let grip = order.grip.unwrap_or_default();
        claims.helping(grip.unresisted, "no resistance");
        if let Some(class) = grip.defence_class {
            let wording = format_args!("Defence Class {class} to grab");
            claims.add(true, class > GRAB_CLASS, wording);
        }
    });
    measuring::claim(cx, plan);
}

pub fn situation(stated: Situation, claims: &mut Claims) {
    claims.helping(stated.behind, "from behind");
    claims.helping(stated.above, "from above");
    claims.helping(stated.unaware, "an unaware target");
    claims.helping(stated.restrained, "a restrained target");
    claims.helping(stated.past_shield, "past the shield");
    claims.helping(stated.surprise, "surprise");
    claims.modifier(stated.modifier, " to strike");
    claims.hindering(stated.obscured, "obscured vision");
    claims.hindering(stated.cover > 0, format_args!("cover {}", stated.cover));
    // With no range given, it is the best that the attack can have.
    if let Some(metres) = stated.range {
        claims.hindering(true, format_args!("a range of {metres} m"));
    }
}

/// What someone strikes or parries with, unless it is their body, on their sheet or in the scene.
pub fn means(table: &Table, who: CharacterId, word: &str, claims: &mut Claims) {
    let (owner, key) = (Stats::of(table, who), names::key(word));
    let in_hand = key.trim_start_matches("thrown-");
    let is_own = ["", FIST, FOOT].contains(&key.as_str())
        || key == arsenal::usual(owner)
        || arsenal::of(owner)
            .iter()
            .any(|form| form.name == key || form.name == in_hand);
    match arsenal::find(owner, word).map(|form| form.object) {
        Ok(Some(thing)) => object(&thing, claims),
        _ => claims.helping(!is_own, format_args!("{key}, which is not on the sheet")),
    }
}

/// An object that the player has described, and the referee has not put in the scene.
pub fn object(thing: &Object, claims: &mut Claims) {
    let name = &thing.name;
    match thing.htk {
        _ if thing.id != 0 => {}
        0 => claims.helping(true, format_args!("{name}, which is not in the scene")),
        htk => claims.helping(
            true,
            format_args!("{name} of {htk} HTK, which is not in the scene"),
        ),
    }
}
