//! Getting better: by rest as the clock moves, and by treatment.

mod record;
pub mod rest;
pub mod treatment;

use longbox_rules::{CharacterId, Secrecy, Sheet, Telling};

pub use record::{Convalescence, patient_of};

use crate::Decision;
use crate::character::Character;
use crate::figures::Figures;
use crate::harm::{conditions, extra_hits, injury};
use crate::proto::{Condition, Hits, Recovered, Remedy};

/// What a character lacks of their full hits.
pub fn missing(character: &Character) -> Hits {
    extra_hits::total([missing_own(character), character.extra_hits_lost])
}

fn missing_own(character: &Character) -> Hits {
    Hits {
        htc: (character.sheet.max_htc - character.hits.htc).max(0),
        htk: (character.sheet.max_htk - character.hits.htk).max(0),
    }
}

/// Gives back hits, up to the maximum (GH-INJ-05), and brings conditions up to date. `working` says
/// where they come from.
pub fn restore(cx: &mut Decision, who: CharacterId, remedy: Remedy, gain: Hits, working: &str) {
    let patient = cx.game.character(who);
    let (before, missing) = (patient.hits, missing_own(patient));
    let after = Hits {
        htc: before.htc + gain.htc.min(missing.htc),
        htk: before.htk + gain.htk.min(missing.htk),
    };
    let surplus = extra_hits::less(gain, missing);
    let heals_extra = extra_hits::less(patient.extra_hits_lost, surplus) != patient.extra_hits_lost;
    let otherwise = if heals_extra {
        "to extra hits"
    } else {
        "no better"
    };
    let change = injury::changes(before, after).unwrap_or_else(|| otherwise.to_owned());
    let recovered = Recovered {
        character: who.0,
        remedy: remedy.into(),
        before: Some(before),
        after: Some(after),
    };
    let telling = Telling::detail([who], cx.name(who), format!("{working}: {change}"));
    cx.record(recovered, telling.seen_by(Secrecy::Sheet(who)));
    extra_hits::heal(cx, who, surplus);
    conditions::reassess(cx, who);
}

pub fn show(owner: Figures, sheet: &mut Sheet) {
    sheet.section("Recovery");
    sheet.field(
        "recovery-modifier",
        "Recovery Modifier",
        rest::modifier(owner),
    );
    sheet.field("recovery", "Recovery", describe(owner.character));
}

/// Where a character's recovery stands.
fn describe(character: &Character) -> String {
    let state = character.convalescence;
    let hospitalised = character.is(Condition::Hospitalised);
    let notes = [
        (state.must_rally, "must roll under Vigour at 0 HTC"),
        (state.had_stimulant, "has had a stimulant"),
        (state.had_first_aid, "has had first aid"),
        (hospitalised && state.in_hospital, "in hospital"),
        (hospitalised && !state.in_hospital, "needs a hospital"),
    ];
    let notes = notes.iter().filter(|(holds, _)| *holds);
    notes.map(|(_, note)| *note).collect::<Vec<_>>().join(", ")
}

fn htc(htc: i32) -> Hits {
    Hits { htc, htk: 0 }
}

fn htk(htk: i32) -> Hits {
    Hits { htc: 0, htk }
}
