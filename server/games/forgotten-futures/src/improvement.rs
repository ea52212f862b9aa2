//! Raising skills and learning new ones (FF-IMP-02 to FF-IMP-08).

use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, forbidden};

use crate::check::{self, Check};
use crate::odds::divided;
use crate::proto::{Improve, Learn, TryUsed};
use crate::skills::{self, Skill, TOP_RATING};
use crate::values::MAX_VALUE;
use crate::{Decision, bonus, settings, sheet, subjects, wounds};

/// The skills that cannot simply be picked up, and what each takes (FF-IMP-06).
const DIFFICULT: [(&str, &str); 5] = [
    ("doctor", "years at a medical school"),
    ("martial-arts", "years with an instructor"),
    ("medium", "something in the story that wakes the gift"),
    ("pilot", "months of training"),
    ("thief", "months with an instructor"),
];
/// The roll that bars a skill for ever.
const PEAKED: i32 = 12;

pub const IMPROVE: Verb = Verb {
    name: "improve",
    takes: "NAME... SKILL",
    flags: &[],
    summary: "Pay a skill's next rating in bonus points, and roll to reach it; once an adventure",
    example: "improve \"Lady Janet\" scientist",
    reads: Reads::Command(|words| {
        let (character, skill) = words.rest_and_last();
        Ok(Improve { character, skill }.into())
    }),
};

#[rustfmt::skip]
pub const LEARN: Verb = Verb {
    name: "learn",
    takes: "NAME... SKILL",
    flags: &[
        Flag::value("difficulty", "N", "The referee's easier difficulty, which costs double itself"),
        Flag::value("rating", "N", "With `setting below-base on`, a lower first rating"),
        Flag::switch("trained", "The referee says that they have had what a difficult skill takes"),
        Flag::value("arrest", "DIFFICULTY", "For Thief: a luck roll to stay out of prison while learning"),
    ],
    summary: "Pay double a new skill's first rating in bonus points, and roll to gain it; once an adventure",
    example: "learn Gordon driving",
    reads: Reads::Command(|words| {
        let (character, skill) = words.rest_and_last();
        let order = Learn {
            character,
            skill,
            difficulty: words.number("difficulty")?,
            rating: words.number("rating")?,
            trained: words.has("trained"),
            arrest: words.number("arrest")?,
        };
        Ok(order.into())
    }),
};

/// Uses this adventure's one try at something.
pub fn use_try(cx: &mut Decision, who: CharacterId, key: &str) -> Decided {
    wounds::able(cx, who)?;
    cx.no_fight_is_running()?;
    if cx.game.character(who).tried.contains(key) {
        let message = format!(
            "{} has had their one try at `{key}` in this adventure.",
            cx.name(who)
        );
        cx.unless_forced(forbidden(
            "FF-IMP-04",
            message,
            "The referee's `adventure end` allows another.",
        ))?;
    }
    let telling = Telling::bookkeeping([who], format!("this adventure's try at {key}"))
        .seen_by(Secrecy::Sheet(who));
    cx.record(
        TryUsed {
            character: who.0,
            skill: key.to_owned(),
        },
        telling,
    );
    Ok(())
}

/// Starts an attempt on a skill that is to reach `rating`.
fn begin(cx: &mut Decision, who: CharacterId, skill: Skill, does: &str, rating: i32) -> Decided {
    let name = cx.name(who).to_owned();
    if cx
        .game
        .sheet_of(who)
        .barred
        .iter()
        .any(|barred| barred == skill.key)
    {
        let message = format!(
            "A 12 has shown that {name} will get no further with {}.",
            skill.label
        );
        return Err(forbidden("FF-IMP-04", message, "Try another skill."));
    }
    if rating > TOP_RATING {
        let message = format!("No skill goes over {TOP_RATING}.");
        return Err(forbidden("FF-R06", message, "Try another skill."));
    }
    cx.remark(Telling::headline(
        [who],
        format!("{name} tries to {does} {}", skill.label),
    ));
    use_try(cx, who, skill.key)
}

pub fn decide_improve(cx: &mut Decision, order: &Improve) -> Decided {
    let (who, skill) = (
        cx.character(&order.character)?,
        skills::choose(&order.skill)?,
    );
    let Some(before) = skill.rating(cx, cx.game.sheet_of(who)) else {
        let message = format!("{} has no {} skill to raise.", cx.name(who), skill.label);
        return Err(forbidden("FF-IMP-02", message, "`learn` it first."));
    };
    begin(cx, who, skill, "raise", before + 1)?;
    bonus::pay(cx, who, before + 1, "training")?;
    let difficulty = before + i32::from(!cx.settings.is_on(&settings::IMPROVE_AGAINST_CURRENT));
    roll(cx, who, skill, difficulty, [before, before + 1])
}

