//! What a blow does besides its damage: lasting criticals, and the felling of the ordinary.

use longbox_rules::{CharacterId, Decided, Telling};

use super::injury;
use crate::model::attack::AttackInFlight;
use crate::model::character::side_of;
use crate::model::harm::HarmInFlight;
use crate::model::{Checking, Decision, Table, forms};
use crate::proto::{
    AttackClass, Hits, Quality, Sequel, SequelAttached, SequelBegan, Side, ThugFate,
};
use crate::rules::pipeline::Stage;
use crate::rules::{criticals, touch};
use crate::stats::derive::Stats;
use crate::stats::minor_thugs;

/// The most HTC that a stunned thug has (GH-NPC-02).
const STUNNED_THUG_HTC: i32 = 4;

pub const STAGE: Stage<HarmInFlight> = Stage {
    due: |_, harm| harm.sequel.is_some(),
    run,
    asks: None,
};

/// Gives harm the sequel of the attack that it comes from, if there is one.
pub fn attach(cx: &mut Checking, attack: &AttackInFlight, harm: &HarmInFlight) {
    let target = &cx.game.character(attack.target).sheet;
    let ordinary = !target.superpowered && !target.robot;
    let lasting = attack
        .critical
        .result
        .filter(|&result| criticals::is_lasting(result));
    let sequel = Sequel {
        critical: lasting.unwrap_or_default().into(),
        fells: ordinary && attack.is_critical(),
        thug_fate: thug_fate(cx, attack).into(),
        spares_life: ordinary && attack.critical.stray,
    };
    if sequel != Sequel::default() && touch::harms(cx, attack) {
        let attached = SequelAttached {
            harm: harm.id,
            sequel: Some(sequel),
        };
        cx.record(attached, |_| {
            Telling::bookkeeping(harm.parties(), "the blow has a sequel").seen_by(harm.secrecy())
        });
    }
}

/// GH-NPC-03
fn thug_fate(table: &Table, attack: &AttackInFlight) -> ThugFate {
    let hero = Stats::of(table, attack.attacker);
    let applies = minor_thugs::includes(table, attack.target)
        && hero.character.sheet.superpowered
        && side_of(table, hero.who) == Side::Heroes;
    let has = |quality| forms::has_quality(&attack.form, quality);
    let unskilled = [
        AttackClass::Melee,
        AttackClass::Hurled,
        AttackClass::LightProjectile,
        AttackClass::Energy,
    ];
    let major = has(Quality::Major)
        || !unskilled.contains(&attack.form.attack_class())
        || !attack.form.power.is_empty()
        || (has(Quality::Muscle)
            && hero
                .powers()
                .any(|(power, _)| power.attack.makes_muscle_major));
    match (applies, major) {
        (false, _) => ThugFate::Unspecified,
        (true, false) => ThugFate::Stunned,
        (true, true) => ThugFate::Unconscious,
    }
}

fn run(cx: &mut Decision, harm: &HarmInFlight) -> Decided {
    let (victim, sequel) = (harm.victim, harm.sequel.unwrap_or_default());
    cx.record(SequelBegan { harm: harm.id }, |_| {
        Telling::bookkeeping([victim], "the sequel follows")
    });
    if sequel.fells && harm.damage != Hits::default() {
        // GH-STRIKE-06, GH-R05
        if harm.damage.htk > harm.damage.htc {
            bring_down_to(
                cx,
                victim,
                "critical",
                "a mortal blow",
                Hits {
                    htc: i32::MAX,
                    htk: 0,
                },
            );
        } else {
            bring_down_to(
                cx,
                victim,
                "critical",
                "a knock-out blow",
                Hits {
                    htc: 0,
                    htk: i32::MAX,
                },
            );
        }
    }
    let stunned = STUNNED_THUG_HTC.min(cx.game.character(victim).sheet.max_htc - 1);
    match sequel.thug_fate() {
        ThugFate::Unspecified => {}
        ThugFate::Stunned => bring_down_to(
            cx,
            victim,
            "minor thug",
            "any hit stuns",
            Hits {
                htc: stunned,
                htk: i32::MAX,
            },
        ),
        ThugFate::Unconscious => bring_down_to(
            cx,
            victim,
            "minor thug",
            "a major attack drops them",
            Hits {
                htc: 0,
                htk: i32::MAX,
            },
        ),
    }
    criticals::leave_mark(cx, sequel.critical(), victim)
}

/// Takes off whatever hits a character has above `most`, and says why under `label`.
pub fn bring_down_to(cx: &mut Checking, who: CharacterId, label: &str, why: &str, most: Hits) {
    let hits = cx.game.character(who).hits;
    let excess = Hits {
        htc: hits.htc.saturating_sub(most.htc).max(0),
        htk: hits.htk.saturating_sub(most.htk).max(0),
    };
    if excess != Hits::default() {
        cx.remark(|_| Telling::detail([who], label, why));
        injury::wound(cx, who, excess, 0);
    }
}
