//! A hypnosis device (GH-POW-cyber-hypnosis): the spell, free, by a Mental Attack (GH-R40).

use longbox_rules::Decided;

use crate::content::powers::magic::hypnosis::STAKES;
use crate::model::Decision;
use crate::model::sum::Sum;
use crate::proto::Contest;
use crate::rules::contest;
use crate::stats::held;
use crate::stats::hooks::power::{OPEN_ENDED, Power};
use crate::stats::hooks::uses::{Call, Targets, Use};

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    uses: &[Use {
        does: "turns a hypnosis device",
        targets: Targets::foes(1, 1),
        perform,
        ..Use::named(
            "hypnotise",
            "GH-POW-cyber-hypnosis",
            "Hypnotise by eye contact, or renew the trance for an hour",
        )
    }],
    ..Power::named("cyber-hypnosis")
};

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let ego = Sum::of("the device's Ego", 8 + 2 * held::grade(&call.held));
    let attack = contest::mental(cx, call.who, call.target(), STAKES.key);
    contest::begin(
        cx,
        Contest {
            attack: ego.terms(),
            ..attack
        },
    );
    Ok(())
}
