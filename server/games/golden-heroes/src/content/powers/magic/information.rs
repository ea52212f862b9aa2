//! Information (GH-POW-spell-information): the referee answers, unless the subject is concealed.

use longbox_rules::{Decided, Secrecy, Telling, names};

use super::SCHOOL;
use crate::content::powers::arts::{self, School};
use crate::forbidden;
use crate::model::Decision;
use crate::proto::Effect;
use crate::rules::effects;
use crate::stats::hooks::uses::{Call, Param, Use};

const RULE: &str = "GH-POW-spell-information";
const POINTS: i32 = 10;
const ABOUT: &str = "about";
const REVEAL: &str = "reveal";

const ANSWERS: [(&str, &str); 6] = [
    ("facts", "what is on public record"),
    ("owner", "a picture of its owner"),
    ("handlers", "all who touched it in the last 24 hours"),
    ("visitors", "all who came there in the last 24 hours"),
    ("name", "the name that goes with the face"),
    ("truth", "whether it is the truth"),
];

pub const CAST: Use = Use {
    does: "casts Information",
    params: &[
        Param::Word {
            key: REVEAL,
            among: &[
                ANSWERS[0].0,
                ANSWERS[1].0,
                ANSWERS[2].0,
                ANSWERS[3].0,
                ANSWERS[4].0,
                ANSWERS[5].0,
            ],
        },
        Param::Text { key: ABOUT },
    ],
    price: |_, _| Ok(SCHOOL.price(POINTS)),
    perform: reveal,
    ..School::art("information", RULE, "Learn something from the referee")
};

pub const CONCEAL: Use = Use {
    does: "casts a spell",
    params: &[Param::Text { key: ABOUT }],
    price: |_, call| match call.word(ABOUT) {
        "" => Err(forbidden(
            RULE,
            "Nothing is named to conceal.",
            "Add `about=` and its name.",
        )),
        _ => Ok(SCHOOL.price(POINTS)),
    },
    perform: conceal,
    ..School::art(
        "conceal",
        RULE,
        "Hide something from other mages' Information",
    )
};

fn reveal(cx: &mut Decision, call: &Call) -> Decided {
    let subject = names::key(call.word(ABOUT));
    let others = cx
        .game
        .effects
        .values()
        .filter(|effect| effect.source != call.who.0);
    let mut castings = others.filter_map(|effect| effect.casting.as_ref());
    let concealed = !subject.is_empty() && castings.any(|casting| casting.subject == subject);
    cx.remark(|_| {
        let (text, outcome) = match ANSWERS.iter().find(|(kind, _)| *kind == call.word(REVEAL)) {
            Some((_, answer)) if !concealed => (
                format!("the referee gives {answer}, but no secret identity"),
                "success",
            ),
            _ => ("nothing: it is magically concealed".to_owned(), "failure"),
        };
        Telling::detail([call.who], "reveals", text)
            .seen_by(Secrecy::Sheet(call.who))
            .outcome(outcome)
    });
    Ok(())
}

fn conceal(cx: &mut Decision, call: &Call) -> Decided {
    let mut effect = Effect {
        unseen: true,
        ..arts::effect(cx, call, "concealment", call.who, POINTS)
    };
    effect.casting.get_or_insert_default().subject = names::key(call.word(ABOUT));
    effects::start(cx, effect);
    Ok(())
}
