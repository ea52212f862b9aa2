//! Whom autoplay attacks on a map, and how it spares its friends. These are house defaults.

use longbox_rules::{CharacterId, Fate};

use super::tactics;
use crate::model::{Table, forms};
use crate::proto::{Attack, AttackForm, Quality};
use crate::rules::attack::blast::{Blast, SINGLE};
use crate::rules::attack::measuring;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;

/// How many of the nearest foes are tried besides the chosen one. Each costs a line of sight.
const NEAREST_TRIED: usize = 3;

/// The chosen foe, and on a map the nearest others who are in view and still fighting.
pub fn foes(table: &Table, who: CharacterId, chosen: CharacterId) -> Vec<CharacterId> {
    let Some(here) = table.board.place(who) else {
        return vec![chosen];
    };
    let is_a_foe = |other| {
        other != chosen
            && table.cast.get(other).is_some_and(|it| !it.hidden)
            && table.cast.are_opposed(who, other)
            && tactics::fate(table, other).is_some_and(|fate| fate < Fate::KnockedOut)
    };
    let mut others = Vec::from_iter(table.board.characters().filter(|it| is_a_foe(it.0)));
    others.sort_by_cached_key(|it| here.distance(it.1));
    let nearest = others.into_iter().take(NEAREST_TRIED).map(|it| it.0);
    [chosen].into_iter().chain(nearest).collect()
}

/// The attack on a foe, unless they are out of its range or it cannot help catching a friend or
/// someone who is down. `dice` are a blast's, of HTC and of HTK.
pub fn aimed(
    owner: Stats,
    form: &AttackForm,
    dice: Option<[u32; 2]>,
    foe: CharacterId,
) -> Option<Attack> {
    if !measuring::is_in_range(owner, foe, form) {
        return None;
    }
    let mut order = Attack {
        attacker: owner.who.as_name(),
        target: foe.as_name(),
        form: form.name.clone(),
        htc_dice: dice.map(|[htc, _]| htc),
        htk_dice: dice.map(|[_, htk]| htk),
        ..Attack::default()
    };
    if forms::has_quality(form, Quality::Area) && owner.table.board.place(foe).is_some() {
        order.pattern = safe_pattern(owner, &order, foe)?;
    }
    Some(order)
}

/// The first pattern that catches only foes who are still up, or else none at all. Empty for a shell that is safe.
fn safe_pattern(owner: Stats, order: &Attack, foe: CharacterId) -> Option<String> {
    let Stats { table, who, .. } = owner;
    let is_a_foe = |other| {
        table.cast.are_opposed(who, other)
            && !table.cast.is_bystander(other)
            && tactics::fate(table, other).is_none_or(|fate| fate < Fate::KnockedOut)
    };
    let is_safe = |pattern: &String| {
        let order = Attack {
            pattern: pattern.clone(),
            ..order.clone()
        };
        let plan = Plan::measured(table, who, foe.into(), &order);
        let blast = plan.and_then(|plan| Blast::of(table, &plan));
        blast.is_ok_and(|blast| {
            blast
                .iter()
                .flat_map(|it| &it.in_view)
                .all(|it| is_a_foe(it.who))
        })
    };
    let mut patterns = Plan::new(table, who, foe, order).ok()?.patterns;
    patterns.push(if patterns.is_empty() { "" } else { SINGLE }.to_owned());
    patterns.into_iter().find(is_safe)
}
