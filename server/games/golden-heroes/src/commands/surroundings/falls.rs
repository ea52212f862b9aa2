//! The `fall` command (GH-ENV-01, GH-ENV-02, GH-R39).

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Secrecy, Telling};

use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Fall, FallBegan, Stat};
use crate::rules::time::clock;
use crate::stats::derive::Stats;
use crate::stats::falls;
use crate::text::time;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Who falls")
    .character()
    .phrase();
pub const METRES: Arg<i32> = height(Arg::positional(
    "metres",
    "METRES",
    "The height of the fall",
));
const JUMP: Arg<bool> = Arg::switch(
    "jump",
    "They jumped: the superpowered ignore 5 m, or the height they leap",
);
const SAFE: Arg<i32> = height(Arg::flag(
    "safe",
    "METRES",
    "Ignore this much of the height instead",
));
const SOFT: Arg<i32> = Arg::flag(
    "soft",
    "N",
    "Add this to both Damage Dividers, for a soft landing",
)
.between("The softness", 0, 99);
const NOW: Arg<bool> = Arg::switch("now", "Land at once, though it is a long fall in a fight");
const TIMED: Arg<bool> = Arg::switch(
    "timed",
    "Land when the clock has moved far enough, even outside a fight",
);

pub const fn height(arg: Arg) -> Arg<i32> {
    arg.between("The height", 0, 1_000_000).distance()
}

pub const FALL: Verb = Verb {
    name: "fall",
    arguments: &[CHARACTER.parameter, METRES.parameter],
    flags: &[
        JUMP.parameter,
        SAFE.parameter,
        SOFT.parameter,
        NOW.parameter,
        TIMED.parameter,
    ],
    summary: "Have someone fall, or change the fall that they are in. Dice: HTC, HTK",
    example: "fall Stalker 20 --soft 2",
    reads: Reads::Command(read),
};

fn read(words: &Words) -> Decided<Action> {
    let timed = match (words.has(&TIMED), words.has(&NOW)) {
        (true, true) => return Err(words.misused("Give --now or --timed, but not both.")),
        (timed, now) => (timed || now).then_some(timed),
    };
    let order = Fall {
        character: words.text(&CHARACTER),
        metres: words.required(&METRES)?,
        jump: words.has(&JUMP),
        safe_metres: words.get(&SAFE)?,
        softness: words.value(&SOFT)?,
        timed,
    };
    Ok(order.into())
}

impl GameCommand<GoldenHeroes> for Fall {
    /// The fall, and whether it waits for the clock.
    type Plan<'a> = (FallBegan, bool);

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let metres = METRES.checked(self.metres)?;
        let safe_metres = match self.safe_metres {
            Some(metres) => SAFE.checked(metres)?,
            None if self.jump => Stats::of(cx, who).get(Stat::SafeJump),
            None => 0,
        };
        let softness = SOFT.checked(self.softness)?;
        cx.no_prompt_open()?;

        let rounds = falls::rounds(metres);
        let is_timed = self.timed.unwrap_or(cx.game.fight.is_some() && rounds > 1);
        let began = FallBegan {
            character: who.0,
            metres,
            safe_metres,
            softness,
            lands_at: if is_timed {
                clock::after(cx, rounds)
            } else {
                cx.game.clock
            },
        };
        Ok((began, is_timed))
    }

    fn apply(&self, (began, is_timed): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let (who, lands_at) = (CharacterId(began.character), began.lands_at);
        cx.record(began, |table| {
            let how = if self.jump { "jumps down" } else { "falls" };
            let mut text = format!("{} {how} {} m", table.name(who), self.metres);
            if is_timed {
                text = format!("{text}, and lands {}", time::describe(table, lands_at));
            }
            Telling::headline([who], &text)
                .seen_by(Secrecy::Sheet(who))
                .or_else(Secrecy::Open, text)
        });
        Ok(())
    }
}
