//! The rolls that take a hold and keep it up (GH-STRIKE-08 to GH-STRIKE-10).

use longbox_rules::{Decided, Secrecy, Telling};

use super::{hindrance, outcome};
use crate::model::attack::AttackInFlight;
use crate::model::holds::is_bear_hug;
use crate::model::sum::Sum;
use crate::model::{Checking, Decision, Table};
use crate::proto::{
    Check, DamageRolled, Grip, Hits, HoldKind, ResponseChosen, SecondGrabRolled, Stat, StrikeRolled,
};
use crate::rules::attack::strike_roll::{self, Mark, Strike, Struck};
use crate::rules::attack::{damage, strike};
use crate::rules::criticals::openings;
use crate::rules::hero_points::trials;
use crate::rules::pipeline::Stage;
use crate::stats::derive::Stats;
use crate::stats::hooks::response::TAKE;
use crate::stats::hooks::trial::Trial;
use crate::text::attacks;

const GRAB: &str = "grab";

/// Stands in for the strike roll where bare hands reach for a hold, or any hold is kept up.
pub const FIRST: Stage<AttackInFlight> = Stage {
    due: |_, attack| {
        let grabs = |grip: Grip| grip.kind() == HoldKind::Grab || is_bear_hug(grip.kind());
        attack.strike.is_none()
            && attack
                .form
                .grip
                .is_some_and(|grip| grip.kept_up || grabs(grip))
    },
    run: |cx, attack| {
        strike::announce(cx, attack);
        match attack.form.grip.unwrap_or_default() {
            // GH-POW-stunner
            grip if grip.kind() == HoldKind::Contact => {
                hit_with_no_roll(cx, attack, "hold", "still in contact");
            }
            grip if grip.kept_up => keep_up(cx, attack)?,
            grip if grip.unresisted => unresisted(cx, attack),
            _ if is_caught_off_guard(cx, attack) => {
                // The grabber could not know this, so their dice are judged as if there were a roll.
                if !cx.author_sees_sheet_of(attack.target) {
                    cx.check_next_die(GRAB, 20)?;
                    cx.dice_depend_on_a_secret();
                }
                unresisted(cx, attack);
            }
            _ => {
                let grab = grab_for(cx, attack, GRAB)?;
                cx.record(grab.for_attack(attack.id), |_| grab.telling(""));
            }
        }
        Ok(())
    },
    asks: None,
};

/// The other hand rolls whatever the first did; a weapon grabs only after it has struck.
pub const SECOND: Stage<AttackInFlight> = Stage {
    due: |_, attack| {
        let Some(grip) = attack.form.grip else {
            return false;
        };
        let first = attack.strike.as_ref();
        let rolls_twice = match grip.kind() {
            HoldKind::WeaponGrapple => first.is_some_and(|strike| strike.hit),
            kind => {
                is_bear_hug(kind)
                    && !grip.completes
                    && first.is_some_and(|strike| strike.roll.is_some())
            }
        };
        rolls_twice && !grip.kept_up && attack.grasp.grapples.is_none()
    },
    run: second,
    asks: None,
};

/// Stands in for the damage roll of a hold that does no harm (GH-RESP-11, GH-DMG-08).
pub const POINTS: Stage<AttackInFlight> = Stage {
    due: |_, attack| attack.connects() && attack.damage.is_none() && outcome::is_harmless(attack),
    run: |cx, attack| {
        let bonus = attack.sum(Stat::Damage);
        let grip = damage::grip(cx, attack.attacker, &attack.form, &bonus)?;
        let rolled = DamageRolled {
            attack: attack.id,
            damage: Some(Hits {
                htc: grip.total,
                htk: 0,
            }),
        };
        cx.record(rolled, |_| attacks::grip(attack.attacker, &grip));
        Ok(())
    },
    asks: None,
};

/// Surprised, or helpless for a reason that does not show (GH-STRIKE-08). Being left open by a
/// critical miss bars a response too, but is no surprise.
fn is_caught_off_guard(table: &Table, attack: &AttackInFlight) -> bool {
    (attack.surprise && !openings::is_exploited_by(attack))
        || hindrance::is_helpless(table, attack.target)
}

