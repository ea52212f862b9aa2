//! Changing into a costume, and out of it (GH-TIME-06).

use longbox_rules::verbs::{Arg, Choice, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Reason, Refusal, names};

use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::ChangeCostume;
use crate::rules::sheet;
use crate::rules::time::turn;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::When;
use crate::text::time;

const USUAL_FRAMES: u32 = 2;
/// The usual Defence Class of someone out of costume, which is also the worst.
const PLAIN_CLOTHES: i32 = 10;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Who changes").character();
const STATE: Arg<bool> = Arg::positional("state", "on|off", "Into costume, or out of it")
    .one_of(|| vec!["on", "off"])
    .read_by(|_, word| names::switch("A costume", word))
    .optional()
    .defaults_to("on");
const FRAMES: Arg<u32> = Arg::flag("frames", "N", "How long it takes; 2 if left out")
    .between("The Frames", 1, 4)
    .defaults_to("2");
const DC: Arg<i32> = Arg::flag(
    "dc",
    "N",
    "With `off`, the Defence Class of the clothes, from 7 to 10",
)
.between("The Defence Class", 7, PLAIN_CLOTHES as i64);

pub const COSTUME: Verb = Verb {
    name: "costume",
    arguments: &[CHARACTER.parameter, STATE.parameter],
    flags: &[FRAMES.parameter, DC.parameter],
    summary: "Change into a costume, or out of it",
    example: "costume Stalker on --frames 3",
    reads: Reads::Command(|words| {
        let order = ChangeCostume {
            character: words.text(&CHARACTER),
            off: !words.value(&STATE)?,
            frames: words.get(&FRAMES)?,
            defence_class: words.get(&DC)?,
        };
        Ok(order.into())
    }),
};

impl GameCommand<GoldenHeroes> for ChangeCostume {
    type Plan<'a> = (CharacterId, i32, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let frames = FRAMES.checked(self.frames.unwrap_or(USUAL_FRAMES))?;
        let class = DC.checked(self.defence_class.unwrap_or(PLAIN_CLOTHES))?;
        if !self.off && self.defence_class.is_some() {
            return Err(Refusal::new(
                Reason::BadUsage,
                "A costume keeps its own Defence Class.",
                "Leave out --dc.",
            ));
        }

        if is_off(cx, who) == self.off {
            let message = format!(
                "{} has no need to change {} costume.",
                cx.name(who),
                way(self)
            );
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
        cx.claim(who, |_, made| {
            made.helping(
                class < PLAIN_CLOTHES,
                format_args!("clothes of Defence Class {class}"),
            )
        });
        let when = turn::act(cx, who, Deed::Handle, Frames::whole(frames))?;
        Ok((who, class, when))
    }

    fn apply(&self, (who, class, when): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let tell = |table: &Table| {
            let text = format!("{} changes {} costume", table.name(who), way(self));
            time::deed(who, &[], text, when)
        };
        sheet::change(cx, who, tell, |sheet| {
            sheet.plain_clothes_class = self.off.then_some(class)
        });
        Ok(())
    }
}

fn way(order: &ChangeCostume) -> &'static str {
    if order.off { "out of" } else { "into" }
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
    (is_off(table, who) && turn::objection(table, who, Deed::Handle, time).is_none()).then(|| {
        Choice::of(&COSTUME, "Change into costume")
            .with(&CHARACTER, table.name(who))
            .with(&STATE, "on")
            .costing(turn::with_rising(table, who, time))
    })
}
