//! Shrink (GH-POW-shrink): the size of an insect.

use longbox_rules::geometry::{Body, Length};
use longbox_rules::{CharacterId, Decided, Refusal};

use super::overlooked::{self, UNNOTICED};
use crate::model::Decision;
use crate::model::sum::Sum;
use crate::proto::{AttackForm, HeldPower, Stat};
use crate::rules::attack::charge;
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::{self, Ask};
use crate::stats::hooks::power::{
    AttackHooks, DefenceHooks, Detail, MakingHooks, MovementHooks, Power, SheetHooks, StatHooks,
};
use crate::stats::hooks::uses::Switch;
use crate::stats::movement::{ON_FOOT, Way};
use crate::stats::{self, held, powers};

const TINY: &str = "tiny";
/// A power that works as usual at this size.
const KEEPS: &str = "keeps";
const INSECT: Body = Body {
    width: Length::from_hundredths(4),
    height: Length::from_hundredths(10),
};

pub const POWER: Power = Power {
    plain_effects: &[UNNOTICED],
    switch: Some(Switch {
        switched,
        ..Switch::showing(TINY)
    }),
    sheet: SheetHooks {
        details: &[Detail::Choice {
            key: KEEPS,
            most: 20,
        }],
        check: |shrink| {
            held::choices(shrink, KEEPS).try_for_each(|kept| powers::choose(kept).map(drop))
        },
        asks: &[Ask::optional(KEEPS, &[]).among(ask::other_powers)],
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        limit,
        sizes_heavier: |_, _| -3,
        resize: |_| INSECT,
        ..StatHooks::NONE
    },
    attack: AttackHooks {
        enfeebles,
        after_own_hostility: Some(overlooked::end),
        ..AttackHooks::NONE
    },
    defence: DefenceHooks {
        escapes_notice,
        ..DefenceHooks::NONE
    },
    movement: MovementHooks {
        before_own_move: steer,
        ..MovementHooks::NONE
    },
    making: MakingHooks::COSTUME,
    ..Power::named("shrink")
};

/// A device or a vehicle that is kept takes with it whatever it houses.
fn keeps(owner: Stats, shrink: &HeldPower, power: &str) -> bool {
    held::choices(shrink, KEEPS)
        .any(|kept| kept == power || owner.hosts_of(power).any(|host| host.name == kept))
}

/// An attack does its usual damage if a kept power gives it or adds to it (GH-R62).
fn enfeebles(owner: Stats, shrink: &HeldPower, form: &AttackForm) -> bool {
    let mut kept = (owner.powers()).filter(|(power, _)| keeps(owner, shrink, power.key));
    !kept.any(|(power, held)| {
        power.key == form.power || (power.attack.strengthens)(owner, held, form)
    })
}

fn limit(owner: Stats, shrink: &HeldPower, stat: Stat, sum: &mut Sum) {
    match stat {
        Stat::StrikeAgainst => sum.add(TINY, -3),
        Stat::PushBackThreshold => sum.add(TINY, -10),
        Stat::Move if !keeps(owner, shrink, "speed") => sum.cap(TINY, 1),
        _ => {}
    }
}

fn steer(owner: Stats, shrink: &HeldPower, way: &mut Way) {
    let power = if way.name == ON_FOOT {
        "speed"
    } else {
        way.power
    };
    if !keeps(owner, shrink, power) {
        way.pace.cap(TINY, 1);
        way.straight = None;
    }
}

fn escapes_notice(owner: Stats) -> Option<Refusal> {
    effects::find(owner.table, owner.who, UNNOTICED)
        .map(|_| overlooked::refusal(owner, "GH-POW-shrink", "is too small to have been noticed"))
}

fn switched(cx: &mut Decision, who: CharacterId, on: bool) -> Decided {
    // Whoever is overlooked in shadow as well stays so.
    effects::end_those(cx, |effect| {
        effect.character == who.0 && effect.part_of == 0 && stats::effects::is(effect, UNNOTICED)
    });
    if on {
        charge::stop_growing(cx, who);
        effects::start(cx, UNNOTICED.on(who));
    } else {
        charge::grow_into_combat(cx, who);
    }
    Ok(())
}
