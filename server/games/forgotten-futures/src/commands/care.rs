//! First aid, doctors, and the wounds that get neither (FF-WOUND-03, FF-WOUND-04, FF-R19).

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Sum, forbidden};

use super::args::{BONUS, CHARACTER_PHRASE, UNTRAINED};
use super::tasks;
use crate::model::{harm, skills};
use crate::proto::{Acted, Harm, Treat, Worsen, Wound};
use crate::rules::{actions, recovery, wounds};
use crate::stats::check::Check;
use crate::stats::reach;
use crate::stats::values::Faculty;
use crate::stats::wounds::{difficulty, healing_skill, treatable};
use crate::{Checking, Decision, ForgottenFutures, text};

pub const HEALER: Arg = Arg::positional("healer", "HEALER", "Who gives the care").character();
pub const PATIENT: Arg = Arg::positional("patient", "PATIENT", "Who gets it; otherwise the healer")
    .character()
    .optional();
const WOUND: Arg<Harm> = Arg::flag("wound", "BOX", "Which wound: B, F, I or C")
    .one_of(|| harm::BOXES.map(harm::letter).into())
    .read_by(|_, word| harm::read(word));
const ANYONE: Arg = CHARACTER_PHRASE.optional();

pub const FIRST_AID: Verb = Verb {
    name: skills::FIRST_AID.key,
    arguments: &[HEALER.parameter, PATIENT.parameter],
    flags: &[WOUND.parameter, BONUS.parameter, UNTRAINED.parameter],
    summary: "Roll First Aid to stabilise the worst wound that needs it; one try on each",
    example: "first-aid \"Lady Janet\" Fred",
    reads: Reads::Command(|words| read_treat(words, false)),
};

pub const DOCTOR: Verb = Verb {
    name: skills::DOCTOR.key,
    summary: "Roll Doctor to stabilise a wound and halve its recovery periods; one try on each",
    example: "doctor Watson Fred",
    reads: Reads::Command(|words| read_treat(words, true)),
    ..FIRST_AID
};

pub const WORSEN: Verb = Verb {
    name: "worsen",
    arguments: &[ANYONE.parameter],
    flags: &[WOUND.parameter],
    summary: "Roll for each wound that nobody has stabilised to get worse: one person's, or everyone's",
    example: "worsen Fred",
    reads: Reads::Command(|words| {
        Ok(Worsen {
            character: words.text(&ANYONE),
            wound: words.value(&WOUND)?.into(),
        }
        .into())
    }),
};

fn read_treat(words: &Words, doctor: bool) -> Decided<Action> {
    let order = Treat {
        healer: words.text(&HEALER),
        patient: words.text(&PATIENT),
        doctor,
        wound: words.value(&WOUND)?.into(),
        bonus: words.value(&BONUS)?,
        untrained: words.has(&UNTRAINED),
    };
    Ok(order.into())
}

pub struct Treatment {
    healer: CharacterId,
    patient: CharacterId,
    /// With this try marked on it.
    wound: Wound,
    attack: Sum,
    defence: Sum,
}

impl GameCommand<ForgottenFutures> for Treat {
    type Plan<'a> = Treatment;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.healer)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let healer = cx.character(&self.healer)?;
        let patient = if self.patient.is_empty() {
            healer
        } else {
            cx.character(&self.patient)?
        };
        let skill = healing_skill(self.doctor);
        wounds::require_alive(cx, patient)?;
        let Some((mut wound, attempt)) = treatable(cx, healer, patient, self.doctor, self.wound())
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
        if let Some(objection) = reach::cannot_tend(cx, healer, patient) {
            cx.unless_forced(objection)?;
        }
        cx.appear_to(healer, &[patient]);
        actions::require_action(cx, healer, false)?;
        let acted = Acted {
            character: healer.0,
            ..Acted::default()
        };
        cx.record(acted, |table| {
            text::wounds::tended(table, healer, patient, wound.harm())
        });
        let mut defence = difficulty(cx, &wound);
        let attack = tasks::attempt(
            cx,
            healer,
            &Faculty::Skill(skill),
            self.bonus,
            self.untrained,
            &mut defence,
        )?;
        wound.tried.push(attempt);
        Ok(Treatment {
            healer,
            patient,
            wound,
            attack,
            defence,
        })
    }

    fn apply(&self, treatment: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let Treatment {
            healer,
            patient,
            mut wound,
            attack,
            defence,
        } = treatment;
        let check = Check {
            opponent: Some(patient),
            ..Check::new("task", healer, &attack, &defence)
        };
        if check.settle(cx, ["stabilised", "no help"])? {
            if wound.harm() == Harm::Critical && !wound.stabilised {
                (wound.since, wound.head_start) = (cx.game.clock, 0);
            }
            wound.stabilised = true;
            wound.doctored |= self.doctor;
        }
        recovery::update(cx, patient, &wound);
        Ok(())
    }
}

impl GameCommand<ForgottenFutures> for Worsen {
    type Plan<'a> = Vec<(CharacterId, Wound)>;

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let mut patients = match self.character.as_str() {
            "" => cx.cast.ids(),
            name => vec![cx.character(name)?],
        };
        patients.retain(|&who| !cx.game.character(who).health.dead);
        let is_at_risk = |wound: &&Wound| {
            !wound.stabilised
                && wound.harm() != Harm::Bruise
                && [Harm::Unspecified, wound.harm()].contains(&self.wound())
        };
        let mut at_risk = Vec::new();
        for who in patients {
            // The worst go first, so that a wound which has just got worse is not rolled for again.
            let wounds = cx.game.character(who).health.wounds.iter().rev();
            at_risk.extend(wounds.filter(is_at_risk).map(|wound| (who, wound.clone())));
        }
        if at_risk.is_empty() {
            return Err(forbidden(
                "FF-WOUND-04",
                "No such wound can get worse.",
                "Bruises and stabilised wounds never do.",
            ));
        }
        Ok(at_risk)
    }

    fn apply(&self, at_risk: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for (who, wound) in at_risk {
            // An earlier wound may just have killed them.
            if !cx.game.character(who).health.dead {
                recovery::worsen(cx, who, &wound)?;
            }
        }
        Ok(())
    }
}
