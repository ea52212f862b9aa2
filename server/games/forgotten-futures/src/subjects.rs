//! A Linguist's languages and a Scholar's fields (FF-GEN-05, FF-IMP-07, FF-R22).

use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, forbidden, names};

use crate::odds::divided;
use crate::proto::{CharacterSheet, NameSubject};
use crate::skills::{LINGUIST, SCHOLAR, Skill};
use crate::{Decision, Table, bonus, improvement, sheet};

pub const LANGUAGE: Verb = Verb {
    name: "language",
    takes: "NAME LANGUAGE...",
    flags: &[Flag::value(
        "cost",
        "POINTS",
        "Study one more, for 1 bonus point or more; once an adventure",
    )],
    summary: "Name one of a Linguist's languages: they start with half their rating",
    example: "language Fred Spanish",
    reads: Reads::Command(|words| Ok(read(words, false)?.into())),
};

pub const FIELD: Verb = Verb {
    name: "field",
    takes: "NAME FIELD...",
    flags: &[],
    summary: "Name one of a Scholar's fields: they have half their rating",
    example: "field Fred Ancient history",
    reads: Reads::Command(|words| Ok(read(words, true)?.into())),
};

fn read(words: &Words, field: bool) -> Decided<NameSubject> {
    Ok(NameSubject {
        character: words.argument(0),
        subject: words.rest(1),
        field,
        cost: words.number("cost")?.unwrap_or(0),
    })
}

/// Allows what a sheet's ratings start with.
pub fn allow_by_rating(table: &Table, sheet: &mut CharacterSheet) {
    let half = |skill: Skill| {
        skill
            .rating(table, sheet)
            .map_or(0, |rating| divided(rating, 2))
    };
    (sheet.languages_allowed, sheet.fields_allowed) = (half(LINGUIST), half(SCHOLAR));
}

/// Allows what a skill brings as it goes from `before`, which is 0 for one just learned, to `after`.
pub fn allow_for_growth(sheet: &mut CharacterSheet, skill: Skill, before: i32, after: i32) {
    let more = |allowed: &mut i32, named: &[String], more: i32| {
        *allowed = (*allowed).max(named.len() as i32) + more
    };
    if skill.key == LINGUIST.key && before == 0 {
        more(&mut sheet.languages_allowed, &sheet.languages, 1);
    } else if skill.key == SCHOLAR.key {
        let gained = if before == 0 {
            1
        } else {
            divided(after, 2) - divided(before, 2)
        };
        more(&mut sheet.fields_allowed, &sheet.fields, gained);
    }
}

pub fn knows(named: &[String], subject: &str) -> bool {
    named
        .iter()
        .any(|known| names::fold(known) == names::fold(subject))
}

/// Adds a language that was earned in play, and so uses up none of those still to be named.
pub fn add_language(cx: &mut Decision, who: CharacterId, language: &str) -> Decided {
    let mut sheet = cx.game.sheet_of(who).clone();
    sheet.languages.push(language.to_owned());
    sheet.languages_allowed += 1;
    sheet::write(
        cx,
        who,
        sheet,
        Telling::detail([who], cx.name(who), format!("speaks {language}")),
    )
}

pub fn decide(cx: &mut Decision, order: &NameSubject) -> Decided {
    let who = cx.character(&order.character)?;
    let (name, mut sheet) = (cx.name(who).to_owned(), cx.game.sheet_of(who).clone());
    let is_linguist = LINGUIST.rating(cx, &sheet).is_some();
    let (what, named, allowed, hint) = if order.field {
        (
            "field",
            &mut sheet.fields,
            sheet.fields_allowed,
            "Fields come only with the Scholar skill's rating.",
        )
    } else {
        (
            "language",
            &mut sheet.languages,
            sheet.languages_allowed,
            "A Linguist can study one with --cost 1, or `practise` it.",
        )
    };
    let subject = names::checked_name(what, &order.subject)?;
    if knows(named, &subject) {
        return Err(forbidden(
            "FF-GEN-05",
            format!("{name} knows {subject} already."),
            "Name another.",
        ));
    }
    if order.cost != 0 && !order.field && is_linguist {
        let cost = Refusal::unless_within("The cost", order.cost, 1, bonus::MAX_POINTS)?;
        cx.remark(
            Telling::headline([who], format!("{name} studies {subject}"))
                .seen_by(Secrecy::Sheet(who)),
        );
        improvement::use_try(cx, who, "language")?;
        bonus::pay(cx, who, cost, "study")?;
        return add_language(cx, who, &subject);
    }
    if named.len() as i32 >= allowed {
        return Err(forbidden(
            "FF-GEN-05",
            format!("{name} has no {what} left to name."),
            hint,
        ));
    }
    let telling = Telling::headline([who], format!("{name} knows {subject}"));
    named.push(subject);
    sheet::write(cx, who, sheet, telling)
}
