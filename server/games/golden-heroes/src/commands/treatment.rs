//! What others can do for the hurt (GH-INJ-06 to GH-INJ-08).

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Refusal, Telling};

use crate::forbidden;
use crate::model::character::Character;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{Admitted, Condition, Hits, Remedy, Treat};
use crate::rules::criticals::hindrances;
use crate::rules::reach;
use crate::rules::recovery::{htc, htk, restore, restore_rolled};
use crate::rules::time::turn;
use crate::stats::hooks::bars::Deed;
use crate::stats::recovery::missing;

const PATIENT: Arg = Arg::positional("character", "NAME", "Who is treated")
    .character()
    .phrase();
const BY: Arg = Arg::flag("by", "NAME", "Who spends an Action on it").character();

pub const STIMULANT: Verb = Verb {
    name: "stimulant",
    arguments: &[PATIENT.parameter],
    flags: &[BY.parameter],
    summary: "Restore 2d6 HTC with smelling salts or the like, once in a recovery",
    example: "stimulant Stalker --by Blaze",
    reads: Reads::Command(|words| Ok(read(words, Remedy::Stimulant))),
};

pub const FIRST_AID: Verb = Verb {
    name: "first-aid",
    arguments: &[PATIENT.parameter],
    flags: &[BY.parameter],
    summary: "Restore 1d6 HTK with prompt, trained help, even to the technically dead",
    example: "first-aid Stalker --by Nurse",
    reads: Reads::Command(|words| Ok(read(words, Remedy::FirstAid))),
};

pub const REVIVE: Verb = Verb {
    name: "revive",
    arguments: &[PATIENT.parameter],
    flags: &[BY.parameter],
    summary: "Bring someone who is technically dead back to 1 HTK",
    example: "revive Stalker --by Blaze",
    reads: Reads::Command(|words| Ok(read(words, Remedy::Revival))),
};

pub const HOSPITAL: Verb = Verb {
    name: "hospital",
    arguments: &[PATIENT.parameter],
    flags: &[],
    summary: "Admit someone who is hospitalised, to regain 1 HTK a day",
    example: "hospital Stalker",
    reads: Reads::Command(|words| Ok(read(words, Remedy::Hospital))),
};

pub const RECOVER: Verb = Verb {
    name: "recover",
    arguments: &[PATIENT.optional().parameter],
    flags: &[],
    summary: "Restore all hits, as between scenarios; with no name, to all the living",
    example: "recover Stalker",
    reads: Reads::Command(|words| Ok(read(words, Remedy::FullRecovery))),
};

fn read(words: &Words, remedy: Remedy) -> Action {
    let order = Treat {
        character: words.text(&PATIENT),
        remedy: remedy.into(),
        helper: words.text(&BY),
    };
    order.into()
}

pub struct Treatment {
    remedy: Remedy,
    rule: &'static str,
    /// These two follow the patient's name.
    happens: &'static str,
    why_not: fn(&Character) -> Option<&'static str>,
    give: fn(&mut Decision, CharacterId) -> Decided,
}

const TREATMENTS: &[Treatment] = &[
    Treatment {
        remedy: Remedy::Stimulant,
        rule: "GH-INJ-06",
        happens: "is given a stimulant",
        why_not: |patient| {
            first_of([
                (
                    patient.is(Condition::TechnicallyDead),
                    "must be revived first",
                ),
                (missing(patient).htc == 0, "has lost no HTC"),
                (
                    patient.convalescence.had_stimulant,
                    "has had a stimulant in this recovery",
                ),
            ])
        },
        give: |cx, who| {
            let dice = cx.roll(who, "stimulant", 2, 6)?;
            let hits = [dice.total(), missing(cx.game.character(who)).htc].map(htc);
            restore_rolled(cx, who, Remedy::Stimulant, hits, dice);
            Ok(())
        },
    },
    Treatment {
        remedy: Remedy::FirstAid,
        rule: "GH-INJ-06",
        happens: "is given first aid",
        why_not: |patient| {
            first_of([
                (missing(patient).htk == 0, "has lost no HTK"),
                (
                    patient.convalescence.had_first_aid,
                    "has had first aid for these wounds",
                ),
            ])
        },
        give: |cx, who| {
            let dice = cx.roll(who, "first aid", 1, 6)?;
            let hits = [dice.total(), missing(cx.game.character(who)).htk].map(htk);
            restore_rolled(cx, who, Remedy::FirstAid, hits, dice);
            Ok(())
        },
    },
    Treatment {
        remedy: Remedy::Revival,
        rule: "GH-INJ-08",
        happens: "is revived",
        why_not: |patient| {
            (!patient.is(Condition::TechnicallyDead)).then_some("is not technically dead")
        },
        give: |cx, who| {
            let gain = (1 - cx.game.character(who).hits.htk).max(0);
            restore(cx, who, Remedy::Revival, htk(gain), "revival");
            Ok(())
        },
    },
    Treatment {
        remedy: Remedy::Hospital,
        rule: "GH-INJ-07",
        happens: "is taken to hospital",
        why_not: |patient| {
            first_of([
                (!patient.is(Condition::Hospitalised), "is not hospitalised"),
                (patient.convalescence.in_hospital, "is already in hospital"),
            ])
        },
        give: |cx, who| {
            cx.record(Admitted { character: who.0 }, |table| {
                Telling::detail([who], table.name(who), "will regain 1 HTK a day")
            });
            Ok(())
        },
    },
    Treatment {
        remedy: Remedy::FullRecovery,
        rule: "GH-INJ-05",
        happens: "recovers",
        why_not: |patient| (missing(patient) == Hits::default()).then_some("is unhurt"),
        give: |cx, who| {
            recover_fully(cx, who);
            Ok(())
        },
    },
];

