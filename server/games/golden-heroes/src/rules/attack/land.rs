//! The end of an attack: if it connects, it becomes harm, which the response may soften (GH-R08).

use longbox_rules::Decided;

use crate::model::Decision;
use crate::model::attack::AttackInFlight;
use crate::model::harm::HarmInFlight;
use crate::proto::{Harm, Hits, ResponseResult, Stat};
use crate::rules::harm::{self, mishap, sequel};
use crate::rules::holds::outcome;
use crate::rules::pipeline::Stage;
use crate::rules::{attack, criticals, touch};
use crate::stats::{powers, responses};

pub const STAGE: Stage<AttackInFlight> = Stage {
    due: |_, _| true,
    run,
    asks: None,
};

fn run(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    attack::end(cx, attack);
    let Some(mut damage) = attack.damage.filter(|_| attack.connects()) else {
        return outcome::settle(cx, attack, None);
    };
    damage.htc += attack.critical.extra_htc;
    strike_home(cx, attack, damage)
}

/// Makes harm of an attack that has ended.
pub fn strike_home(cx: &mut Decision, attack: &AttackInFlight, damage: Hits) -> Decided {
    let harm = harm::begin(cx, harm_of(attack, damage));
    sequel::attach(cx, attack, &harm);
    if let Some(response) = attack.response.as_deref().and_then(responses::named) {
        (response.soften)(cx, attack, &harm)?;
    }
    if let Some(harm) = cx.game.harms.get(harm.id) {
        criticals::forgo_if_stopped(cx, attack, &harm);
    }
    if let Some(harm) = cx.game.harms.get(harm.id)
        && is_mishap(attack, &harm)
        && mishap::averts(cx, &harm)?
    {
        harm::end(cx, &harm);
        return outcome::settle(cx, attack, None);
    }
    if let (Some(power), Some(harm)) = (
        powers::named(&attack.form.power).filter(|_| touch::affects(cx, attack)),
        cx.game.harms.get(harm.id),
    ) {
        (power.attack.after_own_hit)(cx, attack, &harm)?;
    }
    outcome::settle(cx, attack, Some(harm.id))
}

/// Whether the response has left anything to escape: damage, a push, or a hold or a touch that needs
/// neither.
fn is_mishap(attack: &AttackInFlight, harm: &HarmInFlight) -> bool {
    let form = &attack.form;
    let is_stopped = attack.result == ResponseResult::Parried;
    match form.grip {
        Some(grip) if grip.unresisted && outcome::is_harmless(attack) => false,
        _ => harm.threatens() || (form.htc.or(form.htk).is_none() && !is_stopped),
    }
}

fn harm_of(attack: &AttackInFlight, damage: Hits) -> Harm {
    let on_target = (attack.modifiers.iter())
        .filter(|modifier| !matches!(modifier.stat(), Stat::Strike | Stat::Damage));
    Harm {
        victim: attack.target.0,
        source: attack.source().map_or(0, |who| who.0),
        obstacle: attack.obstacle.clone(),
        damage: Some(damage),
        impact: if attack.no_push_back || outcome::holds_fast(attack) {
            0
        } else {
            damage.htc
        },
        response: attack.response.clone().unwrap_or_default(),
        weapon_class: Some(attack.form.weapon_class),
        qualities: attack.form.qualities.clone(),
        half_frames: attack.form.half_frames,
        energy_type: attack.form.energy_type.clone(),
        escape_is_settled: true,
        modifiers: on_target.cloned().collect(),
    }
}