fn grab_for(cx: &mut Decision, attack: &AttackInFlight, label: &'static str) -> Decided<Struck> {
    Strike::in_flight(cx, attack, Mark::Handhold(attack.target)).roll(cx, label)
}

/// One of two hands' rolls stands for the attack: a critical miss, or else a critical hit, or else
/// a hit. A weapon's strike stands whatever its grab does.
fn second(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    let first = attack.strike.clone().unwrap_or_default();
    let hands = (attack.form.grip).is_some_and(|grip| is_bear_hug(grip.kind()));
    let grab = grab_for(cx, attack, if hands { "other hand" } else { GRAB })?;
    let second = grab.for_attack(attack.id);
    let grapples = first.hit && second.hit;
    let rolled = SecondGrabRolled {
        attack: attack.id,
        roll: second.roll.clone(),
        grapples,
    };
    cx.record(rolled, |_| {
        grab.telling("")
            .outcome(if grapples { "success" } else { "failure" })
    });
    let noted = grab
        .noted()
        .about(attack.id)
        .keeping([grab.roll.face.cast_signed()]);
    let is_moot = first.critical && !first.hit;
    if is_moot || !trials::note(cx, &SECOND_GRAB, &noted) {
        weigh_hands(cx, attack, second);
    }
    Ok(())
}

/// It keeps the natural roll.
pub const SECOND_GRAB: Trial = Trial::waiting("second-grab", |cx, roll| {
    let Some(attack) = cx.game.attacks.get(roll.subject) else {
        return Ok(());
    };
    let (face, total, hit) = (roll.figure(0).unsigned_abs(), roll.total, roll.succeeds());
    let check = Some(Check {
        face,
        total,
        ..Check::default()
    });
    let rolled = SecondGrabRolled {
        attack: attack.id,
        roll: check.clone(),
        grapples: hit && attack.strike.as_ref().is_some_and(|first| first.hit),
    };
    cx.record(rolled, |_| {
        Telling::bookkeeping(attack.parties(), "the second roll is settled")
            .seen_by(Secrecy::BothSheets(attack.attacker, attack.target))
    });
    let second = StrikeRolled {
        attack: attack.id,
        roll: check,
        hit,
        critical: false,
    };
    weigh_hands(cx, &attack, second);
    Ok(())
});

fn weigh_hands(cx: &mut Checking, attack: &AttackInFlight, second: StrikeRolled) {
    let first = attack.strike.clone().unwrap_or_default();
    let hands = (attack.form.grip).is_some_and(|grip| is_bear_hug(grip.kind()));
    let weight = |roll: &StrikeRolled| (roll.critical && !roll.hit, roll.critical, roll.hit);
    if hands && weight(&second) > weight(&first) {
        cx.record(second, |_| {
            Telling::bookkeeping(attack.parties(), "the other hand's roll stands")
                .seen_by(Secrecy::BothSheets(attack.attacker, attack.target))
        });
    }
}

fn keep_up(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    let face = cx
        .roll(attack.attacker, "hold", 1, 20)?
        .total()
        .unsigned_abs();
    let roll = Sum::default().check(face);
    let hit = strike_roll::judge(Stats::of(cx, attack.attacker), 0, &roll) != (false, true);
    let rolled = StrikeRolled {
        attack: attack.id,
        roll: Some(roll),
        hit,
        critical: !hit,
    };
    cx.record(rolled, |_| {
        let verdict = if hit { "holds" } else { "critical miss" };
        Telling::detail(attack.parties(), "hold", format!("{face}: {verdict}")).outcome(if hit {
            "success"
        } else {
            "failure"
        })
    });
    Ok(())
}

fn hit_with_no_roll(cx: &mut Checking, attack: &AttackInFlight, label: &str, why: &str) {
    let rolled = StrikeRolled {
        attack: attack.id,
        hit: true,
        ..StrikeRolled::default()
    };
    cx.record(rolled, |_| {
        Telling::detail(attack.parties(), label, format!("{why}, so no roll")).outcome("success")
    });
}

fn unresisted(cx: &mut Checking, attack: &AttackInFlight) {
    hit_with_no_roll(cx, attack, GRAB, "unresisted");
    let chosen = ResponseChosen {
        attack: attack.id,
        response: TAKE.name.to_owned(),
    };
    cx.record(chosen, |_| {
        Telling::bookkeeping([attack.target], "no response")
    });
}
