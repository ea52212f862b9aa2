//! First aid, doctors, worsening and recovery (FF-WOUND-03 to FF-WOUND-06, FF-R18, FF-R19).

use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Secrecy, Sum, Telling, forbidden};

use super::{BOXES, clear, kill, mark, name};
use crate::check::Check;
use crate::clock::{self, DAY};
use crate::proto::{CareTried, Harm, Treat, Worsen, Wound, WoundChanged};
use crate::skills::{DOCTOR, FIRST_AID};
use crate::values::{self, Faculty};
use crate::{Decision, Table, combat, settings, tasks};

const WOUND: Flag = Flag::value("wound", "BOX", "Which wound: B, F, I or C");

pub const FIRST_AID_VERB: Verb = Verb {
    name: FIRST_AID.key,
    takes: "HEALER [PATIENT]",
    flags: &[WOUND, tasks::BONUS, tasks::UNTRAINED],
    summary: "Roll First Aid to stabilise the worst wound that needs it; one try on each",
    example: "first-aid \"Lady Janet\" Fred",
    reads: Reads::Command(|words| Ok(read_treat(words, false)?.into())),
};

pub const DOCTOR_VERB: Verb = Verb {
    name: DOCTOR.key,
    summary: "Roll Doctor to stabilise a wound and halve its recovery periods; one try on each",
    example: "doctor Watson Fred",
    reads: Reads::Command(|words| Ok(read_treat(words, true)?.into())),
    ..FIRST_AID_VERB
};

pub const WORSEN: Verb = Verb {
    name: "worsen",
    takes: "[NAME...]",
    flags: &[WOUND],
    summary: "Roll for each wound that nobody has stabilised to get worse: one person's, or everyone's",
    example: "worsen Fred",
    reads: Reads::Command(|words| {
        Ok(Worsen {
            character: words.rest(0),
            wound: read_wound(words)?.into(),
        }
        .into())
    }),
};

fn read_wound(words: &Words) -> Decided<Harm> {
    if words.has("wound") {
        super::read(&words.text("wound"))
    } else {
        Ok(Harm::Unspecified)
    }
}

fn read_treat(words: &Words, doctor: bool) -> Decided<Treat> {
    Ok(Treat {
        healer: words.argument(0),
        patient: words.argument(1),
        doctor,
        wound: read_wound(words)?.into(),
        bonus: words.number("bonus")?.unwrap_or(0),
        untrained: words.has("untrained"),
    })
}

fn difficulty(table: &Table, wound: &Wound) -> Sum {
    Sum::of(
        name(wound.harm()),
        table.settings.number(&super::row(wound.harm()).difficulty),
    )
}

/// When a wound is next rolled for or clears. A critical one has no time until it is stabilised.
pub fn due(table: &Table, wound: &Wound) -> Option<u64> {
    let days = table
        .settings
        .number(&super::row(wound.harm()).days)
        .unsigned_abs();
    let period = u64::from(days) * DAY / (1 + u64::from(wound.doctored));
    let mending = wound.stabilised || wound.harm() != Harm::Critical;
    wound
        .clears_at
        .or(mending.then(|| wound.since.saturating_add(period)))
}

/// The worst wound that a healer could still help, among those `wanted`.
pub fn treatable(
    table: &Table,
    healer: CharacterId,
    patient: CharacterId,
    doctor: bool,
    wanted: Harm,
) -> Option<(Wound, CareTried)> {
    let skill = if doctor { DOCTOR } else { FIRST_AID };
    let attempt = CareTried {
        skill: skill.key.to_owned(),
        healer: healer.0,
    };
    let health = &table.game.character(patient).health;
    let found = health.wounds.iter().rfind(|wound| {
        [Harm::Unspecified, wound.harm()].contains(&wanted)
            && !(if doctor {
                wound.doctored
            } else {
                wound.stabilised
            })
            && !wound.tried.contains(&attempt)
    });
    found
        .filter(|_| !health.dead)
        .map(|wound| (wound.clone(), attempt))
}

