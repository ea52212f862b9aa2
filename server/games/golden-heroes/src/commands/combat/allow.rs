//! The `allow` command (GH-RESP-16).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Telling};

use crate::content::responses::allowed;
use crate::forbidden;
use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{AllowResponse, Allowance, Effect, ExtraResponseRolled};
use crate::rules::able;
use crate::rules::attack::price::Price;
use crate::rules::attack::response_roll::Threat;
use crate::rules::effects;
use crate::rules::time::clock;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;

const LEAVE: &str = "response allowed";

const CHARACTER: Arg = Arg::positional("character", "NAME", "Who may respond").character();
const WHAT: Arg = Arg::positional("what", "WHAT", "The refinement, or what they improvise")
    .phrase()
    .optional();
const BONUS: Arg<i32> = Arg::flag(
    "bonus",
    "N",
    "How well a refined power suits, from 1 to 3; 2 if left out",
)
.between("The bonus", 1, allowed::MAX_BONUS as i64)
.defaults_to("2");
const DC: Arg<i32> = Arg::flag(
    "dc",
    "N",
    "It is improvised, and is a grab at this Defence Class",
)
.between("The Defence Class", 1, allowed::WORST_DEFENCE_CLASS as i64);
const FRAMES: Arg<u32> = Arg::flag("frames", "N", "What it costs; 2 if left out")
    .between("The Frames", 0, allowed::MAX_FRAMES as i64)
    .defaults_to("2");
const GLANCING: Arg<bool> = Arg::switch("glancing", "Success only makes the blow a glancing one");
const NOW: Arg<bool> = Arg::switch("now", "It answers no attack, and is rolled at once");

pub const ALLOW: Verb = Verb {
    name: "allow",
    arguments: &[CHARACTER.parameter, WHAT.parameter],
    flags: &[
        BONUS.parameter,
        DC.parameter,
        FRAMES.parameter,
        GLANCING.parameter,
        NOW.parameter,
    ],
    summary: "Let someone respond once this Round with a refined power, or by improvising",
    example: "allow Stalker ducks behind the pillar --dc 8",
    reads: Reads::Command(|words| {
        let order = AllowResponse {
            character: words.text(&CHARACTER),
            what: words.text(&WHAT),
            defence_class: words.get(&DC)?,
            bonus: words.get(&BONUS)?,
            frames: words.get(&FRAMES)?,
            glancing: words.has(&GLANCING),
            now: words.has(&NOW),
        };
        Ok(order.into())
    }),
};

impl GameCommand<GoldenHeroes> for AllowResponse {
    type Plan<'a> = (CharacterId, Allowance);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let allowance = allowed::allowance(Stats::of(cx, who), self)?;
        if !cx.game.character(who).sheet.responds {
            let message = format!("{} makes no Combat Responses.", cx.name(who));
            cx.unless_forced(forbidden(
                "GH-RESP-01",
                message,
                "`set NAME responds yes` changes that.",
            ))?;
        }
        if self.now
            && let Some(objection) = able::objection(cx, who, Deed::Stir)
                .or_else(|| price(&allowance).check(cx, who).err())
        {
            cx.unless_forced(objection)?;
        }
        Ok((who, allowance))
    }

    fn apply(&self, (who, allowance): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        if self.now {
            return respond_now(cx, who, allowance);
        }
        give_leave(cx, who, allowance);
        Ok(())
    }
}

fn price(allowance: &Allowance) -> Price {
    Price::Borrowed(Frames::from_halves(allowance.half_frames))
}

fn give_leave(cx: &mut Checking, who: CharacterId, allowance: Allowance) {
    effects::end_those(cx, |effect| {
        effect.character == who.0 && effect.allowance.is_some()
    });
    let leave = Effect {
        name: LEAVE.to_owned(),
        character: who.0,
        allowance: Some(allowance),
        ends_at: Some(clock::after(cx, 1)),
        unseen: true,
        ..Effect::default()
    };
    effects::start(cx, leave);
}

/// An extra response, such as catching a ledge after a push-back.
fn respond_now(cx: &mut Decision, who: CharacterId, allowance: Allowance) -> Decided {
    cx.remark(|table| {
        Telling::headline(
            [who],
            format!("{} responds: {}", table.name(who), allowance.what),
        )
    });
    price(&allowance).pay(cx, who);
    let (check, succeeded, tell) = allowed::roll(cx, who, &allowance, &Threat::default())?;
    cx.record(
        ExtraResponseRolled {
            character: who.0,
            allowance: Some(allowance),
            roll: Some(check),
            succeeded,
        },
        tell,
    );
    Ok(())
}