pub fn decide_learn(cx: &mut Decision, order: &Learn) -> Decided {
    let (who, skill) = (
        cx.character(&order.character)?,
        skills::choose(&order.skill)?,
    );
    bonus::by_leave(cx, "allow a new skill")?;
    if order.trained || order.difficulty.is_some() || order.arrest.is_some() {
        cx.only_a_referee_can("set the terms of a new skill")?;
    }
    let sheet = cx.game.sheet_of(who);
    if skill.rating(cx, sheet).is_some() {
        let message = format!("{} has {} already.", cx.name(who), skill.label);
        return Err(forbidden("FF-IMP-03", message, "`improve` raises it."));
    }
    let training = DIFFICULT
        .iter()
        .find(|(key, _)| *key == skill.key)
        .map(|(_, takes)| *takes);
    if let Some(takes) = training.filter(|_| !order.trained) {
        return Err(forbidden(
            "FF-IMP-06",
            format!("{} takes {takes}.", skill.label),
            "Once they have had that, the referee adds --trained.",
        ));
    }
    let rating = match order.rating {
        Some(_) if training.is_some() => {
            return Err(forbidden(
                "FF-IMP-08",
                "A difficult skill cannot be learned under its base.",
                "Leave out --rating.",
            ));
        }
        Some(rating) => below_base(cx, who, skill, rating)?,
        None => skill.base(sheet) + 1,
    };
    let difficulty = Refusal::unless_within(
        "The difficulty",
        order.difficulty.unwrap_or(rating),
        1,
        rating,
    )?;
    let arrest = order
        .arrest
        .map(|risk| Refusal::unless_within("The risk of arrest", risk, 1, MAX_VALUE))
        .transpose()?;
    if arrest.is_some() && skill.key != skills::THIEF.key {
        return Err(forbidden(
            "FF-IMP-06",
            "Only learning to be a Thief risks arrest.",
            "Leave out --arrest.",
        ));
    }
    begin(cx, who, skill, "learn", rating)?;
    bonus::pay(cx, who, 2 * difficulty, "training")?;
    if let Some(risk) = arrest {
        let luck = skills::average(cx.game.sheet_of(who), skills::SOUL);
        if !Check::new("luck", who, &luck, &check::difficulty(risk))
            .settle(cx, ["not caught", "arrested, and learns nothing"])?
        {
            return Ok(());
        }
    }
    roll(cx, who, skill, difficulty, [0, rating])
}

fn below_base(cx: &Decision, who: CharacterId, skill: Skill, rating: i32) -> Decided<i32> {
    if !cx.settings.is_on(&settings::BELOW_BASE) {
        return Err(forbidden(
            "FF-IMP-08",
            "A new skill starts at 1 over its base.",
            "Leave out --rating, or turn on `setting below-base`.",
        ));
    }
    let sheet = cx.game.sheet_of(who);
    Refusal::unless_within("The rating", rating, 1, skill.base(sheet))?;
    let is_under = |skill: &&Skill| {
        skill
            .rating(cx, sheet)
            .is_some_and(|rating| rating < skill.base(sheet))
    };
    let most = divided(sheet.mind, 2);
    if rating < skill.base(sheet) && skills::ALL.iter().filter(is_under).count() as i32 >= most {
        let message = format!(
            "{} can have only {most} skills under their bases.",
            cx.name(who)
        );
        return Err(forbidden(
            "FF-IMP-08",
            message,
            "`improve` one of them first.",
        ));
    }
    Ok(rating)
}

/// Neither wounds nor bonus points touch this roll (FF-R06).
fn roll(
    cx: &mut Decision,
    who: CharacterId,
    skill: Skill,
    difficulty: i32,
    [before, after]: [i32; 2],
) -> Decided {
    let mut sheet = cx.game.sheet_of(who).clone();
    let (aptitude, difficulty) = (skill.aptitude(&sheet), check::difficulty(difficulty));
    let rolled = Check::new("training", who, &aptitude, &difficulty).roll(cx)?;
    let (succeeded, peaked) = (rolled.succeeded(), rolled.total() == PEAKED);
    rolled.tell(cx, if succeeded { "success" } else { "failure" }, true);
    let text = if succeeded {
        skills::write(&mut sheet.skills, skill.key, after);
        subjects::allow_for_growth(&mut sheet, skill, before, after);
        format!("{} {before} → {after}", skill.label)
    } else if peaked {
        sheet.barred.push(skill.key.to_owned());
        format!("will never get further with {}", skill.label)
    } else {
        return Ok(());
    };
    sheet::write(cx, who, sheet, Telling::detail([who], cx.name(who), text))
}
