//! Robots, which have only HTK and may have it limb by limb (GH-NPC-06).

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Telling, names};

use super::followers;
use crate::model::{Checking, Table, limits};
use crate::proto::{Bond, CharacterSheet, Condition, Limb, Stat};
use crate::rules::sheet::{self, add};
use crate::stats::derive::Stats;

const MAX_LIMBS: usize = 12;

/// The names and the sheets of a robot's limbs. Each is a target of its own, and does not act.
pub fn limbs(body: &CharacterSheet, limbs: &[Limb]) -> Decided<Vec<(String, CharacterSheet)>> {
    Refusal::unless_within("The number of limbs", limbs.len(), 0, MAX_LIMBS)?;
    if !body.robot && !limbs.is_empty() {
        let message = "Only a robot has hits for each limb.";
        return Err(
            Refusal::new(Reason::BadUsage, message, "Add `--template robot`.").rule("GH-NPC-06"),
        );
    }
    let one = |limb: &Limb| {
        let weapons = Some(limb.weapon.clone()).filter(|weapon| !weapon.is_empty());
        let mut sheet = CharacterSheet {
            max_htk: limb.htk,
            frames: 0,
            // A blow to a limb does not send the limb flying.
            push_back_threshold: Some(limits::MAX_HITS),
            weapons: weapons.into_iter().collect(),
            ..body.clone()
        };
        sheet.powers.clear();
        sheet.set_bond(if limb.walks { Bond::Leg } else { Bond::Limb });
        Ok((
            names::checked_name("limb", &limb.name)?,
            sheet::checked(sheet)?,
        ))
    };
    limbs.iter().map(one).collect()
}

/// Brings in a robot's limbs, named after it: `Sentry-arm`.
pub fn attach(cx: &mut Checking, body: CharacterId, limbs: &[(String, CharacterSheet)]) -> Decided {
    for (limb, sheet) in limbs {
        let name = format!("{}-{limb}", cx.name(body));
        for who in cx.enrol_under(body, &name, 0)? {
            add::write_unhurt(cx, who, sheet);
        }
    }
    Ok(())
}

/// Takes from a robot what a wrecked limb did for it: its weapon, or its share of the Move.
pub fn lose_limb(cx: &mut Checking, body: CharacterId, limb: CharacterId) {
    let lost = cx.game.character(limb).sheet.clone();
    let legs = followers::bound_to(cx, body, Bond::Leg).count();
    let stride = Stats::of(cx, body).get(Stat::Move);
    let tell = |table: &Table| {
        let text = format!("loses {}", table.name(limb));
        Telling::detail([body, limb], table.name(body), text)
    };
    sheet::change(cx, body, tell, |sheet| {
        let mounted = sheet
            .weapons
            .iter()
            .position(|weapon| lost.weapons.contains(weapon));
        if let Some(place) = mounted {
            sheet.weapons.remove(place);
        }
        if let (Bond::Leg, Ok(legs @ 1..)) = (lost.bond(), i32::try_from(legs)) {
            let stride = sheet.movement.unwrap_or(stride.min(limits::MAX_ATTRIBUTE));
            sheet.movement = Some(stride * (legs - 1) / legs);
        }
    });
}

pub fn is_wrecked(table: &Table, who: CharacterId) -> bool {
    table.game.character(who).is(Condition::Wrecked)
}