fn first_of<const N: usize>(reasons: [(bool, &'static str); N]) -> Option<&'static str> {
    reasons
        .into_iter()
        .find_map(|(holds, why)| holds.then_some(why))
}

pub enum Patients {
    Everyone,
    One {
        who: CharacterId,
        helper: Option<CharacterId>,
        treatment: &'static Treatment,
    },
}

impl GameCommand<GoldenHeroes> for Treat {
    type Plan<'a> = Patients;

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let found = TREATMENTS.iter().find(|row| row.remedy == self.remedy());
        let treatment = found.ok_or_else(|| {
            let hint = "Use a stimulant, first aid, revival, hospital or a full recovery.";
            Refusal::bad_value("That is not a treatment.", hint)
        })?;
        cx.no_prompt_open()?;
        if self.character.is_empty() && treatment.remedy == Remedy::FullRecovery {
            return Ok(Patients::Everyone);
        }
        let who = cx.character(&self.character)?;
        let helper = match self.helper.as_str() {
            "" => None,
            name => Some(cx.character(name)?),
        };
        if let Some(objection) = objection(cx, who, treatment) {
            cx.unless_forced(objection)?;
        }
        if let Some(helper) = helper {
            if let Some(objection) = reach::objection(cx, helper, who.into(), treatment.rule) {
                cx.unless_forced(objection)?;
            }
            turn::act(cx, helper, Deed::Handle, Frames::ACTION)?;
        }
        Ok(Patients::One {
            who,
            helper,
            treatment,
        })
    }

    fn apply(&self, patients: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let Patients::One {
            who,
            helper,
            treatment,
        } = patients
        else {
            recover_everyone(cx);
            return Ok(());
        };
        if let Some(helper) = helper {
            cx.appear_to(helper, &[who]);
        }
        cx.remark(|table| {
            let by = helper.map_or(String::new(), |helper| {
                format!(" by {}", table.name(helper))
            });
            let text = format!("{} {}{by}", table.name(who), treatment.happens);
            Telling::headline(helper.into_iter().chain([who]), text)
        });
        (treatment.give)(cx, who)
    }
}

fn objection(table: &Table, who: CharacterId, treatment: &Treatment) -> Option<Refusal> {
    let patient = table.game.character(who);
    let (rule, why) = if patient.is(Condition::Dead) {
        ("GH-INJ-08", "is dead")
    } else if patient.sheet.robot && treatment.remedy != Remedy::FullRecovery {
        ("GH-NPC-06", "is a robot, which only `recover` repairs")
    } else {
        (treatment.rule, (treatment.why_not)(patient)?)
    };
    let message = format!("{} {why}.", table.name(who));
    Some(forbidden(
        rule,
        message,
        "`sheet` shows how their recovery stands.",
    ))
}

/// Restores all the living, as is usual between scenarios (GH-INJ-05).
pub fn recover_everyone(cx: &mut Checking) {
    cx.remark(|_| Telling::headline([], "Everyone recovers"));
    let everyone: Vec<CharacterId> = cx.cast.iter().map(|found| found.id).collect();
    for who in everyone {
        let patient = cx.game.character(who);
        if patient.hits.htk > 0 && missing(patient) != Hits::default() {
            recover_fully(cx, who);
        } else {
            hindrances::refit(cx, who);
        }
    }
}

fn recover_fully(cx: &mut Checking, who: CharacterId) {
    hindrances::refit(cx, who);
    let gain = missing(cx.game.character(who));
    restore(cx, who, Remedy::FullRecovery, gain, "full recovery");
}
