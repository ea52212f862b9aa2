//! Adding people, creatures and things from a finished sheet.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::shared::{BENCHED, COUNT, HIDDEN, SIDE, read_count};
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Enrolment, GameCommand};

use super::args;
use crate::model::limits::MAX_VALUE;
use crate::model::{armour, harm, skills};
use crate::proto::{AddCharacter, CharacterSheet, Harm, Rating, Suit};
use crate::rules::{bonus, sheet};
use crate::{Checking, Decision, ForgottenFutures, stats, text};

/// What a characteristic is if it is not given.
const AVERAGE: i32 = 3;

const NAME: Arg = Arg::positional("name", "NAME", "What they are called").phrase();
const BODY: Arg<i32> = characteristic("body", "BODY", "BODY; each of the three is 3 unless given");
const MIND: Arg<i32> = characteristic("mind", "MIND", "MIND");
const SOUL: Arg<i32> = characteristic("soul", "SOUL", "SOUL");
const SKILL: Arg<Rating> = Arg::flag("skill", "SKILL", "A skill and its rating, as in marksman:6")
    .compound()
    .suggesting(args::skill_keys)
    .read_by(|_, word| skills::read_rating(word, None))
    .repeated()
    .commas();
const LANGUAGE: Arg = Arg::flag("language", "NAME", "A language known")
    .repeated()
    .commas();
const FIELD: Arg = Arg::flag("field", "NAME", "A field of scholarship")
    .repeated()
    .commas();
const WEAPON: Arg = Arg::flag(
    "weapon",
    "WEAPON",
    "A weapon carried; the first is the usual attack",
)
.one_from(args::weapons)
.repeated()
.commas();
const ARMOUR: Arg<Rating> = Arg::flag(
    "armour",
    "ARMOUR",
    "Armour worn, as in chain-mail or kelly-plate:3",
)
.compound()
.suggesting(args::armour_keys)
.read_by(|_, word| skills::read_rating(word, Some(0)))
.repeated()
.commas();
const SUIT: Arg<Option<Suit>> = Arg::flag(
    "suit",
    "SUIT",
    "A powered suit as BODY:STOPS, or as in 30:10:bulletproof",
)
.compound()
.read_by(|_, word| armour::read_suit(word));
const BOXES: Arg<Vec<Harm>> = Arg::flag(
    "boxes",
    "BOXES",
    "A creature's own wound track, as in F,F,I,I,I,C",
)
.compound()
.read_by(|_, word| harm::read_list(word));
const BONUS: Arg<i32> = args::bonus_points("bonus", "Bonus points in hand");

const fn characteristic(
    name: &'static str,
    label: &'static str,
    summary: &'static str,
) -> Arg<i32> {
    Arg::flag(name, "N", summary)
        .between(label, 1, MAX_VALUE as i64)
        .defaults_to("3")
}

pub const ADD: Verb = Verb {
    name: "add",
    arguments: &[NAME.parameter],
    flags: &[
        BODY.parameter,
        MIND.parameter,
        SOUL.parameter,
        SKILL.parameter,
        LANGUAGE.parameter,
        FIELD.parameter,
        WEAPON.parameter,
        ARMOUR.parameter,
        SUIT.parameter,
        BOXES.parameter,
        BONUS.parameter,
        SIDE.parameter,
        COUNT.parameter,
        HIDDEN.parameter,
        BENCHED.parameter,
    ],
    summary: "Add a person, a creature or a thing from a finished sheet, which is taken as given",
    example: "add \"Lady Janet\" --body 3 --mind 4 --soul 4 --skill marksman:6",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    let order = AddCharacter {
        name: words.text(&NAME),
        side: words.text(&SIDE),
        hidden: words.has(&HIDDEN),
        count: read_count(words, &COUNT)?,
        body: words.get(&BODY)?,
        mind: words.get(&MIND)?,
        soul: words.get(&SOUL)?,
        skills: words.all(&SKILL)?,
        languages: words.texts(&LANGUAGE),
        fields: words.texts(&FIELD),
        weapons: words.texts(&WEAPON),
        armour: words.all(&ARMOUR)?,
        suit: words.value(&SUIT)?,
        boxes: harm::stored(&words.value(&BOXES)?),
        bonus_points: words.value(&BONUS)?,
    };
    Ok(order.into())
}

impl GameCommand<ForgottenFutures> for AddCharacter {
    type Plan<'a> = (Vec<CharacterId>, CharacterSheet);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let given = CharacterSheet {
            body: self.body.unwrap_or(AVERAGE),
            mind: self.mind.unwrap_or(AVERAGE),
            soul: self.soul.unwrap_or(AVERAGE),
            skills: self.skills.clone(),
            languages: self.languages.clone(),
            fields: self.fields.clone(),
            weapons: self.weapons.clone(),
            armour: self.armour.clone(),
            suit: self.suit,
            boxes: self.boxes.clone(),
            ..CharacterSheet::default()
        };
        let mut sheet = sheet::checked(cx, given)?;
        stats::skills::allow_by_rating(cx, &mut sheet);
        BONUS.checked(self.bonus_points)?;
        let enrolment = Enrolment {
            name: &self.name,
            side: &self.side,
            hidden: self.hidden,
            count: self.count,
        };
        Ok((cx.enrol(enrolment)?, sheet))
    }

    fn apply(&self, (added, sheet): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for who in added {
            sheet::record(cx, who, sheet.clone(), |table| {
                text::sheet::summary(table, who, &sheet)
            });
            bonus::give(cx, who, self.bonus_points, "in hand");
        }
        Ok(())
    }
}
