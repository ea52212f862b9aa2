//! Harm goes through the victim's protections in turn, and what is left wounds them (GH-R08).

use std::fmt;

use longbox_rules::Decided;

use super::{Reduction, injury, mishap, reduce};
use crate::model::Decision;
use crate::model::harm::HarmInFlight;
use crate::proto::{Hits, Layer, Quality, Stat};
use crate::rules::force_fields::blows;
use crate::rules::pipeline::Stage;
use crate::rules::surroundings::hazards;
use crate::rules::touch;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Protection;

/// The protections that need no power.
const COMMON: [Protection; 6] = [
    mishap::PROTECTION,
    hazards::THROWN_CLEAR,
    blows::PROTECTION,
    Protection {
        layer: Layer::Immunity,
        apply: spare_the_untouched,
    },
    Protection {
        layer: Layer::Immunity,
        apply: shrug_off_weak_attacks,
    },
    Protection {
        layer: Layer::Dividers,
        apply: divide,
    },
];

pub const STAGE: Stage<HarmInFlight> = Stage {
    due: |_, harm| !harm.taken,
    run,
    asks: None,
};

fn run(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    let powers = Stats::of(cx, harm.victim).powers();
    let mut protections: Vec<Protection> = (powers
        .filter_map(|(power, _)| power.defence.protection))
    .chain(COMMON)
    .collect();
    protections.sort_by_key(|protection| protection.layer);
    for protection in protections {
        if let Some(harm) = cx.game.harms.get(harm.id) {
            (protection.apply)(cx, &harm)?;
        }
    }
    if let Some(harm) = cx.game.harms.get(harm.id) {
        injury::wound(cx, harm.victim, harm.damage, harm.id);
    }
    Ok(())
}

/// GH-R11, GH-R49
fn spare_the_untouched(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    if let Some(proof) = touch::proof_against(cx, harm) {
        let reduction = Reduction {
            layer: Layer::Immunity,
            cause: proof.cause,
            working: proof.working,
            after: Hits::default(),
            eases_push_back: true,
        };
        reduce(cx, harm, reduction);
    }
    Ok(())
}

/// GH-DMG-02, GH-R23, GH-R24
fn shrug_off_weak_attacks(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    let weak = harm.weapon_class.is_some_and(|class| class <= 1)
        || harm.qualities.contains(&Quality::BulletOrKnife);
    let class = harm.total(cx, Stat::DefenceClass);
    let victim = Stats::of(cx, harm.victim);
    let only_htk = class == 3
        && victim
            .powers()
            .any(|(power, _)| (power.defence.lets_weak_htc_through)(victim));
    let (after, stops) = match class {
        ..=3 if weak && !only_htk => (Hits::default(), "all damage"),
        ..=4 if weak => (
            Hits {
                htk: 0,
                ..harm.damage
            },
            "the HTK",
        ),
        _ => return Ok(()),
    };
    let reduction = Reduction {
        layer: Layer::Immunity,
        cause: "defence",
        working: format_args!("DC {class} stops {stops} of such an attack"),
        after,
        eases_push_back: true,
    };
    reduce(cx, harm, reduction);
    Ok(())
}

/// GH-DMG-03
fn divide(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    if harm.qualities.contains(&Quality::IgnoresDividers) {
        return Ok(());
    }
    let parts = [
        (harm.damage.htc, "HTC", Stat::HtcDivider),
        (harm.damage.htk, "HTK", Stat::HtkDivider),
    ];
    if parts.iter().all(|&(.., stat)| harm.total(cx, stat) <= 1) {
        return Ok(());
    }
    let parts = parts.map(|(amount, hits, stat)| (amount, hits, harm.sum(cx, stat)));
    let [htc, htk] = parts
        .each_ref()
        .map(|(amount, _, divider)| amount / divider.total().max(1));
    let working = fmt::from_fn(|f| {
        let divided = parts
            .iter()
            .filter(|(amount, _, divider)| divider.total() > 1 && *amount > 0);
        let each = divided.map(|(amount, hits, divider)| {
            format!(
                "{amount} {hits} ÷ {} ({})",
                divider.total(),
                divider.working()
            )
        });
        f.write_str(&Vec::from_iter(each).join(" and "))
    });
    let reduction = Reduction {
        layer: Layer::Dividers,
        cause: "dividers",
        working,
        after: Hits { htc, htk },
        eases_push_back: false,
    };
    reduce(cx, harm, reduction);
    Ok(())
}