pub fn decide_treat(cx: &mut Decision, order: &Treat) -> Decided {
    let healer = cx.character(&order.healer)?;
    let patient = if order.patient.is_empty() {
        healer
    } else {
        cx.character(&order.patient)?
    };
    let skill = if order.doctor { DOCTOR } else { FIRST_AID };
    super::alive(cx, patient)?;
    let Some((mut wound, attempt)) = treatable(cx, healer, patient, order.doctor, order.wound())
    else {
        let message = format!(
            "{} has no such wound that {}'s {} can still help.",
            cx.name(patient),
            cx.name(healer),
            skill.label
        );
        return Err(forbidden(
            "FF-R19",
            message,
            "Each healer has one try on a wound with each skill.",
        ));
    };
    cx.appear_to(healer, &[patient]);
    let whose = if patient == healer {
        "their own".to_owned()
    } else {
        format!("{}'s", cx.name(patient))
    };
    let text = format!("{} tends {whose} {}", cx.name(healer), name(wound.harm()));
    combat::deeds::use_action(cx, healer, Telling::headline([healer, patient], text))?;
    let mut defence = difficulty(cx, &wound);
    let attack = tasks::attempt(
        cx,
        healer,
        &Faculty::Skill(skill),
        order.bonus,
        order.untrained,
        &mut defence,
    )?;
    let check = Check {
        opponent: Some(patient),
        ..Check::new("task", healer, &attack, &defence)
    };
    wound.tried.push(attempt);
    if check.settle(cx, ["stabilised", "no help"])? {
        if wound.harm() == Harm::Critical && !wound.stabilised {
            wound.since = cx.game.clock;
        }
        wound.stabilised = true;
        wound.doctored |= order.doctor;
    }
    update(cx, patient, wound);
    Ok(())
}

/// `stabilised, with a roll to heal in 7 days`.
pub fn outlook(table: &Table, wound: &Wound) -> String {
    let care = match (wound.doctored, wound.stabilised) {
        (true, _) => "under a doctor",
        (_, true) => "stabilised",
        _ => "not stabilised",
    };
    match (due(table, wound), wound.clears_at) {
        (Some(time), Some(_)) => format!("{care}; clears {}", clock::when(table, time)),
        (Some(time), None) => format!("{care}; a roll to heal {}", clock::when(table, time)),
        (None, _) => format!("{care}, and cannot heal until it is"),
    }
}

fn update(cx: &mut Decision, who: CharacterId, wound: Wound) {
    let text = format!("{}: {}", name(wound.harm()), outlook(cx, &wound));
    let telling = Telling::detail([who], cx.name(who), text).seen_by(Secrecy::Sheet(who));
    cx.record(
        WoundChanged {
            character: who.0,
            wound: Some(wound),
        },
        telling,
    );
}

pub fn decide_worsen(cx: &mut Decision, order: &Worsen) -> Decided {
    let patients = match order.character.as_str() {
        "" => cx.roster.iter().map(|found| found.id).collect(),
        name => vec![cx.character(name)?],
    };
    let mut rolled = false;
    for who in patients {
        // The worst go first, so that a wound which has just got worse is not rolled for again.
        for wound in cx
            .game
            .character(who)
            .health
            .wounds
            .clone()
            .into_iter()
            .rev()
        {
            let at_risk = !wound.stabilised
                && wound.harm() != Harm::Bruise
                && !cx.game.character(who).health.dead;
            if at_risk && [Harm::Unspecified, wound.harm()].contains(&order.wound()) {
                worsen(cx, who, &wound)?;
                rolled = true;
            }
        }
    }
    if rolled {
        return Ok(());
    }
    Err(forbidden(
        "FF-WOUND-04",
        "No such wound can get worse.",
        "Bruises and stabilised wounds never do.",
    ))
}

fn worsen(cx: &mut Decision, who: CharacterId, wound: &Wound) -> Decided {
    cx.remark(Telling::headline(
        [who],
        format!("{}'s {} goes untended", cx.name(who), name(wound.harm())),
    ));
    let (body, difficulty) = (values::body(cx, who), difficulty(cx, wound));
    let worse = if cx.settings.is_on(&settings::WORSENING_AS_PRINTED) {
        Check {
            defends: true,
            ..Check::new("worsening", who, &difficulty, &body)
        }
        .settle(cx, ["worse", "no worse"])?
    } else {
        !Check::new("worsening", who, &body, &difficulty).settle(cx, ["no worse", "worse"])?
    };
    match BOXES.into_iter().find(|&kind| kind > wound.harm()) {
        _ if !worse => {}
        Some(next) => {
            clear(cx, who, wound, "turns bad");
            mark(cx, who, next, wound.clears_at);
        }
        None => kill(cx, who, "dies of it"),
    }
    Ok(())
}

/// Settles a wound whose time has come.
pub fn recover(cx: &mut Decision, who: CharacterId, id: u32, after: &str) -> Decided {
    let Some(mut wound) = cx
        .game
        .character(who)
        .health
        .wounds
        .iter()
        .find(|wound| wound.id == id)
        .cloned()
    else {
        return Ok(());
    };
    cx.remark(Telling::headline(
        [who],
        format!(
            "{after}, {}'s {} is due to mend",
            cx.name(who),
            name(wound.harm())
        ),
    ));
    let (body, difficulty) = (values::body(cx, who), difficulty(cx, &wound));
    if wound.clears_at.is_some()
        || Check::new("recovery", who, &body, &difficulty).settle(cx, ["success", "failure"])?
    {
        clear(cx, who, &wound, "heals");
    } else {
        wound.since = cx.game.clock;
        update(cx, who, wound);
    }
    Ok(())
}
