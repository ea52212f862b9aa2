//! Adding people, creatures and things from a finished sheet.

use longbox_proto::v1::command::Action;
use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, Enrolment, Refusal, Telling};

use crate::proto::{AddCharacter, CharacterSheet};
use crate::{Decision, armour, bonus, skills, subjects, wounds};

/// What a characteristic is if it is not given.
const AVERAGE: i32 = 3;

#[rustfmt::skip]
pub const ADD: Verb = Verb {
    name: "add",
    takes: "NAME...",
    flags: &[
        Flag::value("body", "N", "BODY; each of the three is 3 unless given"),
        Flag::value("mind", "N", "MIND"),
        Flag::value("soul", "N", "SOUL"),
        Flag::value("skill", "SKILL...", "A skill and its rating, as in marksman:6"),
        Flag::value("language", "NAME...", "A language known"),
        Flag::value("field", "NAME...", "A field of scholarship"),
        Flag::value("weapon", "WEAPON...", "A weapon carried; the first is the usual attack"),
        Flag::value("armour", "ARMOUR...", "Armour worn, as in chain-mail or kelly-plate:3"),
        Flag::value("suit", "SUIT", "A powered suit as BODY:STOPS, or as in 30:10:bulletproof"),
        Flag::value("boxes", "BOXES", "A creature's own wound track, as in F,F,I,I,I,C"),
        Flag::value("bonus", "POINTS", "Bonus points in hand"),
        Flag::SIDE,
        Flag::COUNT,
        Flag::HIDDEN,
    ],
    summary: "Add a person, a creature or a thing from a finished sheet, which is taken as given",
    example: "add \"Lady Janet\" --body 3 --mind 4 --soul 4 --skill marksman:6",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    let ratings = |flag, bare| {
        words
            .list(flag)
            .iter()
            .map(|text| skills::read_rating(text, bare))
            .collect::<Decided<_>>()
    };
    let order = AddCharacter {
        name: words.rest(0),
        side: words.text("side"),
        hidden: words.has("hidden"),
        count: words.count()?,
        body: words.number("body")?,
        mind: words.number("mind")?,
        soul: words.number("soul")?,
        skills: ratings("skill", None)?,
        languages: words.list("language"),
        fields: words.list("field"),
        weapons: words.list("weapon"),
        armour: ratings("armour", Some(0))?,
        suit: armour::read_suit(&words.text("suit"))?,
        boxes: wounds::read_list(&words.text("boxes"))?
            .into_iter()
            .map(i32::from)
            .collect(),
        bonus_points: words.number("bonus")?.unwrap_or(0),
    };
    Ok(order.into())
}

pub fn decide(cx: &mut Decision, order: &AddCharacter) -> Decided {
    let given = CharacterSheet {
        body: order.body.unwrap_or(AVERAGE),
        mind: order.mind.unwrap_or(AVERAGE),
        soul: order.soul.unwrap_or(AVERAGE),
        skills: order.skills.clone(),
        languages: order.languages.clone(),
        fields: order.fields.clone(),
        weapons: order.weapons.clone(),
        armour: order.armour.clone(),
        suit: order.suit,
        boxes: order.boxes.clone(),
        ..CharacterSheet::default()
    };
    let mut sheet = super::checked(cx, given)?;
    subjects::allow_by_rating(cx, &mut sheet);
    let points =
        Refusal::unless_within("The bonus points", order.bonus_points, 0, bonus::MAX_POINTS)?;
    let enrolment = Enrolment {
        name: &order.name,
        side: &order.side,
        hidden: order.hidden,
        count: order.count,
    };
    for who in cx.enrol(enrolment)? {
        let telling = Telling::detail([who], cx.name(who), super::summary(&sheet));
        super::write(cx, who, sheet.clone(), telling)?;
        bonus::give(cx, who, points, "in hand");
    }
    Ok(())
}
