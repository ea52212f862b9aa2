//! Changing into a costume, and out of it (GH-TIME-06).

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::language::{Flag, Reads, Verb};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling, names};

use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Decision, Table};
use crate::proto::ChangeCostume;
use crate::rules::sheet;
use crate::rules::time::turn;

const USUAL_FRAMES: u32 = 2;
/// The Defence Classes of someone out of costume, of which the worst is the usual one.
const PLAIN_CLOTHES: (i32, i32) = (7, 10);

pub const COSTUME: Verb = Verb {
    name: "costume",
    takes: "NAME [on|off]",
    flags: &[
        Flag::value("frames", "N", "How long it takes; 2 if left out"),
        Flag::value(
            "dc",
            "N",
            "With `off`, the Defence Class of the clothes, from 7 to 10",
        ),
    ],
    summary: "Change into a costume, or out of it",
    example: "costume Stalker on --frames 3",
    reads: Reads::Command(|words| {
        let on = words
            .arguments()
            .get(1)
            .map_or(Ok(true), |word| names::switch("A costume", word))?;
        let order = ChangeCostume {
            character: words.argument(0),
            off: !on,
            frames: words.number("frames")?,
            defence_class: words.number("dc")?,
        };
        Ok(order.into())
    }),
};

pub fn decide(cx: &mut Decision, order: &ChangeCostume) -> Decided {
    let who = cx.character(&order.character)?;
    let frames = Refusal::unless_within("The Frames", order.frames.unwrap_or(USUAL_FRAMES), 1, 4)?;
    let (best, worst) = PLAIN_CLOTHES;
    let class = Refusal::unless_within(
        "The Defence Class",
        order.defence_class.unwrap_or(worst),
        best,
        worst,
    )?;
    if !order.off && order.defence_class.is_some() {
        return Err(Refusal::new(
            Reason::BadUsage,
            "A costume keeps its own Defence Class.",
            "Leave out --dc.",
        ));
    }
    let (name, way) = (
        cx.name(who).to_owned(),
        if order.off { "out of" } else { "into" },
    );
    if is_off(cx, who) == order.off {
        let message = format!("{name} has no need to change {way} costume.");
        return Err(forbidden(
            "GH-TIME-06",
            message,
            "`status` shows who is out of costume.",
        ));
    }
    if frames < USUAL_FRAMES && !cx.author().referee {
        let message = format!("Changing takes {USUAL_FRAMES} frames or more.");
        return Err(forbidden(
            "GH-TIME-06",
            message,
            "Only the referee can allow less.",
        ));
    }
    let when = turn::exert(cx, who, Frames::whole(frames))?;
    let text = format!("{name} changes {way} costume");
    let telling = Telling::headline([who], format!("{text}{when}")).or_else(Secrecy::Open, text);
    sheet::change(cx, who, telling, |sheet| {
        sheet.plain_clothes_class = order.off.then_some(class)
    });
    Ok(())
}

pub fn is_off(table: &Table, who: CharacterId) -> bool {
    table
        .game
        .character(who)
        .sheet
        .plain_clothes_class
        .is_some()
}

/// Changing into costume, for someone who is out of it and has the time.
pub fn choice(table: &Table, who: CharacterId) -> Option<Choice> {
    let time = Frames::whole(USUAL_FRAMES);
    (is_off(table, who) && turn::objection(table, who, time).is_none()).then(|| Choice {
        command: None,
        line: line::join([COSTUME.name, table.name(who), "on"]),
        description: "Change into costume".to_owned(),
        cost: turn::with_rising(table, who, time).to_string(),
    })
}
