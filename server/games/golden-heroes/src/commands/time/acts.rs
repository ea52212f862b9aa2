//! The `act` and `stand` commands (GH-TIME-05).

use longbox_rules::verbs::{Arg, Choice, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, names};

use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{Act, Condition, Stand};
use crate::rules::able;
use crate::rules::time::turn;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::When;
use crate::text::time;

const MAX_DESCRIPTION: usize = 200;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Who does it").character();
const WHAT: Arg = Arg::positional("what", "WHAT", "What they do")
    .phrase()
    .optional();
pub const FRAMES: Arg<u32> = frames(Arg::flag("frames", "N", "How long it takes; 1 if left out"));

pub const fn frames(arg: Arg) -> Arg<u32> {
    arg.between("The Frames", 1, 4).defaults_to("1")
}

pub const ACT: Verb = Verb {
    name: "act",
    arguments: &[CHARACTER.parameter, WHAT.parameter],
    flags: &[FRAMES.parameter],
    summary: "Spend Frames on something that needs no roll",
    example: "act Stalker bars the door",
    reads: Reads::Command(|words| {
        let order = Act {
            character: words.text(&CHARACTER),
            description: words.text(&WHAT),
            frames: FRAMES.checked(words.value(&FRAMES)?)?,
        };
        Ok(order.into())
    }),
};

pub const STAND: Verb = Verb {
    name: "stand",
    arguments: &[CHARACTER.phrase().parameter],
    flags: &[],
    summary: "Get up, for 1 Frame; any other action does this first",
    example: "stand Thug1",
    reads: Reads::Command(|words| {
        let character = words.text(&CHARACTER);
        Ok(Stand { character }.into())
    }),
};

impl GameCommand<GoldenHeroes> for Act {
    type Plan<'a> = (CharacterId, String, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let frames = FRAMES.checked(self.frames.max(1))?;
        let what = match self.description.as_str() {
            "" => "acts".to_owned(),
            what => names::checked_text("description", what, MAX_DESCRIPTION)?,
        };
        let when = turn::act(cx, who, Deed::Think, Frames::whole(frames))?;
        Ok((who, what, when))
    }

    fn apply(&self, (who, what, when): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| time::deed(who, &[], format!("{} {what}", table.name(who)), when));
        Ok(())
    }
}

impl GameCommand<GoldenHeroes> for Stand {
    type Plan<'a> = ();

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        if !cx.game.character(who).is(Condition::Prone) {
            let message = format!("{} is not prone.", cx.name(who));
            return Err(forbidden(
                "GH-TIME-05",
                message,
                "`options` lists what they can do.",
            ));
        }
        // Spending any time, even none, gets them up first.
        turn::act(cx, who, Deed::Stir, Frames::NONE)?;
        Ok(())
    }

    fn apply(&self, (): Self::Plan<'_>, _: &mut Decision) -> Decided {
        Ok(())
    }
}

/// Getting up, and doing something simple.
pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let choice = |verb, description, time: Frames| {
        Choice::of(verb, description)
            .with(&CHARACTER, table.name(who))
            .costing(time)
    };
    let mut choices = Vec::new();
    if table.game.character(who).is(Condition::Prone) && able::can(table, who, Deed::Stir) {
        choices.push(choice(&STAND, "Get up", Frames::ONE));
    }
    if table.game.fight.is_some() && turn::objection(table, who, Deed::Think, Frames::ONE).is_none()
    {
        choices.push(choice(
            &ACT,
            "Do something simple",
            turn::with_rising(table, who, Frames::ONE),
        ));
    }
    choices
}
