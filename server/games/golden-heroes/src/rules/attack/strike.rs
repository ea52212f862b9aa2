//! The stage at which an attack hits or misses (GH-STRIKE-01).

use longbox_rules::{Decided, Telling};

use super::declare;
use super::strike_roll::{Mark, Strike};
use crate::model::attack::AttackInFlight;
use crate::model::{Checking, Decision, forms};
use crate::proto::{Quality, StrikeRolled};
use crate::rules::pipeline::Stage;

pub const LABEL: &str = "strike";

pub const SUSTAINED: Stage<AttackInFlight> = Stage {
    due: |_, attack| {
        attack.strike.is_none() && forms::has_quality(&attack.form, Quality::Sustained)
    },
    run: |cx, attack| {
        let rolled = StrikeRolled {
            attack: attack.id,
            hit: true,
            ..StrikeRolled::default()
        };
        cx.record(rolled, |_| {
            Telling::detail(attack.parties(), LABEL, "sustained, with no roll").outcome("success")
        });
        Ok(())
    },
    asks: None,
};

pub const STAGE: Stage<AttackInFlight> = Stage {
    due: |_, attack| attack.strike.is_none(),
    run,
    asks: None,
};

fn run(cx: &mut Decision, attack: &AttackInFlight) -> Decided {
    announce(cx, attack);
    let strike = Strike::in_flight(cx, attack, Mark::Body(attack.target));
    let struck = match attack.face {
        Some(shared) => strike.showing(cx, LABEL, shared),
        None => strike.roll(cx, LABEL)?,
    };
    cx.record(struck.for_attack(attack.id), |table| match attack.burst {
        0 => struck.telling(""),
        _ => struck.telling(&format!(" on {}", table.name(attack.target))),
    });
    Ok(())
}

/// An attack of a volley has its headline when its turn comes to be rolled.
pub fn announce(cx: &mut Checking, attack: &AttackInFlight) {
    if attack.in_volley {
        cx.remark(|table| {
            let text = declare::headline(table, attack.parties(), &attack.form);
            Telling::headline(attack.parties(), text)
        });
    }
}
