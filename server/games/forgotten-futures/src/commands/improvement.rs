//! Raising skills and learning new ones (FF-IMP-02 to FF-IMP-08).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Refusal, Telling, forbidden};

use super::args::{self, CHARACTER_PHRASE};
use crate::model::limits::MAX_VALUE;
use crate::model::roll_table::divided;
use crate::model::settings;
use crate::model::skills::{self, Skill, TOP_RATING};
use crate::proto::{Improve, Learn};
use crate::rules::bonus;
use crate::rules::training::{self, Training};
use crate::stats::check::Check;
use crate::stats::values;
use crate::{Checking, Decision, ForgottenFutures, stats};

/// The skills that cannot simply be picked up, and what each takes (FF-IMP-06).
pub const DIFFICULT: [(&str, &str); 5] = [
    ("doctor", "years at a medical school"),
    ("martial-arts", "years with an instructor"),
    ("medium", "something in the story that wakes the gift"),
    ("pilot", "months of training"),
    ("thief", "months with an instructor"),
];

pub const SKILL: Arg = Arg::positional("skill", "SKILL", "The skill").one_of(args::skill_keys);
// The most that these two can be depends on the character.
const DIFFICULTY: Arg<i32> = Arg::flag(
    "difficulty",
    "N",
    "The referee's easier difficulty, which costs double itself",
)
.number("The difficulty");
const RATING: Arg<i32> = Arg::flag(
    "rating",
    "N",
    "With `setting below-base on`, a lower first rating",
)
.number("The rating");
pub const TRAINED: Arg<bool> = Arg::switch(
    "trained",
    "The referee says that they have had what a difficult skill takes",
);
const ARREST: Arg<i32> = Arg::flag(
    "arrest",
    "DIFFICULTY",
    "For Thief: a luck roll to stay out of prison while learning",
)
.between("The risk of arrest", 1, MAX_VALUE as i64);

pub const IMPROVE: Verb = Verb {
    name: "improve",
    arguments: &[CHARACTER_PHRASE.parameter, SKILL.parameter],
    flags: &[],
    summary: "Pay a skill's next rating in bonus points, and roll to reach it; once an adventure",
    example: "improve \"Lady Janet\" scientist",
    reads: Reads::Command(|words| {
        Ok(Improve {
            character: words.text(&CHARACTER_PHRASE),
            skill: words.text(&SKILL),
        }
        .into())
    }),
};

pub const LEARN: Verb = Verb {
    name: "learn",
    arguments: &[CHARACTER_PHRASE.parameter, SKILL.parameter],
    flags: &[
        DIFFICULTY.parameter,
        RATING.parameter,
        TRAINED.parameter,
        ARREST.parameter,
    ],
    summary: "Pay double a new skill's first rating in bonus points, and roll to gain it; once an adventure",
    example: "learn Gordon driving",
    reads: Reads::Command(|words| {
        let order = Learn {
            character: words.text(&CHARACTER_PHRASE),
            skill: words.text(&SKILL),
            difficulty: words.get(&DIFFICULTY)?,
            rating: words.get(&RATING)?,
            trained: words.has(&TRAINED),
            arrest: words.get(&ARREST)?,
        };
        Ok(order.into())
    }),
};

/// Starts an attempt on a skill that is to reach `rating`.
fn begin(cx: &mut Checking, who: CharacterId, skill: Skill, does: &str, rating: i32) -> Decided {
    let name = cx.name(who).to_owned();
    if skill.is_barred(cx.game.sheet_of(who)) {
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
    cx.remark(|_| Telling::headline([who], format!("{name} tries to {does} {}", skill.label)));
    training::use_try(cx, who, skill.key)
}

impl GameCommand<ForgottenFutures> for Improve {
    type Plan<'a> = Training;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let (who, skill) = (cx.character(&self.character)?, skills::choose(&self.skill)?);
        let Some(before) = skill.rating(cx, cx.game.sheet_of(who)) else {
            let message = format!("{} has no {} skill to raise.", cx.name(who), skill.label);
            return Err(forbidden("FF-IMP-02", message, "`learn` it first."));
        };
        begin(cx, who, skill, "raise", before + 1)?;
        bonus::pay(cx, who, before + 1, "training")?;
        let difficulty = before + i32::from(!cx.settings.is_on(&settings::IMPROVE_AGAINST_CURRENT));
        Ok(Training {
            who,
            skill,
            difficulty,
            before,
            after: before + 1,
        })
    }

    fn apply(&self, training: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        training.roll(cx)
    }
}

impl GameCommand<ForgottenFutures> for Learn {
    type Plan<'a> = Training;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let (who, skill) = (cx.character(&self.character)?, skills::choose(&self.skill)?);
        bonus::by_leave(cx, "allow a new skill")?;
        if self.trained || self.difficulty.is_some() || self.arrest.is_some() {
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
        if let Some(takes) = training.filter(|_| !self.trained) {
            return Err(forbidden(
                "FF-IMP-06",
                format!("{} takes {takes}.", skill.label),
                "Once they have had that, the referee adds --trained.",
            ));
        }
        let rating = match self.rating {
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
            self.difficulty.unwrap_or(rating),
            1,
            rating,
        )?;
        let arrest = self.arrest.map(|risk| ARREST.checked(risk)).transpose()?;
        if arrest.is_some() && skill.key != skills::THIEF.key {
            return Err(forbidden(
                "FF-IMP-06",
                "Only learning to be a Thief risks arrest.",
                "Leave out --arrest.",
            ));
        }
        begin(cx, who, skill, "learn", rating)?;
        bonus::pay(cx, who, 2 * difficulty, "training")?;
        Ok(Training {
            who,
            skill,
            difficulty,
            before: 0,
            after: rating,
        })
    }

    fn apply(&self, training: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        if let Some(risk) = self.arrest {
            let luck = stats::skills::average(cx.game.sheet_of(training.who), skills::SOUL);
            let verdicts = ["not caught", "arrested, and learns nothing"];
            if !Check::new("luck", training.who, &luck, &values::difficulty(risk))
                .settle(cx, verdicts)?
            {
                return Ok(());
            }
        }
        training.roll(cx)
    }
}

fn below_base(cx: &Checking, who: CharacterId, skill: Skill, rating: i32) -> Decided<i32> {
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
