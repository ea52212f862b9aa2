//! Naming a Linguist's languages and a Scholar's fields (FF-GEN-05, FF-IMP-07, FF-R22).

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{
    CharacterId, Decided, GameCommand, Issuer, Secrecy, Telling, forbidden, names,
};

use super::args::CHARACTER;
use crate::model::limits::MAX_POINTS;
use crate::model::skills::LINGUIST;
use crate::proto::{CharacterSheet, NameSubject};
use crate::rules::{bonus, sheet, training};
use crate::stats::skills::knows;
use crate::{Checking, Decision, ForgottenFutures};

pub const LANGUAGE_NAME: Arg = Arg::positional("language", "LANGUAGE", "The language").phrase();
pub const FIELD_NAME: Arg = Arg::positional("field", "FIELD", "The field of scholarship").phrase();
pub const COST: Arg<i32> = Arg::flag(
    "cost",
    "POINTS",
    "Study one more, for 1 bonus point or more; once an adventure",
)
.between("The cost", 1, MAX_POINTS as i64);

pub const LANGUAGE: Verb = Verb {
    name: "language",
    arguments: &[CHARACTER.parameter, LANGUAGE_NAME.parameter],
    flags: &[COST.parameter],
    summary: "Name one of a Linguist's languages: they start with half their rating",
    example: "language Fred Spanish",
    reads: Reads::Command(|words| read(words, false)),
};

pub const FIELD: Verb = Verb {
    name: "field",
    arguments: &[CHARACTER.parameter, FIELD_NAME.parameter],
    flags: &[],
    summary: "Name one of a Scholar's fields: they have half their rating",
    example: "field Fred Ancient history",
    reads: Reads::Command(|words| read(words, true)),
};

fn read(words: &Words, field: bool) -> Decided<Action> {
    let subject = words.text(if field { &FIELD_NAME } else { &LANGUAGE_NAME });
    Ok(NameSubject {
        character: words.text(&CHARACTER),
        subject,
        field,
        cost: words.value(&COST)?,
    }
    .into())
}

pub struct Named {
    who: CharacterId,
    subject: String,
    /// With the subject on it.
    sheet: CharacterSheet,
    /// It was paid for, and is not one of those that their rating gives.
    is_studied: bool,
}

impl GameCommand<ForgottenFutures> for NameSubject {
    type Plan<'a> = Named;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let (name, mut sheet) = (cx.name(who).to_owned(), cx.game.sheet_of(who).clone());
        let is_linguist = LINGUIST.rating(cx, &sheet).is_some();
        let (what, named, allowed, hint) = if self.field {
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
        let subject = names::checked_name(what, &self.subject)?;
        if knows(named, &subject) {
            return Err(forbidden(
                "FF-GEN-05",
                format!("{name} knows {subject} already."),
                "Name another.",
            ));
        }
        if self.cost != 0 && !self.field && is_linguist {
            let cost = COST.checked(self.cost)?;
            cx.claim(who, |_, made| {
                made.helping(true, format_args!("a cost of {cost}"))
            });
            cx.remark(|_| {
                Telling::headline([who], format!("{name} studies {subject}"))
                    .seen_by(Secrecy::Sheet(who))
            });
            training::use_try(cx, who, "language")?;
            bonus::pay(cx, who, cost, "study")?;
            let sheet = sheet::with_language(cx, who, &subject)?;
            return Ok(Named {
                who,
                subject,
                sheet,
                is_studied: true,
            });
        }
        if named.len() as i32 >= allowed {
            return Err(forbidden(
                "FF-GEN-05",
                format!("{name} has no {what} left to name."),
                hint,
            ));
        }
        named.push(subject.clone());
        Ok(Named {
            who,
            subject,
            sheet: sheet::checked(cx, sheet)?,
            is_studied: false,
        })
    }

    fn apply(&self, named: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let Named {
            who,
            subject,
            sheet,
            is_studied,
        } = named;
        sheet::record(cx, who, sheet, |table| {
            if is_studied {
                Telling::detail([who], table.name(who), format!("speaks {subject}"))
            } else {
                Telling::headline([who], format!("{} knows {subject}", table.name(who)))
            }
        });
        Ok(())
    }
}
