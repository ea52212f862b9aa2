//! The `act` and `stand` commands (GH-TIME-05).

use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{Decided, Refusal, Secrecy, Telling, names};

use crate::forbidden;
use crate::model::Decision;
use crate::model::frames::Frames;
use crate::proto::{Act, Condition, Stand};
use crate::rules::time::turn;

const MAX_DESCRIPTION: usize = 200;

const FRAMES: &[Flag] = &[Flag::value(
    "frames",
    "N",
    "How long it takes; 1 if left out",
)];

pub const ACT: Verb = Verb {
    name: "act",
    takes: "NAME [WHAT...]",
    flags: FRAMES,
    summary: "Spend Frames on something that needs no roll",
    example: "act Stalker bars the door",
    reads: Reads::Command(|words| {
        let order = Act {
            character: words.argument(0),
            description: words.rest(1),
            frames: read_frames(words)?,
        };
        Ok(order.into())
    }),
};

pub const STAND: Verb = Verb {
    name: "stand",
    takes: "NAME...",
    flags: &[],
    summary: "Get up, for 1 Frame; any other action does this first",
    example: "stand Thug1",
    reads: Reads::Command(|words| {
        let character = words.rest(0);
        Ok(Stand { character }.into())
    }),
};

fn read_frames(words: &Words) -> Decided<u32> {
    checked_frames(words.number("frames")?.unwrap_or(1))
}

pub fn decide_act(cx: &mut Decision, order: &Act) -> Decided {
    let who = cx.character(&order.character)?;
    let frames = checked_frames(order.frames.max(1))?;
    let what = match order.description.as_str() {
        "" => "acts".to_owned(),
        what => names::checked_text("description", what, MAX_DESCRIPTION)?,
    };
    let when = turn::act(cx, who, Frames::whole(frames))?;
    let text = format!("{} {what}", cx.name(who));
    let telling = Telling::headline([who], format!("{text}{when}"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, text);
    cx.remark(telling);
    Ok(())
}

pub fn decide_stand(cx: &mut Decision, order: &Stand) -> Decided {
    let who = cx.character(&order.character)?;
    if !cx.game.character(who).is(Condition::Prone) {
        let message = format!("{} is not prone.", cx.name(who));
        return Err(forbidden(
            "GH-TIME-05",
            message,
            "`options` lists what they can do.",
        ));
    }
    turn::act(cx, who, Frames::NONE).map(drop)
}

pub fn checked_frames(frames: u32) -> Decided<u32> {
    Refusal::unless_within("The Frames", frames, 1, 4)
}
