//! What force fields do to blows, and blows to them.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::attack::AttackInFlight;
use crate::model::frames::Frames;
use crate::model::harm::HarmInFlight;
use crate::model::span::HOUR;
use crate::model::{Checking, Decision, Table, forms};
use crate::proto::{Effect, ForceFieldKind, ForceFieldStruck, Hits, Layer, Quality};
use crate::rules::attack::{self, damage};
use crate::rules::effects;
use crate::rules::force_fields::{self, Raised, between, met_by};
use crate::rules::harm::{self, Reduction};
use crate::rules::pipeline::Stage;
use crate::rules::time::clock;
use crate::stats::hooks::attack::Protection;
use crate::stats::time::Slots;

/// A hit on a general field goes no further, so those behind it have nothing to respond to.
pub const STAGE: Stage<AttackInFlight> = Stage {
    due: |table, attack| attack.connects() && general_field(table, attack).is_some(),
    run: stop_attack,
    asks: None,
};

/// For personal fields, and for harm that needed no strike roll.
pub const PROTECTION: Protection = Protection {
    layer: Layer::ForceField,
    apply: stop_harm,
};

fn general_field(table: &Table, attack: &AttackInFlight) -> Option<Raised> {
    let met = met_by(table, attack.parties(), &attack.form);
    met.into_iter().find(|raised| raised.field.general)
}

fn stop_attack(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    let Some(raised) = general_field(cx, attack) else {
        return Ok(());
    };
    if attack.damage.is_none() {
        (damage::STAGE.run)(cx, attack)?;
    }
    let rolled = cx.game.attacks.get(attack.id).and_then(|now| now.damage);
    // A burst strikes the field once, however many are behind it.
    for stopped in cx.game.attacks.burst_of(attack) {
        if general_field(cx, &stopped).is_some_and(|other| other.id == raised.id) {
            attack::end(cx, &stopped);
        }
    }
    let (htk, time) = (rolled.unwrap_or_default().htk, forms::time(&attack.form));
    strike(cx, raised, Some(attack.attacker), htk, time);
    Ok(())
}

fn stop_harm(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    // Fields ward off attacks, not falls or obstacles (GH-R66).
    if harm.weapon_class.is_none() || harm.qualities.contains(&Quality::IgnoresForceFields) {
        return Ok(());
    }
    for raised in between(cx, harm.source, harm.victim) {
        let Some(harm) = cx.game.harms.get(harm.id) else {
            break;
        };
        let field = raised.field;
        let absorbs = field.kind() == ForceFieldKind::Shield;
        let takes_off = format_args!("takes off {}", field.strength);
        let (working, after) = match absorbs {
            true => (takes_off, harm::less_htk_first(harm.damage, field.strength)),
            false => (format_args!("stops it all"), Hits::default()),
        };
        let reduction = Reduction {
            layer: Layer::ForceField,
            cause: "field",
            working,
            after,
            // Push-back passes into a personal field (GH-R11).
            eases_push_back: field.general,
        };
        harm::reduce(cx, &harm, reduction);
        if !absorbs {
            let time = Frames::from_halves(harm.half_frames);
            strike(cx, raised, harm.source, harm.damage.htk, time);
            break;
        }
    }
    Ok(())
}

/// Deals `htk` to a barrier or a wall, by a blow that has just taken `time`. It breaks if the
/// attacker's last two Frames have dealt it more than its strength (GH-R26).
fn strike(cx: &mut Checking, raised: Raised, by: Option<CharacterId>, htk: i32, time: Frames) {
    let Some(effect) = cx.game.effects.get(&raised.id).cloned() else {
        return;
    };
    let slots = by.and_then(|who| Slots::of(cx, who));
    let now = Frames::from_halves(slots.map_or(0, |slots| slots.account.half_frames_gone));
    let blow = ForceFieldStruck {
        effect: raised.id,
        attacker: by.map_or(0, |who| who.0),
        htk,
        half_frames_gone: (now - time).halves(),
    };
    let earlier = (cx.game.fight.iter().flat_map(|fight| &fight.field_blows))
        .filter(|other| (other.effect, other.attacker) == (blow.effect, blow.attacker))
        .filter(|other| by.is_some() && other.half_frames_gone >= (now - Frames::ACTION).halves());
    let total = earlier.fold(htk, |total, other| total.saturating_add(other.htk));

    let (owner, strength) = (CharacterId(effect.character), raised.field.strength);
    let breaks = total > strength;
    cx.record(blow, |_| {
        let verdict = if breaks { "breaks" } else { "holds" };
        let text = format!("{total} HTK in this Action, against {strength}: the field {verdict}");
        Telling::detail(by.into_iter().chain([owner]), "field", text)
            .seen_by(Secrecy::BothSheets(by.unwrap_or(owner), owner))
            .or_else(Secrecy::Open, format!("the field {verdict}"))
    });
    if breaks {
        effects::end(cx, raised.id);
        if raised.field.kind() == ForceFieldKind::Wall {
            put_out_of_use(cx, &effect, strength.unsigned_abs());
        }
    }
}

/// Marks the owner of a broken wall as unable to raise it for some hours (GH-POW-force-wall).
fn put_out_of_use(cx: &mut Checking, wall: &Effect, hours: u32) {
    let broken = Effect {
        name: force_fields::broken(&wall.name),
        character: wall.character,
        ends_at: Some(clock::after(cx, 0).saturating_add(u64::from(hours) * HOUR)),
        ..Effect::default()
    };
    effects::start(cx, broken);
}
